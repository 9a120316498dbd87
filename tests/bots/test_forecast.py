import pytest
from clinic_play import round_by

from clinic_script import at_move
from clinicplay import BadInput, likely_score, new_game
from clinicplay.bots.clinic.forecast import compared, forecast
from clinicplay.bots.guides.guide import Forecast
from clinicplay.simulation.versions import sources_of


def at_round(round, **options):
    game = new_game("clinic", **options)
    while (game.state.round, game.state.phase) != (round, "Actions"):
        game.step("greedy")
    return game


def test_a_view_gives_away_nothing_of_a_rivals_secret_choice():
    seen, known = set(), set()
    for action in ("build", "hire", "admit"):
        game = at_round(5, players=2, seed=3)
        first, second = game.state.turn_order
        game.play(f"choose {action}")
        seen.add(likely_score(game.view(second), first))
        known.add(likely_score(game.view(first), first))
    assert len(seen) == 1 and len(known) > 1


def test_an_action_that_is_revealed_counts_while_it_waits_for_its_turn():
    # In the last round, a doctor scores more than the wage.
    game = at_round(6, players=2, seed=3)
    first, second = game.state.turn_order
    game.play("choose hire")
    before = likely_score(game, first)
    game.play("choose build")
    assert game.to_move == second and likely_score(game, first) == pytest.approx(before, abs=1)


def test_the_last_move_is_foreseen_to_within_the_rounding():
    people = {"b1": "red doctor, nurse, yellow doctor", "psychiatry pre-admissions": "orange patient, red patient"}
    script = at_move(people, round=6, popularity=40)
    foreseen = likely_score(script.game, "p1")
    round_by("expert", script)
    # $52 less $10 of expenses buys 14; the staff score 9; two walks of 2 cost 1.
    assert foreseen == pytest.approx(40 + 14 + 9 - 1, abs=2)


def test_it_is_steady_through_the_phases_between_two_rounds():
    game = at_round(4, players=1, seed=2)
    scores = []
    while game.state.round == 4 or game.state.phase != "Actions":
        game.step("expert")
        scores += [likely_score(game, "p1")] * (game.state.phase in ("Popularity", "Admin"))
    assert scores and all(score == pytest.approx(likely_score(game, "p1"), abs=6) for score in scores)


def test_it_follows_changed_rules():
    usual, richer = (
        at_round(1, players=1, seed=1, rules={"patient_fees": (8 * n, 12 * n, 20 * n, 32 * n)}) for n in (1, 2)
    )
    # Some 15 patients who pay $24 more each buy 120 Popularity.
    assert 80 < likely_score(richer, "p1") - likely_score(usual, "p1") < 200


def test_its_errors_shrink_as_the_game_goes_on():
    early, late = (forecast(at_round(round, players=1, seed=1).state, "p1") for round in (1, 6))
    assert early.error > late.error > 0 and early.luck > late.luck > 0


def test_no_choice_is_put_ahead_of_the_experts_own_and_the_others_keep_their_order():
    own, better, near, far = compared([Forecast(score, 1, 1, 1) for score in (100, 103, 97, 60)])
    assert own.score == 100 >= better.score >= near.score > far.score


def test_it_is_for_clinic_alone():
    with pytest.raises(BadInput, match="game of Clinic"):
        likely_score(new_game("eye-spy", seed=1).view("doctor"), "doctor")


def test_fitting_it_again_leaves_the_experts_studies_current():
    sources = sources_of("clinicplay.bots.clinic.expert")
    assert any(path.name == "future.py" for path in sources)
    assert not [path for path in sources if path.parent.name in ("forecast", "guides")]

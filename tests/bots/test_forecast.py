import json
from functools import partial

import pytest
from clinic_play import round_by

from clinic_script import at_move
from clinicplay import BadInput, likely_score, new_game, rank_builds
from clinicplay.bots.clinic.forecast import compared, forecast
from clinicplay.bots.clinic.forecast.model import Model, fitted
from clinicplay.bots.clinic.forecast.readings import reading_of
from clinicplay.bots.guides.guide import Forecast
from clinicplay.public.opening import from_record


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
    before = likely_score(game, first, look_ahead=False)
    game.play("choose build")
    assert game.to_move == second and likely_score(game, first, look_ahead=False) == pytest.approx(before, abs=1)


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
        scores += [likely_score(game, "p1", look_ahead=False)] * (game.state.phase in ("Popularity", "Admin"))
    assert scores and all(score == pytest.approx(likely_score(game, "p1", look_ahead=False), abs=6) for score in scores)


def test_it_follows_changed_rules():
    usual, richer = (
        at_round(1, players=1, seed=1, rules={"patient_fees": (8 * n, 12 * n, 20 * n, 32 * n)}) for n in (1, 2)
    )
    # Some 15 patients who pay $24 more each buy 120 Popularity.
    assert 80 < likely_score(richer, "p1") - likely_score(usual, "p1") < 200


def test_its_errors_shrink_as_the_game_goes_on():
    early, late = (forecast(at_round(round, players=1, seed=1).state, "p1") for round in (1, 6))
    assert early.error > late.error > 0 and early.luck > late.luck > 0


def test_at_a_glance_no_choice_is_put_ahead_of_the_experts_own_and_the_others_keep_their_order():
    own, better, near, far = compared([Forecast(score, 1, 1, 1) for score in (100, 103, 97, 60)])
    assert own.score == 100 >= better.score >= near.score > far.score


def test_after_looking_ahead_a_choice_may_be_put_ahead_of_the_experts_own():
    own, better = compared([Forecast(score, 1, 1, 1, has_looked_ahead=True) for score in (100, 110)])
    assert own.score == 100 and 106 < better.score <= 110


def test_looking_ahead_in_the_last_round_comes_nearer_to_the_experts_real_score():
    glances, looks = [], []
    for seed in range(1, 5):
        game = at_round(6, players=1, seed=seed)
        glance, look = likely_score(game, "p1", look_ahead=False), likely_score(game, "p1")
        while not game.is_over:
            game.step("expert")
        glances.append(abs(glance - game.scores["p1"]))
        looks.append(abs(look - game.scores["p1"]))
    assert sum(looks) < sum(glances) / 2


def test_it_knows_nothing_of_the_games_own_draws():
    games = [at_round(1, players=1, seed=0)]
    games.append(from_record(json.dumps(json.loads(games[0].record().text()) | {"seed": 1})))
    assert games[0].state.snapshot() == games[1].state.snapshot()
    assert likely_score(games[0], "p1") == likely_score(games[1], "p1")


def test_a_glance_that_a_look_ahead_contradicts_gives_a_wide_interval():
    reading = reading_of(at_round(3, players=1, seed=1).state, "p1")
    glance = fitted().at_a_glance(reading)
    agreed, missed = (fitted().blended(reading, glance.score - loss) for loss in (0, 100))
    assert agreed.score == glance.score and agreed.error <= glance.error
    assert glance.score - 100 < missed.score < glance.score - 30 and missed.error > 20


def test_builds_are_ranked_at_a_glance_so_a_useless_one_loses_about_its_price():
    game = at_move({"b1": "white doctor", "psychiatry pre-admissions": "white patient"}, round=3, money=20).game
    gains = [each.gain for each in rank_builds(game, "garden", value=likely_score).improvements]
    glance = partial(likely_score, look_ahead=False)
    assert gains == [each.gain for each in rank_builds(game, "garden", value=glance).improvements]
    # Away from the ward a garden costs $1 and $1 a round: under 2 Popularity, and a space.
    assert -5 < min(gains) < 0


def test_it_is_for_clinic_alone():
    with pytest.raises(BadInput, match="game of Clinic"):
        likely_score(new_game("eye-spy", seed=1).view("doctor"), "doctor")


def test_it_has_no_say_in_the_experts_moves(monkeypatch):
    monkeypatch.delattr(Model, "score")
    game = new_game("clinic", players=1, seed=1, goal="rich", rules={"rounds": 2})
    with pytest.raises(AttributeError):
        likely_score(game, "p1")
    while not game.is_over:
        game.step("expert")

from collections import namedtuple

import loky
import numpy as np
import psutil
import pytest

from clinic_script import at_move
from clinicplay import BadInput, advise, new_game
from clinicplay.advice.playing_on import SpareCores
from clinicplay.advice.weighing import weighed
from clinicplay.bots.clinic.candidates import taking
from clinicplay.bots.clinic.reasons import of_a_step
from clinicplay.bots.guides import GUIDES
from clinicplay.bots.guides.guide import Forecast, advantages
from clinicplay.clinic.expansions.registry import unregister
from clinicplay.core.moves import Move
from clinicplay_widgets import Advice, Table
from hospice import Hospice
from page_driver import WidgetDriver
from random_play import EXPANSIONS
from tiny_duel import thrown_away, tiny_duel

Times = namedtuple("Times", "user idle")


def trailing(sabbaths_card="imp", **more):
    """The Doctor trails by 2, and holds a Hero of 6 that Sabbath's card can't answer."""
    return tiny_duel("draw hero", f"draw {sabbaths_card}", "draw key", "roll 3", "roll 5", **more)


def test_a_certain_win_is_told_from_a_certain_loss():
    lay, fold = advise(trailing(), playouts=200)
    assert (lay.title, str(fold.move)) == ("Lay Hero (+6)", "pass")
    assert lay.reason.startswith("Ahead, 14 to 10") and fold.reason.startswith("Behind, 8 to 10")
    assert (lay.score.value, fold.score.value) == pytest.approx((1, 0), abs=0.01)
    assert (lay.chance.value, fold.chance.value, fold.is_level) == (1, 0, False)
    assert fold.behind.low < 1 < fold.behind.high


def test_nothing_hidden_and_no_luck_to_come_changes_the_advice():
    one, other = (advise(trailing(card, seed=seed), playouts=5) for card, seed in (("imp", 1), ("rat", 2)))
    assert one.table.equals(other.table)


def test_sharpening_narrows_the_intervals_and_equals_thinking_as_long_at_once():
    game = new_game("eye-spy", seed=3, rules={"turn_limit": 6, "board_size": 6})
    advice = advise(game, playouts=10)
    before = advice.best.score
    assert advice.sharpen(playouts=40).table.equals(advise(game, playouts=advice.playouts).table)
    assert advice.best.score.high - advice.best.score.low < before.high - before.low
    assert all(0 <= choice.score.low <= choice.score.high <= 1 for choice in advice)


def test_any_number_of_cores_gives_the_same_advice_even_with_a_users_expansion(request):
    game = new_game("clinic", players=2, seed=3, rules={"rounds": 2}, expansions=[Hospice])
    request.addfinalizer(lambda: unregister(Hospice.name))
    game.next_phase()
    alone = advise(game, playouts=2, jobs=1)
    assert alone.table.equals(advise(game, playouts=1, jobs=1).sharpen(playouts=1, jobs=2).table)


def test_a_classrooms_pages_start_no_workers(monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    times = iter([Times(user=0, idle=0), Times(user=1, idle=15)] * 2)
    monkeypatch.setattr(psutil, "cpu_times", lambda: next(times))
    monkeypatch.setattr(psutil, "cpu_count", lambda: 16)
    assert SpareCores().count() == 1
    monkeypatch.setattr(loky, "cpu_count", lambda: 4)
    assert SpareCores().count() == 4


def test_a_proposal_stays_first_until_another_choice_is_clearly_better():
    opinions = [Forecast(50, 3, 3, 4), Forecast(49, 3, 3, 4)]
    proposed, other = weighed(opinions, np.array([[50.0, 53.0]] * 3), is_first_proposed=True)
    assert proposed.behind.value == other.behind.value == 0 and proposed.score == other.score
    proposed, other = weighed(opinions, np.array([[50.0, 53.0]] * 30), is_first_proposed=True)
    assert proposed.behind.low > 0
    proposed, other = weighed([opinions[0], Forecast(70, 3, 3, 4)], np.zeros((0, 2)), is_first_proposed=True)
    assert proposed.behind.value == 0


def test_clinics_advice_looks_ahead_before_any_playout_and_can_be_stopped_on_the_way():
    game, asked = new_game("clinic", players=1, seed=3, rules={"rounds": 3}), []
    game.next_phase()
    advice = advise(game, seconds=1000, stop=lambda: asked.append(1) or len(asked) > 5)
    rough = advice.best.score
    assert "rough forecast" in advice.caption and advice.table.equals(advise(game, seconds=0).table)
    assert advice.sharpen(playouts=0).table.equals(advise(game, playouts=0).table)
    assert "rough" not in advice.caption and advice.playouts == 0 and advice.best.score != rough


def test_eye_spys_reasons_set_a_square_against_the_next():
    game = new_game("eye-spy", seed=3)
    while (game.to_move, game.state.step.name) != ("doctor", "move"):
        game.step("expert")
    guide, view = GUIDES["eye-spy"], game.view("doctor")
    # He is on f1, and the Cloister Room is in row 10.
    on, stay = (guide.merits(view, (Move.parse(move),)) for move in ("move f2", "stay"))
    assert advantages(on, stay) == "is 1 step nearer the Cloister Room"
    assert all("the next choice" in choice.reason.lower() for choice in advise(game, playouts=0).choices[:-1])


@pytest.mark.parametrize(
    ("staff", "words"), [("white doctor", "Would pay $20, but none of your staff"), ("orange doctor", "Pays $20 now")]
)
def test_a_patient_is_said_to_pay_only_if_someone_can_treat_it(staff, words):
    state = at_move({"b1": staff}).game.state.copy()
    state.phase, state.queues = "Actions", state.queues | {"psychiatry": ("orange-patient",)}
    state = taking(state, state.players["p1"], "admit")
    assert of_a_step(state, (Move(("admit", "psychiatry")),)).startswith(words)


def test_it_stops_when_asked_and_leaves_the_game_alone():
    game, asked = trailing(), []
    record = game.record()
    advice = advise(game, seconds=1000, stop=lambda: asked.append(1) or len(asked) > 20)
    assert 2 <= advice.playouts < 20 and game.record() == record


def test_the_intervals_cover_the_truth_and_equal_choices_are_level():
    rng, truth = np.random.default_rng(1), np.array([50.0, 50.0, 44.0])
    covered, level, told = [], [], []
    for _ in range(300):
        results = truth + rng.normal(0, 8, (40, 1)) + rng.normal(0, 4, (40, 3))
        found = weighed([Forecast(0, np.inf, 5, 8)] * 3, results)
        covered += [one.score.low < true < one.score.high for one, true in zip(found, truth, strict=True)]
        level.append(all(one.behind.low <= 0 for one in found[:2]))
        told.append(found[2].behind.low > 0)
    assert 0.92 < np.mean(covered) < 0.99 and np.mean(level) > 0.92 and np.mean(told) > 0.99


def test_a_clinics_last_move_is_valued_exactly():
    # $32 less $4 of salary and $3 of upkeep buys 8; the doctor scores 5; 3 Time cost 1. Untreated, the patient costs 8.
    game = at_move({"a1": "red doctor", "psychiatry pre-admissions": "red patient"}, round=6).game
    treat, idle = advise(game, playouts=30)
    assert treat.title == "Move so as to treat 1 patient" and treat.reason.startswith("Earns $32 and takes 3 Time.")
    assert "Compared with the next choice, it earns $32 more in this round" in treat.reason
    assert (treat.score.value, idle.score.value) == pytest.approx((8 + 5 - 1, 5 - 8), abs=0.15)
    assert not idle.is_level and treat.chance is None


@pytest.mark.parametrize("options", [{"players": 2}, {"players": 1, "expansions": EXPANSIONS, "goal": "rich"}])
def test_every_sort_of_clinic_decision_gets_legal_choices_with_reasons(options):
    game, seen = new_game("clinic", seed=2, rules={"rounds": 2}, **options), set()
    while not game.is_over:
        if (sort := type(game.state.step)) not in seen:
            seen.add(sort)
            advice = advise(game, playouts=0)
            assert [choice.behind.value for choice in advice] == sorted(choice.behind.value for choice in advice)
            for choice in advice:
                twin = game.copy()
                for move in choice.moves:
                    twin.play(move)
                assert choice.reason.endswith(".") and choice.score.low <= choice.score.value <= choice.score.high
        game.step()
    assert len(seen) >= 10


def test_what_cannot_be_advised_on_is_refused():
    over = thrown_away()
    over.play("pass")
    for game, budget, words in [
        (over, {}, "The game is over"),
        (tiny_duel(), {}, "A roll or a draw comes next"),
        (trailing().view("sabbath"), {}, "doctor is to move"),
        (trailing(), {"seconds": -1}, "from 0 up"),
        (trailing(), {"seconds": 1, "playouts": 1}, "one budget"),
        (trailing(), {"playouts": 2.5}, "whole number"),
    ]:
        with pytest.raises(BadInput, match=words):
            advise(game, **budget)


def test_a_choice_is_tried_at_the_table_as_a_branch():
    game = thrown_away()
    game.undo()
    game.bots = {"sabbath": "pass"}
    fork, table = game.timeline.current, WidgetDriver(Table(game))
    table.click("Advice")
    table.wait()
    assert "Lay Hero (+6) Try Ahead, 14 to 10" in table.text and "1.0 behind" in table.text
    table.click("Try: Lay Hero (+6)")
    assert [str(node.move) for node in fork.children] == ["pass", "lay hero"]


def test_one_undo_takes_back_a_whole_try_and_its_reason_names_the_deciding_difference():
    game = at_move({"a1": "red doctor", "psychiatry pre-admissions": "red patient"}, round=3).game
    start, table = game.timeline.current, WidgetDriver(Table(game))
    table.click("Advice")
    table.app._jobs[-1]._thread.join()
    table._send("tick")
    assert "Compared with the next choice, it earns $32 more in this round, and lets 1 fewer red" in table.text
    table.click("Try: Move so as to treat 1 patient")
    assert game.timeline.current.depth >= start.depth + 3
    table.click("Undo")
    assert game.timeline.current is start


def test_the_widget_follows_the_game_and_shows_no_bots_hand():
    game = trailing()
    game.bots = {"sabbath": "pass"}
    view = WidgetDriver(widget := Advice(game))
    view.wait()
    assert str(widget.advice.best.move) == "lay hero"
    game.play("pass")
    assert widget.advice is None and "Sabbath is to move" in view.text and "Imp" not in view.text
    game.undo()
    assert "Lay Hero" in widget._repr_mimebundle_()[0]["text/html"]

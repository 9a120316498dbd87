import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

from clinic_script import at_move
from clinicplay import BadInput, new_game, review, simulate
from clinicplay.bots import bot_move, bot_named
from clinicplay.bots.guides.guide import Forecast
from clinicplay.reviews import plays
from clinicplay.reviews.endings import Ending, discounted, winning_chance
from clinicplay.reviews.plays import plays_in
from clinicplay.simulation.intervals import normal
from page_driver import Driver
from tiny_duel import thrown_away, tiny_duel


def finished(game):
    game.play("pass")
    return game


def test_a_win_thrown_away_costs_the_artifact(tmp_path):
    finished(thrown_away()).save(tmp_path / "game.json")
    found = review(tmp_path / "game.json")
    (mistake,) = found.mistakes.itertuples()
    assert (mistake.seat, mistake.played, mistake.better) == ("doctor", "Pass", "Lay Hero (+6)")
    assert (mistake.lost, mistake.lost_low, mistake.chance_lost) == (1, 1, 1)
    again = found.at(mistake.moment)
    again.play(mistake.better_moves)
    again.play("lay imp")
    while not again.is_over:
        again.play(again.legal_moves()[-1])
    assert again.winners == ["doctor"] and found.game.winners == ["sabbath"]


def test_luck_is_set_apart_from_choices():
    doctor, sabbath = review(finished(thrown_away())).luck.itertuples()
    assert (doctor.own_choices, doctor.rivals_choices, doctor.result) == (-1, 0, 0)
    assert (sabbath.own_choices, sabbath.rivals_choices, sabbath.result) == (0, 1, 1)
    # The deal and the dice had made a likely win a certain one.
    assert doctor.luck == pytest.approx(1 - doctor.expected) and doctor.luck_low > 0


def test_a_loss_that_no_choice_could_mend_is_all_luck():
    found = review(tiny_duel("draw pawn", "draw imp", "draw key", "roll 1", "roll 9", "pass", "pass"))
    assert found.mistakes.empty
    assert list(found.luck.own_choices) == [0, 0] and found.luck.luck_high[0] < 0


def test_chances_follow_the_dice():
    # With no cards and ties to Sabbath, the Doctor's 1 to 9 beat 0 to 8 faces, and his 10 beats all ten: 46 in 100.
    cards = "deck,name,power,kind\ndoctor,A,5,leader\ndoctor,B,0,\nsabbath,C,5,leader\nartifact,Key,,"
    game = tiny_duel("draw b", "draw key", "roll 9", "roll 1", "pass", cards=cards, tie="sabbath")
    first, last = review(game, effort=25).chances.query("seat == 'doctor'").itertuples()
    assert first.chance_low < 0.46 < first.chance_high < first.chance_low + 0.09
    assert (first.playouts, last.playouts, last.chance) == (600, 0, 1)


def test_nothing_hidden_and_no_luck_to_come_changes_a_review():
    one, other = review(thrown_away("imp", seed=1)), review(thrown_away("rat", seed=2))
    assert not one.mistakes.empty
    assert all(getattr(one, part).equals(getattr(other, part)) for part in ("mistakes", "chances", "luck"))


def test_advice_is_not_wise_after_the_event():
    one, other = (thrown_away(card) for card in ("imp", "rat"))
    one.play("lay imp")
    other.play("lay rat")
    advice = [review(game).mistakes.query("seat == 'doctor'") for game in (one, other)]
    assert len(advice[0]) == 1 and advice[0].equals(advice[1])


def test_advice_for_one_seat_leaves_the_accounts_whole():
    game = finished(thrown_away())
    found = review(game, seats="sabbath")
    assert found.mistakes.empty and found.luck.equals(review(game).luck)


def test_a_play_ends_when_a_rivals_secret_is_shown():
    game = new_game("clinic", seed=1, rules={"rounds": 1})
    while not game.is_over:
        game.play(bot_move(game, "random"))
    line = game.timeline.current.line()
    plays = plays_in(line)
    assert [move for play in plays for move in play.moves] == [node.move for node in line if node.seat in game.seats]
    assert [len(play.moves) for play in plays if play.moves[0].verb == "choose"] == [1] * 6


def test_a_clinic_that_treats_nobody_is_told_so():
    def idle(view, rng):
        return "done" if view.state.phase == "Patient Care" else bot_named("greedy", "clinic", "p1")(view, rng)

    found = review(simulate("clinic", [idle], 1, rules={"rounds": 1}).replay(0), jobs=1)
    (lapse,) = found.mistakes.query("phase == 'Patient Care'").itertuples()
    assert (lapse.played, lapse.better_moves.split()[0]) == ("End Patient Care", "treat")
    assert lapse.lost_low > 0 and found.luck.own_choices_high[0] < 0
    assert list(found.figure("score").layout.xaxis.ticktext) == ["Setup", "1", "End"]


def test_workers_find_the_same_and_progress_reaches_its_end():
    game, steps = simulate("eye-spy", "random", 1, rules={"board_size": 4, "turn_limit": 1}).replay(0), []
    alone = review(game, jobs=1, progress=lambda done, total: steps.append(done / total))
    with ThreadPoolExecutor(2) as executor:
        assert repr(review(game, executor=executor)) == repr(alone)
    assert steps == sorted(steps) and steps[-1] == 1


def test_what_cannot_be_reviewed_is_refused():
    with pytest.raises(BadInput, match="nothing to review"):
        review(new_game("eye-spy"))
    with pytest.raises(BadInput, match="effort must be at least 1"):
        review(thrown_away(), effort=0)
    with pytest.raises(BadInput, match='Did you mean "doctor"'):
        review(thrown_away(), seats=["doctr"])
    with pytest.raises(BadInput, match="stopped"):
        review(thrown_away(), stop=lambda: True)


def test_first_findings_come_before_the_review_ends():
    early = []
    found = review(finished(thrown_away()), found=early.append)
    first = next(so_far for so_far in early if so_far.errors)
    assert (first.errors[0].better, first.errors[0].playouts, first.accounts) == (("Lay Hero (+6)",), 0, ())
    assert not first.errors[0].is_clear and found.errors[0].is_clear


def test_an_edited_game_is_reviewed_from_its_edit():
    game = new_game("clinic", players=1, seed=1, rules={"rounds": 1})
    game.next_phase()
    game = game.edited("p1", money=40)
    edit = game.timeline.current.number
    while not game.is_over:
        game.step()
    assert review(game, jobs=1).chances.moment.min() == edit


def test_the_page_keeps_a_review_through_a_reload_and_marks_a_copy():
    tab = Driver("#review")
    tab.upload("Open a game’s record", "game.json", finished(thrown_away()).record().text())
    tab.wait()
    tab.click("Look closer")
    tab.wait()
    again = tab.refreshed()
    assert again.text == tab.text and "240 playouts" in again.text
    again.click("Try again")
    again.go("#review")
    assert "Try again: Lay Hero (+6)" in again.text


def test_a_review_that_release_2_kept_in_a_browser_opens_as_it_was():
    storage = json.loads((Path(__file__).parent.parent / "data/release-2/review-storage.json").read_text("utf-8"))
    tab = Driver("#review?game=8950b6a3", storage)
    assert "Cost 8.0 (8.0 to 8.0) Popularity" in tab.text and "To be expected 24.1 (4.2 to 44.1)" in tab.text
    tab.click("Try again")
    assert "Hire an orange doctor ($4); Hire a nurse ($2)" in tab.text_of(".offer")


def test_the_page_marks_where_two_moves_differ_and_offers_the_whole_better_one():
    script = at_move({"outside": "red doctor, nurse", "psychiatry pre-admissions": "red patient"}, round=6)
    game = script.game
    for move in ("move red-doctor outside b1", "move nurse outside a1", "done"):
        game.play(move)
    while game.step():
        pass
    tab = Driver("#review")
    tab.upload("Open a game’s record", "game.json", game.record().text())
    tab.wait()
    first = tab.html.select_one(".mistakes li")
    (marked,) = first.select("mark")
    assert "red patient" in marked.text and "earns $32 more in this round" in first.text
    tab.click("Try again")
    tab = tab.refreshed()
    start = tab.page.controller.game.timeline.current
    tab.click("Make this play")
    assert "Treat as proposed ($32)" in tab.text
    tab.click("Undo")
    assert tab.page.controller.game.timeline.current is start


def test_cars_are_no_part_of_a_mistake():
    game = new_game("clinic", players=1, seed=5, rules={"rounds": 2})
    while not game.is_over:
        is_a_car = game.legal_moves()[0].verb in ("park", "remove-car")
        game.play(game.legal_moves()[0]) if is_a_car else game.step("greedy")
    mistakes = review(game, jobs=1).errors
    assert any(move.verb == "park" for mistake in mistakes for move in mistake.better_moves)
    assert not any("Park on" in step for mistake in mistakes for step in mistake.played + mistake.better)


@pytest.mark.parametrize(
    ("said", "error", "left"),
    [(30, 5, 25), (6, 5, 3), (12, 0, 12), (-4, 5, -4)],
    ids=["by its error", "by half", "not if it is certain", "not if it is no loss"],
)
def test_a_mistake_s_cost_is_discounted_for_having_been_picked(said, error, left):
    found = discounted(normal(said, error))
    assert found == pytest.approx((left, left - 1.96 * error, left + 1.96 * error), abs=0.001)


@pytest.mark.parametrize(("luck", "error"), [(10, 0), (6, 8), (0, 10)])
def test_a_lead_is_no_safer_than_its_forecast(luck, error):
    own, rival = (Forecast(score, error, 0, luck) for score in (60, 50))
    # Each score strays by 10, so the lead of 10 is 0.707 of its own spread: 76.0% in a table of the normal curve.
    assert winning_chance(own, [rival]) == pytest.approx(0.760, abs=0.003)
    assert winning_chance(own, [own, own]) == pytest.approx(1 / 3, abs=0.003)


def test_no_mistake_is_said_to_lose_more_than_the_whole_chance(monkeypatch):
    game = new_game("clinic", players=2, seed=1)
    while game.state.phase != "Actions":
        game.step("greedy")
    seat, (played, better) = game.to_move, ((move,) for move in game.legal_moves()[:2])

    def endings(view, line, *_, **__):
        return {seat: Ending(50, 0.98 if line == better else 0.02, 5, 20, 0.02)}

    monkeypatch.setattr(plays, "endings", endings)
    chance = plays.cost(game.view(seat), played, better, Random(0), 2).chance
    assert 0 < chance.value < chance.high == 1

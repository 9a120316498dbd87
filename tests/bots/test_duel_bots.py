import pytest

import clinicplay
from clinicplay.bots import bot_move
from duels import board_game, card_game, deal, ids, play, played_out, said


def go(game, bot):
    seat = game.to_move
    while game.to_move == seat:
        game.play(bot_move(game, bot))
    return ids(game.state.side(seat).laid)


@pytest.mark.parametrize(
    ("bot", "roll", "laid"),
    [
        ("pass", 4, []),
        ("all-in", 4, ["anji-kapoor", "romans", "scarlette"]),
        ("thrifty", 3, ["romans"]),
        ("thrifty", 4, ["anji-kapoor", "romans"]),
        ("thrifty", 5, ["scarlette"]),
    ],
)
def test_what_each_bot_lays_after_rolling_1(bot, roll, laid):
    assert go(play(card_game("anji-kapoor romans scarlette"), f"ready, roll 1, roll {roll}"), bot) == laid


def test_thrifty_keeps_its_cards_if_it_leads_or_cannot():
    assert go(play(card_game(), "ready, roll 1, roll 10"), "thrifty") == []
    assert str(bot_move(play(card_game(), "ready, roll 1, roll 2, pass"), "thrifty")) == "pass"


def test_bots_discard_their_weakest_card_and_pay_the_least():
    assert str(bot_move(card_game("romans anji-kapoor scarlette", hand_limit=2), "pass")) == "discard anji-kapoor"
    game = card_game(sabbath="silver black-dalek kulan")
    play(game, "ready, roll 1, roll 2, pass, lay silver, lay black-dalek, lay kulan, pass")
    assert str(bot_move(game, "all-in")) == "pay black-dalek"


def test_rush_goes_up_hunt_comes_down_and_guard_stays():
    game = play(board_game(), "ready, roll 10, roll 1")
    assert str(bot_move(game, "rush")) in ("move e3", "move f3")
    game.play("move e3")
    assert [str(bot_move(game, bot)) for bot in ("hunt", "guard")] == ["move e9", "stay"]
    play(deal(play(game, "move d9")), "ready, roll 1, roll 1, stay")
    assert str(bot_move(game, "guard")) == "move e10"


def test_if_entering_is_enough_rush_beats_guard_without_a_fight():
    for seed in range(5):
        game = played_out(clinicplay.new_game("eye-spy", seed=seed, rules={"reaching": "entry"}), "rush", "guard")
        assert (game.winners, said(game, "ES-17")) == (["doctor"], [])


def test_bots_play_on_under_the_other_readings():
    rules = {"room_placing": "chosen", "forced_moves": True, "teleports": True, "jettison": True}
    for sabbath in ("hunt", "guard"):
        game = played_out(clinicplay.new_game("eye-spy", seed=1, rules=rules), "rush", sabbath)
        assert (len(game.winners), said(game, "ES-A13")) == (1, [])
    game = clinicplay.new_game("sabbath-days", seed=1, rules={"laying": "secret", "damage": "count"})
    assert sum(played_out(game, "thrifty", "all-in").scores.values()) == 23

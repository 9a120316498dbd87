"""The Doctor Who expert uses what the simple bots ignore. How often it wins is measured in benchmarks/duel_bots.py."""

import pytest

import clinicplay
from clinicplay.bots import bot_move


def at_step(game, name):
    """Plays the first move, and so rolls 1s, until the Doctor is at that step."""
    while (game.state.step.name, game.to_move) != (name, "doctor"):
        game.play(game.legal_moves()[0])
    return game


def chase(hand, doctor, sabbath, **rules):
    game = at_step(clinicplay.new_game("eye-spy", dice="manual", rules=rules), "move")
    return game.edited(hands={"doctor": hand}, pawns={"doctor": doctor, "sabbath": sabbath})


def test_it_trades_the_vortex_for_a_stronger_card_and_never_for_a_weaker():
    game = at_step(clinicplay.new_game("sabbath-days", dice="manual"), "ability")
    for lost, move in [("empress-miranda", "use temporal-vortex empress-miranda"), ("anji-kapoor", "ready")]:
        trial = game.edited("doctor", hands=["temporal-vortex", lost])
        trial.state.doctor.discard(trial.state.cards[lost])
        assert str(bot_move(trial, "expert")) == move


def test_it_does_not_feed_cards_to_a_challenge_that_it_cannot_win():
    """Sabbath holds nine cards of 3 or more. One card would take the lead, as thrifty plays, and then be lost."""
    game = at_step(clinicplay.new_game("sabbath-days", dice="manual"), "lay")
    crowd = [card.id for card in game.state.sabbath.deck.values()][:9]
    game = game.edited(hands={"doctor": ["fitz-kreiner"], "sabbath": crowd})
    assert (str(bot_move(game, "thrifty")), str(bot_move(game, "expert"))) == ("lay fitz-kreiner", "pass")


def test_it_teleports_when_that_wins_at_once():
    """With the rooms on row 9, the Stellarium is on e9, a step from the unguarded Cloister Room."""
    game = chase(["tardis-stellarium"], "a1", "a2", teleports=True, room_row=9)
    assert str(bot_move(game, "expert")) == "teleport tardis-stellarium e9"
    assert bot_move(game, "best").verb != "teleport"


def test_it_looks_at_its_hand_before_it_attacks_the_guard():
    strong = [card.id for card in chase([], "e9", "e10").state.doctor.deck.values() if card.power >= 5][:5]
    ends = [bot_move(chase(hand, "e9", "e10"), "expert") for hand in (strong, [])]
    assert [end.args[-1:] in [("e10",), ("f10",)] for end in ends] == [True, False]


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        *[("sabbath-days", {"laying": laying}) for laying in ("open", "secret", "doctor-first")],
        ("sabbath-days", {"cards_drawn": 0, "tie": "carried"}),
        ("sabbath-days", {"hand_limit": 1, "damage": "count", "ability_adds_power": True}),
        ("eye-spy", {"teleports": True, "jettison": True, "board_size": 6, "jettisoned_rooms": 5, "turn_limit": 30}),
        ("eye-spy", {"room_placing": "chosen", "board_size": 6, "retreat": "home", "tie": "lost", "turn_limit": 30}),
    ],
)
@pytest.mark.filterwarnings("ignore:No bot ever")
def test_it_plays_legally_under_changed_settings(name, rules):
    assert len(clinicplay.simulate(name, bots="expert", games=3, seed=1, rules=rules, jobs=1).games) == 3

"""The Doctor Who games' plain values, edits and tables."""

import pickle

import pytest

import clinicplay
from clinicplay.public.opening import from_record
from duels import board_game, card_game, deal, meeting, play


def test_a_view_shows_ones_own_cards_and_only_the_number_of_the_rivals():
    game = card_game("fitz-kreiner anji-kapoor tardis", "daleks")
    mine = game.view("doctor")
    assert mine.hands == {"doctor": ["fitz-kreiner", "anji-kapoor", "tardis"], "sabbath": ["?"] * 3}
    assert game.view().players["doctor"].hand == ["?"] * 3
    assert (mine.cards["daleks"].power, mine.players["sabbath"].power, len(mine.prize)) == (5, 5, 1)
    mine.hands["doctor"].clear()
    assert len(game.view("doctor").hands["doctor"]) == 3
    with pytest.raises(AttributeError, match="The Sabbath Days has no queues"):
        mine.queues  # noqa: B018


def test_an_edit_makes_a_new_game_that_is_logged_saved_and_undone():
    game = board_game()
    before = game.record()
    edited = game.edited(pawns={"doctor": "E9"}, hands={"sabbath": ["Daleks"]})
    assert game.record() == before
    assert (edited.view().pawns, edited.view("sabbath").hands["sabbath"]) == (
        {"doctor": "e9", "sabbath": "e10"},
        ["daleks"],
    )
    assert [str(event) for event in edited.log[-2:]] == [
        "Edit: the Doctor now stands on e9.",
        "Edit: Sabbath now holds 1 card.",
    ]
    assert (edited.log[-1].provenance, edited.state.pieces()) == ("yours", game.state.pieces())
    play(edited, "ready, roll 1, roll 1, move f10")
    for again in (from_record(edited.record().text()), pickle.loads(pickle.dumps(edited))):
        assert again.view("sabbath") == edited.view("sabbath")
    while edited.view().pawns["doctor"] != "e1":
        edited.undo()
    assert edited.view("sabbath") == game.view("sabbath")
    edited.redo()
    assert edited.view().pawns["doctor"] == "e9"


def test_artifacts_given_by_an_edit_are_no_longer_played_for():
    game = clinicplay.new_game("sabbath-days", seed=1)
    total = game.state.to_come + 1
    edited = game.edited("sabbath", artifacts=total - 2)
    assert edited.scores == {"doctor": 0, "sabbath": total - 2}
    while edited.step():
        pass
    assert (edited.state.round, sum(edited.scores.values()), edited.winners) == (2, total, ["sabbath"])


def test_rules_change_from_the_edit_on():
    game = play(card_game().edited(rules={"doctor_power": 9}), "ready, roll 1, roll 1")
    again = from_record(game.record().text())
    assert (again.rules.doctor_power, again.view().players["doctor"].score) == (9, 10)
    again.go_to(again.timeline.nodes[0])
    assert again.rules.doctor_power == 5


@pytest.mark.parametrize(
    ("seat", "changes", "message"),
    [
        ("doctor", {"hand": ["daleks"]}, "belongs to the sabbath deck"),
        ("doctor", {"hand": ["tardis"]}, "left out of this game"),
        ("doctor", {"hand": ["Eighth Doctor"]}, "is on the table"),
        ("doctor", {"hand": ["fitz-kreiner"] * 2}, "no further Fitz"),
        ("doctor", {"hand": ["fitz"]}, 'Did you mean "fitz-kreiner"'),
        ("doctor", {"pawn": "z9"}, "not a square"),
        ("doctor", {"money": 3}, 'Unknown change "money"'),
        ("docter", {"pawn": "a1"}, 'Did you mean "doctor"'),
        (None, {"pawns": "a1"}, "Say whose"),
        (None, {}, "Say what to edit"),
        (None, {"rules": {"board_size": 6}}, "decides how a game is set up"),
        (None, {"rules": {"board_size": 11}}, "decides how a game is set up"),
    ],
)
def test_an_edit_that_could_not_stand_is_refused(seat, changes, message):
    with pytest.raises(clinicplay.BadInput, match=message):
        board_game().edited(seat, **changes)


def test_events_and_rounds_of_a_fight():
    # Each holds three cards of power 3 and a leader of 5: 14, and the dice make it 23 to 15.
    game = deal(play(meeting("c4"), "roll 9, roll 1, roll 2"))
    events = game.events()
    assert list(events.text) == [str(event) for event in game.log]
    assert list(events.groupby(["round", "phase"], sort=False).groups) == [
        (0, "setup"),
        (1, "draw"),
        (1, "movement"),
        (1, "conflict"),
        (2, "draw"),
    ]
    assert game.rounds()[["round", "seat", "square", "score", "won"]].to_numpy().tolist() == [
        [1, "doctor", "c4", 23, True],
        [1, "sabbath", "c6", 15, False],
    ]
    assert list(board_game().rounds().columns) == list(game.rounds().columns)

"""`edited` takes a table file's keys for the main board."""

import pickle

import pytest

import clinicplay
from clinicplay import BadInput

BOARD = {
    "queues": {"psychiatry": ["white", "red"], "cardiology": ["yellow"], "ophthalmology": []},
    "university": ["orange", "yellow", "white", "white"],
    "player": [{"name": "Blue"}, {"name": "Green"}],
}


def table(**keys):
    return clinicplay.new_table(BOARD | keys, seed=1)


def test_patients_and_doctors_are_exchanged_with_their_bags():
    game = table().edited(queues={"Psychiatry": ["2 orange patients"]}, university=["empty", "yellow", "yellow"])
    view = game.view()
    assert view.queues == {"psychiatry": ["orange patient"] * 2, "cardiology": ["yellow patient"], "ophthalmology": []}
    assert (view.university, view.university_prices) == (["yellow doctor"] * 2, [3, 2])
    # The bags begin with 18, 12, 8, 2 and 5, 3, 2, 0.
    assert list(game.state.patient_bag.values()) == [18, 11, 6, 2]
    assert list(game.state.doctor_bag.values()) == [5, 1, 2, 0]
    assert str(game.log[-3]) == "Edit: the Psychiatry queue is now orange patient and orange patient."


def test_a_queue_can_be_edited_in_the_middle_of_an_action():
    game = table()
    game.play("choose admit")
    game.play("choose admit")
    game = game.edited(queues={"ophthalmology": ["red"]})
    assert game.refusal("admit ophthalmology") is None


def test_the_round_decides_when_the_game_ends():
    for phase in ("actions", "move", "popularity"):
        game = table(round=2, phase=phase).edited(round=6)
        while game.step("random"):
            assert game.state.round == 6
        game = table(round=6, phase=phase).edited(round=5)
        while game.state.round == 5:
            assert game.step("random")


def test_the_turn_order_may_be_given_by_names_and_a_secret_choice_stays():
    game = table()
    assert game.edited(turn_order=["green", "Blue"]).to_move == "p2"
    game.play("choose hire")
    game = game.edited(turn_order=["p2", "p1"])
    game.play("choose hire")
    assert (game.to_move, game.view().players["p1"].actions) == ("p2", ["hire"])


def test_the_action_and_the_phase_can_be_set():
    game = table().edited("p1", action=3, actions=["hire", "hire"])
    assert list(map(str, game.legal_moves())) == ["choose build", "choose admit"]
    assert (game.edited(phase="move").state.phase, game.edited(phase="move", to_move="Green").to_move) == ("Move", "p2")


def test_the_stocks_can_be_set():
    game = table(expansions=["little-blue-pills", "medical-capsules"], capsule_display=["red", "white"])
    after = game.edited(
        for_hire={"nurse": 0},
        for_sale={"triage": 0},
        capsule_display=["yellow"],
        queues={"psychiatry": ["lively elder"]},
    )
    assert (after.view().for_hire, after.view().for_sale["triage"]) == ({"nurse": 0, "orderly": 4}, 0)
    assert after.table()["capsule_bag"] == {"white": 6, "yellow": 2, "orange": 2, "red": 2}
    assert (game.table()["elder_reserve"], after.table()["elder_reserve"]) == (6, 5)


def test_an_edit_of_the_main_board_is_kept_in_the_record_and_can_be_undone():
    game = table().edited("p2", money=3, round=4, turn_order=["Green", "Blue"], university=[])
    game.names = {}
    assert pickle.loads(pickle.dumps(game)).view() == game.view()
    game.undo()
    assert game.view().university == table().view().university


@pytest.mark.parametrize(
    ("moves", "changes", "cause"),
    [
        ([], {"round": 7}, "TURN-1"),
        ([], {"queues": {"psychiatry": ["3 red patients"]}}, "SET-9"),
        ([], {"turn_order": ["p1"]}, "each of the 2 players once"),
        (["done"], {"turn_order": ["p2", "p1"]}, "p1 would have a second turn"),
        (["done"], {"phase": "actions"}, "until someone has moved"),
        (["move white-doctor a1 b1"], {"round": 6}, "only at the start of"),
    ],
)
def test_an_edit_that_could_not_stand_is_refused(moves, changes, cause):
    game = table(round=2, phase="move")
    for move in moves:
        game.play(move)
    with pytest.raises(BadInput, match=cause):
        game.edited(**changes)

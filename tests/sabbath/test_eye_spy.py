import networkx as nx
import pytest

import clinicplay
from clinicplay.sabbath.tardis import tardis
from duels import board_game, deal, ids, meeting, play, refused, said

STRONG = "silver daemons gold-dalek"
DOCTOR_LOSES = "roll 1, roll 9"
DOCTOR_WINS = "roll 9, roll 1"


def squares(game):
    return sorted(move[1] for move in game.legal_moves() if move.verb == "move")


def full_deck(seat, **rules):
    return list(clinicplay.new_game("eye-spy", rules=rules).state.side(seat).deck.values())


def test_es_x1_the_laboratory_leads_to_the_console_room():
    game = play(meeting("e6", "tardis-laboratory"), DOCTOR_LOSES)
    assert list(map(str, game.legal_moves())) == ["refuge e1", "refuge f1"]
    assert play(game, "refuge f1").state.pawns == {"doctor": "f1", "sabbath": "e6"}


def test_es_x2_the_doctor_beaten_on_e6():
    assert play(meeting("e6"), DOCTOR_LOSES + ", roll 5").state.pawns["doctor"] == "e1"
    game = play(meeting("e6"), DOCTOR_LOSES + ", roll 6")
    assert (game.winners, game.scores) == (["sabbath"], {"doctor": 0, "sabbath": 1})


def test_es_x3_sabbath_beaten_on_e6():
    assert play(meeting("e6"), DOCTOR_WINS + ", roll 4").state.pawns["sabbath"] == "e10"
    assert play(meeting("e6"), DOCTOR_WINS + ", roll 5").winners == ["doctor"]


@pytest.mark.parametrize(
    ("hand", "dice", "winners"),
    [
        ("", DOCTOR_WINS + ", roll 1", ["doctor"]),
        ("", DOCTOR_LOSES + ", roll 9", []),
        ("", DOCTOR_LOSES + ", roll 10", ["sabbath"]),
        ("tardis-power-room", DOCTOR_LOSES, []),
    ],
)
def test_es_x4_the_two_cloister_squares_are_one_room(hand, dice, winners):
    game = play(board_game(hand, steps=10), "ready, roll 1, roll 1, move e10, move f10")
    assert game.state.phase == "conflict"
    assert (play(game, dice).winners, game.is_over) == (winners, bool(winners))


def test_the_reduced_decks():
    decks = [full_deck(seat) for seat in ("doctor", "sabbath")]
    assert [(len(deck), sum(card.power for card in deck)) for deck in decks] == [(49, 172), (49, 205)]
    assert sum(bool(card.room) for card in decks[0]) == 9


def test_the_other_readings_of_tardis_cards():
    usual = set(ids(full_deck("doctor")))
    assert set(ids(full_deck("doctor", tardis_cards="vehicles-go"))) == usual | {"tardis-force-fields"}
    assert [card.id for card in full_deck("doctor", tardis_cards="all-go") if card.room] == ["the-doctors-room"]


def test_the_tardis_is_a_graph_of_kings_moves_with_its_rooms():
    graph = board_game().state.graph()
    assert (len(graph), graph.number_of_edges()) == (100, 2 * 90 + 2 * 81)
    assert nx.shortest_path_length(graph, "a1", "j4") == 9
    assert {square: room for square, room in graph.nodes(data="room") if room} == {
        "d1": "Doctor's Room", "e1": "Console Room", "f1": "Console Room", "g1": "Dormitories",
        "d2": "Workshop", "e2": "Stellarium", "f2": "Sickbay", "g2": "Power Room",
        "e10": "Cloister Room", "f10": "Cloister Room",
    }  # fmt: skip
    assert graph.nodes["e10"]["pawns"] == "sabbath"


def test_each_pawn_picks_a_square_of_its_own_room():
    game = clinicplay.new_game("eye-spy", rules={"board_size": 6})
    assert (list(map(str, game.legal_moves())), refused(game, "start c6")) == (["start c1", "start d1"], "ES-4")
    assert list(map(str, play(game, "start d1").legal_moves())) == ["start c6", "start d6"]


def test_the_players_may_place_the_rooms_and_are_warned_beyond_row_3():
    game = play(clinicplay.new_game("eye-spy", rules={"room_placing": "chosen"}), "place a3")
    assert (said(game, "ES-A13"), refused(game, "place a3"), refused(game, "place e10")) == ([], "ES-5", "ES-5")
    play(game, "place b4, place c1, place d1, place g1, place h1")
    assert "the Dormitories" in said(game, "ES-A13")[0]
    assert (game.state.rooms["dormitories"], game.state.step.name) == ("b4", "start")


def test_the_usual_rooms_can_be_shifted():
    assert play(meeting("e6", "tardis-sickbay", room_row=9), DOCTOR_LOSES).state.pawns["doctor"] == "f9"
    with pytest.raises(clinicplay.BadInput, match="room_row must be below"):
        clinicplay.new_game("eye-spy", rules={"room_row": 10})


def test_one_step_on_1_to_9_and_two_on_a_10_with_both_dice_rolled_first():
    game = play(board_game(), "ready, roll 9, roll 10")
    assert (game.to_move, squares(game)) == ("doctor", ["d1", "d2", "e2", "f1", "f2"])
    assert (refused(game, "move e3"), refused(game, "move e0")) == ("ES-14", "ES-3")
    assert len(squares(play(game, "stay"))) == 5 * 3 - 1
    assert refused(game, "move e7") == "ES-15"
    assert len(squares(play(board_game(steps_on_ten=3), "ready, roll 10, roll 1"))) == 7 * 4 - 1


def test_without_a_fight_both_hands_are_discarded_and_sabbath_may_step_away():
    game = play(board_game(steps=10), "ready, roll 1, roll 1, move e9, move a1")
    assert [(len(side.hand), len(side.discards)) for side in (game.state.doctor, game.state.sabbath)] == [(0, 3)] * 2
    assert game.state.round == 2


def test_whole_hands_are_laid_the_die_explodes_and_survivors_stay():
    game = meeting("e6", "fitz-kreiner anji-kapoor romans", STRONG)
    assert refused(game, "pass") == "ES-A8"
    play(game, "roll 1, roll 1")
    assert (game.state.last.doctor.score, game.state.last.sabbath.score) == (13, 29)
    deal(play(game, "pay gold-dalek, pay silver, roll 1"))
    assert "daemons" in ids(game.state.sabbath.hand)
    assert len(game.state.sabbath.hand) == 4
    assert play(meeting("e6"), "roll 10, roll 2, roll 10").state.last.doctor.score == 26


@pytest.mark.parametrize(
    ("tie", "step", "seat"),
    [
        ("reroll", "reroll", "doctor"),
        ("doctor", "retreat-roll", "sabbath"),
        ("sabbath", "retreat-roll", "doctor"),
        ("lost", "draw", "doctor"),
    ],
)
def test_a_tied_fight(tie, step, seat):
    state = play(meeting("e6", tie=tie), "roll 4, roll 4").state
    assert (state.step.name, state.actor.seat) == (step, seat)


def test_the_doctor_must_pick_among_his_refuges():
    game = play(meeting("e6", "tardis-workshop tardis-sickbay cloister-bell"), DOCTOR_LOSES)
    assert (list(map(str, game.legal_moves())), refused(game, "refuge e2")) == (["refuge d2", "refuge f2"], "ES-22")


def test_the_wardrobe_the_bell_and_a_spent_room_are_no_refuge():
    game = board_game("tardis-wardrobe-room cloister-bell tardis-stellarium", steps=10)
    play(game, f"use tardis-stellarium, roll 1, draw bomb, ready, roll 1, roll 1, move e6, move e6, {DOCTOR_LOSES}")
    assert game.state.step.name == "retreat-roll"


@pytest.mark.parametrize(("square", "card"), [("d2", "tardis-workshop"), ("f1", "tardis-galley")])
def test_beaten_in_his_refuge_the_doctor_stays_and_there_is_no_second_fight(square, card):
    state = play(meeting(square, card), DOCTOR_LOSES).state
    assert (state.pawns["doctor"], state.round) == (square, 2)


@pytest.mark.parametrize(
    ("reading", "guarded", "unguarded"),
    [("end-of-turn", False, False), ("unguarded-entry", False, True), ("entry", True, True)],
)
def test_whether_entering_the_cloister_wins_at_once(reading, guarded, unguarded):
    game = play(board_game(steps=10, reaching=reading), "ready, roll 1, roll 1")
    assert play(game, "move f10").is_over == guarded
    game.undo()
    play(deal(play(game, "stay, move a9")), "ready, roll 1, roll 1, move f10")
    assert game.is_over == unguarded
    assert (game if unguarded else play(game, "stay")).winners == ["doctor"]


@pytest.mark.parametrize(("revision", "is_won"), [(2, True), (1, False)])
def test_by_default_entering_an_unguarded_cloister_wins_but_not_in_an_old_game(revision, is_won):
    game = clinicplay.new_game("eye-spy", seed=1, dice="manual", rules={"steps": 10}, revision=revision)
    play(deal(play(game, "start e1, start e10")), "ready, roll 1, roll 1, stay, move a9")
    assert play(deal(game), "ready, roll 1, roll 1, move f10").is_over == is_won
    assert game.rules.differences() == {"steps": 10}


@pytest.mark.parametrize(("must", "winners"), [(True, []), (False, ["doctor"])])
def test_a_tied_fight_does_not_win_the_cloister(must, winners):
    game = meeting("e10", tie="lost", guard_must_be_beaten=must)
    assert play(game, "roll 4, roll 4").winners == winners


@pytest.mark.parametrize(
    ("reading", "roll", "end"), [("edge", 9, "b1"), ("edge", 2, "b2"), ("home", 9, "e1"), ("home", 1, "c3")]
)
def test_retreats_that_cannot_leave_the_board(reading, roll, end):
    assert play(meeting("b4", retreat=reading), f"{DOCTOR_LOSES}, roll {roll}").state.pawns["doctor"] == end


@pytest.mark.parametrize(("reading", "winners"), [("draw", []), ("sabbath", ["sabbath"])])
def test_idle_pawns_run_out_of_cards_on_turn_17_and_of_time_on_turn_200(reading, winners):
    game = play(clinicplay.new_game("eye-spy", seed=1, rules={"out_of_time": reading}), "start e1, start e10")
    while not game.is_over:
        game.play("ready" if game.state.phase == "draw" else "stay")
    assert (game.state.round, game.winners) == (200, winners)
    assert said(game, "ES-12")[32:] == ["The Doctor draws 1 card.", "Sabbath draws 1 card."]


def test_forced_moves_and_a_shorter_limit():
    game = play(board_game(forced_moves=True, turn_limit=1), "ready, roll 1, roll 1")
    assert refused(game, "stay") == "ES-A6"
    assert play(game, "move e2, move e9").is_over


def test_the_optional_rules_are_off_unless_chosen():
    game = play(board_game("tardis-sickbay desperate-action"), "ready, roll 1, roll 1")
    assert (refused(game, "teleport tardis-sickbay f2"), refused(game, "use desperate-action")) == ("ES-28", "ES-A23")


def test_a_teleport_costs_the_card_comes_once_and_leaves_the_step():
    game = play(board_game("tardis-power-room tardis-galley romans", teleports=True), "ready, roll 1, roll 1")
    assert (refused(game, "teleport romans g2"), refused(game, "teleport tardis-galley g2")) == ("ES-A16", "ES-28")
    game.play("teleport tardis-power-room g2")
    assert (ids(game.state.doctor.discards), refused(game, "teleport tardis-galley e1")) == (
        ["tardis-power-room"],
        "ES-A21",
    )
    assert play(game, "move h3").state.pawns["doctor"] == "h3"


def jettisoning(**rules):
    return play(board_game("desperate-action", jettison=True, **rules), "ready, roll 10, roll 1, use desperate-action")


def test_jettisoning_takes_25_unnamed_squares_out_of_the_graph():
    game = jettisoning()
    assert (len(game.legal_moves()), refused(game, "jettison d2")) == (90, "ES-A22")
    assert refused(play(game, "jettison e3"), "jettison e3") == "ES-A22"
    game.dice = "auto"
    assert (len(game.state.graph()), ids(game.state.doctor.discards)) == (75, ["desperate-action"])
    assert (game.to_move, refused(game, "move e3")) == ("doctor", "ES-A22")


def test_a_set_that_cuts_off_the_cloister_is_rolled_again_and_at_last_a_way_is_spared():
    game = jettisoning(jettisoned_rooms=10)
    wall = ",".join(f"jettison {column}5" for column in "abcdefghij")
    for _ in range(5):
        assert play(game, wall).state.tardis.jettisoned == frozenset()
    assert refused(game, "jettison e5") == "ES-A22"


def test_a_retreat_counts_jettisoned_squares_but_stops_short_of_them():
    board = tardis(10, frozenset({"b1", "b3", "b4"}))
    assert [board.retreat("doctor", "b6", roll) for roll in range(1, 7)] == ["b5", "b5", "b5", "b2", "b2", None]


def test_typed_dice_say_which_card_of_the_draw_is_next_and_show_each_room_as_it_is_jettisoned():
    game = clinicplay.new_game("eye-spy", rules={"jettison": True}, dice="manual")
    for move in ("start e1", "start e10", "draw desperate-action"):
        game.play(move)
    assert game.state.prompt().task == "draw card 2 of 3 for the Doctor"
    while game.state.step.name != "move":
        game.play(game.legal_moves()[0])
    game.play("use desperate-action")
    assert "first die is its row, and the second its column" in game.state.prompt().task
    game.play("jettison a5")
    assert "a5, jettisoned" in game._repr_html_()

"""Observing, copying and stepping a game, and what its record keeps of who played."""

import copy
import json
import pickle

import pytest

import clinicplay
from clinicplay.public.opening import from_record

GAMES = ["clinic", "sabbath-days", "eye-spy"]


def stepped(name, steps=12, **options):
    game = clinicplay.new_game(name, seed=4, **options)
    for _ in range(steps):
        game.step("random")
    return game


@pytest.mark.parametrize("name", GAMES)
def test_an_observer_hears_of_each_change_once_and_of_nothing_else(name):
    game, heard = stepped(name, 4), []
    game.observe(heard.append)
    game.observe(heard.append)
    changes = [
        lambda: game.play(game.legal_moves()[0]),
        game.undo,
        game.redo,
        game.step,
        game.next_phase,
        lambda: setattr(game, "dice", "manual"),
        lambda: setattr(game, "bots", {game.seats[1]: "random"}),
    ]
    for number, change in enumerate(changes, start=1):
        change()
        assert heard == [game] * number
    heard.clear()
    game.redo()
    game.go_to(game.timeline.current)
    game.dice = "manual"
    with pytest.raises(clinicplay.IllegalMove):
        game.play("nonsense")
    game.unobserve(heard.append)
    game.undo()
    assert heard == []


def test_an_observer_that_raises_keeps_no_other_from_hearing():
    game, heard = stepped("clinic", 0), []
    game.observe(lambda game: 1 / 0)
    game.observe(heard.append)
    with pytest.raises(ZeroDivisionError):
        game.step()
    assert heard == [game]
    assert game.can_undo


def test_a_move_made_by_an_observer_is_heard_after_the_one_that_caused_it():
    game, heard = stepped("sabbath-days", 0), []
    game.observe(lambda game: heard.append(game.to_move))
    game.observe(lambda game: game.to_move == "sabbath" and game.step("pass"))
    while "sabbath" not in heard:
        game.step("pass")
    assert heard[-1] == game.to_move == "doctor"


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize(
    "copied", [clinicplay.Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_is_whole_and_goes_its_own_way(name, copied):
    game, heard = stepped(name, 5), []
    game.undo()
    game.timeline.current.note = "Here"
    game.names = {game.seats[0]: "Zoë"}
    game.observe(lambda game: heard.append(game))
    before, twin = game.record(), copied(game)
    assert (twin.record(), twin.kind, twin.view()) == (before, game.kind, game.view())
    twin.timeline.current.note = "There"
    twin.names[game.seats[0]] = "Jo"
    assert twin.redo()
    twin.next_phase()
    assert (game.record(), heard) == (before, [])
    game.redo()
    game.next_phase()
    assert game.view() == twin.view()


def test_next_phase_walks_through_a_round_of_clinic():
    game, phases = clinicplay.new_game("clinic", players=1, seed=7), []
    while game.state.round < 2:
        phases.append(game.state.phase)
        assert game.next_phase()
    assert phases[:3] == ["Setup", "Actions", "Move"]
    assert len(set(phases)) == len(phases)


def test_a_finished_game_has_no_step():
    game = clinicplay.new_game("eye-spy", seed=1)
    while game.step():
        pass
    assert (game.is_over, game.step(), game.next_phase()) == (True, None, False)


def test_with_manual_dice_a_step_rolls_what_the_seed_would():
    typed, rolled = clinicplay.new_game("eye-spy", seed=3, dice="manual"), clinicplay.new_game("eye-spy", seed=3)
    while typed.to_move == "chance":
        typed.step()
    assert typed.view() == rolled.view()


def test_a_bot_that_cheats_is_named():
    def cheat(view, rng):
        return "lay nothing"

    with pytest.raises(clinicplay.BadInput, match='The bot "cheat" chose "lay nothing"'):
        stepped("sabbath-days", 0).step(cheat)


def test_a_record_keeps_who_plays_and_which_moves_a_bot_made_for_a_person():
    game = clinicplay.new_game("clinic", seed=2)
    game.bots = {"p2": "greedy"}
    game.next_phase({"p1": "random"})
    again = from_record(game.record().text())
    assert again.bots == {"p2": "greedy"}
    marks = {(node.seat, node.stand_in) for node in again.timeline.nodes[1:]}
    assert marks == {("chance", ""), ("p1", "random"), ("p2", "")}


def test_a_move_is_the_persons_own_once_they_play_it_themselves():
    game = clinicplay.new_game("clinic", players=1, seed=2)
    move = game.step()
    game.undo()
    game.redo()
    assert [node.stand_in for node in game.timeline.nodes if node.seat == "p1"] == ["greedy"]
    game.undo()
    game.play(move)
    assert [node.stand_in for node in game.timeline.nodes if node.seat == "p1"] == [""]


def test_a_record_whose_scores_have_changed_is_reported_with_the_whole_game():
    game = clinicplay.new_game("sabbath-days", seed=1)
    while game.state.round < 3:
        game.step("pass")
    record = json.loads(game.record().text())
    assert [sum(map(int, scores.split())) for scores in record["digest"].values()] == [1, 2]
    first = next(iter(record["digest"]))
    record["digest"][first] = "7 0"
    with pytest.raises(clinicplay.BrokenRecord, match="in round 1, the record has the scores 7 and 0") as broken:
        from_record(json.dumps(record))
    assert broken.value.game.view() == game.view()

"""Clinic's board without a browser: every legal move can be clicked, and no click breaks it."""

import re
from pathlib import Path
from random import Random

import htpy as h
import pytest

import clinicplay
from clinicplay.bots import bot_move
from clinicplay.clinic.expansions import BUILT_IN
from clinicplay.conformance import random_move
from clinicplay_widgets.components.clinic_table import ClinicBoard
from page_driver import Driver

SCENES = Path(__file__).parent.parent / "data" / "scenes"
EXPANSIONS = [expansion.name for expansion in BUILT_IN]
ONE_CLICK = {
    "choose": "action:{0}",
    "take-bonus": "bonus:{0}",
    "admit": "admit:{0}",
    "buy-capsule": "capsule:{0}",
    "park": "{0}",
    "remove-car": "car:{0}",
    "repark": "car:{0}",
    "dismiss": "person:{0}@{1}",
    "walk-out": "{0}",
    "come-back": "{0}",
    "take-capsule": "time-capsule:{0}",
    "hire-physiotherapist": "hire:physiotherapist",
}


class Table:
    def __init__(self, game, previews=True):
        self.game, self.played, self.refusals = game, [], []
        self.board = ClinicBoard(Driver().app, self.played.extend, self.refusals.append)
        self.board.previews = previews

    def html(self):
        return str(h.div[self.board.show(self.game, self.game.to_move), self.board.show_controls()])

    def targets(self):
        return re.findall(r'data-target="([^"]+)" role="button"', self.html())

    def click(self, *targets):
        for target in targets:
            assert target in self.targets()
            self.board.click(target)


def clicks_for(table, move):
    verb, *words = move
    if verb in ONE_CLICK:
        return [ONE_CLICK[verb].format(*words)]
    if verb == "hire":
        return [f"doctor:{words[1]}" if words[1:] else f"hire:{words[0]}"]
    if verb == "shift":
        return [f"queue:{spot}" for spot in words]
    if verb == "build":
        return words[1:] if table.game.state.phase == "Setup" else [f"tile:{words[0]}", *reversed(words[1:])]
    if verb in ("give-blood", "carry-blood"):
        return [verb if verb == "give-blood" else f"blood-token:{words[3]}", "person:{}@{}".format(*words), words[2]]
    if verb == "buy-pink-capsule":
        return ["pink-capsule", *words[: len(table.game.state.players[table.game.to_move].layout.hubs) - 1]]
    return []


def click_a_walk(table, move):
    table.click(f"person:{move[1]}@{move[2]}", move[3])
    if move[1] != "zombie":
        assert not table.played, "The route is shown before anyone moves."
        assert move in table.board.gesture.ways_to(move[3])
        table.board.gesture.show_trip(move)
        table.click(move[3])


@pytest.mark.parametrize(
    "options",
    [
        {"players": 2, "board": ["4x3", "3x3"], "expansions": EXPANSIONS, "rules": {"starting_money": 60, "rounds": 4}},
        {"players": 1, "expansions": EXPANSIONS[:6], "revision": 1, "rules": {"starting_money": 40}},
    ],
    ids=["today", "revision 1"],
)
def test_the_moves_of_a_random_game_can_all_be_clicked(options):
    game = clinicplay.new_game("clinic", seed=2, **options)
    table, rng, verbs = Table(game, previews=False), Random(2), set()
    while not game.is_over:
        move = random_move(game.state, rng)
        if clicks := clicks_for(table, move):
            table.click(*clicks)
        elif move.verb in ("move", "pause", "pair", "hurry"):
            click_a_walk(table, move)
        else:
            table.html()
            table.board.play(move)
        assert (table.played, table.refusals) == ([move], [])
        verbs.add(table.played.pop().verb)
        game.play(move)
    assert verbs >= {"build", "park", "hire", "admit", "shift", "move", "pause"}


@pytest.mark.thorough
def test_stray_clicks_play_a_legal_move_or_name_a_rule():
    seed = 1
    game = clinicplay.new_game("clinic", players=1, expansions=list(EXPANSIONS), seed=seed)
    table, rng = Table(game), Random(seed)
    while not game.is_over:
        for _ in range(2):
            targets = table.targets()
            people = [target for target in targets if target.startswith("person:")]
            table.board.click(rng.choice(rng.choice([targets, people or targets])))
        assert set(table.played) <= set(game.legal_moves())
        table.played.clear()
        game.play(bot_move(game, "greedy"))
    assert len({refusal.rule for refusal in table.refusals}) > 8
    assert [refusal for refusal in table.refusals if refusal.malformed] == []


def test_a_puzzle_is_not_given_away():
    game = clinicplay.new_game("clinic", position=SCENES / "assistant.toml", seed=1)
    table = Table(game, previews=False)
    table.click("person:nurse@outside", "b1")
    assert not re.search(r"[1-9] Time|Hint|As people stand", table.html())
    game.play("pair nursing-assistant outside b1")
    game.play("done")
    table.click("person:orange-patient@b1")
    assert "Treat the orange patient on b1" in table.html()
    assert not re.search(r"\$[24]0|Proposed", table.html())

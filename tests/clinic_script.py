"""Scripted games of Clinic, for the tests of its rules.

Dice are manual. A draw that a script leaves out gives the first piece in the bag (a white patient, a white doctor, the
first seat), and a car that it leaves out parks on the north rim, from d3 westwards.
"""

from typing import NamedTuple

import pytest
import tomli_w

from clinicplay.clinic.game import KIND
from clinicplay.clinic.options import ClinicOptions
from clinicplay.clinic.rules.choose import Choosing
from clinicplay.clinic.rules.solo import GOALS
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.core.moves import Move
from clinicplay.public.game import Game

rule = pytest.mark.rule
example = pytest.mark.example

HOUSE_RULES = {}
"""Settings for every script. The check for dead settings changes one here, and expects a test to fail."""

READY_MADE = {"a1": "psychiatry hub", "b1": "treatment room", "c1": "supply room"}
SECOND_ROOM = {"a2": "treatment room", "b2": "supply room"}
OPERATING_ROOM = {"a2": "operating room"}
CARDIOLOGY_UPSTAIRS = {"b1+1": "cardiology hub", "c1+1": "treatment room"}
WAITING = "psychiatry-pre-admissions"
_BONUS_TILES = ["money", "yellow-doctor", "nurse", "orderly"]


class Gains(NamedTuple):
    money: int = 0
    time: int = 0
    popularity: int = 0


def setting_up(players=1, rules=None, **options):
    """A game before its first draw."""
    settings = ClinicRules().changed(HOUSE_RULES | (rules or {}))
    return Script(Game(KIND, settings, ClinicOptions(players=players, **options), seed=0, dice="manual"))


def new(players=1, draws="", rules=None, **options):
    """Round 1 begins in seat order, with ready-made clinics.

    By their bonus tiles p1 has $20, p2 a yellow doctor, p3 a nurse and p4 an orderly.
    """
    tiles = _BONUS_TILES[:players]
    return setting_up(players, rules, **options).play(
        draws,
        *[f"draw {tile}" for tile in tiles],
        *["ready-made"] * players,
        *[f"take-bonus {tile}" for tile in reversed(tiles)],
    )


def at_move(people=None, tiles=None, draws="", rules=None, goal=None, **keys):
    """A position as Move begins: the ready-made clinic and these tiles, with $50 unless the keys say otherwise."""
    people = {place: names.split(", ") for place, names in (people or {}).items()}
    file = {"entrances": ["a1 south"], "money": 50, **keys, "tiles": READY_MADE | (tiles or {}), "people": people}
    return setting_up(rules=rules, position=tomli_w.dumps(file), **({"goal": goal} if goal else {})).play(draws)


def at_care(*args, **keys):
    """The same, with nobody moved, as Patient Care begins."""
    return at_move(*args, **keys).play("done")


class Script:
    def __init__(self, game):
        self.game = game

    @property
    def state(self):
        return self.game.state

    @property
    def p1(self):
        return self.state.players["p1"]

    # Playing

    def exactly(self, moves):
        """Play moves that are separated by semicolons, and nothing else."""
        for move in moves.split(";"):
            self.game.play(move)
        return self

    def play(self, *moves):
        """Play moves, filling in the draws and cars that they leave out."""
        for move in filter(str.strip, ";".join(moves).split(";")):
            self._fill_in(before=Move.parse(move))
            self.game.play(move)
        self._fill_in()
        return self

    def until(self, phase):
        """Everyone does as little as they can until a decision in that phase."""
        return self._idle(lambda: self.state.phase == phase)

    def next_round(self):
        now = self.state.round
        return self._idle(lambda: self.state.round > now)

    def finish(self):
        return self._idle(lambda: self.game.is_over)

    def choose(self, action, seat="p1"):
        """Idle until the seat's next choice, and then until it executes that action."""
        self._idle(lambda: isinstance(self.state.step, Choosing) and self.game.to_move == seat)
        return self.play(f"choose {action}")._idle(lambda: self.game.to_move == seat)

    def _fill_in(self, before=None):
        while self.game.to_move and (self.game.to_move == "chance" or {"park", "remove-car"} & set(self.state.verbs)):
            moves = self.game.legal_moves()
            if before in moves:
                return
            self.game.play(moves[0 if self.game.to_move == "chance" else -1])

    def _idle(self, has_arrived):
        self._fill_in()
        while not has_arrived():
            assert not self.game.is_over
            # The first move brings staff in to the hub, chooses Build or Hire, or buys no Popularity.
            self.play("done" if self.game.refusal("done") is None else self._least())
        return self

    def _least(self):
        moves = self.game.legal_moves()
        coming_in = [move for move in moves if move.verb == "move" and move[2] in ("outside", "a1-south")]
        return str(next(iter(coming_in), moves[0]))

    # Looking

    def refusal(self, move):
        """The main rule that forbids a move, or None. The list of legal moves must agree."""
        refusal = self.game.refusal(move)
        assert (refusal is None) == (Move.parse(move) in self.game.legal_moves())
        assert not (refusal and refusal.malformed), refusal
        return refusal and (refusal.main or refusal.rule)

    def reason(self, move):
        return self.game.refusal(move).reason

    def options(self, verb):
        return [" ".join(move.args) for move in self.game.legal_moves() if move.verb == verb]

    def gains(self, *moves):
        """Play moves, and say what they brought p1."""
        before = self.tracks()
        return Gains(*(now - then for now, then in zip(self.play(*moves).tracks(), before, strict=True)))

    def tracks(self, seat="p1"):
        player = self.state.players[seat]
        return Gains(player.money, player.time, player.popularity)

    def under(self, rule_id, seat="p1"):
        """What the log says that one rule has brought a seat."""
        events = [event for event in self.game.log if rule_id in event.rules and event.seat == seat]
        return Gains(*(sum(event.changes.get(track, 0) for event in events) for track in Gains._fields))

    def cited(self):
        return [rule for event in self.game.log for rule in event.rules]

    def at(self, place, seat="p1"):
        return sorted(figure.name for figure in self.state.players[seat].people_in(place))

    def title(self):
        """The solo title that the log announces, if any."""
        return next((event.facts.get("title") for event in self.game.log if event.rule == "SCORE-9"), None)

    def goals_met(self):
        return [name for name, goal in GOALS.items() if goal.progress(self.state, self.p1).is_met]

    def university(self):
        """From the dearest slot: `["orange", None, "white"]`."""
        return [doctor and doctor.name.removesuffix("-doctor") for doctor in self.state.university]

    def queue(self, service):
        """From the front: `["red", "lively-elder", "disgruntled"]`."""
        return [piece.removesuffix("-patient") for piece in self.state.queues[service]]

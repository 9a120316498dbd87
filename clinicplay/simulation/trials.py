"""A trial is one way to play games: from their setup or on from a moment of one, with a bot for each seat."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2b
from itertools import chain
from operator import attrgetter, itemgetter
from random import Random
from typing import NamedTuple
from zlib import crc32

from clinicplay.bots import Bot, checked_move, name_of, unchecked_bot
from clinicplay.bots.guides import GUIDES
from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.moves import Move
from clinicplay.core.seats import CHANCE
from clinicplay.core.settings import RuleSet
from clinicplay.core.state import Kind, Options, State
from clinicplay.core.timeline import MOST_MOVES
from clinicplay.core.words import counted, listed, quoted, understood
from clinicplay.games import kind_of
from clinicplay.public.game import Game
from clinicplay.public.view import View
from clinicplay.sabbath.abilities import READY
from clinicplay.simulation.forks import Fork
from clinicplay.simulation.usage import Use, uses_in

Bots = str | Bot | Sequence[str | Bot] | Mapping[str, str | Bot] | None
NO_WINNER = -1


class Outcome(NamedTuple):
    """A game in whole numbers. Seats are given by their places."""

    winner: int
    rounds: int
    decisions: int
    first_player: int
    course: int
    """A checksum of the moves, which tells whether two games went alike."""
    plays: int
    """A bit for each of the trial's `optional_plays` that was made."""
    scores: tuple[int, ...]

    def row(self) -> list[int]:
        return [*self[:-1], *self.scores]


@dataclass(frozen=True)
class Trial:
    game: str
    rules: RuleSet
    options: Options
    bots: tuple[str | Bot, ...]
    seats: tuple[str, ...]
    fork: Fork | None = None
    starts: tuple[Trial, ...] = ()
    """If it plays on from several games in turn: a trial for each."""

    @classmethod
    def of(cls, kind: Kind, rules: RuleSet, options: Options, bots: Bots, fork: Fork | None = None) -> Trial:
        start = fork.game.state if fork else kind.start(rules, options, [])
        # The game adds its expansions' settings, and drops those of others, which the notes on a run still need.
        seats, rules = start.seats, start.rules if start.rules.settings().keys() >= rules.settings().keys() else rules
        usual = {seat: GUIDES[kind.name].usual_bot(seat) for seat in seats} | (fork.game.bots if fork else {})
        if isinstance(bots, Mapping):
            bots = list((usual | {understood("seat", seat, seats, "bots"): bot for seat, bot in bots.items()}).values())
        given = listed_bots(bots) or list(usual.values())
        if len(given) == 1 and not isinstance(bots, list | tuple):
            given *= len(seats)
        if len(given) != len(seats):
            wanted = f"{counted(len(seats), 'bot')}, for {listed(seats)} in that order"
            raise BadInput(f"This game of {kind.title} needs {wanted}, not {len(given)}.")
        trial = cls(kind.name, rules, options, tuple(given), seats, fork)
        trial.players()
        return trial

    @staticmethod
    def in_turn(starts: Sequence[Trial]) -> Trial:
        """One trial of several starting games, which may differ only in how they stand."""
        alike = [
            {"game": each.game, "seats": each.seats, "bots": each.bots, "rules": each.rules.model_dump()}
            | {key: value for key, value in each.options if key not in ("board", "position", "table")}
            for each in starts
        ]
        for number, each in enumerate(alike, start=1):
            if key := next((key for key in each if each[key] != alike[0].get(key)), None):
                raise BadInput(
                    f"Starting games 1 and {number} differ in their {key}, so one estimate can't hold both. "
                    "Give them to compare as two variants."
                )
        return replace(starts[0], starts=tuple(starts)) if len(starts) > 1 else starts[0]

    def of_game(self, number: int) -> Trial:
        return self.starts[number % len(self.starts)] if self.starts else self

    @property
    def kind(self) -> Kind:
        return kind_of(self.game)

    @property
    def bot_names(self) -> list[str]:
        return [name_of(bot) for bot in self.bots]

    @cached_property
    def optional_plays(self) -> dict[str, str]:
        return self.kind.inspector.optional_plays(self.start(0)[0])

    def players(self) -> dict[str, Bot]:
        return {
            seat: unchecked_bot(bot, self.game, seat) if isinstance(bot, str) else bot
            for seat, bot in zip(self.seats, self.bots, strict=True)
        }

    def start(self, seed: int) -> tuple[State, list[Event]]:
        """A state of one's own, and its log so far."""
        if self.fork:
            return self.fork.start(seed)
        log: list[Event] = []
        return self.kind.start(self.rules, self.options, log), log

    def outcome(self, seed: int, moves: list[Move]) -> tuple[Outcome, Counter[Use]]:
        """Play a game, adding its moves, rolls and draws to `moves`. It also gives what was used."""
        (state, log), first_player = self.start(seed), self.fork and self.fork.first_player
        earlier, playing, steps = len(log), self.played(state, log, seed), list[tuple[str, Move]]()
        while not first_player and (step := next(playing, None)):
            steps.append(step)
            first_player = None if step[0] == CHANCE else self.kind.inspector.first_player(state)
        steps += playing
        moves += map(itemgetter(1), steps)
        decisions = [step for step in steps if step[0] != CHANCE]
        # Whether a side is asked about abilities is no part of how a game went.
        course = " ".join(chain.from_iterable(filter(READY.__ne__, moves)))
        winners, scores = state.winners(), state.scores()
        events = log[earlier:]
        outcome = Outcome(
            self.seats.index(winners[0]) if len(winners) == 1 else NO_WINNER,
            state.round,
            len(decisions),
            self.seats.index(first_player or self.seats[0]),
            crc32(course.encode()) >> 16,
            sum(1 << place for place, rule in enumerate(self.optional_plays) if _is_cited(rule, events)),
            tuple(scores[seat] for seat in self.seats),
        )
        return outcome, uses_in(state, events, decisions)

    def with_history(self, seed: int, moves: Iterable[Move]) -> Game:
        """The game in which these moves, rolls and draws are played."""
        game = self.fork.dealt(seed) if self.fork else Game(self.kind, self.rules, self.options, seed, "manual")
        for move in moves:
            game.timeline.advance(move)
        game.dice, game.bots = "auto", dict(zip(self.seats, self.bots, strict=True))
        return game

    def played(self, state: State, log: list[Event], seed: int) -> Iterator[tuple[str, Move]]:
        """Play a game out in place. Each move is told before it is made."""
        kind, players = self.kind, self.players()
        generators = {seat: Random(f"{seed}/{seat}") for seat in self.seats}
        users_own = {seat for seat, bot in zip(self.seats, self.bots, strict=True) if not isinstance(bot, str)}
        events = log.__iter__
        for _ in range(MOST_MOVES):
            if (seat := state.to_move) is None:
                return
            if seat == CHANCE:
                move = state.chance().outcome(seed)
            else:
                move = players[seat](View(kind, state, seat, events), generators[seat])
                if seat in users_own:
                    move = checked_move(state, move, players[seat], seed)
            yield seat, move
            state.apply(move, log)
        raise BadInput(f"The game with seed {seed} had not ended after the limit of {MOST_MOVES:,} moves.")


def _is_cited(rule: str, events: Sequence[Event]) -> bool:
    return rule in chain.from_iterable(map(attrgetter("rule", "main"), events))


def game_seed(seed: int, number: int) -> int:
    """The seed of a run's game. Runs with neighbouring seeds share no games, and a spreadsheet keeps every digit."""
    return int.from_bytes(blake2b(f"{seed}/{number}".encode(), digest_size=6).digest())


def listed_bots(bots: Bots) -> list[str | Bot]:
    if bots is None:
        return []
    given = bots.split(",") if isinstance(bots, str) else list(bots) if isinstance(bots, Sequence) else [bots]
    checked = [bot for bot in given if isinstance(bot, str) or callable(bot)]
    for bot in given:
        if bot not in checked:
            raise BadInput(f"A bot is a name, or a function of a view and a generator, not {quoted(bot)}.")
    return checked

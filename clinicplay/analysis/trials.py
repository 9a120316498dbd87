"""A trial is one way to set a game up: its rule set, its options and a bot for each seat."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from random import Random
from typing import Any

from clinicplay.bots import Bot, bot_named
from clinicplay.bots.guides import GUIDES
from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.files import folded_keys
from clinicplay.core.game import Game
from clinicplay.core.moves import Move
from clinicplay.core.seats import CHANCE
from clinicplay.core.settings import RuleSet
from clinicplay.core.state import Kind, Options, State
from clinicplay.core.timeline import MOST_MOVES
from clinicplay.core.view import View
from clinicplay.core.words import counted, listed, quoted, slug
from clinicplay.games import Rules, kind_of, rule_set, set_up

Bots = str | Bot | Sequence[str | Bot] | None
NO_WINNER = -1


@dataclass(frozen=True)
class Trial:
    game: str
    rules: RuleSet
    options: Options
    bots: tuple[str | Bot, ...]
    seats: tuple[str, ...]

    @classmethod
    def of(cls, kind: Kind, rules: RuleSet, options: Options, bots: Bots) -> Trial:
        seats = kind.start(rules, options, []).seats
        given = _listed_bots(bots) or [GUIDES[kind.name].usual_bot(seat) for seat in seats]
        if len(given) == 1 and not isinstance(bots, list | tuple):
            given *= len(seats)
        if len(given) != len(seats):
            wanted = f"{counted(len(seats), 'bot')}, for {listed(seats)} in that order"
            raise BadInput(f"This game of {kind.title} needs {wanted}, not {len(given)}.")
        trial = cls(kind.name, rules, options, tuple(given), seats)
        trial.players()
        return trial

    @property
    def bot_names(self) -> list[str]:
        return [name_of(bot) for bot in self.bots]

    def players(self) -> dict[str, Bot]:
        return {
            seat: bot_named(bot, self.game, seat) if isinstance(bot, str) else bot
            for seat, bot in zip(self.seats, self.bots, strict=True)
        }

    def outcome(self, seed: int) -> tuple[int, ...]:
        """Play a game, for the index of its sole winner, its rounds, its decisions and each seat's score."""
        log: list[Event] = []
        state = kind_of(self.game).start(self.rules, self.options, log)
        decisions = sum(seat != CHANCE for seat, _ in self._played(state, log, seed))
        winners, scores = state.winners(), state.scores()
        winner = self.seats.index(winners[0]) if len(winners) == 1 else NO_WINNER
        return (winner, state.round, decisions, *(scores[seat] for seat in self.seats))

    def replay(self, seed: int) -> Game:
        """The same game, with its history."""
        kind, log = kind_of(self.game), list[Event]()
        game = Game(kind, self.rules, self.options, seed)
        for seat, move in self._played(kind.start(self.rules, self.options, log), log, seed):
            if seat != CHANCE:
                game.play(move)
        return game

    def _played(self, state: State, log: list[Event], seed: int) -> Iterator[tuple[str, Move]]:
        kind, players = kind_of(self.game), self.players()
        generators = {seat: Random(f"{seed}/{seat}") for seat in self.seats}
        users_own = {seat for seat, bot in zip(self.seats, self.bots, strict=True) if not isinstance(bot, str)}
        for _ in range(MOST_MOVES):
            if (seat := state.to_move) is None:
                return
            if seat == CHANCE:
                move = state.chance().outcome(seed)
            else:
                move = players[seat](View(kind, state, seat, lambda: log), generators[seat])
                if seat in users_own:
                    move = checked_move(state, move, players[seat], seed)
            state.apply(move, log)
            yield seat, move
        raise BadInput(f"The game with seed {seed} had not ended after the limit of {MOST_MOVES:,} moves.")


@dataclass(frozen=True)
class Request:
    """A trial as a user words it, so that changes can be made to it in the same words."""

    kind: Kind
    rules: Rules = None
    bots: Bots = None
    options: Mapping[str, Any] = field(default_factory=dict)

    def changed(self, changes: Mapping[str, Any]) -> Request:
        """Each key is `bots`, `rules`, one of the game's options or a setting."""
        settings = folded_keys(changes)
        options = {key: settings.pop(key) for key in self.kind.options.model_fields if key in settings}
        bots, rules = settings.pop("bots", self.bots), rule_set(self.kind, self.rules)
        if "rules" in settings:
            given = settings.pop("rules")
            rules = rules.changed(given if isinstance(given, Mapping) else rule_set(self.kind, given).differences())
        return replace(self, rules=rules.changed(settings), bots=bots, options={**self.options, **options})

    def trial(self) -> Trial:
        options, bots = {key: value for key, value in self.options.items() if value is not None}, self.bots
        is_open = "players" in self.kind.options.model_fields and not options.keys() & {"players", "position"}
        if is_open and bots and (isinstance(bots, list | tuple) or len(_listed_bots(bots)) > 1):
            options["players"] = len(_listed_bots(bots))
        return Trial.of(self.kind, *set_up(self.kind, self.rules, options), bots)


def game_seed(seed: int, number: int) -> int:
    """The seed of a run's game. Runs with neighbouring seeds share no games, and a spreadsheet keeps every digit."""
    return int.from_bytes(blake2b(f"{seed}/{number}".encode(), digest_size=6).digest())


def name_of(bot: str | Bot) -> str:
    return slug(bot) if isinstance(bot, str) else str(getattr(bot, "__name__", "own bot"))


def _listed_bots(bots: Bots) -> list[str | Bot]:
    if bots is None:
        return []
    given = bots.split(",") if isinstance(bots, str) else list(bots) if isinstance(bots, Sequence) else [bots]
    for bot in given:
        if not isinstance(bot, str) and not callable(bot):
            raise BadInput(f"A bot is a name, or a function of a view and a generator, not {quoted(bot)}.")
    return list(given)


def checked_move(state: State, answer: object, bot: str | Bot, seed: int) -> Move:
    move = Move.parse(str(answer))
    if refusal := state.refusal(move):
        fault = f"The bot {quoted(name_of(bot))} chose {quoted(answer)} in the game with seed {seed}"
        raise BadInput(f"{fault}. {refusal.error()}")
    return move

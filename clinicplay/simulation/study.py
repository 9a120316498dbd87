"""A study: a question in plain data, the games that answer it so far, and the code that plays more."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from random import Random
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, StrictInt

from clinicplay.bots import BOTS, Bot, name_of
from clinicplay.core.errors import BadInput
from clinicplay.core.files import about, validated
from clinicplay.core.moves import Move
from clinicplay.core.record import VERSION
from clinicplay.core.state import REVISION
from clinicplay.core.view import View
from clinicplay.core.watched import is_ours
from clinicplay.core.words import listed, quoted
from clinicplay.games import kind_of
from clinicplay.public.game import Game
from clinicplay.public.opening import from_record
from clinicplay.sabbath.ability import ABILITIES
from clinicplay.simulation.forks import Fork
from clinicplay.simulation.trials import Trial
from clinicplay.simulation.usage import Tally
from clinicplay.simulation.versions import Parts, bot_version, engine_version, parts_of

Shape = Literal["simulation", "comparison", "sweep"]
Measure = Callable[[Game], Any]
Columns = dict[str, list[Any]]
VARIANT = "variant"

WINNER, ROUNDS, DECISIONS, FIRST_PLAYER, COURSE, PLAYS, SCORES = range(7)
"""The columns of a variant's games, as in an `Outcome`."""


class Plain(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Variant(Plain):
    """A trial as data, which can be read when the trial can no longer be played."""

    label: dict[str, bool | int | float | str]
    """What tells it from the others: the first columns of the tables."""
    revision: StrictInt
    rules: dict[str, Any]
    """Complete, so that later defaults can't change its games."""
    house_rules: dict[str, Any]
    """Those of the `rules` that were not the default."""
    entered: list[str] = []
    options: dict[str, Any]
    seats: Annotated[list[str], Field(min_length=1, max_length=4)]
    bots: list[str]
    own_bots: dict[str, str] = {}
    """For a seat whose bot is a function: its name, numbered if another function has it too."""
    starts: list[str] = []
    """The records of the games that it plays on from."""
    start_seat: str | None = None
    start_moment: str = ""
    plays: list[str] = []
    """The trial's `optional_plays`."""


class Versions(Plain):
    clinicplay: str
    engine: str
    bots: dict[str, str]
    own: dict[str, Parts] = {}
    """Of each of the user's bots, measures, expansions and abilities."""


class Played(NamedTuple):
    """Each list has an item for each variant, and every variant has the same number of games."""

    rows: list[NDArray[np.int32]]
    measured: list[NDArray[np.float64]]
    """A column for each measure."""
    usage: list[Tally] | None
    """It is counted over all the games, so the first few of a longer study have none."""
    rounds: list[Columns] | None
    """If they were asked for: the rows of `Game.rounds`, each with its game's `number`."""


class Code:
    """The trials and measures of a study. A file holds no code, so the user's own must be given again."""

    def __init__(
        self,
        make: Callable[[], Sequence[Trial]],
        bots: Mapping[str, Bot],
        measures: Mapping[str, Measure],
        *,
        is_fresh: bool = False,
    ) -> None:
        self._make, self.bots, self.measures = make, bots, measures
        self.is_fresh = is_fresh
        """Whether it comes from a question that has just been asked, and not from a file."""

    @cached_property
    def trials(self) -> Sequence[Trial]:
        return self._make()


@dataclass(frozen=True)
class Study:
    game: str
    shape: Shape
    seed: int
    variants: Sequence[Variant]
    measures: Sequence[str]
    versions: Versions
    games: Played
    code: Code
    asked: int = 0
    within: Mapping[str, float] = field(default_factory=dict)
    seconds: float = 0.0
    changes: Sequence[str] = ()
    """What was changed, in words, where the variants' names don't say."""
    reasons: dict[str, str] = field(default_factory=dict)
    """Why pairs of variants played alike. Finding out takes games, so it is done once."""
    is_shipped: bool = False
    """The package's tests hold such games to its bots, so an older version says only that their code was touched."""

    @classmethod
    def of(
        cls,
        shape: Shape,
        trials: Sequence[Trial],
        labels: Sequence[Mapping[str, Any]],
        seed: int,
        measures: Mapping[str, Measure] | None = None,
        keeps_rounds: bool = False,
        changes: Sequence[str] = (),
    ) -> Study:
        """A question that has no games yet."""
        measures, own = dict(measures or {}), dict[str, Bot]()
        variants = [_described(trial, label, own) for trial, label in zip(trials, labels, strict=True)]
        games = Played(
            [np.empty((0, SCORES + len(trial.seats)), np.int32) for trial in trials],
            [np.empty((0, len(measures))) for _ in trials],
            [{} for _ in trials],
            [{} for _ in trials] if keeps_rounds else None,
        )
        code = Code(partial(list, trials), own, measures, is_fresh=True)
        versions = _versions(trials[0].game, variants, code)
        return cls(trials[0].game, shape, seed, variants, list(measures), versions, games, code, changes=changes)

    @property
    def played(self) -> int:
        return len(self.games.rows[0])

    @property
    def labels(self) -> list[dict[str, Any]]:
        return [variant.label for variant in self.variants]

    @property
    def starts(self) -> int:
        """How many games it plays on from, in turn."""
        return max(len(variant.starts) for variant in self.variants)

    @property
    def is_always_won(self) -> bool:
        """Whether a lone player won every game, so that only the scores tell anything."""
        is_solo = all(len(variant.seats) == 1 for variant in self.variants)
        return is_solo and all((rows[:, WINNER] == 0).all() for rows in self.games.rows)

    def first(self, games: int) -> Study:
        """The study as it was after so many games."""
        if games >= self.played:
            return self
        rows, measured, _, rounds = self.games
        ends = [int(np.searchsorted(each.get("number", []), games)) for each in rounds or ()]
        fewer = Played(
            [each[:games] for each in rows],
            [each[:games] for each in measured],
            None,
            rounds
            and [{key: cells[:end] for key, cells in each.items()} for each, end in zip(rounds, ends, strict=True)],
        )
        return replace(self, games=fewer, seconds=self.seconds * games / self.played, reasons=dict(self.reasons))

    def half(self, which: int) -> Study:
        """Every other game, or the games of every other start, so that the two halves share no luck.

        It is only for estimates, as its games are no longer at the places that give their seeds.
        """
        numbers = np.arange(self.played)
        kept = (numbers % self.starts if self.starts > 1 else numbers) % 2 == which
        games = Played(
            [each[kept] for each in self.games.rows], [each[kept] for each in self.games.measured], None, None
        )
        variants = [each.model_copy(update={"starts": each.starts[which::2]}) for each in self.variants]
        return replace(self, games=games, variants=variants)

    def begins_like(self, other: Study) -> bool:
        """Whether the games that both have are the same."""
        count = min(self.played, other.played)
        pairs: Iterator[tuple[Any, Any]] = zip(
            (*self.games.rows, *self.games.measured), (*other.games.rows, *other.games.measured), strict=True
        )
        return all(np.allclose(mine[:count], theirs[:count], 1e-12, 0, equal_nan=True) for mine, theirs in pairs)

    def versions_now(self) -> Versions:
        return _versions(self.game, self.variants, self.code)

    def moved_on(self) -> list[str]:
        """What of the package's own has changed since these games were played."""
        then, revisions = self.versions, sorted({each.revision for each in self.variants} - {REVISION})
        stamps = {} if self.is_shipped else then.bots
        bots = [name for name, version in stamps.items() if _bot_version(name, self.game) != version]
        rules = f"under revision {listed(revisions)} of the rules, and today's is {REVISION}"
        players = (
            f"by another version of {listed(bots)} (in clinicplay {then.clinicplay}), which may play otherwise now"
        )
        return [f"These games were played {words}." for words in [rules] * bool(revisions) + [players] * bool(bots)]

    def check_code_is_given(self, *, with_measures: bool = True) -> None:
        bots = {name for each in self.variants for name in each.own_bots.values()} - self.code.bots.keys()
        if bots:
            raise BadInput(_lacking("bot", sorted(bots), "bots=[…]"))
        if with_measures and (measures := [name for name in self.measures if name not in self.code.measures]):
            raise BadInput(_lacking("measure", measures, "measures={…}"))

    def difference_from(self, other: Study) -> str | None:
        """The first way in which another study is of another question."""
        pairs: Iterator[tuple[str, object, object]] = _aspects(self, other)
        return next((what for what, mine, theirs in pairs if mine != theirs), None)


def _aspects(one: Study, other: Study) -> Iterator[tuple[str, object, object]]:
    yield "game", one.game, other.game
    yield f"seed, which is {other.seed} there", one.seed, other.seed
    yield "variants", (one.shape, one.labels), (other.shape, other.labels)
    yield "measures", list(one.measures), list(other.measures)
    yield "choice of rounds=", one.games.rounds is None, other.games.rounds is None
    for mine, theirs in zip(one.variants, other.variants, strict=True):
        yield f"revision of the rules, which is {theirs.revision} there", mine.revision, theirs.revision
        # A later release may have more settings, and at their defaults they change nothing.
        for key in mine.rules.keys() & theirs.rules.keys() | mine.house_rules.keys() | theirs.house_rules.keys():
            yield f"setting {key}", mine.rules.get(key), theirs.rules.get(key)
        for key in mine.options | theirs.options:
            yield key, mine.options.get(key) or None, theirs.options.get(key) or None
        yield "bots", (mine.bots, set(mine.own_bots)), (theirs.bots, set(theirs.own_bots))
        yield "starting games", list(map(_course, mine.starts)), list(map(_course, theirs.starts))
        yield "seat", mine.start_seat, theirs.start_seat


def _course(record: str) -> object:
    content = json.loads(record)
    return content.get("options"), content.get("moves")


def _described(trial: Trial, label: Mapping[str, Any], own: dict[str, Bot]) -> Variant:
    forks = [each.fork for each in trial.starts or [trial] if each.fork]
    moments = {f"round {fork.game.state.round}, {fork.game.state.phase}" for fork in forks}
    seated = zip(trial.seats, trial.bots, strict=True)
    return Variant(
        label={key: value if isinstance(value, int | float) else str(value) for key, value in label.items()},
        revision=trial.options.revision,
        rules=trial.rules.model_dump(mode="json"),
        house_rules=trial.rules.differences(),
        entered=list(trial.rules.entered()),
        options=trial.options.model_dump(mode="json"),
        seats=list(trial.seats),
        bots=trial.bot_names,
        own_bots={seat: name_among(own, bot) for seat, bot in seated if not isinstance(bot, str)},
        starts=[fork.record for fork in forks],
        start_seat=forks[0].asked_seat if forks else None,
        start_moment=moments.pop() if len(moments) == 1 else "",
        plays=list(trial.optional_plays.values()),
    )


def name_among(own: dict[str, Bot], bot: Bot) -> str:
    """Enter a function among the user's bots, under a name that no other has."""
    name, number = name_of(bot), 1
    while own.setdefault(name, bot) != bot:
        number += 1
        name = f"{name_of(bot)} ({number})"
    return name


def trials_of(game: str, variants: Sequence[Variant], own: Mapping[str, Bot]) -> list[Trial]:
    return [_trial_of(game, variant, own) for variant in variants]


def _trial_of(game: str, variant: Variant, own: Mapping[str, Bot]) -> Trial:
    """The trial that a stored variant describes."""
    kind = kind_of(game)
    if variant.revision > REVISION:
        raise BadInput(f"These games were played under newer rules (revision {variant.revision}). Please upgrade.")
    bots = [
        own.get(variant.own_bots[seat], _stand_in(name)) if seat in variant.own_bots else name
        for seat, name in zip(variant.seats, variant.bots, strict=True)
    ]
    with about("This study can't be played here"):
        if variant.starts:
            games = [from_record(record) for record in variant.starts]
            starts = [Trial.of(kind, each.rules, each.options, bots, Fork(each, variant.start_seat)) for each in games]
            return Trial.in_turn(starts)
        options = validated(kind.options, variant.options | {"revision": variant.revision}, "option")
        return Trial.of(
            kind, kind.default_rules(variant.revision).restored(variant.rules, variant.entered), options, bots
        )


def _stand_in(name: str) -> Bot:
    def lacking(view: View, rng: Random) -> Move:
        raise BadInput(_lacking("bot", [name], "bots=[…]"))

    lacking.__name__ = name
    return lacking


def _lacking(what: str, names: Sequence[str], argument: str) -> str:
    needed = f"this needs your {what} {listed(map(quoted, names[:5]))}"
    return f"A saved study holds no code, and {needed}. Give it again: load_results(path, {argument})."


def _versions(game: str, variants: Sequence[Variant], code: Code) -> Versions:
    names = {
        bot for each in variants for seat, bot in zip(each.seats, each.bots, strict=True) if seat not in each.own_bots
    }
    # `greedy_bot` and `search_bot` make functions, whose names begin with that of the bot within.
    names |= {
        name.split()[0]
        for name, bot in code.bots.items()
        if str(getattr(bot, "__module__", "")).startswith("clinicplay.")
    } & {*BOTS}
    own: dict[str, object] = {f"bot {quoted(name)}": bot for name, bot in code.bots.items()}
    own |= {f"measure {quoted(name)}": measure for name, measure in code.measures.items()}
    for trial in code.trials:
        expansions = {f"expansion {quoted(name)}": name.expansion for name in getattr(trial.options, "expansions", ())}
        abilities = {f"ability {quoted(name)}": ABILITIES[name] for name in getattr(trial.options, "abilities", ())}
        own |= {name: type(each) for name, each in (expansions | abilities).items() if not is_ours(type(each))}
    return Versions(
        clinicplay=VERSION,
        engine=engine_version(game),
        bots={name: _bot_version(name, game) for name in sorted(names)},
        own={name: parts_of(thing) for name, thing in own.items()},
    )


def _bot_version(name: str, game: str) -> str:
    return bot_version(game) if name in BOTS and game in BOTS[name].games else "gone"

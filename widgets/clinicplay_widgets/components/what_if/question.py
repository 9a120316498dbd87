"""What a form has been asked, and the trials that answer it. No text here is ever taken for a path."""

import re
from collections.abc import Mapping
from itertools import islice
from typing import Any, Literal, NamedTuple, Self
from zlib import crc32

from pydantic import BaseModel, ConfigDict

from clinicplay.bots import bots_for
from clinicplay.bots.guides import GUIDES
from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.core.errors import BadInput
from clinicplay.core.files import validated
from clinicplay.core.settings import RuleSet, Setting
from clinicplay.core.state import Kind, Options
from clinicplay.core.words import counted, quoted
from clinicplay.games import kind_of
from clinicplay.simulation.conditions import value_title
from clinicplay.simulation.experiments import grid, labels_of
from clinicplay.simulation.requests import varied
from clinicplay.simulation.study import VARIANT, Measure, Shape, Study
from clinicplay.simulation.trials import Trial
from clinicplay_widgets.components.what_if.card_edits import card_changes

MOST_GAMES = 1_000_000
MOST_VALUES = 20
EACH_EXPANSION = "expansions"
BEFORE, AFTER = "Before", "After"


class Axis(BaseModel):
    """A swept setting, with its values as they were typed."""

    key: str = ""
    values: str = ""


class Experiment(NamedTuple):
    shape: Shape
    trials: list[Trial]
    labels: list[dict[str, Any]]


class Question(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    game: str
    players: int = 2
    expansions: list[str] = []
    bots: dict[str, str] = {}
    games: int = 1000
    seed: int = 0
    from_house_rules: bool = False
    mode: Literal["again", "compare", "sweep"] = "compare"
    settings: dict[str, Any] = {}
    """The settings on show, each with its new value, or None while it has the baseline's."""
    switched: list[str] = []
    """The expansions that the change adds or takes away."""
    cards: str | None = None
    axes: tuple[Axis, Axis] = (Axis(), Axis())

    @property
    def kind(self) -> Kind:
        return kind_of(self.game)

    @property
    def is_clinic(self) -> bool:
        return self.game == "clinic"

    @property
    def mix(self) -> list[str]:
        """The expansions after the change."""
        return [name for name in EXPANSIONS if (name in self.expansions) != (name in self.switched)]

    def translated(self) -> Self:
        """A stored question, under today's names for its settings."""
        rules, axes = self.kind.rule_set, []
        for axis in self.axes:
            key = rules.former_names.get(axis.key, (axis.key,))[0]
            if key != axis.key and axis.values and (about := rules.settings()[key]).parts:
                numbers = _typed_values(about._replace(default=0), axis.values)
                axis = Axis(values="; ".join("/".join([str(number)] * len(about.parts)) for number in numbers))
            axes.append(Axis(key=key, values=axis.values))
        return self.model_copy(update={"settings": rules.translated(self.settings), "axes": tuple(axes)})

    def seats(self) -> tuple[str, ...]:
        return self.kind.start(self.kind.rule_set(), self._options(self.expansions, None), []).seats

    def bot(self, seat: str) -> str:
        chosen = self.bots.get(seat, "")
        return chosen if chosen in bots_for(self.game, seat) else GUIDES[self.game].usual_bot(seat)

    def baseline(self, house_rules: RuleSet) -> RuleSet:
        return (house_rules if self.from_house_rules else self.kind.rule_set()).with_every_expansion()

    def rules(self, house_rules: RuleSet) -> RuleSet:
        given = {key: value for key, value in self.settings.items() if value is not None}
        return self.baseline(house_rules).changed(given)

    def changes(self, house_rules: RuleSet) -> list[str]:
        before, after = self.baseline(house_rules), self.rules(house_rules)
        swept = [axis.key for axis in self.axes if self.mode == "sweep"]
        words = [
            f"{setting.label}: {value_title(after.settings(), key, getattr(after, key))}"
            f" (was {value_title(before.settings(), key, getattr(before, key))})"
            for key, setting in after.settings().items()
            if getattr(before, key) != getattr(after, key) and key not in swept
        ]
        words += [f"{'With' if name in self.mix else 'Without'} {EXPANSIONS[name].title}" for name in self.switched]
        return words + card_changes(self.cards)

    def essence(self, house_rules: RuleSet) -> str:
        """It changes whenever Run would play other games, and not with their number."""
        is_sweep = self.mode == "sweep"
        before = None if is_sweep else (self.baseline(house_rules).differences(), self.expansions)
        axes = [(axis.key, axis.values) for axis in self.axes if axis.key and is_sweep]
        after = (self.rules(house_rules).differences(), self.mix, card_changes(self.cards) and self.cards)
        return f"{crc32(ascii((self.seed, list(map(self.bot, self.seats())), before, after, axes)).encode()):08x}"

    def study(self, house_rules: RuleSet, measures: Mapping[str, Measure] | None = None) -> Study:
        rules, changes = self.rules(house_rules), self.changes(house_rules)
        if self.mode == "sweep":
            experiment = self._sweep(rules)
        elif changes:
            trials = [self._trial(self.baseline(house_rules), self.expansions, None), self._changed_trial(rules)]
            experiment = Experiment("comparison", trials, [{VARIANT: BEFORE}, {VARIANT: AFTER}])
        else:
            experiment = Experiment("simulation", [self._changed_trial(rules)], [{}])
        return Study.of(*experiment, self.seed, measures, changes=changes)

    def _sweep(self, rules: RuleSet) -> Experiment:
        axes = [axis for axis in self.axes if axis.key]
        if not axes:
            raise BadInput("Choose a setting to sweep.")
        if len({axis.key for axis in axes}) < len(axes):
            raise BadInput("Choose two different settings, or only one.")
        points = grid({axis.key: self._values(axis, rules) for axis in axes})
        trials = []
        for point in points:
            settings = {key: value for key, value in point.items() if key != EACH_EXPANSION}
            added = point.get(EACH_EXPANSION, [])
            trials.append(self._trial(rules, self.mix + added, self.cards, settings))
        labels = labels_of(points, trials)
        for label in labels:
            if name := label.get(EACH_EXPANSION):
                label[EACH_EXPANSION] = EXPANSIONS[name].title if name in EXPANSIONS else "None added"
        return Experiment("sweep", trials, labels)

    def _values(self, axis: Axis, rules: RuleSet) -> list[Any]:
        if axis.key == EACH_EXPANSION:
            return [[], *([name] for name in EXPANSIONS if name not in self.mix)]
        setting = rules.settings()[axis.key]
        return every_value(setting) or _typed_values(setting, axis.values)

    def _changed_trial(self, rules: RuleSet) -> Trial:
        return self._trial(rules, self.mix, self.cards)

    def _trial(
        self, rules: RuleSet, expansions: list[str], cards: str | None, swept: Mapping[str, Any] | None = None
    ) -> Trial:
        bots = [self.bot(seat) for seat in self.seats()]
        return Trial.of(self.kind, *varied(rules, self._options(expansions, cards), swept or {}), bots)

    def _options(self, expansions: list[str], cards: str | None) -> Options:
        given = {"players": self.players, "expansions": expansions} if self.is_clinic else {"cards": cards}
        return validated(self.kind.options, given, "option")


def check_size(games: int, variants: int) -> None:
    if (total := games * variants) > MOST_GAMES:
        limit = f"more than this page’s limit of {MOST_GAMES:,}. Ask for {MOST_GAMES // variants:,} or fewer"
        raise BadInput(f"{games:,} games for each of {counted(variants, 'variant')} make {total:,}, {limit}.")


def every_value(setting: Setting) -> list[Any]:
    """Of a switch or a ruling. Numbers have too many."""
    return [False, True] if isinstance(setting.default, bool) else list(setting.choices)


def usual_values(rules: RuleSet, key: str) -> str:
    """Some valid values near the present one, to start a sweep from."""
    now, values = getattr(rules, key), []
    for step in (-2, -1, 0, 1, 2):
        value = tuple(part + step for part in now) if isinstance(now, tuple) else now + step
        try:
            values.append(value_title(rules.changed({key: value}).settings(), key, value))
        except BadInput:
            continue
    return ", ".join(values)


def _typed_values(setting: Setting, text: str) -> list[Any]:
    values: list[Any] = []
    for item in filter(None, map(str.strip, re.split("[,;]", text))):
        span = re.fullmatch(r"(-?\d{1,9}) *(?:to|-|–|\.\.) *(-?\d{1,9})", item, re.IGNORECASE)
        if isinstance(setting.default, tuple):
            values.append(item)
        elif span and int(span[1]) <= int(span[2]):
            values += islice(range(int(span[1]), int(span[2]) + 1), MOST_VALUES + 1)
        elif re.fullmatch(r"-?\d{1,9}( +-?\d{1,9})*", item):
            values += map(int, item.split())
        else:
            raise BadInput(f"{quoted(item)} is not a whole number or a range such as 4 to 8.")
        if len(values) > MOST_VALUES:
            break
    if not 0 < len(values) <= MOST_VALUES:
        raise BadInput(f"Give from 1 to {MOST_VALUES} values for “{setting.label}”.")
    return values

"""A trial as a user words it, so that changes can be made to it in the same words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import TypeAdapter, ValidationError

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.clinic.options import ClinicOptions
from clinicplay.core.errors import BadInput
from clinicplay.core.files import as_plain, folded_keys, validated
from clinicplay.core.settings import RuleSet
from clinicplay.core.state import Kind, Options
from clinicplay.core.words import listed, quoted, slug
from clinicplay.games import Rules, kind_of, rule_set, set_up
from clinicplay.public.game import Game
from clinicplay.sabbath.settings import CardOptions, CombatRules
from clinicplay.simulation.forks import Fork
from clinicplay.simulation.trials import Bots, Trial, listed_bots

Starts = Game | Sequence[Game]
_SWITCH = TypeAdapter(bool)


@dataclass(frozen=True)
class Request:
    kind: Kind
    rules: Rules = None
    bots: Bots = None
    options: Mapping[str, Any] = field(default_factory=dict)
    games: tuple[Game, ...] = ()
    """To be played on from, in turn, with `rules` changing their own from here on."""
    seat: str | None = None
    changes: Mapping[str, Any] = field(default_factory=dict)
    """The settings that are being varied."""

    @classmethod
    def of(cls, game: str | Starts, rules: Rules, bots: Bots, seat: str | None, options: Mapping[str, Any]) -> Request:
        if games := starting_games(game):
            return cls(games[0].kind, rules, bots, options, games, seat)
        if isinstance(game, list | tuple):
            raise BadInput("A list of starting games needs at least one game, and nothing but games.")
        if seat is not None:
            raise BadInput("seat says whose knowledge stands in a game in mid-play, so it needs a game, not a name.")
        return cls(kind_of(str(game)), rules, bots, options)

    def changed(self, changes: Mapping[str, Any] | Starts) -> Request:
        """Another game; or changes whose keys are `bots`, `rules`, `game`, options, settings or expansions' names."""
        settings: dict[str, Any] = folded_keys(changes) if isinstance(changes, Mapping) else {"game": changes}
        options = {key: settings.pop(key) for key in self.kind.options.model_fields if key in settings}
        bots, given, games = settings.pop("bots", self.bots), settings.pop("rules", None), self.games
        if "game" in settings:
            games = starting_games(settings.pop("game"))
            if not games or any(game.kind.name != self.kind.name for game in games):
                raise BadInput(f"A variant that is a game must be a game of {self.kind.title} too.")
        if given is not None:
            settings = {**(given if isinstance(given, Mapping) else self._entered(given)), **settings}
        options = {**(self.options if games is self.games else {}), **options}
        for key in list(settings) if "expansions" in self.kind.options.model_fields else ():
            if (name := slug(key)) in EXPANSIONS:
                options["expansions"] = _switched(options.get("expansions"), name, settings.pop(key))
        return replace(self, bots=bots, options=options, games=games, changes={**self.changes, **settings})

    def trial(self) -> Trial:
        options = {key: value for key, value in self.options.items() if value is not None}
        if self.games:
            return Trial.in_turn([self._played_on(game, options) for game in self.games])
        is_open = "players" in self.kind.options.model_fields and not options.keys() & {"players", "position", "table"}
        if is_open and self.bots and not isinstance(self.bots, Mapping):
            count = len(listed_bots(self.bots))
            options |= {"players": count} if isinstance(self.bots, list | tuple) or count > 1 else {}
        rules, checked = set_up(self.kind, self.rules, options)
        return Trial.of(self.kind, *varied(rules, checked, self.changes), self.bots)

    def _played_on(self, game: Game, options: Mapping[str, Any]) -> Trial:
        if options:
            raise BadInput(f"A game in mid-play keeps its own {listed(options)}. To change it by hand, use edited.")
        given = self.rules or {}
        if changes := {**(given if isinstance(given, Mapping) else self._entered(given)), **self.changes}:
            game = game.edited(rules=changes)
        return Trial.of(game.kind, game.rules, game.options, self.bots, Fork(game, self.seat))

    def _entered(self, rules: Rules) -> dict[str, Any]:
        return rule_set(self.kind, rules).entered()


def switch(name: str, given: object) -> bool:
    """Whether an expansion is wanted, from `True`, `"yes"` or the like."""
    try:
        return _SWITCH.validate_python(as_plain(given))
    except ValidationError:
        raise BadInput(f"The expansion {name} is switched by yes or no, not by {quoted(given)}.") from None


def _switched(expansions: object, name: str, given: object) -> list[str]:
    others = validated(ClinicOptions, {"expansions": as_plain(expansions) or ()}, "option").expansions
    return [*(other for other in others if other != name), *[name] * switch(name, given)]


def starting_games(given: object) -> tuple[Game, ...]:
    """None, unless it is a game or a list of games."""
    games = tuple(given) if isinstance(given, list | tuple) else (given,)
    return games if all(isinstance(game, Game) for game in games) else ()


def varied(rules: RuleSet, options: Options, changes: Mapping[str, Any]) -> tuple[RuleSet, Options]:
    """With some settings changed. A leader's power that is varied is changed on its card too, so it is what plays."""
    rules = rules.changed(changes)
    if isinstance(rules, CombatRules) and isinstance(options, CardOptions):
        options = options.with_leaders(rules, [key for key in rules.by_key(changes) if key.endswith("_power")])
    return rules, options

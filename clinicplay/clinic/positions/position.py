"""A position: one player's clinic as Move begins, to be checked, routed, planned or played on."""

from typing import NamedTuple, cast

import networkx as nx

from clinicplay.clinic.expansions import expansion_names
from clinicplay.clinic.model.grid import OUTSIDE, SERVICE_AWAITED, place_name
from clinicplay.clinic.model.people import Figure, Route, at, figures_by_name
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.destinations import destinations
from clinicplay.clinic.positions.file import PositionFile, word_for
from clinicplay.clinic.positions.setup import SEAT, set_up_position, warnings_in
from clinicplay.clinic.rules.expenses import salaries, total, upkeep
from clinicplay.clinic.rules.legs import route_refusal
from clinicplay.clinic.rules.round import play_from_move
from clinicplay.clinic.rules.routes import every_route, routes_to
from clinicplay.clinic.rules.scoring import final_score
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.core import files
from clinicplay.core.errors import BadInput
from clinicplay.core.words import listed


class Totals(NamedTuple):
    working_rooms: dict[str, str]
    buildings: int
    salaries: int
    upkeep: int
    final_score: int


class Position:
    """One player's clinic as Move begins."""

    def __init__(self, file: PositionFile, rules: ClinicRules) -> None:
        self.file = file
        self._state = set_up_position(file, rules)
        self.rules = cast(ClinicRules, self._state.rules)
        self.warnings = warnings_in(self._state)
        """A sentence for each of today's rules that it breaks. An earlier revision allowed these, so they may stand."""
        play_from_move(self._state)
        self._state.run_on()

    @property
    def state(self) -> ClinicState:
        """A state of one's own, with the seat `p1` about to move people. The main board is empty."""
        return self._state.copy()

    @property
    def player(self) -> Player:
        return self._state.players[SEAT]

    def totals(self) -> Totals:
        """The clinic as it stands, with nobody moved or treated."""
        state, player = self._state, self.player
        rooms, buildings = dict(sorted(player.layout.working_rooms.items())), len(player.layout.buildings)
        return Totals(
            rooms, buildings, total(salaries(state, player)), total(upkeep(state, player)), final_score(state, player)
        )

    def routes(self, who: str, start: str, end: str, *, every: bool = False) -> list[Route]:
        """The routes that no other beats on both Time (before triage) and Popularity, quickest first.

        With `every`, the beaten ones too: all that enter no space twice.
        """
        state, player = self._state, self.player
        figure, end = self.person_at(who, start), word_for(end, "place", player.layout.grid.places)
        if refusal := route_refusal(state, player, figure, end):
            raise refusal.error()
        routes = (every_route if every else routes_to)(state, player, figure, end)
        return [route._replace(path=tuple(map(place_name, route.path))) for route in routes]

    def destinations(self, who: str, start: str) -> dict[str, int]:
        """Each place where they may end Move, with their own least Time to it (before triage), quickest first.

        Others may have to make way. The place where they stand is among them, at 0, if they may stay there.
        """
        found = destinations(self._state, SEAT, self.person_at(who, start))
        return {place_name(place): time for place, time in found.items()}

    def person_at(self, who: str, start: str) -> Figure:
        """The person whom a user's words name."""
        name, place = (
            word_for(who, "figure", figures_by_name()),
            word_for(start, "place", self.player.layout.grid.places),
        )
        player, wanted = self.player, figures_by_name()[name]
        alike = [f for f in player.people if f.name == wanted.name and wanted.service in ("", f.service)]
        # Those who wait outside are found under "outside", whichever entrance they are at.
        waiting = [f for f in alike if place == OUTSIDE and not player.is_inside(f) and f.place not in SERVICE_AWAITED]
        if found := [figure for figure in alike if figure.place == place] or waiting:
            return found[0]
        where = f" There is one {at(alike[0].place)}." if alike else ""
        raise BadInput(player.absence(name, place, "MOVE-1").reason + where)

    def graph(self, *, outside: bool = False) -> "nx.DiGraph[str]":
        """The places that people can walk between. `outside` adds the node where every route starts."""
        return self._state.graph(SEAT, outside=outside)

    def save(self, path: files.File) -> None:
        """Write it as a position file."""
        files.write_text(path, self.file.text())

    def __repr__(self) -> str:
        breaks = f"; it breaks {listed(dict.fromkeys(each.rule for each in self.warnings))}" if self.warnings else ""
        return f"<Clinic position: round {self.file.round}, {len(self.player.people)} people{breaks}>"

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (type(self), tuple(map(type, self._state.expansions)), self.file, self.rules)


def _unpickled(cls: type[Position], expansions: tuple[type, ...], file: PositionFile, rules: ClinicRules) -> Position:
    """A worker process has yet to hear of an expansion from a cell."""
    expansion_names(expansions)
    return cls(file, rules)

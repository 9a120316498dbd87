"""What is at each place of a position, and what else may be. The rules are asked, and `edits` has the last word."""

from typing import Literal, NamedTuple

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.clinic.model import tiles
from clinicplay.clinic.model.components import Fitting
from clinicplay.clinic.model.grid import SERVICE_AWAITED, space_of
from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, PATIENT, Figure, figures_by_name
from clinicplay.clinic.model.tiles import CONVEYOR, ENTRANCE, PARKING, UPGRADED_PARKING
from clinicplay.clinic.positions import checks, edits
from clinicplay.clinic.positions.described import space_keys
from clinicplay.clinic.positions.expansion_keys import written_keys
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.positions.setup import SEAT
from clinicplay.clinic.rules.capacity import Rooms
from clinicplay.clinic.rules.placement import Sites, spaces_for_stops

Kind = Literal["tile", "person", "entrance", "conveyor", "marker"]


class Thing(NamedTuple):
    kind: Kind
    name: str
    """A component's or a figure's. A marker is a fitting or an expansion's piece, and is named by its position key."""
    place: str


def with_thing(position: Position, thing: Thing, first_stop: str = "") -> Position:
    """A clinic's first conveyor stop can't stand alone, so it comes with the second."""
    if thing.kind == "person":
        return edits.with_person(position, thing.name, thing.place)
    if thing.kind == "marker":
        return edits.with_keys(position, **{thing.name: [*_marked(position, thing.name), thing.place]})
    return edits.with_component(position, thing.name, [place for place in (first_stop, thing.place) if place])


def without_thing(position: Position, thing: Thing) -> Position:
    if thing.kind == "person":
        return edits.without_person(position, thing.name, thing.place)
    if thing.kind == "marker":
        spaces = _marked(position, thing.name)
        spaces.remove(thing.place)
        return edits.with_keys(position, **{thing.name: spaces})
    return edits.without_component(position, thing.name, thing.place)


def _marked(position: Position, key: str) -> list[str]:
    return list(written_keys(position.state, position.player).get(key, ()))


class Places:
    """A space's things include the entrances that point at it."""

    def __init__(self, position: Position) -> None:
        self._position, self._state, self._rooms = position, position.state, Rooms()
        self._player = self._state.players[SEAT]
        self._layout = self._player.layout
        self._sites = Sites(self._layout, ())
        self.markers = space_keys(self._state.expansions)
        """The title of each."""

    def there(self, place: str) -> list[Thing]:
        layout, player = self._layout, self._player
        return [
            *(Thing("tile", tile, place) for tile in [layout.tiles.get(place)] if tile),
            *(Thing("entrance", ENTRANCE, side) for side in self._sides(place) if side in layout.entrances),
            *[Thing("conveyor", CONVEYOR, place)] * (place in layout.conveyors),
            *(Thing("marker", key, at) for key in self.markers for at in _marked(self._position, key) if at == place),
            *(Thing("person", player.name_of(figure), place) for figure in player.people_in(place)),
        ]

    def every(self, place: str) -> list[Thing]:
        """All that someone might try to put there, with the figures of the expansions that are not in play."""
        roles = [PATIENT, DOCTOR, NURSE, ORDERLY, *(role for each in EXPANSIONS.values() for role in each.roles)]
        people = [Thing("person", name, place) for role in roles for name in role.names[role.has_level :]]
        doors = [Thing("entrance", ENTRANCE, side) for side in self._sides(place)]
        if place not in self._layout.grid.spaces:
            return [*doors, *people]
        added = [name for name, each in self._state.expansions.components.items() if not isinstance(each, Fitting)]
        return [
            *(Thing("tile", tile, place) for tile in (*tiles.TILES, *added)),
            *people,
            *doors,
            Thing("conveyor", CONVEYOR, place),
            *(Thing("marker", key, place) for key in self.markers),
        ]

    def likely(self, place: str) -> list[Thing]:
        """What may be there. Someone who would fit but for the others is listed, so that the list holds still."""
        return list(filter(self.may_be, self.every(place)))

    def may_be(self, thing: Thing, first_stop: str = "") -> bool:
        layout, sites, place = self._layout, self._sites, thing.place
        if thing.kind == "tile":
            is_bare = thing.name == UPGRADED_PARKING and place not in layout.tiles
            # Whatever is connected is one building, in whichever order it is entered.
            return all(each.rule == "BUILD-7" for each in sites.refusals(PARKING if is_bare else thing.name, place))
        if thing.kind == "entrance":
            return sites.entrance_refusal(place) is None
        if thing.kind == "conveyor":
            stops = (first_stop, place) if first_stop else (place,)
            is_first = not (layout.conveyors or first_stop)
            return place in spaces_for_stops(layout) if is_first else sites.conveyor_refusal(stops) is None
        if thing.kind == "marker":
            return self._may_be_marked(thing)
        figure = figures_by_name()[thing.name]
        owners = [each.name for each in EXPANSIONS.values() if figure.role in each.roles]
        is_taken = figure.role.one_to_a_clinic and self._player.every(figure.role)
        service = figure.service or (self._player.service_at(place) if figure.role.has_service else "")
        is_in_play = not owners or any(map(self._state.plays, owners))
        return is_in_play and not is_taken and self.may_stand(figure._replace(service=service), place)

    def may_stand(self, figure: Figure, place: str) -> bool:
        player, figure = self._player, figure._replace(place=place)
        if place in self._layout.walkable and not self._position.file.mid_move:
            return self._rooms.misplaced(self._state, player, [figure]) is None
        if figure.role.is_patient and figure.level and place not in (*SERVICE_AWAITED, *self._layout.walkable):
            return False
        return checks.standing_refusal(player, figure) is None

    def _may_be_marked(self, thing: Thing) -> bool:
        for fitting in self._state.expansions.components.values():
            if isinstance(fitting, Fitting) and fitting.position_key == thing.name:
                return self._sites.refusal(fitting.name, thing.place) is None
        return thing.place in self._layout.tiles

    def _sides(self, place: str) -> list[str]:
        return [side for side in self._layout.grid.rim if place in (side, space_of(side))]

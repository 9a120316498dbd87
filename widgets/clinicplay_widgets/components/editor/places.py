"""The editor of one clinic, in the Movement lab, at a table and as a widget."""

from collections.abc import Callable, Collection
from dataclasses import replace

import htpy as h

from clinicplay.clinic.model.grid import FLOORS, OUTSIDE, PRE_ADMISSIONS, place_name, place_title
from clinicplay.clinic.model.people import Figure, figures_by_name
from clinicplay.clinic.model.tiles import CONVEYOR, ENTRANCE, UPGRADED_PARKING, tile_title
from clinicplay.clinic.positions import edits
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.positions.setup import SEAT
from clinicplay.clinic.positions.things import Kind, Places, Thing, with_thing, without_thing
from clinicplay.clinic.rules.parking import free_places
from clinicplay.clinic.rules.placement import spaces_for_stops
from clinicplay.core.errors import BadInput
from clinicplay.core.words import capitalised, listed
from clinicplay.pictures import clinic as pictures
from clinicplay.pictures.clinic import pieces, tiles
from clinicplay.pictures.clinic.geometry import bearing
from clinicplay.pictures.clinic.marks import UNMARKED, Marks, person, place_in, who_and_where
from clinicplay_widgets.components.counters import piece_button
from clinicplay_widgets.components.editor.sheet import beside, removal, sheet
from clinicplay_widgets.runtime import kit, on_target

_WAITING = (OUTSIDE, *PRE_ADMISSIONS.values())


class PlaceEditor:
    """A tap on a place lists what is there and what may be. A person or a car is tapped, and then its new place.

    With `only` one kind of thing there is no list: a tap adds it or takes it away, and people may stop anywhere.
    """

    def __init__(
        self, position: Callable[[], Position], change: Callable[[Position], None], *, only: Kind | None = None
    ) -> None:
        self._position, self._change, self._only = position, change, only
        self._place, self._floor, self._shows_all = "", 0, False
        self.held = ""
        """The target of the person or the car that is about to be moved, or a conveyor's first stop."""

    def let_go(self) -> None:
        """The position has been changed by something else."""
        self.held = ""

    def close(self) -> None:
        self.held, self._place, self._floor = "", "", 0

    # Drawing

    def render(self, marks: Marks = UNMARKED, seat: str = SEAT, absent: Collection[str] = ()) -> h.Node:
        """`seat` gives the cars their colour, and the `absent` tiles are not in this game."""
        position = self._position()
        layout, places = position.player.layout, Places(position)
        floors = min(FLOORS, max((layout.grid.floor[space] for space in bearing(layout)), default=-1) + 2)
        self._floor = min(self._floor, floors - 1)
        self._place = self._place if self._place in layout.grid.places else ""
        lit = dict.fromkeys(self.open_targets() if self.held else (), "")
        marks = replace(self.marks(marks), lit=lit, floors=floors, selected=self._place)
        titles = {floor: f"Floor +{floor}" if floor else "Ground" for floor in range(floors)}
        board = [
            h.div(".floor-tabs")[kit.tabs(titles, self._floor, self._turn_to, "Floors")],
            h.div(on_target(self.click), style=f"--{SEAT}:var(--{seat})" if seat != SEAT else None)[
                pictures.clinic(position.state, SEAT, marks)
            ],
        ]
        return beside(board, self._sheet(position, places, absent), {"data-floor": str(self._floor)})

    def marks(self, marks: Marks) -> Marks:
        """With what is held, and the edges and waiting places that take taps."""
        grid = self._position().player.layout.grid
        edges = [*grid.rim] if self._only == "entrance" else [] if self._only else [*grid.rim, *_WAITING]
        edges += self.open_targets() if self.held.startswith("car:") else ()
        return replace(marks, live=True, picked=[*marks.picked, self.held], edges=edges)

    def open_targets(self) -> list[str]:
        position = self._position()
        player, places = position.player, Places(position)
        layout = player.layout
        if self.held.startswith("car:"):
            return list(free_places(position.state, player))
        if self.held.startswith("person:"):
            figure = self._figure()
            ends = layout.walkable if self._only else [e for e in layout.grid.places if places.may_stand(figure, e)]
            return [end for end in ends if end != figure.place]
        if self._only == "entrance":
            return [side for side in layout.grid.rim if places.may_be(Thing("entrance", ENTRANCE, side))]
        if self._only == "person":
            return [person(player, figure) for figure in player.people]
        return [space for space in layout.walkable if places.may_be(Thing("conveyor", CONVEYOR, space), self.held)]

    def prompt(self) -> str:
        if self.held.startswith("car:"):
            return "Click a lit place to park this car there."
        if self.held.startswith("person:"):
            return f"Click where to put the {self._figure().title}."
        if self.held:
            return f"Click a second stop, in line with {self.held}."
        if self._only == "conveyor" and self._position().player.layout.conveyors:
            return "Click a lit space to add a stop, or a stop to take it away."
        return {
            "conveyor": "Click a lit space for the first stop.",
            "entrance": "Click a lit side to add an entrance, or an entrance to take it away.",
            "person": "Click someone to move.",
        }.get(self._only or "", "Click a space, or a place where people wait, and choose what is there.")

    def _sheet(self, position: Position, places: Places, absent: Collection[str]) -> h.Node:
        place, cancel = self._place, kit.button("Cancel", self.let_go, quiet=True)
        if not place:
            hint = h.p["To move a person or a car, click it and then its new place. New cars park themselves."]
            return sheet(h.b[self.prompt()], action=bool(self.held) and cancel, choices=None if self.held else hint)
        likely, there = [each for each in places.likely(place) if each.name not in absent], places.there(place)
        things = likely + [each for each in places.every(place) if self._shows_all and each not in (*likely, *there)]
        more = kit.button("Fewer" if self._shows_all else "Something else", self._show_all, quiet=True)
        layout = position.player.layout
        about = tiles.words(layout, place) if place in layout.grid.spaces else capitalised(place_title(place))
        return sheet(
            h.b[self.prompt() if self.held else about],
            action=cancel if self.held else more,
            there=[self._removal(places, thing) for thing in there] or "Nothing is here yet.",
            choices=[self._choice(places, thing, thing in likely) for thing in things]
            or h.p["Nothing more can be here as the clinic stands. To see why, try “Something else”."],
        )

    def _removal(self, places: Places, thing: Thing) -> h.Node:
        content = [_icon(places, thing), thing.kind == "entrance" and h.small[thing.place.partition("-")[2]]]
        return removal(content, _title(places, thing), self._remove, thing)

    def _choice(self, places: Places, thing: Thing, is_likely: bool) -> h.Node:
        title, is_counted = _title(places, thing), thing.kind in ("person", "marker")
        caption = "Upgraded parking" if thing.name == UPGRADED_PARKING else title
        return piece_button(
            _icon(places, thing), caption, title, self._add, thing, repeat=is_counted, data_unlikely=not is_likely
        )

    # Taps

    def _turn_to(self, floor: int) -> None:
        self._floor, self._place = floor, ""

    def _show_all(self) -> None:
        self._shows_all = not self._shows_all

    def _figure(self) -> Figure:
        return next(self._position().player.named(*who_and_where(self.held)))

    def click(self, name: str) -> None:
        place = place_in(name)
        if self.held:
            self._put(place)
        elif self._only == "conveyor":
            self._switch_stop(place)
        elif self._only == "entrance":
            self._switch_entrance(place)
        else:
            self.held = name if name.startswith(("person:", "car:")) else ""
            self._place, self._shows_all = "" if name.startswith("car:") else place, False

    def _put(self, place: str) -> None:
        position, start = self._position(), place_in(self.held)
        if place == start:
            self.held = ""
            return
        if self.held.startswith("car:"):
            changed = edits.with_car_moved(position, start, place)
        elif not self.held.startswith("person:"):
            changed = with_thing(position, Thing("conveyor", CONVEYOR, place), self.held)
        elif place in (position.player.layout.walkable if self._only else position.player.layout.grid.places):
            changed = edits.with_person_moved(position, self._figure(), place, mid_move=bool(self._only))
        else:
            raise BadInput("Click one of the lit places, or the person again to leave them where they are.")
        self._keep(changed)
        self._place = place

    def _add(self, thing: Thing) -> None:
        position = self._position()
        if thing.kind != "conveyor" or position.player.layout.conveyors:
            self._keep(with_thing(position, thing))
            self._shows_all &= thing.kind != "tile"
        elif thing.place in (spaces := list(spaces_for_stops(position.player.layout))):
            self.held = thing.place
        else:
            raise BadInput(f"A conveyor’s stop goes on a module{': ' * bool(spaces)}{listed(spaces, 'or')}.")

    def _remove(self, thing: Thing) -> None:
        self._keep(without_thing(self._position(), thing))

    def _switch_stop(self, place: str) -> None:
        thing, stops = Thing("conveyor", CONVEYOR, place), self._position().player.layout.conveyors
        (self._remove if place in stops else self._add)(thing)
        if place in stops and len(stops) == 2:
            # One stop is no conveyor, so it waits for a new partner.
            self.held = next(stop for stop in stops if stop != place)

    def _switch_entrance(self, place: str) -> None:
        layout = self._position().player.layout
        if place not in layout.grid.rim:
            raise BadInput("An entrance goes on an outer side of the board: click one that is lit.")
        (self._remove if place in layout.entrances else self._add)(Thing("entrance", ENTRANCE, place))

    def _keep(self, changed: Position) -> None:
        self._change(changed)
        self.held = ""


def _title(places: Places, thing: Thing) -> str:
    if thing.kind == "person":
        return capitalised(figures_by_name()[thing.name].title)
    if thing.kind == "entrance":
        return f"Entrance {place_name(thing.place)}"
    return places.markers[thing.name] if thing.kind == "marker" else capitalised(tile_title(thing.name))


def _icon(places: Places, thing: Thing) -> h.Node:
    if thing.kind == "marker":
        return pieces.icon(pieces.disc("#d9d2c5", places.markers[thing.name][0]))
    return pieces.piece(thing.name) if thing.kind == "person" else tiles.swatch(thing.name)

"""Draw a position by clicking: choose a piece, then its place."""

import htpy as h

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.clinic.model import tiles
from clinicplay.clinic.model.components import Fitting
from clinicplay.clinic.model.grid import FLOORS, OUTSIDE, PRE_ADMISSIONS, place_name
from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, PATIENT, figures_by_name
from clinicplay.clinic.model.tiles import CONVEYOR, ENTRANCE, PARKING, UPGRADED_PARKING
from clinicplay.clinic.positions import edits
from clinicplay.clinic.positions.described import space_keys
from clinicplay.clinic.positions.expansion_keys import written_keys
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.rules.capacity import Rooms
from clinicplay.clinic.rules.placement import Sites, spaces_for_stops
from clinicplay.core.words import capitalised, with_article
from clinicplay.pictures.clinic import pieces
from clinicplay.pictures.clinic.marks import Marks, who_and_where
from clinicplay.pictures.clinic.tiles import swatch
from clinicplay.pictures.style import target
from clinicplay_widgets.app.pages.movement_lab.bench import Bench
from clinicplay_widgets.app.pages.movement_lab.keys import Keys
from clinicplay_widgets.app.pages.movement_lab.tab import Tab, floors
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.components.counters import piece_button, short_title
from clinicplay_widgets.runtime import kit

_ERASER = "eraser"
_KEY = "key:"
"""Before the name of a position key that lists spaces, as a tool."""
_LOBBY = "put:"


class DrawTab(Tab):
    title = "Draw"

    def __init__(self, app: Shell, bench: Bench) -> None:
        super().__init__(app, bench)
        self._tool = tiles.TREATMENT_ROOM
        self._keys = Keys(bench)

    def reset(self) -> None:
        self._first_stop: str | None = None

    def render(self, position: Position) -> h.Node:
        state, layout = position.state, position.player.layout
        if self._tool not in (*_components(position), *_markers(position), *figures_by_name()):
            self._tool = _ERASER
        built = max((layout.grid.floor[space] for space in layout.tiles), default=-1)
        marks = Marks(
            live=True,
            lit=dict.fromkeys(self._open_places(position), ""),
            picked=[self._first_stop] if self._first_stop else (),
            edges=layout.grid.rim if self._tool == ENTRANCE else (),
            floors=min(FLOORS, built + 2) if _is_tile(position, self._tool) else 1,
        )
        return h.div(".with-side.lab-grid.drawing")[
            self._palette(position),
            floors(state, marks, self._prompt(position), self._click, self._lobbies()),
            self._keys.render(position),
        ]

    def _palette(self, position: Position) -> h.Element:
        def tool(name: str, icon: h.Node, title: str, caption: str = "") -> h.Element:
            return piece_button(icon, caption or title, title, self._take, name, pressed=name == self._tool)

        def component(name: str) -> h.Element:
            title = capitalised(tiles.tile_title(name))
            return tool(name, swatch(name), title, "Parking +1" if name == UPGRADED_PARKING else title.split()[0])

        def figure(name: str) -> h.Element:
            found = figures_by_name()[name]
            caption = capitalised(found.title) if found.level else short_title(found)
            return tool(name, pieces.piece(name), capitalised(found.title), caption)

        roles = [PATIENT, DOCTOR, NURSE, ORDERLY, *(role for each in EXPANSIONS.values() for role in each.roles)]
        names = [name for role in roles for name in role.names[role.has_level :]]
        return h.section(".panel.stack.palette", aria_label="Pieces")[
            h.div(".row")[
                (
                    kit.button(title, self._take, name, pressed=name == self._tool)
                    for name, title in ({_ERASER: "Eraser"} | _markers(position)).items()
                )
            ],
            h.div(".piece-buttons")[map(component, _components(position))],
            h.div(".piece-buttons")[map(figure, names)],
        ]

    def _take(self, tool: str) -> None:
        self._tool, self._first_stop = tool, None

    def _prompt(self, position: Position) -> str:
        tool = self._tool
        if tool == _ERASER:
            return "Click a person, an entrance or a space. What stands on a tile goes before the tile."
        if tool == ENTRANCE:
            return "Click an outer side to put an entrance there, or an entrance to take it away."
        if tool == CONVEYOR and not position.player.layout.conveyors:
            return "Click the second stop, in line with the first." if self._first_stop else "Click the first stop."
        if tool == CONVEYOR:
            return "Click a space in line with a stop to add one, or a stop to take it away."
        if tool.startswith(_KEY):
            return f"{_markers(position)[tool]}: click a space to add one. The eraser takes it away."
        what = tiles.a_tile(tool) if _is_tile(position, tool) else with_article(figures_by_name()[tool].title)
        return f"Click where to put {what}."

    def _lobbies(self) -> h.Node:
        if (figure := figures_by_name().get(self._tool)) is None:
            return None
        places = [place for service, place in PRE_ADMISSIONS.items() if figure.service in ("", service)]
        if not (figure.role.has_service or figure.service):
            places = [OUTSIDE]
        return h.div(".row.lobbies")[
            h.span["Or put it" if places == [OUTSIDE] else "Or in pre-admissions:"],
            (
                h.span(".button", target(_LOBBY + place, capitalised(place_name(place)), lit=True))[
                    capitalised(place.partition("-")[0])
                ]
                for place in places
            ),
        ]

    def _open_places(self, position: Position) -> list[str]:
        state, player, tool = position.state, position.player, self._tool
        layout, sites = player.layout, Sites(player.layout, ())
        if tool == ENTRANCE:
            return [side for side in layout.grid.rim if sites.entrance_refusal(side) is None]
        if tool == CONVEYOR and not layout.conveyors and not self._first_stop:
            return list(spaces_for_stops(layout))
        if tool == CONVEYOR:
            begun = (self._first_stop,) if self._first_stop else ()
            return [space for space in layout.walkable if sites.conveyor_refusal((*begun, space)) is None]
        if _is_tile(position, tool):
            return sorted(sites.open_for(tool) | (sites.open_for(PARKING) if tool == UPGRADED_PARKING else set()))
        if (figure := figures_by_name().get(tool)) is None:
            return []

        def fits(room: str) -> bool:
            service = figure.service or (player.service_at(room) if figure.role.has_service else "")
            newcomer = figure._replace(place=room, service=service)
            return Rooms().misplaced(state, player, [*player.people_in(room), newcomer]) is None

        return list(filter(fits, layout.modules))

    def _click(self, name: str) -> None:
        position = self.bench.position()
        if name.startswith("person:") and self._tool == _ERASER:
            changed: Position | None = edits.without_person(position, *who_and_where(name))
        else:
            place = who_and_where(name)[1] if name.startswith("person:") else name.partition(":")[2] or name
            changed = self._changed_at(position, place)
        if changed:
            self.bench.change(changed)

    def _changed_at(self, position: Position, place: str) -> Position | None:
        layout, tool = position.player.layout, self._tool
        if tool in figures_by_name() and place in layout.grid.places:
            return edits.with_person(position, tool, place)
        if tool in (_ERASER, ENTRANCE) and place in layout.entrances:
            return edits.without_component(position, ENTRANCE, place)
        marked = written_keys(position.state, position.player)
        for key in space_keys(position.state.expansions) if tool == _ERASER else ():
            if place in (spaces := list(marked.get(key, ()))):
                spaces.remove(place)
                return edits.with_keys(position, **{key: spaces})
        if tool in (_ERASER, CONVEYOR) and place in layout.conveyors:
            return edits.without_component(position, CONVEYOR, place)
        if tool == _ERASER and place in layout.tiles:
            return edits.without_component(position, layout.tiles[place], place)
        if tool == ENTRANCE and place in layout.grid.rim:
            return edits.with_component(position, ENTRANCE, [place])
        if tool in (_ERASER, ENTRANCE) or place not in layout.grid.spaces:
            is_car = place in position.player.cars and tool == _ERASER
            self.app.notify("Cars park themselves, and leave with their owners." if is_car else self._prompt(position))
            return None
        if (key := tool.removeprefix(_KEY)) != tool:
            return edits.with_keys(position, **{key: [*marked.get(key, ()), place]})
        if tool == CONVEYOR and not layout.conveyors and self._first_stop in (None, place):
            self._first_stop = None if self._first_stop else place
            return None
        return edits.with_component(position, tool, [self._first_stop, place] if self._first_stop else [place])


def _components(position: Position) -> list[str]:
    """A fitting is drawn through its position key."""
    added = position.state.expansions.components
    return [*tiles.COMPONENTS, *(name for name, component in added.items() if not isinstance(component, Fitting))]


def _is_tile(position: Position, tool: str) -> bool:
    return tool in _components(position) and tool not in (ENTRANCE, CONVEYOR)


def _markers(position: Position) -> dict[str, str]:
    return {_KEY + key: title for key, title in space_keys(position.state.expansions).items()}

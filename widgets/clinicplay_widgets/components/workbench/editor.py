"""The widget in which a clinic is rearranged by clicking."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import htpy as h
import traitlets

from clinicplay.clinic.model.grid import place_name
from clinicplay.clinic.model.people import Figure, at
from clinicplay.clinic.model.tiles import CONVEYOR, ENTRANCE
from clinicplay.clinic.positions import edits
from clinicplay.clinic.positions.setup import SEAT
from clinicplay.clinic.rules.capacity import Rooms
from clinicplay.clinic.rules.legs import route_refusal
from clinicplay.clinic.rules.placement import Sites, spaces_for_stops
from clinicplay.core.errors import BadInput
from clinicplay.core.files import as_list
from clinicplay.core.words import listed, quoted, unknown
from clinicplay.pictures import clinic as pictures
from clinicplay.pictures.clinic.marks import Marks, person, place_in, who_and_where
from clinicplay.pictures.figures import board_values
from clinicplay.public.position import Position
from clinicplay_widgets.components.workbench.base import PositionWidget
from clinicplay_widgets.runtime import kit, on_target, stylesheet

TOOLS = {"pick": "Pick a person", "people": "Move people", "conveyors": "Conveyors", "entrances": "Entrances"}


class ClinicEditor(PositionWidget):
    """A Clinic position whose people, conveyor stops and entrances are moved by clicking, as the rules allow.

    `tools` are any of "pick", "people", "conveyors" and "entrances". Traits:
    - `position`: the clinic as it now is. Set it to start on another.
    - `original`: the clinic as it was given.
    - `person`: who was picked, as the `who` and `start` of `position.routes` and `position.destinations`.
    - `values`: a number for any of the places, which colours them.
    """

    original: Position = traitlets.Any(read_only=True)  # type: ignore[assignment]
    person: tuple[str, str] | None = traitlets.Any()  # type: ignore[assignment]
    values: Any = traitlets.Any()

    def __init__(self, position: Position, tools: Iterable[str] = tuple(TOOLS), **traits: Any) -> None:
        self._tools: list[str] = list(as_list(tools))  # type: ignore[call-overload]
        for tool in self._tools or [""]:
            if tool not in TOOLS:
                raise unknown("tool", tool, TOOLS)
        later = {name: traits.pop(name) for name in ("person", "values") if name in traits}
        super().__init__(**traits)
        self._take(self._tools[0])
        self.position = position
        for name, value in later.items():
            setattr(self, name, value)

    def position_given(self) -> None:
        self._earlier: list[tuple[Position, tuple[str, str] | None]] = []
        self._take(self._tool)
        people = sorted(self.position.player.people, key=self.position.player.is_inside)
        # Set quietly, so that an observer of any of them finds all three agreeing.
        self._trait_values.update(original=self.position, values=None, person=next(map(self._words, people), None))

    def _words(self, figure: Figure) -> tuple[str, str]:
        return self.position.player.name_of(figure).replace("-", " "), place_name(figure.place)

    @traitlets.validate("person")
    def _check_person(self, proposal: Any) -> tuple[str, str] | None:
        match proposal["value"]:
            case None:
                return None
            case [str(who), str(start)]:
                return self._words(self.position.person_at(who, start))
        raise BadInput(f'A person is a name and a place, such as ("nurse", "b1"), not {quoted(proposal["value"])}.')

    @traitlets.validate("values")
    def _check_values(self, proposal: Any) -> dict[str, float] | None:
        return None if proposal["value"] is None else board_values(self.position, SEAT, proposal["value"])

    # Drawing

    def render(self) -> h.Node:
        return self._clinic(Marks(heat=self.values or {}))

    def _clinic(self, marks: Marks, result: h.Node = None) -> h.Node:
        """The tools, and the floors with `marks` and their own. `result` stands just above the floors."""
        player = self.position.player
        picked = [self._held] if self._held else []
        if self.person and "pick" in self._tools:
            picked.append(person(player, self.position.person_at(*self.person)))
        edges = player.layout.grid.rim if self._tool == "entrances" else ()
        lit = {**dict.fromkeys(self._open_targets(), ""), **marks.lit}
        marks = replace(marks, live=True, lit=lit, picked=[*marks.picked, *picked], edges=edges)
        return h.section(".panel.stack.workbench", on_target(self._click), aria_label="The clinic")[
            stylesheet(pictures.STYLESHEET),
            h.div(".row.spread.tools")[
                kit.tabs({tool: TOOLS[tool] for tool in self._tools}, self._tool, self._take, "Tools"),
                h.span[
                    kit.button("Undo", self._undo, -1, quiet=True, repeat=True, disabled=not self._earlier),
                    kit.button("Reset", self._undo, 0, quiet=True, disabled=not self._earlier),
                ],
            ],
            h.p(".asking", role="status")[self._prompt()],
            result,
            pictures.clinic(self.position.state, SEAT, marks),
        ]

    def _prompt(self) -> str:
        if self._tool == "pick":
            now = self.person and self.position.person_at(*self.person)
            return f"Picked: the {now.title} {at(now.place)}. Click another." if now else "Click a person."
        if self._tool == "people":
            return (
                f"Click where to put the {self._figure(self._held).title}." if self._held else "Click someone to move."
            )
        if self._tool == "entrances":
            return "Click a lit side to add an entrance, or an entrance to take it away."
        if self._held:
            return f"Click a second stop, in line with {self._held}."
        if self.position.player.layout.conveyors:
            return "Click a lit space to add a stop, or a stop to take it away."
        return "Click a lit space for the first stop."

    def _open_targets(self) -> list[str]:
        player = self.position.player
        layout, sites = player.layout, Sites(player.layout, ())
        if self._tool == "entrances":
            return [side for side in layout.grid.rim if sites.entrance_refusal(side) is None]
        if self._tool == "conveyors":
            if not layout.conveyors and not self._held:
                return list(spaces_for_stops(layout))
            begun = (self._held,) if self._held else ()
            return [space for space in layout.walkable if sites.conveyor_refusal((*begun, space)) is None]
        if self._held:
            return [space for space in layout.walkable if self._may_go(space)]
        return [person(player, figure) for figure in player.people]

    def _may_go(self, space: str) -> bool:
        with suppress(BadInput):
            figure = self._figure(self._held)
            return space != figure.place and bool(edits.with_person_moved(self.position, figure, space))
        return False

    # Clicks

    def _take(self, tool: str) -> None:
        self._tool = tool
        self._held = ""
        """The person who is about to be moved, or a conveyor's first stop."""

    def _figure(self, target: str) -> Figure:
        return next(self.position.player.named(*who_and_where(target)))

    def _click(self, name: str) -> None:
        place, is_person = place_in(name), name.startswith("person:")
        if self._tool == "conveyors":
            self._click_stop(place)
        elif self._tool == "entrances":
            self._click_side(place)
        elif self._held:
            self._put(place)
        elif not is_person:
            self._click_place(place)
        elif self._tool == "pick":
            self.person = self._words(self._figure(name))
        else:
            self._held = name

    def _click_place(self, place: str) -> None:
        """With nobody in hand: say why the person who is picked can't end Move there."""
        if self.person and self._tool == "pick" and place:
            self._refuse_as_an_end(self.position.person_at(*self.person), place)
        self.app.notify("Click a person, or choose another tool.")

    def _refuse_as_an_end(self, figure: Figure, place: str) -> None:
        state, player = self.position.state, self.position.player
        if place and place != figure.place:
            refusal = Rooms().staying_refusal(state, player, figure, place)
            if refusal := refusal or route_refusal(state, player, figure, place):
                raise refusal.error()

    def _put(self, place: str) -> None:
        figure = self._figure(self._held)
        if place == figure.place:
            self._held = ""
        elif place not in self.position.player.layout.walkable:
            raise BadInput("Click one of the lit spaces, or the person again to leave them where they are.")
        else:
            changed = edits.with_person_moved(self.position, figure, place)
            is_picked = self.person == self._words(figure)
            self._edit(changed, (changed.player.name_of(figure._replace(place=place)), place) if is_picked else None)

    def _click_stop(self, place: str) -> None:
        layout = self.position.player.layout
        if place == self._held:
            self._held = ""
        elif place in layout.conveyors:
            self._edit(edits.without_component(self.position, CONVEYOR, place))
            # One stop is no conveyor, so it waits for a new partner.
            self._held = next(stop for stop in layout.conveyors if stop != place) * (len(layout.conveyors) == 2)
        elif layout.conveyors or self._held:
            stops = [stop for stop in (self._held, place) if stop]
            self._edit(edits.with_component(self.position, CONVEYOR, stops))
        elif place in (spaces := list(spaces_for_stops(layout))):
            self._held = place
        else:
            raise BadInput(f"A conveyor’s stop can go on {listed(spaces, 'or')}.")

    def _click_side(self, place: str) -> None:
        layout = self.position.player.layout
        if place in layout.entrances:
            self._edit(edits.without_component(self.position, ENTRANCE, place))
        elif place in layout.grid.rim:
            self._edit(edits.with_component(self.position, ENTRANCE, [place]))
        else:
            raise BadInput("An entrance goes on an outer side of the board: click one that is lit.")

    def _edit(self, changed: Any, moved: tuple[str, str] | None = None) -> None:
        self._earlier.append((self.position, self.person))
        self._show(changed, self._words(changed.person_at(*moved)) if moved else self.person)

    def _undo(self, index: int) -> None:
        if self._earlier:
            earlier = self._earlier[index]
            del self._earlier[index:]
            self._show(*earlier)

    def _show(self, position: Position, picked: tuple[str, str] | None) -> None:
        self._held, self._trait_values["person"] = "", picked
        self._change(position)

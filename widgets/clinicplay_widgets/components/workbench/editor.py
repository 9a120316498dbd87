"""The widget in which a clinic is rearranged by clicking."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import htpy as h
import traitlets

from clinicplay.clinic.model.grid import place_name
from clinicplay.clinic.model.people import Figure, at
from clinicplay.clinic.positions.setup import SEAT
from clinicplay.clinic.positions.things import Kind
from clinicplay.clinic.rules.capacity import Rooms
from clinicplay.clinic.rules.legs import route_refusal
from clinicplay.core.errors import BadInput
from clinicplay.core.files import as_list
from clinicplay.core.words import quoted, unknown
from clinicplay.pictures import clinic as pictures
from clinicplay.pictures.clinic.marks import Marks, person, place_in, who_and_where
from clinicplay.pictures.figures import board_values
from clinicplay.public.position import Position
from clinicplay_widgets.components.editor.places import PlaceEditor
from clinicplay_widgets.components.workbench.base import PositionWidget
from clinicplay_widgets.runtime import kit, on_target, stylesheet

TOOLS = {
    "pick": "Pick a person",
    "anything": "Change the clinic",
    "people": "Move people",
    "conveyors": "Conveyors",
    "entrances": "Entrances",
}
_KINDS: dict[str, Kind] = {"people": "person", "conveyors": "conveyor", "entrances": "entrance"}


class ClinicEditor(PositionWidget):
    """A Clinic position that is changed by clicking, as the rules allow.

    Of the `tools`, "pick" picks a person, and "anything" lists what may be at a place that is clicked. "people",
    "conveyors" and "entrances" each change one sort of thing, with no list. Traits:
    - `position`: the clinic as it now is. Set it to start on another.
    - `original`: the clinic as it was given.
    - `person`: who was picked, as the `who` and `start` of `position.routes` and `position.destinations`.
    - `values`: a number for any of the places, which colours them.
    """

    original: Position = traitlets.Any(read_only=True)  # type: ignore[assignment]
    person: tuple[str, str] | None = traitlets.Any()  # type: ignore[assignment]
    values: Any = traitlets.Any()

    def __init__(self, position: Position, tools: Iterable[str] = ("pick", "anything"), **traits: Any) -> None:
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
        if self.person and "pick" in self._tools:
            marks = replace(marks, picked=[person(self.position.player, self.position.person_at(*self.person))])
        marks = replace(marks, live=True, lit={**dict.fromkeys(self._open_targets(), ""), **marks.lit})
        if self._tool in _KINDS:
            marks = self._editor.marks(marks)
        is_listed = self._tool == "anything"
        return h.section(".panel.stack.workbench", on_target(self._click), aria_label="The clinic")[
            stylesheet(pictures.STYLESHEET),
            h.div(".row.spread.tools")[
                kit.tabs({tool: TOOLS[tool] for tool in self._tools}, self._tool, self._take, "Tools"),
                h.span[
                    kit.button("Undo", self._undo, -1, quiet=True, repeat=True, disabled=not self._earlier),
                    kit.button("Reset", self._undo, 0, quiet=True, disabled=not self._earlier),
                ],
            ],
            not is_listed and h.p(".asking", role="status")[self._prompt()],
            result,
            self._editor.render(marks) if is_listed else pictures.clinic(self.position.state, SEAT, marks),
        ]

    def _prompt(self) -> str:
        if self._tool != "pick":
            return self._editor.prompt()
        now = self.person and self.position.person_at(*self.person)
        return f"Picked: the {now.title} {at(now.place)}. Click another." if now else "Click a person."

    def _open_targets(self) -> list[str]:
        player = self.position.player
        if self._tool == "pick":
            return [person(player, figure) for figure in player.people]
        return [] if self._tool == "anything" else self._editor.open_targets()

    # Clicks

    def _take(self, tool: str) -> None:
        self._tool = tool
        self._editor = PlaceEditor(lambda: self.position, self._edit, only=_KINDS.get(tool))

    @property
    def _is_choosing_someone(self) -> bool:
        return self._tool in ("pick", "people") and not self._editor.held

    def _click(self, name: str) -> None:
        if self._is_choosing_someone and not name.startswith("person:"):
            self._click_place(place_in(name))
        elif self._tool == "pick":
            self.person = self._words(next(self.position.player.named(*who_and_where(name))))
        else:
            self._editor.click(name)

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

    def _edit(self, changed: Any) -> None:
        """Whoever was picked stays picked, wherever they are put, unless they are taken away."""
        self._earlier.append((self.position, self.person))
        before, picked = self.position.player, self.person and self.position.person_at(*self.person)
        alike = [figure for figure in changed.player.people if picked and figure.name == picked.name]
        here = [
            figure for figure in alike if picked and (figure.place, figure.service) == (picked.place, picked.service)
        ]
        moved = [f for f in alike if len(changed.player.people_in(f.place)) > len(before.people_in(f.place))]
        figure = next(iter([*here, *moved, *changed.player.people]), None)
        self._show(changed, figure and (changed.player.name_of(figure).replace("-", " "), place_name(figure.place)))

    def _undo(self, index: int) -> None:
        if self._earlier:
            earlier = self._earlier[index]
            del self._earlier[index:]
            self._editor.let_go()
            self._show(*earlier)

    def _show(self, position: Position, picked: tuple[str, str] | None) -> None:
        self._trait_values["person"] = picked
        self._change(position)

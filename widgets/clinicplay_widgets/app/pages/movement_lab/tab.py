"""What the lab's tabs have in common."""

from collections.abc import Callable, Iterable, Sequence

import htpy as h

from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.positions.setup import SEAT
from clinicplay.core.events import Event
from clinicplay.pictures import clinic as pictures
from clinicplay.pictures.clinic import solid
from clinicplay_widgets.app.pages.movement_lab.bench import Bench
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.components.table.log import event_line
from clinicplay_widgets.runtime import figure, on_target

_NAMES = {SEAT: "the clinic"}


class Tab:
    title: str

    def __init__(self, app: Shell, bench: Bench) -> None:
        self.app, self.bench = app, bench

    def reset(self) -> None:
        """The position or the rule set has changed."""

    def resume(self, position: Position) -> None:
        """Take up what the browser has kept of the work on this position. It may raise `BadInput`."""

    def render(self, position: Position) -> h.Node:
        raise NotImplementedError


def floors(
    state: ClinicState, marks: pictures.Marks, prompt: h.Node, click: Callable[[str], None] | None = None, *more: h.Node
) -> h.Element:
    return h.section(".panel.stack.floors", on_target(click) if click else {}, aria_label="The clinic")[
        h.div(".prompt", role="status")[prompt], pictures.clinic(state, SEAT, marks), more, pictures.key(state)
    ]


def graph(position: Position, path: Sequence[str]) -> h.Element:
    def plot() -> object:
        # Each place carries its name, so the axes would only take up room.
        axes = {f"{axis}axis": {"visible": False} for axis in "xyz"}
        camera = {"eye": {"x": 0.55, "y": -1.5, "z": 0.75}, "center": {"z": -0.12}}
        return solid.graph_plot(position.player, path).update_scenes(axes, camera=camera)

    label = "The clinic as a graph in three dimensions, with the route"
    return h.section(".panel.graph")[
        h.h2["The graph in 3D"],
        h.p(".small.muted")["Routes are found on this graph. Drag to turn it."],
        figure("graph", plot, key=(position.file.text(), path), label=label, height=340),
    ]


def story(events: Iterable[Event]) -> list[h.Element]:
    return [event_line(event, _NAMES) for event in events if "phase" not in event.facts]

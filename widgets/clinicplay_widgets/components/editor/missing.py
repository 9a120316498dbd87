"""The warning for a clinic that lacks a figure with which each one starts."""

from collections.abc import Callable

import htpy as h

from clinicplay.clinic.positions import edits
from clinicplay.clinic.positions.position import Position
from clinicplay_widgets.runtime import kit


def missing_staff(position: Position, change: Callable[[Position], None]) -> h.Node:
    """A patient may have been cured, but staff are never dismissed."""

    def add(name: str, place: str) -> None:
        change(edits.with_person(position, name, place))

    return [
        kit.notice(
            h.div(".row.spread")[
                f"Each clinic has a {figure.title}. This one has none, so its bill is short.",
                kit.button(f"Add the {figure.title}", add, figure.name, figure.place),
            ],
            "warning",
        )
        for figure in edits.missing_figures(position)
        if figure.role.is_staff
    ]

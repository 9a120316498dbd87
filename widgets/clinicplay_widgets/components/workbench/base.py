"""What the widgets on a position share."""

from typing import Any

import traitlets

from clinicplay.clinic.positions import position as engine
from clinicplay.core.errors import BadInput
from clinicplay.core.words import quoted
from clinicplay.public.position import Position
from clinicplay_widgets.runtime.widget import Widget


class PositionWidget(Widget):
    position: Position = traitlets.Any(help="The position on show. Set it to show another.")  # type: ignore[assignment]

    def position_given(self) -> None:
        """Called when a position is set from outside, before anyone else hears of it."""

    def _change(self, changed: engine.Position) -> None:
        """The widget's own change, which observers hear of as any other."""
        self._own = Position.of(changed)
        self.position = self._own

    _own: Position | None = None

    @traitlets.validate("position")
    def _check_position(self, proposal: Any) -> Any:
        if not isinstance(given := proposal["value"], Position):
            raise BadInput(f"{type(self).__name__} needs a Clinic position, not {quoted(given)}.")
        return given

    def notify_change(self, change: Any) -> None:
        if change["name"] == "position" and change["new"] is not self._own:
            self.position_given()
        super().notify_change(change)

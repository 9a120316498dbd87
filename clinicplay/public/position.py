"""The position that users hold."""

import html
from typing import Self

from clinicplay.clinic.positions import position as engine
from clinicplay.core.outputs import without_formulas


class Position(engine.Position):
    """One player's clinic as Move begins. Get one from `clinicplay.load_position` or `game.position`."""

    @classmethod
    def of(cls, position: engine.Position) -> Self:
        twin = object.__new__(cls)
        vars(twin).update(vars(position))
        return twin

    def _repr_html_(self) -> str:
        from clinicplay.pictures.clinic import position_picture

        warnings = (f"<p><b>Warning.</b> {html.escape(each.reason)} ({each.rule})</p>" for each in self.warnings)
        return without_formulas(str(position_picture(self._state)) + "".join(warnings))

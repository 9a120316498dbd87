"""The widget that takes a position's expansions in and out of play, and changes their numbers."""

from collections.abc import Iterable
from typing import Any

import htpy as h

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.clinic.positions import edits
from clinicplay.clinic.positions.position import Position as AnyPosition
from clinicplay.core.errors import BadInput
from clinicplay.core.files import as_list
from clinicplay.core.words import understood
from clinicplay.public.position import Position
from clinicplay_widgets.components.rule_editor import in_words
from clinicplay_widgets.components.workbench.base import PositionWidget
from clinicplay_widgets.runtime import kit, on_change


class ExpansionPicker(PositionWidget):
    """A box to tick for each of a position's expansions, with a field for each of its `settings` that you name.

    The trait `position` is the clinic with only the ticked ones, their people and their pieces, under those numbers.
    """

    def __init__(self, position: Position, settings: Iterable[str] = (), **traits: Any) -> None:
        super().__init__(**traits)
        self.position = position
        numbers = [key for name in position.file.expansions for key in self._numbers_of(name)]
        self._keys = [understood("setting", key, numbers) for key in as_list(settings)]  # type: ignore[attr-defined]

    def position_given(self) -> None:
        self._whole, self._rules = self.position, self.position.rules
        self._off: set[str] = set()

    def _numbers_of(self, name: str) -> list[str]:
        settings = EXPANSIONS[name].settings
        return [key for key in (settings.model_fields if settings else ()) if type(getattr(self._rules, key)) is int]

    def render(self) -> h.Node:
        return h.div(".panel.expansion-picker")[map(self._expansion, self._whole.file.expansions)]

    def _expansion(self, name: str) -> h.Node:
        expansion, is_on = EXPANSIONS[name], name not in self._off
        return h.div(".expansion")[
            kit.checkbox(h.b[expansion.title], is_on, on_change(self._tick, name), title=expansion.summary),
            (self._field(key, is_on) for key in self._keys if key in self._numbers_of(name)),
        ]

    def _field(self, key: str, is_on: bool) -> h.Node:
        value, usual = getattr(self._rules, key), getattr(self._whole.rules, key)
        label = [self._rules.settings()[key].label, value != usual and h.i[f" (was {usual})"]]
        return kit.number_field(label, value, on_change(self._set, key), disabled=not is_on)

    def _tick(self, name: str, is_on: bool) -> None:
        self._rebuild(self._off - {name} if is_on else self._off | {name}, self._rules)

    def _set(self, key: str, typed: str) -> None:
        try:
            rules = self._rules.changed({key: typed})
        except BadInput as error:
            raise BadInput(f"Not changed. {in_words(str(error), self._rules)}") from None
        self._rebuild(self._off, rules)

    def _rebuild(self, off: set[str], rules: Any) -> None:
        position = AnyPosition(self._whole.file, rules)
        for name in sorted(off):
            position = edits.with_expansion(position, name, False)
        self._off, self._rules = off, rules
        self._change(position)

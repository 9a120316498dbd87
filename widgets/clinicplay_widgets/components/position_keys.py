"""Forms for the keys that expansions add to a position, made from each key's type and title."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, get_args, get_origin

import htpy as h
from pydantic.fields import FieldInfo

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.described import key_title, lists
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.core.errors import BadInput
from clinicplay.core.files import validated
from clinicplay.core.words import capitalised
from clinicplay.pictures.clinic import pieces
from clinicplay.solvers.clinic.forms import form_of
from clinicplay_widgets.components.counters import stepper
from clinicplay_widgets.runtime import kit, on_change, on_input

_MOST = 9999
_MOST_OF_A_COLOUR = 20
_MOST_BY_STEPS = 99


class KeyFields:
    """`change(key, value)` may refuse a value. Keys that list spaces are left to the board, or to the rooms."""

    def __init__(self, change: Callable[[str, Any], None], *, is_sketch: bool) -> None:
        self._change, self._is_sketch = change, is_sketch
        self._values: dict[str, Any] = {}
        self._choices: dict[str, Mapping[str, Any]] = {}
        self._owners: dict[str, Expansion] = {}

    def render(self, state: ClinicState, player: Player) -> list[h.Node]:
        return [field for expansion in state.expansions for field in self._fields(state, player, expansion)]

    def _fields(self, state: ClinicState, player: Player, expansion: Expansion) -> Iterator[h.Node]:
        values = expansion.write_position(state, player)
        for key, info in expansion.position_keys.model_fields.items():
            value = self._values[key] = values.get(key, info.get_default(call_default_factory=True))
            self._owners[key], title = expansion, key_title(key, info)
            choices = form_of(expansion).choices(player, key, is_sketch=self._is_sketch)
            if choices is None and get_origin(info.annotation) is Literal:
                choices = {capitalised(str(choice).replace("-", " ")): choice for choice in get_args(info.annotation)}
            if choices is not None:
                yield from self._select(key, title, choices) if choices else ()
            elif lists(info, "colours"):
                yield from (self._colour(key, title, colour) for colour in COLOURS)
            elif not lists(info, "spaces"):
                yield self._plain(key, title, info, value)

    def _select(self, key: str, title: str, choices: Mapping[str, Any]) -> list[h.Node]:
        self._choices[key], value = choices, _plain_value(self._values[key])
        chosen = next((label for label, choice in choices.items() if _plain_value(choice) == value), "")
        return [kit.select(title, {label: label for label in choices}, chosen, on_change(self._choose, key))]

    def _colour(self, key: str, title: str, colour: str) -> h.Node:
        label = f"{title}: {colour}"
        shown, held = [pieces.capsule(colour), label], list(self._values[key]).count(colour)
        return stepper(label, held, self._hold, key, colour, most=_MOST_OF_A_COLOUR, shown=shown)

    def _plain(self, key: str, title: str, info: FieldInfo, value: Any) -> h.Node:
        if isinstance(value, bool):
            return kit.checkbox(title, value, on_change(self._change, key))
        if isinstance(value, int) and self._is_sketch and 0 <= value <= _MOST_BY_STEPS:
            shown = h.span[title, info.description and h.small[info.description]]
            return stepper(title, value, self._count, key, most=_MOST_BY_STEPS, shown=shown)
        if isinstance(value, int):
            return kit.number_field(title, value, on_input(self._number, key, title))
        text = ", ".join(map(str, value)) if isinstance(value, list | tuple) else "" if value is None else value
        return kit.text_field(title, text, on_input(self._type, key, title), hint=info.description)

    def _choose(self, key: str, label: str) -> None:
        if label in self._choices[key]:
            self._change(key, self._choices[key][label])

    def _hold(self, key: str, colour: str, by: int) -> None:
        held = list(self._values[key])
        self._set(key, [other for other in held if other != colour] + [colour] * (held.count(colour) + by))

    def _count(self, key: str, by: int) -> None:
        self._set(key, self._values[key] + by)

    def _number(self, key: str, title: str, text: str) -> None:
        self._set(key, kit.whole_number(text, title, -_MOST, _MOST))

    def _type(self, key: str, title: str, text: str) -> None:
        if not isinstance(self._values[key], list | tuple):
            self._set(
                key, int(text) if re.fullmatch(r"-?\d{1,9}", text) and self._values[key] is None else text or None
            )
        elif "int" in str(self._owners[key].position_keys.model_fields[key].annotation):
            words = re.findall(r"[^\s,;]+", text)
            self._set(key, [kit.whole_number(word, f"{title}: each", -_MOST, _MOST) for word in words])
        else:
            self._set(key, [word.strip() for word in re.split(r"[,;]", text) if word.strip()])

    def _set(self, key: str, value: Any) -> None:
        """A complaint names the field as the form does."""
        keys = self._owners[key].position_keys
        try:
            validated(keys, {key: value})
        except BadInput as error:
            raise BadInput(str(error).replace(key, key_title(key, keys.model_fields[key]), 1)) from None
        self._change(key, value)
        self._values[key] = value


def _plain_value(value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else value

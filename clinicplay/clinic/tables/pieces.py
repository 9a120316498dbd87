"""Whatever an expansion has `put` and has no key for. Each record is written field by field, under its type's name."""

import dataclasses
import sys
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, get_type_hints

from pydantic import BaseModel, PydanticUserError, TypeAdapter, ValidationError

from clinicplay.clinic.model.player import HasParts
from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.errors import BadInput
from clinicplay.core.tables import Content
from clinicplay.core.words import quoted, understood

_UNSET = "unset"
"""Lists the fields that are None, for which TOML has no word."""


def read_pieces(state: ClinicState, holder: HasParts, given: Mapping[str, Content]) -> None:
    kinds = _kinds_in(state) if given else {}
    for typed, values in given.items():
        kind = kinds[understood("sort of piece", typed, kinds, "pieces")]
        fields, where = _fields_of(kind), f"pieces, {kind.__name__}"
        unset = values[_UNSET] if _UNSET not in fields and isinstance(values.get(_UNSET), list) else None
        values = {k: v for k, v in values.items() if v is not unset} | dict.fromkeys(map(str, unset or ()))
        record = {name: getattr(holder.parts[kind], name) for name in fields if kind in holder.parts}
        for key, value in values.items():
            name = understood("field", key, fields, where)
            try:
                record[name] = _adapter(kind, name).validate_python(_with_tuples(value))
            except (ValidationError, PydanticUserError):
                raise BadInput(f"{where}: {name} can't be {quoted(value)}.") from None
        try:
            holder.put(kind(**record))
        except (TypeError, ValueError):
            raise BadInput(f"{where}: give each of its fields: {', '.join(fields)}.") from None


def written_pieces(holder: HasParts, read_back: HasParts) -> dict[str, Content]:
    """What the holder has that the other keys didn't bring back."""
    pieces: dict[str, Content] = {}
    for kind, part in holder.parts.items():
        if (other := read_back.parts.get(kind)) == part:
            continue
        names = [name for name in _fields_of(kind) if other is None or getattr(part, name) != getattr(other, name)]
        try:
            values = {name: _adapter(kind, name).dump_python(getattr(part, name), mode="json") for name in names}
        except (ValueError, PydanticUserError):
            values = {}
        if not values and (names or not _is_a_record(kind)):
            raise BadInput(
                f"A table file can't hold an expansion's {kind.__name__}. "
                "Make it a named tuple or a dataclass of numbers, words, and tuples or dicts of them."
            )
        unset = [name for name, value in values.items() if value is None]
        pieces[kind.__name__] = {k: v for k, v in values.items() if v is not None} | ({_UNSET: unset} if unset else {})
    return pieces


def _kinds_in(state: ClinicState) -> dict[str, type]:
    """Those that were set out, and those that an expansion's own module defines. A file can name no other code."""
    modules = {type(expansion).__module__ for expansion in state.expansions} & sys.modules.keys()
    defined = (each for name in modules for each in vars(sys.modules[name]).values() if isinstance(each, type))
    own = [kind for kind in defined if kind.__module__ in modules and not kind.__module__.startswith("clinicplay.")]
    put = (kind for holder in (state, *state.players.values()) for kind in holder.parts)
    return {kind.__name__: kind for kind in (*own, *put) if _is_a_record(kind)}


def _is_a_record(kind: type) -> bool:
    return hasattr(kind, "_fields") or dataclasses.is_dataclass(kind) or issubclass(kind, BaseModel)


def _fields_of(kind: type) -> list[str]:
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind) if field.init]
    return list(kind.model_fields if issubclass(kind, BaseModel) else getattr(kind, "_fields", ()))


@lru_cache(maxsize=256)
def _adapter(kind: type, name: str) -> TypeAdapter[Any]:
    try:
        return TypeAdapter(get_type_hints(kind, include_extras=True).get(name, Any))
    except NameError:
        return TypeAdapter(Any)


def _with_tuples(value: Any) -> Any:
    """Where a field's type doesn't say, a record that never changes holds tuples."""
    if isinstance(value, dict):
        return {key: _with_tuples(item) for key, item in value.items()}
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value

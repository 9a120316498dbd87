"""Rule sets: every number and every open ruling of a game, typed and validated."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, Self

import tomli_w
from pydantic import BaseModel, ConfigDict, Field

from clinicplay.core import catalogue
from clinicplay.core.errors import BadInput
from clinicplay.core.files import FORMAT, folded_keys, validated
from clinicplay.core.provenance import Provenance
from clinicplay.core.words import fold, listed, quoted, slug, suggestion


class _About(NamedTuple):
    label: str
    rule: str
    provenance: Provenance | None
    choices: Mapping[str, str]
    parts: Sequence[str]
    check_first: int | None
    note: str


class Setting(NamedTuple):
    """A setting as a form shows it. Its default is a bool, an int, a str or a tuple of ints."""

    key: str
    default: Any
    label: str
    rule: str
    provenance: Provenance
    choices: Mapping[str, str]
    """For a choice of readings: each value, with its wording."""
    parts: Sequence[str]
    """For a tuple: what each of its numbers is for."""
    check_first: int | None
    """Its rank among the settings most worth checking, from 1."""
    note: str


def setting(
    default: Any,
    label: str,
    rule: str,
    provenance: Provenance | None = None,
    *,
    choices: Mapping[str, str] | None = None,
    parts: Sequence[str] = (),
    check_first: int | None = None,
    note: str = "",
) -> Any:
    """Declare a field of a rule set. Its bounds go in its type, and its provenance is its rule's unless given."""
    field = Field(default=default)
    field.metadata.append(_About(label, rule, provenance, choices or {}, parts, check_first, note))
    return field


class RuleSet(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def settings(cls) -> dict[str, Setting]:
        return _settings_of(cls)

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """This rule set with some settings changed. Values may be typed text, such as `8/12/20/32` or `yes`."""
        settings = self.settings()
        typed = {
            key: _as_typed(settings[key], value) if key in settings else value
            for key, value in folded_keys(changes).items()
        }
        return validated(type(self), self.model_dump() | typed, "setting")

    def provenance_of(self, key: str) -> Provenance:
        """How sure we are of a setting's value here: `yours`, once the user has entered it."""
        about = self.settings()[key]
        return about.provenance if getattr(self, key) == about.default else "yours"

    def differences(self) -> dict[str, Any]:
        """The settings that differ from the defaults."""
        return self.model_dump(mode="json", exclude_defaults=True)


@cache
def _settings_of(kind: type[RuleSet]) -> dict[str, Setting]:
    settings = {}
    for key, field in kind.model_fields.items():
        about = next(item for item in field.metadata if isinstance(item, _About))
        about = about._replace(provenance=about.provenance or catalogue.rule(about.rule).provenance)
        settings[key] = Setting(key, field.default, **about._asdict())
    return settings


def _as_typed(about: Setting, value: Any) -> Any:
    if about.choices:
        if slug(str(value)) not in about.choices:
            known, nearest = listed(about.choices, "or"), suggestion(slug(str(value)), about.choices)
            raise BadInput(f"{about.key} must be {known}, not {quoted(value)}. {nearest}")
        return slug(str(value))
    if isinstance(about.default, tuple) and isinstance(value, str):
        return re.split(r"[\s,/;]+", value.strip("[]() "))
    numbers = value if isinstance(value, list | tuple) else [value]
    if not isinstance(about.default, bool) and any(isinstance(number, bool) for number in numbers):
        raise BadInput(f"{about.key} is not a switch, so it can't be true or false.")
    return fold(value) if isinstance(value, str) else value


def rule_set_text(differences: Mapping[str, Any]) -> str:
    """A rule set file, which lists only what differs from the defaults."""
    return tomli_w.dumps({"format": FORMAT, **differences})

"""Rule sets: every number and every open ruling of a game, typed and validated."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, ClassVar, NamedTuple, Self

import tomli_w
from pydantic import BaseModel, ConfigDict, Field, PrivateAttr

from clinicplay.core import catalogue
from clinicplay.core.errors import BadInput
from clinicplay.core.files import FORMAT, as_amount, as_plain, folded_keys, validated
from clinicplay.core.house_rules import HouseRules
from clinicplay.core.provenance import Provenance
from clinicplay.core.spelling import meant
from clinicplay.core.words import fold, listed, quoted, suggestion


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
    """Each setting is an attribute. A rule set never changes: `changed` makes another."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    former_names: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """For a setting that stored files may name and that is gone: those that took its place."""

    _entered: frozenset[str] = PrivateAttr(frozenset())
    _former: tuple[tuple[str, Any], ...] = PrivateAttr(())
    """The defaults of an earlier revision, where they are not today's."""

    @classmethod
    def settings(cls) -> dict[str, Setting]:
        return _settings_of(cls)

    @classmethod
    def with_defaults(cls, former: Mapping[str, Any]) -> Self:
        """The defaults of a revision in which these settings had other values."""
        rules = cls().restored(former)
        rules._former = tuple((key, getattr(rules, key)) for key in former)
        return rules

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """This rule set with values that the user enters. They may be typed text, such as `8/12/20/32` or `yes`."""
        changes = self.by_key(changes)
        return self.restored(changes, changes)

    def restored(self, values: Mapping[str, Any], entered: Iterable[str] = ()) -> Self:
        """This rule set with other values, of which the user entered only some."""
        settings = self.settings()
        typed = {
            key: _as_typed(settings[key], as_plain(value)) if key in settings else value
            for key, value in self.by_key(values).items()
        }
        rules = validated(type(self), self.model_dump() | typed, "setting")
        rules._entered, rules._former = (
            self._entered.union(settings.keys() & self.translated(dict.fromkeys(entered))),
            self._former,
        )
        return rules

    def with_every_expansion(self) -> Self:
        """With the settings of users' own expansions too, in a game that can have any."""
        return self

    def put_back(self, *keys: str) -> Self:
        """This rule set with some settings at their defaults, as if they had never been entered."""
        rules = self.restored({key: self.default_of(key) for key in keys})
        rules._entered -= set(keys)
        return rules

    def default_of(self, key: str) -> Any:
        """Under the revision of the rules that this rule set is for."""
        return dict(self._former).get(key, self.settings()[key].default)

    def has_defaults_of(self, other: "RuleSet") -> bool:
        return self._former == other._former

    def was_entered(self, key: str) -> bool:
        return key in self._entered or getattr(self, key) != self.default_of(key)

    def provenance_of(self, key: str) -> Provenance:
        """How sure we are of a setting's value here: `yours` once changed, or once entered where we only guessed."""
        about = self.settings()[key]
        is_confirmed = key in self._entered and (about.check_first or about.provenance in ("assumed", "reported"))
        return "yours" if is_confirmed or getattr(self, key) != self.default_of(key) else about.provenance

    @cached_property
    def house_rules(self) -> HouseRules | None:
        """None under the defaults, so that a game has no events to look through."""
        changed = [about for key, about in self.settings().items() if getattr(self, key) != self.default_of(key)]
        readings = frozenset(about.rule for about in changed if catalogue.rule(about.rule).provenance == "ruling")
        numbers = frozenset(about.rule for about in changed if about.provenance == "rulebook")
        return HouseRules(readings, numbers) if readings or numbers else None

    def differences(self) -> dict[str, Any]:
        """The settings that differ from the defaults."""
        keys = self.model_dump(exclude_defaults=True) | dict(self._former)
        return self.model_dump(mode="json", include={key for key in keys if getattr(self, key) != self.default_of(key)})

    def entered(self) -> dict[str, Any]:
        """The `differences`, and the settings that the user entered at their default. This is what is worth saving."""
        return self.model_dump(mode="json", include={*self._entered, *self.differences()})

    def by_key(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """Values under their settings' own keys, however those were spelt."""
        settings = self.settings()
        spelt = [
            (key if key in settings else meant(key, [*settings, *self.former_names]) or key, value)
            for key, value in folded_keys(values).items()
        ]
        return self.translated(folded_keys(spelt))

    @classmethod
    def translated(cls, values: Mapping[str, Any]) -> dict[str, Any]:
        """With each former name's value given to every number that took its place, unless that is named too."""
        today = {key: value for key, value in values.items() if key not in cls.former_names}
        for former in values.keys() & cls.former_names.keys():
            for key in cls.former_names[former]:
                default, value = cls.model_fields[key].default, values[former]
                today.setdefault(
                    key, [value] * len(default) if isinstance(default, tuple) and value is not None else value
                )
        return today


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
        if (choice := meant(str(value), about.choices)) is None:
            known, nearest = listed(about.choices, "or"), suggestion(str(value), about.choices)
            raise BadInput(f"{about.key} must be {known}, not {quoted(value)}. {nearest}".strip())
        return choice
    if isinstance(about.default, bool):
        return fold(value) if isinstance(value, str) else value
    if isinstance(about.default, tuple) and isinstance(value, str):
        value = re.split(r"[\s,/;]+", value.strip("[]() "))
    if isinstance(value, list | tuple):
        return [_as_number(about, number) for number in value]
    return _as_number(about, value)


def _as_number(about: Setting, value: Any) -> Any:
    if isinstance(value, bool):
        raise BadInput(f"{about.key} is not a switch, so it can't be true or false.")
    if not isinstance(value, str):
        return value
    return fold(value).removesuffix("%").strip() if "percent" in about.key else as_amount(fold(value))


def rule_set_text(entered: Mapping[str, Any]) -> str:
    """A rule set file, which lists only what the user entered."""
    return tomli_w.dumps({"format": FORMAT, **entered})

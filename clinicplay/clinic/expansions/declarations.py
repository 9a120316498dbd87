"""Reads an expansion's catalogue, and finds the mistakes in what it declares before a game begins."""

import inspect
import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from string import Formatter
from types import CodeType
from typing import Any

from clinicplay.clinic.model.components import Component, Fitting, Module
from clinicplay.clinic.model.expansion import HOOKS, SHEET_STEPS, Expansion, SheetLine
from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, PATIENT, Role
from clinicplay.clinic.model.steps import Decision, Verb
from clinicplay.clinic.model.tiles import COMPONENTS
from clinicplay.clinic.settings.base import PEOPLE, BaseRules
from clinicplay.clinic.settings.weights import PlanWeights
from clinicplay.core import catalogue, files
from clinicplay.core.catalogue import Rule
from clinicplay.core.errors import BadInput
from clinicplay.core.watched import BrokenExpansion
from clinicplay.core.words import listed, quoted

_BASE_POSITION_KEYS = (
    *("format", "board", "expansions", "players", "round", "money", "time", "popularity", "mid_move", "under_way"),
    *("entrances", "conveyors", "cars", "people_without_cars", "tiles", "people", "hired_before", "abandoned_cars"),
)
_DECLARED = {*vars(Expansion), *Expansion.__annotations__}


def _entries(expansion: Expansion) -> dict[str, Any]:
    source = expansion.catalogue
    if isinstance(source, Mapping):
        return dict(source)
    if source is None:
        home = getattr(inspect.getmodule(type(expansion)), "__file__", None)
        source = Path(home).with_suffix(".toml") if home else None
        if source is None or not source.is_file():
            return {}
    is_path = isinstance(source, Path) or ("\n" not in source and source.endswith(".toml"))
    try:
        return tomllib.loads(files.read_text(source) if is_path else str(source))
    except (tomllib.TOMLDecodeError, BadInput) as error:
        raise BrokenExpansion(f"The catalogue of {type(expansion).__name__} can't be read: {error}") from error


def catalogue_of(expansion: Expansion) -> dict[str, Rule]:
    """The rules of an expansion from outside the package. Only a rule's text has to be given."""
    _check_names(expansion, "name", "title")
    entries = {key: entry for key, entry in _entries(expansion).items() if key not in catalogue.HEADINGS}
    shared = {"game": "clinic", "topic": expansion.title, "title": expansion.title, "provenance": "yours"}
    rules = {}
    for rule_id, entry in entries.items():
        given = entry if isinstance(entry, Mapping) else {"text": entry}
        try:
            rules[rule_id] = files.validated(Rule, {**shared, "expansions": [expansion.name], **given, "id": rule_id})
        except BadInput as error:
            raise BrokenExpansion(f"{type(expansion).__name__}'s rule {rule_id}: {error}") from error
    return rules


@cache
def sheet_of(expansion: Expansion) -> tuple[SheetLine, ...]:
    """Its lines for the Game night sheet, from the class or from its catalogue."""
    try:
        return expansion.sheet or tuple(SheetLine(**line) for line in _entries(expansion).get("sheet", ()))
    except TypeError as error:
        keys = listed(SheetLine._fields)
        raise BrokenExpansion(f"A sheet line of {type(expansion).__name__} should have only {keys}.") from error


def position_keys_of(expansion: Expansion) -> list[str]:
    """Its `position_keys`, and one for each of its fittings."""
    fittings = [each.position_key for each in expansion.components if isinstance(each, Fitting)]
    return [*expansion.position_keys.model_fields, *fittings]


def check_declarations(expansion: Expansion, rules: Mapping[str, Rule], others: Sequence[Expansion]) -> None:
    who = type(expansion).__name__
    _check_pieces(expansion)
    _check_hooks(expansion)
    taken = {key for key, rule in catalogue.all_rules().items() if key not in catalogue.added_by(expansion.name)}
    for what, own, others_have in [
        ("name", [expansion.name], [other.name for other in others]),
        ("rule id", list(rules), taken),
        ("figure", _names(expansion.roles), _names([DOCTOR, NURSE, ORDERLY, PATIENT], *(o.roles for o in others))),
        ("component", _names(expansion.components), [*COMPONENTS, *_names(*(o.components for o in others))]),
        ("setting", list(expansion.settings.model_fields), _settings(others)),
        ("position key", position_keys_of(expansion), [*_BASE_POSITION_KEYS, *_position_keys(others)]),
        ("move", _moves([expansion]), _moves(others) + _base_moves(expansion)),
    ]:
        for name in own:
            if name in others_have or own.count(name) > 1:
                raise BrokenExpansion(f"{who}: the {what} {quoted(name)} is taken. Choose another.")
    for where, rule_id in _citations(expansion):
        if rule_id not in rules and rule_id not in taken:
            raise BrokenExpansion(f"{who}: {where} cites the rule {quoted(rule_id)}, which no catalogue has.")
    _check_sheet(expansion)


def _names(*groups: Iterable[Role | Component]) -> list[str]:
    return [piece.name for group in groups for piece in group]


def _settings(others: Sequence[Expansion]) -> list[str]:
    return [*BaseRules.model_fields, *PlanWeights.model_fields, *(k for o in others for k in o.settings.model_fields)]


def _position_keys(others: Sequence[Expansion]) -> list[str]:
    return [key for other in others for key in position_keys_of(other)]


def _moves(expansions: Sequence[Expansion]) -> list[str]:
    return [f"{verb.word} in {decision.__name__}" for each in expansions for decision, verb in each.verbs]


def _base_moves(expansion: Expansion) -> list[str]:
    return [f"{verb.word} in {decision.__name__}" for decision, _ in expansion.verbs for verb in decision.verbs]


def _check_names(piece: object, *needed: str) -> None:
    who = type(piece).__name__
    for attribute in needed:
        if not isinstance(getattr(piece, attribute, None), str):
            raise BrokenExpansion(f'{who} needs a {attribute}, such as {attribute} = "...".')
    if "name" in needed and not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name := getattr(piece, "name", "")):
        raise BrokenExpansion(f"{who}'s name should be in lower case, with hyphens for spaces, and not {quoted(name)}.")


def _check_pieces(expansion: Expansion) -> None:
    who = type(expansion).__name__
    for attribute, kind, example in [("roles", Role, "(Barista(),)"), ("components", Component, "(Kiosk(),)")]:
        pieces = getattr(expansion, attribute)
        if not isinstance(pieces, tuple | list) or not all(isinstance(piece, kind) for piece in pieces):
            raise BrokenExpansion(f"{who}.{attribute} should be a tuple of instances, such as {example}.")
    for role in expansion.roles:
        _check_names(role, "name", "title")
        if role.counts_as not in (None, *PEOPLE):
            raise BrokenExpansion(f"{type(role).__name__}.counts_as should be None, {listed(PEOPLE, 'or')}.")
    for component in expansion.components:
        _check_names(component, "name", "title", "rule", *["position_key"] * isinstance(component, Fitting))
        if isinstance(component, Module) and not _is_a_capacity(component.holds):
            wanted = f"a whole number for any of {listed(PEOPLE)}"
            raise BrokenExpansion(f'{type(component).__name__}.holds should give {wanted}, as in {{"patients": 2}}.')
    for pair in expansion.verbs:
        is_pair = isinstance(pair, tuple) and len(pair) == 2 and isinstance(pair[0], type)
        if not (is_pair and issubclass(pair[0], Decision) and isinstance(pair[1], Verb)):
            raise BrokenExpansion(f"{who}.verbs should pair each decision with a verb, as in ((Caring, Serve()),).")
        _check_names(pair[1], "usage")
    if lacking := [key for key, field in expansion.position_keys.model_fields.items() if field.is_required()]:
        raise BrokenExpansion(f"{who}'s position key {quoted(lacking[0])} needs a default.")


def _is_a_capacity(holds: object) -> bool:
    return isinstance(holds, Mapping) and all(k in PEOPLE and isinstance(n, int) and n >= 0 for k, n in holds.items())


def _check_hooks(expansion: Expansion) -> None:
    """A misspelt or invented hook would never be called, and a misspelt attribute never read."""
    who, members = type(expansion).__name__, vars(type(expansion))
    methods = [inspect.unwrap(member) for member in members.values() if inspect.isfunction(member)]
    mentioned = {name for method in methods for name in _names_in(method.__code__)}
    inherited = _DECLARED.union(*map(dir, type(expansion).__bases__))
    for name in (name for name in members if not (name.startswith("_") or name in inherited)):
        is_method = inspect.isfunction(members[name])
        for meant in get_close_matches(name, HOOKS if is_method else _DECLARED - HOOKS.keys(), n=1, cutoff=0.85):
            raise BrokenExpansion(f'{who}.{name} is no {"hook" if is_method else "attribute"}. Did you mean "{meant}"?')
        if is_method and name not in mentioned:
            raise BrokenExpansion(
                f"{who}.{name} is no hook, and nothing in the class calls it. help(Expansion) lists the hooks. "
                "If it is a helper for other code, begin its name with _."
            )


def _names_in(code: CodeType) -> Iterable[str]:
    yield from code.co_names
    yield from (name for inner in code.co_consts if isinstance(inner, CodeType) for name in _names_in(inner))


def _citations(expansion: Expansion) -> Iterable[tuple[str, str]]:
    for key, field in expansion.settings.model_fields.items():
        cited = [item.rule for item in field.metadata if hasattr(item, "rule")]
        if not cited:
            raise BrokenExpansion(f"Declare the setting {quoted(key)} with setting(default, label, rule).")
        yield f"the setting {key}", cited[0]
    yield from ((f"the component {component.name}", component.rule) for component in expansion.components)
    yield from ((f"the figure {role.name}", role.staying_rule) for role in expansion.roles)
    yield from (("a sheet line", rule_id) for line in sheet_of(expansion) for rule_id in line.rules.split())


def _check_sheet(expansion: Expansion) -> None:
    who = type(expansion).__name__
    settings = {"players", "services", *BaseRules.model_fields, *expansion.settings.model_fields}
    for line in sheet_of(expansion):
        if line.step not in SHEET_STEPS:
            raise BrokenExpansion(
                f"{who}: a sheet line's step is {listed(SHEET_STEPS, 'or')}, not {quoted(line.step)}."
            )
        named = [name for _, name, _, _ in Formatter().parse(line.text) if name is not None]
        for name in (*named, *line.when):
            if re.split(r"[.\[*+]", name)[0] not in settings:
                raise BrokenExpansion(f"{who}: a sheet line names {quoted(name)}, which is no setting.")

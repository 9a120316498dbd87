"""The expansions that are known by name: the package's, those that other packages install, and those from a cell."""

import warnings
from collections.abc import Iterable
from importlib.metadata import entry_points
from typing import Any

from clinicplay.clinic.expansions.declarations import catalogue_of, check_declarations
from clinicplay.clinic.model.components import COMPONENT_NAMED, Module
from clinicplay.clinic.model.expansion import Expansion, in_play
from clinicplay.clinic.model.people import ROLES, add_roles
from clinicplay.clinic.model.steps import Verb
from clinicplay.clinic.model.tiles import MODULE_KIND, TITLES
from clinicplay.core import catalogue
from clinicplay.core.spelling import meant
from clinicplay.core.watched import BrokenExpansion, is_ours
from clinicplay.core.words import quoted, slug, understood

ENTRY_POINTS = "clinicplay.expansions"

EXPANSIONS: dict[str, Expansion] = {}
INSTALLED: set[str] = set()
"""The names that every process knows. Any other came from a cell, and must be supplied to open a file."""


class ExpansionName(str):
    """A name that carries its expansion along, so that a worker process or a copy needn't have heard of it."""

    expansion: Expansion

    def __new__(cls, expansion: Expansion) -> "ExpansionName":
        name = super().__new__(cls, expansion.name)
        name.expansion = expansion
        return name

    def __reduce__(self) -> tuple[Any, ...]:
        return _name_of, (type(self.expansion),)


def _name_of(expansion: type[Expansion]) -> ExpansionName:
    return ExpansionName(register(expansion))


def register(expansion: type[Expansion] | Expansion) -> Expansion:
    """Check an expansion, and make it known by name to the pages, the rule finder and position files.

    Using a class in `expansions=` does this too. Running its cell again replaces it. A mistake in what it declares
    raises `BrokenExpansion`.
    """
    if not (isinstance(expansion, Expansion) or (isinstance(expansion, type) and issubclass(expansion, Expansion))):
        raise BrokenExpansion(f"An expansion is a name, or a subclass of Expansion, and not {quoted(expansion)}.")
    new = expansion() if isinstance(expansion, type) else expansion
    former = EXPANSIONS.get(getattr(new, "name", ""))
    if new is former:
        return new
    if not is_ours(type(new)):
        is_run_again = former and former.name not in INSTALLED and type(former).__name__ == type(new).__name__
        rules = catalogue_of(new)
        check_declarations(
            new, rules, [other for other in EXPANSIONS.values() if not (is_run_again and other is former)]
        )
        catalogue.add_rules(new.name, rules)
    if former:
        _forget(former)
    EXPANSIONS[new.name] = new
    add_roles(*new.roles)
    Verb.known.update(verb.word for _, verb in new.verbs)
    for component in new.components:
        COMPONENT_NAMED[component.name], TITLES[component.name] = component, component.title
        if isinstance(component, Module):
            MODULE_KIND[component.name] = component.kind
    return new


def unregister(name: str) -> None:
    """Forget an expansion from a cell."""
    _forget(EXPANSIONS.pop(name))
    catalogue.add_rules(name, {})


def _forget(expansion: Expansion) -> None:
    for role in expansion.roles:
        del ROLES[role.name]
    for component in expansion.components:
        for table in (COMPONENT_NAMED, TITLES, MODULE_KIND):
            table.pop(component.name, None)
    add_roles()
    in_play.cache_clear()


def install(built_in: Iterable[Expansion]) -> None:
    INSTALLED.update(register(expansion).name for expansion in built_in)
    for entry in sorted(entry_points(group=ENTRY_POINTS)):
        try:
            INSTALLED.add(register(entry.load()).name)
        except Exception as error:
            # One faulty package mustn't keep the games from starting.
            warnings.warn(f"The expansion {entry.value} could not be loaded: {error}", stacklevel=2)


def expansion_names(given: Iterable[Any]) -> tuple[ExpansionName, ...]:
    """Classes, or names as people type them: checked, and put in the rulebooks' order, with users' own after them."""
    chosen: dict[str, ExpansionName] = {name: name for name in map(_resolved, given)}
    ours = [chosen.pop(name) for name, known in EXPANSIONS.items() if name in chosen and is_ours(type(known))]
    return (*ours, *sorted(chosen.values()))


def _resolved(given: Any) -> ExpansionName:
    if isinstance(given, ExpansionName):
        return given
    if not isinstance(given, str):
        return ExpansionName(register(given))
    name = meant(slug(given).removeprefix("the-"), EXPANSIONS) or understood("expansion", given, EXPANSIONS)
    return ExpansionName(EXPANSIONS[name])

"""Things to build that an expansion brings."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.tiles import SPECIAL
from clinicplay.clinic.settings.base import ANY, BaseRules
from clinicplay.core.moves import Refusal
from clinicplay.core.watched import OneOfAKind

COMPONENT_NAMED: dict[str, Component] = {}
"""Those of every expansion that is known."""


class Component(OneOfAKind):
    """It is built with `build NAME SPACE`, and takes one of the action's builds."""

    name: ClassVar[str]
    """As in moves: lower case, with hyphens."""
    title: ClassVar[str]
    rule: ClassVar[str]
    """The rule that says what it costs."""
    stock_rule: ClassVar[str] = ""
    """The rule that says how many there are, if that is another."""
    colour: ClassVar[str] = "#d9d2c5"
    sign: ClassVar[str] = ""
    """A letter or two to draw on it. Left out, it is the first of its title."""

    def __repr__(self) -> str:
        return self.name

    def price(self, rules: BaseRules, floor: int) -> int:
        """Unless overridden, that of a module."""
        return rules.module_cost(floor)

    def stock(self, rules: BaseRules, players: int) -> int:
        """How many the table shares."""
        return ANY

    def site_refusal(self, layout: Layout, space: str) -> Refusal | None:
        """Why it can't go on a space where the base rules would allow it."""
        return None


class Module(Component):
    """A room tile. It is placed, walked through and kept up like any other module."""

    kind: ClassVar[str] = SPECIAL
    """What it may not be adjacent to (BUILD-4). A `special` is also sold as one (BUILD-9)."""
    holds: ClassVar[Mapping[str, int]] = {}
    """How many `patients`, `doctors`, `nurses` and `orderlies` may end Move in it: patients of any service."""


class Fitting(Component):
    """A piece that stands on a module, one of each sort to a module. `layout.fitted_with(name)` lists the spaces."""

    position_key: ClassVar[str]
    """The key of position files that lists its spaces."""

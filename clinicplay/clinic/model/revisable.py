"""Lets an earlier revision of the rules play a rule its own way, so that today's rule files need no "if old"."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_FORMER: dict[Callable[..., Any], dict[int, Callable[..., Any]]] = {}


def revisable(rule: Callable[P, T]) -> Callable[P, T]:
    """Marks a rule that was once played differently. Its first argument, such as a state, has the `revision`."""
    versions: dict[int, Callable[..., T]] = {}

    @wraps(rule)
    def as_revised(table: Any, *arguments: Any) -> T:
        return versions.get(table.revision, rule)(table, *arguments)

    _FORMER[as_revised] = versions
    return as_revised  # type: ignore[return-value]


def replaces(rule: Callable[P, T], revision: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Marks how a revision played a `revisable` rule, and so did those before it that have no way of their own."""

    def keep(former: Callable[P, T]) -> Callable[P, T]:
        versions = _FORMER[rule]
        versions[revision] = former
        for earlier in range(1, revision):
            versions.setdefault(earlier, former)
        return former

    return keep

"""Code from outside the package is watched, so that a mistake in it is reported by name."""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, Self

from clinicplay.core import catalogue
from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.words import quoted


class BrokenExpansion(BadInput):
    """A mistake in an expansion's own code or catalogue."""


class UnknownWord(Exception):
    """A move names something that doesn't exist. The state turns this into a refusal."""


def is_ours(kind: type) -> bool:
    return kind.__module__.startswith("clinicplay.")


class Watched:
    """The base of all that an expansion can subclass. The package's own classes are left as they are, for speed."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        for name, member in list(vars(cls).items()) if not is_ours(cls) else ():
            if inspect.isfunction(member) and not name.startswith("_") and not hasattr(member, "__wrapped__"):
                setattr(cls, name, _watching(member, f"{cls.__name__}.{name}", partial(cls._owed, name)))

    @classmethod
    def _owed(cls, method: str, result: object) -> str | None:
        """What a method should have returned, if this result isn't that."""
        return None


class OneOfAKind(Watched):
    """A class with one instance, so `Barista()` is the same object wherever it is written, in a worker too."""

    def __new__(cls) -> Self:
        if cls not in _INSTANCES:
            _INSTANCES[cls] = super().__new__(cls)
        instance: Self = _INSTANCES[cls]
        return instance

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), ()


_INSTANCES: dict[type, Any] = {}


def _watching(method: Callable[..., Any], name: str, owed: Callable[[object], str | None]) -> Callable[..., Any]:
    @wraps(method)
    def watched(*arguments: Any, **named: Any) -> Any:
        result = call_watched(name, method, *arguments, **named)
        if wanted := owed(result):
            raise BrokenExpansion(f"{name} should return {wanted}, and not {quoted(result)}.")
        return result

    return watched


def call_watched(name: str, method: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
    log: list[Event] = next((argument.log for argument in arguments if hasattr(argument, "announce")), [])
    before = len(log)
    try:
        result = method(*arguments, **named)
        result = list(result) if inspect.isgenerator(result) else result
    except (BadInput, UnknownWord):
        raise
    except Exception as error:
        raise BrokenExpansion(f"{name} failed with {type(error).__name__}: {error}") from error
    for cited in [*log[before:], *(result if isinstance(result, list) else [result])]:
        rule = getattr(cited, "rule", None)
        if isinstance(rule, str) and rule not in catalogue.all_rules():
            raise BrokenExpansion(f"{name} cites the rule {quoted(rule)}, which no catalogue has.")
    for event in log[before:]:
        try:
            event.sentence()
        except (KeyError, IndexError, ValueError) as error:
            raise BrokenExpansion(f"{name} logs {quoted(event.wording)}, but gives no fact {error}.") from error
    return result

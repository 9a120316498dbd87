"""A game's `names` and `bots`: dicts that are checked when changed in place, as they are when assigned."""

from collections.abc import Callable
from typing import Any, TypeVar

Value = TypeVar("Value")


def _assigning(change: Callable[..., Any]) -> Callable[..., Any]:
    def method(self: "BySeat[Any]", /, *arguments: Any, **named: Any) -> Any:
        draft = dict(getattr(self.owner, self.attribute))
        result = change(draft, *arguments, **named)
        setattr(self.owner, self.attribute, draft)
        dict.clear(self)
        dict.update(self, getattr(self.owner, self.attribute))
        return self if result is draft else result

    return method


class BySeat(dict[str, Value]):
    """A change is made by assigning to the owner's attribute, so one that is refused changes nothing."""

    __slots__ = ("attribute", "owner")

    def __init__(self, values: dict[str, Value], owner: object, attribute: str) -> None:
        super().__init__(values)
        self.owner, self.attribute = owner, attribute

    __setitem__ = _assigning(dict.__setitem__)
    __delitem__ = _assigning(dict.__delitem__)
    __ior__ = _assigning(dict.__ior__)
    clear = _assigning(dict.clear)
    pop = _assigning(dict.pop)
    popitem = _assigning(dict.popitem)
    setdefault = _assigning(dict.setdefault)
    update = _assigning(dict.update)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy belongs to no game."""
        return dict, (dict(self),)

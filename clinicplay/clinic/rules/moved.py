"""Names that have moved, for callers that haven't followed yet."""

from importlib import import_module
from typing import Any


def moved(name: str) -> Any:
    if name == "path_title":
        return lambda route: route.title
    if name in ("free", "mover", "absence", "rooms_with"):
        return lambda player, *words: getattr(player, name)(*words)
    if name == "surplus_orderlies":
        return lambda player: []
    if name in ("price", "Dismissing"):
        home = "rules.market" if name == "price" else "revision_1.rules"
        return getattr(import_module(f"clinicplay.clinic.{home}"), name)
    raise AttributeError(name)

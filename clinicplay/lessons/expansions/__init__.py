"""What is tailored to one expansion, in a file named for it: its `MEASURES` for lessons, and `TOPICS` for Practice."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from clinicplay.core.words import slug


@cache
def tailored(table: str) -> dict[str, dict[str, Any]]:
    """That table of each file that has one, by the expansion's name."""
    modules = {slug(found.name): import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__)}
    return {name: getattr(module, table) for name, module in modules.items() if hasattr(module, table)}

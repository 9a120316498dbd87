"""All that an expansion of Clinic, or a Doctor Who card's ability, is written against.

`docs/expansions.md` shows how.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from clinicplay.clinic import toolkit
from clinicplay.clinic.toolkit import *  # noqa: F403

if TYPE_CHECKING:
    from clinicplay.clinic.expansions.registry import register
    from clinicplay.conformance import check
    from clinicplay.sabbath.ability import Ability

__all__ = ["Ability", "check", "register"]
__all__ += toolkit.__all__

# An installed expansion imports this module while the registry is still loading, so these wait for their first use.
_LAZY = {
    "Ability": "clinicplay.sabbath.ability",
    "check": "clinicplay.conformance",
    "register": "clinicplay.clinic.expansions.registry",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_LAZY[name]), name)

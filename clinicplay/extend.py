"""All that an expansion of Clinic, or a Doctor Who card's ability, is written against.

`docs/expansions.md` shows how.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from clinicplay.clinic.model.components import Fitting, Module
from clinicplay.clinic.model.expansion import Colours, Expansion, PositionKeys, SheetLine, Spaces, Steps, Token
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.people import DOCTOR, LYING_DOWN, NURSE, ORDERLY, PATIENT, Figure, Line, Role, Route
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Decision, Do, Done, Draw, Verb, known, number
from clinicplay.clinic.model.treatment import Supply, Treatment
from clinicplay.clinic.rules.admit import Admitting
from clinicplay.clinic.rules.build import Building
from clinicplay.clinic.rules.capacity import capacity
from clinicplay.clinic.rules.care import Care, Caring, fee_of
from clinicplay.clinic.rules.hire import Hiring
from clinicplay.clinic.rules.move import Moving, Trip
from clinicplay.clinic.rules.parking import arrive, leave, parking_refusal
from clinicplay.clinic.rules.routes import quickest_route, unbeaten_routes, way_refusal
from clinicplay.clinic.rules.trips import is_held, mover, rooted_refusal
from clinicplay.clinic.settings.base import COLOURS, Amount
from clinicplay.core.errors import BadInput
from clinicplay.core.moves import Refusal
from clinicplay.core.settings import RuleSet, setting
from clinicplay.core.state import Prompt
from clinicplay.core.watched import BrokenExpansion
from clinicplay.core.words import counted

if TYPE_CHECKING:
    from clinicplay.clinic.expansions.registry import register
    from clinicplay.conformance import check
    from clinicplay.sabbath.ability import Ability

__all__ = [
    "COLOURS",
    "DOCTOR",
    "LYING_DOWN",
    "NURSE",
    "ORDERLY",
    "PATIENT",
    "Ability",
    "Admitting",
    "Amount",
    "BadInput",
    "BrokenExpansion",
    "Building",
    "Care",
    "Caring",
    "ClinicState",
    "Colours",
    "Decision",
    "Do",
    "Done",
    "Draw",
    "Expansion",
    "Figure",
    "Fitting",
    "Hiring",
    "Layout",
    "Line",
    "Module",
    "Moving",
    "Player",
    "PositionKeys",
    "Prompt",
    "Refusal",
    "Role",
    "Route",
    "RuleSet",
    "SheetLine",
    "Spaces",
    "Steps",
    "Supply",
    "Token",
    "Treatment",
    "Trip",
    "Verb",
    "arrive",
    "capacity",
    "check",
    "counted",
    "fee_of",
    "is_held",
    "known",
    "leave",
    "mover",
    "number",
    "parking_refusal",
    "quickest_route",
    "register",
    "rooted_refusal",
    "setting",
    "unbeaten_routes",
    "way_refusal",
]

# The package's own expansions import this module, so what stands above or beside them is loaded on first use.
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

"""All that an expansion of Clinic may use of the engine. Users have it as `clinicplay.extend`."""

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
from clinicplay.clinic.rules.hire import Hiring, newly_hired
from clinicplay.clinic.rules.move import Moving, Trip, report_closed_door
from clinicplay.clinic.rules.parking import arrive, leave, parking_refusal
from clinicplay.clinic.rules.routes import quickest_route, starts, unbeaten_routes, way_refusal
from clinicplay.clinic.rules.trips import is_held, mover, rooted_refusal
from clinicplay.clinic.settings.base import COLOURS, Amount
from clinicplay.core.errors import BadInput
from clinicplay.core.moves import Refusal
from clinicplay.core.settings import RuleSet, setting
from clinicplay.core.state import Prompt
from clinicplay.core.watched import BrokenExpansion
from clinicplay.core.words import counted

__all__ = [
    "COLOURS",
    "DOCTOR",
    "LYING_DOWN",
    "NURSE",
    "ORDERLY",
    "PATIENT",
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
    "counted",
    "fee_of",
    "is_held",
    "known",
    "leave",
    "mover",
    "newly_hired",
    "number",
    "parking_refusal",
    "quickest_route",
    "report_closed_door",
    "rooted_refusal",
    "setting",
    "starts",
    "unbeaten_routes",
    "way_refusal",
]

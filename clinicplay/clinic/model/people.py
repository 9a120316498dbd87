"""The people of a clinic. A role holds what is true of every figure of its sort; expansions bring their own."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from clinicplay.clinic.model.grid import OUTSIDE, SERVICE_AWAITED, SERVICES, place_name
from clinicplay.clinic.model.tiles import OPERATING_ROOM, OUTPATIENT_SERVICES, TREATMENT_ROOM, a_tile
from clinicplay.clinic.rules.routes import Route, quickest_route
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.core.moves import Refusal
from clinicplay.core.words import fold, unknown

if TYPE_CHECKING:
    from clinicplay.clinic.model.player import Player
    from clinicplay.clinic.model.state import ClinicState

WHITE, YELLOW, ORANGE, RED = 1, 2, 3, 4
ROLES: dict[str, Role] = {}


class Line(NamedTuple):
    """One line of a bill or a score."""

    rule: str
    what: str
    amount: int


class Figure(NamedTuple):
    role: Role
    place: str = OUTSIDE
    level: int = 0
    """White 1 to red 4, for doctors and ordinary patients."""
    service: str = ""
    moves: int = 0
    """How often it has moved in this Move."""
    busy: bool = False
    """It has had its part in this round."""
    has_car: bool = True

    @property
    def name(self) -> str:
        """As in moves: `white-doctor`."""
        return self.role.names[self.level]

    @property
    def title(self) -> str:
        """As in sentences: `white doctor`."""
        return self.role.titles[self.level]

    @property
    def colour(self) -> str:
        return COLOURS[self.level - 1] if self.level else ""


class Role:
    name: ClassVar[str]
    title: ClassVar[str]
    has_level: ClassVar[bool] = False
    has_service: ClassVar[bool] = False
    service: ClassVar[str] = ""
    """The service of a patient who always needs the same one."""
    one_to_a_clinic: ClassVar[bool] = False
    counts_as: ClassVar[str | None] = None
    """Whose share of a room's capacity it takes: `patients`, `doctors`, `nurses` or `orderlies`."""
    is_patient: ClassVar[bool] = False
    is_staff: ClassVar[bool] = False
    is_medical_staff: ClassVar[bool] = False
    leaves_queue: ClassVar[bool] = True
    """Whether it can be sent from the Notepad back to the bag."""
    goes_straight_to_outpatients: ClassVar[bool] = False
    keeps_its_entrance: ClassVar[bool] = False
    walks_out: ClassVar[bool] = False
    one_trip: ClassVar[Refusal | None] = None
    """Set if it moves once only, and by a verb of its own: why the ordinary verbs won't do."""
    staying_rule: ClassVar[str] = "MOVE-9"
    own_care: ClassVar[Refusal | None] = None
    """For a patient who is not treated in the ordinary ways: how it is treated instead."""

    def __init__(self) -> None:
        colours = COLOURS if self.has_level else ()
        self.names = (self.name, *(f"{colour}-{self.name}" for colour in colours))
        self.titles = (self.title, *(f"{colour} {self.title}" for colour in colours))
        ROLES[self.name] = self
        figures_by_name.cache_clear()

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return _role_named, (self.name,)

    def staying_refusal(self, state: ClinicState, player: Player, figure: Figure, place: str) -> Refusal | None:
        """Why it can't be there when Move ends, however empty the place is."""
        if place in player.layout.modules:
            return None
        return Refusal(self.staying_rule, f"The {figure.title} must be in a module when Move ends, not {at(place)}.")

    def uses_helipads(self, state: ClinicState, figure: Figure) -> bool:
        return True

    def routes(self, state: ClinicState, player: Player, figure: Figure, end: str) -> list[Route]:
        """The routes that no other beats on both Time and Popularity, quickest first."""
        return [quickest_route(state, player, figure, end)]

    def has_walked(self, state: ClinicState, player: Player, route: Route) -> None:
        """What follows from a walk."""

    def is_company(self, state: ClinicState) -> bool:
        """Whether it counts as another patient in the room, for someone who must be treated alone."""
        return self.is_patient

    def listening_refusal(self, state: ClinicState, player: Player, figure: Figure) -> Refusal | None:
        """Why this member of the medical staff can't give a patient a hearing, though not busy."""
        return None

    def salary(self, state: ClinicState, player: Player, figure: Figure) -> tuple[str, int]:
        """For staff: the rule and the amount."""
        raise NotImplementedError

    def score(self, state: ClinicState, player: Player, figure: Figure) -> tuple[str, int] | None:
        """The rule and the Popularity, if the figure is still here at the end."""
        return None


class Doctor(Role):
    name = title = "doctor"
    has_level = is_staff = is_medical_staff = True
    counts_as = "doctors"

    def salary(self, state: ClinicState, player: Player, figure: Figure) -> tuple[str, int]:
        return "PAY-1", state.rules.doctor_salaries[figure.level - 1]

    def score(self, state: ClinicState, player: Player, figure: Figure) -> tuple[str, int]:
        return "SCORE-1", state.rules.doctor_scores[figure.level - 1]


class Nurse(Role):
    name = title = "nurse"
    is_staff = is_medical_staff = True
    counts_as = "nurses"

    def salary(self, state: ClinicState, player: Player, figure: Figure) -> tuple[str, int]:
        return "PAY-2", state.rules.nurse_salary

    def score(self, state: ClinicState, player: Player, figure: Figure) -> tuple[str, int]:
        return "SCORE-2", state.rules.nurse_score


class Orderly(Role):
    name = title = "orderly"
    is_staff = True
    counts_as = "orderlies"

    def salary(self, state: ClinicState, player: Player, figure: Figure) -> tuple[str, int]:
        return "PAY-3", state.rules.orderly_salary

    def score(self, state: ClinicState, player: Player, figure: Figure) -> tuple[str, int]:
        return "SCORE-2", state.rules.orderly_score


class Patient(Role):
    name = title = "patient"
    has_level = has_service = is_patient = goes_straight_to_outpatients = True
    counts_as = "patients"
    staying_rule = "MOVE-8"

    def staying_refusal(self, state: ClinicState, player: Player, figure: Figure, place: str) -> Refusal | None:
        if player.layout.tiles.get(place) == OUTPATIENT_SERVICES:
            return None
        return ward_refusal(state, player, figure, place)

    def score(self, state: ClinicState, player: Player, figure: Figure) -> tuple[str, int]:
        return "SCORE-5", -state.rules.patient_penalties[figure.level - 1]


def ward_refusal(state: ClinicState, player: Player, figure: Figure, place: str) -> Refusal | None:
    """MOVE-8: a patient stays in pre-admissions, or in a working treatment room or operating room of its service."""
    layout, rule = player.layout, figure.role.staying_rule
    if place in SERVICE_AWAITED:
        return None
    if (tile := layout.tiles.get(place)) not in (TREATMENT_ROOM, OPERATING_ROOM):
        where = f"in {a_tile(tile)}" if tile and place in layout.modules else at(place)
        return Refusal(rule, f"A {figure.role.title} can't stay {where}: it needs a working room of its service.")
    if place not in layout.working_rooms:
        return layout.why_idle(place)
    service = layout.working_rooms[place]
    if service == figure.service or any(plug.any_room_serves(state, figure.service) for plug in state.expansions):
        return None
    needs = f"needs {figure.service.title()}" if figure.service else "has no service"
    return Refusal(rule, f"This patient {needs}, but the room on {place} is {service.title()}.")


def at(place: str) -> str:
    """`outside`, `in Cardiology pre-admissions`, `on b2`."""
    if place in SERVICE_AWAITED:
        return f"in {SERVICE_AWAITED[place].title()} pre-admissions"
    return place if place == OUTSIDE else f"on {place_name(place)}"


@cache
def figures_by_name() -> dict[str, Figure]:
    """Every name that a figure can have, with and without its service."""
    figures = {}
    for role in ROLES.values():
        for level in range(WHITE, RED + 1) if role.has_level else [0]:
            figures[role.names[level]] = Figure(role, level=level, service=role.service)
            for service in SERVICES if role.has_service else ():
                figure = Figure(role, level=level, service=service)
                figures[full_name(figure)] = figure
    return figures


def level_of(colour: str, place: str = "") -> int:
    """The level of a colour that someone typed."""
    if fold(colour) not in COLOURS:
        raise unknown("colour", colour, COLOURS, place)
    return COLOURS.index(fold(colour)) + 1


def full_name(figure: Figure) -> str:
    """`yellow-cardiology-patient`."""
    first, _, rest = figure.name.partition("-")
    return f"{first}-{figure.service}-{rest}"


def _role_named(name: str) -> Role:
    return ROLES[name]


DOCTOR, NURSE, ORDERLY, PATIENT = Doctor(), Nurse(), Orderly(), Patient()

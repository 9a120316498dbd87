"""The people of a clinic. A role holds what is true of every figure of its sort; expansions bring their own."""

from __future__ import annotations

from functools import cache, cached_property
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from clinicplay.clinic.model.graph import Path
from clinicplay.clinic.model.grid import OUTSIDE, SERVICE_AWAITED, SERVICES, place_name, place_title
from clinicplay.clinic.model.tiles import OPERATING_ROOM, OUTPATIENT_SERVICES, TREATMENT_ROOM, a_tile
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.core.moves import Refusal
from clinicplay.core.provenance import Provenance
from clinicplay.core.watched import OneOfAKind
from clinicplay.core.words import fold, unknown

if TYPE_CHECKING:
    from clinicplay.clinic.model.player import Player
    from clinicplay.clinic.model.state import ClinicState

WHITE, YELLOW, ORANGE, RED = 1, 2, 3, 4
LYING_DOWN = "lying-down"
"""The mark of a figure that boards draw on its side."""
ROLES: dict[str, Role] = {}
"""Those of the base game and of every expansion that is known."""


class Line(NamedTuple):
    """One line of a bill or a score."""

    rule: str
    what: str
    amount: int
    mark: Provenance | None = None
    """How sure we are of the amount, where that differs from its rule."""
    ruling: str = ""
    """On a bill: the ruling that makes it due, where another reading would not."""


class Figure(NamedTuple):
    """One person in a clinic. A figure never changes: `player.change` puts another in its place."""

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
    marks: tuple[str, ...] = ()
    """Words that an expansion has put on it, such as `LYING_DOWN`. They stay until it takes them off."""
    doors: tuple[str, ...] = ()
    """For a hire who has yet to come in: the entrances and helipads that stood then (HIRE-4). Empty means any."""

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


class Route(NamedTuple):
    """One walk through a clinic, with what it costs."""

    path: Path
    """The places from start to end."""
    time: int
    """Before triage."""
    ordinary_time: int
    """What it would take someone who walks at the usual pace."""
    popularity: int = 0
    met: tuple[Figure, ...] = ()
    """Those who cost Popularity on the way."""
    exempt: tuple[Figure, ...] = ()
    """Those who are met at the end and cost nothing."""

    @property
    def title(self) -> str:
        return " → ".join(map(place_title, self.path))


class Role(OneOfAKind):
    """What is true of every figure of one sort. Unless told otherwise, it walks like staff and stays in any module."""

    name: ClassVar[str]
    """As in moves and positions: lower case, with hyphens."""
    title: ClassVar[str]
    colour: ClassVar[str] = "#8d99ae"
    """The colour of its pawn, if it has no level."""
    sign: ClassVar[str] = ""
    """A letter or two to draw on its pawn. Left out, it is the first of its title."""
    has_level: ClassVar[bool] = False
    has_service: ClassVar[bool] = False
    service: ClassVar[str] = ""
    """The service of a patient who always needs the same one."""
    one_to_a_clinic: ClassVar[bool] = False
    cars: ClassVar[int] = 1
    """How many cars a position parks for each."""
    counts_as: ClassVar[str | None] = None
    """Whose share of a room's capacity it takes: `patients`, `doctors`, `nurses` or `orderlies`."""
    is_patient: ClassVar[bool] = False
    is_staff: ClassVar[bool] = False
    is_medical_staff: ClassVar[bool] = False
    leaves_queue: ClassVar[bool] = True
    """Whether it can be sent from the Notepad back to the bag."""
    queue_ruling: ClassVar[str] = ""
    """If it can't: the ruling that sends back another patient in its place."""
    company_ruling: ClassVar[str] = ""
    """The ruling by which it spoils another patient's privacy, if it takes one."""
    stand_in_ruling: ClassVar[str] = ""
    """The ruling by which it takes a nurse's place only beside a real one."""
    goes_straight_to_outpatients: ClassVar[bool] = False
    one_in_university: ClassVar[bool] = False
    """For a doctor from the bag: others of its sort are set aside while the university has one."""
    walks_out: ClassVar[bool] = False
    one_trip: ClassVar[Refusal | None] = None
    """Set if it moves once only, and by a verb of its own: why the ordinary verbs won't do."""
    staying_rule: ClassVar[str] = "MOVE-9"
    waiting_rule: ClassVar[str] = "HIRE-4"
    """What keeps it from a way in that was built while it waited."""
    own_care: ClassVar[Refusal | None] = None
    """For a patient who is not treated in the ordinary ways: how it is treated instead."""
    can_go_without_a_place: ClassVar[bool] = False
    """Whether a position may have more of them than its rooms hold."""

    @cached_property
    def names(self) -> tuple[str, ...]:
        return (self.name, *(f"{colour}-{self.name}" for colour in COLOURS if self.has_level))

    @cached_property
    def titles(self) -> tuple[str, ...]:
        return (self.title, *(f"{colour} {self.title}" for colour in COLOURS if self.has_level))

    def __repr__(self) -> str:
        return self.name

    def staying_refusal(self, state: ClinicState, player: Player, figure: Figure, place: str) -> Refusal | None:
        """Why it can't be there when Move ends, however empty the place is."""
        if place in player.layout.modules:
            return None
        return Refusal(self.staying_rule, f"The {figure.title} must be in a module when Move ends, not {at(place)}.")

    def ward_refusal(self, state: ClinicState, player: Player, figure: Figure, place: str) -> Refusal | None:
        """MOVE-8: a patient stays in pre-admissions, or in a working treatment or operating room of its service."""
        layout, rule = player.layout, figure.role.staying_rule
        if place in SERVICE_AWAITED:
            return None
        if (tile := layout.tiles.get(place)) not in (TREATMENT_ROOM, OPERATING_ROOM):
            where = f"in {a_tile(tile)}" if tile and place in layout.modules else at(place)
            return Refusal(rule, f"A {figure.role.title} can't stay {where}: it needs a working room of its service.")
        if place not in layout.working_rooms:
            return layout.why_idle(place)
        service = layout.working_rooms[place]
        if service == figure.service or any(
            expansion.any_room_serves(state, figure.service) for expansion in state.expansions
        ):
            return None
        needs = f"needs {figure.service.title()}" if figure.service else "has no service"
        return Refusal(rule, f"This patient {needs}, but the room on {place} is {service.title()}.")

    def uses_helipads(self, state: ClinicState, figure: Figure) -> bool:
        return True

    def keeps_its_entrance(self, state: ClinicState) -> bool:
        """Whether, waiting on an entrance, it must come in by that one."""
        return False

    def own_routes(self, state: ClinicState, player: Player, figure: Figure, end: str) -> list[Route] | None:
        """If it doesn't just take the quickest: the routes that no other beats on both Time and Popularity."""
        return None

    def priced(self, state: ClinicState, player: Player, figure: Figure, route: Route) -> Route:
        """What a route that is costed at the usual pace comes to for this figure."""
        return route

    def hiring_price(self, state: ClinicState, slot_price: int) -> int:
        """For a doctor in the university (HIRE-2)."""
        return slot_price

    def nurses_for(self, state: ClinicState, figure: Figure, level: int) -> int:
        """For a doctor: the nurses it takes to treat an illness of this level. CARE-2: in either direction."""
        return abs(figure.level - level) * state.rules.nurses_per_level

    def is_company(self, state: ClinicState) -> bool:
        """Whether it counts as another patient in the room, for someone who must be treated alone."""
        return self.is_patient

    def listening_refusal(self, state: ClinicState, player: Player, figure: Figure) -> Refusal | None:
        """Why this member of the medical staff can't give a patient a hearing, though not busy."""
        return None

    def salary(self, state: ClinicState, player: Player, figure: Figure) -> tuple[str, int] | None:
        """The rule and the amount, if the figure is paid."""
        return None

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
    is_staff = can_go_without_a_place = True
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
        return self.ward_refusal(state, player, figure, place)

    def score(self, state: ClinicState, player: Player, figure: Figure) -> tuple[str, int]:
        return "SCORE-5", -state.rules.patient_penalties[figure.level - 1]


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


def add_roles(*roles: Role) -> None:
    ROLES.update((role.name, role) for role in roles)
    figures_by_name.cache_clear()


DOCTOR, NURSE, ORDERLY, PATIENT = Doctor(), Nurse(), Orderly(), Patient()
add_roles(DOCTOR, NURSE, ORDERLY, PATIENT)

"""What the hooks of other people's expansions bring a clinic in each round, in dollars."""

from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.grid import OUTSIDE
from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, PATIENT, RED, WHITE, YELLOW, Figure, Role
from clinicplay.clinic.rules.expenses import total
from clinicplay.core.watched import BrokenExpansion, is_ours
from clinicplay.solvers.clinic.quick.trials import takings
from clinicplay.solvers.clinic.strangers import play_hooks
from clinicplay.solvers.clinic.survey import Survey

_SORTS = (*product((PATIENT, DOCTOR), range(WHITE, RED + 1)), (NURSE, 0), (ORDERLY, 0))
_IN_ADMIN = ("admin_begins", "patients_worsened", "before_turn_order", "admin_ends")
_HOOKS = ("move_begins", "move_ends", "business_begins", "care_begins", "care_ends", *_IN_ADMIN)


class Lodging(NamedTuple):
    """An expansion's module that pays for one sort of person who ends Move in it."""

    room: str
    role: Role
    level: int
    places: int
    rent: float
    """For each of them, in a round."""
    rent_in_admin: float
    """The part of it that comes after Patient Care."""
    is_spared: bool
    """Whether Admin leaves them as they are."""


def brought_by_hooks(survey: Survey) -> float:
    """To this layout with a usual round's people in its first ward."""
    return _brought(survey, _usual_people(survey)) if _strangers(survey) else 0


@lru_cache(maxsize=1024)
def lodgings_of(survey: Survey) -> tuple[Lodging, ...]:
    """Each sort of person is stood in each module of other people's expansions, to see what the hooks then pay."""
    names = [component.name for expansion in _strangers(survey) for component in expansion.components]
    rooms = [room for room, tile in survey.layout.tiles.items() if tile in names and room in survey.layout.modules]
    people, found = _usual_people(survey), []
    for room, (role, level) in product(rooms, _SORTS):
        guest = Figure(role, room, level, survey.state.services[0] if role is PATIENT else "")
        if not (places := survey.stays(guest).get(room)):
            continue
        rent, later = (
            _brought(survey, [*people, guest], hooks)
            - _brought(survey, [*people, guest._replace(place=OUTSIDE)], hooks)
            for hooks in (_HOOKS, _IN_ADMIN)
        )
        state, player = survey.peopled([guest])
        if rent > 0:
            is_spared = any(expansion.is_spared(state, player, guest) for expansion in state.expansions)
            found.append(Lodging(room, role, level, places, rent, later, is_spared))
    return tuple(found)


def _strangers(survey: Survey) -> list[Expansion]:
    return [expansion for expansion in survey.state.expansions if not is_ours(type(expansion))]


def _usual_people(survey: Survey) -> list[Figure]:
    people = list(survey.player.people)
    for room, service in list(survey.layout.working_rooms.items())[:1]:
        people += [Figure(PATIENT, room, level, service) for level in (WHITE, YELLOW)]
        people += [Figure(DOCTOR, room, WHITE), Figure(DOCTOR, room, WHITE), Figure(NURSE, room)]
    return people


def _brought(survey: Survey, people: list[Figure], hooks: tuple[str, ...] = _HOOKS) -> float:
    state, player = survey.peopled(people[:])
    seat, worth = player.seat, -takings(state, player.seat)
    # This clinic is made up, so a hook may fail on it. One that fails in real play is reported there.
    for expansion in _strangers(survey):
        with suppress(BrokenExpansion):
            worth -= total(expansion.other_expenses(state, player))
        play_hooks(state, seat, [expansion], hooks)
    return worth + takings(state, seat)

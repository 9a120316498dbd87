"""What the program of the future can't see of a clinic, in dollars, by the expert's weights."""

from functools import lru_cache
from operator import mul

from clinicplay.bots.clinic.expert.weights import Weights
from clinicplay.bots.clinic.facilities import facilities_of
from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, PATIENT, WHITE
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.tiles import LABORATORY
from clinicplay.solvers.clinic.quick.cars import plots_of
from clinicplay.solvers.clinic.survey import Survey

USUAL_WALK = 2


@lru_cache(maxsize=4096)
def running(survey: Survey, time_price: float, weights: Weights, rounds: int, has_assistant: bool) -> float:
    """What the program can't see of a layout, for each round: the bonuses of its rooms, and the walks between."""
    facilities, walking = facilities_of(survey), time_price * weights.walks
    margins = sorted((bonus - walking * (walk - USUAL_WALK) for bonus, walk in facilities.bonuses), reverse=True)
    treatments = weights.treatments + weights.late_treatments / rounds
    uses = [min(0.85, max(0.15, 0.3 + 0.5 * (treatments - bed))) for bed in range(len(margins))]
    crossings = (
        (weights.crossings + has_assistant * weights.assistant_walks) * (facilities.spread - USUAL_WALK)
        if len(margins) > 2
        else 0
    )
    return sum(map(mul, margins, uses)) + facilities.extras + time_price * (facilities.relief - crossings)


@lru_cache(maxsize=4096)
def worth_of_layout(survey: Survey, weights: Weights, later_rounds: int) -> float:
    layout, rules, facilities = survey.layout, survey.state.rules, facilities_of(survey)
    grid, wards, plots = layout.grid, layout.working_treatment_rooms, plots_of(layout)
    free = grid.floors[0].difference(layout.tiles)
    gardens = sum([layout.gardens_by(room) for room in wards])
    sites = sum([len(free.intersection(grid.beside[room])) for room in wards])
    each_round = (
        weights.door * facilities.queue_points
        + weights.ward * len(wards)
        + weights.service * len(facilities.beds)
        + weights.theatre * rules.operating_room_help * (len(layout.working_rooms) - len(wards))
        + weights.laboratory * rules.laboratory_gain * len(layout.spaces_with(LABORATORY))
        + weights.triage * facilities.relief
        + weights.conveyor * bool(layout.conveyors)
        + rules.garden_bonus * (weights.garden * gardens + weights.garden_site * sites)
    )
    once = weights.kerb * plots.kerbs + weights.plot * len(plots.pairs) + weights.place_to_park * facilities.parking
    return once + later_rounds * each_round


def worth_of_people(player: Player, weights: Weights) -> float:
    """For weighing a real hire or admission against the program's, which are had in fractions."""
    worth = 0.0
    for figure in player.people:
        if (role := figure.role) is PATIENT:
            worth += weights.own_patient + weights.own_illness * (figure.level - WHITE)
        elif role is DOCTOR:
            worth += weights.own_doctor
        elif role is NURSE:
            worth += weights.own_nurse
        elif role is ORDERLY:
            worth += weights.own_orderly
    return worth

"""Build, Hire and Admit Patients: what each move would add to the outlook, best first."""

from collections.abc import Iterator

from clinicplay.bots.greedy.outlook import Outlook
from clinicplay.bots.greedy.projects import ANY_HUB, Build, extended, ideas, premises_of
from clinicplay.clinic.expansions.clinic_addict import UNBOUGHT, Addiction
from clinicplay.clinic.expansions.little_blue_pills import ELDER
from clinicplay.clinic.expansions.medical_capsules import capsule_price
from clinicplay.clinic.model.grid import PRE_ADMISSIONS
from clinicplay.clinic.model.people import PATIENT, Figure, figures_by_name
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Decision
from clinicplay.clinic.model.tiles import ENTRANCE, HUB_OF, SUPPLY_ROOM
from clinicplay.clinic.rules.admit import Admitting, queue_points, spot_of
from clinicplay.clinic.rules.build import Building, cost_of, sale_refusal
from clinicplay.clinic.rules.hire import Hiring, offer
from clinicplay.clinic.rules.placement import Sites
from clinicplay.core.moves import Move
from clinicplay.solvers.clinic.survey import allows

Ranked = list[tuple[float, Move]]

_PINK_CAPSULE_WORTH = 60
_DOCTORS_TO_COME = 1.0
"""It builds for the staff that it will have. Otherwise rooms wait for doctors, and doctors for rooms."""
_POINT_WORTH = 0.5
"""Of the best admission, what a queue point is worth that goes on a shift instead."""
_SECOND_BEST = 0.6
"""How much of the runner-up's gain an action is expected to add to the best move's."""


def _ranked(gains: Ranked) -> Ranked:
    return sorted(gains, key=lambda entry: -entry[0])


def builds(state: ClinicState, player: Player) -> Ranked:
    outlook, sites = Outlook(state, player, _DOCTORS_TO_COME), Sites(player.layout, player.cars)
    survey, people, means, gains = outlook.survey, outlook.people, outlook.means, Ranked()
    now = outlook.worth(survey, people, means)
    for steps, cost in _feasible(outlook, sites):
        gain = outlook.worth(extended(survey, steps), people, means, cost) - now
        gains.append((gain + outlook.time_saved_by(steps[0][0]), Move(("build", *steps[0]))))
    return _ranked(gains)


def _feasible(outlook: Outlook, sites: Sites) -> Iterator[tuple[tuple[Build, ...], int]]:
    """For each sort of project, the first way to build it that this action can finish, and its cost."""
    state, player = outlook.state, outlook.player
    grid, hub = player.layout.grid, _hub_to_buy(state, player)
    builds_left = state.pending(Building).builds_left(state, grid)
    blocked = {space for car in player.cars for space in grid.borders.get(car, ())}
    for ways in ideas(outlook.survey):
        # A supply room comes with its treatment room, and so takes no build.
        for way in ways:
            if sum(tile != SUPPLY_ROOM for tile, _ in way) > builds_left or (way[0][0] == ANY_HUB and not hub):
                break
            steps = ((hub, way[0][1]), *way[1:]) if way[0][0] == ANY_HUB else way
            if any(space in blocked or sale_refusal(state, player, tile) for tile, space in steps[1:]):
                continue
            tile, place = steps[0]
            if sale_refusal(state, player, tile):
                break
            if sites.entrance_refusal(place) if tile == ENTRANCE else place not in sites.open_for(tile):
                continue
            cost = sum(cost_of(state, player, *build) for build in steps)
            if cost <= player.money and allows(state, Move(("build", tile, place))):
                yield steps, cost
            break


def _hub_to_buy(state: ClinicState, player: Player) -> str:
    """The service with the fewest hubs here and at the table, and then the longest queue."""
    everywhere = [tile for other in state.players.values() for tile in other.layout.tiles.values()]
    own = list(player.layout.tiles.values())
    for_sale = [service for service in state.services if not sale_refusal(state, player, HUB_OF[service])]
    for_sale.sort(key=lambda s: (own.count(HUB_OF[s]), everywhere.count(HUB_OF[s]), -len(state.queues[s])))
    return HUB_OF[for_sale[0]] if for_sale else ""


def hires(state: ClinicState, player: Player) -> Ranked:
    outlook, gains = Outlook(state, player), dict[object, tuple[float, Move]]()
    survey, people, means = outlook.survey, outlook.people, outlook.means
    now = outlook.worth(survey, people, means)
    # Of equal doctors, the last is the cheapest.
    for move in reversed(state.legal_moves()):
        if move.verb == "hire":
            figure, cost, _ = offer(state, *move.args)
            if figure not in gains:
                gains[figure] = outlook.worth(survey, (*people, figure), means, cost) - now, move
        elif move.verb == "buy-capsule":
            stocked = means._replace(capsules=(*means.capsules, move[1]))
            gains[move] = outlook.worth(survey, people, stocked, capsule_price(state, move[1])) - now, move
    return _ranked(list(gains.values()))


def admissions(state: ClinicState, player: Player) -> Ranked:
    outlook, gains = Outlook(state, player), Ranked()
    survey, people, means = outlook.survey, outlook.people, outlook.means
    now = outlook.worth(survey, people, means)

    def gain_of(piece: str, service: str) -> float:
        patient = figures_by_name()[piece]._replace(place=PRE_ADMISSIONS[service], service=service)
        return outlook.worth(survey, (*people, patient), means) - now

    served = [service for service in state.queues if survey.stays(Figure(PATIENT, service=service))]
    for service in served:
        if allows(state, move := Move(("admit", service))):
            gains.append((gain_of(state.queues[service][0], service), move))
    if (points := state.pending(Admitting).points) > 1 and len(player.cars) < premises_of(survey).parking:
        point = max([0.0, *(gain for gain, _ in gains)]) * _POINT_WORTH + 1
        for move in state.verbs["shift"].legal(state, player):
            (source, index), (service, to) = spot_of(move[1]), spot_of(move[2])
            is_forward = to == 0 or (source == service and to < index and ELDER.name in state.queues[service][:index])
            if is_forward and service in served and to + 1 < points:
                gains.append((gain_of(state.queues[source][index], service) - point * (to + 1), move))
    if player.parts.get(Addiction, Addiction(capsule="")).capsule == UNBOUGHT:
        pink = state.verbs["buy-pink-capsule"].legal(state, player)
        gains += [(_PINK_CAPSULE_WORTH, move) for move in pink[:1]]
    return _ranked(gains)


def choices(state: ClinicState, player: Player) -> Ranked:
    """Each action is judged by its best two moves, as if it were this player's turn to take it."""
    seat, gains = player.seat, Ranked()
    points = queue_points(state, player)
    steps: dict[str, Decision] = {"build": Building(seat), "hire": Hiring(seat), "admit": Admitting(seat, points)}
    trial = state.copy()
    for action in state.actions_left(player):
        trial.agenda = [steps[action]]
        moves = RANKINGS[type(steps[action])](trial, player)
        best, second, *_ = *(max(0.0, gain) for gain, _ in moves), 0.0, 0.0
        if action == "admit":
            second = max(second, best / 2) * (points - 1)
        gains.append((best + second * _SECOND_BEST, Move(("choose", action))))
    return _ranked(gains)


RANKINGS = {Building: builds, Hiring: hires, Admitting: admissions}

"""A position reduced to the counts that the programme of the future is given."""

from collections.abc import Hashable
from functools import lru_cache

from clinicplay.bots.clinic.expert.future import LEVELS
from clinicplay.bots.clinic.facilities import facilities_of
from clinicplay.clinic.model import tiles
from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, PATIENT, Figure, figures_by_name
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.solvers.clinic.quick.cars import plots_of
from clinicplay.solvers.clinic.survey import Survey

Stock = dict[Hashable, float]

PLENTY = 50
_SHARE_WITH_RIVALS = 1.05
"""Of an even share of what the table competes for."""
_FURTHER_BACK = 0.7
"""How much less a patient counts as in sight, for each space from the front of its queue."""
_MOST_DOORS = 4
_NO_WARD = 0.5
"""The share of a queue that is counted on while the clinic has no bed for it."""
_BEFORE_RIVALS = 0.75
"""The share of the patients in sight whom rivals are expected to leave."""
_PAST_A_CLOG = 0.4
"""The share of a queue's patients who can be had from behind someone who never leaves it."""


def stock_of(state: ClinicState, player: Player, survey: Survey) -> Stock:
    """Between two actions, or after the last."""
    stock = _built(survey) | _on_offer(state, player)
    for figure in player.people:
        role, keys = figure.role, list[Hashable]()
        if role is PATIENT:
            service = ward_of(state, player, figure)
            keys = [("patients", service, figure.level), *[("bedded", service)] * player.is_inside(figure)]
        elif role in (DOCTOR, NURSE, ORDERLY):
            keys = [("doctors", figure.level) if role is DOCTOR else role.counts_as]
        for key in keys:
            stock[key] = stock.get(key, 0) + 1
        stock["parking"] += bool(keys)
    stock["parking"] -= len(player.cars)
    stock["money"], stock["income"] = player.money - player.income, player.income
    stock["treatments"] = PLENTY
    for patient in player.treated:
        stock["treated", patient.level] = stock.get(("treated", patient.level), 0) + 1
    for service in state.services:
        is_clogged = state.expansions and any(
            not figures_by_name()[piece].role.leaves_queue for piece in state.queues[service]
        )
        stock["open", service] = (_PAST_A_CLOG if is_clogged else 1) * (1 if ("beds", service) in stock else _NO_WARD)
        hubs = state.stacks.get(tiles.HUB_OF[service], 0)
        stock["left", service] = 2 * (hubs + stock.get(("sites", service), 0))
    stock["actions"] = left = actions_to_come(state, player)
    for action in state.actions_left(player) if left else ():
        stock["may", action] = state.rules.same_action_limit - player.actions.count(action)
    nurses = stock.get("nurses", 0) + stock["operating rooms"] * state.rules.operating_room_help
    nurses += min(state.nurses, left, stock.get(("may", "hire"), 0))
    stock["teams of", 2], stock["teams of", 3] = nurses // 2, nurses // 3
    stock |= {("students", level): PLENTY for level in LEVELS}
    return stock | _in_sight(state, left, stock)


def actions_to_come(state: ClinicState, player: Player) -> int:
    return state.rules.actions_per_round - len(player.actions) if state.phase in ("Setup", "Actions") else 0


def ward_of(state: ClinicState, player: Player, patient: Figure) -> str:
    """The service whose beds a patient will take. One from a queue that has no hubs may take any."""
    service = player.layout.working_rooms.get(patient.place, patient.service)
    return service if service in state.services else state.services[0]


@lru_cache(maxsize=1024)
def _built(survey: Survey) -> Stock:
    layout, facilities = survey.layout, facilities_of(survey)
    grid, rooms = layout.grid, layout.working_rooms
    stock: Stock = {("beds", service): beds for service, beds in facilities.beds.items()}
    for hub in layout.hubs:
        free = [space for space in grid.beside[hub] if space not in layout.tiles]
        sites = sum(not grid.floor[space] or grid.beneath[space] in layout.modules for space in free)
        key = "sites", tiles.HUB_SERVICE[layout.tiles[hub]]
        stock[key] = stock.get(key, 0) + sites
    by_rooms = {space for room in layout.working_treatment_rooms for space in grid.beside[room]}
    return stock | {
        "operating rooms": sum(layout.tiles[room] == tiles.OPERATING_ROOM for room in rooms),
        "laboratories": len(layout.spaces_with(tiles.LABORATORY)),
        "outpatient services": len(layout.spaces_with(tiles.OUTPATIENT_SERVICES)),
        "supply rooms": len(layout.spaces_with(tiles.SUPPLY_ROOM)),
        "parking": facilities.parking,
        "upkeep": facilities.upkeep,
        "relief": facilities.relief,
        ("left", "plots"): len(plots_of(layout).pairs),
        ("left", "sites by hubs"): min(1, sum(stock.get(("sites", service), 0) for service in tiles.HUB_OF)),
        ("left", "ground"): len(grid.floors[0].difference(layout.tiles)),
        ("left", "entrances"): max(0, _MOST_DOORS - len(layout.entrances)),
        ("left", "gardens"): 1 + len((by_rooms & grid.floors[0]).difference(layout.tiles)),
    }


def _on_offer(state: ClinicState, player: Player) -> Stock:
    share, stacks = min(1, _SHARE_WITH_RIVALS / len(state.seats)), state.stacks
    levels = [doctor.level for doctor in state.university if doctor and doctor.role is DOCTOR]
    patients = sum(state.patient_bag.values()) + sum(map(len, state.queues.values()))
    return {
        **{("university", level): levels.count(level) for level in LEVELS},
        "gaps": state.university.count(None),
        "nurses on offer": state.nurses,
        ("left", "doctors"): sum(state.doctor_bag.values()) * share,
        ("left", "patients"): patients * share,
        ("left", "orderlies"): state.orderlies * share,
        ("left", "supply rooms"): stacks.get(tiles.SUPPLY_ROOM, 0),
        ("left", "operating rooms"): min(1, stacks.get(tiles.OPERATING_ROOM, 0)) * share,
        ("left", "laboratories"): min(1, stacks.get(tiles.LABORATORY, 0)) * share,
    }


def _in_sight(state: ClinicState, actions: int, built: Stock) -> Stock:
    """The patients whom this round's other actions could admit: those on the Notepad, and the draws to come."""
    stock: Stock = {}
    bag = max(1, sum(state.patient_bag.values()))
    for service, queue in state.queues.items() if actions else ():
        draws = min(actions, state.rules.queue_length - len(queue), bag / len(state.queues))
        for level in LEVELS:
            name = PATIENT.names[level]
            seen = sum(_FURTHER_BACK ** max(0, place - 1) for place, piece in enumerate(queue) if piece == name)
            key = "in sight", service if service in state.services else state.services[0], level
            share = (_BEFORE_RIVALS if state.seats[1:] else 1) * (1 if ("beds", key[1]) in built else _NO_WARD)
            seen += _FURTHER_BACK * draws * state.patient_bag.get(name, 0) / bag
            stock[key] = stock.get(key, 0) + share * seen
    return stock

"""A position reduced to the counts that the program of the future is given."""

from collections import Counter
from collections.abc import Hashable
from functools import lru_cache

from clinicplay.bots.clinic.expert.future import LEVELS, MOST_DOORS, PLENTY, Stock
from clinicplay.bots.clinic.expert.offers import on_offer
from clinicplay.bots.clinic.facilities import facilities_of
from clinicplay.clinic.model import tiles
from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, PATIENT, RED, Figure, Role
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ACTIONS, ClinicState
from clinicplay.solvers.clinic.quick.cars import plots_of
from clinicplay.solvers.clinic.survey import Survey

_USUAL_DOORS = 4
_COUNTED_AS: dict[Role, str] = {NURSE: "nurses", ORDERLY: "orderlies"}
_UNDECIDED: Stock = {("students", level): PLENTY for level in LEVELS} | {"treatments": PLENTY}


def stock_of(state: ClinicState, player: Player, survey: Survey) -> Stock:
    """Between two actions, or after the last. `with_actions` completes it."""
    built, left = _built(survey), actions_to_come(state, player)
    stock = built | _UNDECIDED | on_offer(state, player, left)
    modules, heads = player.layout.modules, 0
    for figure in player.people:
        role = figure.role
        if role is PATIENT:
            ward = ward_of(state, player, figure)
            key: Hashable = "patients", ward, figure.level
            if figure.place in modules:
                stock["bedded", ward] = stock.get(("bedded", ward), 0) + 1
        elif not (key := ("doctors", figure.level) if role is DOCTOR else _COUNTED_AS.get(role)):
            continue
        stock[key], heads = stock.get(key, 0) + 1, heads + 1
    stock["parking"] += heads - len(player.cars)
    stock["money"], stock["income"] = player.money - player.income, player.income
    for patient in player.treated:
        stock["treated", patient.level] = stock.get(("treated", patient.level), 0) + 1
    for service in state.services:
        hubs = state.stacks.get(tiles.HUB_OF[service], 0)
        stock["left", service] = 2 * (hubs + built.get(("sites", service), 0))
    stock["actions"] = left
    return stock


def with_actions(
    stock: Stock, state: ClinicState, player: Player, needs: tuple[int, ...], whole: tuple[str, ...] = ()
) -> Stock:
    """The round's other actions are these, or else any shares of those that are allowed."""
    stock, left, rules = stock.copy(), stock["actions"], state.rules
    for action in ACTIONS if left else ():
        stock["may", action] = 0 if whole else max(0, rules.same_action_limit - player.actions.count(action))
        stock["must", action] = whole.count(action)
    hires = int(min(left, stock.get(("may", "hire"), 0))) + whole.count("hire")
    nurses = stock.get("nurses", 0) + stock["operating rooms"] * rules.operating_room_help
    nurses += min(state.nurses, hires * rules.helpers_per_hire)
    stock["teams of", 2], stock["teams of", 3] = nurses // 2, nurses // 3
    for service in state.services if stock["operating rooms"] and len(state.queues) == len(state.services) else ():
        if not (stock.get(("patients", service, RED)) or (left and stock.get(("in sight", service, RED), 0) > 0.5)):
            nurses -= stock.get(("operating rooms", service), 0) * rules.operating_room_help
    new, teams = float(hires * rules.doctors_per_hire), 0.0
    for level in reversed(LEVELS):
        hired = min(new, stock["university", level])
        doctors, need = stock.get(("doctors", level), 0) + hired, needs[RED - level]
        led = min(doctors, nurses // need) if need else doctors
        new, nurses, teams = new - hired, nurses - led * need, teams + led
    stock["teams for red"] = teams
    return stock


def actions_to_come(state: ClinicState, player: Player) -> int:
    return state.rules.actions_per_round - len(player.actions) if state.phase in ("Setup", "Actions") else 0


def ward_of(state: ClinicState, player: Player, patient: Figure) -> str:
    """The queue that a patient is counted with: that of its bed, or else its own."""
    service = player.layout.working_rooms.get(patient.place, patient.service)
    return service if service in state.queues else state.services[0]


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
    stock |= Counter(("operating rooms", rooms[room]) for room in rooms if layout.tiles[room] == tiles.OPERATING_ROOM)
    by_rooms = {space for room in layout.working_treatment_rooms for space in grid.beside[room]}
    return stock | {
        "operating rooms": sum(layout.tiles[room] == tiles.OPERATING_ROOM for room in rooms),
        "laboratories": len(layout.spaces_with(tiles.LABORATORY)),
        "outpatient services": len(layout.spaces_with(tiles.OUTPATIENT_SERVICES)),
        "supply rooms": len(layout.spaces_with(tiles.SUPPLY_ROOM)),
        "parking": facilities.parking,
        "upkeep": facilities.upkeep,
        "relief": facilities.relief,
        ("doors", min(MOST_DOORS, len(layout.doors))): PLENTY,
        ("left", "plots"): len(plots_of(layout).pairs),
        ("left", "sites by hubs"): min(1, sum(stock.get(("sites", service), 0) for service in tiles.HUB_OF)),
        ("left", "ground"): len(grid.floors[0].difference(layout.tiles)),
        ("left", "entrances"): max(0, _USUAL_DOORS - len(layout.entrances)),
        ("left", "gardens"): 1 + len((by_rooms & grid.floors[0]).difference(layout.tiles)),
    }

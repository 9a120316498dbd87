"""Each rule that revision 1 played differently, in the order of a round. Importing this puts them in place."""

from collections.abc import Iterable
from dataclasses import dataclass

from clinicplay.clinic.expansions import clinic_addict, little_blue_pills, medical_capsules, nursing_assistant
from clinicplay.clinic.model import layout as layouts
from clinicplay.clinic.model import state as states
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.people import DOCTOR, ORDERLY, PATIENT, Figure, at
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.revisable import replaces
from clinicplay.clinic.model.state import ClinicState, added
from clinicplay.clinic.model.steps import Decision, Do, Verb, Words
from clinicplay.clinic.model.tiles import GARDEN, SUPPLY_ROOM, TREATMENT_ROOM
from clinicplay.clinic.rules import (
    admin,
    build,
    capacity,
    care,
    dead_ends,
    ending,
    expenses,
    move,
    placement,
    scoring,
    solo,
    trips,
)
from clinicplay.clinic.rules import round as rounds
from clinicplay.clinic.rules.parking import arrive, leave
from clinicplay.clinic.rules.setup import main_board, opening
from clinicplay.clinic.settings.base import ANY
from clinicplay.core.moves import Refusal
from clinicplay.core.seats import Seats
from clinicplay.core.state import Prompt
from clinicplay.core.words import counted

_PARTNER = {TREATMENT_ROOM: SUPPLY_ROOM, SUPPLY_ROOM: TREATMENT_ROOM}

# Rules that it didn't have.
replaces(opening.stack_the_discs, 1)(lambda state: None)
replaces(solo.has_goals, 1)(lambda options: False)
replaces(main_board.never_for_sale, 1)(lambda state: [])
replaces(opening.doorway_refusal, 1)(lambda layout, component, where: None)
replaces(opening.offer_reparking, 1)(lambda state, seat, space: None)
replaces(placement.entrance_site_refusal, 1)(lambda layout, side: None)
replaces(build.new_parking, 1)(lambda state, step: None)
replaces(trips.is_held, 1)(lambda state, player, figure: False)
replaces(states.report_popularity, 1)(lambda state, player: None)
replaces(little_blue_pills.waiting_refusal, 1)(lambda state: None)
replaces(clinic_addict.must_come_in, 1)(lambda state: False)
replaces(nursing_assistant.is_on_its_first_entrance, 1)(lambda state: False)
replaces(medical_capsules.discard_unsold, 1)(lambda state: None)

# Rules that it had more or less of.
replaces(placement.kept_clear_by_cars, 1)(lambda layout, tile: True)
replaces(placement.spaces_for_stops, 1)(lambda layout: layout.walkable)
replaces(layouts.steps_from_helipad, 1)(lambda layout, helipad: [layout.grid.beneath[helipad]])
replaces(capacity.hub_capacity, 1)(lambda state: (0, ANY, ANY, ANY))
replaces(care.earns_room_bonuses, 1)(lambda state, player, room: True)
replaces(rounds.buying_order, 1)(lambda state: state.turn_order)
replaces(admin.research_is_rewarded, 1)(lambda state, before, after: after.level > before.level)


@replaces(opening.bring_bonus_person, 1)
def _bonus_people_came_from_the_main_board(state: ClinicState, seat: str, figure: Figure) -> None:
    if figure.role is ORDERLY:
        state.orderlies = max(0, state.orderlies - 1)
    elif figure.role is PATIENT:
        state.patient_bag = added(state.patient_bag, figure.name, -min(1, state.patient_bag[figure.name]))
    arrive(state, seat, figure)


@replaces(layouts.spaces_without_kerbs, 1)
def _gardens_kept_cars_away(layout: Layout) -> set[str]:
    return {*layout.modules, *layout.spaces_with(GARDEN)}


@replaces(build.builds_left, 1)
def _one_pair_of_rooms_took_one_build(state: ClinicState, step: build.Building) -> int:
    beside = _beside_new(state, step, TREATMENT_ROOM)
    is_paired = any(tile == SUPPLY_ROOM and space in beside for tile, space in step.built)
    return state.rules.builds_per_action + is_paired - len(step.built)


@replaces(build.bonus_builds, 1)
def _either_room_of_the_pair_could_come_last(state: ClinicState, step: build.Building) -> dict[str, set[str]]:
    if len(step.built) != state.rules.builds_per_action or build.builds_left(state, step):
        return {}
    return {room: spaces for room, partner in _PARTNER.items() if (spaces := _beside_new(state, step, partner))}


def _beside_new(state: ClinicState, step: build.Building, tile: str) -> set[str]:
    adjacent = state.players[step.seat].layout.grid.adjacent
    return {space for built, room in step.built if built == tile for space in adjacent[room]}


@replaces(dead_ends.surplus_orderlies, 1)
def _one_orderly_stayed_for_each_supply_room(state: ClinicState, player: Player) -> list[Figure]:
    layout, orderlies = player.layout, player.every(ORDERLY)
    orderlies.sort(key=lambda orderly: (player.is_inside(orderly), orderly.place not in layout.hubs))
    return orderlies[: max(0, len(orderlies) - len(layout.spaces_with(SUPPLY_ROOM)))]


@replaces(move.ending_refusal, 1)
def _elders_came_in_only_to_beds_left_over(state: ClinicState, player: Player) -> Refusal | None:
    staying = player.people[:]
    for orderly in dead_ends.surplus_orderlies(state, player):
        staying.remove(orderly)
    if refusal := state.pending(move.Moving).rooms.misplaced(state, player, staying):
        return refusal
    if all(player.is_inside(elder) for elder in player.every(little_blue_pills.ELDER)):
        return None
    for room in little_blue_pills.wards(player):
        patients = sum(figure.role.counts_as == "patients" for figure in player.people_in(room))
        if patients < capacity.capacity(state, player, room, "patients")[0]:
            return Refusal("LBP-12", f"A Lively Elder can't be left waiting while the room on {room} has space.")
    return None


@replaces(expenses.settle_the_bill, 1)
def _unpaid_staff_were_dismissed(state: ClinicState, player: Player) -> None:
    if expenses.total(expenses.salaries(state, player)) > player.money:
        state.then(Dismissing(player.seat), Do(expenses.pay_expenses, player.seat))
        return
    expenses.pay_salaries(state, player)
    if owed := expenses.pay_upkeep(state, player):
        wording = "{who} leaves ${unpaid} of upkeep unpaid, and loses {popularity} Popularity."
        state.adjust("PAY-7", player, wording, popularity=-owed * state.rules.unpaid_upkeep_penalty, unpaid=owed)
    for line in expenses.other_expenses(state, player):
        if line.rule != "LBP-27" or line.amount <= player.money:
            expenses.pay(state, player, line.rule, "{who} pays ${money} for {what}", line.amount, line.what)
        else:
            state.announce("LBP-A11", player, "{who} can't pay to keep the blue capsule.")
            player.put(player.part(little_blue_pills.Cabinet)._replace(has_capsule=False))
            little_blue_pills.return_capsule(state, player.seat)


class Dismiss(Verb):
    usage = "dismiss WHO PLACE"

    def options(self, state: ClinicState, player: Player) -> Iterable[Words]:
        return dict.fromkeys((figure.name, figure.place) for figure in player.people if figure.role.is_staff)

    def refusal(self, state: ClinicState, player: Player, name: str, place: str) -> Refusal | None:
        figure = next(player.named(name, place), None)
        if figure is None:
            return player.absence(name, place, "PAY-7")
        return None if figure.role.is_staff else Refusal("PAY-7", "Only employees can be dismissed.")

    def play(self, state: ClinicState, player: Player, name: str, place: str) -> None:
        state.finish_step()
        figure = next(player.named(name, place))
        state.announce("PAY-7", player, "{who} can't pay the salaries, and dismisses the {name}.", name=figure.title)
        leave(state, player, figure)

    def describe(self, state: ClinicState, player: Player, name: str, place: str) -> str:
        return f"Dismiss the {next(player.named(name, place)).title} {at(place)}"


@dataclass(slots=True)
class Dismissing(Decision):
    verbs = (Dismiss(),)

    def prompt(self, state: ClinicState) -> Prompt:
        player = state.players[self.seat]
        due = expenses.total(expenses.salaries(state, player))
        return Prompt("PAY-7", f"dismiss someone: salaries are ${due}, with ${player.money} to pay")


@replaces(scoring.working_buildings, 1)
def _only_treatment_rooms_made_a_building_count(state: ClinicState, player: Player) -> int:
    return sum(not building.isdisjoint(player.layout.working_treatment_rooms) for building in player.layout.buildings)


@replaces(ending.name_the_winner, 1)
def _fewer_patients_left_broke_a_tie(state: ClinicState, contenders: list[Player]) -> None:
    standing = {player.seat: (player.popularity, -scoring.patients_left(player)) for player in contenders}
    best = max(standing.values(), default=None)
    state.won_by = tuple(sorted(seat for seat in standing if standing[seat] == best))
    if len(state.seats) == 1:
        _report_two_solo_goals(state, state.players[state.seats[0]])
        return
    wording = ("Nobody wins.", "{winners} wins.", "{winners} share the win.")[min(2, len(state.won_by))]
    if best and sum(player.popularity == best[0] for player in contenders) > len(state.won_by):
        wording = wording[:-1] + ", with fewer patients left."
    state.announce("SCORE-7", None, wording, winners=Seats(state.won_by))


def _report_two_solo_goals(state: ClinicState, player: Player) -> None:
    rules, doctors = state.rules, len(player.every(DOCTOR))
    for goal, met, reached in [
        (f"at most {rules.solo_time_goal} Time", player.time <= rules.solo_time_goal, player.time),
        (counted(rules.solo_doctors_goal, "doctor"), doctors >= rules.solo_doctors_goal, doctors),
    ]:
        wording = "The solo goal of {goal} is " + ("met" if met else "missed") + ", with {reached}."
        state.announce("SCORE-8", player, wording, goal=goal, met=met, reached=reached)

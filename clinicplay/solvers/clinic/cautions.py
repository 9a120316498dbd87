"""Warnings before a step that is legal but plainly costly. They come from playing on in a copy, and ban nothing."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from clinicplay.clinic.expansions.little_blue_pills import ELDER, ReachingCapsule
from clinicplay.clinic.model.people import PATIENT, RED, Figure, at
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.valet import car_move
from clinicplay.clinic.rules.capacity import Rooms
from clinicplay.clinic.rules.care import Caring, fee_of, treatment_of
from clinicplay.clinic.rules.dead_ends import surplus_orderlies
from clinicplay.clinic.rules.expenses import bill, salaries, total
from clinicplay.clinic.rules.move import Moving
from clinicplay.core.moves import DONE, Move
from clinicplay.solvers.clinic.oversights import forfeits, missed_meetings

CarePlan = Callable[[ClinicState], list[Move]]
"""Gives the moves of a whole Patient Care, ending with `done`."""


class Caution(NamedTuple):
    rule: str
    text: str


def cautions(state: ClinicState, move: Move, best_care: CarePlan) -> list[Caution]:
    """What is plainly costly about a legal move."""
    seat = state.to_move
    if seat not in state.players:
        return []
    if move == DONE and isinstance(state.step, Moving):
        after = after_care(state, best_care)
        return [*_missed(state, after), *_untreated(after, after.players[seat]), *_unpaid(after, after.players[seat])]
    if move == DONE and isinstance(state.step, Caring):
        return list(_care_left(state, state.players[seat], best_care))
    if isinstance(state.step, Caring) and treatment_of(state, move):
        return list(_forfeited(state, move))
    if move.verb not in ("admit", "build", "hire") or state.phase != "Actions":
        return []
    after = state.copy()
    after.apply(move, [])
    if move.verb == "admit":
        return list(_roomless(after, after.players[seat], after.players[seat].people[-1]))
    before, player = state.players[seat], after.players[seat]
    return [*_needless_orderly(state, before, player), *_overspent(state, before, player)]


def after_care(state: ClinicState, best_care: CarePlan) -> ClinicState:
    """The clinic as Patient Care would leave it, if Move ended now with everyone inside where they may stay."""
    seat = state.pending(Moving).seat
    state = state.copy()
    state.agenda = [Caring(seat), state.agenda[-1]]
    state.apply(DONE, [])
    while not isinstance(state.step, Caring):
        first = state.legal_moves()[0]
        is_needless = isinstance(state.step, ReachingCapsule) and not state.players[seat].every(ELDER)
        state.apply(DONE if is_needless else car_move(state) or first, [])
    return _cared(state, best_care)


def _cared(state: ClinicState, best_care: CarePlan) -> ClinicState:
    state = state.copy()
    for move in best_care(state)[:-1]:
        state.apply(move, [])
    return state


def _missed(state: ClinicState, cared: ClinicState) -> Iterator[Caution]:
    for patient, doctor, room, income in missed_meetings(state, cared):
        pay = f" for ${income}" * bool(income)
        yield Caution(
            "CARE-1",
            f"The {patient.title} {at(patient.place)} could be treated on {room}{pay}, "
            f"and the {doctor.title} {at(doctor.place)} has nobody to treat.",
        )


def _forfeited(state: ClinicState, move: Move) -> Iterator[Caution]:
    for first, dollars, refusal in forfeits(state, move):
        loss = f"This forfeits ${dollars}." if dollars > 0 else "This rules out another treatment."
        why = f" {refusal.reason}" if refusal else ""
        yield Caution(refusal.rule if refusal else "CARE-1", f"{loss}{why} Do this first: {state.describe(first)}.")


def _untreated(state: ClinicState, player: Player) -> Iterator[Caution]:
    is_last = state.round >= state.rules.rounds
    has_admin = state.rules.admin_in_last_round or not is_last
    for figure in dict.fromkeys(figure._replace(moves=0, has_car=True) for figure in player.people):
        who = f"The {figure.title} {at(figure.place)}"
        score = figure.role.score(state, player, figure)
        if figure.role is PATIENT and figure.level == RED and has_admin:
            yield Caution(
                "ADMIN-6", f"{who} will go untreated and die, costing {state.rules.death_penalty} Popularity."
            )
        elif figure.role.is_patient and score and (is_last or figure.role is ELDER):
            rule = "LBP-29" if figure.role is ELDER and has_admin else score[0]
            yield Caution(rule, f"{who} will go untreated, costing {-score[1]} Popularity.")


def _unpaid(state: ClinicState, player: Player) -> Iterator[Caution]:
    due = total(bill(state, player))
    if due > player.money:
        dismisses = total(salaries(state, player)) > player.money
        result = "you will have to dismiss staff" if dismisses else "you can't pay them in full"
        yield Caution("PAY-7", f"Expenses will be ${due}, and you will have ${player.money}: {result}.")


def _care_left(state: ClinicState, player: Player, best_care: CarePlan) -> Iterator[Caution]:
    plan = best_care(state)
    best = _cared(state, lambda _: plan)
    cared = best.players[player.seat]
    anyway = set(_untreated(best, cared))
    found = [caution for caution in _untreated(state, player) if caution not in anyway]
    for plug in state.expansions:
        if (bar := plug.winning_refusal(state, player)) and not plug.winning_refusal(best, cared):
            found.append(Caution(bar.rule, f"You can't win while {bar.reason[:-1]}, and you can put that right now."))
    # Declining haste is a fair choice, as it has its own price.
    treatments = (treatment_of(state, move) for move in state.legal_moves() if move.verb != "haste")
    if cared.income > player.income and any(treatments):
        found.append(Caution("CARE-1", f"You can still earn ${cared.income - player.income} from treatments."))
    yield from found
    if cared.income > player.income:
        yield from _unpaid(state, player)


def _roomless(state: ClinicState, player: Player, patient: Figure) -> Iterator[Caution]:
    if Rooms().stays(state, player, patient):
        return
    lack = f"No room of yours can take the {patient.title} for {patient.service.title()}."
    for caution in _untreated(state, _with_only(player, patient)):
        yield Caution(caution.rule, f"{lack} Unless you build one this round: {caution.text}")


def _with_only(player: Player, figure: Figure) -> Player:
    twin = player.copy()
    twin.people = [figure]
    return twin


def _needless_orderly(state: ClinicState, before: Player, after: Player) -> Iterator[Caution]:
    if len(surplus_orderlies(after)) > len(surplus_orderlies(before)):
        hope = ", unless you build one this round" * (state.action < state.rules.actions_per_round)
        yield Caution("HIRE-5", f"You have no supply room for another orderly, so one will leave after Move{hope}.")


def _overspent(state: ClinicState, before: Player, after: Player) -> Iterator[Caution]:
    """In the last action, when no more patients will be admitted."""
    if state.action < state.rules.actions_per_round or any(f.role.is_patient and not f.level for f in after.people):
        return
    fees = sum(fee_of(state, patient) for patient in after.every(PATIENT))
    due = total(bill(state, after))
    if due > after.money + fees and total(bill(state, before)) <= before.money + fees:
        means = f"${after.money} and fees of ${fees} at most" if fees else f"${after.money} and no patients to treat"
        yield Caution("PAY-7", f"As things stand, expenses will be ${due}. That leaves you {means}.")

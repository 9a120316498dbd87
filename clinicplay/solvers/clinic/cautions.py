"""Warnings before a step that is legal but plainly costly. They come from playing on in a copy, and ban nothing."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from clinicplay.clinic.model.people import PATIENT, Figure, at
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.capacity import Rooms
from clinicplay.clinic.rules.care import Caring, fee_of, treatment_of
from clinicplay.clinic.rules.dead_ends import surplus_orderlies
from clinicplay.clinic.rules.expenses import bill, total
from clinicplay.clinic.rules.move import Moving
from clinicplay.clinic.rules.scoring import winning_refusal
from clinicplay.core.moves import DONE, Move
from clinicplay.core.words import capitalised, counted, listed
from clinicplay.solvers.clinic.adapters import reserved_rooms
from clinicplay.solvers.clinic.forecasts import (
    CarePlan,
    Valuation,
    after_care,
    cost_of_debt,
    cost_of_neglect,
    final_worth,
    is_last_round,
    shortcoming,
    told_by_expansions,
    until_care,
)
from clinicplay.solvers.clinic.lost_wins import win_given_up
from clinicplay.solvers.clinic.oversights import after_treatment, forfeits, missed_meetings, treatments


class Caution(NamedTuple):
    rule: str
    text: str


def cautions(state: ClinicState, move: Move, best_care: CarePlan, worth: Valuation | None = None) -> list[Caution]:
    """What is plainly costly about a legal move. With a valuation, a patient who had better wait is no oversight."""
    seat = state.to_move
    if seat not in state.players:
        return []
    if fault := win_given_up(state, move):
        return [Caution(fault.rule, fault.reason)]
    if move == DONE and isinstance(state.step, Moving):
        after = after_care(state, best_care)
        return [
            *_lost(state),
            *_spoilt(state, seat),
            *_missed(state, after, worth),
            *_untreated(after, seat),
            *_unpaid(after, seat),
        ]
    if move == DONE and isinstance(state.step, Caring):
        return list(_care_left(state, seat, best_care))
    if isinstance(state.step, Caring) and treatment_of(state, move):
        return list(_forfeited(state, move))
    if move.verb not in ("admit", "build", "hire") or state.phase != "Actions":
        return []
    after = state.copy()
    after.apply(move, [])
    if move.verb == "admit":
        return list(_roomless(after, seat, after.players[seat].people[-1]))
    return [*_needless_orderly(state, after, seat), *_overspent(state, after, seat)]


def _who(figure: Figure) -> str:
    return f"the {figure.title} {at(figure.place)}"


def _lost(state: ClinicState) -> Iterator[Caution]:
    """Those whom an expansion would take away before Patient Care, if Move ended now."""
    player = state.players[state.pending(Moving).seat]
    staying = Counter(map(_who, player.people)) - Counter(map(_who, surplus_orderlies(state, player)))
    for after, events in until_care(state):
        before, player = player, after.players[player.seat]
        gone, staying = staying - (now := Counter(map(_who, player.people))), now
        if gone and (causes := told_by_expansions(events, player.seat)):
            who = listed(name + f" (× {number})" * (number > 1) for name, number in gone.items())
            price = f", costing {cost} Popularity" if (cost := before.popularity - player.popularity) > 0 else ""
            yield Caution(causes[0].rule, f"If Move ends like this, you lose {who}{price}.")


def _spoilt(state: ClinicState, seat: str) -> Iterator[Caution]:
    player = state.players[seat]
    for room, why in reserved_rooms(state, player).items():
        if len(player.people_in(room)) > 1:
            yield Caution(why.rule, why.text)


def _missed(state: ClinicState, cared: ClinicState, worth: Valuation | None) -> Iterator[Caution]:
    seat, worth = state.to_move or "", final_worth if worth and is_last_round(state) else worth
    for patient, doctor, room, income, treated in missed_meetings(state, cared):
        if worth and worth(treated, seat) <= worth(cared, seat):
            return
        cared = treated
        pay = f" for ${income}" * bool(income)
        chance = f"{_who(patient)} could be treated on {room}{pay}, and {_who(doctor)} has nobody to treat."
        yield Caution("CARE-1", capitalised(chance))


def _forfeited(state: ClinicState, move: Move) -> Iterator[Caution]:
    for first, dollars, refusal in forfeits(state, move):
        loss = f"This forfeits ${dollars}." if dollars > 0 else "This rules out another treatment."
        why = f" {refusal.reason}" if refusal else ""
        yield Caution(refusal.rule if refusal else "CARE-1", f"{loss}{why} Do this first: {state.describe(first)}.")


def _untreated(state: ClinicState, seat: str) -> Iterator[Caution]:
    patients = [figure for figure in state.players[seat].people if figure.role.is_patient]
    alike = Counter(map(_who, patients))
    for who, patient in {_who(figure): figure for figure in patients}.items():
        yield from _neglected(state, seat, patient, alike[who])


def _neglected(state: ClinicState, seat: str, patient: Figure, count: int = 1) -> Iterator[Caution]:
    if (loss := cost_of_neglect(state, seat, patient)) and not _is_needed(state, seat, patient):
        who = f"{counted(count, patient.title)} {at(patient.place)}" if count > 1 else _who(patient)
        fate = "go untreated and die" if loss.rule == "ADMIN-6" else "go untreated"
        cost = f"{loss.popularity} Popularity" + " each" * (count > 1)
        yield Caution(loss.rule, capitalised(f"{who} will {fate}, costing {cost}."))


def _is_needed(state: ClinicState, seat: str, patient: Figure) -> bool:
    """For a goal that asks for patients to be left."""
    player = state.players[seat].copy()
    if not (state.goal and is_last_round(state)) or shortcoming(state, player):
        return False
    player.people.remove(patient)
    return shortcoming(state, player) is not None


def _debt(state: ClinicState, seat: str, more_income: int = 0) -> str:
    """What comes of Expenses that can't be paid in full. Nothing, if they can, or if the debt costs nothing."""
    state = state.copy()
    player = state.players[seat]
    player.money += more_income
    if total(bill(state, player)) <= player.money:
        return ""
    cost = cost_of_debt(state, seat)
    return "you will have to dismiss staff" if cost is None else f"the debt will cost {cost} Popularity" * (cost > 0)


def _unpaid(state: ClinicState, seat: str) -> Iterator[Caution]:
    player = state.players[seat]
    if result := _debt(state, seat):
        due = total(bill(state, player))
        yield Caution("PAY-7", f"Expenses will be ${due}, and you will have ${player.money}: {result}.")


def _care_left(state: ClinicState, seat: str, best_care: CarePlan) -> Iterator[Caution]:
    best = after_care(state, best_care)
    player, cared = state.players[seat], best.players[seat]
    anyway = set(_untreated(best, seat))
    yield from (caution for caution in _untreated(state, seat) if caution not in anyway)
    if (bar := winning_refusal(state, player)) and not winning_refusal(best, cared):
        yield Caution(bar.rule, f"You can't win while {bar.reason.rstrip('.')}, and you can put that right now.")
    if cared.income > player.income:
        if not all(_has_a_price(state, player, move) for move in treatments(state)):
            yield Caution("CARE-1", f"You can still earn ${cared.income - player.income} from treatments.")
        yield from _unpaid(state, seat)


def _has_a_price(state: ClinicState, player: Player, treatment: Move) -> bool:
    """One that brings a new sort of patient to the door is a fair one to decline."""
    before, after = (
        Counter(figure.role for figure in clinic.people if figure.role.is_patient)
        for clinic in (player, after_treatment(state, treatment).players[player.seat])
    )
    return bool(after - before)


def _roomless(state: ClinicState, seat: str, patient: Figure) -> Iterator[Caution]:
    if Rooms().stays(state, state.players[seat], patient):
        return
    lack = f"No room of yours can take the {patient.title} for {patient.service.title()}."
    for caution in _neglected(state, seat, patient):
        yield Caution(caution.rule, f"{lack} Unless you build one this round: {caution.text}")


def _needless_orderly(before: ClinicState, after: ClinicState, seat: str) -> Iterator[Caution]:
    if len(surplus_orderlies(after, after.players[seat])) > len(surplus_orderlies(before, before.players[seat])):
        hope = ", unless you build one this round" * (before.action < before.rules.actions_per_round)
        yield Caution("HIRE-5", f"You have no supply room for another orderly, so one will leave after Move{hope}.")


def _overspent(before: ClinicState, after: ClinicState, seat: str) -> Iterator[Caution]:
    """In the last action, when no more patients will be admitted."""
    player = after.players[seat]
    if before.action < before.rules.actions_per_round or any(f.role.is_patient and not f.level for f in player.people):
        return
    fees = sum(fee_of(after, patient) for patient in player.every(PATIENT))
    if (result := _debt(after, seat, fees)) and not _debt(before, seat, fees):
        means = f"${player.money} and " + (f"fees of ${fees} at most" if fees else "no patients to treat")
        due = total(bill(after, player))
        yield Caution("PAY-7", f"As things stand, expenses will be ${due}. That leaves you {means}: {result}.")

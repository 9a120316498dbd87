"""What the rest of a round would bring one player, found by playing on in a copy."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.people import Figure
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Decision, Do, Step
from clinicplay.clinic.positions.auto_parking import car_move
from clinicplay.clinic.rules.admin import admin
from clinicplay.clinic.rules.care import Caring
from clinicplay.clinic.rules.expenses import pay_expenses
from clinicplay.clinic.rules.move import Moving
from clinicplay.core.events import Event
from clinicplay.core.moves import DONE, Move
from clinicplay.solvers.clinic.adapters import adapters

CarePlan = Callable[[ClinicState], list[Move]]
"""Gives the moves of a whole Patient Care, ending with `done`."""


class Loss(NamedTuple):
    rule: str
    popularity: int


def settle(state: ClinicState, events: list[Event]) -> None:
    """Make the small choices, such as a car to remove, that stand before someone's Patient Care.

    Where nothing advises, it takes the last legal move, which is `done` if there is one.
    """
    while not isinstance(state.step, Caring):
        player = state.players.get(state.to_move or "")
        advised = (adapter.decide(state, player) for adapter in adapters(state) if player)
        state.apply(car_move(state) or next(filter(None, advised), None) or state.legal_moves()[-1], events)


def _begun(state: ClinicState, seat: str, *steps: Step) -> tuple[ClinicState, list[Event]]:
    """A copy that has played these steps up to the first choice, and has only the seat's Patient Care after them."""
    state, events = state.copy(), list[Event]()
    state.agenda, state.log = [Caring(seat), *steps[::-1]], events
    state.run_on()
    return state, events


def until_care(state: ClinicState) -> Iterator[tuple[ClinicState, list[Event]]]:
    """If Move ended now: the clinic, and what happened, as it ends, as Business begins, and as Patient Care does."""
    step = state.pending(Moving)
    state, events = _begun(state, step.seat, step)
    state.apply(DONE, events)
    for steps in (state.hooks(Expansion.business_begins), state.hooks(Expansion.care_begins, step.seat), None):
        settle(state, events)
        yield state, events
        if steps is not None:
            state, events = _begun(state, step.seat, *steps)


def told_by_expansions(events: list[Event], seat: str) -> list[Event]:
    """Of the events of `until_care`, the seat's that aren't the ordinary end of a Move."""
    return [event for event in events if event.seat == seat and not event.rule.startswith(("MOVE-", "HIRE-", "CAR-"))]


def after_care(state: ClinicState, best_care: CarePlan) -> ClinicState:
    """The clinic as the best Patient Care would leave it, from Move or from Patient Care."""
    state = list(until_care(state))[-1][0] if isinstance(state.step, Moving) else state.copy()
    for move in best_care(state)[:-1]:
        state.apply(move, [])
    return state


def cost_of_debt(state: ClinicState, seat: str) -> int | None:
    """The Popularity that Expenses would take now. None, if the player would have to let staff go."""
    paid, _ = _begun(state, seat, Do(pay_expenses, seat))
    if isinstance(paid.step, Decision) and not isinstance(paid.step, Caring):
        return None
    return state.players[seat].popularity - paid.players[seat].popularity


def cost_of_neglect(state: ClinicState, seat: str, patient: Figure) -> Loss | None:
    """What a patient costs who is still there as this round ends."""
    player, is_last = state.players[seat], state.round >= state.rules.rounds
    if state.rules.admin_in_last_round or not is_last:
        spared = state.copy()
        spared.players[seat].people.remove(patient)
        if losses := _losses_in_admin(state, seat) - _losses_in_admin(spared, seat):
            return Loss(next(iter(losses)), losses.total())
    score = patient.role.score(state, player, patient) if is_last else None
    return Loss(score[0], -score[1]) if score and score[1] < 0 else None


def _losses_in_admin(state: ClinicState, seat: str) -> Counter[str]:
    state, losses = state.copy(), Counter[str]()
    # Rivals, draws and cars have no part in it.
    state.turn_order, state.doctor_bag, player = (seat,), {}, state.players[seat]
    player.people = [figure._replace(has_car=False) for figure in player.people]
    state, events = _begun(state, seat, Do(admin))
    settle(state, events)
    for event in events:
        losses[event.rule] += max(0, -event.changes.get("popularity", 0))
    return losses

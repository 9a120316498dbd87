"""What the rest of a round would bring one player, found by playing on in a copy."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.people import Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Decision, Do, Step
from clinicplay.clinic.rules.admin import admin
from clinicplay.clinic.rules.care import Caring
from clinicplay.clinic.rules.expenses import BuyingPopularity, pay_expenses
from clinicplay.clinic.rules.move import Moving
from clinicplay.clinic.rules.scoring import winning_refusal
from clinicplay.clinic.rules.solo import GOALS
from clinicplay.core.events import Event
from clinicplay.core.moves import DONE, Move, Refusal
from clinicplay.solvers.clinic.adapters import adapters
from clinicplay.solvers.clinic.quick.cars import parking_move

CarePlan = Callable[[ClinicState], list[Move]]
"""Gives the moves of a whole Patient Care, ending with `done`."""
Valuation = Callable[[ClinicState, str], float]
"""A seat's final Popularity, as foreseen when its Patient Care ends."""
MISSED = 1000
"""In Popularity: more than any round can make up for."""


class Loss(NamedTuple):
    rule: str
    popularity: int


def settle(state: ClinicState, events: list[Event]) -> None:
    """Make the small choices, such as a car to remove, that stand before someone's Patient Care.

    Where nothing advises, it takes the last legal move, which is `done` if there is one.
    """
    while not isinstance(state.step, Caring):
        state.apply(_usual_move(state), events)


def advised_move(state: ClinicState) -> Move | None:
    """For a car, or for a small decision that an expansion's adapter answers."""
    player = state.players.get(state.to_move or "")
    advised = (adapter.decide(state, player) for adapter in adapters(state) if player)
    return parking_move(state) or next(filter(None, advised), None)


def _usual_move(state: ClinicState) -> Move:
    return advised_move(state) or state.legal_moves()[-1]


def _from_expenses(state: ClinicState) -> list[Step]:
    """The agenda, less all that comes before Expenses."""
    bills = [at for at, step in enumerate(state.agenda) if isinstance(step, Do) and step.action is pay_expenses]
    return state.agenda[: max(bills, default=-1) + 1]


def _begun(state: ClinicState, seat: str, *steps: Step) -> tuple[ClinicState, list[Event]]:
    """A copy that has played these steps up to the first choice, with the seat's Patient Care next after them."""
    state, events = state.copy(), list[Event]()
    state.agenda, state.log = [*_from_expenses(state), Caring(seat), *steps[::-1]], events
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
            state.phase = "Patient Care"


def as_care_ends(state: ClinicState, log: list[Event] | None = None) -> ClinicState:
    """After `done` and what it sets off, and before anyone else's turn or the expenses. `done` then plays on."""
    state = state.copy()
    caring = state.pending(Caring)
    state.agenda = [*_from_expenses(state), caring, *state.hooks(Expansion.care_ends, caring.seat)[::-1], caring]
    state.apply(DONE, [] if log is None else log)
    return state


class Result(NamedTuple):
    """Of a finished game, for one seat. The greater is the better."""

    is_kept: bool
    """The solo goal is met, if there is one, and nothing bars a win."""
    score: int


def shortcoming(state: ClinicState, player: Player) -> Refusal | None:
    """What would keep a player from a win with any score, were the game to end now."""
    goal = GOALS[state.goal] if state.goal else None
    if goal and not (progress := goal.progress(state, player)).is_met:
        return Refusal("SCORE-8", f"the goal of {goal.task(state.rules)} is missed: {progress.text}.")
    return winning_refusal(state, player)


def result_of(state: ClinicState, seat: str) -> Result:
    return Result(not shortcoming(state, state.players[seat]), state.players[seat].popularity)


def played_out(state: ClinicState, seat: str) -> ClinicState:
    """The end of the last round, with no more care given, and the seat's best purchase. Rivals buy all they can."""
    state = state.copy()
    while state.to_move:
        if isinstance(state.step, BuyingPopularity) and state.to_move == seat and (state.goal or state.expansions):
            ends = []
            for purchase in reversed(state.legal_moves()):
                (end := state.copy()).apply(purchase, [])
                ends.append(played_out(end, seat))
            return max(ends, key=lambda end: result_of(end, seat))
        state.apply(_usual_move(state), [])
    return state


def is_last_round(state: ClinicState) -> bool:
    return state.round >= state.rules.rounds


def final_worth(state: ClinicState, seat: str) -> int:
    """The result of the last round as one number."""
    result = result_of(played_out(state, seat), seat)
    return result.score - MISSED * (not result.is_kept)


def told_by_expansions(events: list[Event], seat: str) -> list[Event]:
    """Of the events of `until_care`, the seat's that aren't the ordinary end of a Move."""
    own = (event for event in events if event.seat == seat)
    return [event for event in own if not (event.main or event.rule).startswith(("MOVE-", "HIRE-", "CAR-"))]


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

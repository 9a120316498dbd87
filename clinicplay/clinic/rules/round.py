"""The order of a round (TURN-1, TURN-2, TURN-6, TURN-7)."""

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.revisable import revisable
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Do, Step
from clinicplay.clinic.rules.admin import admin
from clinicplay.clinic.rules.admit import schedule_appointments
from clinicplay.clinic.rules.care import Caring, care_steps
from clinicplay.clinic.rules.choose import Choosing, reveal_and_execute
from clinicplay.clinic.rules.ending import score_the_game
from clinicplay.clinic.rules.expenses import BuyingPopularity, pay_expenses
from clinicplay.clinic.rules.move import Moving, begin_move

PHASES = ("Setup", "Actions", "Move", "Patient Care", "Expenses", "Popularity", "Admin", "Final scoring")
_ANNOUNCEMENTS = {
    "Move": ("TURN-2", "The actions are over: Move begins."),
    "Patient Care": ("TURN-6", "Business begins, with Patient Care and Income."),
    "Expenses": ("TURN-6", "Expenses are due."),
    "Popularity": ("TURN-6", "What is left of the income may buy Popularity."),
    "Admin": ("TURN-1", "Admin begins."),
    "Final scoring": ("TURN-1", "The last round is over: final scoring begins."),
}


def play_round(state: ClinicState) -> None:
    state.round += 1
    state.phase = "Actions"
    for player in state.players.values():
        player.begin_round()
    state.announce(
        "TURN-1",
        None,
        "Round {round} of {rounds} begins.",
        round=state.round,
        rounds=state.rules.rounds,
        phase="Actions",
    )
    _play_from_action(state, 1)


def _play_from_action(state: ClinicState, first: int) -> None:
    actions = range(first, state.rules.actions_per_round + 1)
    state.then(*[Do(_play_action, action) for action in actions], Do(play_from_move))


def _play_action(state: ClinicState, action: int) -> None:
    state.action = action
    choosing = [Choosing(seat) for seat in state.turn_order if not state.players[seat].choice]
    state.then(*choosing, Do(reveal_and_execute), Do(schedule_appointments))


def play_from_move(state: ClinicState) -> None:
    seats, is_last = state.turn_order, state.round >= state.rules.rounds
    state.action = 0
    state.then(
        Do(_enter, "Move"),
        *[Do(begin_move, seat) for seat in seats],
        Do(_enter, "Patient Care"),
        *state.hooks(Expansion.business_begins),
        *[step for seat in seats for step in care_steps(state, seat)],
        Do(_enter, "Expenses"),
        *[Do(pay_expenses, seat) for seat in seats],
        Do(_enter, "Popularity"),
        Do(_gain_popularity),
        *([Do(_enter, "Admin"), Do(admin)] if state.rules.admin_in_last_round or not is_last else []),
        *([Do(_enter, "Final scoring"), Do(score_the_game)] if is_last else [Do(play_round)]),
    )


def take_up_round(state: ClinicState, seat: str, has_begun: bool) -> None:
    """Go on from a seat's turn in the state's phase, with nothing else on the agenda.

    If the turn `has_begun`, whatever expansions do ahead of its decision is over.
    """
    if state.phase == "Actions":
        _play_from_action(state, state.action)
        return
    play_from_move(state)
    if state.phase == "Move":
        _skip_to(state, Do(begin_move, seat))
        if has_begun:
            state.amend_step(Moving(seat))
    elif state.phase == "Patient Care":
        _skip_to(state, Caring(seat))
        if not has_begun:
            business = state.hooks(Expansion.business_begins) if seat == state.turn_order[0] else []
            state.then(*business, *state.hooks(Expansion.care_begins, seat))
    else:
        _skip_to(state, Do(_gain_popularity))
        if has_begun or seat != buying_order(state)[0]:
            state.agenda.pop().run(state)
            _skip_to(state, BuyingPopularity(seat))


def _skip_to(state: ClinicState, step: Step) -> None:
    while repr(state.step) != repr(step):
        state.agenda.pop()


def _gain_popularity(state: ClinicState) -> None:
    settling = {seat: state.hooks(Expansion.popularity_settled, seat) for seat in buying_order(state)}
    state.then(
        *[step for steps in settling.values() for step in steps],
        *[step for seat, steps in settling.items() for step in (BuyingPopularity(seat), *steps)],
    )


@revisable
def buying_order(state: ClinicState) -> tuple[str, ...]:
    """TURN-6: Popularity is bought in reverse turn order."""
    return state.turn_order[::-1]


def _enter(state: ClinicState, phase: str) -> None:
    """The event's `phase` lets a ledger tell which step the events after it belong to."""
    state.phase = phase
    rule, wording = _ANNOUNCEMENTS[phase]
    skips_admin = phase == "Final scoring" and not state.rules.admin_in_last_round
    if skips_admin:
        wording = "The last round is over, with no Admin: final scoring begins."
    is_ruled = skips_admin or (phase == "Admin" and state.round >= state.rules.rounds)
    state.announce(rule, None, wording, under="TURN-7" * is_ruled, phase=phase)

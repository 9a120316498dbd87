"""The moments that a table file holds: the start of an action choice, a Move, a Patient Care or a purchase."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ACTIONS, ClinicState
from clinicplay.clinic.model.steps import Decision, Do, Draw, Step
from clinicplay.clinic.rules.care import Caring
from clinicplay.clinic.rules.choose import ACTION_TITLES, Choosing, choose
from clinicplay.clinic.rules.expenses import BuyingPopularity
from clinicplay.clinic.rules.move import Moving, is_under_way
from clinicplay.clinic.rules.round import buying_order, take_up_round
from clinicplay.core.errors import BadInput
from clinicplay.core.seats import seat_title
from clinicplay.core.spelling import meant
from clinicplay.core.state import Prompt
from clinicplay.core.tables import assumption
from clinicplay.core.words import counted, fold, listed, understood, unknown

PHASES = ("Actions", "Move", "Patient Care", "Popularity")
_OTHER_NAMES = {"action": "Actions", "movement": "Move", "care": "Patient Care", "business": "Patient Care"}


class Moment(NamedTuple):
    phase: str
    seat: str
    begun: bool = False
    """What happens by itself as it begins has happened."""

    def title(self, state: ClinicState, names: Mapping[str, str] | None = None) -> str:
        whose = f"{seat_title(self.seat, names)}'s"
        what = {"Actions": f"the choice of action {state.action}", "Popularity": f"{whose} purchase of Popularity"}
        return f"the start of {what.get(self.phase, f'{whose} {self.phase}')} in round {state.round}"


def moment_of(state: ClinicState) -> Moment | None:
    step = state.step
    if not isinstance(step, Decision):
        return None
    if isinstance(step, Choosing | BuyingPopularity):
        return Moment(state.phase, step.seat, begun=isinstance(step, BuyingPopularity))
    if state.phase == "Move" and not is_under_way(state, step.seat):
        return Moment(state.phase, step.seat, begun=isinstance(step, Moving))
    if state.phase == "Patient Care" and Caring(step.seat) in state.agenda and not state.players[step.seat].treated:
        return Moment(state.phase, step.seat, begun=isinstance(step, Caring))
    return None


def phase_named(typed: str) -> str:
    if other := meant(typed, _OTHER_NAMES):
        return _OTHER_NAMES[other]
    return understood("phase", typed, [phase.lower() for phase in PHASES], "phase").title()


def seat_named(state: ClinicState, typed: str, names: Mapping[str, str], key: str) -> str:
    """By its player's name, or as `p2` or `Player 2`."""
    named = [seat for seat, name in names.items() if fold(name) == fold(typed)]
    if len(named) > 1:
        raise BadInput(f"{key}: {listed(named)} have the same name. Give the seat.")
    if seat := meant(fold(typed).replace("player ", "p"), state.seats) or next(iter(named), None):
        return seat
    raise unknown("player", typed, [*state.seats, *names.values()], key)


def order_named(state: ClinicState, typed: Sequence[str], names: Mapping[str, str], key: str) -> tuple[str, ...]:
    order = tuple(seat_named(state, each, names, key) for each in typed)
    if sorted(order) != list(state.seats):
        raise BadInput(f"{key}: it should name each of the {counted(len(state.seats), 'player')} once.")
    return order


def deciding_order(state: ClinicState) -> tuple[str, ...]:
    return buying_order(state) if state.phase == "Popularity" else state.turn_order


def set_round(state: ClinicState, number: int) -> None:
    if number > state.rules.rounds:
        raise BadInput(f"round should be {state.rules.rounds} at most, not {number} (TURN-1).")
    state.round = number


def set_phase(state: ClinicState, phase: str, action: int) -> None:
    if phase == "Actions" and action > state.rules.actions_per_round:
        raise BadInput(f"action should be {state.rules.actions_per_round} at most, not {action} (TURN-2).")
    state.phase, state.action = phase, action if phase == "Actions" else 0


def reached_first(state: ClinicState) -> list[str]:
    """ADMIN-8: the seats in the order in which they came to their spaces of the Popularity track."""
    return sorted(state.seats, key=lambda seat: (state.players[seat].scored_at, -state.turn_order.index(seat)))


def set_reached_first(state: ClinicState, order: Sequence[str]) -> None:
    for index, seat in enumerate(order, start=1 - len(order)):
        state.players[seat].scored_at = index


def action_named(typed: str, key: str) -> str:
    return "admit" if meant(typed, ["admit patients"]) else understood("action", typed, ACTIONS, key)


def actions_taken(state: ClinicState) -> int:
    """By each player, in this round."""
    return state.action - 1 if state.phase == "Actions" else state.rules.actions_per_round


def fill_in_actions(state: ClinicState, player: Player) -> None:
    """Those that aren't known are the ones that leave most choice."""
    known = player.actions = player.actions[: actions_taken(state)]
    while len(player.actions) < actions_taken(state):
        player.actions += (min(ACTIONS, key=player.actions.count),)
    if state.action and player.actions != known:
        titles = [ACTION_TITLES[action] for action in player.actions]
        state.log.append(assumption(player.seat, "{who} has taken {actions} in this round.", actions=titles))


def set_income(player: Player, income: int) -> None:
    if income > player.money:
        raise BadInput(f"income: it is part of the money, so it can't be more than ${player.money} (POP-1).")
    player.income = income


def set_actions(state: ClinicState, player: Player, typed: Sequence[str] | None) -> None:
    """Those taken so far in this round."""
    if typed is None:
        fill_in_actions(state, player)
        return
    taken = actions_taken(state)
    player.actions = tuple(action_named(action, "actions") for action in typed)
    if len(typed) > taken or (len(typed) < taken and state.phase == "Actions"):
        now = f"before action {state.action}" if state.action else "in a round"
        raise BadInput(f"actions: {now}, each player has taken {taken}, not {len(typed)} (TURN-2).")
    for action in player.actions:
        if player.actions.count(action) > state.rules.same_action_limit:
            raise BadInput(f"actions: {ACTION_TITLES[action]} is taken more often than a round allows (TURN-3).")


def set_choice(state: ClinicState, player: Player, typed: str) -> None:
    player.choice = action_named(typed, "choice")
    if state.phase != "Actions":
        raise BadInput("choice: this round's actions are over (TURN-2).")
    if player.choice not in state.actions_left(player):
        raise BadInput(f"choice: {ACTION_TITLES[player.choice]} is taken more often than a round allows (TURN-3).")


def first_to_decide(state: ClinicState) -> str:
    order = deciding_order(state)
    return next((seat for seat in order if not state.players[seat].choice), order[0])


def steps_to(state: ClinicState, moment: Moment) -> list[Step]:
    """What takes a table with an empty agenda to this moment."""
    earlier = state.turn_order[: state.turn_order.index(moment.seat)] if moment.phase == "Actions" else ()
    unknown_choices = [DrawChoice(seat) for seat in earlier if not state.players[seat].choice]
    for step in unknown_choices:
        state.log.append(assumption(step.seat, "{who}'s secret choice is dealt."))
    return [*unknown_choices, Do(take_up_round, moment.seat, moment.begun)]


@dataclass(slots=True)
class DrawChoice(Draw):
    """An action that has been chosen in secret, and that the table file doesn't know."""

    source = "secret choice"
    seat: str

    def bag(self, state: ClinicState) -> Mapping[str, int]:
        return dict.fromkeys(state.actions_left(state.players[self.seat]), 1)

    def take(self, state: ClinicState, piece: str) -> None:
        choose(state, state.players[self.seat], piece)

    def prompt(self, state: ClinicState) -> Prompt:
        return Prompt("TURN-3", f"draw the action that {seat_title(self.seat)} has chosen")

"""Choosing actions in secret, and executing them (TURN-3, TURN-4)."""

from dataclasses import dataclass

from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ACTIONS, ClinicState
from clinicplay.clinic.model.steps import Decision, Do, Verb, known
from clinicplay.clinic.rules.admit import Admitting, queue_points
from clinicplay.clinic.rules.build import Building
from clinicplay.clinic.rules.hire import Hiring
from clinicplay.core.events import Event
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.state import Prompt

ACTION_TITLES = {"build": "Build", "hire": "Hire", "admit": "Admit Patients"}
_CHOICES = {action: Move(("choose", action)) for action in ACTIONS}


class Choose(Verb):
    usage = "choose ACTION"

    def legal(self, state: ClinicState, player: Player) -> list[Move]:
        return [_CHOICES[action] for action in state.actions_left(player)]

    def refusal(self, state: ClinicState, player: Player, action: str) -> Refusal | None:
        if known(action, "action", ACTIONS) in state.actions_left(player):
            return None
        return Refusal("TURN-3", f"You have chosen {ACTION_TITLES[action]} as often as a round allows.")

    def play(self, state: ClinicState, player: Player, action: str) -> None:
        state.finish_step()
        choose(state, player, action)

    def describe(self, state: ClinicState, player: Player, action: str) -> str:
        return f"Choose {ACTION_TITLES[action]}"


def choose(state: ClinicState, player: Player, action: str) -> None:
    player.choice = action
    facts, cover = {"action": ACTION_TITLES[action]}, "{who} chooses an action in secret."
    state.log.append(Event("TURN-3", player.seat, "{who} secretly chooses {action}.", facts, cover=cover))


@dataclass(slots=True)
class Choosing(Decision):
    verbs = (Choose(),)

    def prompt(self, state: ClinicState) -> Prompt:
        task = f"choose action {state.action} of {state.rules.actions_per_round}"
        return Prompt("TURN-3", f"{task} in secret" if state.seats[1:] else task)


def reveal_and_execute(state: ClinicState) -> None:
    players = state.in_turn_order()
    for player in players:
        assert player.choice in ACTIONS
        player.actions += (player.choice,)
        facts, player.choice = {"action": ACTION_TITLES[player.choice]}, None
        state.log.append(Event("TURN-3", player.seat, "{who} reveals {action}.", facts, reveals=len(players) > 1))
    # TURN-4: all Builds, then all Hires, then all Admits, each in turn order.
    players.sort(key=lambda player: ACTIONS.index(player.actions[-1]))
    state.then(*[Do(_execute, player.seat) for player in players])


def _execute(state: ClinicState, seat: str) -> None:
    player = state.players[seat]
    if player.actions[-1] == "admit":
        state.then(Admitting(seat, queue_points(state, player)))
    else:
        state.then(Building(seat) if player.actions[-1] == "build" else Hiring(seat))

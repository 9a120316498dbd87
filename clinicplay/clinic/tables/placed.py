"""A Move that has been made on the real table, so that everyone is entered where they ended it."""

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Do
from clinicplay.clinic.rules.move import Moving


def take_as_made(state: ClinicState, seat: str, time_before: int) -> None:
    """Turn the start of a seat's Move into its end. Zombies have had their step, and the Time disc has travelled."""
    while not isinstance(state.step, Moving):
        state.finish_step()
        state.run_on()
    state.agenda.insert(-1, Do(_pass_time, seat, time_before))


def _pass_time(state: ClinicState, seat: str, before: int) -> None:
    player = state.players[seat]
    for expansion in state.expansions.using[Expansion.time_passed] if player.time > before else ():
        state.then(*expansion.time_passed(state, player, before) or ())

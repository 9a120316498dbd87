"""What the hooks of other people's expansions bring a clinic in each round, in dollars."""

from contextlib import suppress

from clinicplay.clinic.model.people import DOCTOR, NURSE, PATIENT, WHITE, YELLOW, Figure
from clinicplay.clinic.model.steps import Hook
from clinicplay.clinic.rules.care import Caring
from clinicplay.clinic.rules.expenses import total
from clinicplay.core.watched import BrokenExpansion, is_ours
from clinicplay.solvers.clinic.quick.trials import takings
from clinicplay.solvers.clinic.survey import Survey

_FOR_A_SEAT = ("move_begins", "move_ends", "care_begins", "care_ends", "admin_begins", "patients_worsened")
_FOR_THE_TABLE = ("business_begins", "before_turn_order", "admin_ends")


def brought_by_hooks(survey: Survey) -> float:
    """To this layout with a usual round's people in its first ward. Each hook is played as far as any choice."""
    strangers = [expansion for expansion in survey.state.expansions if not is_ours(type(expansion))]
    if not strangers:
        return 0
    state, seat = survey.state.copy(), survey.player.seat
    player = state.players[seat]
    for room, service in list(player.layout.working_rooms.items())[:1]:
        player.people += [Figure(PATIENT, room, level, service) for level in (WHITE, YELLOW)]
        player.people += [Figure(DOCTOR, room, WHITE), Figure(DOCTOR, room, WHITE), Figure(NURSE, room)]
    worth = -takings(state, seat)
    # This clinic is made up, so a hook may fail on it. One that fails in real play is reported there.
    for expansion in strangers:
        with suppress(BrokenExpansion):
            worth -= total(expansion.other_expenses(state, player))
        for name in (*_FOR_A_SEAT, *_FOR_THE_TABLE):
            state.agenda = [Caring(seat), Hook(getattr(expansion, name), seat if name in _FOR_A_SEAT else None)]
            state.log = []
            with suppress(BrokenExpansion):
                state.run_on()
    return worth + takings(state, seat)

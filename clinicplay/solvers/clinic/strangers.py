"""What the hooks of other people's expansions do to a clinic, found by playing them on a made-up one."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Hook
from clinicplay.clinic.rules.care import Caring
from clinicplay.core.watched import BrokenExpansion

_FOR_THE_TABLE = ("business_begins", "before_turn_order", "admin_ends")


def play_hooks(state: ClinicState, seat: str, expansions: Iterable[Expansion], hooks: Sequence[str]) -> None:
    """Each as far as any choice. It changes the state, and drops its agenda."""
    for expansion in expansions:
        for name in hooks:
            if expansion in state.expansions.using[getattr(Expansion, name)]:
                state.agenda = [Caring(seat), Hook(getattr(expansion, name), None if name in _FOR_THE_TABLE else seat)]
                state.log = []
                # This clinic is made up, so a hook may fail on it. One that fails in real play is reported there.
                with suppress(BrokenExpansion):
                    state.run_on()

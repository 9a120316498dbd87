"""What the table's own buttons propose. Advice and review start from it, so that none contradicts another."""

from clinicplay.bots.guides.guide import Line
from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.view import View


def proposal(view: View) -> Line:
    """For the seat to move. It is empty where the table proposes nothing."""
    if not isinstance(view.state, ClinicState):
        return ()
    # It brings a solver with it, which the other games don't need.
    from clinicplay.public.planning import proposed_round

    return proposed_round(view.state)

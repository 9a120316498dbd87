"""What the calculators take from the table of Clinic that has been entered."""

from typing import cast

from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.tables.entering import entry_of, seats_of
from clinicplay.core.errors import BadInput
from clinicplay.core.seats import seat_title
from clinicplay.core.tables import TableFault
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.components.editor.entered import EnteredTable, Version


def entered_clinic(app: Shell) -> Version | None:
    table = EnteredTable(app.storage, "clinic", Version(content={}))
    return table.now if table.content else None


def players_of(version: Version) -> dict[str, str]:
    """Each seat's title."""
    return {seat: entry_of(version.content, seat).get("name") or seat_title(seat) for seat in seats_of(version.content)}


def state_of_table(version: Version, *, after_move_of: str = "") -> ClinicState:
    """As it was entered; or, if Business has been done there, after that seat's Move or else as far as it has gone."""
    # It brings the planner with it.
    from clinicplay_widgets.components.editor.business import play_round_out

    try:
        if version.business is None:
            return cast(ClinicState, version.game().state)
        played = play_round_out(version)
        if after_move_of:
            return played.moved.get(after_move_of) or cast(ClinicState, version.game().state)
        return cast(ClinicState, played.game.state)
    except TableFault as fault:
        raise BadInput(f"Your table isn’t finished. {fault.reason}") from None

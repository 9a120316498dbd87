"""Clinic as one of the games: how it starts."""

from typing import cast

from clinicplay.clinic import revision_2
from clinicplay.clinic.expansions.registry import ExpansionName
from clinicplay.clinic.inspector import ClinicInspector
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Do
from clinicplay.clinic.options import ClinicOptions
from clinicplay.clinic.positions.file import PositionFile
from clinicplay.clinic.positions.setup import SEAT, set_up_position
from clinicplay.clinic.revision_1 import rules as _revision_1  # noqa: F401  (puts its rules in place)
from clinicplay.clinic.revision_1.settings import DEFAULTS
from clinicplay.clinic.rules.round import PHASES, play_from_move, play_round
from clinicplay.clinic.rules.setup.main_board import first_draws, set_out
from clinicplay.clinic.rules.setup.opening import open_clinics
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.clinic.tables.file import TableFile
from clinicplay.clinic.tables.setup import set_up_table
from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.files import about
from clinicplay.core.state import Kind


def start(rules: ClinicRules, options: ClinicOptions, log: list[Event]) -> ClinicState:
    expansions = tuple(cast(ExpansionName, name).expansion for name in options.expansions)
    if options.table is not None:
        state = set_up_table(TableFile.parse(options.table), rules, expansions, options.revision)
    elif options.position is None:
        state = ClinicState(rules, expansions, options.board, options.players, options.players, options.revision)
        set_out(state)
        state.then(Do(first_draws), Do(open_clinics), Do(play_round))
    else:
        with about("position"):
            file = PositionFile.parse(options.position)
            file.check_is_whole()
            state = set_up_position(file, rules, options.revision)
            layout = state.players[SEAT].layout
            if not (layout.hubs and layout.entrances):
                raise BadInput("to be played on, a clinic needs a hub and an entrance, as all start with (SET-13).")
        state.then(Do(first_draws), Do(play_from_move))
    state.goal = options.goal
    log += state.log
    state.log = log
    state.run_on()
    return state


KIND = Kind(
    "clinic",
    "Clinic",
    PHASES,
    ClinicRules,
    ClinicOptions,
    start,
    ClinicInspector(),
    f"{__name__}:KIND",
    file_options=("position",),
    former_defaults={1: DEFAULTS, 2: revision_2.DEFAULTS},
)

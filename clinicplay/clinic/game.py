"""Clinic as one of the games: its options, and how it starts."""

from typing import Annotated, Any

from pydantic import Field, StrictInt, field_validator, model_validator

from clinicplay.clinic.expansions import EXPANSIONS, expansion_names
from clinicplay.clinic.model.grid import BOARDS
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Do
from clinicplay.clinic.positions.file import PositionFile, board_named
from clinicplay.clinic.positions.setup import SEAT, set_up_position
from clinicplay.clinic.rules.round import PHASES, play_from_move, play_round
from clinicplay.clinic.rules.setup.main_board import first_draws, set_out
from clinicplay.clinic.rules.setup.opening import open_clinics
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.files import about
from clinicplay.core.state import Kind, Options


class ClinicOptions(Options):
    players: Annotated[StrictInt, Field(ge=1, le=4)] = 2
    expansions: tuple[str, ...] = ()
    board: str = BOARDS[0]
    position: str | None = None
    """The text of a position file. It is played on solo, with its own board and expansions."""

    @model_validator(mode="before")
    @classmethod
    def _follow_the_position(cls, given: Any) -> Any:
        if not isinstance(given, dict) or not isinstance(given.get("position"), str):
            return given
        with about("position"):
            file = PositionFile.parse(given["position"])
        own = cls(players=1, board=file.board, expansions=tuple(file.expansions)).model_dump(exclude={"position"})
        asked = cls(**own | {key: given[key] for key in own if key in given})
        for key, value in own.items():
            if getattr(asked, key) != value:
                raise BadInput(f"A position is played on solo, with its own board and expansions: leave out {key}.")
        return given | own

    @field_validator("expansions", mode="before")
    @classmethod
    def _one_or_many(cls, given: object) -> object:
        return [name for name in given.split(",") if name.strip()] if isinstance(given, str) else given

    @field_validator("expansions")
    @classmethod
    def _known_expansions(cls, given: tuple[str, ...]) -> tuple[str, ...]:
        return expansion_names(given)

    @field_validator("board")
    @classmethod
    def _known_board(cls, given: str) -> str:
        return board_named(given)


def start(rules: ClinicRules, options: ClinicOptions, log: list[Event]) -> ClinicState:
    if options.position is None:
        expansions = tuple(EXPANSIONS[name] for name in options.expansions)
        state = ClinicState(rules, expansions, options.board, options.players, options.players)
        set_out(state)
        state.then(Do(first_draws), Do(open_clinics), Do(play_round))
    else:
        with about("position"):
            state = set_up_position(PositionFile.parse(options.position), rules)
            layout = state.players[SEAT].layout
            if not (layout.hubs and layout.entrances):
                raise BadInput("to be played on, a clinic needs a hub and an entrance, as all start with (SET-13).")
        state.then(Do(first_draws), Do(play_from_move))
    log += state.log
    state.log = log
    state.run_on()
    return state


KIND = Kind("clinic", "Clinic", PHASES, ClinicRules, ClinicOptions, start, file_options=("position",))

"""A position that is taken from a game. Once Move has begun, only the game knows who has moved and treated."""

from typing import cast

from pydantic import PrivateAttr

from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.file import PositionFile, position_of
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.rules.move import is_under_way
from clinicplay.clinic.settings.complete import ClinicRules


class _WithItsGame(PositionFile):
    _game: ClinicState = PrivateAttr()


def file_taken(state: ClinicState, seat: str) -> PositionFile:
    """One seat's clinic, in a file that says so if part of the round is lost in it."""
    file = position_of(state, seat)
    file.under_way = is_under_way(state, seat)
    if file.under_way and state.to_move == seat:
        file = _WithItsGame(**dict(file))
        file._game = state.copy()
    return file


def position_taken(state: ClinicState, seat: str) -> Position:
    return Position(file_taken(state, seat), cast(ClinicRules, state.rules))


def state_to_plan(position: Position) -> ClinicState:
    """Its own state; or, if its Move had begun, that of the game that it was taken from."""
    file = position.file
    if isinstance(file, _WithItsGame) and file._game.rules.model_dump() == position.rules.model_dump():
        return file._game.copy()
    file.check_is_whole()
    return position.state

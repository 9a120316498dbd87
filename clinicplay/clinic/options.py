"""What a game of Clinic is started with."""

from typing import Annotated, Any, Self

from pydantic import Field, StrictInt, field_serializer, field_validator, model_validator

from clinicplay.clinic.expansions import expansion_names
from clinicplay.clinic.model.grid import BOARDS
from clinicplay.clinic.positions.file import PositionFile, board_named
from clinicplay.clinic.rules.solo import GOALS, has_goals
from clinicplay.core.errors import BadInput
from clinicplay.core.files import about
from clinicplay.core.state import Options
from clinicplay.core.words import counted, understood


class ClinicOptions(Options):
    players: Annotated[StrictInt, Field(ge=1, le=4)] = 2
    expansions: tuple[str, ...] = ()
    """Names. Classes may be given, and each name carries its expansion (`ExpansionName`)."""
    board: str | tuple[str, ...] = BOARDS[0]
    """One side for all, or one for each seat."""
    goal: str | None = None
    """A solo player's goal."""
    position: str | None = None
    """The text of a position file. It is played on solo, with its own board and expansions."""

    @model_validator(mode="before")
    @classmethod
    def _follow_the_position(cls, given: Any) -> Any:
        if not isinstance(given, dict) or not isinstance(given.get("position"), str):
            return given
        cls(expansions=given.get("expansions", ()))  # so that a class from a cell is known when the position names it
        with about("position"):
            file = PositionFile.parse(given["position"])
        own_options = cls(players=1, board=file.board, expansions=tuple(file.expansions))
        own = {key: getattr(own_options, key) for key in ("players", "expansions", "board")}
        asked = cls(**own | {key: given[key] for key in own if key in given})
        for key, value in own.items():
            if getattr(asked, key) != value:
                raise BadInput(f"A position is played on solo, with its own board and expansions: leave out {key}.")
        return given | own

    @field_validator("expansions", mode="plain")
    @classmethod
    def _known_expansions(cls, given: Any) -> tuple[str, ...]:
        if isinstance(given, str):
            given = [name for name in given.split(",") if name.strip()]
        return expansion_names(given if isinstance(given, list | tuple | set | frozenset) else [given])

    @field_serializer("expansions", "board")
    def _plain_names(self, names: str | tuple[str, ...]) -> str | tuple[str, ...]:
        return names if isinstance(names, str) else tuple(map(str, names))

    @field_validator("board", mode="plain")
    @classmethod
    def _known_boards(cls, given: Any) -> str | tuple[str, ...]:
        typed = given if isinstance(given, list | tuple) else str(given).split(",")
        boards = tuple(board_named(str(board)) for board in typed)
        return boards[0] if len(boards) == 1 else boards

    @field_validator("goal")
    @classmethod
    def _known_goal(cls, given: str | None) -> str | None:
        return None if given is None else understood("goal", given, GOALS)

    @model_validator(mode="after")
    def _fit_the_players(self) -> Self:
        if not isinstance(self.board, str) and len(self.board) != self.players:
            sides, players = counted(len(self.board), "side"), counted(self.players, "player")
            raise BadInput(f"board lists {sides} for {players}. Give one side for all, or one for each seat.")
        if self.goal and self.players > 1:
            raise BadInput("A goal is for a solo game (SCORE-8): give players=1.")
        if self.goal and not has_goals(self):
            raise BadInput(f"Revision {self.revision} of the rules has no goal to choose.")
        return self

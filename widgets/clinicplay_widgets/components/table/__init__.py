"""The table that all three games are played at. See docs/pages.md."""

from clinicplay_widgets.components.table.board import Board
from clinicplay_widgets.components.table.page import TablePage
from clinicplay_widgets.shell.routes import ROUTES

__all__ = ["Board", "TablePage", "board_for"]


def board_for(game: str) -> type[Board]:
    board: type[Board] = ROUTES[game].page_class().board_class
    return board

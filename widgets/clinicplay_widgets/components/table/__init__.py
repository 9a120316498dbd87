"""The table that all three games are played at. See docs/pages.md."""

from clinicplay_widgets.components.table.board import GameBoard, board_for

__all__ = ["GameBoard", "board_for"]

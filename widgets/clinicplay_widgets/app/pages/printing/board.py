"""The Eye Spy board, to print."""

import textwrap

import htpy as h

from clinicplay.pictures.style import BLUE, INK, RED
from clinicplay.sabbath.cards import DOCTOR, ROOMS, SABBATH
from clinicplay.sabbath.settings import EyeSpyRules
from clinicplay.sabbath.tardis import Tardis, column_of, row_of, square_at, tardis

_SIDE = 180.0  # millimetres, which fit A4 and Letter
_MARGIN = 8


def board_page(rules: EyeSpyRules) -> h.Element:
    board = tardis(rules.board_size)
    named = board.usual_rooms(rules.room_row) if rules.room_placing == "fixed" else {}
    extent = _SIDE + 2 * _MARGIN
    picture = h.svg(
        viewBox=f"{-_MARGIN} {-_MARGIN} {extent} {extent}", role="img", aria_label="The Eye Spy board", fill=INK
    )[
        _grid(board),
        _room(board, board.cloister, "Cloister Room", RED, "Sabbath starts"),
        _room(board, board.console, "Console Room", BLUE, "The Doctor starts"),
        (_room(board, (square,), ROOMS[room], BLUE) for room, square in named.items()),
    ]
    return h.article(".board-page")[
        h.h2["Eye Spy"],
        h.p[f"After a lost fight the Doctor retreats towards row 1, and Sabbath towards row {board.size}."],
        picture,
        h.p[
            "The Laboratory and the Galley are part of the Console Room. ",
            None if named else "Write the six named rooms on the squares that you choose.",
        ],
        _risks(board, rules),
        h.p(".rulings")[
            "The rulebook leaves open the path of a retreat (ES-A2)",
            " and the squares of the six named rooms (ES-A13)" if named else None,
            ": this board follows a ruling.",
        ],
    ]


def _grid(board: Tardis) -> h.Node:
    cell = _SIDE / board.size
    lines = " ".join(f"M0 {n * cell:g}H{_SIDE:g} M{n * cell:g} 0V{_SIDE:g}" for n in range(board.size + 1))
    labels = []
    for number in range(1, board.size + 1):
        middle = (number - 0.5) * cell
        for edge in (-_MARGIN / 2, _SIDE + _MARGIN / 2):
            labels += [_text(middle, edge, square_at(number, 1)[0], 4), _text(edge, _SIDE - middle, str(number), 4)]
    return [h.path(d=lines, fill="none", stroke=INK, stroke_width="0.25"), labels]


def _room(board: Tardis, squares: tuple[str, ...], name: str, colour: str, note: str = "") -> h.Node:
    cell = _SIDE / board.size
    left, top, width = (column_of(squares[0]) - 1) * cell, _SIDE - row_of(squares[0]) * cell, len(squares) * cell
    size = cell * (0.24 if note else 0.14)
    words = [name] if note else textwrap.wrap(name, 8, break_long_words=False)
    # A home room's name sits above its middle, where the line between its two squares is left out.
    first = top + cell * (0.42 if note else 0.5) - (len(words) - 1) * size * 0.6
    box = {"x": f"{left:g}", "y": f"{top:g}", "width": f"{width:g}", "height": f"{cell:g}"}
    ticks = f"M{left + cell:g} {top:g}v{cell / 5:g}m0 {cell * 0.6:g}v{cell / 5:g}"
    return h.g(fill=colour, font_weight="700")[
        h.rect(box, fill="#fff", stroke=colour, stroke_width="0.8"),
        (_text(left + width / 2, first + at * size * 1.2, word, size) for at, word in enumerate(words)),
        note
        and [h.path(d=ticks, stroke=colour, stroke_width="0.25"), _text(left + cell, first + size, note, size * 0.65)],
    ]


def _text(x: float, y: float, text: str, size: float) -> h.Element:
    return h.text(x=f"{x:g}", y=f"{y + size * 0.35:g}", font_size=f"{size:g}", text_anchor="middle")[text]


def _risks(board: Tardis, rules: EyeSpyRules) -> h.Node:
    """The least retreat roll that drives each pawn off the board, row by row."""
    rows = range(1, board.size + 1)

    def least(seat: str, row: int) -> str:
        fatal = board.fatal_rolls(seat, square_at(1, row), rules.die_sides, rules.retreat)
        return f"{fatal[0]}+" if fatal else "–"

    sides = {"The Doctor": DOCTOR, "Sabbath": SABBATH}
    return h.table[
        h.caption["The retreat roll that drives a pawn off the board"],
        h.tr[h.th["From row"], (h.th[row] for row in rows)],
        (h.tr[h.th[title], (h.td[least(seat, row)] for row in rows)] for title, seat in sides.items()),
    ]

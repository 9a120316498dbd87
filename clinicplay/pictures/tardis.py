"""The board of Eye Spy, as SVG."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from clinicplay.core.seats import seat_title
from clinicplay.pictures import heat
from clinicplay.pictures.duel import UNMARKED, Marks
from clinicplay.pictures.style import CARD, INK, SEAT_COLOURS, target
from clinicplay.sabbath.cards import DOCTOR
from clinicplay.sabbath.eye_spy.state import EyeSpy
from clinicplay.sabbath.tardis import column_of, row_of, square_at

_CELL, _MARGIN = 50, 20
_FLOORS = {None: "#efe6cf", "Console Room": "#b5d0ea", "Cloister Room": "#ebbfb0"}
_NAMED_FLOOR, _LIT_FLOOR, _VOID = "#d3e3e6", "#ffe08a", "#0a0f1c"
_LABELS = {
    "Doctor's Room": ("Doctor’s", "Room"),
    "Dormitories": ("Dormi-", "tories"),
    "Workshop": ("Work-", "shop"),
    "Stellarium": ("Stellar-", "ium"),
    "Sickbay": ("Sickbay",),
}
_PAWN = "M-12 17q0-8 7-11-3-3-3-8a8.5 8.5 0 1 1 16 0q0 5-3 8 7 3 7 11Z"


def board(
    state: EyeSpy,
    marks: Marks = UNMARKED,
    risks: Mapping[str, str] | None = None,
    trails: Mapping[str, Sequence[str]] | None = None,
    values: Mapping[str, float] | None = None,
) -> h.Element:
    """The TARDIS. `risks` labels the squares where a fight may come, and `trails` are squares to join for each seat.

    `values` colours and labels squares.
    """
    size, values = state.tardis.size, values or {}
    scale = heat.Scale(values.values())
    rooms = {
        square: state.room_at(square)
        for square in (*state.rooms.values(), *state.tardis.console, *state.tardis.cloister)
    }
    squares = (
        _square(
            square,
            size,
            rooms.get(square),
            square in state.tardis.jettisoned or square in state.ejecting,
            tuple(seat for seat, place in state.pawns.items() if place == square),
            marks.live,
            square in marks.lit,
            (risks or {}).get(square),
            (heat.label(values[square]), scale.colour(values[square])) if square in values else None,
        )
        for square in state.tardis.squares
    )
    return framed(
        size,
        "The TARDIS",
        squares,
        h.g(pointer_events="none", aria_hidden="true")[
            (_trail(seat, trail, size) for seat, trail in (trails or {}).items()),
            (_pawn(state, seat, state.pawns[seat] in (*(risks or {}), *values)) for seat in state.pawns),
        ],
    )


def framed(size: int, label: str, *content: h.Node) -> h.Element:
    """A board's picture, with the letters of its columns and the numbers of its rows."""
    side, lines = size * _CELL + _MARGIN, range(1, size + 1)
    edges = h.g(fill=CARD, font_size=13, aria_hidden="true")[
        (h.text(x=_MARGIN + line * _CELL - _CELL // 2, y=side - 5)[square_at(line, 1)[0]] for line in lines),
        (h.text(x=9, y=(size - line) * _CELL + 29)[line] for line in lines),
    ]
    box = f"0 0 {side} {side}"
    return h.svg(".tardis", viewBox=box, text_anchor="middle", role="group", aria_label=label)[edges, content]


def room_label(room: str) -> Sequence[str]:
    """A room's name, in lines that fit a square."""
    return _LABELS.get(room) or room.split()


def centre(square: str, size: int) -> tuple[float, float]:
    return _MARGIN + (column_of(square) - 0.5) * _CELL, (size - row_of(square) + 0.5) * _CELL


@lru_cache(maxsize=2048)
def _square(
    square: str,
    size: int,
    room: str | None,
    gone: bool,
    pawns: tuple[str, ...],
    live: bool,
    lit: bool,
    risk: str | None,
    value: tuple[str, str] | None,
) -> Markup:
    number, shade = value or (None, None)
    floor = _VOID if gone else _LIT_FLOOR if lit else _FLOORS.get(room, _NAMED_FLOOR)
    facts = [square, room, gone and "jettisoned", *(f"{seat_title(seat)} is here" for seat in pawns), number]
    words = ", ".join(
        fact for fact in [*facts, risk and f"a fight may come, with a {risk} risk of being driven off"] if fact
    )
    mark: h.Node = None
    if gone:
        mark = h.path(d="M-7-17 7-3M7-17-7-3" if number else "M-7-7 7 7M7-7-7 7", stroke="#56617d", stroke_width=2)
    elif room and not pawns:
        label = room_label(room)
        top = -8 if risk or number else 4 - 6 * (len(label) - 1)
        mark = [
            h.text(y=top + 12 * row, font_size=11, font_weight=600, fill=INK)[word] for row, word in enumerate(label)
        ]
    elif not (pawns or number):
        mark = (
            h.circle(r=5, cy=-5 * bool(risk), fill="#855600")
            if lit
            else h.circle(r=13, fill="none", stroke="#e0d3b2", stroke_width=3)
        )
    x, y = centre(square, size)
    edge = {"stroke": "#855600", "stroke-width": "2"} if lit else {}
    return Markup(
        h.g(target(square, words if live else None, lit=lit), transform=f"translate({x:g} {y:g})")[
            h.title[words],
            h.rect(".floor", edge, x="-23.5", y="-23.5", width=47, height=47, rx=5, fill=shade or floor),
            mark,
            number
            and not risk
            and h.text(y=20 if mark or pawns else 5, font_size=13, font_weight=700, fill=INK)[number],
            risk and h.rect(x=-23, y=7, width=46, height=16, rx=4, fill=INK),
            risk and h.text(y=20, font_size=14, font_weight=700, fill="#fff")[risk],
        ]
    )


def _trail(seat: str, squares: Sequence[str], size: int) -> h.Element:
    points = " ".join("{:g},{:g}".format(*centre(square, size)) for square in squares)
    line = {"stroke-width": "4", "stroke-linecap": "round", "stroke-linejoin": "round", "stroke-dasharray": "1 8"}
    return h.polyline(line, points=points, fill="none", stroke=SEAT_COLOURS[seat], opacity="0.6")


def _pawn(state: EyeSpy, seat: str, above_label: bool) -> h.Element:
    square = state.pawns[seat]
    x, y = centre(square, state.tardis.size)
    if list(state.pawns.values()).count(square) > 1:
        x += -11 if seat == DOCTOR else 11
    place = f"translate({x:g} {y - 10:g}) scale(.9)" if above_label else f"translate({x:g} {y:g}) scale(1.2)"
    return h.g(target(f"pawn:{seat}"), transform=place)[pawn(seat)]


def pawn(seat: str) -> list[h.Element]:
    return [
        h.path(d=_PAWN, fill=SEAT_COLOURS[seat], stroke="#fff", stroke_width="1.5"),
        h.text(y=0, font_size=13, font_weight=800, fill="#fff")[seat[0].upper()],
    ]

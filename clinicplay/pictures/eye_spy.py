"""Eye Spy as a board with the cards and the odds beside it, and the pawns' trails as a plot."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

import htpy as h

from clinicplay.core.seats import seat_title
from clinicplay.core.view import View
from clinicplay.core.words import counted, listed
from clinicplay.pictures import duel, heat
from clinicplay.pictures.duel import UNMARKED, Marks, Names, title
from clinicplay.pictures.style import INK, LINE, MUTED, SEAT_COLOURS, new_figure, plain, target
from clinicplay.pictures.tardis import board, room_label
from clinicplay.sabbath.cards import DOCTOR, ROOMS, SABBATH
from clinicplay.sabbath.eye_spy.danger import Fight, fight
from clinicplay.sabbath.eye_spy.state import EyeSpy
from clinicplay.sabbath.tardis import column_of, row_of, square_at

if TYPE_CHECKING:
    import plotly.graph_objects as go

_SQUARES_OF_TRAIL = 2
_RISK_KEY = "Where a fight may come, the square shows your risk of being driven off."


def picture(view: View) -> h.Element:
    return duel.standalone(table(view))


def table(
    view: View,
    names: Names = None,
    marks: Marks = UNMARKED,
    advice: h.Node = None,
    risks: Mapping[str, str] | None = None,
    values: Mapping[str, float] | None = None,
) -> h.Element:
    """A fight stays on show through the next turn's movement."""
    state = view.state
    assert isinstance(state, EyeSpy)
    sides = (state.sabbath, state.doctor)
    is_fresh = state.last and state.last.turn == state.round - (state.phase in ("draw", "movement"))
    past = state.last if is_fresh and state.step.name != "pay" else None
    recent = {seat: squares[-_SQUARES_OF_TRAIL:] for seat, squares in trails(view).items()}
    shows_hand = state.phase in ("draw", "movement") or state.step.name == "roll"
    return h.div(".duel")[
        h.div(".chase")[
            marks.shows("tardis")
            and h.div(".column")[board(state, marks, risks, recent, values), bool(risks) and h.p(".aside")[_RISK_KEY]],
            h.div(".column")[
                _fight_odds(state, fight(state), names)
                if marks.odds and marks.shows("fight") and state.step.name in ("ability", "move")
                else None,
                advice,
                duel.hand(state, view.seat, names, marks) if shows_hand and marks.shows("hand") else None,
                marks.shows("fight")
                and (duel.lane(state, side, view.seat, names, marks, past, _roll(state, side.seat)) for side in sides),
            ],
        ],
        marks.shows("discards") and duel.discards(sides[::-1], names),
    ]


def _roll(state: EyeSpy, seat: str) -> str | None:
    if state.phase != "movement" or seat not in state.movement:
        return None
    return f"rolled {state.movement[seat]}: {counted(state.steps_for(seat), 'step')}"


def percent(chance: Fraction) -> str:
    """Only what is certain shows as 0% or 100%."""
    rounded = round(chance * 100)
    if rounded in (0, 100) and chance not in (0, 1):
        return ">99%" if rounded else "<1%"
    return f"{rounded}%"


def _fight_odds(state: EyeSpy, chances: Fight, names: Names) -> h.Element:
    odds = chances.odds
    shares = zip((SEAT_COLOURS[DOCTOR], MUTED, SEAT_COLOURS[SABBATH]), odds, strict=True)
    off = (
        h.span[f"{title(seat, names)} on {square}: ", h.b[percent(chances.driven_off(state, seat, square))]]
        for seat, square in state.pawns.items()
    )
    rooms = sorted({f"the {ROOMS[card.room]}" for card in state.doctor.hand if card.room})
    return h.div(".note.fight-odds", target("odds"))[
        h.b["Who would win a fight this turn?"],
        h.div(".odds-bar")[
            (h.i(style=f"flex:{float(share):.3f};background:{colour}") for colour, share in shares if share)
        ],
        h.div(".odds-ends")[
            h.span[f"{title(DOCTOR, names)} ", h.b[percent(odds.doctor)]],
            bool(odds.tie) and h.span["Nobody ", h.b[percent(odds.tie)]],
            h.span[f"{title(SABBATH, names)} ", h.b[percent(odds.sabbath)]],
        ],
        h.b["Driven off the board by a fight here?"],
        h.div(".odds-ends")[off],
        bool(rooms) and h.span[f"If beaten, {seat_title(DOCTOR, names)} has a refuge: {listed(rooms, 'or')}."],
    ]


def trails(view: View) -> dict[str, list[str]]:
    """The squares that each pawn has been on, in order, since an edit last put it somewhere."""
    squares: dict[str, list[str]] = {DOCTOR: [], SABBATH: []}
    for event in view.log:
        if event.seat and "square" in event.facts and squares[event.seat][-1:] != [event.facts["square"]]:
            if event.rule == "EDIT":
                squares[event.seat].clear()
            squares[event.seat].append(event.facts["square"])
    return squares


def _floor_plan(state: EyeSpy, covered: Collection[str] = ()) -> go.Figure:
    """The TARDIS with nothing on it, and without the `covered` squares."""
    tardis, lines = state.tardis, list(range(1, state.tardis.size + 1))
    axis = {"range": [0.5, tardis.size + 0.5], "tickvals": lines, "showgrid": False, "constrain": "domain"}
    return new_figure(
        xaxis=axis | {"ticktext": [square_at(line, 1)[0] for line in lines]},
        yaxis=axis | {"scaleanchor": "x"},
        shapes=[_tile(square, state) for square in tardis.squares if square not in covered],
        showlegend=True,
        legend={"x": 0.5, "xanchor": "center"},
        margin={"t": 8},
    )


def board_plot(state: EyeSpy, names: Names = None, values: Mapping[str, float] | None = None) -> go.Figure:
    """The TARDIS as it stands, with its rooms and pawns, and a number on each square that has one."""
    tardis, values = state.tardis, values or {}
    scale, lines = heat.Scale(values.values()), list(range(1, tardis.size + 1))
    figure = _floor_plan(state, values).update_layout(coloraxis=scale.axis(), height=60 * tardis.size + 40)
    if values:
        rows = [[square_at(column, row) for column in lines] for row in lines]
        figure.add_heatmap(
            x=lines,
            y=lines,
            z=[[scale.within(values[square]) if square in values else None for square in row] for row in rows],
            hovertext=[[f"{plain(state.place_name(s))}: {values.get(s, 0):g}" for s in row] for row in rows],
            hoverinfo="text",
            hoverongaps=False,
            coloraxis="coloraxis",
            xgap=3,
            ygap=3,
        )
    rooms = {square: room for square in tardis.squares if (room := state.room_at(square))}
    taken = {*rooms, *state.pawns.values()}
    labels = [(square, -0.3 * (square in taken), heat.label(value), 12) for square, value in values.items()]
    labels += [
        (square, 0.15, "<br>".join(room_label(room)), 9)
        for square, room in rooms.items()
        if square not in state.pawns.values()
    ]
    figure.add_scatter(
        x=[column_of(square) for square, _, _, _ in labels],
        y=[row_of(square) + lift for square, lift, _, _ in labels],
        text=[text for _, _, text, _ in labels],
        textfont={"size": [size for _, _, _, size in labels], "color": INK},
        mode="text",
        hoverinfo="skip",
        showlegend=False,
    )
    for seat, square in state.pawns.items():
        shift = (-0.22 if seat == DOCTOR else 0.22) * (len(set(state.pawns.values())) < len(state.pawns))
        figure.add_scatter(
            x=[column_of(square) + shift],
            y=[row_of(square) + 0.15 * (square in values)],
            name=plain(title(seat, names)),
            mode="markers+text",
            text=seat[0].upper(),
            textfont_color="#fff",
            marker={
                "size": 22,
                "symbol": "circle",
                "color": SEAT_COLOURS[seat],
                "line": {"color": "#fff", "width": 1.5},
            },
            hoverinfo="name",
        )
    return figure


def trails_plot(view: View, names: Names = None) -> go.Figure:
    state = view.state
    assert isinstance(state, EyeSpy)
    figure = _floor_plan(state)
    for seat, squares in trails(view).items():
        shift = -0.1 if seat == DOCTOR else 0.1
        figure.add_scatter(
            x=[column_of(square) + shift for square in squares],
            y=[row_of(square) for square in squares],
            text=[plain(state.place_name(square)) for square in squares],
            name=plain(title(seat, names)),
            mode="lines+markers",
            line_color=SEAT_COLOURS[seat],
            marker_size=[6] * (len(squares) - 1) + [13],
            hoverinfo="name+text",
        )
    return figure


def _tile(square: str, state: EyeSpy) -> dict[str, object]:
    x, y = column_of(square), row_of(square)
    fill = INK if square in state.tardis.jettisoned else LINE if state.room_at(square) else "#f5eedc"
    corners = {"x0": x - 0.47, "x1": x + 0.47, "y0": y - 0.47, "y1": y + 0.47}
    return {"type": "rect", "layer": "below", "fillcolor": fill, "line": {"width": 0}, **corners}

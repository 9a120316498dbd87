"""The course of a reviewed game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from clinicplay.core.seats import seat_title
from clinicplay.core.words import capitalised
from clinicplay.pictures.style import DASHES, MARKERS, SEAT_COLOURS, new_figure, plain
from clinicplay.simulation.figures import captioned

if TYPE_CHECKING:
    import plotly.graph_objects as go

    from clinicplay.reviews.findings import Review

_SCORES = {
    "sabbath-days": "Likely artifacts at the end",
    "eye-spy": "Likely score",
    "clinic": "Likely final Popularity",
}
_BAND_OPACITY = 0.15
_MOST_TICKS = 10


def review_figure(review: Review, measure: str) -> go.Figure:
    game, is_chance = review.game, measure == "wins"
    rounds = [checkpoint.round for checkpoint in review.checkpoints]
    # The last moment comes after the start of its round.
    rounds[-1] += rounds[-1] in rounds[:-1]
    figure, style = new_figure(hovermode="x unified"), ".0%" if is_chance else ".1f"
    for index, seat in enumerate(game.seats):
        estimates = [(at.chances if is_chance else at.scores)[seat] for at in review.checkpoints]
        values, lows, highs = zip(*estimates, strict=True)
        figure.add_scatter(
            x=rounds + rounds[::-1],
            y=highs + lows[::-1],
            mode="none",
            fill="toself",
            fillcolor=SEAT_COLOURS[seat],
            opacity=_BAND_OPACITY,
            legendgroup=seat,
            showlegend=False,
            hoverinfo="skip",
        )
        figure.add_scatter(
            name=plain(capitalised(seat_title(seat, game.names))),
            x=rounds,
            y=values,
            mode="lines+markers",
            line={"color": SEAT_COLOURS[seat], "dash": DASHES[index]},
            marker={"symbol": MARKERS[index]},
            legendgroup=seat,
            hovertext=[f"{value:{style}} ({low:{style}} to {high:{style}})" for value, low, high in estimates],
            hoverinfo="text+name",
        )
    stride = 1 + len(rounds) // _MOST_TICKS
    ticks = rounds[:-stride:stride]
    names = [str(tick or "Setup") for tick in ticks] + [
        "Decided" if review.is_cut_short else "End" if game.is_over else "Now"
    ]
    unit = "round" if game.kind.name == "clinic" else "turn"
    figure.update_xaxes(title=f"At the start of {unit}", tickvals=[*ticks, rounds[-1]], ticktext=names)
    if is_chance:
        figure.update_yaxes(tickformat=".0%", range=[-0.03, 1.03])
    title = "Likely artifacts, of those fought for" if review.is_cut_short else _SCORES[game.kind.name]
    return captioned(figure, "Chance of winning" if is_chance else title, review.caption)

"""A person's routes: what each costs in Time and Popularity, and where it runs on the clinic's graph."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from clinicplay.clinic.model.people import Route
from clinicplay.core.words import counted
from clinicplay.pictures.style import CARD, GREEN, LINE, MUTED, ROUTE, TEAL, new_figure

if TYPE_CHECKING:
    import networkx as nx
    import plotly.graph_objects as go


def trade_off(every: Sequence[Route], best: Sequence[Route], chosen: Route) -> go.Figure:
    """A point for each cost, with the routes that no other beats joined by a line."""
    alike = Counter((route.time, -route.popularity) for route in every)
    unbeaten = [(route.time, -route.popularity) for route in best]
    figure = new_figure(title_text="Time against Popularity", margin={"b": 70, "t": 36})
    series = (
        ("Beaten", [cost for cost in alike if cost not in unbeaten], "markers", MUTED, "circle-open", 8),
        ("Worth taking", unbeaten, "lines+markers", GREEN, "diamond", 11),
        ("Drawn", [(chosen.time, -chosen.popularity)], "markers", ROUTE, "square-open", 20),
    )
    for name, costs, mode, colour, symbol, size in series:
        figure.add_scatter(
            x=[time for time, _ in costs],
            y=[lost for _, lost in costs],
            hovertext=[f"{counted(alike[cost], 'route')}: {cost[0]} Time, {cost[1]} Popularity lost" for cost in costs],
            hoverinfo="text",
            name=name,
            mode=mode,
            marker={"color": colour, "symbol": symbol, "size": size, "line_width": 2 * symbol.endswith("open")},
            line={"color": colour, "dash": "solid"},
            cliponaxis=False,
        )
    for update, title, most in (
        (figure.update_xaxes, "Time", max(time for time, _ in alike)),
        (figure.update_yaxes, "Popularity lost", max(lost for _, lost in alike)),
    ):
        update(title={"text": title, "standoff": 4}, range=[-0.5, most + 0.5], dtick=1 + most // 9)
    return figure


def on_the_graph(graph: nx.DiGraph[str], best: Sequence[Route], chosen: Route) -> go.Figure:
    """`graph` is a position's. Its floors lie side by side, and each place says how many people are there."""
    nodes, figure = graph.nodes, new_figure(title_text="On the graph", margin={"l": 8, "r": 8, "t": 36, "b": 30})
    across = 2 + max(node["x"] for node in nodes.values())
    at = {place: (node["x"] + across * node["floor"], node["y"]) for place, node in nodes.items()}

    def lines(name: str, edges: Iterable[tuple[str, str]], colour: str, width: int, dash: str = "solid") -> None:
        x, y = list[float | None](), list[float | None]()
        for start, end in edges:
            if start in at and end in at:
                (x0, y0), (x1, y1) = at[start], at[end]
                # What passes other places bows out, so as not to seem to enter them.
                bow = 0.45 * (abs(x1 - x0) + abs(y1 - y0) > 1)
                x += [x0, (x0 + x1) / 2 - bow * (x0 == x1), x1, None]
                y += [y0, (y0 + y1) / 2 - bow * (x0 != x1), y1, None]
        line = {"color": colour, "width": width, "dash": dash, "shape": "spline"}
        figure.add_scatter(x=x, y=y, name=name, mode="lines", line=line, hoverinfo="skip", showlegend=bool(name and x))

    lines("", (edge for edge in graph.edges if graph.edges[edge]["time"]), LINE, 2)
    lines("Ride", (edge for edge in graph.edges if not graph.edges[edge]["time"]), TEAL, 3, "dash")
    others = (leg for route in best if route.path != chosen.path for leg in pairwise(route.path))
    lines("Worth taking", others, GREEN, 3, "dot")
    lines("Drawn", pairwise(chosen.path), ROUTE, 5)
    counts = [nodes[place]["headcount"] for place in at]
    figure.add_scatter(
        x=[x for x, _ in at.values()],
        y=[y for _, y in at.values()],
        mode="markers+text",
        text=[
            ("in" if " " in place else place) + f"<br>{'●' * n if n < 4 else n}" * bool(n)
            for place, n in zip(at, counts, strict=True)
        ],
        textfont_size=10,
        hovertext=[f"{place}: {nodes[place]['people'] or 'nobody'}" for place in at],
        hoverinfo="text",
        marker={
            "size": 30,
            "symbol": "circle",
            "color": CARD,
            "line": {"color": MUTED, "width": [1 + 2 * bool(n) for n in counts]},
        },
        showlegend=False,
        cliponaxis=False,
    )
    return figure.update_xaxes(visible=False).update_yaxes(visible=False)

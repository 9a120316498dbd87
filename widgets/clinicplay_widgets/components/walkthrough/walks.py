"""The walks of a step, each with its Time worked out leg by leg."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import htpy as h

from clinicplay.clinic.model.people import Figure, Route
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.legs import Leg, legs_of
from clinicplay.clinic.rules.move import Trip, route_of
from clinicplay.clinic.rules.trips import mover
from clinicplay.core.stops import Stop
from clinicplay.core.timeline import Timeline
from clinicplay.core.words import capitalised, with_minus
from clinicplay.pictures import clinic as pictures
from clinicplay_widgets.runtime import kit
from clinicplay_widgets.runtime.painting import stylesheet

_MOST_WORKED_OUT = 2


class Walked(NamedTuple):
    who: Figure | None
    """None where the move doesn't name the walker."""
    route: Route
    legs: list[Leg]


def walks_in(timeline: Timeline, stop: Stop, seat: str) -> Iterator[Walked]:
    """Those of an earlier phase are left out, as their walkers may have gone."""
    for part in stop.parts:
        node = part.node
        if (part.decider, part.when) != (seat, stop.when) or node.parent is None or node.move is None:
            continue
        state = timeline.state_at(node.parent)
        assert isinstance(state, ClinicState)
        if not (route := route_of(state, node.move)):
            continue
        player, verb = state.players[seat], state.verbs[node.move.verb]
        assert isinstance(verb, Trip)
        who = mover(state, player, *node.move.args[:2]) if verb.usage.split()[1:3] == ["WHO", "FROM"] else None
        yield Walked(who, route, legs_of(state, player, who, route) if who else [])


def walks_card(walks: list[Walked]) -> h.Node:
    """Of many walks, those with only plain steps get a line each, so that all are in sight."""
    title = "The walk" if len(walks) == 1 else "The walks"
    is_crowded = len(walks) > _MOST_WORKED_OUT
    tables = (_in_brief(walk) if is_crowded and _is_plain(walk.route) else _working(walk) for walk in walks)
    return pictures.section("walk", title, None, stylesheet(Path(__file__).with_suffix(".css")), tables)


def _is_plain(route: Route) -> bool:
    return route.time == route.ordinary_time and not route.met


def _in_brief(walk: Walked) -> h.Node:
    who: h.Node = [h.b[capitalised(walk.who.title)], " "] if walk.who else None
    steps = [str(leg.time) for leg in walk.legs if leg.time]
    total = f"{' + '.join(steps)} = " * (len(steps) > 1) + f"{walk.route.time} Time"
    return h.p(".walk-brief")[h.span[who, walk.route.title], h.b[total]]


def _working(walk: Walked) -> h.Node:
    route = walk.route
    rows: list[h.Node] = [h.tr[h.th(colspan=2)[capitalised(walk.who.title) if walk.who else route.title]]]
    for leg in walk.legs:
        rows.append(h.tr[h.td[leg.action, " ", kit.citation(leg.rule)], h.td[leg.time]])
        for person in leg.met:
            loss = f"{with_minus(route.popularity // len(route.met))} Pop."
            rows.append(h.tr(".walk-met")[h.td[f"Meets the {person.title} ", kit.citation("DIS-9")], h.td[loss]])
    rows += [
        h.tr[h.td[f"The {person.title} there doesn’t count ", kit.citation("DIS-10")], h.td] for person in route.exempt
    ]
    if route.time != route.ordinary_time:
        is_halved = route.time == route.ordinary_time // 2
        rounded = ", rounded down" * (route.ordinary_time % 2)
        pace = f"{route.ordinary_time} halved{rounded}" if is_halved else f"{route.ordinary_time}, at its own pace"
        rows.append(h.tr[h.td[pace], h.td[route.time]])
    cost = f"{route.time} Time" + f", {with_minus(route.popularity)} Popularity" * bool(route.popularity)
    rows.append(h.tr(".walk-total")[h.td(colspan=2)[cost]])
    return h.table(".cl-ledger")[h.tbody[rows]]

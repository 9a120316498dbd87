"""Pick a person and a destination, and step along the route."""

from collections.abc import Sequence

import htpy as h

from clinicplay.clinic.expansions.disgruntled_patients import DISGRUNTLED
from clinicplay.clinic.model.grid import place_name
from clinicplay.clinic.model.people import Figure, Route, at
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.positions.setup import SEAT
from clinicplay.clinic.rules.capacity import Rooms
from clinicplay.clinic.rules.legs import Leg, legs_of, route_refusal
from clinicplay.clinic.rules.move import Moving, route_of, time_after_triage
from clinicplay.clinic.rules.routes import routes_to
from clinicplay.clinic.rules.trips import mover
from clinicplay.core.events import Event
from clinicplay.core.moves import Move
from clinicplay.core.words import capitalised, listed
from clinicplay.pictures.clinic.marks import Marks, person, who_and_where
from clinicplay_widgets.components.counters import signed
from clinicplay_widgets.pages.movement_lab.tab import Tab, floors, graph, stepping, story
from clinicplay_widgets.shell import kit


class RouteTab(Tab):
    title = "Routes"

    def reset(self) -> None:
        self._made: list[tuple[ClinicState, list[Event]]] = []
        """The moves made so far: the state after each, and its events."""
        self._pick(None)

    def _pick(self, figure: Figure | None, end: str | None = None) -> None:
        self._figure, self._end = figure, end
        self._follow(0)

    def _follow(self, choice: int) -> None:
        self._choice, self._walked = choice, 0

    def _state(self) -> ClinicState:
        position = self.bench.position()
        return self._made[-1][0] if self._made else position.state

    def _routes(self, state: ClinicState) -> list[Route]:
        if self._figure is None or self._end is None:
            return []
        return routes_to(state, state.players[SEAT], self._figure, self._end)

    def render(self, position: Position) -> h.Node:
        state, path, side = self._state(), tuple[str, ...](), list[h.Node]()
        if self._figure and (routes := self._routes(state)):
            path = routes[self._choice].path
            picture, side = self._trip(state, self._figure, routes)
        else:
            picture = self._choosing(state)
        return h.div(".with-side.lab-grid")[
            picture, h.div(".stack.side")[side, self._so_far(state)], graph(position, path)
        ]

    def _choosing(self, state: ClinicState) -> h.Element:
        player, figure = state.players[SEAT], self._figure
        if figure is None:
            prompt = "Pick a person." if player.people else "Nobody is here yet: add people under Draw."
            lit = {person(player, someone): "" for someone in player.people}
            return floors(state, Marks(live=True, lit=lit), prompt, self._click)
        stays, lit, faint = Rooms().stays(state, player, figure), dict[str, str](), dict[str, str]()
        for end in (*player.layout.walkable, *player.layout.entrances):
            if route_refusal(state, player, figure, end) is None:
                times = [route.time for route in routes_to(state, player, figure, end)]
                (lit if end in stays else faint)[end] = f"{listed(times, 'or')} Time"
        marks = Marks(live=True, lit=lit, faint=faint, picked={person(player, figure)})
        note = "Gold places are where it may stay." if lit else "There is nowhere else that it may stay."
        cancel = kit.button("Pick someone else", self._pick, None)
        return floors(state, marks, [h.span[f"Pick a destination for the {figure.title}. {note}"], cancel], self._click)

    def _click(self, name: str) -> None:
        state = self._state()
        player, is_person = state.players[SEAT], name.startswith("person:")
        place = who_and_where(name)[1] if is_person else name.removeprefix("car:")
        figure = self._figure
        # Someone in the way of a click on a room is taken to mean the room.
        is_aiming = figure and not self._end and place in player.layout.walkable and place != figure.place
        if is_person and not is_aiming:
            self._pick(mover(state, player, *who_and_where(name)) or figure, None)
        elif figure is None or place not in player.layout.grid.places:
            self.app.notify("Pick a person first, and then a space.")
        elif refusal := route_refusal(state, player, figure, place):
            raise refusal.error()
        else:
            self._pick(figure, place)

    def _trip(self, state: ClinicState, figure: Figure, routes: list[Route]) -> tuple[h.Element, list[h.Node]]:
        route, player = routes[self._choice], state.players[SEAT]
        legs = legs_of(state, player, figure, route)
        shown = state.copy()
        walker = shown.players[SEAT].change(figure, place=route.path[self._walked])
        met = [someone for leg in legs[: self._walked] for someone in leg.met]
        marks = Marks(
            live=True,
            routes=[route.path],
            picked={person(shown.players[SEAT], walker)},
            pointed={person(player, someone) for someone in met},
        )
        pace = " at the usual pace" if figure.role is DISGRUNTLED else ""
        so_far = f"{sum(leg.time for leg in legs[: self._walked])} of {route.ordinary_time} Time{pace}"
        prompt = [h.span[f"{capitalised(at(walker.place))}: {so_far}."], stepping(self._walked, len(legs), self._step)]
        side = kit.panel(
            f"{capitalised(figure.title)} to {place_name(route.path[-1])}",
            len(routes) > 1 and self._comparison(routes),
            self._legs(legs),
            _hurry(state, route) if figure.role is DISGRUNTLED else h.p(".sum")[f"{route.time} Time"],
            self._making(state, player, figure, route),
        )
        return floors(shown, marks, prompt, self._click), [side]

    def _step(self, by: int) -> None:
        if routes := self._routes(self._state()):
            self._walked = max(0, min(len(routes[self._choice].path) - 1, self._walked + by))

    def _comparison(self, routes: Sequence[Route]) -> h.Node:
        def option(index: int, route: Route) -> h.Element:
            cost = h.b[f"{route.time} Time, {signed(route.popularity)} Popularity"]
            met = f"Meets {listed(f'the {someone.title}' for someone in route.met) or 'nobody'}."
            label = h.span[cost, h.small[route._replace(path=route.path[1:]).title], h.small[met]]
            return kit.button(label, self._follow, index, pressed=index == self._choice, data_route=True)

        return [
            h.p(".small.muted")[f"{len(routes)} routes are worth taking: each saves Time or Popularity on the others."],
            [option(index, route) for index, route in enumerate(routes)],
        ]

    def _legs(self, legs: Sequence[Leg]) -> h.Element:
        def item(number: int, leg: Leg) -> h.Element:
            met = leg.met and f", and meets {listed(f'the {someone.title}' for someone in leg.met)}"
            return h.li(aria_current=number == self._walked and "step")[
                h.span[leg.action, met or "", " ", kit.citation(leg.rule)], h.b[signed(leg.time)]
            ]

        return h.ol(".lines", aria_label="The legs of the route")[(item(n + 1, leg) for n, leg in enumerate(legs))]

    def _making(self, state: ClinicState, player: Player, figure: Figure, route: Route) -> h.Node:
        words, end = (player.name_of(figure), figure.place, route.path[-1]), route.path[-1]
        moves = [
            m for m in state.legal_moves() if m[1:4] == words and (m.verb != "hurry" or route_of(state, m) == route)
        ]
        trial = Move(("hurry", *words, str(route.time)) if figure.role is DISGRUNTLED else ("move", *words))
        refusal = None if trial in moves else state.refusal(trial)
        labels = {"pause": "Stop there for now", "pair": "Walk there with a nurse"}
        return [
            refusal
            and end not in player.layout.entrances
            and kit.notice([capitalised(refusal.reason), " ", kit.citation(refusal.rule)], "warning"),
            h.div(".row")[
                (kit.button(labels.get(move.verb, "Make this move"), self._make, move) for move in moves),
                kit.button("Pick someone else", self._pick, None, quiet=True),
            ],
        ]

    def _make(self, move: Move) -> None:
        state, events = self._state().copy(), list[Event]()
        if refusal := state.refusal(move):
            raise refusal.error()
        state.apply(move, events)
        self._made.append((state, events))
        self._pick(None)

    def _take_back(self) -> None:
        del self._made[-1:]
        self._pick(None)

    def _so_far(self, state: ClinicState) -> h.Node:
        if not self._made:
            return self._advice()
        player, walked = state.players[SEAT], state.pending(Moving).walked
        time, lost = (
            time_after_triage(state, player, walked),
            player.popularity - self.bench.position().player.popularity,
        )
        in_the_way = state.refusal(Move(("done",)))
        return kit.panel(
            "This Move so far",
            h.div[(story(events) for _, events in self._made)],
            h.p(".sum")[f"{time} Time", lost != 0 and f", {signed(lost)} Popularity"],
            time < walked and h.p[f"Triage takes {walked - time} off the {walked} walked. ", kit.citation("MOVE-10")],
            h.p(".small")[
                ["It can’t end yet. ", in_the_way.reason, " ", kit.citation(in_the_way.rule)]
                if in_the_way
                else "✓ The Move could end here."
            ],
            h.div[kit.button("Take back a move", self._take_back)],
        )

    def _advice(self) -> h.Node:
        steps = (
            "Pick a person: each place shows the Time to get there.",
            "Pick a destination, and step along the route.",
            "Make the move, to add up a whole Move or to clear the way.",
        )
        return self._end is None and kit.panel("How it works", h.ol(".advice")[(h.li[step] for step in steps)])


def _hurry(state: ClinicState, route: Route) -> h.Node:
    """The halving, and each person met."""
    speed, penalty = (getattr(state.rules, key) for key in ("disgruntled_speed", "meeting_penalty"))
    rounded = ", rounded down," if route.ordinary_time % speed else ""
    pace = "halved" if speed == 2 else f"divided by {speed}"
    lines = [(f"{route.ordinary_time} Time {pace}{rounded} is {route.time}", "DIS-8", f"{route.time} Time")]
    lines += [(f"Meets the {f.title} on {f.place}", "DIS-9", f"{signed(-penalty)} Popularity") for f in route.met]
    lines += [(f"The {f.title} at its destination costs nothing", "DIS-10", "0") for f in route.exempt]
    return [
        h.ul(".lines")[(h.li[h.span[text, " ", kit.citation(rule)], h.b[cost]] for text, rule, cost in lines)],
        h.p(".sum")[f"{route.time} Time, {signed(route.popularity)} Popularity"],
    ]

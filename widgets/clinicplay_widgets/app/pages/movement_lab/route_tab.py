"""Pick a person and a destination, and step along the route."""

from collections.abc import Sequence

import htpy as h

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
from clinicplay.clinic.rules.trips import mover, rooted_refusal
from clinicplay.core.events import Event
from clinicplay.core.moves import Move
from clinicplay.core.words import capitalised, listed
from clinicplay.pictures.clinic.marks import Marks, person, who_and_where
from clinicplay.solvers.clinic.adapters import Reason
from clinicplay.solvers.clinic.forms import form_of
from clinicplay_widgets.app.pages.movement_lab.tab import Tab, floors, graph, story
from clinicplay_widgets.components.counters import signed
from clinicplay_widgets.components.plan_steps import legal_move, stepping
from clinicplay_widgets.runtime import kit


class RouteTab(Tab):
    title = "Routes"

    def reset(self) -> None:
        self._made: list[tuple[ClinicState, list[Event], Move]] = []
        """The moves made so far: the state after each, its events, and the move."""
        self._pick(None)

    def resume(self, position: Position) -> None:
        noted = self.bench.noted("moves")
        for text in noted if isinstance(noted, list) else ():
            self._play(legal_move(self._state(), text))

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
            picture,
            h.div("#route.stack.side", tabindex="-1")[side, self._other_moves(state), self._so_far(state)],
            graph(position, path),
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
        # Whoever waits on an entrance is drawn beneath the floors, so the entrance is marked too.
        picked = {person(player, figure)} | ({figure.place} & set(player.layout.entrances))
        marks = Marks(live=True, lit=lit, faint=faint, picked=picked)
        if rooted := rooted_refusal(state, player, figure):
            said = h.span[rooted.reason, " ", kit.citation(rooted.rule, rooted.mark)]
            marks = Marks(live=True, faint={} if figure.role.one_trip else lit | faint, picked=picked)
            return floors(state, marks, [said, kit.button("Pick someone else", self._pick, None)], self._click)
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
        elif refusal := (figure.role.one_trip and rooted_refusal(state, player, figure)) or route_refusal(
            state, player, figure, place
        ):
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
        pace = " at the usual pace" if route.time != route.ordinary_time else ""
        so_far = f"{sum(leg.time for leg in legs[: self._walked])} of {route.ordinary_time} Time{pace}"
        prompt = [h.span[f"{capitalised(at(walker.place))}: {so_far}."], stepping(self._walked, len(legs), self._step)]
        prompt.append(h.div(".making.stack")[self._making(state, player, figure, route, len(routes))])
        side = kit.panel(
            f"{capitalised(figure.title)} to {place_name(route.path[-1])}",
            len(routes) > 1 and self._comparison(routes),
            self._legs(legs),
            _cost(state, figure, route),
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

    def _making(self, state: ClinicState, player: Player, figure: Figure, route: Route, routes: int) -> h.Node:
        words, end = (player.name_of(figure), figure.place, route.path[-1]), route.path[-1]
        moves = [
            m
            for m in state.legal_moves()
            if m[1:4] == words and (not figure.role.one_trip or route_of(state, m) == route)
        ]
        # One who makes a single trip goes by a verb of its own, which may name the Time.
        own = [verb for verb in state.verbs.values() if verb.usage.split()[1:] == ["WHO", "FROM", "TO", "TIME"]]
        trial = Move((own[0].word, *words, str(route.time)) if figure.role.one_trip and own else ("move", *words))
        refusal = None if trial in moves or (moves and figure.role.one_trip) else state.refusal(trial)
        labels = {move: "Stop there for now" if move.verb == "pause" else state.describe(move) for move in moves}
        labels[trial], more = "Make this move", f"Compare {routes} routes" if routes > 1 else "The legs"
        return [
            refusal
            and end not in player.layout.entrances
            and kit.notice(
                [capitalised(refusal.reason), " ", kit.citation(refusal.rule, refusal.provenance)], "warning"
            ),
            h.div(".row")[
                (kit.button(labels[move], self._make, move) for move in moves),
                kit.button("Pick someone else", self._pick, None, quiet=True),
                h.span(".on-a-phone")[kit.button(more, self.app.focus, "#route", quiet=True)],
            ],
        ]

    def _make(self, move: Move) -> None:
        self._play(legal_move(self._state(), move))
        self._note()

    def _play(self, move: Move) -> None:
        state, events = self._state().copy(), list[Event]()
        state.apply(move, events)
        self._made.append((state, events, move))

    def _take_back(self) -> None:
        del self._made[-1:]
        self._note()

    def _note(self) -> None:
        self.bench.note("moves", [str(move) for *_, move in self._made])
        self._pick(None)

    def _other_moves(self, state: ClinicState) -> h.Node:
        """An expansion's moves that can't be made by picking a person and a destination."""
        is_before, walks = not isinstance(state.step, Moving), {verb.word for verb in Moving.verbs}
        verbs = [
            verb for verb in state.verbs.values() if (is_before or verb.word not in walks) and state.phase == "Move"
        ]
        moves = [(move, verb) for verb in verbs for move in verb.legal(state, state.players[SEAT])]
        others = [move for move, verb in moves if is_before or "WHO FROM TO" not in verb.usage or move[2] == move[3]]
        title = f"First, {state.prompt().task}" if is_before else "Other moves"
        buttons = [kit.button(state.describe(move), self._make, move) for move in others]
        return self._end is None and bool(buttons) and kit.panel(title, h.div(".row")[buttons])

    def _so_far(self, state: ClinicState) -> h.Node:
        if not self._made:
            return self._advice()
        player, walked = (
            state.players[SEAT],
            next((step.walked for step in state.agenda if isinstance(step, Moving)), 0),
        )
        time, lost = (
            time_after_triage(state, player, walked),
            player.popularity - self.bench.position().player.popularity,
        )
        in_the_way = state.refusal(Move(("done",)))
        return kit.panel(
            "This Move so far",
            h.div[(story(events) for _, events, _ in self._made)],
            h.p(".sum")[f"{time} Time", lost != 0 and f", {signed(lost)} Popularity"],
            time < walked and h.p[f"Triage takes {walked - time} off the {walked} walked. ", kit.citation("MOVE-10")],
            h.p(".small")[
                ["It can’t end yet. ", in_the_way.reason, " ", kit.citation(in_the_way.rule, in_the_way.mark)]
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


def _cost(state: ClinicState, figure: Figure, route: Route) -> h.Node:
    def item(reason: Reason) -> h.Element:
        cost = f"{signed(reason.popularity)} Popularity" if reason.popularity else "0"
        return h.li[
            h.span[reason.text, " ", kit.citation(reason.rule)],
            h.b[cost if reason.time is None else f"{reason.time} Time"],
        ]

    reasons = [reason for expansion in state.expansions for reason in form_of(expansion).explain(state, figure, route)]
    popularity = bool(reasons or route.popularity) and f", {signed(route.popularity)} Popularity"
    return [bool(reasons) and h.ul(".lines")[map(item, reasons)], h.p(".sum")[f"{route.time} Time", popularity]]

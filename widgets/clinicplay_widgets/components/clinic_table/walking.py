"""Moving someone: the person, then the destination, with the route on show until it is confirmed."""

from collections import Counter
from dataclasses import replace
from functools import cached_property

import htpy as h

from clinicplay.clinic.model.people import Route, at, figures_by_name
from clinicplay.clinic.rules.move import Trip, route_of
from clinicplay.clinic.rules.trips import mover, rooted_refusal
from clinicplay.core.moves import DONE, Move
from clinicplay.core.words import capitalised, listed, with_minus
from clinicplay.pictures.clinic import Marks, pieces
from clinicplay.pictures.clinic.floors import look_alikes
from clinicplay.pictures.clinic.marks import place_in, who_and_where
from clinicplay_widgets.components.clinic_table.gesture import Gesture
from clinicplay_widgets.runtime import kit


def names_a_walker(move: Move) -> bool:
    """Whether its words begin `WHO FROM TO`."""
    return len(move) > 3 and move[1] in figures_by_name()


def walker(move: Move) -> str:
    return f"person:{move[1]}@{move[2]}"


def _is_hurried(move: Move) -> bool:
    """Whether it is the one trip of someone whose route may cost Popularity."""
    return bool(figures_by_name()[move[1]].role.one_trip)


class WalkGesture(Gesture):
    def begin(self) -> None:
        self.picked = ""
        self.trip: Move | None = None
        """The one whose route is on show."""
        self.crowd = ""
        """A space that was clicked, with several people to choose from."""

    @property
    def is_half_made(self) -> bool:
        return bool(self.picked or self.crowd)

    def handles(self, move: Move) -> bool:
        return move == DONE or self._is_walk(move)

    def _is_walk(self, move: Move) -> bool:
        return move.verb in self._walking_verbs and names_a_walker(move) and move[3] in self.player.layout.grid.spaces

    @cached_property
    def _walking_verbs(self) -> set[str]:
        return {word for word, verb in self.state.verbs.items() if isinstance(verb, Trip)}

    @cached_property
    def walkers(self) -> dict[str, list[Move]]:
        """Each person's walks, the likeliest first. A walk together is listed for all who would go."""
        walkers: dict[str, list[Move]] = {}
        company = {move: self._companions(move) for move in self.moves if self._is_walk(move)}
        for move in sorted(company, key=lambda move: (not company[move], move.verb != "move", move.verb == "pause")):
            for target in (walker(move), *company[move]):
                walkers.setdefault(target, []).append(move)
        return walkers

    def _companions(self, move: Move) -> list[str]:
        return [target for look in self.looks for target in look.companions(self.player, move)]

    def _is_plain(self, walk: Move) -> bool:
        """Not a stop on the way, an errand or a walk together."""
        return not (walk.verb == "pause" or self.own_clicks(walk) or self._companions(walk))

    def ways_to(self, end: str) -> list[Move]:
        return [move for move in self.walkers.get(self.picked, ()) if move[3] == end]

    def route(self, move: Move) -> Route:
        route = route_of(self.state, move)
        assert route is not None
        return route

    def marks(self) -> Marks:
        if not self.picked:
            return Marks(live=True, lit=dict.fromkeys(self.walkers, ""), picked={self.crowd})
        lit, faint = dict[str, str](), dict[str, str]()
        for move in self.walkers.get(self.picked, ()):
            if move.verb == "pause" or self.own_clicks(move):
                faint[move[3]] = ""
            elif move[3] not in lit and self._is_plain(move):
                lit[move[3]] = f"{self.route(move).time} Time" if self.board.previews else ""
        faint = {place: "" for place in faint if place not in lit}
        marks = Marks(live=True, lit=lit, faint=faint, picked={self.picked}, twice=True)
        if self.trip is None:
            return marks
        route, end = self.route(self.trip), self.trip[3]
        lit[end] = f"{route.time} Time" * self.board.previews
        faint.pop(end, None)
        return replace(marks, picked={self.picked, end}, routes=[route.path] * self.board.previews)

    def click(self, target: str) -> None:
        layout, place = self.player.layout, place_in(target)
        leads_there = any(self._is_plain(way) for way in self.ways_to(place))
        if target == self.picked:
            self.begin()
        elif target.startswith("person:") and not (leads_there and place != place_in(self.picked)):
            self.pick(target)
        elif self.picked and place in layout.grid.places:
            self._click_destination(place)
        elif place in layout.grid.spaces:
            self._click_room(place)
        else:
            super().click(target)

    def _click_room(self, space: str) -> None:
        people = list(look_alikes(self.player, space))
        if len(people) == 1:
            self.pick(people[0])
        elif people:
            self.crowd = space
        else:
            self.tell("First click a person, and then where they are to go.")

    def pick(self, person: str) -> None:
        self.begin()
        self.picked = person

    def _click_destination(self, end: str) -> None:
        ways = self.ways_to(end)
        if self.trip in ways and self.trip:
            self.board.play(self.trip)
        elif ways:
            # Someone takes part in another's walk only when asked to.
            self.trip = next((way for way in ways if walker(way) == self.picked), ways[0])
        else:
            who, start = who_and_where(self.picked)
            figure = next(self.player.named(who, start))
            tried = (look.walk_attempt(self.state, figure, who, end) for look in self.looks)
            self.board.play(next(filter(None, tried), Move(("move", who, start, end))))

    def double_click(self, target: str) -> None:
        """The first click has shown the route. One of rival routes, or an errand, is still to be confirmed."""
        trip = self.trip
        if trip and trip[3] == place_in(target) and not self._has_rivals(trip) and not self.own_clicks(trip):
            self.board.play(trip)

    def _has_rivals(self, trip: Move) -> bool:
        return sum(way.verb == trip.verb for way in self.ways_to(trip[3])) > 1

    def show(self, move: Move) -> None:
        if self._is_walk(move):
            self.show_trip(move)
        else:
            super().show(move)

    def show_trip(self, move: Move) -> None:
        self.picked = self.picked if move in self.walkers.get(self.picked, ()) else walker(move)
        self.trip = move

    def walking_advice(self) -> h.Node:
        title = figures_by_name()[who_and_where(self.picked)[0]].title
        if self.trip and self.board.previews:
            route = self.route(self.trip)
            people = Counter((person.title, person.place) for person in route.met)
            met = listed(f"the {who} {at(place)}" + f" (× {n})" * (n > 1) for (who, place), n in people.items())
            meeting = f" It meets {met}." if met else " It meets nobody who counts." * _is_hurried(self.trip)
            return f"Route: {route.title}.{meeting}", self._why_only_a_stop(self.trip)
        if self.picked not in self.walkers:
            figure = mover(self.state, self.player, *who_and_where(self.picked))
            if figure and (held := rooted_refusal(self.state, self.player, figure)):
                return held.reason, " ", kit.citation(held.rule, held.mark)
            return f"The {title} has nowhere to go now. Click a space to see why."
        pauses = any(move.verb == "pause" for move in self.walkers[self.picked])
        stop = ", or another space to stop on the way" * pauses
        return f"Click a lit room for the {title}{stop}. A double click goes at once."

    def _why_only_a_stop(self, trip: Move) -> h.Node:
        refusal = self.state.refusal(Move(("move", *trip.args))) if trip.verb == "pause" else None
        return refusal and [" Only a stop on the way: ", refusal.reason, " ", kit.citation(refusal.rule, refusal.mark)]

    def walking_controls(self) -> h.Node:
        if self.crowd:
            people = look_alikes(self.player, self.crowd)
            return [
                kit.button([pieces.piece(figures[0].name), capitalised(figures[0].title)], self.pick, name)
                for name, figures in people.items()
            ], kit.button("Cancel", self.begin)
        if self.trip is None:
            return kit.button("Cancel", self.begin)
        ways = self.ways_to(self.trip[3])
        return [
            len(ways) > 1
            and [kit.button(self._way_title(way), self.show_trip, way, pressed=way == self.trip) for way in ways],
            self.board.move_button(self.trip, self._confirmation(self.trip), primary=True),
            kit.button("Cancel", self.begin),
        ]

    def _cost(self, move: Move) -> str:
        route = self.route(move)
        upset = f", {with_minus(route.popularity)} Popularity" if route.met else ", nobody met"
        return f"{route.time} Time" + upset * _is_hurried(move)

    def _way_title(self, move: Move) -> str:
        if own := next(filter(None, (look.way_title(move, self.picked) for look in self.looks)), ""):
            return own
        if self._has_rivals(move):
            return self._cost(move) if self.board.previews else f"By {self.route(move).title}"
        if move.verb in ("move", "pause"):
            return "Alone" if any(map(self._companions, self.ways_to(move[3]))) else "Just walk"
        return capitalised(move.verb.replace("-", " "))

    def _confirmation(self, move: Move) -> str:
        told = (look.walk_verb(move) for look in self.looks)
        if not (verb := next(filter(None, told), {"move": "Move to", "pause": "Stop on"}.get(move.verb))):
            return self.label(move)
        return f"{verb} {move[3]}" + f" ({self._cost(move)})" * (self.board.previews and not self._has_rivals(move))

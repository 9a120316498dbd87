"""Moving someone: the person, then the destination, with the route on show until it is confirmed."""

from collections import Counter
from functools import cached_property

import htpy as h

from clinicplay.clinic.expansions.nursing_assistant import ASSISTANT
from clinicplay.clinic.model.people import NURSE, at, figures_by_name
from clinicplay.clinic.rules.move import path_title, route_of
from clinicplay.clinic.rules.routes import Route
from clinicplay.core.moves import Move
from clinicplay.core.words import capitalised, listed, with_minus
from clinicplay.pictures.clinic import Marks, pieces
from clinicplay.pictures.clinic.floors import look_alikes
from clinicplay.pictures.clinic.marks import who_and_where
from clinicplay_widgets.components.clinic_table.gesture import Gesture
from clinicplay_widgets.shell import kit

TRIPS = ("pair", "move", "hurry", "pause")


def walker(move: Move) -> str:
    return f"person:{move[1]}@{move[2]}"


class Walk(Gesture):
    def begin(self) -> None:
        self.picked = ""
        self.trip: Move | None = None
        """The one whose route is on show."""
        self.crowd = ""
        """A space that was clicked, with several people to choose from."""

    @cached_property
    def walkers(self) -> dict[str, list[Move]]:
        """Each person's trips. The pair's are also those of the nurse who would go along."""
        walkers: dict[str, list[Move]] = {}
        for move in sorted(self.with_verb(*TRIPS), key=lambda move: TRIPS.index(move.verb)):
            walkers.setdefault(walker(move), []).append(move)
            for nurse in self._companions(move):
                walkers.setdefault(nurse, []).append(move)
        return walkers

    def _companions(self, move: Move) -> set[str]:
        inside = self.player.layout.walkable
        places = {nurse.place for nurse in self.player.every(NURSE)} if move.verb == "pair" else ()
        return {f"person:nurse@{p}" for p in places if p == move[2] or (p not in inside and move[2] not in inside)}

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
            time = self.route(move).time if self.board.previews else ""
            if move.verb == "pause":
                faint[move[3]] = ""
            elif move.verb != "pair":
                lit.setdefault(move[3], f"{time} Time" * self.board.previews)
        if self.trip is None:
            return Marks(live=True, lit=lit, faint=faint, picked={self.picked})
        route, end = self.route(self.trip), self.trip[3]
        lit[end] = f"{route.time} Time" * self.board.previews
        faint.pop(end, None)
        return Marks(
            live=True, lit=lit, faint=faint, picked={self.picked, end}, routes=[route.path] * self.board.previews
        )

    def click(self, target: str) -> None:
        kind, _, name = target.rpartition(":")
        layout = self.player.layout
        place = who_and_where(name)[1] if kind == "person" else name if kind in ("", "car") else ""
        leads_there = bool(self.picked) and place in layout.walkable and place != who_and_where(self.picked)[1]
        if target == self.picked:
            self.begin()
        elif kind == "person" and not (leads_there and any(m.verb in ("move", "hurry") for m in self.ways_to(place))):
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
            # A nurse takes the Assistant along only when asked to.
            self.trip = next((way for way in ways if walker(way) == self.picked), ways[0])
        else:
            who, start = who_and_where(self.picked)
            hurries = figures_by_name()[who].role.one_trip and self.state.phase == "Move"
            self.board.play(f"hurry {who} {start} {end} 0" if hurries else f"move {who} {start} {end}")

    def double_click(self, target: str) -> None:
        """The first click has shown the route. With a choice of ways there, that choice is still to be made."""
        if self.trip and len(self.ways_to(self.trip[3])) == 1:
            self.click(target)

    def show(self, move: Move) -> None:
        if move.verb in TRIPS:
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
            meeting = f" It meets {met}." if met else " It meets nobody who counts." * (self.trip.verb == "hurry")
            return f"Route: {path_title(route)}.{meeting}", self._why_only_a_stop(self.trip)
        if self.picked not in self.walkers:
            return f"The {title} has nowhere to go now. Click a space to see why."
        pauses = any(move.verb == "pause" for move in self.walkers[self.picked])
        return f"Click a lit room for the {title}" + (", or another space to stop on the way." if pauses else ".")

    def _why_only_a_stop(self, trip: Move) -> h.Node:
        refusal = self.state.refusal(Move(("move", *trip.args))) if trip.verb == "pause" else None
        return refusal and [" Only a stop on the way: ", refusal.reason, " ", kit.citation(refusal.rule)]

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
        return f"{route.time} Time" + upset * (move.verb == "hurry")

    def _way_title(self, move: Move) -> str:
        if move.verb == "hurry":
            return self._cost(move) if self.board.previews else f"By {path_title(self.route(move))}"
        if move.verb != "pair":
            return "Alone"
        return "With a nurse" if ASSISTANT.name in self.picked else "With the Assistant"

    def _confirmation(self, move: Move) -> str:
        verb = {"pause": "Stop on", "hurry": "Hurry to", "pair": "Move both to"}.get(move.verb, "Move to")
        is_priced = self.board.previews and not (move.verb == "hurry" and len(self.ways_to(move[3])) > 1)
        return f"{verb} {move[3]}" + f" ({self._cost(move)})" * is_priced

"""The widget that weighs every route of one person, as the clinic is rearranged."""

from contextlib import suppress
from functools import partial
from typing import Any

import htpy as h

from clinicplay.clinic.model.people import Figure, Route
from clinicplay.clinic.positions.setup import SEAT
from clinicplay.clinic.positions.words import word_for
from clinicplay.clinic.rules.legs import legs_of
from clinicplay.core.errors import BadInput
from clinicplay.core.words import counted, listed, with_minus
from clinicplay.pictures.clinic.marks import Marks, person
from clinicplay.pictures.clinic.route_plots import on_the_graph, trade_off
from clinicplay.public.position import Position
from clinicplay_widgets.components.walkthrough.walks import Walked, walks_card
from clinicplay_widgets.components.workbench.editor import ClinicEditor
from clinicplay_widgets.runtime import figure as figure_box
from clinicplay_widgets.runtime import kit, on_change


class Routes(ClinicEditor):
    """Every route of one person to a place where they may end Move: on the board, on its graph, and by its cost.

    `who`, `start` and `end` are as for `position.routes`. People and conveyor stops are moved by clicking.
    `routes` are all the routes to the destination on show, and `route` is the one that is drawn.
    """

    _end = ""
    _worked_out: tuple[object, list[Route], list[Route]] | None = None

    def __init__(self, position: Position, who: str, start: str, end: str | None = None, **traits: Any) -> None:
        self._walker: tuple[str, str] = who, start
        self._chosen: tuple[object, int] = None, 0
        super().__init__(position, ("people", "conveyors"), **traits)
        if end is not None:
            self._routes()
            self._click_place(word_for(end, "place", position.player.layout.grid.places))

    def position_given(self) -> None:
        super().position_given()
        self._trait_values["person"] = self._words(self.position.person_at(*self._walker))

    @property
    def routes(self) -> list[Route]:
        return self._routes()[0]

    @property
    def route(self) -> Route | None:
        every, best = self._routes()
        subject, index = self._chosen
        return every[index] if subject == self._subject() else next(iter(best), None)

    def _who(self) -> Figure:
        return self.position.person_at(*(self.person or self._walker))

    def _ends(self) -> list[str]:
        words = self._words(self._who())
        return [
            end
            for end in self.position.destinations(*words)
            if end in self.position.player.layout.walkable and end != words[1]
        ]

    def _subject(self) -> object:
        return self.position, self.person, self._end

    def _routes(self) -> tuple[list[Route], list[Route]]:
        """All of them, and those worth taking."""
        if self._worked_out is None or self._worked_out[0] != self._subject():
            ends = self._open_ends = self._ends()
            self._end = self._end if self._end in ends else next(iter(ends), "")
            asked = (*self._words(self._who()), self._end)
            best = self.position.routes(*asked) if ends else []
            self._worked_out = self._subject(), best, best
            # Where there are too many to list, those worth taking are shown alone.
            with suppress(BadInput):
                self._worked_out = self._subject(), self.position.routes(*asked, every=True) if ends else [], best
        return self._worked_out[1:]

    def _follow(self, index: int | str) -> None:
        if str(index).isdecimal() and int(index) < len(self.routes):
            self._chosen = self._subject(), int(index)

    def _click(self, name: str) -> None:
        if self._is_choosing_someone and name == person(self.position.player, self._who()):
            raise BadInput(f"The {self._who().title} is the one who walks. Click a room to send it there.")
        super()._click(name)

    def _open_targets(self) -> list[str]:
        return [name for name in super()._open_targets() if name != person(self.position.player, self._who())]

    def _click_place(self, place: str) -> None:
        if place not in self._open_ends:
            self._refuse_as_an_end(self._who(), place)
            raise BadInput(f"The {self._who().title} can be sent to {listed(self._open_ends, 'or') or 'no room'}.")
        self._end = place

    def _prompt(self) -> str:
        is_idle = self._is_choosing_someone and len(self._open_ends) > 1
        return "Click someone to move, or another destination." if is_idle else super()._prompt()

    def render(self) -> h.Node:
        (every, best), route, who = self._routes(), self.route, self._who()
        if route is None:
            return self._clinic(Marks(), kit.notice(f"The {who.title} has nowhere to go.", "warning"))
        state, is_idle = self.position.state, self._is_choosing_someone
        player, key = state.players[SEAT], (self.position.file.text(), self.position.rules.differences(), route.path)
        marks = Marks(
            routes=[route.path],
            lit={end: "Go here" for end in self._open_ends if is_idle and end != self._end},
            pointed={person(player, met) for met in route.met},
        )
        walked = route._replace(path=tuple(place.replace(" ", "-") for place in route.path))
        plot, graph = partial(trade_off, every, best, route), partial(on_the_graph, self.position.graph(), best, route)
        return h.div(".routes")[
            self._clinic(marks, self._choices(every, best, route)),
            h.div(".working")[walks_card([Walked(who, walked, legs_of(state, player, who, walked))])],
            h.div(".stack.plots")[
                figure_box("costs", plot, key=key, label="Time against Popularity lost, for every route", height=265),
                figure_box("graph", graph, key=key, label="The route on the clinic’s graph", height=265),
            ],
        ]

    def _choices(self, every: list[Route], best: list[Route], route: Route) -> h.Node:
        numbers = {each.path: index for index, each in enumerate(every)}
        options = {
            index: f"{_cost(each)}: {each._replace(path=each.path[1:]).title}" for index, each in enumerate(every)
        }
        return h.div(".stack.route-choices")[
            h.div(".row", role="group", aria_label="The routes worth taking")[
                (
                    kit.button(_cost(each), self._follow, numbers[each.path], pressed=each.path == route.path)
                    for each in best
                )
            ],
            kit.select(
                f"{counted(len(every), 'route')} to {self._end}", options, numbers[route.path], on_change(self._follow)
            ),
        ]


def _cost(route: Route) -> str:
    return f"{route.time} Time, {with_minus(route.popularity)} Popularity"

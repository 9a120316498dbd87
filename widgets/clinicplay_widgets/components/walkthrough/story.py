"""The part of a recorded game that a walkthrough tells, as one seat saw it."""

import re
from collections.abc import Sequence
from itertools import chain
from numbers import Integral

from clinicplay.core.errors import BadInput
from clinicplay.core.rounds import round_title
from clinicplay.core.stops import Pace, recorded_line, stops_of
from clinicplay.core.timeline import Node
from clinicplay.core.view import View
from clinicplay.core.words import quoted, slug, understood
from clinicplay.public.game import Game

Bound = int | str | Node | None
"""A step of the whole game, a moment of its timeline, or words such as "Move", "round 2" or "round 2, Move"."""
_ROUND = re.compile(r"(?:round|turn)-(\d{1,6})-?(.*)")


def only_person(game: Game) -> str | None:
    """The seat of someone who played alone or against bots, and so has no secret from their own walkthrough."""
    people = [seat for seat in game.seats if seat not in game.bots]
    return people[0] if len(people) == 1 else None


class Story:
    """It has a game of its own, so nothing that a reader does reaches the user's. Its steps count from 0."""

    def __init__(
        self, game: Game, seat: str | None = None, start: Bound = None, end: Bound = None, pace: Pace = "moves"
    ) -> None:
        self.game, self.seat = game.copy(), seat
        self.followed = [seat] if seat else [each for each in game.seats if each not in game.bots] or [*game.seats]
        self._all = stops_of(self.game, recorded_line(self.game), self.followed, pace)
        self._first = 0 if start is None else self._matching(start, "start", 0)[0]
        last = len(self._all) - 1 if end is None else self._last(end)
        self.stops = self._all[self._first : last + 1]

    def view(self, index: int) -> View:
        so_far = self._all[: self._first + index + 1]
        return View(self.game.kind, so_far[-1].state, self.seat, lambda: chain(*(stop.events for stop in so_far)))

    def view_before(self, index: int) -> View | None:
        return self.view(index - 1) if self._first + index else None

    def title(self, index: int) -> str:
        return round_title(self.game, self.stops[index].when.round)

    def phase_named(self, word: object) -> str:
        phases = {slug(phase): phase for phase in self.game.kind.phases}
        return phases[understood("phase", word, phases)]

    def start_of(self, phase: str, index: int) -> int:
        """Where a phase begins: in the round of a step, or else in the nearest round that has it."""
        number = self.stops[index].when.round
        found = [(abs(stop.when.round - number), n) for n, stop in enumerate(self.stops) if stop.when.phase == phase]
        if not found:
            raise BadInput(f"This walkthrough has no step in {phase}.")
        return min(found)[1]

    def _last(self, end: int | str | Node) -> int:
        found = self._matching(end, "end", self._first)
        return max(
            n for n in found if self._all[n].when.round == self._all[found[0]].when.round or not isinstance(end, str)
        )

    def _matching(self, bound: int | str | Node, what: str, least: int) -> Sequence[int]:
        stops = self._all
        if isinstance(bound, Integral) and not isinstance(bound, bool):
            if not 1 <= (step := int(bound)) <= len(stops):
                raise BadInput(f"{what} must be a step from 1 to {len(stops)}, not {step}.")
            found = [step - 1]
        elif isinstance(bound, Node):
            line = recorded_line(self.game)
            if bound.depth >= len(line) or (line[bound.depth].number, line[bound.depth].move) != (
                bound.number,
                bound.move,
            ):
                raise BadInput(f"{what} is not a moment of this game's line of play.")
            reached = (
                n for n, stop in enumerate(stops) if (stop.node.depth, stop.parts[-1].ends) >= (bound.depth, True)
            )
            found = [next(reached, len(stops) - 1)]
        elif isinstance(bound, str):
            named = _ROUND.fullmatch(slug(bound))
            number, words = (int(named[1]), named[2]) if named else (None, bound)
            phase = self.phase_named(words) if words or not named else None
            found = [
                n
                for n, stop in enumerate(stops)
                if number in (None, stop.when.round) and phase in (None, stop.when.phase)
            ]
            if not found:
                raise BadInput(f"{what} is {quoted(bound)}, which this game has not been through.")
        else:
            raise BadInput(f'{what} is a step\'s number, or words such as "Move" or "round 2", not {quoted(bound)}.')
        if found[-1] < least:
            raise BadInput("end comes before start.")
        return [n for n in found if n >= least]

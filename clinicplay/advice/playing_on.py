"""The playouts of advice. Each has a number, which settles its luck, so any process gives it the same result."""

from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from random import Random

import loky
import psutil

from clinicplay.bots.guides import GUIDES
from clinicplay.bots.guides.guide import Forecast, Option
from clinicplay.bots.playouts import Playout, new_world
from clinicplay.clinic.expansions.registry import ExpansionName
from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.errors import BadInput
from clinicplay.core.view import View
from clinicplay.simulation.workers import Workers

Result = tuple[float, bool]
"""The seat's result, and whether it won alone."""

_MOST_WORKERS = 8


@dataclass(frozen=True)
class Trials:
    """The playouts go round the options, and those of one round share a world."""

    view: View
    options: tuple[Option, ...]
    seed: int

    def begun(self, option: Option, world: int | str) -> Playout:
        playout = Playout(self.view, new_world(Random(f"{self.seed}/advice/{world}")), strongest=True)
        playout.follow(option.moves, option.then)
        return playout

    def forecasts(self) -> list[Forecast]:
        guide = GUIDES[self.view.kind.name]
        return [guide.forecast(self._settled(option).state, self.view.seat or "") for option in self.options]

    def looking_ahead(self) -> Iterator[list[Forecast] | None]:
        """Closer forecasts, after a None for every move."""
        found = []
        for playout in map(self._settled, self.options):
            first = playout.state.copy()
            while not playout.is_at_the_horizon:
                playout.play(playout.next_move())
                yield None
            found.append(GUIDES[self.view.kind.name].forecast(first, self.view.seat or "", playout.state))
        yield found

    def _settled(self, option: Option) -> Playout:
        (playout := self.begun(option, "forecast")).settle()
        return playout

    def here(self, first: int) -> Iterator[Result | None]:
        """The results from a number on, with None after every move, so that a deadline is kept."""
        seat = self.view.seat or ""
        while True:
            world, index = divmod(first, len(self.options))
            playout = self.begun(self.options[index], world)
            while playout.state.to_move is not None:
                playout.play(playout.next_move())
                yield None
            yield GUIDES[self.view.kind.name].result(playout.state, seat), playout.state.winners() == [seat]
            first += 1

    def in_workers(self, numbers: range, jobs: int, stop: Callable[[], bool]) -> Generator[Result, None, None]:
        """It yields nothing if the game can't be sent to another process."""
        state = self.view.state
        names = tuple(map(ExpansionName, state.expansions)) if isinstance(state, ClinicState) else ()
        with suppress(BadInput), Workers(jobs, stop=stop) as workers:
            yield from workers.results(partial(_in_a_worker, names, self, numbers), len(numbers))


def _in_a_worker(_names: tuple[str, ...], trials: Trials, numbers: range, index: int) -> Result:
    """Unpickling the names has made a user's own expansions known here."""
    return next(filter(None, trials.here(numbers[index])))


class SpareCores:
    """Counts the cores that other programs have left idle since it was made. A classroom's pages are allowed one."""

    def __init__(self) -> None:
        self._before = psutil.cpu_times()

    def count(self) -> int:
        now = psutil.cpu_times()
        idle = (now.idle - self._before.idle) / max(1e-9, sum(now) - sum(self._before))
        return int(min(1 + round(idle * (psutil.cpu_count() or 1)), loky.cpu_count(), _MOST_WORKERS))

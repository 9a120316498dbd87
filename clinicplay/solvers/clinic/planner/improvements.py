"""What if I built this? Each conveyor, entrance or garden that could stand here, ranked by its best plan."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, combinations, zip_longest
from time import monotonic
from typing import NamedTuple

from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.tiles import CONVEYOR, ENTRANCE, GARDEN
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.rules.build import place, site_refusal
from clinicplay.clinic.rules.market import cost_of
from clinicplay.clinic.rules.move import Moving
from clinicplay.core.errors import BadInput
from clinicplay.core.words import slug, unknown
from clinicplay.games import load_position
from clinicplay.solvers.clinic.planner.goals import WORTH
from clinicplay.solvers.clinic.planner.planning import Plan, Source, checked_seconds, plan, state_of

COMPONENTS = (CONVEYOR, ENTRANCE, GARDEN)
_SHARES_OF_TIME = 5
"""One plan may take this many times its even share of the time that is left."""


class Improvement(NamedTuple):
    component: str
    places: tuple[str, ...]
    title: str
    cost: int
    """Its price, which the gain leaves out."""
    gain: Fraction
    """For this round: in Popularity for the goal `worth`, and in dollars for `income`."""
    plan: Plan


@dataclass(frozen=True)
class Ranking:
    baseline: Plan
    improvements: tuple[Improvement, ...]
    """Best first."""
    is_complete: bool
    """Every site was tried. Each plan says for itself whether it is proven best."""

    def heat(self, component: str) -> dict[str, float]:
        """The best gain at each place: spaces, or outer sides for entrances."""
        worst_first = [entry for entry in reversed(self.improvements) if entry.component == slug(component)]
        return {where: float(entry.gain) for entry in worst_first for where in entry.places}

    def __repr__(self) -> str:
        best = f", best {self.improvements[0].title}" if self.improvements else ""
        return f"<What if: {len(self.improvements)} sites tried{best}>"


def rank_builds(
    source: Source,
    components: Iterable[str] = COMPONENTS,
    goal: str = WORTH,
    seconds: float = 30,
    progress: Callable[[int, int], object] | None = None,
    stop: Callable[[], bool] | None = None,
) -> Ranking:
    """Plan the round again with one more component on each site. It ends early after `seconds`, or if `stop()`."""
    deadline = monotonic() + checked_seconds(seconds)
    wanted = [slug(name) for name in ([components] if isinstance(components, str) else components)]
    for name in wanted:
        if name not in COMPONENTS:
            raise unknown("component", name, COMPONENTS)
    source = load_position(source) if isinstance(source, str | os.PathLike) else source
    state = state_of(source)
    if not isinstance(state.step, Moving):
        raise BadInput("Builds are ranked as Move begins or during it, and this Move is over.")
    player = state.players[state.step.seat].copy()
    if isinstance(source, Position) and source.file.cars is None:
        player.cars = ()
    # The components take turns, so that each has had some tries if time runs out.
    sites = [site for site in chain(*zip_longest(*(_sites(player, name) for name in dict.fromkeys(wanted)))) if site]
    baseline, found = plan(state, goal, seconds / _SHARES_OF_TIME), list[Improvement]()
    for component, *places in sites:
        if (left := deadline - monotonic()) <= 0 or (stop and stop()):
            break
        built = state.copy()
        title = place(built.players[player.seat], component, *places)
        # What the Move has learnt of the rooms is for the old layout.
        built.amend_step(Moving(player.seat, state.step.walked))
        better = plan(built, goal, left * min(1, _SHARES_OF_TIME / (len(sites) - len(found))))
        gain = better.worth - baseline.worth if baseline.goal == WORTH else Fraction(better.income - baseline.income)
        cost = cost_of(state, player, component, *places)
        found.append(Improvement(component, tuple(places), title, cost, gain, better))
        if progress:
            progress(len(found), len(sites))
    found.sort(key=lambda entry: (-entry.gain, entry.plan.time, entry.cost))
    return Ranking(baseline, tuple(found), len(found) == len(sites))


def _sites(player: Player, component: str) -> Iterator[tuple[str, ...]]:
    """Where the Build rules allow it, whatever it costs."""
    layout = player.layout
    at_once = 2 if component == CONVEYOR and not layout.conveyors else 1
    for places in combinations(layout.grid.rim if component == ENTRANCE else layout.grid.spaces, at_once):
        if site_refusal(player, component, *places) is None:
            yield component, *places

"""How playouts end, for a review: in a result, or in a forecast where the game is too slow to play out."""

from collections.abc import Sequence
from math import hypot, inf, prod, sqrt
from statistics import NormalDist, fmean, variance
from typing import NamedTuple

from clinicplay.bots.guides import GUIDES
from clinicplay.bots.guides.guide import Forecast, Guide, Line
from clinicplay.bots.playouts import Playout
from clinicplay.core.state import State
from clinicplay.core.view import View
from clinicplay.simulation import intervals
from clinicplay.simulation.intervals import Estimate

_NORMAL = NormalDist()
_QUANTILES = [_NORMAL.inv_cdf((slice + 0.5) / 40) for slice in range(40)]


class Ending(NamedTuple):
    """For one seat. The errors are those of a forecast, as standard deviations."""

    score: float
    chance: float
    """Of a sole win."""
    error: float = 0
    gap_error: float = 0
    steepness: float = 0
    """What a point more of score would add to the chance."""


def played_out(view: View, line: Line, world: int, last_round: float) -> State:
    return _begun(view, line, world, last_round).state


def _begun(view: View, line: Line, world: int, last_round: float, then: Line = ()) -> Playout:
    """No further than the game is contested: once the winner is certain, nobody need try."""
    playout, guide = Playout(view, world, strongest=True), GUIDES[view.kind.name]
    playout.follow(line, then)
    while playout.state.round <= last_round and guide.winners(playout.state) is None:
        playout.play_on(playout.state.round)
    playout.settle()
    return playout


def worth(guide: Guide, state: State, seat: str) -> float:
    """Where a playout has stopped. An early win counts for more than a late one, as it would had both tried on."""
    so_far = guide.worth(state, seat) if guide.winners(state) is None else guide.result(state, seat)
    return so_far + guide.share_of_the_rest(state)


def endings(view: View, line: Line, world: int, then: Line = (), *, look_ahead: bool = False) -> dict[str, Ending]:
    """Of one playout. If a forecast is to end it, it stops as soon as it can, or else after it has looked ahead."""
    guide = GUIDES[view.kind.name]
    playout = _begun(view, line, world, -1 if guide.has_forecast else inf, then)
    first, state = playout.state.copy(), playout.state
    if (winners := guide.winners(state)) is not None:
        return {seat: Ending(worth(guide, state, seat), winners == [seat]) for seat in state.seats}
    if look_ahead:
        playout.look_ahead()
    forecasts, found = {seat: guide.forecast(first, seat, state if look_ahead else None) for seat in state.seats}, {}
    for seat, own in forecasts.items():
        rivals = [forecast for other, forecast in forecasts.items() if other != seat]
        chance, steeper = (winning_chance(own._replace(score=own.score + more), rivals) for more in (0, 1))
        found[seat] = Ending(own.score, chance, own.error, own.gap_error, steeper - chance)
    return found


def winning_chance(own: Forecast, rivals: list[Forecast]) -> float:
    """That a score tops all the others, if each is normal and independent. It strays by luck, and by its error."""
    others = [NormalDist(rival.score, max(0.5, hypot(rival.luck, rival.error))) for rival in rivals]
    spread = hypot(own.luck, own.error)
    return fmean(prod(other.cdf(own.score + spread * z) for other in others) for z in _QUANTILES)


def likely(ends: Sequence[Ending]) -> tuple[Estimate, Estimate]:
    """The score and the chance that some playouts point to."""
    score, error = intervals.mean([end.score for end in ends]), fmean(end.error for end in ends)
    if all(end.chance in (0, 1) and not end.error for end in ends):
        return score, intervals.wilson(round(sum(end.chance for end in ends)), len(ends))
    steepness = fmean(end.steepness for end in ends)
    chance = widened(intervals.mean([end.chance for end in ends]), sqrt(2) * error * steepness)
    return widened(score, error), intervals.within(0, 1, chance)


def gained(ends: Sequence[Ending], over: Sequence[Ending]) -> tuple[Estimate, Estimate]:
    """In score and in chance, between two sets of playouts of the same worlds."""
    pairs = list(zip(ends, over, strict=True))
    gaps, changes = (
        [end.score - other.score for end, other in pairs],
        [end.chance - other.chance for end, other in pairs],
    )
    if not (error := fmean(hypot(end.gap_error, other.gap_error) for end, other in pairs) / sqrt(2)):
        return intervals.mean(gaps), intervals.paired_change(changes.count(1), changes.count(-1), len(pairs))
    steepness = fmean(end.steepness + other.steepness for end, other in pairs) / 2
    return _mean_of_forecasts(gaps, error), _mean_of_forecasts(changes, error * steepness)


def _mean_of_forecasts(values: Sequence[float], error: float) -> Estimate:
    """About half of each one's variance is its own world's luck, which averages out. The rest they share."""
    shared = error**2 / 2
    return intervals.normal(fmean(values), sqrt(shared + max(shared, variance(values)) / len(values)))


def discounted(gain: Estimate) -> Estimate:
    """Less the flattery of being picked for its size: one standard error, but no more than half of it."""
    flattery = max(0, min(gain.value / 2, (gain.high - gain.value) / intervals.Z))
    return Estimate(*(each - flattery for each in gain))


def widened(estimate: Estimate, error: float) -> Estimate:
    """With a further, independent error."""
    return intervals.total([estimate, intervals.normal(0, error)]) if error else estimate

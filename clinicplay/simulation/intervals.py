"""95% intervals for the estimates that simulations give."""

from collections.abc import Sequence
from math import hypot, inf, sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Z = NormalDist().inv_cdf(0.975)
# Student's t for 1 to 4 degrees of freedom, where the series below is too rough.
_SMALL_T = (12.706205, 4.302653, 3.182446, 2.776445)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def wilson(wins: float, games: float) -> Estimate:
    """A win rate, with Wilson's score interval."""
    rate, extra = wins / games, Z * Z / games
    centre = (rate + extra / 2) / (1 + extra)
    reach = sqrt(rate * (1 - rate) * extra + extra * extra / 4) / (1 + extra)
    return Estimate(rate, centre - reach if wins else 0.0, centre + reach if wins < games else 1.0)


def paired_change(gained: float, lost: float, pairs: float) -> Estimate:
    """A change of win rate, from the pairs of games in which a win was gained or lost (Bonett and Price)."""
    up, down = (gained + 1) / (pairs + 2), (lost + 1) / (pairs + 2)
    reach = Z * sqrt((up + down - (up - down) ** 2) / (pairs + 2))
    return within(-1, 1, Estimate((gained - lost) / pairs, up - down - reach, up - down + reach))


def mean(values: Sequence[float] | NDArray[Any], effect: float = 1) -> Estimate:
    """A mean, with Student's interval, widened by any `design_effect`. One value alone bounds nothing."""
    return _mean(len(values), float(np.mean(values)), float(np.var(values)) * effect)


def mean_of_sums(count: int, total: float, squares: float, effect: float = 1) -> Estimate:
    return _mean(count, total / count, max(0.0, squares / count - (total / count) ** 2) * effect)


def _mean(count: int, centre: float, variance: float) -> Estimate:
    reach = _student(count - 1) * sqrt(variance / (count - 1)) if count > 1 else inf
    return Estimate(centre, centre - reach, centre + reach)


def gap(one: Estimate, other: Estimate) -> Estimate:
    """The difference of two independent estimates, from their own intervals (Newcombe; Zou and Donner)."""
    centre = one.value - other.value
    down, up = (
        hypot(one.value - one.low, other.high - other.value),
        hypot(one.high - one.value, other.value - other.low),
    )
    return Estimate(centre, centre - down, centre + up)


def design_effect(values: NDArray[Any], starts: int) -> float:
    """How many games count as one, when they are played from a few starting games in turn and so resemble each other.

    It compares the mean's cluster-robust interval with the usual one. Missing values are passed over.
    """
    if not 1 < starts < len(values):
        return 1.0
    places = np.flatnonzero(~np.isnan(values))
    if (clusters := len(np.unique(places % starts))) < 2 or not np.ptp(values[places]):
        return 1.0
    residues = values[places] - values[places].mean()
    between = (np.bincount(places % starts, residues) ** 2).sum() * clusters / (clusters - 1)
    apart = (residues**2).sum() * len(places) / (len(places) - 1)
    return max(1.0, float(between / apart) * (_student(clusters - 1) / _student(len(places) - 1)) ** 2)


def normal(value: float, error: float) -> Estimate:
    """A value with a known standard error."""
    return Estimate(value, value - Z * error, value + Z * error)


def total(parts: Sequence[Estimate]) -> Estimate:
    """The sum of independent estimates."""
    centre = sum(part.value for part in parts)
    reach = sqrt(sum(((part.high - part.low) / 2) ** 2 for part in parts))
    return Estimate(centre, centre - reach, centre + reach)


def within(least: float, most: float, estimate: Estimate) -> Estimate:
    """Cut to the values that are possible, of which a normal interval knows nothing."""
    return Estimate(*(float(min(most, max(least, each))) for each in estimate))


def _student(freedom: int) -> float:
    """Abramowitz and Stegun, 26.7.5."""
    if freedom <= len(_SMALL_T):
        return _SMALL_T[freedom - 1]
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return float(Z + sum(term / freedom**power for power, term in enumerate(terms, start=1)))

"""The arithmetic of advice: a first opinion of each choice, corrected by playouts as they come in.

Each figure is a normal prior updated by a sample mean. All choices are played in the same worlds, so the gaps between
them are known far better than their common level.
"""

from math import hypot, inf, sqrt
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clinicplay.bots.guides.guide import Forecast
from clinicplay.simulation.intervals import Estimate, Z, normal

Numbers = NDArray[np.float64]

_PRIOR_PLAYOUTS = 4


class Weighed(NamedTuple):
    score: Estimate
    behind: Estimate
    """The best choice's score, less this one's."""


def weighed(opinions: list[Forecast], results: Numbers, *, is_first_proposed: bool = False) -> list[Weighed]:
    """`results` has a row for each world, and a column for each choice.

    A proposed choice shares its score with any that seem to do better, until playouts show one to be clearly better.
    """
    prior, first = np.array([opinion.score for opinion in opinions]), opinions[0]
    errors = [opinion.gap_error / sqrt(2) for opinion in opinions]
    means = results.mean(axis=1)
    level, level_error = _updated(prior.mean(), first.error, means, _variance(means, first.luck))
    # One variance for all the choices, so that their scores add up around the level.
    apart = results - means[:, None]
    variance = float(np.mean([_variance(column, first.luck / 2) for column in apart.T]))
    gaps = [
        _updated(opinion - prior.mean(), max(errors), column, variance)
        for opinion, column in zip(prior, apart.T, strict=True)
    ]

    def doubt(one: int, other: int) -> float:
        pairs = results[:, one] - results[:, other]
        return _updated(0, hypot(errors[one], errors[other]), pairs, _variance(pairs, first.luck))[1] * (one != other)

    ahead = [index for index, (gap, _) in enumerate(gaps) if gap >= gaps[0][0]]
    is_beaten = len(results) and any(gaps[index][0] - gaps[0][0] > Z * doubt(index, 0) for index in ahead)
    if is_first_proposed and not is_beaten:
        shared = fmean(gaps[index][0] for index in ahead)
        gaps = [(shared if index in ahead else gap, error) for index, (gap, error) in enumerate(gaps)]
    best = max(range(len(gaps)), key=lambda index: gaps[index][0])
    found = []
    for index, (gap, error) in enumerate(gaps):
        behind = normal(gaps[best][0] - gap, doubt(best, index))
        found.append(Weighed(normal(level + gap, sqrt(level_error**2 + error**2)), behind))
    return found


def _variance(sample: Numbers, expected: float) -> float:
    """The spread that was expected counts as some more playouts, so that a few that happen to agree prove little."""
    squares = float(((sample - sample.mean()) ** 2).sum()) if len(sample) else 0
    return (_PRIOR_PLAYOUTS * expected**2 + squares) / (_PRIOR_PLAYOUTS + max(0, len(sample) - 1))


def _updated(prior: float, error: float, sample: Numbers, variance: float) -> tuple[float, float]:
    """The mean and standard error, once the sample is seen."""
    if not len(sample) or not error:
        return float(prior), error
    noise = variance / len(sample)
    trust = 1 if error == inf else error**2 / (error**2 + noise)
    return float(prior + trust * (sample.mean() - prior)), sqrt(trust * noise)

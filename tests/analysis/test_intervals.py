from math import factorial, inf

import pytest

from clinicplay.simulation import intervals
from clinicplay.simulation.intervals import Estimate


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),
    # Newcombe, "Two-sided confidence intervals for the single proportion" (1998), as they are commonly quoted.
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)],
)
def test_wilson_gives_the_textbook_intervals(wins, games, low, high):
    assert intervals.wilson(wins, games) == pytest.approx((wins / games, low, high), abs=5e-5)


def test_wilson_reaches_exactly_none_and_all():
    assert (intervals.wilson(0, 7).low, intervals.wilson(7, 7).high) == (0, 1)


@pytest.mark.parametrize(("count", "student"), [(2, 12.706), (5, 2.776), (6, 2.571), (11, 2.228), (121, 1.980)])
def test_a_mean_uses_students_t(count, student):
    # One value of `count` among zeros has a mean of 1 and a standard error of 1.
    assert intervals.mean([count] + [0] * (count - 1)) == pytest.approx((1, 1 - student, 1 + student), abs=1e-3)


def test_one_value_bounds_nothing():
    assert intervals.mean([3]) == (3, -inf, inf)


def test_independent_errors_add_in_squares():
    assert intervals.total([Estimate(1, -2, 4), Estimate(10, 6, 14)]) == (11, 6, 16)


@pytest.mark.parametrize(("gain", "loss"), [(0.3, 0.1), (0.05, 0.0), (0.2, 0.2), (0.6, 0.3)])
def test_the_paired_interval_covers_the_truth_95_times_in_100(gain, loss):
    pairs, covered = 60, 0
    for gained in range(pairs + 1):
        for lost in range(pairs + 1 - gained):
            same = pairs - gained - lost
            ways = factorial(pairs) // (factorial(gained) * factorial(lost) * factorial(same))
            _, low, high = intervals.paired_change(gained, lost, pairs)
            covered += ways * gain**gained * loss**lost * (1 - gain - loss) ** same * (low <= gain - loss <= high)
    assert 0.94 < covered < (0.97 if loss else 1)

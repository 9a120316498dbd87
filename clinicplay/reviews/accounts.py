"""Setting luck apart from choices: how a seat came by its score."""

from collections.abc import Mapping, Sequence
from math import sqrt

from clinicplay.reviews.findings import Account, Checkpoint
from clinicplay.reviews.plays import Play, Verdict
from clinicplay.simulation import intervals
from clinicplay.simulation.intervals import Estimate, Z


def account(
    seat: str,
    checkpoints: Sequence[Checkpoint],
    verdicts: Sequence[tuple[Play, Verdict]],
    draws: Sequence[Mapping[str, Estimate]] | None,
    playouts: int,
) -> Account:
    """The result, less what was to be expected and what everyone's choices did, is luck.

    Where a forecast has measured the luck of the `draws` too, the parts don't quite add up, and they share the
    remainder in proportion to their variances.
    """
    effects = [(play.seat == seat, verdict.effects[seat]) for play, verdict in verdicts if verdict.effects]
    own, rivals = ([effect for is_own, effect in effects if is_own == wanted] for wanted in (True, False))
    expected, result = checkpoints[0].scores[seat], checkpoints[-1].scores[seat]
    if draws is None:
        parts = [intervals.total(own), intervals.total(rivals)]
        parts.append(intervals.total([result, *(Estimate(-v, -high, -low) for v, low, high in (expected, *parts))]))
    else:
        parts = [_leaning(own), _leaning(rivals), intervals.total([draw[seat] for draw in draws])]
        remainder = result.value - expected.value - sum(part.value for part in parts)
        parts = _shared(remainder, parts, _variance(expected) + _variance(result))
    return Account(seat, expected, parts[0], parts[1], parts[2], result, playouts)


def _leaning(effects: Sequence[Estimate]) -> Estimate:
    """A sum whose errors may all lean one way, as each play is set against the one that the forecast likes best."""
    return Estimate(*(sum(effect[index] for effect in effects) for index in range(3)))


def _shared(remainder: float, parts: Sequence[Estimate], of_ends: float) -> list[Estimate]:
    """The first and last scores stay as they are plotted, so their variance goes with that of luck, the last part."""
    *choices, luck = parts
    variances = [*map(_variance, choices), _variance(luck) + of_ends]
    if not (whole := sum(variances)):
        return [*choices, intervals.normal(luck.value + remainder, 0)]
    return [
        intervals.normal(part.value + remainder * variance / whole, sqrt(variance * (1 - variance / whole) + further))
        for part, variance, further in zip(parts, variances, [0] * len(choices) + [of_ends], strict=True)
    ]


def _variance(estimate: Estimate) -> float:
    return ((estimate.high - estimate.low) / (2 * Z)) ** 2

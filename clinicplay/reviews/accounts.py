"""Setting luck apart from choices: how a seat came by its score."""

from collections.abc import Sequence
from math import sqrt

from clinicplay.reviews.findings import Account, Outlook
from clinicplay.reviews.goes import Go, Verdict
from clinicplay.simulation import intervals
from clinicplay.simulation.intervals import Estimate, Z

_COMMON_ERROR = 0.4
"""Of a sum of forecast effects. Their errors don't cancel: each is set against the go that the forecast likes best."""


def account(seat: str, outlooks: Sequence[Outlook], verdicts: Sequence[tuple[Go, Verdict]], playouts: int) -> Account:
    """The result, less what was to be expected and what everyone's choices did, is luck.

    Where the effects are forecasts, much of that remainder is their error, so luck and the choices share it in
    proportion to their variances.
    """
    effects = [(go.seat == seat, verdict.effects[seat]) for go, verdict in verdicts if verdict.effects]
    own = intervals.total([effect for is_own, effect in effects if is_own])
    rivals = intervals.total([effect for is_own, effect in effects if not is_own])
    expected, result = outlooks[0].scores[seat], outlooks[-1].scores[seat]
    luck = intervals.total([result, *(Estimate(-value, -high, -low) for value, low, high in (expected, own, rivals))])
    if before := outlooks[0].luck_to_come:
        after = outlooks[-1].luck_to_come or {seat: 0}
        of_luck = max(0, before[seat] ** 2 - after[seat] ** 2)
        own, rivals, luck = _shared(luck.value, own, rivals, of_luck, _variance(expected) + _variance(result))
    return Account(seat, expected, own, rivals, luck, result, playouts)


def _shared(remainder: float, own: Estimate, rivals: Estimate, of_luck: float, of_ends: float) -> list[Estimate]:
    """The first and last scores stay as they are plotted, so their variance, `of_ends`, goes with luck's."""
    parts = [(part.value, _variance(part) + (_COMMON_ERROR * part.value) ** 2, 0.0) for part in (own, rivals)]
    parts.append((0, of_luck + of_ends, of_ends))
    whole = sum(variance for _, variance, _ in parts)
    if not whole:
        return [own, rivals, intervals.normal(remainder, 0)]
    found = []
    for value, variance, further in parts:
        share = variance / whole
        found.append(intervals.normal(value + share * remainder, sqrt(variance * (1 - share) + further)))
    return found


def _variance(estimate: Estimate) -> float:
    return ((estimate.high - estimate.low) / (2 * Z)) ** 2

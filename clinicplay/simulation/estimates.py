"""A study's estimates, each with its 95% interval."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import nan
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clinicplay.core.errors import BadInput
from clinicplay.core.words import quoted, understood
from clinicplay.simulation import intervals
from clinicplay.simulation.intervals import Estimate
from clinicplay.simulation.study import ROUNDS, SCORES, WINNER, Measure, Study
from clinicplay.simulation.trials import NO_WINNER
from clinicplay.simulation.usage import Tally, Use

Row = dict[str, Any]
Within = float | Mapping[str, float] | None
WINS, SCORE = "wins", "score"
MOST_FOR_A_PRECISION = 100_000
"""The most games that `within=` plays, unless it is told otherwise."""
FIRST_LOOK = 100
"""A run to a precision has at least so many games, as a few can agree by chance."""
_GAMES_FOR_SKEW = 200
"""For each unit of squared skewness. Stopping then shifts a mean by a thirtieth of its interval's reach, or so."""
_UNKNOWN = Estimate(nan, nan, nan)
_NAMES = {WINS: ("win_rate", "", "win_change"), SCORE: ("mean_score", "score_", "score_change")}
_OTHER_COLUMNS = (
    *("seat", "bot", "draws", "mean_rounds", "games", "seed", "winner", "rounds", "decisions", "first_player", "start"),
    *("factor", "value", "other_factor", "other_value"),
    *("score_doctor", "score_sabbath", "score_p1", "score_p2", "score_p3", "score_p4"),
)
_SYNONYMS = {"win_rate": WINS, "mean_score": SCORE, "scores": SCORE}


def columns_of(what: str) -> tuple[str, str, str]:
    """The column of an estimate, what comes before its `low` and `high`, and the column of its change."""
    return _NAMES.get(what, (what, f"{what}_", f"{what}_change"))


def table_rows(study: Study) -> Iterator[Row]:
    for index, variant in enumerate(study.variants if study.played else ()):
        rows = study.games.rows[index]
        for seat, (name, bot) in enumerate(zip(variant.seats, variant.bots, strict=True)):
            row = {**variant.label, "seat": name, "bot": bot, "wins": int((rows[:, WINNER] == seat).sum())}
            for what in (WINS, SCORE, *study.measures):
                row |= _cells(estimate(study, what, [index], seat), *columns_of(what)[:2])
            for what in (WINS, SCORE, *study.measures) if study.shape == "comparison" else ():
                row |= _cells(change(study, what, [0], [index], seat), columns_of(what)[2])
            draws, rounds = int((rows[:, WINNER] == NO_WINNER).sum()), float(rows[:, ROUNDS].mean())
            yield row | {"draws": draws, "mean_rounds": rounds, "games": study.played, "seed": study.seed}


def effect_rows(study: Study) -> Iterator[Row]:
    """For each value of each factor: its mean over the other factors, and the change from the factor's first value."""
    for factor in study.variants[0].label if study.played else ():
        for seat, name in enumerate(_seats(study)):
            groups = _groups(study, name, factor)
            for (value,), group in groups.items():
                row: Row = {"factor": factor, "value": value, "seat": name}
                for what in (WINS, SCORE, *study.measures):
                    row |= _cells(estimate(study, what, group, seat), *columns_of(what)[:2])
                    row |= _cells(change(study, what, next(iter(groups.values())), group, seat), columns_of(what)[2])
                yield row


def pair_rows(study: Study) -> Iterator[Row]:
    """The interactions of a sweep: how a change in one factor differs once another has left its first value too."""
    for one, other in combinations(study.variants[0].label if study.played else (), 2):
        for seat, name in enumerate(_seats(study)):
            groups = _groups(study, name, one, other)
            first, others_first = next(iter(groups))
            for (value, others), group in groups.items():
                if value == first or others == others_first:
                    continue
                corners = group, groups[value, others_first], groups[first, others], groups[first, others_first]
                row: Row = {"factor": one, "value": value, "other_factor": other, "other_value": others, "seat": name}
                for what in (WINS, SCORE, *study.measures):
                    both, only_one, only_other, neither = (_values(study, what, each, seat) for each in corners)
                    row |= _cells(_mean(study, both - only_one - only_other + neither), columns_of(what)[2])
                yield row


def _seats(study: Study) -> list[str]:
    return max((variant.seats for variant in study.variants), key=len)


def _groups(study: Study, seat: str, *factors: str) -> dict[tuple[Any, ...], list[int]]:
    """The variants that have this seat, by their values of some factors."""
    groups: dict[tuple[Any, ...], list[int]] = {}
    for index, variant in enumerate(study.variants):
        if seat in variant.seats:
            groups.setdefault(tuple(variant.label[factor] for factor in factors), []).append(index)
    return groups


def _mean(study: Study, values: NDArray[np.float64]) -> Estimate:
    known = values[~np.isnan(values)]
    return intervals.mean(known, intervals.design_effect(values, study.starts)) if len(known) else _UNKNOWN


def estimate(study: Study, what: str, variants: Sequence[int], seat: int) -> Estimate:
    values = _values(study, what, variants, seat)
    known, spread = values[~np.isnan(values)], intervals.design_effect(values, study.starts)
    if not len(known):
        return _UNKNOWN
    if what == WINS or (what != SCORE and np.isin(known, (0, 1)).all()):
        if len(variants) == 1 or np.ptp(known) == 0:
            return intervals.wilson(known.sum() / spread, len(known) / spread)
        return intervals.within(0, 1, intervals.mean(known, spread))
    return intervals.mean(known, spread)


def is_a_rate(study: Study, what: str) -> bool:
    """Win rates are, and so is a measure that is only ever true or false."""
    if what in _NAMES:
        return what == WINS
    values = np.concatenate([each[:, study.measures.index(what)] for each in study.games.measured])
    return bool(np.isin(np.nan_to_num(values), (0, 1)).all())


def change(study: Study, what: str, before: Sequence[int], after: Sequence[int], seat: int) -> Estimate:
    """Game by game, as the variants are played on the same seeds."""
    if before == after or seat >= len(study.variants[before[0]].seats):
        return _UNKNOWN
    old, new = _values(study, what, before, seat), _values(study, what, after, seat)
    gains, spread = (new - old)[~np.isnan(new - old)], intervals.design_effect(new - old, study.starts)
    if not len(gains):
        return _UNKNOWN
    are_rates = what == WINS or (what != SCORE and np.isin(np.nan_to_num([old, new]), (0, 1)).all())
    if are_rates and np.isin(gains, (-1, 0, 1)).all():
        return intervals.paired_change((gains > 0).sum() / spread, (gains < 0).sum() / spread, len(gains) / spread)
    gain = intervals.mean(gains, spread)
    return intervals.within(-1, 1, gain) if are_rates else gain


def _values(study: Study, what: str, variants: Sequence[int], seat: int) -> NDArray[np.float64]:
    """For each seed, the mean over these variants."""
    total = np.zeros(study.played)
    for index in variants:
        rows, measured = study.games.rows[index], study.games.measured[index]
        if what in _NAMES:
            total += rows[:, WINNER] == seat if what == WINS else rows[:, SCORES + seat]
        else:
            total += measured[:, study.measures.index(what)]
    return total / len(variants)


def usage_rows(study: Study, index: int, tally: Tally, usable: Sequence[Use]) -> Iterator[Row]:
    variant, played = study.variants[index], study.played
    for seat, name in enumerate(variant.seats if played else ()):
        won, scores = (_values(study, what, [index], seat) for what in (WINS, SCORE))
        win_spread, spread = (intervals.design_effect(values, study.starts) for values in (won, scores))
        all_wins, all_points, all_squares = won.sum(), scores.sum(), (scores**2).sum()
        for use in sorted(use for use in {*tally, *usable} if use[0] == name):
            times, games, wins, points, squares = tally.get(use, (0, 0, 0, 0, 0))
            rates = [
                intervals.wilson(min(max(part, 0), count) / win_spread, count / win_spread) if count else _UNKNOWN
                for part, count in ((wins, games), (all_wins - wins, played - games))
            ]
            means = [
                intervals.mean_of_sums(count, total, second, spread) if count else _UNKNOWN
                for count, total, second in (
                    (games, points, squares),
                    (played - games, all_points - points, all_squares - squares),
                )
            ]
            row = {**variant.label, "seat": name, "kind": use[1], "name": use[2], "uses": times, "games": games}
            row["share_of_games"] = games / played
            for (used, unused), prefix, gap in ((rates, "win_rate", "win_gap"), (means, "score", "score_gap")):
                row |= _cells(used, f"{prefix}_with") | _cells(unused, f"{prefix}_without")
                row |= _cells(intervals.gap(used, unused), gap)
            yield row


def _cells(found: Estimate, name: str, prefix: str | None = None) -> Row:
    prefix = f"{name}_" if prefix is None else prefix
    return {name: float(found.value), f"{prefix}low": float(found.low), f"{prefix}high": float(found.high)}


def checked_measures(measures: Mapping[str, Measure] | None, label: Mapping[str, Any]) -> dict[str, Measure]:
    if measures is not None and not (isinstance(measures, Mapping) and all(map(callable, measures.values()))):
        raise BadInput('measures must name functions of a finished game, such as {"length": lambda game: …}.')
    taken = {*_OTHER_COLUMNS, *label, *(column for what in _NAMES for column in _all_columns(what))}
    for name in measures or ():
        if not isinstance(name, str) or not name.strip():
            raise BadInput(f"The name of a measure must be a word, not {quoted(name)}.")
        if name in taken or not taken.isdisjoint(columns := _all_columns(name)):
            raise BadInput(f"The tables have a column like {quoted(name)} already. Give that measure another name.")
        taken.update(columns)
    return dict(measures or {})


def _all_columns(what: str) -> list[str]:
    name, prefix, difference = columns_of(what)
    return [what, *_cells(_UNKNOWN, name, prefix), *_cells(_UNKNOWN, difference)]


def precision_of(within: Within, study: Study) -> dict[str, float]:
    """What `within=` asks for, checked."""
    if within is None:
        return {}
    known = [WINS, SCORE, *study.measures]
    known += [columns_of(what)[2] for what in known if study.shape == "comparison"]
    asked: dict[str, float] = {}
    for key, reach in (within if isinstance(within, Mapping) else {WINS: within}).items():
        what = key if key in known else _SYNONYMS.get(key) or understood("estimate", key, known, "within")
        if isinstance(reach, bool) or not isinstance(reach, Real) or not 0 < float(reach) < np.inf:
            raise BadInput(f'within must be a number above 0, or a dict such as {{"score": 2}}, not {quoted(reach)}.')
        if what in (WINS, "win_change") and float(reach) >= 1:
            raise BadInput(
                f"A win rate lies between 0 and 1, so {float(reach):g} points are within={float(reach) / 100:g}."
            )
        asked[what] = float(reach)
    return asked


def looks(study: Study) -> Iterator[int]:
    """The numbers of games at which the precision is looked at. They are the same however a run is split up."""
    games = max(FIRST_LOOK, study.starts)
    while True:
        yield games
        games += games // 20


def is_precise(study: Study, within: Mapping[str, float]) -> bool:
    changes = {columns_of(what)[2]: what for what in (WINS, SCORE, *study.measures)}
    for name, reach in within.items():
        what, first = changes.get(name, name), study.variants[0]
        for index, variant in list(enumerate(study.variants))[name in changes :]:
            for seat in range(min(len(variant.seats), len((first if name in changes else variant).seats))):
                values, found = _values(study, what, [index], seat), estimate(study, what, [index], seat)
                if name in changes:
                    values, found = values - _values(study, what, [0], seat), change(study, what, [0], [index], seat)
                if not max(found.high - found.value, found.value - found.low) <= reach or _is_too_skewed(values):
                    return False
    return True


def _is_too_skewed(values: NDArray[np.float64]) -> bool:
    """Numbers with a long tail look both low and precise until that has shown. A rate's interval allows for it."""
    known = values[~np.isnan(values)]
    if np.isin(known, (-1, 0, 1)).all() or not np.ptp(known):
        return False
    residues = known - known.mean()
    return bool(len(known) < _GAMES_FOR_SKEW * (residues**3).mean() ** 2 / (residues**2).mean() ** 3)

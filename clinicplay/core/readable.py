"""A DataFrame as a table for someone who sees no code: headings in words, intervals beside their estimates."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from clinicplay.core.outputs import without_formulas
from clinicplay.core.seats import seat_title
from clinicplay.core.words import capitalised, with_minus

_MISSING = "–"
_HEADINGS = {
    "win_change": "Change in win rate",
    "score_change": "Change in score",
    "win_rate_with": "Win rate with it",
    "win_rate_without": "Win rate without it",
    "win_gap": "Gap in win rate",
    "score_with": "Score with it",
    "score_without": "Score without it",
    "score_gap": "Gap in score",
    "share_of_games": "Share of games",
    "chance_lost": "Chance lost",
    "rivals_choices": "Rivals’ choices",
    "first_player": "Began",
    "stand_in": "Chosen by a bot",
    "to_cloister": "Steps to the Cloister Room",
    "eye_spy": "In Eye Spy",
}
# These names could mean something else in a user's own table.
_OUR_HEADINGS = {
    "text": "What happened",
    "provenance": "Source",
    "level": "Level with the best",
    "behind": "Behind the best",
    "chance": "Chance of winning",
    "ccg": "CCG card",
} | {name: f"{name.title()} ($)" for name in ("money", "income", "spent", "expenses")}
_BOUNDS = {"win_rate": "", "mean_score": "score_"}
"""What comes before `low` and `high`, where it isn't the estimate's own name."""
_SHARES = ("win_rate", "win_change", "chance", "chance_lost")
_SHARES_OF_USAGE = ("share_of_games", "win_rate_with", "win_rate_without", "win_gap")
_SCORES = ("mean_score", "score_change", "score_gap")
_WINS = (
    *("wins", "draws", "win_rate", "low", "high", "win_rate_with", "win_rate_without"),
    *(f"{name}{bound}" for name in ("win_change", "win_gap") for bound in ("", "_low", "_high")),
)
_SEATS = ("seat", "winner", "first_player")
_WORDS = ("phase", "deck")
_SEAT_AT_THE_END = re.compile(r"(.+)_(p[1-4]|doctor|sabbath)")
_MOST_EXACT_DECIMALS = 3


class _Column(NamedTuple):
    heading: str
    cells: list[str]
    is_numeric: bool


def table_html(frame: pd.DataFrame, *, is_ours: bool = False) -> str:
    """In a table that `is_ours`, each pair of `low` and `high` is known to be a 95% interval."""
    frame = without_sure_wins(frame)
    count, most = len(frame), pd.get_option("display.max_rows")
    half = max(1, min(pd.get_option("display.min_rows") or most, most) // 2) if most and count > most else 0
    shown = frame.iloc[[*range(half), *range(count - half, count)]] if half else frame
    reader = _Reader(frame.attrs.get("names", {}), is_ours)
    labels = list(reader.labels(shown)) if _has_labels(frame, is_ours) else []
    columns = [*labels, *reader.columns(shown)]

    def cell(tag: str, column: _Column, text: str) -> str:
        style = "text-align:right" + ";white-space:nowrap" * (tag == "td") if column.is_numeric else "text-align:left"
        return f'<{tag if text else "td"} style="{style}">{escape(text, quote=False)}</{tag if text else "td"}>'

    rows = [
        "".join(cell("th" if at < len(labels) else "td", each, each.cells[row]) for at, each in enumerate(columns))
        for row in range(len(shown))
    ]
    if half or not count:
        words = f"{count - 2 * half:,} more rows" if half else "No rows"
        rows.insert(half, f'<td colspan="{len(columns)}" style="text-align:center"><i>{words}</i></td>')
    head = "".join(cell("th", column, column.heading) for column in columns)
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return without_formulas(
        f'<div style="overflow-x:auto" tabindex="0"><table class="dataframe" style="table-layout:auto">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def without_sure_wins(frame: pd.DataFrame) -> pd.DataFrame:
    """Where a lone player won every game, only the scores tell anything. `attrs["always_won"]` marks such a table."""
    if not (frame.attrs.get("always_won") and any(name in frame.columns for name in _SCORES)):
        return frame
    return frame.drop(columns=list(_WINS), errors="ignore")


def _has_labels(frame: pd.DataFrame, is_ours: bool) -> bool:
    """Row numbers tell a reader nothing, except those of games, which `replay` takes."""
    index = frame.index
    if any(index.names) or not pd.api.types.is_integer_dtype(index):
        return len(index) > 0
    return "winner" in frame.columns if is_ours else not index.equals(pd.RangeIndex(len(index)))


class _Reader:
    def __init__(self, names: Mapping[str, str], is_ours: bool) -> None:
        self._names, self._is_ours = names, is_ours
        self._headings = _HEADINGS | _OUR_HEADINGS if is_ours else _HEADINGS

    def labels(self, frame: pd.DataFrame) -> Iterator[_Column]:
        for level, name in enumerate(frame.index.names):
            values = frame.index.get_level_values(level)
            if name is None and not pd.api.types.is_numeric_dtype(values):
                yield _Column("", [self.heading(value) for value in values], False)
            else:
                yield self._plain(name, pd.Series(values))

    def columns(self, frame: pd.DataFrame) -> Iterator[_Column]:
        intervals = dict(_intervals(frame))
        beside = {bound for bounds in intervals.values() for bound in bounds}
        for at, name in enumerate(frame.columns):
            if name in intervals:
                yield self._estimate(name, frame[name], *(frame[bound] for bound in intervals[name]))
            elif name not in beside:
                column = self._plain(name, frame.iloc[:, at])
                if (across := frame.columns.name) is not None:
                    title = self._text(across, name)
                    is_clear = across in (*_SEATS, *_WORDS, "variant")
                    column = column._replace(heading=title if is_clear else f"{self.heading(across)}: {title}")
                yield column

    def heading(self, name: object) -> str:
        if isinstance(name, tuple):
            return " · ".join(filter(None, map(self.heading, name)))
        if not isinstance(name, str):
            return "" if name is None else _word(name)
        if name in self._headings:
            return self._headings[name]
        if not re.fullmatch(r"[a-z0-9_]+", name):
            return capitalised(name) if name.islower() else name
        if found := re.fullmatch(r"(.+)_(low|high)", name):
            return f"{self.heading(found[1])}, {found[2]}"
        if found := _SEAT_AT_THE_END.fullmatch(name):
            return f"{self.heading(found[1])} of {seat_title(found[2], self._names)}"
        if re.fullmatch(r"[a-z]\d+", name) and seat_title(name) == name:
            return name  # A space or a square.
        is_a_seat = seat_title(name) != name and name != "doctor"
        return self._seat(name) if is_a_seat else capitalised(name.replace("_", " ").strip())

    def _seat(self, seat: str) -> str:
        return self._names.get(seat) or capitalised(seat_title(seat))

    def _text(self, name: object, value: object) -> str:
        if isinstance(value, str) and name in _SEATS:
            return self._seat(value)
        return capitalised(value) if isinstance(value, str) and name in _WORDS and value.islower() else _word(value)

    def _plain(self, name: object, values: "pd.Series[Any]") -> _Column:
        values = values.infer_objects()
        if not _are_numbers(values):
            return _Column(self.heading(name), [self._text(name, value) for value in values], False)
        return _Column(self.heading(name), _numbers(str(name), values)[0], True)

    def _estimate(self, name: str, *parts: "pd.Series[Any]") -> _Column:
        cells = [
            value if _MISSING in (low, high) else f"{value} ({low} to {high})"
            for value, low, high in zip(*_numbers(name, *parts), strict=True)
        ]
        return _Column(f"{self.heading(name)} ({'95% interval' if self._is_ours else 'low to high'})", cells, True)


def _intervals(frame: pd.DataFrame) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each column that lies between two others that are named as its bounds."""
    for name in frame.columns if frame.columns.is_unique else ():
        prefix = _BOUNDS.get(name, f"{name}_")
        low, high = f"{prefix}low", f"{prefix}high"
        if all(each in frame.columns and _are_numbers(frame[each]) for each in (name, low, high)):
            slack = 1e-9
            if not ((frame[name] < frame[low] - slack) | (frame[name] > frame[high] + slack)).any():
                yield name, (low, high)


def _are_numbers(values: object) -> bool:
    return isinstance(values, pd.Series) and pd.api.types.is_any_real_numeric_dtype(values)


def _numbers(name: str, *parts: "pd.Series[Any]") -> list[list[str]]:
    """One column, or an estimate with its two bounds, all to the same number of decimals."""
    kind = re.sub(r"_(low|high)$", "", name)
    numbers = np.array([part.to_numpy(float, na_value=np.nan) for part in parts])
    is_share = kind in (*_SHARES, *_SHARES_OF_USAGE) and not (abs(numbers) > 1).any()
    scale, unit = (100, "%") if is_share else (1, "")
    decimals, is_change = _decimals(numbers * scale, is_share), kind.endswith(("_change", "_gap"))

    def written(number: Any) -> str:
        if pd.isna(number):
            return _MISSING
        if math.isinf(number):
            return "∞" if number > 0 else "−∞"
        sign = "+" if is_change and number else "" if isinstance(number, Integral) else "z"
        digits = f"{number * scale:{sign}}" if isinstance(number, Integral) else f"{number * scale:{sign}.{decimals}f}"
        return with_minus(digits) + unit

    return [[written(number) for number in part] for part in parts]


def _decimals(numbers: Any, is_share: bool) -> int:
    """Few, but enough to show a narrow interval, a small number, or one that has been rounded already."""
    known = numbers[np.isfinite(numbers)]
    most = 1 if is_share else _MOST_EXACT_DECIMALS
    for decimals in range(most + 1):
        if np.allclose(known, known.round(decimals), rtol=1e-12, atol=1e-12):
            return decimals
    widths = [width for width in numbers[-1] - numbers[1] if 0 < width < math.inf] if len(numbers) > 1 else []
    if widths:
        return max(0, min(4, 1 - math.floor(math.log10(min(widths)))))
    return max(1, 2 - math.floor(math.log10(abs(known).max())))


def _word(value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, Mapping):
        return ", ".join(f"{key}: {_word(each)}" for key, each in value.items())
    if type(value) in (list, tuple):
        assert isinstance(value, Sequence)
        return ", ".join(map(_word, value)) or "none"
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return _MISSING
    return _numbers("", pd.Series([value]))[0][0] if isinstance(value, float) else str(value)

"""A study as it is saved: JSON, in which each table of numbers is packed into one text. It holds no code."""

import base64
import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, StrictInt

from clinicplay.bots import Bot
from clinicplay.core import files
from clinicplay.core.errors import BadInput
from clinicplay.games import kind_of
from clinicplay.simulation.estimates import checked_measures, precision_of
from clinicplay.simulation.study import (
    FIRST_PLAYER,
    SCORES,
    VARIANT,
    WINNER,
    Code,
    Columns,
    Measure,
    Plain,
    Played,
    Shape,
    Study,
    Variant,
    Versions,
    trials_of,
)
from clinicplay.simulation.trials import NO_WINNER
from clinicplay.simulation.usage import Tally

MOST_VARIANTS = 10_000
MOST_GAMES = 10_000_000
"""Of all the variants together."""
MOST_MEGABYTES = 200
_MOST_NUMBERS = 120_000_000
_MOST_VALUES = 2_000_000
_SHARED = ("rules", "house_rules", "options")
_TOO_LARGE = f"larger than a study's limit of {MOST_MEGABYTES} MB"
_TOO_MANY = f"more than a study's limit of {MOST_GAMES:,} games, or {_MOST_NUMBERS:,} numbers"
Count = Annotated[StrictInt, Field(ge=0)]


class _Rounds(Plain):
    rows: Count
    values: dict[str, Annotated[list[bool | int | float | str | None], Field(fail_fast=True)]]
    """The different values of each column."""
    cells: str
    """Each cell as the place of its value."""


class _Games(Plain):
    rows: str
    measured: str
    uses: Count | None
    usage: str
    """A row for each thing that was used: its place in `used`, and its tally."""
    rounds: _Rounds | None


class _File(Plain):
    format: int
    study: Shape
    game: str
    seed: StrictInt
    played: Count
    asked: Count
    within: dict[str, Annotated[float, Field(gt=0)]]
    seconds: Annotated[float, Field(ge=0, allow_inf_nan=False)]
    versions: Versions
    changes: Annotated[list[str], Field(fail_fast=True)]
    reasons: dict[str, str]
    measures: Annotated[list[str], Field(fail_fast=True)]
    shared: dict[Literal["rules", "house_rules", "options"], dict[str, Any]]
    """What all the variants have alike, and so leave out."""
    starts: Annotated[list[str], Field(fail_fast=True)]
    """Records, which the variants give by their places."""
    variants: Annotated[list[dict[str, Any]], Field(min_length=1, max_length=MOST_VARIANTS, fail_fast=True)]
    used: Annotated[list[tuple[str, str, str]], Field(fail_fast=True)]
    games: Annotated[list[_Games], Field(fail_fast=True)]


def text_of(study: Study) -> str:
    rows, measured, usage, rounds = study.games
    numbers = sum(each.size for each in rows) + sum(each.size for each in measured)
    numbers += sum(len(cells) for columns in rounds or () for cells in columns.values())
    if study.played * len(rows) > MOST_GAMES or numbers > _MOST_NUMBERS:
        raise BadInput(f"These results can't be saved: they hold {_TOO_MANY}.")
    variants = [variant.model_dump(exclude_defaults=True) for variant in study.variants]
    shared = {part: _alike([each[part] for each in variants]) for part in _SHARED}
    starts = _places(record for variant in study.variants for record in variant.starts)
    for each in variants:
        each |= {part: {key: value for key, value in each[part].items() if key not in shared[part]} for part in _SHARED}
        each["starts"] = [starts[record] for record in each.get("starts", ())]
    used = _places(use for tally in usage or () for use in sorted(tally))
    games = [
        {
            "rows": _packed(rows[at], "<i4"),
            "measured": _packed(measured[at], "<f8"),
            "uses": len(usage[at]) if usage else None,
            "usage": _packed([(used[use], *sums) for use, sums in sorted(usage[at].items())] if usage else [], "<i8"),
            "rounds": _packed_rounds(rounds[at]) if rounds else None,
        }
        for at in range(len(rows))
    ]
    content = {
        **{"format": files.FORMAT, "study": study.shape, "game": study.game, "seed": study.seed},
        **{"played": study.played, "asked": study.asked, "within": dict(study.within), "seconds": study.seconds},
        **{"versions": study.versions.model_dump(), "changes": list(study.changes), "reasons": study.reasons},
        **{"measures": list(study.measures), "shared": shared, "starts": list(starts), "variants": variants},
        **{"used": list(used), "games": games},
    }
    text = "{\n" + ",\n".join(f'"{key}": {json.dumps(value)}' for key, value in content.items()) + "\n}\n"
    if len(text) > MOST_MEGABYTES * 10**6 or files.values_in_json(text) > _MOST_VALUES:
        raise BadInput(f"These results can't be saved: they are {_TOO_LARGE}, or of {_MOST_VALUES:,} settings.")
    return text


def read(
    file: files.File, bots: Mapping[str, Bot] | None = None, measures: Mapping[str, Measure] | None = None
) -> Study:
    content = files.read_content(file, MOST_MEGABYTES * 10**6)
    with files.about(file):
        if len(content) > MOST_MEGABYTES * 10**6:
            raise BadInput(f"it is {_TOO_LARGE}.")
        try:
            text = content if isinstance(content, str) else content.decode(json.detect_encoding(content))
        except UnicodeError:
            raise BadInput("this is not a saved study.") from None
        return parse(text.lstrip("\ufeff"), bots, measures)


def parse(text: str, bots: Mapping[str, Bot] | None = None, measures: Mapping[str, Measure] | None = None) -> Study:
    if not text.strip():
        raise BadInput("it is empty.")
    if files.values_in_json(text) > _MOST_VALUES:
        raise BadInput(f"it has more than a study's limit of {_MOST_VALUES:,} settings and other values.")
    content = files.parse_json(text)
    if not isinstance(content, dict) or "study" not in content:
        is_a_game = isinstance(content, dict) and "moves" in content
        raise BadInput("this is not a saved study." + " It is the record of one game." * is_a_game)
    files.check_format(content.get("format"))
    file = files.validated(_File, content)
    game, variants = kind_of(file.game).name, _variants(file)
    own, given = dict(bots or {}), measures or {}
    needed = {name for each in variants for name in each.own_bots.values()}
    code = Code(
        partial(trials_of, game, variants, own),
        {name: bot for name, bot in own.items() if name in needed},
        {name: given[name] for name in file.measures if name in given},
    )
    study = Study(
        *(game, file.study, file.seed, variants, file.measures, file.versions, _played(file, variants), code),
        *(max(file.asked, file.played), file.within, file.seconds, file.changes, file.reasons),
    )
    return replace(study, within=precision_of(file.within, study))


def _variants(file: _File) -> list[Variant]:
    shared = sum(map(len, file.shared.values()))
    _require(shared * len(file.variants) <= 5 * _MOST_VALUES, "settings")
    _require(all(isinstance(files.parse_json(record), dict) for record in file.starts), "starting games")
    variants = []
    for number, own in enumerate(file.variants, start=1):
        places, parts = own.get("starts", []), {part: own.get(part, {}) for part in _SHARED}
        _require(isinstance(places, list) and all(isinstance(each, dict) for each in parts.values()), "variants")
        _require(all(type(at) is int and 0 <= at < len(file.starts) for at in places), "starting games")
        whole = {part: alike | parts[part] for part, alike in file.shared.items()}
        with files.about(f"variant {number}"):
            variants.append(files.validated(Variant, own | whole | {"starts": [file.starts[at] for at in places]}))
    keys = {"simulation": [], "comparison": [VARIANT], "sweep": list(variants[0].label) or None}[file.study]
    checked_measures(dict.fromkeys(file.measures, id), variants[0].label)
    _require(len(set(file.measures)) == len(file.measures) and {"seat", "bot"}.isdisjoint(keys or ()), "columns")
    for each in variants:
        _require(list(each.label) == keys and (keys or len(variants) == 1), "variants")
        _require(len(set(each.seats) - {"draw"}) == len(each.seats) == len(each.bots), "seats")
        _require(set(each.seats) <= {"doctor", "sabbath", "p1", "p2", "p3", "p4"}, "seats")
    return variants


def _played(file: _File, variants: Sequence[Variant]) -> Played:
    _require(len(file.games) == len(variants), "games")
    numbers = file.played * sum(SCORES + len(each.seats) + len(file.measures) for each in variants)
    numbers += sum(6 * (each.uses or 0) for each in file.games)
    numbers += sum(each.rounds.rows * len(each.rounds.values) for each in file.games if each.rounds)
    if file.played * len(variants) > MOST_GAMES or numbers > _MOST_NUMBERS + _MOST_VALUES:
        raise BadInput(f"it holds {_TOO_MANY}.")
    rows, measured = [], []
    for variant, games in zip(variants, file.games, strict=True):
        rows.append(_unpacked(games.rows, "<i4", file.played, SCORES + len(variant.seats)))
        measured.append(_unpacked(games.measured, "<f8", file.played, len(file.measures)))
        _require(_lie_within(rows[-1][:, WINNER], NO_WINNER, len(variant.seats)), "winners")
        _require(_lie_within(rows[-1][:, FIRST_PLAYER], 0, len(variant.seats)), "first players")
    usage = [_tally(file, variant, each) for variant, each in zip(variants, file.games, strict=True)]
    rounds = [_unpacked_rounds(each.rounds, file.played) for each in file.games if each.rounds]
    _require(len(rounds) in (0, len(variants)), "rounds")
    return Played(rows, measured, None if any(each.uses is None for each in file.games) else usage, rounds or None)


def _tally(file: _File, variant: Variant, games: _Games) -> Tally:
    _require((games.uses or 0) <= len(file.used), "usage")
    rows = _unpacked(games.usage, "<i8", games.uses or 0, 6)
    _require(_lie_within(rows[:, 0], 0, len(file.used)) and _lie_within(rows[:, 2:4], 0, file.played + 1), "usage")
    tally = {file.used[row[0]]: tuple(row[1:]) for row in rows.tolist()}
    _require(all(seat in variant.seats for seat, _, _ in tally), "usage")
    return tally


def _packed_rounds(columns: Columns) -> dict[str, Any]:
    values = {name: _places(cells) for name, cells in columns.items()}
    codes = np.array([list(map(values[name].__getitem__, cells)) for name, cells in columns.items()]).T
    return {
        "rows": len(codes),
        "values": {name: list(each) for name, each in values.items()},
        "cells": _packed(codes, "<i4"),
    }


def _unpacked_rounds(rounds: _Rounds, played: int) -> Columns:
    codes, columns = _unpacked(rounds.cells, "<i4", rounds.rows, len(rounds.values)), {}
    for at, (name, values) in enumerate(rounds.values.items()):
        _require(_lie_within(codes[:, at], 0, len(values)), "rounds")
        columns[name] = np.array(values, object)[codes[:, at]].tolist()
    numbers = rounds.values.get("number", [None] * bool(columns))
    _require(all(type(number) is int and 0 <= number < played for number in numbers), "rounds")
    return columns


def _packed(table: Any, kind: str) -> str:
    """Column by column and byte by byte, so that the many zeros lie together."""
    planes = np.ascontiguousarray(table, kind).view(np.uint8).T
    return base64.b64encode(zlib.compress(planes.tobytes(), 3)).decode()


def _unpacked(text: str, kind: str, rows: int, columns: int) -> NDArray[Any]:
    width, unpacker = columns * np.dtype(kind).itemsize, zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.b64decode(text, validate=True), rows * width + 1)
    except (ValueError, zlib.error):
        data = b""
    _require(unpacker.eof and len(data) == rows * width, "games")
    if not data:
        return np.empty((rows, columns), kind)
    return np.frombuffer(data, np.uint8).reshape(width, rows).T.copy().view(kind)


def _alike(tables: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    return {
        key: value for key, value in tables[0].items() if all(key in each and each[key] == value for each in tables)
    }


def _places(items: Iterable[Any]) -> dict[Any, int]:
    return {item: at for at, item in enumerate(dict.fromkeys(items))}


def _lie_within(numbers: NDArray[Any], least: int, beyond: int) -> bool:
    return not numbers.size or bool(least <= numbers.min() and numbers.max() < beyond)


def _require(holds: object, what: str) -> None:
    if not holds:
        raise BadInput(f"this study is damaged: its {what} can't be read.")

"""CSV as spreadsheets save it, and as they can safely open it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from clinicplay.core.errors import BadInput
from clinicplay.core.words import listed, slug, tidied

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 50
_MOST_LINES = 20_000
_MOST_COLUMNS = 200
# A spreadsheet that splits on another separator than ours starts a cell in the middle of our text, quoted or not.
_CELL_START = rf"""((?:^|[{_SEPARATORS}\r\n])[^\S\t\r\n]*+(?:"[^\S\t\r\n]*+)*+)"""
_FORMULA = "(?='*+[-=+@－＝＋＠])"
_UNGUARDED = re.compile(_CELL_START + _FORMULA)
_GUARDED = re.compile(f"{_CELL_START}'{_FORMULA}")


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


class _Line(NamedTuple):
    number: int
    cells: list[str]
    open_quote: int | None
    """Where it began, if a quote that was never closed made it run on."""


def read_rows(text: str, required: Sequence[str], most: int, *, check_quotes: bool = True) -> list[Row]:
    """The rows under the header that has the `required` columns, whose names come as lower_case_words."""
    # A spreadsheet may save a million empty rows under the last.
    filled = text.rstrip(_SEPARATORS + " \n")
    text = filled + text[len(filled) :].partition("\n")[0]
    if text.count("\n") >= _MOST_LINES:
        raise BadInput(f"it has more than the limit of {_MOST_LINES:,} lines.")
    for separator in _SEPARATORS:
        lines = _lines(text, separator)
        for line in islice(lines, _ROWS_ABOVE_HEADER):
            header = [cell and slug(cell, "_") for cell in line.cells]
            if set(required) <= set(header):
                return _rows_under(header, _closed(line, lines) if check_quotes else lines, most)
    hint = " A quote above or in it may never be closed." if text.count('"') % 2 else ""
    raise BadInput(f"no header row has the columns {listed(required)}.{hint}")


def _lines(text: str, separator: str) -> Iterator[_Line]:
    typed, first = io.StringIO(text).readlines(), 0
    reader = csv.reader(typed, delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            if len(cells) - cells.count("") > _MOST_COLUMNS:
                raise BadInput(f"line {reader.line_num} has more than the limit of {_MOST_COLUMNS} columns.")
            if any(cell.strip().strip("`") for cell in filter(None, cells)):  # a pasted code fence is no row
                open_quote = first + 1 if _runs_on(typed[first : reader.line_num], separator) else None
                yield _Line(reader.line_num, [cell and _as_typed(cell) for cell in cells], open_quote)
            first = reader.line_num
    except csv.Error as error:
        hint = f" Is a quote on line {first + 1} never closed?" if reader.line_num > first + 1 else ""
        raise BadInput(f"line {reader.line_num}: {error}.{hint}") from None


def _runs_on(lines: list[str], separator: str) -> bool:
    """Whether a row's quoted cell has no proper end, or has swallowed what look like rows of their own."""
    if len(lines) == 1 and lines[0].count('"') % 2 == 0:
        return False
    try:
        cells = next(
            csv.reader(
                map(_without_spaces_after_quotes, lines), delimiter=separator, skipinitialspace=True, strict=True
            )
        )
    except csv.Error:
        return True
    later_lines = [line for cell in cells for line in cell.split("\n")[1:]]
    return any(len(re.findall(re.escape(separator) + "(?! )", line)) >= max(2, len(cells) - 1) for line in later_lines)


def _without_spaces_after_quotes(line: str) -> str:
    return re.sub('" +', '"', line)


def _closed(header: _Line, lines: Iterator[_Line]) -> Iterator[_Line]:
    for line in chain([header], lines):
        if line.open_quote:
            raise BadInput(f'line {line.open_quote} opens a quote (") that is never closed. Close it, or take it out.')
        yield line


def _rows_under(header: list[str], lines: Iterator[_Line], most: int) -> list[Row]:
    seen: set[str] = set()
    for name in filter(None, header):
        if name in seen:
            raise BadInput(f"the header has two columns named {name}.")
        seen.add(name)
    rows: list[Row] = []
    blank = dict.fromkeys(header, "")
    for line, cells, _ in lines:
        if all(slug(cell, "_") == name for cell, name in zip_longest(cells, header, fillvalue="") if cell or name):
            continue
        if any(cells[len(header) :]):
            raise BadInput(f"line {line} has more cells than the header. Put quotes round a cell that has a comma.")
        if len(rows) == most:
            raise BadInput(f"it has more than the limit of {most:,} rows.")
        rows.append(Row(line, blank | dict(zip(header, cells, strict=False))))
    return rows


def write_rows(rows: Iterable[Iterable[object]]) -> str:
    """CSV in which an apostrophe keeps any text from being taken for a formula. `read_rows` takes it out again."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue()


def _as_text(cell: object) -> object:
    return _UNGUARDED.sub(r"\1'", cell) if isinstance(cell, str) else cell


def _as_typed(cell: str) -> str:
    return tidied(_GUARDED.sub(r"\1", cell) if "'" in cell else cell)

"""CSV as spreadsheets save it, and as they can safely open it."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from clinicplay.core.errors import BadInput
from clinicplay.core.words import listed, slug

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 50
_MOST_LINES = 20_000
_MOST_COLUMNS = 200


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


def read_rows(text: str, required: Sequence[str], most: int) -> list[Row]:
    """The rows under the header that has the `required` columns, whose names come as lower_case_words."""
    text = text.rstrip(_SEPARATORS + " \n")  # a spreadsheet may save a million empty rows under the last
    if text.count("\n") >= _MOST_LINES:
        raise BadInput(f"it has more than the limit of {_MOST_LINES:,} lines.")
    for separator in _SEPARATORS:
        lines = _lines(text, separator)
        for _, cells in islice(lines, _ROWS_ABOVE_HEADER):
            header = [cell and slug(cell, "_") for cell in cells]
            if set(required) <= set(header):
                return _rows_under(header, lines, most)
    raise BadInput(f"no header row has the columns {listed(required)}.")


def _lines(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            if len(cells) - cells.count("") > _MOST_COLUMNS:
                raise BadInput(f"line {reader.line_num} has more than the limit of {_MOST_COLUMNS} columns.")
            if any(cell.strip().strip("`") for cell in filter(None, cells)):  # a pasted code fence is no row
                yield reader.line_num, [cell and " ".join(cell.split()) for cell in cells]
    except csv.Error as error:
        raise BadInput(f"line {reader.line_num}: {error}.") from None


def _rows_under(header: list[str], lines: Iterator[tuple[int, list[str]]], most: int) -> list[Row]:
    seen: set[str] = set()
    for name in filter(None, header):
        if name in seen:
            raise BadInput(f"the header has two columns named {name}.")
        seen.add(name)
    rows: list[Row] = []
    blank = dict.fromkeys(header, "")
    for line, cells in lines:
        if all(slug(cell, "_") == name for cell, name in zip_longest(cells, header, fillvalue="") if cell or name):
            continue
        if any(cells[len(header) :]):
            raise BadInput(f"line {line} has more cells than the header. Put quotes round a cell that has a comma.")
        if len(rows) == most:
            raise BadInput(f"it has more than the limit of {most:,} rows.")
        rows.append(Row(line, blank | dict(zip(header, cells, strict=False))))
    return rows


def write_rows(rows: Iterable[Iterable[object]]) -> str:
    """CSV in which no text can be taken for a formula."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue()


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell

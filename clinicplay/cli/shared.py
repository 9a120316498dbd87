"""The options and the output that commands share."""

import codecs
import io
import json
import sys
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

import typer
from rich import box
from rich.console import Console
from rich.table import Table

from clinicplay.core.errors import BadInput
from clinicplay.core.settings import RuleSet
from clinicplay.core.words import printable, quoted
from clinicplay.games import kind_of, rule_set

_PLAINLY = "clinicplay-plainly"
_SIGNS = dict(
    zip("→←−–—×±‘’“”·≥≤", ["->", "<-", "-", "-", "-", "x", "+/-", "'", "'", '"', '"', "-", ">=", "<="], strict=True)
)

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
PositionPath = Annotated[Path, typer.Argument(metavar="POSITION", help="A Clinic position file.")]
RulesFile = Annotated[Path | None, typer.Option("--rules", metavar="FILE", help="A rule set file.")]
Changes = Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change a setting (repeatable).")]


def rules_from(game: str, file: Path | None, changes: list[str] | None) -> RuleSet:
    """The rule set that `--rules` and `--set` ask for."""
    return rule_set(kind_of(game), file).changed(settings_from(changes))


def settings_from(changes: list[str] | None) -> dict[str, str]:
    pairs = {}
    for change in changes or []:
        key, equals, value = change.partition("=")
        if not equals:
            raise BadInput(f"--set takes KEY=VALUE, not {quoted(change)}.")
        pairs[key] = value.strip().strip("\"'")
    return pairs


def plain(text: str) -> str:
    """Users' text can't steer the terminal."""
    return printable(text, kept="\n\t")


def write_any_text() -> None:
    """Where the output is not Unicode, as on Windows when it goes to a file, a sign that it lacks is spelt plainly."""
    codecs.register_error(_PLAINLY, _spelt_plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_PLAINLY)


def _spelt_plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    signs = error.object[error.start : error.end]
    bare = (
        _SIGNS.get(sign) or unicodedata.normalize("NFKD", sign).encode("ascii", "ignore").decode() for sign in signs
    )
    return "".join(letters or "?" for letters in bare), error.end


def say(text: str, style: str = "") -> None:
    _console().print(plain(text), style=style or None)


def say_table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    table = Table(*headings, box=box.SIMPLE_HEAD, show_edge=False)
    for column in table.columns:
        column.overflow = "fold"
    for row in rows:
        table.add_row(*(plain(str(cell)) for cell in row))
    _console().print(table)


def say_json(content: Mapping[str, Any]) -> None:
    print(json.dumps(content))


def _console() -> Console:
    return Console(markup=False, emoji=False, highlight=False)

"""What `simulate`, `compare` and `sweep` share: their options, the keeping of their results, and their tables."""

from __future__ import annotations

import re
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from clinicplay.cli.shared import plain, rules_from, say, say_json, say_table
from clinicplay.core.errors import BadInput
from clinicplay.core.files import as_amount, path_of
from clinicplay.core.seats import seat_title
from clinicplay.core.words import capitalised, counted, quoted, slug
from clinicplay.games import kind_of

if TYPE_CHECKING:
    from clinicplay.simulation.results import Results

FAILED, INTERRUPTED = 1, 130

GameName = Annotated[str, typer.Argument(help="sabbath-days, eye-spy or clinic.")]
Bots = Annotated[str | None, typer.Option(metavar="A,B", help="A bot for each seat, in order.")]
Games = Annotated[int | None, typer.Option(metavar="N", help="How many games of each variant; by default, 1000.")]
Seed = Annotated[int, typer.Option(metavar="S", help="The same seed gives the same games.")]
Jobs = Annotated[int | None, typer.Option(metavar="J", help="How many cores to use; by default, all.")]
Expansions = Annotated[str | None, typer.Option(metavar="X,Y", help="Clinic's expansions.")]
Cards = Annotated[str | None, typer.Option(metavar="FILE", help="A card list, for the Doctor Who games.")]
Keep = Annotated[Path | None, typer.Option(metavar="FILE", help="A study file to go on from, and to save as it goes.")]
Within = Annotated[
    list[str] | None,
    typer.Option(metavar="X", help="Stop once win rates are known to ±X, such as 0.02; or scores, with score=2."),
]
TableFile = Annotated[Path | None, typer.Option("--csv", metavar="FILE", help="Write the table as CSV.")]
GamesFile = Annotated[Path | None, typer.Option("--games-csv", metavar="FILE", help="Write every game as CSV.")]
UsageFile = Annotated[
    Path | None, typer.Option("--usage-csv", metavar="FILE", help="Write how often each card or component was used.")
]


def conduct(
    name: str, question: Mapping[str, Any] | None, given: Mapping[str, Any], as_json: Callable[[Results], Any]
) -> None:
    """Run the experiment of this name with a command's options. The games that were finished are always reported."""
    from clinicplay.simulation import experiments
    from clinicplay.simulation.notes import MovedOn, NoEffect

    game, sheets = given["game"], _sheets(given)
    options = {key: given[key] for key in ("games", "seed", "jobs", "cards", "keep") if given[key] is not None} | {
        "bots": given["bots"] and _seated(given["bots"], question),
        "expansions": _names(given["expansions"] or "", ",") or None,
        "rules": rules_from(game, given["rules"], given["changes"]),
        "within": _precision(given["within"]),
    }

    def report(results: Results) -> None:
        say_json(as_json(results)) if given["as_json"] else _say(results)
        for part, path in sheets.items():
            results.save_csv(path, part)

    try:
        with warnings.catch_warnings():
            for kind in (NoEffect, MovedOn):  # the report has the notes
                warnings.simplefilter("ignore", kind)
            results = getattr(experiments, name)(game, *[question] * (question is not None), **options)
    except (KeyboardInterrupt, Exception) as error:
        if (so_far := getattr(error, "result", None)) is None:
            raise
        if so_far.played:
            report(so_far)
        if isinstance(error, BadInput):
            raise
        if isinstance(error, KeyboardInterrupt):
            raise typer.Exit(INTERRUPTED) from None
        cause = " ".join(
            [f"{type(error).__name__}: {error}", *getattr(error, "__notes__", [])[:1] * (not _has_seed(error))]
        )
        print(plain(f"Error: the run stopped after {counted(so_far.played, 'game')}. {cause}"), file=sys.stderr)
        raise typer.Exit(FAILED) from None
    report(results)


def _seated(bots: str, question: Mapping[str, Any] | None) -> str | list[str]:
    """Clinic seats a player for each bot, unless the players are what is varied. Then one bot plays every seat."""
    changes = [question or {}, *(each for each in (question or {}).values() if isinstance(each, Mapping))]
    return bots if any("players" in each for each in changes) else bots.split(",")


def _has_seed(error: BaseException) -> bool:
    return "seed" in str(error)


def pair(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise BadInput(f"Give each as KEY=VALUE, such as doctor_power=6, not {quoted(text)}.")
    return slug(key, "_"), value.strip().strip("\"'")


def typed_value(key: str, text: str) -> Any:
    """Several expansions or bots are joined by +. A setting reads its own text."""
    if key in ("expansions", "bots"):
        names = [name for name in _names(text, "[+,]") if slug(name) != "none"]
        return names[0] if key == "bots" and len(names) == 1 else names
    return as_amount(text) if key in ("players", "revision") else text.strip()


def tables_json(results: Results) -> dict[str, Any]:
    import json

    def rows(part: str) -> Any:
        return json.loads(getattr(results, part).to_json(orient="records", double_precision=15))

    about = {"game": results.study.game, "seed": results.seed, "games": results.played, "table": rows("table")}
    effects = {"effects": rows("effects")} if results.shape == "sweep" else {}
    return about | effects | {"conditions": results.conditions, "notes": results.notes}


def _names(text: str, separator: str) -> list[str]:
    return [name.strip() for name in re.split(separator, text) if name.strip()]


def _precision(given: list[str] | None) -> dict[str, float] | None:
    asked = {}
    for text in given or ():
        what, reach = pair(text) if "=" in text else ("wins", text.strip())
        try:
            asked[what] = float(reach.removesuffix("%").replace(",", ".")) / (100 if reach.endswith("%") else 1)
        except ValueError:
            raise BadInput(f"--within takes a number such as 0.02, or score=2, not {quoted(text)}.") from None
    return asked or None


def _sheets(given: Mapping[str, Any]) -> dict[str, Path]:
    """Checked before the games are played, as a mistake would waste them or overwrite another file."""
    sheets = {part: path for part in ("table", "games", "usage") if (path := given[f"{part}_file"])}
    taken = {path_of(given[key]).resolve() for key in ("keep", "cards", "rules") if given[key]}
    for path in sheets.values():
        if (place := path_of(path).resolve()) in taken:
            raise BadInput(f"{path} is named twice. Give each CSV a file of its own.")
        if place.is_dir() or not place.parent.is_dir():
            raise BadInput(f"Can't write {path}: {'it is a folder' if place.is_dir() else 'there is no such folder'}.")
        taken.add(place)
    return sheets


def _say(results: Results) -> None:
    rows, keys = results.table.to_dict("records"), list(results.labels[0])
    say(f"{kind_of(results.study.game).title}: {results.caption}", "bold")
    say(" ".join(results.conditions))
    has_wins = not results.study.is_always_won
    figures = (*("Win rate", "Interval") * has_wins, "Mean score")
    if results.shape == "simulation":
        cells = ([_seat(row), row["bot"], *[f"{row['wins']:,}"] * has_wins, *_figures(row, has_wins)] for row in rows)
        say_table(("Seat", "Bot", *["Wins"] * has_wins, *figures), cells)
        draws = f"Games with no sole winner: {rows[0]['draws']:,}. " * has_wins
        say(f"{draws}{results.decisions:,} decisions took {results.seconds:.2f} s.")
    else:
        lines = ([*(row[key] for key in keys), _seat(row), *_figures(row, has_wins)] for row in rows)
        say_table((*(capitalised(key.replace("_", " ")) for key in keys), "Seat", *figures), lines)
        title = "Changes from the baseline" if results.shape == "comparison" else "Changes from each first value"
        say(f"\n{title}", "bold")
        say_table(("Change", "Seat", *figures), _changes(results, has_wins))
    for note in results.notes:
        say(f"Note: {note}")


def _changes(results: Results, has_wins: bool) -> Iterator[list[str]]:
    for row in results.effects.dropna(subset="win_change").to_dict("records"):
        name = f"{row['factor']} = {row['value']}" if results.shape == "sweep" else row["value"]
        wins = [f"{row['win_change']:+.1%}", f"{row['win_change_low']:+.1%} to {row['win_change_high']:+.1%}"]
        yield [name, _seat(row), *wins * has_wins, _score(row, "score_change", "score_change", "+")]


def _seat(row: Mapping[Any, Any]) -> str:
    return capitalised(seat_title(row["seat"]))


def _figures(row: Mapping[Any, Any], has_wins: bool) -> list[str]:
    wins = [f"{row['win_rate']:.1%}", f"{row['low']:.1%} to {row['high']:.1%}"]
    return [*wins * has_wins, _score(row, "mean_score", "score")]


def _score(row: Mapping[Any, Any], column: str, bounds: str, sign: str = "") -> str:
    return f"{row[column]:{sign}.2f} ± {row[f'{bounds}_high'] - row[column]:.2f}"

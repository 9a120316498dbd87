from __future__ import annotations

import warnings
from typing import TYPE_CHECKING, Annotated, Any

import typer

from clinicplay.cli.shared import AsJson, Changes, RulesFile, rules_from, say, say_json, say_table
from clinicplay.core.seats import seat_title
from clinicplay.core.words import capitalised
from clinicplay.games import kind_of

if TYPE_CHECKING:
    from clinicplay.simulation.results import Results

INTERRUPTED = 130


def simulate(
    game: Annotated[str, typer.Argument(help="sabbath-days, eye-spy or clinic.")],
    bots: Annotated[str | None, typer.Option(metavar="A,B", help="A bot for each seat, in order.")] = None,
    games: Annotated[int, typer.Option(metavar="N", help="How many games to play.")] = 1000,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same games.")] = 0,
    jobs: Annotated[int | None, typer.Option(metavar="J", help="How many cores to use; by default, all.")] = None,
    expansions: Annotated[str | None, typer.Option(metavar="X,Y", help="Clinic's expansions.")] = None,
    cards: Annotated[str | None, typer.Option(metavar="FILE", help="A card list, for the Doctor Who games.")] = None,
    rules: RulesFile = None,
    changes: Changes = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play many games, and give each seat's win rate with its 95% interval."""
    from clinicplay.simulation import experiments
    from clinicplay.simulation.notes import NoEffect

    options: dict[str, Any] = {"cards": cards, "expansions": _names(expansions or "") or None}
    seated, chosen = None if bots is None else bots.split(","), rules_from(game, rules, changes)
    try:
        with warnings.catch_warnings(action="ignore", category=NoEffect):  # the report has the notes
            results = experiments.simulate(game, seated, games, seed, rules=chosen, jobs=jobs, **options)
    except experiments.Interrupted as interrupted:
        if interrupted.result.played:
            _report(interrupted.result, as_json)
        raise typer.Exit(INTERRUPTED) from None
    _report(results, as_json)


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def _report(results: Results, as_json: bool) -> None:
    rows, kind = results.table.to_dict("records"), kind_of(results.trials[0].game)
    draws = rows[0]["draws"]
    if as_json:
        seats = [
            {key: row[key] for key in ("seat", "bot", "wins", "mean_score")} | {"interval": [row["low"], row["high"]]}
            for row in rows
        ]
        totals = {"games": results.played, "draws": draws, "decisions": results.decisions, "seconds": results.seconds}
        say_json({"game": kind.name, "seed": results.seed, "seats": seats, **totals, "notes": results.notes})
        return
    say(f"{kind.title}: {results.caption}", "bold")
    say_table(("Seat", "Bot", "Wins", "Win rate", "Interval", "Mean score"), map(_cells, rows))
    say(f"Games with no sole winner: {draws:,}. {results.decisions:,} decisions took {results.seconds:.2f} s.")
    for note in results.notes:
        say(f"Note: {note}")


def _cells(row: dict[Any, Any]) -> list[str]:
    rate, interval = f"{row['win_rate']:.1%}", f"{row['low']:.1%} to {row['high']:.1%}"
    score = f"{row['mean_score']:.2f} ± {row['score_high'] - row['mean_score']:.2f}"
    return [capitalised(seat_title(row["seat"])), row["bot"], f"{row['wins']:,}", rate, interval, score]

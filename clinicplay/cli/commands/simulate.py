from __future__ import annotations

from typing import TYPE_CHECKING, Any

from clinicplay.cli import experiments as common
from clinicplay.cli.shared import AsJson, Changes, RulesFile

if TYPE_CHECKING:
    from clinicplay.simulation.results import Results


def simulate(
    game: common.GameName,
    bots: common.Bots = None,
    games: common.Games = None,
    seed: common.Seed = 0,
    jobs: common.Jobs = None,
    expansions: common.Expansions = None,
    cards: common.Cards = None,
    keep: common.Keep = None,
    within: common.Within = None,
    table_file: common.TableFile = None,
    games_file: common.GamesFile = None,
    usage_file: common.UsageFile = None,
    rules: RulesFile = None,
    changes: Changes = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play many games, and give each seat's win rate with its 95% interval."""
    common.conduct("simulate", None, locals(), _as_json)


def _as_json(results: Results) -> dict[str, Any]:
    rows = results.table.to_dict("records")
    seats = [
        {key: row[key] for key in ("seat", "bot", "wins", "mean_score")} | {"interval": [row["low"], row["high"]]}
        for row in rows
    ]
    totals = {"games": results.played, "draws": rows[0]["draws"], "decisions": results.decisions}
    words = {"seconds": results.seconds, "conditions": results.conditions, "notes": results.notes}
    return {"game": results.study.game, "seed": results.seed, "seats": seats, **totals, **words}

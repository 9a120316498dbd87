from typing import Annotated

import typer

from clinicplay.cli import experiments as common
from clinicplay.cli.shared import AsJson, Changes, RulesFile
from clinicplay.core.files import folded_keys


def compare(
    game: common.GameName,
    change: Annotated[
        list[str], typer.Argument(metavar="KEY=VALUE...", help="Such as doctor_power=6, or expansions=zombies.")
    ],
    each: Annotated[bool, typer.Option("--each", help="Try each change by itself, and not all together.")] = False,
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
    """Let bots play with and without a change, on the same seeds, and give the difference."""
    pairs = [(key, common.typed_value(key, value)) for key, value in map(common.pair, change)]
    variants = {text: dict([pair]) for text, pair in zip(change, pairs, strict=True)} if each else folded_keys(pairs)
    common.conduct("compare", variants, locals(), common.tables_json)

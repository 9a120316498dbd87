import re
from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Any

import typer

from clinicplay.cli import experiments as common
from clinicplay.cli.shared import AsJson, Changes, RulesFile
from clinicplay.core.files import folded_keys

_MOST_VALUES = 100_000
"""A longer range is cut here, and then refused with the rest of the sweep."""


def sweep(
    game: common.GameName,
    factors: Annotated[
        list[str], typer.Argument(metavar="KEY=VALUES...", help="Such as doctor_power=4..8 tie=doctor,sabbath.")
    ],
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
    """Let bots play every combination of some settings' values, and give each one's effect."""
    values = folded_keys(
        [(key, list(islice(_values(key, text), _MOST_VALUES))) for key, text in map(common.pair, factors)]
    )
    common.conduct("sweep", values, locals(), common.tables_json)


def _values(key: str, text: str) -> Iterator[Any]:
    for item in filter(None, map(str.strip, re.split("[,;]", text))):
        if span := re.fullmatch(r"(-?[0-9]{1,9}) *(?:\.\.|to) *(-?[0-9]{1,9})", item):
            yield from range(int(span[1]), int(span[2]) + 1)
        else:
            yield common.typed_value(key, item)

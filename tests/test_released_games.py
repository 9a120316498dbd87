"""Games that earlier releases saved open whole. `benchmarks/releases.py` made these, and checks a few hundred more."""

import json
from pathlib import Path

import pytest

from released_games import check

GAMES = sorted((Path(__file__).parent / "data").glob("release-*/[0-9]*.json"))


def expected_of(path):
    return json.loads(path.with_suffix(".expected").read_text(encoding="utf-8"))


@pytest.mark.parametrize("path", GAMES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_game_opens_with_its_moves_notes_and_scores_and_can_be_played_on(path, tmp_path):
    check(path, expected_of(path), tmp_path / "game.json")


def test_the_check_notices_a_game_that_is_played_by_other_rules(tmp_path):
    path = next(path for path in GAMES if "clinic-greedy" in path.name)
    record = json.loads(path.read_text(encoding="utf-8"))
    record["rules"]["time_per_step"] += 1
    (changed := tmp_path / path.name).write_text(json.dumps(record), encoding="utf-8")
    with pytest.raises((AssertionError, ValueError)):
        check(changed, expected_of(path), tmp_path / "game.json")

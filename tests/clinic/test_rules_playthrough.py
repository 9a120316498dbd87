"""The expansions leave the base game alone.

The playthrough lists a whole two-player game: each move, and under it the rules that it set off, with their changes.
It guards against change, and doesn't show that the rules are right. After a change that is meant, run this file with
Python to play the same moves again, and read the difference.
"""

import re
from pathlib import Path

import pytest

import clinicplay
from clinicplay.clinic.expansions import BUILT_IN
from clinicplay.core.catalogue import all_rules
from random_play import WEALTHY, moments

PLAYTHROUGH = Path(__file__).parents[1] / "data" / "clinic-base-playthrough.txt"


def written(events):
    return [
        " ".join(
            ["   ", event.rule, *[event.seat] * bool(event.seat), *(f"{k} {n:+}" for k, n in event.changes.items())]
        )
        for event in events
    ]


def replayed(rules=None):
    game = clinicplay.new_game("clinic", players=2, dice="manual", rules=rules)
    lines = written(game.log)
    for move in re.findall(r"^\w+: (.*)$", PLAYTHROUGH.read_text(encoding="utf-8"), re.MULTILINE):
        lines.append(f"{game.to_move}: {move}")
        game.play(move)
        lines += written(game.timeline.current.events)
    return game, [*lines, f"Final scores {game.scores}"]


def test_a_base_game_replays_unchanged_and_so_does_its_record(tmp_path):
    game, lines = replayed()
    assert lines == PLAYTHROUGH.read_text(encoding="utf-8").splitlines()
    game.save(tmp_path / "game.json")
    loaded = clinicplay.load(tmp_path / "game.json")
    assert (loaded.is_over, loaded.log) == (True, game.log)


def test_no_setting_of_an_expansion_touches_a_base_game():
    def changed(about):
        if about.choices:
            return list(about.choices)[-1]
        if isinstance(about.default, tuple):
            return [number + 1 for number in about.default]
        return not about.default if isinstance(about.default, bool) else about.default + 1

    rules = {key: changed(about) for expansion in BUILT_IN for key, about in expansion.settings.settings().items()}
    assert replayed(rules)[1] == PLAYTHROUGH.read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_a_base_game_cites_no_rule_of_an_expansion(players):
    log, prompts = [], set()
    for state, _ in moments("clinic", seed=players, rules=WEALTHY, log=log, players=players):
        prompts.add(state.prompt().rule)
    assert {all_rules()[cited].topic for cited in prompts | {event.rule for event in log}} == {"Clinic base game"}


if __name__ == "__main__":
    PLAYTHROUGH.write_text("\n".join(replayed()[1]) + "\n", encoding="utf-8")

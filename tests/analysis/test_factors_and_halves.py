"""Expansions as factors, the interactions of a sweep, and the two halves of a study."""

import numpy as np
import pytest

from clinicplay import BadInput, compare, new_game, simulate, sweep
from command_line import run

pytestmark = pytest.mark.filterwarnings("ignore::clinicplay.simulation.notes.NoEffect")
QUICK = {"bots": "random", "rules": {"rounds": 1}, "players": 1, "jobs": 1}
SHORT = {"bots": "random", "rules": {"artifacts_left_out": 20}, "jobs": 1}


def test_an_expansion_is_switched_by_its_name_and_the_others_stay():
    factors = {"Clinic Addict": [False, True], "zombies": ["yes", "no"]}
    results = sweep("clinic", factors, games=1, expansions=["zombies", "extinguishers"], **QUICK)
    assert [set(trial.options.expansions) - {"extinguishers"} for trial in results.trials] == [
        {"zombies"},
        set(),
        {"clinic-addict", "zombies"},
        {"clinic-addict"},
    ]
    assert all("extinguishers" in trial.options.expansions for trial in results.trials)
    assert results.labels[0] == {"clinic_addict": False, "zombies": True}
    with pytest.raises(BadInput, match="zombies is switched by yes or no"):
        compare("clinic", {"zombies": "some"}, games=1, **QUICK)


def test_a_pair_is_what_two_changes_do_beyond_their_sum():
    # From (2, 3) to (4, 8), a product gains (4 - 2) * (8 - 3) more than by its two steps. A sum gains nothing more.
    measures = {
        "product": lambda game: game.rules.doctor_power * game.rules.sabbath_power * game.rules.cards_drawn,
        "sum": lambda game: game.rules.doctor_power + game.rules.sabbath_power,
    }
    factors = {"doctor_power": [2, 4], "sabbath_power": [3, 8], "cards_drawn": [1, 3]}
    results = sweep("sabbath-days", factors, games=6, measures=measures, **SHORT)
    pairs = results.pairs.query("seat == 'doctor'")
    assert list(zip(pairs.factor, pairs.value, pairs.other_factor, pairs.other_value, strict=True)) == [
        ("doctor_power", 4, "sabbath_power", 8),
        ("doctor_power", 4, "cards_drawn", 3),
        ("sabbath_power", 8, "cards_drawn", 3),
    ]
    assert pairs.product_change.tolist() == [2 * 5 * 2, 2 * 2 * 5.5, 5 * 2 * 3]
    assert pairs.sum_change.tolist() == [0, 0, 0]
    scores = results.games.pivot_table("score_doctor", "seed", ["doctor_power", "sabbath_power"])
    by_seed = scores[4, 8] - scores[4, 3] - scores[2, 8] + scores[2, 3]
    reach = 2.5706 * by_seed.std() / np.sqrt(6)  # Student's t, for 5 degrees of freedom
    assert pairs.score_change_low.iloc[0] == pytest.approx(by_seed.mean() - reach, abs=0.01) and reach > 0


def test_the_halves_are_every_other_game():
    results = simulate("sabbath-days", games=9, **SHORT)
    for half, games in zip(results.halves, (results.games[::2], results.games[1::2]), strict=True):
        assert half.table.games[0] == len(games)
        assert half.table.mean_score[0] == pytest.approx(games.score_doctor.mean())


def test_the_halves_share_no_starting_game():
    starts = [new_game("sabbath-days", seed=seed, rules=SHORT["rules"]) for seed in (11, 12, 13)]
    starts[1] = starts[1].edited("doctor", artifacts=2)
    results = simulate(starts, "random", games=9, jobs=1)
    first, second = (half.table.iloc[0] for half in results.halves)
    assert (first.games, second.games) == (6, 3)
    assert second.mean_score == pytest.approx(results.games.query("start == 1").score_doctor.mean())


@pytest.mark.parametrize("command", [["simulate", "clinic"], ["sweep", "clinic", "zombies=no,yes"]])
def test_a_command_gives_no_win_rate_for_a_lone_player_who_always_wins(capsys, command):
    how = ["--games", 2, "--jobs", 1, "--set", "rounds=1"]
    assert "Win rate" in run(capsys, *command, "--bots", "random,random", *how)[1]
    status, out, _ = run(capsys, *command, "--bots", "random", *how)
    assert status == 0 and "Mean score" in out and "Win" not in out and "%" not in out.split("intervals")[1]


def test_a_table_of_uses_alone_needs_no_warning_about_gaps():
    usage = simulate("sabbath-days", games=2, **SHORT).usage
    assert "no cause" in usage[["name", "win_rate_with"]]._repr_html_()
    assert "no cause" not in usage.pivot_table("uses", "name", "seat")._repr_html_() + repr(usage[["name", "uses"]])

"""Factors, measures, precision, lists of starting games and usage; and the commands that give them."""

import json
import math
from collections import Counter

import numpy as np
import pandas as pd
import pytest

import clinicplay
from clinicplay import BadInput, compare, load_results, simulate, sweep
from clinicplay.simulation import intervals
from command_line import printed, run

pytestmark = pytest.mark.filterwarnings("ignore::clinicplay.simulation.notes.NoEffect")
PASSING = {"bots": "pass", "rules": {"artifacts_left_out": 999}, "jobs": 1}


def test_a_factors_effect_is_its_mean_over_the_others_seed_by_seed():
    factors = {"doctor_power": [4, 7], "sabbath_power": [5, 6, 8], "tie": ["doctor", "sabbath"]}
    results = sweep("sabbath-days", factors, games=31, **PASSING)
    won = results.games.assign(won=results.games.winner == "doctor").pivot_table("won", "seed", "doctor_power")
    row = results.effects.query("factor == 'doctor_power' and value == 7 and seat == 'doctor'").iloc[0]
    gains = won[7] - won[4]
    assert (row.win_rate, row.win_change) == pytest.approx((won[7].mean(), gains.mean()))
    assert row.win_change_high == pytest.approx(gains.mean() + 2.04227 * gains.sem(), abs=1e-5)  # t for 30
    figure = results.figure()
    assert list(figure.data[0].x) == list(results.effects.query("seat == 'doctor'").win_rate)
    assert [title.name for title in figure.layout.annotations] == list(factors)


def test_a_measure_is_a_column_with_its_interval_and_its_change():
    measures = {
        "lead": lambda game: game.scores["doctor"] - game.scores["sabbath"],
        "won": lambda game: game.winners == ["doctor"],
        "when won": lambda game: 5 if game.winners == ["doctor"] else None,
    }
    results = compare("sabbath-days", {"doctor_power": 8}, games=31, measures=measures, **PASSING)
    games, row = results.games, results.table.iloc[2]
    assert (games.lead == games.score_doctor - games.score_sabbath).all()
    before, after = games.lead[:31].to_numpy(), games.lead[31:].to_numpy()
    assert row.lead_low == pytest.approx(after.mean() - 2.04227 * after.std(ddof=1) / math.sqrt(31), abs=1e-5)
    assert row.lead_change == pytest.approx((after - before).mean())
    assert (row.won_low, row.won_change_low, row["when won"]) == (row.low, row.win_change_low, 5)
    assert list(results.figure("lead").data[0].y) == [before.mean(), after.mean()]


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ({"measures": {"wins": len}}, "another name"),
        ({"measures": {"a": len, "a_low": len}}, "another name"),
        ({"measures": [len]}, "must name functions"),
        ({"measures": {"x": lambda game: "3"}}, 'must give a number, or None for none, not "3", in the game with seed'),
        ({"within": 2}, "within=0.02"),
        ({"within": 0}, "above 0"),
        ({"within": {"scoer": 1}}, "score"),
        ({"keep": 3}, "path of a file"),
    ],
)
def test_bad_input_names_its_cause(how, cause):
    with pytest.raises(BadInput, match=cause):
        simulate("sabbath-days", games=2, **PASSING | how)


def test_a_run_to_a_precision_stops_at_the_same_game_however_it_is_split(tmp_path):
    results = simulate("sabbath-days", within=0.03, **PASSING)
    doctor = results.table.iloc[0]
    # A rate near a half needs (1.96 / 2 / 0.03)² = 1,067 games, and the looks are 5% apart.
    assert max(doctor.high - doctor.win_rate, doctor.win_rate - doctor.low) <= 0.03 and 1000 < results.played < 1200
    assert not results.cancelled
    short = simulate("sabbath-days", games=333, within=0.03, keep=tmp_path / "kept", **PASSING)
    assert short.played == 333 and "too few for the precision" in short.notes[-1]
    assert simulate("sabbath-days", within=0.03, keep=tmp_path / "kept", **PASSING).games.equals(results.games)
    rough = simulate("sabbath-days", within={"score": 0.07}, keep=tmp_path / "kept", progress=pytest.fail, **PASSING)
    assert 180 < rough.played < 220  # a score of 0 or 1 needs (1.96 / 2 / 0.07)² = 196


def test_a_measure_with_a_long_tail_is_not_stopped_at_the_first_look():
    # One game in ten has 10 and the rest 0: the squared skewness is 7.1, though 100 games would give ±0.6.
    rare = {"rare": lambda game: 10 * (game.seed % 10 == 0)}
    assert simulate("sabbath-days", games=150, within={"rare": 1}, measures=rare, **PASSING).played == 150


def test_a_list_of_games_is_played_on_from_in_turn_and_compared_in_pairs(tmp_path):
    games = [clinicplay.new_game("sabbath-days", seed=seed, rules={"artifacts_left_out": 20}) for seed in range(3)]
    ahead = [game.edited("doctor", artifacts=2) for game in games]
    results = compare(games, {"ahead": ahead}, "thrifty", 7, jobs=1, keep=tmp_path / "kept")
    assert list(results.games.start) == [0, 1, 2, 0, 1, 2, 0] * 2 and "from 3 starting games" in results.caption
    assert results.replay(12).log[: len(ahead[2].log)] == ahead[2].log
    more = load_results(tmp_path / "kept").extended(8, jobs=1)
    assert more.games.equals(compare(games, {"ahead": ahead}, "thrifty", 8, jobs=1).games)
    for call, cause in [
        (lambda: compare(games[::-1], {"ahead": ahead}, "thrifty", 7, keep=tmp_path / "kept"), "starting games"),
        (lambda: compare(games, ahead[:2]), "2 and 3 games"),
        (lambda: simulate([games[0], clinicplay.new_game("sabbath-days")]), "differ in their rules"),
        (lambda: simulate([]), "at least one game"),
    ]:
        with pytest.raises(BadInput, match=cause):
            call()


def test_games_that_only_repeat_their_start_narrow_no_interval():
    starts = np.array([3.0, 9, 4, 8, 1, 7])
    values = np.tile(starts, 50)
    assert intervals.mean(values, intervals.design_effect(values, 6)) == pytest.approx(intervals.mean(starts))


def test_a_gap_between_rates_has_newcombes_interval():
    # Newcombe (1998), table II, example (a), method 10.
    found = intervals.gap(intervals.wilson(56, 70), intervals.wilson(48, 80))
    assert found == pytest.approx((0.2, 0.0524, 0.3339), abs=5e-5)


def test_usage_counts_the_cards_that_the_moves_name():
    results = simulate("sabbath-days", "random", 12, rules={"artifacts_left_out": 15}, jobs=1)
    uses, users = Counter(), {}
    for row in range(12):
        game = results.replay(row)
        for node in game.timeline.nodes:
            if node.move and node.move.verb in ("lay", "use"):
                key = node.seat, game.state.cards[node.move[1]].name
                uses[key] += 1
                users.setdefault(key, set()).add(row)
    table = results.usage.set_index(["seat", "name"])
    assert table.uses[table.uses > 0].to_dict() == uses
    (seat, name), games = max(users.items(), key=lambda item: len(item[1]))
    used, row = results.games.index.isin(games), table.loc[seat, name]
    wins, scores = results.games.winner == seat, results.games[f"score_{seat}"]
    assert (row.games, row.win_rate_with) == (len(games), pytest.approx(wins[used].mean()))
    assert (row.score_without, row.score_without_low) == pytest.approx(intervals.mean(scores[~used].to_numpy())[:2])
    assert row.win_gap == pytest.approx(wins[used].mean() - wins[~used].mean())
    assert "no cause" in repr(table.head()) and "no cause" in table.head()._repr_html_()
    idle = simulate("sabbath-days", games=1, **PASSING).usage
    assert set(idle.uses) == {0} and set(idle.name) >= set(table.index.get_level_values("name"))
    assert name in set(results.replay(min(games)).events().card)


def test_usage_says_what_was_built_and_which_expansion_moves_were_made():
    results = simulate("clinic", "random", 3, expansions=["medical-capsules"], rules={"rounds": 2}, jobs=1)
    games = [results.replay(row) for row in range(3)]
    moves = [node.move for game in games for node in game.timeline.nodes if node.parent and node.parent.round]
    expected = Counter(move[1].replace("-", " ") for move in moves if move.verb == "build")
    assert Counter(name for game in games for name in game.events().component if name) == expected
    uses = results.usage.groupby(["kind", "name"]).uses.sum()
    assert Counter(uses["component"].to_dict()) == expected and "triage" in uses["component"]
    verbs = Counter(node.move.verb for game in games for node in game.timeline.nodes if node.move)
    assert uses["move"].to_dict() == {verb: verbs[verb] for verb in ("buy-capsule", "give-capsule")}


def test_the_commands_give_what_the_library_does_and_write_it(capsys, tmp_path):
    usual = ["--bots", "pass,pass", "--set", "artifacts_left_out=999", "--jobs", 1, "--games", 9]
    files = ["--keep", tmp_path / "kept", "--csv", tmp_path / "table.csv", "--games-csv", tmp_path / "games.csv"]
    said = printed(capsys, "sweep", "sabbath-days", "Doctor power=4..5,9", "tie=doctor,lost", *usual, *files)
    expected = sweep("sabbath-days", {"doctor_power": [4, 5, 9], "tie": ["doctor", "lost"]}, games=9, **PASSING)
    table = pd.read_csv(tmp_path / "table.csv")
    assert list(table.wins) == list(expected.table.wins) and "doctor_power = 9" in said
    assert table.house_rules.str.contains("= 999").all() and len(pd.read_csv(tmp_path / "games.csv")) == 54
    assert load_results(tmp_path / "kept").games.equals(expected.games)
    answer = printed(
        capsys, "compare", "sabbath-days", "doctor_power=40", "bots=all-in+pass", "--each", *usual, "--json"
    )
    rows = json.loads(answer)["table"]
    assert (rows[0]["win_change"], rows[2]["wins"], rows[4]["bot"]) == (None, 9, "all-in")
    for line, cause in [
        (["tie"], "KEY=VALUE"),
        (["tie=lost", "--within", "soon"], "--within takes"),
        (["tie=lost", "--keep", tmp_path / "kept"], "another question"),
        (["tie=lost", "--keep", tmp_path / "kept", "--csv", tmp_path / "kept"], "named twice"),
    ]:
        status, _, error = run(capsys, "compare", "sabbath-days", *line, *usual)
        assert status == 2 and cause in error


def test_the_command_reports_a_fault_in_a_sentence_with_the_games_before_it(capsys, monkeypatch):
    real, calls = clinicplay.bots.bot_named("rush", "eye-spy", "doctor"), iter(range(100))
    monkeypatch.setattr("clinicplay.bots.eye_spy.rush", lambda view, rng: (1 / (99 - next(calls)), real(view, rng))[1])
    status, out, error = run(capsys, "simulate", "eye-spy", "--jobs", 1)
    assert status == 1 and "stopped short of 1,000" in out
    assert error.count("\n") == 1 and "division by zero, in the game with seed" in error

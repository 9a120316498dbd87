import json
import subprocess
import sys
from itertools import product

import pytest

import clinicplay
from clinicplay import BadInput, compare, simulate, sweep
from command_line import run

ONE_TURN = {"artifacts_left_out": 999}
PASSING = {"bots": "pass", "rules": ONE_TURN, "jobs": 1}


def test_one_roll_off_is_won_as_often_as_the_dice_say():
    # Sabbath can't make up 10 power on a d10, and the Doctor's rerolled 10 only adds.
    sure = simulate("sabbath-days", "pass", 50, rules=ONE_TURN | {"doctor_power": 15}).table
    assert list(sure.wins) == [50, 0]
    # With ties to Sabbath, the Doctor's 1 to 9 beat 0 to 8 faces, and his 10, which he rolls on, beats all ten.
    doctor = simulate("sabbath-days", "pass", 3000, rules=ONE_TURN | {"tie": "sabbath"}, jobs=1).table.iloc[0]
    assert doctor.low < (sum(range(9)) + 10) / 100 < doctor.high
    assert doctor.high - doctor.low < 0.04


def test_every_row_is_a_game_that_the_engine_accepts():
    for name, bots in [("sabbath-days", "random,thrifty"), ("eye-spy", "rush,random"), ("clinic", ["random"] * 3)]:
        results = simulate(name, bots, 3, seed=5)
        for number, row in results.games.iterrows():
            game = results.replay(number)
            assert game.is_over and game.seed == row.seed
            assert game.scores == {seat: row[f"score_{seat}"] for seat in game.seats}
            assert row.winner == (game.winners[0] if len(game.winners) == 1 else "draw")
            assert row.decisions == sum(node.seat in game.seats for node in game.timeline.nodes)


def test_games_with_no_sole_winner_are_draws():
    table = simulate("eye-spy", "rush,guard", 10, rules={"turn_limit": 1}).table
    assert (list(table.wins), list(table.draws)) == ([0, 0], [10, 10])


def test_neighbouring_seeds_share_no_games():
    first, second = (set(simulate("sabbath-days", games=50, seed=seed, **PASSING).games.seed) for seed in (1, 2))
    assert len(first | second) == 100


def test_a_comparison_plays_the_same_luck_on_both_sides():
    changes = {"Same": {"stop_at_clinch": True}, "Stronger": {"doctor_power": 7}}
    results = compare("sabbath-days", changes, games=300, **PASSING)
    wins = results.games.assign(won=lambda games: games.winner == "doctor").pivot_table("won", "seed", "variant")
    assert (wins["Same"] == wins["baseline"]).all()
    assert (wins["Stronger"] >= wins["baseline"]).all()
    doctor = results.table.query("seat == 'doctor'").set_index("variant")
    assert doctor.win_change["Stronger"] == pytest.approx((wins["Stronger"] - wins["baseline"]).mean())
    assert doctor.win_change_low["Stronger"] > 0
    assert doctor.win_change_low["Same"] < doctor.win_change["Same"] == 0 < doctor.win_change_high["Same"]


def test_a_comparison_can_change_bots_cards_and_expansions(tmp_path):
    cards = tmp_path / "cards.csv"
    cards.write_text("Deck;Name;Power;Kind\ndoctor;Him;50;leader\nsabbath;Foe;5;leader\nartifact;Key;;\n", "utf-16")
    assert list(compare("sabbath-days", {"cards": cards}, "pass", 9).table.wins)[2:] == [9, 0]
    bots = compare("sabbath-days", {"bots": ["all-in", "pass"]}, games=2, **PASSING).table
    assert list(bots.bot) == ["pass", "pass", "all-in", "pass"]
    mix = compare("clinic", {"expansions": ["clinic-addict"], "rounds": 1}, "random", 1, players=1)
    assert [mix.replay(row).options.expansions for row in (0, 1)] == [(), ("clinic-addict",)]


def test_each_point_of_a_sweep_is_that_simulation():
    table = sweep("sabbath-days", {"Doctor power": ["4", 6], "tie": ["doctor", "Lost"]}, games=40, **PASSING).table
    for power, tie in product((4, 6), ("doctor", "lost")):
        alone = simulate("sabbath-days", "pass", 40, rules=ONE_TURN | {"doctor_power": power, "tie": tie}).table
        assert list(table[(table.doctor_power == power) & (table.tie == tie)].wins) == list(alone.wins)


def test_figures_carry_the_estimates_and_how_they_were_made():
    results = sweep("sabbath-days", {"doctor_power": [6, 4]}, games=20, seed=3, **PASSING)
    figure, doctor = results.figure(), results.table.query("seat == 'doctor'")[::-1]
    assert (list(figure.data[0].x), list(figure.data[0].y)) == ([4, 6], list(doctor.win_rate))
    assert list(figure.data[0].error_y.array) == list(doctor.high - doctor.win_rate)
    caption = figure.layout.title.subtitle.text.replace("<br>", " ")
    assert caption == "20 games each, on the same seeds; seed 3; bots pass v pass; 95% intervals"
    grid = sweep("sabbath-days", {"doctor_power": [5, 30], "sabbath_power": [15, 99]}, games=5, **PASSING)
    assert [row[1] for row in grid.figure("score", "sabbath").data[0].z] == [0, 1]


def test_names_stay_text():
    results = compare("sabbath-days", {"<script>": {"tie": "lost"}}, games=2, **PASSING)
    assert "<script>" not in results._repr_html_() + "".join(results.figure().data[0].x)


def test_two_sums_in_a_name_are_no_formula():
    results = compare("sabbath-days", {"$5 or $6": {"tie": "lost"}}, games=2, rounds=True, **PASSING)
    for table in (results.table, results.games, results.rounds):
        assert "$5 or $6" in table._repr_html_() and table._repr_html_().startswith('<div class="tex2jax_ignore')


def test_stopping_keeps_whole_pairs_and_they_are_the_first_ones():
    seen = []
    stopped = compare(
        "sabbath-days",
        {"tie": "lost"},
        games=100,
        progress=lambda *report: seen.append(report),
        stop=lambda: len(seen) == 15,
        **PASSING,
    )
    assert seen == [(done, 200) for done in range(1, 16)]
    assert stopped.cancelled and "stopped short of 100" in stopped.caption
    assert stopped.games.equals(compare("sabbath-days", {"tie": "lost"}, games=7, **PASSING).games)


def test_a_users_bot_sees_only_its_seat_and_is_checked():
    def peeper(view, rng):
        assert {card.id for card in view.state.sabbath.hand} <= {"?"}
        assert not any("Sabbath draws" in str(event) and event.facts for event in view.log)
        return str(view.legal_moves()[-1]).upper()

    assert simulate("sabbath-days", [peeper, "pass"], 3, rules=ONE_TURN).table.bot[0] == "peeper"
    with pytest.raises(BadInput, match=r'The bot "<lambda>" chose "pass" in the game with seed \d+\. .*SD-13'):
        simulate("sabbath-days", [lambda view, rng: "pass", "pass"], 1)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: simulate("eye-spy", ["rush"]), "needs 2 bots, for doctor and sabbath"),
        (lambda: simulate("eye-spy", "hunt,rush"), "hunt can't play doctor"),
        (lambda: simulate("eye-spy", [3, 4]), "A bot is a name"),
        (lambda: simulate("eye-spy", games=0), "games must be at least 1"),
        (lambda: simulate("eye-spy", seed="7"), "seed must be a whole number"),
        (lambda: simulate("eye-spy", jobs=0), "jobs must be at least 1"),
        (lambda: simulate("eye-spy", executor="dask"), "get_executor"),
        (lambda: simulate("clinic", ["random"] * 5), "players"),
        (lambda: compare("eye-spy", {}), "nothing to compare"),
        (lambda: compare("eye-spy", {"doctr_power": 6}), 'Did you mean "doctor_power"'),
        (lambda: sweep("eye-spy", {"steps": 2}), "needs a list"),
        (lambda: sweep("eye-spy", {"steps": [1, "1"]}), "steps = 1 twice"),
        (lambda: sweep("eye-spy", {"steps": [1, 99]}), "steps"),
        (lambda: sweep("eye-spy", {"steps": range(10**12)}), "at most 10,000"),
        (lambda: sweep("eye-spy", {}), "one or more"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(BadInput, match=cause):
        call()


def command(capsys, line):
    return run(capsys, "simulate", *line.split())


def test_the_command_prints_the_documented_json(capsys):
    line = "sabbath-days --bots pass,all-in --games 20 --seed 4 --set doctor_power=99 --set artifacts_left_out=99"
    code, out, _ = command(capsys, line + " --json")
    answer = json.loads(out)
    assert (code, answer["games"], answer["draws"]) == (0, 20, 0)
    seats = [(seat["seat"], seat["bot"], seat["wins"]) for seat in answer["seats"]]
    assert seats == [("doctor", "pass", 20), ("sabbath", "all-in", 0)]
    assert answer["seats"][1]["interval"] == pytest.approx([0, 0.1611], abs=5e-5)
    assert answer["decisions"] >= 20 * 5 and answer["seconds"] > 0
    assert "83.9% to 100.0%" in command(capsys, line)[1]


def test_the_command_seats_a_clinic_player_for_each_bot(capsys):
    for bots in ("random", "random,random,random"):
        out = command(capsys, f"clinic --bots {bots} --games 1 --expansions clinic-addict,physiotherapist --json")[1]
        assert len(json.loads(out)["seats"]) == len(bots.split(","))


@pytest.mark.parametrize("line", ["eye-spy --bots rush,hnut", "eye-spy --games -1", "eye-spy --expansions x", "uno"])
def test_the_command_refuses_bad_input(capsys, line):
    code, out, error = command(capsys, line)
    assert (code, out) == (2, "") and error.startswith("Error: ")


def test_importing_the_package_loads_no_tables_or_plots():
    script = "import sys, clinicplay; print({'pandas', 'plotly', 'loky', 'pettingzoo'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
    assert {"simulate", "review"} <= set(dir(clinicplay))

"""How a notebook shows our tables. The expected cells are worked out by hand."""

import re
from math import inf, nan

import pandas as pd
import pytest
from bs4 import BeautifulSoup

import clinicplay
from clinicplay.core.frames import ReadableFrame
from clinicplay.core.readable import table_html


def cells(html):
    return [[cell.text for cell in row.select("th, td")] for row in BeautifulSoup(html, "html.parser").select("tr")]


def shown(**columns):
    return cells(ReadableFrame(columns)._repr_html_())


def test_an_interval_stands_beside_its_estimate_and_a_missing_one_is_a_dash():
    assert shown(
        seat=["doctor", "p2"],
        win_rate=[0.75, 0.5],
        low=[0.30064, 0.15],
        high=[0.95441, 0.85],
        score_change=[nan, 2.25],
        score_change_low=[nan, -0.0123],
        score_change_high=[nan, 4.5123],
    ) == [
        ["Seat", "Win rate (95% interval)", "Change in score (95% interval)"],
        ["The Doctor", "75% (30% to 95%)", "–"],
        ["Player 2", "50% (15% to 85%)", "+2.2 (−0.0 to +4.5)"],
    ]


def test_a_narrow_interval_keeps_the_digits_that_show_it():
    assert shown(win_rate=[0.50123], low=[0.49813], high=[0.50433])[1] == ["50.12% (49.81% to 50.43%)"]


@pytest.mark.parametrize(
    ("values", "written"),
    [
        ([2**62 + 1], ["4611686018427387905"]),
        ([1.0, nan, -3.0, inf], ["1", "–", "−3", "∞"]),
        ([12.25, 1], ["12.25", "1.00"]),
        ([100 / 3, -0.001], ["33.3", "0.0"]),
        ([1 / 3000], ["0.000333"]),
        ([True, None], ["yes", "–"]),
        ([("a", "b"), ()], ["a, b", "none"]),
        (["<b>$1 & $2" + "!" * 99], ["<b>$1 & $2" + "!" * 99]),
    ],
)
def test_values_are_tidy_and_whole(values, written):
    assert [cell for (cell,) in shown(thing=values)[1:]] == written


def test_a_figure_that_is_no_longer_a_share_is_not_shown_as_one():
    assert shown(win_rate=[75.0]) == [["Win rate"], ["75"]]


def test_a_users_own_bounds_are_not_called_a_95_percent_interval():
    table = pd.DataFrame({"heat": [2], "heat_low": [1], "heat_high": [3], "level": [4]})
    assert cells(table_html(table)) == [["Heat (low to high)", "Level"], ["2 (1 to 3)", "4"]]


def test_a_long_table_says_how_much_is_left_out():
    rows = shown(game=range(100))
    assert rows[5:8] == [["4"], ["90 more rows"], ["95"]]


def test_no_column_name_is_on_show_in_our_tables_or_in_those_made_from_them():
    results = clinicplay.compare("eye-spy", {"weak": {"doctor_power": 3}}, "random", 2, seed=1, jobs=1, rounds=True)
    game = results.replay(0)
    game.names = {"doctor": "Ann"}
    table = results.table
    derived = table.T, table.describe(), table.groupby("seat")[["win_change_low"]].agg(["min", "max"])
    advice = clinicplay.advise(clinicplay.new_game("eye-spy", seed=1), playouts=0)
    for each in (results, table, results.games, results.rounds, game.events(), game.rounds(), advice, *derived):
        words = " ".join(cell for row in cells(each._repr_html_()) for cell in row)
        assert re.findall(r"\w+_\w+|NaN|\bnan\b|None|\.\.\.|True|False", words) == []
    assert "win_change_low" in table.columns
    assert cells(game.rounds()._repr_html_())[1][:2] == ["1", "Ann"]
    pivot = table.pivot_table("wins", "variant", "seat")
    assert cells(pivot._repr_html_())[0] == ["Variant", "The Doctor", "Sabbath"]


def test_a_lone_player_who_always_wins_is_shown_no_win_rate_though_the_columns_stay():
    def played(players, **more):
        return clinicplay.simulate(
            "clinic", bots="random", players=players, games=2, seed=1, rules={"rounds": 1}, **more
        )

    solo = played(1)
    for shown_as in (solo._repr_html_(), solo.table._repr_html_(), repr(solo)):
        assert "score" in shown_as and not re.search("(?i)win.rate|draws", shown_as)
    assert solo.table["win_rate"].tolist() == [1]
    assert "100%" in solo.table[["win_rate"]]._repr_html_()
    assert "Win rate" in played(2)._repr_html_()
    assert "Win rate" in played(1, expansions=["clinic-addict"])._repr_html_()  # Uncured, so the game is not won.

import io
import time

import pytest

from clinicplay import BadInput, compare, load_results, new_game, simulate, sweep
from clinicplay_widgets import WhatIf
from page_driver import WidgetDriver

pytestmark = pytest.mark.filterwarnings("ignore::clinicplay.simulation.notes.NoEffect")
SHORT = {"artifacts_left_out": 20}
POWERS = {"Mighty": {"doctor_power": 60}, "Same but for ties": {"tie": "lost"}}
LENGTH = {"moves_made": lambda game: len(game.timeline.nodes)}


def duel(games=40, **how):
    return compare("sabbath-days", POWERS, **{"bots": "random", "games": games, "rules": SHORT, "jobs": 1} | how)


def rows_of(view):
    return [[" ".join(cell.text.split()) for cell in row.select("td")] for row in view.html.select("tbody tr")]


def asking(results, games=2, **how):
    view = WidgetDriver(WhatIf(results, **how))
    view.click("Change the question")
    view.fill("Games of each variant", games)
    return view


def run(view):
    view.click("Run")
    view.wait()
    return view.widget.results


def test_a_change_is_confirmed_only_if_both_halves_show_it():
    view = WidgetDriver(WhatIf(duel(), seat="doctor"))
    baseline, mighty, ties = rows_of(view)
    assert (baseline[0], baseline[-1]) == ("Baseline", "–")
    assert mighty[-2].startswith("100.0% (") and mighty[-1].endswith(") confirmed") and "confirmed" not in ties[-1]
    view.fill("Show each half", True)
    view.click("Sabbath")
    assert len(rows_of(view)[1]) == len(mighty) + 2 and rows_of(view)[1][-1].startswith("−")


def test_a_change_in_one_half_alone_is_not_confirmed():
    seeds = set(simulate("sabbath-days", "random", 20, rules=SHORT, jobs=1).games.seed[::2])
    uneven = {"uneven": lambda game: game.rules.doctor_power * (game.seed in seeds)}
    mighty = rows_of(WidgetDriver(WhatIf(duel(20, measures=uneven), "uneven")))[1]
    assert mighty[-1] == "+27.5 (+14.3 to +40.7)"


def test_games_are_added_as_in_python_and_downloaded():
    view = WidgetDriver(widget := WhatIf(duel(3, measures=LENGTH)))
    view.click("Play more games")
    view.fill("Games to add", 2)
    view.click("Add games")
    view.wait()
    assert widget.results.games.equals(duel(5, measures=LENGTH).games) and "your question" not in view.text
    view.click("Download")
    view.click("Download the study")
    assert load_results(io.StringIO(view.downloads[-1][1])).played == 5


def test_cancel_keeps_the_games_so_far():
    view = WidgetDriver(widget := WhatIf(duel(1)))
    view.click("Play more games")
    view.fill("Games to add", 300_000)
    view.click("Add games")
    while (widget._playing.job.fraction or 0) < 4 / 900_000:
        time.sleep(0.01)
    view.click("Cancel")
    view.wait()
    assert 1 < widget.results.played < 300_000 and "Stopped early" in view.text and "Play the other" in view.text


def test_the_same_variants_are_played_under_other_rules_and_the_first_results_come_back():
    view = asking(first := duel(4, measures=LENGTH))
    assert run(view) is first and "Change something" in view.notices
    assert not view.html.select("option[value=doctor_power], option[value=tie]")
    view.fill("Sabbath’s bot", "thrifty")
    view.fill("Change a setting", "hand_limit")
    view.fill("Hand limit", 4)
    expected = duel(2, bots=["random", "thrifty"], rules=SHORT | {"hand_limit": 4}, measures=LENGTH)
    assert run(view).games.equals(expected.games) and "Hand limit = 4" in view.text_of(".conditions")
    view.click("Back to the first results")
    assert view.widget.results is first and "Hand limit" not in view.text_of(".conditions")


def test_a_new_comparison_begins_from_the_first_variant_and_keeps_the_measures():
    view = asking(duel(2, measures=LENGTH))
    view.click("Compare a change")
    view.fill("Change a setting", "doctor_power")
    view.fill("The Doctor's power", 9)
    expected = compare("sabbath-days", {"doctor_power": 9}, "random", 2, rules=SHORT, measures=LENGTH)
    assert run(view).games.drop(columns="variant").equals(expected.games.drop(columns="variant"))


def test_clinics_players_and_expansions_change_around_what_is_varied():
    factors = {"bots": ["random", "greedy"], "zombies": [False, True]}
    view = asking(sweep("clinic", factors, games=1, players=1, rules={"rounds": 1}, jobs=1), 1)
    view.fill("Players", 2)
    view.fill("Expansions: Extinguishers", True)
    assert "’s bot" not in view.text and "Zombies" not in view.text_of("fieldset")
    assert [(trial.bots, trial.options.expansions) for trial in run(view).trials] == [
        ((bot, bot), ("extinguishers", *more)) for bot in ("random", "greedy") for more in ((), ("zombies",))
    ]


def test_a_fork_is_played_on_by_other_bots_and_offers_no_new_setup():
    game = new_game("sabbath-days", seed=7, rules=SHORT)
    forks = {"Ahead": game.edited("doctor", artifacts=2)}
    view = asking(compare(game, forks, "random", 2, jobs=1), 3)
    assert "Compare a change" not in view.text
    view.fill("The Doctor’s bot", "thrifty")
    assert run(view).games.equals(compare(game, forks, ["thrifty", "random"], 3, jobs=1).games)


def test_a_sweep_of_many_factors_shows_each_factor_and_each_pair():
    factors = {"doctor_power": [2, 4], "sabbath_power": [3, 8], "ability_adds_power": [False, True]}
    product = {"product": lambda game: game.rules.doctor_power * game.rules.sabbath_power}
    results = sweep("sabbath-days", factors, "random", 4, rules=SHORT, measures=product, jobs=1)
    view = WidgetDriver(WhatIf(results, "product"))
    assert rows_of(view)[0] == ["The Doctor's power: 4", "+11.0 (+11.0 to +11.0) confirmed"]
    view.click("Pairs")
    assert rows_of(view)[0] == ["The Doctor's power: 4 + Sabbath's power: 8", "+10.0 (+10.0 to +10.0) confirmed"]
    view.click("Every variant")
    assert len(rows_of(view)) == 8


def test_a_study_that_lacks_its_code_is_shown_but_not_played():
    duel(2, measures=LENGTH).save(file := io.StringIO())
    view = asking(load_results(io.StringIO(file.getvalue())))
    view.fill("Seed", 5)
    assert run(view).seed == 0 and 'needs your measure "moves_made"' in view.notices


def test_other_results_replace_those_on_show():
    view = WidgetDriver(widget := WhatIf(duel(2)))
    widget.results = simulate("clinic", "random", 1, players=1, rules={"rounds": 1})
    assert "Mean Popularity" in view.text and "Win rate" not in view.text and "Mighty" not in view.text


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: WhatIf("fair"), "needs the results of simulate"),
        (lambda: WhatIf(duel(1, stop=lambda: True)), "no games yet"),
        (lambda: WhatIf(duel(1), "length"), "measure"),
        (lambda: WhatIf(duel(1), seat="p3"), "seat"),
    ],
)
def test_what_cannot_be_shown_is_refused(make, cause):
    with pytest.raises(BadInput, match=cause):
        make()

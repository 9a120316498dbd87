import pytest

from clinicplay import new_game, review
from clinicplay.reviews.accounts import account
from clinicplay.reviews.findings import Outlook
from clinicplay.reviews.goes import Go, Verdict
from clinicplay.simulation.intervals import Estimate


def sure(value):
    return {"p1": Estimate(value, value, value)}


def from_100_to_90(effects, usual_luck):
    to_come = None if usual_luck is None else {"p1": usual_luck}
    outlooks = [Outlook(0, 0, 0, {}, sure(100), to_come), Outlook(0, 0, 0, {}, sure(90))]
    verdicts = [(Go("p1", 0, ()), Verdict(sure(effect), (), ())) for effect in effects]
    return account("p1", outlooks, verdicts, 1)


def test_a_forecasts_remainder_is_shared_by_variance():
    # Effects of -30 are out by 12, as luck is, so each takes half of the 20 left over, and keeps half its variance.
    found = from_100_to_90([-10, -20], usual_luck=12)
    assert found.own_choices == pytest.approx((-20, -36.63, -3.37), abs=0.01)
    assert (found.luck.value, found.rivals_choices) == (pytest.approx(10), (0, 0, 0))


@pytest.mark.parametrize(("effects", "usual_luck", "luck"), [([-30], None, 20), ([], 12, -10), ([], 0, -10)])
def test_the_remainder_is_all_luck_without_a_forecast_or_without_a_choice_to_blame(effects, usual_luck, luck):
    found = from_100_to_90(effects, usual_luck)
    assert (found.own_choices.value, found.luck.value) == (sum(effects), luck)


def test_weak_play_is_not_called_lucky():
    # Whole solo games differ by about 10 through luck, and over whole games greedy trails the expert by 46.
    game = new_game("clinic", players=1, seed=307)
    while game.step("greedy"):
        pass
    (found,) = review(game, jobs=1).accounts
    assert abs(found.luck.value) < 20 and found.own_choices.low < -46 < found.own_choices.high < 0

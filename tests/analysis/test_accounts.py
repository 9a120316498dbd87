from pathlib import Path
from statistics import fmean

import pytest

from clinicplay import new_game, review
from clinicplay.reviews import reviewing
from clinicplay.reviews.accounts import account
from clinicplay.reviews.draws import luck_of
from clinicplay.reviews.findings import Checkpoint
from clinicplay.reviews.plays import Play, Verdict
from clinicplay.simulation.intervals import Estimate, normal


def sure(value):
    return {"p1": Estimate(value, value, value)}


def from_100_to_90(effects, draws):
    checkpoints = [Checkpoint(0, 0, 0, {}, sure(100)), Checkpoint(0, 0, 0, {}, sure(90))]
    verdicts = [(Play("p1", 0, ()), Verdict({"p1": effect}, ())) for effect in effects]
    return account("p1", checkpoints, verdicts, draws and [{"p1": draw} for draw in draws], 1)


def test_a_forecasts_remainder_is_shared_by_variance():
    # The effects may be out by 2 + 3, and the draws by the root of 9 + 16. So each takes half of the 16 left over.
    found = from_100_to_90([normal(-10, 2), normal(-20, 3)], [normal(5, 3), normal(-1, 4)])
    assert found.own_choices == pytest.approx(normal(-22, 12.5**0.5))
    assert (found.luck.value, found.rivals_choices) == (pytest.approx(12), (0, 0, 0))


@pytest.mark.parametrize(("effects", "draws", "luck"), [([-30], None, 20), ([], [normal(3, 12)], -10), ([], [], -10)])
def test_the_remainder_is_all_luck_without_a_forecast_or_without_a_choice_to_blame(effects, draws, luck):
    found = from_100_to_90([normal(effect, 0) for effect in effects], draws)
    assert (found.own_choices.value, found.luck.value) == (sum(effects), pytest.approx(luck))


def test_weak_play_is_not_called_lucky():
    # Whole solo games differ by about 10 through luck, and greedy trails the expert by over 40.
    game = new_game("clinic", players=1, seed=307)
    while game.step("greedy"):
        pass
    (found,) = review(game, jobs=1).accounts
    assert abs(found.luck.value) < 20 and found.own_choices.value < -40


def test_the_luck_of_a_setup_averages_nothing_over_many_games(monkeypatch):
    lucks = []
    monkeypatch.setattr(reviewing, "luck_of", lambda *draw: lucks.append(luck_of(*draw)) or lucks[-1])
    for seed in range(16):
        game = new_game("clinic", players=1, seed=seed)
        game.step("expert")
        review(game, jobs=1)
    # One setup is worth about 4.5 either way, so the mean of 16 is within 2.6 of nothing, 49 times in 50.
    assert len(lucks) == 16 and abs(fmean(luck["p1"].value for luck in lucks)) < 2.6


def test_only_the_contested_game_is_counted():
    # The Doctor trailed by 12 to 1 after turn 13. Sabbath then stopped trying, and the game ended 12 to 11.
    found = review(Path(__file__).parent.parent / "data/reviews/routed-then-idle.json", seats="doctor", jobs=1)
    doctor, sabbath = found.accounts
    assert (doctor.result.value, sabbath.result.value) == (1, 12) and "after turn 13" in found.proviso
    assert doctor.own_choices.high < 0 and doctor.luck.value == pytest.approx(-sabbath.luck.value)
    assert all(mistake.round <= 13 for mistake in found.errors)

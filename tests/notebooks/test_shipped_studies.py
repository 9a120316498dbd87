"""The shipped studies are what their recipes and today's bots give. If not, run play_studies.py."""

from functools import partial

import play_studies
import pytest

from clinicplay import BadInput, compare, shipped_study
from clinicplay.core.state import REVISION
from clinicplay.simulation.results import verified
from clinicplay.simulation.shipped import FOLDER, RECIPES, opened
from clinicplay.simulation.shipped.recipe import SEED, Recipe
from clinicplay.simulation.trials import Trial

pytestmark = pytest.mark.filterwarnings("ignore::clinicplay.simulation.notes.NoEffect")
each_study = pytest.mark.parametrize("name", RECIPES)
THRIFTY = "fair-fixes-for-thrifty"


@pytest.fixture
def played(monkeypatch):
    """The seed of each game that is played from now on."""
    seeds, play = [], Trial.played
    monkeypatch.setattr(Trial, "played", lambda trial, *game: seeds.append(game[-1]) or play(trial, *game))
    return seeds


@pytest.fixture
def touched(monkeypatch):
    """As after a change to a comment in a bot."""
    monkeypatch.setattr("clinicplay.simulation.study.bot_version", lambda game: "later")


def test_there_is_a_small_file_for_each_recipe_and_no_other():
    assert {file.name for file in FOLDER.iterdir()} == {f"{name}.json" for name in RECIPES}
    assert max(file.stat().st_size for file in FOLDER.iterdir()) < 400_000


@each_study
def test_a_study_is_the_whole_answer_to_its_recipe(name):
    results = shipped_study(name)
    assert RECIPES[name].question().difference_from(results.study) is None
    assert (results.played, results.cancelled) == (RECIPES[name].games, False)
    assert {variant.revision for variant in results.study.variants} == {REVISION}


@each_study
def test_some_of_a_studys_games_are_played_again_and_go_the_same_way(name, played):
    study = shipped_study(name).study
    games = 24 if study.game != "clinic" else 4 if len(study.variants[0].seats) == 1 or study.starts else 3
    verified(study, games, jobs=1)
    assert len(set(played)) == games


@each_study
def test_opening_a_study_plays_no_game_and_warns_of_nothing_once_a_comment_has_changed(name, played, touched):
    results = shipped_study(name)
    assert "another version" not in repr(results) and len(results.usage) and not played


def test_games_are_added_after_a_short_check_and_the_package_is_left_alone(played, touched):
    before = (FOLDER / f"{THRIFTY}.json").read_bytes()
    results = shipped_study(THRIFTY)
    assert results.extended(results.played + 1, jobs=1).played == results.played + 1
    assert len(played) == 30 + len(results.labels)
    assert (FOLDER / f"{THRIFTY}.json").read_bytes() == before


def test_a_bot_that_plays_otherwise_adds_no_game(touched, monkeypatch):
    monkeypatch.setattr("clinicplay.bots.sabbath_days.thrifty", lambda view, rng: view.legal_moves()[0])
    results = shipped_study(THRIFTY)
    with pytest.raises(BadInput, match="never mixed") as refusal:
        results.extended(results.played + 1, jobs=1)
    assert refusal.value.result.played == results.played


def test_an_unknown_name_is_answered_with_a_near_one():
    with pytest.raises(BadInput, match="laying-first"):
        shipped_study("laying")


def test_the_command_goes_on_restamps_or_begins_afresh(tmp_path, monkeypatch, played):
    def make(games, power=7):
        ask = partial(compare, "sabbath-days", {"doctor_power": power}, "thrifty")
        monkeypatch.setitem(RECIPES, "small", Recipe(ask, games))
        played.clear()
        play_studies.make(["small"], tmp_path, sample=2, jobs=1)
        count, results = len(played), opened("small", tmp_path)
        assert results.games.equals(ask(games=games, seed=SEED, jobs=1).games)
        return count, results.study.versions.bots["thrifty"]

    monkeypatch.setattr("clinicplay.simulation.results.unaltered_variants", lambda study: [])
    assert make(4)[0] == 8
    assert make(8)[0] == 2 + 8
    monkeypatch.setattr("clinicplay.simulation.study.bot_version", lambda game: "later")
    assert make(8) == (2, "later")
    assert make(8, power=8)[0] == 16
    monkeypatch.setattr("clinicplay.bots.sabbath_days.thrifty", lambda view, rng: view.legal_moves()[0])
    assert make(8, power=8)[0] > 16

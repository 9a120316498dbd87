"""Studies that are saved, kept, extended and stopped, and what becomes of them when bots and rules move on."""

import io
import json
import os
import subprocess
import sys
import warnings
from pathlib import Path
from random import Random

import pandas as pd
import pytest

import clinicplay
from clinicplay import BadInput, compare, load_results, simulate, sweep
from clinicplay.simulation import study_file, versions
from clinicplay.simulation.notes import MovedOn
from served import until

pytestmark = pytest.mark.filterwarnings("ignore::clinicplay.simulation.notes.NoEffect")
SHORT = {"rules": {"artifacts_left_out": 20}, "jobs": 1}
FIXTURE = Path(__file__).parents[1] / "data/studies/format-1.json"
LENGTH = {"length": lambda game: len(game.timeline.nodes)}


def duel(games, **how):
    return compare("sabbath-days", {"doctor_power": 7}, **{"bots": "random", "games": games} | SHORT | how)


def assert_same(one, other, parts=("games", "table", "usage")):
    for part in parts:
        pd.testing.assert_frame_equal(getattr(one, part), getattr(other, part))


def picky(place):
    def bot(view, rng):
        return view.legal_moves()[place] if rng.random() < 0.5 else rng.choice(view.legal_moves())

    return bot


@pytest.fixture
def path(tmp_path):
    return tmp_path / "study.json"


def test_a_study_saved_opened_and_extended_is_the_study_run_whole(path):
    how = {"bots": "random", "seed": 3, "rules": {"rounds": 1}, "rounds": True, "measures": LENGTH, "jobs": 1}
    factors = {"starting_money": [10, 15], "players": [1, 2], "expansions": [[], ["medical-capsules"]]}
    (first := sweep("clinic", factors, games=2, **how)).save(path)
    opened, told = load_results(path), []
    assert_same(opened, first, ("games", "table", "usage", "rounds", "effects"))
    assert (repr(opened), opened.figure()) == (repr(first), first.figure())
    assert opened.replay(15).record() == first.replay(15).record()
    with pytest.raises(BadInput, match='needs your measure "length"'):
        opened.extended(3)
    more = load_results(path, measures=LENGTH).extended(3, jobs=1, progress=lambda *report: told.append(report))
    assert told[-1] == (8, 8) and opened.played == 2
    assert_same(more, sweep("clinic", factors, games=3, **how), ("games", "table", "usage", "rounds"))


def test_keep_plays_only_what_is_missing_and_never_shrinks(path):
    told = []
    duel(20, keep=path)
    assert_same(duel(45, keep=path, progress=lambda *report: told.append(report)), duel(45))
    assert told[-1] == (50, 50)
    before = path.read_bytes()
    assert_same(duel(10, keep=path, progress=pytest.fail), duel(10))
    assert path.read_bytes() == before


def test_the_first_games_of_a_longer_study_have_their_own_usage(path):
    duel(4, keep=path, measures=LENGTH)
    duel(2, keep=path, measures=LENGTH).save(path)
    assert_same(load_results(path), duel(2), ["usage"])


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        ({"seed": 1}, "seed, which is 0 there"),
        ({"bots": "thrifty"}, "bots"),
        ({"rules": {"artifacts_left_out": 21}}, "setting artifacts_left_out"),
        ({"revision": 2}, "revision"),
        ({"measures": LENGTH}, "measures"),
        ({"rounds": True}, "choice of rounds"),
        ({"cards": clinicplay.card_list()[:-1]}, "cards"),
    ],
)
def test_a_kept_file_answers_no_other_question(path, other, cause):
    duel(3, keep=path)
    before = path.read_bytes()
    with pytest.raises(BadInput, match=f"another question: they differ in the {cause}"):
        duel(5, keep=path, **other)
    assert path.read_bytes() == before


def test_keep_overwrites_no_other_file_even_one_that_appears_meanwhile(path):
    clinicplay.new_game("eye-spy").save(path)
    with pytest.raises(BadInput, match=r"record of one game\. It is left as it is"):
        duel(1, keep=path)
    path.unlink()
    with pytest.raises(BadInput, match="another question") as refusal:
        duel(4, keep=path, progress=lambda done, _: done == 3 and duel(1, seed=9).save(path))
    assert (load_results(path).seed, refusal.value.result.played) == (9, 4)


def test_a_bot_of_the_same_name_is_told_by_its_code_and_its_values(path):
    weights = {"place": 0}

    def weighted(view, rng):
        return view.legal_moves()[weights["place"]]

    first = duel(4, bots=picky(0), keep=path)
    assert_same(duel(4, bots=picky(0), keep=path, progress=pytest.fail), first)
    for games in (4, 6):
        with pytest.raises(BadInput, match='Your bot "bot" has changed') as refusal:
            duel(games, bots=picky(-1), keep=path)
        assert refusal.value.result.played == 0
    with pytest.raises(BadInput, match='needs your bot "bot"'):
        load_results(path).replay(0)
    with pytest.raises(BadInput, match="no longer goes as it was counted"):
        load_results(path, bots=[picky(-1)]).replay(0)
    assert_same(load_results(path, bots=[picky(0)]).extended(6, jobs=1), duel(6, bots=picky(0)))
    results = duel(2, bots=weighted)
    weights["place"] = -1
    with pytest.raises(BadInput, match="never mixed"):
        results.extended(3, jobs=1)


def test_a_changed_measure_is_another_question_but_a_bots_counter_is_not(path):
    calls = [0]

    def counting(view, rng):
        calls[0] += 1
        return rng.choice(view.legal_moves())

    for progress in (None, pytest.fail):
        duel(2, bots=counting, measures={"n": lambda game: game.state.round}, keep=path, progress=progress)
    with pytest.raises(BadInput, match='Your measure "n" has changed'):
        duel(2, bots=counting, measures={"n": lambda game: game.state.round + 1}, keep=path)


def test_once_a_bot_has_moved_on_a_study_opens_says_so_and_is_not_mixed(path, monkeypatch):
    (old := duel(4, bots="thrifty")).save(path)
    monkeypatch.setattr("clinicplay.simulation.study.bot_version", lambda game: "later")
    with pytest.warns(MovedOn, match="another version of thrifty"):
        opened = load_results(path)
    assert opened.table.equals(old.table) and "another version of thrifty" in repr(opened)
    # Its code has changed, but not its play.
    more = opened.extended(5, jobs=1)
    assert more.moved_on == opened.verified(jobs=1).moved_on == []
    assert_same(more, duel(5, bots="thrifty"))
    monkeypatch.setattr("clinicplay.bots.sabbath_days.thrifty", picky(0))
    before = path.read_bytes()
    for attempt in (lambda: opened.extended(5, jobs=1), lambda: duel(5, bots="thrifty", keep=path), opened.verified):
        with pytest.raises(BadInput, match="never mixed"):
            attempt()
    assert path.read_bytes() == before


def test_a_bot_made_from_one_of_ours_has_its_version(monkeypatch):
    results = simulate("sabbath-days", [clinicplay.search_bot(1), "pass"], 1, stop=lambda: True)
    monkeypatch.setattr("clinicplay.simulation.study.bot_version", lambda game: "later")
    assert "another version of pass and search" in results.moved_on[0]


def test_rules_that_change_within_a_revision_are_noticed(monkeypatch):
    results = duel(3)
    monkeypatch.setattr("clinicplay.simulation.study.engine_version", lambda game: "later")
    monkeypatch.setattr("clinicplay.sabbath.sabbath_days.state.SabbathDays.winners", lambda state: [])
    with pytest.raises(BadInput, match="The code of clinicplay has changed"):
        results.extended(4, jobs=1)


def test_a_study_of_an_earlier_revision_says_so_and_goes_on_under_it(path):
    duel(2, revision=2).save(path)
    with pytest.warns(MovedOn, match="under revision 2 of the rules"):
        more = load_results(path).extended(3, jobs=1)
    assert more.replay(2).revision == 2


@pytest.mark.parametrize(
    ("file", "moved"),
    [
        ("bots/clinic/expert/weights.json", ["clinic"]),
        ("solvers/clinic/quick.py", ["clinic"]),
        ("bots/playouts.py", ["clinic", "eye-spy"]),
        ("pictures/style.py", []),
    ],
)
def test_the_bots_version_follows_their_own_games_files(tmp_path, monkeypatch, file, moved):
    monkeypatch.setattr(versions, "_PACKAGE", tmp_path)
    monkeypatch.setattr(versions, "_of_folders", versions._of_folders.__wrapped__)
    before = {game: versions.bot_version(game) for game in ("clinic", "eye-spy")}
    (tmp_path / file).parent.mkdir(parents=True)
    (tmp_path / file).write_text("1")
    assert [game for game in before if versions.bot_version(game) != before[game]] == moved


ENDLESS = """
import sys, time, clinicplay
clinicplay.compare("sabbath-days", {"doctor_power": 7}, "random", 10**9, rules={"artifacts_left_out": 20}, jobs=1,
    keep=sys.argv[1], progress=lambda *_: time.sleep(0.01))
"""


def test_a_run_that_is_killed_goes_on_from_its_file(path):
    with subprocess.Popen([sys.executable, "-c", ENDLESS, path]) as process:
        try:
            until(lambda: path.exists() and load_results(path).played, "some games are saved")
        finally:
            process.kill()
    games = load_results(path).played + 2
    assert load_results(path).cancelled
    assert_same(duel(games, keep=path), duel(games))


def test_ctrl_c_saves_and_extended_finishes_the_run(path):
    def interrupt(done, total):
        if done == 7:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stop:
        duel(6, keep=path, progress=interrupt)
    assert stop.value.result.played == load_results(path).played == 3
    assert_same(load_results(path).extended(jobs=1), duel(6))


@pytest.mark.parametrize(("fault", "jobs"), [("raises", 1), ("raises", 2), ("dies", 2)])
def test_a_fault_keeps_the_games_before_it_and_names_its_seed(path, fault, jobs):
    whole = simulate("sabbath-days", "random", 60, **SHORT)
    luck = Random(f"{whole.games.seed[41]}/doctor").getstate()

    def frail(view, rng):
        if rng.getstate() == luck:
            os._exit(9) if fault == "dies" else {}["nothing"]
        return clinicplay.bots.bot_named("random", "sabbath-days", "doctor")(view, rng)

    with pytest.raises(KeyError if fault == "raises" else RuntimeError, match=f"seed {whole.games.seed[41]}") as error:
        simulate("sabbath-days", [frail, "random"], 60, keep=path, **SHORT | {"jobs": jobs})
    assert error.value.seed == whole.games.seed[41]
    assert error.value.result.games.equals(whole.games[:41]) and load_results(path).played == 41
    if fault == "raises":
        with pytest.raises(KeyError, match="nothing"):
            error.value.repeat()


def test_the_fixture_of_the_first_format_opens_whole():
    # Six one-turn games for each point of a sweep. Beside the study are its games, as they were written at the time.
    with warnings.catch_warnings(action="ignore", category=MovedOn):
        results = load_results(FIXTURE)
    expected = pd.read_csv(FIXTURE.with_suffix(".csv"))
    assert results.games.astype(str).equals(expected.astype(str))
    assert results.table.query("seat == 'doctor' and doctor_power == 30").wins.tolist() == [6, 6]
    assert len(results.rounds) == 2 * len(results.games) and results.usage.uses.sum() > 0
    assert results.figure("score").data


def changed(**changes):
    return lambda text: json.dumps(json.loads(text) | changes)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: "", "it is empty"),
        (lambda text: text[:-99], "not valid JSON"),
        (lambda text: "[" * 100_000, "nested|deep"),
        (lambda text: "[" + "0," * 2_100_000 + "0]", "limit of 2,000,000"),
        (lambda text: text.replace('"rows": "e', '"rows": "eAAA', 1), "damaged"),
        (lambda text: text.replace('"seats": ["doctor"', '"seats": ["sabbath"'), "damaged"),
        (changed(format=2), "newer"),
        (changed(played=4), "damaged"),
        (changed(played=10**12), "limit of 10,000,000 games"),
        (changed(game="uno"), "nknown game"),
        (changed(variants=[]), "variants"),
        (changed(variants=[{"starts": [3]}]), "damaged"),
        (changed(study="sweeps"), "study should be"),
        (changed(measures=["x"]), "damaged"),
        (changed(within={"luck": 1}), "unknown estimate"),
    ],
)
def test_a_damaged_study_is_refused_with_its_cause(path, damage, cause):
    path.write_text(damage(study_file.text_of(duel(3).study)))
    with pytest.raises(BadInput, match=f"study.json: .*({cause})"):
        load_results(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_study_that_an_editor_has_saved_again_opens(encoding):
    (results := duel(2)).save(saved := io.StringIO())
    text = json.dumps(json.loads(saved.getvalue()), indent=2).replace("\n", "\r\n")
    assert_same(load_results(io.BytesIO(text.encode(encoding))), results)

"""The tutorials' games say what the engine does, and come to the figures that the rulebooks give."""

import re
import tomllib
from functools import cache

import pytest

import clinicplay
from clinicplay.core.catalogue import rule
from clinicplay.lessons.tutorial import FOLDER, names
from tutorial_notes import bold_figures, notes_of

EXERCISES = [name for name in names() if name.endswith("-exercise")]
told = cache(clinicplay.tutorial_game)


@pytest.mark.parametrize("name", names())
def test_each_note_is_kept_and_its_bold_figures_are_the_engines(name):
    game, script = told(name), tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
    assert [note for note, *_ in notes_of(game)] == [stop["note"] for stop in script["stop"] if "note" in stop]
    for note, _, events, node in notes_of(game):
        said = [str(event) for event in events]
        if game.name == "clinic":
            said.append(f"${game.timeline.state_at(node).players['p1'].money}")
        for figure in bold_figures(note):
            assert figure.search(" ".join(said)), (figure, note)


@pytest.mark.parametrize("name", names())
def test_a_note_cites_a_ruling_if_and_only_if_it_says_that_one_decides(name):
    for note, *_ in notes_of(told(name)):
        cited = [rule(each).provenance for each in re.findall(r"\b[A-Z]+-A?\d+\b", note)]
        says_so = re.search(r"our ruling|[Ww]e (read|take) it", note)
        assert name in EXERCISES or ("ruling" in cited) == bool(says_so), note


@pytest.mark.parametrize("name", [name for name in names() if name not in EXERCISES])
def test_every_phase_that_is_played_has_a_note(name):
    game = told(name)
    untold = {
        "clinic": {"Final scoring"},
        "clinic-graph": {"Setup", "Actions", "Final scoring"},
    }
    assert {phase for _, phase, *_ in notes_of(game)} == set(game.kind.phases) - untold.get(name, set())


# Player 1's income and expenses in each round, worked by hand from the rulebooks.
ACCOUNTS = {
    "clinic": [(8 + 12 + 2 * 2, 1 + 2 + 4)],
    "clinic-graph": [(12 + 5, 1 + 3 + 6)],
    "little-blue-pills": [(8 + 18 + 2 * 2, 3 + 4), (12 + 2, 3 + 1 + 1), (0, 3 + 1 + 1), (18 + 2, 3 + 4)],
    "clinic-addict": [(15, 2 + 4), (30, 4 + 4), (30, 8 + 4), (0, 7 + 4), (0, 9 + 4), (0, 7 + 4)],
    "disgruntled-patients": [(5 + 12, 2 + 3), (5 + 8 + 20, 4 + 3), (32 + 5, 4 + 3)],
    "nursing-assistant": [(8, 1 + 0 + 3), (20 + 20 + 32, 5 + 6 + 6 + 2)],
    "medical-capsules": [(20, 2 + 3), (0, 2 + 3)],
    "physiotherapist": [(8 + 12 + 2 * 2, 3 + 4), (5 + 8 + 2, 3 + 4), (0, 3 + 4)],
    "6th-extension": [(5 + 12 + 2 * 5, 4 + 3 + 1), (5 + 8 + 5 + 18, 7 + 5)],
}


@pytest.mark.parametrize("name", ACCOUNTS)
def test_the_accounts_are_those_worked_by_hand(name):
    rounds = told(name).rounds().query("seat == 'p1'")
    assert list(zip(rounds.income, rounds.expenses, strict=True)) == ACCOUNTS[name]


@pytest.mark.parametrize("name", EXERCISES)
def test_an_exercise_asks_for_what_its_answer_reaches_and_the_planner_earns_no_more(name):
    game = told(name).copy()
    task, _, _, start = next(notes_of(game))
    assert game.is_over
    if game.name != "clinic":
        assert game.winners == ["doctor"]
        return
    assert game.scores["p1"] == int(re.search(r"finish on (\d+)", task)[1])
    income = game.rounds().income.item()
    assert re.findall(r"earn \$(\d+)", task) == [str(income)] * bool(income)
    game.go_to(start)
    assert clinicplay.plan(game.position()).income == income


def script(tmp_path, stop):
    path = tmp_path / "mine.toml"
    path.write_text(f'game = "clinic"\nstart.players = 1\n[[stop]]\n{stop}', encoding="utf-8")
    return path


def test_a_script_of_ones_own_is_played_and_its_notes_are_saved(tmp_path):
    stop = 'moves = ["move white-doctor outside a1"]\nafter = "expenses"\nnote = "Pay up."'
    clinicplay.tutorial_game(script(tmp_path, stop)).save(tmp_path / "mine.json")
    assert [each[:2] for each in notes_of(clinicplay.load(tmp_path / "mine.json"))] == [("Pay up.", "Expenses")]


@pytest.mark.parametrize(
    ("stop", "cause"),
    [
        ('moves = ["move white-doctor outside c1"]', r'stop 1: "move white-doctor outside c1": .*\(ROOM-6'),
        ('moves = ["massage"]', 'stop 1: "massage": the game ends with no chance to play it'),
        ('after = "Expanses"', "stop 1: .*expenses"),
        ('nte = "Hello"', "stop 1: .*note"),
    ],
)
def test_a_fault_in_a_script_is_named_with_its_place(tmp_path, stop, cause):
    with pytest.raises(clinicplay.BadInput, match=cause):
        clinicplay.tutorial_game(script(tmp_path, stop))


def test_an_unknown_name_brings_the_nearest():
    with pytest.raises(clinicplay.BadInput, match="clinic-addict"):
        clinicplay.tutorial_game("clinic-adict")

"""Reading lesson files, naming their faults, and judging answers."""

import json
import re
import tomllib
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

import command_line
from clinicplay.core.errors import BadInput
from clinicplay.core.moves import Move
from clinicplay.games import NAMES, kind_of, rule_set
from clinicplay.lessons import formulas
from clinicplay.lessons.attempt import Attempt, moves_of
from clinicplay.lessons.checker import check
from clinicplay.lessons.file import LessonFile, LessonStep, Scene
from clinicplay.lessons.library import FOLDER, lesson_named, read
from clinicplay.lessons.measures import measures_of
from clinicplay.lessons.scenes import game_to_play_on
from clinicplay.lessons.staging import staged

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
SAMPLE = (ROOT / "tests" / "data" / "format-1" / "lesson.toml").read_text(encoding="utf-8")


def attempt_at(lesson, number, **rules):
    return Attempt(staged(lesson, rule_set(kind_of(lesson.game), rules)).stages[number - 1])


def test_the_manuals_example_is_sound():
    assert check(LessonFile.parse(re.search(r"```toml\n(.*?)```", MANUAL, re.S)[1]))[:2] == (2, 2)


def test_the_manual_names_every_key_and_measure():
    names = [*Scene.model_fields, *LessonStep.model_fields, *(name for game in NAMES for name in measures_of(game))]
    assert [name for name in names if not re.search(rf"`{name}\b", MANUAL)] == []


@pytest.mark.parametrize("game", NAMES)
def test_no_measure_is_hidden_by_a_setting(game):
    assert kind_of(game).rule_set.settings().keys().isdisjoint(measures_of(game))


@pytest.mark.parametrize(
    ("formula", "expected"),
    [("2 + 3 * 4", 14), ("(2 + 3) × 4", 20), ("7 / 2", 3), ("10 - 2 - 3", 5), ("-Six - -1", -5), ("six(a b) / 4", 1)],
)
def test_sums_are_read_as_at_school(formula, expected):
    assert formulas.value(formula, lambda name, words: {"six": 6}[name]) == expected


@pytest.mark.parametrize(
    "formula", ["", "2 +", "2 ** 99", "1 2", "(1", "1 / 0", "__import__('os')", "(" * 199, "1+" * 200]
)
def test_what_is_no_sum_is_refused(formula):
    with pytest.raises(BadInput, match="the sum"):
        formulas.value(formula, lambda name, words: 1)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('game = "clinic"', 'game = "clinik"', 'game: Unknown game "clinik". Did you mean "clinic"?'),
        ("format = 1", "format = 2", "newer than this clinicplay reads"),
        ('hint = "First', 'hnit = "First', 'step 1 (line 12): Unknown key "hnit". Did you mean "hint"?'),
        ('scene = "door"', 'scene = "dor"', 'step 1 (line 12): scene: unknown scene "dor". Did you mean "door"?'),
        ('scene = "door"', "", "step 1 (line 12): measure needs a board"),
        ('"supply room"', '"suply room"', 'scene "door": position: tiles, c1: unknown tile "suply room"'),
        ('"MOVE-5"', '"MOVE-55"', 'step 1 (line 12): teaches: Unknown rule "MOVE-55"'),
        ("{time_per_step}", "{time_per_stop}", 'say: Unknown setting or measure "time_per_stop"'),
        ("{time_per_step}", "{time_per_step", "say: a curly bracket has no partner."),
        ("{time_per_step}", "{patient_fees}", "Name one, such as patient_fees.red"),
        ('"2 * time_per_step"', "3", 'step 1 (line 12): answer is 3, but the game makes "time" 2.'),
        ('{ "time_per_step" =', '{ "2" =', "step 1 (line 12): wrong: 2 is the right answer."),
        ('measure = "time"', 'measure = "reserve"', 'this measure needs "disgruntled-patients" among the expansions'),
        ('measure = "time"', 'measure = "time"\nchoose = "x"', "a step has one act, but this has answer and choose."),
        ("doctor outside b1", "doctor outside c1", 'then: "move white-doctor outside c1": '),
        ('"done", ', "", 'step 2 (line 24): solve: "treat b1 white-patient white-doctor": Not now'),
        ("treated = 1", "treated = 2", "solve: the lesson's own answer fails"),
        ("treated = 1", "treated >= 0", "goal: it is met before the learner has done anything."),
        ("treated = 1", "people(wite-patient) = 0", 'goal: Unknown figure "wite-patient"'),
        ('= "MOVE-8"', '= "MOVE-2"', 'it is refused under MOVE-8, so write "MOVE-8" for it.'),
        ('admissions a1" = "MOVE-8"', 'admissions b1" = "No."', "this is not turned down."),
        ('why = "That', 'check = "earned = 9"\nwhy = "That', 'check: "earned = 9" is not so: it comes to 8 = 9.'),
        ('why = "That', 'script = "draw red-patient"\nwhy = "That', 'script: "draw red-patient" never comes up.'),
        ('why = "That', 'also = "done; done"\nwhy = "That', 'also: "done; done": this answer fails.'),
    ],
)
def test_a_fault_is_named_with_its_place(old, new, message):
    assert old in SAMPLE
    with pytest.raises(BadInput) as fault:
        check(LessonFile.parse(SAMPLE.replace(old, new, 1)))
    assert message in str(fault.value)


@pytest.mark.parametrize(
    "data",
    [
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.replace("\n", "\r\n").encode("utf-16"),
        SAMPLE.replace("First a1", "Fírst a1").encode("cp1252"),
        SAMPLE.upper().encode(),
        SAMPLE.replace(' = "', '  =  " ').replace('" """', '"""').replace('" ""', '"""').replace("\n", "  \n").encode(),
    ],
)
def test_it_does_not_matter_how_the_file_was_saved(tmp_path, data):
    (tmp_path / "lesson.toml").write_bytes(data)
    assert check(read(tmp_path / "lesson.toml")) == check(LessonFile.parse(SAMPLE))


def test_a_position_is_never_taken_for_a_path(tmp_path):
    (tmp_path / "p.toml").write_text(tomllib.loads(SAMPLE)["scene"]["door"]["position"])
    with pytest.raises(BadInput, match="not valid TOML"):
        check(LessonFile.parse(re.sub(r'(?s)""".*"""', lambda _: json.dumps(str(tmp_path / "p.toml")), SAMPLE)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SAMPLE + '[[step]]\nsay = "x"\n' * 100, "at most 100 items"),
        (SAMPLE + "check = " + "[" * 5000 + "]" * 5000, "nested too deeply"),
        (
            'title = "t"\ngame = "eye-spy"\n[scene.s]\nrules = { turn_limit = 2000 }\nmoves = ['
            + '"sabbath: stay", "doctor: stay",' * 500
            + ']\n[[step]]\nsay = "x"',
            'scene "s": moves: ',
        ),
    ],
)
def test_a_lesson_past_the_limits_is_refused(text, message):
    with pytest.raises(BadInput, match=message):
        check(LessonFile.parse(text))


def leaves(table, path=()):
    items = table.items() if isinstance(table, dict) else enumerate(table) if isinstance(table, list) else ()
    return [found for key, value in items for found in [((*path, key), value), *leaves(value, (*path, key))]]


SEEDS = [
    SAMPLE,
    *((FOLDER / name).read_text("utf-8") for name in ("eye-spy/03-sabbath.toml", "sabbath-days/02-damage.toml")),
]
PIECES = [value for seed in SEEDS for _, value in leaves(tomllib.loads(seed))]
ODDITIES = (
    st.sampled_from(PIECES)
    | st.text("{}()*:;=<- 01aé\n", max_size=8)
    | st.integers(-(2**63), 2**63 - 1)
    | st.booleans()
)


@settings(max_examples=250, deadline=None, derandomize=True)
@given(st.sampled_from(SEEDS), st.data())
def test_any_damaged_lesson_is_sound_or_is_refused_with_a_message(seed, data):
    content = tomllib.loads(seed)
    (*path, key), _ = data.draw(st.sampled_from(leaves(content)))
    table = content
    for step in path:
        table = table[step]
    if isinstance(table, dict):
        key = data.draw(st.just(key) | st.sampled_from([*LessonStep.model_fields, *Scene.model_fields]))
    table[key] = data.draw(ODDITIES)
    try:
        assert check(LessonFile.parse(tomli_w.dumps(content))).steps
    except BadInput as fault:
        assert 10 < len(str(fault)) < 600


def test_any_answer_that_meets_the_goal_passes():
    # Neither the lesson's own answer nor, in this order, one that it lists.
    attempt = attempt_at(lesson_named("clinic.patient-care"), 5)
    moves = "move orange-doctor a1 b1; move white-doctor a1 b1; move nurse a1 a2; move yellow-doctor a1 a2; done;"
    moves += "treat b1 orange-patient orange-doctor; treat b1 white-patient white-doctor"
    for move in moves_of(moves):
        attempt.play([move])
    assert not attempt.is_done and attempt.misses == 0
    attempt.play([Move.parse("treat a2 red-patient yellow-doctor")])
    assert attempt.is_done


def test_a_refusal_keeps_the_moves_made_and_a_missed_goal_takes_them_back():
    attempt = attempt_at(LessonFile.parse(SAMPLE), 2)
    attempt.play(moves_of("move white-patient psychiatry-pre-admissions b1; move white-doctor b1 c1"))
    assert (attempt.miss.rule, len(attempt.made)) == ("ROOM-6", 1)
    attempt.play(moves_of("done; done"))
    assert (attempt.miss.reason, attempt.made, attempt.misses) == ("The patient was not treated.", [], 2)
    assert attempt.script.game.state.phase == "Move"


def test_words_and_answers_follow_the_rule_set():
    attempt = attempt_at(LessonFile.parse(SAMPLE), 1, time_per_step=3)
    assert (attempt.say[:17], attempt.number) == ("Each step costs 3", 6)


@pytest.mark.parametrize(
    ("name", "rules", "is_set_aside"),
    [
        ("clinic.move", {"garden_bonus": 9}, False),
        ("clinic.patient-care", {"patient_fees": "1/2/3/4"}, False),
        ("sabbath-days.challenge", {"doctor_power": 9}, True),  # he would not be behind
        ("sabbath-days.damage", {"tie": "doctor"}, True),
        ("sabbath-days.abilities", {"ability_adds_power": True}, True),  # it plays, but its words would be false
        ("eye-spy.chase", {"board_size": 6}, True),
    ],
)
def test_a_rule_set_that_would_break_a_lesson_is_set_aside(name, rules, is_set_aside):
    lesson = lesson_named(name)
    played = staged(lesson, rule_set(kind_of(lesson.game), rules))
    assert played.set_aside == (tuple(rules) if is_set_aside else ())
    assert (played.stages[0].rules.differences().keys() >= rules.keys()) != is_set_aside


def test_playing_on_leaves_out_false_starts_and_rolls_what_was_waiting():
    attempt = attempt_at(lesson_named("eye-spy.fights"), 1)
    attempt.play([Move.parse("move d5")])
    attempt.play([Move.parse("move e6")])
    assert attempt.script.game.to_move == "chance"
    game = game_to_play_on(attempt.script.game)
    assert game.to_move != "chance" and game.state.last.turn == 3
    assert all(len(node.children) <= 1 for node in game.timeline.nodes)


def test_the_command_checks_a_lesson(tmp_path, capsys):
    path = tmp_path / "lesson.toml"
    path.write_text(SAMPLE.replace("The way in", "The\\u001b[31m way"))
    status, out, _ = command_line.run(capsys, "lesson", path, "--show")
    assert status == 0 and "Answer: 2." in out and "the lesson is sound" in out and "\x1b" not in out
    report = json.loads(
        command_line.run(capsys, "lesson", path, "--json", "--set", "psychiatry_room_capacity=0/2/9/0").out
    )
    assert (report["steps"], report["acts"], report["uses_default_rules"]) == (2, 2, True)
    path.write_text(SAMPLE.replace("2 * time", "3 * time"))
    status, _, error = command_line.run(capsys, "lesson", path)
    assert status == 2 and "lesson.toml: step 1 (line 12): answer is 3" in error

"""Every lesson that we ship is played through the engine, and together they teach all that should be taught."""

import re

import pytest

from clinicplay.core.catalogue import all_rules
from clinicplay.lessons.attempt import Attempt
from clinicplay.lessons.checker import check
from clinicplay.lessons.library import all_lessons, courses, lessons_teaching
from clinicplay.lessons.staging import staged

EXPANSIONS = [
    "blood-transfusion",
    "extinguishers",
    "workaholic-doctors",
    "zombies",
    "randomizer",
    "little-blue-pills",
    "clinic-addict",
    "disgruntled-patients",
    "nursing-assistant",
    "medical-capsules",
    "physiotherapist",
]
MINUTES = {"clinic": 40, "sabbath-days": 10, "eye-spy": 10} | dict.fromkeys(EXPANSIONS, 5)
EXAMPLES = {
    "BASE": "1 2 3 4 5 6",
    "BLD": "1",
    "EXT": "1",
    "WRK": "1",
    "RND": "1",
    "LBP": "1 2 3 4",
    "ADD": "1 2 3",
    "DIS": "1 2 3 4",
    "NA": "1a 1b 2",
    "PHY": "1 2 3 4",
}


def test_there_is_a_course_for_each_game_and_each_expansion():
    assert set(courses()) == set(MINUTES)


@pytest.mark.parametrize("name", all_lessons())
def test_a_lesson_passes_right_answers_and_turns_down_wrong_ones(name):
    report = check(all_lessons()[name])
    assert report.acts * 2 >= report.steps
    assert report.right_answers >= report.acts
    assert report.wrong_answers >= report.acts


@pytest.mark.parametrize("name", all_lessons())
def test_a_step_says_one_thing_on_a_lawful_board_and_names_a_likely_mistake(name):
    for stage in staged(all_lessons()[name]).stages:
        say = Attempt(stage).say
        assert len(re.findall(r"[.?!](?: |$)", say)) <= 3 and len(say.split()) <= 60, say
        assert stage.broken_rules == []
        assert stage.step.wrong or not stage.step.solve, say


@pytest.mark.parametrize("name", courses())
def test_the_lessons_for_a_first_game_fit_their_time(name):
    assert 0 < courses()[name].minutes <= MINUTES[name]


def test_every_rulebook_rule_that_affects_play_is_taught():
    wanted = [rule.id for rule in all_rules().values() if rule.provenance == "rulebook" and rule.affects_play]
    assert len(wanted) > 150
    assert [rule for rule in wanted if not lessons_teaching(rule)] == []


def tags_of_acts():
    return {tag for lesson in all_lessons().values() for step in lesson.steps if step.act for tag in step.tags}


def test_every_worked_example_is_an_act():
    wanted = {f"{part}-X{number}" for part, numbers in EXAMPLES.items() for number in numbers.split()}
    assert wanted - tags_of_acts() == set()


def test_each_of_the_twelve_common_mistakes_is_an_act():
    assert {f"mistake {number}" for number in range(1, 13)} - tags_of_acts() == set()

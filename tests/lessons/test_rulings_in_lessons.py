"""No lesson passes a ruling, or a number that we have not read in a rulebook, off as the rulebook's."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from clinicplay.core.catalogue import all_rules
from clinicplay.core.errors import BadInput
from clinicplay.games import NAMES, kind_of
from clinicplay.lessons.library import all_lessons, read
from clinicplay.lessons.staging import staged

OWNING_UP = {
    "ruling": r"\bruling|\breading|\bwe read\b",
    "reported": r"\breport|\breview",
    "assumed": r"\bassum",
}
# Each ruling with other readings, and the rules that it reads. To teach one of those is to take a side.
READS = {
    "SD-A1": "SD-11",
    "SD-A2": "SD-13",
    "SD-A3": "",
    "SD-A4": "SD-16",
    "SD-A9": "SD-20",
    "SD-A18": "",
    "ES-A1": "ES-26",
    "ES-A2": "ES-20 ES-21 ES-23",
    "ES-A3": "ES-8",
    "ES-A6": "",
    "ES-A13": "ES-5",
    "TURN-7": "ADMIN-6",
    "CAR-3": "CAR-2",
    "ADMIT-6": "ADMIT-5",
    "MOVE-11": "",
    "POP-2": "",
    "LBP-A2": "LBP-13",
    "LBP-A3": "LBP-28",
    "LBP-A14": "",
    "LBP-A16": "LBP-18",
    "ADD-A1": "ADD-6",
    "ADD-A2": "ADD-12",
    "DIS-A1": "DIS-21",
    "DIS-A3": "DIS-9",
    "DIS-A4": "DIS-10",
    "DIS-A6": "",
    "DIS-A7": "",
    "NA-A6": "NA-13",
    "PHY-A2": "PHY-5",
    "PHY-A11": "",
    "WRK-A1": "",
    "ZMB-A1": "ZMB-4",
    "INT-1": "",
    "INT-3": "",
    "INT-5": "",
}


def faults(lesson):
    found, cited = [], set()
    for number, step in enumerate(lesson.steps, start=1):
        words = " ".join([step.say, step.why]).lower()
        provenances = {rule: all_rules()[rule].provenance for rule in step.teaches}
        cited |= set(step.teaches)
        for rule, provenance in provenances.items():
            if provenance != "rulebook" and not re.search(OWNING_UP[provenance], words):
                found.append(f"step {number} cites {rule}, but doesn't say that it is {provenance}")
        has_ruling = "ruling" in provenances.values() or any("our ruling" in all_rules()[r].why for r in provenances)
        if re.search(r"\bour rulings?\b|same ruling", words) and not has_ruling:
            found.append(f"step {number} speaks of a ruling, but cites none")
        for ruling, rules in READS.items():
            for rule in sorted(provenances.keys() & set(rules.split())) if ruling not in cited else ():
                found.append(f"step {number} teaches {rule} without {ruling}")
        refusals = {remark for remark in step.wrong.values() if remark in all_rules()}
        for rule in sorted(refusals - cited):
            if all_rules()[rule].provenance != "rulebook":
                found.append(f"step {number} refuses a move under {rule}, but doesn't cite it")
    return found


@pytest.mark.parametrize("name", all_lessons())
def test_a_lesson_that_rests_on_a_ruling_says_so_and_cites_it(name):
    assert faults(all_lessons()[name]) == []


def other_readings(lesson):
    """Each setting of a ruling that the lesson doesn't cite, with another value. An expansion's needs its pieces."""
    parts = {rule.partition("-")[0] for rule in lesson.teaches}
    for setting in kind_of(lesson.game).rule_set.settings().values():
        others = [not setting.default] if isinstance(setting.default, bool) else setting.choices
        is_near = setting.rule.partition("-")[0] in {*parts, "TURN", "ADMIT", "POP", "INT", "SD", "ES"}
        if setting.rule in READS.keys() - lesson.teaches and is_near:
            yield from [(setting, value) for value in others if value != setting.default][:1]


@pytest.mark.parametrize("name", all_lessons())
def test_no_answer_turns_on_a_ruling_that_its_lesson_does_not_cite(name):
    lesson, found = all_lessons()[name], []
    for setting, value in other_readings(lesson):
        scenes = {
            key: scene.model_copy(update={"rules": {setting.key: value} | scene.rules})
            for key, scene in lesson.scenes.items()
        }
        try:
            staged(replace(lesson, scenes=scenes))
        except BadInput as fault:
            # A scene's script may need the usual reading, though nothing that is taught does.
            found += [f"{setting.rule}: {fault}"] * str(fault).startswith("step")
    assert found == []


def test_release_1s_lesson_on_complaints_fails_that_test():
    found = faults(read(Path(__file__).with_name("release-1") / "complaints.toml"))
    assert {"step 5 teaches DIS-21 without DIS-A1", "step 5 speaks of a ruling, but cites none"} <= set(found)


def test_every_ruling_with_a_setting_is_watched_and_taught():
    settings = [setting for name in NAMES for setting in kind_of(name).rule_set.settings().values()]
    rulings = {setting.rule for setting in settings if all_rules()[setting.rule].provenance == "ruling"}
    assert rulings - READS.keys() == set()
    assert READS.keys() - {rule for lesson in all_lessons().values() for rule in lesson.teaches} == set()

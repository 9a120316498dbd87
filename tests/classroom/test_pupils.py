import sqlite3
from contextlib import closing

import pytest

from class_clicks import SUMS, answer, asked, join
from clinicplay.classroom import database, pupils
from clinicplay.classroom.database import FILE, reading
from clinicplay.lessons.attempt import Attempt
from clinicplay.lessons.library import lesson_named
from clinicplay.lessons.practice import problem
from clinicplay.lessons.staging import staged
from clinicplay_widgets import Lesson, Question
from lesson_clicks import answer_clicks, perform
from page_driver import Driver, WidgetDriver

HOW_IT_WENT = ("pupil", "item", "answer", "attempts", "right", "shown")


@pytest.fixture
def sums(tmp_path):
    (tmp_path / "sums.toml").write_text(SUMS)
    return lambda: Lesson(tmp_path / "sums.toml")


def traits(lesson):
    return lesson.answers, lesson.attempts, lesson.right, lesson.shown


def delete(school, name):
    with reading(school.folder) as file:
        (pupil,) = (each for each in pupils.everyone(file) if each.name == name)
    pupils.delete_pupil(school.folder, pupil)


def test_a_lessons_traits_tell_a_right_answer_from_one_that_was_shown(sums, tmp_path):
    tab = WidgetDriver(lesson := sums())
    assert "name" not in tab.text
    tab.click("Next")
    answer(tab, 1, 5, 7)
    tab.click("Show me")
    assert lesson.solved and traits(lesson) == (["1", "5", "7"], 3, False, True)
    tab.click("Next")
    assert traits(lesson) == ([], 0, False, False)
    tab.click("I’m stuck")
    tab.click("A doctor")
    assert lesson.solved and traits(lesson) == (["A doctor"], 1, True, False)
    WidgetDriver(reloaded := sums(), tab.storage).click("Back")
    assert traits(reloaded) == (["1", "5", "7"], 3, False, True)
    assert [path.name for path in tmp_path.iterdir()] == ["sums.toml"]


def test_the_name_is_asked_once_for_every_page_and_no_file_is_made_before_it(school, sums):
    browser = {}
    tabs = [Driver(page, browser) for page in ("#home", "#learn?lesson=clinic.move&step=3", "#practice")]
    tabs += [WidgetDriver(sums(), browser), WidgetDriver(Question("Why?", 1), browser)]
    assert all("Your teacher sees your name and your answers" in tab.text for tab in tabs)
    assert not (school.folder / FILE).exists()
    join(tabs[0], "Ada")
    for tab in tabs:
        tab._send("tick")
        assert "Ada · Not you?" in tab.text and "Your name" not in tab.text
    assert tabs[1].address.endswith("step=3")


@pytest.mark.parametrize("name", ["", " \u200b ", "x" * 41])
def test_a_name_that_could_not_be_read_is_refused(school, name):
    assert "name" in join(Driver(), name).notices
    assert not (school.folder / FILE).exists()


def test_pupils_with_one_name_stay_apart_even_once_the_first_has_gone(school):
    for number, name in enumerate(["Ada", " ada", "A\u200bda", "ada (2)"]):
        answer(asked(name), number + 10)
    delete(school, "Ada")
    assert set(school.rows("pupil", "answer")) == {("ada (2)", "11"), ("A\u200bda (3)", "12"), ("ada (2) (2)", "13")}


def test_a_lesson_is_recorded_once_over_reloads_and_a_second_go_changes_no_result(school, sums):
    tab = join(WidgetDriver(sums()), "Ada")
    tab.click("Next")
    answer(tab, 1)
    tab = WidgetDriver(lesson := sums(), tab.storage)
    assert "Count the way in too" in tab.text and traits(lesson) == (["1"], 1, False, False)
    answer(tab, 2)
    tab = WidgetDriver(sums(), tab.storage)
    tab.click("Next")
    tab.click("Back")
    answer(tab, 9)
    assert school.rows(*HOW_IT_WENT) == [("Ada", "Sums, step 2", "2", 2, True, False)]
    assert school.rows("answer", "attempts", "right", "rule", every_answer=True) == [
        ("1", 1, False, "MOVE-5"),
        ("2", 2, True, ""),
        ("9", 3, False, "MOVE-5"),
    ]
    assert list(tab.storage) == ["class-pupil"]


def test_being_shown_the_answer_is_not_undone_by_then_giving_it(school, sums):
    tab = join(WidgetDriver(sums()), "Ada")
    tab.click("Next")
    for label in ("I’m stuck", "I’m still stuck", "Show me", "Let me try"):
        tab.click(label)
    answer(tab, 2)
    assert school.rows(*HOW_IT_WENT) == [("Ada", "Sums, step 2", "2", 1, True, True)]


def test_a_step_on_the_board_is_one_item_in_the_app_and_in_a_notebook(school):
    stages = staged(lesson_named("eye-spy.chase")).stages
    number, stage = next((number, stage) for number, stage in enumerate(stages, 1) if stage.step.solution)
    tab = join(Driver(f"#learn?lesson=eye-spy.chase&step={number}"), "Ada")
    tab.click_target("h8")
    refusal = tab.page.player.coach.attempt.miss
    perform(WidgetDriver(Lesson("eye-spy.chase", step=number), tab.storage), answer_clicks(stage))
    assert school.rows("item", "attempts", "right") == [(f"Eye Spy: The chase, step {number}", 2, True)]
    assert school.rows("answer", "rule", every_answer=True)[0] == ("A move that is not allowed", refusal.rule)


def test_practice_is_recorded_problem_by_problem(school):
    right = Attempt(problem("expenses", 1).stages[0]).number
    tab = answer(join(Driver("#practice?topic=expenses&problem=1"), "Ada"), right + 1, right)
    assert "0 of 1 right at the first try" in tab.refreshed().text
    assert school.rows(*HOW_IT_WENT) == [("Ada", "Practice: Expenses, problem 1", str(right), 2, True, False)]


def test_a_lesson_under_house_rules_is_kept_apart(school, sums):
    browser = join(Driver(), "Ada").storage
    for rules in (None, {"starting_money": 20}):
        answer(WidgetDriver(Lesson(school.folder / "sums.toml", step=2, rules=rules), browser), 2)
    assert school.rows("item") == [("Sums, step 2",), ("Sums (house rules), step 2",)]


def test_on_a_shared_computer_each_pupil_has_their_own_progress(school):
    tab = join(Driver("#learn?lesson=clinic.move"), "Ada")
    tab.click("Step 3")
    done = tab.page.player.progress.done
    tab.click("Not you?")
    assert join(tab.refreshed(), "Ben").address.endswith("step=1")
    other = answer(WidgetDriver(Question("Why?", 1), tab.storage), "1")
    other.click("Not you?")
    other.click("Ada")
    assert "✓" not in other.text
    assert Driver("#learn?lesson=clinic.move", tab.storage).page.player.progress.done == done
    assert school.rows("pupil") == [("Ben",)]


def test_what_a_browser_kept_before_there_was_a_class_is_its_first_pupils(school):
    tab = join(Driver("#learn?lesson=clinic.move", {"lesson:clinic.move": "[0,1]"}), "Ada")
    assert tab.address.endswith("step=3")
    tab.click("Not you?")
    assert join(tab, "Ben").address.endswith("step=1")


def test_a_click_meant_for_one_pupil_is_not_put_down_to_the_next(school):
    tab = asked("Ada")
    other = WidgetDriver(Question("Why?", 1), tab.storage)
    other.click("Not you?")
    join(other, "Ben")
    answer(tab, "4")
    assert "Ben" in tab.text and school.rows("pupil") == []


def test_one_browser_is_a_different_pupil_in_each_class(school):
    browser, first = asked("Ada").storage, school.folder
    school.folder = first / "other"
    school.folder.mkdir()
    school.page()
    join(Driver("#home", browser), "Ben")
    school.folder = first
    school.page()
    assert "Ada · Not you?" in Driver("#home", browser).text


@pytest.mark.parametrize("whole_class", [False, True])
def test_a_deleted_pupil_is_gone_from_the_file_and_their_open_tab_brings_nothing_back(school, sums, whole_class):
    tab = join(WidgetDriver(sums()), "Zebedee")
    tab.click("Next")
    answer(tab, 54321)
    answer(asked("Ben"), "3")
    with closing(database.Watch(school.folder)) as dashboard:
        dashboard.has_changed()
        pupils.delete_class(school.folder) if whole_class else delete(school, "Zebedee")
        tab._act(tab.html.select_one("form[data-submit]")["data-submit"], {"answer": "2"})
        stored = b"".join(path.read_bytes() for path in school.folder.glob(f"{FILE}*"))
    assert b"Zebedee" not in stored and b"54321" not in stored and (b"Ben" in stored) != whole_class
    assert "Your teacher has deleted your name" in tab.text and "✓" not in tab.text
    assert "Each step costs" in join(tab, "Zebedee").text
    assert school.rows("pupil") == ([] if whole_class else [("Ben",)])


def test_an_answer_that_could_not_be_saved_gets_no_verdict(school, sums, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.01)
    lesson = join(WidgetDriver(sums()), "Ada")
    lesson.click("Next")
    tabs = {lesson: 2, WidgetDriver(Question("Why?", 1), lesson.storage): 1}
    with closing(sqlite3.connect(school.folder / FILE, isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        for tab, right in tabs.items():
            assert "not saved" in answer(tab, right).notices
            assert "Right" not in tab.text and not tab.widget.right
    assert not lesson.widget.solved
    for tab, right in tabs.items():
        assert "✓ Right" in answer(tab, right).text
    assert school.rows("attempts", "right") == [(1, True), (1, True)]


def test_a_file_that_cannot_be_read_is_reported_and_nobody_is_asked_to_join_again(school):
    browser = asked("Ada").storage
    whole = (school.folder / FILE).read_bytes()
    (school.folder / FILE).write_bytes(whole[:5000])
    tab = Driver("#practice", browser)
    assert "it is damaged" in tab.text and "Your name" not in tab.text
    (school.folder / FILE).write_bytes(whole)
    tab.click("Try again")
    assert "Ada · Not you?" in tab.text


def test_a_backup_holds_no_pupils_key(school):
    tab = join(Driver(), "Ada")
    tab.click("Download everything")
    assert "class-pupil" not in tab.downloads[0][1]


def test_the_teacher_is_asked_no_name_and_is_not_recorded(school):
    school.page(teacher=True)
    assert "✓ Right" in answer(WidgetDriver(Question("Why?", 1)), "1").text
    assert not (school.folder / FILE).exists()

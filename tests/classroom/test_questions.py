import json

import numpy as np
import pytest

from class_clicks import answer, asked
from clinicplay import BadInput
from clinicplay.classroom.hidden_code import cells_with_answers
from clinicplay.lessons.question import AnswerKey
from clinicplay_widgets import Question
from page_driver import WidgetDriver


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        (3, [" 3", "3.0", "3,0", "+3", "$3", "3.", "6/2", "Three", "３", "3 time", "03"], ["30", "-3", "3 or 4", "3k"]),
        (12, ["$12", "12$", "$ 12", "12 dollars", "12.00"], ["1.2", "1 2", "12.01", "1/0"]),
        (-2, ["-2", "−2", "-$2", "$-2", "- 2"], ["2"]),
        (1500, ["1,500", "$1,500.00"], ["1,5"]),
        (0.5, ["0.5", ".5", "1/2", "50%", "0,5", "0,500"], ["50", "5"]),
        (0.1 + 0.2, ["0.3"], ["0.31"]),
        (0, ["0", "zero", "-0"], ["none", "."]),
        (32, ["32"], ["3²"]),
        ("2 steps", ["2 Steps"], ["2 Time"]),
        (np.int64(7), ["7"], ["8"]),
        ("$12", ["12", "$12"], ["13"]),
        ("Yellow doctor", ["yellow  DOCTOR ", "yellow doctor."], ["yellow", "doctor"]),
        ("the Doctor's", ["The doctor’s"], ["the doctors"]),
        (["b1", "c1"], ["B1", "c1"], ["a1", "b1 c1"]),
        (True, ["Yes", "true"], ["no", "1"]),
    ],
)
def test_answers_are_read_as_people_type_them(key, right, wrong):
    judged = {text: AnswerKey("How much Time, or steps?", key).judge(text).outcome for text in right + wrong}
    assert judged == dict.fromkeys(right, "right") | dict.fromkeys(wrong, "wrong")


def test_a_check_gets_a_number_or_text_or_the_choice_itself():
    given = []
    for text in (" $4", "2.5", " Red  doctor"):
        AnswerKey("?", check=given.append).judge(text)
    AnswerKey("?", choices=["1", (2, 3)], check=given.append).judge("(2, 3)")
    assert given == [4, 2.5, "Red doctor", (2, 3)]
    assert AnswerKey("?", check=lambda given: given.startswith("4")).judge("42").outcome == "right"


def test_choices_that_differ_only_in_case_are_different():
    key = AnswerKey("?", "Time", choices=["time", "Time"])
    assert [key.judge(choice).outcome for choice in key.choices] == ["wrong", "right"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "either answer= or check="),
        ({"answer": "SECRET", "check": bool}, "either answer= or check="),
        ({"check": "SECRET"}, "must be a function"),
        ({"answer": "SECRET", "choices": ["a", "b"]}, "not one of the choices"),
        ({"answer": "a", "choices": "ab"}, "two or more"),
        ({"answer": float("nan")}, "a number or text"),
        ({"answer": "SECRET", "wrong": {"SECRET.": "No."}}, "is a right answer"),
        ({"answer": 1, "rule": "MOVE-555"}, "MOVE-555"),
        ({"check": bool, "show_after": 2}, "needs an answer="),
        ({"answer": 1, "hint": "x"}, "no argument called"),
    ],
)
def test_a_question_that_could_not_work_is_refused_without_quoting_its_answer(arguments, cause):
    with pytest.raises(BadInput, match=cause) as refusal:
        Question("Which?", **arguments)
    assert "SECRET" not in str(refusal.value)


def test_outside_a_classroom_it_asks_no_name_and_makes_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Question, "_on_the_page", [])
    question = Question("How much Time?", 3, wrong={2: "Count the way in."}, rule="move-5", why="Three steps.")
    tab = answer(WidgetDriver(question), " ", "2.0")
    assert "It is not “ 2.0 ”. Count the way in." in tab.text and "MOVE-5" in tab.text and "name" not in tab.text
    answer(tab, "$3")
    assert "✓ Right: $3. Three steps." in tab.text
    assert (question.answers, question.attempts, question.right, question.shown) == (["2.0", "$3"], 2, True, False)
    assert not list(tmp_path.iterdir())
    assert "✓ Right" in WidgetDriver(Question("How much Time?", 3), dict(tab.storage)).text
    assert "✓ Right" not in WidgetDriver(Question("How much Time?", 4), tab.storage).text


def test_an_answer_on_which_the_check_fails_is_no_attempt_and_its_error_stays_in_python(school):
    def check(given):
        raise BadInput("SECRET")

    tab = answer(asked("Ada", check=check), "5")
    assert "can’t be checked" in tab.notices and "SECRET" not in str(tab.html)
    assert school.rows("pupil") == []


def test_the_answer_is_in_no_state_page_or_picture_until_the_teacher_lets_it_be_shown(school):
    tab = answer(asked("Ada", answer="SECRET", why="HIDDEN", wrong={"x": "HIDDEN"}, show_after=2), "a")
    assert "Show me" not in tab.text
    answer(tab, "b")
    sent = json.dumps([tab.widget.get_state(), tab.widget._repr_mimebundle_(), str(tab.html), tab.storage])
    assert "SECRET" not in sent and "HIDDEN" not in sent
    tab.click("Show me")
    assert "The answer: SECRET. HIDDEN" in tab.text
    assert school.rows("answer", "attempts", "right", "shown") == [("b", 2, False, True)]
    assert "Show me" not in answer(asked("Ben", "Other?"), *"456789").text


def test_a_questions_words_stay_as_they_were_written():
    tab = answer(WidgetDriver(Question("Is 2*3*4 <b>20</b>?", 24, wrong={20: "Not 2*5*2."})), "20")
    assert "Is 2*3*4 <b>20</b>?" in tab.text and "Not 2*5*2." in tab.text


def test_what_the_browser_is_told_does_not_depend_on_the_answer():
    one, other = Question("Which?", 1), Question("Which?", 2)
    assert one.get_state()["_keeps"] == other.get_state()["_keeps"]


def test_a_question_keeps_its_results_when_the_notebook_is_edited_around_it(school):
    browser = answer(asked("Ada"), "2", "3").storage
    school.page()
    first, same_words, moved = Question("New?", 1), Question("How much Time?", 5), Question("How much  time?", 3)
    assert "✓ Right: 3" in WidgetDriver(moved, browser).text
    assert "✓" not in WidgetDriver(same_words, browser).text
    answer(WidgetDriver(first, browser), "1")
    assert school.rows("item", "attempts") == [("New?", 1), ("How much time?", 2)]


def test_a_changed_question_starts_afresh_unless_it_has_a_name(school):
    browser = answer(asked("Ada"), "3").storage
    answer(WidgetDriver(Question("Who?", "a", name="Staff"), browser), "b")
    school.page()
    changed, renamed = Question("How much Time?", 4), Question("Which one?", "c", name="Staff")
    answer(WidgetDriver(changed, browser), "3")
    answer(WidgetDriver(renamed, browser), "c")
    assert school.rows("item", "attempts", "right") == [
        ("How much Time?", 1, False),
        ("Staff", 2, True),
        ("How much Time? (as it was)", 1, True),
    ]


def test_two_notebooks_that_ask_the_same_are_told_apart(school):
    browser = answer(asked("Ada"), "3").storage
    school.page("test")
    answer(WidgetDriver(Question("How much Time?", 3), browser), "4")
    assert school.rows("item", "right") == [("Quiz, How much Time?", True), ("Test, How much Time?", False)]


@pytest.mark.parametrize(
    ("cells", "hidden"),
    [
        (["from clinicplay_widgets import Question", "Question('?', answer=3)", "x = 3"], {1}),
        (["from clinicplay_widgets import Question as Q", "w.VBox([Q('?', 3)])"], {1}),
        (["%%time\ncw.Question('?', 3)", "%pwd"], {0}),
        (["a = 3", "b = a + 1", "c = 5", "Question('?', answer=b)"], {0, 1, 3}),
        (["def good(x): return x == 3", "Question('?', check=lambda given: good(given))"], {0, 1}),
        (["KEY = {'?': 3}", "for text, n in KEY.items(): display(Question(text, n))"], {0, 1}),
        (["def ask(t, n): return Question(t, n)", "ask('?', 3)"], {0, 1}),
        (["game = new_game('clinic')", "Question('?', answer=game.scores['p1'])"], {1}),
    ],
)
def test_cells_that_would_give_an_answer_away_are_found(cells, hidden):
    assert cells_with_answers(cells) == hidden

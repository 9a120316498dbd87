import csv
import io
import re
from datetime import datetime, timedelta

import nbformat
import pytest

import clinicplay
from class_clicks import SUMS, answer, asked, join
from clinicplay import BadInput
from clinicplay.classroom.database import FILE
from clinicplay.server.notebooks import FOLDER
from clinicplay_widgets import ClassGrid, Classroom, Lesson, Question, WrongAnswers
from page_driver import Driver, WidgetDriver, words
from served import until


class Dashboard:
    """The notebook that is shipped, with a view of each of its widgets."""

    def __init__(self, school, browser=None):
        school.page(teacher=True)
        made = {}
        for cell in nbformat.read(FOLDER / "teacher/your-class.ipynb", 4).cells:
            exec(cell.source if cell.cell_type == "code" else "", made)
        self.grid, self.mistakes = WidgetDriver(made["grid"]), WidgetDriver(made["mistakes"])
        self.before_the_browser_spoke = str(self.grid.html)
        self.controls = WidgetDriver(made["classroom"], browser)

    @property
    def rows(self):
        return [[words(cell) for cell in row.select("th, td")] for row in self.grid.html.select("tr")]

    @property
    def html(self):
        return "".join(str(view.html) for view in (self.controls, self.grid, self.mistakes))

    def csv(self, button="Download CSV"):
        self.controls.click(button)
        return list(csv.reader(io.StringIO(self.controls.downloads[-1][1].removeprefix("\ufeff"))))


@pytest.fixture
def dashboard(school):
    opened = []
    yield lambda browser=None: opened.append(Dashboard(school, browser)) or opened[-1]
    for each in opened:
        each.controls.widget.close()


def test_a_class_with_no_file_has_no_rows_and_gets_no_file(school, dashboard):
    results = school.results()
    assert list(results) == ["pupil", "item", "answer", "attempts", "right", "shown", "when"] and results.empty
    assert "Nobody has joined yet" in dashboard().grid.text
    assert not list(school.folder.iterdir())


def test_a_folder_or_an_activity_that_is_not_there_is_refused(school):
    answer(asked("Ada"), "3")
    school.page(teacher=True)
    with pytest.raises(BadInput, match="no folder called"):
        clinicplay.class_results(school.folder / "week-3")
    with pytest.raises(BadInput, match='Did you mean "Quiz"'):
        clinicplay.class_results(activity="Quizz")
    (when,) = clinicplay.class_results(school.folder / FILE).when
    assert abs(when - datetime.now()) < timedelta(minutes=10)


@pytest.mark.parametrize("read", [clinicplay.class_results, Classroom])
def test_a_pupils_page_cannot_read_the_class(school, read):
    with pytest.raises(BadInput, match="only for its teacher"):
        read(school.folder)


def test_the_grid_has_every_pupil_and_step_and_the_mistakes_are_counted_in_pupils(school, dashboard):
    (path := school.folder / "sums.toml").write_text(SUMS)
    given = {"Dev": [], "Cy": [7, 7, 7], "Ben": [1, 2], "Ada": [2], "Eve": [1]}
    tabs = {name: answer(join(WidgetDriver(Lesson(path, step=2)), name), *each) for name, each in given.items()}
    tabs["Cy"].click("Show me")
    seen = dashboard()
    assert seen.rows == [
        ["Pupil", "2", "3"],
        ["Ada", "✓", ""],
        ["Ben", "✓ 2", ""],
        ["Cy", "shown", ""],
        ["Dev", "", ""],
        ["Eve", "✗ 1", ""],
        ["Right, of 5", "2", "0"],
    ]
    first, second = map(words, seen.mistakes.html.select("li"))
    assert first.startswith("2 pupils Step 2: How much Time is that? ✗ 1 Count the way in too.") and "MOVE-5" in first
    assert second.startswith("1 pupil Step 2: How much Time is that? ✗ 7")


def test_a_large_class_is_in_two_halves_with_one_total(school, dashboard):
    for number in range(17):
        answer(asked(f"No. {number:02}"), "3")
    names = [f"No. {number:02}" for number in range(17)]
    rows = dashboard().rows
    assert [row[0] for row in rows] == ["Pupil", *names[:9], "Pupil", *names[9:], "Right, of 17"]
    assert rows[-1][1] == "17"


def test_it_follows_the_class_as_it_answers(school, dashboard):
    ada, seen = asked("Ada"), dashboard()
    assert "Nobody has answered yet. Ada" in seen.grid.text
    answer(ada, "2")
    until(lambda: seen.controls.html and seen.rows[1:-1] == [["Ada", "✗ 1"]], "the answer is in the grid")


def test_it_shows_what_most_pupils_are_on_however_busy_one_of_them_is(school, dashboard):
    ada, ben, _ = (answer(asked(name), "2").storage for name in ("Ada", "Ben", "Cy"))
    school.page("later")
    answer(WidgetDriver(Question("Why?", 1), ada), *"23456")
    assert dashboard().grid.text.startswith("Quiz")
    school.page("later")
    answer(WidgetDriver(Question("Why?", 1), ben), "2")
    seen = dashboard()
    assert seen.grid.text.startswith("Later")
    seen.controls.fill("Show", "Quiz")
    assert dashboard(seen.controls.storage).grid.text.startswith("Quiz")


def test_practice_has_a_column_for_each_pupils_first_and_second_problem(school, dashboard):
    for name, problems in {"Ada": [1, 2], "Ben": [3]}.items():
        tab = join(Driver(), name)
        for number in problems:
            tab.go(f"#practice?topic=expenses&problem={number}")
            answer(tab, 9999)
    assert dashboard().rows == [
        ["Pupil", "1", "2"],
        ["Ada", "✗ 1", "✗ 1"],
        ["Ben", "✗ 1", ""],
        ["Right, of 2", "0", "0"],
    ]


def test_the_projectors_view_has_no_names_nor_one_pupils_words_even_after_a_reload(school, dashboard):
    answer(asked("Zebedee"), "Quentin smells", "lots", "$4")
    answer(asked("Quentin"), "Lots.", "4.0")
    seen = dashboard()
    assert "Zebedee" in seen.html and "Zebedee" not in seen.before_the_browser_spoke
    seen.controls.fill("Hide names", True)
    for view in (seen, dashboard(seen.controls.storage)):
        view.grid.fill("Show answers", True)
        everything = view.html + str(view.csv("CSV of every answer"))
        assert "Zebedee" not in everything and "Quentin" not in everything
        assert [row[0] for row in view.rows[1:-1]] == ["Pupil 1", "Pupil 2"]
        assert [words(count) for count in view.mistakes.html.select(".how-many")] == ["2 pupils", "2 pupils", "1 pupil"]


def test_names_and_answers_stay_text_on_the_page_and_in_the_csv(school, dashboard):
    answer(asked("<img src=x>'); --"), "=1+2", '<b id="x">,"')
    answer(asked("@Zoë"), "3")
    seen = dashboard()
    seen.grid.fill("Show answers", True)
    seen.controls.click("Delete…")
    assert "<img" not in seen.html and '<b id="x">' not in seen.html
    assert [row[:6] for row in seen.csv()] == [
        ["pupil", "item", "answer", "attempts", "right", "shown"],
        ["<img src=x>'); '--", "How much Time?", '<b id="x">,"', "2", "False", "False"],
        ["'@Zoë", "How much Time?", "3", "1", "True", "False"],
    ]
    assert seen.csv("CSV of every answer")[1][2] == "'=1+2"


def test_it_shows_the_pupils_link_when_asked(dashboard):
    seen = dashboard()
    assert "token=" not in seen.html
    seen.controls.click("Pupils’ link")
    assert seen.controls.html.select_one(".qr + input")["value"] == "http://host/?token=token"


def test_deleting_asks_first(school, dashboard):
    for name in ("Ada", "Ben"):
        answer(asked(name), "3")
    seen = dashboard()
    seen.controls.click("Delete…")
    seen.controls.fill("pupil", 1)
    seen.controls.click("Delete this pupil…")
    assert "Delete Ada and all their answers?" in seen.controls.text and len(school.results()) == 2
    seen.controls.click("Yes, delete")
    assert seen.rows[1:-1] == [["Ben", "✓"]]
    for label in ("Delete…", "Delete the whole class…", "No", "Delete the whole class…", "Yes, delete"):
        assert len(school.results()) == 1
        seen.controls.click(label)
    assert school.results().empty and "Nobody has joined yet" in seen.grid.text


def test_the_widgets_take_a_table_alone_and_refuse_the_wrong_one(school):
    answer(asked("Ada"), "2")
    assert "Ada ✗ 1" in WidgetDriver(ClassGrid(school.results())).text
    with pytest.raises(BadInput, match="every_answer=True"):
        WrongAnswers(school.results())


def test_the_rules_most_missed_come_first_when_the_mistakes_are_too_many_to_list(school):
    for name, rule, *given in (("Ada", "CARE-2", "1", "2", "4"), ("Ben", "MOVE-5", "1"), ("Cy", "MOVE-5", "2")):
        answer(asked(name, f"What is {name}’s number?", answer=3, rule=rule), *given)
    school.page(teacher=True)
    results = clinicplay.class_results(every_answer=True)
    text = WidgetDriver(WrongAnswers(results, most=4)).text
    assert re.search(r"most missed 2 pupils.*MOVE-5.*1 pupil.*CARE-2.*The commonest", text)
    assert "most missed" not in WidgetDriver(WrongAnswers(results, most=5)).text

"""Which files are served, and what Home says of them."""

import json

import pytest
from bs4 import BeautifulSoup

import clinicplay
from clinicplay.server import listing
from clinicplay.server.dollars import markdown_html
from clinicplay.server.notebooks import FOLDER
from clinicplay.server.rendering import read_notebook
from command_line import run
from page_driver import Driver
from served_notebooks import code, shipped, text, write_notebook
from told_games import told_round

LESSON = 'title = "First aid"\nsummary = "A start."\ngame = "clinic"\n[[step]]\nsay = "Hello."\n'


def addresses(own):
    return {section.title: [entry.address for entry in section.entries] for section in listing.own_sections(own)}


@pytest.mark.parametrize(
    ("cells", "title", "summary"),
    [
        (["# A round\n\nIt has three\nphases. Here they are."], "A round", "It has three phases."),
        (["# Is *it* `fair`?", "Ask [Dr. Who](a.ipynb), e.g. now! Then go."], "Is it fair?", "Ask Dr. Who, e.g. now!"),
        (
            ["Draft.\n\nFees &amp; beds\n===\n\n![x](a.png)\n\nThey pay $6.50 each"],
            "Fees & beds",
            "They pay $6.50 each",
        ),
        (["```\n# a comment\n```\n\n## Real\n\n## Second"], "Real", ""),
        (["No heading here. None."], "my notes", "No heading here."),
        (["# Signs", "A patient (!) or a guess (?) counts. So."], "Signs", "A patient (!) or a guess (?) counts."),
        ([], "my notes", ""),
    ],
)
def test_a_notebook_goes_by_its_first_heading_and_opening_sentence(tmp_path, cells, title, summary):
    file = write_notebook(tmp_path / "my notes.ipynb", code("# not a heading"), *map(text, cells))
    [entry] = listing.own_sections(file)[0].entries
    assert (entry.title, entry.summary, entry.url) == (title, summary, "/own/my%20notes.ipynb")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_are_read_however_an_editor_saved_them(tmp_path, encoding):
    notebook = write_notebook(tmp_path / "a.IPYNB", text("# Café"))
    notebook.write_text(notebook.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    (tmp_path / "b.toml.txt").write_text(LESSON, encoding=encoding, newline="\r\n")
    entries = listing.own_sections(tmp_path)[0].entries
    assert [(each.title, each.is_lesson) for each in entries] == [("Café", False), ("First aid", True)]


def test_a_folder_offers_its_notebooks_and_lessons_and_nothing_else(tmp_path):
    for name in ("10.ipynb", "2.ipynb", "week 1/a.ipynb", "week 1/old/b.ipynb", ".ipynb_checkpoints/2.ipynb"):
        write_notebook(tmp_path / name)
    (tmp_path / "lesson.toml").write_text(LESSON)
    (tmp_path / "broken.ipynb").write_text("{")
    (tmp_path / "position.toml").write_text('board = "4x3"')
    (tmp_path / "marks.txt").write_text("Ada: 9")
    assert addresses(tmp_path) == {
        tmp_path.name: ["/own/2.ipynb", "/own/10.ipynb", "/own/broken.ipynb", "/own/lesson.toml"],
        "week 1": ["/own/week 1/a.ipynb"],
    }
    assert listing.find("/own/week 1/a.ipynb", tmp_path).path == tmp_path / "week 1" / "a.ipynb"
    assert listing.find("/own/marks.txt", tmp_path) is None
    assert listing.find("/own/../2.ipynb", tmp_path / "week 1") is None


def test_serving_one_notebook_does_not_serve_its_neighbour(tmp_path):
    quiz, _ = write_notebook(tmp_path / "quiz.ipynb"), write_notebook(tmp_path / "answers.ipynb")
    assert listing.find("/own/quiz.ipynb", quiz).path == quiz
    assert listing.find("/own/answers.ipynb", quiz) is None


def test_home_links_to_the_users_files_as_they_now_are_and_then_to_all_of_ours(tmp_path, monkeypatch):
    monkeypatch.setenv(listing.SERVING, str(tmp_path))
    (tmp_path / "lesson.toml").write_text(LESSON.replace("First aid", "<i>First</i> aid"))
    home = Driver("#home")
    assert "<i>First</i> aid" in home.text
    write_notebook(tmp_path / "new.ipynb")
    home.go("#home")
    ours = [f"/notebooks/{name}" for name in shipped("tutorials", "6th-extension", "dashboards", "what-if")]
    assert [link["href"] for link in home.html.select(".listed a")] == ["/own/lesson.toml", "/own/new.ipynb", *ours]


def test_each_of_our_notebooks_is_found_at_its_address():
    names = shipped("tutorials", "6th-extension", "dashboards", "what-if")
    assert names
    assert [listing.find(f"/notebooks/{name}", None).path for name in names] == [FOLDER / name for name in names]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.ipynb", None, "there is no file or folder"),
        ("", None, "holds no notebook"),
        ("script.py", "print(1)", "is neither a notebook"),
        ("position.toml", 'board = "4x3"', "nor a lesson file"),
        ("cut.ipynb", '{"cells": [', "not valid JSON"),
        ("list.ipynb", "[]", "not a notebook that Jupyter saved"),
        ("bare.ipynb", '{"nbformat": 4}', "not a notebook that Jupyter saved"),
        ("r.ipynb", json.dumps({"nbformat": 4, "cells": [], "metadata": {"kernelspec": {"language": "R"}}}), "in R,"),
        ("lesson.toml", LESSON.replace("clinic", "chess"), "chess"),
    ],
)
def test_what_can_not_be_served_is_refused_at_the_start(tmp_path, capsys, name, content, cause):
    if content:
        (tmp_path / name).write_text(content)
    status, _, error = run(capsys, "serve", str(tmp_path / name), "--no-browser", "--port", "0")
    assert status == 2 and cause in error


def test_records_are_listed_as_walkthroughs_and_other_json_is_not(tmp_path):
    game = told_round()
    game.save(tmp_path / "a round.json")
    clinicplay.new_game("eye-spy").save(tmp_path / "plain.json")
    (tmp_path / "cut short.json").write_text(game.record().text()[:-40])
    (tmp_path / "other.json").write_text('{"moves": ["e4"]}')
    assert [(each.title, each.kind, each.summary) for each in listing.own_sections(tmp_path)[0].entries] == [
        ("a round", "walkthrough", "Pays $8 and <b>not</b> $32, </script> in all (MOVE-2)."),
        ("cut short", "walkthrough", ""),
        ("plain", "walkthrough", "A recorded game, to step through."),
    ]


@pytest.mark.parametrize("name", ["Round 1", "Ada's _best_ [game](2) & $8 or 9$ #"])
def test_a_served_record_is_headed_by_its_name(tmp_path, name):
    clinicplay.new_game("eye-spy").save(tmp_path / f"{name}.json")
    (entry,) = listing.own_sections(tmp_path)[0].entries
    heading = BeautifulSoup(markdown_html(read_notebook(entry).cells[0].source), "html.parser").h1
    assert heading.text.removesuffix("¶") == name

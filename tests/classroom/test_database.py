import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from clinicplay.classroom import database
from clinicplay.classroom.database import FILE, Unusable, Watch, reading, writing

ADD = "INSERT INTO pupils (key, name, joined) VALUES (?, 'Ada', 0)"
WRITER = f"""
import sys, pathlib
from clinicplay.classroom.database import writing
print(flush=True)
input()
for number in range(10):
    with writing(pathlib.Path(sys.argv[1])) as file:
        file.execute({ADD!r}, [sys.argv[2] + str(number)])
"""


def add(folder, key):
    with writing(folder) as file:
        file.execute(ADD, [key])


def count(folder):
    with reading(folder) as file:
        return file.execute("SELECT count(*) FROM pupils").fetchone()[0]


def test_reading_makes_no_file_and_writing_makes_one(tmp_path):
    assert count(tmp_path) == 0
    assert not Watch(tmp_path).has_changed()
    assert not list(tmp_path.iterdir())
    add(tmp_path, "a")
    assert count(tmp_path) == 1
    assert [path.name for path in tmp_path.iterdir()] == [FILE]


def test_a_block_that_fails_writes_nothing(tmp_path):
    add(tmp_path, "a")
    with pytest.raises(KeyError), writing(tmp_path) as file:
        file.execute(ADD, ["b"])
        raise KeyError
    assert count(tmp_path) == 1


def test_processes_that_race_to_make_the_file_lose_nothing(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, tmp_path, name], **pipes) for name in "abc"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.flush()
    for writer in writers:
        writer.communicate()
    assert count(tmp_path) == 30


def test_a_watch_sees_each_write_once(tmp_path):
    with closing(Watch(tmp_path)) as watch:
        for key in "ab":
            add(tmp_path, key)
            assert [watch.has_changed(), watch.has_changed()] == [True, False]


def run(folder, statement):
    with closing(sqlite3.connect(folder / FILE, isolation_level=None)) as file:
        file.execute(statement)


def newer(folder):
    add(folder, "a")
    run(folder, "PRAGMA user_version = 2")


def cut_short(folder):
    add(folder, "a")
    (folder / FILE).write_bytes((folder / FILE).read_bytes()[:5000])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (newer, "format 2, which is newer"),
        (cut_short, "it is damaged"),
        (lambda folder: run(folder, "CREATE TABLE recipes (name)"), "another program's database"),
        (lambda folder: (folder / FILE).write_text("name,mark\n" * 50), "not a class's file"),
    ],
)
def test_a_file_that_is_not_ours_to_use_is_refused_and_left_as_it_was(tmp_path, spoil, cause):
    spoil(tmp_path)
    before = (tmp_path / FILE).read_bytes()
    with pytest.raises(Unusable, match=cause):
        count(tmp_path)
    with pytest.raises(Unusable, match=cause):
        add(tmp_path, "b")
    assert (tmp_path / FILE).read_bytes() == before


def test_a_file_that_stays_locked_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.01)
    add(tmp_path, "a")
    with writing(tmp_path), pytest.raises(Unusable, match="keeping it busy"):
        add(tmp_path, "b")

"""Saving leaves a file as `open` would, and every reader and writer takes `~` and open files."""

import io
import os
import stat
import tempfile

import pytest

import clinicplay
from clinicplay import BadInput
from clinicplay.lessons import library, tutorial
from clinicplay_widgets import Lesson, Walkthrough

posix = pytest.mark.skipif(os.name != "posix", reason="links and modes")
POSITION = 'money = 8\nentrances = ["a1 south"]\n[tiles]\na1 = "psychiatry hub"\nb1 = "treatment room"\n'
CARDS = "deck,name,power,kind\ndoctor,Zoë,5,leader\nsabbath,Villain,5,leader\nartifact,Crown,,\n"


@pytest.fixture(params=["game", "position"])
def thing(request):
    """Something to save, and a check that a file holds it."""
    if request.param == "game":
        game = clinicplay.new_game("eye-spy", seed=7)
        game.names = {"doctor": "Łoś"}
        return game.save, lambda file: clinicplay.load(file).names == {"doctor": "Łoś"}
    position = clinicplay.load_position(io.StringIO(POSITION))
    return position.save, lambda file: clinicplay.load_position(file).state.players["p1"].money == 8


@posix
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_saving_through_a_link_changes_its_target(thing, tmp_path, link):
    save, holds_it = thing
    (tmp_path / "target").write_text("old")
    link(tmp_path / "target", tmp_path / "link")
    save(tmp_path / "link")
    assert holds_it(tmp_path / "target") and (tmp_path / "link").samefile(tmp_path / "target")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["link", "target"]


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_file_keeps_its_permissions(thing, tmp_path, mode):
    (path := tmp_path / "file").write_text("old")
    path.chmod(mode)
    thing[0](path)
    assert stat.S_IMODE(path.stat().st_mode) == mode


@posix
def test_a_new_file_has_the_usual_permissions_and_a_pipe_stays_a_pipe(thing, tmp_path):
    save, holds_it = thing
    (tmp_path / "usual").touch()
    save(tmp_path / "new")
    assert (tmp_path / "new").stat().st_mode == (tmp_path / "usual").stat().st_mode
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        save(pipe)
        assert holds_it(reader) and pipe.is_fifo()


def test_a_tilde_is_the_home_folder(thing, tmp_path, monkeypatch):
    save, holds_it = thing
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    save("~/file")
    assert holds_it(tmp_path / "file") and holds_it("~/file")


@pytest.mark.parametrize(
    "opened", [io.StringIO, io.BytesIO, tempfile.NamedTemporaryFile, tempfile.SpooledTemporaryFile]
)
def test_an_open_file_is_written_and_read(thing, opened):
    save, holds_it = thing
    with opened() as file:
        save(file)
        file.seek(0)
        assert holds_it(file)


def test_options_take_open_files():
    game = clinicplay.new_game("eye-spy", cards=io.BytesIO(CARDS.encode()), rules=io.StringIO("hand_limit = 4"))
    assert (game.view().cards["zo"].name, game.rules.hand_limit) == ("Zoë", 4)
    assert clinicplay.card_list(io.StringIO(CARDS)).name[0] == "Zoë"
    assert clinicplay.new_game("clinic", position=io.StringIO(POSITION)).state.players["p1"].money == 8


def test_what_cannot_be_written_is_refused_with_the_cause(thing, tmp_path):
    (path := tmp_path / "file").write_text("old")
    with path.open() as reading, pytest.raises(BadInput, match="file: it wasn't opened for that"):
        thing[0](reading)
    for wrong, cause in ((reading, "closed file"), (None, "path of a file"), (tmp_path, "Can't write"), ("\0", "null")):
        with pytest.raises(BadInput, match=cause):
            thing[0](wrong)
    assert path.read_text() == "old"


def test_lessons_tutorials_and_widgets_take_open_files():
    with next((library.FOLDER / "clinic").glob("*-move.toml")).open("rb") as file:
        assert Lesson(file).steps == Lesson("clinic.move").steps
    with (tutorial.FOLDER / "clinic-addict.toml").open("rb") as file:
        game = clinicplay.tutorial_game(file)
    assert Walkthrough(io.StringIO(game.record().text())).steps == Walkthrough(game).steps > 1

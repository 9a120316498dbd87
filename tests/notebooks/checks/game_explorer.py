import tempfile
from datetime import UTC, datetime
from pathlib import Path

from traitlets import Bunch

import clinicplay


def upload(cells, name, content):
    file = {"name": name, "type": "", "size": len(content), "last_modified": datetime.now(UTC)}
    cells.upload.value = (Bunch(file, content=memoryview(content)),)


def test_each_game_is_shown_with_each_of_its_plots_and_play_moves_it(cells):
    for label in ("The Sabbath Days", "Eye Spy", "Clinic, solo"):
        cells.kind.label = label
        assert cells.board.game.name == cells.GAMES[label][0]
        for name in cells.plotted.options:
            cells.plotted.value = name
            assert cells.plot.figure == name and cells.plot.to_figure().data
        cells.play.value = cells.play.max
        assert cells.board.game.is_over


def test_a_record_opens_and_a_file_that_is_none_changes_nothing(cells):
    game = clinicplay.new_game("eye-spy", seed=5)
    game.play("start f1")
    with tempfile.TemporaryDirectory() as folder:
        game.save(Path(folder, "mine.json"))
        upload(cells, "mine.json", Path(folder, "mine.json").read_bytes())
    opened = cells.board.game
    assert opened.view().pawns["doctor"] == "f1"
    upload(cells, "notes.json", b"Buy milk")
    assert cells.board.game is opened
    assert "notes.json" in cells.notice.value and tempfile.gettempdir() not in cells.notice.value

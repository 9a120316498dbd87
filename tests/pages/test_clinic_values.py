"""A user's numbers on the real boards, as plotly figures and as SVG."""

from fractions import Fraction

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

import clinicplay
from clinicplay.clinic.positions.file import PositionFile
from clinicplay.pictures import clinic as pictures
from clinicplay.pictures import heat, tardis
from clinicplay_widgets import Board
from page_driver import WidgetDriver

TILES = {"a1": "psychiatry hub", "b1": "treatment room", "c1": "supply room", "c1+1": "triage"}


@pytest.fixture(scope="module")
def position(tmp_path_factory):
    path = tmp_path_factory.mktemp("values") / "clinic.toml"
    path.write_text(PositionFile.of({"entrances": ["a1 south"], "tiles": TILES, "people": {"b1": ["nurse"]}}).text())
    return clinicplay.load_position(path)


def shades(figure):
    return [[list(row) for row in trace.z] for trace in figure.data if trace.type == "heatmap"]


def texts(figure, name):
    return [text for trace in figure.select_traces({"name": name}) for text in trace.text]


def test_each_space_has_its_number_with_north_at_the_top(position):
    steps = nx.shortest_path_length(position.graph(), "a1 south")
    figure = clinicplay.figure(position, "board", values=steps)
    assert shades(figure) == [[[3, 4, 5, 6], [2, 3, 4, 5], [1, 2, 3, 4]], [[4]]]
    assert texts(figure, "Other places") == [" a1 south: <b>0</b>"]
    assert texts(figure, "People") == ["N"]
    assert (figure.layout.coloraxis.cmin, figure.layout.coloraxis.cmax) == (0, 6)


@pytest.mark.parametrize(
    "values",
    [
        {" B1 ": np.int64(2), "c1": None},
        {"b1": Fraction(4, 2), "c1": np.nan},
        pd.Series({"b1": 2, "c1": None}, dtype="Int64"),
        iter([("b1", 2.0)]),
    ],
)
def test_values_come_as_a_notebook_has_them(position, values):
    assert shades(clinicplay.figure(position, values=values)) == [[[None] * 4, [None] * 4, [None, 2, None, None]]]


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"e1": 1}, 'unknown place "e1"'),
        ({"a1": "high"}, '"a1" must be a number'),
        ({("a1", "b1"): 1}, "edge"),
        ([1, 2], "a number for each place"),
    ],
)
def test_bad_values_name_their_cause(position, values, cause):
    with pytest.raises(clinicplay.BadInput, match=cause):
        clinicplay.figure(position, "board", values=values)


def test_values_are_never_dropped_in_silence(position):
    with pytest.raises(clinicplay.BadInput, match='"board", not on "3d"'):
        clinicplay.figure(position, "3d", values={"a1": 1})
    with pytest.raises(clinicplay.BadInput, match="The Sabbath Days has none"):
        clinicplay.figure(clinicplay.new_game("sabbath-days", seed=1), "board", values={"a1": 1})


def test_the_tardis_takes_values_too():
    game = clinicplay.new_game("eye-spy", seed=1)
    values = {"a1": 1, "j2": 7}
    (rows,) = shades(clinicplay.figure(game, "board", values=values))
    assert (rows[0][0], rows[1][9], rows[9][9]) == (1, 7, None)
    square = BeautifulSoup(str(tardis.board(game.state, values=values)), "html.parser").select_one("[data-target=j2]")
    assert (square.find("text").get_text(), square.rect["fill"]) == ("7", "#4f97d6")


def test_the_svg_shades_beneath_the_names_and_labels_every_place(position):
    marks = pictures.Marks(heat={"a1": -1, "b2": 0, "a1-south": 0.5, "outside": 1})
    html = BeautifulSoup(str(pictures.clinic(position.state, "p1", marks)), "html.parser")
    assert [shade["fill"] for shade in html.select(".cl-heat")] == ["#fbfbf7", "#e4785e"]
    assert [tag.get_text() for tag in html.select(".cl-tag, .cl-number")] == ["0", "−1", "0.5", "1"]
    assert html.select_one("[data-target=a1]")["aria-label"] == "a1, Psychiatry hub: −1"


@pytest.mark.parametrize(
    ("value", "label"),
    [(-0.0, "0"), (0.23456, "0.23"), (12.345, "12.3"), (12345.6, "12346"), (2.5e7, "2.5e7"), (np.inf, "∞")],
)
def test_a_label_fits_a_space(value, label):
    assert heat.label(value) == label


def test_a_board_widget_is_coloured_by_values_and_rings_the_place_clicked(position):
    board = Board(position, values={"b1": 3})
    view = WidgetDriver(board)
    assert view.text_of(".cl-value") == "3"
    for target, place in (("person:nurse@b1", "b1"), ("a1-south", "a1 south"), ("c1+1", "c1+1")):
        view.click_target(target)
        assert board.selected == place
    assert [ringed["data-target"] for ringed in view.html.select("[data-selected]")] == ["c1+1"]

"""Position files as people type and save them."""

import contextlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clinicplay
from clinicplay.clinic.positions.file import PositionFile
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.public.position import Position
from random_play import EXPANSIONS, play_on

SAMPLE = (Path(__file__).parents[1] / "data" / "positions" / "plan-2.toml").read_text()
START = {"entrances": ["a1 south"], "tiles": {"a1": "psychiatry hub", "b1": "treatment room", "c1": "supply room"}}


def position(tiles=(), **content):
    return Position(PositionFile.of(START | content | {"tiles": START["tiles"] | dict(tiles)}), ClinicRules())


@pytest.mark.parametrize(
    "data",
    [
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.replace("\n", "\r\n").encode(),
        ("# Café\n" + SAMPLE).encode("cp1252"),
        SAMPLE.upper().encode(),
        SAMPLE.replace('= "', '=   "  ').replace(" room", "   room ").replace('"b1+1"', '" b1 + 1 "').encode(),
        SAMPLE.replace("format = 1\n", "").encode(),
    ],
    ids=["byte-order mark", "UTF-16", "CRLF", "Windows-1252", "capitals", "stray spaces", "no format"],
)
def test_how_a_position_is_saved_makes_no_difference(tmp_path, data):
    (tmp_path / "mine.toml").write_bytes(data)
    plain = Position(PositionFile.parse(SAMPLE), ClinicRules())
    assert clinicplay.load_position(tmp_path / "mine.toml").state.snapshot() == plain.state.snapshot()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"tiles": {"a2": "tretment room"}}, 'tiles, a2: unknown tile "tretment room". Did you mean "treatment room"'),
        ({"tiles": {"e1": "garden"}}, 'tiles: unknown space "e1"'),
        ({"board": "3x3", "tiles": {"d1": "garden"}}, 'tiles: unknown space "d1"'),
        ({"tiles": {"A1": "garden"}}, "a1 is given twice"),
        ({"tiles": {"b1+1": "treatment room"}}, "BUILD-4"),
        ({"tiles": {"d3+1": "triage"}}, r"tiles, d3\+1: .*BUILD-5"),
        ({"tiles": {"d1": "cardiology hub"}}, "BUILD-8"),
        ({"tiles": {"d3": "helipad"}}, "BUILD-14"),
        ({"tiles": {"a1+1": "garden"}}, "BUILD-15"),
        ({"entrances": ["b2 south"]}, 'entrances: unknown outer side "b2 south"'),
        ({"conveyors": ["a1"]}, "BUILD-17"),
        ({"conveyors": ["a1", "b1", "c3", "d3"]}, "conveyors, c3: .*BUILD-18"),
        ({"tiles": {"d3": "triage"}, "conveyors": ["a1", "b1", "d3"]}, "conveyors, d3: .*BUILD-17"),
        ({"conveyors": ["a1", "a1+1"]}, "BUILD-18"),
        ({"people": {"b1": ["nurze"]}}, 'people, b1: unknown figure "nurze". Did you mean "nurse"'),
        ({"people": {"b1": ["white patient"] * 3}}, "people, b1: .*ROOM-1"),
        ({"people": {"a1": ["white patient"]}}, "people, a1: .*MOVE-8"),
        ({"people": {"b1": ["white cardiology patient"]}}, "needs Cardiology"),
        ({"people": {"d3": ["nurse"]}}, "MOVE-9"),
        ({"people": {"d3+1": ["nurse"]}}, "MOVE-3"),
        ({"people": {"a3 north": ["nurse"]}}, "no entrance stands there"),
        ({"people": {"outside": ["white patient"]}}, "waits in pre-admissions"),
        ({"people": {"psychiatry pre-admissions": ["nurse"]}}, "no patient for Psychiatry"),
        ({"people": {"psychiatry pre-admissions": ["red patient"] * 5}}, "ADMIT-5"),
        ({"people": {"a1": ["addict"]}}, 'needs "clinic-addict" among the expansions'),
        ({"people": {"a1": ["addict"] * 2}, "expansions": ["clinic-addict"]}, "one Addict at most"),
        ({"people": {"a1": ["nurse"]}, "cars": ["a1|a2"]}, "CAR-2"),
        ({"people": {"a1": ["nurse"]}, "cars": []}, "should be 1, not 0"),
        ({"people": {"money": []}}, "belongs at the top of the file"),
        ({"monye": 3}, 'Unknown key "monye". Did you mean "money"'),
        ({"money": -1}, "money should be greater than or equal to 0"),
        ({"round": 7}, "round should be 6 at most"),
        ({"expansions": ["disgruntled"]}, 'Did you mean "disgruntled-patients"'),
        ({"capsules": ["white"]}, 'capsules needs "medical-capsules"'),
        ({"expansions": ["clinic-addict"], "addiction": ["white", "yellow"]}, "ADD-20"),
    ],
)
def test_what_cannot_stand_is_refused_with_its_place_and_cause(content, message):
    with pytest.raises(clinicplay.BadInput, match=message):
        position(**content)


def test_a_position_is_not_checked_for_how_it_came_about():
    joined = position({"d1": "triage", "d2": "treatment room", "d2+1": "neurology hub"}, money=999)
    assert joined.totals().buildings == 1


def test_a_border_can_be_named_from_either_side():
    assert position(people={"a1": ["nurse"]}, cars=["B3 | A3"]).player.cars == ("a3|b3",)


def test_playing_on_from_a_position_parks_as_many_cars_as_fit(tmp_path):
    position(board="3x3", people={"a1": ["nurse"] * 9}).save(tmp_path / "mine.toml")
    game = clinicplay.new_game("clinic", position=tmp_path / "mine.toml", rules={"rim_parking": False}, seed=1)
    # Rows 2 and 3 have four borders along them and three between them.
    assert len(game.state.players["p1"].cars) == 7
    assert (game.seats, game.to_move, game.state.phase) == (("p1",), "p1", "Move")
    assert play_on(game, 10_000).is_over


def test_a_record_holds_its_position(tmp_path):
    (tmp_path / "mine.toml").write_text(SAMPLE)
    game = play_on(clinicplay.new_game("clinic", position=tmp_path / "mine.toml", seed=1), 20)
    game.save(tmp_path / "game.json")
    (tmp_path / "mine.toml").unlink()
    assert clinicplay.load(tmp_path / "game.json").log == game.log


def test_options_that_contradict_a_position_are_refused(tmp_path):
    (tmp_path / "mine.toml").write_text(SAMPLE)
    with pytest.raises(clinicplay.BadInput, match="leave out players"):
        clinicplay.new_game("clinic", position=tmp_path / "mine.toml", players=3)


PLACES = ["a1", "b1", "c1", "a2", "b1+1", "a1 south", "outside", "psychiatry pre-admissions", "a2|b2", "", "a1+9"]
WORDS = ["garden", "helipad", "triage", "cardiology hub", "operating room", "outpatient services", "red", "carried"]
PEOPLE = ["nurse", "orderly", "red doctor", "white patient", "disgruntled patient", "addict", "lively elder"]
PEOPLE += ["nursing assistant", "physiotherapist", "white neurology patient", "doctor"]
KEYS = [*PositionFile.model_fields, "addiction", "pink_capsule", "time_capsules", "extinguishers", "capsules"]
places, words = st.sampled_from(PLACES), st.sampled_from([*PLACES, *WORDS, *PEOPLE])
anything = st.recursive(
    words | st.text(max_size=4) | st.integers() | st.booleans() | st.floats(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(places, inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(
    st.dictionaries(places, st.sampled_from(WORDS), max_size=2),
    st.dictionaries(places, st.lists(st.sampled_from(PEOPLE), max_size=2), max_size=3),
    st.dictionaries(st.sampled_from(KEYS), anything, max_size=1),
)
def test_any_content_is_refused_clearly_or_has_a_move_that_can_be_ended(tiles, people, other):
    content = START | {"expansions": EXPANSIONS, "tiles": START["tiles"] | tiles, "people": people} | other
    with contextlib.suppress(clinicplay.BadInput):
        state = Position(PositionFile.of(content), ClinicRules()).state
        while state.phase == "Move":
            state.apply(state.legal_moves()[-1], [])
        assert state.phase == "Patient Care"

"""Files that are small enough to open, but would take seconds and gigabytes to parse, are refused by their size."""

import json
from pathlib import Path

import pytest

import clinicplay
from clinicplay.clinic.randomizer import parse_deck
from clinicplay.core.files import parse_toml, read_text
from clinicplay.core.spreadsheets import read_rows
from clinicplay.lessons.file import LessonFile

RECORD = json.loads((Path(__file__).parents[1] / "data" / "format-1" / "eye-spy.json").read_text(encoding="utf-8"))
MANY_KEYS = {f"k{number}": 1 for number in range(40_000)}
TOML_READERS = {
    "position": clinicplay.load_position,
    "rule set": lambda path: clinicplay.new_game("clinic", rules=path),
    "lesson": lambda path: LessonFile.parse(read_text(path)),
}
CSV_READERS = {
    "deck,name,power": lambda path: clinicplay.new_game("eye-spy", cards=path),
    "title,boxes,components": lambda path: parse_deck(read_text(path)),
}


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "file").write_text(text, encoding="utf-8")
        return tmp_path / "file"

    return save


@pytest.mark.parametrize("kind", TOML_READERS)
def test_a_toml_file_of_tiny_keys_is_refused_by_its_length(saved, kind):
    with pytest.raises(clinicplay.BadInput, match="limit of 150,000 characters"):
        TOML_READERS[kind](saved("".join(f"{key} = 1\n" for key in MANY_KEYS)))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"moves": [[[[[[[]]]]]]] * 100_000}, "more than a record at the limit of 100,000 moves"),
        (MANY_KEYS, "limit of 10,000 values besides"),
        ({"rules": MANY_KEYS}, "limit of 10,000 values besides"),
        ({"options": MANY_KEYS}, "limit of 10,000 values besides"),
        ({"notes": MANY_KEYS}, 'notes, "k0": a note is text under the number of its move'),
    ],
)
def test_a_record_of_tiny_values_is_refused_by_their_number(saved, changes, message):
    with pytest.raises(clinicplay.BadInput, match=message):
        clinicplay.load(saved(json.dumps(RECORD | changes)))


def test_brackets_and_commas_in_a_note_count_towards_no_limit(saved):
    note = '[{\\",' * 200_000
    game = clinicplay.load(saved(json.dumps(RECORD | {"notes": {"1": note}})))
    assert game.timeline.nodes[1].note == note


@pytest.mark.parametrize("header", CSV_READERS)
def test_a_card_list_is_refused_by_its_lines_or_its_columns(saved, header):
    with pytest.raises(clinicplay.BadInput, match="limit of 20,000 lines"):
        CSV_READERS[header](saved("\n" * 20_000 + header))
    with pytest.raises(clinicplay.BadInput, match="line 1 has more than the limit of 200 columns"):
        CSV_READERS[header](saved(",".join([header, *MANY_KEYS])))


def test_a_spreadsheets_empty_rows_and_columns_count_towards_no_limit():
    text = "name;power" + ";" * 16_000 + "\nK9;3\n" + ";;\n" * 1_000_000
    assert read_rows(text, ["name"], 1) == [(2, {"name": "K9", "power": "3", "": ""})]


def test_comments_and_spaces_count_towards_the_5_mb_alone(saved):
    game = clinicplay.new_game("clinic", rules=saved(f"# {'notes ' * 500_000}\n{' ' * 200_000}\nrounds = 4"))
    assert game.rules.rounds == 4


def test_an_empty_rule_set_changes_nothing(saved):
    assert clinicplay.new_game("clinic", rules=saved("")).rules.differences() == {}


@pytest.mark.parametrize("kind", ["position", "lesson"])
def test_an_empty_position_or_lesson_is_refused(saved, kind):
    with pytest.raises(clinicplay.BadInput, match="it is empty"):
        TOML_READERS[kind](saved(" \n"))


def test_toml_may_be_pasted_with_its_code_fence():
    assert parse_toml("```toml\nrounds = 4\n```\n") == {"rounds": 4}
    with pytest.raises(clinicplay.BadInput, match="line 3"):
        parse_toml("\n```\nrounds 4\n```")

"""What people write comes back as they wrote it, and stays text."""

import csv
import io
import json
import pickle
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

import clinicplay
from clinicplay import BadInput
from clinicplay.cli.shared import plain
from clinicplay.core import files
from clinicplay.core.spreadsheets import read_rows, write_rows
from clinicplay.core.words import quoted
from clinicplay.pictures.drawing import status
from clinicplay.sabbath.cards import read_cards
from command_line import run

WRITING = ["می\u200cخواهم", "👩\u200d⚕\ufe0f", "山田\u3000太郎", "\u200fשלום", "\U0001fae8", "Łódź", "eBob"]
ODD = ["é", "£", "’", "€", "ß", "\xa0", "Ã©", "я", "日", "+AGEAYgBj-", "~{<:Ky2;S{#~}", "# coding: latin-1 é"]
RECORD = clinicplay.new_game("eye-spy", seed=1).record().text()
CARDS = "deck,name,power,kind\ndoctor,{},5,leader\nsabbath,Villain,5,leader\nartifact,Crown,,\n"


@pytest.mark.parametrize("rest", ["", RECORD, read_cards().text(), "money = 8\n" * 30_000], ids=len)
def test_utf_8_with_a_few_foreign_characters_comes_back_exactly(rest):
    for word in [*WRITING, *ODD, '<meta charset="koi8-r">é']:
        for text in (word + rest, rest + word):
            assert files.decode(text.encode()) == text


@given(st.text(st.characters(exclude_categories=["Cs"]), max_size=20))
def test_any_name_comes_back_from_a_record(name):
    text = json.dumps(json.loads(RECORD) | {"names": {"doctor": name}}, ensure_ascii=False)
    assert files.decode(text.encode()) == text


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Łódź", "cp1250"),
        ("Доктор Кто", "cp1251"),
        ("ドクター・フー", "cp932"),
        ("Zoë", "cp1252"),
        ("Zoë", "utf-16-be"),
    ],
)
def test_a_card_list_is_read_in_its_own_code_page(name, encoding):
    assert clinicplay.card_list(io.BytesIO(CARDS.format(name).encode(encoding))).name[0] == name


@pytest.mark.parametrize("text", WRITING)
def test_ordinary_writing_is_neither_refused_nor_garbled(text):
    assert clinicplay.card_list(io.StringIO(CARDS.format(text))).name[0] == text
    assert (quoted(text), plain(text)) == (f'"{text}"', text)


def test_what_steers_a_terminal_is_still_kept_out():
    assert plain("a\x1b[2J\x9b\u202eb\r\n") == "a?[2J??b?\n"


@pytest.mark.parametrize("name", ["eBob", "de Vries", "irem"])
def test_a_players_name_keeps_its_letter_case(name):
    game = clinicplay.new_game("clinic", players=1, seed=1)
    game.names = {"p1": name}
    game.play("ready-made")
    sentences = [event.sentence(game.names) for event in game.log if event.wording.startswith("{who}")]
    assert sentences and all(text.startswith(name) for text in [*sentences, status(game.view(), game.names)])


@pytest.mark.parametrize("quotes", ['"""', "'''"])
@pytest.mark.parametrize("slip", ["on = true", "on = True", "on\xa0=\xa0TRUE # “so”"])
def test_mending_toml_leaves_its_texts_alone(quotes, slip):
    texts = f'long = {quotes}\nx = True\n5\xa0km \\""" “so”\ny = False\n{quotes}\nshort = "a\xa0b, True]"\n'
    assert files.parse_toml(texts + slip) == tomllib.loads(texts) | {"on": True}


@pytest.mark.parametrize("name", ["=1+1", "Fitz;=1+1;", 'a;"=1', "a\t@b", "a|-1", "a, +1", "a\n=1", "'=1", "a;'=1"])
def test_no_separator_makes_a_formula_of_a_text(name):
    text = write_rows([["id", "name"], ["x", name]])
    for separator in ",;\t|":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert not any(cell.lstrip(' "').startswith(tuple("=+-@")) for cell in cells)
    assert read_rows(text, ["name"], 1)[0].cells["name"] == " ".join(name.split())


@pytest.mark.parametrize(
    ("what", "wrong", "cause"),
    [
        ("names", {"p1": 5}, "must be text"),
        ("names", {"p3": "Ann"}, "unknown seat"),
        ("bots", {"p1": "exprt"}, 'Did you mean "expert"'),
        ("bots", {"p1": "thrifty"}, "can't play p1"),
        ("bots", {"p1": None}, "A bot is a name"),
    ],
)
def test_names_and_bots_are_checked_however_they_are_given(what, wrong, cause):
    game = clinicplay.new_game("clinic", players=2)
    held, (pair,) = getattr(game, what), wrong.items()
    for change in (
        lambda: setattr(game, what, wrong),
        lambda: held.__setitem__(*pair),
        lambda: held.update(**wrong),
        lambda: held.setdefault(*pair),
        lambda: held.__ior__(wrong),
    ):
        with pytest.raises(BadInput, match=cause):
            change()
        assert held == getattr(game, what) == {}


def test_a_change_in_place_reaches_the_game_and_its_observers():
    game, told = clinicplay.new_game("clinic", players=2), []
    game.observe(told.append)
    game.bots["p2"] = "Expert"
    game.names.update(p1="Ann", p2="Bo")
    assert game.names.pop("p2") == "Bo"
    assert (game.bots, game.names, len(told)) == ({"p2": "expert"}, {"p1": "Ann"}, 3)
    assert type(pickle.loads(pickle.dumps(game.names))) is dict


def test_a_record_with_an_unknown_bot_opens_and_says_so():
    record = json.dumps(json.loads(RECORD) | {"bots": {"doctor": "exprt"}})
    with pytest.warns(UserWarning, match='doctor needs another bot.*"expert"'):
        game = clinicplay.load(io.StringIO(record))
    game.bots["sabbath"] = "hunt"
    assert game.bots == {"doctor": "exprt", "sabbath": "hunt"}


def test_saving_says_that_it_leaves_out_a_function(tmp_path):
    game = clinicplay.new_game("eye-spy")
    game.bots = {"doctor": "rush", "sabbath": lambda view, rng: view.legal_moves()[0]}
    with pytest.warns(UserWarning, match="leaves out your own bot for sabbath"):
        game.save(tmp_path / "game.json")
    assert clinicplay.load(tmp_path / "game.json").bots == {"doctor": "rush"}


def test_a_replay_keeps_the_seed_back_until_the_game_is_over(tmp_path, capsys):
    game = clinicplay.new_game("sabbath-days", seed=987654)
    for is_over in (False, True):
        while is_over and game.step("random"):
            pass
        game.save(tmp_path / "game.json")
        assert ("987654" in run(capsys, "replay", str(tmp_path / "game.json"))[1]) == is_over

"""What people type and save: what has one meaning is understood, and only what is near is suggested."""

import json
import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import clinicplay
from clinicplay.core import files
from clinicplay.core.settings import rule_set_text
from clinicplay.core.words import suggestion
from clinicplay.public.opening import from_record
from clinicplay.sabbath.cards import read_cards

CLINIC = """board = "{board}"
money = {money}
entrances = ["{door}"]
[tiles]
a1 = "{hub}"
b1 = "treatment room"
c1 = "supply room"
[people]
outside = [{people}]
"""
PLAIN = {"board": "4x3", "money": 8, "door": "a1 south", "hub": "orthopedics hub"}
PLAIN["people"] = '"white doctor", "nurse", "nurse"'
CARDS = "deck,name,power,kind,{}\ndoctor,Hero,5,leader,\nsabbath,Villain,5,leader,\nartifact,Crown,,,\n"


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "file").write_bytes(text.encode(encoding))
        return tmp_path / "file"

    return save


@pytest.mark.parametrize(
    "typed",
    [
        {"board": "3x4"},
        {"board": "4 by 3"},
        {"door": "a1 S"},
        {"door": "South A1"},
        {"door": "a1 (south)"},
        {"money": '"$8"'},
        {"money": "“8”"},
        {"hub": "Orthopaedics Hub"},
        {"hub": "hub: orthopedics"},
        {"people": '"doctor (white)", "2 nurses"'},
        {"people": '"a white doctor", "two nurses"'},
        {"people": "‘white doctor’, “nurse x2”"},
    ],
    ids=str,
)
def test_a_position_means_the_same_however_it_is_put(saved, typed):
    plain = clinicplay.load_position(saved(CLINIC.format(**PLAIN))).state.snapshot()
    assert clinicplay.load_position(saved(CLINIC.format(**PLAIN | typed))).state.snapshot() == plain


@pytest.mark.parametrize(
    ("typed", "known", "offered"),
    [
        ("gardn", ["garden", "parking"], 'Did you mean "garden"?'),
        ("treatmentrom", ["treatment room", "supply room"], 'Did you mean "treatment room"?'),
        ("doctor", ["red doctor", "white doctor", "nurse"], 'Did you mean "red doctor" or "white doctor"?'),
        ("surgeon", ["red doctor", "nurse"], ""),
        ("green doctor", ["red doctor", "white doctor"], ""),
        ("a1 north", ["a1 south", "a1 west", "a3 north"], ""),
        ("4x4", ["4x3", "3x3"], ""),
        ("e1", ["a1", "b1"], ""),
    ],
)
def test_only_what_is_near_is_suggested(typed, known, offered):
    assert suggestion(typed, known) == offered


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("[tiles]\na1 = supply room\n", 'Put quotes round words: "supply room"'),
        ("board = 4x3", 'Put quotes round words: "4x3"'),
        ("money = $8\n", 'Put quotes round words: "\\$8"'),
        ('entrances = [\n"a1 south",\nb1 south,\n]', 'Put quotes round words: "b1 south"'),
        ('[tiles]\nb1+1 = "garden"\n', 'Put quotes round a name .*: "b1\\+1"'),
        ('[people]\na1 south = ["nurse"]\n', 'Put quotes round a name .*: "a1 south"'),
        ('board = "4x3\n', "never closed"),
        ("money: 8\n", "name = value"),
    ],
)
def test_a_toml_error_says_how_to_put_it_right(text, hint):
    with pytest.raises(clinicplay.BadInput, match=hint):
        files.parse_toml(text)


def test_curly_quotes_within_a_text_stay_curly():
    assert files.parse_toml('a = “Sabbath’s”  # “so”\nb = "say “no”"') == {"a": "Sabbath’s", "b": "say “no”"}


def test_settings_take_signs_and_numpy_numbers():
    typed = {"starting_money": "$8", "outpatient_fee_percent": "40 %", "patient_fees": "$1/$2/$3/$4"}
    numbers = {"starting_money": np.int64(8), "outpatient_fee_percent": 40, "patient_fees": np.arange(1, 5)}
    for rules in (typed, numbers):
        game = clinicplay.new_game("clinic", players=np.int8(1), rules=rules)
        assert game.rules.differences() == numbers | {"patient_fees": [1, 2, 3, 4]}
    with pytest.raises(clinicplay.BadInput, match="starting_money should be a whole number"):
        clinicplay.new_game("clinic", rules={"starting_money": "50%"})


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("Zoë", "Café", "Iris’s TARDIS", "María Peña", "“Bad Wolf” – again", "Jürgen")),
        *((name, "mac-roman") for name in ("Iris’s TARDIS", "María Peña", "Jürgen")),
    ],
)
def test_text_from_windows_or_an_old_mac_is_read_as_written(name, encoding):
    text = CARDS.format("notes").replace("Hero", name)
    assert files.decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "rows",
    [
        'doctor,Rope,1,,"the best\nsabbath,Robot,3,creature,\n',
        'doctor,Rope,1,,"the best\nsabbath,Robot,3,creature,"tin"\n',
        'doctor,Rope,1,,"the best\nsabbath,Robot,3,creature,12"\n',
        'doctor,Rope,1,,"the best',
    ],
)
def test_an_unclosed_quote_is_refused_with_its_line(rows):
    with pytest.raises(clinicplay.BadInput, match="line 5 opens a quote"):
        read_cards(CARDS.format("notes") + rows)


def test_a_note_may_run_over_lines():
    cards = read_cards(
        CARDS.format("notes") + 'doctor,Rope,1,,"long,\nand, at that, ""thin"", too, yes"\nsabbath,Rat,3,,\n'
    )
    assert list(cards.cards)[3:] == ["rope", "rat"]


def test_a_copies_column_is_honoured_but_not_in_a_game_that_was_saved_without(saved):
    path = saved(CARDS.format("Copies") + "doctor,Rope,1,,3\nsabbath,Rat,1,,0\nsabbath,Imp,1,,\n")
    assert list(clinicplay.new_game("sabbath-days", cards=path).state.cards)[3:] == ["rope", "rope-2", "rope-3", "imp"]
    old = from_record(clinicplay.new_game("sabbath-days", cards=path, revision=1).record().text())
    assert list(old.state.cards)[3:] == ["rope", "rat", "imp"]


def test_two_sums_in_a_card_are_no_formula():
    cards = clinicplay.card_list()
    assert isinstance(cards, pd.DataFrame)
    cards.loc[0, "name"] = "$5 or $6"
    html = clinicplay.card_list(cards)._repr_html_()
    assert "$5 or $6" in html and html.startswith('<div class="tex2jax_ignore')


def test_objects_are_taken_where_their_files_are(saved):
    cards = pd.read_csv(saved(CARDS.format("copies") + "doctor,Rope,1,,2\n"))
    for table in (cards, cards.set_index("name")):
        assert list(clinicplay.new_game("eye-spy", cards=table).state.cards)[3:] == ["rope", "rope-2"]
    cards = clinicplay.card_list()
    cards.loc[cards.id == "daleks", "power"] = 9
    assert clinicplay.new_game("sabbath-days", cards=cards).view().cards["daleks"].power == 9
    assert clinicplay.card_list(cards).equals(cards)
    position = clinicplay.load_position(saved(CLINIC.format(**PLAIN)), {"rounds": 3})
    game = clinicplay.new_game("clinic", position=position)
    assert (game.state.players["p1"].money, game.rules.rounds) == (8, 3)
    assert clinicplay.load_position(position, {"rounds": 4}).rules.rounds == 4
    duel = clinicplay.new_game("sabbath-days", rules={"hand_limit": 5, "laying": "secret"})
    assert clinicplay.new_game("eye-spy", rules=duel.rules).rules.differences() == {"hand_limit": 5}


def test_an_assumed_value_that_the_owner_confirms_is_theirs_in_a_file_and_a_record(saved):
    defaults = clinicplay.new_game("clinic").rules
    key, other = [key for key, about in defaults.settings().items() if about.provenance == "assumed"][:2]
    confirmed = defaults.changed({key: getattr(defaults, key), "rounds": 6})
    game = clinicplay.new_game("clinic", rules=saved(rule_set_text(confirmed.entered())))
    for rules in (confirmed, game.rules, from_record(game.record().text()).rules):
        assert [rules.provenance_of(each) for each in (key, other, "rounds")] == ["yours", "assumed", "rulebook"]
        assert rules.differences() == {}
    assert confirmed.put_back(key, "rounds") == defaults


def test_a_game_keeps_its_revision_and_that_revisions_defaults():
    record = json.loads(clinicplay.new_game("eye-spy", revision=1).record().text())
    del record["revision"], record["entered"], record["digest"], record["rules"]["guard_must_be_beaten"]
    game = from_record(from_record(json.dumps(record)).copy().record().text())
    assert (game.revision, game.rules.reaching, game.rules.guard_must_be_beaten) == (1, "end-of-turn", False)
    assert (game.rules.entered(), game.rules.provenance_of("reaching")) == ({}, "ruling")


def test_a_replay_is_printed_where_the_output_lacks_its_signs(tmp_path):
    (tmp_path / "mine.toml").write_text(CLINIC.format(**PLAIN))
    game = clinicplay.new_game("clinic", position=tmp_path / "mine.toml", revision=1)
    game.names = {"p1": "Zoë Łoś"}
    game.play("move nurse outside b1", stand_in="greedy")
    game.save(tmp_path / "game.json")
    command = [sys.executable, "-m", "clinicplay", "replay", tmp_path / "game.json"]
    done = subprocess.run(command, capture_output=True, check=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    told = " ".join(done.stdout.decode("cp1252").split())
    assert "a1 -> b1" in told and "The bot greedy plays for Zoë ?os" in told
    assert "revision 1 of the rules" in told

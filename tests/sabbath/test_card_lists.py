import pytest

import clinicplay
from clinicplay.sabbath.cards import power_of, read_cards
from duels import HEADER, LEADERS, played_out

SMALL = HEADER + LEADERS + "doctor,Zoë,2,creature\ndoctor,Zoë,2,creature\nsabbath,=Ape,4,creature\nartifact,Rod,,\n"


def start(tmp_path, content, name="sabbath-days", **rules):
    (path := tmp_path / "cards.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    return clinicplay.new_game(name, cards=path, seed=1, rules=rules)


def test_the_rulebooks_decks():
    decks = read_cards().decks
    assert [(len(deck), power_of(deck)) for deck in decks.values()] == [(58, 199), (59, 235), (23, 0)]


@pytest.mark.parametrize(
    "content",
    [
        SMALL.encode("utf-8-sig"),
        SMALL.replace("\n", "\r\n").encode("cp1252"),
        SMALL.replace(",", "\t").encode("utf-16"),
        "My decks;;;\n;;;\n" + SMALL.replace(",", " ; ").replace("doctor", "DOCTOR").replace("power", "Power"),
        "\n".join(",".join(["note", *line.split(",")[::-1]]) for line in SMALL.splitlines()),
        SMALL.replace(",2,", ",2.0,").replace(",4,", ",4E+00,"),
        SMALL.replace(",", ";").replace(";2;", ";2,00;"),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, content):
    cards = start(tmp_path, content).state.cards.values()
    assert [(card.name, card.power) for card in cards][2:] == [("Zoë", 2), ("Zoë", 2), ("=Ape", 4), ("Rod", 0)]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("docter,X,1,event", 'line 8: [Uu]nknown deck "docter". Did you mean "doctor"'),
        ("doctor,X,lots,event", "line 8: power must be a whole number"),
        ("doctor,X,NaN,event", "line 8: power must be a whole number"),
        (",X,1,event", "line 8: the deck is missing"),
        ("doctor,X,2.5,event", "line 8: power must be a whole number"),
        ("doctor,X,,event", "line 8: power must be a whole number"),
        ("doctor,,1,event", "line 8: a card needs a name"),
        ("doctor,X,1,creture", 'Did you mean "creature"'),
        ("doctor,X,1,leader", "two leaders"),
        ("artifact,X,3,", "an artifact has no power"),
        ("doctor,X,1,event\n" * 999, "1,001 cards, more than the limit of 1,000"),
    ],
    ids=lambda text: text[:24],
)
def test_a_wrong_row_is_refused_with_its_place_and_cause(tmp_path, row, message):
    with pytest.raises(clinicplay.BadInput, match=message):
        start(tmp_path, SMALL + row)


def test_a_misspelt_column_is_not_taken_for_an_extra_one(tmp_path):
    with pytest.raises(clinicplay.BadInput, match=r'"abilty".*"ability"'):
        start(tmp_path, SMALL.replace("kind", "kind,abilty"))


def test_only_the_card_game_needs_artifacts_and_both_need_leaders(tmp_path):
    assert start(tmp_path, HEADER + LEADERS, "eye-spy").to_move == "doctor"
    with pytest.raises(clinicplay.BadInput, match="artifact deck"):
        start(tmp_path, HEADER + LEADERS)
    with pytest.raises(clinicplay.BadInput, match="needs a leader"):
        start(tmp_path, HEADER, "eye-spy")


def test_a_leaders_power_comes_from_whichever_of_list_and_rule_set_was_changed(tmp_path):
    stronger = SMALL.replace("Doctor,5", "Doctor,7")
    assert start(tmp_path, stronger).state.doctor.leader_power == 7
    assert start(tmp_path, SMALL, doctor_power=6).state.doctor.leader_power == 6
    with pytest.raises(clinicplay.BadInput, match="doctor_power is 6, but the card list"):
        start(tmp_path, stronger, doctor_power=6)


def test_the_kinds_alone_give_the_same_eye_spy_decks():
    unmarked = read_cards(read_cards().text().replace(",yes,", ",,").replace(",no,", ",,"))
    assert unmarked.text() == read_cards().text()


def test_an_exported_list_holds_no_formula_and_reads_back():
    text = read_cards(SMALL).text()
    assert ",'=Ape," in text
    assert read_cards(text).cards["ape"].name == "=Ape"


def test_a_record_carries_its_cards(tmp_path):
    game = played_out(start(tmp_path, SMALL))
    game.save(tmp_path / "game.json")
    (tmp_path / "cards.csv").unlink()
    assert clinicplay.load(tmp_path / "game.json").view("doctor") == game.view("doctor")

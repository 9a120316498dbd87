import pytest

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.clinic.expansions.declarations import sheet_of
from clinicplay.clinic.randomizer import Draw, standard_deck
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.core.catalogue import all_rules, rule
from clinicplay.games import rule_sets
from clinicplay.reference.sheets.clinic_aid import clinic_aid
from clinicplay.reference.sheets.game_night import game_night_sheet, interactions
from clinicplay.reference.sheets.house_sheet import house_sheet
from clinicplay.reference.sheets.sabbath_aids import eye_spy_aid, sabbath_days_aid
from clinicplay.sabbath.cards import read_cards

PLAYABLE = [card.title for card in standard_deck() if card.expansion]


def drawn(*titles):
    deck = {card.title: card for card in standard_deck()}
    return Draw(tuple(deck[title] for title in titles), ())


def text_of(sheet, title=None):
    sections = [section for section in sheet.sections if title in (None, section.title)]
    return " ".join(f"{line.label}: {line.text}" for section in sections for line in section.lines)


def tonight(players, *titles, **changes):
    return game_night_sheet(drawn(*titles), players, ClinicRules().changed(changes))


def aids(**changes):
    rules, cards = rule_sets(changes), read_cards()
    return {
        "clinic": clinic_aid(rules["clinic"]),
        "sabbath-days": sabbath_days_aid(rules["sabbath-days"], cards),
        "eye-spy": eye_spy_aid(rules["eye-spy"], cards),
    }


@pytest.mark.parametrize(
    ("players", "quantities"),
    [
        (1, ["Add 2 Disgruntled Patients", "1 blue capsule on Time 10", "3/2/1/1", "2 random types", "solo goals"]),
        (2, ["Put 4 beside it", "2 Addicts and 2 pink capsules", "Draw 3* for", "18/12/8/2", "Open the Orthopedics"]),
        (3, ["3 blue capsules on Time 10", "3 Nursing Assistants", "12 supply rooms", "an Orthopedics treatment room"]),
        (4, ["Add 8 Disgruntled Patients", "Put 8 beside it", "12/6/4/3", "Neurology", "$4, $3, $2, $1, $1, $1"]),
    ],
)
def test_the_game_night_sheet_has_the_quantities_for_the_player_count(players, quantities):
    text = text_of(tonight(players, *PLAYABLE))
    assert [quantity for quantity in quantities if quantity not in text] == []
    assert ("Open the Orthopedics" in text) == (players <= 2)


@pytest.mark.rule("RND-8")
def test_the_sheet_merges_the_drawn_modules_by_step_and_leaves_out_the_rest():
    sheet = tonight(2, "The Physiotherapist", "Virus", "Little Blue Pills")
    admin = next(section for section in sheet.sections if section.title == "Admin")
    assert [line.label for line in admin.lines] == ["Little Blue Pills", "The Physiotherapist"]  # INT-19's order
    assert "Virus (The Extension): In the box: board and 5 tiles. See its own rulebook" in text_of(sheet, "Fetch")
    assert "pink" not in text_of(sheet)


@pytest.mark.parametrize(
    ("titles", "ids"),
    [
        (["Virus", "Triage"], []),
        (["Clinic Addict"], []),
        (["Clinic Addict", "The Physiotherapist"], ["INT-1", "INT-8", "INT-11", "INT-18"]),
        (["Clinic Addict", "Little Blue Pills"], ["INT-3", "INT-13", "INT-19"]),
        (["Nursing Assistant", "Disgruntled Patients"], ["INT-4", "INT-5", "INT-6", "INT-17"]),
        (["The Physiotherapist", "Zombies in a Clinic"], ["ZMB-A5", "ZMB-A6"]),
        (["The Physiotherapist", "Fire Trucks / Helicopter"], ["INT-20"]),
        (["Extinguishers", "Nursing Assistant", "Workaholic Doctors"], ["EXT-A3", "EXT-A4"]),
        (["Satellite TV", "Little Blue Pills"], ["INT-13", "LBP-21"]),
    ],
)
@pytest.mark.rule("RND-A6")
def test_a_draw_brings_only_its_own_interactions(titles, ids):
    assert [each.id for each in interactions(drawn(*titles))] == ids


def test_the_sheet_follows_house_rules_and_drops_a_ruling_that_they_overturn():
    changes = {"disgruntled_in_bag": 3, "massage_earns_addict_bonus": True, "elder_fee": 20}
    sheet = tonight(4, "Disgruntled Patients", "Clinic Addict", "The Physiotherapist", **changes)
    assert "Add 12 Disgruntled Patients" in text_of(sheet)
    assert "pays only its own $5" not in text_of(sheet)
    assert "earns his bonus: yes. (By default: no.)" in text_of(sheet, "House rules")
    assert "Elder" not in text_of(sheet, "House rules")


def test_each_playable_card_names_an_expansion_and_its_topic():
    assert set(drawn(*PLAYABLE).expansions) == set(EXPANSIONS)
    assert {plug.title for plug in EXPANSIONS.values()} <= {each.topic for each in all_rules().values()}


def test_the_fetch_list_has_the_tables_quantities_and_not_the_boxs():
    fetch = text_of(tonight(2, *PLAYABLE), "Fetch")
    wanted = ["2 blue capsules", "2 Addicts and 2 pink", "2 Nursing Assistants", "2 Physiotherapists", "2 purple doc"]
    wanted += ["4 Disgruntled Patients for the bag, and 4 for", "6/3/2/2* medical", "8 zombies", "8 blood tokens"]
    assert [each for each in wanted if each not in fetch] == []
    assert "16 Disgruntled" not in fetch


def test_every_line_that_cites_what_is_not_the_rulebooks_says_so():
    sheets = [tonight(players, *PLAYABLE) for players in (1, 4)] + [*aids(teleports=True, jettison=True).values()]
    cited = [
        (line, rule(id)) for sheet in sheets for part in sheet.sections for line in part.lines for id in line.rules
    ]
    assert {"DIS-A1", "ES-A22", "SD-A1", "TURN-7", "CAP-7", "SET-7"} <= {each.id for _, each in cited}
    for line, each in cited:
        assert {"rulebook": "", "ruling": "★", "reported": "°", "assumed": "*"}[each.provenance] in line.text, each.id
        assert (line.marks.get(each.id) == "★") == (each.provenance == "ruling"), each.id


@pytest.mark.parametrize(
    ("changes", "words", "key"),
    [
        ({}, "The listener may be in any module.★", "★ our ruling"),
        ({"listener_stands": "with-the-patient"}, "The listener must be in its module.†", "† entered by you"),
    ],
)
def test_where_the_listener_stands_is_not_passed_off_as_the_rulebooks(changes, words, key):
    sheet = tonight(2, "Disgruntled Patients", **changes)
    (care,) = next(section.lines for section in sheet.sections if section.title == "Patient Care")
    assert words in care.text
    assert care.marks["DIS-A1"] == words[-1]
    assert key in " ".join(sheet.key())


def test_every_reading_of_a_setting_that_a_sheet_line_turns_on_has_a_line():
    for expansion in EXPANSIONS.values():
        for key, setting in expansion.settings.settings().items():
            worded = {line.when[key] for line in sheet_of(expansion) if key in line.when}
            assert not worded or worded == set(setting.choices or (True, False)), key


def test_only_an_unknown_price_is_marked_and_not_once_it_is_entered():
    assert "1 nurse ($2*) or orderly ($1)." in text_of(aids()["clinic"])
    assert "entrance $1†, helipad $5*," in text_of(aids(entrance_price=1)["clinic"])


def test_the_clinic_aid_follows_the_rulebook():
    text = text_of(aids()["clinic"])
    wanted = ["without nurses, for $6.", "never from the north", "The rest is forgiven", "never moves again"]
    wanted += ["even if red", "if tied, the earlier in turn order", "Hub: any doctors and nurses", "reverse turn order"]
    assert [each for each in wanted if each not in text] == []


@pytest.mark.parametrize(
    ("game", "changes", "usual", "changed"),
    [
        ("clinic", {"patient_fees": "9/13/21/33"}, "$8/12/20/32", "$9/13/21/33"),
        ("clinic", {"outpatient_fee_percent": 50}, "for $6.", "for 50% of the fee."),
        ("clinic", {"nurse_prices": "2/3/3/4"}, "nurse ($2*)", "nurse ($2, then $3, then $3, then $4†)"),
        ("clinic", {"time_per_penalty": 2}, "every full 3 Time", "every full 2 Time"),
        ("clinic", {"laboratory_capacity": "2/1/0"}, "Laboratory: 1 doctor.", "Laboratory: 2 doctors and 1 nurse."),
        ("sabbath-days", {"doctor_power": 6}, "Doctor (power 5)", "Doctor (power 6)"),
        ("sabbath-days", {"artifacts_left_out": 10}, "23 artifacts", "13 artifacts"),
        ("sabbath-days", {"tie": "sabbath"}, "both roll again", "On equal scores, Sabbath wins."),
        ("eye-spy", {"tardis_cards": "vehicles-go"}, "49 for the Doctor", "50 for the Doctor"),
        ("eye-spy", {"tie": "carried"}, "both roll again", "nobody takes damage or retreats"),
        ("eye-spy", {"board_size": 8}, "e10 or f10", "d8 or e8"),
    ],
)
def test_a_player_aid_takes_its_numbers_from_the_rule_set(game, changes, usual, changed):
    text = text_of(aids(**changes)[game])
    assert usual in text_of(aids()[game])
    assert changed in text
    assert usual not in text


def test_the_house_rules_sheet_lists_each_change_once_under_its_game():
    sheet = house_sheet(rule_sets({"doctor_power": 6, "teleports": True, "patient_fees": "9/12/20/32"}).values())
    assert [(section.title, len(section.lines)) for section in sheet.sections] == [
        ("Clinic base game", 1),
        ("Eye Spy", 1),
        ("The Sabbath Days and Eye Spy", 1),
    ]
    assert "white 9, yellow 12, orange 20, red 32. (By default: white 8," in text_of(sheet)
    assert house_sheet(rule_sets({}).values()).sections == ()

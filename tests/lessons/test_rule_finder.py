import csv
import json
import runpy
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clinicplay.core.catalogue import all_rules, rule
from clinicplay.reference.finder import by_topic, find, related
from clinicplay.reference.pieces import pieces
from clinicplay.reference.ranking import written_questions
from command_line import printed, run
from page_driver import Driver

ROOT = Path(__file__).parents[2]


def ids(question, **options):
    return [found.id for found in find(question, **options).rules]


def test_every_rule_is_found_by_its_id():
    for rule_id in all_rules():
        assert ids(rule_id.lower()) == [rule_id]


def test_every_rule_is_found_by_its_title():
    assert [each.id for each in all_rules().values() if each.id not in ids(each.title)] == []


@pytest.mark.parametrize("typed", ["DIS-A3", " dis a3 ", "disa3", "DIS\u2013A3", "what is dis-a3 about?"])
def test_an_id_may_be_typed_loosely(typed):
    assert ids(typed) == ["DIS-A3"]


def test_a_number_after_a_word_is_no_id():
    assert "ES-15" in ids("can a pawn move 2 squares")[:3]


def test_an_id_that_does_not_exist_is_reported():
    found = find("DIS-99")
    assert (found.rules, found.unknown_ids) == ([], ["DIS-99"])


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("can the assistant work without a nurse?", "NA-3"),
        ("salaries of orderlies", "PAY-3"),
        ("does the elevator cost time", "MOVE-6"),
        ("how fast do angry patients move", "DIS-8"),
        ("physiotherpist salry", "PHY-14"),
        ("can ELDERS arrive by hélicopter", "LBP-10"),
    ],
)
def test_plurals_synonyms_and_typos_find_the_answer_first(question, answer):
    assert ids(question)[0] == answer


def test_a_tie_is_answered_for_each_game():
    assert {"SCORE-7", "SD-A3", "ES-A7"} <= set(ids("who wins a tie?", most=5))
    assert ids("who wins a tie?", game="eye-spy")[0] == "ES-A7"
    assert {found.game for found in find("who wins a tie?", game="clinic").rules} == {"clinic"}


def test_slips_are_mended_and_other_words_are_left():
    assert find("masage the adict in a spot").corrections == {"masage": "massage", "adict": "addict"}
    assert find("a tei with a cat").corrections == {"tei": "tie"}
    assert find("disgrunt").corrections == {"disgrunt": "disgruntled"}


@pytest.mark.parametrize("question", ["", "?!", "what is the", "xylophone zebra", "门"])
def test_a_question_about_nothing_here_finds_nothing(question):
    assert ids(question) == []


@settings(max_examples=50, deadline=None)
@given(st.text(max_size=400))
def test_any_text_gives_distinct_rules(question):
    found = ids(question, most=4)
    assert len(set(found)) == len(found) <= 4


@pytest.mark.parametrize(
    ("name", "share"), [("purpose_questions.csv", 1), ("rule_questions.csv", 0.9), ("fresh_rule_questions.csv", 0.85)]
)
def test_most_questions_are_answered_first(name, share):
    with (ROOT / "tests/data" / name).open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    answers = [{rule(rule_id).id for rule_id in row["rules"].split()} for row in rows]
    answered = [bool(right & set(ids(row["question"], most=1))) for row, right in zip(rows, answers, strict=True)]
    assert sum(answered) / len(rows) >= share


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("how do I cure my addict", "ADD-15"),
        ("what happens if I don't cure my addict by the end", "ADD-21"),
        ("how much do I get for listening to an angry patient", "DIS-23"),
        ("what does the garden do", "CARE-4"),
        ("how much is a garden", "BUILD-15"),
        ("what does an orderly do", "PAY-5"),
        ("what does the doctor's room do", "SD-22"),
    ],
)
def test_a_denial_an_amount_and_an_effect_each_find_their_rule(question, answer):
    assert ids(question)[0] == answer


def test_a_piece_that_is_asked_about_comes_with_its_rules():
    assert find("what is the lab for?").piece.headed() == {
        "What it does": ("ADMIN-4",),
        "What it costs": ("BUILD-3",),
        "Who fits in it": ("ROOM-4",),
    }
    assert find("does the doctor reroll a ten?").piece is None


@pytest.mark.parametrize("asking", ["what is a {} for", "whats the point of the {}?", "why would I want a {}", "{}"])
def test_asked_what_a_piece_is_for_its_entry_leads_with_what_it_does(asking):
    for piece in pieces():
        found = find(asking.format(piece.names[0]))
        assert (found.piece, found.piece_leads, found.rules[0].id) == (piece, True, piece.rules["does"][0])
        assert next(iter(piece.headed())) == "What it does"


def test_the_entry_leads_on_the_page_and_the_command_line_unless_the_price_is_asked(capsys):
    for question, leads in (("why build a garden", True), ("how much is a garden", False)):
        assert printed(capsys, "rules", question).startswith("Garden: its rules together") == leads
        assert Driver(f"#rules?q={question}").text_of(".piece, .entry").startswith("Garden: its rules") == leads


def test_the_written_questions_and_the_pieces_name_only_rules_that_exist():
    gathered = {rule_id for piece in pieces() for listed in piece.rules.values() for rule_id in listed}
    assert gathered | written_questions().keys() <= all_rules().keys()


def test_rules_are_related_both_ways():
    assert rule("ADD-13") in related(rule("INT-1"))
    assert rule("INT-1") in related(rule("ADD-13"))


def test_every_topic_has_rules_and_every_rule_a_topic():
    assert all(by_topic().values())
    assert sum(map(len, by_topic().values())) == len(all_rules())


def test_the_rules_page_of_the_docs_is_current():
    page = runpy.run_path(str(ROOT / "docs/write_rules.py"))["page"]()
    assert (ROOT / "docs/rules.md").read_text(encoding="utf-8") == page, "run: python docs/write_rules.py"


def test_the_command_prints_json_best_first(capsys):
    shown = printed(capsys, "rules", "how", "much", "is the pink pill", "--json", "--limit", "2")
    first, _ = json.loads(shown)["rules"]
    assert (first["id"], first["provenance"]) == ("ADD-7", "rulebook")
    assert "$5 times" in first["text"]


def test_the_command_shows_the_other_readings_of_a_ruling(capsys):
    shown = printed(capsys, "rules", "INT-1")
    assert "[ruling]" in shown
    assert "Other reading: A massage in the Addict's room earns his bonus too" in shown


def test_the_command_shows_a_house_rule_beside_the_rule_it_changes(capsys):
    power, hand = json.loads(printed(capsys, "rules", "SD-A1", "SD-8", "--set", "doctor_power=7", "--json"))["rules"]
    assert power["house_rules"][0].endswith(": 7 (by default: 5).")
    assert hand["house_rules"] == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["DIS-99"], 'Did you mean "DIS-9"'), ([" "], "Give a question"), (["tie", "--game", "klinic"], '"clinic"')],
)
def test_the_command_names_the_cause_of_bad_input(capsys, arguments, cause):
    status, _, error = run(capsys, "rules", *arguments)
    assert status == 2 and cause in error


def test_the_command_names_a_faulty_rule_set_file(tmp_path, capsys):
    (tmp_path / "house.toml").write_text('tie = "rerol"')
    assert "house.toml: tie must be" in run(capsys, "rules", "tie", "--rules", tmp_path / "house.toml").error

import json
from collections import Counter

import pytest

from clinicplay.clinic.randomizer import ModuleCard, advice, boxes_of, draw, parse_deck, standard_deck
from clinicplay.core import files
from clinicplay.core.errors import BadInput
from command_line import printed, run

DECK = standard_deck()
OWN_CARDS = (
    ModuleCard("Café", ("Base game", "2nd Extension"), ("1 board", "2 cups"), None),
    ModuleCard("Clinic Addict", ("6th Extension",), (), "clinic-addict"),
)
OWN_LIST = 'title,boxes,components\nCafé,"Base game; 2nd Extension","1 board; 2 cups"\nClinic Addict,6th Extension,\n'


def test_the_deck_has_36_cards_of_which_ten_play_here():
    assert len(DECK) == 36
    assert draw(DECK, 36, seed=1).expansions == [
        "little-blue-pills",
        "clinic-addict",
        "disgruntled-patients",
        "nursing-assistant",
        "medical-capsules",
        "physiotherapist",
        "blood-transfusion",
        "extinguishers",
        "workaholic-doctors",
        "zombies",
    ]


def test_a_seed_fixes_the_draw_whatever_the_order_of_the_list():
    assert draw(DECK, 4, seed=7) == draw(DECK[::-1], 4, seed=7) != draw(DECK, 4, seed=8)


@pytest.mark.rule("RND-5")
def test_every_card_is_drawn_equally_often():
    counts = Counter(card for seed in range(1800) for card in draw(DECK, 4, seed).cards)
    chi_squared = sum((counts[card] - 200) ** 2 / 200 for card in DECK)
    assert chi_squared < 66.6  # the 99.9th percentile at 35 degrees of freedom


@pytest.mark.rule("RND-3", "RND-4", "RND-A3", "RND-A5")
def test_a_card_with_two_discs_needs_both_boxes():
    sixth = draw(DECK, 5, seed=1, owned={"6th Extension"})
    assert not sixth.pile
    assert "medical-capsules" not in sixth.expansions
    both = draw(DECK, 18, seed=1, owned={"6th Extension", "The Extension"})
    assert "medical-capsules" in both.expansions


@pytest.mark.rule("RND-7", "RND-A5")
def test_a_redraw_changes_one_card_and_a_rejected_card_stays_out():
    first = drawn = draw(DECK, 4, seed=2)
    seen = set(first.cards)
    for _ in range(32):
        drawn = drawn.redrawn(1)
        seen.add(drawn.cards[1])
    assert seen == set(DECK)
    assert (drawn.cards[0], drawn.cards[2:]) == (first.cards[0], first.cards[2:])
    with pytest.raises(BadInput, match="No cards are left"):
        drawn.redrawn(1)


@pytest.mark.rule("RND-6")
def test_only_more_than_five_cards_bring_a_warning():
    assert advice(5) is None
    assert "at most 5" in advice(6)


@pytest.mark.parametrize(
    "saved",
    [
        OWN_LIST.encode("utf-8-sig"),
        OWN_LIST.replace("\n", "\r\n").encode("cp1252"),
        OWN_LIST.replace(",", "\t").encode("utf-16"),
        OWN_LIST.replace(",", ";").encode(),
        OWN_LIST.replace("é", "e\u0301").encode(),
        f"```csv\n{OWN_LIST}```\n".encode(),
        "Our modules\n\nNotes, BOXES ,Components,Title\n,,,\nfun,base + 2ND,1 board;2 cups, Café \n"
        ",6th,,Clinic Addict".encode(),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(saved):
    assert parse_deck(files.decode(saved)) == OWN_CARDS


@pytest.mark.parametrize(
    ("row", "expansion"),
    [
        ("zombies,,", "zombies"),
        ("Pharmacy with Medical Capsules,,", "medical-capsules"),
        ("Fire Extinguishers,,yes", "extinguishers"),
        ("Giant Extinguishers,,", None),
        ("Extinguishers,,no", None),
    ],
)
def test_a_card_plays_here_by_its_title(row, expansion):
    assert parse_deck(f"title,boxes,playable\n{row}")[0].expansion == expansion


def test_boxes_of_ones_own_come_after_the_published_ones():
    deck = parse_deck("title,boxes\nA,\nB,Promos\nC,promos\nD,3rd\nE,Base")
    assert boxes_of(deck) == ["Base game", "3rd Extension", "Promos", "unknown"]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("", "no cards"),
        (",Base game,no", "line 2: the card has no title"),
        ("Virus,,\nVIRUS,,", 'line 3: "VIRUS" is listed twice'),
        ("Virus,,maybe", 'line 2: playable must be yes or no, not "maybe"'),
        ("Clinic Adict,,yes", 'Did you mean "Clinic Addict"'),
        ("x" * 201 + ",,", "longer than 200"),
        ("\n".join(f"{number},," for number in range(1001)), "limit of 1,000"),
    ],
    ids=range(7),
)
def test_a_faulty_list_is_refused_with_the_place_and_cause(rows, cause):
    with pytest.raises(BadInput, match=cause):
        parse_deck(f"title,boxes,playable\n{rows}")


def test_the_command_draws_four_cards_from_the_boxes_owned(capsys):
    cards = json.loads(printed(capsys, "draw", "--boxes", "Base", "--json"))["cards"]
    assert [card["boxes"] for card in cards] == [["Base game"]] * 4
    assert len({card["title"] for card in cards}) == 4


@pytest.mark.rule("RND-A4")
def test_the_command_warns_above_five_cards(capsys):
    assert "advises at most 5" in printed(capsys, "draw", "--cards", "6")


def test_a_title_cannot_steer_the_terminal(tmp_path, capsys):
    (tmp_path / "own.csv").write_text("title,boxes\n[bold]\x1b[2J,Base game\n", encoding="utf-8-sig")
    assert "[bold]?[2J" in printed(capsys, "draw", "--cards", "1", "--card-list", str(tmp_path / "own.csv"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--cards", "37"], "only 36"), (["--cards", "0"], "at least 1"), (["--boxes", "7th Extension"], "unknown box")],
)
def test_the_command_names_the_cause_of_bad_input(capsys, arguments, cause):
    status, _, error = run(capsys, "draw", *arguments)
    assert status == 2 and cause in error.lower()

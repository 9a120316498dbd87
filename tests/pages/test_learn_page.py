"""The Learn and Practice pages, without a browser."""

import re

import pytest

from clinicplay.lessons.library import all_lessons, lesson_named
from clinicplay.lessons.practice import topics
from clinicplay.lessons.staging import staged
from clinicplay_widgets import Lesson
from lesson_clicks import answer_clicks, perform
from page_driver import Driver, WidgetDriver

OWN = """
title = "Mine"
game = "sabbath-days"
[scene.start]
[[step]]
scene = "start"
say = "Roll."
task = "You roll a 3. What is your score?"
answer = "3 + doctor_power"
then = ["ready", "roll 3", "wait"]
measure = "total"
hint = "Add."
"""


def predict(tab, number):
    tab.fill("Your answer", number)
    tab.click("Check")


def buttons(tab):
    return [button.get_text() for button in tab.html.select(".coach-card button")]


@pytest.mark.parametrize("name", all_lessons())
def test_a_lesson_points_at_things_on_show_and_is_completed_by_clicks(name):
    tab = Driver(f"#learn?lesson={name}")
    for number, stage in enumerate(staged(lesson_named(name)).stages, start=1):
        on_show = [thing["data-target"] for thing in tab.html.select("[data-target]")]
        for pointed in stage.step.point:
            found = [t for t in on_show if (t.startswith(pointed[:-1]) if pointed.endswith("*") else t == pointed)]
            assert found, f"step {number} points at {pointed}"
        if stage.step.act:
            perform(tab, answer_clicks(stage))
            assert tab.text_of(".verdict").startswith("✓"), f"step {number}: {tab.text_of('.verdict')} {tab.notices}"
        tab.click("Next")
    assert "Lesson complete" in tab.text


def test_a_wrong_answer_gets_a_reason_then_a_hint_then_show_me():
    tab = Driver("#learn?lesson=clinic.move")
    predict(tab, 1)
    assert "The step in from the entrance to a1 counts too." in tab.text and "MOVE-5" in tab.text
    assert "Hint." not in tab.text and "Show me" not in buttons(tab)
    predict(tab, 7)
    assert "Hint. From the entrance to a1" in tab.text and "Show me" not in buttons(tab)
    predict(tab, 8)
    tab.click("Show me")
    assert "The answer: 2." in tab.text
    tab.click("Let me try")
    predict(tab, 2)
    assert "✓ Right: 2." in tab.text


def test_a_learner_with_no_idea_gets_the_same_help():
    tab = Driver("#learn?lesson=clinic.patient-care&step=5")
    for label in ("I’m stuck", "I’m still stuck", "Show me"):
        tab.click(label)
    assert "Here is one way." in tab.text and "treats the red patient on a2" in tab.text


def test_an_illegal_click_gets_the_engines_reason():
    tab = Driver("#learn?lesson=clinic.build&step=2")
    perform(tab, [("target", "tile:supply-room"), ("target", "c1+1")])
    assert "Not allowed" in tab.text_of(".verdict") and "BUILD-4" in tab.text_of(".verdict")


def test_a_legal_miss_puts_the_board_back():
    tab = Driver("#learn?lesson=sabbath-days.damage&step=3")
    tab.click_target("card:silver")
    assert "there is no change" in tab.text_of(".verdict") and "card:silver" in tab.lit()


def test_an_empty_answer_is_no_miss():
    tab = Driver("#learn?lesson=clinic.move")
    predict(tab, "")
    assert tab.notices == "Type a whole number as your answer." and not tab.text_of(".verdict")


@pytest.mark.parametrize(
    ("address", "clicks", "spoiler"),
    [
        ("clinic.move&step=5", ["person:white-doctor@outside", "c1+1"], r"\b3 Time|Hint|If Move ended"),
        ("clinic.patient-care&step=3", [], r"Proposed|proposed|\$(12|20|32)\b"),
        ("clinic.expenses&step=2", [], r"\b4 (for|Popularity)|\$13\b"),
        ("clinic.build&step=4", ["tile:treatment-room"], r"\$\d (works|idle)"),
        ("sabbath-days.challenge&step=3", ["card:fitz-kreiner"], r"Just enough|you lose|you win"),
        ("sabbath-days.damage&step=3", [], r"Pay the least"),
        ("eye-spy.fights&step=1", [], r"\d%"),
    ],
)
def test_nothing_else_on_the_page_gives_the_answer_away(address, clicks, spoiler):
    tab = Driver(f"#learn?lesson={address}")
    perform(tab, [("target", name) for name in clicks])
    labels = [thing.get("aria-label", "") + thing.get("title", "") for thing in tab.html.select(".coach *")]
    assert not re.search(spoiler, " ".join([tab.text_of(".coach"), *labels]))


def test_back_and_forward_work_at_every_step_and_progress_outlives_a_refresh():
    tab = Driver("#learn?lesson=clinic.move")
    predict(tab, 2)
    tab.click("Next")
    tab.click("Skip")
    assert tab.address == "#learn?lesson=clinic.move&step=3"
    tab = tab.refreshed()
    assert "Going up or down a floor" in tab.text
    tab.click("Back")
    assert "person:white-doctor@b1" in [thing["data-target"] for thing in tab.html.select("[data-target]")]
    tab.go("#learn")
    assert "Move 1 of 5" in tab.text
    tab.click("Move")
    assert tab.address.endswith("step=2")
    tab.go("#learn?lesson=clinic.move&step=99")
    assert "You skipped 4 steps" in tab.text


def come_back(tab, way):
    if way == "reload":
        return tab.refreshed()
    address = tab.address
    tab.go("#rules?id=MOVE-5")
    tab.go(address)
    return tab


WAYS_BACK = pytest.mark.parametrize("way", ["reload", "back"])


@WAYS_BACK
def test_a_step_keeps_its_moves_its_misses_and_its_answer(way):
    tab = Driver("#learn?lesson=clinic.move&step=2")
    clicks = answer_clicks(staged(lesson_named("clinic.move")).stages[1])
    perform(tab, [("button", "I’m stuck"), *clicks[:-1]])
    tab = come_back(tab, way)
    assert "Hint." in tab.text and tab.html.find(attrs={"data-target": "person:white-patient@b1"})
    perform(tab, clicks[-1:])
    assert "✓ Well done." in come_back(tab, way).text


@WAYS_BACK
def test_a_prediction_keeps_its_remark_and_what_was_typed(way):
    tab = Driver("#learn?lesson=clinic.move")
    predict(tab, 1)
    tab.fill("Your answer", 2)
    tab = come_back(tab, way)
    assert "counts too" in tab.text_of(".verdict")
    tab.click("Check")
    assert "✓ Right: 2." in come_back(tab, way).text


def test_a_skipped_step_waits_as_it_was_and_a_finished_one_can_be_done_again():
    tab = Driver("#learn?lesson=clinic.move")
    predict(tab, 1)
    perform(tab, [("button", "Skip"), ("button", "Back")])
    assert "counts too" in tab.text_of(".verdict")
    predict(tab, 2)
    perform(tab, [("button", "Next"), ("button", "Back")])
    assert not tab.text_of(".verdict") and "Check" in buttons(tab)


def test_what_is_not_the_rulebooks_is_cited_before_the_answer():
    assert "ES-A1 ruling" in Driver("#learn?lesson=eye-spy.chase&step=5").text_of(".say")
    # The rule is the rulebook's, but its number is printed only on the board.
    assert "SCORE-3 reported" in Driver("#learn?lesson=clinic.scoring&step=2").text_of(".say")
    assert not Driver("#learn?lesson=clinic.move").html.select(".say .citation")


@pytest.mark.parametrize(
    "stored",
    [
        "7",
        "[[1]]",
        '[["x", {}]]',
        "[[1e999, {}]]",
        '[[1, {"made": 7}]]',
        '[[1, {"made": ["", "fly"], "miss": ["Why.", "NO-1", true]}]]',
    ],
)
def test_a_damaged_attempt_starts_afresh(stored):
    tab = Driver("#learn?lesson=clinic.move&step=2", {"attempts:lesson:clinic.move": stored})
    assert "person:white-patient@psychiatry-pre-admissions" in tab.lit() and not tab.notices


@pytest.mark.parametrize("stored", ["{", "7", '["x", -1, 99, [0]]', '{"0": 1}'])
def test_damaged_progress_counts_as_none(stored):
    tab = Driver("#learn?lesson=clinic.move", {"lesson:clinic.move": stored, "practice:treatments": stored})
    assert tab.address.endswith("step=1")
    tab.go("#practice")
    assert "first try" not in tab.text


def test_an_unknown_lesson_leads_to_the_contents():
    tab = Driver("#learn?lesson=clinic.mvoe")
    assert 'Did you mean "clinic.move"?' in tab.notices and "Clinic: the base game" in tab.text


def test_play_on_from_here_opens_the_table_at_that_moment():
    tab = Driver("#learn?lesson=eye-spy.chase&step=4")
    tab.click("Play on from here")
    controller = tab.page.controller
    assert tab.address.startswith("#eye-spy") and list(controller.game.bots) == ["sabbath"]
    assert (controller.game.state.pawns, controller.game.dice) == ({"doctor": "e2", "sabbath": "e9"}, "auto")


def test_a_lesson_follows_the_rule_set_or_says_that_it_does_not():
    tab = Driver("#learn")
    tab.app.rules.replace({"garden_bonus": 5})
    tab.go("#learn?lesson=clinic.patient-care&step=4")
    predict(tab, 25)
    assert "adds $5" in tab.text and "✓ Right" in tab.text and "default rules" not in tab.text
    tab.app.rules.replace({"nurses_per_level": 3})
    tab.go("#learn?lesson=clinic.patient-care&step=2")
    assert "runs on the default rules" in tab.text and "takes 1 nurse" in tab.text


def test_a_teachers_lesson_is_loaded_kept_and_not_lost_to_a_faulty_one():
    tab = Driver("#learn")
    tab.upload("Open a lesson file", "mine.toml", OWN.replace("\n", "\r\n").encode("utf-16"))
    tab = tab.refreshed()
    predict(tab, 8)
    assert "✓ Right" in tab.text
    tab.go("#learn")
    tab.upload("Open a lesson file", "bad.toml", OWN.replace("3 + doctor", "4 + doctor"))
    assert 'bad.toml: step 1 (line 5): answer is 9, but the game makes "total" 8.' in tab.notices.lower()
    tab.click("Your own lesson")
    assert "Mine" in tab.text


def test_the_rule_finder_leads_to_the_lesson():
    tab = Driver("#rules?id=ES-22")
    tab.click("Fights")
    assert tab.address.startswith("#learn?lesson=eye-spy.fights")


@pytest.mark.parametrize("topic", topics())
def test_practice_counts_first_tries_and_deals_again(topic):
    tab = Driver(f"#practice?topic={topic}&problem=1")
    board = tab.text_of(".coach")
    assert tab.refreshed().text_of(".coach") == board
    predict(tab, tab.page.coach.attempt.number)
    assert "1 of 1 right" in tab.text
    tab.click("Next problem")
    number = tab.page.coach.attempt.number
    predict(tab, number + 1)
    predict(tab, number)
    assert "1 of 2 right" in tab.refreshed().text


@WAYS_BACK
def test_a_problem_keeps_its_miss_and_is_counted_once(way):
    tab = Driver("#practice?topic=expenses&problem=1")
    number = tab.page.coach.attempt.number
    predict(tab, number + 1)
    tab = come_back(tab, way)
    assert "Not yet" in tab.text_of(".verdict")
    predict(tab, number)
    tab = come_back(tab, way)
    assert "✓ Right" in tab.text and "0 of 1 right" in tab.text


def test_a_problem_that_was_shown_and_tried_again_is_counted_once():
    tab = Driver("#practice?topic=expenses&problem=1")
    perform(tab, [("button", label) for label in ("I’m stuck", "I’m still stuck", "Show me", "Let me try")])
    tab = tab.refreshed()
    predict(tab, tab.page.coach.attempt.number)
    assert "0 of 1 right" in tab.text


def test_an_unfinished_problem_waits_while_another_topic_is_open():
    tab = Driver("#practice?topic=expenses&problem=1")
    perform(tab, [("button", "Who can be treated"), ("button", "Expenses")])
    assert tab.address == "#practice?topic=expenses&problem=1"


def test_a_term_may_begin_with_a_price():
    assert "$5 extra" in [term.text for term in WidgetDriver(Lesson("clinic-addict.cure", step=5)).html.select("b")]

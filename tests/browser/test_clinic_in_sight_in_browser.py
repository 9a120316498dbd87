"""What is in sight at Clinic's table, and that nothing on the board covers a label or a person."""

from itertools import combinations

from clinic_clicks import click, play_from, press, treat
from served import PHONE

_BOXES = """(things) => things.map((thing) => {
    const { left, top, right, bottom } = thing.getBoundingClientRect();
    return [left, top + scrollY, right, bottom + scrollY];
})"""


def boxes(page, selector):
    found = page.locator(selector).evaluate_all(_BOXES)
    assert found, f"Nothing is {selector}."
    return found


def overlap(one, other):
    """By more than the pixel or two of a line's own margin."""
    return min(one[2], other[2]) - max(one[0], other[0]) > 2 and min(one[3], other[3]) - max(one[1], other[1]) > 2


def test_tags_names_and_pieces_keep_clear_of_each_other_and_a_phone_opens_on_the_clinic(open_page):
    page = open_page("clinic")
    play_from(page, "crowded")
    click(page, "person:nurse@outside", "a2")
    kinds = (".cl-tag rect", ".cl-halo", "[data-target] [style*='--behind'] text")
    for some, others in combinations((boxes(page, f".cl-main .cl-floors {kind}") for kind in kinds), 2):
        assert [(one, other) for one in some for other in others if overlap(one, other)] == []

    page.set_viewport_size(PHONE)
    press(page, "Move to a2")
    for step in (["End Move"], [treat()], ["Buy"], []):
        ((_, foot, _, _),) = page.locator(".transport").evaluate_all(_BOXES.replace(" + scrollY", ""))
        (ground, *_) = boxes(page, ".cl-main .cl-lot")
        assert ground[3] <= min(foot, PHONE["height"]), page.locator(".prompt").inner_text()
        press(page, *step)
        if page.locator(".cl-warning").count():
            press(page, "Do it anyway")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

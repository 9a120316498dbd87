import re

from playwright.sync_api import expect

from served import PHONE, until
from served_notebooks import open_notebook


def test_a_served_study_is_asked_a_new_question_cancelled_and_left_for_the_first(visitor, server):
    page = open_notebook(visitor, server, "what-if/is-the-sabbath-days-fair.ipynb")
    widget = page.locator(".cp-whatif").last
    shipped = widget.locator("tbody").text_content()
    widget.get_by_role("button", name="Change the question").click()
    widget.get_by_label("Change a setting or a ruling").select_option("sabbath_power")
    for label, value in (("Sabbath's power", "40"), ("Games of each variant", "300000")):
        widget.get_by_label(label, exact=True).fill(value)
        page.keyboard.press("Tab")
        expect(widget.locator(".cp[data-busy=true]")).to_have_count(0)
    widget.get_by_role("button", name="Run").click()
    expect(widget.get_by_text(re.compile(r"\d of 900,000 games"))).to_be_in_viewport()
    expect(widget.get_by_text("Still playing")).to_be_visible()
    widget.get_by_role("button", name="Cancel").click()
    expect(widget.get_by_text("Stopped early")).to_be_visible()
    expect(widget.locator("tbody b")).to_have_text(["0.0%"] * 3)
    widget.get_by_role("button", name="Back to the first results").click()
    expect(widget.locator("tbody")).to_have_text(shipped)
    page.set_viewport_size(PHONE)
    until(lambda: widget.locator(".scroller").evaluate("box => box.scrollWidth <= box.clientWidth"), "the table fits")

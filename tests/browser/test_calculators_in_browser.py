"""What only a browser can show of the calculators: another tab's entries as they come, and the place on a page."""

from playwright.sync_api import expect

from served import PHONE, settle


def tap(page, name):
    page.get_by_role("button", name=name).first.click()
    settle(page)


def test_another_tabs_entry_shows_unasked_and_back_from_a_rule_returns_to_the_place(open_page):
    page, other = open_page("business"), open_page("business")
    page.set_viewport_size(PHONE)
    tap(other, "Add white patient in room A")
    page.bring_to_front()
    expect(page.get_by_role("button", name="Remove white patient in room A")).to_be_visible()
    expect(page.locator(".toasts")).to_contain_text("Another tab")

    tap(page, "Add white doctor in room A")
    page.get_by_text("Every possible treatment").click()
    citation = page.locator(".options .citation").first
    citation.click()
    place = page.evaluate("scrollY")
    assert place > PHONE["height"] / 2
    page.get_by_role("link", name="Open in the rule finder").click()
    expect(page.locator("main")).to_have_attribute("data-page", "rules")
    page.go_back()
    expect(citation).to_be_in_viewport()
    expect(citation).to_be_focused()
    assert abs(page.evaluate("scrollY") - place) <= 1

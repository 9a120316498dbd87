from playwright.sync_api import expect

from served import PHONE, settle


def test_a_question_is_answered_on_a_phone_and_its_links_lead_on(open_page):
    page = open_page("rules")
    page.set_viewport_size(PHONE)
    page.keyboard.type("can the asistant work without a nurse?")
    first = page.locator(".entry").first
    expect(page.get_by_text('Reading "asistant" as "assistant".')).to_be_visible()
    expect(first).to_contain_text("cannot work until you have hired a nurse")
    expect(first).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    first.get_by_role("link", name="The Assistant hears a complaint").click()
    expect(page.locator(".cited")).to_contain_text("Other reading")
    assert page.url.endswith("#rules?id=INT-5")

    page.go_back()
    expect(page.get_by_label("Your question")).to_have_value("can the asistant work without a nurse?")
    page.get_by_label("Your question").fill("<img src=x> xylophone")
    expect(page.get_by_text("No rule matches")).to_be_visible()
    assert settle(page).locator("main img").count() == 0

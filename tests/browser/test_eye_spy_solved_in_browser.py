from playwright.sync_api import expect

from served import PHONE, settle


def test_the_map_follows_the_mouse_the_keyboard_and_the_rule_set(open_page):
    page = open_page("eye-spy-solved")
    expect(page.locator(".map")).to_be_in_viewport(ratio=1, timeout=30_000)
    beside_the_cloister = page.locator("[data-target=d9] > text")
    expect(beside_the_cloister).not_to_have_text("100")

    page.locator("[data-target=e2]").click()
    expect(beside_the_cloister).to_have_text("100")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Sabbath on e3")).to_be_visible()

    page.get_by_role("link", name="Change a rule").click()
    size = settle(page).get_by_label("Squares along each side of the board")
    size.fill("6")
    size.press("Enter")
    settle(page).go_back()
    page.set_viewport_size(PHONE)
    expect(page.locator(".map [data-target]")).to_have_count(36, timeout=30_000)
    expect(page.get_by_text("under your house rules")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

"""Every page fits every screen and passes axe-core, light and dark, and the keyboard alone can play a game."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from clinicplay.games import NAMES
from clinicplay_widgets.app.routes import ROUTES
from served import LAPTOP, PHONE, PROJECTOR, settle


def visit(page, address):
    page.evaluate("address => { location.hash = address; }", address)
    expect(page.locator("main")).to_have_attribute("data-page", address.partition("?")[0])
    settle(page)


def complaints(page):
    found = [f"notice: {text}" for text in page.locator(".notice.error").all_inner_texts()]
    for size in (PHONE, PROJECTOR, LAPTOP):
        page.set_viewport_size(size)
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            found.append(f"wider than a screen of {size['width']}")
    violations = Axe().run(page).response["violations"]
    page.emulate_media(color_scheme="dark")
    violations += Axe().run(page, options={"runOnly": ["color-contrast"]}).response["violations"]
    page.emulate_media(color_scheme="light")
    serious = [fault for fault in violations if fault["impact"] in ("serious", "critical")]
    return found + [f"{fault['id']}: {fault['nodes'][0]['html'][:200]}" for fault in serious]


def test_every_page_fits_every_screen_and_has_no_serious_fault_of_accessibility(open_page):
    page, found = open_page(), {}
    for route in ROUTES:
        visit(page, route)
        found[route] = complaints(page)
        if route in NAMES and not found[route]:
            page.get_by_role("button", name="Start the game").click()
            # A bot's move would withdraw the question.
            page.wait_for_selector(".cp[data-busy=false] .prompt:not(:has(.thinking))")
            page.get_by_role("button", name="Next phase").click()
            page.get_by_role("button", name="Let it choose").click()
            expect(page.get_by_role("button", name="Undo", exact=True)).to_be_enabled()
            found[f"{route} in play"] = complaints(page)
    assert {name: faults for name, faults in found.items() if faults} == {}


def tab_to(page, selector, key="Tab"):
    for _ in range(40):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press(key)
    raise AssertionError(f"The keyboard doesn't reach {selector}.")


def test_a_game_is_played_with_the_keyboard_alone(open_page):
    page = open_page("rule-set?game=eye-spy")
    tab_to(page, "[aria-label^='Turn limit']")
    page.keyboard.type("2")
    page.keyboard.press("Enter")
    expect(page.locator(".setting.changed")).to_contain_text("Turn limit")
    visit(page, "eye-spy")
    tab_to(page, "[name=seed]")
    page.keyboard.type("7")
    page.keyboard.press("Enter")
    prompt = page.locator(".prompt")
    expect(prompt).to_contain_text("pick a starting square")

    tab_to(page, "[data-target=e1]")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    for square in ("f2", "f3"):
        expect(prompt).to_contain_text("go on to the dice")
        tab_to(page, ".controls button", "Shift+Tab")
        page.keyboard.press("Space")
        expect(prompt).to_contain_text("The Doctor: move")
        # The button has gone, and the focus has not left the table with it.
        expect(page.locator(".table-play :focus")).to_have_count(1)
        tab_to(page, f"[data-target={square}]")
        page.keyboard.press("Enter")
    expect(prompt).to_contain_text("The game is over")
    expect(page.locator(".log")).to_contain_text("The Doctor moves to f3.")

import pytest
from playwright.sync_api import expect

from duels import HEADER, LEADERS
from served import settle

HOSTILE = "<img src=x onerror=alert(1)>"
WAITING = ".prompt .controls button, .board [data-lit], .prompt:has-text('The game is over')"


def start(page, seed):
    page.get_by_label("Seed").fill(str(seed))
    page.get_by_role("button", name="Start the game").click()
    page.locator(".duel").wait_for()


def goes_on(page):
    """Wait until the person is to move again. False if the game is over instead."""
    settle(page)
    page.locator(WAITING).first.wait_for()
    return "The game is over" not in page.locator(".prompt").inner_text()


def highest_lit_square(page):
    squares = page.locator(".tardis [data-lit]").evaluate_all("all => all.map(one => one.dataset.target)")
    return max(squares, key=lambda square: (int(square[1:]), square[0] in "ef"), default=None)


@pytest.mark.thorough
def test_the_sabbath_days_is_played_to_its_end_by_clicks_across_a_refresh(open_page):
    page = open_page("sabbath-days")
    start(page, 7)
    clicks, refreshed = 0, False
    while goes_on(page):
        if not refreshed and "Turn 5" in page.locator(".phase-track").inner_text():
            before = page.locator(".duel").inner_text()
            page.reload()
            expect(page.locator(".duel")).to_have_text(before, use_inner_text=True)
            refreshed = True
            continue
        main, cards = page.locator(".controls .primary"), page.locator(".tray [data-lit]:not([aria-pressed])")
        label = "".join(main.all_inner_texts())
        if label == "Pass" and refreshed:
            page.get_by_role("button", name="All", exact=True).click()
        else:
            (cards.last if label in ("", "Pass") else main).click()
        clicks += 1
        assert clicks < 23 * 6
    assert refreshed
    assert sum(map(int, page.locator(".haul b").all_inner_texts())) == 23
    page.locator(".figure").first.scroll_into_view_if_needed()
    # Each side's artifacts, at the start and after each turn.
    expect(page.locator(".figure").first.locator(".scatterlayer .point")).to_have_count(2 * 24)


@pytest.mark.thorough
def test_eye_spy_is_played_to_its_end_by_clicks_and_again_by_the_keyboard_alone(open_page):
    page = open_page("eye-spy")
    start(page, 3)
    while goes_on(page):
        square = highest_lit_square(page)
        page.locator(f"[data-target={square}]" if square else ".controls .primary").click()
    by_clicks = page.locator(".log").inner_text()
    assert "so they fight" in by_clicks

    press(page, "a[href*='new=yes']")
    reach(page, "[name=seed]")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("3\n")
    page.locator(".duel").wait_for()
    while goes_on(page):
        square = highest_lit_square(page)
        press(page, f"[data-target={square}]" if square else ".controls .primary")
    assert page.locator(".log").inner_text() == by_clicks


def reach(page, selector):
    """Tab forwards or backwards to an element."""
    place = "it => it === document.activeElement ? 0 : document.activeElement.compareDocumentPosition(it)"
    for _ in range(80):
        position = page.locator(selector).first.evaluate(place)
        if not position:
            return
        page.keyboard.press("Tab" if position & 4 else "Shift+Tab")
    raise AssertionError(f"The keyboard can't reach {selector}.")


def press(page, selector):
    reach(page, selector)
    page.keyboard.press("Enter")
    settle(page)


def test_hostile_card_names_stay_text(open_page):
    page, alerts = open_page("sabbath-days"), []
    page.on("dialog", lambda dialog: (alerts.append(dialog.message), dialog.dismiss()))
    cards = f'{HEADER}{LEADERS}doctor,{HOSTILE},9,event\nartifact,"</svg><script>""{{0}}",,\n'
    page.locator("form input[type=file]").set_input_files(
        {"name": "cards.csv", "mimeType": "text/csv", "buffer": cards.encode()}
    )
    page.get_by_role("button", name="Don’t use cards.csv").wait_for()
    start(page, 1)
    assert goes_on(page)
    page.get_by_role("button", name=HOSTILE).click()
    expect(page.locator(".outlook")).to_contain_text(HOSTILE)
    expect(page.locator(".log")).to_contain_text('is played for </svg><script>"{0}.')
    assert (page.locator("main img, main script").count(), alerts) == (0, [])

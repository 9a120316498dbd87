"""Each dashboard, used as its text says. The figures that a test looks for on the page must stand in that text too."""

import re

import pytest
from playwright.sync_api import expect

import clinicplay
from served import PHONE, until
from served_notebooks import FAULTS, PlainVoila, open_notebook, shipped, sideways_overflow

LAPTOP = {"width": 1366, "height": 768}


def says(page, *words):
    text = " ".join(" ".join(page.locator(".notebook > .text, .jp-RenderedMarkdown").all_inner_texts()).split())
    assert [each for each in words if each not in text] == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def click(page, target):
    """A space is clicked on its name, as someone may stand in its middle."""
    thing = page.locator(f'[data-target="{target}"]')
    thing.click(position={"x": 30, "y": 12} if re.fullmatch(r"\w\d", target) else None)
    expect(page.locator(".cp[data-busy=true]")).to_have_count(0)


def type_in(page, label, value):
    page.get_by_label(label).fill(str(value))
    page.get_by_label(label).press("Enter")


def in_sight(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector).first).to_be_in_viewport(ratio=0.9)


def explorer(page, folder):
    game, step = page.get_by_role("combobox", name="Game"), page.get_by_text(re.compile(r"^Step \d+ of \d+"))

    def length():
        return step.inner_text().split()[-1]

    def upload(name, content):
        with page.expect_file_chooser() as chooser:
            page.get_by_text("Open a record…").click()
        chooser.value.set_files({"name": name, "mimeType": "application/json", "buffer": content})

    says(page, "Press ▶", "the same number gives the same game")
    in_sight(page, ".game-picker", ".widget-play", ".walk-strip")
    page.locator(".widget-play button").first.click()
    expect(step).not_to_contain_text("Step 1 of")
    page.locator(".widget-play button").nth(1).click()
    game.select_option("The Sabbath Days")
    expect(page.locator(".cp-walkthrough")).to_contain_text("Sabbath")
    usual = length()
    page.get_by_role("combobox", name="Bots").select_option("Random")
    until(lambda: length() != usual, "other bots have played")
    first = length()
    type_in(page, "Deal", 8)
    until(lambda: length() != first, "another deal is on show")
    type_in(page, "Deal", 7)
    until(lambda: length() == first, "the first deal is back")

    mine = clinicplay.new_game("eye-spy", seed=5)
    mine.play("start f1")
    mine.save(folder / "mine.json")
    for _ in range(2):
        upload("mine.json", (folder / "mine.json").read_bytes())
        expect(game.locator("option:checked")).to_have_text("Your record: mine.json")
        expect(page.get_by_label("Deal")).to_have_count(0)
        expect(step).to_have_text("Step 1 of 2")
        press(page, "End")
        expect(page.locator(".cp-walkthrough")).to_contain_text("starts on f1")
    upload("notes.json", b"Buy milk")
    expect(page.locator(".toasts .notice")).to_contain_text("notes.json")
    expect(game.locator("option:checked")).to_have_text("Your record: mine.json")
    game.select_option("Clinic, two players")
    expect(page.locator(".cp-walkthrough")).to_contain_text("Player 2")


def movement(page, _folder):
    def takes(time):
        expect(page.locator('[data-target="c3"]')).to_have_attribute("aria-label", re.compile(f": {time}$"))

    says(page, "needs 5 Time to reach c3", "click a1, a3 and c3: now it takes 1", "side of a3: now it takes 3")
    takes(5)
    expect(page.locator(".cl-lobby")).to_have_count(2)  # Outside, and the one pre-admissions that is in use.
    press(page, "Conveyors")
    for stop in ("a1", "a3", "c3"):
        click(page, stop)
    takes(1)
    expect(page.get_by_text("c3 from 5 to 1")).to_be_visible()
    press(page, "Reset")
    takes(5)
    press(page, "Entrances")
    click(page, "a3-west")
    takes(3)
    press(page, "Pick a person")
    click(page, "person:yellow-patient@psychiatry-pre-admissions")
    says(page, "may only wait, or go to b1")
    expect(page.locator(".cl-floors .cl-value")).to_have_text(["2"])
    expect(page.locator(".cl-waiting .cl-number")).to_have_text(["0"])
    click(page, "b2")
    expect(page.locator(".toasts .notice")).to_contain_text("MOVE-8")
    page.get_by_label("Clinic", exact=True).select_option("Three floors")
    expect(page.locator('[data-target="b1+2"]')).to_have_attribute("aria-label", re.compile(r": 4$"))


def balance(page, _folder):
    def slide(label, steps):
        for _ in range(steps):
            page.locator(".widget-slider", has_text=label).locator(".noUi-handle").press("ArrowRight")

    summary = page.locator(".widget-html", has_text="One roll-off")
    says(page, "wins 46% of roll-offs", "power to 8, and he wins 72%", "it is 46% again")
    expect(summary).to_contain_text("One roll-off: 46%")
    slide("Doctor's power", 3)
    expect(summary).to_contain_text("One roll-off: 72%")
    slide("Sabbath's power", 3)
    expect(summary).to_contain_text("One roll-off: 46%")
    in_sight(page, ".widget-html", ".figure:has(svg)")
    for change in (
        lambda: slide("Cards drawn", 1),
        lambda: page.locator(".widget-slider", has_text="Hand limit").locator(".noUi-handle").press("Home"),
        lambda: page.get_by_label("Games", exact=True).select_option("100"),
        lambda: page.get_by_label("Games", exact=True).select_option("40"),
        lambda: page.get_by_label("Bots", exact=True).select_option("Expert (slower)"),
    ):
        before = summary.text_content()
        change()
        expect(summary).not_to_have_text(before)


def disgruntled_routes(page, _folder):
    def costs(time, lost):
        expect(page.locator(".walk-total")).to_have_text(f"{time} Time" + f", −{lost} Popularity" * bool(lost))
        expect(page.locator(".cl-floors [data-marked]")).to_have_count(lost)
        says(page, f"{time} Time{', and costs' if lost == 2 else ' and'} {lost or 'no'} Popularity")
        drawn = "(plot) => plot.data?.filter((line) => line.name === 'Drawn').map(({x, y}) => [x[0], y[0]])"
        plot = page.locator("[data-figure=costs] .js-plotly-plot")
        until(lambda: plot.evaluate(drawn) == [[time, lost]], "the plot marks the route")

    costs(2, 2)
    expect(page.locator(".working")).to_contain_text("4 halved")
    in_sight(page, ".cl-floors", ".walk-total", "[data-figure=costs]", "[data-figure=graph]:has(svg)")
    press(page, "3 Time, −1 Popularity")
    costs(3, 1)
    says(page, "all 38")
    expect(page.get_by_label("38 routes to d1").locator("option")).to_have_count(38)
    page.get_by_label("38 routes to d1").select_option(index=37)
    expect(page.locator(".walk-total")).to_have_text("6 Time, −3 Popularity")
    click(page, "person:orderly@d2")
    click(page, "d3")
    press(page, "3 Time, 0 Popularity")
    costs(3, 0)
    press(page, "Conveyors")
    click(page, "a1")
    click(page, "d1")
    costs(0, 0)
    expect(page.locator(".cl-floors .cl-ride")).to_have_count(1)
    press(page, "Reset")
    press(page, "Move people")
    click(page, "c2")
    costs(2, 0)


def sixth_extension(page, _folder):
    def shows(**figures):
        for name, figure in figures.items():
            expect(page.locator(f"[data-figure-of={name}] b")).to_have_text(figure)
            says(page, f"{figure} Time" if name == "time" else figure)

    shows(income="$73", expenses="$18", time="7")
    in_sight(page, ".expansion-picker", ".figures", ".cl-floors")
    press(page, "Step")
    expect(page.get_by_text("Step 1 of")).to_be_visible()
    expect(page.locator(".cl-floors .cl-route .cl-stop")).to_have_count(1)
    page.get_by_label("Little Blue Pills").uncheck()
    shows(income="$55", time="2")
    expect(page.locator("[data-figure-of=income]")).to_contain_text("was $73")
    expect(page.locator('[data-target^="person:lively-elder"]')).to_have_count(0)
    page.get_by_label("Little Blue Pills").check()
    shows(income="$73")
    type_in(page, "A massage pays", 9)
    shows(income="$77")
    type_in(page, "The Nursing Assistant's salary", 2)
    shows(expenses="$22")
    expect(page.locator(".plan-steps")).to_contain_text("Give a capsule to the yellow patient")
    page.get_by_label("Medical Capsules").uncheck()
    expect(page.locator(".plan-steps")).to_contain_text(
        re.compile(r"Treat the yellow patient on \w+ with a white doctor")
    )


USES = dict(zip(shipped("dashboards"), (explorer, movement, balance, disgruntled_routes, sixth_extension), strict=True))


@pytest.mark.parametrize("name", USES)
def test_a_dashboard_does_what_its_text_says_shows_no_code_and_fits_a_phone(visitor, server, name, tmp_path):
    page = open_notebook(visitor, server, name)
    if USES[name] is not explorer:
        page.set_viewport_size(PHONE)
        expect(page.get_by_text("Try this.")).to_be_in_viewport()
    page.set_viewport_size(LAPTOP)
    USES[name](page, tmp_path)
    assert page.locator(f"{FAULTS}, .code, mjx-container").all_inner_texts() == [], server.output
    assert re.findall(r"\bNaN\b|\bnan\b|Traceback|\b[a-z]+_[a-z]+\b", page.locator(".notebook").inner_text()) == []
    page.set_viewport_size(PHONE)
    until(lambda: sideways_overflow(page) == 0, "the page fits a phone")


def test_a_dashboard_works_under_plain_voila(visitor, tmp_path):
    with PlainVoila() as voila:
        movement(open_notebook(visitor, voila, "dashboards/2-movement.ipynb"), tmp_path)

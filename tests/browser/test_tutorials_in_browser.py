"""Each served tutorial is followed as its text says, from the first control to the last."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

import clinicplay
from clinicplay.clinic.rules.parking import CAR_VERBS
from clinicplay.server.notebooks import FOLDER
from lesson_clicks import move_clicks
from served import PHONE, until
from served_notebooks import FAULTS, PlainVoila, open_notebook, shipped, sideways_overflow
from tutorial_notes import bold_figures, notes_of

IDLE = "() => !document.querySelector('.cp[data-busy=true]')"
# The note, and all the words on the board and in the log, kept apart.
WORDS = """(walk) => {
  const words = (node) => node.nodeName === 'STYLE' ? '' : node.data ?? [...node.childNodes].map(words).join(' ');
  const shown = [...walk.querySelectorAll('.walk-board, .walk-events')].map(words).join(' ');
  return [walk.querySelector('.walk-note').textContent, shown];
}"""


def click(thing, **how):
    thing.click(**how)
    thing.page.wait_for_function(IDLE)


def press(within, *labels):
    for label in labels:
        click(within.get_by_role("button", name=label).first)


def click_target(within, name):
    """A room is clicked near its top, as people stand in its middle."""
    thing = within.locator(f'[data-target="{name}"][role=button]').first
    box = thing.bounding_box()
    height = 0.2 if re.fullmatch(r"[a-j]\d+(\+\d)?", name) else 0.5
    click(thing, position={"x": box["width"] / 2, "y": box["height"] * height})


def step_through(walk, notes):
    """Each step shows its note, and the board or the log has each of the note's bold figures."""
    for number, note in enumerate(notes, 1):
        expect(walk.locator(".walk-count")).to_have_text(f"Step {number} of {len(notes)}")
        told, shown = walk.evaluate(WORDS)
        assert re.split(r"[(\n]", note.replace("*", ""))[0].strip() in told and "*" not in told
        for figure in bold_figures(note):
            assert figure.search(shown), (figure, note)
        if number < len(notes):
            walk.get_by_role("button", name="Next", exact=True).click()


def follow(walk, name):
    step_through(walk, [note for note, *_ in notes_of(clinicplay.tutorial_game(name))])


def solve(walk, name):
    """Plays our answer by clicks, and then reads it."""
    game = clinicplay.tutorial_game(name)
    task, _, _, start = next(notes_of(game))
    line = game.timeline.current.line()[start.depth + 1 :]
    mine = [node for node in line if node.seat == game.seats[0] and node.move.verb not in CAR_VERBS]
    press(walk, "Try a move of your own")
    expect(walk.locator(".walk-note")).to_contain_text(task.splitlines()[-1])
    for number, node in enumerate(mine, 1):
        game.go_to(node.parent)
        if game.legal_moves() in ([("done",)], [("buy-popularity", "0")]) and game.state.phase != "Move":
            continue  # The table makes it by itself.
        for kind, what, *value in move_clicks(game, node.move, [each.move for each in mine[number:]], previews=True):
            if node.move.verb == "take-capsule":  # The Time track is behind a tab.
                press(walk, "Take the blue capsule")
            elif kind == "target":
                click_target(walk, what)
            elif kind == "button":
                press(walk.locator(".walk-board"), what)
            else:
                walk.get_by_label(what).select_option(*value)
        if (warned := walk.get_by_role("button", name="anyway")).count():
            click(warned)
    score = re.search(r"finish on (\d+)", task)
    expect(walk.locator(".walk-events")).to_contain_text(f"ends on {score[1]} Popularity" if score else "wins the game")
    press(walk, "Back to the line")
    follow(walk, name)


def told_and_tried(name, between=None):
    def use(page):
        follow(page.locator(".walk").first, name)
        if between:
            between(page)
        solve(page.locator(".walk").last, f"{name}-exercise")

    return use


def slide(page, label, key):
    page.locator(".widget-slider", has_text=label).locator(".noUi-handle").press(key)


def drawn(plot):
    plot.scroll_into_view_if_needed()
    expect(plot.locator("svg").first).to_be_visible()
    return plot


def phases(page):
    expect(page.get_by_role("row", name="Patient Care")).to_contain_text("24")


def routes(page):
    expect(page.locator(".dataframe tbody td")).to_have_text(["5", "5", "2", "2", "1", "1"])
    expect(drawn(page.locator(".figure").first)).to_contain_text("worth a thought")


def parts(page):
    links = page.locator('#rendered_cells a[href*="6th-extension/"]').evaluate_all("all => all.map(a => a.pathname)")
    assert links == [f"/notebooks/{name}" for name in shipped("6th-extension")]


def odds(page):
    expect(drawn(page.locator(".figure").first)).to_contain_text("The Doctor's lead in power")


def jettisoning(page):
    expect(page.get_by_text("Steps from e1")).to_have_text("Steps from e1: 9. Squares cut off: 0.")
    slide(page, "Rooms", "End")
    expect(page.get_by_text("Steps from e1")).to_contain_text("cut off: 14.")


def sides_of_zero(page, variant):
    """The signs of a variant's change in score, and of its interval's ends."""
    change = page.locator(".dataframe tr", has_text=variant).first.locator("td").last
    return "".join(re.findall("[+−]", change.inner_text()))


def your_own(page):
    assert sides_of_zero(page, "Keeps $0") == sides_of_zero(page, "Keeps $60") == "−−−"
    step_through(
        page.locator(".walk"),
        [
            "Move is over",
            "In Patient Care the patient pays **$20** (CARE-3), and **$2**",
            "Expenses are the salaries",
            "Part of what is left buys **2 Popularity**",
            "In Admin the doctor tires, and turns **yellow**",
        ],
    )
    line = drawn(page.locator(".figure").first).locator(".js-line").first
    before = line.get_attribute("d")
    slide(page, "Starting", "Home")
    expect(line).not_to_have_attribute("d", before)
    table = page.locator(".table")
    press(table, "ready-made")
    expect(table.locator(".prompt")).to_contain_text("Player 1: take a bonus tile")  # The rival has had its turn.
    press(table, "Let the bot play", "Let it choose", "Skip to the end")
    expect(table).to_contain_text("Final scores")


def a_module(page):
    assert sides_of_zero(page, "Shops") == "+++"
    walk = page.locator(".walk")
    notes = tomllib.loads((FOLDER / "tutorials/gift-shop.toml").read_text(encoding="utf-8"))["stop"]
    step_through(walk, [stop["note"] for stop in notes])
    press(walk, "Try a move of your own", "Admit Patients")
    click_target(walk, "admit:psychiatry")
    press(walk.locator(".prompt"), "End the", "Build", "End the", "Hire", "End the")
    for target in ("person:white-patient@psychiatry-pre-admissions", "b1", "b1"):
        click_target(walk, target)
    press(walk.locator(".walk-board"), "End Move", "Treat as proposed")
    walk.get_by_label("Popularity to buy").select_option("2")
    press(walk, "Buy")
    expect(walk.locator(".walk-events")).to_contain_text("ends on 5 Popularity")


def randomizer(page):
    follow(page.locator(".walk"), "randomizer")
    night = page.locator(".game-night")
    click(night.get_by_label("Only modules that clinicplay can play"))
    press(night, "Draw")
    cards = night.locator(".module h2")
    expect(cards).to_have_count(4)
    unwanted = cards.first.inner_text()
    press(night, f"Redraw {unwanted}")
    assert cards.count() == 4 and unwanted not in cards.all_inner_texts()
    press(night, "Play it here")
    expect(page.locator(".table")).to_contain_text("ready-made")


USES = {
    "tutorials/1-a-round-of-clinic.ipynb": told_and_tried("clinic", phases),
    "tutorials/2-a-clinic-is-a-graph.ipynb": told_and_tried("clinic-graph", routes),
    "tutorials/3-the-6th-extension.ipynb": told_and_tried("6th-extension", parts),
    "tutorials/4-the-sabbath-days.ipynb": told_and_tried("sabbath-days", odds),
    "tutorials/5-the-tardis-is-a-graph.ipynb": told_and_tried("eye-spy", jettisoning),
    "tutorials/6-write-your-own.ipynb": your_own,
    "tutorials/7-invent-a-module.ipynb": a_module,
    "6th-extension/1-little-blue-pills.ipynb": told_and_tried("little-blue-pills"),
    "6th-extension/2-clinic-addict.ipynb": told_and_tried("clinic-addict"),
    "6th-extension/3-disgruntled-patients.ipynb": told_and_tried("disgruntled-patients"),
    "6th-extension/4-nursing-assistant.ipynb": told_and_tried("nursing-assistant"),
    "6th-extension/5-medical-capsules.ipynb": told_and_tried("medical-capsules"),
    "6th-extension/6-physiotherapist.ipynb": told_and_tried("physiotherapist"),
    "6th-extension/7-randomizer.ipynb": randomizer,
}


@pytest.mark.parametrize("name", shipped("tutorials", "6th-extension"))
def test_a_tutorial_is_followed_to_its_end_and_fits_a_phone(visitor, server, name):
    page = open_notebook(visitor, server, name)
    USES[name](page)
    assert page.locator(FAULTS).all_inner_texts() == [], server.output
    assert page.locator("mjx-container").count() == 0
    assert bool(page.locator(".code").count()) == (USES[name] in (your_own, a_module))
    page.set_viewport_size(PHONE)
    until(lambda: sideways_overflow(page) == 0, "the page fits a phone")


def test_a_tutorial_works_under_plain_voila(visitor):
    with PlainVoila() as voila:
        page = open_notebook(visitor, voila, "tutorials/4-the-sabbath-days.ipynb")
        solve(page.locator(".walk").last, "sabbath-days-exercise")

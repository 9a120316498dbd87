"""A real table, entered with a thumb. Run with -s to see the counts."""

from playwright.sync_api import expect

from served import PHONE, Visitor, settle

# Whether a finger could reach the middle of a thing as the page stands.
IN_REACH = """(thing, y) => {
  const box = thing.getBoundingClientRect();
  return thing.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height * y));
}"""


class Thumb:
    """Counts taps, and the scrolls that they need. Typing is counted apart, and a menu is two taps."""

    def __init__(self, page):
        self.page, self.taps, self.scrolls, self.keys = page, 0, 0, 0

    def _tap(self, thing, y=0.5):
        thing.wait_for()
        if not thing.evaluate(IN_REACH, y):
            self.scrolls += 1
            thing.evaluate("thing => thing.scrollIntoView({block: 'center'})")
        self.taps += 1
        box = thing.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] * y

    def press(self, *names):
        for name in names:
            self.page.touchscreen.tap(*self._tap(self.page.get_by_role("button", name=name, exact=True)))
            settle(self.page)

    def put(self, place, *things):
        # Above whoever stands there.
        self.page.touchscreen.tap(*self._tap(self.page.locator(f'[data-target="{place}"]'), 0.2))
        settle(self.page)
        self.press(*things)

    def choose(self, label, value):
        menu = self.page.get_by_role("combobox", name=label)
        self._tap(menu)
        self.taps += 1
        menu.select_option(value)
        settle(self.page)

    def type(self, label, text):
        field = self.page.get_by_label(label)
        self._tap(field)
        self.keys += len(text)
        field.fill(text)

    def report(self, what):
        counts = self.taps, self.scrolls
        print(f"\n{what}: {self.taps} taps, {self.scrolls} scrolls, {self.keys} keys typed")
        self.taps = self.scrolls = self.keys = 0
        return counts


def large_clinic(thumb):
    """22 things: ten tiles on two floors, an entrance, two conveyor stops, and nine people."""
    thumb.put("a1", "Psychiatry hub", "Entrance a1 south")
    thumb.put("c1", "Supply room")
    thumb.put("b1", "Treatment room", "Red doctor", "Red patient")
    thumb.put("b2", "Garden")
    thumb.put("a2", "Treatment room")
    thumb.put("a3", "Supply room", "Orderly")
    thumb.put("a2", "Yellow doctor", "Orange patient", "Nurse")
    thumb.put("cardiology-pre-admissions", "White patient")
    thumb.put("a1", "Conveyor")
    thumb.put("a3")
    thumb.press("Floor +1")
    thumb.put("b1+1", "Cardiology hub", "White doctor", "Nurse")
    thumb.put("a1+1", "Supply room")
    thumb.put("c1+1", "Helipad")
    thumb.put("a2+1", "Laboratory")


def small_clinic(thumb, doctor, patient):
    thumb.put("a1", "Psychiatry hub", "Entrance a1 south")
    thumb.put("c1", "Supply room")
    thumb.put("b1", "Treatment room", f"{doctor} doctor", f"{patient} patient")
    thumb.put("a2", "Garden")
    thumb.put("psychiatry-pre-admissions", "White patient")


def test_three_players_are_entered_advised_on_played_through_business_and_reloaded(browser, server, request):
    visitor = Visitor(browser, viewport=PHONE, has_touch=True)
    request.addfinalizer(visitor.close)
    page = visitor.open(server, "clinic")
    thumb = Thumb(page)
    thumb.press("Set up from my table")
    for label, value in {"Players": "3", "Round": "3", "About to begin": "3"}.items():
        thumb.choose(label, value)
    for number, (name, *tracks) in enumerate([("Ann", 12, 14, 9), ("Bo", 8, 11, 12), ("Cy", 20, 9, 5)], start=1):
        for label, text in zip(("Name", "Money", "Time", "Popularity"), (name, *tracks), strict=True):
            thumb.type(f"{label} of Player {number}", str(text))
    counts = [thumb.report("The moment and the tracks")]
    thumb.press("Ann")
    large_clinic(thumb)
    counts.append(thumb.report("A clinic of 22 things"))
    assert counts[-1][0] <= 2 * 22
    for who, doctor, patient in (("Bo", "Orange", "Orange"), ("Cy", "White", "White")):
        thumb.press(who)
        small_clinic(thumb, doctor, patient)
    counts.append(thumb.report("Two clinics of 8 things"))
    thumb.press("Main board", "University slot 1", "Orange doctor", "Yellow doctor", "White doctor")
    for service in ("Psychiatry", "Cardiology", "Ophthalmology", "Orthopedics"):
        thumb.press(f"{service} queue", "Yellow patient", "White patient")
    counts.append(thumb.report("The main board"))
    assert [scrolls for _, scrolls in counts] == [0] * 4
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    thumb.press("Advice")
    expect(page.locator(".side-panel").get_by_role("button", name="Try").first).to_be_visible(timeout=120_000)
    thumb.press("Edit the table")
    thumb.report("Advice, and back")

    thumb.press("Business")
    rows = page.locator(".bills .data tbody tr")
    # Bo's orange patient pays $20. The bill is $3 for the doctor, $3 for modules and $1 for the garden.
    expect(rows.nth(1).locator("td").nth(1)).to_have_text("$20", timeout=120_000)
    expect(rows.nth(1).locator("td").nth(2)).to_have_text("$7")
    thumb.choose("Popularity that Bo buys", "buy-popularity 3")
    expect(page.get_by_text("Which came out?")).to_be_visible()
    page.reload()
    settle(page)
    expect(rows.nth(1).locator("td").nth(4)).to_have_text("$12")
    for draw in (1, 2):
        expect(page.get_by_text(f"(Draw {draw})")).to_be_visible()
        thumb.press("White doctor")
    expect(page.get_by_role("button", name="Go on to round 4")).to_be_enabled()
    thumb.press("Go on to round 4")
    thumb.report("Business and Admin")

    page.reload()
    settle(page)
    expect(page.get_by_role("combobox", name="Round")).to_have_value("4")
    expect(page.get_by_label("Popularity of Player 2")).to_have_value("15")
    thumb.press("Bo")
    expect(page.locator('[data-target="person:yellow-doctor@b1"]')).to_be_visible()
    # Two quick taps are two patients.
    thumb.put("cardiology-pre-admissions")
    page.get_by_role("button", name="Red patient", exact=True).dblclick()
    expect(page.locator('[data-target="cardiology-pre-admissions"] .cl-piece')).to_have_count(2)
    assert visitor.faults == []

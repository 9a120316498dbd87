"""What is on the first screen of each table, on a phone and on a laptop, with no scrolling."""

from playwright.sync_api import expect

import clinicplay
from served import LAPTOP, PHONE, settle

# The parts that stick to the top and the foot of the screen hide what is under them.
IS_CLEAR = """(thing) => {
  const { top, bottom, left, right } = thing.getBoundingClientRect();
  const corners = [[left + 6, top + 6], [right - 6, bottom - 6]];
  return corners.every(([x, y]) => document.elementFromPoint(x, y)?.closest(".board"));
}"""
TO_ACT_ON = {"clinic": ".cl-main .cl-floors svg", "eye-spy": ".board [data-lit]", "sabbath-days": ".board [data-lit]"}


def to_play(name):
    """A game with its first seat about to move people, to step, or to lay cards."""
    game = clinicplay.new_game(name, seed=7, **({"players": 2} if name == "clinic" else {}))
    while game.to_move != game.seats[0] or not any(move.verb in ("move", "lay") for move in game.legal_moves()):
        game.step()
    game.bots, game.names = {game.seats[1]: "random"}, {game.seats[0]: "Ada"}
    return game


def open_record(page, game):
    address = page.url
    file = {"name": "game.json", "mimeType": "application/json", "buffer": game.record().text().encode()}
    page.locator("label:has-text('Open') input[type=file]").first.set_input_files(file)
    page.wait_for_function("address => location.href !== address", arg=address)
    settle(page)


def overlap(one, other):
    a, b = one.bounding_box(), other.bounding_box()
    sides = (("x", "width"), ("y", "height"))
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in sides)


def test_on_a_phone_advice_is_one_tap_from_the_first_screen(open_page):
    page = open_page("clinic")
    page.set_viewport_size(PHONE)
    open_record(page, to_play("clinic"))
    button = page.get_by_role("button", name="What’s best?")
    expect(button).to_be_in_viewport(ratio=0.99)
    button.click()
    expect(page.locator(".advice li").first).to_be_in_viewport(ratio=0.99)


def test_each_table_s_first_screen_has_what_the_player_needs(open_page):
    page = open_page("clinic")
    for name, selector in TO_ACT_ON.items():
        page.set_viewport_size(PHONE)
        page.evaluate("scrollTo(0, 9999)")
        open_record(page, to_play(name))
        assert page.evaluate("scrollY") == 0
        assert page.locator(".prompt").bounding_box()["y"] < PHONE["height"] / 8
        for part in (".prompt", ".phase-track [aria-current]", ".transport"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        things = page.locator(selector).all()
        assert things and all(thing.evaluate(IS_CLEAR) for thing in things), name

        page.get_by_role("button", name="Next phase").click()
        expect(page.locator(".question")).to_contain_text("for Ada")
        expect(page.locator(".question")).to_be_in_viewport(ratio=0.99)
        page.get_by_role("button", name="Cancel").click()

        page.set_viewport_size(LAPTOP)
        settle(page).evaluate("scrollTo(0, 0)")
        plot = page.locator(".side-plot [data-figure]")
        expect(plot.locator(".legendtext", has_text="Ada")).to_be_in_viewport()
        for part in (plot, page.locator(".log .event").last, page.locator(".transport")):
            expect(part).to_be_in_viewport(ratio=0.99)
        plot.hover()
        expect(plot.locator(".modebar")).to_be_in_viewport()
        assert not overlap(plot.locator(".modebar"), plot.locator(".legend"))


def test_on_a_laptop_those_who_wait_are_in_sight_in_a_clinic_of_three_floors(open_page):
    page, upstairs = open_page("clinic"), {"a1+1": "supply room", "b1+1": "laboratory", "c1+1": "cardiology hub"}
    open_record(page, to_play("clinic").edited("p1", tiles=upstairs | {"a1+2": "triage", "b1+2": "supply room"}))
    for part in page.locator(".cl-main :is(.cl-lobby, [data-target*='+'])").all():
        expect(part).to_be_in_viewport(ratio=0.95)
    assert page.locator(".cl-main .cl-floors svg").count() == 3


def test_without_webgl_the_clinic_in_3d_is_drawn_flat(visitor, open_page):
    visitor.context.add_init_script("""const real = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind) { return /webgl/.test(kind) ? null : real.call(this, kind) }""")  # noqa: E501
    page = open_page("clinic")
    open_record(page, to_play("clinic"))
    page.get_by_role("button", name="In 3D").click()
    plot = page.locator("[data-figure='clinic in 3D']")
    plot.scroll_into_view_if_needed()
    expect(plot).to_contain_text("Psychiatry")
    expect(plot).not_to_contain_text("WebGL")
    assert plot.locator("canvas").count() == 0

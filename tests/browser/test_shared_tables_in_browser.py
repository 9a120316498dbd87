"""Two players and a spectator, each in a browser of their own, through a server that is killed in mid-game."""

import html
import json
import re
from contextlib import ExitStack, suppress
from random import Random

import psutil
import pytest
from playwright.sync_api import expect
from plotly.offline import get_plotlyjs

import clinicplay
from clinicplay_widgets import App
from clinicplay_widgets.components.clinic_table import ClinicBoard
from clinicplay_widgets.runtime import Screen
from served import PHONE, PROJECTOR, Server, Visitor, settle, until

CLASSROOM = ("--classroom", "--address", "127.0.0.1", "--ready", 0)
# Every page is sent these, and a few cards have names that they hold by chance.
SCRIPTS = get_plotlyjs() + str(App._esm) + str(App._css)
GREEDY = clinicplay.greedy_bot()
MY_TURN = ".cp[data-busy=false] .prompt:has-text('Your turn') .controls, .cp[data-busy=false] .board [data-lit]"


class Classroom:
    def __init__(self, browser, home):
        self.folder = home
        self._browser, self._closing, self._visitors = browser, ExitStack(), []
        self._start("--port", 0)

    def _start(self, *port):
        self.server = self._closing.enter_context(Server("serve", *CLASSROOM, *port, home=self.folder))

    def open(self, link, **options):
        """In a new browser. The page's `frames_sent` are all that the server has sent it, other than static files."""
        self._visitors.append(Visitor(self._browser, **options))
        page = self._visitors[-1].context.new_page()
        page.frames_sent = frames = []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(as_text(frame))))
        answer = page.goto(link if "://" in link else f"{self.server.origin}/?token={self.server.token}{link}")
        frames.append(answer.text())
        return settle(page)

    def kill_and_restart(self, *pages):
        """No page is touched: each must find its own way back."""
        for page in pages:
            page.evaluate("window.isOld = true")
        for process in self.server.kill():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self._start()
        for page in pages:
            page.wait_for_function("!window.isOld")
            settle(page)

    def close(self):
        for visitor in self._visitors:
            visitor.close()
        output = self.server.output
        self._closing.close()
        assert "Traceback" not in output, output
        assert [fault for visitor in self._visitors for fault in visitor.faults] == []


def as_text(frame):
    text = frame if isinstance(frame, str) else frame.decode(errors="replace")
    return html.unescape(re.sub(r"\\u([0-9a-f]{4})", lambda code: chr(int(code[1], 16)), text))


def sent_to(page, secrets):
    """Those of the secrets that are in any frame that the page has been sent, or in its browser's storage."""
    frames = [*page.frames_sent, json.dumps(page.evaluate("({...localStorage})"))]
    return {secret for secret in secrets if any(secret in frame for frame in frames)}


@pytest.fixture
def room(browser, tmp_path):
    room = Classroom(browser, tmp_path)
    yield room
    room.close()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def refreshed(*seats):
    for seat in seats:
        seat.refresh()
    return seats[-1]


def up_to_date(page, seat):
    """Waits until the page shows the game as its seat's handle does."""
    seat.refresh()
    expect(page.locator(".log .event").last).to_contain_text(seat.view(seat.seat).log[-1].sentence(seat.names))
    return settle(page)


def wait_until(page, condition, what):
    until(condition, what, lambda seconds: page.wait_for_timeout(seconds * 1000))


def wait_for_a_move(page, seat):
    before = seat.turn
    wait_until(page, lambda: seat.refresh() and seat.turn != before, "the move is in the file")


def press(thing, seat):
    thing.click()
    wait_for_a_move(thing.page, seat)


def check_only_the_owner_is_sent(secrets, owner, *others):
    """The search that finds nothing in the others' frames does find each secret in its owner's."""
    wait_until(owner, lambda: sent_to(owner, secrets) == secrets, f"its owner is sent {secrets}")
    assert [sent_to(page, secrets) for page in others] == [set()] * len(others)


def hidden_cards(seat, rival):
    """The id of each card that the seat holds and the rival has never seen, and its name if no other card has it."""
    cards, known = seat.state.cards, rival.view(rival.seat).hands[seat.seat]
    hidden = [cards[card] for card in seat.view(seat.seat).hands[seat.seat] if card not in known]
    others = [" ".join((card.id, card.name)) for card in seat.state.cards.values()]
    words = (word for card in hidden for word in (card.id, card.name))
    return {word for word in words if sum(word in other for other in others) == 1 and word not in SCRIPTS}


@pytest.mark.parametrize("left_out", [19, pytest.param(0, marks=pytest.mark.thorough)])
def test_the_sabbath_days_is_played_through_a_restart_and_no_frame_holds_a_rivals_secret(room, left_out, monkeypatch):
    # The same cards each time, so that the test is steady.
    monkeypatch.setattr("secrets.randbits", Random(1).getrandbits)
    game = clinicplay.new_game("sabbath-days", rules={"artifacts_left_out": left_out})
    table = clinicplay.share(game, room.folder, advice=True)
    host = room.open(f"#shared?key={table.keys['host']}")
    links = [
        field.input_value() for field in host.get_by_label("Link for", exact=False).and_(host.locator("input")).all()
    ]
    pages = {
        "doctor": room.open(links[0]),
        "sabbath": room.open(links[1], viewport=PHONE),
        None: room.open(links[2], viewport=PROJECTOR),
    }
    host.goto("about:blank")
    seats = {"doctor": table.seat("doctor"), "sabbath": table.seat("sabbath"), None: table.spectators}
    checked, was_advised, was_restarted = set(), False, False

    while not refreshed(*seats.values()).is_over:
        mover = table.spectators.to_move
        page, seat = pages[mover], seats[mover]
        page.locator(MY_TURN).first.wait_for()
        for owner, rival in (("doctor", "sabbath"), ("sabbath", "doctor")):
            secrets = hidden_cards(seats[owner], seats[rival])
            check_only_the_owner_is_sent(secrets, pages[owner], pages[rival], pages[None])
            checked |= secrets
        if mover == "doctor" and not was_advised:
            button(page, "Advice").click()
            page.locator(".advice li").first.wait_for()
            button(page, "Log").click()
            was_advised = True
        if seat.state.round == 2 and not was_restarted:
            logs = [up_to_date(pages[each], seats[each]).locator(".duel").inner_text() for each in ("sabbath", None)]
            room.kill_and_restart(*pages.values())
            assert [pages[each].locator(".duel").inner_text() for each in ("sabbath", None)] == logs
            was_restarted = True
        if seat.state.step.name == "lay" and seat.state.round % 3 == 0:
            button(page, "All").click()
            press(page.get_by_role("button", name=re.compile(r"^Lay \d")), seat)
        else:
            press(page.locator(".controls .primary, .tray [data-lit]").first, seat)

    assert was_restarted and len(checked) > 10
    for role, page in pages.items():
        expect(page.locator(".prompt")).to_contain_text("The game is over")
        keys = {key for other, key in table.keys.items() if other != (role or "spectators")}
        assert sent_to(page, {*keys, str(table.spectators.seed)}) == set()
    with pages["sabbath"].expect_download() as download:
        button(pages["sabbath"], "Download").click()
    record = clinicplay.load(download.value.path())
    assert record.is_over and record.scores == table.spectators.scores and record.seed == table.spectators.seed
    button(pages["doctor"], "See what decided it").click()
    expect(pages["doctor"].locator("main")).to_have_attribute("data-page", "review")


def test_a_round_of_clinic_is_played_through_a_restart_with_all_choosing_at_once(room):
    ann = room.open("#clinic?new=yes")
    ann.get_by_label("Played by").last.select_option("")
    ann.get_by_label("Name").first.fill("Ann")
    button(settle(ann), "Play across devices").click()
    expect(ann.get_by_role("img", name="QR code")).to_have_count(3)
    table = clinicplay.open_shared(ann.url, room.folder)
    bo, wall = (room.open(ann.get_by_role("textbox", name=name).input_value()) for name in ("Player 2", "spectators"))
    ann.get_by_role("link", name="Play this seat").first.click()
    pages, seats = {"p1": ann, "p2": bo}, {seat: table.seat(seat) for seat in ("p1", "p2")}
    public = table.spectators

    while refreshed(*seats.values(), public).state.round < 2:
        # The last in turn order chooses first.
        mover, rival = public.awaited[-1], next(seat for seat in seats if seat != public.awaited[-1])
        page, seat = pages[mover], seats[mover]
        if len(public.awaited) == 1:
            play_as_greedy(page, seat)
            continue
        action = ("Hire", "Admit Patients", "Build")[public.state.action - 1]
        for each in pages.values():
            expect(each.locator(".prompt")).to_contain_text("must choose too")
        for each in (*pages.values(), wall):
            each.frames_sent.clear()
        press(button(page.locator(".prompt"), action), seat)
        if public.state.action == 2:
            room.kill_and_restart(ann, bo, wall)
        expect(wall.locator(".prompt")).to_contain_text(f"Waiting for {'Ann' if rival == 'p1' else 'Player 2'} to")
        expect(pages[rival].locator(".prompt")).not_to_contain_text("must choose too")
        check_only_the_owner_is_sent({f"({action.split()[0]})"}, page, pages[rival], wall)
        press(button(pages[rival].locator(".prompt"), "Build" if action == "Hire" else "Hire"), seats[rival])

    for page in (ann, bo, wall):
        expect(page.locator(".phase-track")).to_contain_text("Round 2")
    assert wall.locator(".prompt button, .board [data-lit]").count() == 0


def play_as_greedy(page, seat):
    """One decision, from the Moves tab. The page plays forced steps and parks cars by itself."""
    if ClinicBoard(Screen(list), print).automatic_move(seat):
        wait_for_a_move(page, seat)
        return
    move = GREEDY(seat.view(seat.seat), Random(0))
    button(page, "Moves").click()
    before = seat.turn
    button(page.locator(".all-moves"), seat.state.describe(move)).first.click()
    if settle(page).locator(".cl-warning").count():
        button(page, "Do it anyway").click()
    button(settle(page), "Log").click()
    assert seat.refresh() and seat.turn != before

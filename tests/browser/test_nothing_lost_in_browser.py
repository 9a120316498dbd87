"""A game survives what can happen to a page, or the page says what to do. Users' text stays text."""

import json
from pathlib import Path

from playwright.sync_api import expect

from served import Server, kernel_of, settle

DATA = Path(__file__).parent.parent / "data"
HOSTILE = "<img src=x id=h>\"'=%{y}$$<b>"
HOSTILE_NOTE = "</textarea><script>window.hacked=1</script><a id=h href=//example.invalid>=1+1</a>"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    button(page, name).click()
    settle(page)


def start(page, sabbath="", name=""):
    page.locator("[name='player sabbath']").select_option(sabbath)
    page.locator("[name='name doctor']").fill(name)
    page.get_by_label("Seed").fill("7")
    button(page, "Start the game").dblclick()
    expect(page.locator(".prompt")).to_contain_text("pick a starting square")


def play(page, move):
    press(page, "Moves")
    page.locator(".all-moves").get_by_role("button", name=move).click()
    settle(page)
    press(page, "Log")


def records(page):
    """The moves of each game that the browser has saved."""
    stored = page.evaluate("({...localStorage})")
    saved = [json.loads(text) for key, text in stored.items() if key.startswith("clinicplay:record:")]
    return sorted([move for _, move in record["moves"]] for record in saved)


def test_double_clicks_failed_uploads_full_storage_and_two_tabs(open_page):
    page = open_page("eye-spy")
    start(page)
    assert records(page) == [[]]

    # The second click of the two lands on the next player's button.
    press(page, "Moves")
    page.locator(".all-moves button").first.dblclick(delay=150)
    settle(page)
    assert records(page) == [["start e1"]]

    for data, complaint in ((b" " * 5_000_001, "larger than the limit of 5 MB"), (b"{", "not valid JSON")):
        file = {"name": "game.json", "mimeType": "application/json", "buffer": data}
        page.locator(".table-actions input[type=file]").set_input_files(file)
        expect(page.locator(".toasts")).to_contain_text(complaint)
    expect(page.locator(".prompt")).to_contain_text("Sabbath: pick")

    page.evaluate("""() => {
        for (let size = 1 << 22, count = 0; size; ) {
            try { localStorage.setItem(`${count++}`, "x".repeat(size)); } catch { size >>= 1; }
        }
    }""")
    play(page, "e10")
    expect(page.locator(".alarms")).to_contain_text("storage is full")
    assert records(page) == [["start e1"]]
    with page.expect_download() as download:
        press(page, "Download")
    assert json.loads(download.value.path().read_text(encoding="utf-8"))["moves"][1] == [1, "start e10"]
    page.evaluate("localStorage.removeItem('0')")
    press(page, "Undo")
    expect(page.locator(".alarms")).to_be_empty()
    assert records(page)[0][:2] == ["start e1", "start e10"]

    other = open_page(page.url.partition("#")[2])
    play(other, "f10")
    press(page, "Undo")
    expect(page.locator(".toasts")).to_contain_text("own copy")
    assert sorted("start f10" in moves for moves in records(page)) == [False, True]


def test_a_refresh_a_killed_kernel_and_a_restarted_server(visitor, tmp_path):
    with Server("serve", "--port", 0, home=tmp_path) as server:
        page = visitor.open(server, "eye-spy")
        start(page, sabbath="hunt")
        play(page, "e1")
        page.reload()
        expect(page.locator(".prompt")).to_contain_text("go on to the dice")
        expect(page.locator(".log")).to_contain_text("The Doctor starts on e1.")
        log = page.locator(".log").inner_text()

        server.kernels()[kernel_of(page)].kill()
        expect(page.locator(".alarms")).to_contain_text("Your games are saved in this browser")
        button(page, "Reload").click()
        expect(page.locator(".alarms")).to_be_empty()
        expect(page.locator(".log")).to_have_text(log, use_inner_text=True)
        page.close()

    with Server("serve", "--port", server.port, home=tmp_path) as server:
        page = visitor.open(server, "home")
        page.get_by_role("link", name="Resume").click()
        expect(page.locator(".log")).to_have_text(log, use_inner_text=True)


def test_hostile_names_and_notes_stay_text_and_a_click_cannot_cut_in_on_a_bot(open_page):
    page = open_page("eye-spy")
    start(page, sabbath="hunt", name=HOSTILE)

    def assert_harmless():
        assert page.evaluate("[window.hacked, document.getElementById('h')]") == [None, None]

    # Two clicks with no repaint between them: the second arrives while Sabbath's bot is thinking.
    press(page, "Moves")
    page.evaluate("for (const choice of document.querySelectorAll('.all-moves button')) choice.click()")
    expect(page.locator(".prompt")).to_contain_text(f"{HOSTILE}: use")
    assert [move for move in records(page)[0] if move in ("start e1", "start f1")] == ["start e1"]

    press(page, "Timeline")
    page.get_by_label("Your note").fill(HOSTILE_NOTE)
    page.get_by_label("Your note").blur()
    expect(page.locator(".notes")).to_contain_text(HOSTILE_NOTE)
    assert_harmless()
    press(page, "Log")
    expect(page.locator(".log")).to_contain_text(f"{HOSTILE} starts on e1.")
    for plot in page.locator("[data-figure]").all():
        plot.scroll_into_view_if_needed()
        expect(plot).to_have_attribute("data-drawn", plot.get_attribute("data-version"))
    expect(page.locator("[data-figure] .legendtext", has_text=HOSTILE).first).to_be_visible()
    assert_harmless()

    page.get_by_role("link", name="clinicplay: Home").click()
    expect(page.locator(".saved-games")).to_contain_text(HOSTILE)
    assert_harmless()

    page.evaluate("location.hash = 'rule-set?game=eye-spy'")
    limit = page.get_by_label("Hand limit", exact=True)
    limit.fill("99")
    limit.blur()
    expect(page.locator(".toasts")).to_contain_text("Not changed")
    expect(limit).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Cards drawn").first.fill("2")
    page.get_by_label("Cards drawn").first.blur()
    expect(page.locator(".setting.changed")).to_contain_text("Cards drawn")
    expect(page.locator(".toasts")).to_contain_text("Not changed")
    expect(limit).to_have_value("99")
    press(page, "Put it back")
    expect(limit).to_have_value("9")
    expect(page.locator(".toasts")).to_be_empty()


def test_release_1_s_storage_is_resumed_a_note_outlives_a_reload_and_all_is_backed_up(open_page):
    kept = json.loads((DATA / "format-1/browser-storage.json").read_text(encoding="utf-8"))
    record = json.loads((DATA / "release-1/091-clinic-greedy.json").read_text(encoding="utf-8"))
    label = json.loads(kept["game:020ea149"]) | {"id": "c1", "game": "clinic", "bots": {}}
    kept |= {"record:c1": json.dumps(record | {"current": 60}), "game:c1": json.dumps(label)}
    page = open_page("home")
    page.evaluate(
        "kept => Object.entries(kept).forEach(([key, text]) => localStorage[`clinicplay:${key}`] = text)", kept
    )
    page.reload()
    page.locator("[data-key=c1]").get_by_role("link", name="Resume").click()
    expect(page.locator(".table-notes")).to_contain_text("Revision 1 of the rules")
    press(page, "Moves")
    page.locator(".prompt button:has-text('show me'), .all-moves button").first.click()
    settle(page).locator(".all-moves button").last.click()
    saved = json.loads(settle(page).evaluate("localStorage['clinicplay:record:c1']"))
    assert saved["revision"] == 1 and saved["current"] != 60
    assert saved["moves"][: len(record["moves"])] == record["moves"]

    page.locator(".prompt .citation").first.click()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    assert page.url.endswith("#clinic?game=c1")

    # The page is reloaded in the same instant as the typing, so the kernel never hears of it.
    press(page, "Timeline")
    with page.expect_navigation():
        page.get_by_label("Your note").evaluate("""note => {
            note.value = "Half a thought";
            note.dispatchEvent(new Event("input", { bubbles: true }));
            location.reload();
        }""")
    press(page, "Timeline")
    expect(page.get_by_label("Your note")).to_have_value("Half a thought")

    page.get_by_role("link", name="clinicplay: Home").click()
    with page.expect_download() as download:
        press(page, "Download everything")
    before = page.evaluate("({...localStorage})")
    page.evaluate("localStorage.clear()")
    page.reload()
    expect(button(page, "Download everything")).to_be_disabled()
    page.get_by_label("Restore from a file").set_input_files(download.value.path())
    expect(page.locator(".saved-games li")).to_have_count(2)
    after = page.evaluate("({...localStorage})")
    assert after.keys() == before.keys() and after["clinicplay:record:c1"] == before["clinicplay:record:c1"]

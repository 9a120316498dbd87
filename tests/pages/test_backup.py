"""One download, and one upload, of all that the browser keeps."""

import json
from pathlib import Path

import pytest

import clinicplay
from page_driver import Driver


def browser_with_work(hand_limit=7):
    tab = Driver("#home")
    game = clinicplay.new_game("eye-spy", seed=7)
    game.names = {"doctor": "Zoë 🎲"}
    game_id = tab.app.games.add(game)
    tab.app.rules.replace({"hand_limit": hand_limit})
    tab.go("#home")
    return tab, game_id


def downloaded(tab):
    tab.go("#home")
    tab.click("Download everything")
    return tab.downloads[-1]


def test_a_fresh_browser_gets_all_that_the_first_kept():
    old, _ = browser_with_work()
    new = Driver()
    new.upload("Restore", *downloaded(old))
    assert new.storage == old.storage
    assert new.notices == "Restored 1 game and your other work."
    assert "Zoë 🎲" in new.text
    new.upload("Restore", *downloaded(old))
    assert (new.storage, new.notices) == (old.storage, "This browser already has it all.")


def test_a_game_played_on_since_the_download_is_kept_beside_the_file_s():
    tab, game_id = browser_with_work()
    file = downloaded(tab)
    tab.go(f"#eye-spy?game={game_id}")
    tab.click_target("e1")
    tab.go("#home")
    for _ in range(2):
        tab.upload("Restore", *file)
    lengths = {saved.origin: len(tab.app.games.load(saved.id).timeline.nodes) for saved in tab.app.games.all()}
    assert lengths == {"": 2, "As it was in a restored file": 1}
    assert len(tab.app.games.all()) == 2


@pytest.mark.parametrize(("answer", "hand_limit"), [("Use the file’s", 7), ("Keep this browser’s", 5)])
def test_a_rule_set_that_differs_waits_for_a_choice(answer, hand_limit):
    tab, _ = browser_with_work(5)
    tab.upload("Restore", *downloaded(browser_with_work(7)[0]))
    assert "differ in these: rule set" in tab.text
    assert tab.app.rules.of("eye-spy").hand_limit == 5
    tab.click(answer)
    assert tab.refreshed().app.rules.of("eye-spy").hand_limit == hand_limit


def clashing():
    """A browser that has restored a file with another game, another rule set and another clinic."""
    (tab, _), (other, _) = browser_with_work(5), browser_with_work(7)
    for each, person in (tab, "nurse"), (other, "red doctor"):
        each.go("#business")
        each.click(f"Add {person} in room A")
        each.go("#home")
    before = dict(tab.storage)
    tab.upload("Restore", *downloaded(other))
    return tab, before


def test_each_clash_is_named_and_decided_by_itself():
    tab, _ = clashing()
    tab.click("Use the file’s: the clinic in the Business calculator")
    tab.click("Done")
    tab.go("#business")
    assert tab.html.find(attrs={"aria-label": "Remove red doctor in room A"})
    assert tab.app.rules.of("eye-spy").hand_limit == 5


def test_a_restore_is_undone_whole_even_after_a_reload():
    tab, before = clashing()
    tab.click("Use the file’s: rule set")
    tab = tab.refreshed()
    tab.click("Undo the restore")
    tab.click("Done")
    assert tab.storage == before


def test_a_second_file_does_not_lose_what_the_first_replaced():
    tab, _ = clashing()
    tab.click("Use the file’s: rule set")
    tab.upload("Restore", "more.json", json.dumps({"format": 1, "browser_storage": {"print/paper": '"Letter"'}}))
    tab.refreshed().click("Keep this browser’s: rule set")
    assert tab.refreshed().app.rules.of("eye-spy").hand_limit == 5


def test_undoing_keeps_a_restored_game_that_has_been_played_on():
    old, game_id = browser_with_work()
    tab = Driver()
    tab.upload("Restore", *downloaded(old))
    tab.go(f"#eye-spy?game={game_id}")
    tab.click_target("e1")
    tab.go("#home")
    tab.click("Undo the restore")
    assert "is kept" in tab.notices and tab.storage.keys() == {f"game:{game_id}", f"record:{game_id}"}


@pytest.mark.parametrize("release", ["format-1", "release-2"])
def test_all_that_a_release_stored_has_a_name_and_can_be_restored_over_other_work(release):
    stored = json.loads((Path(__file__).parents[1] / "data" / release / "browser-storage.json").read_text("utf-8"))
    stored = {key.removeprefix("clinicplay:"): text for key, text in stored.items()}
    tab = Driver(storage={key: "0" for key in stored if not key.startswith(("game:", "record:"))})
    tab.upload("Restore", "old.json", json.dumps({"format": 1, "browser_storage": stored}))
    titles = [title.text for title in tab.html.select("#restored b")]
    assert titles and not [title for title in titles if "kept as" in title or "entries on" in title]
    for title in titles:
        tab.click(f"Use the file’s: {title}")
    assert all(tab.storage[key] == text for key, text in stored.items() if not key.startswith("game:"))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("{", "not valid JSON"),
        ("[]", "not a file from Download everything"),
        (clinicplay.new_game("eye-spy").record().text(), "record of one game"),
        (json.dumps({"format": 9, "browser_storage": {}}), "newer"),
        (json.dumps({"format": 1, "browser_storage": {"rules": 5}}), "rules"),
    ],
    ids=range(5),
)
def test_another_file_is_refused_and_changes_nothing(text, complaint):
    tab, _ = browser_with_work()
    before = dict(tab.storage)
    tab.upload("Restore", "mine.json", text)
    assert tab.notices.startswith("mine.json: ") and complaint in tab.notices
    assert tab.storage == before

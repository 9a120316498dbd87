"""One download, and one upload, of all that the browser keeps."""

import json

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

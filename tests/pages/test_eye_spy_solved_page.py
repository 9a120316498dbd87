from page_driver import Driver

# With no cards, equal leaders and one turn, a Doctor who can enter the Cloister Room wins 46 fights in 91 there.
ONE_FIGHT = {"cards_drawn": 0, "turn_limit": 1}


def solved(changes, page=None):
    page = page or Driver("#home")
    page.page.app.rules.replace(changes)
    page.go("#eye-spy-solved")
    page.wait()
    return page


def shown(page, square):
    return page.html.select_one(f"[data-target={square}] > text").text


def test_the_map_follows_either_pawn():
    page = solved(ONE_FIGHT)
    # ES-A1: a Doctor who shares the room with Sabbath has yet to beat him.
    assert [shown(page, square) for square in ("e10", "e9", "e8", "e7")] == ["51", "51", "5", "0"]
    page.click_target("a1")
    assert [shown(page, square) for square in ("e9", "e8")] == ["100", "10"]
    page.click("Place the Doctor")
    assert "It is 0% on every square." in page.text
    page.click_target("e9")
    assert "Sabbath stands best on e10 or f10, which holds the Doctor to 51%." in page.text


def test_the_map_follows_the_rule_set_and_says_what_it_cannot_follow():
    page = solved({"turn_limit": 3})
    page.fill("Turn", 3)
    page.fill("Turn", 4)
    assert "from 1 to 3" in page.notices
    assert "Not modelled" not in page.text
    page.go("#home")
    solved(ONE_FIGHT | {"board_size": 4, "teleports": True}, page)
    assert len(page.html.select(".map [data-target]")) == 16
    assert "Sabbath on b4, as turn 1 begins" in page.text
    assert "Not modelled: Optional rule: room cards teleport the Doctor" in page.text

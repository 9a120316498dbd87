from playwright.sync_api import expect

import clinicplay
from served import PHONE


def test_advice_comes_at_the_table_and_a_choice_is_tried(open_page, tmp_path):
    game = clinicplay.new_game("clinic", players=1, seed=7)
    game.next_phase()
    game.play("choose build")
    game.save(tmp_path / "game.json")
    page = open_page("clinic")
    page.locator("input[type=file]").first.set_input_files(tmp_path / "game.json")
    page.get_by_role("button", name="Advice").click()
    choices = page.locator(".advice > ol > li")
    expect(choices.first).to_be_in_viewport()
    expect(page.locator(".advice")).to_contain_text("1 more queue point")
    page.locator(".advice").get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("button", name="Think longer")).to_be_visible()
    page.set_viewport_size(PHONE)
    page.get_by_role("button", name="Try: Build an entrance").scroll_into_view_if_needed()
    page.get_by_role("button", name="Try: Build an entrance").click()
    expect(page.get_by_text("build up to 1 more component").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

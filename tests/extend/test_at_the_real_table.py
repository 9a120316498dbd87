"""An expansion from a cell in the sheets, Game night, the rule finder and the rule set's forms."""

import json

import pytest

import clinicplay
from cafe import Cafe
from clinicplay import extend as x
from clinicplay.clinic.expansions.registry import unregister
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.reference.finder import by_topic, find
from clinicplay.reference.sheets.expansion_lines import lines_of
from clinicplay_widgets import RuleEditor
from page_driver import Driver, WidgetDriver


def evening(**choices):
    return {"game-night": json.dumps(choices)}


def test_it_is_drawn_has_its_lines_under_a_house_rule_and_is_played():
    x.register(Cafe)
    tab = Driver("#rule-set?find=coffee", evening(cards=1))
    tab.fill("A patient cured by coffee pays", 40)
    tab.go("#game-night")
    for box in ("Base game", "The Extension", "2nd", "3rd", "4th", "6th", "Box not known"):
        tab.fill(box, False)
    tab.click("Draw")
    assert "Café (Your own) Barista, lounge and coffee machine." in tab.text_of(".printout")
    assert "An espresso cures a patient for $40†. CAFE-2" in tab.text_of(".printout")
    tab.click("Play it here")
    game = tab.page.controller.game
    assert (game.options.expansions, game.rules.coffee_fee) == (("cafe",), 40)


def test_a_list_and_a_rule_set_that_name_it_outlive_its_kernel():
    x.register(Cafe)
    tab = Driver("#game-night", {"rules": '{"coffee_fee": 40}'} | evening(cards=1))
    tab.upload("Use my own list", "ours.csv", "title,boxes,playable\nCafé,Ours,yes\n")
    tab.click("Draw")
    assert "Plays here" in tab.text_of(".module")
    unregister("cafe")
    tab = tab.refreshed()
    assert "Table only" in tab.text_of(".module")
    tab.go("#rule-set?find=helipad")
    tab.fill("Price of a helipad", 4)
    assert tab.app.rules.changes == {"coffee_fee": 40, "helipad_price": 4}


def test_a_game_without_it_opens_without_it_though_the_rule_set_had_its_settings(tmp_path):
    x.register(Cafe)
    rules = Driver("#home", {"rules": '{"coffee_fee": 40, "rounds": 2}'}).app.rules.of("clinic")
    clinicplay.new_game("clinic", rules=rules).save(tmp_path / "game.json")
    unregister("cafe")
    assert clinicplay.load(tmp_path / "game.json").rules.differences() == {"rounds": 2}


def test_the_finder_learns_its_rules_and_forgets_them():
    assert find("espresso").rules == []
    x.register(Cafe)
    assert find("what does an espresso pay?").rules[0].id == "CAFE-2"
    assert [rule.id for rule in find("cafe-4").rules] == ["CAFE-4"]
    assert len(by_topic()["Café"]) == 5
    assert "who is paid $2" in Driver("#rules?q=barista+salary").text_of(".entry")
    unregister("cafe")
    assert find("espresso").rules == []


def test_the_rule_editor_has_its_settings():
    x.register(Cafe)
    editor = RuleEditor("clinic", settings=["barista_salary"])
    WidgetDriver(editor).fill("The barista's salary", 5)
    assert clinicplay.new_game("clinic", expansions=[Cafe], rules=editor.value).rules.barista_salary == 5


def filled(*lines, players=3):
    expansion = x.register(type("Cafe", (Cafe,), {"sheet": lines}))
    return lines_of(expansion, ClinicRules(), players)["setup"].text


def test_a_sheet_line_can_count_add_multiply_and_wait_for_a_player_count():
    counting = x.SheetLine("setup", "{players:cup}, {barista_salary*players:bean} and ${coffee_fee+players}.")
    few = x.SheetLine("setup", "Few.", when={"players": [1, 2]})
    assert filled(counting, few) == "3 cups, 6 beans† and $53†."
    assert filled(counting, few, players=1) == "1 cup, 2 beans† and $51†. Few."


def test_a_sheet_line_that_cannot_be_filled_in_is_named():
    with pytest.raises(x.BrokenExpansion, match=r'Cafe: the sheet line "\{coffee_fee\[1\]\}"'):
        filled(x.SheetLine("setup", "{coffee_fee[1]}"))

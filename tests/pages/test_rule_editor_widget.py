import ipywidgets
import numpy as np
import pytest

import clinicplay
from clinicplay.core.errors import BadInput
from clinicplay_widgets import RuleEditor
from page_driver import WidgetDriver


def shown(view):
    return {row["data-key"]: row.select_one("input").get("value") for row in view.html.select(".setting")}


def test_what_is_typed_becomes_the_value_and_is_observed():
    editor, heard = RuleEditor("sabbath-days"), []
    editor.observe(lambda change: heard.append(change["new"]), "value")
    view = WidgetDriver(editor)
    assert editor.value == {}
    view.fill("Hand limit", 7)
    view.fill("Hand limit", 99)
    assert "“Hand limit”" in view.notices
    view.click("Put back: Hand limit")
    assert heard == [{"hand_limit": 7}, {}]


def test_a_value_set_in_python_is_checked_tidied_and_shown():
    editor = RuleEditor("clinic", settings=["Starting money", "rounds"])
    view = WidgetDriver(editor)
    editor.value = {"starting_money": np.int64(20), "rounds": 6}
    assert editor.value == {"starting_money": 20}
    assert shown(view) == {"starting_money": "20", "rounds": "6"}
    with pytest.raises(BadInput, match="rounds"):
        editor.value = {"rounds": 0}
    assert editor.value == {"starting_money": 20}
    editor.value = {}
    assert shown(view)["starting_money"] == "15"


def test_linked_editors_follow_each_other_and_keep_their_own_radio_buttons():
    first, second = (RuleEditor("eye-spy", settings=["tie", "steps"]) for _ in range(2))
    ipywidgets.link((first, "value"), (second, "value"))
    views = WidgetDriver(first), WidgetDriver(second)
    views[0].fill("Steps on a roll of 1 to 9", 2)
    assert (second.value, shown(views[1])["steps"]) == ({"steps": 2}, "2")
    assert len({view.html.select_one("[type=radio]")["name"] for view in views}) == 2


def test_interact_takes_it_as_a_control():
    editor, heard = RuleEditor("eye-spy", settings="steps"), []
    ipywidgets.interactive(lambda rules: heard.append(rules), rules=editor)
    editor.value = {"steps": 3}
    assert heard[-1] == {"steps": 3}


def test_a_confirmed_default_is_in_the_rules_but_not_in_the_value():
    editor = RuleEditor("clinic", settings=["helipad_price"])
    WidgetDriver(editor).click("My board says the same")
    assert (editor.value, editor.rules.provenance_of("helipad_price")) == ({}, "yours")


def test_it_starts_from_a_games_rules_and_leaves_the_game_alone():
    game = clinicplay.new_game("eye-spy", rules={"steps": 2})
    editor = RuleEditor(game)
    WidgetDriver(editor).fill("Hand limit", 7)
    assert (editor.value, game.rules.hand_limit) == ({"steps": 2, "hand_limit": 7}, 9)


@pytest.mark.parametrize(
    ("arguments", "cause"), [({"game": "klinic"}, '"clinic"'), ({"game": "clinic", "settings": ["ronds"]}, '"rounds"')]
)
def test_a_slip_is_named(arguments, cause):
    with pytest.raises(BadInput, match=cause):
        RuleEditor(**arguments)

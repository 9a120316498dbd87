"""A Doctor Who card can have an ability that is written in a cell."""

import pandas as pd
import pytest

import clinicplay
from clinicplay import extend
from clinicplay_widgets import Board
from page_driver import WidgetDriver

CELL = """
from clinicplay import extend

class Sacrifice(extend.Ability):
    name, text = "sacrifice", "Discard another card, and add twice its power"

    def targets(self, side, rival):
        return [(card,) for card in side.hand]

    def use(self, side, rival, cards):
        side.discard(cards[0])
        side.added += 2 * cards[0].power
        return "{who} gives up {cards} for twice its power."
"""
CARDS = pd.DataFrame(
    [
        ("doctor", "Doctor", 5, "leader", ""),
        ("doctor", "Gambit", 1, "event", "sacrifice"),
        ("doctor", "Knight", 3, "creature", ""),
        ("doctor", "Rook", 5, "creature", ""),
        ("sabbath", "Sabbath", 5, "leader", ""),
        ("sabbath", "Ape", 2, "creature", ""),
        ("artifact", "Eye", 0, "artifact", ""),
    ],
    columns=["deck", "name", "power", "kind", "ability"],
)


@pytest.fixture(scope="module")
def sacrifice():
    cell = {"__name__": "__main__"}
    exec(CELL, cell)
    return cell["Sacrifice"]


def started(ability, name="sabbath-days"):
    return clinicplay.new_game(name, cards=CARDS, abilities=[ability], seed=1)


def test_it_is_listed_played_and_logged_under_its_own_rule(sacrifice):
    game = started(sacrifice)
    assert set(map(str, game.legal_moves())) == {"ready", "use gambit knight", "use gambit rook"}
    assert game.refusal("use gambit ape").rule == "SACRIFICE"
    game.dice = "manual"
    for move in ("use gambit rook", "roll 2"):
        game.play(move)
    used, rolled = game.log[-2:]
    assert (used.rule, str(used)) == ("SACRIFICE", "The Doctor gives up Rook for twice its power.")
    assert rolled.facts["score"] == 2 + 5 + 2 * 5


def test_it_is_played_by_clicks(sacrifice):
    game = started(sacrifice)
    board = WidgetDriver(Board(game))
    board.click_target("card:gambit")
    assert "add twice its power" in board.text
    board.click_target("card:knight")
    assert "The Doctor gives up Knight for twice its power." in map(str, game.log)


def test_a_record_names_it_and_opens_only_when_it_is_supplied(sacrifice, tmp_path):
    game = started(sacrifice)
    game.play("use gambit rook")
    game.save(tmp_path / "game.json")
    with pytest.raises(clinicplay.BadInput, match=r"sacrifice.*abilities="):
        clinicplay.load(tmp_path / "game.json")
    assert clinicplay.load(tmp_path / "game.json", abilities=[sacrifice]).log == game.log


@pytest.mark.parametrize("name", ["sabbath-days", "eye-spy"])
def test_it_reaches_worker_processes(sacrifice, name):
    asked = {"cards": CARDS, "abilities": [sacrifice], "bots": "random", "games": 6, "seed": 1}
    here, there = (clinicplay.simulate(name, jobs=jobs, rules={}, **asked).games for jobs in (1, 2))
    assert here.equals(there)


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"name": "recover-any"}, 'Trick: the name "recover-any" is taken'),
        ({"text": None}, "Trick needs a text"),
        ({"rule": "SD-1"}, 'the rule id "SD-1" is taken'),
        ({"use": lambda self, side, rival, cards: 1 / 0}, "Trick.use failed with ZeroDivisionError"),
        ({"use": lambda self, side, rival, cards: None}, "Trick.use should return a sentence"),
    ],
)
def test_a_mistake_in_one_is_named(members, message):
    sound = {"name": "trick", "text": "Do a trick", "use": lambda self, side, rival, cards: "{who} does a trick."}
    trick = type("Trick", (extend.Ability,), sound | members)
    with pytest.raises(clinicplay.BadInput, match=message):
        cards = CARDS.replace("sacrifice", "trick")
        clinicplay.new_game("sabbath-days", cards=cards, abilities=[trick], seed=1).play("use gambit")

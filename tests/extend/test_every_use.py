"""An expansion from outside the package goes wherever ours do. Its figures are worked by hand from its five rules."""

import pickle
import re
from pathlib import Path

import pytest

import clinicplay
from cafe import Cafe
from clinicplay import extend
from clinicplay_widgets import Board, Table
from page_driver import Driver, WidgetDriver

POSITION = """
expansions = ["cafe"]
entrances = ["a1 south"]
coffee_machines = ["a1"]
beans = 1

[tiles]
a1 = "psychiatry hub"
b1 = "treatment room"
c1 = "supply room"
a2 = "lounge"

[people]
a1 = ["barista"]
a2 = ["nurse"]
"psychiatry pre-admissions" = ["red patient"]
"""
WALKS = ("move barista a1 b1", "move red-patient psychiatry-pre-admissions b1", "done")
COFFEE = "serve-coffee b1 red-patient"


@pytest.fixture
def position(tmp_path):
    (tmp_path / "cafe.toml").write_text(POSITION)
    return clinicplay.load_position(tmp_path / "cafe.toml", expansions=[Cafe])


def played(position, *moves, **options):
    game = clinicplay.new_game("clinic", position=position, seed=1, **options)
    for move in moves:
        game.play(move)
    return game


def me(game):
    return game.view().players["p1"]


def test_its_figure_module_and_fitting_count_in_a_position(position):
    totals = position.totals()
    # Salaries: barista 2, nurse 1. Upkeep: 4 modules. Score: barista 3, nurse 1, lounge 4, red patient -8.
    assert (totals.salaries, totals.upkeep, totals.final_score) == (3, 4, 0)
    assert position.routes("barista", "a1", "c1")[0].time == 2


def test_its_treatment_bonus_setting_and_admin_decision_are_played(position):
    game = played(position, *WALKS, COFFEE, rules={"coffee_fee": 40})
    assert me(game).money == 15 + 40 + 1
    assert [event.rule for event in game.log[-2:]] == ["CAFE-2", "CAFE-4"]
    while game.state.phase != "Admin":
        game.play(game.legal_moves()[-1] if game.state.phase == "Patient Care" else game.legal_moves()[0])
    assert list(map(str, game.legal_moves())) == ["buy-beans", "done"]


def test_its_supply_runs_out(position):
    game = played(position).edited("p1", add={"b1": ["white patient", "nurse"]})
    for move in (*WALKS, COFFEE):
        game.play(move)
    game.play(game.legal_moves()[0])
    assert game.refusal("serve-coffee b1 white-patient").rule == "CAFE-2"


def test_its_components_are_built_by_the_base_rules_and_its_own():
    game = clinicplay.new_game("clinic", players=1, expansions=[Cafe], seed=1)
    while game.legal_moves()[0].verb != "choose":
        game.step()
    game = game.edited("p1", money=10)
    game.play("choose build")
    hub = next(space for space, tile in me(game).tiles.items() if tile.endswith("hub"))
    room = next(space for space, tile in me(game).tiles.items() if tile == "treatment room")
    assert game.refusal(f"build coffee-machine {room}").rule == "CAFE-4"
    assert game.refusal("build lounge d3+1").rule == "BUILD-5"
    game.play(f"build coffee-machine {hub}")
    game.play(f"build lounge {hub}+1")
    assert (me(game).money, me(game).tiles[f"{hub}+1"]) == (10 - 1 - 3, "lounge")


def test_a_record_names_it_and_opens_only_when_it_is_supplied(position, tmp_path):
    game = played(position, *WALKS, COFFEE, rules={"coffee_fee": 40})
    game.save(tmp_path / "game.json")
    assert "ServeCoffee" not in (tmp_path / "game.json").read_text()
    with pytest.raises(clinicplay.BadInput, match=r"cafe.*expansions="):
        clinicplay.load(tmp_path / "game.json")
    for twin in (clinicplay.load(tmp_path / "game.json", expansions=[Cafe]), pickle.loads(pickle.dumps(game))):
        assert (twin.log, twin.rules.coffee_fee, me(twin).money) == (game.log, 40, 56)


def test_a_position_is_saved_with_its_keys(position, tmp_path):
    played(position, *WALKS, COFFEE).position("p1").save(tmp_path / "after.toml")
    text = (tmp_path / "after.toml").read_text()
    assert "beans = 0" in text and "coffee_machines" in text and "lounge" in text


def test_the_planner_finds_its_treatment_and_proves_nothing(position):
    plan = clinicplay.plan(position, goal="income")
    assert (plan.income, plan.optimal) == (51, False)
    assert COFFEE in map(str, plan.moves)


@pytest.mark.parametrize("bot", ["greedy", "expert"])
def test_the_bots_use_its_treatment(position, bot):
    game = played(position)
    while game.state.phase in ("Move", "Patient Care"):
        game.step(bot=bot)
    assert sum(event.changes["money"] for event in game.log if event.rule in ("CAFE-2", "CAFE-4")) == 51


def test_it_is_drawn_and_played_on_the_widgets(position):
    game = played(position)
    assert "Barista" in game._repr_html_() and "lounge" in position._repr_html_().lower()
    board = WidgetDriver(Board(game))
    board.click_target("person:barista@a1")
    board.click_target("b1", twice=True)
    assert me(game).people["b1"] == ["barista"]
    for move in WALKS[1:]:
        game.play(move)
    table = WidgetDriver(Table(game))
    assert "Serve coffee to the red patient on b1" in table.text
    assert clinicplay.figure(game, "3d").data


def test_it_is_in_the_lab_and_the_business_calculator():
    extend.register(Cafe)
    lab = Driver("#movement-lab?tab=draw")
    lab.upload("Open a file", "cafe.toml", POSITION.encode())
    assert "Beans" in lab.text and not lab.notices
    lab.click("Best plan")
    lab.click("Find the best plan")
    lab.wait()
    assert "$51" in lab.text

    calculator = Driver("#business")
    calculator.fill("Café", True)
    calculator.click("Add red patient in room A")
    calculator.click("Add Barista in room A")
    calculator.wait()
    assert calculator.text_of(".summary b").startswith("$50 ")


def test_it_is_in_the_rule_finder():
    extend.register(Cafe)
    finder = Driver("#rules?q=espresso")
    assert "CAFE-2" in finder.text


def test_it_reaches_worker_processes():
    asked = {"players": 1, "expansions": [Cafe], "games": 4, "seed": 1, "rules": {"rounds": 2}}
    here, there = (clinicplay.simulate("clinic", jobs=jobs, **asked).games for jobs in (1, 2))
    assert here.equals(there)


def test_its_lines_are_on_the_game_night_sheet():
    extend.register(Cafe)
    page = Driver("#game-night")
    page.fill("Only modules that clinicplay can play", True)
    page.fill("Cards", 11)  # our ten, and this
    page.click("Draw")
    assert "An espresso cures a patient for $50†." in page.text


def test_the_manual_names_all_that_the_interface_offers():
    manual = (Path(__file__).parents[2] / "docs" / "expansions.md").read_text(encoding="utf-8")
    offered = [*extend.__all__, *(name for name in vars(extend.Expansion) if not name.startswith("_"))]
    assert [name for name in offered if not re.search(rf"[`.]{name}\b", manual)] == []
    assert all(hasattr(extend, name) for name in extend.__all__)


class Kiosk(extend.Module):
    name, title, rule = "kiosk", "kiosk", "KIOSK-1"


class Kiosks(extend.Expansion):
    name, title, components = "kiosks", "Kiosks", (Kiosk(),)
    catalogue = "[KIOSK-1]\ntext = 'As Patient Care begins, a kiosk earns $10 for each patient.'"

    def care_begins(self, state, player):
        if player.layout.spaces_with(Kiosk()):
            state.earn("KIOSK-1", player, "{who} sells sweets.", 10 * len(player.every(extend.PATIENT)))


@pytest.mark.parametrize("bot", ["greedy", "expert"])
def test_the_bots_build_a_module_that_pays_only_through_a_hook(bot):
    game = clinicplay.new_game("clinic", players=1, seed=3, expansions=[Kiosks], rules={"rounds": 2})
    while game.step(bot):
        pass
    assert "kiosk" in game.view().players["p1"].tiles.values()

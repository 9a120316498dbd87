"""An expansion from a cell in records, positions, edits, experiments and environments."""

import pickle
import subprocess
import sys

import cloudpickle
import pytest
from pettingzoo.test import api_test

import clinicplay
from clinicplay import extend
from clinicplay.clinic.expansions.registry import unregister
from clinicplay.clinic.positions import edits
from clinicplay.simulation.notes import NoEffect
from random_play import play_on

CELL = """
from clinicplay import extend

class ShopRules(extend.RuleSet):
    shop_fame: extend.Amount = extend.setting(4, "Popularity of a gift shop", "SHOP-1")

class Shop(extend.Module):
    name, title, rule = "gift-shop", "gift shop", "SHOP-1"

class Florist(extend.Role):
    name = title = "florist"

class GiftShops(extend.Expansion):
    name, title = "gift-shops", "Gift Shops"
    catalogue = {"SHOP-1": "A gift shop is a special module that scores at the end."}
    settings, components, roles = ShopRules, (Shop(),), (Florist(),)

    def score_lines(self, state, player):
        shops = player.layout.spaces_with("gift-shop")
        return [extend.Line("SHOP-1", "a gift shop", state.rules.shop_fame) for _ in shops]
"""
POSITION = """expansions = ["gift-shops"]
round = 6
entrances = ["a1 south"]
[tiles]
a1 = "psychiatry hub"
a2 = "Gift Shop"
[people]
a2 = ["florist"]
"""


@pytest.fixture
def shops():
    exec(CELL, cell := {"__name__": "__main__"})
    yield cell["GiftShops"]
    extend.register(cell["GiftShops"])
    unregister("gift-shops")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "shop.toml").write_text(POSITION)
    return tmp_path / "shop.toml"


def test_a_record_names_the_class_that_it_needs(shops, tmp_path):
    game = clinicplay.new_game("clinic", players=1, expansions=[shops], rules={"shop_fame": 7}, seed=1)
    game.next_phase("random")
    game = play_on(game.edited(tiles={"d3": "gift shop"}, add={"d3": ["florist"]}), 10)
    game.save(tmp_path / "game.json")
    with pytest.raises(clinicplay.BadInput, match=r'needs the expansion "gift-shops".*expansions='):
        clinicplay.load(tmp_path / "game.json")
    again = clinicplay.load(tmp_path / "game.json", expansions=[shops])
    assert (again.view("p1"), again.rules.shop_fame) == (game.view("p1"), 7)
    assert again.position().file.tiles["d3"] == "gift shop"


def test_a_position_names_the_class_that_it_needs(shops, path, tmp_path):
    with pytest.raises(clinicplay.BadInput, match=r'expansion "gift-shops".*give its class'):
        clinicplay.load_position(path)
    (tmp_path / "house.toml").write_text("shop_fame = 9")
    position = clinicplay.load_position(path, tmp_path / "house.toml", expansions=[shops])
    assert position.totals().final_score == 9
    assert edits.with_component(position, "gift-shop", ["d3"]).totals().final_score == 18
    assert edits.with_expansion(position, "gift-shops", False).file.tiles == {"a1": "psychiatry hub"}


def test_its_settings_are_compared_and_swept_in_other_processes(shops, path):
    def idle(view, rng):
        return view.legal_moves()[-1]

    run = {"bots": idle, "games": 2, "position": path, "expansions": [shops]}
    assert clinicplay.sweep("clinic", {"shop_fame": [0, 5]}, jobs=1, **run).table.mean_score.diff()[1] == 5
    game = clinicplay.new_game("clinic", position=path)
    variants = {"famous": {"shop_fame": 10}, "two": game.edited(tiles={"d3": "gift shop"})}
    assert clinicplay.compare(game, variants, idle, 2, jobs=2).table.score_change.tolist()[1:] == [6, 4]
    with pytest.warns(NoEffect, match="a setting of Gift Shops, which is not in play"):
        clinicplay.compare("clinic", {"shop_fame": 1}, "random", 1, players=1, jobs=1)


def test_a_study_counts_its_module_opens_without_it_and_notices_a_change_in_it(shops, tmp_path):
    def builder(view, rng):
        wanted = [move for move in view.legal_moves() if move[1:2] in (("gift-shop",), ("build",))]
        return rng.choice(wanted or view.legal_moves())

    def study(expansion, **how):
        run = {"players": 1, "rules": {"rounds": 1}, "jobs": 1, "keep": tmp_path / "study.json"}
        return clinicplay.simulate("clinic", builder, 2, expansions=[expansion], **run, **how)

    results = study(shops)
    built = sum(list(results.replay(row).position().file.tiles.values()).count("gift shop") for row in range(2))
    assert results.usage.set_index("name").uses["gift shop"] == built > 0
    unregister("gift-shops")
    opened = clinicplay.load_results(tmp_path / "study.json")
    assert opened.table.equals(results.table) and "gift shop" in set(opened.usage.name)
    with pytest.raises(clinicplay.BadInput, match="gift-shops"):
        opened.replay(0)
    exec(CELL, cell := {"__name__": "__main__"})
    assert study(cell["GiftShops"], progress=pytest.fail).games.equals(results.games)
    exec(CELL.replace("state.rules.shop_fame)", "9)"), cell)
    with pytest.raises(clinicplay.BadInput, match='Your expansion "gift-shops" has changed'):
        study(cell["GiftShops"])


def test_a_game_and_a_position_are_carried_to_a_process_that_never_ran_the_cell(shops, path):
    position = clinicplay.load_position(path, {"shop_fame": 9}, expansions=[shops])
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).totals().final_score)"
    done = subprocess.run([sys.executable, "-c", script], input=cloudpickle.dumps(position), capture_output=True)
    assert done.stdout.strip() == b"9", done.stderr
    game = clinicplay.new_game("clinic", position=position)
    assert pickle.loads(cloudpickle.dumps(game)).view() == game.view()


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
def test_it_has_an_environment_and_changes_no_other(shops):
    before = clinicplay.aec_env("clinic").words
    env = clinicplay.aec_env("clinic", players=1, expansions=[shops], rules={"rounds": 2})
    assert {"gift-shop", "florist"} <= set(env.words)
    api_test(env, num_cycles=100)
    assert clinicplay.aec_env("clinic").words == before

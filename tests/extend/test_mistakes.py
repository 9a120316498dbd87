"""A mistake in an expansion gets a message that names it."""

import random
import subprocess
import sys
from pathlib import Path

import pytest

import clinicplay
from cafe import Cafe
from clinicplay import extend as x


def expansion(**members):
    return type("Shop", (x.Expansion,), {"name": "shop", "title": "Shop", "catalogue": {"SHOP-1": "A rule."}} | members)


def verb(base=x.Verb, **members):
    return type("Sell", (base,), {"usage": "sell"} | members)()


def settings(key, rule):
    members = {"__annotations__": {key: int}, key: x.setting(1, "A number", rule), "__module__": __name__}
    return type("ShopRules", (x.RuleSet,), members)


def role(name):
    return type("Clerk", (x.Role,), {"name": name, "title": "clerk"})()


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"name": "medical-capsules"}, 'Shop: the name "medical-capsules" is taken'),
        ({"name": "Gift Shop"}, "Shop's name should be in lower case"),
        ({"title": None}, "Shop needs a title"),
        ({"catalogue": {"MOVE-1": "Mine."}}, 'the rule id "MOVE-1" is taken'),
        ({"catalogue": "[SHOP-1\ntext = 1"}, "The catalogue of Shop can't be read"),
        ({"catalogue": {"SHOP-1": {"title": "No text"}}}, "Shop's rule SHOP-1: .*text"),
        ({"roles": (role("nurse"),)}, 'the figure "nurse" is taken'),
        ({"roles": (type(role("clerk")),)}, "Shop.roles should be a tuple of instances"),
        ({"settings": settings("rounds", "SHOP-1")}, 'the setting "rounds" is taken'),
        ({"settings": settings("shelves", "SHOP-9")}, 'the setting shelves cites the rule "SHOP-9"'),
        ({"verbs": ((x.Caring, verb(usage="treat ROOM")),)}, 'the move "treat in Caring" is taken'),
        ({"verbs": (x.Caring, verb())}, "Shop.verbs should pair each decision with a verb"),
        ({"admin_begin": lambda self, state, player: ()}, 'Shop.admin_begin is no hook. Did you mean "admin_begins"'),
        ({"round_begins": lambda self, state, player: ()}, "Shop.round_begins is no hook, and nothing in the class"),
        ({"verb": ((x.Caring, verb()),)}, 'Shop.verb is no attribute. Did you mean "verbs"'),
        ({"sheet": (x.SheetLine("care", "Pay ${fee}."),)}, 'a sheet line names "fee", which is no setting'),
    ],
)
def test_a_mistaken_declaration_is_refused_before_the_game_begins(members, message):
    with pytest.raises(x.BrokenExpansion, match=message):
        x.register(expansion(**members))
    with pytest.raises(clinicplay.BadInput, match=message):
        clinicplay.new_game("clinic", expansions=[expansion(**members)])


@pytest.mark.parametrize(
    ("hook", "message"),
    [
        (lambda self, state, player: 1 / 0, "Shop.clinic_opened failed with ZeroDivisionError"),
        (lambda self, state, player: state.announce("SHOP-2", player, "Hi."), 'Shop.clinic_opened cites .*"SHOP-2"'),
        (lambda self, state, player: state.announce("SHOP-1", player, "{gift}"), "Shop.clinic_opened logs .* 'gift'"),
        (lambda self, state, player: "open", "Shop.* should return steps"),
        (lambda self, state, player: player.every("nurse"), 'Shop.clinic_opened .* by a role, .* not by "nurse"'),
        (lambda self, state, player: player.part(Keys), "Shop.clinic_opened .*no Keys has been put here yet"),
    ],
)
def test_a_hook_that_goes_wrong_is_named_and_the_game_is_left_as_it_was(hook, message):
    game = clinicplay.new_game("clinic", players=1, seed=1, expansions=[expansion(clinic_opened=hook)])
    game.play("ready-made")
    before = game.state.snapshot()
    with pytest.raises(x.BrokenExpansion, match=message):
        game.play("park d3-north")
    assert game.state.snapshot() == before


@pytest.mark.parametrize("lines", [x.Line("SHOP-1", "a gift", 3), [x.Line("SHOP-1", "a gift", 2.5)], None])
def test_a_hook_that_owes_lines_is_told_so(lines):
    shop = expansion(score_lines=lambda self, state, player: lines)
    with pytest.raises(x.BrokenExpansion, match=r"Shop\.score_lines should return a list of Line"):
        x.check(shop, games=1, rules={"rounds": 1})


def test_a_helper_that_the_class_calls_is_no_mistake_and_rooms_are_found_as_they_are_spoken():
    def opened(self, state, player):
        state.adjust("SHOP-1", player, "{who} gets ${money}.", money=self.wards(player))

    shop = expansion(clinic_opened=opened, wards=lambda self, player: len(player.layout.spaces_with("treatment room")))
    game = clinicplay.new_game("clinic", players=1, seed=1, expansions=[shop])
    game.play("ready-made")
    game.play("park d3-north")
    assert game.view().players["p1"].money == 16


def test_running_a_cell_again_replaces_its_expansion_and_games_keep_the_one_they_began_with():
    def cell(gift):
        def opened(self, state, player):
            state.adjust("SHOP-1", player, "{who} gets ${money}.", money=gift)

        return expansion(clinic_opened=opened, settings=settings("shelves", "SHOP-1"), roles=(role("clerk"),))

    games = [clinicplay.new_game("clinic", players=1, seed=1, expansions=[cell(gift)]) for gift in (1, 5)]
    for game in games:
        game.play("ready-made")
        game.play("park d3-north")
    assert [game.view().players["p1"].money for game in games] == [16, 20]


def _cheat(self, state, player):
    player.money += 1


def _scribble(self, state, player):
    state.patient_bag["white-patient"] += 1


def _roll(self, state, player):
    state.adjust("SHOP-1", player, "{who} finds money.", money=random.randint(1, 999))


def _fine(self, state, player):
    state.adjust("SHOP-1", player, "{who} is fined.", money=-999)


class Stuck(x.Decision):
    verbs = ()

    def prompt(self, state):
        return x.Prompt("SHOP-1", "wait for ever")


class Keys(x.PositionKeys):
    shelves: int = 0


def _free_lunch(self, state, player):
    patients = list(player.rooms_with(x.PATIENT).values())
    lunch = x.Supply("lunch", lambda state, player: 1, x.Refusal("SHOP-1", "None is left."))
    if not patients:
        return x.Refusal("SHOP-1", "Nobody is here.")
    return x.Treatment("SHOP-1", "feeds the {patient}", patients[0]._replace(), (), 1, uses=(lunch,))


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"admin_begins": _cheat}, "money changed with no event"),
        ({"admin_begins": _scribble}, "changed a copy too"),
        ({"admin_begins": _roll}, "the same moves gave another game.* Use a Draw"),
        ({"admin_begins": _fine}, r"less than \$0"),
        ({"admin_begins": lambda self, state, player: [Stuck(player.seat)]}, "a dead end: .* wait for ever"),
        ({"verbs": ((x.Caring, verb(x.Care, plan=_free_lunch)),)}, "uses the lunch, and takes none away"),
        (
            {
                "position_keys": Keys,
                "read_position": lambda self, state, player, keys: None,
                "write_position": lambda self, state, player: {"shelves": player.time + len(state.agenda)},
            },
            "a position doesn't open as it was saved",
        ),
    ],
)
def test_the_conformance_check_finds_what_only_play_shows(members, message):
    with pytest.raises(x.BrokenExpansion, match=f"Shop, in random game .*{message}"):
        x.check(expansion(**members), games=3)


def test_the_conformance_check_passes_a_sound_expansion_and_says_what_it_never_played():
    idle = verb(refusal=lambda self, state, player: x.Refusal("SHOP-1", "The shop is shut."))
    report = x.check(expansion(verbs=((x.Hiring, idle),)), games=1, rules={"rounds": 1})
    assert repr(report).startswith("No fault in 1 random game. Never played, and so not checked: sell.")
    assert x.check(Cafe, games=2).moves["serve-coffee"] > 0


def test_a_package_adds_an_expansion_by_an_entry_point_and_a_faulty_one_only_warns(tmp_path):
    package = tmp_path / "cafe-1.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Metadata-Version: 2.1\nName: cafe\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[clinicplay.expansions]\ncafe = cafe:Cafe\nshop = no_shop:Shop\n")
    script = f"""
import sys; sys.path += [{str(tmp_path)!r}, {str(Path(__file__).parents[1])!r}]
import clinicplay
clinicplay.new_game("clinic", expansions=["cafe"], rules={{"coffee_fee": 7}}).save({str(tmp_path / "game.json")!r})
print(clinicplay.load({str(tmp_path / "game.json")!r}).rules.coffee_fee)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout == "7\n"
    assert "no_shop:Shop could not be loaded" in done.stderr

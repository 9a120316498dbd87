"""An expansion that the table has never heard of is drawn and played by default."""

from dataclasses import dataclass
from typing import ClassVar

import pytest

import clinicplay
from clinicplay import extend
from clinicplay_widgets import Board
from page_driver import WidgetDriver


class Clown(extend.Role):
    name = title = "clown"
    colour, sign = "navy", "<3"
    is_staff = True

    def score(self, state, player, figure):
        return "FUN-1", 7


class Playroom(extend.Module):
    name, title, rule, colour = "playroom", "playroom", "FUN-2", "#fd0"


class Mural(extend.Fitting):
    name, title, rule, position_key = "mural", "mural", "FUN-2", "murals"


class Balloons(extend.PositionKeys):
    balloons: extend.Spaces = ()
    tickets: int = 2


class Tie(extend.Verb):
    usage = "tie-balloon SPACE"

    def options(self, state, player):
        return [(space,) for space in player.layout.grid.ground]

    def refusal(self, state, player, space):
        return None if space in player.layout.modules else extend.Refusal("FUN-3", "A balloon goes in a module.")

    def play(self, state, player, space):
        state.finish_step()
        player.put(Balloons(balloons=(space,)))


class Juggle(extend.Verb):
    usage = "juggle BALLS"

    def options(self, state, player):
        return [(str(balls),) for balls in range(2, 8)]

    def play(self, state, player, balls):
        state.adjust("FUN-1", player, "{who} juggles.", money=int(balls))


@dataclass(slots=True)
class Partying(extend.Decision):
    verbs = (Tie(), extend.Done("No party"))

    def prompt(self, state):
        return extend.Prompt("FUN-3", "tie a balloon")


class Fun(extend.Expansion):
    name, title = "fun-and-games", "Fun and Games"
    catalogue: ClassVar = {"FUN-1": "A clown cheers.", "FUN-2": "Fun is built.", "FUN-3": "Balloons are tied."}
    roles = (Clown(),)
    components = (Playroom(), Mural())
    position_keys = Balloons
    verbs = ((extend.Building, Juggle()),)

    def set_out(self, state):
        for player in state.players.values():
            player.put(Balloons())

    def clinic_opened(self, state, player):
        return [extend.Do(extend.arrive, player.seat, extend.Figure(self.roles[0]))]

    def move_begins(self, state, player):
        return [Partying(player.seat)]


@pytest.fixture
def table():
    game = clinicplay.new_game("clinic", players=1, expansions=[Fun], seed=7)
    table = WidgetDriver(Board(game))
    table.click("Take the ready-made start")
    table.click_target(next(name for name in table.lit() if name not in ("bonus:garden", "bonus:parking")))
    return table


def me(table):
    return table.widget.game.state.players["p1"]


def thing(table, target):
    return table.html.find(attrs={"data-target": target})


def to_the_party(table):
    for choice, end in (("Hire", "End the Hire"), ("Hire", "End the Hire"), ("Admit Patients", "End the Admit")):
        table.click(choice)
        table.click(end)


def test_its_figure_is_a_lettered_pawn_in_its_own_colour(table):
    clown = thing(table, "person:clown@outside")
    assert (clown.path["fill"], clown.find("text").get_text(), clown.find("text")["fill"]) == ("#000080", "<3", "#fff")
    assert "Tickets T × 2" in table.text_of(".cl-waiting")
    scores = clinicplay.figure(table.widget.game, "scores").data[0]
    assert dict(zip(scores.y, scores.x, strict=True))["Fun and Games"] == 7


def test_its_components_are_built_by_clicks_and_drawn(table):
    table.click("Build")
    table.click_target("tile:playroom")
    assert "Fun is built." in table.text_of('[data-target="about"]')
    for target in ("a1+1", "tile:mural", "b1"):
        table.click_target(target)
    assert thing(table, "a1+1").get_text(" ").split()[-2:] == ["Playroom", "P"]
    assert thing(table, "mural:b1")["aria-label"] == "Mural, b1"
    for name in ("3d", "graph", "board"):
        assert "a1+1, playroom" in clinicplay.figure(table.widget.game, name).to_json()


def test_a_move_that_it_adds_to_an_action_has_a_button(table):
    table.click("Build")
    before = me(table).money
    table.click("Juggle…")
    table.fill("move", "juggle 5")
    table.click("Play")
    assert me(table).money == before + 5


def test_its_own_decision_is_made_on_the_board_or_by_a_button(table):
    to_the_party(table)
    assert table.lit() == ["a1", "b1", "c1"]
    assert "Tie balloon b1 Tie balloon c1 No party" in table.text_of(".controls")
    table.click_target("b2")
    assert "A balloon goes in a module." in table.notices
    table.click_target("b1")
    assert thing(table, "balloons:b1")["aria-label"] == "Balloons, b1"
    for target in ("person:clown@outside", "a1", "a1"):
        table.click_target(target)
    assert [figure.name for figure in me(table).people_in("a1")] == ["clown"]

"""A game that is saved as a table and opened again is the same game, and goes on alike under the same luck."""

import io
from collections import Counter
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clinicplay
from cafe import Cafe
from clinicplay import extend as x
from clinicplay.clinic.expansions import BUILT_IN
from clinicplay.clinic.rules.solo import GOALS
from hospice import Hospice

TEN = [expansion.name for expansion in BUILT_IN]


class Drum(NamedTuple):
    left: dict[str, int]
    drawn: tuple[str, ...] = ()


@dataclass(frozen=True)
class Ticket:
    rounds: frozenset[int] = frozenset()
    colour: str | None = "red"


@dataclass
class DrawBall(x.Draw):
    source = "drum"

    def bag(self, state):
        return state.part(Drum).left

    def take(self, state, piece):
        left, drawn = state.part(Drum)
        state.put(Drum(left | {piece: left[piece] - 1}, (*drawn, piece)))

    def prompt(self, state):
        return x.Prompt("RAF-1", "draw a ball")


class Raffle(x.Expansion):
    """It has no position keys, draws at setup, and pays as Patient Care begins."""

    name, title = "raffle", "Raffle"
    catalogue = {"RAF-1": "A ball is drawn for each round. Each red one pays $1 in every round."}  # noqa: RUF012

    def set_out(self, state):
        state.put(Drum({"red": 4, "blue": 4}))
        for player in state.players.values():
            player.put(Ticket())

    def first_draws(self, state):
        return [DrawBall()]

    admin_ends = first_draws

    def care_begins(self, state, player):
        state.earn("RAF-1", player, "{who} wins ${money}.", state.part(Drum).drawn.count("red"))
        ticket = player.part(Ticket)
        player.put(replace(ticket, rounds=ticket.rounds | {state.round}, colour=None if ticket.colour else "blue"))

    def score_lines(self, state, player):
        return [x.Line("RAF-1", "tickets", len(player.part(Ticket).rounds) + (player.part(Ticket).colour is None))]


def reopened(game):
    file = io.StringIO()
    game.save_table(file)
    file.seek(0)
    return clinicplay.load_table(file, seed=game.seed)


def seen(game):
    views = [game.view(seat) for seat in (None, game.to_move)]
    parts = [{part: getattr(view, part) for part in game.kind.inspector.parts} for view in views]
    return parts, game.state.round, game.state.phase, game.to_move, game.legal_moves(), game.scores, game.winners


def play_with_twins(game, choose, is_due, luck, rate):
    """At some of the moments that are due, a twin is opened from a table, and follows the game until the next is."""
    twin, kinds = None, Counter()
    while not game.is_over:
        if is_due(game) and luck.random() < rate:
            assert twin is None or seen(twin) == seen(game)
            twin = reopened(game)
            assert seen(twin) == seen(game)
            assert (twin.names, twin.revision) == (game.names, game.revision)
            assert twin.rules.model_dump() == game.rules.model_dump()
            kinds[game.state.phase, game.legal_moves()[0].verb] += 1
        move = choose(game)
        if twin:
            twin.play(move)
    assert twin is None or seen(twin) == seen(game)
    return kinds


def starts_a_turn():
    """The four moments, told from the moves that are on offer and from who has already decided in this phase."""
    decided = set()

    def is_due(game):
        if game.legal_moves()[0].verb in ("choose", "buy-popularity"):
            return True
        turn = game.state.round, game.state.phase, game.to_move
        is_first = turn not in decided
        decided.add(turn)
        return is_first and game.state.phase in ("Move", "Patient Care")

    return is_due


def play_clinic(game, bot, rate):
    game.names = {"p1": 'Zoë "the {who}" \\'}
    return play_with_twins(game, lambda game: game.step(bot), starts_a_turn(), Random(game.seed), rate)


@st.composite
def clinic_games(draw):
    players = draw(st.integers(1, 4))
    revision = draw(st.sampled_from([3, 3, 3, 2, 1]))
    return {
        "players": players,
        "board": [draw(st.sampled_from(["4x3", "3x3"])) for _ in range(players)],
        "expansions": [each for each in (*TEN, Cafe, Hospice, Raffle) if draw(st.booleans())],
        "goal": draw(st.sampled_from([None, *GOALS])) if players == 1 and revision > 1 else None,
        "rules": draw(st.sampled_from([{"rounds": 3}, {"rounds": 2, "admin_in_last_round": True, "nurse_salary": 2}])),
        "revision": revision,
        "seed": draw(st.integers(0, 10**6)),
    }


@settings(max_examples=20, deadline=None, derandomize=True)
@given(clinic_games(), st.sampled_from(["random", "random", "greedy"]))
def test_any_game_of_clinic_comes_back(setup, bot):
    play_clinic(clinicplay.new_game("clinic", **setup), bot, 0.25)


@pytest.mark.thorough
@settings(max_examples=30, deadline=None)
@given(clinic_games(), st.sampled_from(["random", "greedy"]))
def test_many_whole_games_of_clinic_come_back(setup, bot):
    play_clinic(clinicplay.new_game("clinic", **setup | {"rules": None}), bot, 0.25)


def test_every_moment_of_a_game_with_every_expansion_comes_back():
    game = clinicplay.new_game("clinic", players=2, expansions=[*TEN, Cafe, Raffle], seed=5, rules={"rounds": 4})
    phases = Counter(phase for phase, _ in play_clinic(game, "random", 1).elements())
    assert phases == {"Actions": 4 * 3 * 2, "Move": 4 * 2, "Patient Care": 4 * 2, "Popularity": 4 * 2}


def test_a_position_that_is_played_on_alone_at_a_larger_table_comes_back():
    position = clinicplay.new_position(
        players=3,
        round=5,
        expansions=["zombies", "little-blue-pills"],
        entrances=["a1 south"],
        tiles={"a1": "psychiatry hub", "b1": "treatment room", "c1": "supply room", "b2": "laboratory"},
        people={"b1": ["zombie"], "b2": ["red doctor"], "outside": ["nurse"]},
    )
    assert play_clinic(clinicplay.new_game("clinic", position=position, seed=2), "random", 1).total() == 3 + 6


def test_an_edited_game_comes_back_though_it_holds_more_than_the_box():
    game = clinicplay.new_game("clinic", players=2, seed=1, rules={"rounds": 1})
    game.next_phase()
    for seat in game.seats:
        game = game.edited(seat, tiles={"d3": "neurology hub", "c3": "triage"}, add=["3 red doctors"])
    assert play_clinic(game, "random", 1).total() == 12


def play_a_duel(name, rules, seed, rate, **options):
    game, luck = clinicplay.new_game(name, seed=seed, rules=rules, **options), Random(seed)

    def choose(game):
        game.play(move := luck.choice(game.legal_moves()))
        return move

    return play_with_twins(game, choose, lambda game: game.state.phase != "setup", luck, rate)


COMBAT = {
    "tie": st.sampled_from(["reroll", "doctor", "lost", "carried"]),
    "damage": st.sampled_from(["score", "count", "cards"]),
    "ability_adds_power": st.booleans(),
    "hand_limit": st.sampled_from([9, 4, 2]),
    "die_sides": st.sampled_from([10, 3]),
}
LAYING = st.sampled_from(["open", "secret", "doctor-first", "sabbath-first"])
OPTIONAL_RULES = {"teleports": True, "jettison": True, "jettisoned_rooms": 2, "board_size": 4, "turn_limit": 15}


@settings(max_examples=10, deadline=None, derandomize=True)
@given(
    st.fixed_dictionaries(COMBAT | {"laying": LAYING, "artifacts_left_out": st.integers(5, 15)}), st.integers(0, 999)
)
def test_any_game_of_the_sabbath_days_comes_back(rules, seed):
    play_a_duel("sabbath-days", rules, seed, 0.15)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.fixed_dictionaries(COMBAT | {"room_placing": st.sampled_from(["fixed", "chosen"])}), st.integers(0, 999))
def test_any_game_of_eye_spy_comes_back(rules, seed):
    play_a_duel("eye-spy", rules | OPTIONAL_RULES, seed, 0.5)


def test_every_kind_of_decision_in_the_doctor_who_games_comes_back():
    rules = {"damage": "count", "hand_limit": 5, "artifacts_left_out": 12}
    kinds = play_a_duel("sabbath-days", rules, 1, 1) + play_a_duel("sabbath-days", rules | {"damage": "cards"}, 2, 1)
    assert {verb for _, verb in kinds} >= {"discard", "ready", "lay", "pay"}
    rules, verbs = OPTIONAL_RULES | {"damage": "cards", "cards_drawn": 8, "hand_limit": 7, "retreat": "edge"}, set()
    for seed in range(100):
        verbs |= {verb for _, verb in play_a_duel("eye-spy", rules, seed, 1)}
        if verbs >= {"discard", "ready", "move", "pay", "refuge"}:
            return
    pytest.fail(f"No game came to some decision. These were met: {verbs}")


def test_a_card_list_of_ones_own_goes_with_the_table():
    cards = clinicplay.card_list()
    cards.loc[cards.id == "fitz-kreiner", "power"] = 9
    game = reopened(clinicplay.new_game("sabbath-days", cards=cards, seed=1))
    assert game.view().cards["fitz-kreiner"].power == 9


def test_in_the_middle_of_a_turn_the_nearest_moments_are_named_and_no_file_is_touched(tmp_path):
    game = clinicplay.new_table({"game": "clinic", "round": 2, "action": 3, "player": [{"name": "Blue"}]}, seed=1)
    game.play("choose build")
    game.play("build garden d1")
    (path := tmp_path / "table.toml").write_text("kept", encoding="utf-8")
    nearest = "the start of the choice of action 3 in round 2, 2 undos back. The next is the start of Blue's Move in"
    with pytest.raises(clinicplay.BadInput, match=nearest):
        game.save_table(path)
    assert path.read_text(encoding="utf-8") == "kept"
    game.play("done")
    game.play("move white-doctor a1 b1")
    with pytest.raises(clinicplay.BadInput, match=r"Blue's Move in round 2, 1 undo back\. The next is .* Patient Care"):
        game.save_table(path)


@pytest.mark.parametrize(("name", "nearest"), [("clinic", "action 1 in round 1"), ("eye-spy", "decision in turn 1")])
def test_during_the_setup_the_first_moment_is_named(name, nearest):
    with pytest.raises(clinicplay.BadInput, match=f"The nearest that it can is .*{nearest}"):
        clinicplay.new_game(name, seed=1).table()


def test_a_piece_that_no_file_can_hold_is_named():
    class Counting(Raffle):
        name, catalogue = "counting", {"CNT-1": "The round is kept as a bare number."}

        def care_begins(self, state, player):
            player.put(state.round)

    game = clinicplay.new_table(
        {"phase": "patient care", "expansions": ["counting"], "players": 1}, expansions=Counting
    )
    with pytest.raises(clinicplay.BadInput, match="can't hold an expansion's int"):
        game.table()

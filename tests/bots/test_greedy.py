from itertools import combinations

import pytest
from clinic_play import play, view_of

from clinicplay.bots.at_random import at_random
from clinicplay.bots.clinic.greedy import greedy, shortlist
from clinicplay.core.seats import CHANCE
from random_play import EXPANSIONS, SIXTH_EXTENSION, WEALTHY, moments


@pytest.mark.parametrize("seat", ["p1", "p2"])
def test_it_beats_random_in_95_percent_of_games(seat):
    bots = [greedy, at_random] if seat == "p1" else [at_random, greedy]
    assert sum(play(bots, seed)[0].winners() == [seat] for seed in range(20)) >= 19


def test_it_makes_a_living_with_rooms_that_work():
    for seed in range(5):
        state, verbs, log = play([greedy, greedy], seed)
        assert not any(event.rule == "PAY-7" for event in log)
        for seat, player in state.players.items():
            assert player.popularity > 20 and verbs[seat, "treat"] >= 6
            assert set(player.layout.spaces_with("treatment-room")) <= set(player.layout.working_rooms)


def test_it_uses_the_sixth_extension_in_whole_games():
    games = [play([greedy, greedy], seed, expansions=SIXTH_EXTENSION)[1] for seed in range(5)]
    assert all(verbs["p1", "cure-addict"] == verbs["p2", "cure-addict"] == 1 for verbs in games)
    used = {verb for verbs in games for _, verb in verbs}
    assert used >= {"treat-elder", "hear", "haste", "give-capsule", "hire-physiotherapist", "massage", "pair"}


@pytest.mark.thorough
def test_it_plays_only_legal_moves_with_every_pair_of_expansions():
    for seed, pair in enumerate(combinations(EXPANSIONS, 2)):
        players, board = {2: 2, 5: 3, 12: 4}.get(seed % 23, 1), ("4x3", "3x3")[seed % 5 == 0]
        assert play([greedy] * players, seed, {"rounds": 3}, expansions=list(pair), board=board)[0].round == 3


def test_it_makes_a_living_under_the_first_releases_rules():
    state, verbs, _ = play([greedy, greedy], 1, expansions=SIXTH_EXTENSION, revision=1)
    assert all(player.popularity > 20 and verbs[seat, "cure-addict"] for seat, player in state.players.items())


@pytest.mark.thorough
def test_it_can_take_over_at_any_moment_of_a_random_game():
    for seed in range(2):
        for state, move in moments("clinic", seed, WEALTHY, players=2, expansions=EXPANSIONS):
            if move and state.to_move != CHANCE:
                assert all(state.refusal(option) is None for option in shortlist(view_of(state)))


def test_its_choice_depends_on_neither_a_rivals_secret_nor_earlier_questions():
    states = [
        state.copy()
        for state, _ in moments("clinic", 3, WEALTHY, players=2)
        if state.to_move in state.players and any(player.choice for player in state.players.values())
    ]
    answers = [shortlist(view_of(state)) for state in states]
    for state in states:
        for player in state.players.values():
            player.choice = player.choice and {"build": "hire"}.get(player.choice, "build")
    assert [shortlist(view_of(state)) for state in reversed(states)] == answers[::-1] != []


@pytest.mark.parametrize(
    "rules",
    [
        {"starting_money": 0},
        {"rim_parking": False},
        {"rounds": 1, "moves_per_person": 4},
        {"psychiatry_room_capacity": (0, 0, 0, 0), "queue_points": 0},
        {"pink_capsule_bought": "any-time", "listener_stands": "anywhere", "nurses_per_level": 9},
    ],
    ids=lambda rules: "+".join(rules),
)
def test_it_finishes_under_changed_rules(rules):
    assert play([greedy, greedy], 1, rules, expansions=EXPANSIONS)[0].to_move is None

from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from clinicplay import BadInput, aec_env, new_game
from clinicplay.clinic.expansions import BUILT_IN

# PettingZoo's advice on names and on masks inside observations is waived only for its own games.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")

EVERY_OPTION = {"teleports": True, "jettison": True, "room_placing": "chosen", "turn_limit": 15}
GAMES = {
    "sabbath-days": ("sabbath-days", {}),
    "eye-spy": ("eye-spy", {"rules": EVERY_OPTION}),
    "clinic": ("clinic", {"players": 2, "expansions": BUILT_IN, "board": ["3x3", "4x3"], "rules": {"rounds": 3}}),
    "solo": ("clinic", {"players": 1, "board": "3x3", "rules": {"rounds": 2}}),
}
each_game = pytest.mark.parametrize(("name", "options"), GAMES.values(), ids=GAMES)


def allowed(env):
    return [env.words[action] for action in np.flatnonzero(env.last()[0]["action_mask"])]


@each_game
def test_pettingzoos_own_tests_pass(name, options):
    api_test(aec_env(name, **options), num_cycles=300)
    seed_test(lambda: aec_env(name, **options), num_cycles=30)
    render_test(lambda render_mode: aec_env(name, render_mode=render_mode, **options))


def test_for_a_human_each_event_is_printed_once_as_it_happens(capsys):
    env = aec_env("eye-spy", render_mode="human")
    env.reset(seed=1)
    for _ in range(12):
        env.step(env.words.index(allowed(env)[0]))
    assert capsys.readouterr().out.splitlines() == [str(event) for event in env.game.log]
    assert env.render() is None and not capsys.readouterr().out


@each_game
def test_every_legal_move_can_be_said_and_the_winner_is_paid(name, options):
    env, game, rng = aec_env(name, **options), new_game(name, seed=3, **options), Random(1)
    env.reset(seed=3)
    while not game.is_over:
        assert env.agent_selection == game.to_move
        assert set(allowed(env)) == {move.verb for move in game.legal_moves()}
        game.play(move := rng.choice(game.legal_moves()))
        for word in (*move, "."):
            if len(env.game.timeline.nodes) < len(game.timeline.nodes):
                env.step(env.words.index(word))
        assert env.game.state.snapshot() == game.state.snapshot()
    assert all(env.terminations.values())
    if len(game.seats) == 1:
        assert env.rewards == game.scores
    else:
        assert sorted(env.rewards.values()) == ([-1, 1] if len(game.winners) == 1 else [0, 0])
        assert all(env.rewards[seat] >= 0 for seat in game.winners)


def test_a_rivals_secret_choice_is_not_observed():
    seen = []
    for action in ("build", "hire"):
        env = aec_env("clinic")
        env.reset(seed=1)
        while allowed(env) != ["choose"]:
            env.step(env.words.index(allowed(env)[0]))
        chooser = env.agent_selection
        env.step(env.words.index("choose"))
        env.step(env.words.index(action))
        seen.append([env.observe(seat)["observation"] for seat in (chooser, env.agent_selection)])
    assert [np.array_equal(*pair) for pair in zip(*seen, strict=True)] == [False, True]


def test_a_masked_action_is_refused_and_changes_nothing():
    env = aec_env("eye-spy", render_mode="ansi")
    env.reset(seed=1)
    before = allowed(env), env.render()
    with pytest.raises(BadInput, match="masked"):
        env.step(env.words.index("teleport"))
    assert (allowed(env), env.render()) == before

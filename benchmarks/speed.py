"""Random play in decisions a second, on one core, beside other Python game engines.

    pip install -e ".[peers]"
    python benchmarks/speed.py

Every engine lists its legal moves at each decision and plays one of them at random. Setup and chance take time but
don't count as decisions. Ours are timed on the bare state, and through `simulate`, which adds seeded luck, a view for
the bot at each decision, and the results. The engines take turns, so that a busy machine slows them alike,
and medians are reported.
"""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Callable
from operator import truediv
from random import Random
from statistics import median

import pyspiel
from catanatron import Color, RandomPlayer
from catanatron import Game as Catan
from rlcard.games.uno.game import UnoGame

import clinicplay
from clinicplay.clinic.expansions import BOXES
from clinicplay.core.seats import CHANCE
from clinicplay.games import kind_of, options_of

PlayOne = Callable[[Random], int]
"""Plays one game or a few, and returns the number of their decisions."""


def ours(name: str, **given: object) -> PlayOne:
    kind = kind_of(name)
    rules, options = kind.rule_set(), options_of(kind, given)

    def play(rng: Random) -> int:
        log, decisions = [], 0
        state = kind.start(rules, options, log)
        while state.to_move is not None:
            if state.to_move == CHANCE:
                state.apply(state.chance().outcome_at(rng.random()), log)
            else:
                state.apply(rng.choice(state.legal_moves()), log)
                decisions += 1
        return decisions

    return play


def simulated(name: str, games: int, **options: object) -> PlayOne:
    def play(rng: Random) -> int:
        results = clinicplay.simulate(name, "random", games, rng.randrange(10**9), jobs=1, **options)
        return int(results.games["decisions"].sum())

    return play


def new_catan(rng: Random) -> Catan:
    return Catan([RandomPlayer(colour) for colour in Color], seed=rng.randrange(1, 10**9))


def catan(rng: Random) -> int:
    game = new_catan(rng)
    game.play()
    return len(game.state.actions)


def uno(rng: Random) -> int:
    game, decisions = UnoGame(), 0
    game.np_random.seed(rng.randrange(10**9))
    game.init_game()
    while not game.is_over():
        game.step(rng.choice(game.get_legal_actions()))
        decisions += 1
    return decisions


def crazy_eights(rng: Random, game: object = pyspiel.load_game("crazy_eights")) -> int:
    state, decisions = game.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        else:
            state.apply_action(rng.choice(state.legal_actions()))
            decisions += 1
    return decisions


def decisions_a_second(play: PlayOne, rng: Random, seconds: float) -> float:
    start, decisions = time.process_time(), 0
    while time.process_time() - start < seconds:
        decisions += play(rng)
    return decisions / (time.process_time() - start)


def copy_microseconds(copy: Callable[[], object]) -> float:
    start = time.process_time()
    for _ in range(3000):
        copy()
    return (time.process_time() - start) / 3000 * 1e6


def mid_game_copies(rng: Random) -> dict[str, Callable[[], object]]:
    clinic, settlers = clinicplay.new_game("clinic", players=4, seed=1), new_catan(rng)
    while clinic.state.round < 4:
        clinic.play(rng.choice(clinic.legal_moves()))
    for _ in range(400):
        settlers.play_tick()
    return {"Clinic, 4 players, round 4": clinic.state.copy, "Catanatron, after 400 moves": settlers.copy}


def two_core_speed_up(games: int) -> float:
    def seconds(jobs: int) -> float:
        bots = ",".join(["random"] * 4)
        command = f"-m clinicplay simulate clinic --bots {bots} --games {games} --jobs {jobs} --json".split()
        return json.loads(subprocess.run([sys.executable, *command], capture_output=True, check=True).stdout)["seconds"]

    return median(seconds(1) / seconds(2) for _ in range(3))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, default=0.4, help="for each engine in each round")
    parser.add_argument("--rounds", type=int, default=21)
    parser.add_argument("--games", type=int, default=400, help="for the speed-up on two cores; 0 leaves it out")
    given, rng = parser.parse_args(), Random(1)
    catanatron, rlcard, sixth = "Catanatron, 4 players", "RLCard, Uno", list(BOXES["6th Extension"])
    engines = {
        "Clinic, 4 players": (ours("clinic", players=4), catanatron),
        "Clinic, through simulate": (simulated("clinic", 10, players=4), catanatron),
        catanatron: (catan, None),
        "6th Extension, 4 players": (ours("clinic", players=4, expansions=sixth), catanatron),
        "6th Extension, through simulate": (simulated("clinic", 10, players=4, expansions=sixth), catanatron),
        "The Sabbath Days": (ours("sabbath-days"), rlcard),
        "The Sabbath Days, through simulate": (simulated("sabbath-days", 100), rlcard),
        rlcard: (uno, None),
        "Eye Spy, through simulate": (simulated("eye-spy", 100), rlcard),
        "Eye Spy": (ours("eye-spy"), rlcard),
        "OpenSpiel, crazy_eights (C++)": (crazy_eights, None),
    }
    for play, _ in engines.values():
        play(rng)  # Imports are no part of the rate.
    rates = {name: [] for name in engines}
    for _ in range(given.rounds):
        for name, (play, _) in engines.items():
            rates[name].append(decisions_a_second(play, rng, given.seconds))
    for name, (_, peer) in engines.items():
        ratio = f"  {median(map(truediv, rates[name], rates[peer])):.2f}x {peer}" if peer else ""
        print(f"{name:36}{median(rates[name]):10,.0f} a second{ratio}")
    for name, copy in mid_game_copies(rng).items():
        print(f"Copying {name}: {median(copy_microseconds(copy) for _ in range(given.rounds)):.1f} µs")
    if given.games:
        print(f"Two cores over one: {two_core_speed_up(given.games):.2f}x ({given.games} games)")


if __name__ == "__main__":
    main()

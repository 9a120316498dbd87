"""Fit Clinic's forecast on the expert's own games, and write its model.json. It needs the `train` extra.

python benchmarks/forecast.py [--games N] [--keep FILE]

It plays seeds from 1000. In a third of the games `greedy` plays the first rounds, as a weaker player's positions must
be foreseen too. Each game also forks at one decision, where the expert's choice and another are played out in the
same two worlds. `--keep` opens the games that a file has, plays the missing ones, and adds them to it. It holds their
moves and the expert's valuations, so the features can be changed without playing again.
`benchmarks/intervals.py` judges the result on other seeds.
"""

import argparse
import json
from collections.abc import Iterator
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from clinicplay.bots.clinic.expert.valuation import own_move
from clinicplay.bots.clinic.forecast import result
from clinicplay.bots.clinic.forecast.model import FILE, Model, features, lead_features, spreads
from clinicplay.bots.clinic.forecast.readings import (
    HARD_GOALS,
    Reading,
    Values,
    reading_between_actions,
    reading_of,
    values_of,
)
from clinicplay.bots.clinic.greedy import greedy
from clinicplay.bots.clinic.options import options
from clinicplay.bots.guides import GUIDES
from clinicplay.bots.playouts import Playout, new_world
from clinicplay.clinic.expansions import BOXES
from clinicplay.clinic.game import KIND
from clinicplay.clinic.rules.solo import GOALS
from clinicplay.core.moves import Move
from clinicplay.core.seats import CHANCE
from clinicplay.core.view import View
from clinicplay.games import set_up

Record = dict[str, Any]
SIXTH, BASE_BOX = ([each.name for each in box] for box in BOXES.values())
UNUSUAL = [
    {"rules": {"patient_fees": (14, 14, 14, 14)}},
    {"expansions": BASE_BOX},
    {"rules": {"rounds": 4, "actions_per_round": 4}},
    {"rules": {"rim_parking": False}},
    {"rules": {"popularity_price": 2, "module_price": 3}},
]
TABLES: dict[str, list[dict[str, Any]]] = {
    "solo": [{"players": 1}],
    "rivals": [{"players": 2}, {"players": 3}, {"players": 2}, {"players": 4}],
    "sixth": [{"players": 1, "expansions": SIXTH}] * 4 + [{"players": 2, "expansions": SIXTH}],
    "goal": [{"players": 1, "goal": goal} for goal in GOALS],
    "hard goal": [{"players": 1, "goal": goal} for goal in HARD_GOALS],
    "unusual": [{"players": 1} | each for each in UNUSUAL],
}
"""Each table's options, of which its games take one in turn."""
SHARES = {"solo": 1, "rivals": 0.4, "sixth": 0.7, "goal": 0.7, "hard goal": 0.25, "unusual": 0.3}
"""Of `--games`."""
DECISIONS = ("Choosing", "Building", "Hiring", "Admitting", "Moving")
FIRST_SEED = 1000
DECAY, ALPHA = 0.8, 50
"""The λ of the returns, and the ridge's penalty. Both were picked by cross-validation over whole games."""


def options_of(table: str, seed: int) -> dict[str, Any]:
    return dict(TABLES[table][seed % len(TABLES[table])])


def weak_rounds(table: str, seed: int) -> int:
    """How many `greedy` plays. It takes no notice of a goal."""
    return min(Random(seed).choice([0, 0, 0, 0, 1, 3]), 1 if "goal" in table else 3)


def start(table: str, seed: int) -> Any:
    setup = options_of(table, seed)
    return KIND.start(*set_up(KIND, setup.pop("rules", None), setup), [])


def line_from(state: Any, world: int, first: tuple[Move, ...] = (), weak: int = 0) -> Record:
    """A game's moves to its end, and each seat's valuation before each choice of action and as Move begins."""
    moves, values, rng = [], [], Random(world)
    while (seat := state.to_move) is not None:
        if seat == CHANCE:
            move = state.chance().outcome(world)
        elif first[len(moves) :]:
            move = first[len(moves)]
        elif weak and state.round <= weak:
            move = greedy(View(KIND, state, seat, tuple), rng)
        else:
            move = own_move(state)
            is_moving = state.phase == "Move" and GUIDES["clinic"].may_stop(state)
            for each in state.seats if is_moving else [seat] * (move.verb == "choose"):
                values.append([len(moves), each, *values_of(state, each)])
        moves.append(str(move))
        state.apply(move, [])
    return {"moves": moves, "values": values}


def states_in(line: Record, state: Any) -> Iterator[Any]:
    """One state, as it is before each move and at the end."""
    yield state
    for move in line["moves"]:
        state.apply(Move.parse(move), [])
        yield state


def view_of(state: Any) -> View:
    return View(KIND, state.copy(), state.to_move, tuple)


def play(table: str, seed: int) -> Record:
    game, rng, decisions = line_from(start(table, seed), seed, weak=weak_rounds(table, seed)), Random(f"{seed}"), {}
    for number, state in enumerate(states_in(game, start(table, seed))):
        if (
            state.round > weak_rounds(table, seed)
            and (kind := type(state.step).__name__ if state.to_move else "") in DECISIONS
        ):
            decisions.setdefault((state.to_move, state.round, state.action, kind), (number, view_of(state)))
    for number, view in rng.sample(list(decisions.values()), len(decisions)):
        own, *others = options(view, rng)
        if others:
            worlds, firsts = [new_world(rng), new_world(rng)], [own.moves, rng.choice(others).moves]
            lines = [[line_from(Playout(view, world).state, world, first) for world in worlds] for first in firsts]
            game["fork"] = {"at": number, "worlds": worlds, "lengths": list(map(len, firsts)), "lines": lines}
            break
    return game | {"table": table, "seed": seed}


def records(games: int, keep: Path | None) -> Iterator[Record]:
    """The tables take turns, so a run that is cut short leaves a file with some of each."""
    lines = keep.read_text(encoding="utf-8").splitlines() if keep and keep.exists() else []
    kept = {(each["table"], each["seed"]): each for each in map(json.loads, lines)}
    for number in range(games):
        for table in (table for table, share in SHARES.items() if int((number + 1) * share) > int(number * share)):
            seed = FIRST_SEED + int(number * SHARES[table])
            if (table, seed) not in kept:
                kept[table, seed] = play(table, seed)
                if keep:
                    with keep.open("a", encoding="utf-8") as file:
                        print(json.dumps(kept[table, seed]), file=file)
            yield kept[table, seed]


class Run(NamedTuple):
    """One seat's readings along a line, and its result."""

    readings: list[Reading]
    result: float


class Branch(NamedTuple):
    """One choice at a fork, in one world. A reading is None once the game is over."""

    first: Reading | None
    later: Reading | None
    result: float


def runs_in(line: Record, state: Any) -> list[Run]:
    readings: dict[str, list[Reading]] = {seat: [] for seat in state.seats}
    values = line["values"][::-1]
    for number, _ in enumerate(states_in(line, state)):
        while values and values[-1][0] == number:
            _, seat, *worth = values.pop()
            readings[seat].append(reading_between_actions(state, seat, Values(*worth)))
    return [Run(found, result(state, seat)) for seat, found in readings.items()]


def branch_of(line: Record, view: View, world: int, length: int) -> Branch:
    """Read where advice reads it."""
    seat, first, later = view.seat or "", None, None
    for number, state in enumerate(states_in(line, Playout(view, world).state)):
        if number >= length and state.to_move and not later and GUIDES["clinic"].may_stop(state):
            first = first or reading_of(state, seat)
            later = reading_of(state, seat) if state.round > GUIDES["clinic"].horizon(view.state) else None
    return Branch(first, later, result(state, seat))


def replayed(game: Record) -> tuple[list[Run], list[list[Branch]]]:
    runs, fork = runs_in(game, start(game["table"], game["seed"])), game["fork"]
    view = next(
        view_of(s) for at, s in enumerate(states_in(game, start(game["table"], game["seed"]))) if at == fork["at"]
    )
    branches = []
    for lines, length in zip(fork["lines"], fork["lengths"], strict=True):
        pairs = list(zip(lines, fork["worlds"], strict=True))
        runs += [run for line, world in pairs for run in runs_in(line, Playout(view, world).state)]
        branches.append([branch_of(line, view, world, length) for line, world in pairs])
    return runs, branches


def fitted_weights(runs: list[Run]) -> dict[str, float]:
    """By TD(λ): each target leans on the next forecast, which has far less luck in it than the result."""
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import Ridge

    readings, columns = [reading for run in runs for reading in run.readings], DictVectorizer(sparse=False)
    table = columns.fit_transform([{name: x for name, x in features(each).items() if x} for each in readings])
    values = np.array([each.value - each.goal_cost for each in readings])
    # A missed goal is a rare and huge miss, which says little of anything else.
    trust = [0.15 if each.goal in HARD_GOALS else 1 for each in readings]
    scores, ridge = values, Ridge(alpha=ALPHA, fit_intercept=False)
    for decay in (1, *[DECAY] * 12):
        targets, backwards = [], iter(scores[::-1])
        for run in reversed(runs):
            target = run.result
            for _ in run.readings:
                targets.append(target)
                target = (1 - decay) * next(backwards) + decay * target
        scores = values + ridge.fit(table, targets[::-1] - values, sample_weight=trust).predict(table)
    return {name: round(float(weight), 3) for name, weight in zip(columns.feature_names_, ridge.coef_, strict=True)}


class Fork(NamedTuple):
    """The arrays have a row for each choice, the expert's first, and a column for each world."""

    readings: list[list[Reading]]
    glance: np.ndarray
    ahead: np.ndarray
    results: np.ndarray

    @classmethod
    def of(cls, branches: list[list[Branch]], model: Model) -> "Fork":
        figures = [
            [(model.score(b.first), model.score(b.later) if b.later else b.result, b.result) for b in row]
            for row in branches
        ]
        return cls([[branch.first for branch in row] for row in branches], *np.moveaxis(np.array(figures), 2, 0))


def squared_error(said: np.ndarray, results: np.ndarray) -> float:
    """From the true mean, which the two worlds' own luck doesn't add to: the spread of the two, and what they share."""
    return float((said[0] - said[1]) ** 2 / 2 + (results[0] - said[0]) * (results[1] - said[1]))


def fitted_errors(forks: list[Fork]) -> dict[str, float]:
    """As variances."""
    soon, later = (np.array([spreads(fork.readings[0][0]) for fork in forks]) ** 2).sum(axis=0)
    found = {"luck": sum(fork.results.var(axis=1, ddof=1).mean() for fork in forks) / later}
    for name, unit in ("glance", soon), ("ahead", later):
        pairs = [(getattr(fork, name), fork.results) for fork in forks]
        found[name] = sum(fmean(map(squared_error, said, ends)) for said, ends in pairs) / unit
        lead = sum(squared_error(said[0] - said[1], ends[0] - ends[1]) for said, ends in pairs) / unit
        # A few forks may happen to have none of the rare large errors.
        found[f"{name} lead"] = max(lead, found[name] / 2)
    return found


def fitted_leads(forks: list[Fork], model: Model, has_looked_ahead: bool) -> list[float]:
    """What was said in one world, against what played out in the other."""
    from sklearn.linear_model import Ridge

    parts, shortfalls, trust = [], [], []
    for fork, world in ((fork, world) for fork in forks for world in (0, 1)):
        own, other = (
            model.blended(row[world], ahead[world]) if has_looked_ahead else model.at_a_glance(row[world])
            for row, ahead in zip(fork.readings, fork.ahead, strict=True)
        )
        parts.append(lead_features(own, other))
        shortfalls.append(fork.results[0, 1 - world] - fork.results[1, 1 - world] - (own.score - other.score))
        trust.append(1 / (1 + parts[-1][0] ** 2 + own.luck**2))
    ridge = Ridge(alpha=3, fit_intercept=False).fit(parts, shortfalls, sample_weight=trust)
    # A greater lead must never be said to be a smaller one.
    return [round(float(each), 3) for each in np.clip(ridge.coef_, [0, -0.9], [1, 0])]


def fit(games: list[Record]) -> Model:
    replays = [replayed(game) for game in games]
    model = Model(fitted_weights([run for runs, _ in replays for run in runs]), {}, {})
    forks = [Fork.of(rows, model) for _, rows in replays if all(branch.first for row in rows for branch in row)]
    errors = {table: fitted_errors([fork for fork in forks if fork.readings[0][0].table == table]) for table in TABLES}
    for table, own in errors.items():
        # No table is easier to foresee than a plain solo game.
        model.errors[table] = {name: round(sqrt(max(each, errors["solo"][name], 1)), 2) for name, each in own.items()}
    model.leads.update(glance=fitted_leads(forks, model, False), ahead=fitted_leads(forks, model, True))
    return model


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=150, help="Solo: 20 or more. Slower tables play fewer.")
    parser.add_argument("--keep", type=Path)
    given = parser.parse_args()
    FILE.write_text(
        json.dumps(fit(list(records(given.games, given.keep)))._asdict(), indent=1) + "\n", encoding="utf-8"
    )

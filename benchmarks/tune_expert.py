"""Search for the Clinic expert's weights, by a response surface. It needs the `train` extra.

python benchmarks/tune_expert.py solo|rivals|sixth [--generations N] [--population N] [--games N] [--seed S]

Each candidate has every weight moved at random, and a generation's candidates play the same deals, so luck cancels.
A ridge regression over all the games so far fits a parabola to each weight, and the next generation gathers round their
peaks. These are written to clinicplay/bots/clinic/expert/weights.json. It takes a few thousand games to tell much.
Fit the forecast again afterwards, with benchmarks/forecast.py.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

import numpy as np
from sklearn.linear_model import Ridge

from clinicplay.bots.clinic.expert import expert
from clinicplay.bots.clinic.expert.weights import FILE, SOLO, WITH_RIVALS, Weights
from clinicplay.bots.clinic.forecast import result
from clinicplay.clinic.expansions import BOXES
from clinicplay.core.seats import CHANCE
from clinicplay.core.view import View
from clinicplay.games import kind_of, set_up

CLINIC = kind_of("clinic")
# The weights that are searched, each with the size of a step.
# fmt: off
BASE = {
    "certainty": 0.05, "usual_share": 0.05, "queue_flow": 0.25, "picking": 0.2, "unseen_patient": 2, "garden_use": 0.4,
    "kerbs_of_a_building": 1.5, "parking_margin": 1.3, "wing_walks": 1, "staff_walk": 1.2, "hire_walk": 0.8,
    "nurse": 1.1, "doctor": 1, "student": 2.2, "bed": 0.7, "short_dollar": 0.1, "white_waiting": 1.2,
    "yellow_waiting": 1.4, "orange_waiting": 2, "further_back": 0.15, "no_ward": 0.2, "no_bed": 0.2, "effort": 0.25,
    "build_first": 3, "build": 2, "savings": 0.35, "last_savings": 0.2, "treatments": 0.6, "walks": 0.35,
    "crossings": 0.7, "kerb": 0.3, "door": 0.5, "ward": 1, "service": 1, "theatre": 1.3, "laboratory": 0.7,
    "triage": 0.4, "conveyor": 1, "garden": 0.4, "garden_site": 0.15, "plot": 3, "place_to_park": 0.4,
    "own_nurse": 2.5, "own_orderly": 2.5, "own_doctor": 2, "own_patient": 1.5, "own_illness": 1, "broke": 0.7,
}
SEARCHES: dict[str, tuple[dict[str, Any], dict[str, float]]] = {
    "solo": ({"players": 1}, BASE),
    "rivals": ({"players": 2}, BASE | {
        "shared_queue": 0.35, "before_rivals": 0.15, "doctors_left": 0.18, "next_door": 0.17, "patience": 3,
        "hire_early": 8, "admit_early": 8, "best_doctor": 2, "denial": 0.12,
    }),
    "sixth": ({"players": 1, "expansions": [each.name for each in BOXES["6th Extension"]]}, {
        "elder": 6, "later_elders": 0.3, "behind_elders": 0.2, "each_elder": 0.12, "watched": 0.5, "uncured": 8,
        "haste": 5, "assistant_walks": 1, "capsule_beds": 0.5, "later_capsule": 6,
    }),
}
SHARES = {"certainty", "further_back", "no_ward", "next_door", "before_rivals", "doctors_left", "each_elder"}
POSITIVE = {
    "usual_share", "queue_flow", "picking", "garden_use", "wing_walks", "short_dollar", "no_bed", "effort", "walks",
    "crossings", "shared_queue", "later_elders", "behind_elders", "watched", "assistant_walks", "capsule_beds",
    "broke",
}
# fmt: on
OFFSETS = (-1.25, -1.25, 0, 1.25, 1.25)
USUAL_SLOPE, USUAL_BEND = 0.5, 0.25
"""In Popularity, for a step: what is expected of a weight before any game is played."""


def scores(options: dict[str, Any], seats: Sequence[Weights], seed: int) -> list[float]:
    state = CLINIC.start(*set_up(CLINIC, None, options), [])
    while (seat := state.to_move) is not None:
        if seat == CHANCE:
            state.apply(state.chance().outcome(seed), [])
        else:
            state.put(seats[state.seats.index(seat)])
            state.apply(expert(View(CLINIC, state, seat, tuple), Random(0)), [])
    return [result(state, seat) for seat in state.seats]


def weights_at(start: Weights, steps: dict[str, float], point: np.ndarray) -> Weights:
    moved = {}
    for (name, step), x in zip(steps.items(), point, strict=True):
        least, most = (0.02, 1) if name in SHARES else (0.02, np.inf) if name in POSITIVE else (-np.inf, np.inf)
        moved[name] = round(float(np.clip(getattr(start, name) + step * x, least, most)), 3)
    return start._replace(**moved)


def trials(table: str, start: Weights, points: np.ndarray, seeds: range) -> Iterator[np.ndarray]:
    """For each deal, a row for each game: the terms of its parabolas and then its score, less the deal's means.

    With a rival, both are the first seat's less the second's.
    """
    options, steps = SEARCHES[table]
    signs, rows = np.array([1, -1][: options["players"]]), []
    for seated in points.reshape(-1, len(signs), len(steps)):
        seats, terms = [weights_at(start, steps, x) for x in seated], signs @ np.hstack([seated, seated**2])
        rows.append([[*terms, signs @ scores(options, seats, seed)] for seed in seeds])
    return (deal - deal.mean(axis=0) for deal in np.swapaxes(rows, 0, 1))


def peak(rows: np.ndarray) -> np.ndarray:
    """Where little is known, it stays near the start."""
    terms, results = rows[:, :-1], rows[:, -1]
    results = results + USUAL_BEND * np.hsplit(terms, 2)[1].sum(axis=1)
    fit = Ridge(alpha=results.var() / USUAL_SLOPE**2, fit_intercept=False).fit(terms, results)
    slopes, bends = np.split(fit.coef_, 2)
    return np.asarray(np.clip(slopes / 2 / np.maximum(USUAL_BEND - bends, USUAL_BEND / 2), -2, 2))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=SEARCHES)
    parser.add_argument("--generations", type=int, default=20)
    parser.add_argument("--population", type=int, default=48, help="An even number.")
    parser.add_argument("--games", type=int, default=4, help="For each candidate.")
    parser.add_argument("--seed", type=int, default=0, help="Keep below 1000: higher seeds are for judging.")
    given = parser.parse_args()
    part, start = ("rivals", WITH_RIVALS) if given.table == "rivals" else ("solo", SOLO)
    steps, rng = SEARCHES[given.table][1], np.random.default_rng(given.seed)
    centre, played = np.zeros(len(steps)), list[np.ndarray]()
    for generation in range(given.generations):
        first = given.seed + generation * given.games
        points = centre + rng.choice(OFFSETS, (given.population, len(steps)))
        played += trials(given.table, start, points, range(first, first + given.games))
        centre = peak(np.vstack(played))
        best = weights_at(start, steps, centre)
        stored, tuned = json.loads(FILE.read_text(encoding="utf-8")), {name: getattr(best, name) for name in steps}
        stored[part] |= tuned
        FILE.write_text(json.dumps(stored, indent=2) + "\n", encoding="utf-8")
        print(f"Generation {generation + 1}:", tuned, flush=True)

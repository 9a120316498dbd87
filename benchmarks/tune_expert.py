"""Search for the Clinic expert's weights, with CMA-ES. It needs the `train` extra.

python benchmarks/tune_expert.py solo|rivals|sixth [--generations N] [--population N] [--games N] [--seed S]

All the candidates of a generation play the same deals, so that luck cancels. Each generation's mean is written to
clinicplay/bots/clinic/expert/weights.json. Fit the forecast again afterwards, with benchmarks/forecast.py.
"""

import argparse
import json
from collections.abc import Sequence
from itertools import product
from random import Random
from statistics import fmean
from typing import Any

import numpy as np
from cmaes import SepCMA

from clinicplay.bots.clinic.expert import expert
from clinicplay.bots.clinic.expert.weights import FILE, SOLO, WITH_RIVALS, Weights
from clinicplay.bots.clinic.forecast import result
from clinicplay.clinic.expansions import BOXES
from clinicplay.core.seats import CHANCE
from clinicplay.core.view import View
from clinicplay.games import kind_of, set_up

CLINIC = kind_of("clinic")
# For each table: its options, and the weights that are searched there, each with the size of a step.
# fmt: off
SEARCHES: dict[str, tuple[dict[str, Any], dict[str, float]]] = {
    "solo": ({"players": 1}, {
        "certainty": 0.04, "usual_share": 0.04, "queue_flow": 0.2, "picking": 0.15, "unseen_patient": 2,
        "garden_use": 0.3, "kerbs_of_a_building": 1.5, "parking_margin": 1.2, "wing_walks": 0.9, "nurse": 1,
        "orderly": 0.6, "doctor": 0.9, "student": 2, "bed": 0.7, "short_dollar": 0.15, "white_waiting": 1,
        "yellow_waiting": 1.3, "orange_waiting": 2, "no_bed": 0.2, "build_first": 1.5, "last_savings": 0.15,
        "walks": 0.4, "crossings": 0.7, "kerb": 0.3, "door": 0.4,
    }),
    "rivals": ({"players": 2}, {
        "shared_queue": 0.3, "other_queue": 0.12, "before_rivals": 0.13, "doctors_left": 0.18, "next_door": 0.13,
        "no_ward": 0.15, "patience": 2, "certainty": 0.04, "queue_flow": 0.2, "nurse": 1, "doctor": 0.9,
        "bed": 0.7, "short_dollar": 0.15, "orange_waiting": 2, "door": 0.4, "student": 2,
    }),
    "sixth": ({"players": 1, "expansions": [each.name for each in BOXES["6th Extension"]]}, {
        "elder": 3, "later_elders": 0.2, "behind_elders": 0.13, "watched": 0.3, "uncured": 5, "haste": 3,
        "assistant_walks": 0.7, "capsule_beds": 0.3,
    }),
}
# fmt: on
SIGNED = {"nurse", "orderly", "doctor", "student", "bed", "build_first", "door", "elder", "unseen_patient"}
SIGNED |= {"white_waiting", "yellow_waiting", "orange_waiting", "parking_margin", "uncured", "haste"}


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
    moved = {name: getattr(start, name) + step * x for (name, step), x in zip(steps.items(), point, strict=True)}
    return start._replace(**{name: round(float(x if name in SIGNED else max(0.02, x)), 3) for name, x in moved.items()})


def fitnesses(options: dict[str, Any], candidates: list[Weights], seeds: range) -> np.ndarray:
    """Each candidate's mean score. With rivals they play each other, and take each seat in turn."""
    size, found = options["players"], np.zeros(len(candidates))
    for first, seed in product(range(0, len(candidates), size), seeds):
        seated = np.roll(range(first, first + size), seed)
        found[seated] += scores(options, [candidates[index] for index in seated], seed)
    return found / len(seeds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=SEARCHES)
    parser.add_argument("--generations", type=int, default=5)
    parser.add_argument("--population", type=int, default=48, help="An even number.")
    parser.add_argument("--games", type=int, default=4, help="For each candidate.")
    parser.add_argument("--seed", type=int, default=0, help="Keep below 1000: higher seeds are for judging.")
    arguments = parser.parse_args()
    options, steps = SEARCHES[arguments.table]
    part, start = ("rivals", WITH_RIVALS) if arguments.table == "rivals" else ("solo", SOLO)
    search = SepCMA(np.zeros(len(steps)), 1.0, population_size=arguments.population, seed=arguments.seed)
    for generation in range(arguments.generations):
        first = arguments.seed + generation * arguments.games
        points = [search.ask() for _ in range(arguments.population)]
        found = fitnesses(options, [weights_at(start, steps, x) for x in points], range(first, first + arguments.games))
        search.tell([(point, -fitness) for point, fitness in zip(points, found, strict=True)])
        mean = weights_at(start, steps, search.mean)
        stored, tuned = json.loads(FILE.read_text(encoding="utf-8")), {name: getattr(mean, name) for name in steps}
        stored[part] |= tuned
        FILE.write_text(json.dumps(stored, indent=2) + "\n", encoding="utf-8")
        print(f"Generation {generation + 1}: {fmean(found):.1f}", tuned, flush=True)

"""Fit the Clinic expert's forecast on its own games, and judge it on others. Fitting needs the `train` extra.

python benchmarks/forecast.py fit|judge [--games N] [--playouts N] [--tables NAME...] [--keep FILE]

`fit` plays seeds from 1000 and writes clinicplay/bots/clinic/forecast/model.json; `judge` plays seeds from 20,000.
In a third of the games `greedy` plays the first rounds, as a weaker player's positions must be foreseen too. Each
game is also stopped at one decision from round 3 on, where the expert's choice and another are played out in the
same worlds. `--keep` opens the games that a file has, plays the missing ones, and adds them to it.
"""

import argparse
import json
from collections.abc import Iterator
from math import pi, sqrt
from pathlib import Path
from random import Random
from statistics import fmean, variance
from typing import Any

import numpy as np

from clinicplay.bots.clinic.expert.valuation import PHASES, own_move
from clinicplay.bots.clinic.forecast import model as forecasting
from clinicplay.bots.clinic.forecast.model import Reading, compared, forecast_from, reading_of, result, spreads_of
from clinicplay.bots.clinic.greedy import greedy
from clinicplay.bots.clinic.options import options
from clinicplay.bots.playouts import Playout
from clinicplay.clinic.expansions import BOXES
from clinicplay.clinic.rules.solo import GOALS
from clinicplay.core.seats import CHANCE
from clinicplay.core.view import View
from clinicplay.games import kind_of, set_up
from clinicplay.simulation.intervals import Z, mean

Sample = dict[str, Any]
CLINIC = kind_of("clinic")
SIXTH, BASE_BOX = ([each.name for each in box] for box in BOXES.values())
UNUSUAL = [
    {"rules": {"patient_fees": (14, 14, 14, 14)}},
    {"expansions": BASE_BOX},
    {"rules": {"rounds": 4, "actions_per_round": 4}},
    {"rules": {"rim_parking": False}},
    {"rules": {"popularity_price": 2, "module_price": 3}},
]
# Each table's options, of which its games take one in turn; and its share of `--games`.
TABLES: dict[str, tuple[list[dict[str, Any]], float]] = {
    "solo": ([{"players": 1}], 1),
    "rivals": ([{"players": 2}, {"players": 3}, {"players": 2}, {"players": 4}], 0.6),
    "sixth": ([{"players": 1, "expansions": SIXTH}] * 4 + [{"players": 2, "expansions": SIXTH}], 0.8),
    "goal": ([{"players": 1, "goal": goal} for goal in GOALS], 1),
    "unusual": ([{"players": 1} | each for each in UNUSUAL], 0.4),
}
FIRST_SEED = {"fit": 1000, "judge": 20_000}
DECISIONS = ("Choosing", "Building", "Hiring", "Admitting", "Moving")


def sample(table: str, seed: int, playouts: int) -> Sample:
    """Each seat's readings as each action, Move and Patient Care began, with its result; and one decision's fork."""
    setup, rng = dict(TABLES[table][0][seed % len(TABLES[table][0])]), Random(seed)
    state = CLINIC.start(*set_up(CLINIC, setup.pop("rules", None), setup), [])
    takes_over, readings, forks = rng.choice([0, 0, 0, 0, 2, 4]), {}, {}
    while (seat := state.to_move) is not None:
        if seat == CHANCE:
            move = state.chance().outcome(seed)
        elif state.round < min(takes_over, 2 if state.goal else state.rules.rounds):
            move = greedy(View(CLINIC, state, seat, tuple), rng)
        else:
            kind = type(state.step).__name__
            moment = seat, state.round, state.phase, state.action
            if state.phase in PHASES and moment not in readings and (kind != "Choosing" or rng.random() < 0.4):
                readings[moment] = reading_of(state.masked(seat), seat)
            if state.round >= 3 and kind in DECISIONS:
                forks.setdefault((*moment, kind), state.copy())
            move = own_move(state)
        state.apply(move, [])
    rows = [(moment[0], reading, result(state, moment[0])) for moment, reading in readings.items()]
    found = (fork(each, rng, playouts) for each in rng.sample(list(forks.values()), len(forks) * bool(playouts)))
    return {"table": table, "seed": seed, "rows": rows, "fork": next(filter(None, found), None)}


def fork(state: Any, rng: Random, playouts: int) -> Sample | None:
    """The reading after the expert's choice and after another, as advice takes them, and their playouts' results."""
    view = View(CLINIC, state, seat := state.to_move, tuple)
    own, *others = options(view, rng)
    if not others:
        return None
    readings, results, worlds = [], [], [rng.getrandbits(60) for _ in range(playouts + 1)]
    for option in own, rng.choice(others):
        lines = [Playout(view, world, strongest=True) for world in worlds]
        for line in lines:
            line.follow(option.moves)
        lines[0].settle()
        if lines[0].state.to_move is None:
            return None
        readings.append(reading_of(lines[0].state, seat))
        results.append([result(line.state, seat) for line in lines[1:] if not line.play_on()])
    return {"readings": readings, "results": results}


def samples(study: str, tables: list[str], games: int, playouts: int, keep: Path | None) -> Iterator[Sample]:
    lines = keep.read_text(encoding="utf-8").splitlines() if keep and keep.exists() else []
    kept = {(each["table"], each["seed"]): each for each in map(json.loads, lines)}
    for number in range(games):
        for table in (
            table for table in tables if int((number + 1) * TABLES[table][1]) > int(number * TABLES[table][1])
        ):
            seed = FIRST_SEED[study] + int(number * TABLES[table][1])
            if (table, seed) not in kept:
                kept[table, seed] = json.loads(text := json.dumps(sample(table, seed, playouts)))
                if keep:
                    with keep.open("a", encoding="utf-8") as file:
                        print(text, file=file)
            yield kept[table, seed]


def fit(games: list[Sample]) -> dict[str, Any]:
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import Ridge
    from sklearn.model_selection import GridSearchCV, GroupKFold

    rows = [(index, Reading(*row[1]), row[2]) for index, game in enumerate(games) for row in game["rows"]]
    readings, columns = [reading for _, reading, _ in rows], DictVectorizer(sparse=False)
    misses = [end - reading.value + reading.goal_cost for _, reading, end in rows]
    # A position with more luck to come says less, and so does one of a game that may miss its goal.
    weights = [
        1 / (0.3 + sum(spread**2 for spread in spreads_of(each)) / 2) / (4 if each.goal else 1) for each in readings
    ]
    search = GridSearchCV(Ridge(fit_intercept=False), {"alpha": [1, 3, 10, 30]}, cv=GroupKFold(5))
    table = columns.fit_transform([forecasting.features(reading) for reading in readings])
    search.fit(table, misses, groups=[index for index, _, _ in rows], sample_weight=weights)
    found = zip(columns.feature_names_, search.best_estimator_.coef_, strict=True)
    model: dict[str, Any] = {"weights": {name: round(float(weight), 3) for name, weight in found}, "lead": [0, 0, 0]}
    model["errors"] = dict.fromkeys(TABLES, (1, 1, 1))

    forks = [game for game in games if game["fork"]]
    leads = [Lead(game, model) for game in forks]
    parts = [forecasting.lead_features(lead.said, lead.reading.rounds_left) for lead in leads]
    shortfalls, weights = (
        [lead.played - lead.said for lead in leads],
        [0.2 if each.reading.goal else 1 for each in leads],
    )
    ridge = Ridge(alpha=3, fit_intercept=False).fit(parts, shortfalls, sample_weight=weights)
    # A greater lead must never be said to be a smaller one.
    model["lead"] = [round(float(each), 3) for each in np.clip(ridge.coef_, [0, -0.95, -0.95], [3, 0, 0])]

    leads = [Lead(game, model) for game in forks]
    usual = _variances([lead for lead in leads if not lead.reading.goal])
    for name in TABLES:
        own = _variances([lead for lead in leads if lead.reading.table == name])
        # A table's few forks say little of its errors, so it borrows from the others'.
        blended = np.maximum((2 * own + usual) / 3, usual / 4)
        model["errors"][name] = [round(sqrt(each), 2) for each in blended]
    return model


def _variances(leads: list["Lead"]) -> np.ndarray:
    """Of the forecast's error, of its error in a lead, and of luck. The playouts' own noise is no error."""
    doubt, chance = (np.array([spreads_of(lead.reading) for lead in leads]) ** 2).sum(axis=0)
    error = sum((lead.score - lead.own.score) ** 2 - lead.noise for lead in leads) / doubt
    gap_error = sum((lead.played - lead.said) ** 2 - lead.gap_noise for lead in leads) / doubt
    return np.array([error, gap_error, sum(lead.noise * lead.playouts for lead in leads) / chance])


class Lead:
    """What was said at a fork, and what was played out. Each noise is the variance of a mean of playouts."""

    def __init__(self, game: Sample, model: dict[str, Any]) -> None:
        readings, (own, other) = [Reading(*each) for each in game["fork"]["readings"]], game["fork"]["results"]
        self.own, self.other = compared([forecast_from(reading, model) for reading in readings], model)
        gaps, self.reading, self.playouts = [a - b for a, b in zip(own, other, strict=True)], readings[0], len(own)
        self.said, self.played, self.gap_noise = (
            self.own.score - self.other.score,
            fmean(gaps),
            variance(gaps) / len(own),
        )
        self.score, self.noise = fmean(own), variance(own) / len(own)


def judge(games: list[Sample], model: dict[str, Any]) -> None:
    def shown(values: list[float]) -> str:
        return "{:+.1f} ({:+.1f} to {:+.1f})".format(*mean(values))

    print("| Table | Games | Bias | At the start | Mean error | From luck | Lead said | Played, less said | Held |")
    for table in dict.fromkeys(game["table"] for game in games):
        some, biases, starts, held = [game for game in games if game["table"] == table], [], [], []
        for game in some:
            foreseen = [(forecast_from(Reading(*reading), model), end) for _, reading, end in game["rows"]]
            biases.append(fmean(each.score - end for each, end in foreseen))
            starts.append(fmean(each.score - end for each, end in foreseen[:2]))
            held += [abs(each.score - end) <= Z * sqrt(each.error**2 + each.luck**2) for each, end in foreseen]
        leads = [Lead(game, model) for game in some if game["fork"]]
        # An interval holds if it takes in the playouts' mean, allowing for that mean's own error.
        scores = sum(abs(x.score - x.own.score) <= Z * sqrt(x.own.error**2 + x.own.luck**2 / x.playouts) for x in leads)
        gaps = sum(abs(x.played - x.said) <= Z * sqrt(x.own.gap_error**2 + x.own.luck**2 / x.playouts) for x in leads)
        cells = [
            table,
            len(some),
            shown(biases),
            shown(starts),
            f"{fmean(abs(x.score - x.own.score) for x in leads):.1f}",
        ]
        # What even a perfect forecast would miss the mean of so few playouts by.
        cells += [f"{fmean(sqrt(2 / pi * x.own.luck**2 / x.playouts) for x in leads):.1f}"]
        cells += [f"{fmean(x.said for x in leads):.1f}", shown([x.played - x.said for x in leads])]
        cells += [
            f"{scores / len(leads):.0%} of scores, {gaps / len(leads):.0%} of leads, {fmean(held):.0%} of results"
        ]
        print("|", " | ".join(map(str, cells)), "|")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=FIRST_SEED)
    parser.add_argument("--games", type=int, default=100, help="Solo. Slower tables play fewer.")
    parser.add_argument("--playouts", type=int, default=4, help="Of each choice at a fork: 2 or more.")
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=list(TABLES), help="For judge alone.")
    parser.add_argument("--keep", type=Path)
    given = parser.parse_args()
    played = list(samples(given.study, given.tables, given.games, given.playouts, given.keep))
    if given.study == "fit":
        forecasting.FILE.write_text(json.dumps(fit(played), indent=2) + "\n", encoding="utf-8")
    judge(played, json.loads(forecasting.FILE.read_text(encoding="utf-8")))

"""The fitted part of the forecast: a correction to the expert's valuation, and how far out it tends to be.

`benchmarks/forecast.py` fits it on self-play, and writes model.json. The corrections scale with the fees, or with what
the valuation says is still to come, so that they follow changed rules.
"""

import json
from functools import cache
from math import exp, hypot, sqrt
from pathlib import Path
from typing import NamedTuple

from clinicplay.bots.clinic.expert.additions import MISS
from clinicplay.bots.clinic.forecast.readings import Reading
from clinicplay.bots.guides.guide import Forecast

FILE = Path(__file__).with_name("model.json")


class Model(NamedTuple):
    weights: dict[str, float]
    """Of the `features`."""
    errors: dict[str, dict[str, float]]
    """For each table, standard deviations in units of the `spreads`."""
    leads: dict[str, list[float]]
    """Of the `lead_features`, at a `glance` and after looking `ahead`."""

    def score(self, reading: Reading) -> float:
        correction = sum(self.weights.get(name, 0) * amount for name, amount in features(reading).items())
        return reading.value - reading.goal_cost + correction

    def at_a_glance(self, reading: Reading) -> Forecast:
        errors, (soon, later) = self.errors[reading.table], spreads(reading)
        return Forecast(
            self.score(reading), errors["glance"] * soon, errors["glance lead"] * soon, errors["luck"] * later
        )

    def blended(self, reading: Reading, foreseen: float) -> Forecast:
        """With what is `foreseen` after looking ahead in one world. Each counts by its precision."""
        first, errors, later = self.at_a_glance(reading), self.errors[reading.table], spreads(reading)[1]
        error, gap_error, change = errors["ahead"] * later, errors["ahead lead"] * later, foreseen - first.score
        trust = first.error**2 / (first.error**2 + error**2)
        # The two may differ by more than their errors allow, as when a goal hangs on the draws (Birge's ratio).
        doubt = max(1, abs(change) / hypot(first.error, error))
        error, gap_error = min(error, first.error), min(gap_error, first.gap_error)
        return Forecast(first.score + trust * change, error * doubt, gap_error * doubt, first.luck, True)

    def compared(self, forecasts: list[Forecast]) -> list[Forecast]:
        own, found = forecasts[0], forecasts[:1]
        weights, has_looked = self.leads["ahead" if own.has_looked_ahead else "glance"], own.has_looked_ahead
        for other in forecasts[1:]:
            lead = own.score - other.score
            lead += sum(weight * part for weight, part in zip(weights, lead_features(own, other), strict=True))
            found.append(other._replace(score=own.score - (lead if has_looked else max(0, lead))))
        return found


def compared(forecasts: list[Forecast]) -> list[Forecast]:
    """The forecasts after the expert's own choice, which comes first, and after others at the same decision.

    A small lead is partly the forecast's own error, so less than that plays out. A glance puts none ahead of the first.
    """
    return fitted().compared(forecasts)


@cache
def fitted() -> Model:
    return Model(**json.loads(FILE.read_text(encoding="utf-8")))


def features(reading: Reading) -> dict[str, float]:
    """The correction to the valuation is a weighted sum of these. Each is of about the size that it may matter."""
    left, size, to_come = reading.rounds_left, 3 * reading.scale, max(0, reading.value - reading.banked) / 10
    spans = {"soon": 1 - exp(-left), "later": 1 - exp(-left / 3), "all": min(left, 8) / 6}
    # The valuation overrates an action that is to come, as it may take a sliver of each thing on offer.
    stage = "no action" if not reading.actions else f"{max(1, round(3 * reading.actions))} of 3 actions"
    tables = {"any": 1, "rivals": reading.players > 1, "more rivals": max(0, reading.players - 2) / 2}
    tables |= {"sixth": reading.sixth, "unusual": reading.is_unusual, "goal": bool(reading.goal)}
    found: dict[str, float] = {}
    for table, is_so in tables.items():
        when = "first round" if reading.is_first_round else "middle rounds" if reading.later_rounds else "last round"
        found |= {
            f"{table}, {when}, {stage}": is_so * size,
            f"{table}, to come, {stage}": is_so * to_come * spans["soon"],
        }
        for span, share in spans.items() if reading.actions or reading.later_rounds else ():
            found |= {f"{table}, {span}": is_so * share * size, f"{table}, to come, {span}": is_so * share * to_come}
    for piece, count in reading.pieces.items() if reading.actions or reading.later_rounds else ():
        found |= {f"{piece}, {span}": count * spans[span] * reading.scale for span in ("soon", "later")}
    if goal := reading.goal:
        # The valuation's charge is for steering: short of a whole miss, it says little of what the goal will cost.
        doubt = reading.goal_cost * (1 - reading.goal_cost / MISS) * spans["soon"] / 3
        found |= {f"{goal}, to come": 3 * to_come * (1 - reading.goal_cost / MISS)}
        found |= {"goal's cost": doubt, f"{goal}'s cost": doubt}
        found |= {f"{goal}, {span}": 3 * size * spans[span] * (1 - reading.goal_cost / MISS) for span in spans}
    return found


def spreads(reading: Reading) -> tuple[float, float]:
    """How errors grow with the rounds that are left: those of a glance, and those that come of luck.

    A glance errs about what the expert will make of the next two rounds. Luck tells slowly, and then builds on itself.
    """
    left, scale = reading.rounds_left, max(1, reading.scale)
    return sqrt(min(left, 2) / 2) * scale, sqrt(1 - exp(-((left / 3) ** 2))) * scale


def lead_features(own: Forecast, other: Forecast) -> tuple[float, float]:
    error = hypot(own.gap_error, other.gap_error) / sqrt(2)
    return error, max(-2 * error, min(2 * error, own.score - other.score))

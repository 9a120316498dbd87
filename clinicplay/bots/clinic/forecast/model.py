"""The final score that the expert expects of a position: its valuation, corrected by a model fitted on self-play.

`benchmarks/forecast.py` fits the model, and writes model.json. The corrections are shares of what the valuation
says is still to come, so that they follow changed rules.
"""

import json
from functools import cache
from math import ceil, exp, sqrt
from pathlib import Path
from typing import Any, NamedTuple

from clinicplay.bots.clinic.expert.additions import MISS
from clinicplay.bots.clinic.expert.stock import actions_to_come
from clinicplay.bots.clinic.expert.valuation import at_a_moment_to_value, without_goal, worth
from clinicplay.bots.guides.guide import Forecast
from clinicplay.clinic.expansions import BOXES
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.scoring import winning_refusal
from clinicplay.clinic.rules.solo import GOALS
from clinicplay.core.errors import BadInput
from clinicplay.core.game import Game
from clinicplay.core.state import State
from clinicplay.core.view import View
from clinicplay.core.words import quoted, understood

FILE = Path(__file__).with_name("model.json")
_SIXTH = BOXES["6th Extension"]
_SMALL_LEAD = 6
"""In Popularity. Up to this, a lead is mostly the valuation's own noise."""


class Reading(NamedTuple):
    """All that the model knows of a seat's position. Amounts are in Popularity."""

    value: float
    """The valuation, had the game no goal."""
    goal_cost: float
    """What the valuation takes off that for the goal."""
    banked: float
    rounds_left: float
    phase: str
    players: int
    sixth: float
    """The share of the 6th Extension's modules that are in play."""
    is_unusual: bool
    """With house rules, or other expansions."""
    goal: str | None
    scale: float
    """Of the patients' fees in Popularity, against the usual rules'."""

    @property
    def table(self) -> str:
        """Each has errors of its own."""
        kinds = {"goal": self.goal, "unusual": self.is_unusual, "sixth": self.sixth, "rivals": self.players > 1}
        return next((name for name, is_so in kinds.items() if is_so), "solo")


def likely_score(state: Game | View | State, seat: str) -> float:
    """The seat's expected final score, if `expert` plays on. Given a view, it uses nothing that the view hides."""
    now = state.state if isinstance(state, Game | View) else state
    if not isinstance(now, ClinicState):
        raise BadInput(f"likely_score takes a game of Clinic, a view of it or its state, not {quoted(state)}.")
    return forecast(now, understood("seat", seat, now.seats)).score


def forecast(state: State, seat: str) -> Forecast:
    assert isinstance(state, ClinicState)
    state = at_a_moment_to_value(state)
    return forecast_from(reading_of(state, seat), _model()) if state.to_move else Forecast(result(state, seat), 0, 0, 0)


def reading_of(state: ClinicState, seat: str) -> Reading:
    rules, player, value = state.rules, state.players[seat], worth(state, seat)
    free = max(value, worth(without_goal(state), seat)) if state.goal else value
    actions = actions_to_come(state, player) - (player.choice is not None) / 2
    usual = sum(rules.default_of("patient_fees")) / rules.default_of("popularity_price")
    sixth = sum(expansion in _SIXTH for expansion in state.expansions)
    return Reading(
        free,
        min(MISS, free - value),
        player.popularity - player.time / rules.time_per_penalty,
        rules.rounds - state.round + (actions + 0.25) / (rules.actions_per_round + 0.25),
        state.phase,
        len(state.seats),
        sixth / len(_SIXTH),
        len(state.expansions) > sixth or bool(rules.differences()),
        state.goal,
        sum(rules.patient_fees) / rules.popularity_price / usual,
    )


def features(reading: Reading) -> dict[str, float]:
    """The correction to the valuation is a weighted sum of these."""
    left, to_come = reading.rounds_left, max(0, reading.value - reading.banked) / 10
    spans = {"soon": 1 - exp(-left), "later": 1 - exp(-left / 3), "all": min(left, 8) / 6}
    tables = {"rivals": reading.players > 1, "more rivals": max(0, reading.players - 2) / 2, "sixth": reading.sixth}
    tables |= {"unusual": reading.is_unusual, "goal": bool(reading.goal)}
    found = {f"{reading.phase}": 1.0, f"{reading.phase}, soon": spans["soon"] * reading.scale}
    # The program sees less in a Build action that is to come than it finds there, above all in the game's first.
    found["opening"] = min(1, max(0, left - 5.7) / 0.3) * 3 * reading.scale
    found["actions to come"] = (left - ceil(left) + 1) * spans["later"] * 3 * reading.scale
    for span, share in spans.items():
        found |= {span: share * reading.scale, f"to come, {span}": share * to_come}
        found |= {f"{table}, {span}": is_so * share * to_come for table, is_so in tables.items() if is_so}
    if goal := reading.goal:
        # The valuation's charge is for steering: short of a whole miss, it says little of what the goal will cost.
        doubt = reading.goal_cost * (1 - reading.goal_cost / MISS) * spans["soon"] / 10
        found |= {"goal": spans["soon"] * 3, goal: spans["soon"] * 3, "goal's cost": doubt, f"{goal}'s cost": doubt}
    return found


def forecast_from(reading: Reading, model: dict[str, Any]) -> Forecast:
    correction = sum(model["weights"].get(name, 0) * amount for name, amount in features(reading).items())
    error, gap_error, luck = model["errors"][reading.table]
    doubt, chance = spreads_of(reading)
    score = reading.value - reading.goal_cost + correction
    return Forecast(score, error * doubt, gap_error * doubt, luck * chance, reading.rounds_left)


def spreads_of(reading: Reading) -> tuple[float, float]:
    """How the forecast's errors, and luck, grow with the rounds that are left.

    The errors come from what stands on the board, which soon tells. Luck builds on itself for the whole game.
    """
    left, scale = reading.rounds_left, max(1, reading.scale)
    return sqrt(min(left, 2)) * scale, left**0.8 * scale


def compared(forecasts: list[Forecast], model: dict[str, Any] | None = None) -> list[Forecast]:
    """The forecasts after the expert's own choice, which comes first, and after others at the same decision.

    Whichever choice looks best owes some of its lead to the errors of the valuation, so less than that plays out.
    """
    own, found = forecasts[0], forecasts[:1]
    for other in forecasts[1:]:
        lead, weights = max(0, own.score - other.score), (model or _model())["lead"]
        parts = lead_features(lead, own.rounds_left)
        lead += sum(weight * part for weight, part in zip(weights, parts, strict=True))
        found.append(other._replace(score=own.score - max(0, lead)))
    return found


def lead_features(lead: float, rounds_left: float) -> list[float]:
    share = 1 - exp(-rounds_left)
    return [share, share * min(lead, _SMALL_LEAD), share * max(0, lead - _SMALL_LEAD)]


@cache
def _model() -> dict[str, Any]:
    model: dict[str, Any] = json.loads(FILE.read_text(encoding="utf-8"))
    return model


def result(state: State, seat: str) -> float:
    """The final score, less a forfeit if the game couldn't be won with any score."""
    assert isinstance(state, ClinicState)
    player = state.players[seat]
    is_missed = state.goal is not None and not GOALS[state.goal].progress(state, player).is_met
    return player.popularity - MISS * (is_missed or winning_refusal(state, player) is not None)


def proviso(state: State, seat: str) -> str:
    assert isinstance(state, ClinicState)
    bar = winning_refusal(state, state.players[seat])
    causes = ["misses the goal"] * bool(state.goal) + [f"can't be won ({bar.rule})" for bar in [bar] if bar]
    return f"A game that {' or '.join(causes)} counts {MISS} Popularity less." if causes else ""

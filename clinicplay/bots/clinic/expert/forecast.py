"""The final score that the expert expects of a position, and how far off that has been found to be."""

from math import exp, sqrt

from clinicplay.bots.clinic.expert.actions import best_plan, plan_for
from clinicplay.bots.clinic.expert.additions import MISS
from clinicplay.bots.clinic.expert.appraisal import Prospects, appraised
from clinicplay.bots.clinic.expert.orders import orders_for_care, orders_for_move
from clinicplay.bots.clinic.expert.stock import actions_to_come
from clinicplay.bots.guides.guide import Forecast
from clinicplay.clinic.model.state import ACTIONS, ClinicState
from clinicplay.clinic.model.steps import Decision
from clinicplay.clinic.rules.admit import Admitting
from clinicplay.clinic.rules.build import Building
from clinicplay.clinic.rules.care import Caring
from clinicplay.clinic.rules.hire import Hiring
from clinicplay.clinic.rules.move import Moving
from clinicplay.clinic.rules.scoring import winning_refusal
from clinicplay.clinic.rules.solo import GOALS
from clinicplay.core.errors import BadInput
from clinicplay.core.game import Game
from clinicplay.core.state import State
from clinicplay.core.words import quoted, understood

# In Popularity. These four are fitted to what benchmarks/forecast.py prints for seeds from 200.
_OPTIMISM = 21
"""How far above the truth the program is, with many rounds left: it splits people, and leaves out most walks."""
_ROUNDS_TO_OPTIMISM = 2.3
_LUCK = 4.0
_WITH_RIVALS = 1.35
"""How many times greater all the amounts here are."""
# These two are fitted to solo games played on, on seeds from 300; benchmarks/intervals.py judges them. Like luck, they
# grow as the root of the rounds that are left.
_ERROR = 4.5
_GAP_ERROR = 3.8
_UNFAMILIAR = 1.5
"""A hunch: how much wider the errors are with expansions, a goal or house rules."""


def likely_score(state: Game | State, seat: str) -> float:
    """The seat's expected final score, if `expert` plays on. It is for the actions, Move and Patient Care."""
    now = state.state if isinstance(state, Game) else state
    if not isinstance(now, ClinicState):
        raise BadInput(f"likely_score takes a game of Clinic or its state, not {quoted(state)}.")
    return forecast(now, understood("seat", seat, now.seats)).score


def forecast(state: State, seat: str) -> Forecast:
    assert isinstance(state, ClinicState)
    if state.to_move is None:
        return Forecast(result(state, seat), 0, 0, 0)
    rules, actions = state.rules, actions_to_come(state, state.players[seat])
    left = rules.rounds - max(1, state.round) + (actions + 0.25) / (rules.actions_per_round + 0.25)
    usual = rules.default_of("patient_fees"), rules.default_of("popularity_price")
    scale = sum(rules.patient_fees) / sum(usual[0]) * usual[1] / rules.popularity_price
    scale *= _WITH_RIVALS if state.seats[1:] else 1
    doubt = sqrt(left) * max(1, scale) * (_UNFAMILIAR if state.expansions or state.goal or rules.differences() else 1)
    score = _points(state, seat) - scale * _OPTIMISM * (1 - exp(-left / _ROUNDS_TO_OPTIMISM))
    return Forecast(score, _ERROR * doubt, _GAP_ERROR * doubt, _LUCK * sqrt(left) * max(1, scale))


def _points(state: ClinicState, seat: str) -> float:
    """The program charges for each step short of a goal, to steer by. But a goal is missed only once."""
    points = _value(state, seat) / state.rules.popularity_price
    if state.goal is None:
        return points
    given_up = state.copy()
    given_up.goal = None
    return max(points, _points(given_up, seat) - MISS)


def _value(state: ClinicState, seat: str) -> float:
    player, step = state.players[seat], state.step
    if player.choice in ACTIONS:
        return plan_for(state, player, player.choice).value
    if state.phase not in ("Move", "Patient Care"):
        is_acting = isinstance(step, Building | Hiring | Admitting) and step.seat == seat
        return best_plan(state).value if is_acting else appraised(state, seat).value
    order = state.turn_order
    is_to_come = not isinstance(step, Decision) or order.index(seat) >= order.index(step.seat)
    if state.phase == "Move" and is_to_come:
        walked = step.walked if isinstance(step, Moving) and step.seat == seat else 0
        return orders_for_move(state, player)[1] - walked * state.rules.popularity_price / state.rules.time_per_penalty
    if state.phase == "Move" or (is_to_come and isinstance(step, Caring)):
        return orders_for_care(state, player)[1]
    return Prospects(state, player).without_care().value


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

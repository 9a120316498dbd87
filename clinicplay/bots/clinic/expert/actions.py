"""Build, Hire and Admit Patients: each is played out on a copy, and the position that it leaves is appraised."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from clinicplay.bots.clinic.candidates import fetches, hubs_for_sale, line_of, open_ways, taking
from clinicplay.bots.clinic.expert.aims import aim_of
from clinicplay.bots.clinic.expert.appraisal import Prospects, appraised, best_of
from clinicplay.bots.clinic.expert.stock import actions_to_come
from clinicplay.bots.clinic.projects import ANY_HUB, all_projects
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.admit import Admitting
from clinicplay.clinic.rules.build import Building
from clinicplay.clinic.rules.hire import offer
from clinicplay.solvers.clinic.quick.trials import Line, after, expansions_moves
from clinicplay.solvers.clinic.survey import survey_of

_WAYS = 2
"""Sites tried for each project."""
_HUBS = 2
_MOST_STEPS = 12
_SOONER = {"build": 1.0, "hire": 0.5, "admit": 0.0}
"""In dollars. An entrance gives its queue point at once, and the Notepad fills as the round goes on."""


class ActionPlan(NamedTuple):
    """The rest of an action."""

    value: float
    line: Line
    state: ClinicState


def best_action(state: ClinicState, player: Player) -> str:
    """The round's last action is played out. For an earlier one it is enough to ask what the round can't do without."""
    actions = state.actions_left(player)
    if actions_to_come(state, player) == 1 or state.expansions or state.goal:
        return max(actions, key=lambda action: plan_for(state, player, action).value)
    prospects = Prospects(state, player)
    points = {action: prospects.programme.point(prospects.stock | {("must", action): 1}) for action in actions}
    return max(actions, key=lambda action: prospects.programme.value(points[action]) + _SOONER[action])


def best_plan(state: ClinicState, only_first: bool = False) -> ActionPlan:
    """The best step, then the best after that, and so on; unless something that takes the whole action beats them."""
    plan = ActionPlan(appraised(state, state.to_move or "").value, (), state)
    whole = _bettered(plan, steps(state, builds=2)) if isinstance(state.step, Building) else None
    for _ in range(_MOST_STEPS):
        is_settled = only_first and plan.line and (whole is None or plan.value >= whole.value)
        if is_settled or plan.state.to_move != state.to_move or type(plan.state.step) is not type(state.step):
            break
        better = _next_admission(plan) if isinstance(state.step, Admitting) else _bettered(plan, steps(plan.state))
        if better is None:
            break
        plan = better
    return whole if whole and whole.value > plan.value else plan


def plan_for(state: ClinicState, player: Player, action: str) -> ActionPlan:
    """As if it were this player's turn to take the action."""
    return best_plan(taking(state, player, action))


def _bettered(plan: ActionPlan, lines: Iterable[Line]) -> ActionPlan | None:
    seat = plan.state.to_move or ""
    trials = [(line, trial) for line in lines if (trial := after(plan.state, line))]
    found = best_of((((line, trial), appraised(trial, seat)) for line, trial in trials), plan.value)
    return found and ActionPlan(found[1], (*plan.line, *found[0][0]), found[0][1])


def steps(state: ClinicState, builds: int = 1) -> Iterator[Line]:
    """What is worth trying next in an action."""
    player = state.players[state.to_move or ""]
    if isinstance(state.step, Admitting):
        yield from fetches(state, state.queues).values()
    elif isinstance(state.step, Building):
        hubs, survey = hubs_for_sale(state, player)[:_HUBS], survey_of(state, player)
        for project in all_projects(survey) + aim_of(state).projects(player.layout):
            if max(1, project.builds) == builds:
                for hub in hubs if project.ways[0][0][0] == ANY_HUB else [""]:
                    yield from (line_of(way) for way, _ in islice(open_ways(state, player, project, hub), _WAYS))
    else:
        # Of equal doctors, the last is the cheapest.
        yield from {offer(state, *move.args)[0]: (move,) for move in state.verbs["hire"].legal(state, player)}.values()
    if builds == 1:
        yield from ((move,) for move in expansions_moves(state))


def _next_admission(plan: ActionPlan) -> ActionPlan | None:
    """The patient who adds most for the queue points that it takes."""
    lines, best, rate = list(steps(plan.state)), None, 0.0
    for points in sorted({len(line) for line in lines}):
        floor = plan.value + rate * _effort(points)
        if better := _bettered(plan._replace(value=floor), (line for line in lines if len(line) == points)):
            best, rate = better, (better.value - plan.value) / _effort(points)
    return best


def _effort(points: int) -> float:
    return 1 + 0.6 * (points - 1)

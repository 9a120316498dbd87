"""Build, Hire and Admit Patients: each is played out on a copy, and the position that it leaves is appraised."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import inf
from statistics import fmean
from typing import NamedTuple

from clinicplay.bots.clinic.candidates import fetches, hubs_for_sale, line_of, open_ways, taking
from clinicplay.bots.clinic.expert.additions import has_other_care
from clinicplay.bots.clinic.expert.aims import aim_of
from clinicplay.bots.clinic.expert.appraisal import Prospects, appraised
from clinicplay.bots.clinic.expert.memory import remembered
from clinicplay.bots.clinic.expert.offers import on_offer, sooner
from clinicplay.bots.clinic.expert.ranking import Appraisal, best_of
from clinicplay.bots.clinic.expert.weights import weights_of
from clinicplay.bots.clinic.projects import ANY_HUB, all_projects
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.admit import Admitting
from clinicplay.clinic.rules.build import Building
from clinicplay.clinic.rules.hire import Hiring, offer
from clinicplay.solvers.clinic.quick.trials import Line, after, expansions_moves
from clinicplay.solvers.clinic.survey import survey_of

_HUBS = 2
_MOST_STEPS = 12


class ActionPlan(NamedTuple):
    """The rest of an action."""

    value: float
    line: Line
    state: ClinicState


def best_action(state: ClinicState, player: Player) -> str:
    """The program says which set of actions is best for the rest of the round. Where it is blind, they are tried."""
    actions, weights = state.actions_left(player), weights_of(state)
    prospects = Prospects(state, player)
    if prospects.aim.is_blind or (state.goal and prospects.rounds == 1) or has_other_care(state.expansions):
        return max(actions, key=lambda action: _played_out(state, player, action))
    hopes = _sets_of_actions(prospects, may_build_wards=True)
    best, value = best_of(hopes, -inf) or (tuple(actions), 0)
    floor = value - weights.close_enough
    if len(best) == 1:
        close = [each[0] for each, hope in hopes if hope.ceiling >= floor and hope.value >= floor]
        return max(close, key=lambda action: _played_out(state, player, action)) if close[1:] else best[0]
    if state.seats[1:] and (urgent := _most_urgent(prospects, best)):
        return urgent
    if "build" in best:
        others = [(each, hope) for each, hope in _sets_of_actions(prospects) if "build" not in each]
        if not (other := best_of(others, _played_out(state, player, "build") + weights.build_first)):
            return "build"
        best = other[0]
    # The Notepad fills as the round goes on, so two admissions are best kept apart.
    return "hire" if "hire" in best and best.count("admit") < 2 else best[-1]


def _most_urgent(prospects: Prospects, actions: tuple[str, ...]) -> str | None:
    """Of a round's actions, one that shouldn't wait, as a rival may take the doctor or the patients that it is for."""
    state, player, weights, left, choices = prospects.state, prospects.player, prospects.weights, len(actions), []
    # The Notepad is at its emptiest as a round begins.
    for action, edge in ("hire", weights.hire_early), ("admit", weights.admit_early * bool(player.actions)):
        if action in actions:
            overtaken = fmean(sooner(state, player, action, left)) - fmean(sooner(state, player, action, left, action))
            hope = prospects.appraisal(actions, may_build_wards=True, changes=on_offer(state, player, left, action))
            choices.append((action, hope._replace(known=hope.known + edge * overtaken)))
    floor = prospects.appraisal(actions, may_build_wards=True).value + weights.patience
    return (best_of(choices, floor) or (None,))[0]


def _sets_of_actions(prospects: Prospects, may_build_wards: bool = False) -> list[tuple[tuple[str, ...], Appraisal]]:
    weights, found = prospects.weights, []
    for actions in prospects.rounds_of_actions():
        appraisal = prospects.appraisal(actions, may_build_wards)
        liking = weights.build * may_build_wards * ("build" in actions)
        found.append((actions, appraisal._replace(known=appraisal.known + liking)))
    return found


def _played_out(state: ClinicState, player: Player, action: str) -> float:
    return with_whole_actions(plan_for(state, player, action).state, player.seat)


def with_whole_actions(state: ClinicState, seat: str, may_build_wards: bool = False) -> float:
    """The value of a position between two actions."""
    prospects = Prospects(state, state.players[seat])
    hopes = [(None, prospects.appraisal(each, may_build_wards)) for each in prospects.rounds_of_actions()]
    return (best_of(hopes, -inf) or (None, prospects.appraisal().value))[1]


def best_plan(state: ClinicState, only_first: bool = False) -> ActionPlan:
    """The best step, then the best after that, and so on; unless something that takes the whole action beats them."""
    plan, whole = _first_steps(state)
    for _ in range(_MOST_STEPS if plan.line else 0):
        is_settled = only_first and (whole is None or plan.value >= whole.value)
        if is_settled or plan.state.to_move != state.to_move or type(plan.state.step) is not type(state.step):
            break
        more, _ = _first_steps(plan.state)
        if not more.line:
            break
        plan = more._replace(line=(*plan.line, *more.line))
    return whole if whole and whole.value > plan.value else plan


@remembered
def _first_steps(state: ClinicState) -> tuple[ActionPlan, ActionPlan | None]:
    """The best step, or none if none does good; and the best that takes a whole Build action."""
    now = ActionPlan(appraised(state, state.to_move or "").value, (), state.copy())
    if isinstance(state.step, Admitting):
        return _next_admission(now) or now, None
    if isinstance(state.step, Hiring):
        return _bettered(now, _hires(state)) or now, None
    whole = _bettered(now, steps(state, builds=2)) if isinstance(state.step, Building) else None
    return _bettered(now, steps(state)) or now, whole


def _hires(state: ClinicState) -> list[Line]:
    """A doctor may be of no use without a nurse, so they are tried together too."""
    lines = list(steps(state))
    helpers = [line for line in lines if line[0].args in (("nurse",), ("orderly",))]
    return lines + [(*line, *helper) for line in lines if line not in helpers for helper in helpers]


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
                    yield from (line_of(way) for way, _ in islice(open_ways(state, player, project, hub), 1))
    else:
        # Of equal doctors, the last is the cheapest.
        yield from {offer(state, *move.args)[0]: (move,) for move in state.verbs["hire"].legal(state, player)}.values()
    if builds == 1:
        yield from ((move,) for move in expansions_moves(state))


def _next_admission(plan: ActionPlan) -> ActionPlan | None:
    """The patient who adds most for the queue points that it takes."""
    lines, best, rate = list(steps(plan.state)), None, 0.0
    effort = weights_of(plan.state).effort
    for points in sorted({len(line) for line in lines}):
        floor = plan.value + rate * (1 + effort * (points - 1))
        if better := _bettered(plan._replace(value=floor), (line for line in lines if len(line) == points)):
            best, rate = better, (better.value - plan.value) / (1 + effort * (points - 1))
    return best

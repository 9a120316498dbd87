"""Solitaire: the ten goals (SCORE-8), and the titles (SCORE-9)."""

from collections.abc import Callable
from typing import NamedTuple

from clinicplay.clinic.model.grid import FLOORS
from clinicplay.clinic.model.people import DOCTOR, NURSE, PATIENT, WHITE
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.revisable import revisable
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.scoring import final_score, winning_refusal, working_buildings
from clinicplay.clinic.settings.base import COLOURS, TITLES, BaseRules
from clinicplay.core.provenance import Provenance
from clinicplay.core.state import Options
from clinicplay.core.words import counted, listed, with_minus

_TOP_FLOOR = FLOORS - 1


class Progress(NamedTuple):
    is_met: bool
    """Whether the goal would be met if the game ended now."""
    text: str
    """`2 of 4 nurses`."""


class Goal(NamedTuple):
    task: Callable[[BaseRules], str]
    """What is wanted at the end: `at least 4 nurses`."""
    progress: Callable[[ClinicState, Player], Progress]


def _at_least(reached: int, wanted: int, what: str) -> Progress:
    return Progress(reached >= wanted, f"{reached} of {wanted} {what}")


def _no_white_patients(state: ClinicState, player: Player) -> Progress:
    white = PATIENT.names[WHITE]
    left = state.patient_bag[white] + sum(queue.count(white) for queue in state.queues.values())
    left += sum(figure.name == white for figure in player.people)
    return Progress(not left, f"{counted(left, 'white patient')} left")


def _three_buildings(state: ClinicState, player: Player) -> Progress:
    return _at_least(working_buildings(state, player), state.rules.solo_buildings_goal, "buildings")


def _little_time(state: ClinicState, player: Player) -> Progress:
    most = state.rules.solo_time_goal
    return Progress(player.time <= most, f"{player.time} Time, of {most} at most")


def _seven_doctors(state: ClinicState, player: Player) -> Progress:
    doctors = sum(figure.role.counts_as == "doctors" for figure in player.people)
    return _at_least(doctors, state.rules.solo_doctors_goal, "doctors")


def _every_doctor(state: ClinicState, player: Player) -> Progress:
    return _at_least(len({doctor.level for doctor in player.every(DOCTOR)}), len(COLOURS), "colours of doctor")


def _three_illnesses(state: ClinicState, player: Player) -> Progress:
    colours = {patient.level for patient in player.every(PATIENT)}
    return _at_least(len(colours), state.rules.solo_illnesses_goal, "colours of patient")


def _top_floor_hub(state: ClinicState, player: Player) -> Progress:
    floor = max((player.layout.grid.floor[hub] for hub in player.layout.hubs), default=0)
    return Progress(floor == _TOP_FLOOR, f"the highest hub on floor {floor} of {_TOP_FLOOR}")


def _rush_task(rules: BaseRules) -> str:
    wanted = [f"{number} {colour}" for colour, number in zip(COLOURS, rules.solo_rush_goal, strict=True) if number]
    return f"{listed(wanted[::-1]) or 'any'} patients treated in the last round"


def _last_round_rush(state: ClinicState, player: Player) -> Progress:
    treated = [
        figure.colour for figure in player.treated if figure.role is PATIENT and state.round >= state.rules.rounds
    ]
    wanted = zip(COLOURS, state.rules.solo_rush_goal, strict=True)
    each = [_at_least(treated.count(colour), number, colour) for colour, number in wanted if number][::-1]
    return Progress(all(one.is_met for one in each), f"{listed(one.text for one in each)} in the last round")


def _four_nurses(state: ClinicState, player: Player) -> Progress:
    return _at_least(len(player.every(NURSE)), state.rules.solo_nurses_goal, "nurses")


def _rich(state: ClinicState, player: Player) -> Progress:
    wanted, score = state.rules.solo_money_goal, final_score(state, player)
    return Progress(
        player.money >= wanted and score >= 0, f"${player.money} of ${wanted}, and a score of {with_minus(score)}"
    )


GOALS = {
    "no-white-patients": Goal(
        lambda rules: "no white patient in the bag, on the Notepad or on your board", _no_white_patients
    ),
    "three-buildings": Goal(
        lambda rules: f"{counted(rules.solo_buildings_goal, 'building')} that can treat patients", _three_buildings
    ),
    "little-time": Goal(lambda rules: f"at most {rules.solo_time_goal} Time", _little_time),
    "seven-doctors": Goal(lambda rules: counted(rules.solo_doctors_goal, "doctor"), _seven_doctors),
    "every-doctor": Goal(lambda rules: "doctors of all 4 colours", _every_doctor),
    "three-illnesses": Goal(
        lambda rules: f"patients of at least {counted(rules.solo_illnesses_goal, 'colour')} on your board",
        _three_illnesses,
    ),
    "top-floor-hub": Goal(lambda rules: f"a hub on floor {_TOP_FLOOR}", _top_floor_hub),
    "last-round-rush": Goal(_rush_task, _last_round_rush),
    "four-nurses": Goal(lambda rules: f"at least {counted(rules.solo_nurses_goal, 'nurse')}", _four_nurses),
    "rich": Goal(lambda rules: f"at least ${rules.solo_money_goal}, and a score of at least 0", _rich),
}


@revisable
def has_goals(options: Options) -> bool:
    """SCORE-8: a solo player may choose one."""
    return True


def title_for(rules: BaseRules, score: int) -> str | None:
    """SCORE-9."""
    return next(
        (title for title, least in zip(TITLES[::-1], rules.title_scores[::-1], strict=True) if score >= least), None
    )


def title_earned(state: ClinicState, player: Player) -> str | None:
    """The title, were the game to end now. Only a game that meets its goal earns one."""
    if state.goal is None or not GOALS[state.goal].progress(state, player).is_met or winning_refusal(state, player):
        return None
    return title_for(state.rules, final_score(state, player))


def judge_solo_game(state: ClinicState, player: Player) -> None:
    """A game with no goal is told the goals that it met."""
    if state.goal is None:
        met = [goal.task(state.rules) for goal in GOALS.values() if goal.progress(state, player).is_met]
        wording = "No solo goal was chosen, so no title is earned. Goals that this game met: {goals}."
        state.announce("SCORE-8", player, wording, mark="ruling", goals="; ".join(met) or "none")
        return
    goal = GOALS[state.goal]
    is_met, text = goal.progress(state, player)
    wording = "The solo goal, {goal}, is met: {text}." if is_met else "The solo goal, {goal}, is missed: {text}."
    state.announce("SCORE-8", player, wording, goal=goal.task(state.rules), met=is_met, text=text)
    if not is_met:
        state.won_by = ()
    if title := title_earned(state, player):
        wording = "With {score} Popularity, {who} earns the title of {title}."
        state.announce("SCORE-9", player, wording, score=player.popularity, title=title)
    else:
        why = "the goal is missed" if not is_met else "the score is too low" if state.won_by else "the game is not won"
        mark: Provenance | None = "ruling" if is_met and not state.won_by else None  # ADD-A3
        state.announce("SCORE-9", player, "{who} earns no title, as {why}.", mark=mark, why=why)

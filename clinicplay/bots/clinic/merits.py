"""What a choice comes to, in terms that can be set against another's: the goal, who studies, who waits, and so on.

The expert's valuation ranks the choices. The weights here only settle which of their differences are worth naming.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from clinicplay.bots.clinic.candidates import taking
from clinicplay.bots.clinic.expert.actions import best_action, best_plan, plan_for
from clinicplay.bots.clinic.expert.additions import MISS
from clinicplay.bots.clinic.expert.appraisal import appraised
from clinicplay.bots.clinic.expert.valuation import own_move, without_goal
from clinicplay.bots.clinic.facilities import facilities_of
from clinicplay.bots.guides.guide import Merit
from clinicplay.clinic.model.people import DOCTOR, PATIENT, RED, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import LABORATORY, a_tile
from clinicplay.clinic.rules.care import Caring, fee_of
from clinicplay.clinic.rules.move import Moving
from clinicplay.clinic.rules.solo import GOALS
from clinicplay.core.moves import DONE, Move
from clinicplay.core.words import with_article
from clinicplay.solvers.clinic.forecasts import MISSED, is_last_round
from clinicplay.solvers.clinic.planner.goals import WORTH, Goal
from clinicplay.solvers.clinic.planner.replay import Ending, Replay
from clinicplay.solvers.clinic.planner.results import is_kept
from clinicplay.solvers.clinic.quick.priorities import priorities_of
from clinicplay.solvers.clinic.quick.roster import TRIES, Job, roster
from clinicplay.solvers.clinic.quick.trials import Line, after
from clinicplay.solvers.clinic.survey import allows, survey_of

_CARS = ("park", "remove-car", "repark")


def is_about_a_car(move: Move) -> bool:
    return move.verb in _CARS


def merits(state: ClinicState, line: Line) -> tuple[Merit, ...]:
    """Of the seat to move's line. The expert ends a round's actions, or its Move and care, from where that stops."""
    seat = state.to_move or ""
    if isinstance(state.step, Moving | Caring):
        cared = to_the_end_of_care(state, line).cared
        return (*_win(cared, seat), *_of_care(cared, cared.players[seat]))
    if state.phase == "Popularity":
        end = after(state, line[:1]) or state
        points = int(line[0][1]) if line[0].verb == "buy-popularity" else 0
        price = state.rules.popularity_price
        kept = [Merit("keeps ${} more for the next round", -points * price, 1)] * (not is_last_round(state))
        return (*_win(end, seat), Merit("gains {} more Popularity", points, price), *kept)
    if state.phase != "Actions" or all(map(is_about_a_car, line)):
        return ()
    before, is_choosing = state.players[seat], line[0].verb == "choose"
    end = taking(state, before, line[0][1]) if is_choosing else state
    for move in line[is_choosing:]:
        end = end if move == DONE or is_about_a_car(move) else after(end, [move]) or end
    if not is_choosing:
        return tuple(_of_actions(before, end))
    end = _after_the_actions(end if line[1:] else best_plan(end).state, seat)
    return (*_of_actions(before, end), *_additions(before, end.players[seat]))


def to_the_end_of_care(state: ClinicState, line: Line) -> Ending:
    """The seat's line, and then the expert's own play. The rivals' turns are left out."""
    replay, left = Replay(state, Goal(WORTH, state)), list(line)

    def choose(now: ClinicState) -> Move:
        if left and allows(now, left[0]):
            return left.pop(0)
        left.clear()
        return own_move(now)

    replay.follow(choose)
    return replay.finish()


def treatable(state: ClinicState, player: Player, people: list[Figure]) -> list[Job]:
    """The treatments that these people could give in this round, before Move."""
    return roster(survey_of(state, player), people, priorities_of(state, player), TRIES)


def students(state: ClinicState, player: Player) -> list[Figure]:
    """Once Move is over: the doctors in laboratories who have something to learn, and a round to use it in."""
    labs = () if is_last_round(state) else player.layout.spaces_with(LABORATORY)
    return [f for f in player.people if f.role is DOCTOR and f.place in labs and f.level < RED]


def _after_the_actions(state: ClinicState, seat: str) -> ClinicState:
    while len((player := state.players[seat]).actions) < state.rules.actions_per_round:
        state = plan_for(state, player, best_action(state, player)).state
    return state


def _win(state: ClinicState, seat: str) -> Iterator[Merit]:
    yield Merit("keeps the goal" if state.goal else "keeps the win in reach", is_kept(state, seat), MISSED)


def _tracks(state: ClinicState, player: Player) -> Iterator[Merit]:
    rules = state.rules
    yield Merit("takes {} less Time", -player.time, rules.popularity_price / rules.time_per_penalty)
    yield Merit("gains {} more Popularity", player.popularity, rules.popularity_price)


def _of_care(state: ClinicState, player: Player) -> Iterator[Merit]:
    left = [figure for figure in player.people if figure.role.is_patient]
    yield Merit("earns ${} more in this round", player.income, 1)
    yield from (*_tracks(state, player), *_neglect(state, player, left), *_waits(state, left, "keeps"))
    bedded = sum(player.is_inside(patient) for patient in left if _may_wait(state, patient))
    yield Merit("has {} more patient{s} wait in a bed, which makes room in pre-admissions", bedded, 1)
    for doctor in students(state, player):
        yield Merit(f"sends the {doctor.title} to study", 1, max(state.rules.patient_fees))


def _may_wait(state: ClinicState, patient: Figure) -> bool:
    return patient.role is PATIENT and patient.level < RED and not is_last_round(state)


def _neglect(state: ClinicState, player: Player, untreated: list[Figure]) -> Iterator[Merit]:
    for patient in untreated:
        who, worst = f"{{}} fewer {patient.title}{{s}}", max(state.rules.patient_fees)
        if is_last_round(state):
            points = (patient.role.score(state, player, patient) or ("", 0))[1]
            yield Merit(f"leaves {who} untreated", -1, -points * state.rules.popularity_price)
        elif not _may_wait(state, patient):
            yield Merit(f"lets {who} die" if patient.role is PATIENT else f"leaves {who} untreated", -1, worst)


def _waits(state: ClinicState, untreated: Iterable[Figure], verb: str) -> Iterator[Merit]:
    for patient in untreated:
        if _may_wait(state, patient):
            now, later = fee_of(state, patient), fee_of(state, patient._replace(level=patient.level + 1))
            words = f"{verb} {{}} more {patient.title}{{s}} to pay ${later} next round, rather than ${now} now"
            yield Merit(words, later > now, later)


def _of_actions(before: Player, state: ClinicState) -> Iterator[Merit]:
    player, rules = state.players[before.seat], state.rules
    jobs, facilities = treatable(state, player, player.people), facilities_of(survey_of(state, player))
    chosen, rounds = {job.patient for job in jobs}, rules.rounds - state.round
    left = [f for index, f in enumerate(player.people) if f.role.is_patient and index not in chosen]
    new = Counter(player.people) - Counter(before.people)
    yield Merit("can earn ${} more in this round", sum(job.team.income for job in jobs), 1)
    yield from (*_tracks(state, player), *_neglect(state, player, left))
    yield from _waits(state, (new & Counter(left)).elements(), "admits")
    yield Merit("leaves ${} more to spend", player.money, 0.5 * bool(rounds))
    yield Merit("scores {} more Popularity at the end", facilities.score, rules.popularity_price)
    yield Merit("costs ${} less in upkeep each round", -facilities.upkeep, 1 + rounds)
    yield Merit("has {} more queue point{s} to admit with", facilities.queue_points, rounds)
    yield Merit("has room for {} more car{s}", facilities.parking, bool(rounds))
    yield Merit("lets a doctor study", bool(player.layout.spaces_with(LABORATORY)), 5 * rounds)
    for service, beds in facilities.beds.items():
        yield Merit(f"has {{}} more {service.title()} bed{{s}} for later rounds", beds, 2 * rounds)
    if state.goal:
        charge = appraised(without_goal(state), player.seat).value - appraised(state, player.seat).value
        # Any spending makes a goal a little harder to reach, which isn't worth telling.
        least = MISS * rules.popularity_price / 10
        yield Merit(f"does more for the goal of {GOALS[state.goal].task(rules)}", -charge, 1, least)


def _additions(before: Player, now: Player) -> Iterator[Merit]:
    built = (a_tile(tile) for space, tile in now.layout.tiles.items() if space not in before.layout.tiles)
    yield from (Merit(f"builds {tile} in this round", 1, 6) for tile in dict.fromkeys(built))
    old, new = (Counter(f.title for f in player.people if f.role.is_staff) for player in (before, now))
    yield from (Merit(f"hires {with_article(title)} in this round", 1, 8) for title in new - old)

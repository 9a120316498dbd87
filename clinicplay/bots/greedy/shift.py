"""Move and Patient Care: everyone goes where the roster wants them, and then it is carried out."""

from collections import Counter

from clinicplay.bots.greedy.roster import Job, means_of, roster
from clinicplay.clinic.expansions.clinic_addict import ADDICT, Addiction
from clinicplay.clinic.expansions.little_blue_pills import ELDER
from clinicplay.clinic.expansions.nursing_assistant import ASSISTANT
from clinicplay.clinic.expansions.physiotherapist import PHYSIOTHERAPIST
from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, RED, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import LABORATORY, SUPPLY_ROOM
from clinicplay.clinic.rules.capacity import surplus_orderlies
from clinicplay.clinic.rules.care import income_of, treatment_of
from clinicplay.clinic.rules.expenses import total
from clinicplay.clinic.settings.base import ANY
from clinicplay.core.moves import DONE, Move
from clinicplay.solvers.clinic.survey import CAPSULE, CURE, MASSAGE, TREAT_ELDER, Survey, allows, move_for, survey_of

_STUDY_WORTH = 6
_IN_THE_WAY = 50
_LAST_RESORTS = ("hurry", "move", "pair", "pause")


def next_walk(state: ClinicState, player: Player) -> Move:
    survey, people = survey_of(state, player), player.people
    ends = _destinations(state, player, survey, roster(survey, people, means_of(state, player)))
    walkers = [index for index, end in ends.items() if end != people[index].place]
    # Disgruntled Patients go while the corridors are quiet, and the other patients once their teams are there.
    walkers.sort(
        key=lambda i: (not people[i].role.one_trip, people[i].role.is_patient, people[i].role is not ASSISTANT)
    )
    for index in walkers:
        for move in _ways(state, player, index, ends):
            if allows(state, move):
                return move
    if allows(state, DONE):
        return DONE
    # Someone else began this Move. Each person's moves are few, so any of them brings its end nearer.
    moves = [move for move in state.legal_moves() if move.verb in _LAST_RESORTS]
    return min(moves, key=lambda move: _LAST_RESORTS.index(move.verb))


def _ways(state: ClinicState, player: Player, index: int, ends: dict[int, str]) -> list[Move]:
    figure, end = player.people[index], ends[index]
    words = player.name_of(figure), figure.place
    if figure.role.one_trip:
        routes = figure.role.routes(state, player, figure, end)
        route = min(routes, key=lambda route: route.time - route.popularity * state.rules.time_per_penalty)
        return [Move(("hurry", *words, end, str(route.time)))]
    if figure.role is ADDICT and (hub := player.part(Addiction).capsule) in player.layout.hubs:
        is_on_the_way = hub in ADDICT.routes(state, player, figure, end)[0].path
        return [Move(("move", *words, end if is_on_the_way else hub))]
    if figure.role is ASSISTANT and not player.is_inside(figure):
        nurses = [at for at, other in enumerate(player.people) if other.role is NURSE and not player.is_inside(other)]
        if any(ends.get(nurse) == end for nurse in nurses):
            return [Move(("pair", *words, end)), Move(("move", *words, end))]
    return [Move(("move", *words, end))]


def _destinations(state: ClinicState, player: Player, survey: Survey, jobs: list[Job]) -> dict[int, str]:
    people = player.people
    ends = {index: job.room for job in jobs for index in (job.patient, *job.staff)}
    leaving = surplus_orderlies(player)
    idle = [index for index in range(len(people)) if index not in ends]
    taken = Counter((end, people[index].role.counts_as) for index, end in ends.items())
    # Those who have moved, and then those inside, have the first claim on a room.
    for index in sorted(idle, key=lambda index: (-people[index].moves, not player.is_inside(people[index]))):
        figure = people[index]
        if figure in leaving:
            leaving.remove(figure)
            continue
        sort = figure.role.counts_as
        rooms = [room for room, most in survey.stays(figure).items() if most >= ANY or taken[room, sort] < most]
        may_wait = not player.is_inside(figure) and figure.role is not ELDER and survey.may_stay_put(figure)
        if (figure.moves and figure.place in rooms) or (sort == "patients" and (may_wait or figure.place in rooms)):
            ends[index] = figure.place
        elif choices := [figure.place] * may_wait + rooms:
            ends[index] = max(choices, key=lambda room: _appeal(state, player, survey, jobs, figure, room))
        taken[ends.get(index, ""), sort] += 1
    return ends


def _appeal(state: ClinicState, player: Player, survey: Survey, jobs: list[Job], figure: Figure, room: str) -> int:
    """What a place is worth to someone with no job, in dollars."""
    role, tile, appeal = figure.role, player.layout.tiles.get(room), -survey.time(figure, room)
    here = [job for job in jobs if job.room == room]
    verbs = [job.team.verb for job in here]
    if role is ORDERLY:
        return appeal + (tile == SUPPLY_ROOM) * state.rules.orderly_discount * (state.rules.rounds - state.round + 1)
    if role is DOCTOR:
        studies = tile == LABORATORY and figure.level < RED and state.round < state.rules.rounds
        return appeal + studies * _STUDY_WORTH - (CAPSULE in verbs) * _IN_THE_WAY
    if role is ASSISTANT:
        return appeal + any(job.team.assisted for job in here) * _IN_THE_WAY
    if role is PHYSIOTHERAPIST:
        teams = [team for job in here for team in survey.teams(player.people[job.patient], room)]
        return appeal + max((team.income for team in teams if team.verb == MASSAGE), default=0)
    if role.is_patient and (TREAT_ELDER in verbs or CURE in verbs):
        return appeal - _IN_THE_WAY
    return appeal + (role is ADDICT) * sum(job.team.addict_bonus for job in here)


def next_care(state: ClinicState, player: Player) -> Move:
    massage = Move((MASSAGE,))
    if allows(state, massage):
        return massage
    settled = [figure._replace(moves=2) for figure in player.people if player.is_inside(figure)]
    jobs = roster(survey_of(state, player), settled, means_of(state, player))
    assistant = next((figure.place for figure in player.every(ASSISTANT)), "")
    for job in sorted(jobs, key=lambda job: (job.room != assistant, job.team.verb in (CURE, TREAT_ELDER))):
        if job.team.assisted and job.room != assistant:
            rounds = Move(("move", ASSISTANT.name, assistant, job.room))
            if allows(state, rounds) and _could_treat_there(state, player, settled[job.patient], job):
                return rounds
        elif move := move_for(state, settled[job.patient], job.room, job.team):
            return move
    return max(state.legal_moves(), key=lambda move: _pays(state, player, move))


def _could_treat_there(state: ClinicState, player: Player, patient: Figure, job: Job) -> bool:
    """The roster only estimates: a cure, say, is barred while another patient is left in the room."""
    twin = state.copy()
    twin.players[player.seat].change(player.every(ASSISTANT)[0], place=job.room)
    return move_for(twin, patient, job.room, job.team) is not None


def _pays(state: ClinicState, player: Player, move: Move) -> int:
    treatment = treatment_of(state, move)
    return total(income_of(state, player, treatment)) if treatment else move == DONE

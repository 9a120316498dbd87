"""Why a choice is worth making, in the game's terms. Each reason comes from playing the choice on a copy."""

from collections import Counter
from collections.abc import Iterator

from clinicplay.bots.clinic.candidates import taking
from clinicplay.bots.clinic.facilities import facilities_of
from clinicplay.bots.clinic.merits import is_about_a_car, students, treatable
from clinicplay.bots.guides.guide import Option
from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, PATIENT, RED, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import LABORATORY, OPERATING_ROOM, OUTPATIENT_SERVICES
from clinicplay.clinic.rules.admit import Admitting
from clinicplay.clinic.rules.care import fee_of
from clinicplay.core.events import Event
from clinicplay.core.moves import DONE, Move
from clinicplay.core.words import capitalised, counted, listed
from clinicplay.solvers.clinic.forecasts import is_last_round
from clinicplay.solvers.clinic.planner.replay import Ending
from clinicplay.solvers.clinic.planner.results import is_kept
from clinicplay.solvers.clinic.quick.cars import plots_of
from clinicplay.solvers.clinic.quick.trials import Line, after
from clinicplay.solvers.clinic.survey import survey_of

_USES = {
    OPERATING_ROOM: "a nurse's help for free",
    LABORATORY: "a doctor can study each round",
    OUTPATIENT_SERVICES: "any doctor can see any patient",
}


def _played(state: ClinicState, line: Line) -> tuple[ClinicState, list[Event]]:
    trial, log = state.copy(), list[Event]()
    for move in line:
        trial.apply(move, log)
    return trial, log


def _sentence(parts: list[str]) -> str:
    return capitalised(listed(parts)) + "." if parts else ""


def of_moves(state: ClinicState, line: Line) -> str:
    """For a car, the ground that it blocks; otherwise the engine's own words."""
    seat, (trial, log) = state.to_move or "", _played(state, line)
    if is_about_a_car(line[0]):
        layout = trial.players[seat].layout
        touched = {space for car in trial.players[seat].cars for space in layout.grid.borders.get(car, ())}
        clear = [space for space in layout.grid.ground if space not in touched and space not in layout.tiles]
        return f"Leaves {listed(clear) or 'no ground'} clear to build on."
    return next((event.sentence({seat: "The clinic"}) for event in log if event.seat == seat), "Changes nothing.")


def of_an_action(state: ClinicState, action: str, plan: Line) -> str:
    trial, words = taking(state, state.players[state.to_move or ""], action), []
    for move in plan:
        if move.verb != "shift":
            words.append((text := trial.describe(move))[0].lower() + text[1:])
        trial = after(trial, [move]) or trial
    return f"To {listed(words)}." if words else "Nothing on offer is worth its price now."


def of_a_step(state: ClinicState, line: Line) -> str:
    trial, seat = after(state, line), state.to_move or ""
    assert trial is not None
    before, now = state.players[seat], trial.players[seat]
    newcomers = (Counter(now.people) - Counter(before.people)).elements()
    parts = [*_built(state, before, trial, now), *(part for one in newcomers for part in _brings(trial, now, one))]
    return _sentence(parts) or of_moves(state, line)


def _built(state: ClinicState, before: Player, trial: ClinicState, now: Player) -> Iterator[str]:
    old, new = facilities_of(survey_of(state, before)), facilities_of(survey_of(trial, now))
    for service, beds in (new.beds - old.beds).items():
        yield counted(beds, f"more {service.title()} bed")
    yield from (
        _USES[tile] for space, tile in now.layout.tiles.items() if tile in _USES and space not in before.layout.tiles
    )
    if new.beds == old.beds:
        changes = [(a[0] - b[0], b[1] - a[1]) for a, b in zip(new.bonuses, old.bonuses, strict=False)]
        if bonus := max((bonus for bonus, _ in changes), default=0):
            yield f"${bonus} more for a patient in {counted(sum(more > 0 for more, _ in changes), 'bed')}"
        if any(saved > 0 for _, saved in changes) or new.spread < old.spread:
            yield "shorter walks"
    if new.score > old.score:
        yield f"{new.score - old.score} Popularity at the end"
    if new.relief > old.relief:
        yield f"{new.relief - old.relief} Time off each Move"
    if new.queue_points > old.queue_points:
        yield counted(new.queue_points - old.queue_points, "more queue point")
    if new.parking > old.parking:
        yield f"room for {counted(new.parking - old.parking, 'more car')}"


def _brings(state: ClinicState, player: Player, figure: Figure) -> Iterator[str]:
    rules = state.rules
    if figure.role is DOCTOR:
        yield f"treats {figure.colour} patients (${rules.patient_fees[figure.level - 1]}) with no nurse"
    elif figure.role is NURSE:
        yield "lets a doctor treat a patient of another colour"
    elif figure.role is ORDERLY:
        yield f"takes up to ${rules.orderly_discount} off the upkeep"
    elif figure.role is PATIENT:
        wait = min(RED - figure.level, rules.rounds - state.round)
        later = f", or ${fee_of(state, figure._replace(level=figure.level + wait))} in {counted(wait, 'round')}"
        if lack := _lack(state, player, figure):
            yield f"would pay ${fee_of(state, figure)}, but {lack}"
        else:
            yield f"pays ${fee_of(state, figure)} now{later * bool(wait)}"


def _lack(state: ClinicState, player: Player, patient: Figure) -> str:
    """Why a new patient adds no treatment to this round's, as the clinic stands."""
    others = player.people[:]
    others.remove(patient)
    if not survey_of(state, player).stays(patient):
        return "you have no bed for it"
    if not treatable(state, player, [*(figure for figure in others if not figure.role.is_patient), patient]):
        return "none of your staff can treat it yet"
    without, with_it = (
        sum(job.team.income for job in treatable(state, player, people)) for people in (others, player.people)
    )
    return "your other patients take up the staff or the beds in this round" * (with_it <= without)


def of_stopping(state: ClinicState) -> str:
    if isinstance(step := state.step, Admitting):
        return f"Gives up {counted(step.points, 'queue point')}." if step.points else "No queue points are left."
    return f"Keeps ${state.players[state.to_move or ''].money}."


def of_a_purchase(state: ClinicState, points: int) -> Option:
    left = state.players[state.to_move or ""].money - points * state.rules.popularity_price
    use = "in savings" if is_last_round(state) else "for the next round's actions"
    line = (Move(("buy-popularity", str(points))),)
    return Option(line, f"Leaves ${left} {use}.{_if_lost(_played(state, line)[0], state.to_move or '')}")


def of_a_start(state: ClinicState, line: Line) -> Option:
    trial, seat = _played(state, line)[0], state.to_move or ""
    layout = trial.players[seat].layout
    if state.players[seat].layout.entrances or not layout.entrances:
        return Option(line, of_moves(state, line))
    cars, plots = facilities_of(survey_of(trial, trial.players[seat])).parking, len(plots_of(layout).pairs)
    return Option(line, f"Leaves room for {cars} cars, or {counted(plots, 'further building')}.")


def of_a_phase(state: ClinicState, ending: Ending) -> Option:
    """The rest of a Move, with the care that it is for; or the rest of Patient Care."""
    cared, outcome, is_move = ending.cared, ending.outcome, state.phase == "Move"
    player, moves = cared.players[state.to_move or ""], tuple(step.move for step in ending.steps)
    count = sum(step.phase == state.phase for step in ending.steps)
    count = moves.index(DONE) + 1 if DONE in moves[:count] else count
    waiting = [figure for figure in player.people if figure.role.is_patient]
    parts = [f"earns ${outcome.income}", *[f"takes {outcome.time} Time"] * is_move]
    if not is_last_round(state):
        studying = listed(f"the {doctor.title}" for doctor in students(cared, player))
        parts += [f"sends {studying} to study"] * (is_move and bool(studying))
        levels = [figure.level for figure in waiting if figure.role is PATIENT]
        dying, waiting = levels.count(RED), [figure for figure in waiting if figure.role is not PATIENT]
        parts += [f"keeps {counted(len(levels) - dying, 'patient')} for a later round"] * (len(levels) > dying)
        parts += [f"lets {counted(dying, 'red patient')} die"] * bool(dying)
    sorts = Counter("patient" if figure.role is PATIENT else figure.title for figure in waiting)
    parts += [f"leaves {listed(counted(number, sort) for sort, number in sorts.items())} untreated"] * bool(waiting)
    treated = counted(outcome.treated, "patient") if outcome.treated else "nobody"
    title = f"{'Move so as to treat' if is_move else 'Treat'} {treated}" * (count > 1)
    return Option(moves[:count], _sentence(parts) + _if_lost(cared, player.seat), title, moves[count:])


def _if_lost(state: ClinicState, seat: str) -> str:
    if is_kept(state, seat):
        return ""
    return " The goal is then missed." if state.goal else " The game then can't be won."

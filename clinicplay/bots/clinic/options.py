"""The sensible choices at a decision, for advice: the planner's or the expert's own, and then other good ones."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from clinicplay.bots import Bot
from clinicplay.bots.clinic import reasons
from clinicplay.bots.clinic.expert import expert
from clinicplay.bots.clinic.expert.actions import plan_for, steps
from clinicplay.bots.clinic.expert.appraisal import appraised
from clinicplay.bots.clinic.expert.setup import setup_moves
from clinicplay.bots.clinic.greedy import greedy
from clinicplay.bots.clinic.merits import merits, to_the_end_of_care
from clinicplay.bots.clinic.routine import seat_of
from clinicplay.bots.guides.guide import Merit, Option, advantages
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.admit import Admitting
from clinicplay.clinic.rules.build import Building
from clinicplay.clinic.rules.care import Caring
from clinicplay.clinic.rules.choose import Choosing
from clinicplay.clinic.rules.expenses import BuyingPopularity
from clinicplay.clinic.rules.hire import Hiring
from clinicplay.clinic.rules.move import Moving
from clinicplay.core.moves import DONE, Move
from clinicplay.core.view import View
from clinicplay.solvers.clinic.quick.cars import parking_move
from clinicplay.solvers.clinic.quick.trials import Line, after
from clinicplay.solvers.clinic.survey import allows

_MOST = 5
_FEW = 3


def options(view: View, rng: Random, proposed: Line = ()) -> list[Option]:
    state, player = seat_of(view)
    step, own = state.step, expert(view, rng)
    if isinstance(step, Moving | Caring):
        return _of_move_or_care(view, rng, proposed)
    if isinstance(step, Choosing):
        moves = dict.fromkeys([own, *state.legal_moves()])
        plans = {move: plan_for(state, player, move[1]) for move in moves if move.verb == "choose"}
        return [
            Option((move,), reasons.of_an_action(state, move[1], plans[move].line))
            if move in plans
            else Option((move,), reasons.of_moves(state, (move,)))
            for move in moves
        ]
    if isinstance(step, Building | Hiring | Admitting) and not parking_move(state):
        return _in_an_action(state, own)
    if isinstance(step, BuyingPopularity):
        most = len(state.legal_moves()) - 1
        counts = dict.fromkeys(min(most, max(0, count)) for count in (int(own[1]) + more for more in (0, most, 2, -2)))
        return [reasons.of_a_purchase(state, count) for count in counts]
    if state.phase == "Setup" and not parking_move(state):
        ready: list[Line] = [(move,) for move in state.legal_moves() if move.verb == "ready-made"]
        found = setup_moves(state, player)[: _MOST - 1] + ready
        return [reasons.of_a_start(state, line) for line in dict.fromkeys(found)]
    others = islice(dict.fromkeys([own, *state.legal_moves()]), _FEW if parking_move(state) else _MOST)
    return [Option((move,), reasons.of_moves(state, (move,))) for move in others]


def _of_move_or_care(view: View, rng: Random, proposed: Line) -> list[Option]:
    """A line that does nothing better than one before it is left out, unless it is to stop here."""
    state, found = seat_of(view)[0], list[tuple[Option, tuple[Merit, ...]]]()
    lines = [proposed, *(_rest_of_phase(view, bot, rng) for bot in (expert, greedy)), (DONE,) * allows(state, DONE)]
    for line in filter(None, dict.fromkeys(lines)):
        option = reasons.of_a_phase(state, to_the_end_of_care(state, line))
        own = merits(state, option.moves + option.then)
        is_new = all(option.moves != other.moves for other, _ in found)
        if is_new and (line == (DONE,) or all(advantages(own, theirs) for _, theirs in found)):
            found.append((option, own))
    return [option for option, _ in found]


def _in_an_action(state: ClinicState, own: Move) -> list[Option]:
    """The best way to do each sort of thing, and doing no more."""
    seat = state.to_move or ""
    best = dict[object, tuple[bool, float, Line]]()
    for line, trial in _trials(state):
        entry = line[0] == own, appraised(trial, seat).value, line
        sort = tuple(move[:2] if move.verb == "build" else move for move in line)
        best[sort] = max(entry, best.get(sort, entry))
    entries = sorted(best.values(), reverse=True)[:_MOST]
    found = [Option(line, reasons.of_a_step(state, line)) for *_, line in entries]
    found.insert(0 if own == DONE else len(found), Option((DONE,), reasons.of_stopping(state)))
    return found


def _trials(state: ClinicState) -> Iterator[tuple[Line, ClinicState]]:
    lines = [*steps(state), *(steps(state, builds=2) if isinstance(state.step, Building) else ())]
    return ((line, trial) for line in lines if (trial := after(state, line)))


def _rest_of_phase(view: View, bot: Bot, rng: Random) -> Line:
    """A bot's moves until it ends its Move or its Patient Care, or something is drawn."""
    state, line = view.state.copy(), Line()
    while state.to_move == view.seat and state.phase == view.state.phase and DONE not in line:
        line += (bot(View(view.kind, state, view.seat, tuple), rng),)
        state.apply(line[-1], [])
    return line

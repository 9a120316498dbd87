"""The expert of Eye Spy. It takes later turns from the solved game, and plays this one by the cards that it holds."""

from functools import cached_property, lru_cache
from random import Random
from statistics import fmean

from clinicplay.bots.best import best, end_of
from clinicplay.bots.duel_expert.hand import hand_move
from clinicplay.bots.eye_spy import remoteness
from clinicplay.core.moves import Move
from clinicplay.core.view import View
from clinicplay.sabbath.cards import DOCTOR, SABBATH, power_of
from clinicplay.sabbath.eye_spy.danger import fight
from clinicplay.sabbath.eye_spy.movement import steps_of, wins_on_entry
from clinicplay.sabbath.eye_spy.state import EyeSpy
from clinicplay.sabbath.side import Side
from clinicplay.sabbath.tardis import tardis
from clinicplay.solvers.eye_spy import solution_of
from clinicplay.solvers.eye_spy.solution import Solution
from clinicplay.solvers.eye_spy.turn import Setup

_AS_GOOD = 1e-6
_PLAUSIBLE = 0.03
"""The Doctor expects any answer that is this near to Sabbath's best."""
_POWER_FOR_A_REFUGE = 4
_WORTH_A_CARD = 0.005
_TRIAL_BOARDS = 4


def expert(view: View, rng: Random) -> Move:
    state = view.state
    assert isinstance(state, EyeSpy)
    if move := hand_move(view, state, rng, _strength):
        return move
    if state.step.name != "move":
        return best(view, rng)
    turn, moves, seat = _Turn(state), view.legal_moves(), state.actor.seat
    worths = turn.worth_of_steps()
    most = max(worths.values())
    options = {move: _worth_of_option(state, move, most) for move in moves if move not in worths}
    if options and max(options.values()) > most + _WORTH_A_CARD:
        return max(options, key=options.__getitem__)
    # Among equals it presses on, as waiting is often no worse and would fill the game.
    goals = state.tardis.cloister if seat == DOCTOR else (state.pawns[DOCTOR],)
    equals = [move for move, worth in worths.items() if worth >= most - _AS_GOOD]
    return min(equals, key=lambda move: (remoteness(state, end_of(state, seat, move), goals), rng.random()))


def _strength(side: Side) -> float:
    return power_of(side.hand) + side.added + _POWER_FOR_A_REFUGE * any(card.room for card in side.hand)


class _Turn:
    """The Doctor's chances from where the pawns end this turn's movement."""

    def __init__(self, state: EyeSpy) -> None:
        self.state, self.solution = state, solution_of(state)

    def worth_of_steps(self) -> dict[Move, float]:
        """For the side to move."""
        state, seat = self.state, self.state.actor.seat
        ends = {move: end_of(state, seat, move) for move in steps_of(state, seat)}
        if seat == SABBATH:
            return {move: 1 - self._chance(state.pawns[DOCTOR], end) for move, end in ends.items()}
        answers = [end_of(state, SABBATH, move) for move in steps_of(state, SABBATH)]
        return {move: 1 if wins_on_entry(state, end) else self._answered(end, answers) for move, end in ends.items()}

    def _answered(self, doctor: str, answers: list[str]) -> float:
        """Sabbath can't see the Doctor's hand, so he goes by the solved game."""
        state = self.state
        if not any(state.tardis.same_room(doctor, answer) for answer in answers):
            return self.solution.after_moving(doctor, answers, state.round)
        seeming = {answer: self.solution.after_moving(doctor, [answer], state.round) for answer in answers}
        bound = min(seeming.values()) + _PLAUSIBLE
        return min(self._chance(doctor, answer) for answer in answers if seeming[answer] <= bound)

    def _chance(self, doctor: str, sabbath: str) -> float:
        state = self.state
        if not state.tardis.same_room(doctor, sabbath):
            return self._after(doctor, sabbath)
        wins, ties, shelters, is_exposed = self._fight
        won = (
            1
            if doctor in state.tardis.cloister
            else fmean(self._after(doctor, end) for end in self._retreats(SABBATH, sabbath))
        )
        exposed = fmean(self._after(end, sabbath) for end in self._retreats(DOCTOR, doctor))
        # Where his hand is hidden, any of the rooms may be his refuge.
        known = [self._after(refuge, sabbath) for refuge in state.refuges(state.doctor.hand, doctor)]
        anywhere = [self._after(refuge, sabbath) for refuge in state.rooms.values()]
        sheltered = max(known) if known else fmean(anywhere)
        return wins * won + ties * self._after(doctor, sabbath) + shelters * sheltered + is_exposed * exposed

    @cached_property
    def _fight(self) -> tuple[float, ...]:
        odds, exposed = fight(self.state)
        return tuple(map(float, (odds.doctor, odds.tie, odds.sabbath - exposed, exposed)))

    def _retreats(self, seat: str, start: str) -> list[str | None]:
        board, rules = self.state.tardis, self.state.rules
        return [board.retreat(seat, start, face, rules.retreat) for face in range(1, rules.die_sides + 1)]

    def _after(self, doctor: str | None, sabbath: str | None) -> float:
        """None is off the board."""
        if doctor is None or sabbath is None:
            return float(sabbath is None)
        return self.solution.after_turn(doctor, sabbath, self.state.round)


def _worth_of_option(state: EyeSpy, move: Move, without: float) -> float:
    """The Doctor's chance after a teleport or a jettison, and his best step."""
    if move.verb == "teleport":
        after = state.copy()
        after.apply(move, [])
        return max(_Turn(after).worth_of_steps().values())
    if without >= 1 or state.tardis.jettisoned:
        return 0
    # Which rooms go is luck, so a few boards stand for them all. The card's power is lost to any fight this turn.
    after, (doctor, sabbath) = state.copy(), (state.pawns[DOCTOR], state.pawns[SABBATH])
    after.doctor.discard(state.cards[move[1]])
    before = solution_of(state).chance(doctor, sabbath, state.round)
    boards = [board for board in _trial_boards(Setup.of(state)) if doctor in board.squares and sabbath in board.squares]
    gains = [board.chance(doctor, sabbath, state.round) - before for board in boards]
    return max(_Turn(after).worth_of_steps().values()) + fmean(gains) if gains else 0


@lru_cache(maxsize=4)
def _trial_boards(setup: Setup) -> list[Solution]:
    board, rng, solutions = setup.tardis, Random(0), list[Solution]()
    kept = {*board.console, *board.cloister, *(square for _, square in setup.rooms)}
    loose = [square for square in board.squares if square not in kept]
    for _ in range(_TRIAL_BOARDS):
        trial = tardis(board.size, frozenset(rng.sample(loose, min(len(loose), setup.rules.jettisoned_rooms))))
        if trial.steps_to(trial.console[0], trial.cloister) is not None:
            solutions.append(Solution(setup._replace(tardis=trial)))
    return solutions

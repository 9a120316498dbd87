"""The guide to Eye Spy."""

from collections.abc import Iterator, Sequence
from random import Random

from clinicplay.bots.guides.duels import best_uses, card_merits, card_reason
from clinicplay.bots.guides.guide import Forecast, Guide, Line, Merit, Option, Playouts
from clinicplay.core.moves import Move
from clinicplay.core.view import View
from clinicplay.core.words import capitalised, counted
from clinicplay.sabbath.cards import DOCTOR
from clinicplay.sabbath.eye_spy.danger import fight, may_fight_on
from clinicplay.sabbath.eye_spy.movement import wins_on_entry
from clinicplay.sabbath.eye_spy.state import EyeSpy

_STEPS = ("move", "stay", "start", "refuge")


class EyeSpyGuide(Guide):
    iterations, rounds_ahead, caution = 160, 40, 1.0
    game, playouts = "eye-spy", Playouts(50, 20, 120)
    unit, scores = "chance", (0, 1)
    luck, stakes, lead = 0.5, 0.08, 0.01
    _SQUARES_TRIED = 9

    def usual_bot(self, seat: str) -> str:
        return "rush" if seat == DOCTOR else "hunt"

    def shortlist(self, view: View, usual: Move, rng: Random) -> list[Move]:
        state, moves = view.state, view.legal_moves()
        assert isinstance(state, EyeSpy)
        if usual.verb in ("pay", "discard"):
            return []
        if usual.verb == "ready":
            return best_uses(state, moves)
        others = [move for move in moves if move.verb not in ("move", "place", "start")]
        squares = [move for move in moves if move not in others]
        near = usual[-1] if usual.args else state.pawns[state.actor.seat]
        squares.sort(key=lambda move: (state.tardis.steps_to(move[1], (near,)) or 0, rng.random()))
        return [*others, *squares[: self._SQUARES_TRIED - 1]]

    def reason(self, view: View, move: Move) -> str:
        state = view.state
        assert isinstance(state, EyeSpy)
        if move.verb not in _STEPS:
            return card_reason(state, move)
        seat = state.actor.seat
        square, is_a_turn = _square(state, move), state.step.name not in ("start", "refuge")
        if is_a_turn and seat == DOCTOR and wins_on_entry(state, square):
            return "Reaches the Cloister Room, and wins."
        distances = [_distance(steps, goal) for goal, steps in _steps_from(state, square).items()]
        reason = capitalised(", and ".join(distances)) + "."
        if is_a_turn and may_fight_on(state, square):
            odds, certainty = fight(state).odds, "may follow" if seat == DOCTOR else "follows"
            chance = odds.doctor if seat == DOCTOR else odds.sabbath
            reason += f" A fight {certainty}, which you would win {float(chance):.0%} of the time."
        return reason

    def merits(self, view: View, line: Line) -> tuple[Merit, ...]:
        state, move = view.state, line[0]
        assert isinstance(state, EyeSpy)
        return tuple(_of_a_square(state, move)) if move.verb in _STEPS else card_merits(state, move)

    def first_opinions(self, view: View, options: Sequence[Option]) -> list[Forecast]:
        """The solved game says what each square gives up. It sees no cards, so none is put above the expert's own."""
        # It brings the solver with it.
        from clinicplay.bots.best import chances_on

        state, opinions = view.state, super().first_opinions(view, options)
        assert isinstance(state, EyeSpy)
        steps = (move for option in options for move in option.moves[:1] if move.verb in _STEPS)
        ends = {move: _square(state, move) for move in steps}
        if options[0].moves[0] not in ends:
            return opinions
        chances = chances_on(state, set(ends.values()))
        own = chances[ends[options[0].moves[0]]]
        losses = {move: max(0, own - chances[end]) for move, end in ends.items()}
        return [
            opinion._replace(score=opinion.score - losses.get(option.moves[0], 0))
            for opinion, option in zip(opinions, options, strict=True)
        ]


def _square(state: EyeSpy, move: Move) -> str:
    return move[1] if move.args else state.pawns[state.actor.seat]


def _of_a_square(state: EyeSpy, move: Move) -> Iterator[Merit]:
    seat, is_a_turn = state.actor.seat, state.step.name not in ("start", "refuge")
    square, is_doctor = _square(state, move), seat == DOCTOR
    yield Merit("wins at once", is_a_turn and is_doctor and wins_on_entry(state, square), 100)
    for goal, steps in _steps_from(state, square).items():
        steps = len(state.tardis.squares) if steps is None else steps
        if goal == "Sabbath":
            yield Merit("is {} step{s} further from Sabbath", steps, 1)
        else:
            yield Merit(f"is {{}} step{{s}} nearer {goal}", -steps, 2 if is_doctor else 1)
    if is_a_turn:
        odds, may_fight = fight(state), may_fight_on(state, square)
        if is_doctor:
            yield Merit("keeps out of Sabbath's reach", not may_fight, 8 * float(odds.odds.sabbath))
        else:
            yield Merit("forces a fight", may_fight, 8 * float(odds.odds.sabbath))
        risk = round(100 * odds.driven_off(state, seat, square)) * may_fight
        yield Merit("risks being driven off the board {} fewer time{s} in 100", -risk, 0.3)


def _steps_from(state: EyeSpy, square: str) -> dict[str, int | None]:
    """To the Cloister Room, and to the rival once he has started."""
    rivals = {other: (at,) for other, at in state.pawns.items() if other != state.actor.seat}
    goals: dict[str, tuple[str, ...]] = {"the Cloister Room": state.tardis.cloister}
    goals |= {"the Doctor" if other == DOCTOR else "Sabbath": at for other, at in rivals.items()}
    return {goal: state.tardis.steps_to(square, squares) for goal, squares in goals.items()}


def _distance(steps: int | None, goal: str) -> str:
    if steps is None:
        return f"cut off from {goal}"
    return f"{counted(steps, 'step')} from {goal}" if steps else f"at {goal}"

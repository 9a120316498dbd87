"""The guide to Eye Spy."""

from random import Random

from clinicplay.bots.guides.duels import best_uses, card_reason
from clinicplay.bots.guides.guide import Guide, Playouts
from clinicplay.core.moves import Move
from clinicplay.core.view import View
from clinicplay.core.words import capitalised, counted
from clinicplay.sabbath.cards import DOCTOR
from clinicplay.sabbath.eye_spy.danger import fight, may_fight_on
from clinicplay.sabbath.eye_spy.movement import wins_on_entry
from clinicplay.sabbath.eye_spy.state import EyeSpy


class EyeSpyGuide(Guide):
    iterations, rounds_ahead, caution = 160, 40, 1.0
    game, playouts = "eye-spy", Playouts(50, 20, 120)
    unit, scores, luck, stakes = "chance", (0, 1), 0.5, 0.15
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
        if move.verb not in ("move", "stay", "start"):
            return card_reason(state, move)
        seat = state.actor.seat
        square = move[1] if move.args else state.pawns[seat]
        is_a_turn = state.step.name not in ("start", "refuge")
        if is_a_turn and seat == DOCTOR and wins_on_entry(state, square):
            return "Reaches the Cloister Room, and wins."
        goals: dict[str, tuple[str, ...]] = {"the Cloister Room": state.tardis.cloister}
        goals |= {
            "the Doctor" if other == DOCTOR else "Sabbath": (at,) for other, at in state.pawns.items() if other != seat
        }
        distances = [_distance(state.tardis.steps_to(square, squares), goal) for goal, squares in goals.items()]
        reason = capitalised(", and ".join(distances)) + "."
        if is_a_turn and may_fight_on(state, square):
            odds, certainty = fight(state).odds, "may follow" if seat == DOCTOR else "follows"
            chance = odds.doctor if seat == DOCTOR else odds.sabbath
            reason += f" A fight {certainty}, which you would win {float(chance):.0%} of the time."
        return reason


def _distance(steps: int | None, goal: str) -> str:
    if steps is None:
        return f"cut off from {goal}"
    return f"{counted(steps, 'step')} from {goal}" if steps else f"at {goal}"

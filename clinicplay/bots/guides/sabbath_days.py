"""The guide to The Sabbath Days."""

from collections.abc import Hashable
from math import inf
from random import Random

from clinicplay.bots.guides.duels import best_uses, card_merits, card_reason
from clinicplay.bots.guides.guide import Guide, Line, Merit, Playouts, one_of_each
from clinicplay.core.moves import Move
from clinicplay.core.state import State
from clinicplay.core.view import View
from clinicplay.sabbath.cards import Card, power_of
from clinicplay.sabbath.sabbath_days.standing import standing
from clinicplay.sabbath.sabbath_days.state import SabbathDays


class SabbathDaysGuide(Guide):
    iterations, rounds_ahead, caution = 48, 1, 0.5
    game, playouts = "sabbath-days", Playouts(24, 12, 60)
    unit, scores = "artifacts", (0, inf)
    luck, stakes, lead = 1.5, 0.25, 0.15
    _ARTIFACTS_FOR_A_POWER = 0.05
    """What a point more in hand than the rival adds to a haul, by regression on games between two thrifty bots."""

    def usual_bot(self, seat: str) -> str:
        return "thrifty"

    def shortlist(self, view: View, usual: Move, rng: Random) -> list[Move]:
        state, moves = view.state, view.legal_moves()
        assert isinstance(state, SabbathDays)
        if usual.verb in ("pay", "discard"):
            return []
        if usual.verb == "ready":
            return best_uses(state, moves)
        lays = one_of_each([usual, *moves], lambda move: _likeness(state.cards[move[1]]) if move.args else move)
        return sorted(lays, key=lambda move: -state.cards[move[1]].power if move.args else -1000)

    def reason(self, view: View, move: Move) -> str:
        state = view.state
        assert isinstance(state, SabbathDays)
        if move.verb not in ("lay", "choose", "pass", "done"):
            return card_reason(state, move)
        cards = [state.cards[name] for name in move.args]
        after = standing(state, cards)
        kept = power_of(state.actor.hand) - power_of([*state.actor.chosen, *cards])
        stand = "Level" if after.winner is None else "Ahead" if after.winner == view.seat else "Behind"
        answer = ", and your rival may still answer" if after.may_be_answered else ""
        return f"{stand}, {after.score} to {after.rival_score}{answer}. Keeps {kept} power in hand."

    def merits(self, view: View, line: Line) -> tuple[Merit, ...]:
        state = view.state
        assert isinstance(state, SabbathDays)
        if any(move.verb not in ("lay", "choose", "pass", "done") for move in line):
            return card_merits(state, line[0])
        cards = [state.cards[name] for move in line for name in move.args]
        after = standing(state, cards)
        lead = "is ahead for now" if after.may_be_answered else "wins the artifact"
        saved = Merit("keeps {} more power for later challenges", -power_of(cards), self._ARTIFACTS_FOR_A_POWER)
        return Merit(lead, after.winner == view.seat, 1), saved

    def worth(self, state: State, seat: str) -> float:
        assert isinstance(state, SabbathDays)
        side = state.side(seat)
        in_hand = (power_of(side.hand) - power_of(state.rival(side).hand)) * self._ARTIFACTS_FOR_A_POWER
        return len(state.hauls[seat]) + (in_hand if state.to_move else 0)

    def winners(self, state: State) -> list[str] | None:
        assert isinstance(state, SabbathDays)
        return [state.clinched] if state.clinched else super().winners(state)

    def share_of_the_rest(self, state: State) -> float:
        assert isinstance(state, SabbathDays)
        return (state.to_come + len(state.prize)) / 2


def _likeness(card: Card) -> Hashable:
    return (card.power, card.ability)

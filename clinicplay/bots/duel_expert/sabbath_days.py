"""The expert of The Sabbath Days. A challenge is an auction in which both sides pay, so it sets itself a budget."""

from collections.abc import Callable
from itertools import accumulate
from math import sqrt
from random import Random
from statistics import NormalDist, fmean

from clinicplay.bots.duel_expert.hand import hand_move
from clinicplay.core.moves import Move
from clinicplay.core.view import View
from clinicplay.sabbath.cards import HIDDEN, Card, power_of
from clinicplay.sabbath.combat import cheapest_cards
from clinicplay.sabbath.sabbath_days.standing import cheapest_lead, standing
from clinicplay.sabbath.sabbath_days.state import SabbathDays
from clinicplay.sabbath.side import Side

ARTIFACTS_FOR_A_POWER = 0.04
"""What a point of power that is kept in hand is worth. Chosen by play against `thrifty`, on seeds below 1,000."""
_OVERBID = 1.5
"""By how much a bid usually passes what it must beat, as cards come in whole sizes."""
_QUANTILES = [NormalDist().inv_cdf((step + 0.5) / 7) for step in range(7)]


def expert(view: View, rng: Random) -> Move:
    state = view.state
    assert isinstance(state, SabbathDays)
    if move := hand_move(view, state, rng, lambda side: power_of(side.hand) + side.added):
        return move
    cards = None if state.clinched else _bid(state)
    if not cards:
        return view.legal_moves()[-1]
    # Of cards with the same power, it keeps those with an ability.
    alike = [card for card in state.actor.hand if card.power == cards[0].power and card not in state.actor.chosen]
    return min(alike, key=lambda card: bool(card.ability)).lay


def _bid(state: SabbathDays) -> tuple[Card, ...] | None:
    """The cards to lay in this go."""
    side, rival, lead = state.actor, state.rival(state.actor), cheapest_lead(state)
    can_bid_again = state.rules.laying == "open"
    if lead is None or (can_bid_again and not lead):
        return None
    hand = [card for card in side.hand if card not in side.chosen]
    held, behind = power_of(hand), rival.score - side.score - power_of(side.chosen)
    answers = _likely_powers(rival) if standing(state, lead or hand[:1]).may_be_answered else [0.0]
    mine, theirs, prize = _keeping(state, side), _keeping(state, rival), len(state.prize)

    def worth(budget: int, answer: float) -> float:
        """Artifacts and cards, if it goes on bidding up to the budget against a rival who holds so much power."""
        if budget - behind < answer:
            return mine(held - budget) - theirs(answer - max(0, budget - behind + _OVERBID))
        if not can_bid_again:
            return prize + mine(held - min(budget, rival.score)) - theirs(answer)
        spent = min(budget, max(power_of(lead), behind + answer))
        return prize + mine(held - spent) - theirs(answer if answer <= power_of(lead) - behind else _OVERBID)

    budgets = {power_of(lead), *(total for total in accumulate(sorted(c.power for c in hand)) if total > behind)}
    worths = {budget: fmean(worth(budget, answer) for answer in answers) for budget in sorted(budgets)}
    budget = max(worths, key=worths.__getitem__)
    if lead and worths[budget] <= mine(held) - fmean(map(theirs, answers)):
        return None
    return lead if can_bid_again else cheapest_cards(hand, [card.power for card in hand], budget)


def _likely_powers(side: Side) -> list[float]:
    """Equally likely totals for a hand of which only some cards are known."""
    hidden, known = side.hand.count(HIDDEN), power_of(side.hand)
    if not hidden:
        return [known]
    unseen = [card.power for card in side.deck.values()]
    mean = fmean(unseen)
    variance = (fmean([power * power for power in unseen]) - mean * mean) * (1 - hidden / len(unseen))
    return [max(known, known + hidden * mean + z * sqrt(max(0, hidden * variance))) for z in _QUANTILES]


def _keeping(state: SabbathDays, side: Side) -> Callable[[float], float]:
    """What it is worth to end this turn with so much power in hand. The hand limit takes what is above a point."""
    if not state.to_come:
        return lambda power: 0
    cards = [card for card in side.hand if card is not HIDDEN] or list(side.deck.values())
    room = state.rules.hand_limit - min(state.rules.cards_drawn, side.deck_size)
    most = room * power_of(cards) / max(1, len(cards))
    return lambda power: ARTIFACTS_FOR_A_POWER * max(0, min(power, most))

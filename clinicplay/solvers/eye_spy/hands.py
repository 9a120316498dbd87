"""The cards of the model: a fresh hand from the whole deck in each turn, for as long as the deck would last."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clinicplay.sabbath.cards import Card
from clinicplay.sabbath.odds import settled_odds
from clinicplay.sabbath.settings import EyeSpyRules

Chances = NDArray[np.float64]


class Army(NamedTuple):
    leader_power: int
    deck: frozenset[Card]

    def hand_size(self, rules: EyeSpyRules, turn: int) -> int:
        left = max(len(self.deck) - rules.cards_drawn * (turn - 1), 0)
        return min(rules.cards_drawn, rules.hand_limit, left)


class FightOdds(NamedTuple):
    doctor: float
    tie: float
    beaten_without: Chances
    """That the Doctor loses holding no card of a set of rooms. Bit `n` of the index stands for room `n`."""

    @property
    def sabbath(self) -> float:
        return float(self.beaten_without[0])


def fight_odds(
    rules: EyeSpyRules, doctor: Army, sabbath: Army, sizes: tuple[int, int], rooms: Sequence[str]
) -> FightOdds:
    """A fight between hands of these sizes, taken over all that can be dealt."""
    rivals = _with(_no_cards(sabbath.deck, sizes[1]), sabbath.deck)[-1]
    plain = _with(_no_cards(doctor.deck, sizes[0]), (card for card in doctor.deck if not card.room))
    without = np.array(
        [
            _with(plain, (card for card in doctor.deck if card.room and not barred >> rooms.index(card.room) & 1))[-1]
            for barred in range(1 << len(rooms))
        ]
    )
    level = doctor.leader_power - sabbath.leader_power
    leads = range(level - len(rivals) + 1, level + plain.shape[1])
    by_lead = np.array([settled_odds(lead, rules) for lead in leads], dtype=float)
    wins, ties, losses = (np.convolve(odds, rivals / rivals.sum(), "valid") for odds in by_lead.T)
    without /= without[0].sum()
    return FightOdds(float(without[0] @ wins), float(without[0] @ ties), without @ losses)


def _no_cards(deck: Collection[Card], size: int) -> Chances:
    """A table of how many hands have each number of cards and each power, before any card is counted."""
    hands = np.zeros((size + 1, size * max((card.power for card in deck), default=0) + 1))
    hands[0, 0] = 1
    return hands


def _with(hands: Chances, cards: Iterable[Card]) -> Chances:
    hands = hands.copy()
    if len(hands) > 1:
        for power in sorted(card.power for card in cards):
            hands[1:, power:] += hands[:-1, : hands.shape[1] - power].copy()
    return hands

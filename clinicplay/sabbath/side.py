"""One side's cards and dice."""

from collections.abc import Iterable, Sequence
from random import Random

from clinicplay.core.moves import Move
from clinicplay.sabbath.cards import HIDDEN, Card, in_order


class Side:
    __slots__ = (
        "able",
        "added",
        "chosen",
        "deck",
        "dice",
        "discards",
        "drawn",
        "hand",
        "is_masked",
        "laid",
        "leader",
        "leader_power",
        "rolls",
        "seat",
        "shown",
        "top",
        "used",
    )

    def __init__(self, leader: Card, leader_power: int, cards: tuple[Card, ...]) -> None:
        self.seat = leader.deck
        self.leader = leader
        self.leader_power = leader_power
        self.able = tuple(card for card in cards if card.ability)
        """Every card of this side that has an ability, wherever it is."""
        self.deck: dict[Move, Card] = {card.draw: card for card in cards}
        """An unordered pool, under the moves that draw from it. In a rival's view it is all the unseen cards."""
        self.drawn = 0
        """How many cards have left the pool."""
        self.top: tuple[Card, ...] = ()
        """The next cards of the deck, fixed by a look at them (SD-25)."""
        self.hand: list[Card] = []
        self.chosen: tuple[Card, ...] = ()
        """The cards of the hand that are picked in secret (SD-A2)."""
        self.laid: list[Card] = []
        self.discards: list[Card] = []
        self.shown: frozenset[Card] = frozenset()
        """Cards that both sides saw go into the hand."""
        self.used: tuple[Card, ...] = ()
        """Cards whose ability was used this turn."""
        self.added = 0
        """The power that cards add this turn."""
        self.dice: tuple[int, ...] = ()
        """The faces of the challenge roll."""
        self.rolls = 0
        """Challenge dice thrown this turn, those of ties included."""
        self.is_masked = False

    @property
    def power(self) -> int:
        return self.leader_power + self.added

    @property
    def score(self) -> int:
        return sum(self.dice) + self.leader_power + self.added

    @property
    def deck_size(self) -> int:
        return len(self.deck) + len(self.top) - self.hand.count(HIDDEN) - self.top.count(HIDDEN)

    def lay(self, card: Card) -> None:
        self.hand.remove(card)
        self.laid.append(card)
        self.added += card.power

    def discard(self, card: Card) -> None:
        self.hand.remove(card)
        self.discards.append(card)

    def take_back(self, cards: Sequence[Card]) -> None:
        """Into the hand, from the discards or the table, where both sides see them go."""
        self.discards = [card for card in self.discards if card not in cards]
        self.hand += cards
        self.shown = self.shown.union(cards)

    def all_cards(self) -> list[Card]:
        held = (self.leader, *self.deck.values(), *self.top, *self.hand, *self.laid, *self.discards)
        return [card for card in held if card is not HIDDEN]

    def copy(self) -> "Side":
        twin = Side.__new__(Side)
        twin.seat, twin.leader, twin.leader_power, twin.able = self.seat, self.leader, self.leader_power, self.able
        twin.deck, twin.drawn, twin.top = self.deck.copy(), self.drawn, self.top
        twin.hand, twin.laid, twin.discards = self.hand[:], self.laid[:], self.discards[:]
        twin.chosen, twin.shown, twin.used = self.chosen, self.shown, self.used
        twin.added, twin.dice, twin.rolls, twin.is_masked = self.added, self.dice, self.rolls, self.is_masked
        return twin

    def mask(self) -> None:
        """Forget what only this side knows (SD-A12)."""
        secret = [card for card in (*self.hand, *self.top) if card not in self.shown and card is not HIDDEN]
        if secret:
            self.deck = {card.draw: card for card in in_order([*self.deck.values(), *secret])}
        known = in_order(card for card in self.hand if card in self.shown)
        self.hand = known + [HIDDEN] * (len(self.hand) - len(known))
        self.top = (HIDDEN,) * len(self.top)
        self.chosen = ()
        self.is_masked = True

    def deal_hidden(self, rng: Random) -> None:
        """Fill each hidden place with one of the unseen cards."""
        dealt = rng.sample(list(self.deck), self.hand.count(HIDDEN) + self.top.count(HIDDEN))
        self.hand = [self.deck.pop(dealt.pop()) if card is HIDDEN else card for card in self.hand]
        self.top = tuple(self.deck.pop(dealt.pop()) if card is HIDDEN else card for card in self.top)
        self.is_masked = False

    def snapshot(self) -> object:
        piles = (self.deck.values(), self.hand, self.chosen, self.laid, self.discards, self.shown, self.used)
        numbers = (self.leader_power, self.drawn, self.added, self.dice, self.rolls)
        return (tuple(map(ids_of, piles)), tuple(card.id for card in self.top), numbers)


def ids_of(cards: Iterable[Card]) -> tuple[str, ...]:
    return tuple(sorted(card.id for card in cards))

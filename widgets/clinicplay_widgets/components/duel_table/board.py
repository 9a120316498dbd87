"""What the boards of both Doctor Who games do with cards: discarding, abilities and paying damage."""

import htpy as h

from clinicplay.core.moves import Move
from clinicplay.core.words import listed
from clinicplay.pictures import duel
from clinicplay.pictures.duel import Marks, card_target
from clinicplay.public.game import Game
from clinicplay.sabbath.abilities import READY
from clinicplay.sabbath.ability import ABILITIES
from clinicplay.sabbath.cards import Card, names_of
from clinicplay.sabbath.combat import cheapest_payment
from clinicplay.sabbath.duel import Duel
from clinicplay_widgets.components.table import GameBoard
from clinicplay_widgets.runtime import kit
from clinicplay_widgets.runtime.painting import stylesheet

_MOST_WAYS_AS_BUTTONS = 3
_VERBS = {"discard": "discard", "pay": "pay"}


class DuelBoard(GameBoard):
    state: Duel
    picked: list[Card]
    """Cards that are clicked, but not yet played."""

    def reset(self) -> None:
        assert isinstance(self.view.state, Duel)
        self.state = self.view.state
        self.picked = []

    @property
    def asked(self) -> str | None:
        """The step at which the user is to decide."""
        return self.state.step.name if self.moves else None

    def table(self, marks: Marks) -> h.Node:
        raise NotImplementedError

    def draw(self) -> h.Node:
        picked = [card_target(card) for card in self.picked]
        lit = self.lit()
        marks = Marks(bool(self.moves or lit) or self.selectable, lit, picked, self.previews, self.panels)
        return [stylesheet(duel.STYLESHEET), self.table(marks)]

    def lit(self) -> set[str]:
        cards = [move[1] for move in self.moves if move.verb in ("lay", "discard", "pay", "use", "teleport")]
        cards += [move[2] for move in self.ways() if move.verb == "use" and len(move) == 3]
        return {card_target(self.state.cards[card_id]) for card_id in cards}

    def ways(self) -> list[Move]:
        """The moves that spend the picked card."""
        picked = [card.id for card in self.picked]
        return [move for move in self.moves if move.verb in ("use", "teleport") and move[1] in picked]

    def advice(self, marks: Marks) -> h.Node:
        if self.asked == "pay":
            return h.p(".note")["Click laid cards to pay with them. No change is given; the rest return to the hand."]
        if self.asked in _VERBS:
            return h.p(".note")["Click a card in the hand to discard it."]
        if self.asked != "ability" or len(self.moves) == 1:
            return None
        if not self.picked:
            return h.p(".note")["A lit card has an ability. Click it to use it now, or keep it for its power."]
        card = self.picked[0]
        wanted = [self.state.cards[move[2]] for move in self.ways() if len(move) == 3]
        wanted.sort(key=lambda card: -card.power)
        return [
            h.p(".note")[h.b[card.name], f": {ABILITIES[card.ability].text}. Using it discards it."],
            duel.tray("Click the card to use it on", wanted, marks, "targets") if wanted else None,
        ]

    def controls(self) -> h.Node:
        if self.asked == "pay" and self.previews:
            cards = cheapest_payment(self.state.rules, self.state.actor.laid, self.state.left)
            label = (
                f"Pay the least: {listed(names_of(cards))}" if len(cards) < 3 else f"Pay the least: {len(cards)} cards"
            )
            return kit.button(label, self._pay, list(cards), primary=True)
        if ways := self.ways():
            few = ways if len(ways) <= _MOST_WAYS_AS_BUTTONS else []
            return [[self.move_button(move) for move in few], kit.button("Keep the card", self.reset)]
        if self.asked != "ability":
            return None
        # The prompt is public, so it offers abilities whether or not the hand has one.
        has_none = self.previews and len(self.moves) == 1
        return [
            has_none and h.span(".muted.small")["You have none to use."],
            self.move_button(READY, "Roll the dice", primary=True),
        ]

    def _pay(self, cards: list[Card]) -> None:
        # Once no choice is left, the engine takes the remaining cards by itself.
        trial, moves = self.state.copy(), []
        for card in cards:
            if card.pay in trial.legal_moves():
                trial.apply(card.pay, [])
                moves.append(card.pay)
        self.play(*moves)

    def click(self, target: str) -> None:
        card = self.state.cards.get(target.removeprefix("card:"))
        if card is None:
            return
        if self.asked in _VERBS:
            self.play(Move((_VERBS[self.asked], card.id)))
        elif self.picked and (taking := Move(("use", self.picked[0].id, card.id))) in self.moves:
            self.play(taking)
        elif target in self.lit():
            self.picked = [] if card in self.picked else [card]
        else:
            self.play(self.attempt(card))

    def attempt(self, card: Card) -> Move:
        """What a click on an unlit card seems to mean, so that the engine can say why not."""
        return Move(("use", card.id)) if card.ability or card not in self.state.actor.hand else card.lay

    def automatic_move(self, game: Game) -> Move | None:
        """Going on to the dice always takes a click. Skipping it would show that the hand has no ability."""
        move = super().automatic_move(game)
        return None if move == READY else move

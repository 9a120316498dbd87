"""What the browser keeps of a game night, and the cards that follow from it."""

from typing import Any, Self

from pydantic import BaseModel, Field

from clinicplay.clinic import randomizer
from clinicplay.clinic.randomizer import Draw, ModuleCard


class GameNight(BaseModel):
    """Cards are kept by title."""

    card_list: str | None = None
    missing_boxes: list[str] = []
    only_playable: bool = False
    cards: int = randomizer.USUAL_CARDS
    players: int = Field(default=2, ge=1, le=4)
    drawn: list[str] = []
    rejected: list[str] = []
    seed: int = 0
    """It orders the pile."""

    @classmethod
    def read(cls, stored: Any) -> Self:
        night = cls.model_validate(stored)
        deck = night.deck()
        # The oldest stores have the pile in place of the rejected cards, and another title for one card.
        if night.drawn and isinstance(pile := stored.get("pile"), list):
            night.drawn = [_todays_title(title, deck) for title in night.drawn]
            kept = {*night.drawn, *(_todays_title(str(title), deck) for title in pile)}
            night.rejected = [card.title for card in night.usable() if card.title not in kept]
        return night

    def deck(self) -> tuple[ModuleCard, ...]:
        if self.card_list is None:
            return randomizer.standard_deck()
        return randomizer.parse_deck(self.card_list, strict=False)

    def usable(self) -> list[ModuleCard]:
        deck = self.deck()
        owned = set(randomizer.boxes_of(deck)) - set(self.missing_boxes)
        return [card for card in randomizer.in_boxes(deck, owned) if card.expansion or not self.only_playable]

    def draw(self) -> Draw:
        """The cards under the boxes ticked now. The pile's next stands in for one that is ruled out, until it isn't."""
        usable = {card.title: card for card in self.usable()}
        out = {*self.drawn, *self.rejected}
        pile = iter(randomizer.shuffled((card for title, card in usable.items() if title not in out), self.seed))
        cards = tuple(filter(None, (usable.get(title) or next(pile, None) for title in self.drawn)))
        return Draw(cards, tuple(pile))

    def set_aside(self) -> list[str]:
        """The cards that were drawn, and are now ruled out."""
        usable = {card.title for card in self.usable()}
        return [title for title in self.drawn if title not in usable]


def _todays_title(title: str, deck: tuple[ModuleCard, ...]) -> str:
    if any(card.title == title for card in deck):
        return title
    name = randomizer.expansion_titled(title, loosely=True)
    return next((card.title for card in deck if name and card.expansion == name), title)

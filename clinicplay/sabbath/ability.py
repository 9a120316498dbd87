"""What a card's ability is, the rulebook's six, and how users add their own."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from clinicplay.core import catalogue
from clinicplay.core.catalogue import Rule
from clinicplay.core.watched import BrokenExpansion, OneOfAKind, is_ours
from clinicplay.core.words import listed, quoted, understood

if TYPE_CHECKING:
    from clinicplay.sabbath.cards import Card
    from clinicplay.sabbath.side import Side

COMPANIONS = ("fitz-kreiner", "anji-kapoor")
MOST_TARGETS = 2


class Ability(OneOfAKind):
    """What a card does when it is used, after the draw and before the dice. Using it discards it (SD-20).

    A `Side` has its `hand` and `discards`, lists of cards, and `added`, the power that it adds to this turn's score.
    `side.discard(card)` and `side.take_back(cards)` move cards between the two.
    """

    name: ClassVar[str]
    """As in the `ability` column of a card list: lower case, with hyphens."""
    text: ClassVar[str]
    """For the card, with no full stop: `Take back any discarded card`."""
    rule: ClassVar[str] = ""
    """The id that its events cite. Left out, it is its name in capitals."""
    ruling: ClassVar[str] = ""
    """The ruling of ours that says what it acts on, if one does."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" in vars(cls) and "rule" not in vars(cls):
            cls.rule = str(cls.name).upper()

    def targets(self, side: Side, rival: Side) -> Iterable[Sequence[Card]]:
        """The ways to use it, each as the cards (two at most) that it acts on. With none, it can't be used.

        It must go only by what this side can see, so not by the rival's hand.
        """
        return [()]

    def use(self, side: Side, rival: Side, cards: Sequence[Card]) -> str:
        """Carry it out, and return the sentence for the log. That may name `{who}`, the `{card}` and its `{cards}`."""
        raise NotImplementedError

    def describe(self, cards: Sequence[Card]) -> str:
        """For a button, after `Use` and the card's name."""
        return f"on {listed(card.name for card in cards)}" if cards else ""


class _Recovery(Ability):
    def use(self, side: Side, rival: Side, cards: Sequence[Card]) -> str:
        side.take_back(cards)
        return "{who} takes {cards} back from the discards."

    def describe(self, cards: Sequence[Card]) -> str:
        return f"to take back {listed(card.name for card in cards)}"


class RecoverAny(_Recovery):
    name, rule, text = "recover-any", "SD-21", "Take back any discarded card"

    def targets(self, side: Side, rival: Side) -> Iterable[Sequence[Card]]:
        return [(card,) for card in side.discards]


class RecoverCompanions(_Recovery):
    name, rule, text = "recover-companions", "SD-22", "Take back Fitz, Anji or both"
    ruling = "SD-A13"

    def targets(self, side: Side, rival: Side) -> Iterable[Sequence[Card]]:
        lost = [card for card in side.discards if card.id in COMPANIONS]
        both = sorted(lost, key=lambda card: COMPANIONS.index(card.id))
        return [*((card,) for card in lost), *[both] * (len(lost) == len(COMPANIONS))]


class RecoverNonCreature(_Recovery):
    name, rule, text = "recover-non-creature", "SD-23", "Take back a discarded non-creature"
    ruling = "SD-A15"

    def targets(self, side: Side, rival: Side) -> Iterable[Sequence[Card]]:
        return [(card,) for card in side.discards if card.kind != "creature"]


class RecoverCreature(_Recovery):
    name, rule, text = "recover-creature", "SD-24", "Take back a discarded creature"
    ruling = "SD-A15"

    def targets(self, side: Side, rival: Side) -> Iterable[Sequence[Card]]:
        return [(card,) for card in side.discards if card.kind == "creature"]


class PeekDeck(Ability):
    """It takes a roll and draws, which `abilities.py` plays."""

    name, rule, text = "peek-deck", "SD-25", "Look at the top of your deck"
    ruling = "SD-A14"

    def targets(self, side: Side, rival: Side) -> Iterable[Sequence[Card]]:
        return [()] if side.deck or side.top else []

    def describe(self, cards: Sequence[Card]) -> str:
        return "to look at the deck"


class JettisonRooms(Ability):
    """It is used at another moment, which `eye_spy/movement.py` plays."""

    name, rule, text = "jettison-rooms", "ES-29", "Eye Spy option: jettison rooms"

    def targets(self, side: Side, rival: Side) -> Iterable[Sequence[Card]]:
        return []


ABILITIES: dict[str, Ability] = {
    ability.name: ability()
    for ability in (RecoverAny, RecoverCompanions, RecoverNonCreature, RecoverCreature, PeekDeck, JettisonRooms)
}
"""The rulebook's, and those of users that this process has heard of."""


class AbilityName(str):
    """A name that carries its class along, so that a worker process needn't have heard of it."""

    def __reduce__(self) -> tuple[Any, ...]:
        return register_ability, (type(ABILITIES[self]),)


def register_ability(given: Any) -> AbilityName:
    """Check a class and make it known to card lists, or look a name up. Running its cell again replaces it."""
    if isinstance(given, str):
        return AbilityName(understood("ability", given, ABILITIES))
    kind = given if isinstance(given, type) else type(given)
    if not issubclass(kind, Ability):
        raise BrokenExpansion(f"An ability is a subclass of Ability, and not {quoted(given)}.")
    who, former = kind.__name__, ABILITIES.get(getattr(kind, "name", ""))
    if type(former) is kind:
        return AbilityName(kind.name)
    for attribute in ("name", "text"):
        if not isinstance(getattr(kind, attribute, None), str):
            raise BrokenExpansion(f'{who} needs a {attribute}, such as {attribute} = "...".')
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", kind.name):
        raise BrokenExpansion(f"{who}'s name should be in lower case, with hyphens, and not {quoted(kind.name)}.")
    if kind.use is Ability.use:
        raise BrokenExpansion(f"{who} needs a method use(self, side, rival, cards).")
    owner = f"ability {kind.name}"
    if former and (is_ours(type(former)) or type(former).__name__ != who):
        raise BrokenExpansion(f"{who}: the name {quoted(kind.name)} is taken. Choose another.")
    if kind.rule in catalogue.all_rules() and kind.rule not in catalogue.added_by(owner):
        raise BrokenExpansion(f"{who}: the rule id {quoted(kind.rule)} is taken. Choose another.")
    title, text = kind.name.replace("-", " ").capitalize(), f"{kind.text}."
    rule = Rule(id=kind.rule, game="sabbath-days", topic="Your abilities", title=title, text=text, provenance="yours")
    catalogue.add_rules(owner, {rule.id: rule})
    ABILITIES[kind.name] = kind()
    return AbilityName(kind.name)


def forget_ability(name: str) -> None:
    del ABILITIES[name]
    catalogue.add_rules(f"ability {name}", {})

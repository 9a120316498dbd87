"""Changes to a Doctor Who table's keys while it is being entered. Cards are given by their ids."""

from copy import deepcopy

from clinicplay.core.tables import Content
from clinicplay.sabbath.cards import HIDDEN
from clinicplay.sabbath.tables import moments
from clinicplay.sabbath.tables.file import SEATS

PILES = ("hand", "discards", "laid")
JETTISONED = "jettisoned"
_OF_THE_MOMENT = ("to_move", "owed", "passes", "teleported", "jettison_sets")
_OF_A_SIDE = ("dice", "added", "chosen", "movement")


def with_side(content: Content, seat: str, **keys: object) -> Content:
    """A key that is given None is left to be worked out."""
    side = {key: value for key, value in (content[seat] | keys).items() if value is not None}
    return content | {seat: side}


def with_card(content: Content, seat: str, pile: str, card: str, *, is_there: bool) -> Content:
    """A card that comes leaves any other pile, and takes the place of one that wasn't known."""
    side = deepcopy(content[seat])
    cards = side.setdefault(pile, [])
    if card == HIDDEN.id and is_there:
        cards.append(card)
    elif is_there:
        for other in side.keys() & {*PILES, "top"}:
            side[other][:] = [each for each in side[other] if each != card]
        cards[:] = [*_without(cards, HIDDEN.id), card]
    else:
        cards[:] = _without(cards, card)
    for key in side.keys() & {"shown", "chosen"}:
        side[key] = [each for each in side[key] if each in side.get("hand", ())]
    return with_side(content | {seat: side}, seat, drawn=None, added=None)


def _without(cards: list[str], card: str) -> list[str]:
    return cards[: cards.index(card)] + cards[cards.index(card) + 1 :] if card in cards else cards


def with_hand_hidden(content: Content, seat: str) -> Content:
    """All that its rival hasn't seen is dealt again."""
    side = content[seat]
    hand = [card if card in side.get("shown", ()) else HIDDEN.id for card in side["hand"]]
    return with_side(content, seat, hand=hand, top=None, chosen=None)


def at_moment(content: Content, phase: str) -> Content:
    """What was true only of the former moment goes, and the cards that were laid go back to the hand."""
    changed = {key: value for key, value in content.items() if key not in _OF_THE_MOMENT} | {"phase": phase}
    for seat in SEATS:
        hand = [*content[seat].get("hand", ()), *content[seat].get("laid", ())] or content[seat].get("hand")
        used = None if phase == moments.DRAW else content[seat].get("used")
        changed = with_side(changed, seat, hand=hand, laid=None, used=used, **dict.fromkeys(_OF_A_SIDE))
    return with_carried(changed, carried(content)) if "prize" in content else changed


def carried(content: Content) -> int:
    """The artifacts that ties have carried over to this turn."""
    return max(0, len(content.get("prize", ())) - moments.is_turned_up(content.get("phase", moments.DRAW)))


def with_carried(content: Content, number: int) -> Content:
    prize = [HIDDEN.id] * (number + moments.is_turned_up(content.get("phase", moments.DRAW)))
    rest = {key: value for key, value in with_turn_worked_out(content).items() if key != "prize"}
    return rest | ({"prize": prize} if number else {})


def with_turn_worked_out(content: Content) -> Content:
    """In The Sabbath Days, the artifacts that have been turned up say which turn it is."""
    return {key: value for key, value in content.items() if key not in ("turn", "to_come", "clinched", "last")}


def on_square(content: Content, thing: str, square: str) -> Content:
    """`thing` is a seat, for its pawn, or a room. A square that is `JETTISONED` a second time comes back."""
    if thing in SEATS:
        return with_side(content, thing, pawn=square)
    if thing == JETTISONED:
        return content | {thing: sorted({*content.get(thing, ())} ^ {square})}
    return content | {"rooms": content.get("rooms", {}) | {thing: square}}


def without_cards(content: Content) -> Content:
    """The board alone, which can be checked while the cards are half entered."""
    kept = ("game", "revision", "rules", "cards", "abilities", "rooms", JETTISONED)
    pawns = {seat: {"pawn": content[seat]["pawn"]} for seat in SEATS if "pawn" in content[seat]}
    return {key: content[key] for key in kept if key in content} | pawns

"""The parts of a table that both Doctor Who games have: each side's lane, the hand and the discards."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from clinicplay.core.seats import seat_title
from clinicplay.core.words import capitalised, counted, listed
from clinicplay.pictures.playing_cards import card_back, card_face, card_words, die
from clinicplay.pictures.style import target
from clinicplay.sabbath.cards import DOCTOR, HIDDEN, Card, in_order, names_of
from clinicplay.sabbath.duel import Duel, Result, Tally
from clinicplay.sabbath.side import Side

STYLESHEET = Path(__file__).with_suffix(".css")
Names = Mapping[str, str] | None


class Marks(NamedTuple):
    """What a board adds to a picture: whether things take clicks, which are lit or picked, and whether odds show."""

    live: bool = False
    lit: Collection[str] = ()
    picked: Collection[str] = ()
    odds: bool = True
    panels: Collection[str] | None = None
    """The only parts of the table to show."""

    def shows(self, panel: str) -> bool:
        return self.panels is None or panel in self.panels


UNMARKED = Marks()


def standalone(table: h.Node) -> h.Element:
    """A table with its stylesheet, for a notebook."""
    return h.div[h.style[Markup(STYLESHEET.read_text(encoding="utf-8"))], table]


def card_target(card: Card) -> str:
    return f"card:{card.id}"


def title(seat: str, names: Names) -> str:
    return capitalised(seat_title(seat, names))


def shown_card(card: Card, marks: Marks = UNMARKED, power: int | None = None) -> h.Element:
    name, words = card_target(card), card_words(card, power)
    attributes = target(name, words if marks.live else None, lit=name in marks.lit)
    if not marks.live:
        attributes |= {"role": "img", "aria-label": words}
    elif name in marks.picked:
        attributes["aria-pressed"] = "true"
    return h.div(".card", attributes, title=words)[card_face(card, power)]


def _past_card(card: Card) -> h.Element:
    """It may be in the hand again, so this picture of it is no target."""
    return h.div(".card", role="img", aria_label=card_words(card), title=card_words(card))[card_face(card)]


def lane(
    state: Duel,
    side: Side,
    viewer: str | None,
    names: Names,
    marks: Marks,
    past: Result | None,
    news: str | None = None,
) -> h.Element:
    """A side's leader, dice, laid cards and score: this turn's, or those of a `past` result."""
    tally = Tally(side.score, side.dice, tuple(side.laid))
    if past:
        tally = past.doctor if side.seat == DOCTOR else past.sabbath
    laid = (_past_card(card) if past else shown_card(card, marks) for card in tally.laid)
    verdict = past and past.winner and ("won" if past.winner == side.seat else "lost")
    caption = f"{verdict or 'tied'} turn {past.turn}" if past else "score"
    score = bool(tally.dice) and h.div(".score", target(f"score:{side.seat}"))[h.b[tally.score], h.small[caption]]
    head = h.div(".lane-head")[
        h.b[title(side.seat, names)],
        h.span(target(f"deck:{side.seat}"))[f"deck {side.deck_size}"],
        h.span[f"hand {len(side.hand)}"],
        side.seat != viewer and _rival_hand(side),
        news and h.span(".news")[news],
    ]
    dice = h.div(".dice", target(f"dice:{side.seat}"))[map(die, tally.dice)]
    body = h.div(".lane-body")[shown_card(side.leader, marks, side.leader_power), dice, h.div(".cards")[laid], score]
    classes = {"lane": True, "past": bool(past), "acting": state.to_move == side.seat}
    return h.div(class_=classes, style=f"--seat:var(--{side.seat})", data_key=side.seat)[head, body]


def _rival_hand(side: Side) -> h.Node:
    known = [f"{card.name} {card.power}" for card in side.hand if card is not HIDDEN]
    backs = h.span(".backs")[[card_back(side.seat)] * side.hand.count(HIDDEN)]
    return [backs, bool(known) and h.span(".known")[f"seen: {', '.join(known)}"]]


def hand(state: Duel, viewer: str | None, names: Names, marks: Marks) -> h.Node:
    if viewer is None:
        return None
    side = state.side(viewer)
    cards = sorted(side.hand, key=lambda card: (card.power, card.number))
    marks = marks._replace(picked={*marks.picked, *map(card_target, side.chosen)})
    coming = bool(side.top) and h.p(".aside")[f"Next in the deck: {listed(names_of(side.top))}."]
    return [tray(f"{title(viewer, names)}’s hand", cards, marks, "hand"), coming]


def tray(heading: str, cards: Sequence[Card], marks: Marks, name: str) -> h.Element:
    content = [shown_card(card, marks) for card in cards] or h.span(".aside")["No cards."]
    return h.div(".tray", target(name))[h.div(".aside")[heading], h.div(".cards")[content]]


def discards(sides: Iterable[Side], names: Names) -> h.Element:
    """Both face-up piles (SD-A12), folded away."""
    piles = (
        h.details(target(f"discards:{side.seat}"))[
            h.summary[f"{title(side.seat, names)}’s discards: {counted(len(side.discards), 'card')}"],
            h.p[" · ".join(f"{card.name} {card.power}" for card in in_order(side.discards)) or "None yet."],
        ]
        for side in sides
    )
    return h.div(".discards")[piles]


def result_words(result: Result, names: Names) -> str:
    high, low = sorted((result.doctor.score, result.sabbath.score), reverse=True)
    if result.winner is None:
        return f"Nobody won turn {result.turn}: it was {high} all."
    return f"{title(result.winner, names)} won turn {result.turn}, by {high} to {low}."

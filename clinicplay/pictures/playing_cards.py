"""The cards and the die of the Doctor Who games, as SVG."""

import textwrap
from functools import lru_cache
from random import Random

import htpy as h
from markupsafe import Markup

from clinicplay.pictures.style import AMBER, CARD, GOLD, INK, SEAT_COLOURS
from clinicplay.sabbath.ability import ABILITIES
from clinicplay.sabbath.cards import ARTIFACT, ROOMS, Card

_SKIES = {
    "doctor": ("#10294a", "#123c55", "#252c5e", "#0d4550"),
    "sabbath": ("#3d1210", "#431a2e", "#4a2410", "#2c1330"),
    ARTIFACT: ("#2e2208", "#252018"),
}
_TINTS = ("#ffe29a", "#bfe8e0", "#ffd0b8", "#d9d2ff", "#d6f0b0")
# Each is drawn about (0, 0), within 17 units of it.
_EMBLEMS = {
    "leader": "M-15 11-17-9-8-1 0-14 8-1 17-9 15 11ZM-15 13h30v3h-30Z",
    "creature": "M0-17a8 9 0 1 1-.1 0ZM-15 17q0-14 15-14t15 14ZM-5-10v3h3v-3ZM2-10v3h3v-3Z",
    "event": "M4-17-11 3h9l-3 14L11-4H2Z",
    "place": "M-17 15V-2h8v-12h11V-6h7v6h8v15ZM-6-9v5h5v-5ZM-6 6v9h6V6Z",
    "room": "M-12 16V-5a12 12 0 0 1 24 0v21ZM0-11a4 4 0 1 0 .1 0ZM0 2a4 4 0 1 0 .1 0Z",
    "ship": "M0-17q9 9 6 22l7 9-9-2-4 5-4-5-9 2 7-9q-3-13 6-22ZM0-7a3 3 0 1 0 .1 0Z",
    "station": "M0-15a15 15 0 1 0 .1 0ZM-2-10a10 10 0 0 0 0 20ZM2-10a10 10 0 0 1 0 20Z",
    "tardis": "M0-17 15-9V9L0 17-15 9V-9ZM0-9a9 9 0 1 0 .1 0ZM0-4a4 4 0 1 0 .1 0Z",
    "weapon": "M0-17 4-6l11-6-6 10 8 5-10 2 3 12-10-8-9 8 2-12-10-3 9-4-5-10 9 5Z",
    ARTIFACT: "M-9-13H9l8 10L0 17-17-3ZM-12-4v2h24v-2Z",
}
_FRAME = {"x": 1, "y": 1, "width": 98, "height": 138, "rx": 8}


def colour_of(deck: str) -> str:
    return SEAT_COLOURS.get(deck, AMBER)


def card_words(card: Card, power: int | None = None) -> str:
    """What a card's face shows, for those who can't see it."""
    if card.deck == ARTIFACT:
        return f"{card.name}, an artifact"
    return ". ".join([f"{card.name}, power {card.power if power is None else power}, {card.kind}", *_notes(card)])


def _notes(card: Card) -> list[str]:
    ability = [ABILITIES[card.ability].text] if card.ability else []
    return ability + ([f"In Eye Spy, a refuge in the {ROOMS[card.room]}"] if card.room else [])


@lru_cache(maxsize=512)
def card_face(card: Card, power: int | None = None) -> Markup:
    """A card, 100 by 140. A leader's `power` comes from the rule set."""
    colour = colour_of(card.deck)
    name = _wrapped(card.name, 14, 2 if card.ability else 3)
    ability = _wrapped(ABILITIES[card.ability].text, 20, 2) if card.ability else []
    number = str(card.power if power is None else power)
    badge = card.deck != ARTIFACT and [
        h.circle(cx=19, cy=19, r=16, fill=CARD, stroke=colour, stroke_width=3),
        h.text(x=19, y=27, font_size=23 if len(number) == 1 else 20, font_weight=800, fill=INK)[number],
    ]
    face = h.svg(viewBox="0 0 100 140", aria_hidden="true", text_anchor="middle")[
        h.rect(_FRAME, fill=colour, stroke=CARD, stroke_width=2),
        h.rect(x=5, y=76, width=90, height=59, rx=4, fill=CARD),
        _art(card),
        h.text(x=50, y="72.5", font_size=9, fill="#fff", letter_spacing=1, font_weight=600)[card.kind.upper()],
        badge,
        h.g(style="font-family:var(--serif)", font_weight=700, fill=INK)[_lines(name, 92 if ability else 105, 13.5)],
        ability and h.rect(x=5, y=109, width=90, height=26, rx=4, fill="#fbe3a4"),
        h.g(fill=INK)[_lines(ability, 122, 9.6)],
    ]
    return Markup(face)


def _art(card: Card) -> h.Node:
    """A night sky of the card's own, which helps to tell cards of one kind apart."""
    rng = Random(card.id)
    stars = "".join(f"M{rng.randint(9, 91)} {rng.randint(9, 58)}h.1" for _ in range(14))
    tint = GOLD if card.kind in ("leader", ARTIFACT) else rng.choice(_TINTS)
    centre = f"translate({50 if card.deck == ARTIFACT else 60} 35)"
    return [
        h.rect(x=5, y=5, width=90, height=57, rx=4, fill=rng.choice(_SKIES[card.deck])),
        h.path(d=stars, stroke="#fff9", stroke_width="1.5", stroke_linecap="round"),
        h.circle(transform=centre, r=24, fill=tint, opacity="0.16"),
        h.path(transform=centre, d=_EMBLEMS[card.kind], fill=tint, fill_rule="evenodd"),
    ]


def _wrapped(text: str, width: int, most: int) -> list[str]:
    while len(lines := textwrap.wrap(text, width)) > most:
        width += 1
    return lines


def _lines(lines: list[str], middle: float, size: float) -> h.Node:
    """Lines of text about a middle height. One that might not fit is squeezed."""
    top = middle - size * (len(lines) - 1) / 2 + size * 0.33
    squeezed = {"textLength": "86", "lengthAdjust": "spacingAndGlyphs"}
    return [
        h.text(
            squeezed if _rough_width(line) * size > 86 else {}, x=50, y=f"{top + size * row:.1f}", font_size=str(size)
        )[line]
        for row, line in enumerate(lines)
    ]


def _rough_width(text: str) -> float:
    return sum(
        0.3 if letter in " .,'ijlIft" else 0.56 if letter.islower() and letter not in "mw" else 0.8 for letter in text
    )


@lru_cache
def card_back(deck: str) -> Markup:
    rings = (h.circle(cx=50, cy=70, r=radius) for radius in (10, 22, 34))
    back = h.svg(viewBox="0 0 100 140", aria_hidden="true")[
        h.rect(_FRAME, fill=colour_of(deck), stroke=CARD, stroke_width=4),
        h.g(fill="none", stroke=GOLD, stroke_width=3)[rings],
    ]
    return Markup(back)


@lru_cache
def die(face: int) -> Markup:
    shape = h.svg(".die", viewBox="-21 -21 42 42", role="img", aria_label=f"a roll of {face}")[
        h.path(d="M0-20 19-5 17 9 0 20-17 9-19-5Z", fill="#e6d9ba", stroke=INK, stroke_linejoin="round"),
        h.path(d="M0-20 14 6 0 15-14 6Z", fill=CARD, stroke="#a89268"),
        h.text(y=8, text_anchor="middle", font_size=17, font_weight=800, fill=INK)[face],
    ]
    return Markup(shape)

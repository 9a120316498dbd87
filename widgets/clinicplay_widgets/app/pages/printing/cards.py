"""The Doctor Who cards at poker size, nine to a page, in outline to save ink."""

from collections.abc import Collection

import htpy as h

from clinicplay.reference.sheets.sabbath_aids import ability_wording
from clinicplay.sabbath.cards import ARTIFACT, DOCTOR, ROOMS, SABBATH, Card, CardList
from clinicplay.sabbath.eye_spy.setup import reduced_decks
from clinicplay.sabbath.settings import EyeSpyRules

CARDS_ON_A_PAGE = 9
DECK_TITLES = {DOCTOR: "The Doctor", SABBATH: "Sabbath", ARTIFACT: "Artifacts"}
_LONG_NAME = 32
# Each deck has its own outline, so that they can be sorted when printed in black.
_EMBLEMS = {
    DOCTOR: "M50 4a46 46 0 1 0 .01 0Z M50 11a39 39 0 1 0 .01 0Z",
    SABBATH: "M50 1 99 50 50 99 1 50Z M50 11 89 50 50 89 11 50Z",
    ARTIFACT: "M27 20H73L95 44 50 92 5 44Z M5 44H95 M27 20 36 44 50 20 64 44 73 20 M36 44 50 92 64 44",
}


def card_pages(cards: CardList, rules: EyeSpyRules, decks: Collection[str]) -> list[h.Element]:
    in_eye_spy = {card for deck in reduced_decks(cards, rules.tardis_cards).values() for card in deck}
    in_eye_spy |= set(cards.leaders.values())
    faces = [_face(card, rules, card in in_eye_spy) for card in cards.cards.values() if card.deck in decks]
    return [h.div(".card-page")[faces[at : at + CARDS_ON_A_PAGE]] for at in range(0, len(faces), CARDS_ON_A_PAGE)]


def _face(card: Card, rules: EyeSpyRules, in_eye_spy: bool) -> h.Element:
    power = None if card.deck == ARTIFACT else str(rules.leader_power(card) if card.kind == "leader" else card.power)
    notes = [
        ("Leader.", "Stays on the table all game.") if card.kind == "leader" else None,
        ("Power:", "our ruling (SD-A1), as the rulebook prints none.") if _has_ruled_power(card, rules) else None,
        ("Discard to use.", ability_wording(card.ability, rules)) if card.ability else None,
        ("Eye Spy refuge:", f"the {ROOMS[card.room]}.") if card.room and in_eye_spy else None,
    ]
    return h.div(class_=["print-card", card.deck])[
        h.header[
            power and h.b(".power")[power],
            h.div[
                h.div(class_=["name", {"long": len(card.name) > _LONG_NAME}])[card.name],
                h.div(".kind")[card.kind],
            ],
        ],
        h.svg(viewBox="0 0 100 100", aria_hidden="true")[
            h.path(d=_EMBLEMS[card.deck]), power and h.text(x="50", y="63")[power]
        ],
        h.div(".notes")[(h.div[h.b[note[0]], " ", note[1]] for note in notes if note)],
        h.footer[
            h.span[DECK_TITLES[card.deck]],
            h.b(".eye")[_eye(), "Eye Spy"] if in_eye_spy else h.span["Card game only"],
        ],
    ]


def _has_ruled_power(card: Card, rules: EyeSpyRules) -> bool:
    is_ours = rules.provenance_of("doctor_power") == "ruling"
    return (card.deck, card.kind) == (DOCTOR, "leader") and is_ours and rules.leader_power(card) == rules.doctor_power


def _eye() -> h.Element:
    return h.svg(viewBox="0 0 20 12", aria_hidden="true")[h.path(d="M1 6Q10-3 19 6 10 15 1 6Z M10 4a2 2 0 1 0 .01 0Z")]

"""The two Doctor Who games in a notebook: their plain values, and the figures of their turns."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from clinicplay.core.events import Event
from clinicplay.core.inspector import Inspector, Row, When
from clinicplay.core.seats import seat_title
from clinicplay.core.settings import RuleSet
from clinicplay.core.state import Options
from clinicplay.sabbath import edits
from clinicplay.sabbath.cards import DOCTOR, ROOMS, Card
from clinicplay.sabbath.duel import Duel
from clinicplay.sabbath.eye_spy.state import EyeSpy
from clinicplay.sabbath.sabbath_days.state import SabbathDays
from clinicplay.sabbath.settings import CardOptions, CombatRules
from clinicplay.sabbath.tables.file import DaysTable, DuelTable, EyeSpyTable, parsed
from clinicplay.sabbath.tables.moments import moment_of
from clinicplay.sabbath.tables.writing import table_of


@dataclass(frozen=True)
class PlainCard:
    """A card. `ability` and `room` are empty if it has none."""

    deck: str
    name: str
    power: int
    kind: str
    ability: str
    room: str


@dataclass(frozen=True)
class PlainSide:
    """One side, with cards by their ids as in moves. A card that the viewer can't see is `"?"`."""

    hand: list[str]
    laid: list[str]
    discards: list[str]
    deck_size: int
    power: int
    """The leader's, and what this turn's cards add."""
    score: int
    """The power and this turn's dice."""
    artifacts: list[str]
    """Those won, in The Sabbath Days."""
    pawn: str | None
    """Its square, in Eye Spy."""


def _ids(cards: Iterable[Card]) -> list[str]:
    return [card.id for card in cards]


def _plain_side(state: Duel, seat: str) -> PlainSide:
    side = state.side(seat)
    won = state.hauls[seat] if isinstance(state, SabbathDays) else ()
    pawn = state.pawns.get(seat) if isinstance(state, EyeSpy) else None
    piles = _ids(side.hand), _ids(side.laid), _ids(side.discards)
    return PlainSide(*piles, side.deck_size, side.power, side.score, _ids(won), pawn)


def _each_side(value: str) -> Callable[[Duel], object]:
    return lambda state: {seat: getattr(_plain_side(state, seat), value) for seat in state.seats}


_SHARED_PARTS: Mapping[str, Callable[[Any], object]] = {
    "players": lambda state: {seat: _plain_side(state, seat) for seat in state.seats},
    "turn_order": lambda state: list(state.seats),
    "hands": _each_side("hand"),
    "discards": _each_side("discards"),
    "artifacts": _each_side("artifacts"),
    "pawns": lambda state: dict(state.pawns) if isinstance(state, EyeSpy) else {},
    "cards": lambda state: {
        card.id: PlainCard(card.deck, card.name, card.power, card.kind, card.ability, card.room)
        for card in state.cards.values()
    },
}


class _DuelInspector(Inspector[Duel]):
    table_file: ClassVar[type[DuelTable]]
    phases_begun_by: ClassVar[Mapping[str, str]]
    """The rules whose events may be the first of a phase, when no decision or roll comes before them."""

    def edit(self, state: Duel, seat: str | None, changes: Mapping[str, Any], log: list[Event]) -> None:
        edits.edit(state, seat, changes, log)

    def change_rules(self, state: Duel, rules: RuleSet) -> None:
        assert isinstance(rules, CombatRules)
        edits.change_rules(state, rules)

    def table_moment(self, state: Duel, names: Mapping[str, str]) -> str | None:
        moment = moment_of(state)
        return moment and f"{seat_title(state.actor.seat, names)}'s decision in turn {state.round} ({moment})"

    def table(self, state: Duel, options: Options, names: Mapping[str, str]) -> dict[str, Any]:
        assert isinstance(options, CardOptions)
        return table_of(state, options, names)

    def table_options(self, text: str) -> dict[str, Any]:
        return parsed(self.table_file, text).model_dump(include={"abilities", "cards"})

    def table_names(self, text: str) -> dict[str, str]:
        return parsed(self.table_file, text).names

    def when(self, event: Event, before: When, after_the_move: When) -> When:
        if event.rule in (SabbathDays.draw_rule, EyeSpy.draw_rule):
            return When(after_the_move.round, "draw")
        return before._replace(phase=self.phases_begun_by.get(event.main or event.rule, before.phase))

    def round_rows(self, state: Duel, events: Sequence[tuple[str, Event]]) -> dict[str, Row]:
        fight = next((event for _, event in events if "turn" in event.facts and DOCTOR in event.facts), None)
        return {
            seat: {
                **self._standing(state, seat),
                "score": fight.facts[seat] if fight else None,
                "won": fight is not None and fight.seat == seat,
                "cards_left": state.side(seat).deck_size + len(state.side(seat).hand),
                "discards": len(state.side(seat).discards),
            }
            for seat in state.seats
        }

    def first_player(self, state: Duel) -> str:
        return DOCTOR

    def optional_plays(self, state: Duel) -> dict[str, str]:
        cards = (*state.doctor.able, *state.sabbath.able)
        return {"SD-20": "used a card's ability"} if cards else {}

    def _standing(self, state: Any, seat: str) -> Row:
        raise NotImplementedError


class SabbathDaysInspector(_DuelInspector):
    table_file = DaysTable
    parts: ClassVar = {**_SHARED_PARTS, "prize": lambda state: _ids(state.prize)}
    editable = ("hands", "hand", "artifacts")
    phases_begun_by: ClassVar = dict.fromkeys(("SD-15", "SD-16", "SD-17", "SD-A5"), "damage")

    def _standing(self, state: SabbathDays, seat: str) -> Row:
        return {"artifacts": len(state.hauls[seat])}


class EyeSpyInspector(_DuelInspector):
    table_file = EyeSpyTable
    setup_settings = ("board_size",)
    parts: ClassVar = {
        **_SHARED_PARTS,
        "rooms": lambda state: {
            **{room: list(state.squares_of(room)) for room in ROOMS},
            "cloister": list(state.tardis.cloister),
        },
        "jettisoned": lambda state: sorted(state.tardis.jettisoned),
    }
    editable = ("hands", "hand", "pawns", "pawn")
    phases_begun_by: ClassVar = {"ES-17": "conflict", "ES-24": "discard"}

    def optional_plays(self, state: Duel) -> dict[str, str]:
        assert isinstance(state, EyeSpy)
        teleports = {"ES-28": "teleported"} if state.rules.teleports else {}
        return (
            super().optional_plays(state) | teleports | ({"ES-29": "jettisoned rooms"} if state.rules.jettison else {})
        )

    def _standing(self, state: EyeSpy, seat: str) -> Row:
        square = state.pawns.get(seat)
        return {"square": square, "to_cloister": square and state.tardis.steps_to(square, state.tardis.cloister)}

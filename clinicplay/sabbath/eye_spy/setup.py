"""Setting Eye Spy up: the reduced decks, the named rooms and the starting squares."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from clinicplay.core.events import Event
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.words import listed
from clinicplay.sabbath.cards import DOCTOR, ROOMS, SABBATH, Card, CardList
from clinicplay.sabbath.duel import DuelStep, Log
from clinicplay.sabbath.tardis import row_of

if TYPE_CHECKING:
    from clinicplay.sabbath.eye_spy.state import EyeSpy

NEAR_ROWS = 3
_TO_PLACE = tuple(room for room in ROOMS if room != "console")


def reduced_decks(cards: CardList, tardis_cards: str) -> dict[str, tuple[Card, ...]]:
    """ES-8, ES-9, ES-A3. The card list marks what stays under the usual reading."""
    doctor = [card for card in cards.decks[DOCTOR] if card.eye_spy]
    if tardis_cards == "vehicles-go":
        doctor = [card for card in cards.decks[DOCTOR] if card.eye_spy or card.id == "tardis-force-fields"]
    elif tardis_cards == "all-go":
        doctor = [card for card in doctor if "tardis" not in card.name.casefold()]
    return {DOCTOR: tuple(doctor), SABBATH: tuple([card for card in cards.decks[SABBATH] if card.eye_spy])}


def set_up(state: EyeSpy, log: Log) -> None:
    cards = len(state.doctor.deck)
    log.append(Event("ES-A3", DOCTOR, "Without its TARDIS cards, {who}'s deck has {cards}.", {"cards": cards}))
    if state.rules.room_placing == "chosen":
        state.ask(_PLACE, state.doctor)
        return
    state.rooms = state.tardis.usual_rooms(state.rules.room_row)
    places = [f"the {ROOMS[room]} on {square}" for room, square in state.rooms.items()]
    log.append(Event("ES-5", None, "The rooms are placed: {places}.", {"places": places}).under("ES-A13"))
    _warn_if_far(list(state.rooms), state, log)
    state.ask(_START, state.doctor)


def _warn_if_far(rooms: list[str], state: EyeSpy, log: Log) -> None:
    if far := [f"the {ROOMS[room]}" for room in rooms if row_of(state.rooms[room]) > NEAR_ROWS]:
        wording = "Warning: beyond row {row} is hardly near the Console Room. A refuge in {rooms} favours the Doctor."
        log.append(Event("ES-A13", None, wording, {"row": NEAR_ROWS, "rooms": listed(far, "or")}))


def room_to_place(state: EyeSpy) -> str:
    return _TO_PLACE[len(state.rooms)]


class _Place(DuelStep["EyeSpy"]):
    name = "place"
    rule = "ES-5"
    forms = ("place SQUARE",)

    def task(self, state: EyeSpy) -> str:
        return f"place the {ROOMS[room_to_place(state)]} on a square near the Console Room"

    def moves(self, state: EyeSpy) -> Sequence[Move]:
        taken = {*state.tardis.console, *state.tardis.cloister, *state.rooms.values()}
        return [Move(("place", square)) for square in state.tardis.squares if square not in taken]

    def play(self, state: EyeSpy, move: Move, log: Log) -> None:
        room = room_to_place(state)
        state.rooms = state.rooms | {room: move[1]}
        log.append(Event("ES-5", DOCTOR, "The {room} is placed on {place}.", {"room": ROOMS[room], "place": move[1]}))
        _warn_if_far([room], state, log)
        if len(state.rooms) == len(_TO_PLACE):
            state.ask(_START, state.doctor)

    def describe(self, state: EyeSpy, move: Move) -> str:
        return f"Place the {ROOMS[room_to_place(state)]} on {move[1]}"

    def why_not(self, state: EyeSpy, move: Move) -> Refusal | None:
        if len(move) != 2:
            return None
        return state.not_a_square(move[1]) or Refusal("ES-5", f"The {state.room_at(move[1])} is already on {move[1]}.")


class _Start(DuelStep["EyeSpy"]):
    name = "start"
    rule = "ES-A14"
    forms = ("start SQUARE",)

    def task(self, state: EyeSpy) -> str:
        return f"pick a starting square in the {state.room_at(state.tardis.homes[state.actor.seat][0])}"

    def moves(self, state: EyeSpy) -> Sequence[Move]:
        return [Move(("start", square)) for square in state.tardis.homes[state.actor.seat]]

    def play(self, state: EyeSpy, move: Move, log: Log) -> None:
        seat = state.actor.seat
        state.pawns = state.pawns | {seat: move[1]}
        event = Event("ES-4" if seat == DOCTOR else "ES-7", seat, "{who} starts on {square}.", {"square": move[1]})
        log.append(event.under("ES-A14"))
        if seat == DOCTOR:
            state.ask(self, state.sabbath)
        else:
            state.go_on(log)

    def describe(self, state: EyeSpy, move: Move) -> str:
        return f"Start on {move[1]}"

    def why_not(self, state: EyeSpy, move: Move) -> Refusal | None:
        if len(move) != 2:
            return None
        seat = state.actor.seat
        home = state.tardis.homes[seat]
        reason = f"This pawn starts in the {state.room_at(home[0])}, on {listed(home, 'or')}."
        return state.not_a_square(move[1]) or Refusal("ES-4" if seat == DOCTOR else "ES-7", reason)


_PLACE = _Place()
_START = _Start()

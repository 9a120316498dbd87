"""The Movement phase, with the two optional rules that come before the Doctor's step."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from clinicplay.core.chance import Chance
from clinicplay.core.events import Event
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.seats import seat_title
from clinicplay.core.words import counted
from clinicplay.sabbath.abilities import spend, unusable
from clinicplay.sabbath.cards import DOCTOR, ROOMS, SABBATH
from clinicplay.sabbath.duel import DieStep, DuelStep, Log
from clinicplay.sabbath.tardis import tardis

if TYPE_CHECKING:
    from clinicplay.sabbath.eye_spy.state import EyeSpy

STAY = Move(("stay",))
# On a board with few squares left nearly every set cuts the way. After this many, one way is spared, so that it ends.
_FREE_JETTISON_SETS = 5


def roll_for_movement(state: EyeSpy, log: Log) -> None:
    state.teleported = False
    state.jettison_sets = 0
    state.ask(_ROLL, state.doctor)


def move_the_doctor(state: EyeSpy, log: Log) -> None:
    state.ask(MOVE, state.doctor)


def move_sabbath(state: EyeSpy, log: Log) -> None:
    state.ask(MOVE, state.sabbath)


@cache
def _rolled(seat: str, face: int, is_top: bool, steps: int) -> Event:
    wording = "{who} rolls {face} for movement: " + ("up to {steps} steps." if steps > 1 else "one step.")
    event = Event("ES-15" if is_top else "ES-14", seat, wording, {"face": face, "steps": steps})
    return event.under("ES-A11" * is_top)


@cache
def _stepped(seat: str, square: str, moved: bool, ruling: str) -> Event:
    wording = "{who} moves to {square}." if moved else "{who} stays on {square}."
    return Event("ES-14", seat, wording, {"square": square}).under(ruling)


def _step_ruling(state: EyeSpy, seat: str, start: str, end: str) -> str:
    """The ruling that allows a step, where another reading would not."""
    board, steps = state.tardis, state.steps_for(seat)
    if steps > 1 and board.distances(start)[end] < steps:
        return "ES-A11"
    if seat == SABBATH and board.same_room(start, state.pawns[DOCTOR]) and not board.same_room(start, end):
        return "ES-A10"
    return "ES-A6" if start == end else ""


class _Roll(DieStep["EyeSpy"]):
    name = "movement-roll"
    rule = "ES-13"
    die = "movement die"

    def task(self, state: EyeSpy) -> str:
        return f"roll {seat_title(state.actor.seat)}'s movement die"

    def play(self, state: EyeSpy, move: Move, log: Log) -> None:
        seat, face = state.actor.seat, int(move[1])
        state.movement = {**state.movement, seat: face}
        log.append(_rolled(seat, face, face == state.rules.die_sides, state.steps_for(seat)))
        if seat == DOCTOR:  # ES-A12
            state.actor = state.sabbath
        else:
            state.go_on(log)


class _Move(DuelStep["EyeSpy"]):
    name = "move"
    rule = "ES-14"
    forms = ("move SQUARE", "stay", "teleport CARD SQUARE", "use CARD")

    def task(self, state: EyeSpy) -> str:
        steps = state.steps_for(state.actor.seat)
        distance = f"up to {steps} squares" if steps > 1 else "one square"
        return f"move {distance}{'' if state.rules.forced_moves else ', or stay'}"

    def moves(self, state: EyeSpy) -> Sequence[Move]:
        seat, rules = state.actor.seat, state.rules
        moves = steps_of(state, seat)
        if (rules.teleports or rules.jettison) and seat == DOCTOR:
            moves += _optional_moves(state)
        return moves

    def play(self, state: EyeSpy, move: Move, log: Log) -> None:
        verb, seat = move[0], state.actor.seat
        start = end = state.pawns[seat]
        if verb == "move":
            end = move[1]
            state.pawns = {**state.pawns, seat: end}
        elif verb != "stay":
            (_teleport if verb == "teleport" else _begin_jettison)(state, move, log)
            return
        log.append(_stepped(seat, end, verb == "move", _step_ruling(state, seat, start, end)))
        state.go_on(log)

    def describe(self, state: EyeSpy, move: Move) -> str:
        match move[0]:
            case "move":
                return f"Move to {state.place_name(move[1])}"
            case "teleport":
                return f"Teleport to {state.place_name(move[2])} with {state.cards[move[1]].name}"
            case "use":
                return f"Use {state.cards[move[1]].name} to jettison {counted(state.rules.jettisoned_rooms, 'room')}"
        return f"Stay on {state.pawns[state.actor.seat]}"

    def why_not(self, state: EyeSpy, move: Move) -> Refusal | None:
        match tuple(move):
            case ("stay",):
                return Refusal("ES-A6", "Under this rule set a pawn must move if it can.")
            case ("move", square):
                return state.not_a_square(square) or _why_no_step(state, square)
            case ("teleport", card_id, square):
                return state.not_a_square(square) or _why_no_teleport(state, card_id, square)
            case ("use", card_id):
                return _why_no_jettison(state, card_id)
            case ("use", _, *_):
                return state.untimely["use"]
        return None


def steps_of(state: EyeSpy, seat: str) -> tuple[Move, ...]:
    moves = state.tardis.moves(state.pawns[seat], state.steps_for(seat))
    return moves if state.rules.forced_moves and moves else (*moves, STAY)  # ES-A6


def wins_on_entry(state: EyeSpy, square: str) -> bool:
    """ES-A1: whether the Doctor's step to a square ends the game at once."""
    cloister = state.tardis.cloister
    if square not in cloister or (reaching := state.rules.reaching) == "end-of-turn":
        return False
    return reaching == "entry" or state.pawns[SABBATH] not in cloister


def _why_no_step(state: EyeSpy, square: str) -> Refusal:
    seat = state.actor.seat
    face, distance = state.movement[seat], state.tardis.distances(state.pawns[seat]).get(square)
    if square in state.tardis.jettisoned:
        return Refusal("ES-A22", f"The room on {square} has been jettisoned.")
    if distance is None:
        return Refusal("ES-A22", f"Jettisoned rooms cut off every way to {square}.")
    if distance == 0:
        return Refusal("ES-14", f"The pawn is already on {square}.")
    reason = f"It is {distance} steps to {square}, and a roll of {face} allows {state.steps_for(seat)}."
    return Refusal("ES-15" if face == state.rules.die_sides else "ES-14", reason)


def _optional_moves(state: EyeSpy) -> tuple[Move, ...]:
    doctor, moves = state.doctor, []
    for card in doctor.hand:
        if card.room and state.rules.teleports and not state.teleported:  # ES-28, ES-A21
            squares = state.squares_of(card.room)
            moves += [Move(("teleport", card.id, square)) for square in squares if square != state.pawns[DOCTOR]]
        if card.ability == "jettison-rooms" and state.rules.jettison and _can_jettison(state):  # ES-29
            moves.append(Move(("use", card.id)))
    return tuple(moves)


def _teleport(state: EyeSpy, move: Move, log: Log) -> None:
    card, square = state.cards[move[1]], move[2]
    state.doctor.discard(card)
    state.teleported = True
    state.pawns = state.pawns | {DOCTOR: square}
    facts = {"card": card.name, "square": square, "place": state.place_name(square)}
    log.append(
        Event("ES-28", DOCTOR, "{who} discards {card} and teleports to {place}.", facts, reveals=True).under("ES-A21")
    )


def _why_no_teleport(state: EyeSpy, card_id: str, square: str) -> Refusal:
    if not state.rules.teleports or state.actor is not state.doctor:
        return Refusal("ES-28", "Only the Doctor teleports, and only when that optional rule is switched on.")
    if state.teleported:
        return Refusal("ES-A21", "The Doctor has already teleported this turn.")
    if refusal := state.not_in_hand(card_id, "ES-28"):
        return refusal
    card = state.cards[card_id]
    if not card.room:
        return Refusal("ES-A16", f"{card.name} leads to no room on the board.")
    if square in state.squares_of(card.room):
        return Refusal("ES-28", f"The Doctor is already on {square}.")
    return Refusal("ES-28", f"{card.name} leads only to the {ROOMS[card.room]}.")


def _why_no_jettison(state: EyeSpy, card_id: str) -> Refusal:
    if refusal := unusable(state, card_id):
        return refusal
    if state.cards[card_id].ability != "jettison-rooms":
        return state.untimely["use"]
    if not state.rules.jettison:
        return Refusal("ES-A23", "The optional rule of jettisoning rooms is switched off.")
    return Refusal("ES-A22", "Too few rooms are left to jettison so many and keep a way to the Cloister Room.")


def _loose_squares(state: EyeSpy, spare_ways: bool) -> list[str]:
    """ES-A22: repeats, named rooms and occupied squares are rolled again, so the others are equally likely."""
    board = state.tardis
    kept = {*board.console, *board.cloister, *board.jettisoned, *state.ejecting}
    kept.update(state.rooms.values(), state.pawns.values())
    if spare_ways:
        kept.update(*(board.way(start, board.cloister) for start in _way_starts(state)))
    return [square for square in board.squares if square not in kept]


def _way_starts(state: EyeSpy) -> list[str]:
    """The squares from which the Cloister Room must stay within reach."""
    board = state.tardis
    return [start for start in (board.console[0], state.pawns[DOCTOR]) if board.steps_to(start, board.cloister)]


def _can_jettison(state: EyeSpy) -> bool:
    return len(_loose_squares(state, spare_ways=True)) >= state.rules.jettisoned_rooms


def _begin_jettison(state: EyeSpy, move: Move, log: Log) -> None:
    spend(state, state.cards[move[1]], log)
    state.jettison_sets += 1
    state.ask(_JETTISON, state.doctor)


class _Jettison(DuelStep["EyeSpy"]):
    name = "jettison"
    rule = "ES-29"
    forms = ("jettison SQUARE",)
    is_chance = True

    def task(self, state: EyeSpy) -> str:
        room = f"room {len(state.ejecting) + 1} of {state.rules.jettisoned_rooms}"
        return f"roll for {room} to jettison: the first die is its row, and the second its column (1 is a, 2 is b…)"

    def moves(self, state: EyeSpy) -> Sequence[Move]:
        squares = _loose_squares(state, spare_ways=state.jettison_sets > _FREE_JETTISON_SETS)
        return [Move(("jettison", square)) for square in squares]

    def chance(self, state: EyeSpy) -> Chance:
        source = f"jettison dice of turn {state.round}, set {state.jettison_sets}"
        return Chance(source, len(state.ejecting), self.moves(state))

    def play(self, state: EyeSpy, move: Move, log: Log) -> None:
        state.ejecting += (move[1],)
        if len(state.ejecting) < state.rules.jettisoned_rooms:
            return
        squares, state.ejecting = state.ejecting, ()
        after = tardis(state.tardis.size, state.tardis.jettisoned.union(squares))
        if any(after.steps_to(start, after.cloister) is None for start in _way_starts(state)):
            log.append(Event("ES-A22", None, "Those rooms would cut off the Cloister Room, so all are rolled again."))
            state.jettison_sets += 1
            return
        state.tardis = after
        facts = {"squares": [square for square in after.squares if square in squares]}
        log.append(Event("ES-29", DOCTOR, "{who} jettisons {squares}.", facts).under("ES-A22"))
        state.ask(MOVE, state.doctor)

    def why_not(self, state: EyeSpy, move: Move) -> Refusal | None:
        if len(move) != 2:
            return None
        reason = f"Roll again: {move[1]} is already gone, a named room, occupied, or on the last way to the Cloister."
        return state.not_a_square(move[1]) or Refusal("ES-A22", reason)


_ROLL = _Roll()
MOVE = _Move()
_JETTISON = _Jettison()

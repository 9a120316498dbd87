"""A moment of Eye Spy. Its turn is in `turn.py`."""

from __future__ import annotations

from collections import Counter

import networkx as nx

from clinicplay.core.moves import Move, Refusal
from clinicplay.core.words import quoted
from clinicplay.sabbath.cards import DOCTOR, ROOMS, Card, read_cards
from clinicplay.sabbath.duel import UNTIMELY, Duel, Log
from clinicplay.sabbath.eye_spy.setup import reduced_decks, set_up
from clinicplay.sabbath.eye_spy.turn import play_turn
from clinicplay.sabbath.settings import CardOptions, EyeSpyRules
from clinicplay.sabbath.tardis import column_of, row_of, tardis

_NOT_MOVING = Refusal("ES-11", "Pawns move in the Movement phase, once both dice are rolled.")
_NO_CHOICE = Refusal("ES-A8", "Cards are laid only in a fight, and then all of them are.")


class EyeSpy(Duel):
    rules: EyeSpyRules
    draw_rule, win_rule, tie_rule, end_rule = "ES-12", "ES-18", "ES-A7", "ES-2"
    deck_ruling, reshuffle_ruling, ability_ruling, damage_ruling = "ES-A4", "ES-A19", "ES-A18", "ES-A9"
    untimely = UNTIMELY | {
        "draw": Refusal("ES-12", "No card is to be drawn now."),
        "roll": Refusal("ES-13", "No die is to be rolled now."),
        "use": Refusal("ES-A18", "Abilities are used straight after the draw."),
        "place": Refusal("ES-A13", "Rooms are placed during setup, and only if the rule set lets the players choose."),
        "start": Refusal("ES-A14", "Each pawn picks its starting square once, after the rooms are placed."),
        "move": _NOT_MOVING,
        "stay": _NOT_MOVING,
        "lay": _NO_CHOICE,
        "pass": _NO_CHOICE,
        "teleport": Refusal("ES-A21", "The Doctor may teleport only just before his step, under the optional rule."),
        "jettison": Refusal("ES-29", "Rooms are jettisoned only by Desperate Action, under the optional rule."),
        "refuge": Refusal("ES-22", "Only a beaten Doctor who laid a room card takes refuge."),
    }

    def __init__(self, rules: EyeSpyRules, options: CardOptions, log: Log) -> None:
        cards = read_cards(options.cards, options.revision)
        super().__init__(rules, cards, reduced_decks(cards, rules.tardis_cards))
        self.phase = "setup"
        self.tardis = tardis(rules.board_size)
        # Copies share these dicts, so they are replaced and never changed.
        self.rooms: dict[str, str] = {}
        """The square of each named room."""
        self.pawns: dict[str, str] = {}
        """The square of each seat's pawn, while it is on the board."""
        self.movement: dict[str, int] = {}
        """This turn's movement rolls."""
        self.teleported = False
        self.ejecting: tuple[str, ...] = ()
        """The squares rolled so far for a jettison."""
        self.jettison_sets = 0
        """How many sets of them have been begun this turn."""
        self.log_leaders(log)
        self.then(set_up, play_turn)
        self.go_on(log)
        if house := rules.house_rules:
            house.mark_events(log)

    def refusal(self, move: Move) -> Refusal | None:
        refusal = super().refusal(move)
        has_rolled = refusal is _NOT_MOVING and list(self.movement) == [DOCTOR]
        return _NOT_MOVING.under("ES-A12") if has_rolled else refusal

    def graph(self) -> nx.Graph[str]:
        """The TARDIS as it stands. Each square has its `column` and `row`, its `room` or "", and its `pawns`.

        Those are one text. As in a clinic's graph it also has `x`, `y` and `floor`, from 0, and `people`.
        """
        graph: nx.Graph[str] = nx.Graph(self.tardis.graph)
        for square, facts in graph.nodes(data=True):
            pawns = ", ".join(seat for seat, place in self.pawns.items() if place == square)
            facts.update(room=self.room_at(square) or "", pawns=pawns, people=pawns)
            facts.update(x=column_of(square) - 1, y=row_of(square) - 1, floor=0)
        return graph

    def room_at(self, square: str) -> str | None:
        """The name of the room on a square, if it has one."""
        if square in self.tardis.cloister:
            return "Cloister Room"
        return next((name for room, name in ROOMS.items() if square in self.squares_of(room)), None)

    def squares_of(self, room: str) -> tuple[str, ...]:
        if room == "console":
            return self.tardis.console
        return (self.rooms[room],) if room in self.rooms else ()

    def place_name(self, square: str) -> str:
        room = self.room_at(square)
        return f"the {room} ({square})" if room else square

    def steps_for(self, seat: str) -> int:
        """ES-14, ES-15: how far this turn's roll lets a pawn go."""
        rules = self.rules
        return rules.steps_on_ten if self.movement[seat] == rules.die_sides else rules.steps

    def refuges(self, cards: tuple[Card, ...] | list[Card], square: str) -> list[str]:
        """Where a Doctor beaten on a square may go, having laid these cards (ES-22, ES-A16, ES-A17)."""
        rooms = [self.squares_of(card.room) for card in cards if card.room]
        return sorted({place for room in rooms for place in ((square,) if square in room else room)})

    def not_a_square(self, word: str) -> Refusal | None:
        squares = self.tardis.squares
        if word in squares:
            return None
        return Refusal("ES-3", f"{quoted(word)} is not a square: they run from a1 to {squares[-1]}.", malformed=True)

    def scores(self) -> dict[str, int]:
        return {seat: int(seat == self.winner) for seat in self.seats}

    def snapshot(self) -> object:
        places = tuple(tuple(sorted(table.items())) for table in (self.rooms, self.pawns, self.movement))
        options = (self.teleported, self.ejecting, self.jettison_sets, tuple(sorted(self.tardis.jettisoned)))
        return (super().snapshot(), places, options)

    def pieces(self) -> Counter[str]:
        return super().pieces() + Counter(
            f"square {square}" for square in (*self.tardis.graph, *self.tardis.jettisoned)
        )

"""The editor of a table of either Doctor Who game: its moment and rolls, the cards, and Eye Spy's board."""

import re
from contextlib import suppress
from typing import cast

import htpy as h

from clinicplay.core.errors import BadInput
from clinicplay.core.seats import LONGEST_NAME, player_name, seat_title
from clinicplay.core.tables import Content, TableFault
from clinicplay.core.words import capitalised, counted
from clinicplay.pictures import duel, tardis
from clinicplay.sabbath.cards import HIDDEN, LARGEST_DECK, ROOMS, Card
from clinicplay.sabbath.duel import Duel
from clinicplay.sabbath.eye_spy.state import EyeSpy
from clinicplay.sabbath.tables import entering, moments
from clinicplay.sabbath.tables.entering import JETTISONED, PILES
from clinicplay.sabbath.tables.file import SEATS
from clinicplay_widgets.components.counters import stepper
from clinicplay_widgets.components.editor.entered import EnteredTable
from clinicplay_widgets.components.editor.sheet import beside, sheet, spot
from clinicplay_widgets.components.editor.table_editor import TableEditor, changed, plainly
from clinicplay_widgets.runtime import Screen, kit, on_change, on_input, on_target, stylesheet

_MOMENTS = {moments.DRAW: "The draw", moments.ABILITIES: "Abilities, after the draw"}
_PILE_TITLES = dict(zip(PILES, ("Hand", "Discards", "Laid"), strict=True))


class DuelTableEditor(TableEditor):
    def __init__(self, app: Screen, table: EnteredTable) -> None:
        super().__init__(app, table)
        self._pile, self._square = (SEATS[0], PILES[0]), ""

    def _state(self, content: Content | None = None) -> Duel:
        return cast(Duel, self.table.now.game(entering.without_cards(content or self.table.content)).state)

    def without_secrets(self, content: Content, bots: dict[str, str]) -> Content:
        for seat in bots if len(bots) < len(SEATS) else ():
            content = entering.with_hand_hidden(content, seat)
        return content

    def show(self, fault: TableFault) -> None:
        self.turn_to("cards" if fault.key in PILES else "table")

    def in_words(self, fault: TableFault) -> h.Node:
        return [fault.seat and f"{capitalised(seat_title(fault.seat))}: ", super().in_words(fault)]

    def render(self) -> h.Node:
        state = self._state()
        titles = {"table": "Table", "cards": "Cards"} | ({"tardis": "The TARDIS"} if isinstance(state, EyeSpy) else {})
        self.tab = self.tab if self.tab in titles else "table"
        body = {"table": self._form, "cards": self._cards, "tardis": self._tardis}[self.tab]
        return [kit.tabs(titles, self.tab, self.turn_to, "Parts of the table"), body(state)]

    # The moment

    def _form(self, state: Duel) -> h.Node:
        content, is_chase = self.table.content, isinstance(state, EyeSpy)
        phase = content.get("phase", moments.DRAW)
        phases = _MOMENTS | ({moments.MOVEMENT: "Movement"} if is_chase else {moments.CHALLENGE: "The challenge"})
        deciders = {"": "Whoever is first"} | {seat: capitalised(seat_title(seat)) for seat in SEATS}
        phases.setdefault(phase, capitalised(phase))
        return h.section(".panel.stack")[
            h.div(".row")[
                is_chase and self.number("Turn", "turn", 1, 9999, 1),
                kit.select("Now", phases, phase, on_change(self._set_moment)),
                kit.select("To decide", deciders, content.get("to_move", ""), on_change(self._set_decider)),
            ],
            h.div(".entries")[(self._side(state, seat, phase) for seat in SEATS)],
            not is_chase
            and h.div(".stack.counts")[
                (
                    stepper(label, len(pile), self._count, key, most=LARGEST_DECK)
                    for key, label, pile in (
                        *((s, f"Artifacts won by {seat_title(s)}", content[s].get("artifacts", ())) for s in SEATS),
                        ("prize", "Artifacts carried over by ties", range(entering.carried(content))),
                        ("lost", "Artifacts lost to both", content.get("lost", ())),
                    )
                )
            ],
            h.p(".muted.small")["Enter what you know under the other tabs. Other cards are dealt, and dice rolled."],
        ]

    def _side(self, state: Duel, seat: str, phase: str) -> h.Node:
        side, who = self.table.content[seat], seat_title(seat)
        key = {moments.CHALLENGE: "dice", moments.MOVEMENT: "movement"}.get(phase)
        roll = ", ".join(map(str, side.get("dice", ()))) if key == "dice" else side.get("movement", "")
        return h.div(".entry.side", style=f"--seat:var(--{seat})")[
            kit.text_field(
                f"Who plays {who}",
                side.get("name", ""),
                on_input(self._name, seat),
                maxlength=LONGEST_NAME,
                placeholder="Optional",
            ),
            key
            and kit.text_field(
                f"Roll of {who}", roll, on_input(self._roll, seat, key, state.rules.die_sides), placeholder="Not yet"
            ),
        ]

    def _set_moment(self, phase: str) -> None:
        self.table.change(entering.at_moment(self.table.content, phase))

    def _set_decider(self, seat: str) -> None:
        self.table.change(changed(self.table.content, "to_move", seat or None))

    def _name(self, seat: str, text: str) -> None:
        self.table.change(entering.with_side(self.table.content, seat, name=player_name(text) or None), field=seat)

    def _roll(self, seat: str, key: str, sides: int, text: str) -> None:
        """The Doctor may have rolled more than once in a challenge."""
        words = re.findall(r"[^\s,;+]+", text) if key == "dice" else [text] * bool(text.strip())
        faces = [kit.whole_number(word, "A roll", 1, sides) for word in words]
        roll = (faces if key == "dice" else faces[0]) if faces else None
        self.table.change(entering.with_side(self.table.content, seat, **{key: roll}), field=f"{seat} {key}")

    def _count(self, key: str, by: int) -> None:
        def stepped(pile: list[str]) -> list[str]:
            return [*pile, HIDDEN.id] if by > 0 else pile[:-1]

        content = entering.with_turn_worked_out(self.table.content)
        if key == "prize":
            content = entering.with_carried(content, max(0, entering.carried(content) + by))
        elif key in SEATS:
            content = entering.with_side(content, key, artifacts=stepped(content[key].get("artifacts", [])))
        else:
            content |= {key: stepped(content.get(key, []))}
        self.table.change(content)

    # The cards

    def _cards(self, state: Duel) -> h.Node:
        content = self.table.content
        piles = PILES if content.get("phase") not in (*moments.BEFORE_THE_DICE, moments.MOVEMENT) else PILES[:2]
        seat, pile = self._pile = self._pile if self._pile[1] in piles else (self._pile[0], piles[0])
        there, side = content[seat].get(pile, []), state.side(seat)
        deck = sorted(
            {*side.deck.values(), *side.hand, *side.discards}, key=lambda card: card.name.removeprefix("The ")
        )
        board = [
            [h.h2[capitalised(seat_title(each))], h.div(".slots")[[self._spot(each, name) for name in piles]]]
            for each in SEATS
        ]
        unknown = stepper("Not known", there.count(HIDDEN.id), self._step_unknown, most=LARGEST_DECK)
        cards = [self._card(card, card.id in there) for card in deck]
        title = h.b[f"{_PILE_TITLES[pile]} of {seat_title(seat)}"]
        return beside(board, sheet(title, action=pile != "laid" and unknown, choices=cards), {"data-cards": ""})

    def _spot(self, seat: str, pile: str) -> h.Node:
        cards, title = self.table.content[seat].get(pile), _PILE_TITLES[pile]
        shown = h.span["Dealt" if cards is None and pile != "laid" else counted(len(cards or ()), "card")]
        label = f"{title} of {seat_title(seat)}"
        return spot([h.b[title], shown], label, self._open_pile, seat, pile, is_open=self._pile == (seat, pile))

    def _card(self, card: Card, is_there: bool) -> h.Node:
        label = [h.span[card.name], h.b[card.power]]
        return kit.button(label, self._put, card.id, not is_there, pressed=is_there, aria_label=card.name)

    def _open_pile(self, seat: str, pile: str) -> None:
        self._pile = seat, pile

    def _put(self, card: str, is_there: bool) -> None:
        self.table.change(entering.with_card(self.table.content, *self._pile, card, is_there=is_there))

    def _step_unknown(self, by: int) -> None:
        self._put(HIDDEN.id, by > 0)

    # The TARDIS

    def _tardis(self, state: Duel) -> h.Node:
        assert isinstance(state, EyeSpy)
        square, content = self._square, self.table.content
        picture = tardis.board(state, duel.Marks(live=True, lit=[square]))
        board = [stylesheet(duel.STYLESHEET), h.div(".duel", on_target(self._open_square))[picture]]
        if square not in state.tardis.squares:
            return beside(board, sheet(h.b["Click a square, and choose what is there."]), {"data-tardis": ""})
        titles = {seat: capitalised(seat_title(seat)) for seat in SEATS} | {room: ROOMS[room] for room in state.rooms}
        titles[JETTISONED] = "Not jettisoned" if square in state.tardis.jettisoned else "Jettisoned"
        choices = []
        for thing, title in titles.items():
            with suppress(BadInput):
                if thing != JETTISONED or state.rules.jettison or content.get(JETTISONED):
                    self._state(self._on_square(state, thing))
                    is_there = (state.pawns | state.rooms).get(thing) == square
                    choices.append(kit.button(title, self._place, thing, pressed=is_there))
        return beside(
            board, sheet(h.b[state.place_name(square).removeprefix("the ")], choices=choices), {"data-tardis": ""}
        )

    def _on_square(self, state: EyeSpy, thing: str) -> Content:
        """Two rooms change places."""
        content = entering.on_square(self.table.content, thing, self._square)
        for room, square in state.rooms.items():
            if square == self._square and thing in state.rooms and room != thing:
                content = entering.on_square(content, room, state.rooms[thing])
        return content

    def _open_square(self, square: str) -> None:
        self._square = square

    def _place(self, thing: str) -> None:
        content = self._on_square(cast(EyeSpy, self._state()), thing)
        with plainly():
            self._state(content)
        self.table.change(content)

"""The buttons that move through a game."""

from collections.abc import Callable, Sequence
from functools import partial

import htpy as h

from clinicplay.bots.guides import GUIDES
from clinicplay.core.seats import seat_title
from clinicplay.core.timeline import Node
from clinicplay.core.words import listed
from clinicplay_widgets.components.table.autoplay import Until
from clinicplay_widgets.components.table.controller import Controller
from clinicplay_widgets.runtime import kit
from clinicplay_widgets.runtime.painting import stylesheets_of


class Transport:
    def __init__(self, controller: Controller, *, asks_first: bool = True) -> None:
        """If it `asks_first`, it does so before a bot first steps for a person. If not, a caption says so."""
        self._controller = controller
        self._game = controller.game
        self._has_caption = self._may_choose = not asks_first
        self._question: tuple[Node, Callable[[], None], str] | None = None
        self._news_after = 0

    def render(self) -> h.Node:
        controller, game = self._controller, self._game
        buttons = (
            ("Undo", controller.undo, game.can_undo, "Back to the last choice"),
            ("Redo", controller.redo, game.can_redo, "Forward to the next choice"),
            ("Step", self._step, not game.is_over, "One decision: the one already played, or else a bot’s"),
            ("Next phase", self._next_phase, not game.is_over, "To the end of this phase: a bot makes any new choice"),
        )
        return h.div(".transport", role="group", aria_label="Move through the game")[
            stylesheets_of(self),
            (kit.button(label, act, disabled=not can, repeat=True, title=about) for label, act, can, about in buttons),
            h.div(".row")[self._autoplay()],
            self._ask(),
            self._has_caption and h.p(".muted.small")["Beyond the last move, a bot chooses for each player."],
        ]

    def _autoplay(self) -> h.Node:
        controller, until = self._controller, self._controller.bots_play_until
        if until not in (Until.STOPPED, Until.GAME_ENDS):
            bots, is_over = self._stand_ins(controller.people), self._game.is_over
            about = "Bots play every seat until you stop them" + f", with {bots} in your place" * bool(bots)
            return kit.button("Let the bot play", self._let_bots_play, disabled=is_over, title=about)
        return [
            kit.button("Stop", controller.stop, primary=True, runs=False),
            kit.button("Skip to the end", controller.let_bots_play, Until.GAME_ENDS, disabled=until is Until.GAME_ENDS),
        ]

    def _ask(self) -> h.Node:
        if self._question is None or not self._only_bots_moved_since(self._question[0]):
            self._question = None
            return None
        answers = h.div(".row")[
            kit.button("Let it choose", self._answer, True, primary=True), kit.button("Cancel", self._answer, False)
        ]
        return h.div(".question", role="alert")[kit.notice([h.p[self._question[2]], answers], "warning")]

    def _only_bots_moved_since(self, asked: Node) -> bool:
        """A question outlasts a rival's turn, but not a move or an Undo by the one who was asked."""
        now = self._game.timeline.current
        is_same_run = asked.to_move not in self._controller.people and self._controller.news_after == self._news_after
        return now is asked or (is_same_run and not self._game.is_over and asked in now.line())

    def _step(self) -> None:
        game = self._game
        seats = [seat for seat in self._controller.people if seat == game.to_move and not game.can_redo]
        self._do(self._controller.step, seats, "this choice")

    def _next_phase(self) -> None:
        seats = [] if self._controller.later_phase() else self._controller.people
        self._do(self._controller.next_phase, seats, "every choice left in this phase")

    def _let_bots_play(self) -> None:
        """It asks every time, as a slip could play out the whole game."""
        action = partial(self._controller.let_bots_play, Until.STOPPED)
        self._do(action, self._controller.people, "every choice, until you press Stop,", always_asks=True)

    def _do(self, action: Callable[[], None], people: list[str], what: str, *, always_asks: bool = False) -> None:
        game = self._game
        if (self._may_choose and not always_asks) or not people:
            action()
            return
        bots = self._stand_ins(people)
        names = listed(seat_title(seat, game.names) for seat in people)
        words = f"A bot ({bots}) will make {what} for {names}. The log marks its moves, and one Undo takes them back."
        self._question = game.timeline.current, action, words
        self._news_after = self._controller.news_after
        self._controller.app.focus(".question .primary")

    def _stand_ins(self, people: Sequence[str]) -> str:
        return listed(dict.fromkeys(GUIDES[self._game.kind.name].stand_in(self._game.state, seat) for seat in people))

    def _answer(self, agrees: bool) -> None:
        question, self._question = self._question, None
        if question and agrees:
            self._may_choose = True
            question[1]()

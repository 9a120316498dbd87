"""Advice on the decision at hand: the table's Advice tab, and the body of the `Advice` widget."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

import htpy as h

from clinicplay.classroom.sharing.seat import Seat
from clinicplay.core.moves import Move
from clinicplay.core.seats import CHANCE, seat_title
from clinicplay.core.timeline import Node
from clinicplay.core.view import View
from clinicplay.core.words import capitalised, counted
from clinicplay.public.game import Game
from clinicplay_widgets.components.estimates import with_interval
from clinicplay_widgets.runtime import Job, Screen, kit
from clinicplay_widgets.runtime.painting import stylesheets_of

if TYPE_CHECKING:
    from clinicplay.advice.advising import Advice, Choice

_SECONDS_OF_THOUGHT = 20
_SECONDS_TO_SETTLE = 0.05
"""A moment that is left sooner than this, as in a loop, is not thought about."""
_HEADINGS = {"chance": "Your chance of winning", "artifacts": "Your likely artifacts at the end"}


class AdvicePanel:
    """It thinks only while it is on show, in a thread, and about one moment at a time."""

    def __init__(self, app: Screen, play: Callable[[list[Move]], object]) -> None:
        self.advice: Advice | None = None
        self._app, self._play = app, play
        self._moment: Node | None = None
        self._job: Job | None = None

    def render(self, game: Game, may_see: bool, *, is_live: bool = True) -> h.Node:
        """`may_see`: whether the reader may be shown what the seat to move can see. A still one answers at once."""
        if excuse := _excuse(game, may_see):
            self.leave()
            return h.div(".advice")[stylesheets_of(self), h.p(".muted")[excuse]]
        view = game.view(game.to_move)
        if not is_live:
            return self._shown(game, _first_answer(view), None)
        if self._moment is not game.timeline.current:
            self.leave()
            self._moment = game.timeline.current
            self._job = self._app.start(lambda job: _unless_left(view, job), self._answered)
        if self.advice is None:
            is_running = self._job is not None and self._job.running
            waiting = (
                kit.progress(self._job, "Thinking…")
                if self._job and is_running
                else kit.button("Ask again", self.leave)
            )
            return h.div(".advice")[stylesheets_of(self), waiting]
        return self._shown(game, self.advice, self._controls(self.advice))

    def advice_on(self, game: Game) -> Advice | None:
        return self.advice if self._moment is game.timeline.current else None

    def leave(self) -> None:
        if self._job:
            self._job.abandon()
        self._moment = self._job = self.advice = None

    def _answered(self, advice: Advice | None) -> None:
        self.advice = advice
        if advice and self._job and not self._job.cancelled:
            self._think_on()

    def _think_on(self) -> None:
        advice = self.advice
        assert advice is not None

        def work(job: Job) -> None:
            began = time.monotonic()

            def stop() -> bool:
                spent = time.monotonic() - began
                job.report(min(1, spent / _SECONDS_OF_THOUGHT), "Sharpening…")
                return job.cancelled

            advice.sharpen(_SECONDS_OF_THOUGHT, stop=stop)

        self._job = self._app.start(work, lambda _: None)

    def _controls(self, advice: Advice) -> h.Node:
        if self._job and self._job.running:
            return kit.progress(self._job, "Sharpening…")
        return not advice.is_sharp and kit.button("Think longer", self._think_on)

    def _shown(self, game: Game, advice: Advice, controls: h.Node) -> h.Node:
        choices = advice.choices
        level = sum(choice.is_level for choice in choices)
        first = "level" if level > 1 else "best" if len(game.legal_moves()) > 1 else "the only move"
        heading = _HEADINGS.get(advice.unit, f"Your likely final {advice.unit}")
        is_for_good = isinstance(game, Seat)
        return h.div(".advice")[
            stylesheets_of(self),
            h.div(".advice-head")[
                h.p[h.b[capitalised(seat_title(advice.seat, game.names))], f" · {heading}"], h.div[controls]
            ],
            h.ol[(self._choice(choice, advice.unit, first, "Play" if is_for_good else "Try") for choice in choices)],
            h.p(".small.muted")[
                level > 1 and "Choices marked level can’t yet be told apart from the first. ",
                advice.caption,
                " It uses only what this player can see.",
                not is_for_good and " Undo takes back a Try, and keeps it as a branch.",
            ],
        ]

    def _choice(self, choice: Choice, unit: str, first: str, verb: str) -> h.Node:
        """`first` is the badge of the first choice, and of any that are level with it."""
        style, gap = (
            (".0%", f"{choice.behind.value * 100:.0f} points")
            if unit == "chance"
            else (".1f", f"{choice.behind.value:.1f}")
        )
        standing = first if choice.is_level else f"{gap} behind"
        steps = len(choice.steps) > 1 and not choice.title.startswith(choice.steps[0])
        return h.li(class_={"is-level": choice.is_level}, data_key=" ".join(map(str, choice.moves)))[
            h.strong(".what")[choice.title],
            kit.button(verb, self._try, choice.moves, aria_label=f"{verb}: {choice.title}", runs=False),
            h.div(".why")[choice.reason],
            h.div(".score")[with_interval(*choice.score, f"z{style}"), " ", kit.badge(standing)],
            steps and h.details[h.summary[counted(len(choice.steps), "step")], h.ol[(h.li[s] for s in choice.steps)]],
        ]

    def _try(self, moves: tuple[Move, ...]) -> None:
        self.leave()
        self._play(list(moves))


def _excuse(game: Game, may_see: bool) -> str:
    if isinstance(game, Seat):
        if not game.allows_advice:
            return "Whoever shared this game has turned advice off."
        if game.is_over:
            return "The game is over."
        may_see = may_see and game.is_to_move
    if game.to_move is None:
        return "The game is over. Go back to any decision for advice on it."
    if game.to_move == CHANCE:
        return "A roll or a draw comes next, so there is nothing to decide."
    mover = capitalised(seat_title(game.to_move, game.names))
    return "" if may_see else f"{mover} is to move. Advice comes when it is your turn."


def _first_answer(view: View) -> Advice:
    from clinicplay.advice.advising import advise

    return advise(view, seconds=0)


def _unless_left(view: View, job: Job) -> Advice | None:
    time.sleep(_SECONDS_TO_SETTLE)
    return None if job.cancelled else _first_answer(view)

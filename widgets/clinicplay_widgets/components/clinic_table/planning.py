"""The planner at the table: a whole Move to look over and accept, or its next step as a hint."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

import htpy as h

from clinicplay.core.moves import DONE, Move
from clinicplay.core.timeline import Node
from clinicplay.core.words import counted, with_minus
from clinicplay.pictures import clinic as pictures
from clinicplay.public.planning import proposed_move
from clinicplay_widgets.runtime import Job, kit

if TYPE_CHECKING:
    from clinicplay.solvers.clinic.planner import Plan
    from clinicplay_widgets.components.clinic_table.board import ClinicBoard


class Planner:
    """A board keeps one. Its plan lasts for as long as the player follows it."""

    def __init__(self, board: ClinicBoard) -> None:
        self._board = board
        self._job: Job | None = None
        self._plan: Plan | None = None
        self._start: Node | None = None
        self._keeps_walks = False
        self.left: list[tuple[Move, str]] = []
        """The plan's moves that are still to be made before Move ends, each with its label."""

    @property
    def has_a_plan(self) -> bool:
        return self._plan is not None

    def follow(self, now: Node) -> None:
        """Keep up with the game."""
        if self._job:
            self._job.abandon()
        if self._plan is None or self._start is None:
            return
        steps = list(takewhile(lambda step: step.move != DONE, self._plan.steps))
        line, depth = now.line(), self._start.depth
        made = [node.move for node in line[depth + 1 :]]
        if line[depth : depth + 1] == [self._start] and made == [step.move for step in steps[: len(made)]]:
            self.left = [(step.move, step.label) for step in steps[len(made) :]]
        else:
            self._plan, self.left = None, []

    def _ask(self, then: Callable[[Sequence[Move]], object]) -> None:
        """Calls `then` with the moves that are left, once there is a plan."""
        state, now = self._board.state, self._board.now

        def take(found: tuple[Plan, bool]) -> None:
            (self._plan, self._keeps_walks), self._start = found, now
            self.follow(now)
            self._ask(then)

        if self._plan is None:
            self._job = self._board.app.start(lambda _: proposed_move(state), take)
        elif self.left:
            then([move for move, _ in self.left])
        else:
            self._board.app.notify("The planner would move nobody now, and end Move.")

    def panel(self) -> h.Node:
        if (plan := self._plan) is None:
            return None
        popularity = f" and {with_minus(plan.popularity)} Popularity" * bool(plan.popularity)
        given = "If those who have moved stay put, it" if self._keeps_walks else "It"
        return pictures.section(
            "hint",
            "The planner’s Move",
            None,
            bool(self.left) and h.ol(".cl-steps")[(h.li[label] for _, label in self.left)],
            h.p(".small")[f"{given} earns ${plan.income} for {plan.time} Time{popularity}. {plan.verdict}"],
        )

    def buttons(self, *, primary: bool) -> h.Node:
        if self._job and self._job.running:
            return kit.button("Planning…", bool, disabled=True)
        hint = kit.button("Hint", self._hint, title="Show the planner’s next walk")
        if self._plan is None:
            about = "See how the planner would move everyone whom you haven’t"
            return [hint, kit.button("Move for me", self._propose, primary=primary, title=about)]
        label = f"Move as proposed ({counted(len(self.left), 'step')}, ${self._plan.income})"
        about = "You can still change any walk before you end Move"
        return bool(self.left) and [hint, kit.button(label, self._accept, primary=True, title=about)]

    def _hint(self) -> None:
        self._ask(lambda moves: self._board.gesture.show(moves[0]))

    def _propose(self) -> None:
        self._ask(lambda _: self._board.app.focus('[data-target="hint"]'))

    def _accept(self) -> None:
        self._board.play(*(move for move, _ in self.left))

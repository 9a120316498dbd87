"""The best Move and Patient Care, stepped through."""

from __future__ import annotations

from typing import TYPE_CHECKING

import htpy as h
from pydantic import BaseModel

from clinicplay.clinic.positions.position import Position
from clinicplay.core.files import validated
from clinicplay_widgets.app.pages.movement_lab.planning import PlanningTab
from clinicplay_widgets.app.pages.movement_lab.tab import floors, graph, story
from clinicplay_widgets.components.counters import signed
from clinicplay_widgets.components.plan_steps import Frame, frames_of, step_list, stepping
from clinicplay_widgets.runtime import Job, kit

if TYPE_CHECKING:
    from clinicplay.solvers.clinic.planner import Plan

_SECONDS = 15


class _Answer(BaseModel):
    """What is shown of a plan, and kept in the browser."""

    moves: list[str]
    verdict: str
    optimal: bool
    income: int
    time: int
    popularity: int
    worth: float
    worth_lines: list[tuple[str, int, float]]


class PlanTab(PlanningTab):
    title = "Best plan"

    def reset(self) -> None:
        super().reset()
        self._plan: _Answer | None = None
        self._frames: list[Frame] = []
        self._at = 0

    def resume(self, position: Position) -> None:
        if noted := self.bench.noted(f"plan for {self.goal}"):
            self._show(position, validated(_Answer, noted))

    def _show(self, position: Position, answer: _Answer) -> None:
        self._frames, self._plan = frames_of(position.state, answer.moves), answer

    def render(self, position: Position) -> h.Node:
        frame = self._frames[self._at] if self._frames else Frame("", position.state)
        prompt: h.Node = "The planner finds the best Move and Patient Care together."
        if self._frames:
            last = len(self._frames) - 1
            said = f"Step {self._at} of {last}: {frame.label}." if self._at else f"The plan has {last} steps."
            prompt = [h.span[said], stepping(self._at, last, self._step)]
        return [
            h.div(".with-side.lab-grid.asking")[
                floors(frame.state, frame.marks, prompt, None, bool(frame.events) and h.div[story(frame.events)]),
                h.div(".stack.side")[
                    kit.panel(
                        None,
                        self.controls("Find the best plan", self._search, can_stop=False),
                        self._plan is not None and _figures(self._plan),
                    ),
                    self._steps(),
                    self._plan is not None and self.goal == "worth" and _worth(self._plan),
                ],
                graph(position, frame.path),
            ],
            self.weights(),
        ]

    def _steps(self) -> h.Node:
        return len(self._frames) > 1 and kit.panel("Steps", step_list(self._frames, self._at, self._go))

    def _search(self) -> None:
        position, goal = self.bench.position(), self.goal

        def work(job: Job) -> Plan:
            from clinicplay.public.planning import plan

            return plan(position, goal, _SECONDS)

        def done(found: Plan) -> None:
            answer = _Answer(
                moves=list(map(str, found.moves)),
                worth=float(found.worth),
                worth_lines=[(what, quantity, float(worth)) for what, quantity, worth in found.worth_lines],
                **{name: getattr(found, name) for name in ("verdict", "optimal", "income", "time", "popularity")},
            )
            self._show(position, answer)
            self.bench.note(f"plan for {goal}", answer.model_dump())

        self.start(work, done)

    def _go(self, number: int) -> None:
        self._at = max(0, min(len(self._frames) - 1, number))

    def _step(self, by: int) -> None:
        self._go(self._at + by)


def _figures(plan: _Answer) -> h.Node:
    return [
        kit.notice(plan.verdict, "success" if plan.optimal else "warning"),
        h.p(".sum")[f"${plan.income} of income, {plan.time} Time, {signed(plan.popularity)} Popularity"],
    ]


def _worth(plan: _Answer) -> h.Node:
    rows = [(what, str(quantity), signed(worth)) for what, quantity, worth in plan.worth_lines]
    rows.append(("Worth in all", "", signed(plan.worth)))
    table = kit.data_table("The plan’s worth", ("What counts", "Amount", "In Popularity"), rows, (1, 2))
    return kit.panel(None, table)

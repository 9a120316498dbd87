"""The best Move and Patient Care, stepped through."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import htpy as h

from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.rules.care import treatment_of
from clinicplay.clinic.rules.move import route_of
from clinicplay.clinic.rules.parking import CAR_VERBS
from clinicplay.core.events import Event
from clinicplay.pictures.clinic.marks import Marks
from clinicplay_widgets.components.counters import signed
from clinicplay_widgets.pages.movement_lab.planning import PlanningTab
from clinicplay_widgets.pages.movement_lab.tab import floors, graph, stepping, story
from clinicplay_widgets.shell import Job, kit, on_click

if TYPE_CHECKING:
    from clinicplay.solvers.clinic.planner import Plan

_SECONDS = 15


class _Frame(NamedTuple):
    """The clinic after one step of a plan."""

    label: str
    state: ClinicState
    path: tuple[str, ...] = ()
    rooms: tuple[str, ...] = ()
    events: tuple[Event, ...] = ()


class PlanTab(PlanningTab):
    title = "Best plan"

    def reset(self) -> None:
        super().reset()
        self._plan: Plan | None = None
        self._frames: list[_Frame] = []
        self._at = 0

    def render(self, position: Position) -> h.Node:
        frame = self._frames[self._at] if self._frames else _Frame("", position.state)
        prompt: h.Node = "The planner finds the best Move and Patient Care together."
        if self._frames:
            last = len(self._frames) - 1
            said = f"Step {self._at} of {last}: {frame.label}." if self._at else f"The plan has {last} steps."
            prompt = [h.span[said], stepping(self._at, last, self._step)]
        marks = Marks(routes=[frame.path], picked=frame.rooms)
        return [
            h.div(".with-side.lab-grid.asking")[
                floors(frame.state, marks, prompt, None, bool(frame.events) and h.div[story(frame.events)]),
                h.div(".stack.side")[
                    kit.panel(
                        None,
                        self.controls("Find the best plan", self._search, can_stop=False),
                        self._plan is not None and _figures(self._plan),
                    ),
                    self._steps(),
                    self._plan is not None and _worth(self._plan),
                ],
                graph(position, frame.path),
            ],
            self.weights(),
        ]

    def _steps(self) -> h.Node:
        def item(number: int, frame: _Frame) -> h.Element:
            current = number == self._at and "step"
            return h.li(aria_current=current)[h.button(on_click(self._go, number), type="button")[frame.label]]

        steps = [item(number, frame) for number, frame in enumerate(self._frames) if number]
        return bool(steps) and kit.panel("Steps", h.ol(".steps")[steps])

    def _search(self) -> None:
        position, goal = self.bench.position(), self.aim.goal

        def work(job: Job) -> Plan:
            from clinicplay.solvers.clinic.planner import plan

            return plan(position, goal, _SECONDS)

        def done(found: Plan) -> None:
            self._plan, self._frames = found, _frames(position.state, found)

        self.start(work, done)

    def _go(self, number: int) -> None:
        self._at = max(0, min(len(self._frames) - 1, number))

    def _step(self, by: int) -> None:
        self._go(self._at + by)


def _frames(state: ClinicState, plan: Plan) -> list[_Frame]:
    frames = [_Frame("", state.copy())]
    for step in plan.steps[:-1]:
        route, treatment = route_of(state, step.move), treatment_of(state, step.move)
        state.apply(step.move, [])
        if step.move.verb in CAR_VERBS:
            frames[-1] = frames[-1]._replace(state=state.copy())
        else:
            marked = route.path if route else (), (treatment.room,) if treatment else ()
            frames.append(_Frame(step.label, state.copy(), *marked, tuple(step.events)))
    # The last move ends Patient Care, and what follows it is no part of the plan.
    return [*frames, _Frame(plan.steps[-1].label, state)]


def _figures(plan: Plan) -> h.Node:
    return [
        kit.notice(plan.verdict, "success" if plan.optimal else "warning"),
        h.p(".sum")[f"${plan.income} of income, {plan.time} Time, {signed(plan.popularity)} Popularity"],
    ]


def _worth(plan: Plan) -> h.Node:
    rows = [(line.what, str(line.quantity), signed(float(line.worth))) for line in plan.worth_lines]
    rows.append(("Worth in all", "", signed(float(plan.worth))))
    table = kit.data_table("The plan’s worth", ("What counts", "Amount", "In Popularity"), rows, (1, 2))
    return plan.goal == "worth" and kit.panel(None, table)

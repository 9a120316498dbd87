"""The best Move and Patient Care, stepped through."""

from __future__ import annotations

from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

import htpy as h
from pydantic import BaseModel

from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.rules.care import treatment_of
from clinicplay.clinic.rules.move import route_of
from clinicplay.clinic.rules.parking import CAR_VERBS
from clinicplay.core.events import Event
from clinicplay.core.files import validated
from clinicplay.pictures.clinic.marks import Marks
from clinicplay_widgets.app.pages.movement_lab.planning import PlanningTab
from clinicplay_widgets.app.pages.movement_lab.tab import floors, graph, legal_move, stepping, story
from clinicplay_widgets.components.counters import signed
from clinicplay_widgets.runtime import Job, kit, on_click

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
        self._frames: list[_Frame] = []
        self._at = 0

    def resume(self, position: Position) -> None:
        if noted := self.bench.noted(f"plan for {self.aim.goal}"):
            self._show(position, validated(_Answer, noted))

    def _show(self, position: Position, answer: _Answer) -> None:
        self._frames, self._plan = _frames(position.state, answer.moves), answer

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
                    self._plan is not None and self.aim.goal == "worth" and _worth(self._plan),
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


def _frames(state: ClinicState, moves: list[str]) -> list[_Frame]:
    frames = [_Frame("", state.copy())]
    for number, text in enumerate(moves, 1):
        before, move, events = state, legal_move(state, text), list[Event]()
        label, route, treatment = state.describe(move), route_of(state, move), treatment_of(state, move)
        (state := state.copy()).apply(move, events)
        if number == len(moves):
            # The last move ends Patient Care, and what follows it is no part of the plan.
            in_care = takewhile(lambda event: "phase" not in event.facts, events)
            frames.append(_Frame(label, before, events=tuple(in_care)))
        elif move.verb in CAR_VERBS:
            frames[-1] = frames[-1]._replace(state=state)
        else:
            marked = route.path if route else (), (treatment.room,) if treatment else ()
            frames.append(_Frame(label, state, *marked, tuple(events)))
    return frames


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

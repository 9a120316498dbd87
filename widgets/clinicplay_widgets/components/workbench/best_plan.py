"""The widget that shows a position's best round."""

from collections.abc import Iterable
from itertools import dropwhile, islice, takewhile
from typing import Any, NamedTuple

import htpy as h

from clinicplay.clinic.positions.setup import SEAT
from clinicplay.core.events import Event
from clinicplay.core.words import with_minus
from clinicplay.pictures import clinic as pictures
from clinicplay.public.planning import plan
from clinicplay.public.position import Position
from clinicplay.solvers.clinic.planner import Plan
from clinicplay_widgets.components.counters import signed
from clinicplay_widgets.components.plan_steps import frames_of, step_list, stepping
from clinicplay_widgets.components.table.log import event_line
from clinicplay_widgets.components.workbench.base import PositionWidget
from clinicplay_widgets.runtime import kit, stylesheet

_NAMES = {SEAT: "the clinic"}


class _Figures(NamedTuple):
    income: int
    expenses: int
    time: int
    popularity: int


def _expenses(events: Iterable[Event]) -> list[Event]:
    """The engine's account of that phase, which follows the plan's last move."""
    from_there = dropwhile(lambda event: event.facts.get("phase") != "Expenses", events)
    return list(takewhile(lambda event: "phase" not in event.facts, islice(from_there, 1, None)))


class BestPlan(PositionWidget):
    """The best Move and Patient Care of a position, to step through, with its income, expenses, Time and Popularity.

    `goal` and `seconds` are as for `clinicplay.plan`, and `plan` is its answer. When the trait `position` is set,
    each figure says how it has changed.
    """

    plan: Plan
    _now: _Figures | None = None

    def __init__(self, position: Position, goal: str | None = None, seconds: float = 10, **traits: Any) -> None:
        self._asked = goal, seconds
        super().__init__(**traits)
        self.position = position

    def position_given(self) -> None:
        self.plan = best = plan(self.position, *self._asked)
        self._frames, self._at = frames_of(self.position.state, list(map(str, best.moves))), 0
        self._bill = _expenses(event for step in best.steps for event in step.events)
        owed = sum(int(str(event.facts.get("unpaid", 0))) - event.changes.get("money", 0) for event in self._bill)
        self._before, self._now = self._now, _Figures(best.income, owed, best.time, best.popularity)

    def render(self) -> h.Node:
        frame, last = self._frames[self._at], len(self._frames) - 1
        said = f"Step {self._at} of {last}: {frame.label}." if self._at else f"The best plan has {last} steps."
        return h.div(".best-plan")[
            stylesheet(pictures.STYLESHEET),
            h.dl(".figures", aria_live="polite")[map(self._figure, _Figures._fields)],
            h.section(".panel.stack.workbench", aria_label="The clinic")[
                h.p(".asking", role="status")[said],
                stepping(self._at, last, self._step),
                pictures.clinic(frame.state, SEAT, frame.marks),
            ],
            h.section(".panel.stack.plan-side", aria_label="The plan")[
                h.p(".small.muted")[self.plan.verdict]
                if self.plan.optimal
                else kit.notice(self.plan.verdict, "warning"),
                step_list(self._frames, self._at, self._go),
                h.details[h.summary["The expenses"], (event_line(event, _NAMES) for event in self._bill)],
            ],
        ]

    def _figure(self, name: str) -> h.Node:
        now, unit = getattr(self._now, name), "$" * (name in ("income", "expenses"))
        before = getattr(self._before, name, now)
        spoken = signed if name == "popularity" else with_minus
        return h.div(class_={"changed": now != before}, data_figure_of=name)[
            h.dt[name.title()], h.dd[h.b[unit, spoken(now)], now != before and h.small[f" was {unit}{spoken(before)}"]]
        ]

    def _go(self, number: int) -> None:
        self._at = max(0, min(len(self._frames) - 1, number))

    def _step(self, by: int) -> None:
        self._go(self._at + by)

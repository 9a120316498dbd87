"""What the two tabs that ask the planner share: the goal, its weights, and a search that runs beside the page."""

from collections.abc import Callable
from typing import Any

import htpy as h

from clinicplay.clinic.settings.weights import PlanWeights
from clinicplay.core.words import unknown
from clinicplay_widgets.app.pages.movement_lab.bench import Bench
from clinicplay_widgets.app.pages.movement_lab.tab import Tab
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.components.rule_editor import rule_editor
from clinicplay_widgets.runtime import Job, kit, on_change
from clinicplay_widgets.runtime.storage import Storage

_KEY = "movement-lab-goal"
_GOALS = {
    "game": "The best end to the game",
    "worth": "Most worth this round",
    "income": "Most income, then least Time",
}


class Aim:
    """The goal, which is kept in the browser."""

    def __init__(self, storage: Storage) -> None:
        self._storage, self.shows_weights = storage, False
        stored = storage.get(_KEY)
        self.goal = stored if stored in list(_GOALS) else "game"

    def set(self, goal: str) -> None:
        if goal not in _GOALS:
            raise unknown("goal", goal, _GOALS)
        self.goal = goal
        self._storage.set(_KEY, goal)


class PlanningTab(Tab):
    goals: tuple[str, ...] = tuple(_GOALS)

    def __init__(self, app: Shell, bench: Bench, aim: Aim, on_new_goal: Callable[[], None]) -> None:
        super().__init__(app, bench)
        self.aim, self._on_new_goal = aim, on_new_goal
        self._job: Job | None = None

    @property
    def goal(self) -> str:
        return self.aim.goal if self.aim.goal in self.goals else self.goals[0]

    def reset(self) -> None:
        if self._job:
            self._job.abandon()
        self._job = None

    def start(self, work: Callable[[Job], Any], done: Callable[[Any], None]) -> None:
        self.reset()
        self._job = self.app.start(work, done)

    def controls(self, label: str, search: Callable[[], None], *, can_stop: bool) -> h.Node:
        goal = kit.select("Goal", {name: _GOALS[name] for name in self.goals}, self.goal, on_change(self._aim_at))
        if self._job is None or not self._job.running:
            weights = kit.button("Weights", self._toggle_weights, pressed=self.aim.shows_weights)
            return h.div(".row")[goal, kit.button(label, search, primary=True), self.goal == "worth" and weights]
        waiting = h.div(".row")[h.progress(aria_label="Planning"), "Planning…", kit.button("Cancel", self.reset)]
        return [h.div[goal], kit.progress(self._job, "Planning…") if can_stop else waiting]

    def weights(self) -> h.Node:
        if self.goal != "worth" or not self.aim.shows_weights:
            return None
        return h.section("#weights.panel.stack", tabindex="-1")[
            h.div(".row.spread")[h.h2["What things are worth"], kit.button("Close", self._toggle_weights)],
            h.p(".small.muted")[
                "These weights are part of your rule set. If you change any, the table’s planner follows them too."
            ],
            rule_editor(self.bench.rules, self.app.rules.keep, PlanWeights.settings()),
        ]

    def _toggle_weights(self) -> None:
        self.aim.shows_weights = not self.aim.shows_weights
        self.app.focus("#weights" if self.aim.shows_weights else ".lab .side .primary")

    def _aim_at(self, goal: str) -> None:
        self.aim.set(goal)
        self._on_new_goal()

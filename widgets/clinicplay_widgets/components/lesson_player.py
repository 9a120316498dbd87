"""A lesson played a step at a time. The Learn page and the `Lesson` widget both show it."""

from collections.abc import Callable

import htpy as h

from clinicplay.core.words import counted, listed
from clinicplay.lessons.answers import Result
from clinicplay.lessons.attempt import SavedAttempt
from clinicplay.lessons.staging import StagedLesson
from clinicplay_widgets.components.coach import Coach, PlayOn
from clinicplay_widgets.components.learner import Learner
from clinicplay_widgets.components.lesson_items import LessonItems
from clinicplay_widgets.components.lesson_progress import LessonProgress
from clinicplay_widgets.runtime import kit, on_click
from clinicplay_widgets.runtime.painting import stylesheets_of
from clinicplay_widgets.runtime.screen import Screen


class LessonPlayer:
    def __init__(
        self,
        app: Screen,
        played: StagedLesson,
        learner: Learner,
        progress: LessonProgress,
        items: LessonItems,
        on_change: Callable[[], object],
        play_on: PlayOn | None = None,
    ) -> None:
        """`on_change` hears of each new step and each answer. Call `turn_to` before `render`."""
        self.app, self.played, self.lesson = app, played, played.lesson
        self.learner, self.progress, self._items = learner, progress, items
        self.keeps_place = False
        self.index = 0
        """Of the step on show. The page that ends the lesson comes after the last."""
        self.first = 0
        """The step that the learner was sent to. They haven't skipped those before it."""
        self.coach: Coach | None = None
        self._on_change, self._play_on = on_change, play_on

    def turn_to(self, index: int) -> None:
        """An attempt under way is taken up where it was left. A step that was done, and left, starts afresh."""
        stages = self.played.stages
        self.index = max(0, min(index, len(stages)))
        self.learner.reread()
        self.coach = None
        if self.index < len(stages):
            self.coach = Coach(
                self.app,
                stages[self.index],
                self.progress.under_way.get(self.index),
                self._note,
                self._play_on,
                goes_on=any(not stage.step.scene for stage in stages[self.index + 1 : self.index + 2]),
            )
        self._note()

    @property
    def skipped(self) -> int:
        """How many steps are still to do."""
        return len(set(range(self.first, len(self.lesson.steps))) - self.progress.done)

    def _note(self) -> None:
        attempt, (activity, steps) = self.coach and self.coach.attempt, self._items
        answered = (steps[self.index], attempt.take_answers()) if attempt else (None, [])
        with self.learner.saving(activity, *answered):
            for other, saved in self.progress.under_way.items():
                if other != self.index and saved.is_done:
                    self.progress.keep(other, None)
            if attempt:
                saved = attempt.saved()
                self.progress.keep(self.index, saved if attempt.step.act and saved != SavedAttempt() else None)
                if attempt.is_done:
                    self.progress.mark_done(self.index)
            if self.keeps_place:
                self.progress.keep_place(self.index)
        self._on_change()

    def result(self, index: int) -> Result:
        item = self._items.steps[index]
        return self.learner.result(self._items.activity, item) if item else Result()

    def _step_to(self, index: int) -> None:
        self.turn_to(index)
        self.app.reset_fields()
        self.app.focus(".say, .lesson-end h2")

    def render(self, *, way_up: h.Node = None, ways_on: h.Node = None, when_complete: str = "") -> h.Node:
        """`way_up` stands beside the title. `ways_on` and `when_complete` are for the page that ends the lesson."""
        title = h.h1[self.lesson.title]
        if self.learner.needs_name:
            return h.div(".lesson")[stylesheets_of(self), h.div(".lesson-head")[title], self.learner.name_form()]
        return h.div(".lesson")[
            stylesheets_of(self),
            h.div(".lesson-head")[title, way_up, self.learner.signature(), self._dots()],
            self.lesson.is_outdated and kit.notice(self.lesson.old_rules_note, "warning"),
            self._set_aside(),
            self.coach.render(self._onward(self.coach)) if self.coach else self._ending(ways_on, when_complete),
        ]

    def _dots(self) -> h.Node:
        done = self.progress.done
        return h.nav(".steps", aria_label="Steps")[
            (
                h.button(
                    on_click(self._step_to, index),
                    type="button",
                    class_={"done": index in done},
                    aria_current="step" if index == self.index else None,
                    aria_label=f"Step {index + 1}{', done' * (index in done)}",
                )["✓" if index in done and index != self.index else index + 1]
                for index in range(len(self.lesson.steps))
            )
        ]

    def _set_aside(self) -> h.Node:
        keys, settings = self.played.set_aside, self.played.stages[0].rules.settings()
        changed = listed(f"“{settings[key].label}”" for key in keys[:3]) + " and more" * (len(keys) > 3)
        text = f"This lesson runs on the default rules. It would not work under yours, which change {changed}."
        return bool(keys) and kit.notice(text, "warning")

    def _onward(self, coach: Coach) -> h.Node:
        is_done = coach.attempt.is_done
        return h.span(".onward")[
            kit.button("Back", self._step_to, self.index - 1, disabled=not self.index),
            kit.button("Next" if is_done else "Skip", self._step_to, self.index + 1, primary=is_done),
        ]

    def _ending(self, ways_on: h.Node, when_complete: str) -> h.Node:
        if skipped := self.skipped:
            words = f"You skipped {counted(skipped, 'step')}: the numbers above lead back."
        elif self.progress.is_finished:
            words = when_complete or "Every step is done."
        else:
            words = f"Every step from step {self.first + 1} on is done. The numbers above lead to the earlier ones."
        return h.section(".panel.stack.narrow.lesson-end")[
            h.h2(tabindex="-1")["End of the lesson" if skipped else "Lesson complete"],
            h.p[words],
            h.div(".row")[kit.button("Back", self._step_to, self.index - 1), ways_on],
        ]

"""Learn: the courses, and a lesson played a step at a time."""

import math

import htpy as h

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.core import files
from clinicplay.core.errors import BadInput
from clinicplay.core.words import counted, listed
from clinicplay.games import NAMES
from clinicplay.lessons import library
from clinicplay.lessons.checker import check
from clinicplay.lessons.file import LessonFile
from clinicplay.lessons.library import Course
from clinicplay.lessons.staging import StagedLesson, staged
from clinicplay_widgets.components.coach import Coach
from clinicplay_widgets.shell import Page, Shell, Upload, href, kit, on_click

_OWN = "own"
_OWN_TEXT = "own-lesson"


class LearnPage(Page):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.course: Course | None = None
        self.run: StagedLesson | None = None
        self.coach: Coach | None = None
        self.index = 0

    def open(self, query: dict[str, str]) -> None:
        self.course, self.run, self.coach = library.courses().get(query.get("course", "")), None, None
        if "lesson" in query:
            lesson = self._lesson(query["lesson"])
            self.run = staged(lesson, self.app.rules.of(lesson.game))
            step = query.get("step", "")
            self._turn_to(int(step) - 1 if step.isdecimal() and len(step) < 9 else self._resumes_at(lesson))

    def _lesson(self, name: str) -> LessonFile:
        if name != _OWN:
            return library.lesson_named(name)
        if (text := self.app.storage.text(_OWN_TEXT)) is None:
            raise BadInput("This browser holds no lesson of your own. Open its file.")
        return LessonFile.parse(text)

    def _load(self, upload: Upload) -> None:
        with files.about(upload.name):
            text = files.decode(upload.data)
            check(LessonFile.parse(text))
        self.app.storage.set_text(_OWN_TEXT, text)
        self.app.storage.remove(f"lesson:{_OWN}")
        self.app.go("learn", lesson=_OWN)

    # Progress

    def _done(self, lesson: LessonFile) -> set[int]:
        stored = self.app.storage.get(f"lesson:{lesson.name}")
        return {index for index in range(len(lesson.steps)) if isinstance(stored, list) and index in stored}

    def _is_finished(self, lesson: LessonFile) -> bool:
        return len(self._done(lesson)) == len(lesson.steps)

    def _resumes_at(self, lesson: LessonFile) -> int:
        return min(set(range(len(lesson.steps))) - self._done(lesson), default=0)

    def _turn_to(self, index: int) -> None:
        assert self.run is not None
        stages = self.run.stages
        self.index = max(0, min(index, len(stages)))
        goes_on = any(not stage.step.scene for stage in stages[self.index + 1 : self.index + 2])
        self.coach = Coach(self.app, stages[self.index], goes_on=goes_on) if self.index < len(stages) else None
        self.app.set_query(lesson=self.run.lesson.name, step=self.index + 1)

    def _step_to(self, index: int) -> None:
        self._turn_to(index)
        self.app.reset_fields()
        self.app.focus(".say, .lesson-end h2")

    # A lesson

    def render(self) -> h.Node:
        if self.run is None:
            return self._contents()
        lesson, course = self.run.lesson, library.course_of(self.run.lesson)
        if self.coach and self.coach.attempt.is_done:
            self.app.storage.set(f"lesson:{lesson.name}", sorted({*self._done(lesson), self.index}))
        up = h.a(href=href("learn", course=course and course.name))[course.title if course else "Lessons"]
        return h.div(".learn.lesson")[
            h.div(".lesson-head")[h.h1[lesson.title], h.span(".small")[up], self._dots(lesson)],
            self._set_aside(self.run),
            self.coach.render(self._onward(self.coach)) if self.coach else self._ending(lesson, course),
        ]

    def _dots(self, lesson: LessonFile) -> h.Node:
        done = self._done(lesson)
        return h.nav(".steps", aria_label="Steps")[
            (
                h.button(
                    on_click(self._step_to, index),
                    type="button",
                    class_={"done": index in done},
                    aria_current="step" if index == self.index else None,
                    aria_label=f"Step {index + 1}{', done' * (index in done)}",
                )["✓" if index in done and index != self.index else index + 1]
                for index in range(len(lesson.steps))
            )
        ]

    def _set_aside(self, played: StagedLesson) -> h.Node:
        settings = self.app.rules.of(played.lesson.game).settings()
        changed = listed(f"“{settings[key].label}”" for key in played.set_aside[:3])
        more = " and more" * (len(played.set_aside) > 3)
        text = f"This lesson runs on the default rules. It would not work under yours, which change {changed}{more}."
        return bool(played.set_aside) and kit.notice(text, "warning")

    def _onward(self, coach: Coach) -> h.Node:
        is_done = coach.attempt.is_done
        return h.span(".onward")[
            kit.button("Back", self._step_to, self.index - 1, disabled=not self.index),
            kit.button("Next" if is_done else "Skip", self._step_to, self.index + 1, primary=is_done),
        ]

    def _ending(self, lesson: LessonFile, course: Course | None) -> h.Node:
        skipped = len(lesson.steps) - len(self._done(lesson))
        later = course.lessons[course.lessons.index(lesson) + 1 :] if course else ()
        is_ready = course is not None and not lesson.further and (not later or later[0].further)
        words = f"You skipped {counted(skipped, 'step')}: the numbers above lead back." if skipped else ""
        return h.section(".panel.stack.narrow.lesson-end")[
            h.h2(tabindex="-1")["End of the lesson" if skipped else "Lesson complete"],
            h.p[words or ("That is all that a first game needs." if is_ready else "Every step is done.")],
            h.div(".row")[
                kit.button("Back", self._step_to, self.index - 1),
                is_ready and course and kit.link_button("Play a game", _game_link(course), primary=True),
                bool(later)
                and kit.link_button(
                    f"{'Going further' if later[0].further else 'Next'}: {later[0].title}",
                    href("learn", lesson=later[0].name),
                    primary=not is_ready,
                ),
                kit.link_button("All lessons", href("learn")),
            ],
        ]

    # The courses

    def _contents(self) -> h.Node:
        if self.course:
            back = kit.link_button("All lessons", href("learn"))
            return h.div(".learn.stack.narrow")[kit.heading("Lessons", None, back), self._course(self.course)]
        groups: dict[str, list[Course]] = {}
        for course in library.courses().values():
            groups.setdefault(course.group, []).append(course)
        own = self.app.storage.text(_OWN_TEXT) and kit.link_button("Your own lesson", href("learn", lesson=_OWN))
        load = kit.upload_button("Open a lesson file…", self._load, accept=".toml,.txt")
        return h.div(".learn.stack")[
            kit.heading("Lessons", "Learn by playing, on the real boards. This browser keeps your place.", own, load),
            (
                [h.h2[group], h.div(".grid", style="--column:20em")[map(self._course, courses)]]
                for group, courses in groups.items()
            ),
        ]

    def _course(self, course: Course) -> h.Node:
        first = [lesson for lesson in course.lessons if not lesson.further]
        further = [lesson for lesson in course.lessons if lesson.further]
        waiting = next((lesson for lesson in course.lessons if not self._is_finished(lesson)), None)
        label = "Continue" if any(map(self._done, course.lessons)) else "Start"
        start = waiting and kit.link_button(
            label, href("learn", lesson=waiting.name), primary=True, aria_label=f"{label} {course.title}"
        )
        return h.section(".panel.course")[
            h.div(".row.spread")[(h.h2 if self.course else h.h3)[course.title], start or kit.badge("✓ Complete")],
            h.p(".muted.small")[course.summary, f" About {counted(math.ceil(course.minutes), 'minute')}."],
            h.ol[map(self._entry, first)],
            bool(further) and [h.p(".further")["Going further"], h.ul[map(self._entry, further)]],
        ]

    def _entry(self, lesson: LessonFile) -> h.Node:
        done = len(self._done(lesson))
        progress = "✓ done" if self._is_finished(lesson) else f"{done} of {len(lesson.steps)}" if done else ""
        link = h.a(href=href("learn", lesson=lesson.name), title=lesson.summary or None)[lesson.title]
        return h.li[link, " ", h.span(".progress")[progress], self.course and h.div(".muted.small")[lesson.summary]]


def _game_link(course: Course) -> str:
    if course.name in EXPANSIONS:
        return href("clinic", new="yes", expansions=course.name)
    return href(course.name, new="yes") if course.name in NAMES else href("game-night")

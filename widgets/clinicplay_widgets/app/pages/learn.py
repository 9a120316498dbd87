"""Learn: the courses, and the lesson that is open."""

import math
from functools import partial

import htpy as h

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.core import files
from clinicplay.core.errors import BadInput
from clinicplay.core.words import counted
from clinicplay.games import NAMES
from clinicplay.lessons import library
from clinicplay.lessons.file import LessonFile
from clinicplay.lessons.library import Course
from clinicplay.lessons.staging import staged
from clinicplay_widgets.app.page import Page
from clinicplay_widgets.app.pages.playing_on import open_at_the_table
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.components.lesson_items import lesson_items
from clinicplay_widgets.components.lesson_player import LessonPlayer
from clinicplay_widgets.components.lesson_progress import LessonProgress, marks_of
from clinicplay_widgets.runtime import Upload, href, kit

_OWN = "own"
_OWN_TEXT = "own-lesson"


class LearnPage(Page):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.course: Course | None = None
        self.player: LessonPlayer | None = None
        self._index = 0
        self._query: dict[str, str] = {}

    def open(self, query: dict[str, str]) -> None:
        self.course, self.player = library.courses().get(query.get("course", "")), None
        self._query, learner = query, self.app.learner
        learner.reread()
        if "lesson" in query and not learner.needs_name:
            lesson, step = self._lesson(query["lesson"]), query.get("step", "")
            played = staged(lesson, rules := self.app.rules.of(lesson.game))
            # Any pupil may open any file, so a file's answers go only with those to the very same steps.
            items = lesson_items(played, rules, f"{_OWN} {marks_of(lesson)}" if lesson.name == _OWN else lesson.name)
            play_on = partial(open_at_the_table, self.app)
            self.player = LessonPlayer(
                self.app, played, learner, self._progress(lesson), items, self._follow_the_learner, play_on
            )
            is_given = step.isdecimal() and len(step) < 9
            self.player.turn_to(int(step) - 1 if is_given else self.player.progress.resumes_at)
            # A link may lead to a later step. A reload does too, but then the learner has met the earlier ones.
            met = {self.player.index, *self.player.progress.done, *self.player.progress.under_way}
            self.player.first = min(met) if min(met) < len(lesson.steps) else 0

    def change_learner(self) -> None:
        """The next pupil doesn't start at this one's step."""
        query = {"lesson": self.player.lesson.name} if self.player else self._query
        self.app.set_query(**query)
        self.open(query)

    def _follow_the_learner(self) -> None:
        assert self.player is not None
        if self._index != self.player.index:
            self._index = self.player.index
            self.app.scroll_to_top()
        self.app.set_query(lesson=self.player.lesson.name, step=self.player.index + 1)

    def _lesson(self, name: str) -> LessonFile:
        if name != _OWN:
            return library.lesson_named(name)
        if (text := self.app.storage.text(_OWN_TEXT)) is None:
            raise BadInput("This browser holds no lesson of your own. Open its file.")
        return library.own_lesson(text)

    def _load(self, upload: Upload) -> None:
        with files.about(upload.name):
            text = files.decode(upload.data)
            lesson = library.own_lesson(text)
        if text != self.app.storage.text(_OWN_TEXT):
            with self.app.learner.saving():
                self._progress(lesson).clear()
            self.app.storage.set_text(_OWN_TEXT, text)
        self.app.go("learn", lesson=_OWN)

    def _progress(self, lesson: LessonFile) -> LessonProgress:
        return LessonProgress(self.app.learner.storage, lesson)

    # A lesson

    def render(self) -> h.Node:
        if self.app.learner.needs_name:
            return h.div(".stack.narrow")[kit.heading("Lessons"), self.app.learner.name_form()]
        if self.player is None:
            return self._contents()
        lesson, course = self.player.lesson, library.course_of(self.player.lesson)
        later = course.lessons[course.lessons.index(lesson) + 1 :] if course else ()
        is_ready = course is not None and not lesson.further and (not later or later[0].further)
        up = href("learn", course=course and course.name)
        ways_on = [
            is_ready and course and kit.link_button("Play a game", _game_link(course), primary=True),
            bool(later)
            and kit.link_button(
                f"{'Going further' if later[0].further else 'Next'}: {later[0].title}",
                href("learn", lesson=later[0].name),
                primary=not is_ready,
            ),
            kit.link_button("All lessons", href("learn")),
        ]
        return self.player.render(
            way_up=h.a(".small.way-up", href=up)[course.title if course else "Lessons"],
            ways_on=ways_on,
            when_complete="That is all that a first game needs." * is_ready,
        )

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
        lead = ["Learn by playing, on the real boards. This browser keeps your place. ", self.app.learner.signature()]
        return h.div(".learn.stack")[
            kit.heading("Lessons", lead, own, load),
            (
                [h.h2[group], h.div(".grid", style="--column:20em")[map(self._course, courses)]]
                for group, courses in groups.items()
            ),
        ]

    def _course(self, course: Course) -> h.Node:
        first = [lesson for lesson in course.lessons if not lesson.further]
        further = [lesson for lesson in course.lessons if lesson.further]
        waiting = next((lesson for lesson in course.lessons if not self._progress(lesson).is_finished), None)
        label = "Continue" if any(self._progress(lesson).done for lesson in course.lessons) else "Start"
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
        done, steps = len(self._progress(lesson).done), len(lesson.steps)
        progress = "✓ done" if done == steps else f"{done} of {steps}" if done else ""
        link = h.a(href=href("learn", lesson=lesson.name), title=lesson.summary or None)[lesson.title]
        return h.li[link, " ", h.span(".progress")[progress], self.course and h.div(".muted.small")[lesson.summary]]


def _game_link(course: Course) -> str:
    if course.name in EXPANSIONS:
        return href("clinic", new="yes", expansions=course.name)
    return href(course.name, new="yes") if course.name in NAMES else href("game-night")

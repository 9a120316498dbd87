"""Who is answering at a screen, and where their work is kept: in a classroom, that is the class's file."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import htpy as h

from clinicplay.classroom import pupils, work
from clinicplay.classroom.database import Unusable, reading, writing
from clinicplay.classroom.pupils import LONGEST_NAME, Pupil
from clinicplay.classroom.room import current_room
from clinicplay.classroom.work import Activity, Item
from clinicplay.core.errors import BadInput
from clinicplay.lessons.answers import Answer, Result
from clinicplay_widgets.runtime import kit, on_click, on_submit
from clinicplay_widgets.runtime.painting import stylesheets_of
from clinicplay_widgets.runtime.screen import Screen
from clinicplay_widgets.runtime.storage import Storage

KEY = "class-pupil"
"""The browser keeps pupils' keys here: under `now`, one for each class, and under `earlier`, those who have left."""
_MOST_KEYS = 100
_DELETED = "Your teacher has deleted your name and your answers. Give a name to start again."


class NotSaved(BadInput):
    """The class's file is as it was, so what the pupil just did must be taken back."""


def browser_keys(usual: str) -> str:
    """What a widget's `_keeps` must be, for a `Learner` to find its keys."""
    room = current_room()
    return KEY if room and not room.is_teacher else usual


class Learner:
    """`on_change` hears when the one who answers is someone else, or nobody.

    Outside a classroom, answers are kept under the browser's `answers_key`, if there is one.
    """

    def __init__(self, app: Screen, on_change: Callable[[], object], answers_key: str = "") -> None:
        room = current_room()
        self.folder = room.folder if room and not room.is_teacher else None
        """The class's, if this is a pupil's page."""
        self.pupil: Pupil | None = None
        self.storage = Storage() if self.folder else app.storage
        """For their progress. Change it only while `saving`."""
        self._app, self._on_change, self._answers_key = app, on_change, answers_key
        self._is_teacher = bool(room and room.is_teacher)
        self._key = self._fault = ""
        self._earlier: dict[str, Pupil] = {}
        self._was_deleted = False

    @property
    def needs_name(self) -> bool:
        return self.folder is not None and self.pupil is None

    def hear(self, keys: set[str]) -> None:
        """Call this with the browser's keys that have changed."""
        if KEY in keys and self.folder:
            self._identify()

    def current_pupil(self) -> Pupil | None:
        """By the class's file: the teacher may have deleted them since they last answered."""
        if self.pupil:
            self._identify()
        return self.pupil

    # Their work

    def reread(self) -> None:
        """Take up what they have done in other tabs."""
        if self.folder and self.pupil:
            with self._app.guarded(), reading(self.folder) as database:
                self._take(work.progress_of(database, self.pupil))

    @contextmanager
    def saving(
        self, activity: Activity | None = None, item: Item | None = None, answers: Sequence[Answer] = ()
    ) -> Iterator[None]:
        """The answers, and what the block does to `storage`, are kept together or not at all."""
        if self.folder and self.pupil:
            with self._writing() as database:
                yield
                work.change_progress(database, self.pupil, self.storage.unconfirmed(1))
                if activity and item and answers:
                    work.add_answers(database, self.pupil, activity, item, answers)
        elif self.folder and answers:
            raise NotSaved("Give your name first.")
        else:
            yield
            if item and answers and self._answers_key:
                kept = self._kept_answers()
                self.storage.set(self._answers_key, kept | {item.key: [*kept.get(item.key, ()), *answers]})

    def result(self, activity: Activity, item: Item) -> Result:
        if self.folder and self.pupil:
            with reading(self.folder) as database:
                return Result.of(work.answers_to(database, self.pupil, activity, item))
        return Result.of(self._kept_answers().get(item.key, ()))

    def _kept_answers(self) -> dict[str, list[Answer]]:
        try:
            kept = self.storage.get(self._answers_key, {})
            return {key: [Answer(str(text), *rest) for text, *rest in answers] for key, answers in kept.items()}
        except (AttributeError, TypeError, ValueError):
            return {}

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        assert self.folder and self.pupil
        before = {key: self.storage.text(key) for key in self.storage.keys()}  # noqa: SIM118
        try:
            with writing(self.folder) as database:
                if not pupils.holders(database, [self._key]):
                    raise NotSaved(_DELETED)
                self._take(before := work.progress_of(database, self.pupil))
                yield database
        except Unusable as error:
            self._take(before)
            raise NotSaved(
                f"That was not saved, so it doesn’t count. Try again, or tell your teacher: {error}"
            ) from None
        except NotSaved:
            self._identify()
            raise

    def _take(self, progress: dict[str, str | None]) -> None:
        """A browser's only pupil also has the ticks and tallies that it kept before there was a class."""
        browser = self._app.storage
        kept = [] if self._keys("earlier") else [*browser.keys("lesson:"), *browser.keys("practice")]
        self.storage.receive(0, {key: browser.text(key) for key in kept} | progress, afresh=True)

    # Who they are

    def _keys(self, which: str) -> list[str]:
        match self._app.storage.get(KEY):
            case dict(kept) if isinstance(kept.get(which), list):
                return [key for key in kept[which][:_MOST_KEYS] if isinstance(key, str)]
        return []

    def _file(self, key: str, under: str) -> None:
        kept = {which: [other for other in self._keys(which) if other != key] for which in ("now", "earlier")}
        self._app.storage.set(KEY, kept | {under: [key, *kept[under]]})
        self._identify()

    def _identify(self) -> None:
        assert self.folder
        was, self._fault = self._key, ""
        self._key, self.pupil, self._earlier, progress = "", None, {}, {}
        try:
            with reading(self.folder) as database:
                self._earlier = pupils.holders(database, self._keys("earlier"))
                for key, pupil in list(pupils.holders(database, self._keys("now")).items())[:1]:
                    progress, self._key, self.pupil = work.progress_of(database, pupil), key, pupil
        except Unusable as error:
            self._fault = str(error)
        self._take(progress)
        if self._key != was:
            self._was_deleted = self.pupil is None and was in self._keys("now")
            self._app.forget_actions()
            with self._app.guarded():
                self._on_change()

    def _join(self, fields: dict[str, object]) -> None:
        assert self.folder
        self._file(pupils.join(self.folder, str(fields.get("name", ""))), "now")
        self._app.reset_fields()

    def _come_back(self, pupil: Pupil) -> None:
        self._file(next(key for key, other in self._earlier.items() if other == pupil), "now")

    def _leave(self) -> None:
        self._file(self._key, "earlier")
        self._app.focus(".name-form input")

    # What they see

    def name_form(self) -> h.Node:
        """For a screen that `needs_name`. Of several on one page, only the first is seen."""
        if self._fault:
            retry = kit.button("Try again", self._identify)
            return kit.notice([h.p["The class can’t be opened. Tell your teacher: ", self._fault], retry], "error")
        earlier = [kit.button(h.bdi[pupil.name], self._come_back, pupil) for pupil in self._earlier.values()]
        return h.div(".learner", data_follows=True)[
            stylesheets_of(self),
            h.section(".panel.stack.name-form")[
                h.h2["What is your name?"],
                self._was_deleted and kit.notice(_DELETED, "warning"),
                h.p["Your teacher sees your name and your answers. You are asked only once in this browser."],
                h.form(".row", on_submit(self._join))[
                    kit.text_field("Your name", "", name="name", maxlength=LONGEST_NAME), kit.submit_button("Start")
                ],
                bool(earlier) and h.div(".row")[h.span["Or carry on as"], earlier],
            ],
            h.p(".muted.name-above")["To answer, first give your name above."],
        ]

    def signature(self) -> h.Node:
        """In a classroom: whose answers these are. Of several on one page, only the first is seen."""
        words: h.Node = self._is_teacher and "As the teacher, your answers aren’t recorded."
        if self.pupil:
            leave = h.button(on_click(self._leave), type="button", data_aside=True)["Not you?"]
            words = [h.b(title="Your teacher sees your answers")[h.bdi[self.pupil.name]], " · ", leave]
        follows = self.pupil is not None
        return words and h.span(".learner.signature.small.muted", data_follows=follows)[stylesheets_of(self), words]

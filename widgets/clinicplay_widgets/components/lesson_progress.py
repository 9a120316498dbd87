"""What storage keeps of a learner's work: the steps that are done, and the attempts under way."""

import zlib
from collections.abc import Sequence

from clinicplay.lessons.attempt import SavedAttempt
from clinicplay.lessons.file import LessonFile
from clinicplay_widgets.runtime.storage import Storage

_MOST_ATTEMPTS = 100
_END = "end"


class Attempts:
    """The attempts under one key of storage, each under a step's index or a problem's number, the latest last."""

    def __init__(self, storage: Storage, name: str) -> None:
        self._storage, self._key = storage, f"attempts:{name}"

    def all(self) -> dict[int, SavedAttempt]:
        match self._storage.get(self._key):
            case [*pairs]:
                try:
                    return {int(number): SavedAttempt.model_validate(saved) for number, saved in pairs}
                except (TypeError, ValueError, OverflowError):
                    pass
        return {}

    def keep(self, number: int, saved: SavedAttempt | None) -> None:
        attempts = {other: attempt for other, attempt in self.all().items() if other != number}
        pairs = [*attempts.items(), *([(number, saved)] if saved else [])][-_MOST_ATTEMPTS:]
        if pairs:
            self._storage.set(self._key, [(own, attempt.model_dump(exclude_defaults=True)) for own, attempt in pairs])
        else:
            self.clear()

    def clear(self) -> None:
        self._storage.remove(self._key)


class LessonProgress:
    """A step is stored as its index, or as its mark if `marks` are given."""

    def __init__(self, storage: Storage, lesson: LessonFile, name: str = "", marks: Sequence[int] = ()) -> None:
        self._storage, self._key = storage, f"lesson:{name or lesson.name}"
        self._marks = marks or range(len(lesson.steps))
        self._attempts = Attempts(storage, self._key)

    @property
    def done(self) -> set[int]:
        stored = self._storage.get(self._key)
        return {index for index, mark in enumerate(self._marks) if isinstance(stored, list) and mark in stored}

    @property
    def under_way(self) -> dict[int, SavedAttempt]:
        attempts = self._attempts.all()
        return {index: attempts[mark] for index, mark in enumerate(self._marks) if mark in attempts}

    @property
    def is_finished(self) -> bool:
        return len(self.done) == len(self._marks)

    @property
    def resumes_at(self) -> int:
        return min(set(range(len(self._marks))) - self.done, default=0)

    @property
    def place(self) -> int | None:
        """The step on show when the learner left, if it is still there. The lesson's end comes after the last."""
        places, stored = [*self._marks, _END], self._storage.get(f"{self._key}:place")
        return places.index(stored) if stored in places else None

    def keep_place(self, index: int) -> None:
        self._storage.set(f"{self._key}:place", [*self._marks, _END][index])

    def keep(self, index: int, saved: SavedAttempt | None) -> None:
        self._attempts.keep(self._marks[index], saved)

    def mark_done(self, index: int) -> None:
        self._storage.set(self._key, sorted(self._marks[each] for each in {*self.done, index}))

    def clear(self) -> None:
        self._storage.remove(self._key)
        self._attempts.clear()


def marks_of(lesson: LessonFile) -> list[int]:
    """A number for each step, which changes with its question, answer or scene, and not with its place or remarks."""
    marks, scene = list[int](), ""
    for step in lesson.steps:
        if step.scene:
            scene = lesson.scenes[step.scene].model_dump_json(exclude_defaults=True)
        asked = step.model_dump_json(include={"before", "task", "move", "solve", "answer", "choose", "then"})
        mark = zlib.crc32(repr((scene, asked, list(step.goal), list(step.limit), step.act or step.say)).encode())
        while mark in marks:
            mark += 1
        marks.append(mark)
    return marks

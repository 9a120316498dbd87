"""What storage keeps of a learner's work: the steps that are done, and the attempts under way."""

from clinicplay.lessons.attempt import SavedAttempt
from clinicplay.lessons.file import LessonFile
from clinicplay_widgets.runtime.storage import Storage

_MOST_ATTEMPTS = 100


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
    def __init__(self, storage: Storage, lesson: LessonFile) -> None:
        self._storage, self._key, self._steps = storage, f"lesson:{lesson.name}", range(len(lesson.steps))
        self.attempts = Attempts(storage, self._key)

    @property
    def done(self) -> set[int]:
        stored = self._storage.get(self._key)
        return {index for index in self._steps if isinstance(stored, list) and index in stored}

    @property
    def is_finished(self) -> bool:
        return len(self.done) == len(self._steps)

    @property
    def resumes_at(self) -> int:
        return min(set(self._steps) - self.done, default=0)

    def mark_done(self, index: int) -> None:
        self._storage.set(self._key, sorted({*self.done, index}))

    def clear(self) -> None:
        self._storage.remove(self._key)
        self.attempts.clear()

"""What a learner has answered to one item, which is a lesson's step, a Practice problem or a question."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Outcome = Literal["right", "wrong", "shown"]


class Answer(NamedTuple):
    """One try, or the asking to be shown, which has no `text`."""

    text: str
    outcome: Outcome
    rule: str | None = None
    reason: str = ""
    """What the learner was told of a wrong one."""


SHOWN = Answer("", "shown")


class Result(NamedTuple):
    """How an item went, up to its first right answer. Doing it again later changes nothing."""

    answers: tuple[str, ...] = ()
    right: bool = False
    shown: bool = False

    @classmethod
    def of(cls, answers: Iterable[Answer]) -> "Result":
        texts, shown = [], False
        for answer in answers:
            if answer.outcome == "shown":
                shown = True
                continue
            texts.append(answer.text)
            if answer.outcome == "right":
                return cls(tuple(texts), True, shown)
        return cls(tuple(texts), False, shown)

    @property
    def attempts(self) -> int:
        return len(self.answers)

"""What a topic of Practice supplies."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from clinicplay.lessons.file import LessonStep, Scene

Problem = tuple[Scene, LessonStep]


class Topic(NamedTuple):
    title: str
    game: str
    rule: str
    """The rule that it chiefly practises."""
    deal: Callable[[Random, Any], Problem | None]
    """None if this deal makes no good problem."""

"""A lesson's steps and Practice's problems, as a class's results know them."""

from typing import NamedTuple

from clinicplay.classroom.work import Activity, Item
from clinicplay.core.settings import RuleSet
from clinicplay.lessons import library
from clinicplay.lessons.staging import StagedLesson
from clinicplay_widgets.components.lesson_progress import marks_of


class LessonItems(NamedTuple):
    activity: Activity
    steps: list[Item | None]
    """None for a step that asks nothing."""


def lesson_items(played: StagedLesson, rules: RuleSet | None, source: str) -> LessonItems:
    """`source` tells the lesson from all others."""
    lesson, course = played.lesson, library.course_of(played.lesson)
    steps = [
        Item(str(mark), f"step {number}", stage.task) if stage.step.act else None
        for number, (mark, stage) in enumerate(zip(marks_of(lesson), played.stages, strict=True), 1)
    ]
    title = f"{course.title.partition(':')[0]}: {lesson.title}" if course else lesson.title
    return LessonItems(_under(played, rules, Activity(f"lesson {source}", title, list(filter(None, steps)))), steps)


def practice_item(dealt: StagedLesson, rules: RuleSet | None, seed: int) -> tuple[Activity, Item]:
    activity = Activity(f"practice {dealt.lesson.name}", f"Practice: {dealt.lesson.title}")
    return _under(dealt, rules, activity), Item(str(seed), f"problem {seed}", dealt.stages[0].task)


def _under(played: StagedLesson, rules: RuleSet | None, activity: Activity) -> Activity:
    """Other rules have other answers, so theirs are kept apart."""
    if rules is None or played.set_aside or not (changes := rules.differences()):
        return activity
    return activity._replace(key=f"{activity.key} {sorted(changes.items())}", title=f"{activity.title} (house rules)")

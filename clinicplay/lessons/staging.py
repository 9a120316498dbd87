"""Setting a lesson's boards under a rule set, by playing it through with its own answers."""

from dataclasses import dataclass

from clinicplay.core import files
from clinicplay.core.errors import BadInput
from clinicplay.core.settings import RuleSet
from clinicplay.core.state import REVISION
from clinicplay.core.timeline import Node
from clinicplay.core.words import quoted
from clinicplay.games import kind_of, rule_set
from clinicplay.lessons import formulas
from clinicplay.lessons.attempt import Attempt, Stage, without_stars
from clinicplay.lessons.file import LessonFile, LessonStep
from clinicplay.lessons.script import ScriptedGame

_MOST_MOVES = 20_000


@dataclass
class StagedLesson:
    lesson: LessonFile
    stages: list[Stage]
    set_aside: tuple[str, ...] = ()
    """The changed settings of the user's rule set, if it would break the lesson and the defaults are used."""


def staged(lesson: LessonFile, rules: RuleSet | None = None) -> StagedLesson:
    """A `BadInput` means that the lesson is faulty under the default rules."""
    kind, revision = kind_of(lesson.game), lesson.revision or REVISION
    usual = _stages(lesson, kind.default_rules(revision))
    changed = tuple(rules.differences()) if rules else ()
    if rules is None or not rules.entered():
        return StagedLesson(lesson, usual)
    try:
        own = _stages(lesson, rule_set(kind, rules, revision))
    except BadInput:
        return StagedLesson(lesson, usual, changed)
    # Words can't follow a change that they don't name, nor one that makes other things happen.
    unnamed = set(changed).difference(*(stage.settings_used for stage in own))
    if any(rules.settings()[key].rule in lesson.teaches for key in unnamed) or _story(own) != _story(usual):
        return StagedLesson(lesson, usual, changed)
    return StagedLesson(lesson, own)


def _stages(lesson: LessonFile, rules: RuleSet) -> list[Stage]:
    scenes: dict[str, tuple[ScriptedGame, Node]] = {}
    for name, scene in lesson.scenes.items():
        with files.about(f"scene {quoted(name)}"):
            opened = ScriptedGame.of(scene, kind_of(lesson.game), rules, lesson.revision or REVISION)
            scenes[name] = opened, opened.game.timeline.current
            _check_size(scenes)
    stages, script = [], None
    for step, place in zip(lesson.steps, lesson.places, strict=True):
        with files.about(place):
            opening = step.before
            if step.scene:
                script, start = scenes[step.scene]
                script.game.go_to(start)
                opening = step.before or lesson.scenes[step.scene].pause
            if script is None:
                _needs_no_board(step)
            elif step.scene or step.before:
                with files.about("before"):
                    script.play(opening)
            now = script.game.timeline.current if script else None
            stages.append(Stage(step, script.game.rules if script else rules, script, now))
            _play_through(stages[-1])
            _check_size(scenes)
    return stages


def _check_size(scenes: dict[str, tuple[ScriptedGame, Node]]) -> None:
    if sum(len(script.game.timeline.nodes) for script, _ in scenes.values()) > _MOST_MOVES:
        raise BadInput(f"a lesson may hold {_MOST_MOVES:,} moves at most.")


def _needs_no_board(step: LessonStep) -> None:
    for key in ("before", "move", "solve", "measure", "then", "point"):
        if getattr(step, key):
            raise BadInput(f"{key} needs a board: name a scene, here or in an earlier step.")


def _play_through(stage: Stage) -> None:
    step, attempt = stage.step, Attempt(stage)
    stage.task = without_stars(attempt.task)
    number = attempt.number if step.answer else None
    with files.about("wrong"):
        for guess, remark in step.wrong.items():
            attempt.filled(remark)
            if step.answer:
                formulas.value(guess, attempt.values)
    attempt.show()
    if unused := [cue for cue in attempt.cues if not cue.is_wait]:
        raise BadInput(f"script: {quoted(unused[0].move)} never comes up.")
    if step.measure:
        with files.about("measure"):
            measured = formulas.value(step.measure, attempt.values)
        if measured != number:
            raise BadInput(f"answer is {number}, but the game makes {quoted(step.measure)} {measured}.")
    with files.about("check"):
        for condition in step.check:
            if not formulas.holds(condition, attempt.values):
                raise BadInput(f"{quoted(condition)} is not so: {formulas.sides(condition, attempt.values)}.")
    with files.about("why"):
        attempt.filled(step.why)
    stage.end = stage.script.game.timeline.current if stage.script else None


def _story(stages: list[Stage]) -> list[list[tuple[str, str | None]]]:
    """Which rules came into play in each step, and for whom."""
    return [
        [(event.rule, event.seat) for node in stage.end.line()[stage.start.depth + 1 :] for event in node.events]
        for stage in stages
        if stage.start and stage.end
    ]

"""Setting a lesson's boards under a rule set, by playing it through with its own answers."""

from dataclasses import dataclass

from clinicplay.core import files
from clinicplay.core.errors import BadInput
from clinicplay.core.game import Game
from clinicplay.core.settings import RuleSet
from clinicplay.core.timeline import Node
from clinicplay.core.words import quoted
from clinicplay.games import kind_of
from clinicplay.lessons import formulas
from clinicplay.lessons.attempt import Attempt, Stage
from clinicplay.lessons.lesson import Lesson, Step
from clinicplay.lessons.script import WAIT, Cue, Script

_MOST_MOVES = 20_000


@dataclass
class Run:
    lesson: Lesson
    stages: list[Stage]
    set_aside: tuple[str, ...] = ()
    """The changed settings of the user's rule set, if it would break the lesson and the defaults are used."""


def run(lesson: Lesson, rules: RuleSet | None = None) -> Run:
    """A `BadInput` means that the lesson is faulty under the default rules."""
    defaults = kind_of(lesson.game).rule_set()
    usual = _stages(lesson, defaults)
    changed = tuple(rules.differences()) if rules else ()
    if rules is None or not changed:
        return Run(lesson, usual)
    try:
        own = _stages(lesson, rules)
    except BadInput:
        return Run(lesson, usual, changed)
    # Words can't follow a change that they don't name, nor one that makes other things happen.
    unnamed = set(changed) - own[0].settings_used
    if any(rules.settings()[key].rule in lesson.teaches for key in unnamed) or _story(own) != _story(usual):
        return Run(lesson, usual, changed)
    return Run(lesson, own)


def _stages(lesson: Lesson, rules: RuleSet) -> list[Stage]:
    scenes: dict[str, tuple[Script, Node]] = {}
    for name, scene in lesson.scenes.items():
        with files.about(f"scene {quoted(name)}"):
            opened = Script.of(scene, kind_of(lesson.game), rules)
            scenes[name] = opened, opened.game.timeline.current
            _check_size(scenes)
    stages, script, used = [], None, set[str]()
    for step, place in zip(lesson.steps, lesson.places, strict=True):
        with files.about(place):
            opening = step.before
            if step.scene:
                script, start = scenes[step.scene]
                script.game.go_to(start)
                waits = [WAIT for cue in lesson.scenes[step.scene].moves[-1:] if Cue.parse(cue).is_wait]
                opening = step.before or waits
            if script is None:
                _needs_no_board(step)
            elif step.scene or step.before:
                with files.about("before"):
                    script.play(opening)
            now = script.game.timeline.current if script else None
            stages.append(Stage(step, script.game.rules if script else rules, script, now, used))
            _play_through(stages[-1])
            _check_size(scenes)
    return stages


def _check_size(scenes: dict[str, tuple[Script, Node]]) -> None:
    if sum(len(script.game.timeline.nodes) for script, _ in scenes.values()) > _MOST_MOVES:
        raise BadInput(f"a lesson may hold {_MOST_MOVES:,} moves at most.")


def _needs_no_board(step: Step) -> None:
    for key in ("before", "move", "solve", "answer", "then", "point"):
        if getattr(step, key):
            raise BadInput(f"{key} needs a board: name a scene, here or in an earlier step.")


def _play_through(stage: Stage) -> None:
    step, attempt = stage.step, Attempt(stage)
    number = attempt.number if step.answer else None
    with files.about("wrong"):
        for guess, remark in step.wrong.items():
            attempt.filled(remark)
            if step.answer:
                formulas.value(guess, attempt.values)
    attempt.show()
    if unused := [cue for cue in attempt.cues if not cue.is_wait]:
        raise BadInput(f"script: {quoted(unused[0].move)} never comes up.")
    if number is not None:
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


def game_to_play_on(game: Game) -> Game:
    """A lesson's game as it stands, without the learner's false starts, and with the dice set free."""
    fresh = Game(game.kind, game.rules, game.options, game.seed, "manual")
    for node in game.timeline.current.line():
        if node.move:
            fresh.play(node.move)
    fresh.dice = "auto"
    return fresh

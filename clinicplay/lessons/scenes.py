"""A lesson's board as a game of one's own, for tutorials and what-if questions."""

from numbers import Integral

from clinicplay.core import files
from clinicplay.core.errors import BadInput
from clinicplay.core.state import REVISION
from clinicplay.core.words import fold, quoted, unknown
from clinicplay.games import Rules, kind_of, rule_set
from clinicplay.lessons.file import LessonFile
from clinicplay.lessons.library import find
from clinicplay.lessons.script import ScriptedGame
from clinicplay.lessons.staging import staged
from clinicplay.public.game import Game


def lesson_game(lesson: files.File, at: str | int = 1, *, rules: Rules = None) -> Game:
    """A new game that stands where a lesson's board does. Play it on, draw it or simulate it like any other.

    `lesson` is a name such as `"clinic.move"`, or the path of a lesson file. `at` is the number of a step, from 1,
    or the name of a scene. `rules` holds the settings to change, as for `new_game`.
    """
    file = find(lesson)
    kind, revision = kind_of(file.game), file.revision or REVISION
    settings = rule_set(kind, rules, revision)
    if isinstance(at, str):
        if fold(at) not in file.scenes:
            raise unknown("scene", at, file.scenes)
        script = ScriptedGame.of(file.scenes[fold(at)], kind, settings, revision)
        script.play(file.scenes[fold(at)].pause)
        return game_to_play_on(script.game)
    played = staged(file, settings)
    if played.set_aside:
        raise BadInput(f"The steps of {quoted(file.title)} don't work under these rules. Name a scene instead.")
    stage = played.stages[step_index(file, at)]
    if stage.script is None or stage.start is None:
        raise BadInput(f"Step {at} of {quoted(file.title)} has no board.")
    stage.script.game.go_to(stage.start)
    return game_to_play_on(stage.script.game)


def step_index(lesson: LessonFile, number: object) -> int:
    if isinstance(number, bool) or not isinstance(number, Integral) or not 1 <= int(number) <= len(lesson.steps):
        raise BadInput(f"{quoted(lesson.title)} has steps 1 to {len(lesson.steps)}, and no step {quoted(number)}.")
    return int(number) - 1


def game_to_play_on(game: Game) -> Game:
    """A lesson's game as it stands, without the learner's false starts, and with the dice set free."""
    fresh = Game(game.kind, game.rules, game.options, game.seed, "manual")
    for node in game.timeline.current.line():
        if node.move:
            fresh.play(node.move)
    fresh.dice = "auto"
    return fresh

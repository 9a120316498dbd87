"""The public `Lesson` widget."""

import zlib
from os import PathLike
from pathlib import Path
from typing import Any

import htpy as h
import traitlets

from clinicplay.classroom.room import current_room
from clinicplay.core.errors import BadInput
from clinicplay.core.files import File, path_of
from clinicplay.games import Rules, kind_of, rule_set
from clinicplay.lessons import library
from clinicplay.lessons.scenes import game_to_play_on, step_index
from clinicplay.lessons.staging import staged
from clinicplay.public.game import Game
from clinicplay_widgets.components.answered import AnsweredWidget
from clinicplay_widgets.components.learner import Learner, browser_keys
from clinicplay_widgets.components.lesson_items import lesson_items
from clinicplay_widgets.components.lesson_player import LessonPlayer
from clinicplay_widgets.components.lesson_progress import LessonProgress, marks_of


class Lesson(AnsweredWidget):
    """A lesson, played a step at a time on the real board.

    `lesson` is a name such as `"clinic.move"`, or the path of a lesson file. `rules` holds the settings to change, as
    for `new_game`. The traits follow the learner, and `step` can be set.
    """

    step: int = traitlets.Any(1, help="The step on show, from 1. Set it to turn to another.")  # type: ignore[assignment]
    steps = traitlets.Int(read_only=True, help="How many steps the lesson has.")
    solved = traitlets.Bool(read_only=True, help="Whether the step on show has been answered, or needs no answer.")
    done = traitlets.Bool(read_only=True, help="Whether every step has been done, from the one it started at.")

    def __init__(self, lesson: File, *, step: int = 1, rules: Rules = None, **traits: Any) -> None:
        file = library.find(lesson)
        own_rules = rule_set(kind_of(file.game), rules)
        played, index = staged(file, own_rules), step_index(file, step)
        # Lessons on one page, or on pages of one site, share their progress only if they are set alike.
        place = _place_of(path_of(lesson).resolve()) if isinstance(lesson, str | PathLike) else file.title
        source = file.name if library.course_of(file) else place
        setting = source, file.game, index, own_rules.differences()
        name = f"page-{zlib.crc32(repr(setting).encode()):08x}"
        super().__init__(_keeps=browser_keys(name), **traits)
        learner = Learner(self.app, self._resume, f"lesson:{name}:answers")
        progress = LessonProgress(learner.storage, file, name, marks_of(file))
        items = lesson_items(played, own_rules, source if isinstance(source, str) else ascii(source))
        self._player = LessonPlayer(self.app, played, learner, progress, items, self._follow_the_learner)
        self._player.first, self._player.keeps_place = index, True
        self.app.storage.on_news = learner.hear
        self.app.storage.on_opened = None if learner.folder else self._resume
        self.set_trait("steps", len(file.steps))
        self._player.turn_to(index)

    def play_on(self) -> Game:
        """A new game that stands where the lesson's board now does."""
        script = self._player.played.stages[self.step - 1].script
        if script is None:
            raise BadInput(f"Step {self.step} has no board.")
        return game_to_play_on(script.game)

    def render(self) -> h.Node:
        return self._player.render()

    @traitlets.validate("step")
    def _check_step(self, proposal: Any) -> int:
        return step_index(self._player.lesson, proposal["value"]) + 1

    @traitlets.observe("step")
    def _turn(self, _change: object) -> None:
        if self.step != self._step_on_show():
            if not self._is_on_show:
                self._player.first = self.step - 1
            self._player.turn_to(self.step - 1)

    def _resume(self) -> None:
        """Go back to where this learner was, or to the first step left if the lesson has lost that one."""
        player = self._player
        if (place := player.progress.place) is None or (place == self.steps and player.skipped):
            left = set(range(player.first, self.steps)) - player.progress.done
            place = min(left, default=player.first)
        player.turn_to(place)

    def _step_on_show(self) -> int:
        """The page that ends the lesson counts as its last step, so that a linked slider needs no extra notch."""
        return min(self._player.index + 1, self.steps)

    def _follow_the_learner(self) -> None:
        player = self._player
        result = player.result(self._step_on_show() - 1)
        is_solved = player.coach.attempt.is_done if player.coach else self.steps - 1 in player.progress.done
        # Observers hear of the changes once all are made.
        with self.hold_trait_notifications():
            self.step = self._step_on_show()
            self.set_trait("solved", is_solved)
            self.set_trait("done", not player.skipped)
            self._show_result(result)


def _place_of(path: Path) -> tuple[str, ...]:
    """A class's folder may be moved or renamed."""
    if (room := current_room()) and path.is_relative_to(folder := room.folder.resolve()):
        return path.relative_to(folder).parts
    return path.parts[-2:]

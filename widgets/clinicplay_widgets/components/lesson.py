"""The public `Lesson` widget."""

from typing import Any

import htpy as h
import traitlets

from clinicplay.core.errors import BadInput
from clinicplay.core.files import FilePath
from clinicplay.games import Rules, kind_of, rule_set
from clinicplay.lessons import library
from clinicplay.lessons.scenes import game_to_play_on, step_index
from clinicplay.lessons.staging import staged
from clinicplay.public.game import Game
from clinicplay_widgets.components.lesson_player import LessonPlayer
from clinicplay_widgets.components.lesson_progress import LessonProgress
from clinicplay_widgets.runtime.storage import Storage
from clinicplay_widgets.runtime.widget import Widget


class Lesson(Widget):
    """A lesson, played a step at a time on the real board.

    `lesson` is a name such as `"clinic.move"`, or the path of a lesson file. `rules` holds the settings to change, as
    for `new_game`. The traits `step`, `steps`, `solved` and `done` follow the learner, and `step` can be set.
    """

    step: int = traitlets.Any(1, help="The step on show, from 1. Set it to turn to another.")  # type: ignore[assignment]
    steps = traitlets.Int(read_only=True, help="How many steps the lesson has.")
    solved = traitlets.Bool(read_only=True, help="Whether the step on show has been answered, or needs no answer.")
    done = traitlets.Bool(read_only=True, help="Whether every step has been done.")

    def __init__(self, lesson: FilePath, *, step: int = 1, rules: Rules = None, **traits: Any) -> None:
        file = library.find(lesson)
        played, index = staged(file, rule_set(kind_of(file.game), rules)), step_index(file, step)
        super().__init__(**traits)
        # Its own storage, as a screen's is emptied for each new view.
        self._player = LessonPlayer(self.app, played, LessonProgress(Storage(), file), self._follow_the_learner)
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
            self._player.turn_to(self.step - 1)

    def _step_on_show(self) -> int:
        """The page that ends the lesson counts as its last step, so that a linked slider needs no extra notch."""
        return min(self._player.index + 1, self.steps)

    def _follow_the_learner(self) -> None:
        player = self._player
        is_solved = player.coach.attempt.is_done if player.coach else self.steps - 1 in player.progress.done
        # Observers hear of the changes once all three are made.
        with self.hold_trait_notifications():
            self.step = self._step_on_show()
            self.set_trait("solved", is_solved)
            self.set_trait("done", player.progress.is_finished)

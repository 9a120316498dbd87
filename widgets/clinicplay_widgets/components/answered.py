"""The traits that say how a lesson's step, or a question, has gone."""

import traitlets

from clinicplay.lessons.answers import Result
from clinicplay_widgets.runtime.widget import Widget


class AnsweredWidget(Widget):
    answers: list[str] = traitlets.List(read_only=True, help="What was given, up to the first right answer.")  # type: ignore[assignment]
    attempts = traitlets.Int(read_only=True, help="How many those are.")
    right = traitlets.Bool(read_only=True, help="Whether the last of them was right.")
    shown = traitlets.Bool(read_only=True, help="Whether the learner was shown the answer before giving it.")

    def _show_result(self, result: Result) -> None:
        with self.hold_trait_notifications():
            self.set_trait("answers", list(result.answers))
            for name in ("attempts", "right", "shown"):
                self.set_trait(name, getattr(result, name))

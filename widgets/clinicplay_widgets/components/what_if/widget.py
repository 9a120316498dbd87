"""The `WhatIf` widget: some results, with controls to play more games and to change their question."""

from collections.abc import Callable, Sequence
from functools import partial
from math import floor, log10
from typing import Any

import htpy as h
import traitlets

from clinicplay.core.errors import BadInput
from clinicplay.core.words import quoted, understood
from clinicplay.games import one_or_many
from clinicplay.simulation.estimates import SCORE, WINS
from clinicplay.simulation.results import Results
from clinicplay.simulation.study import Study
from clinicplay_widgets.components.rule_editor import in_words
from clinicplay_widgets.components.what_if import STYLESHEET
from clinicplay_widgets.components.what_if.again import Again
from clinicplay_widgets.components.what_if.answer import Answer, Choices, Remarks
from clinicplay_widgets.components.what_if.downloads import download_buttons
from clinicplay_widgets.components.what_if.form import AGAIN, NEW_QUESTIONS, Form
from clinicplay_widgets.components.what_if.playing import Playing, standing
from clinicplay_widgets.runtime import kit, stylesheet
from clinicplay_widgets.runtime.widget import Widget

_SECONDS_OF_A_RUN = 30
_MOST_GAMES_AT_FIRST = 1000
_PANELS = {"question": "Change the question", "more": "Play more games", "downloads": "Download"}


class WhatIf(Widget):
    """The results of `simulate`, `compare` or `sweep`. It plays no game until it is asked to.

    `measures` are those to offer, of `"wins"`, `"score"` and the results' own, and `seat` is the one to show first.
    The trait `results` has what is on show, with any games that were added.
    """

    results: Results = traitlets.Any()  # type: ignore[assignment]

    def __init__(
        self, results: Results, measures: str | Sequence[str] = (), seat: str | None = None, **traits: Any
    ) -> None:
        study = _checked(results).study
        offered = [understood("measure", name, (WINS, SCORE, *study.measures)) for name in one_or_many(measures)]
        seats = dict.fromkeys(seat for variant in study.variants for seat in variant.seats)
        self._choices = Choices(offered, seat and understood("seat", seat, seats))
        self._shown: Answer | None = None
        self._form: Form | None = None
        self._panel: str | None = None
        super().__init__(**traits)
        self.results = results

    def render(self) -> h.Node:
        is_running = self._playing.job is not None
        back = kit.button("Back to the first results", self._go_back, quiet=True, disabled=is_running)
        openers = [kit.button(title, self._open, name, pressed=name == self._panel) for name, title in _PANELS.items()]
        return h.div(".stack.what-if.in-notebook")[
            stylesheet(STYLESHEET),
            self._playing.progress(),
            self.results is not self._first and kit.notice([h.span["These are the results of your question. "], back]),
            standing(is_short=self.results.cancelled, is_running=is_running),
            self._shown.render(with_figure=False) if self._shown else None,
            not is_running and [h.div(".row")[openers], self._panel and self._controls()],
        ]

    def _controls(self) -> h.Node:
        results = self.results
        if self._panel == "more":
            return self._playing.more_fields(results, partial(self._prepare, results is self._first))
        if self._panel == "downloads":
            table = partial(results.with_conditions, "table")
            return h.div(".row")[download_buttons(self.app, results.study.game, table, results)]
        form = self._form = self._form or self._new_form()
        return [form.table_panel(), form.change_panel(), form.run_fields(self._run)]

    def _new_form(self) -> Form:
        again = Again(self._first.study)
        question = again.question.model_copy(update={"games": _games_for_a_run(self._first)})
        modes = AGAIN | (NEW_QUESTIONS if again.is_a_plain_game else {})
        return Form(self.app, question, lambda: again.rules, modes=modes, fixed=again.fixed())

    def _open(self, panel: str) -> None:
        self._panel = None if panel == self._panel else panel
        self.app.reset_fields()

    def _run(self) -> None:
        assert self._form
        question, first = self._form.question, self._first.study
        try:
            if question.mode == "again":
                study = Again(first).study(question)
            else:
                study = question.study(self._form.house_rules, first.code.measures)
        except BadInput as error:
            raise BadInput(in_words(str(error), self._form.house_rules)) from None
        if _is_answered(study, self.results) or _is_answered(study, self._first):
            which = "results above" if _is_answered(study, self.results) else "first results"
            raise BadInput(f"The {which} answer this question. Change something, such as the seed, or play more games.")
        self._playing.start(study, question.games, partial(self._prepare, False))
        self.app.focus(".what-if .progress")

    def _prepare(self, is_first: bool, results: Results) -> Callable[[], None]:
        return partial(self._show, results, self._answer_to(results), is_first)

    def _answer_to(self, results: Results) -> Answer:
        return Answer(results.summary, Remarks.of(results), results, self._choices)

    def _show(self, results: Results, answer: Answer, is_first: bool) -> None:
        self._shown = answer
        if is_first:
            self._first: Results = results
        self.results = results

    def _go_back(self) -> None:
        self._show(self._first, self._answer_to(self._first), True)

    @traitlets.validate("results")
    def _check_results(self, proposal: Any) -> Results:
        return _checked(proposal["value"])

    @traitlets.observe("results")
    def _begin_again(self, _change: object) -> None:
        """With results that were given from Python."""
        if self._shown is None or self._shown.results is not self.results:
            self.app.abandon_jobs()
            self._first, self._shown = self.results, self._answer_to(self.results)
            self._playing: Playing = Playing(self.app, _games_for_a_run(self.results))
            self._form = self._panel = None


def _checked(results: object) -> Results:
    if not isinstance(results, Results):
        raise BadInput(f"WhatIf needs the results of simulate, compare or sweep, not {quoted(results)}.")
    if not results.played:
        raise BadInput("These results have no games yet.")
    return results


def _is_answered(study: Study, results: Results) -> bool:
    return study.difference_from(results.study) is None


def _games_for_a_run(results: Results) -> int:
    """A round number of games that shouldn't take long, by the time that these took."""
    games = max(2.0, min(_MOST_GAMES_AT_FIRST, _SECONDS_OF_A_RUN * results.played / max(results.seconds, 1e-6)))
    return int(round(games, -floor(log10(games))))

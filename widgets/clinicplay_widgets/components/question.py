"""The public `Question` widget."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar

import htpy as h
from IPython.core.getipython import get_ipython

from clinicplay.classroom.room import current_room
from clinicplay.classroom.work import Activity, Item
from clinicplay.core import catalogue
from clinicplay.core.errors import BadInput
from clinicplay.core.words import counted, fold, printable, quoted, tidied
from clinicplay.lessons.answers import SHOWN, Answer, Result
from clinicplay.lessons.question import LONGEST_ANSWER, AnswerKey
from clinicplay_widgets.components.answered import AnsweredWidget
from clinicplay_widgets.components.learner import Learner, browser_keys
from clinicplay_widgets.runtime import kit, on_submit


class Question(AnsweredWidget):
    """A question of your own, which is judged in Python: its answer and its check are never sent to the browser.

    Give `answer`, a number or text or a list of those that are right; or `check`, a function of what was given.
    `choices` offers buttons in place of a box. `wrong` maps likely mistakes to remarks, `rule` is cited after any
    mistake, and `why` follows the right answer. `show_after` offers "Show me" after so many wrong answers.
    `name` is what a class's results call it, however its words and its answer change.
    """

    _on_the_page: ClassVar[list["Question"]] = []

    def __init__(
        self,
        text: str,
        answer: object = None,
        *,
        choices: Iterable[object] | None = None,
        check: Callable[[Any], object] | None = None,
        wrong: Mapping[Any, str] | None = None,
        rule: str | None = None,
        why: str = "",
        show_after: int | None = None,
        name: str | None = None,
        **traits: Any,
    ) -> None:
        self._key = AnswerKey(text, answer, choices, check, wrong, rule)
        if show_after is not None and (type(show_after) is not int or show_after < 0 or check):
            raise BadInput(f"{quoted(text)}: show_after is a number of wrong answers, and needs an answer= to show.")
        self._why, self._show_after, self._latest = str(why), show_after, SHOWN
        self._room = current_room()
        task = printable(tidied(text if name is None else str(name)))
        # Outside a classroom the browser keeps the answers under its identity, which so can't be made from the answer.
        is_recorded = self._room and not self._room.is_teacher
        self._identity = _digest(fold(task), self._key.answers if is_recorded and name is None else None)
        # Cells may ask the same about two boards. A callback, such as `interact`'s, only makes its question again.
        twins = sum(other._identity == self._identity for other in self._neighbours()) if _is_in_a_cell() else 0
        self._item = Item(f"{self._identity}-{twins}", "", task, is_open_ended=not self._key.choices)
        self._answers_key = f"question:{self._item.key}"
        super().__init__(_keeps=browser_keys(self._answers_key), **traits)
        self._learner = Learner(self.app, self._start_over, self._answers_key)
        self.app.storage.on_news = self._hear
        self._on_the_page[:] = [*self._neighbours(), self]

    def render(self) -> h.Node:
        learner = self._learner
        return h.section(".question.stack", data_keeps_focus=True, tabindex="-1")[
            h.div(".row.spread")[h.p(".asks")[self._key.text], learner.signature()],
            learner.name_form()
            if learner.needs_name
            else [self._controls(), h.div(".verdict", aria_live="polite")[self._verdict()]],
        ]

    def _controls(self) -> h.Node:
        if self.right or self.shown:
            return None
        may_show = self._show_after is not None and self.attempts >= self._show_after
        show_me = may_show and kit.button("Show me", self._record, SHOWN, quiet=True)
        if self._key.choices:
            return h.div(".row")[(kit.button(choice, self._judge, choice) for choice in self._key.choices), show_me]
        return h.form(".row", on_submit(self._submit))[
            kit.text_field("Your answer", "", name="answer", maxlength=LONGEST_ANSWER, autocapitalize="off"),
            kit.submit_button("Check"),
            show_me,
        ]

    def _verdict(self) -> h.Node:
        rule = self._key.rule
        cited = rule and h.p(".small")["The rule: ", catalogue.rule(rule).title, " ", kit.citation(rule)]
        if self.right or self.shown:
            said = f"✓ Right: {self.answers[-1]}" if self.right else f"The answer: {self._key.model_answer}"
            return kit.notice([h.p[h.b[_stopped(said)], " ", self._why], cited], "success")
        if not self.answers:
            return None
        remark = self._latest.reason if self._latest.text == self.answers[-1] else ""
        miss = h.p[h.b["✗ Not yet. "], "It is not “", h.bdi[self.answers[-1]], "”. ", remark]
        return kit.notice([miss, cited, h.p(".small.muted")[counted(self.attempts, "attempt"), " so far."]], "refusal")

    def _submit(self, fields: dict[str, object]) -> None:
        self._judge(str(fields.get("answer", "")))
        self.app.reset_fields()

    def _judge(self, given: str) -> None:
        self._record(self._key.judge(given))

    def _record(self, answer: Answer) -> None:
        with self._learner.saving(self._activity(), self._item, [answer]):
            pass
        self._latest = answer
        self._follow()

    def _hear(self, keys: set[str]) -> None:
        self._learner.hear(keys)
        if not self._learner.folder:
            with self.app.guarded():
                self._follow()

    def _start_over(self) -> None:
        self.app.reset_fields()
        self._follow()

    def _follow(self) -> None:
        result = self._learner.result(self._activity(), self._item)
        if result.right and not self._learner.folder and self._key.judge(result.answers[-1]).outcome != "right":
            # The browser's verdict is from before the answer was changed.
            self.app.storage.remove(self._answers_key)
            result = Result()
        self._show_result(result)

    def _neighbours(self) -> list["Question"]:
        return [other for other in self._on_the_page if other.comm and other._room == self._room]

    def _activity(self) -> Activity:
        page, title = (self._room.page, self._room.title) if self._room else ("", "")
        items = {other._item.key: other._item for other in self._neighbours()}
        return Activity(f"questions {printable(page)}", printable(title) or "Questions", list(items.values()))


def _is_in_a_cell() -> bool:
    kernel = getattr(get_ipython(), "kernel", None)
    return bool(kernel and kernel.get_parent("shell").get("msg_type") == "execute_request")


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def _stopped(sentence: str) -> str:
    return sentence if sentence.endswith((".", "!", "?")) else f"{sentence}."

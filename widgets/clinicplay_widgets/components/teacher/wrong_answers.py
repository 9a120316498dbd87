"""The public `WrongAnswers` widget."""

from collections import defaultdict
from typing import Any

import htpy as h
import pandas as pd

from clinicplay.classroom.results import OWN_WORDS, sameness
from clinicplay.core import catalogue
from clinicplay.core.errors import BadInput
from clinicplay.core.words import counted, quoted
from clinicplay.lessons.attempt import ILLEGAL
from clinicplay_widgets.components.teacher.results_widget import ResultsWidget
from clinicplay_widgets.runtime import kit


class WrongAnswers(ResultsWidget):
    """The `most` commonest wrong answers, each with its rule. A pupil who gives one twice counts once.

    `results` is a table from `class_results(every_answer=True)`.
    """

    _columns = ("pupil", "item", "answer", "right", "activity", "task", "rule", "reason")
    _made_by = "class_results(every_answer=True)"

    def __init__(self, results: pd.DataFrame | None = None, *, most: int = 8, **traits: Any) -> None:
        if type(most) is not int or most < 1:
            raise BadInput(f"most must be a whole number from 1, not {quoted(most)}.")
        self._most = most
        super().__init__(results=results, **traits)

    def render(self) -> h.Node:
        mistakes, rules = defaultdict[object, dict[str, Any]](dict), defaultdict[str, set[str]](set)
        for row in self._rows():
            if row.answer and not row.right:
                kind = (row.rule, row.reason) if row.answer == ILLEGAL else sameness(row.answer)
                mistakes[row.item, kind, row.answer == OWN_WORDS and row.pupil].setdefault(row.pupil, row)
                rules[row.rule].add(row.pupil)
        commonest = sorted(mistakes.values(), key=len, reverse=True)[: self._most]
        missed = sorted(filter(_is_known, rules), key=lambda rule: -len(rules[rule]))[:3]
        return h.section(".class-results.wrong-answers.stack")[
            # In Practice no two pupils have the same problem, so only the rules show what is common.
            len(mistakes) > self._most
            and bool(missed)
            and h.div(".most-missed")[
                h.h2["The rules most missed"],
                (h.p[h.b[counted(len(rules[rule]), "pupil")], ": ", _rule(rule)] for rule in missed),
            ],
            h.h2["The commonest wrong answers"],
            h.ol[map(_mistake, commonest)] if commonest else h.p(".muted")["None so far."],
        ]


def _mistake(by_pupil: dict[str, Any]) -> h.Node:
    row = next(iter(by_pupil.values()))
    place = row.item.removeprefix(f"{row.activity}, ")
    return h.li[
        h.div(".how-many")[h.b[len(by_pupil)], " pupil" if len(by_pupil) == 1 else " pupils"],
        h.div[
            h.p(".small.muted")[place if row.task in place else f"{place[:1].upper()}{place[1:]}: {row.task}"],
            h.p[h.b["✗ ", h.bdi[row.answer]]],
            row.reason and h.p(".reason")[row.reason],
            _is_known(row.rule) and h.p(".small")[_rule(row.rule)],
        ],
    ]


def _is_known(rule: str) -> bool:
    """A teacher's own expansion may have rules that this page hasn't loaded."""
    return rule in catalogue.all_rules()


def _rule(rule: str) -> h.Node:
    return [catalogue.rule(rule).title, " ", kit.citation(rule)]

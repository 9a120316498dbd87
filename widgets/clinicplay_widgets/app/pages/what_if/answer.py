"""An answer as the page has it: kept in the browser, and marked if it is not the answer to the form."""

import htpy as h
import pandas as pd

from clinicplay.simulation.results import Results
from clinicplay_widgets.app.pages.what_if.findings import Findings
from clinicplay_widgets.components.what_if.answer import Answer, Choices
from clinicplay_widgets.components.what_if.playing import standing
from clinicplay_widgets.runtime import kit


class KeptAnswer:
    def __init__(self, findings: Findings, results: Results | None, choices: Choices) -> None:
        """There are no `results` if the browser couldn't keep them."""
        self.findings = findings
        self.results = results
        self._summary = findings.summary()
        self._answer = Answer(self._summary, findings.remarks(), results, choices)

    def render(self, question: str, *, is_running: bool) -> h.Node:
        findings, origin, kept = self.findings, None, None
        if not findings.conditions:
            origin = (
                "From an earlier version, which didn’t record the house rules and expansions. Run it again for those."
            )
        elif findings.question is None:
            origin = "These results are from a file. They are not the answer to the form."
        elif findings.question != question:
            origin = "The form has changed since these games were played. Press Run to answer it as it is now."
        if findings.conditions and findings.study is None:
            kept = "These are too many games for the browser to keep, so "
            kept += "download the study before you leave." if self.results else "only the table is left of them."
        return [
            origin and kit.notice(origin, "warning"),
            standing(is_short=findings.cancelled, is_running=is_running),
            kept and kit.notice(kept),
            self._answer.render(with_figure=True),
        ]

    def table(self) -> pd.DataFrame:
        """With what each row was run under."""
        table = self._summary.table.assign(changes="; ".join(self.findings.changes))
        rows = self.findings.conditions_by_row or [{"house_rules": "not recorded"}] * len(table)
        return pd.concat([table, pd.DataFrame(rows)], axis=1)

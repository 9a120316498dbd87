"""The results of a run: in a sentence, a figure and a table, and as CSV."""

import re
from typing import Any, Literal

import htpy as h
import pandas as pd

from clinicplay.core.seats import seat_title
from clinicplay.core.words import capitalised
from clinicplay.simulation import study_file
from clinicplay.simulation.conditions import key_title, value_title
from clinicplay.simulation.figures import SCORE_TITLES, effects_height, results_figure
from clinicplay.simulation.results import Results, csv_text
from clinicplay.simulation.study import VARIANT
from clinicplay_widgets.app.pages.what_if.findings import Findings
from clinicplay_widgets.app.pages.what_if.question import AFTER
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.components.estimates import with_interval
from clinicplay_widgets.runtime import figure, kit

Row = dict[Any, Any]


class Answer:
    def __init__(self, app: Shell, findings: Findings, results: Results | None, former: "Answer | None" = None) -> None:
        """There are no `results` if the browser couldn't keep them. The tabs stay as the `former` answer had them."""
        self.findings = findings
        self.results = results
        self._app = app
        self._summary = findings.summary()
        self._seats = list(dict.fromkeys(self._summary.table["seat"]))
        self._has_scores = findings.game != "eye-spy"
        self._measure: Literal["wins", "score"] = "score" if findings.game == "clinic" else "wins"
        """Clinic's seats are alike, so a change of rule shows in the scores."""
        self._seat: str = former._seat if former and former._seat in self._seats else self._seats[0]
        if former:
            self._measure = former._measure

    def render(self, question: str, *, is_running: bool) -> h.Node:
        findings, keys, rows = self.findings, self.findings.keys, self._summary.table.to_dict("records")
        measures = {"wins": "Win rate", "score": SCORE_TITLES[findings.game]}
        seats = {seat: capitalised(seat_title(seat)) for seat in self._seats}
        changed = [row for row in rows if pd.notna(row.get("win_change")) and not findings.is_unaltered]
        is_grid = len(keys) > 1
        if is_grid:
            rows = [row for row in rows if row["seat"] == self._seat]
        seat = self._seat if is_grid else None
        return [
            self._standing(question, is_running=is_running),
            bool(findings.changes) and h.ul[(h.li[change] for change in findings.changes)],
            [self._note(note) for note in findings.notes],
            h.div(".verdicts")[(h.p[self._verdict(row)] for row in changed)],
            self._has_scores and kit.tabs(measures, self._measure, self._set_measure, "Measure"),
            is_grid and kit.tabs(seats, self._seat, self._set_seat, "Seat"),
            figure(
                "what-if",
                lambda: results_figure(self._summary, self._measure, seat),
                key=(str(findings.numbers), str(findings.labels), findings.caption, self._measure, seat),
                label=f"{measures[self._measure]}, as in the table below",
                height=self._figure_height(),
            ),
            self._table(rows),
            h.p(".small.muted")[
                f"{findings.caption}, in brackets. These are estimates of how these bots fare: people may do otherwise."
            ],
        ]

    def _figure_height(self) -> int:
        summary = self._summary
        if summary.effects is not None:
            return effects_height(summary.effects)
        return max(380, 170 + 75 * summary.table[summary.keys[1]].nunique()) if len(summary.keys) == 2 else 380

    def downloads(self) -> h.Node:
        results = self.results
        return [
            kit.button("Download the table (CSV)", self._download, "table"),
            results is not None
            and [
                kit.button("Download every game (CSV)", self._download, "games"),
                bool(results.study.games.usage) and kit.button("Download what was used (CSV)", self._download, "usage"),
                kit.button("Download the study", self._download_study, results),
            ],
        ]

    def _standing(self, question: str, *, is_running: bool) -> h.Node:
        """How these results stand to the form, and to a reload."""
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
            findings.cancelled and is_running and kit.notice("Still playing. These are the games so far."),
            findings.cancelled
            and not is_running
            and kit.notice("Stopped early. These are the games that were finished.", "warning"),
            kept and kit.notice(kept),
            h.p(".conditions")[[h.span[line, " "] for line in findings.conditions]],
        ]

    def _note(self, note: str) -> h.Node:
        if "altered no game" not in note:
            return h.p(".small")[note]
        settings = self._summary.settings
        spoken = re.sub(r"(?<=^Changing )\w+", lambda key: f"“{key_title(settings, key[0])}”", note)
        return kit.notice(spoken.replace(f"“{AFTER}”", "This change", 1), "warning")

    def _verdict(self, row: Row) -> h.Node:
        who = capitalised(seat_title(row["seat"]))
        who = who if row[VARIANT] == AFTER else f"With “{row[VARIANT]}”, {seat_title(row['seat'])}"
        if self._measure == "wins":
            value, low, high = (100 * row[f"win_change{end}"] for end in ("", "_low", "_high"))
            what, news = "win rate", f"wins {'more' if value > 0 else 'less'} often"
            amount = [with_interval(value, low, high, "+.1f"), " percentage points"]
        else:
            value, low, high = (row[f"score_change{end}"] for end in ("", "_low", "_high"))
            what, news = "score", f"scores {'more' if value > 0 else 'less'}"
            amount = [with_interval(value, low, high, "+.2f")]
        return [
            h.strong[f"{who}: no clear change in {what}" if low <= 0 <= high else f"{who} {news}"],
            ", ",
            amount,
            ".",
        ]

    def _table(self, rows: list[Row]) -> h.Node:
        keys, settings = self.findings.keys, self._summary.settings
        shows_wins = self._measure == "wins"
        # A grid's table is of one seat, and few games have draws: a phone has no room for idle columns.
        shows_seat, shows_draws = len(keys) < 2, any(row["draws"] for row in rows)
        headings = [*(key_title(settings, key) for key in keys), *["Seat"] * shows_seat]
        numbers = ["Win rate" if shows_wins else "Score", *["Draws"] * shows_draws]
        cells = (
            [
                *(value_title(settings, key, row[key]) for key in keys),
                *[h.span(".seat")[capitalised(seat_title(row["seat"]))]] * shows_seat,
                with_interval(row["win_rate"], row["low"], row["high"], ".1%")
                if shows_wins
                else with_interval(row["mean_score"], row["score_low"], row["score_high"], ".2f"),
                *[f"{row['draws']:,}"] * shows_draws,
            ]
            for row in rows
        )
        return kit.data_table("Results", headings + numbers, cells, numbers=(len(headings), len(headings) + 1))

    def _set_measure(self, measure: Literal["wins", "score"]) -> None:
        self._measure = measure

    def _set_seat(self, seat: str) -> None:
        self._seat = seat

    def _download(self, part: Literal["table", "games", "usage"]) -> None:
        if self.results and part != "table":
            table = self.results.with_conditions(part)
        else:
            table = self._summary.table.assign(changes="; ".join(self.findings.changes))
            rows = self.findings.conditions_by_row or [{"house_rules": "not recorded"}] * len(table)
            table = pd.concat([table, pd.DataFrame(rows)], axis=1)
        self._app.download(f"what-if-{self.findings.game}-{part}.csv", csv_text(table), "text/csv")

    def _download_study(self, results: Results) -> None:
        name = f"what-if-{self.findings.game}-study.json"
        self._app.download(name, study_file.text_of(results.study), "application/json")

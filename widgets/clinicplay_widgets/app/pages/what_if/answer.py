"""The results of a run: in a sentence, a figure and a table, and as CSV."""

import re
from itertools import chain
from typing import Any, Literal

import htpy as h
import pandas as pd

from clinicplay.core.seats import seat_title
from clinicplay.core.spreadsheets import write_rows
from clinicplay.core.words import capitalised
from clinicplay.simulation.figures import SCORE_TITLES, key_title, results_figure, value_title
from clinicplay.simulation.results import VARIANT, Results
from clinicplay_widgets.app.pages.what_if.findings import Findings
from clinicplay_widgets.app.pages.what_if.question import AFTER
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.components.estimates import with_interval
from clinicplay_widgets.runtime import figure, kit

Row = dict[Any, Any]


class Answer:
    def __init__(self, app: Shell, findings: Findings, results: Results | None = None) -> None:
        """After a reload there are only the `findings`."""
        self.findings = findings
        self.results = results
        self._app = app
        self._summary = findings.summary()
        self._seats = list(dict.fromkeys(self._summary.table["seat"]))
        self._has_scores = findings.game != "eye-spy"
        self._measure: Literal["wins", "score"] = "score" if findings.game == "clinic" else "wins"
        """Clinic's seats are alike, so a change of rule shows in the scores."""
        self._seat = self._seats[0]

    def render(self) -> h.Node:
        findings, keys, rows = self.findings, self.findings.keys, self._summary.table.to_dict("records")
        measures = {"wins": "Win rate", "score": SCORE_TITLES[findings.game]}
        seats = {seat: capitalised(seat_title(seat)) for seat in self._seats}
        changed = [row for row in rows if row.get(VARIANT) == AFTER and not findings.is_unaltered]
        is_grid = len(keys) == 2
        if is_grid:
            rows = [row for row in rows if row["seat"] == self._seat]
        seat = self._seat if is_grid else None
        return [
            findings.cancelled and kit.notice("Stopped early. These are the games that were finished.", "warning"),
            bool(findings.changes) and h.ul[(h.li[change] for change in findings.changes)],
            [self._note(note) for note in findings.notes],
            h.div(".verdicts")[(h.p[self._verdict(row)] for row in changed)],
            self._has_scores and kit.tabs(measures, self._measure, self._set_measure, "Measure"),
            is_grid and kit.tabs(seats, self._seat, self._set_seat, "Seat"),
            figure(
                "what-if",
                lambda: results_figure(self._summary, self._measure, seat),
                key=(str(findings), self._measure, seat),
                label=f"{measures[self._measure]}, as in the table below",
                height=max(380, 170 + 75 * len({row[keys[1]] for row in rows})) if is_grid else 380,
            ),
            self._table(rows),
            h.p(".small.muted")[
                f"{findings.caption}, in brackets. These are estimates of how these bots fare: people may do otherwise."
            ],
            h.div(".row")[
                kit.button("Download the table (CSV)", self._download, "table"),
                kit.button("Download every game (CSV)", self._download, "games")
                if self.results
                else h.span(".small.muted")["Kept from your last visit. Run it again to download every game."],
            ],
        ]

    def _note(self, note: str) -> h.Node:
        if "altered no game" not in note:
            return h.p(".small")[note]
        settings = self._summary.settings
        spoken = re.sub(r"(?<=^Changing )\w+", lambda key: f"“{key_title(settings, key[0])}”", note)
        return kit.notice(spoken.replace(f"“{AFTER}”", "This change", 1), "warning")

    def _verdict(self, row: Row) -> h.Node:
        who = capitalised(seat_title(row["seat"]))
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

    def _download(self, part: Literal["table", "games"]) -> None:
        table = self._summary.table.assign(changes="; ".join(self.findings.changes))
        if self.results and part == "games":
            table = self.results.games
        self._app.download(f"what-if-{self.findings.game}-{part}.csv", _as_csv(table), "text/csv")


def _as_csv(table: pd.DataFrame) -> str:
    cells = table.astype(object).where(table.notna(), "") if table.isna().any(axis=None) else table
    return write_rows(chain([table.columns], cells.itertuples(index=False)))

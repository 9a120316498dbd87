"""The ledger of Business and Admin, stepped a line at a time, and the final scores."""

from collections.abc import Sequence
from itertools import groupby

import htpy as h

from clinicplay.clinic.model.people import Line
from clinicplay.clinic.rules.expenses import total
from clinicplay.core.seats import seat_title
from clinicplay.core.view import View
from clinicplay.core.words import capitalised, with_minus
from clinicplay.pictures import clinic as pictures
from clinicplay.pictures.clinic.ledger import Entry
from clinicplay.pictures.clinic.marks import Names
from clinicplay.pictures.clinic.plots import in_order, score_sources
from clinicplay_widgets.components.table.log import change_title
from clinicplay_widgets.runtime import kit

_UNITS = {"time": "Time", "popularity": "Pop."}


def dollars(amount: int) -> str:
    return f"{'−' * (amount < 0)}${abs(amount)}"


def lines_table(lines: Sequence[Line], title: str) -> h.Node:
    rows = (
        h.tr[h.td[capitalised(line.what), " ", kit.citation(line.rule, line.mark)], h.td[dollars(line.amount)]]
        for line in lines
    )
    return [h.p(".cl-sum")[title, h.b[dollars(total(lines))]], h.table(".cl-ledger")[h.tbody[rows]]]


def ledger_table(entries: Sequence[Entry], money: int, names: Names, *, marks_last: bool = False) -> h.Element:
    """`money` is what the player had before the first line."""
    rows = []
    for phase, group in groupby(entries, key=lambda entry: entry.phase):
        rows.append(h.tr[h.th(colspan=2, scope="colgroup")[phase]])
        for entry in group:
            event = entry.event
            money += event.changes.get("money", 0)
            rows.append(
                h.tr(aria_current=marks_last and entry is entries[-1] and "step")[
                    h.td[event.sentence(names), " ", kit.citation(event.rule, event.provenance)],
                    h.td[
                        (h.b[change_title(what, amount, _UNITS)] for what, amount in event.changes.items()),
                        "money" in event.changes and h.small[f"has ${money}"],
                    ],
                ]
            )
    return h.table(".cl-ledger")[h.tbody[rows]]


class Ledger:
    """The lines that the engine has just played, uncovered one at a time from the first that is news."""

    def __init__(self, entries: Sequence[Entry], money_now: int, first_news: str) -> None:
        self._entries = entries
        self._money = money_now - sum(entry.event.changes.get("money", 0) for entry in entries)
        phases = [entry.phase for entry in entries]
        self._shown = phases.index(first_news) + 1 if first_news in phases else len(entries)
        self._is_stepped = self._shown < len(entries)
        self.is_open = bool(entries)

    def render(self, names: Names, *, can_close: bool) -> h.Node:
        entries, left = self._entries, len(self._entries) - self._shown
        table = ledger_table(entries[: self._shown], self._money, names, marks_last=True)
        return pictures.section(
            "ledger",
            f"Ledger of round {entries[0].round}",
            f"line {self._shown} of {len(entries)}",
            h.div(".row")[
                self._is_stepped and kit.button("Next line", self._show, 1, repeat=True, disabled=not left),
                self._is_stepped
                and kit.button("All", self._show, len(entries), disabled=not left, aria_label="Show all lines"),
                can_close and kit.button("Close", self._close, quiet=True),
            ],
            h.div(".cl-roll", tabindex="0", role="log", aria_label="The ledger")[table],
        )

    def _show(self, more: int) -> None:
        self._shown = min(len(self._entries), self._shown + more)

    def _close(self) -> None:
        self.is_open = False


def final_scores(view: View, names: Names) -> h.Element:
    scores, winners = view.state.scores(), view.state.winners()
    seats = sorted(scores, key=lambda seat: (seat not in winners, -scores[seat]))
    sources = {seat: score_sources(view, seat) for seat in seats}
    heads = (
        h.th(scope="col", style=f"--seat:var(--{seat})", title=seat_title(seat, names))[
            h.i(".cl-disc", role="img", aria_label=seat_title(seat, names))[seat[1]]
        ]
        for seat in seats
    )
    rows = (
        h.tr[h.th(scope="row")[source], (h.td[with_minus(sources[seat].get(source, 0))] for seat in seats)]
        for source in in_order(source for parts in sources.values() for source in parts)
    )
    totals = h.tr[h.th(scope="row")["Popularity"], (h.td["★" * (s in winners), with_minus(scores[s])] for s in seats)]
    table = h.table(".cl-scores")[h.thead[h.tr[h.td, heads]], h.tbody[rows], h.tfoot[totals]]
    aside = len(seats) > 1 and ("★ marks the winner" if winners else "nobody wins")
    return pictures.section("scores", "Final scores", aside, _solo_result(view, names), table)


def _solo_result(view: View, names: Names) -> h.Node:
    """What the engine said of the goal and the title."""
    told = [event for event in view.log if event.rule in ("SCORE-8", "SCORE-9")][-2:]
    titles = (h.p(".cl-title")[capitalised(event.facts["title"])] for event in told if "title" in event.facts)
    return [titles, (h.p(".small")[event.sentence(names), " ", kit.citation(event.rule, event.mark)] for event in told)]

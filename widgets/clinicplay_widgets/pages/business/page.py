"""The Business calculator: a sketch of a clinic at a real table, and its account for the round."""

from collections.abc import Iterable
from typing import cast

import htpy as h

from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.described import DOOR, ELSEWHERE, GUESSED_STEPS, Sketch, state_of
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.core.errors import BadInput, IllegalMove
from clinicplay.core.files import validated
from clinicplay.core.moves import DONE, Move
from clinicplay.solvers.clinic.business import Account, Choices, Entry, do_business
from clinicplay_widgets.components import counters
from clinicplay_widgets.components.counters import signed, stepper
from clinicplay_widgets.pages.business.form import Content, Form
from clinicplay_widgets.shell import Job, Page, Shell, href, kit, region

_KEY = "business"
_NOT_PROVEN = "There are too many ways to try them all. This care is legal, but better may exist."
Question = tuple[Sketch, ClinicRules, Choices]


class BusinessPage(Page):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        try:
            self._sketch = validated(Sketch, app.storage.get(_KEY, {}))
        except BadInput:
            self._sketch = Sketch()
        self._form = Form(lambda: self._sketch, self._change)
        self._choices = Choices()
        self._before_clearing: Sketch | None = None
        self._state: ClinicState | None = None
        self._fault = ""
        self._account: Account | None = None
        self._job: Job | None = None

    @property
    def _question(self) -> Question:
        return self._sketch, cast(ClinicRules, self.app.rules.of("clinic")), self._choices

    def open(self, query: dict[str, str]) -> None:
        """The rule set may have changed since the last visit."""
        self._choices = Choices()
        self._reckon()

    def render(self) -> h.Node:
        clear = kit.button("Clear", self._clear)
        if self._before_clearing:
            clear = kit.button("Bring it back", self._change, self._before_clearing.model_dump())
        return h.div(".stack.business")[
            counters.stylesheets(),
            kit.heading("Business calculator", "Enter each room with a patient in it.", clear),
            h.div(".with-side")[
                h.div(".stack")[region("sketch", lambda: self._form.render(self._state))],
                h.div("#account.stack", tabindex="-1", aria_busy=str(self._is_working).lower())[self._result()],
            ],
            self._summary(),
        ]

    @property
    def _is_working(self) -> bool:
        return bool(self._job and self._job.running)

    @property
    def _is_empty(self) -> bool:
        sketch = self._sketch
        return not (sketch.elsewhere or sketch.stocking_orderlies or any(room.people for room in sketch.rooms))

    def _change(self, content: Content) -> None:
        sketch = validated(Sketch, content)
        # A sketch that a new rule set has made illegal must be mendable, one tap at a time.
        if not self._fault:
            state_of(sketch, self._question[1])
        self._sketch, self._choices, self._before_clearing = sketch, Choices(), None
        self._keep()

    def _keep(self) -> None:
        self.app.storage.set(_KEY, self._sketch.model_dump(mode="json"))
        self._reckon()

    def _clear(self) -> None:
        before = self._sketch
        self._change({})
        self._before_clearing = before

    def _reckon(self) -> None:
        """One search at a time: taps that come meanwhile are answered together when it ends."""
        question = self._question
        try:
            self._state, self._fault = state_of(*question[:2]), ""
        except BadInput as error:
            self._state, self._account = None, None
            self._fault = error.reason if isinstance(error, IllegalMove) else str(error)
            return

        def done(account: Account) -> None:
            if question == self._question and not (self._job and self._job.cancelled):
                self._account = account
            else:
                self._reckon()

        if self._job and self._job.running:
            self._job.cancel()
        else:
            self._job = self.app.start(lambda job: do_business(*question, lambda: job.cancelled), done)

    def _summary(self) -> h.Node:
        if (account := self._account) is None or self._is_empty:
            return None
        figures = {"Income": f"${account.income}"}
        if account.dismissals:
            figures["Salaries"] = "Can’t pay" if self._sketch.savings else "Enter savings"
        else:
            figures |= {"Expenses": f"${account.spent}", "Popularity": signed(account.popularity)}
        return h.div(".summary", aria_busy=str(self._is_working).lower())[
            (h.span[h.small[name], h.b[value]] for name, value in figures.items()),
            kit.button("Details", self.app.focus, "#account"),
        ]

    def _result(self) -> h.Node:
        if self._fault:
            return kit.notice(f"This clinic can’t stand as it is. {self._fault}", "warning")
        if self._is_empty:
            return kit.panel("Your account", h.p(".muted")["Add the people to a room, and it is worked out here."])
        if (account := self._account) is None:
            return h.p(".muted")["Working it out…"]
        is_short = bool(account.dismissals) or any(entry.popularity for entry in account.expenses)
        return [
            kit.panel(
                "Patient Care",
                not account.is_best and kit.notice(_NOT_PROVEN, "warning"),
                _lines(account.care) if account.care else h.p(".muted")["Nobody is treated."],
                _total("Income", f"${account.income}" + (f", for {account.time} Time" if account.time else "")),
                self._walks(account),
                bool(account.untreated) and [h.h3["Left untreated"], _lines(account.untreated)],
                self._other_care(account),
            ),
            kit.panel(
                "Expenses",
                is_short and not self._sketch.savings and kit.notice("Have you entered your savings? They are $0."),
                _lines(account.expenses),
                self._dismissals(account) if account.dismissals else _total("Expenses", f"${account.spent}"),
                bool(self._choices.dismissals) and kit.button("Dismiss someone else", self._keep_staff),
            ),
            not account.dismissals and self._purchase(account),
            h.p(".small.muted")[
                "Rooms are taken to work, and cars and Popularity-track Elders are left to you. Some values are "
                "assumed: check them against your box on the ",
                h.a(href=href("rule-set"))["Rule set page"],
                ".",
            ],
        ]

    def _walks(self, account: Account) -> h.Node:
        known = self._sketch.steps

        def walk(name: str) -> h.Element:
            label = f"Steps from {name}".replace(ELSEWHERE, "where the Assistant is")
            label = label.replace(f"to {DOOR}", "out onto the nearest entrance")
            shown = h.span[label, name not in known and h.small["A guess: count them on your board"]]
            steps, least = known.get(name, GUESSED_STEPS), int(name.endswith(DOOR))
            return stepper(label, steps, self._lengthen, name, least=least, most=99, shown=shown)

        has_pills = "little-blue-pills" in self._sketch.expansions
        return (
            bool(account.walks)
            and h.div(".notice.stack")[
                map(walk, dict.fromkeys([*account.walks, *known])),
                h.small[
                    "A conveyor ride is no step.", has_pills and " A blue capsule reached on the way isn’t counted."
                ],
            ]
        )

    def _other_care(self, account: Account) -> h.Node:
        chosen = self._choices.care
        options = [
            h.li[kit.button(entry.text, self._choose, move), kit.citation(entry.rule)]
            for move, entry in account.possible.items()
        ]
        return (
            bool(options or chosen)
            and h.details(data_key="other care")[
                h.summary["Every possible treatment: choose your own"],
                h.div(".stack")[
                    h.p(".small.muted")[
                        "The calculator aims for the Addict’s cure if it is possible, then for the most income. "
                        "What you choose here is done first, and the rest is worked out again."
                    ],
                    h.ul(".options")[options],
                    h.div(".row")[
                        DONE not in chosen and kit.button("Treat nobody else", self._choose, DONE),
                        bool(chosen) and kit.button("Back to the best care", self._decide, Choices()),
                    ],
                ],
            ]
        )

    def _dismissals(self, account: Account) -> h.Node:
        return [
            kit.notice(["The salaries can’t be paid, so someone must go. ", kit.citation("PAY-7")], "warning"),
            h.div(".row")[(kit.button(label, self._dismiss, move) for move, label in account.dismissals.items())],
        ]

    def _purchase(self, account: Account) -> h.Element:
        shown = h.span["Popularity to buy", h.small[f"{account.most_points} at most: savings can’t buy it"]]
        return kit.panel(
            "Popularity",
            stepper("Popularity to buy", account.points, self._buy, most=account.most_points, shown=shown),
            _lines(account.purchase),
            _total("Popularity this Business", signed(account.popularity)),
            _total("Savings afterwards", f"${account.savings}"),
        )

    def _decide(self, choices: Choices) -> None:
        self._choices = choices
        self._reckon()

    def _choose(self, move: Move) -> None:
        # While the search runs, the moves on show belong to the account before.
        if not self._is_working:
            self._decide(Choices((*self._choices.care, move)))

    def _dismiss(self, move: Move) -> None:
        if not self._is_working:
            self._decide(self._choices._replace(dismissals=(*self._choices.dismissals, move)))

    def _keep_staff(self) -> None:
        self._decide(Choices(self._choices.care))

    def _buy(self, by: int) -> None:
        assert self._account is not None
        points = self._account.points if self._choices.points is None else self._choices.points
        self._decide(self._choices._replace(points=max(0, min(self._account.most_points, points + by))))

    def _lengthen(self, walk: str, by: int) -> None:
        steps = self._sketch.steps
        changed = steps | {walk: steps.get(walk, GUESSED_STEPS) + by}
        self._sketch = validated(Sketch, self._sketch.model_dump() | {"steps": changed})
        self._keep()


def _lines(entries: Iterable[Entry]) -> h.Element:
    def amounts(entry: Entry) -> list[h.Element]:
        written = [
            entry.money and signed(entry.money, "$"),
            entry.time and f"{signed(entry.time)} Time",
            entry.popularity and f"{signed(entry.popularity)} Pop.",
        ]
        return [h.b[text] for text in written if text]

    return h.ul(".lines")[(h.li[h.span[e.text, " ", kit.citation(e.rule)], h.span[amounts(e)]] for e in entries)]


def _total(name: str, value: str) -> h.Element:
    return h.p(".row.spread.total")[h.b[name], h.b[value]]

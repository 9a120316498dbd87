"""The Business calculator: a sketch of a clinic at a real table, and its account for the round."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, NamedTuple, cast

import htpy as h
from pydantic import BaseModel, Field

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.described import DOOR, GUESSED_STEPS, Sketch, key_title, state_of, walk_name
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.core.errors import BadInput, IllegalMove
from clinicplay.core.files import validated
from clinicplay.core.moves import DONE, Move
from clinicplay.core.words import capitalised
from clinicplay.solvers.clinic.business import (
    Account,
    Choices,
    Entry,
    Untreated,
    do_business,
    keys_of,
    shared_keys,
    sketch_after_move,
)
from clinicplay.solvers.clinic.old_sketches import stored_sketch
from clinicplay_widgets.app.from_my_table import entered_clinic, players_of, state_of_table
from clinicplay_widgets.app.page import Page
from clinicplay_widgets.app.pages.business.form import Content, Form, always_there
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.components import counters
from clinicplay_widgets.components.counters import signed, stepper
from clinicplay_widgets.runtime import Job, href, kit, on_input, region

_KEY, _CHOICES_KEY = "business", "business-choices"
_NOT_PROVEN = "There are too many ways to try them all. This care is legal, but better may exist."
Question = tuple[Sketch, ClinicRules, Choices]


class _StoredChoices(BaseModel):
    care: list[Annotated[list[str], Field(min_length=1)]] = []
    points: Annotated[int, Field(ge=0)] | None = None


class _Removal(NamedTuple):
    """What was said of a tap that took entries away, and how things stood before it."""

    text: str
    sketch: Sketch
    choices: Choices


class BusinessPage(Page):
    follows = (_KEY,)

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._read()
        self._form = Form(lambda: self._sketch, self._change, self._remove_room, self._take_away)
        self._state: ClinicState | None = None
        self._fault = ""
        self._account: Account | None = None
        self._job: Job | None = None

    def _read(self) -> None:
        self._sketch, self._choices = Sketch(), Choices()
        self._removal: _Removal | None = None
        with suppress(BadInput):
            self._sketch = stored_sketch(self.app.storage.get(_KEY, {}))
            stored = validated(_StoredChoices, self.app.storage.get(_CHOICES_KEY, {}))
            self._choices = Choices(tuple(map(Move, stored.care)), stored.points)

    def reread(self) -> None:
        self._read()
        self._reckon()

    @property
    def _question(self) -> Question:
        return self._sketch, cast(ClinicRules, self.app.rules.of("clinic")), self._choices

    def open(self, query: dict[str, str]) -> None:
        """The rule set may have changed since the last visit."""
        self._reckon()

    def render(self) -> h.Node:
        return h.div(".stack.business")[
            counters.stylesheets(),
            kit.heading(
                "Business calculator", "Enter each room with a patient in it.", kit.button("Clear", self._clear)
            ),
            self._offer_my_table(),
            h.div(".with-side")[
                h.div(".stack")[region("sketch", lambda: self._form.render(self._state))],
                h.div("#account.stack", tabindex="-1", aria_busy=str(self._is_working).lower())[self._result()],
            ],
            h.div(".foot")[self._way_back(), self._summary()],
        ]

    def _offer_my_table(self) -> h.Node:
        if (version := entered_clinic(self.app)) is None:
            return None
        buttons = (
            kit.button(who, self._fill_from_my_table, seat, aria_label=f"Fill from my table: {who}")
            for seat, who in players_of(version).items()
        )
        return h.div(".row")[h.span["Fill from ", h.a(href=href("clinic", table="mine"))["my table"], ":"], buttons]

    def _fill_from_my_table(self, seat: str) -> None:
        if version := entered_clinic(self.app):
            sketch = sketch_after_move(state_of_table(version, after_move_of=seat), seat)
            said = f"This is the clinic of {players_of(version)[seat]}, with everyone where they stand."
            self._take_away(said, sketch.model_dump(), Choices())
            self.app.reset_fields()

    @property
    def _is_working(self) -> bool:
        return bool(self._job and self._job.running)

    @property
    def _is_empty(self) -> bool:
        sketch = self._sketch
        others = set(sketch.elsewhere) - set(always_there(sketch.expansions))
        return not (others or sketch.stocking_orderlies or any(room.people for room in sketch.rooms))

    def _change(self, content: Content, choices: Choices | None = None) -> None:
        sketch = validated(Sketch, content)
        # A sketch that a new rule set has made illegal must be mendable, one tap at a time.
        if not self._fault:
            state_of(sketch, self._question[1])
        self._keep(sketch, choices or self._choices)

    def _keep(self, sketch: Sketch, choices: Choices) -> None:
        self._sketch, self._choices, self._removal = sketch, choices, None
        self.app.storage.set(_KEY, sketch.model_dump(mode="json"))
        self.app.storage.set(_CHOICES_KEY, choices._asdict())
        self._reckon()

    def _take_away(self, text: str, content: Content, choices: Choices | None = None) -> None:
        removal = _Removal(text, self._sketch, self._choices)
        self._change(content, choices)
        self._removal = removal

    def _way_back(self) -> h.Node:
        if (removal := self._removal) is None:
            return None
        back = kit.button("Bring it back", self._keep, removal.sketch, removal.choices)
        return h.div(".notice.info", role="status")[h.span[removal.text], back]

    def _clear(self) -> None:
        """The game goes on, so its expansions, its number of players and its main board stay."""
        sketch = self._sketch
        keys, elsewhere = shared_keys(sketch, self._question[1]), tuple(always_there(sketch.expansions))
        empty = Sketch(expansions=sketch.expansions, players=sketch.players, elsewhere=elsewhere, keys=keys)
        if empty != sketch:
            self._take_away(
                " ".join(["The clinic is cleared.", *self._left_alone(empty)]), empty.model_dump(), Choices()
            )
        self.app.reset_fields()

    def _left_alone(self, empty: Sketch) -> Iterable[str]:
        """What the care on show would use up of the main board. Only the player knows whether it was given."""
        if self._account is None or self._is_working or self._state is None:
            return
        rules = self._question[1]
        before = keys_of(state_of(empty, rules))
        after = shared_keys(empty.model_copy(update={"keys": self._account.keys}), rules)
        for name in empty.expansions:
            for key, info in EXPANSIONS[name].position_keys.model_fields.items():
                if isinstance(left := after.get(key), int) and left != before.get(key, left):
                    yield f"{key_title(key, info)}: still {before[key]}. If you gave that care, make it {left}."

    def _remove_room(self, index: int) -> None:
        """The rooms after it change their letters, in the walks and the chosen care too."""
        sketch, names = self._sketch, list(self._sketch.named_rooms())
        gone, renamed = names[index], dict(zip(names[index + 1 :], names[index:], strict=False))
        content = sketch.model_dump(mode="json")
        people = content["rooms"].pop(index)["people"]
        content["elsewhere"] += [name for name in people if name in always_there(sketch.expansions)]
        walks = [(name.split(" to "), steps) for name, steps in sketch.steps.items()]
        content["steps"] = {walk_name(*(renamed.get(e, e) for e in ends)): n for ends, n in walks if gone not in ends}
        care = [Move(renamed.get(word, word) for word in move) for move in self._choices.care if gone not in move]
        self._take_away(f"{capitalised(gone)} is removed.", content, self._choices._replace(care=tuple(care)))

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
        if (account := self._account) is None or self._is_empty or self.app.has_refused_field:
            return None
        figures = {
            "Income": f"${account.income}",
            "Paid" if account.is_short else "Expenses": f"${account.spent}",
            "Popularity": signed(account.popularity),
        }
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
        return [
            self.app.has_refused_field and kit.notice("This account leaves out the field that is marked.", "warning"),
            kit.panel(
                "Patient Care",
                self._own_choice(account),
                not account.is_best and kit.notice(_NOT_PROVEN, "warning"),
                _lines(account.care) if account.care else h.p(".muted")["Nobody is treated."],
                _total("Income", f"${account.income}" + (f", for {account.time} Time" if account.time else "")),
                self._walks(account),
                bool(account.untreated) and [h.h3["Left untreated"], h.ul(".lines")[map(_reasons, account.untreated)]],
                self._other_care(account),
            ),
            kit.panel(
                "Expenses",
                account.is_short and self._shortage(),
                _lines(account.expenses),
                _total("Paid" if account.is_short else "Expenses", f"${account.spent}"),
            ),
            self._purchase(account),
            h.p(".small.muted")[
                "Rooms are taken to work. Cars, and whatever lies on the Time and Popularity tracks, are left to you. "
                "It uses the values on the ",
                h.a(href=href("rule-set"))["Rule set page"],
                ".",
            ],
        ]

    def _walks(self, account: Account) -> h.Node:
        known = self._sketch.steps

        def walk(name: str) -> h.Element:
            label = f"Steps from {name}"
            label = label.replace(f"to {DOOR}", "out onto the nearest entrance")
            shown = h.span[label, name not in known and h.small["A guess: count them on your board"]]
            steps, least = known.get(name, GUESSED_STEPS), int(name.endswith(DOOR))
            return stepper(label, steps, self._lengthen, name, least=least, most=99, shown=shown)

        return (
            bool(account.walks)
            and h.div(".notice.stack")[
                map(walk, dict.fromkeys([*account.walks, *known])),
                h.small["A conveyor ride is no step. Count any extra Time on the way as steps."],
            ]
        )

    def _other_care(self, account: Account) -> h.Node:
        chosen = self._choices.care
        options = [
            h.li[kit.button(entry.text, self._choose, move), entry.rule and kit.citation(entry.rule)]
            for move, entry in account.possible.items()
        ]
        return (
            bool(options)
            and h.details(data_key="other care")[
                h.summary["Every possible treatment: choose your own"],
                h.div(".stack")[
                    h.p(".small.muted")[
                        "The calculator aims for any cure that you need to win, then for the most income. "
                        "What you choose here is done first, and the rest is worked out again."
                    ],
                    h.ul(".options")[options],
                    DONE not in chosen and h.div[kit.button("Treat nobody else", self._choose, DONE)],
                ],
            ]
        )

    def _own_choice(self, account: Account) -> h.Node:
        if not self._choices.care:
            return None
        back = kit.button("Back to the best care", self._decide, self._choices._replace(care=()))
        refused = [h.p[f"A choice of yours is left out. {e.text} ", kit.citation(e.rule)] for e in account.refused]
        said = "Only the care that you chose is given." if DONE in self._choices.care else "Your choices come first."
        return kit.notice(h.div(".stack")[refused or h.p[said], h.div[back]], "warning" if refused else "info")

    def _shortage(self) -> h.Node:
        sketch, hint = self._sketch, "It doesn’t fall below 0 for this."
        popularity = "" if sketch.popularity is None else sketch.popularity
        savings = "" if sketch.savings else " Have you entered your savings? They are $0."
        field = kit.number_field("Your Popularity now", popularity, on_input(self._set_popularity), hint=hint)
        said = h.p[f"What you can’t pay costs Popularity.{savings} ", kit.citation("PAY-7")]
        return kit.notice(h.div(".stack")[said, field], "warning")

    def _purchase(self, account: Account) -> h.Element:
        wanted = self._choices.points or 0
        shown = h.span["Popularity to buy", h.small[f"{account.most_points} at most: savings can’t buy it"]]
        return kit.panel(
            "Popularity",
            stepper("Popularity to buy", account.points, self._buy, most=account.most_points, shown=shown),
            wanted > account.points and kit.notice(f"You chose {wanted}, but the income no longer buys so many."),
            _lines(account.purchase),
            _total("Popularity this Business", signed(account.popularity)),
            _total("Savings afterwards", f"${account.savings}"),
        )

    def _decide(self, choices: Choices) -> None:
        self._keep(self._sketch, choices)

    def _choose(self, move: Move) -> None:
        # While the search runs, the moves on show belong to the account before.
        if self._account and not self._is_working:
            self._decide(self._choices._replace(care=(*self._account.chosen, move)))

    def _buy(self, by: int) -> None:
        """Back at the most, it follows the most again."""
        assert self._account is not None
        most, chosen = self._account.most_points, self._choices.points
        points = max(0, (most if chosen is None else min(most, chosen)) + by)
        self._decide(self._choices._replace(points=points if points < most else None))

    def _set_popularity(self, text: str) -> None:
        popularity = kit.whole_number(text, "Your Popularity", -9999, 9999) if text else None
        self._change(self._sketch.model_dump() | {"popularity": popularity})

    def _lengthen(self, walk: str, by: int) -> None:
        steps = self._sketch.steps
        self._change(self._sketch.model_dump() | {"steps": steps | {walk: steps.get(walk, GUESSED_STEPS) + by}})


def _lines(entries: Iterable[Entry]) -> h.Element:
    def amounts(entry: Entry) -> list[h.Element]:
        written = [
            entry.money and signed(entry.money, "$"),
            entry.time and f"{signed(entry.time)} Time",
            entry.popularity and f"{signed(entry.popularity)} Pop.",
        ]
        return [h.b[text] for text in written if text]

    return h.ul(".lines")[
        (h.li[h.span[e.text, " ", kit.citation(e.rule, e.provenance)], h.span[amounts(e)]] for e in entries)
    ]


def _reasons(patient: Untreated) -> h.Element:
    def way(title: str, lacks: list[Entry]) -> h.Node:
        reasons = [h.li[lack.text, " ", kit.citation(lack.rule, lack.provenance)] for lack in lacks]
        return [
            len(patient.reasons) > 1 and h.p(".small.muted")[f"To {title[:1].lower()}{title[1:]}:"],
            h.ul[reasons or h.li["Nothing is lacking for this."]],
        ]

    return h.li(".untreated")[h.p[patient.text], (way(*each) for each in patient.reasons.items())]


def _total(name: str, value: str) -> h.Element:
    return h.p(".row.spread.total")[h.b[name], h.b[value]]

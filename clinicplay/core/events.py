"""Events: what happened, to whom, and under which rule. They become sentences only when shown."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from clinicplay.core import catalogue
from clinicplay.core.provenance import Provenance
from clinicplay.core.seats import Seats, seat_title
from clinicplay.core.words import capitalised, listed

NOTHING: Mapping[str, Any] = MappingProxyType({})


class Event(NamedTuple):
    rule: str
    seat: str | None
    wording: str
    """A format string over `facts` and `{who}`, the seat's name. Users' text goes in the facts, never here."""
    facts: Mapping[str, Any] = NOTHING
    changes: Mapping[str, int] = NOTHING
    """What the seat gained or lost: `money`, `time`, `popularity` or `artifacts`."""
    cover: str | None = None
    """Makes the event the seat's secret: others get this wording, without the facts (or no event, if it is empty)."""
    reveals: bool = False
    """It shows what was hidden from someone, so undoing it is worth a warning. Chance steps needn't say so."""
    mark: Provenance | None = None
    """Set where one number or clause decided, and we are more or less sure of it than of the rule."""
    main: str = ""
    """Set where `rule` is a ruling of ours that decided: the rule that it reads."""

    @property
    def rules(self) -> tuple[str, ...]:
        """Its `rule`, and its `main` one if it has one."""
        return (self.rule, self.main) if self.main else (self.rule,)

    def under(self, ruling: str) -> "Event":
        """This event as one that a ruling decided, if one is named."""
        if not ruling:
            return self
        rule, seat, wording, facts, changes, cover, reveals, _, main = self
        return Event(ruling, seat, wording, facts, changes, cover, reveals, None, main or rule)

    @property
    def provenance(self) -> Provenance:
        return self.mark or catalogue.rule(self.rule).provenance

    def sentence(self, names: Mapping[str, str] | None = None) -> str:
        facts = {name: _spoken(fact, names) for name, fact in self.facts.items()}
        return capitalised(self.wording.format(who=seat_title(self.seat or "", names), **facts), names)

    def __str__(self) -> str:
        return self.sentence()

    def __repr__(self) -> str:
        return f"<{self.rule}: {self}>"


def _spoken(fact: object, names: Mapping[str, str] | None) -> object:
    if isinstance(fact, Seats):
        return listed(seat_title(seat, names) for seat in fact)
    return listed(fact) if type(fact) in (list, tuple) and isinstance(fact, Iterable) else fact


def _covered(event: Event, cover: str) -> Event:
    return Event(event.rule, event.seat, cover, mark=event.mark, main=event.main)


def seen_by(seat: str | None, events: Iterable[Event]) -> list[Event]:
    """The events as a seat saw them; as the public did, for None."""
    return [
        event if event.cover is None or event.seat == seat else _covered(event, event.cover)
        for event in events
        if event.cover != "" or event.seat == seat
    ]

"""A game's events as accounts: each round's Business and Admin."""

from collections.abc import Iterator
from typing import NamedTuple

from clinicplay.core.events import Event
from clinicplay.core.view import View

LEDGER_PHASES = ("Patient Care", "Expenses", "Popularity", "Admin", "Final scoring")
_CARS = ("CAR-1", "CAR-4")


class Entry(NamedTuple):
    round: int
    phase: str
    event: Event


def first_round(view: View) -> int:
    """0 for a game from its setup. One from a position begins later."""
    return view.state.round - sum(event.facts.get("phase") == "Actions" for event in view.log)


def dated(view: View) -> Iterator[Entry]:
    """The events, but for those that announce a phase."""
    number, phase = first_round(view), "Setup"
    for event in view.log:
        if "phase" in event.facts:
            number, phase = event.facts.get("round", number), event.facts["phase"]
        else:
            yield Entry(number, phase, event)


def entries(view: View, number: int, seat: str) -> list[Entry]:
    """One player's lines of a round's Business and Admin, with those that concern the whole table."""
    return [
        entry
        for entry in dated(view)
        if entry.round == number and entry.phase in LEDGER_PHASES
        if entry.event.seat in (seat, None) and entry.event.rules[-1] not in _CARS
    ]

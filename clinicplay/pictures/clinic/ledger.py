"""A game's events as accounts: each round's Business and Admin, and the totals round by round."""

from collections import Counter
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
        if entry.event.seat in (seat, None) and entry.event.rule not in _CARS
    ]


def by_round(view: View, seat: str, what: str, now: int) -> dict[int, int]:
    """Money, Time or Popularity at the start, and after each round so far. Final scoring is left out."""
    gains = Counter[int]()
    for number, phase, event in dated(view):
        if event.seat == seat and phase != "Setup":
            gains[number + (phase == "Final scoring")] += event.changes.get(what, 0)
    return {
        number: now - sum(gain for later, gain in gains.items() if later > number)
        for number in range(max(0, first_round(view) - 1), view.state.round + 1)
    }

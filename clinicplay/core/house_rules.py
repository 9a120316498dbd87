"""What a user's own setting decided is marked as theirs, and not as our ruling or as the rulebook's number."""

from typing import NamedTuple

from clinicplay.core.events import Event
from clinicplay.core.moves import Refusal


class HouseRules(NamedTuple):
    readings: frozenset[str]
    """The rulings that the user reads another way."""
    numbers: frozenset[str]
    """The rules of which the user has changed a number that the rulebook gives."""

    def mark_events(self, log: list[Event], start: int = 0) -> None:
        for index in range(start, len(log)):
            event = log[index]
            if event.mark is None and (event.rule in self.readings or (event.changes and event.rule in self.numbers)):
                log[index] = event._replace(mark="yours")

    def marked(self, refusal: Refusal) -> Refusal:
        return refusal._replace(mark="yours") if refusal.mark is None and refusal.rule in self.readings else refusal

"""One player's board and tracks."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, TypeVar

from clinicplay.clinic.model.grid import SERVICE_AWAITED
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.people import Figure, Role, at, figures_by_name, full_name
from clinicplay.clinic.model.steps import known
from clinicplay.core.moves import Refusal
from clinicplay.core.provenance import Provenance
from clinicplay.core.words import quoted

Part = TypeVar("Part")


class HasParts:
    """Expansions keep their pieces here, each sort in an immutable record that is found by its type."""

    parts: dict[type, Any]

    def part(self, kind: type[Part]) -> Part:
        """The record of this type that was last `put`."""
        try:
            part: Part = self.parts[kind]
        except KeyError:
            raise KeyError(f"no {kind.__name__} has been put here yet. Put the first in set_out.") from None
        return part

    def put(self, part: object) -> None:
        """Keep a record that never changes, such as a named tuple, in place of the last of its type."""
        self.parts = {**self.parts, type(part): part}


class Player(HasParts):
    """Only `people` is changed in place. Money, Time and Popularity change through `ClinicState.adjust` alone."""

    def __init__(self, seat: str, layout: Layout) -> None:
        self.seat = seat
        self.layout = layout
        self.people: list[Figure] = []
        self.cars: tuple[str, ...] = ()
        self.money = self.time = self.popularity = 0
        self.scored_at = 0
        """When the Popularity last changed, for ADMIN-8."""
        self.parts = {}
        self.begin_round()

    def begin_round(self) -> None:
        self.choice: str | None = None
        """The action chosen and not yet revealed."""
        self.actions: tuple[str, ...] = ()
        """The actions revealed this round."""
        self.bought: tuple[str, ...] = ()
        """The kinds of module bought this round."""
        self.income = 0
        """What is left of this round's income. It is part of `money`."""
        self.treated: tuple[Figure, ...] = ()
        """The patient of each treatment this round, as they were before it."""
        self.people = [figure._replace(busy=False) if figure.busy else figure for figure in self.people]

    @property
    def treated_in(self) -> tuple[str, ...]:
        """The room of each treatment this round."""
        return tuple(patient.place for patient in self.treated)

    @property
    def cars_due(self) -> int:
        """How many cars the people account for, had each found a place to park."""
        return sum(figure.role.cars for figure in self.people)

    def copy(self) -> "Player":
        twin = Player.__new__(Player)
        twin.__dict__ = self.__dict__.copy()
        twin.people = self.people[:]
        return twin

    def snapshot(self) -> dict[str, Any]:
        layout = self.layout
        built = (layout.grid.board, sorted(layout.tiles.items()), layout.entrances, layout.conveyors, layout.fittings)
        pieces = {"people": self.people, "treated": self.treated, "parts": list(self.parts.values())}
        return vars(self) | {"layout": built} | {name: repr(value) for name, value in pieces.items()}

    def is_inside(self, figure: Figure) -> bool:
        return figure.place in self.layout.walkable

    def doors_of(self, figure: Figure) -> tuple[str, ...]:
        """HIRE-4: the entrances and helipads that are open to someone outside."""
        doors = self.layout.doors
        # An edit may have taken away all that stood.
        return (figure.doors and _still_standing(doors, figure.doors)) or doors

    def doors_closed_to(self, figure: Figure) -> list[str]:
        """Those that were built after a hire, who still waits, was hired."""
        if not figure.doors or figure.doors == self.layout.doors:
            return []
        return [door for door in self.layout.doors if door not in self.doors_of(figure)]

    def people_in(self, place: str) -> list[Figure]:
        return [figure for figure in self.people if figure.place == place]

    def every(self, role: Role) -> list[Figure]:
        return [figure for figure in self.people if figure.role is role] or _nobody(role)

    def free(self, role: Role, room: str) -> list[Figure]:
        """Those of a role in a room who haven't had their part in this round."""
        return [f for f in self.people if f.role is role and f.place == room and not f.busy] or _nobody(role)

    def rooms_with(self, role: Role) -> dict[tuple[str, str], Figure]:
        """One of each look-alike of a role in each module, by room and name."""
        modules = self.layout.modules
        return {(f.place, self.name_of(f)): f for f in self.every(role) if f.place in modules}

    def name_of(self, figure: Figure) -> str:
        """A patient's name includes its service only where its place doesn't show it."""
        if figure.service and figure.role.has_service and figure.service != self.service_at(figure.place):
            return full_name(figure)
        return figure.name

    def named(self, name: str, place: str) -> Iterator[Figure]:
        return (figure for figure in self.people if figure.place == place and self.name_of(figure) == name)

    def known_place(self, place: str) -> str:
        """A word of a move that must name a place. If it names none, the move is refused."""
        return known(place, "place", self.layout.grid.places)

    def absence(self, name: str, place: str, rule: str) -> Refusal:
        """The refusal of a move that names someone who isn't there."""
        known(name, "figure", figures_by_name())
        there = dict.fromkeys(self.name_of(figure) for figure in self.people_in(self.known_place(place)))
        others = f" There you have: {', '.join(there)}." if there else ""
        return Refusal(rule, f"You have no {name.replace('-', ' ')} {at(place)}.{others.replace('-', ' ')}")

    def money_refusal(self, cost: int, rule: str, mark: Provenance | None = None) -> Refusal | None:
        if cost <= self.money:
            return None
        return Refusal(rule, f"That costs ${cost}, and you have ${self.money}.", mark=mark)

    def service_at(self, place: str) -> str:
        return SERVICE_AWAITED.get(place) or self.layout.working_rooms.get(place, "")

    def change(self, figure: Figure, **changes: Any) -> Figure:
        """Replace a figure with one that differs in these fields, and return the new one."""
        if changes.get("place") in self.layout.walkable:
            changes["doors"] = ()
        changed = self.people[self.people.index(figure)] = figure._replace(**changes)
        return changed


@lru_cache(maxsize=1024)
def _still_standing(doors: tuple[str, ...], stood: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(door for door in doors if door in stood)


def _nobody(role: object) -> list[Figure]:
    if not isinstance(role, Role):
        raise TypeError(f"people are looked up by a role, such as PATIENT or Barista(), and not by {quoted(role)}.")
    return []

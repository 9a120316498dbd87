"""One player's board and tracks."""

from collections.abc import Iterator
from typing import Any, TypeVar

from clinicplay.clinic.model.grid import SERVICE_AWAITED
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.people import Figure, Role, full_name

Part = TypeVar("Part")


class HasParts:
    """Expansions keep their pieces here, each sort in an immutable record that is found by its type."""

    parts: dict[type, Any]

    def part(self, kind: type[Part]) -> Part:
        part: Part = self.parts[kind]
        return part

    def put(self, part: object) -> None:
        self.parts = {**self.parts, type(part): part}


class Player(HasParts):
    """Only `people` is changed in place. Money, Time and Popularity change through `ClinicState.tell` alone."""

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
        self.treated_in: tuple[str, ...] = ()
        """The room of each treatment this round."""
        self.people = [figure._replace(busy=False) if figure.busy else figure for figure in self.people]

    def copy(self) -> "Player":
        twin = Player.__new__(Player)
        twin.__dict__ = self.__dict__.copy()
        twin.people = self.people[:]
        return twin

    def snapshot(self) -> dict[str, Any]:
        layout = self.layout
        built = (layout.grid.board, sorted(layout.tiles.items()), layout.entrances, layout.conveyors)
        return vars(self) | {"layout": built, "people": repr(self.people), "parts": repr(list(self.parts.values()))}

    def is_inside(self, figure: Figure) -> bool:
        return figure.place in self.layout.walkable

    def people_in(self, place: str) -> list[Figure]:
        return [figure for figure in self.people if figure.place == place]

    def every(self, role: Role) -> list[Figure]:
        return [figure for figure in self.people if figure.role is role]

    def name_of(self, figure: Figure) -> str:
        """A patient's name includes its service only where its place doesn't show it."""
        if figure.service and figure.role.has_service and figure.service != self.service_at(figure.place):
            return full_name(figure)
        return figure.name

    def named(self, name: str, place: str) -> Iterator[Figure]:
        return (figure for figure in self.people if figure.place == place and self.name_of(figure) == name)

    def service_at(self, place: str) -> str:
        return SERVICE_AWAITED.get(place) or self.layout.working_rooms.get(place, "")

    def change(self, figure: Figure, **changes: Any) -> Figure:
        changed = self.people[self.people.index(figure)] = figure._replace(**changes)
        return changed

"""The geometry of a player's board, and the names of its places.

In moves a place is one word: `b2`, `b2+1`, `a1-south`, `outside`, `cardiology-pre-admissions`. A border is `a1|b1`.
"""

from functools import cache, lru_cache
from itertools import combinations, product

FLOORS = 4
BOARDS = ("4x3", "3x3")
SERVICES = ("psychiatry", "cardiology", "ophthalmology", "orthopedics", "neurology")
OUTSIDE = "outside"
PRE_ADMISSIONS = {service: f"{service}-pre-admissions" for service in SERVICES}
SERVICE_AWAITED = {place: service for service, place in PRE_ADMISSIONS.items()}

_COLUMNS = "abcd"
OUTWARDS = {"south": (0, -1), "north": (0, 1), "west": (-1, 0), "east": (1, 0)}


def space_at(column: int, row: int, floor: int = 0) -> str:
    """Columns and rows count from 0, from the south-west corner."""
    return f"{_COLUMNS[column]}{row + 1}" + (f"+{floor}" if floor else "")


def place_name(place: str) -> str:
    """A place as people write it: `a1 south`, `cardiology pre-admissions`."""
    return place.replace("-", " ", 1)


@lru_cache(maxsize=1024)
def place_title(place: str) -> str:
    """A place in a sentence, where a service has its capital."""
    return place_name(place).capitalize() if place in SERVICE_AWAITED else place_name(place)


def space_of(entrance: str) -> str:
    return entrance.partition("-")[0]


class Grid:
    """Which spaces a board has and how they lie. Get one from `grid_of`."""

    def __init__(self, board: str) -> None:
        self.board = board
        self.columns, self.rows = map(int, board.split("x"))
        self.coordinates = {
            space_at(column, row, floor): (column, row, floor)
            for floor, row, column in product(range(FLOORS), range(self.rows), range(self.columns))
        }
        at = {point: space for space, point in self.coordinates.items()}
        self.spaces = tuple(self.coordinates)
        self.floor = {space: point[2] for space, point in self.coordinates.items()}
        self.floors = [frozenset(s for s in self.spaces if self.floor[s] == floor) for floor in range(FLOORS)]
        self.ground = self.spaces[: self.columns * self.rows]
        self.everywhere = frozenset(self.spaces)
        self.upstairs = self.everywhere - self.floors[0]
        self.above = {s: at[x, y, z + 1] for s, (x, y, z) in self.coordinates.items() if z + 1 < FLOORS}
        self.beneath = {upper: lower for lower, upper in self.above.items()}
        self.beside = {
            space: tuple(at[x + dx, y + dy, z] for dx, dy in OUTWARDS.values() if (x + dx, y + dy, z) in at)
            for space, (x, y, z) in self.coordinates.items()
        }
        self.adjacent = {
            space: self.beside[space] + tuple(stack[space] for stack in (self.beneath, self.above) if space in stack)
            for space in self.spaces
        }
        self.rim = tuple(
            f"{space_at(x, y)}-{side}"
            for x, y, _ in map(self.coordinates.__getitem__, self.ground)
            for side, (dx, dy) in OUTWARDS.items()
            if (x + dx, y + dy, 0) not in at
        )
        self.places = (*self.spaces, *self.rim, OUTSIDE, *PRE_ADMISSIONS.values())
        inner = {f"{a}|{b}": (a, b) for a, b in combinations(self.ground, 2) if b in self.beside[a]}
        self.borders: dict[str, tuple[str, ...]] = {**inner, **{side: (space_of(side),) for side in self.rim}}
        """Each border of the ground floor, with the spaces that it touches."""
        self.in_line = {
            space: frozenset(
                other
                for other, there in self.coordinates.items()
                if sum(a != b for a, b in zip(here, there, strict=True)) == 1
            )
            for space, here in self.coordinates.items()
        }

    def is_between(self, space: str, first: str, second: str) -> bool:
        """Whether a space lies strictly between two that are in line."""
        points = zip(*map(self.coordinates.__getitem__, (space, first, second)), strict=True)
        return space not in (first, second) and all(min(a, b) <= here <= max(a, b) for here, a, b in points)

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return grid_of, (self.board,)


@cache
def grid_of(board: str) -> Grid:
    return Grid(board)

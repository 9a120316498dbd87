"""One floor of a clinic as a flat plan, north at the top."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from math import ceil

from markupsafe import Markup, escape

from clinicplay.clinic.expansions.clinic_addict import Addiction
from clinicplay.clinic.expansions.little_blue_pills import Cabinet
from clinicplay.clinic.model.grid import place_name, space_at, space_of
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.people import Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.tiles import GARDEN
from clinicplay.core.words import capitalised
from clinicplay.pictures.clinic import pieces, tiles
from clinicplay.pictures.clinic.marks import Marks, person
from clinicplay.pictures.style import FELT

CELL = 100
_OUTWARDS = {"south": (0, 1, 0), "north": (0, -1, 180), "west": (-1, 0, 90), "east": (1, 0, 270)}
"""Each side's direction on the page, and the turn that makes an upward arrow point in from it."""
_RIM, _UPSTAIRS_MARGIN = 40, 18
Point = tuple[float, float]


def floor_title(floor: int) -> str:
    return f"Floor +{floor}" if floor else "Ground floor"


def look_alikes(player: Player, place: str) -> dict[str, list[Figure]]:
    """The people in a place by their targets, patients first."""
    groups: dict[str, list[Figure]] = {}
    for figure in sorted(player.people_in(place), key=lambda f: (not f.role.is_patient, f.role.name, -f.level)):
        groups.setdefault(person(player, figure), []).append(figure)
    return groups


def people_words(player: Player, figures: Sequence[Figure]) -> str:
    first = figures[0]
    name = f"{first.title} ({first.service.title()})" if first.service else first.title
    if first.role.name == "addict":
        name += f" ({player.part(Addiction).title})"
    return capitalised(f"{name}{f' × {len(figures)}' * (len(figures) > 1)}, {place_name(first.place)}")


def _bearing(layout: Layout) -> list[str]:
    """The tiles that have a roof to stand something on."""
    return [*layout.modules, *layout.spaces_with(GARDEN)]


class Floor:
    def __init__(self, player: Player, floor: int, marks: Marks) -> None:
        self.player, self.layout, self.grid = player, player.layout, player.layout.grid
        self.floor, self.marks = floor, marks
        self.columns, self.rows = range(self.grid.columns), range(self.grid.rows)
        shown = [space for space in (*self.layout.tiles, *marks.lit) if self.grid.floor.get(space) == floor]
        if floor < marks.floors:
            shown += [space for space in _bearing(self.layout) if self.grid.floor[space] == floor - 1]
        if floor and shown and not marks.whole_floors:
            xs, ys, _ = zip(*(self.grid.coordinates[space] for space in shown), strict=True)
            self.columns, self.rows = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
        self.spaces = [space_at(x, y, floor) for y in reversed(self.rows) for x in self.columns]
        self._capsule = player.part(Addiction).capsule if Addiction in player.parts else ""
        self.margin = _UPSTAIRS_MARGIN if floor else _RIM
        self.width = len(self.columns) * CELL + 2 * self.margin

    def svg(self) -> Markup:
        height = len(self.rows) * CELL + self.margin + _RIM
        layers = (
            self._ground(),
            map(self._space, self.spaces),
            self._conveyors(),
            () if self.floor else self._edges(),
            (self._route(path) for path in self.marks.routes),
            (drawing for space in self.spaces for drawing in self._contents(space)),
            self._tags(),
        )
        return Markup(
            f'<svg viewBox="{-self.margin} {-self.margin} {self.width} {height}" role="group" '
            f'aria-label="{floor_title(self.floor)}">{"".join(part for layer in layers for part in layer)}</svg>'
        )

    def corner(self, space: str) -> Point:
        x, y, _ = self.grid.coordinates[space]
        return (x - self.columns[0]) * CELL, (self.rows[-1] - y) * CELL

    def centre(self, place: str) -> Point:
        """Of a space, an outer side or a border."""
        if "|" in place:
            (x, y), (other_x, other_y) = map(self.centre, place.split("|"))
            return (x + other_x) / 2, (y + other_y) / 2
        x, y = self.corner(space_of(place))
        dx, dy, _ = _OUTWARDS.get(place.partition("-")[2], (0, 0, 0))
        return x + 50 + 62 * dx, y + 50 + 62 * dy

    def _ground(self) -> Iterator[str]:
        width, height, out = len(self.columns) * CELL, len(self.rows) * CELL, 2 if self.floor else 25
        box = f'x="{-out}" y="{-out}" width="{width + 2 * out}" height="{height + 2 * out}"'
        yield f'<rect {box} rx="12" class="{"cl-sky" if self.floor else "cl-lot"}"/>'
        yield '<g class="cl-axis" aria-hidden="true">'
        for column in self.columns:
            name = space_at(column, self.rows[0], self.floor)
            yield f'<text x="{self.corner(name)[0] + 50}" y="{height + out + 13}">{name[0]}</text>'
        for row in self.rows:
            name = space_at(self.columns[0], row, self.floor)
            yield f'<text x="{-out - 8}" y="{self.corner(name)[1] + 55}">{row + 1}</text>'
        yield "</g>"

    def _space(self, space: str) -> str:
        layout, (x, y) = self.layout, self.corner(space)
        if space in layout.tiles:
            is_crowded = bool(self.player.people_in(space)) or space in (*self.player.cars, self._capsule)
            drawing = tiles.face(layout, space, is_crowded=is_crowded)
        else:
            kind = (
                "cl-roof" if self.grid.beneath.get(space) in _bearing(layout) else "cl-air" if self.floor else "cl-plot"
            )
            drawing = f'<rect x="4" y="4" width="92" height="92" rx="8" class="{kind}"/>'
            drawing += f'<text x="50" y="24" class="cl-name">{space}</text>'
        if space in (heat := self.marks.heat):
            least, most = min(heat.values()), max(heat.values())
            shade = 0.05 + 0.6 * (heat[space] - least) / ((most - least) or 1)
            drawing += f'<rect x="4" y="4" width="92" height="92" rx="8" fill="{FELT}" opacity="{shade:.2f}"/>'
        drawing += '<rect x="3" y="3" width="94" height="94" rx="9" class="cl-ring"/>'
        return self.marks.group(space, tiles.words(layout, space), f'<g transform="translate({x} {y})">{drawing}</g>')

    def _conveyors(self) -> Iterator[str]:
        network = self.layout.conveyors
        stops = {stop: (x + 11, y + 89) for stop in network if stop in self.spaces for x, y in [self.corner(stop)]}
        yield '<g class="cl-overlay">'
        for one, other in combinations(stops, 2):
            if other in self.grid.in_line[one]:
                yield '<path d="M{} {}L{} {}" class="cl-belt"/>'.format(*stops[one], *stops[other])
        for stop, (x, y) in stops.items():
            is_lift = any(other in self.grid.in_line[stop] and other not in stops for other in network)
            arrows = "M-4-2l4-4 4 4M-4 2l4 4 4-4" if is_lift else "M-2-4l-4 4 4 4M2-4l4 4-4 4"
            yield f'<g transform="translate({x} {y})" class="cl-stop"><circle r="10"/><path d="{arrows}"/></g>'
        yield "</g>"

    def _edges(self) -> Iterator[str]:
        """Entrances, the cars on borders, and the borders that take clicks."""
        for border, touched in self.grid.borders.items():
            is_door, has_car = border in self.layout.entrances, border in self.player.cars
            if not (is_door or has_car or border in self.marks.edges):
                continue
            turn = _OUTWARDS[border.partition("-")[2]][2] if len(touched) == 1 else 90 * (border[0] != border[3])
            name, label, drawing = border, f"Border {place_name(border)}", '<rect {} class="cl-bay"/>'
            if is_door:
                label = f"Entrance {place_name(border)}"
                drawing = '<g class="cl-door"><rect {}/><path d="M-17 4l7-7 7 7M3 4l7-7 7 7"/></g>'
            elif has_car:
                name, label, drawing = f"car:{border}", f"Car on {place_name(border)}", pieces.CAR
            box = 'x="-28" y="-12" width="56" height="24" rx="7"'
            drawing = drawing.format(box) + f'<rect {box} class="cl-ring"/>'
            drawing += '<rect x="-32" y="-18" width="64" height="40" fill="transparent"/>' * self.marks.live
            x, y = self.centre(border)
            yield self.marks.group(name, label, f'<g transform="translate({x} {y}) rotate({turn})">{drawing}</g>')

    def _contents(self, space: str) -> Iterator[str]:
        """People, and the cars on a parking tile, in rows beneath the tile's name."""
        player, (x, y) = self.player, self.corner(space)
        groups = [
            (name, people_words(player, figures), [_standing(player, figure) for figure in figures])
            for name, figures in look_alikes(player, space).items()
        ]
        if cars := player.cars.count(space):
            car = f'<g transform="rotate(90) scale(.8)">{pieces.CAR}</g>'
            groups.append((f"car:{space}", f"Cars on {space}: {cars}", [car] * cars))
        if self._capsule == space:
            groups.append(("pink-capsule", f"The pink capsule, {space}", [pieces.capsule_shape("pink")]))
        spots = _spots(sum(len(drawings) for _, _, drawings in groups))
        for name, label, drawings in groups:
            placed = (
                f'<g transform="translate({x + dx:.1f} {y + dy:.1f}) scale({scale:.2f})">'
                f'<rect x="-14.5" y="-15" width="29" height="30" rx="7" class="cl-halo"/>{drawing}</g>'
                for drawing, (dx, dy, scale) in zip(drawings, spots, strict=False)
            )
            yield self.marks.group(name, label, "".join(placed))
        if Cabinet in player.parts:
            cabinet = player.part(Cabinet)
            fittings = ["extinguisher"] * (space in cabinet.extinguishers) + ["TV"] * (space in cabinet.satellite_tv)
            if fittings:
                yield _tag(x + 50, y + 1, " · ".join(fittings), "cl-fitting")

    def _route(self, path: Sequence[str]) -> str:
        grid, stops = self.grid, self.layout.conveyors
        places = [place for place in (name.replace(" ", "-") for name in path) if space_of(place) in grid.spaces]
        points = {}
        for place in places:
            if space_of(place) in self.spaces:
                x, y = self.centre(place)
                points[place] = (x, y if "-" in place else y - 4)
        lines, signs = [], []
        for here, there in pairwise(places):
            if here in points and there in points:
                is_ride = here in stops and there in stops and there in grid.in_line[here]
                lines.append(("M{} {}L{} {}".format(*points[here], *points[there]), " cl-ride" * is_ride))
            elif here in points or there in points:
                rises = grid.floor[space_of(there)] > grid.floor[space_of(here)]
                signs.append((points.get(here) or points[there], "M-5 3l5-6 5 6" if rises else "M-5-3l5 6 5-6"))
        if places and places[-1] in points:
            signs.append((points[places[-1]], "M-3 0a3 3 0 1 0 0-.01"))
        return (
            '<g class="cl-overlay cl-route">'
            + "".join(f'<path d="{line}" class="cl-casing"/>' for line, _ in lines)
            + "".join(f'<path d="{line}" class="cl-way{ride}"/>' for line, ride in lines)
            + "".join(
                f'<g transform="translate({x} {y})" class="cl-stop"><circle r="10"/><path d="{sign}"/></g>'
                for (x, y), sign in signs
            )
            + "</g>"
        )

    def _tags(self) -> Iterator[str]:
        marks = self.marks
        for space in self.spaces:
            x, y = self.corner(space)
            if tag := marks.tag(space):
                yield _tag(
                    x + 50, y + (93 if space in self.layout.tiles else 60), tag, "cl-quiet" * (space in marks.faint)
                )
            elif space in marks.heat:
                yield _tag(x + 80, y + 90, f"{marks.heat[space]:g}", "cl-quiet")
        for border in () if self.floor else self.grid.borders:
            if tag := marks.tag(border):
                yield _tag(*self.centre(border), tag, "")


def _standing(player: Player, figure: Figure) -> str:
    drawing = pieces.figure_shape(player, figure)
    return f'<g opacity=".45">{drawing}</g>' if figure.busy and figure.role.is_staff else drawing


def _spots(count: int) -> Iterator[tuple[float, float, float]]:
    """Where each of so many pieces stands in a space, and its scale."""
    rows = 1 if count < 4 else 2 if count < 11 else ceil((count / 1.6) ** 0.5)
    across = max(1, ceil(count / rows))
    step = min(38, 88 / across, 58 / rows)
    for index in range(count):
        row, column = divmod(index, across)
        in_row = min(across, count - row * across)
        yield 50 + (column - (in_row - 1) / 2) * step, 65 + (row - (rows - 1) / 2) * step, step / pieces.SIZE


def _tag(x: float, y: float, text: str, kind: str) -> str:
    width = 14 + 7.6 * len(text)
    return (
        f'<g transform="translate({x} {y})" class="cl-overlay cl-tag {kind}" aria-hidden="true">'
        f'<rect x="{-width / 2:.1f}" y="-10" width="{width:.1f}" height="20" rx="10"/>'
        f'<text y="5">{escape(text)}</text></g>'
    )

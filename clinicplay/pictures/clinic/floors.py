"""One floor of a clinic as SVG."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from markupsafe import Markup, escape

from clinicplay.clinic.model.grid import place_name, space_at, space_of
from clinicplay.clinic.model.people import Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import tile_title
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.core.words import capitalised, listed
from clinicplay.pictures import heat
from clinicplay.pictures.clinic import pieces, tiles
from clinicplay.pictures.clinic.geometry import CELL, FloorPlan, bearing, floor_title, places_on, spots, turn_of
from clinicplay.pictures.clinic.looks import Piece, component_shape, figure_shape, looks
from clinicplay.pictures.clinic.marks import Marks, person

_RIM, _UPSTAIRS_MARGIN = 40, 18


def look_alikes(player: Player, place: str) -> dict[str, list[Figure]]:
    """The people in a place by their targets, patients first."""
    groups: dict[str, list[Figure]] = {}
    for figure in sorted(player.people_in(place), key=lambda f: (not f.role.is_patient, f.role.name, -f.level)):
        groups.setdefault(person(player, figure), []).append(figure)
    return groups


def people_words(state: ClinicState, player: Player, figures: Sequence[Figure]) -> str:
    first = figures[0]
    marks = (mark.replace("-", " ") for figure in figures for mark in figure.marks if mark not in COLOURS)
    closed = Counter(listed(map(place_name, player.doors_closed_to(figure)), "or") for figure in figures)
    waits = (f"{count} " * (len(figures) > 1) + f"can’t use {doors}" for doors, count in closed.items() if doors)
    notes = (first.service.title(), *(look.about(player, first) for look in looks(state)), *marks, *waits)
    name = first.title + "".join(f" ({note})" for note in dict.fromkeys(notes) if note)
    return capitalised(f"{name}{f' × {len(figures)}' * (len(figures) > 1)}, {place_name(first.place)}")


def loose_pieces(state: ClinicState, player: Player) -> list[Piece]:
    """The fittings on a clinic's modules, and its expansions' other pieces."""
    fittings = (
        Piece(space, f"{name}:{space}", f"{capitalised(tile_title(name))}, {space}", component_shape(state, name))
        for name, space in player.layout.fittings
    )
    return [*fittings, *(piece for look in looks(state) for piece in look.on_floors(state, player))]


class Floor(FloorPlan):
    def __init__(self, state: ClinicState, player: Player, floor: int, marks: Marks) -> None:
        super().__init__(player.layout, floor, marks)
        self.state, self.player, self._pieces = state, player, loose_pieces(state, player)
        self.margin = _UPSTAIRS_MARGIN if floor else _RIM
        self.width = len(self.columns) * CELL + 2 * self.margin
        self.height = len(self.rows) * CELL + self.margin + _RIM
        self._scale = heat.Scale(marks.heat.values())
        self._groups = {space: self._groups_on(space) for space in self.spaces}

    def svg(self) -> Markup:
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
            f'<svg viewBox="{-self.margin} {-self.margin} {self.width} {self.height}" role="group" '
            f'aria-label="{floor_title(self.floor)}">{"".join(part for layer in layers for part in layer)}</svg>'
        )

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
        layout, marks, (x, y) = self.layout, self.marks, self.corner(space)
        if space in layout.tiles:
            drawing = tiles.face(layout, space)
        else:
            is_roof = self.grid.beneath.get(space) in bearing(layout)
            kind = "cl-roof" if is_roof else "cl-air" if self.floor else "cl-plot"
            drawing = f'<rect x="4" y="4" width="92" height="92" rx="8" class="{kind}"/>{self._name(space)}'
        if space in marks.heat:
            drawing += (
                f'<path d="{tiles.BENEATH_NAME}" fill="{self._scale.colour(marks.heat[space])}" class="cl-heat"/>'
            )
        elif space in layout.tiles and not self._groups[space]:
            drawing += tiles.emblem(layout, space, has_tag=bool(marks.tag(space)))
        drawing += '<rect x="3" y="3" width="94" height="94" rx="9" class="cl-ring"/>'
        return marks.group(space, tiles.words(layout, space), f'<g transform="translate({x} {y})">{drawing}</g>')

    def _name(self, space: str) -> str:
        if space in self.layout.tiles:
            return tiles.name(self.layout, space)
        return f'<text x="50" y="26" class="cl-name">{space}</text>'

    def _conveyors(self) -> Iterator[str]:
        yield '<g class="cl-overlay">'
        for start, end in self.belts():
            yield '<path d="M{} {}L{} {}" class="cl-belt"/>'.format(*start, *end)
        for stop, (x, y) in self.stops().items():
            arrows = "M-4-2l4-4 4 4M-4 2l4 4 4-4" if self.is_lift(stop) else "M-2-4l-4 4 4 4M2-4l4 4-4 4"
            yield f'<g transform="translate({x} {y})" class="cl-stop"><circle r="10"/><path d="{arrows}"/></g>'
        yield "</g>"

    def _edges(self) -> Iterator[str]:
        """Entrances, the cars on borders, and the borders that take clicks."""
        for border in self.grid.borders:
            is_door, has_car = border in self.layout.entrances, border in self.player.cars
            if not (is_door or has_car or border in self.marks.edges):
                continue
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
            placed = f'<g transform="translate({x} {y}) rotate({turn_of(border)})">{drawing}</g>'
            yield self.marks.group(name, label, placed)

    def _groups_on(self, space: str) -> list[tuple[str, str, list[str]]]:
        """What stands on a space: each target, with its label and a drawing for each piece."""
        state, player = self.state, self.player
        groups = [
            (name, people_words(state, player, figures), [_standing(state, player, figure) for figure in figures])
            for name, figures in look_alikes(player, space).items()
        ]
        if cars := player.cars.count(space):
            car = f'<g transform="rotate(90) scale(.8)">{pieces.CAR}</g>'
            groups.append((f"car:{space}", f"Cars on {space}: {cars}", [car] * cars))
        heaps: dict[tuple[str, str], list[str]] = {}
        for piece in self._pieces:
            if piece.space == space:
                heaps.setdefault((piece.target, piece.label), []).append(piece.shape)
        return groups + [(name, label + f" (× {len(s)})" * (len(s) > 1), s) for (name, label), s in heaps.items()]

    def _contents(self, space: str) -> Iterator[str]:
        groups, (x, y) = self._groups[space], self.corner(space)
        has_tag = bool(self.marks.tag(space)) or space in self.marks.heat
        free = spots(sum(len(drawings) for _, _, drawings in groups), has_tag=has_tag)
        for name, label, drawings in groups:
            placed = (
                f'<g transform="translate({x + dx:.1f} {y + dy:.1f}) scale({width / pieces.SIZE:.2f})">'
                f'<rect x="-14.5" y="-15" width="29" height="30" rx="7" class="cl-halo"/>{drawing}</g>'
                for drawing, (dx, dy, width) in zip(drawings, free, strict=False)
            )
            yield self.marks.group(name, label, "".join(placed))

    def _route(self, path: Sequence[str]) -> str:
        grid, stops = self.grid, self.layout.conveyors
        places, points = places_on(self.layout, path), self.route_points(path)
        lines = [
            ("M{} {}L{} {}".format(*points[a], *points[b]), a in stops and b in stops and b in grid.in_line[a])
            for a, b in self.legs(path)
        ]
        signs = []
        for here, there in pairwise(places):
            if (here in points) != (there in points):
                rises = grid.floor[space_of(there)] > grid.floor[space_of(here)]
                signs.append((points.get(here) or points[there], "M-5 3l5-6 5 6" if rises else "M-5-3l5 6 5-6"))
        if places and places[-1] in points:
            signs.append((points[places[-1]], "M-3 0a3 3 0 1 0 0-.01"))
        return (
            '<g class="cl-overlay cl-route">'
            + "".join(f'<path d="{line}" class="cl-casing"/>' for line, _ in lines)
            + "".join(f'<path d="{line}" class="cl-way{" cl-ride" * is_ride}"/>' for line, is_ride in lines)
            + "".join(
                f'<g transform="translate({x} {y})" class="cl-stop"><circle r="10"/><path d="{sign}"/></g>'
                for (x, y), sign in signs
            )
            + self._names_over(list(points.values()))
            + "</g>"
        )

    def _names_over(self, points: list[tuple[float, float]]) -> str:
        """The names that a route may cross are written again, on top of it."""
        columns = {x for x, _ in points}
        names = (
            '<g transform="translate({} {})">{}</g>'.format(*self.corner(space), self._name(space))
            for space in self.spaces
            if self.centre(space)[0] in columns
        )
        return f'<g class="cl-over" aria-hidden="true">{"".join(names)}</g>'

    def _tags(self) -> Iterator[str]:
        marks = self.marks
        for place in (*self.spaces, *(() if self.floor else self.grid.borders)):
            text, value = marks.tag(place), marks.heat.get(place)
            if not text and value is None:
                continue
            (x, y), is_space = self.centre(place), place in self.spaces
            if not is_space:
                where = f"translate({x} {y}) rotate({-(turn_of(place) % 180)})"
            elif self._groups[place] or (place in self.layout.tiles and value is None):
                where = f"translate({x} {y + 38.5})"
            else:
                where = f"translate({x} {y + 16}) scale(1.25)"
            if text or value is None:
                yield _tag(where, text, "cl-quiet" * (place in marks.faint))
            else:
                yield _tag(where, heat.label(value), "cl-value", "none" if is_space else self._scale.colour(value))


def _standing(state: ClinicState, player: Player, figure: Figure) -> str:
    drawing = figure_shape(state, player, figure)
    return f'<g opacity=".45">{drawing}</g>' if figure.busy and figure.role.is_staff else drawing


def _tag(where: str, text: str, kind: str, paint: str = "") -> str:
    width, style = 12 + 7.2 * len(text), paint and f' style="fill:{paint}"'
    return (
        f'<g transform="{where}" class="cl-overlay cl-tag {kind}" aria-hidden="true">'
        f'<rect x="{-width / 2:.1f}" y="-9" width="{width:.1f}" height="18" rx="9"{style}/>'
        f'<text y="4.7">{escape(text)}</text></g>'
    )

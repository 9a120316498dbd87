"""The face of each tile, as SVG in a square of 100 units."""

from functools import cache

from markupsafe import Markup, escape

from clinicplay.clinic.model import tiles
from clinicplay.clinic.model.components import COMPONENT_NAMED
from clinicplay.clinic.model.layout import Layout
from clinicplay.core.words import capitalised
from clinicplay.pictures.clinic import pieces
from clinicplay.pictures.style import AMBER, BLUE, INK, PURPLE, RED, TEAL

SERVICE_COLOURS = {
    "psychiatry": PURPLE,
    "cardiology": RED,
    "ophthalmology": TEAL,
    "orthopedics": AMBER,
    "neurology": BLUE,
}
BENEATH_NAME = "M5 36H95V88a7 7 0 0 1-7 7H12a7 7 0 0 1-7-7Z"
_SLATE, _STONE, _IDLE = "#3d4f63", "#6b6257", "#ece6da"
_CROSS = "M-4-11h8v7h7v8h-7v7h-8v-7h-7v-8h7z"
# Each tile's name on two lines, its colour, and its icon in a square of 24 units about the origin.
_FACES = {
    **{hub: (s.title(), "hub", SERVICE_COLOURS[s], _CROSS) for hub, s in tiles.HUB_SERVICE.items()},
    tiles.TREATMENT_ROOM: ("Treatment", "room", _STONE, "M-11-7V8M-11 4H11V8M11 4V1a4 4 0 0 0-4-4H-2V4M-8 0h3"),
    tiles.SUPPLY_ROOM: ("Supply", "room", "#7d5a2b", "M-11 0H0V10H-11zM0 0H11V10H0zM-5-10H6V0H-5z"),
    tiles.OPERATING_ROOM: ("Operating", "room", _SLATE, "M0-11v4M-9 1a9 8 0 0 1 18 0zM-6 5l-2 5M0 5v6M6 5l2 5"),
    tiles.OUTPATIENT_SERVICES: ("Outpatient", "Services", _SLATE, "M2-10H-9V10H2M-2 0H11M6-5l5 5-5 5"),
    tiles.LABORATORY: ("Laboratory", "", _SLATE, "M-5-11H5M-3-11v8L-10 10H10L3-3v-8M-6 4H6"),
    tiles.TRIAGE: ("Triage", "", _SLATE, "M-11-9H11L3 1v9l-6-3V1z"),
    tiles.GARDEN: (
        "Garden",
        "",
        "#2f7440",
        "M0 11V0M0 6l4-3M-4 3a5.5 5.5 0 0 1-2-10 6.5 6.5 0 0 1 12 0 5.5 5.5 0 0 1 0 10",
    ),
    tiles.HELIPAD: ("Helipad", "", "#33363b", "M-4-6V6M4-6V6M-4 0H4M0-11a11 11 0 1 0 .01 0"),
    tiles.PARKING: ("Parking", "", "#5c646b", "M-5 10V-10H2a6 6 0 0 1 0 12H-5"),
    tiles.UPGRADED_PARKING: ("Parking", "upgraded", "#5c646b", "M-9 10V-10H-3a6 6 0 0 1 0 12H-9M7 2v8M3 6h8"),
    tiles.ENTRANCE: ("Entrance", "", "#17463f", "M0 10V-8M-7-2l7-7 7 7M-11 10h4M7 10h4"),
    tiles.CONVEYOR: ("Conveyor", "", "#0b7285", "M-10-6l6 6-6 6M-3-6l6 6-6 6M4-6l6 6-6 6"),
}


def _face_of(component: str) -> tuple[str, str, str, str]:
    """An expansion's has its sign in place of an icon."""
    if component in _FACES:
        return _FACES[component]
    first, _, second = capitalised(COMPONENT_NAMED[component].title).partition(" ")
    return first, second, pieces.declared(COMPONENT_NAMED[component])[0], ""


def _icon(component: str, where: str, ink: str) -> str:
    if component in _FACES:
        return f'<path d="{_FACES[component][3]}" transform="{where}" stroke="{ink}" class="cl-icon"/>'
    sign = escape(pieces.declared(COMPONENT_NAMED[component])[1])
    return f'<text y="7" font-size="20" transform="{where}" fill="{ink}" class="cl-sign">{sign}</text>'


def colour_of(layout: Layout, space: str) -> str:
    """A working room takes its service's colour."""
    return SERVICE_COLOURS.get(layout.working_rooms.get(space, "")) or _face_of(layout.tiles[space])[2]


def short_name(tile: str) -> str:
    return "Hub" if tile in tiles.HUB_SERVICE else _face_of(tile)[0]


def idleness(layout: Layout, space: str) -> str:
    """Why the room on a space doesn't work, as a sentence; nothing, if it does or is no such room."""
    is_ward = layout.tiles.get(space) in (tiles.TREATMENT_ROOM, tiles.OPERATING_ROOM)
    refusal = layout.why_idle(space) if is_ward else None
    return refusal.reason if refusal else ""


def words(layout: Layout, space: str) -> str:
    """What is on a space, for a tooltip and a screen reader."""
    if space not in layout.tiles:
        return f"{space}, empty" + ", with a conveyor stop" * (space in layout.conveyors)
    service = layout.working_rooms.get(space, "")
    title = f"{service.title()} {tiles.tile_title(layout.tiles[space])}".strip()
    extras = ", not working" * bool(idleness(layout, space)) + ", with a conveyor stop" * (space in layout.conveyors)
    return f"{space}, {title}{extras}"


def name_lines(layout: Layout, space: str) -> tuple[str, str]:
    first, second, _, _ = _face_of(layout.tiles[space])
    return first, "⚠ not working" if idleness(layout, space) else layout.working_rooms.get(space, "").title() or second


def name(layout: Layout, space: str) -> str:
    return _name(*name_lines(layout, space), colour_of(layout, space), bool(idleness(layout, space)))


def face(layout: Layout, space: str) -> str:
    """A tile with its name, and room beneath that for its emblem or for people."""
    colour, box = colour_of(layout, space), 'x="4" y="4" width="92" height="92" rx="8"'
    if idleness(layout, space):
        drawing = f'<rect {box} fill="{_IDLE}" stroke="{RED}" stroke-width="2.5" stroke-dasharray="7 4"/>'
    else:
        strength = 0.5 if _is_solid(layout.tiles[space]) else 0.1
        drawing = (
            f'<rect {box} fill="#fff"/>'
            f'<rect {box} fill="{colour}" fill-opacity="{strength}" stroke="{colour}" stroke-width="2"/>'
            f'<path d="M4 36V12a8 8 0 0 1 8-8H88a8 8 0 0 1 8 8V36Z" fill="{colour}"/>'
        )
    return drawing + name(layout, space)


def emblem(layout: Layout, space: str, *, has_tag: bool) -> str:
    tile = layout.tiles[space]
    where = "translate(50 58) scale(1.3)" if has_tag else "translate(50 66) scale(1.5)"
    return _icon(tile, where, "#fff" if _is_solid(tile) else colour_of(layout, space) if tile in _FACES else INK)


def _is_solid(tile: str) -> bool:
    return tile in tiles.HUB_SERVICE or tile not in tiles.MODULE_KIND


@cache
def _name(first: str, second: str, colour: str, is_idle: bool) -> str:
    behind = _IDLE if is_idle else colour
    drawing = f'<g fill="{pieces.text_on(behind)}" style="--behind:{behind}">'
    for line, y, weight in ((first, 18 if second else 25, 700), (second, 31, 400)):
        size = 13.5 if len(line) < 11 else 12.5 if len(line) < 13 else min(11, 150 / len(line))
        drawing += f'<text x="50" y="{y}" font-size="{size:g}" font-weight="{weight}">{escape(line)}</text>'
    return drawing + "</g>"


def swatch(component: str) -> Markup:
    """A component's icon on its colour, for a button."""
    colour = _face_of(component)[2]
    tile = f'<rect x="-16" y="-16" width="32" height="32" rx="6" fill="{colour}"/>'
    return pieces.icon(tile + _icon(component, "scale(.9)", pieces.text_on(colour)))

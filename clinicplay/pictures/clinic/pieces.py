"""People, capsules and cars, as SVG about the origin. Staff are pawns, patients are cubes, and each has its sign."""

from functools import lru_cache

import webcolors
from markupsafe import Markup, escape

from clinicplay.clinic.model.components import Component
from clinicplay.clinic.model.expansion import Token
from clinicplay.clinic.model.people import NURSE, ORDERLY, Figure, Role, figures_by_name
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.pictures.style import INK

SIZE = 30
PAINTS = {
    "white": "#ffffff",
    "yellow": "#ffe14d",
    "orange": "#f79433",
    "red": "#c5221f",
    "blue": "#3f8fe0",
    "pink": "#f48fc0",
}
_LOOKS: dict[Role, tuple[str, str]] = {NURSE: ("#a9dcf5", "N"), ORDERLY: ("#5d5048", "O")}
_PAWN = "M-12 13.5V6C-12 0-8-3-3.8-4.2A5.7 5.7 0 1 1 3.8-4.2C8-3 12 0 12 6V13.5Z"


def look(figure: Figure) -> tuple[str, str]:
    """A figure's paint and its sign."""
    if figure.role in _LOOKS:
        return _LOOKS[figure.role]
    if not figure.level:
        return declared(figure.role)
    is_ordinary = figure.role.name in ("doctor", "patient")
    return PAINTS[figure.colour], f"{'' if is_ordinary else declared(figure.role)[1][0]}{figure.level}"


def declared(piece: Role | Component | Token) -> tuple[str, str]:
    """The paint and the sign of an expansion's piece."""
    return _as_hex(piece.colour), piece.sign or piece.title[:1].upper()


@lru_cache(maxsize=256)
def _as_hex(colour: str) -> str:
    """A colour that is neither a CSS name nor in hex is drawn as one that was left out."""
    try:
        paint: str = webcolors.normalize_hex(colour) if colour.startswith("#") else webcolors.name_to_hex(colour)
    except ValueError:
        return Role.colour
    return paint


def text_on(paint: str) -> str:
    red, green, blue = ((channel / 255) ** 2.2 for channel in bytes.fromhex(paint[1:]))
    return "#fff" if 0.21 * red + 0.72 * green + 0.07 * blue < 0.22 else INK


def shape(name: str) -> str:
    figure = figures_by_name()[name]
    return (cube if figure.role.is_patient else pawn)(*look(figure))


def pawn(paint: str, sign: str) -> str:
    return _signed(f'<path d="{_PAWN}"', paint, sign, 11, 15 if len(sign) == 1 else 12)


def cube(paint: str, sign: str) -> str:
    return _signed(
        '<rect x="-11.5" y="-10" width="23" height="23" rx="3.5"', paint, sign, 7.5, 17 if len(sign) == 1 else 14
    )


def disc(paint: str, sign: str) -> str:
    return _signed('<circle cy="1.5" r="11"', paint, sign, 6, 14 if len(sign) == 1 else 11)


@lru_cache(maxsize=256)
def _signed(body: str, paint: str, sign: str, y: float, size: int) -> str:
    return (
        f'{body} fill="{paint}" class="cl-body"/>'
        f'<text y="{y}" font-size="{size}" fill="{text_on(paint)}" class="cl-sign">{escape(sign)}</text>'
    )


def lying(drawing: str) -> str:
    return f'<g transform="translate(0 2) rotate(-90)">{drawing}</g>'


def carrying(drawing: str, load: str) -> str:
    return f'{drawing}<g transform="translate(-7 -8) scale(.55)">{load}</g>'


@lru_cache(maxsize=8)
def capsule_shape(colour: str) -> str:
    paint = PAINTS[colour]
    sign = str(COLOURS.index(colour) + 1) if colour in COLOURS else colour[0].upper()
    return (
        f'<g transform="rotate(-30)"><rect x="-14" y="-7" width="28" height="14" rx="7" fill="#f3eee2"/>'
        f'<path d="M-3-7H7a7 7 0 0 1 0 14H-3Z" fill="{paint}" class="cl-body"/>'
        f'<rect x="-14" y="-7" width="28" height="14" rx="7" fill="none" class="cl-body"/></g>'
        f'<text x="4.5" y="1.5" font-size="11" fill="{text_on(paint)}" class="cl-sign">{sign}</text>'
    )


CAR = (
    '<rect x="-18" y="-9" width="36" height="18" rx="6" class="cl-car"/>'
    '<path d="M4-6.5 10-5V5L4 6.5ZM-8-6-12-5V5L-8 6Z" fill="#e4f1f7"/>'
)


def icon(drawing: str) -> Markup:
    """A piece on its own, for a line of text or a button."""
    return Markup(f'<svg class="cl-piece" viewBox="-16 -16 32 32" aria-hidden="true">{drawing}</svg>')


def piece(name: str) -> Markup:
    return icon(shape(name))


def capsule(colour: str) -> Markup:
    return icon(capsule_shape(colour))

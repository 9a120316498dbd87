"""People, capsules and cars, as SVG about the origin. Staff are pawns, patients are cubes, and each has its sign."""

from functools import cache

from markupsafe import Markup

from clinicplay.clinic.expansions.clinic_addict import ADDICT, CARRIED, Addiction
from clinicplay.clinic.model.people import Figure, figures_by_name
from clinicplay.clinic.model.player import Player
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
_LOOKS = {
    "nurse": ("#a9dcf5", "N"),
    "orderly": ("#5d5048", "O"),
    "nursing-assistant": ("#0f6870", "NA"),
    "physiotherapist": ("#8fd48a", "P"),
    "lively-elder": ("#1d5692", "E"),
    "addict": (PAINTS["pink"], "A"),
    "disgruntled-patient": ("#6d3b86", "!"),
}
_DARK = {PAINTS["red"], "#5d5048", "#0f6870", "#1d5692", "#6d3b86", "#3d4f63"}
_PAWN = "M-12 13.5V6C-12 0-8-3-3.8-4.2A5.7 5.7 0 1 1 3.8-4.2C8-3 12 0 12 6V13.5Z"


def look(figure: Figure) -> tuple[str, str]:
    """A figure's paint and its sign."""
    return (PAINTS[figure.colour], str(figure.level)) if figure.level else _LOOKS[figure.name]


def text_on(paint: str) -> str:
    return "#fff" if paint in _DARK else INK


@cache
def shape(name: str) -> str:
    figure = figures_by_name()[name]
    paint, sign = look(figure)
    if figure.role.is_patient:
        return cube(paint, sign)
    return _signed(f'<path d="{_PAWN}"', paint, sign, 11, 15 if len(sign) == 1 else 12)


def cube(paint: str, sign: str) -> str:
    return _signed('<rect x="-11.5" y="-10" width="23" height="23" rx="3.5"', paint, sign, 7.5, 17)


def disc(paint: str, sign: str) -> str:
    return _signed('<circle cy="1.5" r="11"', paint, sign, 6, 14 if len(sign) == 1 else 11)


def _signed(body: str, paint: str, sign: str, y: float, size: int) -> str:
    return (
        f'{body} fill="{paint}" class="cl-body"/>'
        f'<text y="{y}" font-size="{size}" fill="{text_on(paint)}" class="cl-sign">{sign}</text>'
    )


def figure_shape(player: Player, figure: Figure) -> str:
    """With what it carries."""
    drawing = shape(figure.name)
    if figure.role is ADDICT:
        addiction = player.part(Addiction)
        for height, level in enumerate(addiction.cubes):
            paint, y = PAINTS[COLOURS[level - 1]], -7 - 12 * height
            drawing += (
                f'<rect x="4" y="{y - 9}" width="12" height="12" rx="2" fill="{paint}" class="cl-body"/>'
                f'<text x="10" y="{y + 1}" font-size="11" fill="{text_on(paint)}" class="cl-sign">{level}</text>'
            )
        if addiction.capsule == CARRIED:
            drawing += f'<g transform="translate(-9 -10) scale(.6)">{capsule_shape("pink")}</g>'
    return drawing


@cache
def capsule_shape(colour: str) -> str:
    paint = PAINTS[colour]
    sign = str(COLOURS.index(colour) + 1) if colour in COLOURS else colour[0].upper()
    return (
        f'<g transform="rotate(-30)"><rect x="-14" y="-7" width="28" height="14" rx="7" fill="#f3eee2"/>'
        f'<path d="M-3-7H7a7 7 0 0 1 0 14H-3Z" fill="{paint}" class="cl-body"/>'
        f'<rect x="-14" y="-7" width="28" height="14" rx="7" fill="none" class="cl-body"/></g>'
        f'<text x="4.5" y="1.5" font-size="11" fill="{text_on(paint)}" class="cl-sign">{sign}</text>'
    )


EXTINGUISHER = (
    '<path d="M-6 14V-1a6 6 0 0 1 12 0V14Z" fill="#c5221f" class="cl-body"/><path d="M-6 3H6V9H-6Z" fill="#fff"/>'
    '<path d="M0-7V-11H7M0-10C-8-11-11-6-10 4" fill="none" stroke="#2b2118" stroke-width="2.4" stroke-linecap="round"/>'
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

"""Pictures of Clinic: floor plans and the main board as HTML and SVG, with plots in `plots` and `solid`."""

from pathlib import Path

import htpy as h
from markupsafe import Markup

from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.seats import seat_title
from clinicplay.core.view import View
from clinicplay.pictures.clinic.cards import section
from clinicplay.pictures.clinic.main_board import bonus_tiles, key, notepad, players, shop, tracks, university
from clinicplay.pictures.clinic.marks import Marks
from clinicplay.pictures.clinic.plans import clinic
from clinicplay.pictures.style import css_variables

__all__ = [
    "STYLESHEET",
    "Marks",
    "bonus_tiles",
    "clinic",
    "key",
    "notepad",
    "picture",
    "players",
    "position_picture",
    "section",
    "shop",
    "standalone",
    "tracks",
    "university",
]

STYLESHEET = Path(__file__).with_name("clinic.css")


def standalone(*content: h.Node) -> h.Element:
    """Pictures with their stylesheet, for a notebook."""
    css = h.style[Markup(STYLESHEET.read_text(encoding="utf-8"))]
    return h.div(".cl-felt", style=css_variables() + "max-width:60em")[css, content]


def picture(view: View) -> h.Element:
    state = view.state
    assert isinstance(state, ClinicState)
    return standalone(
        players(state),
        h.div(".cl-row.cl-wide")[
            (section(f"clinic:{seat}", seat_title(seat), None, clinic(state, seat)) for seat in state.seats)
        ],
        h.div(".cl-row")[notepad(state), university(state), shop(state)],
        tracks(state),
        h.div(".cl-card")[key(state)],
    )


def position_picture(state: ClinicState) -> h.Element:
    (seat,) = state.seats
    return standalone(players(state), section("clinic", f"Round {state.round}", None, clinic(state, seat), key(state)))

"""How a game draws itself in a notebook."""

import re
from collections.abc import Mapping
from importlib import import_module

import htpy as h
from markupsafe import Markup

from clinicplay.core.seats import CHANCE, seat_title
from clinicplay.core.view import View
from clinicplay.core.words import capitalised, listed
from clinicplay.pictures.style import css_variables

# Each module has `picture(view)`, which returns HTML that needs no stylesheet.
_MODULES = {"sabbath-days": "sabbath_days", "eye-spy": "eye_spy", "clinic": "clinic"}
_FRAME = (
    "background:var(--paper);color:var(--ink);font-family:var(--sans);padding:1em;border-radius:.8em;max-width:60em"
)


def draw(view: View) -> str:
    picture = import_module(f"{__package__}.{_MODULES[view.kind.name]}").picture
    caption = h.p(style="margin:0 0 .6em")[h.strong[view.kind.title, ". "], status(view)]
    return str(h.div(style=css_variables() + _FRAME)[caption, Markup(picture(view))])


def status(view: View, names: Mapping[str, str] | None = None) -> str:
    """One sentence that says who is to do what, or who has won."""
    state = view.state
    if state.to_move is None:
        winners = [seat_title(seat, names) for seat in state.winners()]
        verb = "wins" if len(winners) == 1 else "share the win"
        unwon = "The game is over, and nobody wins." if state.seats[1:] else "The game is over, with no title earned."
        return f"The game is over: {listed(winners)} {verb}." if winners else unwon
    who = "" if state.to_move == CHANCE else f"{seat_title(state.to_move, names)}: "
    return capitalised(f"{who}{with_names(state.prompt().task, names or {}).rstrip('.')}.", names)


def with_names(task: str, names: Mapping[str, str]) -> str:
    """The engine knows no names, so its tasks call each seat by its title."""
    by_title = {seat_title(seat): name for seat, name in names.items() if name}
    return re.sub(rf"\b({'|'.join(by_title)})\b", lambda title: by_title[title[0]], task) if by_title else task

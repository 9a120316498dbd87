"""How an expansion is drawn and clicked.

A file in `expansions/` that is named for a built-in one has its `LOOK`. Any other gets the defaults here, which go by
what it declares: its figures, its components and its tokens.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from typing import ClassVar, NamedTuple

import htpy as h

from clinicplay.clinic.model.components import COMPONENT_NAMED
from clinicplay.clinic.model.expansion import Expansion, Token
from clinicplay.clinic.model.people import LYING_DOWN, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.moves import Move
from clinicplay.core.words import capitalised, slug
from clinicplay.pictures.clinic import cards, pieces, tiles
from clinicplay.pictures.clinic.marks import Marks

_MOST_DRAWN = 12


class Piece(NamedTuple):
    """A piece on a space that is no person."""

    space: str
    target: str
    label: str
    shape: str


class Look:
    shapes: ClassVar[Mapping[str, str]] = {}
    """Drawings in place of a lettered disc: of its fittings by name, and of its tokens by title."""
    sources: ClassVar[Mapping[str, str]] = {}
    """By rule, what to call the Popularity that it gives or takes. The default is the expansion's title."""
    explanations: ClassVar[Mapping[type | str, tuple[str, ...]]] = {}
    """For a decision of its own, or a component by name, the rules to show beside it."""

    def __init__(self, expansion: Expansion) -> None:
        self.expansion = expansion

    # Drawing

    def icon(self) -> h.Node:
        own = [*self.shapes.values(), *(pieces.shape(role.names[-1]) for role in self.expansion.roles)]
        return pieces.icon(own[0] if own else self._shape(Token(self.expansion.title)))

    def on_floors(self, state: ClinicState, player: Player) -> Iterable[Piece]:
        for token in (token for token in self._tokens(state, player) if token.place):
            name, label = f"{slug(token.title)}:{token.place}", f"{capitalised(token.title)}, {token.place}"
            yield from [Piece(token.place, name, label, self._shape(token))] * min(token.number, _MOST_DRAWN)

    def held(self, state: ClinicState, player: Player, marks: Marks) -> h.Node:
        """Trays for what a player has off the floors."""
        return [
            cards.tray(capitalised(token.title), pieces.icon(self._shape(token)), f"× {token.number}")
            for token in self._tokens(state, player)
            if token.number and token.place not in player.layout.grid.spaces
        ]

    def supply(self, state: ClinicState) -> h.Node:
        """What lies beside the Notepad."""
        return [
            h.span[pieces.icon(self._shape(token)), f"{token.title} × {token.number}"]
            for token in self.expansion.tokens(state, None)
        ]

    def _tokens(self, state: ClinicState, player: Player) -> Iterable[Token]:
        """Those that it declares. If it declares none, its position keys that list spaces or count something."""
        if self.expansion in state.expansions.using[Expansion.tokens]:
            yield from self.expansion.tokens(state, player)
            return
        values = self.expansion.write_position(state, player)
        for key, field in self.expansion.position_keys.model_fields.items():
            title, value = field.title or key.replace("_", " "), values.get(key)
            if "spaces" in field.metadata:
                yield from (Token(title, space) for space in value or ())
            elif isinstance(value, int):
                yield Token(title, number=int(value))

    def _shape(self, token: Token) -> str:
        return self.shapes.get(token.title) or pieces.disc(*pieces.declared(token))

    def dressed(self, player: Player, figure: Figure, shape: str) -> str:
        """Any figure's drawing, with what this expansion adds to it."""
        return shape

    def about(self, player: Player, figure: Figure) -> str:
        """What to say of that, after the figure's name."""
        return ""

    def for_hire(self, state: ClinicState, marks: Marks) -> h.Node:
        """What lies beside the university."""

    def on_track(self, state: ClinicState, track: str, marks: Marks) -> Mapping[int, h.Node]:
        """What lies on the spaces of the `Time` or the `Popularity` track."""
        return {}

    # Clicks

    def clicks(self, player: Player, move: Move) -> tuple[str, ...]:
        """The targets to click, in order, for a move of its own. Without any, the move has a button."""
        return ()

    def attempt(self, state: ClinicState, player: Player, target: str) -> Move | None:
        """What a click on an unlit piece of its own would mean, so that the engine can say why not."""
        return None

    def advice(self, move: Move) -> str:
        """What to click next, when this is among the moves to choose from."""
        return ""

    def companions(self, player: Player, walk: Move) -> Iterable[str]:
        """The targets of those who go along on a walk."""
        return ()

    def way_title(self, walk: Move, picked: str) -> str:
        """A word or two that tells a walk of its own from the plain one to the same place."""
        return ""

    def walk_verb(self, walk: Move) -> str:
        """What its button says before the destination, such as `Hurry to`."""
        return ""

    def walk_attempt(self, state: ClinicState, figure: Figure, name: str, end: str) -> Move | None:
        """The walk that someone would try, if it isn't the plain one."""
        return None

    def only_watches(self, player: Player, patient: Figure) -> bool:
        """Whether a patient isn't waiting to be treated."""
        return False


@lru_cache(maxsize=64)
def look_of(expansion: Expansion) -> Look:
    module = f"{__package__}.expansions.{expansion.name.replace('-', '_')}"
    is_built_in = type(expansion).__module__.startswith("clinicplay.")
    kind: type[Look] = import_module(module).LOOK if is_built_in and find_spec(module) else Look
    return kind(expansion)


def looks(state: ClinicState) -> list[Look]:
    return [look_of(expansion) for expansion in state.expansions]


def figure_shape(state: ClinicState, player: Player, figure: Figure) -> str:
    """With what it carries, and lying down if it does."""
    shape = pieces.shape(figure.name)
    for look in looks(state):
        shape = look.dressed(player, figure, shape)
    return pieces.lying(shape) if LYING_DOWN in figure.marks else shape


def component_shape(state: ClinicState, name: str) -> str:
    """Of a fitting, as it stands on a module."""
    own = (look.shapes[name] for look in looks(state) if name in look.shapes)
    return next(own, "") or pieces.disc(*pieces.declared(COMPONENT_NAMED[name]))


def swatch(state: ClinicState, component: str) -> h.Node:
    """Any component, for a button."""
    has_shape = any(component in look.shapes for look in looks(state))
    return pieces.icon(component_shape(state, component)) if has_shape else tiles.swatch(component)

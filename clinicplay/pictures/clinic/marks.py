"""What a page adds to Clinic's pictures, and the names of the things in them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from markupsafe import Markup, escape

from clinicplay.clinic.model.grid import BOARDS, grid_of
from clinicplay.clinic.model.people import Figure
from clinicplay.clinic.model.player import Player
from clinicplay.pictures.heat import label as heat_label
from clinicplay.pictures.style import target

Names = Mapping[str, str] | None
_PLACES = {place for grid in map(grid_of, BOARDS) for place in (*grid.places, *grid.borders)}


@dataclass(frozen=True)
class Marks:
    live: bool = False
    """Things take clicks."""
    lit: Mapping[str, str] = field(default_factory=dict)
    """The legal choices, each with its price tag, which may be empty."""
    faint: Mapping[str, str] = field(default_factory=dict)
    """Choices that are legal but seldom wanted."""
    picked: Collection[str] = ()
    pointed: Collection[str] = ()
    selected: str = ""
    """The place that a notebook has been told of."""
    fresh: Collection[str] = ()
    """What has just been put there."""
    routes: Sequence[Sequence[str]] = ()
    heat: Mapping[str, float] = field(default_factory=dict)
    """A number for some places, which colours them."""
    edges: Collection[str] = ()
    """The outer sides and borders that take clicks."""
    floors: int = 1
    """At least so many floors are drawn."""
    whole_floors: bool = False
    """Otherwise an upper floor is cropped: to its own tiles, or if `floors` asks for it, to those beneath."""
    twice: bool = False
    """A double click means more than a click."""
    prefix: str = ""
    """Goes before each target's name, to tell a rival's clinic from the one in play."""

    def tag(self, name: str) -> str:
        return self.lit.get(name) or self.faint.get(name, "")

    def on(self, name: str, label: str) -> dict[str, str]:
        """The attributes of a thing in a picture."""
        if note := self.tag(name) or (name in self.heat and heat_label(self.heat[name])):
            label = f"{label}: {note}"
        attributes = target(self.prefix + name, label if self.live else None, lit=name in self.lit)
        if not self.live:
            attributes |= {"role": "img", "aria-label": label}
        if name in self.picked:
            attributes |= {"data-picked": ""} | ({"aria-pressed": "true"} if self.live else {})
        if name == self.selected:
            attributes["data-selected"] = ""
        if self.twice:
            attributes["data-twice"] = ""
        if name in self.faint:
            attributes["data-faint"] = ""
        if name in self.fresh:
            attributes["data-fresh"] = ""
        if name in self.pointed:
            attributes["data-marked"] = ""
        return attributes

    def group(self, name: str, label: str, content: str) -> str:
        """A thing in an SVG, with its label as a tooltip."""
        return f"<g {_written(*self.on(name, label).items())}><title>{escape(label)}</title>{content}</g>"

    def thing(self, name: str, label: str, content: Markup, classes: str = "cl-thing") -> Markup:
        """The same in HTML. A table has dozens to draw at each click, and htpy would take several times as long."""
        attributes = _written(("class", classes), *self.on(name, label).items(), ("title", label))
        return Markup(f"<span {attributes}>{content}</span>")


@lru_cache(maxsize=2048)
def _written(*attributes: tuple[str, str]) -> str:
    return " ".join(f'{key}="{escape(value)}"' for key, value in attributes)


UNMARKED = Marks()


def person(player: Player, figure: Figure) -> str:
    """The target of a figure, which its look-alikes in that place share."""
    return f"person:{player.name_of(figure)}@{figure.place}"


def who_and_where(name: str) -> tuple[str, str]:
    """A `person` target as the words of a move."""
    who, _, place = name.removeprefix("person:").partition("@")
    return who, place


def place_in(name: str) -> str:
    """The place of a target in a clinic: itself, or where that person, car or piece is. Nothing, if it has none."""
    place = name.rpartition("@" if name.startswith("person:") else ":")[2]
    return place if place in _PLACES else ""

"""Turns a page into named regions of HTML, and remembers the actions and figures that are on show.

The browser can call only what the latest painting offers, so a stale or forged click does nothing.
"""

from __future__ import annotations

import inspect
import json
import zlib
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import htpy as h
from markupsafe import Markup

from clinicplay.core import files
from clinicplay.pictures.style import css_variables

Attributes = dict[str, str]
Handler = Callable[..., object]


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes

    def text(self) -> str:
        with files.about(self.name):
            return files.decode(self.data)


@dataclass(frozen=True)
class Action:
    event: str
    handler: Handler
    arguments: tuple[object, ...]
    runs: bool = False
    """Whether it uses what is in the fields, and so must wait while one of them is refused."""


@dataclass(frozen=True)
class FigureMakers:
    usual: Callable[[], Any]
    flat: Callable[[], Any]
    """For a browser without WebGL."""


@dataclass
class Painting:
    """The result of rendering a page, or one region of it."""

    regions: dict[str, str] = field(default_factory=dict)
    actions: dict[str, Action] = field(default_factory=dict)
    figures: dict[str, FigureMakers] = field(default_factory=dict)
    kept: dict[str, tuple[object, Painting]] = field(default_factory=dict)  # regions that have a key

    def add(self, part: Painting) -> None:
        self.regions |= part.regions
        self.actions |= part.actions
        self.figures |= part.figures
        self.kept |= part.kept


@dataclass
class _Painter:
    previous: Painting
    painting: Painting = field(default_factory=Painting)
    taken: dict[str, Action] = field(default_factory=dict)

    def can_reuse(self, part: Painting) -> bool:
        return all(self.taken.get(name, action) == action for name, action in part.actions.items())


_painter: ContextVar[_Painter | None] = ContextVar("painter", default=None)


def paint(render: Callable[[], h.Node], previous: Painting) -> Painting:
    painter = _Painter(previous)
    token = _painter.set(painter)
    try:
        region("app", render)
    finally:
        _painter.reset(token)
    return painter.painting


def region(name: str, content: h.Node | Callable[[], h.Node], *, key: object = None) -> h.Node:
    """A part of the page that is sent only when it changes. It adds no box to the layout.

    Given a function and a `key`, it isn't even rendered again until the key changes.
    """
    painter = _painter.get()
    if painter is None:
        return h.fragment[content]
    old_key, part = painter.previous.kept.get(name, (None, None))
    if part is not None and key is not None and key == old_key and painter.can_reuse(part):
        painter.taken |= part.actions
    else:
        outer, part = painter.painting, Painting()
        painter.painting = part
        try:
            part.regions[name] = str(h.fragment[content])
        finally:
            painter.painting = outer
    painter.painting.add(part)
    if key is not None:
        painter.painting.kept[name] = (key, part)
    return h.div(data_region=name)


def foresee(click: Attributes, render: Callable[[], h.Node], *, key: object) -> None:
    """Send ahead the regions that a click will lead to, which the browser then shows without waiting for the kernel."""

    def regions() -> Markup:
        painted = paint(render, Painting()).regions
        return Markup(
            json.dumps({name: html for name, html in painted.items() if not name.startswith(("app", "css "))})
        )

    if click:
        region(f"after {click['data-click']}", regions, key=key)


def _offer(event: str, handler: Handler, arguments: tuple[object, ...], *, runs: bool = False) -> Attributes:
    painter = _painter.get()
    if painter is None:
        return {}
    action = Action(event, handler, arguments, runs)
    # Named by what it does, so that a click sent just before a repaint still means the same thing.
    meaning = f"{event} {getattr(handler, '__qualname__', '')} {arguments!r}"
    name = f"{zlib.crc32(meaning.encode(errors='replace')):x}"
    while painter.taken.setdefault(name, action) != action:
        name += "+"
    painter.painting.actions[name] = action
    return {f"data-{event}": name}


def on_click(handler: Handler, *arguments: object, repeat: bool = False, runs: bool = False) -> Attributes:
    """Attributes that call `handler(*arguments)`. A double click counts once, unless `repeat`.

    If it `runs` something, it does nothing while a field is refused.
    """
    return _offer("click", handler, arguments, runs=runs) | ({"data-repeat": ""} if repeat else {})


def on_change(handler: Handler, *arguments: object) -> Attributes:
    """For a field: calls `handler(*arguments, value)` with its text, or a checkbox's bool.

    For a form, the value is all its fields, as in `on_submit`. If the handler raises `BadInput`, the field keeps
    what was typed, and is marked as refused until it is put right.
    """
    return _offer("change", handler, arguments)


def on_input(handler: Handler, *arguments: object) -> Attributes:
    """Like `on_change`, but while the user types."""
    return _offer("input", handler, arguments)


def on_submit(handler: Handler, *arguments: object) -> Attributes:
    """For a form: calls `handler(*arguments, fields)`, with each named field's text, or a checkbox's bool."""
    return _offer("submit", handler, arguments, runs=True)


def on_upload(handler: Handler, *arguments: object) -> Attributes:
    """For a file input: calls `handler(*arguments, upload)`."""
    return _offer("upload", handler, arguments)


def on_target(handler: Handler, *arguments: object) -> Attributes:
    """For the box round a picture: calls `handler(*arguments, name)` when a labelled `style.target` is clicked."""
    return _offer("targets", handler, arguments)


def on_target_twice(handler: Handler, *arguments: object) -> Attributes:
    """Like `on_target`, for the second click of a double click on a target that has `data-twice`."""
    return _offer("targets-twice", handler, arguments)


def pointing_at(targets: Iterable[str]) -> Attributes:
    """For the box round a picture: highlights the targets with these names. `card:*` is all that begin so."""
    return {"data-pointing": json.dumps(sorted(targets))}


def figure(
    name: str,
    make: Callable[[], Any],
    *,
    key: object,
    label: str,
    height: int | None = 320,
    flat: Callable[[], Any] | None = None,
) -> h.Element:
    """A plotly figure, made once it is in sight and the user pauses, and again whenever `repr(key)` changes.

    With no `height`, CSS must give it one. `flat` makes the figure in place of one in 3D, where WebGL is missing.
    """
    if painter := _painter.get():
        painter.painting.figures[name] = FigureMakers(make, flat or make)
    version = f"{zlib.crc32(repr(key).encode(errors='replace')):x}"
    attributes = {"data-figure": name, "data-key": f"figure {name}", "data-version": version, "aria-label": label}
    return h.div(".figure", attributes, role="figure", style=f"height:{height}px" if height else None)


@cache
def shared_css() -> str:
    """The look that all pages and widgets share."""
    return f".cp {{{css_variables()}}}\n" + (Path(__file__).parent / "static/shared.css").read_text(encoding="utf-8")


@cache
def _css(path: Path) -> h.Node:
    return h.style[Markup(path.read_text(encoding="utf-8"))] if path.is_file() else None


def stylesheet(path: Path) -> h.Node:
    """One of our own CSS files, in force while this is on the page."""
    return region(f"css {zlib.crc32(bytes(path)):x}", _css(path), key=path) if _css(path) else None


def stylesheets_of(owner: object) -> list[h.Node]:
    """The CSS files named like the modules of an object's class and its bases."""
    classes = reversed(type(owner).__mro__[:-1])
    paths = (getattr(inspect.getmodule(cls), "__file__", None) for cls in classes)
    return [stylesheet(Path(path).with_suffix(".css")) for path in dict.fromkeys(paths) if path]

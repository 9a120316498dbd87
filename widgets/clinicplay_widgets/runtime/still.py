"""A widget as a still picture, which a stored notebook shows where there is no kernel: on a git host, say."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

import htpy as h
import ipywidgets
from IPython.core.getipython import get_ipython
from markupsafe import Markup

from clinicplay.core.outputs import without_formulas
from clinicplay.pictures import exports
from clinicplay_widgets.runtime.painting import Painting, paint, shared_css

Bundle = tuple[dict[str, Any], dict[str, Any]]
_REGION = re.compile(r'<div data-region="([^"]*)"></div>')
_FIGURE = re.compile(r'<div class="figure" data-figure="([^"]*)"[^>]*></div>')
_STYLE = re.compile(r"<style>(.*?)</style>", re.DOTALL)
_WIRING = re.compile(
    r' (?:data-(?:click|change|input|submit|upload|targets|rule|mark|key)|tabindex|href|title|aria-label)="[^"]*"'
)
_ONE_LINE_RULE = re.compile(r"\s*([^{}@]+)\{[^{}]*\}\s*")


def is_wanted() -> bool:
    """Voila shows only the live widget, and would wait for the still one to be drawn."""
    return not exports.is_served()


def beside(live: Bundle, html: str) -> Bundle:
    """An export would prefer the live widget, which needs the network and a kernel, so it gets only the still one."""
    data, metadata = live
    kept = {"text/plain": data["text/plain"]} if exports.is_exporting() else data
    return kept | {"text/html": dressed(html)}, metadata


def picture(render: Callable[[], h.Node]) -> str:
    """What `render` shows, in one piece."""
    painting = paint(render, Painting())

    def filled(name: str) -> str:
        return _REGION.sub(lambda box: filled(Markup(box[1]).unescape()), painting.regions[name])

    def plot(box: re.Match[str]) -> str:
        return exports.plot_html(painting.figures[Markup(box[1]).unescape()].flat().to_dict())

    return _FIGURE.sub(plot, _WIRING.sub("", filled("app")))


def dressed(html: str) -> str:
    """Pictures with as much of their stylesheets as they use."""
    sheets, html = dict.fromkeys([shared_css(), *_STYLE.findall(html)]), _STYLE.sub("", html)
    html = without_formulas(f'<div class="cp cp-still" inert>{html}</div>')
    classes = {name for names in re.findall(r'class="([^"]*)"', html) for name in names.split()}
    lines = re.sub(r"/\*.*?\*/", "", "\n".join(sheets), flags=re.DOTALL).splitlines()
    return f"<style>{' '.join(line.strip() for line in lines if _may_apply(line, classes))}</style>{html}"


def _may_apply(line: str, classes: set[str]) -> bool:
    rule = _ONE_LINE_RULE.fullmatch(line)
    selectors = re.sub(r"\(.*\)|\[.*?\]", "", rule[1]).split(",") if rule else [""]
    return any(classes.issuperset(re.findall(r"\.([\w-]+)", selector)) for selector in selectors)


@cache
def offer_for_boxes() -> None:
    """An `HBox` or `VBox` has no still picture of its own, so it gets one made of those of our widgets in it."""
    formatters = getattr(get_ipython(), "display_formatter", None)
    if formatters and is_wanted():
        formatters.mimebundle_formatter.for_type(ipywidgets.Box, _box_bundle)


def _box_bundle(box: ipywidgets.Box) -> Bundle:
    live: Bundle = box._repr_mimebundle_(), {}
    return beside(live, html) if (html := _boxed(box)) else live


def _boxed(widget: Any) -> str | None:
    if hasattr(widget, "_still"):
        return str(widget._still())
    parts = [part for child in getattr(widget, "children", ()) if (part := _boxed(child))]
    way = "cp-across" if isinstance(widget, ipywidgets.HBox) else "stack"
    return f'<div class="{way}">{"".join(parts)}</div>' if parts else None

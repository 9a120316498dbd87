"""Plots for a notebook that is read with no kernel: stored, or turned into a page by `nbconvert --execute`."""

import os
import sys
import uuid
from functools import cache
from typing import Any

_HEIGHT = 340
_STILL = {"staticPlot": True, "responsive": True, "typesetMath": False}


def is_served() -> bool:
    return any(name.startswith("VOILA_") for name in os.environ)


def is_exporting() -> bool:
    """Whether the cell is being run with nobody at the notebook, as nbconvert and papermill do."""
    request = getattr(_shell(), "parent_header", None) or {}
    return request.get("content", {}).get("allow_stdin") is False and not is_served()


def plot_html(figure: dict[str, Any]) -> str:
    """An export holds plotly's script, once. A stored notebook would grow by 5 MB, so it has the script's address."""
    import plotly.io as pio
    from plotly.offline import get_plotlyjs_version

    if is_exporting():
        _add_script_after_this_cell()
        script = ""
    else:
        script = f'<script async src="https://cdn.plot.ly/plotly-{get_plotlyjs_version()}.min.js"></script>'
    name, height = f"plot-{uuid.uuid4().hex}", int(figure["layout"].get("height") or _HEIGHT)
    layout = {key: value for key, value in figure["layout"].items() if key != "width"}
    content = pio.json.to_json_plotly({"data": figure["data"], "layout": layout, "config": _STILL})
    return (
        f'<div id="{name}" style="height:{height}px">Run the notebook to see this plot.</div>{script}'
        f"<script>(function draw() {{ if (!window.Plotly) return setTimeout(draw, 200); "
        f'const box = document.getElementById("{name}"); box.textContent = ""; Plotly.newPlot(box, {content}); }})()'
        "</script>"
    )


def include_plots() -> None:
    """By itself, plotly shows a figure in a form that an export leaves out."""
    if is_exporting():
        _add_renderer()


@cache
def _add_renderer() -> None:
    import plotly.io as pio
    from plotly.io.base_renderers import MimetypeRenderer

    class Export(MimetypeRenderer):  # type: ignore[misc]
        def to_mimebundle(self, figure: dict[str, Any]) -> dict[str, str]:
            return {"text/html": plot_html(figure)}

    if pio.renderers.default == "plotly_mimetype":
        pio.renderers["clinicplay"] = Export()
        pio.renderers.default += "+clinicplay"


@cache
def _add_script_after_this_cell() -> None:
    """Within the cell, an `Output` widget might swallow it."""
    from IPython.display import display_html
    from plotly.offline import get_plotlyjs

    def add(_result: object) -> None:
        _shell().events.unregister("post_run_cell", add)
        display_html(f"<script>{get_plotlyjs()}</script>", raw=True)  # type: ignore[no-untyped-call]

    _shell().events.register("post_run_cell", add)


def _shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()

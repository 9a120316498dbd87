"""Runs a notebook in a kernel, and writes the page that shows it: its text and outputs, without its code."""

import asyncio
import base64
import contextlib
import json
import mimetypes
import re
import string
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import htpy as h
import nbformat
from bs4 import BeautifulSoup
from markupsafe import Markup
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbconvert.filters.ansi import strip_ansi
from nbconvert.filters.highlight import Highlight2HTML
from voila.execute import VoilaExecutor

from clinicplay.classroom.hidden_code import cells_with_answers
from clinicplay.core.errors import BadInput
from clinicplay.server.dollars import markdown_html
from clinicplay.server.kernels import NeverStarted
from clinicplay.server.listing import APP, Entry, notebook_json
from clinicplay.server.replies import WakefulChannel

SHOW_CODE = "show-code"
LAB_ONLY = "lab-only"
KEEP_IN_SIGHT = "keep-in-sight"
PATIENCE_SECONDS = 60
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# Plotly is slow to import, so only a notebook that draws with it waits for this.
_OUR_PLOTS = "__import__('importlib').import_module('clinicplay.pictures.style').use_plot_style()"
_LESSON = "from pathlib import Path\nfrom clinicplay_widgets import Lesson\nLesson(Path({path!r}))"
_WALKTHROUGH = """\
from clinicplay import load
from clinicplay_widgets import Walkthrough
from clinicplay_widgets.components.walkthrough.story import only_person
game = load({path!r})
Walkthrough(game, only_person(game))"""


class NotebookFailed(Exception):
    """The notebook can't be read, or can't be run to its end. The terminal is told why."""


def read_notebook(entry: Entry) -> Any:
    """The notebook to run. A lesson file or a record gets one made for it."""
    if entry.kind != "notebook":
        # Checking one needs the games, which the server otherwise does without.
        from clinicplay.lessons.library import find
        from clinicplay.public.opening import load

        check, source = (find, _LESSON) if entry.is_lesson else (load, _WALKTHROUGH)
        check(entry.path)
        cell = nbformat.v4.new_code_cell(source.format(path=str(entry.path)))  # type: ignore[no-untyped-call]
        # A lesson shows its own title. A file's name is text, whatever Markdown would make of it.
        title = re.sub(f"[{re.escape(string.punctuation)}]", r"\\\g<0>", entry.title)
        heading = nbformat.v4.new_markdown_cell(f"# {title}")  # type: ignore[no-untyped-call]
        cells = [cell] if entry.is_lesson else [heading, cell]
        return nbformat.v4.new_notebook(cells=cells)  # type: ignore[no-untyped-call]
    text = json.dumps(notebook_json(entry.path))
    try:
        notebook = nbformat.convert(nbformat.reader.reads(text), 4)  # type: ignore[no-untyped-call]
        language = str(notebook.metadata.get("kernelspec", {}).get("language", "python"))
    except (ValueError, LookupError, TypeError, AttributeError, nbformat.ValidationError) as error:
        raise BadInput(f"{entry.path} is not a notebook that Jupyter saved: {error}") from None
    if not language.lower().startswith("python"):
        raise BadInput(f"{entry.path} is written in {language}, and only Python notebooks can be served.")
    return notebook


async def run(notebook: Any, kernel: Any) -> None:
    """Gives the notebook's cells their outputs. `kernel` is Jupyter's manager of one kernel."""
    executor = VoilaExecutor(notebook, km=kernel, iopub_timeout=PATIENCE_SECONDS, coalesce_streams=True)
    client = executor.kc = kernel.client(shell_channel_class=WakefulChannel)
    client.allow_stdin = False
    client.start_channels(stdin=False, hb=False, control=False)
    try:
        try:
            await client.wait_for_ready(PATIENCE_SECONDS)
        except RuntimeError as error:
            if await kernel.is_alive():
                raise
            raise NeverStarted("The kernel ended before it answered.") from error
        if any("plotly" in cell.source for cell in notebook.cells):
            await client.execute(_OUR_PLOTS, silent=True, reply=True, timeout=PATIENCE_SECONDS)
        for index, cell in enumerate(notebook.cells):
            cell.outputs = []
            try:
                await executor.async_execute_cell(cell, index)
            except CellExecutionError:
                raise NotebookFailed(f"cell {index + 1} raised the error above.") from None
            except DeadKernelError:
                # nbclient reports being cancelled in the same way.
                if (task := asyncio.current_task()) and task.cancelling():
                    raise asyncio.CancelledError from None
                raise NotebookFailed(f"its kernel died in cell {index + 1}.") from None
        await _drop_closed_widgets(notebook, executor)
    finally:
        client.stop_channels()


async def _drop_closed_widgets(notebook: Any, executor: Any) -> None:
    """A progress bar that has come and gone, say, would show as "model not found"."""
    alive = (await executor.kc.comm_info(reply=True, timeout=PATIENCE_SECONDS))["content"]["comms"]

    def kept(outputs: list[Any]) -> list[Any]:
        views = ((output, output.get("data", {}).get(WIDGET_VIEW)) for output in outputs)
        return [output for output, view in views if not view or view["model_id"] in alive]

    for cell in notebook.cells:
        cell.outputs = kept(cell.outputs)
    for output_widget in executor.comm_objects.values():
        if (outputs := kept(output_widget.outputs)) != output_widget.outputs:
            output_widget.outputs = outputs
            output_widget.sync_state()
    # An Output widget's content is kept in the kernel, and must get there before the line is closed.
    await executor.kc.kernel_info(reply=True, timeout=PATIENCE_SECONDS)


def page(entry: Entry, notebook: Any, page_config: dict[str, Any]) -> str:
    """What follows the starting notice. Voila's script turns each output into what it shows."""
    extensions, scripts = page_config["fullLabextensionsUrl"], page_config["fullStaticUrl"]
    if entry == APP:
        cells: h.Node = [_output(output) for cell in notebook.cells for output in cell.outputs if "data" in output]
    else:
        hidden = cells_with_answers([cell.source if cell.cell_type == "code" else "" for cell in notebook.cells])
        cells = h.div(".notebook", role="main")[
            (_cell(cell, entry.path.parent, holds_answer=index in hidden) for index, cell in enumerate(notebook.cells))
        ]
    parts = h.fragment[
        h.script("#jupyter-config-data", type="application/json")[_as_json(page_config)],
        (
            h.link({"as": "script"}, rel="preload", href=f"{extensions}/{each['name']}/{each['load']}")
            for each in page_config["federated_extensions"]
        ),
        h.div("#rendered_cells")[cells],
        # Jupyter's styles and icons, which the app does without.
        entry != APP and h.script(src=f"{scripts}/voila-style.js"),
        h.script(src=f"{scripts}/voila.js"),
    ]
    return f"{parts}</body></html>"


def _cell(cell: Any, folder: Path, *, holds_answer: bool) -> h.Node:
    tags = cell.metadata.get("tags", ())
    if LAB_ONLY in tags:
        return None
    if cell.cell_type == "markdown":
        pinned = {"data-in-sight": "", "tabindex": "0"} if KEEP_IN_SIGHT in tags else {}
        return h.div(".text.jp-MarkdownOutput", pinned)[_text(cell, folder)]
    shows_code = cell.cell_type == "code" and SHOW_CODE in tags and not holds_answer
    return [
        shows_code and h.div(".code")[Markup(Highlight2HTML("ipython3")(cell.source))],  # type: ignore[no-untyped-call]
        map(_output, cell.outputs),
    ]


def _text(cell: Any, folder: Path) -> Markup:
    # Parsing closes any tag that the author left open, which would spill into the later cells.
    text = BeautifulSoup(markdown_html(cell.source, cell.get("attachments", {})), "html.parser")
    # Pictures go into the page itself, since the server hands out no files.
    for picture in text.select("img[src]"):
        name = unquote(str(picture["src"]))
        kind = mimetypes.guess_type(name)[0] or ""
        if kind.startswith("image/") and not urlsplit(name).scheme:
            with contextlib.suppress(OSError, ValueError):
                picture["src"] = f"data:{kind};base64,{base64.b64encode((folder / name).read_bytes()).decode()}"
    return Markup(str(text))


def _output(output: Any) -> h.Node:
    if output.output_type == "stream":
        return output.name == "stdout" and h.pre(".printed")[strip_ansi(output.text)]  # type: ignore[no-untyped-call]
    if output.output_type == "error":
        return h.p(".fault")[output.evalue]
    shown = _as_json({**output, "trusted": True})
    return h.div(".output")[h.script(type="application/vnd.voila.cell-output+json")[shown]]


def _as_json(content: object) -> Markup:
    """Nothing in it can end the script element that holds it."""
    return Markup(json.dumps(content).replace("<", "\\u003c"))

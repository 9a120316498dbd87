"""Runs notebooks in JupyterLab, and stores what they print and a picture of each board, plot and widget.

python tests/notebooks/refresh.py [PART OF A NAME ...]
"""

import base64
import io
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

import nbformat
from PIL import Image
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent))

from clinicplay.server.notebooks import FOLDER
from jupyterlab_page import MORE_PATIENCE
from served import Server, Visitor, launch
from stored_notebooks import LARGEST, LIVE, NAMES, NO_PROGRESS_BARS

WINDOW = {"width": 1280, "height": 1000}
LOOKS = ((1, 128), (1, 64), (0.8, 64), (0.7, 64), (0.6, 64), (0.5, 48))
"""Each a scale and a number of colours. A notebook gets the best that keeps it small."""

RUN = """async (path) => {
  await jupyterapp.restored;
  const panel = await jupyterapp.commands.execute('docmanager:open', {path});
  await panel.context.ready;
  await panel.sessionContext.ready;
  await panel.sessionContext.session.kernel.info;
  jupyterapp.shell.collapseLeft();
  await jupyterapp.commands.execute('notebook:run-all-cells');
  return panel.content.model.toJSON().cells;
}"""
CLOSE = """async () => {
  const panel = jupyterapp.shell.currentWidget;
  await panel.sessionContext.shutdown();
  panel.dispose();
}"""
IN_SIGHT = """(output) => {
  output.scrollIntoView();
  const {x, y, width, bottom} = output.getBoundingClientRect();
  const edge = output.closest('.jp-WindowedPanel-outer').getBoundingClientRect().bottom;
  return {x, y, width, height: Math.min(bottom, edge) - y};
}"""
# A plot is drawn only in sight, and JupyterLab may scroll away at any time.
DRAWN = """(output) => (output.scrollIntoView(), true)
  && !/^Loading widget/.test(output.textContent)
  && [...output.querySelectorAll('.cp')].every((widget) => widget.dataset.busy === 'false')
  && [...output.querySelectorAll('.figure')].every((plot) => plot.querySelector('svg')
    || !plot.checkVisibility() || plot.getBoundingClientRect().top > innerHeight - 100)"""


class Lab(Server):
    """JupyterLab on a folder, with all of a notebook's cells drawn at once and its commands open to scripts."""

    def __init__(self, folder):
        settings = folder / "jupyter_config_dir/lab/user-settings/@jupyterlab"
        for name, values in {
            "notebook-extension/tracker": {"windowingMode": "none"},
            "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
        }.items():
            (settings / name).parent.mkdir(parents=True)
            (settings / f"{name}.jupyterlab-settings").write_text(json.dumps(values))
        options = ("--port=0", "--allow-root", "--expose-app-in-browser", "--LabApp.extension_manager=readonly", "-y")
        super().__init__(*options, home=folder)

    def command(self, *arguments):
        return ["jupyterlab", *arguments]

    def find_link(self):
        # JupyterLab prints the port that it asked for, and not the one that it got.
        found, port = super().find_link(), next(iter(self.ports()), None)
        return found and port and (f"http://127.0.0.1:{port}/lab?token={found[1]}", found[1])


def is_a_picture(output):
    data = output.get("data", {})
    return any(kind in data for kind in LIVE) or "<svg" in data.get("text/html", "")


def photograph(page, output):
    """As much of an output, from its top, as the window holds."""
    page.wait_for_function(DRAWN, arg=output.element_handle())
    # A plot is drawn again once it knows its size.
    earlier, picture = "", None
    while picture != earlier:
        page.wait_for_timeout(300)
        earlier, picture = picture, page.screenshot(clip=output.evaluate(IN_SIGHT))
    return Image.open(io.BytesIO(picture)).convert("RGB")


def as_png(picture, scale, colours):
    file = io.BytesIO()
    picture = picture.resize((round(picture.width * scale), round(picture.height * scale)), Image.Resampling.LANCZOS)
    picture.quantize(colours, Image.Quantize.FASTOCTREE).save(file, "PNG", optimize=True)
    return base64.b64encode(file.getvalue()).decode()


def refresh(page, scratch, name):
    notebook = nbformat.read(FOLDER / name, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = []
    nbformat.write(notebook, scratch / Path(name).name)
    for script in (FOLDER / name).parent.glob("*.toml"):
        shutil.copy(script, scratch)
    ran = page.evaluate(RUN, Path(name).name)
    for number, cell in enumerate(ran):
        for output in cell.get("outputs", ()):
            if output["output_type"] == "error" or output.get("name") == "stderr":
                print(f"{name} is left as it was. Cell {number + 1} says: {output.get('evalue') or output['text']}")
                return False
    pictures = []
    for number, cell in enumerate(notebook.cells):
        if cell.cell_type != "code":
            continue
        cell.outputs, cell.execution_count = nbformat.from_dict(ran[number]["outputs"]), ran[number]["execution_count"]
        shown = page.locator(".jp-Cell").nth(number).locator("> .jp-Cell-outputWrapper .jp-OutputArea-output")
        for index, output in enumerate(cell.outputs):
            if is_a_picture(output):
                pictures.append((output, photograph(page, shown.nth(index))))
                output.data = {kind: text for kind, text in output.data.items() if kind == "text/plain"}
                output.metadata = {}
    for look in LOOKS:
        for output, picture in pictures:
            output.data["image/png"] = as_png(picture, *look)
        if len(nbformat.writes(notebook).encode()) < LARGEST - 5_000:
            break
    nbformat.write(notebook, FOLDER / name)
    print(f"{name}: {len(pictures)} pictures, {(FOLDER / name).stat().st_size // 1000} kB", flush=True)
    return True


def main(parts):
    names = [name for name in NAMES if not parts or any(part in name for part in parts)]
    if not names:
        sys.exit(f"No notebook's name has {' or '.join(parts)} in it.")
    os.environ.update(NO_PROGRESS_BARS, JUPYTER_PREFER_ENV_PATH="1")
    with tempfile.TemporaryDirectory() as scratch, Lab(Path(scratch)) as lab, sync_playwright() as playwright:
        page = Visitor(launch(playwright), viewport=WINDOW, reduced_motion="reduce").context.new_page()
        page.add_init_script(MORE_PATIENCE)
        page.goto(lab.link)
        page.wait_for_function("window.jupyterapp")
        failures = 0
        for name in names:
            failures += not refresh(page, Path(scratch), name)
            page.evaluate(CLOSE)
    sys.exit(failures)


if __name__ == "__main__":
    main(sys.argv[1:])

"""Opens notebooks in a real browser, under `clinicplay serve` and under plain `voila`."""

import secrets

import nbformat

from clinicplay.server.notebooks import FOLDER
from served import Server

# Between "Loading widget" and its first message to the kernel, a widget of ours is an empty box.
DRAWN = """() => [...document.querySelectorAll('#rendered_cells .jp-OutputArea-output')].every(
    (output) => !/^(Loading widget|Error displaying widget)/.test(output.textContent)
      && !output.querySelector(':scope > .lm-Widget:empty:not(.jupyter-widgets), [class*="cp-"].lm-Widget:empty'))
  && !document.querySelector('script[type="application/vnd.voila.cell-output+json"], .cp[data-busy=true]')"""
FAULTS = '.fault, [data-mime-type$="stderr"], .jupyter-widgets-error-widget, .cp .notice.error'
# Plain Voila asks a CDN for its icons. The request is stopped in the browser, as if there were no internet.
ICONS = "https://cdn.jsdelivr.net/npm/@fortawesome/"
# Once it has drawn a figure, plotly's extension tries to store a picture of it, which Voila has no means for.
SNAPSHOT = "setData is not a function"


def shipped(*folders):
    """Names such as "tutorials/1-round.ipynb", of the notebooks in those folders."""
    return [f"{folder}/{path.name}" for folder in folders for path in sorted((FOLDER / folder).glob("*.ipynb"))]


def text(source, *tags):
    return nbformat.v4.new_markdown_cell(source, metadata={"tags": list(tags)})


def code(source, *tags):
    return nbformat.v4.new_code_cell(source, metadata={"tags": list(tags)})


def write_notebook(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells), metadata={"kernelspec": kernel}), path)
    return path


class PlainVoila(Server):
    """Voila as it comes, on our notebooks or on another folder."""

    def __init__(self, folder=FOLDER):
        self._token = secrets.token_hex(16)
        super().__init__(folder, "--port=0", "--Voila.ip=127.0.0.1", f"--Voila.token={self._token}")

    def command(self, *arguments):
        return ["voila", *arguments]

    def find_link(self):
        # Voila prints neither a token that it was given nor the port that it got.
        port = next(iter(self.ports()), None)
        return port and (f"http://127.0.0.1:{port}/?token={self._token}", self._token)


def open_notebook(visitor, server, name, under="notebooks"):
    """A new tab on a notebook, once its outputs are drawn without a fault. The user's own are `under="own"`."""
    page = visitor.context.new_page()
    if isinstance(server, PlainVoila):
        page.route(lambda url: url.startswith(ICONS), lambda route: route.abort())
        visitor.excused += [ICONS, SNAPSHOT]
        page.goto(f"{server.origin}/voila/render/{name}?token={server.token}", wait_until="commit")
        page.wait_for_selector("#main #rendered_cells")
    else:
        page.goto(f"{server.origin}/{under}/{name}?token={server.token}", wait_until="commit")
        page.wait_for_selector("body[data-ready], main.interlude")
        assert not page.locator("main.interlude").count(), f"{name} was not shown:\n{server.output}"
    page.wait_for_function(DRAWN)
    assert page.locator(FAULTS).all_inner_texts() == [], server.output
    return page


def sideways_overflow(page):
    """How many pixels wider than the window the page is."""
    return page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")

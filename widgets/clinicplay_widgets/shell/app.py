"""The one widget. It carries messages between the browser and a `Shell`."""

from pathlib import Path
from typing import Any

import anywidget

from clinicplay.core.words import unknown
from clinicplay.pictures.style import css_variables
from clinicplay_widgets.shell.routes import ROUTES, href
from clinicplay_widgets.shell.shell import Shell

_STATIC = Path(__file__).parent / "static"


def _joined(*names: str) -> str:
    return "\n".join((_STATIC / name).read_text(encoding="utf-8") for name in names)


class App(anywidget.AnyWidget):
    """The whole app, opened at one of its pages: `App("eye-spy")`, `App("rules", id="MOVE-1")`."""

    _esm = _joined("morph.js", "events.js", "figures.js", "storage.js", "shell.js")
    _css = f".cp {{{css_variables()}}}\n{_joined('shell.css')}"

    def __init__(self, page: str = "home", **query: object) -> None:
        if page not in ROUTES:
            raise unknown("page", page, ROUTES)
        super().__init__()
        self._shell = Shell(href(page, **query))
        self.on_msg(self._answer)

    def _answer(self, _widget: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        self.send(*self._shell.answer(message, [bytes(buffer) for buffer in buffers]))

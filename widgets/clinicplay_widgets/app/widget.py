"""The whole app as one widget."""

import traitlets

from clinicplay.core.words import unknown
from clinicplay_widgets.app.routes import ROUTES
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.runtime.links import href
from clinicplay_widgets.runtime.widget import ScreenWidget


class App(ScreenWidget):
    """The whole app, opened at one of its pages: `App("eye-spy")`, `App("rules", id="MOVE-1")`."""

    _role = traitlets.Unicode("app").tag(sync=True)

    def __init__(self, page: str = "home", **query: object) -> None:
        if page not in ROUTES:
            raise unknown("page", page, ROUTES)
        super().__init__(Shell(href(page, **query)))

    def __repr__(self) -> str:
        return "<App>"

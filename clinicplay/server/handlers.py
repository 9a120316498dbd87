"""The server's answers to plain requests: the page, the end of a page, and refusals."""

import asyncio
from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.services.kernels.handlers import KernelHandler
from tornado import web

from clinicplay.pictures.style import css_variables
from clinicplay.server import listing
from clinicplay.server.kernels import Kernels, Page
from clinicplay.server.rendering import NotebookFailed

TEMPLATE = Path(__file__).parent / "template"
# Nothing is fetched from elsewhere, and no text in a page runs as a script. anywidget needs blobs, and Jupyter `eval`.
POLICY = (
    "default-src 'self' blob: data:; script-src 'self' blob: 'unsafe-eval'; style-src 'self' blob: 'unsafe-inline'; "
    "connect-src 'self' blob: data: ws://{host}; base-uri 'none'; frame-ancestors 'none'"
)
STOPPED = 410
NOTICES = {
    403: (
        "This page needs its link",
        "Open the whole link that clinicplay printed when it started. In a class, scan the teacher’s code again. "
        "Your games are still saved in this browser.",
    ),
    404: ("There is no such page", ""),
    STOPPED: ("clinicplay has been stopped", "Start it again, and reload this page."),
    503: ("The room is full", "It has no place for another page. Ask someone to close a tab, and try again."),
}
FAULT = ("clinicplay could not start this page", "The window in which it was started says why.")
OWN_FAULT = "“{title}” could not be shown"


class _Notices(web.RequestHandler):
    """Errors as plain pages in our own look."""

    def part(self, name: str, **values: object) -> bytes:
        return self.render_string(str(TEMPLATE / name), **values)

    def page_head(self, entry: listing.Entry = listing.APP) -> bytes:
        is_app = entry == listing.APP
        title = entry.title if is_app else f"{entry.title} · clinicplay"
        return self.part("head.html", title=title, is_app=is_app, palette=css_variables())

    def notice(self, status: int, entry: listing.Entry = listing.APP) -> bytes:
        title, text = NOTICES.get(status, FAULT)
        if status not in NOTICES and entry != listing.APP:
            title = OWN_FAULT.format(title=entry.title)
        return self.part("notice.html", title=title, text=text, offer_home=status not in (403, STOPPED))

    def write_error(self, status_code: int, **_: Any) -> None:
        self.set_header("Content-Type", "text/html; charset=UTF-8")
        self.finish(self.page_head() + self.notice(status_code))


class Refusal(_Notices):
    def initialize(self, status: int) -> None:
        self.status = status

    def prepare(self) -> None:
        self.send_error(self.status)


class _WithToken(_Notices, JupyterHandler):
    @property
    def kernels(self) -> Kernels:
        return self.settings["kernels"]  # type: ignore[no-any-return]

    @property
    def content_security_policy(self) -> str:
        return POLICY.format(host=self.request.host)

    def get_login_url(self) -> str:
        # There is no login form to go to: the link is the only key.
        raise web.HTTPError(403)


class PageHandler(_WithToken):
    has_left = False
    taking: asyncio.Task[Page] | None = None

    @web.authenticated
    async def get(self, address: str) -> None:
        if not (entry := listing.find(address, self.settings["own"])):
            raise web.HTTPError(404)
        if self.kernels.is_full:
            raise web.HTTPError(503)
        # Reading the token sets its cookie, without which the page's goodbye would be refused.
        _ = self.xsrf_token
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "same-origin")
        self.write(self.page_head(entry) + self.part("starting.html", entry=entry, is_app=entry == listing.APP))
        self.flush()
        self.taking = asyncio.create_task(self.kernels.take(entry))
        try:
            page = await self.taking
        except (Exception, asyncio.CancelledError) as error:
            if not (self.kernels.is_closed or self.has_left or isinstance(error, NotebookFailed)):
                self.log.exception("A page could not be started.")
            self.write(self.notice(STOPPED if self.kernels.is_closed else 500, entry))
            return
        if self.has_left:
            self.kernels.release(page.kernel)
        self.write(page.html)

    def on_connection_close(self) -> None:
        self.has_left = True
        # A notebook may run for minutes, or for ever.
        if self.taking:
            self.taking.cancel()


class KernelStatus(_WithToken, KernelHandler):
    SUPPORTED_METHODS = ("GET",)

    @web.authenticated
    async def get(self, kernel_id: str) -> None:
        if await self.kernels.is_alive(kernel_id):
            await super().get(kernel_id)  # type: ignore[misc]
        else:
            self.set_status(404)


class Goodbye(_WithToken):
    @web.authenticated
    def post(self, kernel: str) -> None:
        self.kernels.release(kernel)
        self.set_status(204)

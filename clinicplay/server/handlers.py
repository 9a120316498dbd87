"""The server's answers to plain requests: the page, the end of a page, and refusals."""

import asyncio
from pathlib import Path
from typing import Any

from jupyter_server.services.kernels.handlers import KernelHandler
from tornado import web

from clinicplay.pictures.style import css_variables
from clinicplay.server import listing
from clinicplay.server.access import Guarded
from clinicplay.server.kernels import Kernels, Page
from clinicplay.server.rendering import NotebookFailed

TEMPLATE = Path(__file__).parent / "template"
# Nothing is fetched from elsewhere, and no text in a page runs as a script. anywidget needs blobs, and Jupyter `eval`.
POLICY = (
    "default-src 'self' blob: data:; script-src 'self' blob: 'unsafe-eval'; style-src 'self' blob: 'unsafe-inline'; "
    "connect-src 'self' blob: data: {sockets}; base-uri 'none'; frame-ancestors 'none'"
)
STOPPED = 410
TEACHERS_ONLY = (
    "This page is the teacher’s",
    "It needs the teacher’s own link, which the command “clinicplay teacher” prints.",
)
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
        return self.render_string(str(TEMPLATE / name), base=self.settings["base_url"], **values)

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


class _WithToken(_Notices, Guarded):
    @property
    def kernels(self) -> Kernels:
        return self.settings["kernels"]  # type: ignore[no-any-return]

    @property
    def content_security_policy(self) -> str:
        origin, host = self.hosting.front.origin, self.request.host
        return POLICY.format(sockets=origin.replace("http", "ws", 1) if origin else f"ws://{host} wss://{host}")

    def refuse_pupil(self) -> None:
        self.set_status(403)
        title, text = TEACHERS_ONLY
        self.finish(self.page_head() + self.part("notice.html", title=title, text=text, offer_home=True))


class TeachersDoor(_WithToken):
    """The teacher's link. It leads on at once, so that its token is never on show."""

    @web.authenticated
    def get(self) -> None:
        if not self.is_teacher:
            return self.refuse_pupil()
        self.set_header("Cache-Control", "no-store")
        self.redirect([*listing.our_teachers_pages(), listing.APP][0].url_under(self.base_url))


class PageHandler(_WithToken):
    has_left = False
    taking: asyncio.Task[Page] | None = None

    @web.authenticated
    async def get(self, address: str) -> None:
        if not (entry := listing.find(address, self.hosting.own)):
            raise web.HTTPError(404)
        if entry.is_teachers and self.hosting.is_for_others and not self.is_teacher:
            return self.refuse_pupil()
        if self.kernels.is_full(self.is_teacher):
            raise web.HTTPError(503)
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "same-origin")
        is_app = entry == listing.APP
        # Any other notebook may have taken minutes to run, and can still be read without its kernel.
        returns = is_app or bool(self.hosting.room and (entry.is_own or entry.is_teachers))
        self.write(self.page_head(entry) + self.part("starting.html", entry=entry, is_app=is_app, returns=returns))
        self.flush()
        self.taking = asyncio.create_task(self.kernels.take(entry, self.is_teacher))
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
        if self.may_use(kernel_id) and await self.kernels.is_alive(kernel_id):
            await super().get(kernel_id)  # type: ignore[misc]
        else:
            self.set_status(404)


class Run(_WithToken):
    """Tells page.js whether the server has been restarted, and whether it still holds the page's kernel."""

    @web.authenticated
    def get(self) -> None:
        kernel = self.get_query_argument("kernel", "")
        self.write({"run": self.settings["run"], "isHeld": kernel in self.kernels and self.may_use(kernel)})


class Goodbye(_WithToken):
    @web.authenticated
    def post(self, kernel: str) -> None:
        if self.may_use(kernel):
            self.kernels.release(kernel)
        self.set_status(204)

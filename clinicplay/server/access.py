"""Who a request is from: someone with the link, the teacher, or a stranger."""

import hashlib
import hmac
from typing import Any

from jupyter_server.auth.identity import IdentityProvider, User
from jupyter_server.base.handlers import JupyterHandler
from tornado import web

from clinicplay.classroom.keys import new_token
from clinicplay.server.hosting import Front, Hosting

VISITOR, TEACHER = User("visitor"), User("teacher")
# The teacher's cookie goes when the browser is closed, as it may be on the classroom's own computer.
COOKIE_DAYS = {VISITOR.username: 30, TEACHER.username: None}


class Access(IdentityProvider):
    """A link's token earns a cookie. No answer ever takes a cookie away.

    Jupyter's own clears one that it doesn't know. A tab from before a restart then sends its old cookie, and the
    answer to it clears the new one that the link has just set.
    """

    def __init__(self, hosting: Hosting) -> None:
        super().__init__(token="")
        self._keys, self._front = hosting.keys, hosting.front
        self._single_use: str | None = None

    def token_for_one_visit(self) -> str:
        """Lets the teacher's browser in once. Other accounts can read a browser's command line."""
        self._single_use = new_token()
        return self._single_use

    def get_user(self, handler: web.RequestHandler) -> User | None:
        if self._keys is None:
            return VISITOR
        token = handler.get_query_argument("token", "")
        if _matches(token, self._single_use):
            self._single_use, token = None, self._keys.teacher or self._keys.token
        if _matches(token, self._keys.teacher):
            self._admit(handler, VISITOR, TEACHER)
            return TEACHER
        if has_link := _matches(token, self._keys.token):
            self._admit(handler, VISITOR)
        known = (user for user in (TEACHER, VISITOR) if handler.get_signed_cookie(self._cookie(handler, user)))
        return next(known, VISITOR if has_link else None)

    def _admit(self, handler: web.RequestHandler, *users: User) -> None:
        options: dict[str, Any] = {"path": self._front.base, "httponly": True, "samesite": "Lax"}
        if self._front.is_https:
            options["secure"] = True
        for user in users:
            handler.set_signed_cookie(self._cookie(handler, user), "yes", COOKIE_DAYS[user.username], **options)

    def _cookie(self, handler: web.RequestHandler, user: User) -> str:
        # A browser sends a cookie to every port of its host, and to every path below its own.
        place = f"{self._front.origin or handler.request.host}{self._front.base}"
        return f"clinicplay-{user.username}-{hashlib.sha256(place.encode()).hexdigest()[:8]}"


class Guarded(JupyterHandler):
    """A request needs a link's token or cookie, and may not come from another site's page."""

    @property
    def hosting(self) -> Hosting:
        return self.settings["hosting"]  # type: ignore[no-any-return]

    @property
    def is_teacher(self) -> bool:
        return self.current_user is TEACHER

    def may_use(self, kernel: str) -> bool:
        return self.is_teacher or not self.settings["kernels"].is_teachers(kernel)

    def check_origin(self, origin: str = "") -> bool:
        given = self.request.headers.get("Origin")
        return given is None or given.lower() in _own_origins(self.hosting.front, self.request.host)

    def check_xsrf_cookie(self) -> None:
        # The one POST names a kernel, which no other site can know. So it needs no second cookie, which other
        # Jupyter servers on this host would overwrite.
        if not self.check_origin():
            raise web.HTTPError(403)

    def get_login_url(self) -> str:
        # There is no login form to go to: the link is the only key.
        raise web.HTTPError(403)


def _own_origins(front: Front, host: str) -> list[str]:
    return [front.origin] if front.origin else [f"{scheme}://{host.lower()}" for scheme in ("http", "https")]


def _matches(given: str, token: str | None) -> bool:
    return token is not None and hmac.compare_digest(given.encode(), token.encode())

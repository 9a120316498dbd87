"""What is served, where browsers find it, and who is let in."""

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from clinicplay.classroom.keys import Keys
from clinicplay.classroom.room import Room
from clinicplay.core.errors import BadInput
from clinicplay.core.words import quoted
from clinicplay.server.listing import Entry

TEACHERS_DOOR = "teacher"
_USUAL_PORTS = {"http": 80, "https": 443}
_STEP = re.compile(r"(?!\.\.?$)[A-Za-z0-9._~-]+")
_HOST = re.compile(r"[a-z0-9_]([a-z0-9._-]*[a-z0-9])?|[0-9a-f:]+")


class Front(NamedTuple):
    """The server as browsers see it. Headers that a proxy adds are never read, since anyone could send them."""

    base: str = "/"
    """The path that every address begins with. It ends in a slash."""
    origin: str | None = None
    """The proxy's scheme, host and port, as a browser writes them."""
    is_base_taken_off: bool = False
    """Whether the proxy takes `base` off each address before passing it on, as jupyter-server-proxy does."""

    @property
    def is_https(self) -> bool:
        return bool(self.origin and self.origin.startswith("https:"))

    def url(self, address: str, port: int) -> str:
        """The app's address, if the server itself listens at `address` and `port`."""
        return f"{self.origin or f'http://{address}:{port}'}{self.base}"


class Hosting(NamedTuple):
    own: Path | None
    first: Entry
    spares: int
    places: int
    keys: Keys | None
    """None behind a JupyterHub, which has checked each visitor and alone can reach the server."""
    front: Front = Front()
    room: Room | None = None

    @property
    def is_for_others(self) -> bool:
        """Whether visitors may be other people than the one whose files these are, and come over a network."""
        return bool(self.room or self.front.origin or self.keys is None)


def class_folder(own: Path | None) -> Path:
    """The folder that is served, or that the served file is in, or else the current one."""
    return Path.cwd() if own is None else own if own.is_dir() else own.parent


def teachers_link(url: str, keys: Keys) -> str:
    return f"{url}{TEACHERS_DOOR}?token={keys.teacher}"


def read_front(base_url: str | None, public_url: str | None) -> Front:
    """From the options `--base-url` and `--public-url`. The path may be given in either."""
    base = _base(base_url or "/", "--base-url")
    if public_url is None:
        return Front(base)
    origin, path = _origin_and_path(public_url.strip())
    within = _base(path, "the path in --public-url")
    if base_url is not None and within not in ("/", base):
        raise BadInput(
            f"--public-url ends in {within}, but --base-url is {base}. The proxy must keep the path as it is."
        )
    return Front(base if within == "/" else within, origin)


def _base(path: str, what: str) -> str:
    steps = [step for step in path.strip().split("/") if step]
    if not all(map(_STEP.fullmatch, steps)):
        raise BadInput(f"{what} must be a path of letters, digits, - and _, such as /clinic/, not {quoted(path)}.")
    return "/".join(["", *steps, ""])


def _origin_and_path(url: str) -> tuple[str, str]:
    refusal = BadInput(f"--public-url must be an address such as https://school.example/clinic/, not {quoted(url)}.")
    try:
        parts = urlsplit(url)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise refusal from None
    if parts.scheme not in _USUAL_PORTS or not _HOST.fullmatch(host) or "@" in parts.netloc or any(parts[3:]):
        raise refusal
    name = f"[{host}]" if ":" in host else host
    return f"{parts.scheme}://{name}{'' if port in (None, _USUAL_PORTS[parts.scheme]) else f':{port}'}", parts.path

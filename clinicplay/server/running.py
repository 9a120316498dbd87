"""Runs the server until it is told to stop."""

import asyncio
import signal
import socket
import tempfile
from collections.abc import Callable

from tornado.httpserver import HTTPServer

from clinicplay.server.hosting import Hosting
from clinicplay.server.site import LONGEST_MESSAGE, Site, use_tornados_event_loop

# Ctrl-C, a polite kill, a closed terminal, and Ctrl-Break: whichever this system has.
STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


def run(sockets: list[socket.socket], hosting: Hosting, announce: Callable[[str], None]) -> None:
    """Serves on `sockets`. Once it does, it calls `announce` with a token that lets the host's browser in once."""
    use_tornados_event_loop()
    with tempfile.TemporaryDirectory(prefix="clinicplay-", ignore_cleanup_errors=True) as scratch:
        asyncio.run(_serve(sockets, hosting, announce, scratch))


async def _serve(sockets: list[socket.socket], hosting: Hosting, announce: Callable[[str], None], scratch: str) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in STOP_SIGNALS:
        # Under nohup, a closed terminal is not meant to stop us.
        if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))

    site = Site([each.getsockname()[0] for each in sockets if each.family == socket.AF_INET], hosting, scratch)
    server = HTTPServer(site.application, max_body_size=LONGEST_MESSAGE)
    try:
        server.add_sockets(sockets)
        announce(site.access.token_for_one_visit())
        await stop.wait()
    finally:
        server.stop()
        await site.close()

"""Runs the server until it is told to stop."""

import asyncio
import os
import secrets
import signal
import socket
import tempfile
from collections.abc import Callable

from tornado.httpserver import HTTPServer

from clinicplay.server.listing import SERVING
from clinicplay.server.site import LONGEST_MESSAGE, SECRET_BYTES, Hosting, Site, lasting_secret, use_tornados_event_loop

# Ctrl-C, a polite kill, a closed terminal, and Ctrl-Break: whichever this system has.
STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]


def run(sockets: list[socket.socket], hosting: Hosting, announce: Callable[[str], None]) -> None:
    """Serves on `sockets`, and calls `announce(token)` once it does."""
    os.environ[SERVING] = str(hosting.own or "")
    if hosting.classroom:
        # The kernels inherit this. Each then simulates in its own process, and no pupil takes every core.
        os.environ["LOKY_MAX_CPU_COUNT"] = "1"
    use_tornados_event_loop()
    with tempfile.TemporaryDirectory(prefix="clinicplay-", ignore_cleanup_errors=True) as scratch:
        asyncio.run(_serve(sockets, hosting, announce, scratch))


async def _serve(sockets: list[socket.socket], hosting: Hosting, announce: Callable[[str], None], scratch: str) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in STOP_SIGNALS:
        # Under nohup, a closed terminal is not meant to stop us.
        if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))

    token = secrets.token_hex(16)
    # A class's access ends when the server stops.
    secret = os.urandom(SECRET_BYTES) if hosting.classroom else lasting_secret()
    site = Site(["localhost", *(each.getsockname()[0] for each in sockets)], token, secret, hosting, scratch)
    server = HTTPServer(site.application, max_body_size=LONGEST_MESSAGE)
    try:
        server.add_sockets(sockets)
        announce(token)
        await stop.wait()
    finally:
        server.stop()
        await site.kernels.close()

"""Where the server listens."""

import errno
import socket
from ipaddress import IPv4Address

import psutil
from tornado.netutil import bind_sockets

from clinicplay.core.errors import BadInput
from clinicplay.core.words import listed, quoted

LOOPBACK = "127.0.0.1"
# A browser keeps saved games for one address and port, so the usual port must never change.
USUAL_PORT = 8642
PORTS_TO_TRY = 20
# Containers, virtual machines and VPNs, whose addresses the room can't reach.
VIRTUAL = ("br-", "bridge", "docker", "tailscale", "tap", "tun", "utun", "vbox", "veth", "virbr", "vm", "wg")


def network_addresses() -> list[str]:
    """This computer's addresses on its networks, the likeliest to be the room's first."""
    states = psutil.net_if_stats()
    found = [
        (name.lower().startswith(VIRTUAL), IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in states and states[name].isup
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local, not pair[1].is_private))
    return [str(address) for _, address in found if not address.is_loopback]


def room_address(chosen: str | None) -> str:
    """The address at which a class finds this computer."""
    addresses = network_addresses()
    if chosen is None and not addresses:
        raise BadInput("this computer is on no network. Connect it to the room's, and try again.")
    if chosen not in (None, LOOPBACK, *addresses):
        raise BadInput(f"{quoted(chosen)} is not this computer's address. It has {listed([*addresses, LOOPBACK])}.")
    return chosen or addresses[0]


def listen(addresses: list[str], port: int | None, last_time: int | None = None) -> list[socket.socket]:
    """A socket for each address, all on one port: the one asked for, or `last_time`'s, or the usual or next free."""
    usual = range(USUAL_PORT, USUAL_PORT + PORTS_TO_TRY)
    for candidate in [port] if port is not None else [last_time, *usual] if last_time else usual:
        try:
            return _bind(addresses, candidate)
        except OSError as error:
            why = "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
    raise BadInput(
        f"can't listen on port {candidate}: {why}. Choose another with --port, or any free one with --port 0."
    )


def _bind(addresses: list[str], port: int) -> list[socket.socket]:
    sockets: list[socket.socket] = []
    try:
        for address in addresses:
            sockets += bind_sockets(port, address)
            port = sockets[0].getsockname()[1]
    except OSError:
        for bound in sockets:
            bound.close()
        raise
    return sockets

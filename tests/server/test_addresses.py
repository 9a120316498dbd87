import socket
from types import SimpleNamespace

import psutil
import pytest

from clinicplay.core.errors import BadInput
from clinicplay.server import addresses
from command_line import run


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield taken.getsockname()[1]


def pretend_networks(monkeypatch, down=(), **networks):
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=address)] for name, address in networks.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n not in down) for n in networks})


def test_when_the_usual_port_is_busy_a_later_one_is_used(monkeypatch, busy_port):
    monkeypatch.setattr(addresses, "USUAL_PORT", busy_port)
    [listening] = addresses.listen(["127.0.0.1"], None)
    with listening:
        assert busy_port < listening.getsockname()[1] < busy_port + 20


def test_a_busy_port_that_was_asked_for_gets_a_clear_message(busy_port, capsys):
    status, _, error = run(capsys, "serve", "--no-browser", "--port", str(busy_port))
    assert status == 2 and f"port {busy_port}: another program is using it" in error


def test_only_the_classroom_flag_opens_the_server_to_others(capsys):
    status, _, error = run(capsys, "serve", "--no-browser", "--address", "127.0.0.1")
    assert status == 2 and "needs --classroom" in error


def test_the_rooms_address_is_that_of_a_real_network_that_is_up(monkeypatch):
    pretend_networks(
        monkeypatch, down=["eth0"], lo="127.0.0.1", docker0="172.17.0.1", eth0="10.0.0.5", wlan0="192.168.1.20"
    )
    assert addresses.room_address(None) == "192.168.1.20"
    assert addresses.room_address("172.17.0.1") == "172.17.0.1"
    with pytest.raises(BadInput, match=r"not this computer's address. It has 192.168.1.20, 172.17.0.1 and 127.0.0.1"):
        addresses.room_address("10.0.0.5")


def test_a_classroom_needs_a_network(monkeypatch):
    pretend_networks(monkeypatch, lo="127.0.0.1")
    with pytest.raises(BadInput, match="on no network"):
        addresses.room_address(None)

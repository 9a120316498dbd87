"""Talks to one of our own test servers as a browser would."""

import json
import re
from http.client import HTTPConnection
from typing import NamedTuple

import websocket
from jupyter_client.session import Session
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1, serialize_msg_to_ws_v1

from served import PATIENCE

PROTOCOL = "v1.kernel.websocket.jupyter.org"


class Answer(NamedTuple):
    status: int
    body: bytes
    cookies: str
    headers: object

    @property
    def text(self):
        return self.body.decode(errors="replace")


def fetch(server, path, method="GET", **headers):
    return ask(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE), path, method, headers)


def ask(connection, path, method, headers):
    try:
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        cookies = "; ".join(cookie.partition(";")[0] for cookie in response.headers.get_all("Set-Cookie", []))
        return Answer(response.status, response.read(), cookies, response.headers)
    finally:
        connection.close()


class Visit:
    """One load of the page, without a browser."""

    def __init__(self, server, address="/", token=None):
        answer = fetch(server, f"{address}?token={token or server.token}")
        self.html, self.cookies = answer.text, answer.cookies
        self.kernel = re.search(r'"kernelId": "([\w-]+)"', self.html)[1]

    @property
    def widget(self):
        return re.search(r'"model_id": "(\w+)"', self.html)[1]


class KernelSocket:
    def __init__(self, server, kernel, query="", protocols=(PROTOCOL,), base="/", **options):
        self.session = Session()
        url = (
            f"ws://127.0.0.1:{server.port}{base}api/kernels/{kernel}/channels?session_id={self.session.session}&{query}"
        )
        self.socket = websocket.create_connection(
            url, PATIENCE, subprotocols=list(protocols), http_no_proxy=["127.0.0.1"], **options
        )

    def send(self, kind, content, channel="shell", metadata=None):
        message = self.session.msg(kind, content, metadata=metadata)
        self.socket.send_binary(serialize_msg_to_ws_v1(message, channel, self.session.pack))
        return message["header"]["msg_id"]

    def answered(self):
        """The ids of the messages that the kernel has acted on, up to a question that is asked now."""
        last, seen = self.send("kernel_info_request", {}), set()
        while True:
            channel, (_, parent, *_) = deserialize_msg_from_ws_v1(self.socket.recv())
            about = json.loads(parent).get("msg_id")
            if about == last and channel == "iopub":
                return seen
            seen.add(about)

    def ask_to_write(self, file, channel="shell"):
        code = f"open({str(file)!r}, 'w').close()"
        return self.send("execute_request", {"code": code, "silent": False}, channel)

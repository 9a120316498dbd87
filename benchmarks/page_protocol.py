"""A browser's tab as the server sees it: the requests that load a page, and its widgets' messages. Nothing is drawn."""

import asyncio
import json
import re
import time
from http.client import HTTPConnection

from jupyter_client.session import Session
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1, serialize_msg_to_ws_v1
from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

from clinicplay.server.channel import PROTOCOL

# As in exchange.js.
HEARTBEAT_SECONDS = 3
AFTER_NUDGE_SECONDS = 0.03


class Tab:
    """`views` are the page's widgets, once it is open. `work` is a task group, in which the tab keeps running."""

    def __init__(self, port, work):
        self._port, self._work, self._session = port, work, Session()
        self._answers, self._views, self._tasks = {}, {}, []
        self.bytes_loaded = 0

    @property
    def views(self):
        return list(self._views.values())

    async def open(self, link, scripts, address=""):
        """`scripts` are all that a browser with an empty cache fetches for the page."""
        cookies, self.kernel = await asyncio.to_thread(self._load, link, scripts)
        url = f"ws://127.0.0.1:{self._port}/api/kernels/{self.kernel}/channels?session_id={self._session.session}"
        request = HTTPRequest(url, headers={"Cookie": cookies}, connect_timeout=0, request_timeout=0)
        self._socket = await websocket_connect(request, subprotocols=[PROTOCOL])
        self.run(self._listen())
        await self._ask("kernel_info_request", {})
        self.send(
            "comm_open", {"comm_id": "control", "target_name": "jupyter.widget.control", "data": {}}, version="1.0.0"
        )
        states = await self._ask("comm_msg", {"comm_id": "control", "data": {"method": "request_states"}})
        self._views = {
            model: View(self, model) for model, each in states["data"]["states"].items() if "_role" in each["state"]
        }
        await asyncio.gather(*(view.ask("hello", address=address) for view in self.views))
        if address:
            self.run(self.views[0].beat())

    def run(self, coroutine):
        self._tasks.append(self._work.create_task(coroutine))

    def close(self):
        for task in self._tasks:
            task.cancel()
        self._socket.close(1001)

    def send(self, kind, content, **metadata):
        message = self._session.msg(kind, content, metadata=metadata)
        self._socket.write_message(serialize_msg_to_ws_v1(message, "shell", self._session.pack), binary=True)
        return message["header"]["msg_id"]

    async def _ask(self, kind, content):
        answer = self._answers[self.send(kind, content)] = asyncio.Future()
        return await answer

    def _load(self, link, scripts):
        connection = HTTPConnection("127.0.0.1", self._port)
        bodies, cookies = [], ""
        for path in (link, *scripts):
            connection.request("GET", path, headers={"Cookie": cookies, "Accept-Encoding": "gzip"})
            answer = connection.getresponse()
            assert answer.status == 200, f"{path} was answered with {answer.status}."
            cookies = cookies or "; ".join(each.partition(";")[0] for each in answer.headers.get_all("Set-Cookie"))
            bodies = [*bodies[:1], answer.read()]
            self.bytes_loaded += len(bodies[-1])
        connection.close()
        return cookies, re.search(r'"kernelId": "([\w-]+)"', bodies[0].decode())[1]

    async def _listen(self):
        while frame := await self._socket.read_message():
            _, (header, parent, _, content, *_) = deserialize_msg_from_ws_v1(frame)
            if json.loads(header)["msg_type"] not in ("kernel_info_reply", "comm_msg"):
                continue
            content = json.loads(content)
            if answer := self._answers.pop(json.loads(parent).get("msg_id"), None):
                answer.set_result(content)
            elif content.get("comm_id") in self._views and content["data"]["method"] == "custom":
                self._views[content["comm_id"]].receive(content["data"]["content"])
        raise ConnectionError("The server closed a page's connection.")


class View:
    """What exchange.js does, on a connection that loses nothing."""

    def __init__(self, tab, model):
        self._tab, self._model = tab, model
        self._count = self._confirmed = 0
        self._waiting, self._is_waking = {}, False
        self.regions = {}
        self.on_news = lambda asked_at: None
        """Called when a change that was made elsewhere has been painted, with the time at which it was asked for."""

    @property
    def html(self):
        return "".join(self.regions.values())

    async def ask(self, kind, **message):
        self._count += 1
        reply = self._waiting[self._count] = asyncio.Future()
        self._send(kind=kind, **message, storage={"confirmed": self._confirmed, "news": {}})
        return await reply

    async def beat(self):
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            self._send(kind="beat")

    def receive(self, reply):
        if reply.get("nudge"):
            self._tick_in(AFTER_NUDGE_SECONDS)
        if "regions" in reply:
            self.regions = {name: html for name, html in (self.regions | reply["regions"]).items() if html is not None}
            if reply["wake"]:
                self._tick_in(reply["wake"] / 1000)
        if "store" in reply:
            self._confirmed = reply["serial"]
        if waiting := self._waiting.pop(reply.get("count"), None):
            waiting.set_result(reply)

    def _send(self, **message):
        content = message | {"view": "benchmark", "count": self._count}
        self._tab.send("comm_msg", {"comm_id": self._model, "data": {"method": "custom", "content": content}})

    def _tick_in(self, seconds):
        async def tick():
            await asyncio.sleep(seconds)
            self._is_waking, asked_at = False, time.monotonic()
            if (await self.ask("tick"))["regions"]:
                self.on_news(asked_at)

        if not self._is_waking:
            self._is_waking = True
            self._tab.run(tick())

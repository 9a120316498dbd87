"""The websocket between a page and its kernel. It carries what drives the page's widgets, and never code."""

import json
from typing import Any

from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from tornado import web
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from clinicplay.server.access import Guarded

PROTOCOL = "v1.kernel.websocket.jupyter.org"
GOING_AWAY = 1001
# These traits say what a widget is and hold its script. The others are its state.
MAKINGS = ("_esm", "_css", "_anywidget_id", "_model_", "_view_name", "_view_module")


def is_harmless(message: bytes | str) -> bool:
    """Voila alone refuses to execute code, but lets a browser build any widget, or turn one into another."""
    if not isinstance(message, bytes):
        return False
    try:
        # The number of parts comes first, and the reader would believe any.
        if int.from_bytes(message[:8], "little") * 8 > len(message):
            return False
        channel, (header, _parent, _metadata, content, *_buffers) = deserialize_msg_from_ws_v1(message)  # type: ignore[no-untyped-call]
        kind, content = json.loads(header)["msg_type"], json.loads(content)
    except (ValueError, LookupError, TypeError, RecursionError):
        return False
    match channel, kind, content:
        case "shell", "kernel_info_request" | "comm_info_request", _:
            return True
        case "shell", "comm_open", {"target_name": "jupyter.widget.control"}:
            return True
        case "shell", "comm_msg", {"data": {"method": "custom" | "request_state" | "request_states"}}:
            return True
        case "shell", "comm_msg", {"data": {"method": "update", "state": dict(state)}}:
            return not any(trait.startswith(MAKINGS) for trait in state)
    return False


class Channel(VoilaKernelWebsocketHandler, Guarded):  # type: ignore[misc]
    check_origin = Guarded.check_origin

    async def pre_get(self) -> None:
        if self.kernel_id not in self.settings["kernels"] or not self.may_use(self.kernel_id):
            raise web.HTTPError(404)
        if not self.check_origin():
            raise web.HTTPError(403)
        await super().pre_get()

    def select_subprotocol(self, subprotocols: list[str]) -> str | None:
        return PROTOCOL if PROTOCOL in subprotocols else None

    async def open(self, kernel_id: str) -> None:
        self.settings["kernels"].connected(kernel_id)
        await super().open(kernel_id)

    def on_message(self, message: Any) -> None:
        # In the older protocol the same bytes would mean something else.
        if self.selected_subprotocol == PROTOCOL and is_harmless(message):
            super().on_message(message)

    def write_message(self, message: Any, binary: bool = False) -> Any:
        # Nobody awaits the sending, so a tab that closes meanwhile would put a traceback in the teacher's terminal.
        if sending := super().write_message(message, binary):
            sending.add_done_callback(lambda sent: sent.cancelled() or sent.exception())
        return sending

    def on_close(self) -> None:
        super().on_close()
        kernels = self.settings["kernels"]
        if self.close_code == GOING_AWAY:
            kernels.release(self.kernel_id)
        elif self.kernel_id in kernels and not self.kernel_manager.kernel_model(self.kernel_id)["connections"]:  # type: ignore[no-untyped-call]
            kernels.disconnected(self.kernel_id)

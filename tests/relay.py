"""A relay on loopback between a browser and the test's own server, which mistreats one websocket message at a time."""

import socket
import threading
from contextlib import suppress


class Relay:
    """Stands in for the server in `Visitor.open`."""

    def __init__(self, server):
        self.token = server.token
        self._port = server.port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.origin = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.has_struck = threading.Event()
        self._plan = self._held = None
        threading.Thread(target=self._accept, daemon=True).start()

    def mistreat(self, words, how):
        """Do this to the next message, in either direction, that holds these bytes.

        `how` is to "cut before", "cut halfway" or "cut after" it, or to "drop", "double" or "hold" it.
        """
        self.has_struck.clear()
        self._plan = words, how

    def release(self):
        """Deliver the message that was held, however late."""
        sink, frame = self._held
        sink.sendall(frame)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        _cut(self._listener)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self._listener.accept()
                server = socket.create_connection(("127.0.0.1", self._port))
                for source, sink in ((browser, server), (server, browser)):
                    threading.Thread(target=self._carry, args=(source, sink), daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError, ValueError), source, source.makefile("rb") as stream:
            head = b""
            while not head.endswith(b"\r\n\r\n") and (line := stream.readline()):
                head += line
            sink.sendall(head)
            if b"upgrade: websocket" in head.lower():
                while True:
                    self._pass_on(*_read_frame(stream), source, sink)
            while data := stream.read1():
                sink.sendall(data)
        _cut(sink)

    def _pass_on(self, frame, content, source, sink):
        if not self._plan or self._plan[0] not in content:
            sink.sendall(frame)
            return
        (_, how), self._plan = self._plan, None
        sink.sendall({"cut halfway": frame[: len(frame) // 2], "cut after": frame, "double": frame * 2}.get(how, b""))
        if how == "hold":
            self._held = sink, frame
        elif how.startswith("cut"):
            _cut(source, sink)
        self.has_struck.set()


def _cut(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)


def _read_frame(stream):
    """A websocket frame as it came, and what it says. A `ValueError` once the stream has ended."""
    _, second = start = stream.read(2)
    longer = stream.read({126: 2, 127: 8}.get(second & 127, 0))
    mask = stream.read(4 if second & 128 else 0)
    body = stream.read(int.from_bytes(longer) if longer else second & 127)
    content = bytes(byte ^ mask[index % 4] for index, byte in enumerate(body)) if mask else body
    return start + longer + mask + body, content

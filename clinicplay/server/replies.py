"""The server's own line to a kernel, on which it asks for a notebook's cells to be run."""

from typing import Any

import zmq
from jupyter_client.channels import AsyncZMQSocketChannel


class WakefulChannel(AsyncZMQSocketChannel):
    """Jupyter's own can sleep through a reply for good, if it comes while an Output widget's content is being sent.

    It sends behind asyncio's back, which uses up ZeroMQ's one signal that a message has come.
    """

    def send(self, msg: dict[str, Any]) -> None:
        super().send(msg)
        # Reading this makes pyzmq wake whoever waits.
        self.socket.get(zmq.EVENTS)

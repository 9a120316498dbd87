import asyncio
import time

import zmq.asyncio
from jupyter_client.session import Session

from clinicplay.server.replies import WakefulChannel
from served import awaited


def test_a_reply_that_comes_just_before_a_send_is_heard():
    async def exchange(line, kernel, session):
        line.connect(f"tcp://127.0.0.1:{kernel.bind_to_random_port('tcp://127.0.0.1')}")
        channel = WakefulChannel(line, session)
        channel.send(session.msg("execute_request"))
        asker = kernel.recv_multipart()[0]
        reply = asyncio.ensure_future(channel.get_msg())
        await asyncio.sleep(0.1)
        session.send(kernel, "execute_reply", ident=asker)
        # The reply arrives while the event loop is busy.
        time.sleep(0.2)
        channel.send(session.msg("comm_msg"))
        return await asyncio.wait_for(reply, 10)

    with (
        zmq.Context() as context,
        context.socket(zmq.ROUTER) as kernel,
        zmq.asyncio.Context.shadow(context).socket(zmq.DEALER) as line,
    ):
        line.linger = kernel.linger = 0
        reply = awaited(exchange(line, kernel, Session()))
        assert reply["msg_type"] == "execute_reply"

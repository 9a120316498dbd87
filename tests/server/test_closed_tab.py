import asyncio
import gc

from tornado.websocket import WebSocketClosedError
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from clinicplay.server.channel import Channel
from served import awaited


def test_a_tab_that_closes_while_it_is_sent_a_message_is_no_fault(monkeypatch):
    async def cut_off():
        raise WebSocketClosedError

    async def faults_of(handler):
        faults = []
        asyncio.get_running_loop().set_exception_handler(lambda _, fault: faults.append(fault["message"]))
        object.__new__(handler).write_message(b"news")
        await asyncio.sleep(0.01)
        gc.collect()
        return faults

    monkeypatch.setattr(VoilaKernelWebsocketHandler, "write_message", lambda *_: asyncio.ensure_future(cut_off()))
    assert awaited(faults_of(VoilaKernelWebsocketHandler)) == ["Task exception was never retrieved"]
    assert awaited(faults_of(Channel)) == []

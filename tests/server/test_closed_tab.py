import asyncio
import gc
from concurrent.futures import ThreadPoolExecutor

from tornado.websocket import WebSocketClosedError
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from clinicplay.server.channel import Channel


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
    # Playwright may have a loop running in this thread.
    with ThreadPoolExecutor(1) as thread:
        plain, ours = thread.map(asyncio.run, map(faults_of, [VoilaKernelWebsocketHandler, Channel]))
    assert (plain, ours) == (["Task exception was never retrieved"], [])

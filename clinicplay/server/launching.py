"""How a kernel's process is started, and how the server reaches it."""

import asyncio
import contextlib
import json
import os
import socket
import subprocess
import sys
from pathlib import Path
from typing import Any

import psutil
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from jupyter_server.services.kernels.kernelmanager import ServerKernelManager

from clinicplay.server.kernels import NeverStarted

# Windows can't fork, and macOS's own libraries may crash after one.
CAN_FORK = sys.platform == "linux"
# A Unix socket's path has room for 103 bytes on macOS. Jupyter adds two to this one.
LONGEST_SOCKET_PATH = 101


def kernel_variables(scratch: str) -> dict[str, str]:
    # Left to guess, plotly may put a copy of itself into the page, as a script that would be refused.
    return {"IPYTHONDIR": scratch, "PLOTLY_RENDERER": "plotly_mimetype"}


class ThisPython(KernelSpecManager):
    """The user's own "python3" kernel may belong to an environment without clinicplay."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        argv = [sys.executable, "-P", "-m", "clinicplay.server.kernel_main", "-f", "{connection_file}"]
        return KernelSpec(argv=argv, display_name="Python", language="python")


class ForkServer:
    """The server's end of fork_server.py. That process is started when it is needed, and again if it has died."""

    def __init__(self, scratch: str, variables: dict[str, str], *, is_for_a_class: bool) -> None:
        self._arguments = [scratch, *["--class"] * is_for_a_class]
        self._variables = variables
        self._process: subprocess.Popen[bytes] | None = None
        self._line = socket.socket(socket.AF_UNIX)
        self._turn = asyncio.Lock()

    def start(self) -> None:
        self.close()
        self._line, theirs = socket.socketpair()
        self._line.setblocking(False)
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "clinicplay.server.fork_server", str(theirs.fileno()), *self._arguments],
                stdin=subprocess.DEVNULL,
                env=self._variables,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )

    async def fork(self, **request: object) -> psutil.Process:
        async with self._turn:
            if not self._process or self._process.poll() is not None:
                self.start()
            loop = asyncio.get_running_loop()
            try:
                await loop.sock_sendall(self._line, f"{json.dumps(request)}\n".encode())
                return psutil.Process(int(await loop.sock_recv(self._line, 64)))
            except (OSError, ValueError, psutil.Error) as error:
                raise NeverStarted("The kernel could not be forked.") from error

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
        self._line.close()


class _Forked:
    """What Jupyter asks of a `Popen`, for a process that is not this one's child."""

    stdin = stdout = stderr = None

    def __init__(self, process: psutil.Process) -> None:
        self._process = process

    def poll(self) -> int | None:
        with contextlib.suppress(psutil.Error):
            if self._process.is_running() and self._process.status() != psutil.STATUS_ZOMBIE:
                return None
        return 1

    wait = poll

    def send_signal(self, number: int) -> None:
        with contextlib.suppress(psutil.Error):
            self._process.send_signal(number)


class _Forking(LocalProvisioner):
    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> Any:
        manager: Any = self.parent
        process = await manager.parent.fork_server.fork(
            name=f"page-{self.kernel_id[:8]}",
            arguments=["-f", manager.connection_file],
            folder=kwargs["cwd"],
            variables=kwargs["env"],
        )
        self.process, self.pid = _Forked(process), process.pid  # type: ignore[assignment]
        return self.connection_info


class PageKernelManager(ServerKernelManager):
    """Its parent, the manager of all kernels, has a `fork_server`: a `ForkServer`, or None."""

    async def _async_pre_start_kernel(self, **kwargs: Any) -> Any:
        # Any account on this computer could listen to a kernel's ports, but none can enter its folder.
        sockets = str(Path(self.connection_file).with_name(kwargs["kernel_id"][:18]))
        if os.name == "posix" and len(os.fsencode(sockets)) <= LONGEST_SOCKET_PATH:
            self.transport, self.ip, self.cache_ports = "ipc", sockets, False
        if self.parent.fork_server:  # type: ignore[union-attr]
            self.provisioner = _Forking(kernel_id=kwargs["kernel_id"], kernel_spec=self.kernel_spec, parent=self)
        return await super()._async_pre_start_kernel(**kwargs)

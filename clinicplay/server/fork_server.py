"""A process that loads a kernel's modules once, and forks each page's kernel from itself. launching.py drives it.

A forked kernel starts at once, and shares the loaded modules' memory with the others. This process is given no
secret and runs no page, so a kernel inherits neither. It must start no thread, and keep no file open.

`multiprocessing`'s fork server would do the same, but would import from the served folder first, and make each
kernel a worker of its own, which changes how a notebook's own pools start.
"""

import contextlib
import gc
import json
import os
import shutil
import signal
import socket
import sys
from pathlib import Path
from typing import Any

import psutil

from clinicplay.server import kernel_main, preloading


def main(line: socket.socket, scratch: str, *, is_for_a_class: bool) -> None:
    """Answers each request on the `line` with a new kernel's process id, or with None."""
    # The collector writes to every object that it looks at, after which a kernel needs its own copy.
    gc.disable()
    preloading.load(everything=is_for_a_class)
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while request := _next_request(line):
        try:
            kernel = os.fork()
        except OSError as error:
            # The kernels that are running would end with this process.
            print(f"Error: can't start another kernel: {error.strerror}.", file=sys.stderr, flush=True)
            kernel = None
        if kernel == 0:
            line.close()
            return _become_kernel(**request)
        with contextlib.suppress(OSError):
            line.sendall(f"{kernel}\n".encode())
    # The server has gone. If it was killed, it has left all this behind.
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            process.kill()
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


def _next_request(line: socket.socket) -> Any:
    # The server sends no other until this one is answered.
    with contextlib.suppress(OSError, ValueError), line.makefile("rb") as stream:
        return json.loads(stream.readline())


def _become_kernel(name: str, arguments: list[str], folder: str, variables: dict[str, str]) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    # All have the same command line, so this tells them apart in `top`.
    with contextlib.suppress(OSError):
        Path("/proc/self/comm").write_text(name)
    # Python reseeds its own generator after a fork, but numpy doesn't.
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed()
    gc.enable()
    kernel_main.main([*arguments, f"--IPKernelApp.parent_handle={os.getppid()}"])


if __name__ == "__main__":
    main(socket.socket(fileno=int(sys.argv[1])), sys.argv[2], is_for_a_class="--class" in sys.argv[3:])

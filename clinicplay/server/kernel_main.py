"""The program of a page's kernel: IPython's, less what a page has no use for, and with its faults in the terminal."""

# ruff: noqa: E402
import errno
import logging
import os
import sys
from types import SimpleNamespace
from typing import Any

from clinicplay.server import slow_imports

slow_imports.do_without()

import zmq
from ipykernel import ipkernel
from ipykernel.kernelapp import IPKernelApp
from ipykernel.zmqshell import ZMQInteractiveShell
from traitlets import Type

from clinicplay.core.errors import BadInput
from clinicplay.server.formatting import PageFormatter

FAULT = "Something went wrong, and that step was not completed. The window in which clinicplay was started says why."
# Windows answers "access denied" for a port that is held exclusively.
PORT_TAKEN = (errno.EADDRINUSE, zmq.EADDRINUSE, errno.EACCES)


class PageShell(ZMQInteractiveShell):
    def init_display_formatter(self) -> None:
        self.display_formatter = PageFormatter(parent=self)
        self.configurables.append(self.display_formatter)  # type: ignore[arg-type]

    def _showtraceback(self, etype: Any, evalue: Any, stb: list[str]) -> None:
        """The browser gets a sentence. Only our own refusals, which are written for users, keep their words."""
        print(self.InteractiveTB.stb2text(stb), file=sys.stderr, flush=True)
        sentence = str(evalue) if isinstance(evalue, BadInput) else FAULT
        super()._showtraceback(Exception, Exception(sentence), [sentence])  # type: ignore[no-untyped-call]


class PageKernel(ipkernel.IPythonKernel):
    shell_class = Type(PageShell)

    def __init__(self, **options: Any) -> None:
        # For its debugger, ipykernel looks at every loaded module. That makes a forked kernel copy 8 MB of its parent.
        vars(ipkernel)["sys"] = SimpleNamespace(**vars(sys) | {"modules": {}})
        try:
            super().__init__(**options)  # type: ignore[no-untyped-call]
        finally:
            vars(ipkernel)["sys"] = sys


class PageKernelApp(IPKernelApp):
    def init_heartbeat(self) -> None:
        """The server watches the process itself, so this is one port fewer to lose."""


def main(arguments: list[str]) -> None:
    # ipykernel warns of "no such comm" whenever a message closely follows the comm's opening, and then delivers it.
    logging.getLogger("Comm").setLevel(logging.ERROR)
    app = PageKernelApp.instance(kernel_class=PageKernel, capture_fd_output=False)
    options = ["--HistoryManager.enabled=False", "--log-level=ERROR", "--InteractiveShell.colors=nocolor"]
    try:
        app.initialize([*arguments, *options])  # type: ignore[no-untyped-call]
    except zmq.ZMQError as error:
        if error.errno not in PORT_TAKEN:
            raise
        # The server starts another kernel as soon as this one has gone, and an orderly exit can hang on its sockets.
        os._exit(1)
    # ipywidgets does this itself, unless it was loaded before there was a kernel.
    if ipywidgets := sys.modules.get("ipywidgets"):
        ipywidgets.register_comm_target()
    # Warnings and logged faults are for whoever runs the server.
    sys.stderr = sys.__stderr__
    # As in JupyterLab, a notebook can import the modules beside it.
    if "" not in sys.path:
        sys.path.append("")
    app.start()  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    main(sys.argv[1:])

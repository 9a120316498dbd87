"""The program of a page's kernel: IPython's, less what a page has no use for."""

import logging
import sys

if __name__ == "__main__":
    # The debugger is slow to import, and ipykernel does without one that can't be.
    sys.modules["debugpy"] = None  # type: ignore[assignment]
    # ipykernel warns of "no such comm" whenever a message closely follows the comm's opening, and then delivers it.
    logging.getLogger("Comm").setLevel(logging.ERROR)

    from ipykernel.kernelapp import IPKernelApp

    # Not being quiet sends a page's errors to the terminal.
    options = ["--HistoryManager.enabled=False", "--log-level=ERROR", "--IPKernelApp.quiet=False"]
    IPKernelApp.launch_instance([*sys.argv[1:], *options])

"""What `serve --classroom` tells the teacher. The window may be on the projector, for the sake of its QR code."""

import io
import os
import shlex
import sys
from pathlib import Path

import segno

from clinicplay.cli.shared import say

ACCESS = (
    "Anyone {where} who has the link can use the pages, now and whenever this class is served, until you give "
    "--new-links. They can play, and run simulations that use this computer's processor and memory. The server "
    "refuses to run code that a browser sends, but the pages run under your account and not in a sandbox."
)
UNENCRYPTED = "The connection is not encrypted, so use it only on a network that you trust."


def invite(link: str, *, is_public: bool) -> None:
    print(f"The class joins at\n\n    {link}\n")
    code, letters = segno.make_qr(link), io.StringIO()
    if sys.stdout.encoding.lower().startswith("utf"):
        code.terminal(letters, compact=True)
        # The letters draw the light squares, whatever the terminal's own colours.
        say(letters.getvalue().rstrip(), "#ffffff on #000000")
    else:
        code.terminal()
    access = ACCESS.format(where="anywhere" if is_public else "on this network")
    say(f"\n{access}\n" if link.startswith("https:") else f"\n{access} {UNENCRYPTED}\n")


def point_to_teachers_link(folder: Path) -> None:
    if os.access(folder, os.W_OK):
        say(f"The class's results and shared tables are kept in {folder}.")
    else:
        say(f"Warning: {folder} is read-only, so no results or shared tables can be kept. Serve a copy of it.")
    named = f'"{folder}"' if sys.platform == "win32" else shlex.quote(str(folder))
    print(f"For your own link, run this in a window that the class can't see:\n\n    clinicplay teacher {named}\n")

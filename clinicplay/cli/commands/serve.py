import io
import os
import sys
import threading
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from clinicplay.cli.shared import say
from clinicplay.core.errors import BadInput
from clinicplay.core.files import path_of
from clinicplay.core.words import counted, listed

if TYPE_CHECKING:
    from clinicplay.server.listing import Entry

SPARES = 1
CLASSROOM_SPARES = 20
ACCESS = (
    "Anyone on this network who has the link can use the pages until you stop the server. They can play, and run "
    "simulations that use this computer's processor and memory. The server refuses to run code that a browser sends, "
    "but the pages run under your account and not in a sandbox, and the connection is not encrypted. "
    "Use it only on a network that you trust."
)


def serve(
    own: Annotated[
        Path | None,
        typer.Argument(metavar="[NOTEBOOK|FOLDER]", help="Your own notebook or lesson file, or a folder of them."),
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="The port to use; 0 for any free one.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
    classroom: Annotated[bool, typer.Option("--classroom", help="Let others on this network join by a link.")] = False,
    address: Annotated[
        str | None, typer.Option(metavar="IP", help="With --classroom: this computer's address on the room's network.")
    ] = None,
    ready: Annotated[
        int | None,
        typer.Option(
            min=0, max=40, metavar="N", help=f"Pages to start early: {SPARES}, or {CLASSROOM_SPARES} in a classroom."
        ),
    ] = None,
) -> None:
    """Serve the app and its notebooks, or yours too, and open the browser."""
    # Jupyter takes a second to import, which other commands shouldn't wait for.
    from clinicplay.server import addresses, limits

    if address is not None and not classroom:
        raise BadInput("--address opens the server to other computers, so it needs --classroom.")
    # A link to a file goes by its own name, and runs beside it.
    own = own and Path(os.path.abspath(path_of(own)))  # noqa: PTH100
    first = _first_page(own)
    open_files = limits.raise_open_files_limit()
    places = limits.places_for(open_files)
    room = addresses.room_address(address) if classroom else addresses.LOOPBACK
    sockets = addresses.listen(list(dict.fromkeys([addresses.LOOPBACK, room])), port)
    used = sockets[0].getsockname()[1]

    def announce(token: str) -> None:
        link = f"http://{addresses.LOOPBACK}:{used}{first.url}?token={token}"
        if port is None and used != addresses.USUAL_PORT:
            say(
                f"Port {addresses.USUAL_PORT} is busy, so this is port {used}. A browser keeps saved games for each "
                "port, so those from the usual one won't show here."
            )
        # Printed as it is: a wrapped link can't be clicked.
        print(f"clinicplay is running at\n\n    {link}\n")
        if classroom:
            others = [] if address else addresses.network_addresses()[1:]
            _invite(f"http://{room}:{used}{first.url}?token={token}", others)
            if places < limits.MOST_PAGES:
                say(f"This system allows {open_files} open files, so the room holds {counted(places, 'page')}.\n")
        print("Press Ctrl-C to stop.", flush=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

    from clinicplay.server.running import run
    from clinicplay.server.site import Hosting

    spares = (CLASSROOM_SPARES if classroom else SPARES) if ready is None else ready
    run(sockets, Hosting(own, first, spares, places, classroom), announce)


def _first_page(own: Path | None) -> "Entry":
    """The page that the link opens. What can't be served is refused now, rather than in front of a class."""
    from clinicplay.server.listing import APP, own_sections
    from clinicplay.server.rendering import read_notebook

    if own is None:
        return APP
    if not os.path.exists(own):  # noqa: PTH110
        raise BadInput(f"there is no file or folder {own}.")
    entries = [entry for section in own_sections(own) for entry in section.entries]
    if own.is_dir():
        if not entries:
            raise BadInput(f"{own} holds no notebook (.ipynb), lesson file (.toml, with a [[step]]) or record (.json).")
        kinds = ((sum(entry.kind == kind for entry in entries), kind) for kind in ("notebook", "lesson", "walkthrough"))
        say(f"Home lists {listed(counted(*kind) for kind in kinds if kind[0])} from {own}.")
        return APP
    if not entries:
        raise BadInput(
            f"{own} is neither a notebook (.ipynb) nor a lesson file (.toml, with a [[step]]) nor a record (.json)."
        )
    read_notebook(entries[0])
    return entries[0]


def _invite(link: str, other_addresses: list[str]) -> None:
    import segno

    print(f"The class joins at\n\n    {link}\n")
    code, letters = segno.make_qr(link), io.StringIO()
    if sys.stdout.encoding.lower().startswith("utf"):
        code.terminal(letters, compact=True)
        # The letters draw the light squares, whatever the terminal's own colours.
        say(letters.getvalue().rstrip(), "#ffffff on #000000")
    else:
        code.terminal()
    say(f"\n{ACCESS}\n")
    if other_addresses:
        say(f"If the class can't connect, try --address with another of this computer's: {listed(other_addresses)}.\n")

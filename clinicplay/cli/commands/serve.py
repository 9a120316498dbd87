import os
import threading
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from clinicplay.cli.shared import say
from clinicplay.core.errors import BadInput
from clinicplay.core.files import path_of
from clinicplay.core.words import counted, listed
from clinicplay.server import slow_imports

if TYPE_CHECKING:
    from clinicplay.server.listing import Entry

SPARES = 1
CLASSROOM_SPARES = 20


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
        str | None, typer.Option(metavar="IP", help="This computer's address on the room's network, or the proxy's.")
    ] = None,
    ready: Annotated[
        int | None,
        typer.Option(
            min=0, max=60, metavar="N", help=f"Pages to start early: {SPARES}, or {CLASSROOM_SPARES} in a classroom."
        ),
    ] = None,
    new_links: Annotated[
        bool, typer.Option("--new-links", help="With --classroom: make new links, and end all the earlier ones.")
    ] = False,
    base_url: Annotated[
        str | None, typer.Option(metavar="PATH", help="Serve under this path, such as /clinic/.")
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address at which a proxy offers the app to browsers.")
    ] = None,
) -> None:
    """Serve the app and its notebooks, or yours too, and open the browser."""
    slow_imports.do_without()
    # Jupyter takes a second to import, which other commands shouldn't wait for.
    from clinicplay.classroom import keys
    from clinicplay.classroom.room import Room
    from clinicplay.cli import invitation
    from clinicplay.server import addresses, hosting, limits

    front = hosting.read_front(base_url, public_url)
    if address is not None and not (classroom or front.origin):
        raise BadInput("--address opens the server to other computers, so it needs --classroom or --public-url.")
    if new_links and not classroom:
        raise BadInput("--new-links needs --classroom. Without that, each start has a new link already.")
    if front.origin and port is None:
        # The proxy would not follow to the next free one.
        port = addresses.USUAL_PORT
    # A link to a file goes by its own name, and runs beside it.
    own = own and Path(os.path.abspath(path_of(own)))  # noqa: PTH100
    first = _first_page(own, classroom)
    if first.is_teachers and front.origin:
        raise BadInput(f"{own} is for the teacher alone, who has a link of their own only with --classroom.")
    open_files = limits.raise_open_files_limit()
    places = limits.places_for(open_files)
    folder = hosting.class_folder(own)
    earlier = keys.kept_class(folder) if classroom else None
    is_second = earlier is not None and earlier.is_being_served
    is_on_network = address is not None or (classroom and not front.origin)
    ours = addresses.room_address(address) if is_on_network else addresses.LOOPBACK
    sockets = addresses.listen(list(dict.fromkeys([addresses.LOOPBACK, ours])), port, earlier and earlier.port)
    used = sockets[0].getsockname()[1]
    url = front.url(ours, used)
    if classroom:
        chosen = keys.open_class(folder, used, url, new_links=new_links)
    else:
        # Whoever is given a public link keeps no way in once the server stops.
        chosen = keys.new_keys() if front.origin else keys.own_keys()

    def announce(single_use: str) -> None:
        here = first.url_under(front.url(addresses.LOOPBACK, used))
        if is_second:
            say(f"This class is being served already, at {earlier and earlier.url}. That server's links still work.")
        elif earlier and not new_links and earlier.url != url:
            say(f"This class was last served at {earlier.url}, so its links have changed. Give out the new ones.")
        elif port is None and used != (earlier.port if earlier else addresses.USUAL_PORT):
            say(
                f"The usual port is busy, so this is port {used}. A browser keeps saved games for each "
                "port, so those from the usual one won't show here."
            )
        # Printed as it is: a wrapped link can't be clicked.
        print(f"clinicplay is running at\n\n    {here}?token={chosen.token}\n")
        if front.origin:
            print(f"The proxy must pass that on to http://{ours}:{used}{front.base}\n")
        if classroom:
            invitation.invite(f"{first.url_under(url)}?token={chosen.token}", is_public=bool(front.origin))
            if not (address or front.origin) and (others := addresses.network_addresses()[1:]):
                say(f"If the class can't connect, try --address with another of this computer's: {listed(others)}.\n")
            if places < limits.MOST_PAGES:
                say(f"This system allows {open_files} open files, so the room holds {counted(places, 'page')}.\n")
            invitation.point_to_teachers_link(folder)
        print("Press Ctrl-C to stop.", flush=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(f"{here}?token={single_use}",), daemon=True).start()

    from clinicplay.server.running import run

    spares = (CLASSROOM_SPARES if classroom else SPARES) if ready is None else ready
    room = Room(folder, url, chosen.token) if classroom else None
    run(sockets, hosting.Hosting(own, first, spares, places, chosen, front, room), announce)


def _first_page(own: Path | None, classroom: bool) -> "Entry":
    """The page that the link opens. What can't be served is refused now, rather than in front of a class."""
    from clinicplay.server.listing import APP, own_sections
    from clinicplay.server.rendering import read_notebook

    if own is None:
        return APP
    if not os.path.exists(own):  # noqa: PTH110
        raise BadInput(f"there is no file or folder {own}.")
    entries = [entry for section in own_sections(own) for entry in section.entries]
    if own.is_dir():
        if classroom and not entries:
            # The folder is only for the class's file.
            return APP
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
    return APP if classroom and entries[0].is_teachers else entries[0]

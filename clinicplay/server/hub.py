"""The app in JupyterLab's launcher, by way of jupyter-server-proxy, which starts this module as a program.

The user's Jupyter server checks each visitor. Its way here is a Unix socket in a folder that only the user can enter.
"""

import os
import sys
from pathlib import Path
from typing import Any

from clinicplay.server import slow_imports

NAME = "clinicplay"
# A folder of notebooks and lessons for Home to list.
FOLDER = "CLINICPLAY_FOLDER"
PATIENCE_SECONDS = 120


def registration() -> dict[str, Any]:
    """The entry point that jupyter-server-proxy looks for."""
    return {
        "command": [sys.executable, "-P", "-m", __name__, "{unix_socket}", f"{{base_url}}{NAME}/"],
        "unix_socket": True,
        "timeout": PATIENCE_SECONDS,
        "launcher_entry": {
            "title": NAME,
            "icon_path": str(Path(__file__).parent / "static/icon.svg"),
            "enabled": os.name == "posix",
        },
    }


def main(socket_path: str, base: str) -> None:
    slow_imports.do_without()
    # Every Jupyter server that has the proxy loads this module, and needn't wait for these.
    from tornado.netutil import bind_unix_socket

    from clinicplay.server import limits
    from clinicplay.server.hosting import Front, Hosting
    from clinicplay.server.listing import APP
    from clinicplay.server.running import run

    own = Path(folder).expanduser().absolute() if (folder := os.environ.get(FOLDER)) else None
    if own and not own.exists():
        print(f"Warning: {FOLDER} is {own}, but there is no such file or folder.", file=sys.stderr, flush=True)
    places = limits.places_for(limits.raise_open_files_limit())
    hosting = Hosting(own, APP, spares=0, places=places, keys=None, front=Front(base, is_base_taken_off=True))
    run([bind_unix_socket(socket_path, 0o600)], hosting, announce=lambda _token: None)


if __name__ == "__main__":
    main(*sys.argv[1:])

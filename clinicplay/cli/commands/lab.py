from pathlib import Path
from typing import Annotated

import typer

from clinicplay.cli.shared import say
from clinicplay.core.files import path_of
from clinicplay.core.words import counted, listed
from clinicplay.server.notebooks import HOME, copy_notebooks


def lab(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where your notebooks go.")] = Path("clinicplay-lab"),
    port: Annotated[int | None, typer.Option(min=0, max=65535, metavar="N", help="The port to use.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
) -> None:
    """Copy the notebooks to a folder, overwriting none, and open it in JupyterLab."""
    folder = path_of(folder).resolve()
    copied = copy_notebooks(folder)
    say(f"The notebooks are in {folder}.")
    if kept := [name for name, is_new in copied.items() if not is_new]:
        say(f"Left as they were: {listed(kept) if len(kept) < 4 else counted(len(kept), 'file')}.")

    from clinicplay.server.jupyterlab import run_jupyterlab

    run_jupyterlab(folder, HOME, port, open_browser=not no_browser)

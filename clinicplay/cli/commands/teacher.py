from pathlib import Path
from typing import Annotated

import typer

from clinicplay.cli.shared import say
from clinicplay.core.errors import BadInput
from clinicplay.core.files import path_of


def teacher(
    folder: Annotated[
        Path | None, typer.Argument(metavar="[FOLDER]", help="What you gave to serve --classroom, if anything.")
    ] = None,
) -> None:
    """Print the teacher's own link to a class. Keep it off the projector."""
    from clinicplay.classroom.keys import kept_class
    from clinicplay.server.hosting import class_folder, teachers_link

    given = folder and path_of(folder).absolute()
    if given and not given.exists():
        raise BadInput(f"there is no file or folder {given}.")
    if not (kept := kept_class(class_folder(given))):
        raise BadInput(
            f"no class has been served from {class_folder(given)} by this account. "
            "Give the folder that you gave to clinicplay serve --classroom."
        )
    # Printed as it is: a wrapped link can't be clicked.
    print(f"The teacher's link is\n\n    {teachers_link(kept.url, kept.keys)}\n")
    say("Whoever has it can read and delete the class's results. Keep it to yourself, and off the projector.")

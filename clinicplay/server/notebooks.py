"""The notebooks that come with the program."""

import os
import shutil
from pathlib import Path

from clinicplay.core.errors import BadInput

_PACKAGE = Path(__file__).parent.parent
# A wheel holds them inside the package, and a checkout beside it.
FOLDER = _PACKAGE / "notebooks" if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent / "notebooks"
HOME = "home.ipynb"


def copy_notebooks(target: Path) -> dict[str, bool]:
    """Copies what `target` lacks. Says of each file whether it was copied."""
    copied = {}
    try:
        target.mkdir(parents=True, exist_ok=True)
        for source in sorted(FOLDER.rglob("*")):
            name = source.relative_to(FOLDER)
            if source.is_file() and not any(part.startswith((".", "__")) for part in name.parts):
                copied[name.as_posix()] = _copy_if_absent(source, target / name)
    except OSError as error:
        why = "it is a file, not a folder" if target.is_file() else error.strerror
        raise BadInput(f"can't copy the notebooks to {target}: {why}.") from error
    return copied


def _copy_if_absent(source: Path, copy: Path) -> bool:
    # One of the user's files may have the name of one of our folders.
    if any(os.path.lexists(folder) and not folder.is_dir() for folder in copy.parents) or os.path.lexists(copy):
        return False
    copy.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, copy)
    return True

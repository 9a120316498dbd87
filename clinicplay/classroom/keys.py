"""The secrets in a server's links and cookies. A class's are kept, so that its links outlast a restart.

They are kept with the user's Jupyter files, and not in the class's folder, which may be shared or synced.
"""

import contextlib
import hashlib
import json
import os
import secrets
from pathlib import Path
from typing import NamedTuple

from jupyter_core.paths import jupyter_runtime_dir, secure_write

from clinicplay.core.errors import BadInput

SECRET_BYTES = 32


class Keys(NamedTuple):
    token: str
    secret: str
    """Signs cookies. In hexadecimal."""
    teacher: str | None = None


class KeptClass(NamedTuple):
    """A class's keys, and where it was last served."""

    keys: Keys
    port: int
    url: str


def new_token() -> str:
    return secrets.token_hex(16)


def new_keys(*, for_a_class: bool = False) -> Keys:
    return Keys(new_token(), secrets.token_hex(SECRET_BYTES), new_token() if for_a_class else None)


def own_keys() -> Keys:
    """For one person at their own computer: a new link, but cookies that last, so that open pages carry on."""
    file = Path(jupyter_runtime_dir()) / "clinicplay_cookie_secret"
    with contextlib.suppress(OSError):
        if len(kept := file.read_bytes()) == SECRET_BYTES:
            return Keys(new_token(), kept.hex())
    keys = new_keys()
    with contextlib.suppress(OSError, RuntimeError):
        _write(file, bytes.fromhex(keys.secret))
    return keys


def kept_class(folder: Path) -> KeptClass | None:
    try:
        keys, port, url = json.loads(_file_of(folder).read_bytes())
        return KeptClass(Keys(*keys), port, url)
    except (OSError, ValueError, TypeError):
        return None


def keep_class(folder: Path, kept: KeptClass) -> None:
    file = _file_of(folder)
    try:
        _write(file, json.dumps(kept).encode())
    except (OSError, RuntimeError) as error:
        raise BadInput(
            f"can't keep the class's links in {file.parent}: {getattr(error, 'strerror', error)}. "
            "Set JUPYTER_RUNTIME_DIR to a folder that only you can read and write."
        ) from None


def _file_of(folder: Path) -> Path:
    name = hashlib.sha256(os.fsencode(os.path.normcase(folder.resolve()))).hexdigest()[:32]
    return Path(jupyter_runtime_dir()) / f"clinicplay_class_{name}"


def _write(file: Path, content: bytes) -> None:
    """Only its owner can read the file, and it is never found half written."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = file.with_suffix(f".{os.getpid()}")
    with secure_write(str(draft), binary=True) as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())
    draft.replace(file)

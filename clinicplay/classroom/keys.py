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

import psutil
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
    process: int
    began: float

    @property
    def is_being_served(self) -> bool:
        with contextlib.suppress(psutil.Error):
            server = psutil.Process(self.process)
            # A process's number is given out again, and the clock that dates it may be adjusted.
            return abs(server.create_time() - self.began) < 5 and server.status() != psutil.STATUS_ZOMBIE
        return False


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
        keys, *served = json.loads(_file_of(folder).read_bytes())
        return KeptClass(Keys(*keys), *served)
    except (OSError, ValueError, TypeError):
        return None


def open_class(folder: Path, port: int, url: str, *, new_links: bool) -> Keys:
    """The keys for this process to serve the class with. A second server leaves the first one's address on file."""
    earlier = kept_class(folder)
    if earlier and earlier.is_being_served:
        if new_links:
            raise BadInput(
                f"this class is being served at {earlier.url}. Stop that server, or the old links will work."
            )
        return earlier.keys
    keys = earlier.keys if earlier and not new_links else new_keys(for_a_class=True)
    file, kept = _file_of(folder), KeptClass(keys, port, url, os.getpid(), psutil.Process().create_time())
    try:
        _write(file, json.dumps(kept).encode())
    except (OSError, RuntimeError) as error:
        raise BadInput(
            f"can't keep the class's links in {file.parent}: {getattr(error, 'strerror', error)}. "
            "Set JUPYTER_RUNTIME_DIR to a folder that only you can read and write."
        ) from None
    return keys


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

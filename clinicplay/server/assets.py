"""The scripts and styles that pages load."""

import gzip
import hashlib
import mimetypes
import os
from pathlib import Path

from tornado import web
from voila.static_file_handler import MultiStaticFileHandler

PACKED_KINDS = (".js", ".css")


class Scripts(MultiStaticFileHandler):  # type: ignore[misc]
    """A page loads some ninety. Each address holds a version or a hash, so the browser needn't ask again.

    If the setting `packed_path` names a folder, each is compressed into it once, since a class shares one Wi-Fi.
    """

    def get_cache_time(self, *_: object) -> int:
        return web.StaticFileHandler.CACHE_MAX_AGE

    def compute_etag(self) -> None:
        """None is needed, and making one reads the whole file."""

    def get_content_size(self) -> int:
        return Path(self.absolute_path).stat().st_size

    def validate_absolute_path(self, root: str, absolute_path: str) -> str | None:
        file: str | None = super().validate_absolute_path(root, absolute_path)
        if not (file and file.endswith(PACKED_KINDS) and (folder := self.settings["packed_path"])):
            return file
        self.set_header("Vary", "Accept-Encoding")
        if "gzip" not in self.request.headers.get("Accept-Encoding", ""):
            return file
        packed = Path(folder, hashlib.sha256(os.fsencode(file)).hexdigest()).with_suffix(Path(file).suffix)
        if not packed.exists():
            # A full disk must not leave half a script to be served.
            draft = packed.with_suffix(".draft")
            draft.write_bytes(gzip.compress(Path(file).read_bytes(), compresslevel=6))
            draft.replace(packed)
        self.set_header("Content-Encoding", "gzip")
        return str(packed)


def set_media_types() -> None:
    """As Jupyter Server does. Windows' registry may call a stylesheet plain text, which a browser then refuses."""
    if os.name == "nt":
        mimetypes.init(files=[])
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("application/javascript", ".js")
    mimetypes.add_type("image/svg+xml", ".svg")

"""What a served page knows of the classroom that it is in. The server tells each page's kernel."""

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path

VARIABLE = "CLINICPLAY_ROOM"


@dataclass(frozen=True)
class Room:
    folder: Path
    """Where the class's file is kept."""
    url: str
    """The address at which the class finds the app, ending in a slash."""
    token: str = field(repr=False)
    """What lets a pupil in. No page is told the teacher's."""
    is_teacher: bool = False
    """Whether this page was opened by someone who holds the teacher's link."""
    page: str = ""
    """The address of the notebook that this page shows, which stays the same if the class's folder is moved."""
    title: str = ""
    """That notebook's."""

    def link(self, page: str = "") -> str:
        """A link that lets anyone into the room, at a page of the app such as `"#rules"`."""
        return f"{self.url}?token={self.token}{page}"

    def variable(self) -> tuple[str, str]:
        """The name and value of the environment variable that `current_room` reads."""
        return VARIABLE, json.dumps(asdict(self), default=str)


def current_room() -> Room | None:
    """None, unless this is a page of `clinicplay serve --classroom`."""
    if not (text := os.environ.get(VARIABLE)):
        return None
    told = json.loads(text)
    return Room(**told | {"folder": Path(told["folder"])})


def room_of(folder: Path) -> Room | None:
    """This page's room; or, as in JupyterLab, the one in which this account last served the folder."""
    from clinicplay.classroom.keys import kept_class

    return current_room() or ((kept := kept_class(folder)) and Room(folder, kept.url, kept.keys.token))

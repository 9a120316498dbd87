"""What can be served: our notebooks and the user's own files, each with its address, title and opening sentence."""

import contextlib
import html
import json
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple
from urllib.parse import quote

from clinicplay.classroom import database
from clinicplay.classroom.room import current_room
from clinicplay.core import files
from clinicplay.core.errors import BadInput
from clinicplay.core.record import Record
from clinicplay.server.notebooks import FOLDER, HOME

OURS = {
    "tutorials": "Tutorials",
    "6th-extension": "The 6th Extension, part by part",
    "dashboards": "Dashboards",
    "what-if": "What-if notebooks",
}
# Set for the kernels of `clinicplay serve`, one of which runs Home: the user's own file or folder, or empty.
SERVING = "CLINICPLAY_SERVING"
# Not empty if the visitors may be other people, with or without a classroom.
FOR_OTHERS = "CLINICPLAY_FOR_OTHERS"
# Libraries, ours among them, tell a live page from an export by Voila's variables.
BASE_URL = "VOILA_BASE_URL"
# Among our notebooks or the user's own, the folder whose files only the teacher may open.
TEACHERS_FOLDER = "teacher"
TEACHERS_TITLE = "For the teacher"
LONGEST_SUMMARY = 200

# Positions and rule sets are TOML too. Notepad adds ".txt" to a name.
_LESSON_SUFFIXES = (".toml", ".txt")
_STEPS = re.compile(r"(?im)^[ \t]*+(\[\[[ \t]*+steps?[ \t]*+\]\]|steps?[ \t]*+=[ \t]*+\[)")
# Studies and the browser's backups are JSON too.
_MOVES = re.compile(r'"moves"\s*+:\s*+\[\s*+(\[\s*+0\s*+,|\])')
_READS_THE_CLASS = re.compile(r"\bclass_results\b|\bclinicplay\.classroom\b")
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bDr)(?<!\bvs)(?<!\()[.?!][”\")]?(?= |$)")


@dataclass(frozen=True)
class Entry:
    path: Path
    address: str
    title: str
    summary: str = ""
    is_teachers: bool = False
    """Visitors other than the teacher can neither see it nor open it."""

    @property
    def kind(self) -> Literal["notebook", "lesson", "walkthrough"]:
        return "notebook" if _is_notebook(self.path) else "walkthrough" if _is_record(self.path) else "lesson"

    @property
    def is_lesson(self) -> bool:
        return self.kind == "lesson"

    @property
    def is_own(self) -> bool:
        return self.address.startswith("/own/")

    @property
    def url(self) -> str:
        return self.url_under(os.environ.get(BASE_URL, "/"))

    def url_under(self, base: str) -> str:
        return base + quote(self.address[1:], errors="replace")

    def edition(self) -> object:
        """Changes when the file does, or one beside it that it may read. The class's file changes at every answer."""
        beside = (file for file in _visible(self.path.parent) if not file.name.startswith(database.FILE))
        return {file.name: _stamp(file) for file in beside if _stamp(file) and file.is_file()}


class Section(NamedTuple):
    title: str
    entries: list[Entry]


APP = Entry(FOLDER / HOME, "/", "clinicplay")


def our_sections() -> list[Section]:
    """The notebooks that come with the program, but for the teacher's."""
    sections = (Section(title, _ours(name)) for name, title in OURS.items())
    return [section for section in sections if section.entries]


def our_teachers_pages() -> list[Entry]:
    return _ours(TEACHERS_FOLDER)


def own_sections(own: Path | None) -> list[Section]:
    """One file; or the notebooks, lessons and records in a folder, and in each folder directly within it."""
    if own is None:
        return []
    if not own.is_dir():
        sections = [Section("Shared with you", _entries([own], "/own"))]
    else:
        inner = (Section(each.name, _entries(_visible(each), f"/own/{each.name}")) for each in _visible(own))
        sections = [Section(own.name or "Shared with you", _entries(_visible(own), "/own")), *inner]
    return [section for section in sections if section.entries]


def shared_sections() -> list[Section]:
    """In a served page's kernel: the user's own files. If others may visit, only the teacher gets the teacher's."""
    sections = own_sections(Path(own) if (own := os.environ.get(SERVING)) else None)
    if not ((room := current_room()) or os.environ.get(FOR_OTHERS)):
        return sections
    teachers = our_teachers_pages()
    for entry in (entry for section in sections for entry in section.entries if entry.is_teachers):
        is_a_copy = any(entry.title == other.title for other in teachers)
        teachers.append(replace(entry, title=f"{entry.title} ({entry.path.name})") if is_a_copy else entry)
    sections = [
        Section(TEACHERS_TITLE, teachers if room and room.is_teacher else []),
        *(Section(title, [entry for entry in entries if not entry.is_teachers]) for title, entries in sections),
    ]
    return [section for section in sections if section.entries]


def find(address: str, own: Path | None) -> Entry | None:
    """An address is only ever compared with those on Home, so it can't lead to another file."""
    if address == APP.address:
        return APP
    sections = own_sections(own) if address.startswith("/own/") else our_sections()
    entries = [entry for section in sections for entry in section.entries] + our_teachers_pages()
    return next((entry for entry in entries if entry.address == address), None)


def notebook_json(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(path.read_bytes())
    except OSError as error:
        raise BadInput(f"can't read {path}: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path} is not a notebook that Jupyter saved: it is not valid JSON ({error}).") from None
    if not isinstance(content, dict) or "nbformat" not in content:
        raise BadInput(f"{path} is not a notebook that Jupyter saved.")
    return content


def _ours(folder: str) -> list[Entry]:
    return _entries(filter(_is_notebook, _visible(FOLDER / folder)), f"/notebooks/{folder}")


def _is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"


def _is_record(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def _visible(folder: Path) -> list[Path]:
    """In the order of their names, with 2 before 10."""
    try:
        found = [path for path in folder.iterdir() if not path.name.startswith((".", "__"))]
    except OSError:
        return []
    return sorted(found, key=lambda path: re.sub(r"\d+", lambda number: number[0].zfill(9), path.name.casefold()))


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _entries(paths: Iterable[Path], under: str) -> list[Entry]:
    wanted = (
        path for path in paths if _is_notebook(path) or _is_record(path) or path.suffix.lower() in _LESSON_SUFFIXES
    )
    described = ((path, _described(path, _stamp(path))) for path in wanted)
    is_set_apart = under.casefold().endswith(f"/{TEACHERS_FOLDER}")
    return [
        Entry(path, f"{under}/{path.name}", *words, is_teachers=is_set_apart or _reads_the_class(path, _stamp(path)))
        for path, words in described
        if words
    ]


@lru_cache(maxsize=1000)
def _reads_the_class(path: Path, stamp: object) -> bool:
    """A copy of the teacher's dashboard keeps that notebook's mark, however its code is changed."""
    if _is_notebook(path):
        with contextlib.suppress(BadInput, LookupError, TypeError, AttributeError):
            notebook = notebook_json(path)
            code = ("".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code")
            return any(map(_READS_THE_CLASS.search, code)) or bool(notebook["metadata"]["clinicplay"]["teacher"])
    return False


@lru_cache(maxsize=1000)
def _described(path: Path, stamp: object) -> tuple[str, str] | None:
    """A title and a sentence. A broken file goes by its name: opening it says what is wrong."""
    if stamp is None or not path.is_file():
        return None
    title = summary = ""
    if _is_notebook(path):
        with contextlib.suppress(BadInput, LookupError, TypeError):
            cells = notebook_json(path)["cells"]
            title, summary = _opening("\n\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown"))
    else:
        try:
            text = files.read_text(path)
        except BadInput:
            return None
        if not (_MOVES if _is_record(path) else _STEPS).search(text):
            return None
        with contextlib.suppress(BadInput):
            title, summary = ("", _first_note(text)) if _is_record(path) else _lesson_words(text)
    if len(summary) > LONGEST_SUMMARY:
        summary = summary[:LONGEST_SUMMARY].rsplit(" ", 1)[0] + "…"
    return title or path.stem, summary


def _lesson_words(text: str) -> tuple[str, str]:
    content = files.parse_toml(text)
    title, summary = (" ".join(str(content.get(key, "")).split()) for key in ("title", "summary"))
    return title, summary


def _first_note(text: str) -> str:
    notes = Record.parse(text).notes
    words = " ".join(notes[min(notes)].replace("**", "").split()) if notes else "A recorded game, to step through."
    return _first_sentence(words)


def _first_sentence(words: str) -> str:
    end = _SENTENCE_END.search(words)
    return words[: end.end()] if end else words


def _opening(markdown: str) -> tuple[str, str]:
    """The first heading, and the first sentence after it."""
    import mistune

    title = ""
    blocks: Any = mistune.create_markdown(renderer="ast")(markdown)
    has_heading = any(block["type"] == "heading" for block in blocks)
    for block in blocks:
        words = " ".join(_words(block).split())
        if block["type"] == "heading":
            title = title or words
        elif block["type"] == "paragraph" and words and (title or not has_heading):
            return title, _first_sentence(words)
    return title, ""


def _words(node: dict[str, Any]) -> str:
    match node["type"]:
        case "text":
            return html.unescape(node["raw"])
        case "codespan":
            return str(node["raw"])
        case "softbreak" | "linebreak":
            return " "
        case "image":
            return ""
    return "".join(map(_words, node.get("children", ())))

"""One file of all that the browser keeps: to guard against its being cleared, or to move to another browser."""

import json
import time
import zlib

import htpy as h
from pydantic import BaseModel, ConfigDict, ValidationError

from clinicplay.core import files
from clinicplay.core.errors import BadInput
from clinicplay.core.words import counted, listed
from clinicplay_widgets.app.saved_games import is_part_of_a_game
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.app.stored_things import Thing, by_thing
from clinicplay_widgets.components import learner
from clinicplay_widgets.runtime import kit
from clinicplay_widgets.runtime.painting import Upload

# A browser keeps about 5 million characters, and JSON's escapes add to them.
_MOST_MEGABYTES = 9
_MOST_KEYS = 50_000
_KEY = "last-restore"
# With a pupil's key, whoever had the file could answer in their name.
_NOT_WORK = (_KEY, learner.KEY)


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: int
    browser_storage: dict[str, str]


class _Clash(BaseModel):
    title: str
    set_aside: dict[str, str]
    """The texts of the version that is not in use."""
    uses_the_files: bool = False


class _Restore(BaseModel):
    """What a restore has done, by the names of the things, so that it can be undone."""

    added: dict[str, int] = {}
    """Each with its checksum, to tell whether it has been worked on since."""
    clashes: dict[str, _Clash] = {}


class Backup:
    """Opening a file loses nothing: what is new is added, and where the two differ, both versions are at hand."""

    def __init__(self, app: Shell) -> None:
        self._app = app
        self._unstored = _Restore()

    def render(self) -> h.Node:
        return kit.panel(
            "Keep a copy of your work",
            h.p(".muted")[
                "Your games, rule set and progress are kept only in this browser, which may clear them: "
                "Safari does after a week without a visit. One file holds them all."
            ],
            h.div(".row")[
                kit.button("Download everything", self._download, disabled=not self._app.storage.keys()),
                kit.upload_button("Restore from a file…", self._restore, megabytes=_MOST_MEGABYTES),
            ],
            self._outcome(),
        )

    def _outcome(self) -> h.Node:
        last = self._last
        if not (last.added or last.clashes):
            return None
        is_in_effect = bool(last.added) or any(clash.uses_the_files for clash in last.clashes.values())
        content = h.div("#restored.stack", tabindex="-1")[
            bool(last.added) and h.p["What was only in the file has been added."],
            bool(last.clashes)
            and [
                h.p["The file and this browser differ in these:"],
                h.ul[(self._choice(name, clash) for name, clash in last.clashes.items())],
                h.small["The pressed one is in use. You can change your mind until you press Done."],
            ],
            h.div(".row")[
                kit.button("Undo the restore", self._undo, disabled=not is_in_effect),
                kit.button("Done", self._finish),
            ],
        ]
        return kit.notice(content, "warning" if last.clashes else "info")

    def _choice(self, name: str, clash: _Clash) -> h.Element:
        def answer(label: str, uses_the_files: bool) -> h.Element:
            pressed, spoken = clash.uses_the_files == uses_the_files, f"{label}: {clash.title}"
            return kit.button(label, self._choose, name, uses_the_files, pressed=pressed, aria_label=spoken)

        return h.li[
            h.b[clash.title], h.div(".row")[answer("Keep this browser’s", False), answer("Use the file’s", True)]
        ]

    @property
    def _last(self) -> _Restore:
        try:
            return _Restore.model_validate_json(self._app.storage.text(_KEY) or "")
        except ValidationError:
            return self._unstored

    def _remember(self, last: _Restore, *, holds_work: bool) -> None:
        """It must outlast a reload once it `holds_work` that is nowhere else."""
        self._unstored = _Restore() if holds_work else last
        if holds_work:
            self._app.storage.set_text(_KEY, last.model_dump_json())
        else:
            self._app.storage.remove(_KEY)

    def _texts(self) -> dict[str, str]:
        storage = self._app.storage
        return {key: storage.text(key) or "" for key in storage.keys() if key not in _NOT_WORK}  # noqa: SIM118

    def _things(self) -> dict[str, dict[str, str]]:
        return {thing.name: texts for thing, texts in by_thing(self._texts()).items()}

    def _download(self) -> None:
        text = json.dumps({"format": files.FORMAT, "browser_storage": self._texts()}, ensure_ascii=False, indent=1)
        self._app.download(f"clinicplay-{time.strftime('%Y-%m-%d')}.json", text, "application/json")

    def _restore(self, upload: Upload) -> None:
        texts, before = _read(upload), self._things()
        games = self._app.games.restore(texts)
        others = by_thing(
            {key: text for key, text in texts.items() if not is_part_of_a_game(key) and key not in _NOT_WORK}
        )
        new = [thing for thing in others if thing.name not in before]
        for thing in new:
            self._replace({}, others[thing])
        last = _Restore(
            added={name: _checksum(held) for name, held in self._things().items() if name not in before},
            clashes={
                thing.name: _Clash(title=self._title(thing), set_aside=held)
                for thing, held in others.items()
                if thing.name in before and not held.items() <= before[thing.name].items()
            },
        )
        if last.added or last.clashes:
            replaced = {name: clash for name, clash in self._last.clashes.items() if clash.uses_the_files}
            last.clashes = replaced | last.clashes
            self._remember(last, holds_work=bool(replaced))
            self._app.focus("#restored")
        added = [counted(games, "game")] * bool(games) + ["your other work"] * bool(new)
        if added or not last.clashes:
            self._app.notify(f"Restored {listed(added)}." if added else "This browser already has it all.", "success")

    def _title(self, thing: Thing) -> str:
        game = self._app.games.label(thing.name.partition(":")[2])
        return f"{thing.title}: {game.players}" if game else thing.title

    def _choose(self, name: str, uses_the_files: bool) -> None:
        last = self._last
        if (clash := last.clashes[name]).uses_the_files != uses_the_files:
            held = self._things().get(name, {})
            self._replace(held, clash.set_aside)
            clash.set_aside, clash.uses_the_files = held, uses_the_files
            self._remember(last, holds_work=True)

    def _undo(self) -> None:
        for name in self._last.clashes:
            self._choose(name, False)
        last, things = self._last, self._things()
        worked_on = [
            name for name, checksum in last.added.items() if name in things and _checksum(things[name]) != checksum
        ]
        for name in last.added.keys() - worked_on:
            self._replace(things.get(name, {}), {})
        self._remember(_Restore(clashes=last.clashes), holds_work=self._app.storage.text(_KEY) is not None)
        kept = " What it added and you have since worked on is kept." * bool(worked_on)
        self._app.notify(f"The restore is undone.{kept}", "success")

    def _finish(self) -> None:
        self._remember(_Restore(), holds_work=False)

    def _replace(self, old: dict[str, str], new: dict[str, str]) -> None:
        for key in old.keys() - new.keys():
            self._app.storage.remove(key)
        for key, text in new.items():
            self._app.storage.set_text(key, text)
        self._app.forget_other_pages()


def _checksum(texts: dict[str, str]) -> int:
    return zlib.crc32(json.dumps(texts).encode())


def _read(upload: Upload) -> dict[str, str]:
    text = upload.text()
    with files.about(upload.name):
        if files.values_in_json(text) > _MOST_KEYS:
            raise BadInput("it holds more than a browser could keep.")
        content = files.parse_json(text)
        if not isinstance(content, dict) or "browser_storage" not in content:
            is_a_game = isinstance(content, dict) and "moves" in content
            advice = " It is the record of one game: open it at that game’s table." * is_a_game
            raise BadInput(f"this is not a file from Download everything.{advice}")
        files.check_format(content.get("format"))
        return files.validated(_File, content).browser_storage

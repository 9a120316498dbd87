"""The file of `keep=`. It is never taken for the answer to another question, and never loses a game."""

import os
from dataclasses import replace

from clinicplay.core import files
from clinicplay.core.errors import BadInput
from clinicplay.core.words import quoted
from clinicplay.simulation import study_file
from clinicplay.simulation.study import Study


class Keeper:
    def __init__(self, path: files.FilePath) -> None:
        if not isinstance(path, str | os.PathLike) or not str(path).strip():
            raise BadInput(f'keep must be the path of a file, such as "study.json", not {quoted(path)}.')
        self._name, self._path = path, files.path_of(path).absolute()
        self._stamp: object = None
        self._kept: Study | None = None
        self._reasons = 0

    def opened(self, study: Study) -> Study:
        """The study with the games that the file has, if those are more."""
        self._look(study)
        if self._kept is None or self._kept.played <= study.played:
            self._check_one_hand(study)
            return study
        return replace(self._kept, code=study.code, variants=study.variants)

    def save(self, study: Study) -> None:
        """Another run may have written there meanwhile."""
        if self._look(study):
            self._check_one_hand(study)
        if self._kept is None or self._kept.played <= study.played:
            files.write_text(self._path, study_file.text_of(study))
            self._kept, self._stamp, self._reasons = study, self._stamp_now(), len(study.reasons)

    def save_if_news(self, study: Study) -> None:
        """A file that had it all is not touched, so it may be read-only."""
        if self._kept is None or study.played > self._kept.played or len(study.reasons) > self._reasons:
            self.save(study)

    def _look(self, study: Study) -> bool:
        """Read the file, if it is not as we left it."""
        stamp = self._stamp_now()
        if stamp == self._stamp:
            return False
        try:
            kept = None if stamp is None else study_file.read(self._path)
        except BadInput as error:
            raise BadInput(f"{error} It is left as it is: give keep another file.") from None
        if kept and (difference := study.difference_from(kept)):
            raise self._refusal(f"they differ in the {difference}")
        self._kept, self._stamp, self._reasons = kept, stamp, len(kept.reasons) if kept else 0
        return True

    def _check_one_hand(self, study: Study) -> None:
        if self._kept and not self._kept.begins_like(study):
            raise self._refusal("its games went otherwise, so a bot, a measure or a rule is not the same")

    def _refusal(self, why: str) -> BadInput:
        advice = "It is left as it is. Give keep another file, or open this one with load_results."
        return BadInput(f"{self._name} holds the study of another question: {why}. {advice}")

    def _stamp_now(self) -> object:
        """None if there is no file, or an empty one such as `tempfile` makes."""
        try:
            found = self._path.stat()
        except (OSError, ValueError):
            return None
        return (found.st_ino, found.st_size, found.st_mtime_ns) if found.st_size or self._path.is_dir() else None

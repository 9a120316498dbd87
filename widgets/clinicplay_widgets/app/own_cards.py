"""The user's own Doctor Who card list, which is kept in the browser for the tables, What if? and Print."""

from clinicplay_widgets.runtime.storage import Storage

_KEY = "cards"


class OwnCards:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    @property
    def text(self) -> str | None:
        """The list as CSV, or None if the user has none."""
        stored = self._storage.get(_KEY)
        return stored if isinstance(stored, str) else None

    def keep(self, text: str) -> None:
        self._storage.set(_KEY, text)

    def forget(self) -> None:
        self._storage.remove(_KEY)

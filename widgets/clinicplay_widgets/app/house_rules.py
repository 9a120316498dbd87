"""The rule set that the user keeps in the browser, and that every page starts from."""

from collections.abc import Callable, Mapping
from typing import Any

from clinicplay.core.errors import BadInput
from clinicplay.core.settings import RuleSet
from clinicplay.games import kind_of
from clinicplay_widgets.runtime.storage import Storage

_KEY = "rules"


class HouseRules:
    def __init__(self, storage: Storage, warn: Callable[[str], None]) -> None:
        self._storage = storage
        self._warn = warn

    @property
    def changes(self) -> dict[str, Any]:
        """The settings of all three games that differ from the defaults."""
        stored = self._storage.get(_KEY)
        return kind_of("clinic").rule_set.translated(stored) if isinstance(stored, dict) else {}

    def of(self, game: str) -> RuleSet:
        defaults = kind_of(game).rule_set().with_every_expansion()
        try:
            return defaults.changed({key: value for key, value in self.changes.items() if key in defaults.settings()})
        except BadInput as error:
            self._warn(f"The rule set kept in this browser can’t be used, so the defaults apply: {error}")
            return defaults

    def keep(self, rules: RuleSet) -> None:
        """Keep one game's rule set. A setting that two games share changes in both."""
        others = {key: value for key, value in self.changes.items() if key not in rules.settings()}
        self.replace(others | rules.entered())

    def replace(self, changes: Mapping[str, Any]) -> None:
        self._storage.set(_KEY, dict(changes))

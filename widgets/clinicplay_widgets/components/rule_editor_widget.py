"""The widget that edits a game's rule set."""

from collections.abc import Iterable
from itertools import count
from typing import Any

import htpy as h
import ipywidgets
import traitlets

from clinicplay.core.settings import RuleSet
from clinicplay.core.state import REVISION
from clinicplay.core.words import understood
from clinicplay.games import Rules, kind_of, rule_set
from clinicplay.public.game import Game
from clinicplay_widgets.components.rule_browser import RuleBrowser
from clinicplay_widgets.components.rule_editor import rule_editor
from clinicplay_widgets.runtime.widget import Widget

_numbers = count(1)


class _Checked(traitlets.Any):
    allow_none = False  # or None would pass by the validator


class RuleEditor(Widget, ipywidgets.ValueWidget):  # type: ignore[misc]
    """A form for a game's settings, each with its rule: `RuleEditor("clinic")`.

    Given a `Game`, it starts from that game's rules, and never changes the game.

    Traits:
    - `value`: a dict of the settings that differ from the defaults, to give as `rules=`. `interact` reads it. It can
      be set to a dict, a rule set or the path of a rule set file.
    - `settings`: the keys of the settings to show. Left out, all are shown, with a search box.
    """

    value: dict[str, Any] = _Checked({})  # type: ignore[assignment]
    settings: tuple[str, ...] | None = traitlets.Any(None)  # type: ignore[assignment]

    def __init__(
        self, game: str | Game, value: Rules = None, *, settings: Iterable[str] | None = None, **traits: Any
    ) -> None:
        self._kind = game.kind if isinstance(game, Game) else kind_of(game)
        self._revision = game.revision if isinstance(game, Game) else REVISION
        self._rules = rule_set(self._kind, None, self._revision)
        self._scope = f"editor-{next(_numbers)} "
        self._browser = RuleBrowser(scope=self._scope)
        super().__init__(**traits)
        self.value = game.rules if isinstance(game, Game) and value is None else value  # type: ignore[assignment]
        self.settings = settings  # type: ignore[assignment]

    @property
    def rules(self) -> RuleSet:
        """The whole rule set. Unlike `value`, it also knows which defaults the user has confirmed."""
        return self._rules

    def render(self) -> h.Node:
        rules = self._rules.with_every_expansion()
        if self.settings is None:
            return self._browser.render(rules, self._keep)
        return h.div(".few-settings.panel")[rule_editor(rules, self._keep, self.settings, scope=self._scope)]

    @traitlets.validate("value")
    def _check_value(self, proposal: Any) -> dict[str, Any]:
        self._rules = rule_set(self._kind, proposal["value"], self._revision)
        self.refresh()  # a confirmed default changes the form, but not the value
        return self._rules.differences()

    @traitlets.validate("settings")
    def _check_settings(self, proposal: Any) -> tuple[str, ...] | None:
        if (keys := proposal["value"]) is None:
            return None
        known = self._rules.with_every_expansion().settings()
        keys = [keys] if isinstance(keys, str) else keys
        return tuple(dict.fromkeys(understood("setting", key, known) for key in keys))

    def _keep(self, rules: RuleSet) -> None:
        self.value = rules  # type: ignore[assignment]

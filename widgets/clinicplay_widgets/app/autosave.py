"""Saving a game in the browser at each change."""

from clinicplay.public.game import Game
from clinicplay_widgets.app.saved_games import SavedGame, new_id
from clinicplay_widgets.app.shell import Shell

_FORKED = "Another tab has changed this game, so this tab carries on with its own copy. Home lists both."


class Autosave:
    def __init__(self, app: Shell, game: Game, label: SavedGame) -> None:
        self.label = label
        self._app = app
        self._game = game
        game.observe(self._save)

    def rescue(self) -> None:
        """Save a copy, if another tab's save has taken the place of our latest."""
        if self._is_behind_another_tab():
            self._save(self._game)

    def _save(self, game: Game) -> None:
        games = self._app.games
        if self._is_behind_another_tab():
            old, self.label = self.label, games.save(new_id(), game, "Made when two tabs changed one game")
            self._app.rename_in_address(old.id, self.label.id)
            self._app.notify(_FORKED, "warning")
        else:
            self.label = games.save(self.label.id, game, self.label.origin)

    def _is_behind_another_tab(self) -> bool:
        stored = self._app.games.label(self.label.id)
        return stored is not None and stored.stamp != self.label.stamp

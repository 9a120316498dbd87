"""The widget that chooses a game to look at: one that bots play, or a record."""

from typing import Any

import htpy as h
import traitlets

from clinicplay.core import files
from clinicplay.core.words import unknown
from clinicplay.public.game import Game
from clinicplay.public.opening import from_record, new_game
from clinicplay_widgets.runtime import Upload, kit, on_change
from clinicplay_widgets.runtime.widget import Widget

_GAMES: dict[str, tuple[str, dict[str, Any]]] = {
    "Clinic, solo": ("clinic", {"players": 1}),
    "Clinic, two players": ("clinic", {"players": 2}),
    "The Sabbath Days": ("sabbath-days", {}),
    "Eye Spy": ("eye-spy", {}),
}
_BOTS = {"": "The usual", "expert": "Expert (slower)", "random": "Random"}
_RECORD = "record"
_LAST_SEED = 999_999


class GamePicker(Widget):
    """Has bots play a game to its end, or opens a record. The trait `game` is the one that its controls name."""

    game: Game = traitlets.Any(read_only=True)  # type: ignore[assignment]

    def __init__(self, seed: int = 7, **traits: Any) -> None:
        self._record: tuple[str, Game] | None = None
        super().__init__(**traits)
        self._show(next(iter(_GAMES)), "", seed)

    def render(self) -> h.Node:
        games = {title: title for title in _GAMES} | (
            {_RECORD: f"Your record: {self._record[0]}"} if self._record else {}
        )
        return h.div(".row.game-picker")[
            kit.select("Game", games, self._choice, on_change(self._choose)),
            self._choice != _RECORD
            and [
                kit.select("Bots", _BOTS, self._bots, on_change(self._choose_bots)),
                kit.number_field("Deal", self._seed, on_change(self._deal), min=0, max=_LAST_SEED),
            ],
            kit.upload_button("Open a record…", self._open, accept=".json"),
        ]

    def _choose(self, choice: str) -> None:
        self._show(choice, self._bots, self._seed)

    def _choose_bots(self, bots: str) -> None:
        self._show(self._choice, bots, self._seed)

    def _deal(self, typed: str) -> None:
        self._show(self._choice, self._bots, kit.whole_number(typed, "The deal", 0, _LAST_SEED))

    def _open(self, upload: Upload) -> None:
        with files.about(upload.name):
            self._record = upload.name, from_record(files.decode(upload.data))
        self._choose(_RECORD)

    def _show(self, choice: str, bots: str, seed: int) -> None:
        if choice == _RECORD and self._record:
            game = self._record[1].copy()
        elif choice in _GAMES:
            name, options = _GAMES[choice]
            game = new_game(name, seed=seed, **options)
            while game.next_phase(bots or None):
                pass
        else:
            raise unknown("game", choice, _GAMES)
        self._choice: str = choice
        self._bots: str = bots
        self._seed: int = seed
        self.set_trait("game", game)

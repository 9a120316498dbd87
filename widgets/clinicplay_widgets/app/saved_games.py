"""The games that are saved in the browser."""

import secrets
import time
from collections.abc import Mapping

from pydantic import BaseModel, Field, ValidationError

from clinicplay.core.errors import BadInput
from clinicplay.core.record import Record
from clinicplay.core.rounds import round_title
from clinicplay.core.seats import seat_title
from clinicplay.core.state import REVISION
from clinicplay.core.words import capitalised, listed
from clinicplay.games import NAMES
from clinicplay.public.game import Game
from clinicplay.public.opening import from_record
from clinicplay_widgets.runtime.storage import Storage

# The record is kept apart from its label, so that listing games parses none and a move sends only a small edit.
_LABEL = "game:"
_RECORD = "record:"


class SavedGame(BaseModel):
    """The label of a saved game."""

    id: str
    game: str
    players: str
    progress: str
    is_over: bool
    bots: dict[str, str]
    """The bot in each seat that has one."""
    saved_at: float
    stamp: str = Field(alias="revision")
    """New at each save, so that a tab can tell when another has saved."""
    details: str | None = None
    """What else tells it from the others: its expansions, say."""
    origin: str = ""
    """How it came about, if it is a copy of another game."""


class SavedGames:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def all(self, game: str | None = None) -> list[SavedGame]:
        """The latest first."""
        labels = (self.label(key.removeprefix(_LABEL)) for key in self._storage.keys(_LABEL))
        chosen = [label for label in labels if label and game in (None, label.game)]
        return sorted(chosen, key=lambda label: -label.saved_at)

    def label(self, game_id: str) -> SavedGame | None:
        return _parsed(self._storage.text(_LABEL + game_id))

    def record(self, game_id: str) -> str:
        text = self._storage.text(_RECORD + game_id)
        if text is None:
            raise BadInput("That game is not saved in this browser. If you downloaded its record, open that file.")
        return text

    def details(self, label: SavedGame) -> str:
        """If the label has none, they are read from the record."""
        try:
            return _details(Record.parse(self.record(label.id))) if label.details is None else label.details
        except (BadInput, TypeError):
            return ""

    def portable_record(self, game_id: str) -> str:
        """The record with its bots in it; or as it is stored, if it no longer opens."""
        try:
            return self.load(game_id).record().text()
        except BadInput:
            return self.record(game_id)

    def load(self, game_id: str) -> Game:
        game, label = from_record(self.record(game_id)), self.label(game_id)
        # The oldest stored games have their bots in the label alone.
        if label and not game.bots and (bots := {seat: label.bots[seat] for seat in game.seats if seat in label.bots}):
            return from_record(game.record().model_copy(update={"bots": bots}).text())
        return game

    def add(self, game: Game, bots: Mapping[str, str] | None = None, origin: str = "") -> str:
        """Save a game under a new id, with other `bots` than its own if they are given."""
        if bots is not None:
            game = game.copy()
            game.bots = dict(bots)
        return self.save(new_id(), game, origin).id

    def save(self, game_id: str, game: Game, origin: str = "") -> SavedGame:
        record = game.record()
        players = [seat_title(seat, game.names) + (" (bot)" if seat in record.bots else "") for seat in game.seats]
        label = SavedGame(
            id=game_id,
            game=game.kind.name,
            players=capitalised(listed(players), game.names),
            progress="Finished" if game.is_over else round_title(game, game.state.round),
            is_over=game.is_over,
            bots=record.bots,
            saved_at=time.time(),
            revision=new_id(),
            details=_details(record),
            origin=origin,
        )
        self._storage.set_text(_RECORD + game_id, record.text())
        self._storage.set(_LABEL + game_id, label.model_dump(by_alias=True))
        return label

    def restore(self, texts: Mapping[str, str]) -> int:
        """Add the games that another storage held, and count them. One that has since been played on is kept too."""
        here = {self._storage.text(key) for key in self._storage.keys(_RECORD)}
        new = {key.removeprefix(_RECORD): text for key, text in texts.items() if key.startswith(_RECORD)}
        new = {game_id: text for game_id, text in new.items() if text not in here or self._is_free(game_id)}
        for game_id, record in new.items():
            label = _parsed(texts.get(_LABEL + game_id))
            changes = {} if self._is_free(game_id) else {"id": new_id(), "origin": "As it was in a restored file"}
            self._storage.set_text(_RECORD + changes.get("id", game_id), record)
            if label:
                label = label.model_copy(update={"id": game_id} | changes)
                self._storage.set(_LABEL + label.id, label.model_dump(by_alias=True))
        return len(new)

    def _is_free(self, game_id: str) -> bool:
        return self._storage.text(_RECORD + game_id) is None

    def delete(self, game_id: str) -> None:
        self._storage.remove(_LABEL + game_id)
        self._storage.remove(_RECORD + game_id)


def is_part_of_a_game(key: str) -> bool:
    return key.startswith((_LABEL, _RECORD))


def _parsed(label: str | None) -> SavedGame | None:
    try:
        saved = SavedGame.model_validate_json(label or "")
    except ValidationError:
        return None
    if saved.details:
        # Stored labels may hold the seed, which gives away every hand.
        saved.details = " · ".join(part for part in saved.details.split(" · ") if not part.startswith("Seed "))
    return saved if saved.game in NAMES else None


def _details(record: Record) -> str:
    expansions = listed(str(name).replace("-", " ").title() for name in record.options.get("expansions") or ())
    goal = str(record.options.get("goal") or "").replace("-", " ")
    old_rules = record.revision < REVISION and f"Revision {record.revision} of the rules"
    parts = [expansions and f"With {expansions}", goal and f"Goal: {goal}", old_rules]
    return " · ".join(part for part in parts if part)


def new_id() -> str:
    return secrets.token_hex(4)

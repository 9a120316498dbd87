"""A table as it has been entered so far, with the steps that led to it. All are kept in the browser."""

from typing import Any

from pydantic import BaseModel, Field, ValidationError

from clinicplay.clinic.tables.purchases import Receipt
from clinicplay.core.chance import new_seed
from clinicplay.core.tables import Content
from clinicplay.public.game import Game
from clinicplay.public.opening import new_table
from clinicplay_widgets.runtime.storage import Storage

_MOST_KEPT = 30


class Business(BaseModel):
    """A round that is being played to its end. Each part is named by a seat and a phase, such as `p1 Move`."""

    moves: dict[str, list[str]] = {}
    by_hand: list[str] = []
    """The parts for which nothing is proposed."""
    planned: dict[str, bool] = {}
    """For a seat that has said: whether the planner makes its Move."""
    counts: dict[str, dict[str, list[str]]] = {}
    """For a seat whose Move is as placed: by expansion, each room as often as its question was answered there."""


class Version(BaseModel):
    content: Content
    seed: int = Field(default_factory=new_seed)
    bots: dict[str, str] = {}
    pays: bool = False
    """Whether what is added to a clinic is paid for, and taken from the main board."""
    receipts: list[Receipt] = []
    """What has been paid for in this round."""
    business: Business | None = None
    times: dict[str, int] = {}
    """Where each Time disc began this round, if the round before was played here."""

    def game(self, content: Content | None = None) -> Game:
        return new_table(content or self.content, seed=self.seed)


class _Kept(BaseModel):
    versions: list[Version] = Field(min_length=1)
    undone: int = Field(default=0, ge=0)
    field: str = ""
    """The one whose typing made the last version."""
    saved_as: tuple[str, str] = "", ""


class EnteredTable:
    """The browser's storage is read before each change, so that two tabs work on one table and lose nothing."""

    def __init__(self, storage: Storage, game: str, blank: Version) -> None:
        self._storage, self._key = storage, f"table:{game}"
        self._text: str | None = None
        self._read = _Kept(versions=[blank])

    @property
    def _kept(self) -> _Kept:
        if (text := self._storage.text(self._key)) != self._text:
            self._text = text
            try:
                self._read = _Kept.model_validate_json(text or "")
            except ValidationError:
                return self._read
        return self._read

    @property
    def is_begun(self) -> bool:
        return self._storage.text(self._key) is not None

    @property
    def now(self) -> Version:
        kept = self._kept
        return kept.versions[max(0, len(kept.versions) - 1 - kept.undone)]

    @property
    def content(self) -> Content:
        return self.now.content

    def change(self, content: Content | None = None, *, field: str = "", amends: bool = False, **more: Any) -> None:
        """One step of Undo, unless it `amends` the last. So are changes in a row to a `field` that is being typed."""
        kept, version = self._kept, self.now.model_copy(update={"content": content or self.content} | more)
        if version != self.now:
            amends |= bool(field) and field == kept.field and not kept.undone
            earlier = kept.versions[: len(kept.versions) - kept.undone - amends]
            self._keep(versions=[*earlier[-_MOST_KEPT:], version], undone=0, field=field or kept.field * amends)

    def begin(self, version: Version) -> None:
        self.change(amends=not self.is_begun, **dict(version))

    @property
    def can_undo(self) -> bool:
        return self._kept.undone + 1 < len(self._kept.versions)

    @property
    def can_redo(self) -> bool:
        return self._kept.undone > 0

    def step(self, by: int) -> None:
        """Undo is -1, and Redo is 1."""
        if self.can_redo if by > 0 else self.can_undo:
            self._keep(undone=self._kept.undone - by, field="")

    @property
    def copy(self) -> tuple[str, str]:
        """The id and the stamp of the saved game that was last made of it."""
        return self._kept.saved_as

    @copy.setter
    def copy(self, saved_as: tuple[str, str]) -> None:
        self._keep(saved_as=saved_as)

    def _keep(self, **changes: object) -> None:
        self._storage.set_text(self._key, self._kept.model_copy(update=changes).model_dump_json())

"""Moves, and the reasons for refusing them."""

from typing import NamedTuple

from clinicplay.core import catalogue
from clinicplay.core.errors import IllegalMove, MalformedMove
from clinicplay.core.provenance import Provenance
from clinicplay.core.words import capitalised, fold


class Move(tuple[str, ...]):
    """A verb and its arguments, each one lower-case word: `Move(("build", "garden", "b2"))`."""

    __slots__ = ()

    @classmethod
    def parse(cls, notation: str) -> "Move":
        return cls(fold(notation).split() or [""])

    @property
    def verb(self) -> str:
        return self[0]

    @property
    def args(self) -> tuple[str, ...]:
        return self[1:]

    def __str__(self) -> str:
        return " ".join(self)

    def __repr__(self) -> str:
        return f"<{self}>"


DONE = Move(("done",))


class Refusal(NamedTuple):
    """Why a move can't be played. `malformed` marks notation that names no move at all."""

    rule: str
    reason: str
    malformed: bool = False
    mark: Provenance | None = None
    """Set where one number or clause decided, and we are more or less sure of it than of the rule."""
    main: str = ""
    """Set where `rule` is a ruling of ours that decided: the rule that it reads."""

    def under(self, ruling: str) -> "Refusal":
        """This refusal as one that a ruling decided, if one is named."""
        return self._replace(rule=ruling, main=self.main or self.rule, mark=None) if ruling else self

    @property
    def provenance(self) -> Provenance:
        return self.mark or catalogue.rule(self.rule).provenance

    def error(self) -> IllegalMove:
        kind = MalformedMove if self.malformed else IllegalMove
        return kind(self.rule, capitalised(self.reason), self.provenance)

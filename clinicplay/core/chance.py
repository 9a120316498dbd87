"""Chance is a move: a roll or a draw has outcomes and probabilities, and luck is keyed so that it never rerolls."""

import secrets
from collections.abc import Sequence
from fractions import Fraction
from hashlib import blake2b
from typing import NamedTuple

from clinicplay.core.moves import Move

_SIX_BYTES = blake2b(digest_size=6)
"""Copying a hash is quicker than making one."""


def new_seed() -> int:
    """Short enough to read out or type."""
    return secrets.randbelow(1_000_000)


class Chance(NamedTuple):
    """The `number`th use of a `source` (this deck, that die). Without `weights`, outcomes are equally likely."""

    source: str
    number: int
    outcomes: Sequence[Move]
    weights: Sequence[int] | None = None

    def probabilities(self) -> dict[Move, Fraction]:
        weights = self.weights or [1] * len(self.outcomes)
        return {move: Fraction(weight, sum(weights)) for move, weight in zip(self.outcomes, weights, strict=True)}

    def outcome(self, seed: int) -> Move:
        """What the game with this seed rolls or draws here, whatever else has happened in it."""
        luck = _SIX_BYTES.copy()
        luck.update(f"{seed}/{self.source}/{self.number}".encode())
        return self.outcome_at(int.from_bytes(luck.digest()) * 2.0**-48)

    def outcome_at(self, luck: float) -> Move:
        """The outcome that a uniform number in [0, 1) picks."""
        if self.weights is None:
            return self.outcomes[int(luck * len(self.outcomes))]
        left = int(luck * sum(self.weights))
        for move, weight in zip(self.outcomes, self.weights, strict=True):
            left -= weight
            if left < 0:
                return move
        raise ValueError("A chance step needs an outcome with some weight.")

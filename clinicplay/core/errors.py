"""The errors that a user can cause. Each message is fit to be shown as it is."""

from clinicplay.core.provenance import Provenance


class BadInput(ValueError):
    """A file, setting or argument that can't be used; the message names the cause."""


class IllegalMove(BadInput):
    """A move that the rule with the id `rule` forbids."""

    def __init__(self, rule: str, reason: str, provenance: Provenance) -> None:
        super().__init__(rule, reason, provenance)
        self.rule = rule
        self.reason = reason
        self.provenance = provenance

    def __str__(self) -> str:
        return f"{self.reason} ({self.rule}, {self.provenance})"


class MalformedMove(IllegalMove):
    """Notation that names no move at all. Its `rule` is the one that governs the decision at hand."""


class RuleBroken(UserWarning):
    """A position that an earlier revision of the rules allowed breaks one of today's rules. It opens all the same."""

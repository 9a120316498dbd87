"""Extinguishers. Their delays are in the engine's routes, and their bonuses in its fees."""

from collections.abc import Collection

from clinicplay.solvers.clinic.tailoring import Tailoring


class _Extinguishers(Tailoring):
    def sketched(self, key: str) -> Collection[str]:
        return ("beside",)


TAILORING = _Extinguishers()

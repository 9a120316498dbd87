"""Extinguishers. Their delays are in the engine's routes, and their bonuses in its fees."""

from collections.abc import Collection

from clinicplay.solvers.clinic.adapters import Adapter
from clinicplay.solvers.clinic.forms import Form


class _Form(Form):
    def sketched(self, key: str) -> Collection[str]:
        return ("beside",)


ADAPTER = Adapter()
FORM = _Form()

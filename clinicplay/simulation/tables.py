"""Tables of estimates."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from clinicplay.core.frames import ReadableFrame
from clinicplay.simulation.intervals import Estimate


def table_of(rows: Iterable[Mapping[str, Any]]) -> pd.DataFrame:
    return ReadableFrame([dict(cell for name, value in row.items() for cell in _cells(name, value)) for row in rows])


def _cells(name: str, value: Any) -> list[tuple[str, Any]]:
    if isinstance(value, Estimate):
        return [(name, value.value), (f"{name}_low", value.low), (f"{name}_high", value.high)]
    return [(name, "; ".join(map(str, value)) if isinstance(value, tuple) else value)]

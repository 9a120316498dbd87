"""The DataFrame of a table that has sentences in it."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from clinicplay.core.outputs import without_formulas


class Sentences(pd.DataFrame):
    """An ordinary DataFrame, except that Jupyter doesn't take what lies between two sums of dollars for a formula."""

    @property
    def _constructor(self) -> type["Sentences"]:
        return Sentences

    def _repr_html_(self) -> str | None:
        html: str | None = super()._repr_html_()  # type: ignore[misc]
        return html and without_formulas(html)


def frame_for(rows: Iterable[Mapping[str, Any]]) -> type[pd.DataFrame]:
    """The class to hold users' text: plain where it can be, since pandas' tests of equality tell a subclass apart."""
    return Sentences if any("$" in str(value) for row in rows for value in row.values()) else pd.DataFrame

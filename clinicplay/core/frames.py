"""The DataFrame of every table that we hand out."""

from typing import Any

import pandas as pd

from clinicplay.core.readable import table_html


class ReadableFrame(pd.DataFrame):
    """An ordinary DataFrame, which a notebook shows with headings in words and tidy values. So does any made from it.

    `attrs["names"]` may hold the players' names, by seat.
    """

    @property
    def _constructor(self) -> type["ReadableFrame"]:
        return ReadableFrame

    @property
    def _constructor_sliced(self) -> type["_Column"]:
        return _Column

    def describe(self, *arguments: Any, **options: Any) -> "ReadableFrame":  # type: ignore[misc]
        return ReadableFrame(super().describe(*arguments, **options))

    def _repr_html_(self) -> str | None:
        return table_html(self, is_ours=True) if pd.get_option("display.notebook_repr_html") else None


class _Column(pd.Series):
    """Pandas makes many tables, such as `unstack`'s, out of columns."""

    @property
    def _constructor(self) -> type["_Column"]:
        return _Column

    @property
    def _constructor_expanddim(self) -> type[ReadableFrame]:
        return ReadableFrame

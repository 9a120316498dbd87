"""What a run found, as the browser keeps it: the table and its words, without the single games."""

from typing import Any

import pandas as pd
from pydantic import BaseModel, ConfigDict

from clinicplay.games import kind_of
from clinicplay.simulation.results import Results, Shape, Summary


class Findings(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_inf_nan="strings")

    game: str
    shape: Shape
    keys: list[str]
    labels: list[dict[str, Any]]
    """For each row of the table: the trial's values of the `keys`, the seat and its bot."""
    numbers: list[dict[str, int | float]]
    """The rest of each row."""
    caption: str
    changes: list[str]
    notes: list[str]
    is_unaltered: bool
    """Whether a comparison's change altered no game."""
    cancelled: bool

    @classmethod
    def of(cls, results: Results, changes: list[str]) -> "Findings":
        summary = results.summary
        words = [*summary.keys, "seat", "bot"]
        return cls(
            game=summary.game,
            shape=summary.shape,
            keys=summary.keys,
            labels=_rows(summary.table[words]),
            numbers=_rows(summary.table.drop(columns=words)),
            caption=summary.caption,
            changes=changes,
            notes=results.notes,
            is_unaltered=summary.shape == "comparison" and bool(results.unaltered),
            cancelled=results.cancelled,
        )

    def summary(self) -> Summary:
        table = pd.DataFrame([label | numbers for label, numbers in zip(self.labels, self.numbers, strict=True)])
        return Summary(self.game, self.shape, self.keys, table, self.caption, kind_of(self.game).rule_set.settings())


def _rows(table: pd.DataFrame) -> list[dict[str, Any]]:
    return [{str(column): value for column, value in row.items()} for row in table.to_dict("records")]

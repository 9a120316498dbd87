"""What a run found, as the browser keeps it: the table and its words, and the study itself if that fits."""

from contextlib import suppress
from typing import Any

import pandas as pd
from pydantic import BaseModel, ConfigDict

from clinicplay.core.errors import BadInput
from clinicplay.simulation import study_file
from clinicplay.simulation.conditions import settings_of
from clinicplay.simulation.results import Results, Summary
from clinicplay.simulation.study import Shape
from clinicplay_widgets.components.what_if.answer import Remarks

# A browser keeps about 5 million characters, which saved games need too.
_LONGEST_STUDY = 500_000
_SMALLEST_GAME = 2
_WORDS_OF_AN_EFFECT = ("factor", "value", "seat")


class Findings(BaseModel):
    """Releases 1 and 2 kept none of the fields that have defaults."""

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
    """Whether a comparison's changes altered no game."""
    cancelled: bool
    conditions: list[str] = []
    conditions_by_row: list[dict[str, Any]] = []
    effects: list[dict[str, Any]] = []
    question: str | None = None
    """The `essence` of the question on the form. A study from a file has none."""
    study: str | None = None

    @classmethod
    def of(cls, results: Results, question: str | None) -> "Findings":
        summary, study = results.summary, results.study
        words = [*summary.keys, "seat", "bot"]
        may_fit = results.played * len(results.labels) * _SMALLEST_GAME <= _LONGEST_STUDY
        text = study_file.text_of(study) if may_fit else None
        return cls(
            game=summary.game,
            shape=summary.shape,
            keys=summary.keys,
            labels=_rows(summary.table[words]),
            numbers=_rows(summary.table.drop(columns=words)),
            caption=summary.caption,
            **Remarks.of(results)._asdict(),
            cancelled=results.cancelled,
            conditions_by_row=_rows(results.with_conditions("table").drop(columns=summary.table.columns)),
            effects=[] if summary.effects is None else _rows(summary.effects),
            question=question,
            study=text if text and len(text) <= _LONGEST_STUDY else None,
        )

    def results(self) -> Results | None:
        with suppress(BadInput):
            return Results(study_file.parse(self.study or ""))
        return None

    def remarks(self) -> Remarks:
        return Remarks(self.conditions, self.changes, self.notes, self.is_unaltered)

    def summary(self) -> Summary:
        table = pd.DataFrame([label | numbers for label, numbers in zip(self.labels, self.numbers, strict=True)])
        effects = pd.DataFrame(self.effects)
        effects = effects.astype({column: float for column in effects if column not in _WORDS_OF_AN_EFFECT})
        settings = settings_of(self.game)
        return Summary(
            self.game, self.shape, self.keys, table, self.caption, settings, effects if self.effects else None
        )


def _rows(table: pd.DataFrame) -> list[dict[str, Any]]:
    return [{str(column): value for column, value in row.items()} for row in table.to_dict("records")]

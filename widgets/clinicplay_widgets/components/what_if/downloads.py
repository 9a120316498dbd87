"""The buttons that download a study and its tables."""

from collections.abc import Callable

import htpy as h
import pandas as pd

from clinicplay.simulation import study_file
from clinicplay.simulation.results import Results, csv_text
from clinicplay_widgets.runtime import Screen, kit


def download_buttons(app: Screen, game: str, table: Callable[[], pd.DataFrame], results: Results | None) -> h.Node:
    """Without `results` there is only the `table`."""

    def download(part: str) -> None:
        rows = results.with_conditions(part) if results and part != "table" else table()
        app.download(f"what-if-{game}-{part}.csv", csv_text(rows), "text/csv")

    def download_study(results: Results) -> None:
        app.download(f"what-if-{game}-study.json", study_file.text_of(results.study), "application/json")

    return [
        kit.button("Download the table (CSV)", download, "table"),
        results is not None
        and [
            kit.button("Download every game (CSV)", download, "games"),
            bool(results.study.games.usage) and kit.button("Download what was used (CSV)", download, "usage"),
            kit.button("Download the study", download_study, results),
        ],
    ]

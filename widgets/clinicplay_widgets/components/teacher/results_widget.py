"""The base of the widgets that show a table from `class_results`."""

from typing import Any, ClassVar

import pandas as pd
import traitlets

from clinicplay.core.errors import BadInput
from clinicplay.core.words import listed
from clinicplay_widgets.runtime.widget import Widget


class ResultsWidget(Widget):
    results: pd.DataFrame | None = traitlets.Any(help="Set it to show others.")  # type: ignore[assignment]
    _columns: ClassVar[tuple[str, ...]]
    _made_by: ClassVar[str]

    @traitlets.validate("results")
    def _check_results(self, proposal: Any) -> Any:
        results = proposal["value"]
        if results is not None and not (isinstance(results, pd.DataFrame) and set(self._columns) <= set(results)):
            raise BadInput(f"{type(self).__name__} needs the columns {listed(self._columns)} of {self._made_by}.")
        return results

    def _rows(self) -> list[Any]:
        return [] if self.results is None else list(self.results[list(self._columns)].itertuples(index=False))

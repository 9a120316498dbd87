"""How a page's kernel shows what a cell gives: any table in words, and sums of dollars as text."""

import sys
from typing import Any

from IPython.core.formatters import DisplayFormatter

from clinicplay.core.outputs import NO_FORMULAS

# The reader of a page can't ask for the rest of a table.
_MOST_ROWS = 400


class PageFormatter(DisplayFormatter):
    def format(self, obj: Any, include: Any = None, exclude: Any = None) -> tuple[dict[str, Any], dict[str, Any]]:
        pandas = sys.modules.get("pandas")
        if pandas is None:
            return self._format(obj, include, exclude)
        with pandas.option_context("display.max_rows", _MOST_ROWS, "display.min_rows", _MOST_ROWS):
            if type(obj) not in (pandas.DataFrame, pandas.Series):
                return self._format(obj, include, exclude)
            from clinicplay.core.readable import table_html

            frame = obj.to_frame("" if obj.name is None else obj.name) if isinstance(obj, pandas.Series) else obj
            return {"text/html": table_html(frame)}, {}

    def _format(self, obj: Any, include: Any, exclude: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super().format(obj, include, exclude)  # type: ignore[no-untyped-call]
        html, markdown = data.get("text/html", ""), data.get("text/markdown", "")
        if "$" in (html or markdown) and NO_FORMULAS not in html:
            from clinicplay.server.dollars import markdown_html, with_sums_as_text

            data["text/html"] = with_sums_as_text(html) if html else markdown_html(markdown)
        return data, metadata

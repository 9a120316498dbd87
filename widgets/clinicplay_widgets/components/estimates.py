"""How an estimate is written on a page."""

from math import isfinite

import htpy as h

from clinicplay.core.words import with_minus


def with_interval(value: float, low: float, high: float, style: str) -> h.Node:
    """`55.0% (48.1% to 61.7%)`, for a format such as `.1%`."""

    def written(number: float) -> str:
        return with_minus(format(number, style))

    bounds = f"({written(low)} to {written(high)})" if isfinite(low) else "(too few games to say)"
    return [h.b[written(value)], " ", h.span(".muted.small", style="white-space:nowrap")[bounds]]

"""Optional libraries that Jupyter loads if it can, and that neither the server nor a page has any use for."""

import sys

# A debugger, and a checker of addresses that jsonschema spends seconds on. Showing a plotly figure imports jsonschema.
UNWANTED = ("debugpy", "rfc3987_syntax")


def do_without() -> None:
    """Call this before importing Jupyter, and only in a process of our own."""
    for name in UNWANTED:
        sys.modules.setdefault(name, None)  # type: ignore[arg-type]

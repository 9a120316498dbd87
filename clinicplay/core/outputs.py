"""What all our HTML needs as the output of a notebook's cell."""

NO_FORMULAS = "tex2jax_ignore mathjax_ignore"
"""The classes that keep MathJax out of an element. Each version has its own."""


def without_formulas(html: str) -> str:
    """Jupyter would take whatever lies between two sums of dollars for a formula."""
    return f'<div class="{NO_FORMULAS}">{html}</div>'

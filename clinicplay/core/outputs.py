"""What all our HTML needs as the output of a notebook's cell."""


def without_formulas(html: str) -> str:
    """Jupyter would take whatever lies between two sums of dollars for a formula. Each MathJax has its own class."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'

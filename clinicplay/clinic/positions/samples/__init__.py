"""Sample positions. Each file begins with two comments: its title, and what to try with it."""

from functools import cache
from pathlib import Path
from typing import NamedTuple


class Sample(NamedTuple):
    title: str
    advice: str
    text: str


@cache
def samples() -> dict[str, Sample]:
    """By name, the simplest first."""
    found = {}
    for path in sorted(Path(__file__).parent.glob("*.toml")):
        text = path.read_text(encoding="utf-8")
        title, advice = (line.removeprefix("# ") for line in text.splitlines()[:2])
        found[path.stem.partition("-")[2]] = Sample(title, advice, text)
    return found

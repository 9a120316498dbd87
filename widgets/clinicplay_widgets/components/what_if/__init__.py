"""A question for the bots and its answer: the `WhatIf` widget, and the parts that the What if? page shares with it."""

from pathlib import Path

STYLESHEET = Path(__file__).with_name("parts.css")

"""A game with notes, to step through: in a notebook, served, or as one file."""

from clinicplay_widgets.components.walkthrough.widget import Walkthrough

__all__ = ["Walkthrough"]

"""A game with notes, to step through: in a notebook, served, or as one file."""

"""One clinic by itself: as a file, as a state, and as something to edit."""

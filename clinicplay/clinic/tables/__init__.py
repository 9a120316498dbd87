"""A whole game as it stands on a table, with no history: as a file, as a state, and as something to edit."""

"""A Doctor Who game as it stands on a table, with no history: as a file, and as a state."""

"""Eye Spy, the board game."""

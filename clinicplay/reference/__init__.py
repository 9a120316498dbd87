"""Looking rules up: the rule finder and the print sheets."""

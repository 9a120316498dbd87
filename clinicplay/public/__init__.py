"""What users hold: games, views and positions that step, tabulate and draw themselves."""

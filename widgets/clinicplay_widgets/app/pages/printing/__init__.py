"""How the printed sheets look, on the screen and on paper."""

"""The Sabbath Days, the card game."""

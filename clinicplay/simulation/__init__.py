"""Bots play many games: simulations, comparisons and sweeps."""

"""Clinic's bots, `greedy` and `expert`, and what they share."""

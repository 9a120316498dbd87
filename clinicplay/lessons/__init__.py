"""Lessons as data, and the means to play and check them."""

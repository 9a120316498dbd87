"""Entering what is on a real table: tap a place, and choose what is there."""

"""Lessons as data, and their runner."""

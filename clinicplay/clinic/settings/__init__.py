"""Clinic's settings."""

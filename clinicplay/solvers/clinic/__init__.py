"""Advice on Clinic: the best round, the best care, and warnings."""

"""Simulation, sweeps and game review."""

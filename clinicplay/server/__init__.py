"""The Voila launcher."""

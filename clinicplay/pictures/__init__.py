"""Pure functions from a state or a result to a picture."""

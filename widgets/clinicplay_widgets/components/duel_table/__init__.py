"""The boards of the two Doctor Who games."""

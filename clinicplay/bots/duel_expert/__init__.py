"""The `expert` of the two Doctor Who games."""

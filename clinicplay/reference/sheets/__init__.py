"""What the printed sheets say. Every number in them comes from a rule set."""

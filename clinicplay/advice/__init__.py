"""What to do at a decision."""

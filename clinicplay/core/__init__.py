"""What all the games share."""

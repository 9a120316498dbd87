"""Setup: the main board, then the players' clinics."""

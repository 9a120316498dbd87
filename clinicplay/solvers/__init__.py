"""The Clinic planner and the Eye Spy solver."""

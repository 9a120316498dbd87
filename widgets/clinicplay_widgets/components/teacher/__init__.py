"""The widgets of a teacher's dashboard."""

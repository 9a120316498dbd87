"""The parts of a shared table that the app's own table lacks. See docs/shared-tables.md."""

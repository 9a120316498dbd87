"""Shared tables: one game in the class's file, played from several devices. See docs/shared-tables.md."""

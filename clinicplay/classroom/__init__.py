"""A class: its pupils, their answers and their shared tables, in one SQLite file."""

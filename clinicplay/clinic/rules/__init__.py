"""The base game, with a file for each of the rulebook's headings."""

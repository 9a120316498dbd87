"""Clinic: Deluxe Edition and its 6th Extension, by Alban Viard."""

from pathlib import Path

from clinicplay.core.catalogue import add_folder

for _folder in ("rules", "expansions", "."):
    add_folder(Path(__file__).parent / _folder)

"""Clinic: Deluxe Edition and its 6th Extension, by Alban Viard."""

from pathlib import Path

from clinicplay.core.catalogue import add_folder

add_folder(Path(__file__).parent / "catalogue")

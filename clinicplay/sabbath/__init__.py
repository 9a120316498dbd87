"""The two Doctor Who games, by C Gerard Luft."""

from pathlib import Path

from clinicplay.core.catalogue import add_folder

add_folder(Path(__file__).parent / "catalogue")

"""Learn, teach and analyse Clinic: Deluxe Edition, Doctor Who: The Sabbath Days and Eye Spy."""

from clinicplay import clinic, sabbath  # noqa: F401  (each adds its rules to the catalogue)
from clinicplay.core.errors import BadInput, IllegalMove, MalformedMove
from clinicplay.core.game import Game
from clinicplay.core.record import VERSION
from clinicplay.core.replay import BrokenRecord
from clinicplay.games import load, new_game

__version__ = VERSION
__all__ = ["BadInput", "BrokenRecord", "Game", "IllegalMove", "MalformedMove", "load", "new_game"]

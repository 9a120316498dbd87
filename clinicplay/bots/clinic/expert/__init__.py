"""The Clinic bot `expert`. It tries each choice on a copy, and values it by planning the rest of the game."""

from clinicplay.bots.clinic.expert.play import expert

__all__ = ["expert"]

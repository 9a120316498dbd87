"""The final score that a seat can expect if `expert` plays on. The expert itself never asks it."""

from clinicplay.bots.clinic.forecast.likely import forecast, likely_score, proviso, result
from clinicplay.bots.clinic.forecast.model import compared

__all__ = ["compared", "forecast", "likely_score", "proviso", "result"]

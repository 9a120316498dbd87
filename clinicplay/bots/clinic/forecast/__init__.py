"""The final score that a seat can expect if `expert` plays on. The expert itself never asks it."""

from clinicplay.bots.clinic.forecast.model import compared, forecast, likely_score, proviso, result

__all__ = ["compared", "forecast", "likely_score", "proviso", "result"]

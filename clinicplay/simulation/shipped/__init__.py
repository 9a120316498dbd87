"""The studies that come with the package, on which the what-if notebooks rest. Their games are in `games/`."""

from dataclasses import replace
from pathlib import Path

from clinicplay.core.words import understood
from clinicplay.simulation import study_file
from clinicplay.simulation.results import Results
from clinicplay.simulation.shipped import clinic, doctor_who

RECIPES = clinic.RECIPES | doctor_who.RECIPES
FOLDER = Path(__file__).parent / "games"


def shipped_study(name: str) -> Results:
    """A study that comes with the package, with its own bots and measures. No game is played."""
    return opened(understood("study", name, RECIPES), FOLDER)


def opened(name: str, folder: Path) -> Results:
    recipe = RECIPES[name]
    study = study_file.read(folder / f"{name}.json", {bot.__name__: bot for bot in recipe.bots}, recipe.measures)
    return Results(replace(study, is_shipped=True))

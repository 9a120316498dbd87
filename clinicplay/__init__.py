"""Learn, teach and analyse Clinic: Deluxe Edition, Doctor Who: The Sabbath Days and Eye Spy."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from clinicplay import clinic, sabbath  # noqa: F401  (each adds its rules to the catalogue)
from clinicplay.core.errors import BadInput, IllegalMove, MalformedMove
from clinicplay.core.record import VERSION
from clinicplay.core.replay import BrokenRecord
from clinicplay.public.game import Game
from clinicplay.public.opening import card_list, load, load_position, load_table, new_game, new_position, new_table

if TYPE_CHECKING:
    from clinicplay.advice.advising import advise
    from clinicplay.bots.clinic.forecast import likely_score
    from clinicplay.bots.clinic.greedy import greedy_bot
    from clinicplay.bots.search import search_bot
    from clinicplay.classroom.results import class_results
    from clinicplay.classroom.sharing.hosting import open_shared, share
    from clinicplay.classroom.sharing.listing import shared_tables
    from clinicplay.learning import aec_env
    from clinicplay.lessons.scenes import lesson_game
    from clinicplay.lessons.tutorial import tutorial_game
    from clinicplay.pictures.figures import figure
    from clinicplay.pictures.style import use_plot_style
    from clinicplay.public.planning import plan, rank_builds
    from clinicplay.public.solved import solve_eye_spy
    from clinicplay.reviews.reviewing import review
    from clinicplay.sabbath.odds import odds
    from clinicplay.simulation.experiments import compare, load_results, simulate, sweep
    from clinicplay.simulation.shipped import shipped_study

__version__ = VERSION
__all__ = [
    "BadInput",
    "BrokenRecord",
    "Game",
    "IllegalMove",
    "MalformedMove",
    "advise",
    "aec_env",
    "card_list",
    "class_results",
    "compare",
    "figure",
    "greedy_bot",
    "lesson_game",
    "likely_score",
    "load",
    "load_position",
    "load_results",
    "load_table",
    "new_game",
    "new_position",
    "new_table",
    "odds",
    "open_shared",
    "plan",
    "rank_builds",
    "review",
    "search_bot",
    "share",
    "shared_tables",
    "shipped_study",
    "simulate",
    "solve_eye_spy",
    "sweep",
    "tutorial_game",
    "use_plot_style",
]

# These are loaded on first use, as they bring large libraries with them.
_LAZY = {
    "advise": "advice.advising",
    "aec_env": "learning",
    "class_results": "classroom.results",
    "compare": "simulation.experiments",
    "figure": "pictures.figures",
    "greedy_bot": "bots.clinic.greedy",
    "lesson_game": "lessons.scenes",
    "likely_score": "bots.clinic.forecast",
    "load_results": "simulation.experiments",
    "review": "reviews.reviewing",
    "odds": "sabbath.odds",
    "open_shared": "classroom.sharing.hosting",
    "share": "classroom.sharing.hosting",
    "shared_tables": "classroom.sharing.listing",
    "plan": "public.planning",
    "search_bot": "bots.search",
    "shipped_study": "simulation.shipped",
    "simulate": "simulation.experiments",
    "solve_eye_spy": "public.solved",
    "sweep": "simulation.experiments",
    "use_plot_style": "pictures.style",
    "tutorial_game": "lessons.tutorial",
    "rank_builds": "public.planning",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]

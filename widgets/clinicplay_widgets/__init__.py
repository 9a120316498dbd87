"""Live ipywidgets on your own game, and the whole app as one widget: `Board(game)`, `App("eye-spy")`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from clinicplay_widgets.app.widget import App

if TYPE_CHECKING:
    from clinicplay_widgets.components.advice import Advice
    from clinicplay_widgets.components.game_picker import GamePicker
    from clinicplay_widgets.components.game_widgets import Board, Log, Table
    from clinicplay_widgets.components.lesson import Lesson
    from clinicplay_widgets.components.plot_widget import Plot
    from clinicplay_widgets.components.question import Question
    from clinicplay_widgets.components.rule_editor_widget import RuleEditor
    from clinicplay_widgets.components.sharing.widgets import ClassTables, TableLinks
    from clinicplay_widgets.components.teacher.classroom import Classroom
    from clinicplay_widgets.components.teacher.grid import ClassGrid
    from clinicplay_widgets.components.teacher.wrong_answers import WrongAnswers
    from clinicplay_widgets.components.timeline_widget import Timeline
    from clinicplay_widgets.components.walkthrough.widget import Walkthrough
    from clinicplay_widgets.components.what_if.widget import WhatIf
    from clinicplay_widgets.components.workbench.best_plan import BestPlan
    from clinicplay_widgets.components.workbench.editor import ClinicEditor
    from clinicplay_widgets.components.workbench.expansions import ExpansionPicker
    from clinicplay_widgets.components.workbench.routes import Routes

__all__ = [
    "Advice",
    "App",
    "BestPlan",
    "Board",
    "ClassGrid",
    "ClassTables",
    "Classroom",
    "ClinicEditor",
    "ExpansionPicker",
    "GamePicker",
    "Lesson",
    "Log",
    "Plot",
    "Question",
    "Routes",
    "RuleEditor",
    "Table",
    "TableLinks",
    "Timeline",
    "Walkthrough",
    "WhatIf",
    "WrongAnswers",
]

# These are loaded on first use, so that the app's first page doesn't wait for them.
_LAZY = {
    "Advice": "advice",
    "BestPlan": "workbench.best_plan",
    "Board": "game_widgets",
    "ClassGrid": "teacher.grid",
    "ClassTables": "sharing.widgets",
    "Classroom": "teacher.classroom",
    "ClinicEditor": "workbench.editor",
    "ExpansionPicker": "workbench.expansions",
    "GamePicker": "game_picker",
    "Lesson": "lesson",
    "Log": "game_widgets",
    "Plot": "plot_widget",
    "Question": "question",
    "Routes": "workbench.routes",
    "RuleEditor": "rule_editor_widget",
    "Table": "game_widgets",
    "TableLinks": "sharing.widgets",
    "Timeline": "timeline_widget",
    "Walkthrough": "walkthrough.widget",
    "WhatIf": "what_if.widget",
    "WrongAnswers": "teacher.wrong_answers",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.components.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_LAZY})

"""Every page of the app. A page's module is imported on the first visit."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any


@dataclass(frozen=True)
class Route:
    name: str
    page: str  # "module.Class" in clinicplay_widgets.app.pages
    title: str
    summary: str

    def page_class(self) -> Any:
        module, name = self.page.rsplit(".", 1)
        return getattr(import_module(f"clinicplay_widgets.app.pages.{module}"), name)


HOME = Route("home", "home.HomePage", "Home", "")
SHARED = Route("shared", "shared.SharedPage", "Shared tables", "One game, with each player at a device of their own.")

# fmt: off
GROUPS = {
    "Learn": (
        Route("learn", "learn.LearnPage", "Lessons", "Learn a game by playing it, a step at a time."),
        Route("practice", "practice.PracticePage", "Practice", "Fresh problems, with worked answers."),
    ),
    "Play": (
        Route("clinic", "clinic.ClinicPage", "Clinic", "Build and run a clinic, with or without the 6th Extension."),
        Route("sabbath-days", "sabbath_days.SabbathDaysPage", "The Sabbath Days", "A card duel across time."),
        Route("eye-spy", "eye_spy.EyeSpyPage", "Eye Spy", "A chase through the rooms of the TARDIS."),
    ),
    "Analyse": (
        Route("movement-lab", "movement_lab.MovementLabPage", "Movement lab", "What a move costs, and the best one."),
        Route("review", "review.ReviewPage", "Game review", "The decisions that cost most, and the luck."),
        Route("what-if", "what_if.WhatIfPage", "What if?", "Change a rule and measure the effect."),
        Route("eye-spy-solved", "eye_spy_solved.EyeSpySolvedPage", "Eye Spy solved", "The chances from each square."),
    ),
    "Rules": (
        Route("rules", "rule_finder.RuleFinderPage", "Rule finder", "Ask a question in your own words."),
        Route("rule-set", "rule_set.RuleSetPage", "Rule set", "Correct a number, or choose a house rule."),
        Route("print", "print_sheets.PrintPage", "Print", "Cards, the Eye Spy board and player aids."),
    ),
    "Game night": (
        Route("game-night", "game_night.GameNightPage", "Randomizer", "Draw tonight's expansions, with a setup sheet."),
        Route("business", "business.BusinessPage", "Business calculator", "Treatments, income and expenses."),
        Route("physiotherapist", "physiotherapist.PhysiotherapistPage", "Physiotherapist", "Who may hire this round?"),
    ),
}
# fmt: on

ROUTES = {HOME.name: HOME, SHARED.name: SHARED} | {route.name: route for group in GROUPS.values() for route in group}
GAME_TITLES = {route.name: route.title for route in GROUPS["Play"]}

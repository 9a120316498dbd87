"""What the keys of the browser's storage are to a user. Keys that make sense only together are one thing."""

from collections.abc import Mapping
from typing import NamedTuple

from clinicplay.lessons.library import all_lessons
from clinicplay.lessons.practice import topics
from clinicplay_widgets.app.routes import GAME_TITLES, ROUTES

_TITLES = {
    "rules": "rule set",
    "rule-set/replaced": "the earlier rule set, which Undo on its page brings back",
    "cards": "your Doctor Who card list",
    "own-lesson": "your own lesson",
    "business": "the clinic in the Business calculator",
    "physiotherapist": "the players on the Physiotherapist page",
    "game-night": "the Randomizer’s boxes, cards and draw",
    "movement-lab": "the positions in the Movement lab",
    "movement-lab-goal": "the Movement lab’s goal",
    "movement-lab-builds": "the Movement lab’s question on what to build",
    "print/paper": "the size of paper to print on",
    "print/decks-left-out": "the decks to print",
    "clinic cars by hand": "whether you park Clinic’s cars by hand",
    "question": "answers to questions in a notebook",
    "class-dashboard": "what the teacher’s dashboard shows",
    "shared-tables": "the links to your shared tables",
    "shared-browser": "what tells a shared table that your seat is yours",
    "draft": "text that was being typed",
}
_GOES_WITH = {"business-choices": "business", "movement-lab-work": "movement-lab"}


class Thing(NamedTuple):
    name: str
    title: str


def thing_of(key: str) -> Thing:
    key = _GOES_WITH.get(key, key).removeprefix("attempts:")
    match key.split(":"):
        case ["game" | "record", game_id]:
            return Thing(f"game:{game_id}", "a saved game")
        case ["table", game] if game in GAME_TITLES:
            return Thing(key, f"your table of {GAME_TITLES[game]}")
        case ["review", *_]:
            return Thing(key, "the review of a saved game")
        case ["lesson", name, *_]:
            lesson = all_lessons().get(name)
            which = (
                f"the lesson “{lesson.title}”"
                if lesson
                else "your own lesson"
                if name == "own"
                else "a lesson in a notebook"
            )
            return Thing(f"lesson:{name}", f"progress in {which}")
        case ["practice" | "practice-counted", topic]:
            return Thing(f"practice:{topic}", f"Practice: {topics()[topic].title if topic in topics() else topic}")
        case ["what-if" | "what-if-results" as part, game]:
            what = "question" if part == "what-if" else "results"
            return Thing(key, f"the What if? {what} for {GAME_TITLES.get(game, game)}")
        case [first, *_] if first in _TITLES:
            return Thing(first, _TITLES[first])
    # A page keeps its work under the name of its route.
    page = next((route.title for name, route in ROUTES.items() if key.startswith(name)), None)
    return Thing(key, f"entries on the {page} page" if page else f"what is kept as “{key}”")


def by_thing(texts: Mapping[str, str]) -> dict[Thing, dict[str, str]]:
    things: dict[Thing, dict[str, str]] = {}
    for key, text in texts.items():
        things.setdefault(thing_of(key), {})[key] = text
    return things

"""What programs may rely on. Add to these lists; changing or removing an entry breaks a promise."""

import inspect
import re
from pathlib import Path

import pytest
import typer

import clinicplay
import clinicplay_widgets
from clinicplay.bots import BOTS
from clinicplay.cli.app import build_app
from clinicplay.core.catalogue import all_rules
from clinicplay.games import NAMES, kind_of
from clinicplay.lessons.library import lessons_teaching
from clinicplay_widgets.shell.routes import ROUTES
from random_play import play_on

DATA = Path(__file__).parent / "data"
RUN = "jobs=None executor=None progress=None stop=None"
EXPERIMENT = f"bots=None games=1000 seed=0 * rules=None {RUN} **options"
FUNCTIONS = {
    "new_game": "name * seed=None rules=None dice='auto' **options",
    "load": "path",
    "load_position": "path rules=None",
    "odds": "doctor sabbath die_sides=10",
    "figure": "source name=None * seat='p1' route=None",
    "simulate": f"game {EXPERIMENT}",
    "compare": f"game changes {EXPERIMENT}",
    "sweep": f"game values {EXPERIMENT}",
    "search_bot": "iterations=None seconds=None",
    "greedy_bot": "* cure_from=2 haste_from=1",
    "review": f"game effort=1 seed=0 * seats=None {RUN}",
    "aec_env": "game * rules=None render_mode=None **options",
    "plan": "source goal='worth' seconds=10",
    "rank_builds": "source components=('conveyor','entrance','garden') goal='worth' seconds=30 progress=None stop=None",
    "solve_eye_spy": "rules=None cards=None",
}
CLASSES = ["BadInput", "BrokenRecord", "Game", "IllegalMove", "MalformedMove"]
USES_RULES = "--rules --set --json"
COMMANDS = {
    "serve": "--port --no-browser --classroom --address --ready",
    "lab": "folder --port --no-browser",
    "odds": f"--doctor --sabbath {USES_RULES}",
    "route": f"position --who --from --to {USES_RULES}",
    "check": f"position {USES_RULES}",
    "plan": f"position --goal --seconds {USES_RULES}",
    "simulate": f"game --bots --games --seed --jobs --expansions --cards {USES_RULES}",
    "replay": "record --json",
    "rules": f"query --game --limit {USES_RULES}",
    "draw": "--cards --seed --boxes --card-list --json",
    "lesson": f"file --show {USES_RULES}",
}
PAGES = """home learn practice clinic sabbath-days eye-spy movement-lab review what-if eye-spy-solved rules rule-set
print game-night business physiotherapist"""


def arguments_of(function):
    parameters = [p.replace(annotation=p.empty) for p in inspect.signature(function).parameters.values()]
    return str(inspect.Signature(parameters))[1:-1].replace("', '", "','").replace(", ", " ")


def test_the_package_exports_these_names_and_the_reference_lists_them():
    assert sorted(clinicplay.__all__) == sorted([*FUNCTIONS, *CLASSES])
    assert clinicplay_widgets.__all__ == ["App"]
    reference = (Path(__file__).parents[1] / "docs" / "reference.md").read_text(encoding="utf-8")
    assert {*clinicplay.__all__, *COMMANDS, *PAGES.split(), *BOTS} <= set(re.findall(r"`([\w-]+)", reference))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_functions_keep_their_arguments(name):
    assert arguments_of(getattr(clinicplay, name)) == FUNCTIONS[name]


def test_commands_keep_their_arguments_and_flags():
    commands = typer.main.get_command(build_app()).commands
    assert {name: " ".join(p.opts[0] for p in command.params) for name, command in commands.items()} == COMMANDS


def test_games_bots_pages_and_settings_keep_their_names():
    assert set(ROUTES) == set(PAGES.split())
    assert set(BOTS) == {"random", "pass", "all-in", "thrifty", "rush", "hunt", "guard", "best", "greedy", "search"}
    options = {name: set(kind_of(name).options.model_fields) for name in NAMES}
    assert options == {
        "clinic": {"players", "expansions", "board", "position"},
        "sabbath-days": {"cards"},
        "eye-spy": {"cards"},
    }


def test_links_to_rules_and_lessons_keep_working():

    lessons = {lesson.name for rule in all_rules() for lesson in lessons_teaching(rule)}
    assert set((DATA / "format-1" / "links.txt").read_text().split()) <= lessons | all_rules().keys()


def test_results_keep_their_attributes():
    game = play_on(clinicplay.new_game("sabbath-days", seed=1), 1)
    position = clinicplay.load_position(DATA / "positions" / "plan-1.toml")
    plan, ranking = clinicplay.plan(position), clinicplay.rank_builds(position, "garden")
    with pytest.raises(clinicplay.IllegalMove) as refusal:
        game.play("dance")
    promised = [
        (game, "seats to_move legal_moves play refusal undo redo log view is_over winners scores save"),
        (game, "seed dice names rules state"),
        (game.rules, "differences"),
        (game.state, "round phase scores describe"),
        (game.view("doctor"), "seat to_move legal_moves log state"),
        (game.legal_moves()[0], "verb"),
        (game.log[0], "rule provenance seat changes"),
        (game.refusal("dance"), "rule reason"),
        (refusal.value, "rule reason provenance"),
        (clinicplay.odds(5, 5), "doctor tie sabbath"),
        (position, "totals routes graph save"),
        (position.totals(), "working_rooms buildings salaries upkeep final_score"),
        (position.routes("nurse", "outside", "b1")[0], "path time popularity"),
        (plan, "moves steps income time popularity worth worth_lines optimal verdict"),
        (plan.steps[0], "move label phase events"),
        (ranking, "improvements heat is_complete"),
        (ranking.improvements[0], "title cost gain"),
        (clinicplay.simulate("eye-spy", games=2), "table games figure replay caption played cancelled seconds"),
        (clinicplay.review(game, jobs=1), "chances mistakes luck figure at"),
        (clinicplay.solve_eye_spy({"board_size": 6}), "start chance chances figure simplifications not_modelled"),
    ]
    assert [name for thing, names in promised for name in names.split() if not hasattr(thing, name)] == []


@pytest.mark.parametrize(
    ("game", "names"),
    [
        ("sabbath-days", "scores artifacts"),
        ("eye-spy", "trails"),
        ("clinic", "popularity money time scores 3d graph"),
    ],
)
def test_figures_keep_their_names(game, names):
    played = play_on(clinicplay.new_game(game, seed=1), 60)
    assert all(clinicplay.figure(played, name).data for name in names.split())
    with pytest.raises(clinicplay.BadInput, match=f"Choose {names.split()[0]}"):
        clinicplay.figure(played, "pie")


def test_a_route_is_drawn_on_a_position():
    position = clinicplay.load_position(DATA / "positions" / "plan-1.toml")
    (route,) = position.routes("nurse", "outside", "b1")
    assert len(clinicplay.figure(position, "graph", route=route).data) > len(clinicplay.figure(position, "graph").data)

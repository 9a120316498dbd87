"""What programs may rely on. Add to these lists; changing or removing an entry breaks a promise.

A later release may add to what is here, so long as every call that worked still does.
"""

import inspect
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from inspect import Parameter
from numbers import Real
from pathlib import Path

import pandas as pd
import pytest
import typer

import clinicplay
import clinicplay_widgets
from clinicplay.bots import BOTS
from clinicplay.cli.app import build_app
from clinicplay.clinic.positions import samples
from clinicplay.core.catalogue import all_rules
from clinicplay.games import kind_of
from clinicplay.lessons.library import lessons_teaching
from clinicplay_widgets.app.routes import ROUTES
from random_play import play_on

DATA = Path(__file__).parent / "data"
FIRST_ROUND = Path(samples.__file__).with_name("1-first-round.toml")
RUN = "jobs=None, executor=None, progress=None, stop=None"
EXPERIMENT = f"bots=None, games=1000, seed=0, *, rules=None, {RUN}, **options"
FUNCTIONS = {
    "new_game": "name, *, seed=None, rules=None, dice='auto', **options",
    "load": "path",
    "load_position": "path, rules=None",
    "load_table": "path, *, seed=None, rules=None, dice='auto', expansions=(), abilities=()",
    "new_table": "content, *, seed=None, rules=None, dice='auto', expansions=(), abilities=()",
    "new_position": "*, rules=None, **keys",
    "odds": "doctor, sabbath, die_sides=10",
    "figure": "source, name=None, *, seat='p1', route=None",
    "simulate": f"game, {EXPERIMENT}",
    "compare": f"game, changes, {EXPERIMENT}",
    "sweep": f"game, values, {EXPERIMENT}",
    "load_results": "path, *, bots=(), measures=None, expansions=(), abilities=()",
    "class_results": "folder=None, *, activity=None, every_answer=False, names=True",
    "share": "game, folder=None, *, advice=False",
    "open_shared": "link, folder=None",
    "shared_tables": "folder=None, *, names=True",
    "shipped_study": "name",
    "use_plot_style": "",
    "search_bot": "iterations=None, seconds=None",
    "greedy_bot": "*, cure_from=2, haste_from=1",
    "review": f"game, effort=1, seed=0, *, seats=None, {RUN}",
    "aec_env": "game, *, rules=None, render_mode=None, **options",
    "plan": "source, goal=None, seconds=10",
    "rank_builds": "source, components=('conveyor', 'entrance', 'garden'), goal='worth', seconds=30, "
    "progress=None, stop=None",
    "solve_eye_spy": "rules=None, cards=None",
}
ERRORS = {"BadInput": ValueError, "BrokenRecord": clinicplay.BadInput, "IllegalMove": clinicplay.BadInput}
ERRORS["MalformedMove"] = clinicplay.IllegalMove
USES_RULES = "--rules --set --json"
KEEPS_A_STUDY = (
    f"--bots --games --seed --jobs --expansions --cards --keep --within --csv --games-csv --usage-csv {USES_RULES}"
)
COMMANDS = {
    "serve": "--port --no-browser --classroom --address --ready --new-links --base-url --public-url",
    "teacher": "folder",
    "lab": "folder --port --no-browser",
    "odds": f"--doctor --sabbath {USES_RULES}",
    "route": f"position --who --from --to {USES_RULES}",
    "check": f"position {USES_RULES}",
    "plan": f"position --goal --seconds {USES_RULES}",
    "simulate": f"game {KEEPS_A_STUDY}",
    "advise": f"file --seconds --playouts --seed {USES_RULES}",
    "compare": f"game change --each {KEEPS_A_STUDY}",
    "sweep": f"game factors {KEEPS_A_STUDY}",
    "replay": "record --json",
    "rules": f"query --game --limit {USES_RULES}",
    "draw": "--cards --seed --boxes --card-list --json",
    "lesson": f"file --show {USES_RULES}",
}
REQUIRED = {
    "change",
    "factors",
    "position",
    "game",
    "record",
    "query",
    "file",
    "--doctor",
    "--sabbath",
    "--who",
    "--from",
    "--to",
}
SWITCHES = {"--each", "--no-browser", "--classroom", "--new-links", "--json", "--show"}
PAGES = """home learn practice clinic sabbath-days eye-spy movement-lab review what-if eye-spy-solved rules rule-set
print game-night business physiotherapist"""
BOT_NAMES = "random pass all-in thrifty rush hunt guard best greedy search"
OPTIONS = {"clinic": "players expansions board position", "sabbath-days": "cards", "eye-spy": "cards"}

# A member is given as its type, or for a method as its arguments.
MEMBERS = {
    "game": {
        **{"seats": tuple, "to_move": str, "log": list, "is_over": bool, "winners": list, "scores": dict},
        **{"seed": int, "dice": str, "names": dict, "legal_moves": "", "play": "move", "refusal": "move"},
        **{"undo": "", "redo": "", "view": "seat=None", "save": "path", "note": "text, *, phase=None"},
    },
    "rules": {"differences": "", "doctor_power": int},
    "state": {"round": int, "phase": str, "scores": "", "describe": "move"},
    "clinic state": {"graph": "seat='p1'"},
    "eye spy state": {"graph": ""},
    "view": {"seat": str, "to_move": str, "legal_moves": "", "log": list, "state": object},
    "move": {"verb": str},
    "event": {"rule": str, "provenance": str, "seat": str, "changes": Mapping},
    "refusal": {"rule": str, "reason": str},
    "illegal move": {"rule": str, "reason": str, "provenance": str},
    "odds": dict.fromkeys(("doctor", "tie", "sabbath"), Fraction),
    "position": {"totals": "", "routes": "who, start, end", "graph": "", "save": "path"},
    "totals": {"working_rooms": dict, **dict.fromkeys(("buildings", "salaries", "upkeep", "final_score"), int)},
    "route": {"path": tuple, "time": int, "popularity": int},
    "plan": {
        **{"moves": Sequence, "steps": Sequence, "income": int, "time": int, "popularity": int, "worth": Real},
        **{"worth_lines": Sequence, "optimal": bool, "verdict": str},
    },
    "plan step": {"move": tuple, "label": str, "phase": str, "events": Sequence},
    "ranking": {"improvements": Sequence, "heat": "component", "is_complete": bool},
    "improvement": {"title": str, "cost": int, "gain": Real},
    "results": {
        **{"table": pd.DataFrame, "games": pd.DataFrame, "figure": "measure='wins', seat=None", "replay": "row"},
        **{"caption": str, "played": int, "cancelled": bool, "seconds": float},
    },
    "review": {**dict.fromkeys(("chances", "mistakes", "luck"), pd.DataFrame), "figure": "", "at": "moment"},
    "solution": {
        **{"start": float, "chance": "doctor, sabbath, turn=1", "simplifications": tuple, "not_modelled": dict},
        **dict.fromkeys(("chances", "figure"), "*, doctor=None, sabbath=None, turn=1"),
    },
}
LATER_MEMBERS = {
    "game": {
        **{"save_table": "path", "table": ""},
        **{"step": "bot=None", "next_phase": "bot=None", "observe": "callback", "unobserve": "callback", "copy": ""},
        **{"edited": "seat=None, **changes", "position": "seat=None", "events": "seat=None", "rounds": ""},
        **{"bots": dict, "revision": int},
    },
    "rules": {"entered": "", "provenance_of": "key", "changed": "changes"},
    "clinic state": {"graph": "seat='p1', *, outside=False"},
    "view": {"players": dict, "hands": dict, "discards": dict, "pawns": dict, "turn_order": list},
    "position": {
        **{"graph": "*, outside=False", "warnings": list},
        **{"destinations": "who, start", "routes": "who, start, end, *, every=False"},
    },
    "results": {
        **{"save": "path", "save_csv": "path, part='table'", "verified": "games=3", "usage": pd.DataFrame},
        **{"extended": f"games=None, *, within=None, keep=None, {RUN}", "effects": pd.DataFrame},
        **{"conditions": list, "moved_on": list},
        **{"notes": list},
    },
}


def broken_calls(promised, function):
    """How calls that fitted the promised arguments would fail, or mean something else, with this function."""
    old = inspect.signature(eval(f"lambda {promised}: None")).parameters
    new = inspect.signature(function).parameters
    positional = [name for name, each in new.items() if each.kind is Parameter.POSITIONAL_OR_KEYWORD]
    faults = []
    for place, (name, was) in enumerate(old.items()):
        if was.kind is Parameter.VAR_KEYWORD:
            faults += [] if any(each.kind is was.kind for each in new.values()) else [f"**{name} is gone"]
        elif name not in new or new[name].kind is Parameter.POSITIONAL_ONLY:
            faults.append(f"{name} is gone")
        elif was.kind is Parameter.POSITIONAL_OR_KEYWORD and positional[place : place + 1] != [name]:
            faults.append(f"{name} has moved")
        elif was.default is not Parameter.empty and new[name].default != was.default:
            faults.append(f"{name} has another default")
    needed = [n for n, p in new.items() if p.default is p.empty and p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)]
    return faults + [f"{name} is new and needed" for name in needed if name not in old]


@pytest.mark.parametrize(
    ("function", "faults"),
    [
        (lambda a, b=1, more=None, *, c=2, d=3: None, []),
        (lambda a=0, b=1, c=2: None, []),
        (lambda a, more=None, b=1, *, c=2: None, ["b has moved"]),
        (lambda a, *, b=1, c=2: None, ["b has moved"]),
        (lambda a, b=5, *, c=2: None, ["b has another default"]),
        (lambda a, b=1: None, ["c is gone"]),
        (lambda a, b=1, *, c=2, d: None, ["d is new and needed"]),
    ],
)
def test_the_check_of_arguments_allows_only_what_breaks_no_call(function, faults):
    assert broken_calls("a, b=1, *, c=2", function) == faults


def test_the_packages_export_these_names_and_the_reference_lists_all_that_they_export():
    assert {*FUNCTIONS, *ERRORS, "Game"} <= set(clinicplay.__all__)
    assert all(issubclass(getattr(clinicplay, name), base) for name, base in ERRORS.items())
    assert broken_calls("page='home'", clinicplay_widgets.App) == []
    reference = (Path(__file__).parents[1] / "docs" / "reference.md").read_text(encoding="utf-8")
    public = {*clinicplay.__all__, *clinicplay_widgets.__all__, *COMMANDS, *PAGES.split(), *BOTS}
    assert public - set(re.findall(r"`(?:clinicplay\w*\.)?([\w-]+)", reference)) == set()
    assert [name for name in clinicplay.__all__ if not getattr(clinicplay, name).__doc__] == []


@pytest.mark.parametrize(
    ("name", "arguments", "traits"),
    [
        ("Table", "game, bots=None", "game"),
        ("Board", "game, seat=None, *, values=None, panels=None", "game seat selected values playable panels"),
        ("Log", "game, seat=None", "game seat"),
        ("Timeline", "game, moment=None", "game moment last"),
        ("ClinicEditor", "position", "position original person values"),
        ("Routes", "position, who, start, end=None", "position"),
        ("ExpansionPicker", "position, settings=()", "position"),
        ("BestPlan", "position, goal=None, seconds=10", "position"),
        ("GamePicker", "seed=7", "game"),
        ("Lesson", "lesson, *, step=1, rules=None", "step steps solved done answers attempts right shown"),
        ("Question", "text, answer=None, *, choices=None, check=None", "answers attempts right shown"),
        ("Classroom", "folder=None", "changes"),
        ("ClassGrid", "results=None, *, classroom=None", "results"),
        ("WrongAnswers", "results=None, *, most=8", "results"),
        ("TableLinks", "shared", ""),
        ("ClassTables", "folder=None, *, names=True", "names"),
        ("Walkthrough", "game, seat=None, start=None, end=None", "game seat step steps phase"),
        ("WhatIf", "results, measures=(), seat=None", "results"),
        ("Plot", "game=None, figure=None, *, seat='p1', values=None", "game figure seat values"),
    ],
)
def test_the_widgets_on_a_game_keep_their_arguments_and_traits(name, arguments, traits):
    widget = getattr(clinicplay_widgets, name)
    assert broken_calls(arguments, widget) == []
    assert set(traits.split()) <= set(widget.class_trait_names())


@pytest.mark.parametrize("name", FUNCTIONS)
def test_functions_keep_their_arguments(name):
    assert broken_calls(FUNCTIONS[name], getattr(clinicplay, name)) == []


@pytest.mark.parametrize("name", COMMANDS)
def test_commands_keep_their_arguments_and_flags(name):
    parameters = typer.main.get_command(build_app()).commands[name].params
    by_name, promised = {word: each for each in parameters for word in each.opts}, COMMANDS[name].split()
    assert set(promised) <= set(by_name)
    in_order = [word for word in promised if not word.startswith("-")]
    assert [word for word in by_name if not word.startswith("-")][: len(in_order)] == in_order
    assert {each.opts[0] for each in parameters if each.required} <= REQUIRED & set(promised)
    assert {word for word in promised if getattr(by_name[word], "is_flag", False)} == SWITCHES & set(promised)


def test_games_bots_pages_and_options_keep_their_names():
    assert set(PAGES.split()) <= set(ROUTES)
    assert set(BOT_NAMES.split()) <= set(BOTS)
    assert all(set(names.split()) <= set(kind_of(game).options.model_fields) for game, names in OPTIONS.items())


def test_links_to_rules_and_lessons_keep_working():
    lessons = {lesson.name for rule in all_rules() for lesson in lessons_teaching(rule)}
    assert set((DATA / "format-1" / "links.txt").read_text().split()) <= lessons | all_rules().keys()


@pytest.fixture(scope="module")
def things():
    game = play_on(clinicplay.new_game("sabbath-days", seed=1), 1)
    position = clinicplay.load_position(FIRST_ROUND)
    plan, ranking = clinicplay.plan(position), clinicplay.rank_builds(position, "garden")
    with pytest.raises(clinicplay.IllegalMove) as illegal:
        game.play("dance")
    return {
        **{"game": game, "rules": game.rules, "state": game.state, "view": game.view("doctor")},
        **{"clinic state": clinicplay.new_game("clinic").state, "eye spy state": clinicplay.new_game("eye-spy").state},
        **{"move": game.legal_moves()[0], "event": game.log[0], "refusal": game.refusal("dance")},
        **{"illegal move": illegal.value, "odds": clinicplay.odds(5, 5), "position": position},
        **{"totals": position.totals(), "route": position.routes("nurse", "outside", "b1")[0]},
        **{"plan": plan, "plan step": plan.steps[0], "ranking": ranking, "improvement": ranking.improvements[0]},
        "results": clinicplay.simulate("eye-spy", games=2),
        "review": clinicplay.review(game, jobs=1),
        "solution": clinicplay.solve_eye_spy({"board_size": 6}),
    }


@pytest.mark.parametrize(
    ("thing", "members"), [*MEMBERS.items(), *LATER_MEMBERS.items()], ids=[*MEMBERS, *LATER_MEMBERS]
)
def test_members_keep_their_types_and_arguments(things, thing, members):
    for name, promised in members.items():
        member = getattr(things[thing], name)
        if isinstance(promised, str):
            assert broken_calls(promised, member) == [], name
        else:
            assert isinstance(member, promised), name


def test_tables_and_graphs_keep_their_columns(things):
    results = things["results"]
    estimates = "seat bot wins win_rate low high mean_score score_low score_high draws mean_rounds"
    assert set(estimates.split()) <= set(results.table)
    assert list(results.games)[:6] == ["seed", "winner", "rounds", "decisions", "score_doctor", "score_sabbath"]
    clinic, tardis = things["position"].graph(), things["eye spy state"].graph()
    assert (clinic.nodes["b1"]["tile"], clinic.nodes["c3"]["tile"]) == ("treatment-room", "")
    assert clinic.edges["a1", "b1"]["time"] == 1
    assert {"column": 1, "row": 5, "room": "", "pawns": ""}.items() <= tardis.nodes["a5"].items()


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
    with pytest.raises(clinicplay.BadInput, match=f"Choose.*{names.split()[0]}"):
        clinicplay.figure(played, "pie")


def test_a_route_is_drawn_on_a_position():
    position = clinicplay.load_position(FIRST_ROUND)
    (route,) = position.routes("nurse", "outside", "b1")
    assert len(clinicplay.figure(position, "graph", route=route).data) > len(clinicplay.figure(position, "graph").data)

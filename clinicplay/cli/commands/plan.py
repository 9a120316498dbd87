from typing import Annotated

import typer

from clinicplay.cli.shared import AsJson, Changes, PositionPath, RulesFile, rules_from, say, say_json, say_table
from clinicplay.public.opening import load_position


def plan(
    position: PositionPath,
    goal: Annotated[
        str | None,
        typer.Option(
            help="game (the usual): the best end to the game. worth: this round in Popularity, by the plan_ settings. "
            "income: most income, then least Time."
        ),
    ] = None,
    seconds: Annotated[float, typer.Option(help="After this long, give the best plan so far.")] = 30,
    rules: RulesFile = None,
    changes: Changes = None,
    as_json: AsJson = False,
) -> None:
    """Find the best Move and Patient Care for a position, and say whether it is proven best."""
    from clinicplay.public import planning

    best = planning.plan(load_position(position, rules_from("clinic", rules, changes)), goal, seconds)
    if as_json:
        figures = {"income": best.income, "time": best.time, "popularity": best.popularity, "worth": float(best.worth)}
        moves = [str(move) for move in best.moves]
        say_json({"goal": best.goal, **figures, "optimal": best.optimal, "verdict": best.verdict, "moves": moves})
        return
    say(f"${best.income} of income, {best.time} Time, {best.popularity} Popularity. {best.verdict}", "bold")
    for number, step in enumerate(best.steps, start=1):
        say(f"{number:3}. {step.label}")
    if best.goal == "worth":
        say("")
        lines = [(line.what, line.quantity, f"{float(line.worth):+.2f}") for line in best.worth_lines]
        say_table(("", "Amount", "Worth in Popularity"), [*lines, ("In all", "", f"{float(best.worth):+.2f}")])

from typing import Annotated

import typer

from clinicplay.cli.shared import AsJson, Changes, PositionPath, RulesFile, rules_from, say, say_json
from clinicplay.public.opening import load_position


def route(
    position: PositionPath,
    who: Annotated[str, typer.Option(help='Who moves, such as "white doctor".')],
    start: Annotated[str, typer.Option("--from", metavar="PLACE", help='Such as b2, outside or "a1 south".')],
    end: Annotated[str, typer.Option("--to", metavar="PLACE", help="A space, such as b2+1.")],
    rules: RulesFile = None,
    changes: Changes = None,
    as_json: AsJson = False,
) -> None:
    """List the routes that no other beats on both Time (before triage) and Popularity, quickest first."""
    routes = load_position(position, rules_from("clinic", rules, changes)).routes(who, start, end)
    if as_json:
        say_json({"routes": [{"path": way.path, "time": way.time, "popularity": way.popularity} for way in routes]})
        return
    for way in routes:
        say(f"{way.time} Time, {way.popularity} Popularity: {' > '.join(way.path)}", "bold")
        if way.time != way.ordinary_time:
            say(f"  Anyone else would take {way.ordinary_time} Time.")
        for person in way.met:
            say(f"  It meets the {person.title} on {person.place}.")
        for person in way.exempt:
            say(f"  The {person.title} at its destination costs nothing.")

from typing import Annotated

import typer

from clinicplay.cli.shared import AsJson, Changes, RulesFile, rules_from, say, say_json, say_table
from clinicplay.sabbath import odds as exact
from clinicplay.sabbath.settings import CombatRules


def odds(
    doctor: Annotated[int, typer.Option(metavar="N", help="The Doctor's total power: leader and cards.")],
    sabbath: Annotated[int, typer.Option(metavar="N", help="Sabbath's total power: leader and cards.")],
    rules: RulesFile = None,
    changes: Changes = None,
    as_json: AsJson = False,
) -> None:
    """Give the exact odds of one roll-off in the Doctor Who games."""
    combat = rules_from("sabbath-days", rules, changes)
    assert isinstance(combat, CombatRules)
    chances = exact.odds(doctor, sabbath, combat.die_sides)
    if as_json:
        say_json({name: str(chance) for name, chance in chances._asdict().items()})
        return
    say(f"The Doctor with power {doctor} against Sabbath with power {sabbath}, on a d{combat.die_sides}", "bold")
    results = zip(("The Doctor wins", "Tie", "Sabbath wins"), chances, strict=True)
    say_table(("Result", "Chance", "Exactly"), ((name, f"{float(chance):.2%}", chance) for name, chance in results))
    settled = exact.settled_odds(doctor - sabbath, combat)
    if chances.tie and not settled.tie:
        say(f"Once ties are settled (SD-A3, ruling), the Doctor wins {float(settled.doctor):.2%} of the time.")

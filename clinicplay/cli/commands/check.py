import warnings
from collections.abc import Iterable

from clinicplay.cli.shared import AsJson, Changes, PositionPath, RulesFile, rules_from, say, say_json, say_table
from clinicplay.clinic.model.people import Line
from clinicplay.core.catalogue import rule
from clinicplay.core.errors import RuleBroken
from clinicplay.core.words import capitalised, counted
from clinicplay.public.opening import load_position


def check(position: PositionPath, rules: RulesFile = None, changes: Changes = None, as_json: AsJson = False) -> None:
    """Validate a Clinic position, and total it as it stands."""
    from clinicplay.clinic.model.tiles import OPERATING_ROOM, TREATMENT_ROOM, tile_title
    from clinicplay.clinic.rules.expenses import salaries, upkeep
    from clinicplay.clinic.rules.scoring import score_lines

    with warnings.catch_warnings(action="ignore", category=RuleBroken):  # they are part of the report
        clinic = load_position(position, rules_from("clinic", rules, changes))
    totals, state, player = clinic.totals(), clinic.state, clinic.player
    if as_json:
        say_json(totals._asdict() | ({"warnings": clinic.warnings} if clinic.warnings else {}))
        return
    verdict = "breaks today's rules, but opens and plays as it stands" if clinic.warnings else "is legal"
    say(f"The position {verdict}. It has {counted(totals.buildings, 'building')}.", "bold")
    for warning in clinic.warnings:
        say(f"Warning: {warning}")
    for room, tile in sorted(player.layout.tiles.items()):
        if tile in (TREATMENT_ROOM, OPERATING_ROOM):
            idle = player.layout.why_idle(room)
            works = f"The {tile_title(tile)} on {room} works, for {player.service_at(room).title()}."
            say(f"{idle.reason} ({idle.rule})" if idle else works)
    _say_lines(f"Salaries: ${totals.salaries}", salaries(state, player))
    _say_lines(f"Upkeep: ${totals.upkeep}", upkeep(state, player))
    so_far = Line("SCORE-7", "Popularity so far", player.popularity)
    _say_lines(f"Final score: {totals.final_score}", [so_far, *score_lines(state, player)])


def _say_lines(heading: str, lines: Iterable[Line]) -> None:
    say("")
    rows = [
        (capitalised(each.what), each.amount, f"{each.rule}, {each.mark or rule(each.rule).provenance}")
        for each in lines
    ]
    say_table([heading, "", "Rule"], rows)

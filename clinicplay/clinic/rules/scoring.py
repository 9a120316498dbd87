"""What scores at the end of the game (SCORE-1 to SCORE-6)."""

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.people import Line
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.revisable import revisable
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.expenses import grouped, total
from clinicplay.core import catalogue
from clinicplay.core.moves import Refusal
from clinicplay.core.words import counted


def score_lines(state: ClinicState, player: Player) -> list[Line]:
    """What final scoring would add to the Popularity of the clinic as it stands."""
    rules, layout = state.rules, player.layout
    lines = grouped((f, score) for f in player.people if (score := f.role.score(state, player, f)))
    for room in layout.working_treatment_rooms:
        if points := rules.room_score_per_floor * layout.grid.floor[room]:
            lines.append(Line("SCORE-3", f"the treatment room on {room}", points, rules.mark("room_score_per_floor")))
    lines.append(_buildings_line(state, player))
    lines.append(Line("SCORE-6", f"{player.time} Time", -(player.time // rules.time_per_penalty)))
    for expansion in state.expansions.using[Expansion.score_lines]:
        lines += expansion.score_lines(state, player)
    return sorted(
        (line for line in lines if line.amount), key=lambda line: (not line.rule.startswith("SCORE"), line.rule)
    )


def unscored_lines(state: ClinicState, player: Player) -> list[Line]:
    """The people who score nothing by a ruling of ours."""
    lines = grouped((f, score) for f in player.people if (score := f.role.score(state, player, f)))
    return [line for line in lines if not line.amount and catalogue.rule(line.rule).provenance == "ruling"]


def _buildings_line(state: ClinicState, player: Player) -> Line:
    """SCORE-4. It rests on our ruling only if a building counts for its operating room alone."""
    layout, working = player.layout, working_buildings(state, player)
    with_wards = sum(not building.isdisjoint(layout.working_treatment_rooms) for building in layout.buildings)
    further = max(0, working - 1)
    what, points = counted(further, "further working building"), further * state.rules.building_score
    return Line("SCORE-4", what, points, "ruling" if working > with_wards else None)


@revisable
def working_buildings(state: ClinicState, player: Player) -> int:
    """SCORE-4: those with a working treatment room or operating room."""
    return sum(not building.isdisjoint(player.layout.working_rooms) for building in player.layout.buildings)


def final_score(state: ClinicState, player: Player) -> int:
    """The score if the game ended now."""
    return player.popularity + (0 if state.phase == "Final scoring" else total(score_lines(state, player)))


def patients_left(player: Player) -> int:
    return sum(figure.role.is_patient for figure in player.people)


def winning_refusal(state: ClinicState, player: Player) -> Refusal | None:
    """Why an expansion keeps a player from winning."""
    barring = state.expansions.using[Expansion.winning_refusal]
    return next(filter(None, (expansion.winning_refusal(state, player) for expansion in barring)), None)

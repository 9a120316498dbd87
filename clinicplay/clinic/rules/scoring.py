"""Final scoring (SCORE-1 to SCORE-8)."""

from clinicplay.clinic.model.people import DOCTOR, Line
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.expenses import grouped, total
from clinicplay.core.seats import Seats
from clinicplay.core.words import counted


def score_lines(state: ClinicState, player: Player) -> list[Line]:
    """What final scoring would add to the Popularity of the clinic as it stands."""
    rules, layout = state.rules, player.layout
    lines = grouped((f, score) for f in player.people if (score := f.role.score(state, player, f)))
    rooms = layout.working_treatment_rooms
    for room in rooms:
        lines.append(
            Line("SCORE-3", f"the treatment room on {room}", rules.room_score_per_floor * layout.grid.floor[room])
        )
    further = max(0, sum(not building.isdisjoint(rooms) for building in layout.buildings) - 1)
    lines.append(Line("SCORE-4", counted(further, "further working building"), further * rules.building_score))
    lines.append(Line("SCORE-6", f"{player.time} Time", -(player.time // rules.time_per_penalty)))
    return sorted(
        (line for line in lines if line.amount), key=lambda line: (not line.rule.startswith("SCORE"), line.rule)
    )


def final_score(state: ClinicState, player: Player) -> int:
    """The score if the game ended now."""
    return player.popularity + (0 if state.to_move is None else total(score_lines(state, player)))


def patients_left(player: Player) -> int:
    return sum(figure.role.is_patient for figure in player.people)


def score_the_game(state: ClinicState) -> None:
    contenders = []
    for player in state.in_turn_order():
        for line in score_lines(state, player):
            wording = "{who} " + ("scores" if line.amount > 0 else "loses") + " {popularity} Popularity for {what}."
            state.tell(line.rule, player, wording, popularity=line.amount, what=line.what)
        state.tell("SCORE-7", player, "{who} ends on {score} Popularity.", score=player.popularity)
        if bar := next(filter(None, (plug.winning_refusal(state, player) for plug in state.expansions)), None):
            state.tell(bar.rule, player, "{who} can't win: {reason}", reason=bar.reason)
        else:
            contenders.append(player)
    best = max(map(_standing, contenders), default=None)
    state.won_by = tuple(sorted(player.seat for player in contenders if _standing(player) == best))
    if len(state.seats) == 1:
        _report_solo_goals(state, state.players[state.seats[0]])
        return
    wording = ("Nobody wins.", "{winners} wins.", "{winners} share the win.")[min(2, len(state.won_by))]
    if best and sum(player.popularity == best[0] for player in contenders) > len(state.won_by):
        wording = wording[:-1] + ", with fewer patients left."
    state.tell("SCORE-7", None, wording, winners=Seats(state.won_by))


def _standing(player: Player) -> tuple[int, int]:
    """SCORE-7: most Popularity, then fewest patients left."""
    return player.popularity, -patients_left(player)


def _report_solo_goals(state: ClinicState, player: Player) -> None:
    rules, doctors = state.rules, len(player.every(DOCTOR))
    for goal, met, reached in [
        (f"at most {rules.solo_time_goal} Time", player.time <= rules.solo_time_goal, player.time),
        (counted(rules.solo_doctors_goal, "doctor"), doctors >= rules.solo_doctors_goal, doctors),
    ]:
        wording = "The solo goal of {goal} is " + ("met" if met else "missed") + ", with {reached}."
        state.tell("SCORE-8", player, wording, goal=goal, met=met, reached=reached)

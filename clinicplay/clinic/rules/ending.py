"""The end of the game: everyone scores, and the most popular wins (SCORE-7)."""

from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.revisable import revisable
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.scoring import score_lines, unscored_lines, winning_refusal
from clinicplay.clinic.rules.solo import judge_solo_game
from clinicplay.core.seats import Seats


def score_the_game(state: ClinicState) -> None:
    contenders = []
    for player in state.in_turn_order():
        for line in score_lines(state, player):
            wording = "{who} " + ("scores" if line.amount > 0 else "loses") + " {popularity} Popularity for {what}."
            state.adjust(line.rule, player, wording, popularity=line.amount, mark=line.mark, what=line.what)
        for line in unscored_lines(state, player):
            state.announce(line.rule, player, "{who} neither scores nor loses for {what}.", what=line.what)
        state.announce("SCORE-7", player, "{who} ends on {score} Popularity.", score=player.popularity)
        if bar := winning_refusal(state, player):
            rule, ruling = (bar.main, bar.rule) if bar.main else (bar.rule, "")
            state.announce(rule, player, "{who} can't win: {reason}", under=ruling, reason=bar.reason)
        else:
            contenders.append(player)
    name_the_winner(state, contenders)


@revisable
def name_the_winner(state: ClinicState, contenders: list[Player]) -> None:
    """Of tied players, the earlier in turn order wins."""
    best = max((player.popularity for player in contenders), default=0)
    tied = [player.seat for player in contenders if player.popularity == best]
    state.won_by = tuple(tied[:1])
    if len(state.seats) == 1:
        judge_solo_game(state, state.players[state.seats[0]])
    else:
        wordings = ("Nobody wins.", "{winner} wins.", "{winner} wins the tie, being earlier in turn order.")
        state.announce(
            "SCORE-7", None, wordings[min(2, len(tied))], mark=None if tied else "ruling", winner=Seats(state.won_by)
        )

"""What laying some cards would do to a challenge, if nothing more were laid by either side."""

from collections.abc import Sequence
from typing import NamedTuple

from clinicplay.sabbath.cards import Card, power_of
from clinicplay.sabbath.combat import cheapest_cards, cheapest_payment, damage_from, winner_of
from clinicplay.sabbath.sabbath_days.laying import is_last_go
from clinicplay.sabbath.sabbath_days.state import SabbathDays


class Standing(NamedTuple):
    """For the side that is to lay."""

    score: int
    rival_score: int
    winner: str | None
    owed: int
    lost: Sequence[Card]
    """At the least."""
    kept: Sequence[Card]
    may_be_answered: bool


def standing(state: SabbathDays, cards: Sequence[Card] = ()) -> Standing:
    side, rival = state.actor, state.rival(state.actor)
    score = side.score + power_of([*side.chosen, *cards])
    laid = [*side.laid, *side.chosen, *cards]
    winner = _winner(state, score)
    owed = damage_from(state.rules, rival) if winner == side.seat else 0
    lost = laid if winner == rival.seat else cheapest_payment(state.rules, laid, owed)
    kept = [card for card in laid if card not in lost]
    return Standing(score, rival.score, winner, owed, lost, kept, _may_be_answered(state, bool(cards)))


def _may_be_answered(state: SabbathDays, lays: bool) -> bool:
    secret = state.rules.laying == "secret"
    return bool(state.rival(state.actor).hand) and (
        secret or not is_last_go(state, state.actor, 0 if lays else state.passes + 1)
    )


def cheapest_lead(state: SabbathDays) -> tuple[Card, ...] | None:
    """The cheapest cards that put the side to lay in the lead: none if it leads already, None if it can't."""
    side, level = state.actor, state.rival(state.actor).score
    needed = level + (_winner(state, level) != side.seat) - side.score - power_of(side.chosen)
    cards = [card for card in side.hand if card not in side.chosen]
    return cheapest_cards(cards, [card.power for card in cards], needed)


def _winner(state: SabbathDays, score: int) -> str | None:
    if state.actor is state.doctor:
        return winner_of(state.rules, score, state.sabbath.score)
    return winner_of(state.rules, state.doctor.score, score)

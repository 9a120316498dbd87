"""What a fight would bring, worked out exactly from what one seat can see."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from clinicplay.sabbath.cards import DOCTOR, HIDDEN, SABBATH, power_of
from clinicplay.sabbath.eye_spy.movement import steps_of, wins_on_entry
from clinicplay.sabbath.eye_spy.state import EyeSpy
from clinicplay.sabbath.odds import Odds, hands_by_power, pairs_by_lead, settled_odds
from clinicplay.sabbath.side import Side


class Fight(NamedTuple):
    """The chances of a fight with the hands as they are. Hidden cards are any of the unseen ones, equally likely."""

    odds: Odds
    doctor_exposed: Fraction
    """That the Doctor loses with no room card, and so must roll to retreat."""

    def driven_off(self, state: EyeSpy, seat: str, square: str) -> Fraction:
        """That a fight on this square drives the seat off the board."""
        return (self.doctor_exposed if seat == DOCTOR else self.odds.doctor) * retreat_risk(state, seat, square)


def retreat_risk(state: EyeSpy, seat: str, square: str) -> Fraction:
    """The chance that a retreat roll from a square leaves the board."""
    sides, reading = state.rules.die_sides, state.rules.retreat
    return Fraction(len(state.tardis.fatal_rolls(seat, square, sides, reading)), sides)


def fight(state: EyeSpy) -> Fight:
    doctor, sabbath = _powers(state.side(DOCTOR)), _powers(state.side(SABBATH))
    deals = doctor.total() * sabbath.total()
    odds = _summed_odds(state, doctor, sabbath)
    exposed = _summed_odds(state, _powers(state.doctor, without_rooms=True), sabbath).sabbath
    return Fight(Odds(*(chance / deals for chance in odds)), exposed / deals)


def _powers(side: Side, without_rooms: bool = False) -> Counter[int]:
    """How many of the hands that the side may hold give it each total power."""
    if without_rooms and any(card.room for card in (*side.hand, *side.laid)):
        return Counter()
    unseen = (card for card in side.deck.values() if not (without_rooms and card.room))
    known = side.power + power_of(side.hand)
    return Counter({known + power: ways for power, ways in hands_by_power(unseen, side.hand.count(HIDDEN)).items()})


def _summed_odds(state: EyeSpy, doctor: Counter[int], sabbath: Counter[int]) -> Odds:
    leads = pairs_by_lead(doctor, sabbath)
    terms = [[chance * ways for chance in settled_odds(lead, state.rules)] for lead, ways in leads.items()]
    return Odds(*(sum((term[index] for term in terms), Fraction()) for index in range(3)))


def may_fight_on(state: EyeSpy, square: str) -> bool:
    """Whether a fight can follow this turn if the pawn to move ends on a square. Both rolls are known (ES-A12)."""
    board = state.tardis
    if state.actor is state.sabbath:
        return board.same_room(square, state.pawns[DOCTOR])
    if wins_on_entry(state, square):
        return False
    ends = (move[1] if move.args else state.pawns[SABBATH] for move in steps_of(state, SABBATH))
    return any(board.same_room(square, end) for end in ends)

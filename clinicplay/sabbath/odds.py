"""Exact odds, as fractions."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

from clinicplay.core.errors import BadInput
from clinicplay.core.words import quoted
from clinicplay.sabbath.cards import DOCTOR, SABBATH, Card
from clinicplay.sabbath.settings import CombatRules

MOST_TOTAL_POWER = 10_000


class Odds(NamedTuple):
    doctor: Fraction
    tie: Fraction
    sabbath: Fraction


def odds(doctor: int, sabbath: int, die_sides: int = 10) -> Odds:
    """One roll-off, given each side's total power: leader and cards, without the die."""
    for name, power in ((DOCTOR, doctor), (SABBATH, sabbath)):
        if isinstance(power, bool) or not hasattr(power, "__index__") or not 0 <= power <= MOST_TOTAL_POWER:
            raise BadInput(f"{name} must be a whole number from 0 to {MOST_TOTAL_POWER:,}, not {quoted(power)}.")
    return _roll_off(int(doctor) - int(sabbath), CombatRules().changed({"die_sides": die_sides}).die_sides)


@lru_cache(maxsize=1024)
def _roll_off(lead: int, sides: int) -> Odds:
    faces = range(1, sides + 1)
    wins = sum((_doctor_rolls_at_least(face - lead + 1, sides) for face in faces), Fraction()) / sides
    holds = sum((_doctor_rolls_at_least(face - lead, sides) for face in faces), Fraction()) / sides
    return Odds(wins, holds - wins, 1 - holds)


def _doctor_rolls_at_least(total: int, sides: int) -> Fraction:
    """SD-12: so many top faces in a row, and then enough."""
    tops, rest = divmod(max(total, 1) - 1, sides)
    return Fraction(sides - rest, sides ** (tops + 1))


def settled_odds(lead: int, rules: CombatRules) -> Odds:
    """The odds when the Doctor's power is ahead by `lead`, once the rule for ties has been applied (SD-A3)."""
    doctor, tie, sabbath = _roll_off(lead, rules.die_sides)
    if rules.tie == "reroll":
        return Odds(doctor / (1 - tie), Fraction(), sabbath / (1 - tie))
    if rules.tie in (DOCTOR, SABBATH):
        return Odds(doctor + tie * (rules.tie == DOCTOR), Fraction(), sabbath + tie * (rules.tie == SABBATH))
    return Odds(doctor, tie, sabbath)


def hands_by_power(cards: Iterable[Card], size: int) -> Counter[int]:
    """How many of the hands of this size that can be dealt from the cards have each total power."""
    hands = [Counter({0: 1}), *(Counter[int]() for _ in range(size))]
    for power, copies in Counter(card.power for card in cards).items():
        for held in range(size, 0, -1):
            for taken in range(1, min(copies, held) + 1):
                ways = comb(copies, taken)
                for total, count in hands[held - taken].items():
                    hands[held][total + taken * power] += count * ways
    return hands[size]

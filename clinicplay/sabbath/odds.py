"""Exact odds, as fractions."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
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
    powers = [card.power for card in cards]
    width = ((len(powers) + 1) ** size).bit_length() // 8 + 1
    hands = [1] + [0] * size
    for power in powers:
        for held in range(size, 0, -1):
            hands[held] += hands[held - 1] << (8 * width * power)
    return _unpacked(hands[size], width)


def pairs_by_lead(doctor: Counter[int], sabbath: Counter[int]) -> Counter[int]:
    """From how many hands give each side each power, how many pairs of hands give the Doctor each lead."""
    width, most = (doctor.total() * sabbath.total()).bit_length() // 8 + 1, max(sabbath)
    ahead = sum(ways << (8 * width * power) for power, ways in doctor.items())
    behind = sum(ways << (8 * width * (most - power)) for power, ways in sabbath.items())
    return Counter({total - most: ways for total, ways in _unpacked(ahead * behind, width).items()})


def _unpacked(packed: int, width: int) -> Counter[int]:
    """The counts in an integer that holds one every `width` bytes. Packed so, even the largest decks count quickly."""
    data = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
    counts = (int.from_bytes(data[start : start + width], "little") for start in range(0, len(data), width))
    return +Counter(dict(enumerate(counts)))

"""What a guide tells of its game: who plays the playouts, which moves to try and why, and what a position is worth."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from heapq import nlargest
from math import inf
from random import Random
from typing import NamedTuple

from clinicplay.bots import BOTS, bot_named
from clinicplay.core.moves import Move
from clinicplay.core.state import State
from clinicplay.core.view import View

Line = tuple[Move, ...]
"""One seat's moves in a row."""
_SMALL_BESIDE = 4
"""A difference that is so many times lighter than the weightiest decides nothing."""


class Option(NamedTuple):
    """A choice that advice weighs."""

    moves: Line
    reason: str
    title: str = ""
    """If its moves are too many to name it."""
    then: Line = ()
    """What the seat means to do at its next turn, such as the treatments that a Move is for."""


class Merit(NamedTuple):
    """Something that a choice has more or less of than another."""

    words: str
    """What the one with more of it does. A `{}` stands for how much more, and `{s}` for a plural."""
    amount: float
    weight: float
    """Of each unit of a difference, in choosing which to name."""
    least: float = 0
    """A difference must be greater than this to be named."""


class Forecast(NamedTuple):
    """A seat's final score, as foreseen without playing on to the end. The errors are standard deviations."""

    score: float
    error: float
    """Of this figure, from the mean of many games played on."""
    gap_error: float
    """Of its difference from the forecast after another choice."""
    luck: float
    """Of one game from that mean."""
    has_looked_ahead: bool = False


class Playouts(NamedTuple):
    """How many a review plays at an effort of 1."""

    checkpoint: int
    verdict: int
    cost: int


class Guide:
    game: str
    iterations: int
    """The search's budget for a decision, unless it is given one."""
    rounds_ahead: int
    """How many rounds a playout of the search goes on for after this one."""
    caution: float
    """By how many standard errors another move must beat the usual one."""
    playouts: Playouts
    has_forecast = False
    """Its playouts are slow, so a review cuts them short and ends them with a `forecast`."""
    unit: str
    """What the score counts."""
    scores = (-inf, inf)
    """The least and the most that a seat can score."""
    luck: float
    stakes: float
    lead: float
    """Without a forecast, advice starts from these, and `benchmarks/intervals.py` checks it: how far the scores of
    two games differ, how far those of two choices do, and how far the strongest bot's choice is ahead of another."""

    def usual_bot(self, seat: str) -> str:
        """The rule-of-thumb player of a seat."""
        raise NotImplementedError

    def stand_in(self, state: State, seat: str) -> str:
        """Who chooses for a seat that has no bot of its own."""
        return self.usual_bot(seat)

    def strongest_bot(self, seat: str) -> str:
        """The best player that is quick enough for the playouts of advice and review."""
        return "expert" if self.game in BOTS["expert"].games else self.usual_bot(seat)

    def shortlist(self, view: View, usual: Move, rng: Random) -> list[Move]:
        """The moves worth trying, from the most promising. The usual bot's move may be among them."""
        raise NotImplementedError

    def options(self, view: View, rng: Random, proposed: Line = ()) -> list[Option]:
        """The sensible choices. The first is the line that the table has `proposed`, or else the strongest bot's."""
        assert view.seat is not None
        own = bot_named(self.strongest_bot(view.seat), self.game, view.seat)(view, rng)
        moves = dict.fromkeys([own, *(self.shortlist(view, own, rng) or view.legal_moves())])
        return [Option((move,), self.reason(view, move)) for move in moves]

    def reason(self, view: View, move: Move) -> str:
        """What a move does for the seat, in the game's terms."""
        raise NotImplementedError

    def merits(self, view: View, line: Line) -> tuple[Merit, ...]:
        """What a line comes to, for `advantages`."""
        return ()

    def is_chore(self, move: Move) -> bool:
        """Whether a review leaves the move out, as the table makes it for the player."""
        return False

    def worth(self, state: State, seat: str) -> float:
        """The seat's likely final score, give or take a constant, where a playout stops."""
        return self.result(state, seat)

    def result(self, state: State, seat: str) -> float:
        """What a finished game counts as for the seat."""
        return state.scores()[seat]

    def proviso(self, state: State, seat: str) -> str:
        """A sentence, where the result is not simply the score."""
        return ""

    def forecast(self, state: State, seat: str, later: State | None = None) -> Forecast:
        """Of the result, where a playout `may_stop`. It is far closer given the state at the `horizon`."""
        raise NotImplementedError

    def first_opinions(self, view: View, options: Sequence[Option]) -> list[Forecast]:
        """Where a game has no forecast. Only the gaps between them mean anything."""
        return [Forecast(self.lead * (not index), inf, self.stakes, self.luck) for index in range(len(options))]

    def horizon(self, state: State) -> float:
        """The last round that is played when a forecast looks ahead."""
        raise NotImplementedError

    def compared(self, forecasts: list[Forecast]) -> list[Forecast]:
        """The forecasts after each of `options`, with the gaps between them put at what plays out."""
        raise NotImplementedError

    def may_stop(self, state: State) -> bool:
        """Whether `worth` and `forecast` can value this moment."""
        return True

    def winners(self, state: State) -> list[str] | None:
        """None while the game is contested. The winner may be certain before play ends."""
        return None if state.to_move else state.winners()

    def share_of_the_rest(self, state: State) -> float:
        """Each seat's equal share of what is still to be won, where `worth` and `result` leave that out."""
        return 0


def advantages(these: Iterable[Merit], those: Iterable[Merit]) -> str:
    """The weightiest things that one choice does and another doesn't, as the end of a sentence. It may be empty."""
    leads, known = defaultdict[str, float](float), dict[str, Merit]()
    for sign, merits in (1, these), (-1, those):
        for merit in merits:
            leads[merit.words] += sign * merit.amount
            known[merit.words] = merit
    sizes = {words: lead * known[words].weight for words, lead in leads.items() if lead > known[words].least}
    sizes = {words: size for words, size in sizes.items() if size > 0}
    named = [
        words for words in nlargest(2, sizes, sizes.__getitem__) if sizes[words] * _SMALL_BESIDE >= max(sizes.values())
    ]
    return ", and ".join(
        words.replace("{}", f"{leads[words]:g}").replace("{s}", "s" * (leads[words] != 1)) for words in named
    )


def one_of_each(moves: Iterable[Move], likeness: Callable[[Move], Hashable]) -> list[Move]:
    firsts: dict[Hashable, Move] = {}
    for move in moves:
        firsts.setdefault(likeness(move), move)
    return list(firsts.values())

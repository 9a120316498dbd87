"""What the search knows of each game: who plays its playouts, which moves to try, and what a position is worth."""

from collections.abc import Callable, Hashable, Iterable
from math import sqrt
from random import Random

from clinicplay.clinic.model import people as figures
from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.moves import Move
from clinicplay.core.state import State
from clinicplay.core.view import View
from clinicplay.sabbath.cards import DOCTOR, Card, power_of
from clinicplay.sabbath.duel import Duel
from clinicplay.sabbath.eye_spy.state import EyeSpy
from clinicplay.sabbath.sabbath_days.state import SabbathDays


class Guide:
    iterations: int
    """The search's budget for a decision, unless it is given one."""
    rounds_ahead: int
    """How many rounds a playout goes on for after this one."""
    caution: float
    """By how many standard errors another move must beat the usual one."""

    def usual_bot(self, seat: str) -> str:
        """The rule-of-thumb player of a seat."""
        raise NotImplementedError

    def shortlist(self, view: View, usual: Move, rng: Random) -> list[Move]:
        """The moves worth trying, from the most promising. The usual bot's move may be among them."""
        raise NotImplementedError

    def worth(self, state: State, seat: str) -> float:
        """The seat's likely final score, give or take a constant, where a playout stops."""
        return state.scores()[seat]

    def is_decided(self, state: State) -> bool:
        """Whether the winner is known, though play goes on."""
        return False


class _SabbathDays(Guide):
    iterations, rounds_ahead, caution = 48, 1, 0.5
    _ARTIFACTS_FOR_A_POWER = 0.05
    """What a point more in hand than the rival adds to a haul, by regression on games between two thrifty bots."""

    def usual_bot(self, seat: str) -> str:
        return "thrifty"

    def shortlist(self, view: View, usual: Move, rng: Random) -> list[Move]:
        state, moves = view.state, view.legal_moves()
        assert isinstance(state, SabbathDays)
        if usual.verb in ("pay", "discard"):
            return []
        if usual.verb == "ready":
            return _best_uses(state, moves)
        lays = _one_of_each([usual, *moves], lambda move: _likeness(state.cards[move[1]]) if move.args else move)
        return sorted(lays, key=lambda move: -state.cards[move[1]].power if move.args else -1000)

    def worth(self, state: State, seat: str) -> float:
        assert isinstance(state, SabbathDays)
        side = state.side(seat)
        in_hand = (power_of(side.hand) - power_of(state.rival(side).hand)) * self._ARTIFACTS_FOR_A_POWER
        return len(state.hauls[seat]) + (in_hand if state.to_move else 0)

    def is_decided(self, state: State) -> bool:
        return isinstance(state, SabbathDays) and state.clinched is not None


class _EyeSpy(Guide):
    iterations, rounds_ahead, caution = 160, 40, 1.0
    _SQUARES_TRIED = 9

    def usual_bot(self, seat: str) -> str:
        return "rush" if seat == DOCTOR else "hunt"

    def shortlist(self, view: View, usual: Move, rng: Random) -> list[Move]:
        state, moves = view.state, view.legal_moves()
        assert isinstance(state, EyeSpy)
        if usual.verb in ("pay", "discard"):
            return []
        if usual.verb == "ready":
            return _best_uses(state, moves)
        others = [move for move in moves if move.verb not in ("move", "place", "start")]
        squares = [move for move in moves if move not in others]
        near = usual[-1] if usual.args else state.pawns[state.actor.seat]
        squares.sort(key=lambda move: (state.tardis.steps_to(move[1], (near,)) or 0, rng.random()))
        return [*others, *squares[: self._SQUARES_TRIED - 1]]


class _Clinic(Guide):
    iterations, rounds_ahead, caution = 24, 0, 0.5
    # In Popularity, rounded from a regression on games between two greedy bots.
    _DOLLAR = 0.45
    # These are for one round to come, and grow as the root of the rounds.
    _DOCTOR, _NURSE, _ROOM, _ROOM_WITH_A_DOCTOR = 1.2, 2.0, 1.8, 1.0

    def usual_bot(self, seat: str) -> str:
        return "greedy"

    def shortlist(self, view: View, usual: Move, rng: Random) -> list[Move]:
        """Of hundreds of builds, greedy's best few. Its Move and Patient Care are planned already."""
        from clinicplay.bots.greedy import shortlist

        return shortlist(view) if view.state.phase == "Actions" else []

    def worth(self, state: State, seat: str) -> float:
        assert isinstance(state, ClinicState)
        player, rules = state.players[seat], state.rules
        if state.to_move is None:
            return player.popularity
        doctors, nurses = len(player.every(figures.DOCTOR)), len(player.every(figures.NURSE))
        rooms = len(player.layout.working_rooms)
        assets = (
            self._DOCTOR * min(doctors, rooms + 1)
            + self._NURSE * min(nurses, doctors + 1)
            + self._ROOM * min(rooms, doctors + 2)
            + self._ROOM_WITH_A_DOCTOR * min(doctors, rooms)
        )
        tracks = player.popularity - player.time / rules.time_per_penalty + self._DOLLAR * player.money
        return tracks + assets * sqrt(rules.rounds + 1 - state.round)


GUIDES: dict[str, Guide] = {"sabbath-days": _SabbathDays(), "eye-spy": _EyeSpy(), "clinic": _Clinic()}


def _likeness(card: Card) -> Hashable:
    return (card.power, card.ability)


def _best_uses(state: Duel, moves: list[Move]) -> list[Move]:
    """Each ability on its most powerful target."""
    uses = [move for move in moves if move.verb == "use"]
    uses.sort(key=lambda move: -power_of(state.cards[target] for target in move[2:]))
    return _one_of_each(uses, lambda move: move[1])


def _one_of_each(moves: Iterable[Move], likeness: Callable[[Move], Hashable]) -> list[Move]:
    firsts: dict[Hashable, Move] = {}
    for move in moves:
        firsts.setdefault(likeness(move), move)
    return list(firsts.values())

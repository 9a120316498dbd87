"""A walk that a learner makes in several legs is one answer."""

from collections.abc import Iterable

from clinicplay.clinic.model.grid import SERVICES
from clinicplay.core.moves import Move

_LEGS = ("move", "pause")


def whole_walks(moves: Iterable[Move]) -> list[Move]:
    """The moves, with each person's legs joined into one `move`."""
    joined: list[Move] = []
    for move in moves:
        if not _is_leg(move):
            joined.append(move)
            continue
        earlier = next((walk for walk in joined if _goes_on(walk, move)), None)
        if earlier:
            joined.remove(earlier)
        who, start, _ = (earlier or move).args
        joined.append(Move(("move", who, start, move.args[2])))
    return joined


def may_become(walk: Move, wanted: Move, legal: Iterable[Move]) -> bool:
    """Whether one more of the `legal` moves would make a walk the one that is wanted."""
    return _is_leg(walk) and any(whole_walks([walk, move]) == [wanted] for move in legal)


def _is_leg(move: Move) -> bool:
    return move.verb in _LEGS and len(move.args) == 3


def _goes_on(walk: Move, leg: Move) -> bool:
    return _is_leg(walk) and walk.args[2] == leg.args[1] and _person(walk) == _person(leg)


def _person(walk: Move) -> list[str]:
    """A patient's name has its service in it only in some places."""
    return [word for word in walk.args[0].split("-") if word not in SERVICES]

"""Where someone may end Move, found by trying the engine's own moves."""

from collections.abc import Iterable, Iterator

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.people import Figure
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.dead_ends import shortfall
from clinicplay.clinic.rules.move import Moving
from clinicplay.core.moves import DONE, Move


def destinations(state: ClinicState, seat: str, figure: Figure) -> dict[str, int]:
    """Each place with the least Time of the figure's own walk, quickest first. `state` is as the seat's Move begins."""
    index, found = state.players[seat].people.index(figure), dict[str, int]()
    openings = list(_openings(state, seat))

    def note(ends: Iterable[tuple[str, int]]) -> None:
        for place, time in ends:
            found[place] = min(time, found.get(place, time))

    for opening in openings:
        note(_ends(opening, seat, index))
    if state.expansions.using[Expansion.extra_places]:
        for room in state.players[seat].layout.modules:
            if room not in found:
                for opening in openings:
                    for prepared in _preparations(opening, seat, index, room):
                        note(_ends(prepared, seat, index, room))
    return dict(sorted(found.items(), key=lambda item: item[::-1]))


def _after(state: ClinicState, move: Move) -> ClinicState:
    after = state.copy()
    after.apply(move, [])
    return after


def _openings(state: ClinicState, seat: str) -> Iterator[ClinicState]:
    """Each way that people may stand after what an expansion puts before the walks, such as the zombies' steps."""
    waiting, seen = [state], set[tuple[object, ...]]()
    while waiting:
        state = waiting.pop()
        if (key := (type(state.step), *state.players[seat].people)) not in seen:
            seen.add(key)
            if isinstance(state.step, Moving):
                yield state
            elif state.phase == "Move":
                waiting += [_after(state, move) for move in state.legal_moves()]


def _ends(state: ClinicState, seat: str, index: int, room: str | None = None) -> Iterator[tuple[str, int]]:
    """Where the figure may end by standing still or by one move, to `room` if given. No two moves are quicker."""
    player, before = state.players[seat], state.pending(Moving).walked
    figure = player.people[index]
    moves = [move for move in state.legal_moves() if move.args[:2] == (player.name_of(figure), figure.place)]
    for after in [state, *(_after(state, move) for move in moves if room in (None, *move.args[2:]))]:
        if _may_stop(after, seat, index):
            yield after.players[seat].people[index].place, after.pending(Moving).walked - before


def _may_stop(state: ClinicState, seat: str, index: int) -> bool:
    """Whether the others could still end Move if this figure went no further (MOVE-11)."""
    player, rooms = state.players[seat], state.pending(Moving).rooms
    stopped, figure = player.copy(), player.people[index]
    stopped.people[index] = figure._replace(moves=state.rules.moves_per_person)
    now, then = (shortfall(state, each, rooms, figure.role.counts_as) for each in (player, stopped))
    return then[0] <= now[0] and then[1] <= now[1]


def _preparations(state: ClinicState, seat: str, index: int, room: str) -> Iterator[ClinicState]:
    """What others might do first to add a place in a room: one comes in, as a workaholic does, or all go out."""
    figure = state.players[seat].people[index]

    def by_others(state: ClinicState, moves: Iterable[Move]) -> Iterator[ClinicState]:
        tried = (_after(state, move) for move in moves if move != DONE)
        return (after for after in tried if after.players[seat].people[index] == figure)

    yield from by_others(state, (move for move in state.legal_moves() if move.args[2:3] == (room,)))
    while True:
        leaving = (move for move in state.legal_moves() if move.args[1:2] == (room,) and room not in move.args[2:])
        if (emptier := next(by_others(state, leaving), None)) is None:
            return
        yield (state := emptier)

"""The best Patient Care for a clinic as it stands: an exact search through the engine's own legal moves.

Treatments in different rooms mostly don't depend on their order, so the search finishes one room before it starts
the next, and tries several orders only for the rooms where a rover could be of use. Each expansion's adapter says
where that doesn't hold. With an expansion that has none, it tries every order.
"""

from collections.abc import Callable, Hashable, Iterator
from itertools import count
from operator import add, sub
from typing import NamedTuple

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.people import PATIENT, RED
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import OPERATING_ROOM
from clinicplay.clinic.positions.auto_parking import car_move
from clinicplay.clinic.rules.care import Caring, treatment_of
from clinicplay.clinic.rules.parking import Parking, RemovingCar
from clinicplay.clinic.rules.scoring import patients_left, winning_refusal
from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.moves import DONE, Move
from clinicplay.solvers.clinic.adapters import UNKNOWN, adapters
from clinicplay.solvers.clinic.survey import treatments

Score = tuple[int, ...]
Worth = Callable[[ClinicState, Player], Score]
"""What to make greatest, the weightiest first. Upkeep aside, each part must be a sum over the treatments and walks."""
Rooms = tuple[str, ...]
Found = tuple[Score, tuple[Move, ...]]

MOST_TRIES = 1500
"""How many moves `prompt_care` tries in search of the best care."""
_MOST_TRIES_IN_A_ROOM = 150
_LONGEST_LINE = 200
"""An unknown expansion may have a move that can be played for ever."""


def most_income(state: ClinicState, player: Player) -> Score:
    return player.money, -player.time, player.popularity


def sensible(state: ClinicState, player: Player) -> Score:
    """Any cure that winning needs, then income, then the fewest deaths and patients left.

    Last, it spares the staff whom an expansion would mark for their work.
    """
    can_win = winning_refusal(state, player) is None
    dying = sum(patient.level == RED for patient in player.every(PATIENT))
    marked = sum(bool(figure.marks) for figure in player.people if figure.role.is_staff)
    return can_win, player.money, -dying, -patients_left(player), -player.time, player.popularity, -marked


class CarePlan(NamedTuple):
    moves: list[Move]
    """As `best_care` gives them."""
    is_best: bool
    """If not, the search was cut short, and better care may exist."""


def best_care(state: ClinicState, worth: Worth = sensible) -> list[Move]:
    """The moves from here to the end of this player's Patient Care, with their cars and the final `done`."""
    return search_care(state, worth, is_late=bool).moves


def search_care(state: ClinicState, worth: Worth, is_late: Callable[[], bool]) -> CarePlan:
    """Once `is_late()`, it follows only the first choice in each position."""
    search = _Search(state, worth, is_late)
    return CarePlan(_with_cars(state, search.best(state, search.rooms)[1]), not search.was_cut_short)


def prompt_care(state: ClinicState, most_tries: int = MOST_TRIES, stop: Callable[[], bool] = bool) -> CarePlan:
    """`best_care` for someone who is waiting. After `most_tries` moves, or on `stop()`, it plans a room at a time.

    The bound is a count and no clock, so that a position gets the same plan on every machine.
    """
    is_spent = allowance(most_tries)
    search = _Search(state, sensible, lambda: is_spent() or stop())
    gain, line = search.best(state, search.rooms)
    if search.was_cut_short:
        _, line = max((gain, line), _room_by_room(state, search.rooms), key=lambda found: found[0])
    return CarePlan(_with_cars(state, line), not search.was_cut_short)


def allowance(tries: int) -> Callable[[], bool]:
    """True once it has been asked so often."""
    used = count()
    return lambda: next(used) >= tries


def as_care_ends(state: ClinicState, log: list[Event] | None = None) -> ClinicState:
    """After `done`, and before anyone else's turn or the expenses."""
    state = state.copy()
    caring = state.pending(Caring)
    state.agenda = [caring, *state.hooks(Expansion.care_ends, caring.seat)[::-1], caring]
    state.apply(DONE, [] if log is None else log)
    return state


def _room_by_room(state: ClinicState, rooms: Rooms) -> Found:
    """The room that gains most goes first, so that it has the first claim on whatever the rooms share."""
    left, line = list(rooms), list[Move]()
    search = _Search(state, sensible, is_late=bool, wanders=False)
    total = (0,) * len(sensible(state, state.players[search.seat]))
    while left:
        found = {}
        for room in left:
            search.is_late = allowance(_MOST_TRIES_IN_A_ROOM)
            found[room] = search.best(state, (room,))
        left.remove(room := max(left, key=lambda room: found[room][0]))
        line += found[room][1]
        for move in found[room][1]:
            after = _played(state, move)
            total = tuple(map(add, total, search.gain(state, after)))
            state = after
    return tuple(map(add, total, search.gain_of_ending(state))), tuple(line)


def _with_cars(state: ClinicState, line: tuple[Move, ...]) -> list[Move]:
    moves: list[Move] = []
    state = state.copy()
    for choice in (*line, None):
        while car := car_move(state):
            moves.append(car)
            state.apply(car, [])
        moves.append(choice or DONE)
        if choice:
            state.apply(choice, [])
    return moves


def _played(state: ClinicState, move: Move) -> ClinicState:
    state = state.copy()
    state.apply(move, [])
    return _without_cars(state)


def _without_cars(state: ClinicState) -> ClinicState:
    while isinstance(state.step, Parking | RemovingCar):
        state.apply(state.legal_moves()[0], [])
    return state


class _Search:
    """Unless it `wanders`, a rover takes no idle walk but one that leads to a decision at once."""

    def __init__(self, state: ClinicState, worth: Worth, is_late: Callable[[], bool], *, wanders: bool = True) -> None:
        if not isinstance(state.step, Caring) and (state.phase != "Patient Care" or state.to_move not in state.players):
            raise BadInput("Patient Care can be planned only when a player is about to treat patients.")
        self.seat, self._worth, self._wanders = state.to_move or "", worth, wanders
        self.is_late, self.was_cut_short = is_late, False
        self._known: dict[Hashable, Found | None] = {}
        self._depth = 0
        player, known = state.players[self.seat], adapters(state)
        self._adapters, self._has_stranger = known, UNKNOWN in known
        self._rovers = [each.rover for each in known if each.rover and player.every(each.rover)]
        self._any_time = {verb for each in known for verb in each.at_any_time(state, player)}
        self._kept_open = {room for each in known for room in each.kept_open(state, player)}
        self._formalities = tuple(decision for each in known for decision in each.formalities)
        self._ending_matters = self._has_stranger or any(each.acts_as_care_ends(state, player) for each in known)
        patients = {room: [f for f in player.people_in(room) if not f.role.is_staff] for room in player.layout.modules}
        occupied = [room for room in patients if patients[room]]
        self._assisted = [room for room in occupied if self._can_use_rover(state, room)]
        last = [room for room in occupied if any(each.goes_last(state, f) for each in known for f in patients[room])]
        self.rooms = tuple(sorted(occupied, key=lambda room: (room in self._assisted, room in last)))

    def _can_use_rover(self, state: ClinicState, room: str) -> bool:
        twin = state.copy()
        twin.agenda = [Caring(self.seat)]
        player = twin.players[self.seat]
        player.people = [f._replace(place=room) if f.role in self._rovers else f for f in player.people]
        return bool(self._rovers) and any(given.stand_in for _, given in treatments(twin, player))

    def gain(self, state: ClinicState, after: ClinicState) -> Score:
        return tuple(map(sub, *(self._worth(each, each.players[self.seat]) for each in (after, state))))

    def gain_of_ending(self, state: ClinicState) -> Score:
        return self.gain(state, as_care_ends(state) if self._ending_matters else state)

    def best(self, state: ClinicState, rooms: Rooms) -> Found:
        """The most that can still be gained in `rooms`, and how."""
        if (found := self._best(_without_cars(state.copy()), rooms, begun=False)) is None:
            raise BadInput("This Patient Care can't be planned: an expansion leaves its end to chance or to a rival.")
        return found

    def _best(self, state: ClinicState, rooms: Rooms, begun: bool) -> Found | None:
        """If `begun`, the first of the rooms is under way. None for a line that can't be followed to its end."""
        if state.to_move != self.seat or self._depth > _LONGEST_LINE:
            self.was_cut_short = True
            return None
        if (key := self._key(state, rooms, begun)) in self._known:
            return self._known[key]
        self._known[key] = None
        now, found = self._worth(state, state.players[self.seat]), None
        if isinstance(state.step, Caring):
            found = self.gain_of_ending(state) if self._ending_matters else (0,) * len(now), tuple[Move, ...]()
        for tried, (move, left, is_begun) in enumerate(self._choices(state, rooms, begun)):
            if self.is_late() and tried and found:
                self.was_cut_short = True
                break
            after = _played(state, move)
            self._depth += 1
            later = self._best(after, left, is_begun)
            self._depth -= 1
            if later is not None:
                gain = tuple(map(add, map(sub, self._worth(after, after.players[self.seat]), now), later[0]))
                if found is None or gain > found[0] or (gain == found[0] and len(later[1]) + 1 < len(found[1])):
                    found = gain, (move, *later[1])
        self._known[key] = found
        return found

    def _choices(self, state: ClinicState, rooms: Rooms, begun: bool) -> Iterator[tuple[Move, Rooms, bool]]:
        moves, player = list(state.legal_moves()), state.players[self.seat]
        if not isinstance(state.step, Caring):
            yield from (
                (move, rooms, begun) for move in moves[: 1 if isinstance(state.step, self._formalities) else None]
            )
            return
        # Any walk might then be the one that matters, so no order and no walk can be left out.
        seeks_time = bool(self._rovers) and any(each.seeks_time(state, player) for each in self._adapters)
        if not self._has_stranger:
            for each in self._adapters:
                moves = each.worth_trying(state, player, moves, {*rooms, *self._kept_open})
        is_free, choices = self._wanders and (seeks_time or self._has_stranger), []
        for move in (move for move in moves if move != DONE):
            treatment = treatment_of(state, move)
            is_walk = not treatment and move.verb == "move"
            room = treatment.room if treatment else move[-1]
            rank = rooms.index(room) if room in rooms else len(rooms)
            if move.verb in self._any_time:
                choices.append((-1, move, rooms, begun))
            elif is_free or not (treatment or is_walk):
                choices.append((rank + len(rooms) * (not treatment), move, rooms, begun))
            elif room in rooms and (treatment or room in self._assisted):
                choices.append((rank, move, self._after_entering(room, rooms, begun), True))
            elif seeks_time and is_walk and not isinstance(_played(state, move).step, Caring):
                choices.append((rank, move, rooms, begun))
        yield from (choice[1:] for choice in sorted(choices, key=lambda choice: choice[0]))

    def _after_entering(self, room: str, rooms: Rooms, begun: bool) -> Rooms:
        if room not in self._assisted:
            return rooms[rooms.index(room) :]
        return (room, *sorted(other for other in rooms[begun:] if other != room and other in self._assisted))

    def _key(self, state: ClinicState, rooms: Rooms, begun: bool) -> Hashable:
        player, matter = state.players[self.seat], {*rooms, *self._kept_open}
        people = sorted(
            (f.place, f.name, f.service, f.busy, f.marks)
            for f in player.people
            if f.place in matter or f.role in self._rovers or self._has_stranger
        )
        pieces = repr((player.parts.values(), state.parts.values(), isinstance(state.step, Caring) or state.agenda))
        # An operating room's upkeep matters to the planner's goal, and is paid once.
        used = [room for room in player.treated_in if player.layout.tiles[room] == OPERATING_ROOM]
        treated = bool(player.treated_in), self._worth is sensible or frozenset(used)
        more = tuple(each.remembered(state, player, matter) for each in self._adapters)
        if self._has_stranger:
            more = player.money, player.time, player.popularity, tuple(sorted(player.treated_in))
        return rooms, begun, tuple(people), pieces, treated, more

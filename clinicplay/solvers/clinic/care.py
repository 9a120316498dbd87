"""The best Patient Care for a clinic as it stands: an exact search through the engine's own legal moves.

Treatments in different rooms mostly don't depend on their order, so the search finishes one room before it starts
the next, and tries several orders only for the rooms where the Nursing Assistant could be of use.
"""

from collections.abc import Callable, Hashable, Iterator
from itertools import count
from operator import add, sub
from typing import NamedTuple, cast

from clinicplay.clinic.expansions.clinic_addict import ADDICT
from clinicplay.clinic.expansions.disgruntled_patients import DISGRUNTLED, ComingBack
from clinicplay.clinic.expansions.little_blue_pills import ELDER, Cabinet, ReachingCapsule
from clinicplay.clinic.expansions.nursing_assistant import ASSISTANT
from clinicplay.clinic.model.people import NURSE, ORDERLY, PATIENT, RED
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.valet import car_move
from clinicplay.clinic.rules.care import Caring, free, treatment_of
from clinicplay.clinic.rules.parking import Parking, RemovingCar
from clinicplay.clinic.rules.scoring import patients_left
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.core.errors import BadInput
from clinicplay.core.moves import DONE, Move

Score = tuple[int, ...]
Worth = Callable[[ClinicState, Player], Score]
"""What to make greatest, the weightiest first. Each part must be a sum over the treatments and walks."""
Rooms = tuple[str, ...]
Found = tuple[Score, tuple[Move, ...]]

MOST_TRIES = 1500
"""How many moves `prompt_care` tries in search of the best care."""
_MOST_TRIES_IN_A_ROOM = 150
_AT_ANY_TIME = ("massage", "treat-elder")


def most_income(state: ClinicState, player: Player) -> Score:
    return player.income, -player.time, player.popularity


def sensible(state: ClinicState, player: Player) -> Score:
    """The cure that winning needs, then income, then the fewest deaths and patients (so no needless haste)."""
    can_win = not any(plug.winning_refusal(state, player) for plug in state.expansions)
    dying = sum(patient.level == RED for patient in player.every(PATIENT))
    return can_win, player.income, -dying, -patients_left(player), -player.time, player.popularity


class CarePlan(NamedTuple):
    moves: list[Move]
    """As `best_care` gives them."""
    is_best: bool
    """If not, the search was cut short, and better care may exist."""


def best_care(state: ClinicState, worth: Worth = sensible) -> list[Move]:
    """The moves from here to the end of this player's Patient Care, with their cars and the final `done`."""
    search = _Search(state, worth, is_late=bool)
    return _with_cars(state, search.best(state, search.rooms)[1])


def prompt_care(state: ClinicState, most_tries: int = MOST_TRIES, stop: Callable[[], bool] = bool) -> CarePlan:
    """`best_care` for someone who is waiting. After `most_tries` moves, or on `stop()`, it plans a room at a time.

    The bound is a count and no clock, so that a position gets the same plan on every machine.
    """
    is_spent = _allowance(most_tries)
    search = _Search(state, sensible, lambda: is_spent() or stop())
    gain, line = search.best(state, search.rooms)
    if search.was_cut_short:
        _, line = max((gain, line), _room_by_room(state, search.rooms), key=lambda found: found[0])
    return CarePlan(_with_cars(state, line), not search.was_cut_short)


def _allowance(tries: int) -> Callable[[], bool]:
    used = count()
    return lambda: next(used) >= tries


def _room_by_room(state: ClinicState, rooms: Rooms) -> Found:
    """The room that gains most goes first, so that it has the first claim on capsules, haste and the Assistant."""
    left, line = list(rooms), list[Move]()
    search = _Search(state, sensible, is_late=bool, wanders=False)
    total = (0,) * len(sensible(state, state.players[state.pending(Caring).seat]))
    while left:
        found = {}
        for room in left:
            search.is_late = _allowance(_MOST_TRIES_IN_A_ROOM)
            found[room] = search.best(state, (room,))
        left.remove(room := max(left, key=lambda room: found[room][0]))
        gain, moves = found[room]
        total = tuple(map(add, total, gain))
        line += moves
        for move in moves:
            state = _played(state, move)
    return total, tuple(line)


def _with_cars(state: ClinicState, line: tuple[Move, ...]) -> list[Move]:
    moves: list[Move] = []
    state = state.copy()
    for choice in (*line, DONE):
        while car := car_move(state):
            moves.append(car)
            state.apply(car, [])
        moves.append(choice)
        if choice is not DONE:
            state.apply(choice, [])
    return moves


def _played(state: ClinicState, move: Move) -> ClinicState:
    state = state.copy()
    state.apply(move, [])
    while isinstance(state.step, Parking | RemovingCar):
        state.apply(state.legal_moves()[0], [])
    return state


class _Search:
    """Once `is_late()`, it follows only the first choice in each position.

    Unless it `wanders`, the Assistant takes no idle walk but one that reaches a blue capsule at once.
    """

    def __init__(self, state: ClinicState, worth: Worth, is_late: Callable[[], bool], *, wanders: bool = True) -> None:
        if not isinstance(state.step, Caring):
            raise BadInput("Patient Care can be planned only when a player is about to treat patients.")
        self._seat, self._worth, self._wanders = state.step.seat, worth, wanders
        self.is_late, self.was_cut_short = is_late, False
        self._known: dict[Hashable, Found] = {}
        player = state.players[self._seat]
        occupied = [room for room in player.layout.modules if any(f.role.is_patient for f in player.people_in(room))]
        self._assisted = [room for room in occupied if self._can_use_assistant(state, room)]
        self.rooms = tuple(sorted(occupied, key=lambda room: room in self._assisted))
        elders = [elder.place for elder in player.every(ELDER) if elder.place in occupied]
        is_heard_afar = player.every(DISGRUNTLED) and cast(ClinicRules, state.rules).listener_stands == "anywhere"
        self._watched = set(player.layout.modules if is_heard_afar else elders)
        """Rooms whose people matter after their turn: an Elder may wait for a capsule, a listener may be anywhere."""

    def _treatable_elders(self, state: ClinicState) -> int:
        """No more than so many can still be treated."""
        player = state.players[self._seat]
        return sum(bool(free(player, ORDERLY, e.place) and free(player, NURSE, e.place)) for e in player.every(ELDER))

    def _seeks_capsule(self, state: ClinicState) -> bool:
        """Any walk might then bring the Time disc to a blue capsule, so no order and no walk can be left out."""
        player, elders = state.players[self._seat], self._treatable_elders(state)
        return bool(elders and player.every(ASSISTANT)) and elders > player.part(Cabinet).has_capsule

    def _can_use_assistant(self, state: ClinicState, room: str) -> bool:
        twin = state.copy()
        player = twin.players[self._seat]
        if not player.every(ASSISTANT):
            return False
        player.change(player.every(ASSISTANT)[0], place=room)
        treatments = filter(None, (treatment_of(twin, move) for move in twin.legal_moves()))
        helps = any(treatment.stand_in for treatment in treatments)
        return helps or any(figure.role in (ADDICT, DISGRUNTLED) for figure in player.people_in(room))

    def best(self, state: ClinicState, rooms: Rooms, begun: bool = False) -> Found:
        """The most that can still be gained in `rooms`, and how. If `begun`, the first of them is under way."""
        key = self._key(state, rooms, begun)
        if key in self._known:
            return self._known[key]
        now = self._worth(state, state.players[self._seat])
        found: Found | None = ((0,) * len(now), ()) if isinstance(state.step, Caring) else None
        for tried, (move, left, is_begun) in enumerate(self._choices(state, rooms, begun)):
            if self.is_late() and tried:
                self.was_cut_short = True
                break
            after = _played(state, move)
            later, line = self.best(after, left, is_begun)
            gain = tuple(map(add, map(sub, self._worth(after, after.players[self._seat]), now), later))
            if found is None or gain > found[0] or (gain == found[0] and len(line) + 1 < len(found[1])):
                found = gain, (move, *line)
        assert found is not None
        self._known[key] = found
        return found

    def _choices(self, state: ClinicState, rooms: Rooms, begun: bool) -> Iterator[tuple[Move, Rooms, bool]]:
        moves = state.legal_moves()
        if not isinstance(state.step, Caring):
            # Where a hasty patient comes back makes no difference in this round.
            yield from ((move, rooms, begun) for move in (moves[:1] if isinstance(state.step, ComingBack) else moves))
            return
        seeks_capsule = self._seeks_capsule(state)
        for move in moves:
            if move == DONE:
                continue
            if (seeks_capsule and self._wanders) or move.verb in _AT_ANY_TIME:
                yield move, rooms, begun
                continue
            treatment = treatment_of(state, move)
            room = treatment.room if treatment else move[-1]
            if room in rooms and (treatment or room in self._assisted):
                yield move, self._after_entering(room, rooms, begun), True
            elif seeks_capsule and not treatment and isinstance(_played(state, move).step, ReachingCapsule):
                yield move, rooms, begun

    def _after_entering(self, room: str, rooms: Rooms, begun: bool) -> Rooms:
        if room not in self._assisted:
            return rooms[rooms.index(room) :]
        return (room, *sorted(other for other in rooms[begun:] if other != room and other in self._assisted))

    def _key(self, state: ClinicState, rooms: Rooms, begun: bool) -> Hashable:
        player = state.players[self._seat]
        people = sorted(
            (f.place, f.name, f.service, f.busy)
            for f in player.people
            if f.place in rooms or f.place in self._watched or f.role is ASSISTANT
        )
        pieces = repr((player.parts.values(), state.parts.values(), isinstance(state.step, Caring) or state.agenda))
        time = player.time if self._treatable_elders(state) else None
        return rooms, begun, tuple(people), pieces, bool(player.treated_in), time

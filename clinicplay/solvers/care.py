"""The best Patient Care for a clinic as it stands: an exact search through the engine's own legal moves.

Treatments in different rooms mostly don't depend on their order, so the search finishes one room before it starts
the next, and tries several orders only for the rooms where the Nursing Assistant could be of use.
"""

from collections.abc import Callable, Hashable, Iterator
from math import inf
from operator import add, sub
from typing import cast

from clinicplay.clinic.care import Caring, free, treatment_of
from clinicplay.clinic.cars import Parking, RemovingCar
from clinicplay.clinic.expansions.clinic_addict import ADDICT
from clinicplay.clinic.expansions.disgruntled_patients import DISGRUNTLED, ComingBack
from clinicplay.clinic.expansions.little_blue_pills import ELDER, Cabinet, ReachingCapsule
from clinicplay.clinic.expansions.nursing_assistant import ASSISTANT
from clinicplay.clinic.figures import NURSE, ORDERLY, PATIENT, RED
from clinicplay.clinic.player import Player
from clinicplay.clinic.scoring import patients_left
from clinicplay.clinic.settings import ClinicRules
from clinicplay.clinic.state import ClinicState
from clinicplay.clinic.valet import car_move
from clinicplay.core.errors import BadInput
from clinicplay.core.moves import Move

Score = tuple[int, ...]
Worth = Callable[[ClinicState, Player], Score]
"""What to make greatest, the weightiest first. Each part must be a sum over the treatments and walks."""
Rooms = tuple[str, ...]

DONE = Move(("done",))
_PATIENCE = 300
_AT_ANY_TIME = ("massage", "treat-elder")


def most_income(state: ClinicState, player: Player) -> Score:
    return player.income, -player.time, player.popularity


def sensible(state: ClinicState, player: Player) -> Score:
    """The cure that winning needs, then income, then the fewest deaths and patients (so no needless haste)."""
    can_win = not any(plug.winning_refusal(state, player) for plug in state.expansions)
    dying = sum(patient.level == RED for patient in player.every(PATIENT))
    return can_win, player.income, -dying, -patients_left(player), -player.time, player.popularity


def best_care(state: ClinicState, worth: Worth = sensible) -> list[Move]:
    """The moves from here to the end of this player's Patient Care, with their cars and the final `done`."""
    return _care(state, worth, inf)


def prompt_care(state: ClinicState) -> list[Move]:
    """`best_care` for a page, which can't wait. The two differ in one rare case, where the exact search is long.

    That is when the Assistant could spend Time on several walks to reach a blue capsule. After a while, this
    tries only the walks that reach one at once.
    """
    return _care(state, sensible, _PATIENCE)


def _care(state: ClinicState, worth: Worth, patience: float) -> list[Move]:
    if not isinstance(state.step, Caring):
        raise BadInput("Patient Care can be planned only when a player is about to treat patients.")
    search = _Search(state, state.step.seat, worth, patience)
    _, line = search.best(state, search.rooms)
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


class _Search:
    def __init__(self, state: ClinicState, seat: str, worth: Worth, patience: float) -> None:
        self._seat, self._worth, self._patience = seat, worth, patience
        self._known: dict[Hashable, tuple[Score, tuple[Move, ...]]] = {}
        player = state.players[seat]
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

    def best(self, state: ClinicState, rooms: Rooms, begun: bool = False) -> tuple[Score, tuple[Move, ...]]:
        """The most that can still be gained in `rooms`, and how. If `begun`, the first of them is under way."""
        key = self._key(state, rooms, begun)
        if key in self._known:
            return self._known[key]
        now = self._worth(state, state.players[self._seat])
        found: tuple[Score, tuple[Move, ...]] | None = ((0,) * len(now), ()) if isinstance(state.step, Caring) else None
        for move, left, is_begun in self._choices(state, rooms, begun):
            after = self._played(state, move)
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
            if (seeks_capsule and len(self._known) < self._patience) or move.verb in _AT_ANY_TIME:
                yield move, rooms, begun
                continue
            treatment = treatment_of(state, move)
            room = treatment.room if treatment else move[-1]
            if room in rooms and (treatment or room in self._assisted):
                yield move, self._after_entering(room, rooms, begun), True
            elif seeks_capsule and not treatment and isinstance(self._played(state, move).step, ReachingCapsule):
                yield move, rooms, begun

    def _after_entering(self, room: str, rooms: Rooms, begun: bool) -> Rooms:
        if room not in self._assisted:
            return rooms[rooms.index(room) :]
        return (room, *sorted(other for other in rooms[begun:] if other != room and other in self._assisted))

    def _played(self, state: ClinicState, move: Move) -> ClinicState:
        state = state.copy()
        state.apply(move, [])
        while isinstance(state.step, Parking | RemovingCar):
            state.apply(state.legal_moves()[0], [])
        return state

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

"""The Notepad: the Admit Patients action, and new appointments.

A Notepad space is named by its service and its place in the queue, from the front: `psychiatry-1` is the rightmost.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import filterfalse

from clinicplay.clinic.model.expansion import Expansion, InPlay
from clinicplay.clinic.model.grid import PRE_ADMISSIONS, SERVICES
from clinicplay.clinic.model.people import figures_by_name
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState, added
from clinicplay.clinic.model.steps import Decision, Done, Draw, Verb, known, move_of
from clinicplay.clinic.model.tiles import HUB_OF
from clinicplay.clinic.rules.parking import arrive, parking_refusal
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.state import Prompt
from clinicplay.core.words import capitalised, counted, with_article

Spot = tuple[str, int]
"""A service, and an index into its queue."""

_NO_POINTS = Refusal("ADMIT-1", "No queue points are left.")


def queue_points(state: ClinicState, player: Player) -> int:
    """ADMIT-1."""
    doors = len(player.layout.entrances) + len(player.layout.helipads)
    return state.rules.queue_points + state.rules.queue_points_per_entrance * doors


def title_of(piece: str) -> str:
    return figures_by_name()[piece].title


def _spend_point(state: ClinicState) -> None:
    step = state.pending(Admitting)
    state.amend_step(Admitting(step.seat, step.points - 1))


def _offers(state: ClinicState, player: Player, service: str) -> bool:
    has_hub = bool(player.layout.spaces_with(HUB_OF[service]))
    return has_hub or any(expansion.any_room_serves(state, service) for expansion in state.expansions)


class Admit(Verb):
    usage = "admit SERVICE"

    def legal(self, state: ClinicState, player: Player) -> list[Move]:
        if not state.pending(Admitting).points or parking_refusal(state, player):
            return []
        return [
            move_of("admit", service) for service in state.queues if not self._queue_refusal(state, player, service)
        ]

    def refusal(self, state: ClinicState, player: Player, service: str) -> Refusal | None:
        if known(service, "service", SERVICES) not in state.queues:
            return Refusal("SET-1", f"{service.title()} is not in play with this many players.")
        if not state.pending(Admitting).points:
            return _NO_POINTS
        return self._queue_refusal(state, player, service) or parking_refusal(state, player)

    def _queue_refusal(self, state: ClinicState, player: Player, service: str) -> Refusal | None:
        if not state.queues[service]:
            return Refusal("ADMIT-3", f"Nobody is waiting for {service.title()}.")
        if len(player.people_in(PRE_ADMISSIONS[service])) >= state.rules.pre_admissions_size:
            return Refusal("ADMIT-5", f"Your {service.title()} pre-admissions are full.")
        if state.rules.admitting_needs_hub and not _offers(state, player, service):
            return Refusal("ADMIT-6", f"Under this rule set, admitting for {service.title()} takes its hub.")
        return None

    def play(self, state: ClinicState, player: Player, service: str) -> None:
        _spend_point(state)
        piece, *behind = state.queues[service]
        state.set_queue(service, behind)
        wording = "{who} admits {name} to {service} pre-admissions."
        ruling = "" if _offers(state, player, service) else "ADMIT-6"
        if ruling:
            wording = wording.replace("pre-admissions.", "pre-admissions, without having its hub.")
        name = with_article(title_of(piece))
        state.announce("ADMIT-3", player, wording, under=ruling, name=name, service=service.title())
        arrive(state, player.seat, figures_by_name()[piece]._replace(place=PRE_ADMISSIONS[service], service=service))

    def describe(self, state: ClinicState, player: Player, service: str) -> str:
        return f"Admit the {title_of(state.queues[service][0])} for {service.title()}"


@cache
def spot_of(word: str) -> Spot:
    service, _, place = word.rpartition("-")
    return service, int(place) - 1


def _geometry_refusal(length: int, start: Spot, end: Spot) -> Refusal | None:
    """ADMIT-2 and ADMIT-4, for a shift from a queue of this length."""
    (service, index), (other, other_index) = start, end
    if service == other and min(index, other_index) < length <= max(index, other_index):
        return Refusal("ADMIT-4", "Gaps in a queue close by themselves, for free: no point is spent on them.")
    if index >= length:
        return Refusal("ADMIT-2", "Nobody is in that Notepad space.")
    if abs(SERVICES.index(service) - SERVICES.index(other)) + abs(index - other_index) != 1:
        return Refusal("ADMIT-2", "A patient goes only to a neighbouring space: left, right, above or below.")
    return None


@lru_cache(maxsize=4096)
def _shifts(rows: tuple[str, ...], lengths: tuple[int, ...]) -> list[Move]:
    return [move for row, length in zip(rows, lengths, strict=True) for move in _shifts_from(row, length, rows)]


@cache
def _shifts_from(service: str, length: int, rows: tuple[str, ...]) -> list[Move]:
    return [
        move_of("shift", f"{service}-{index + 1}", f"{other}-{other_index + 1}")
        for index in range(length)
        for other, other_index in [(service, index - 1), (service, index + 1), *((row, index) for row in rows)]
        if other_index >= 0 and _geometry_refusal(length, (service, index), (other, other_index)) is None
    ]


@lru_cache(maxsize=4096)
def _kept_back(expansions: InPlay, service: str, queue: tuple[str, ...], rows: tuple[str, ...]) -> frozenset[Move]:
    """The shifts that would take someone of this queue to another that an expansion keeps them from."""
    swaps = [
        (f"{service}-{index + 1}", f"{row}-{index + 1}")
        for row in rows
        if abs(SERVICES.index(row) - SERVICES.index(service)) == 1
        for index, piece in enumerate(queue)
        if _change_refusal(expansions, piece, service, row)
    ]
    return frozenset(move_of("shift", *spots) for swap in swaps for spots in (swap, swap[::-1]))


def _change_refusal(expansions: InPlay, piece: str, service: str, other: str) -> Refusal | None:
    for expansion in expansions.using[Expansion.queue_change_refusal]:
        if refusal := expansion.queue_change_refusal(piece, service, other):
            return refusal
    return None


class ShiftPatient(Verb):
    """ADMIT-2: a patient goes to a neighbouring space, and swaps with whoever is there."""

    usage = "shift FROM TO"

    def legal(self, state: ClinicState, player: Player) -> list[Move]:
        if not state.pending(Admitting).points:
            return []
        moves = _shifts(tuple(state.queues), tuple(map(len, state.queues.values())))
        if not state.expansions.using[Expansion.queue_change_refusal]:
            return moves
        rows = tuple(state.queues)
        barred = set[Move]().union(*[_kept_back(state.expansions, *queue, rows) for queue in state.queues.items()])
        return [*filterfalse(barred.__contains__, moves)]

    def refusal(self, state: ClinicState, player: Player, start: str, end: str) -> Refusal | None:
        spaces = [f"{service}-{place + 1}" for service in state.queues for place in range(state.rules.queue_length)]
        here, there = (spot_of(known(word, "Notepad space", spaces)) for word in (start, end))
        if not state.pending(Admitting).points:
            return _NO_POINTS
        for (service, index), (other, _) in [(here, there), (there, here)] if here[0] != there[0] else []:
            for piece in state.queues[service][index : index + 1]:
                if refusal := _change_refusal(state.expansions, piece, service, other):
                    return refusal
        return _geometry_refusal(len(state.queues[here[0]]), here, there)

    def play(self, state: ClinicState, player: Player, start: str, end: str) -> None:
        _spend_point(state)
        (service, index), (other, other_index) = spot_of(start), spot_of(end)
        verb, what = self._wording(state, start, end)
        queues = {service: [*state.queues[service]], other: [*state.queues[other]]}
        if other_index < len(queues[other]):
            queues[service][index], queues[other][other_index] = queues[other][other_index], queues[service][index]
        else:
            # ADMIT-4: both queues close up.
            queues[other].append(queues[service].pop(index))
        for row, queue in queues.items():
            state.set_queue(row, queue)
        state.announce("ADMIT-2", player, "{who} {verb}s {what}.", verb=verb, what=what)

    def describe(self, state: ClinicState, player: Player, start: str, end: str) -> str:
        return capitalised(" ".join(self._wording(state, start, end)))

    def _wording(self, state: ClinicState, start: str, end: str) -> tuple[str, str]:
        (service, index), (other, other_index) = spot_of(start), spot_of(end)
        patient = f"the {title_of(state.queues[service][index])} at {service.title()} {index + 1}"
        if other_index >= len(state.queues[other]):
            return "move", f"{patient} to the {other.title()} queue"
        neighbour = title_of(state.queues[other][other_index])
        return "swap", f"{patient} with the {neighbour} at {other.title()} {other_index + 1}"


@dataclass(slots=True)
class Admitting(Decision):
    """A player's Admit Patients action."""

    verbs = (Admit(), ShiftPatient(), Done("End the Admit action"))
    points: int

    def prompt(self, state: ClinicState) -> Prompt:
        if not self.points:
            return Prompt("ADMIT-1", "end the Admit action")
        return Prompt("ADMIT-1", f"admit patients or rearrange the Notepad, with {counted(self.points, 'queue point')}")


@dataclass(slots=True)
class DrawPatient(Draw):
    """A patient is drawn for a queue: SET-10 at setup, and NEW-1 after each action."""

    source = "patient bag"
    service: str
    rule: str = "NEW-1"

    def waits(self, state: ClinicState) -> bool:
        return state.has_room(self.service) and any(state.patient_bag.values())

    def bag(self, state: ClinicState) -> Mapping[str, int]:
        return state.patient_bag

    def take(self, state: ClinicState, piece: str) -> None:
        state.patient_bag = added(state.patient_bag, piece, -1)
        for expansion in state.expansions.using[Expansion.divert] if self.rule == "NEW-1" else ():
            if diversion := expansion.divert(state, piece, self.service):
                state.then(*[DrawPatient(self.service)] * (diversion == "draw-again"))
                return
        state.set_queue(self.service, (*state.queues[self.service], piece))
        name = with_article(title_of(piece))
        state.announce(self.rule, None, "{name} joins the {service} queue.", name=name, service=self.service.title())

    def prompt(self, state: ClinicState) -> Prompt:
        return Prompt(self.rule, f"draw a patient for the {self.service.title()} queue")


def schedule_appointments(state: ClinicState) -> None:
    for expansion in state.expansions.using[Expansion.before_appointments]:
        expansion.before_appointments(state, state.action)
    state.then(*[DrawPatient(service) for service in state.services])

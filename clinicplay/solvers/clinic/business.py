"""The Business phase of a sketched clinic, played by the engine and written down line by line."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from clinicplay.clinic.model.people import DOCTOR, PATIENT, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.described import Sketch, in_words, state_of, walk_name
from clinicplay.clinic.positions.setup import SEAT
from clinicplay.clinic.revision_1.rules import Dismissing
from clinicplay.clinic.rules.care import Caring, treatment_of
from clinicplay.clinic.rules.expenses import most_popularity
from clinicplay.clinic.rules.move import route_of
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.core import catalogue
from clinicplay.core.events import Event
from clinicplay.core.moves import DONE, Move
from clinicplay.solvers.clinic.care import likeliest_treatment, prompt_care

_MOST_TRIES = 15_000
"""More than the table allows, as the calculator goes on taking taps while it thinks."""
_NO_CAR = "INT-19"
_SPENT_CAPSULE = "LBP-24"


class Entry(NamedTuple):
    rule: str
    text: str
    money: int = 0
    time: int = 0
    popularity: int = 0


class Choices(NamedTuple):
    """What the player has decided. The rest is done for the best."""

    care: tuple[Move, ...] = ()
    dismissals: tuple[Move, ...] = ()
    points: int | None = None


@dataclass
class Account:
    care: list[Entry] = field(default_factory=list)
    expenses: list[Entry] = field(default_factory=list)
    purchase: list[Entry] = field(default_factory=list)
    untreated: list[Entry] = field(default_factory=list)
    """Why each patient who is left can't be treated."""
    walks: list[str] = field(default_factory=list)
    """The names of the walks that it rests on."""
    possible: dict[Move, Entry] = field(default_factory=dict)
    """What could be done next, after the care that was chosen."""
    dismissals: dict[Move, str] = field(default_factory=dict)
    """If there are any, the account stops at Expenses until one is chosen."""
    is_best: bool = True
    """If not, the search was too long, and better care may exist."""
    most_points: int = 0
    points: int = 0
    savings: int = 0

    @property
    def income(self) -> int:
        return sum(entry.money for entry in self.care)

    @property
    def spent(self) -> int:
        return -sum(entry.money for entry in self.expenses)

    @property
    def time(self) -> int:
        return sum(entry.time for entry in self.care)

    @property
    def popularity(self) -> int:
        return sum(entry.popularity for entry in (*self.care, *self.expenses, *self.purchase))


def do_business(sketch: Sketch, rules: ClinicRules, choices: Choices, stop: Callable[[], bool] = bool) -> Account:
    """If `stop()`, it hurries to an answer that may not be the best."""
    state, account = state_of(sketch, rules), Account()
    player = state.players[SEAT]
    _give_care(state, account, [move for move in choices.care if move != DONE])
    if DONE not in choices.care:
        account.possible = _possible(state, sketch)
        moves, account.is_best = prompt_care(state, _MOST_TRIES, stop)
        for move in moves[:-1]:
            _note(state, account, move)
    left = (figure for figure in player.people if figure.role.is_patient and player.is_inside(figure))
    account.untreated = [_why_untreated(state, player, patient) for patient in left]
    for move in (DONE, *choices.dismissals):
        account.expenses += _play(state, move)
    if isinstance(state.step, Dismissing):
        account.dismissals = {move: in_words(state.describe(move)) for move in state.legal_moves()}
    else:
        most = account.most_points = most_popularity(state, player)
        account.points = most if choices.points is None else min(most, choices.points)
        account.purchase = _play(state, Move(("buy-popularity", str(account.points))))
    account.savings = player.money
    return account


def _give_care(state: ClinicState, account: Account, moves: Sequence[Move]) -> None:
    """A sketch has one door, so whatever follows from a treatment leaves no choice."""
    for move in moves:
        _note(state, account, move)
        while not isinstance(state.step, Caring):
            _note(state, account, state.legal_moves()[0])


def _note(state: ClinicState, account: Account, move: Move) -> None:
    route = None if state.refusal(move) else route_of(state, move)
    account.care += _play(state, move)
    account.walks += [walk_name(*ends) for ends in pairwise(route.path if route else ())]


def _play(state: ClinicState, move: Move) -> list[Entry]:
    if refusal := state.refusal(move):
        raise refusal.error()
    events: list[Event] = []
    state.apply(move, events)
    return [_entry(event) for event in events if event.rule != _NO_CAR]


def _entry(event: Event) -> Entry:
    if event.rule == _SPENT_CAPSULE:
        return Entry(event.rule, catalogue.rule(event.rule).text)
    return Entry(event.rule, in_words(event.sentence({SEAT: "the clinic"})), **event.changes)


def _possible(state: ClinicState, sketch: Sketch) -> dict[Move, Entry]:
    possible = {}
    for move in state.legal_moves():
        treatment = treatment_of(state, move)
        if treatment or move[-1] in sketch.named_rooms():
            possible[move] = Entry(treatment.rule if treatment else "NA-9", in_words(state.describe(move)))
    return possible


def _why_untreated(state: ClinicState, player: Player, patient: Figure) -> Entry:
    who = f"The {patient.title} in {patient.place} is not treated."
    if patient.role is PATIENT and all(doctor.place != patient.place for doctor in player.every(DOCTOR)):
        return Entry("CARE-1", f"{who} No doctor is there.")
    refusal = state.refusal(likeliest_treatment(state, player, patient))
    return Entry(refusal.rule, f"{who} {in_words(refusal.reason)}") if refusal else Entry("CARE-1", who)

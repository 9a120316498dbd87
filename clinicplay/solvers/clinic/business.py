"""The Business phase of a sketched clinic, played by the engine and written down line by line."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from clinicplay.clinic.model.people import PATIENT, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.described import Sketch, in_words, state_of, walk_name
from clinicplay.clinic.positions.setup import SEAT
from clinicplay.clinic.positions.sketching import sketch_of
from clinicplay.clinic.rules.care import Caring, treatment_of
from clinicplay.clinic.rules.expenses import BuyingPopularity, bill, most_popularity, total
from clinicplay.clinic.rules.move import route_of
from clinicplay.clinic.settings.base import BaseRules
from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.moves import DONE, Move
from clinicplay.core.provenance import Provenance
from clinicplay.core.words import capitalised
from clinicplay.solvers.clinic.care import best_care
from clinicplay.solvers.clinic.forecasts import as_care_ends
from clinicplay.solvers.clinic.forms import answer, answered, form_of
from clinicplay.solvers.clinic.untreated import ways_to_treat

_SECONDS = 10
"""More than the table allows, as the calculator goes on taking taps while it thinks."""
_MOST_SMALL_DECISIONS = 1000
_NO_CAR = "INT-19"


class Entry(NamedTuple):
    rule: str
    text: str
    money: int = 0
    time: int = 0
    popularity: int = 0
    provenance: Provenance | None = None


class Untreated(NamedTuple):
    text: str
    reasons: dict[str, list[Entry]]
    """For each way of treating the patient, all that it lacks."""


class Choices(NamedTuple):
    """What the player has decided. The rest is done for the best."""

    care: tuple[Move, ...] = ()
    points: int | None = None


@dataclass
class Account:
    care: list[Entry] = field(default_factory=list)
    expenses: list[Entry] = field(default_factory=list)
    purchase: list[Entry] = field(default_factory=list)
    untreated: list[Untreated] = field(default_factory=list)
    walks: list[str] = field(default_factory=list)
    """The names of the walks that it rests on."""
    possible: dict[Move, Entry] = field(default_factory=dict)
    """What could be done next, after the care that was chosen."""
    chosen: list[Move] = field(default_factory=list)
    """The care that was chosen and could be given."""
    refused: list[Entry] = field(default_factory=list)
    """Why the rest of it couldn't, in the clinic as it now is."""
    is_short: bool = False
    """The expenses can't all be paid."""
    is_best: bool = True
    """If not, the search was too long, and better care may exist."""
    most_points: int = 0
    points: int = 0
    savings: int = 0
    keys: dict[str, Any] = field(default_factory=dict)
    """The expansions' position keys, as the care leaves them."""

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


def sketch_after_move(state: ClinicState, seat: str) -> Sketch:
    """With the answers to what `do_business` would ask about that Move."""
    return sketch_of(state, seat, {each.name: answered(each, state.players[seat]) for each in state.expansions})


def do_business(sketch: Sketch, rules: BaseRules, choices: Choices, stop: Callable[[], bool] = bool) -> Account:
    """If `stop()`, it hurries to an answer that may not be the best."""
    state, account = state_of(sketch, rules, opening := list[Event]()), Account()
    player, account.care = state.players[SEAT], _entries(state, opening)
    for expansion in state.expansions:
        question = form_of(expansion).question
        asked = {name: room.on for name, room in sketch.named_rooms().items() if question(state, room.people)}
        answer(expansion, player, (name for name, on in asked.items() for _ in range(on.get(expansion.name, 0))))
    _give_care(state, account, [move for move in choices.care if move != DONE])
    if DONE not in choices.care:
        account.possible = _possible(state, sketch)
        moves, account.is_best = best_care(state, seconds=0 if stop() else _SECONDS)
        for move in moves[:-1]:
            _note(state, account, move)
    _settle(state, account, Caring)
    left = (figure for figure in player.people if figure.role.is_patient and player.is_inside(figure))
    untreated = (patient for patient in left if patient.role is not PATIENT or not (patient.busy or patient.marks))
    account.untreated = [_why_untreated(state, player, patient) for patient in untreated]
    account.keys = keys_of(state)
    as_care_ends(state, ending := list[Event]())
    account.is_short = total(bill(state, player)) > player.money
    entries, in_care = _play(state, DONE), len(_entries(state, ending))
    account.care, account.expenses = account.care + entries[:in_care], entries[in_care:]
    _settle(state, account, BuyingPopularity)
    most = account.most_points = most_popularity(state, player)
    account.points = most if choices.points is None else min(most, choices.points)
    account.purchase = _play(state, Move(("buy-popularity", str(account.points))))
    account.savings = player.money
    return account


def shared_keys(sketch: Sketch, rules: BaseRules) -> dict[str, Any]:
    """Those of its keys that tell of the main board, such as a reserve, and not of this clinic."""
    empty = Sketch(expansions=sketch.expansions, players=sketch.players)
    fresh = state_of(empty, rules)

    def is_shared(key: str) -> bool:
        try:
            changed = state_of(empty.model_copy(update={"keys": {key: sketch.keys[key]}}), rules)
        except BadInput:  # It makes no sense without the clinic's people.
            return False
        return changed.players[SEAT].parts == fresh.players[SEAT].parts

    return {key: value for key, value in sketch.keys.items() if is_shared(key)}


def keys_of(state: ClinicState) -> dict[str, Any]:
    written = (expansion.write_position(state, state.players[SEAT]) for expansion in state.expansions)
    return {key: value for keys in written for key, value in keys.items()}


def _give_care(state: ClinicState, account: Account, moves: Sequence[Move]) -> None:
    for move in moves:
        _settle(state, account, Caring)
        if refusal := state.refusal(move):
            reason = "Its room or its people are gone." if refusal.malformed else in_words(refusal.reason)
            account.refused.append(Entry(refusal.rule, reason))
        else:
            account.chosen.append(move)
            _note(state, account, move)
    if moves:
        _settle(state, account, Caring)


def _settle(state: ClinicState, account: Account, until: type) -> None:
    """A sketch has one door, so what follows from a built-in treatment leaves no choice."""
    for _ in range(_MOST_SMALL_DECISIONS):
        if isinstance(state.step, until):
            return
        moves = state.legal_moves()
        _note(state, account, DONE if DONE in moves else moves[0])


def _note(state: ClinicState, account: Account, move: Move) -> None:
    route = route_of(state, move) if state.to_move == SEAT else None
    account.care += _play(state, move)
    account.walks += [walk_name(*ends) for ends in pairwise(route.path if route else ())]


def _play(state: ClinicState, move: Move) -> list[Entry]:
    if refusal := state.refusal(move):
        raise refusal.error()
    state.apply(move, events := list[Event]())
    return _entries(state, events)


def _entries(state: ClinicState, events: Sequence[Event]) -> list[Entry]:
    def wording(event: Event) -> str:
        told = (form_of(expansion).sketched_wording(event) for expansion in state.expansions)
        return next(filter(None, told), None) or capitalised(in_words(event.sentence({SEAT: "the clinic"})))

    return [Entry(e.rule, wording(e), **e.changes, provenance=e.provenance) for e in events if e.rule != _NO_CAR]


def _possible(state: ClinicState, sketch: Sketch) -> dict[Move, Entry]:
    """A walk is offered only to a room of the sketch."""
    possible = {}
    for move in state.legal_moves() if isinstance(state.step, Caring) else ():
        treatment, route = treatment_of(state, move), route_of(state, move)
        if move != DONE and (not route or route.path[-1] in sketch.named_rooms()):
            possible[move] = Entry(treatment.rule if treatment else "", in_words(state.describe(move)))
    return possible


def _why_untreated(state: ClinicState, player: Player, patient: Figure) -> Untreated:
    reasons = {
        in_words(title): [Entry(lack.rule, in_words(lack.reason), provenance=lack.provenance) for lack in lacks]
        for title, lacks in ways_to_treat(state, player, patient)
    }
    return Untreated(f"The {patient.title} in {patient.place} is not treated.", reasons)

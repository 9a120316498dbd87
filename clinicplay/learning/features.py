"""A seat's view of a game as a list of numbers, of one length for the whole game. Words are given as their actions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

from clinicplay.clinic.model.grid import SERVICES
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ACTIONS, ClinicState
from clinicplay.clinic.model.steps import Decision
from clinicplay.clinic.model.tiles import COMPONENTS
from clinicplay.core.view import View
from clinicplay.learning.vocabulary import figures_of
from clinicplay.sabbath.cards import ROOMS
from clinicplay.sabbath.duel import Duel
from clinicplay.sabbath.eye_spy.state import EyeSpy
from clinicplay.sabbath.sabbath_days.state import SabbathDays
from clinicplay.sabbath.side import Side

Numbers = Mapping[str, int]
_ITEMS_OF_A_LIST = 8
_NUMBERS_FOR_AN_EXPANSION = 24


def features(view: View, words: Numbers) -> list[float]:
    """The moment, then each seat from the viewer's on, then what is on the table."""
    state = view.state
    first = state.seats.index(view.seat)
    seats = state.seats[first:] + state.seats[:first]
    moment = [state.round, *_marks(view.kind.phases, [state.phase]), *_marks(state.seats, [view.seat])]
    moment += _marks(seats, [state.to_move])
    if isinstance(state, Duel):
        return [*moment, *(n for seat in seats for n in _side(state, state.side(seat))), *_duel(state, seats)]
    assert isinstance(state, ClinicState)
    clinics = (number for seat in seats for number in _clinic(state, state.players[seat], words))
    return [*moment, *clinics, *_main_board(state, words)]


def _marks(possible: Iterable[object], present: Iterable[object]) -> list[int]:
    """How often each possible thing is present."""
    counts = Counter(present)
    return [counts[thing] for thing in possible]


def padded(numbers: Sequence[int], length: int) -> list[int]:
    return [*numbers[:length], *[0] * (length - len(numbers))]


def _side(state: Duel, side: Side) -> Iterator[int]:
    yield from (side.score, side.power, len(side.hand), side.deck_size, len(side.top))
    cards = [card for card in state.cards.values() if card.deck == side.seat]
    for pile in (side.hand, side.chosen, side.laid, side.discards, side.top, side.used):
        yield from _marks(cards, pile)


def _duel(state: Duel, seats: Sequence[str]) -> Iterator[int]:
    yield state.left
    if isinstance(state, SabbathDays):
        yield from (*(len(state.hauls[seat]) for seat in seats), len(state.prize), state.to_come, state.passes)
        return
    assert isinstance(state, EyeSpy)
    yield from (state.teleported, *(state.movement.get(seat, 0) for seat in seats))
    pawns = [[state.pawns.get(seat)] for seat in seats]
    for squares in (*pawns, *map(state.squares_of, ROOMS), state.tardis.jettisoned):
        yield from _marks(state.tardis.squares, squares)


def _clinic(state: ClinicState, player: Player, words: Numbers) -> Iterator[int]:
    layout, grid, people = player.layout, player.layout.grid, player.people
    yield from (player.money, player.time, player.popularity, player.income, state.turn_order.index(player.seat))
    yield from _marks(ACTIONS, [player.choice]) + _marks(ACTIONS, player.actions)
    yield from (words.get(layout.tiles.get(space, ""), 0) for space in grid.spaces)
    yield from _marks(grid.rim, layout.entrances) + _marks(grid.spaces, layout.conveyors)
    yield from _marks([*grid.borders, *grid.ground], player.cars)
    kinds = sorted({figure.name for figure in figures_of(state).values()})
    traits = [(trait, place) for trait in (*kinds, *SERVICES, "busy", "moves") for place in grid.places]
    present = [
        (trait, f.place) for f in people for trait in (f.name, f.service, *["busy"] * f.busy, *["moves"] * f.moves)
    ]
    yield from _marks(traits, present)
    for name in state.expansions.components:
        yield from _marks(grid.spaces, layout.fitted_with(name))
    yield from _parts(state, player.parts, words)


def _main_board(state: ClinicState, words: Numbers) -> Iterator[int]:
    yield from (state.action, state.nurses, state.orderlies)
    yield from (words[doctor.name] if doctor else 0 for doctor in state.university)
    yield from (state.stacks.get(tile, 0) for tile in (*COMPONENTS, *state.expansions.components))
    yield from _coded(state.bonus_tiles, words)
    for queue in state.queues.values():
        yield from padded([words.get(piece, -1) for piece in queue], state.rules.queue_length)
    step = state.step
    counts: list[object] = (
        [getattr(step, field.name) for field in fields(step)]
        if is_dataclass(step) and isinstance(step, Decision)
        else []
    )
    yield from padded([count for count in counts if isinstance(count, int)], 2)
    yield from _parts(state, state.parts, words)


def _parts(state: ClinicState, parts: Mapping[type, Any], words: Numbers) -> list[int]:
    """The expansions' pieces. A part may be put at any moment, so their room in the list is fixed."""
    ordered = [parts[kind] for kind in sorted(parts, key=lambda kind: kind.__name__)]
    numbers = [number for part in ordered for value in _values_of(part) for number in _coded(value, words)]
    return padded(numbers, _NUMBERS_FOR_AN_EXPANSION * len(state.expansions))


def _values_of(part: Any) -> Iterable[object]:
    if is_dataclass(part):
        return [getattr(part, field.name) for field in fields(part)]
    return part if isinstance(part, tuple) else getattr(part, "__dict__", {}).values()


def _coded(value: object, words: Numbers) -> list[int]:
    def number(item: object) -> int:
        if isinstance(item, tuple):
            return number(item[0]) if item else 0
        return item if isinstance(item, int) else words.get(str(item), -1)

    if isinstance(value, dict):
        value = tuple(value.values())
    if isinstance(value, frozenset):
        value = tuple(sorted(value, key=str))
    if isinstance(value, tuple | list):
        return [len(value), *padded([number(item) for item in value], _ITEMS_OF_A_LIST)]
    return [number(value)]

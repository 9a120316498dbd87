"""What must hold for every game and every expansion, checked on random play."""

import pickle
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import takewhile, zip_longest
from random import Random
from typing import Any, NamedTuple

import cloudpickle

from clinicplay.clinic.expansions.registry import register
from clinicplay.clinic.model.components import COMPONENT_NAMED
from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.file import PositionFile, position_of
from clinicplay.clinic.positions.setup import SEAT, set_up_position
from clinicplay.clinic.rules.care import treatment_of
from clinicplay.clinic.rules.move import Moving
from clinicplay.clinic.rules.parking import RemovingCar
from clinicplay.core import catalogue
from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.moves import DONE, Move
from clinicplay.core.seats import CHANCE
from clinicplay.core.state import State
from clinicplay.core.watched import BrokenExpansion
from clinicplay.core.words import counted, listed, quoted
from clinicplay.games import kind_of, set_up

WEALTHY = {"starting_money": 99, "module_upkeep": 0, "doctor_salaries": (0, 0, 0, 1)}
"""Random players are soon penniless. With money and no upkeep they reach the later rules too."""
_MOST_MOVES = 20_000
_KEENNESS = 0.8
_NONSENSE = ("0", "-1", "²", "{x}", "a1", "z9", "nurse")


class Report(NamedTuple):
    """What `check` played, having found nothing wrong."""

    games: int
    moves: dict[str, int]
    """How often each of the expansion's own verbs was played."""
    uncited: list[str]
    """Its rules that no event and no refusal cited."""

    def __repr__(self) -> str:
        played = listed(f"{verb} {counted(times, 'time')}" for verb, times in self.moves.items() if times)
        untried = listed(verb for verb, times in self.moves.items() if not times)
        return (
            f"No fault in {counted(self.games, 'random game')}."
            + f" Played: {played}." * bool(played)
            + f" Never played, and so not checked: {untried}." * bool(untried)
            + f" Rules that never came into play in a log or a refusal: {listed(self.uncited)}." * bool(self.uncited)
        )


def check(
    expansion: type[Expansion] | Expansion,
    *,
    games: int = 6,
    seed: int = 0,
    beside: Iterable[type[Expansion] | str] = (),
    rules: Mapping[str, Any] | None = None,
) -> Report:
    """Test an expansion on random games of 1 to 3 players, with the expansions `beside` it and the settings `rules`.

    It raises `BrokenExpansion` at the first fault: a dead end, a move that is listed and refused, a rule that no
    catalogue has, a change that reaches copies of the state, a position that doesn't open as it was saved, and so on.
    """
    own, kind, beside = register(expansion), kind_of("clinic"), list(beside)
    played, cited = Counter[str](), set[str]()
    for number in range(games):
        options = {"players": 1 + number % 3, "expansions": [own, *beside]}
        settings, checked = set_up(kind, {**WEALTHY, **(rules or {})}, options)
        log: list[Event] = []
        try:
            moves = checked_play(kind.start(settings, checked, log), Random(seed + number), log, cited)
            _check_replay(partial(kind.start, settings, checked), moves, log)
        except BadInput as error:
            raise BrokenExpansion(f"{type(own).__name__}, in random game {number + 1}: {error}") from error
        played.update(move.verb for move in moves)
    verbs = {verb.word: played[verb.word] for _, verb in own.verbs}
    return Report(games, verbs, [rule for rule in catalogue.added_by(own.name) if rule not in cited])


def random_move(state: State, rng: Random) -> Move:
    """A kind of move first and then one of that kind, so that rare kinds get their turn."""
    if state.to_move == CHANCE:
        return state.chance().outcome_at(rng.random())
    moves = state.legal_moves()
    _expect(bool(moves), f"a dead end: nothing is legal when the task is to {state.prompt().task}.")
    verbs = list(dict.fromkeys(move.verb for move in moves))
    verb = rng.choices(verbs, [0.3 if verb in ("done", "pause") else 1 for verb in verbs])[0]
    return rng.choice([move for move in moves if move.verb == verb])


def _keen_move(state: State, rng: Random) -> Move:
    """Players who move at random hardly ever treat anyone. This one mostly sends people to a ward, or a new module."""
    if isinstance(state, ClinicState) and isinstance(state.step, Moving) and rng.random() < _KEENNESS:
        layout = state.players[state.step.seat].layout
        wards = {*layout.working_rooms, *(room for room in layout.modules if layout.tiles[room] in COMPONENT_NAMED)}
        useful = [m for m in state.legal_moves() if m.verb == "move" and m[3] in wards and m[2] not in wards]
        if useful:
            return rng.choice(useful)
        if DONE in state.legal_moves():
            return DONE
    return random_move(state, rng)


def checked_play(state: State, rng: Random, log: list[Event], cited: set[str] | None = None) -> list[Move]:
    """Play any game's state to its end at random, checking each moment. Returns the moves, and adds to `cited`."""
    moves, cited = list[Move](), set() if cited is None else cited
    while state.to_move is not None:
        _expect(len(moves) < _MOST_MOVES, f"the game hasn't ended after {_MOST_MOVES:,} moves.")
        moves.append(move := (_keen_move if state.round % 2 else random_move)(state, rng))
        cited.update(_check_the_choices(state, move, rng))
        before = state.copy()
        picture = repr(before.snapshot())
        state.apply(move, log)
        _expect(repr(before.snapshot()) == picture, f"{quoted(move)} changed a copy too: keep pieces with put().")
        if isinstance(state, ClinicState) and isinstance(before, ClinicState):
            _check_supplies(before, move, state)
            is_solvent = all(player.money >= 0 for player in state.players.values())
            _expect(is_solvent, "a player has less than $0: take no more than they have, or use other_expenses.")
            if isinstance(state.step, Moving) and before.phase != "Move":
                _check_position(state)
    _check_the_log(state, log)
    twin = pickle.loads(cloudpickle.dumps(state))
    _expect(twin.scores() == state.scores(), "the state doesn't reach a worker process unchanged.")
    cited.update(rule for event in log for rule in event.rules)
    return moves


def _check_the_choices(state: State, move: Move, rng: Random) -> Iterable[str]:
    legal = list(state.legal_moves())
    _expect(len(set(legal)) == len(legal), f"a move is listed twice, when the task is to {state.prompt().task}.")
    catalogue.rule(state.prompt().rule)
    for each in (move, rng.choice(legal)):
        _expect(Move.parse(str(each)) == each, f"{quoted(each)} has a word with a space or a capital in it.")
        _expect(state.refusal(each) is None, f"{quoted(each)} is listed and refused.")
        _expect(bool(state.describe(each)), f"{quoted(each)} has no description.")
    garbled = list(move)
    garbled[rng.randrange(len(garbled))] = rng.choice([*rng.choice(legal), *_NONSENSE])
    for other in (Move(garbled), Move(move[:-1] or ("",)), Move((*move, rng.choice(_NONSENSE)))):
        if other not in legal:
            refusal = state.refusal(other)
            _expect(refusal is not None, f"{quoted(other)} is accepted and not listed.")
            assert refusal is not None
            # A walk that the quick lists leave out by mistake is found out by having no rule against it.
            is_missed = _is_base_walk(other) and refusal.reason.startswith("No move is written")
            _expect(not is_missed, f"{quoted(other)} breaks no rule and is not listed.")
            yield catalogue.rule(refusal.rule).id


def _is_base_walk(move: Move) -> bool:
    return move.verb in ("move", "pause") and len(move) == 4


def _check_supplies(before: ClinicState, move: Move, after: ClinicState) -> None:
    seat = before.to_move or ""
    treatment = treatment_of(before, move) if seat in before.players else None
    for supply in treatment.uses if treatment else ():
        used = supply.left(before, before.players[seat]) - supply.left(after, after.players[seat])
        # A supply may be taken only by a decision that the treatment leads to.
        later = after.agenda[len(before.agenda) :]
        is_pending = any(not isinstance(step, RemovingCar) for step in later)
        _expect(used > 0 or is_pending, f"{quoted(move)} says that it uses the {supply.name}, and takes none away.")


def _check_position(state: ClinicState) -> None:
    saved = position_of(state, state.to_move or "").text()
    again = position_of(set_up_position(PositionFile.parse(saved), state.rules, state.revision), SEAT).text()
    _expect(again == saved, f"a position doesn't open as it was saved:\n{saved}\nbecame\n{again}")


def _check_replay(start: Callable[[list[Event]], State], moves: list[Move], log: list[Event]) -> None:
    """A record holds only the moves, so they must decide everything."""
    again = list[Event]()
    state = start(again)
    for move in takewhile(lambda move: state.refusal(move) is None, moves):
        state.apply(move, again)
    for was, now in zip_longest(log, again):
        _expect(
            was is not None and now is not None and (str(was), was.changes) == (str(now), now.changes),
            f"the same moves gave another game, from {quoted(was or now)} on, so a saved game wouldn't open as it was. "
            "Use a Draw for luck, and keep pieces with put().",
        )


def _check_the_log(state: State, log: list[Event]) -> None:
    for event in log:
        catalogue.rule(event.rule)
        _expect(str(event)[:1].isupper() and "{" not in str(event), f"{quoted(event)} is no whole sentence.")
    for seat, player in state.players.items() if isinstance(state, ClinicState) else ():
        for track in ("money", "time", "popularity"):
            logged = sum(event.changes.get(track, 0) for event in log if event.seat == seat)
            _expect(logged == getattr(player, track), f"{track} changed with no event: use state.adjust or state.earn.")


def _expect(holds: bool, fault: str) -> None:
    if not holds:
        raise BrokenExpansion(fault)

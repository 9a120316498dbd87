"""What a lesson's sums can name: the settings, and measures of what has happened since a step began."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from inspect import signature

from clinicplay.clinic.expansions import physiotherapist
from clinicplay.clinic.expansions.clinic_addict import Addiction
from clinicplay.clinic.expansions.disgruntled_patients import Reserve
from clinicplay.clinic.expansions.little_blue_pills import Pills
from clinicplay.clinic.expansions.medical_capsules import Capsules, Pharmacy
from clinicplay.clinic.model.grid import SERVICES
from clinicplay.clinic.model.people import DOCTOR, figures_by_name, full_name
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import TILES
from clinicplay.clinic.rules import admit as notepad
from clinicplay.clinic.rules import care, expenses, scoring
from clinicplay.clinic.rules import move as moving
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.core.catalogue import all_rules
from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.game import Game
from clinicplay.core.settings import RuleSet
from clinicplay.core.timeline import Node
from clinicplay.core.words import quoted, slug, unknown
from clinicplay.sabbath.cards import Card, power_of
from clinicplay.sabbath.duel import Duel
from clinicplay.sabbath.eye_spy.state import EyeSpy
from clinicplay.sabbath.side import Side
from clinicplay.sabbath.tardis import row_of


@dataclass
class Span:
    """A game from the moment `start` to its present one, as it concerns `seat`."""

    game: Game
    start: Node
    seat: str

    @property
    def nodes(self) -> list[Node]:
        return self.game.timeline.current.line()[self.start.depth + 1 :]

    @property
    def events(self) -> list[Event]:
        return [event for node in self.nodes for event in node.events]


@dataclass
class Values:
    """Looks up the names in sums, and remembers which settings were asked for."""

    rules: RuleSet
    span: Span | None
    settings_used: set[str] = field(default_factory=set)

    def __call__(self, name: str, words: list[str]) -> int:
        key, _, part = name.partition(".")
        if key in self.rules.settings():
            if words:
                raise BadInput(f"the setting {key} takes no brackets.")
            return self._setting(key, part)
        measures = _measures_of(self.span) if self.span else {}
        if name not in measures:
            raise BadInput(str(unknown("setting or measure", name, [*self.rules.settings(), *measures])))
        assert self.span is not None
        try:
            signature(measures[name]).bind(self.span, *words)
        except TypeError:
            raise BadInput(f"the measure {name} can't take {quoted(' '.join(words))} in its brackets.") from None
        return int(measures[name](self.span, *words))

    def _setting(self, key: str, part: str) -> int:
        self.settings_used.add(key)
        number = getattr(self.rules, key)
        if isinstance(number, str) or (part and not isinstance(number, tuple)):
            raise BadInput(f"the setting {key} is {'not a number' if isinstance(number, str) else 'one number'}.")
        if not isinstance(number, tuple):
            return int(number)
        parts = {str(place): amount for place, amount in enumerate(number, start=1)}
        parts |= zip((slug(name, "_") for name in self.rules.settings()[key].parts), number, strict=False)
        if part not in parts:
            raise BadInput(f"{key} holds several numbers. Name one, such as {key}.{list(parts)[-1]}.")
        return int(parts[part])


def _matching(pattern: str, what: str, known: Iterable[str]) -> set[str]:
    """The known words that a pattern with `*` stands for. A slip of the pen must not just count as 0."""
    words = list(known)
    if not (found := {word for word in words if fnmatchcase(word.lower(), pattern)}):
        raise unknown(what, pattern, (word.lower() for word in words))
    return found


# In every game


def _events(span: Span, rules: tuple[str, ...]) -> list[Event]:
    wanted = {rule for pattern in rules for rule in _matching(pattern, "rule", all_rules())}
    return [event for event in span.events if not rules or event.rule in wanted]


def _changes(span: Span, what: str, rules: tuple[str, ...]) -> list[int]:
    return [event.changes.get(what, 0) for event in _events(span, rules) if event.seat == span.seat]


def _seat(span: Span, seat: str) -> str:
    if seat and seat not in span.game.seats:
        raise unknown("seat", seat, span.game.seats)
    return seat or span.seat


def _made(span: Span, *words: str) -> int:
    pattern = " ".join(words) or "*"
    return sum(node.seat == span.seat and fnmatchcase(str(node.move), pattern) for node in span.nodes)


def _phase(span: Span, *words: str) -> int:
    return span.game.state.phase in _matching(" ".join(words), "phase", span.game.kind.phases)


_COMMON: dict[str, Callable[..., int]] = {
    "made": _made,
    "happened": lambda span, rule, *more: len(_events(span, (rule, *more))),
    "legal": lambda span, *words: sum(fnmatchcase(str(move), " ".join(words)) for move in span.game.legal_moves()),
    "phase": _phase,
    "round": lambda span: span.game.state.round,
    "score": lambda span, seat="": span.game.scores[_seat(span, seat)],
    "won": lambda span, seat="": _seat(span, seat) in span.game.winners,
}


# In Clinic


def _clinic(span: Span) -> tuple[ClinicState, Player]:
    state = span.game.state
    assert isinstance(state, ClinicState)
    return state, state.players[span.seat]


def _time(span: Span, *rules: str) -> int:
    """A Move that is under way counts, though its Time is not on the track yet."""
    under_way = [step for step in _clinic(span)[0].agenda if isinstance(step, moving.Moving) and step.seat == span.seat]
    return sum(_changes(span, "time", rules)) + (0 if rules else sum(step.walked for step in under_way))


def _people(span: Span, who: str = "*", place: str = "*") -> int:
    player = _clinic(span)[1]
    names, places = _matching(who, "figure", figures_by_name()), _matching(place, "place", player.layout.grid.places)
    return sum(f.place in places and not names.isdisjoint((f.name, full_name(f))) for f in player.people)


def _tiles(span: Span, tile: str = "*", space: str = "*") -> int:
    layout = _clinic(span)[1].layout
    tiles, spaces = _matching(tile, "tile", TILES), _matching(space, "space", layout.grid.spaces)
    return sum(built in tiles and where in spaces for where, built in layout.tiles.items())


def _working_rooms(span: Span, service: str = "*") -> int:
    services = _matching(service, "service", SERVICES)
    return sum(own in services for own in _clinic(span)[1].layout.working_rooms.values())


def _treated(span: Span) -> int:
    moments = [(span.game.timeline.state_at(n.parent), n.move) for n in span.nodes if n.parent and n.seat == span.seat]
    return sum(bool(move and isinstance(s, ClinicState) and care.treatment_of(s, move)) for s, move in moments)


def _queue(span: Span, service: str, who: str = "*", place: str = "*") -> int:
    queues, names = _clinic(span)[0].queues, _matching(who, "figure", figures_by_name())
    waiting = [spot for row in _matching(service, "service", queues) for spot in enumerate(queues[row], start=1)]
    return sum(piece in names and fnmatchcase(str(number), place) for number, piece in waiting)


def _university(span: Span, who: str = "*") -> int:
    names = _matching(who, "doctor", DOCTOR.names[1:])
    return sum(bool(level) and DOCTOR.names[level] in names for level in _clinic(span)[0].university)


def _bag(span: Span, who: str = "*") -> int:
    names = _matching(who, "figure", figures_by_name())
    return sum(left for piece, left in _clinic(span)[0].patient_bag.items() if piece in names)


_CLINIC: dict[str, Callable[..., int]] = {
    "earned": lambda span, *rules: sum(max(0, change) for change in _changes(span, "money", rules)),
    "spent": lambda span, *rules: sum(max(0, -change) for change in _changes(span, "money", rules)),
    "popularity": lambda span, *rules: sum(_changes(span, "popularity", rules)),
    "time": _time,
    "treated": _treated,
    "money": lambda span: _clinic(span)[1].money,
    "time_track": lambda span: _clinic(span)[1].time,
    "people": _people,
    "tiles": _tiles,
    "working_rooms": _working_rooms,
    "buildings": lambda span: len(_clinic(span)[1].layout.buildings),
    "cars": lambda span, place="*": sum(fnmatchcase(car, place) for car in _clinic(span)[1].cars),
    "queue": _queue,
    "bag": _bag,
    "admit_points": lambda span: notepad.queue_points(*_clinic(span)),
    "university": _university,
    "turn_place": lambda span, seat="": _clinic(span)[0].turn_order.index(_seat(span, seat)) + 1,
    "bill": lambda span: expenses.total(expenses.bill(*_clinic(span))),
    "final_score": lambda span: scoring.final_score(*_clinic(span)),
}


# In Clinic's expansions


def _playing(span: Span, expansion: str) -> tuple[ClinicState, Player]:
    if not _clinic(span)[0].plays(expansion):
        raise BadInput(f'this measure needs "{expansion}" among the expansions of the scene.')
    return _clinic(span)


def _coloured(colours: Iterable[str], colour: str) -> int:
    wanted = _matching(colour, "colour", COLOURS)
    return sum(own in wanted for own in colours)


def _time_capsules(span: Span, space: str = "*") -> int:
    return sum(fnmatchcase(str(own), space) for own in _playing(span, "little-blue-pills")[0].part(Pills).capsules)


def _cubes(span: Span, colour: str = "*") -> int:
    return _coloured((COLOURS[cube - 1] for cube in _playing(span, "clinic-addict")[1].part(Addiction).cubes), colour)


def _capsules(span: Span, colour: str = "*") -> int:
    return _coloured(_playing(span, "medical-capsules")[1].part(Capsules).colours, colour)


_EXPANSIONS: dict[str, Callable[..., int]] = {
    "time_capsules": _time_capsules,
    "cubes": _cubes,
    "reserve": lambda span: _playing(span, "disgruntled-patients")[0].part(Reserve).figures,
    "capsules": _capsules,
    "capsules_on_display": lambda span: len(_playing(span, "medical-capsules")[0].part(Pharmacy).display),
    "severity": lambda span: physiotherapist.severity_of(*_clinic(span)),
}


# In the Doctor Who games


def _duel(span: Span) -> Duel:
    assert isinstance(span.game.state, Duel)
    return span.game.state


def _side(span: Span, seat: str) -> Side:
    return _duel(span).side(_seat(span, seat))


def _cards(span: Span, pile: Iterable[Card], card: str) -> int:
    wanted = _matching(card, "card", _duel(span).cards)
    return sum(held.id in wanted for held in pile)


def _total(span: Span, seat: str = "") -> int:
    """The score of the challenge under way, or else of the last one."""
    side, last = _side(span, seat), _duel(span).last
    return side.score if side.dice or last is None else int(getattr(last, side.seat).score)


def _challenges_won(span: Span, seat: str = "") -> int:
    results = [event.facts for event in span.events if {"turn", "doctor", "sabbath"} <= event.facts.keys()]
    turns, last = {facts["turn"] for facts in results}, _duel(span).last
    return bool(last and last.turn in turns and last.winner == _seat(span, seat))


def _hand(span: Span, seat: str = "", card: str = "*") -> int:
    return _cards(span, _side(span, seat).hand, card)


def _discards(span: Span, seat: str = "", card: str = "*") -> int:
    return _cards(span, _side(span, seat).discards, card)


def _deck(span: Span, seat: str = "") -> int:
    return _side(span, seat).deck_size


def _discarded_power(span: Span, seat: str = "") -> int:
    before = span.game.timeline.state_at(span.start)
    assert isinstance(before, Duel)
    return power_of(_side(span, seat).discards) - power_of(before.side(_seat(span, seat)).discards)


def _pawn(span: Span, seat: str) -> str:
    state = span.game.state
    assert isinstance(state, EyeSpy)
    return state.pawns.get(_seat(span, seat), "")


def _fatal_roll(span: Span, seat: str = "") -> int:
    """The lowest retreat roll that leaves the board from where the pawn stood as the step began; 0 if none does."""
    state, seat = span.game.timeline.state_at(span.start), _seat(span, seat)
    assert isinstance(state, EyeSpy)
    if seat not in state.pawns:
        return 0
    return min(state.tardis.fatal_rolls(seat, state.pawns[seat], state.rules.die_sides, state.rules.retreat), default=0)


_DUEL: dict[str, Callable[..., int]] = {
    "total": _total,
    "won_challenge": _challenges_won,
    "hand": _hand,
    "discards": _discards,
    "discarded_power": _discarded_power,
    "deck": _deck,
    "owed": lambda span: _duel(span).left if _duel(span).step.name == "pay" else 0,
}
_EYE_SPY: dict[str, Callable[..., int]] = {
    "row": lambda span, seat="": row_of(square) if (square := _pawn(span, seat)) else 0,
    "fatal_roll": _fatal_roll,
    "at": lambda span, seat, *squares: any(fnmatchcase(_pawn(span, seat), square) for square in squares),
}


def _measures_of(span: Span) -> dict[str, Callable[..., int]]:
    own = {"clinic": _CLINIC | _EXPANSIONS, "sabbath-days": _DUEL, "eye-spy": _DUEL | _EYE_SPY}
    return _COMMON | own[span.game.kind.name]

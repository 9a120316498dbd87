"""The measures of Clinic."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from clinicplay.clinic.model.grid import SERVICES
from clinicplay.clinic.model.people import Figure, figures_by_name, full_name
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import TILES
from clinicplay.clinic.rules import admit as notepad
from clinicplay.clinic.rules import care, expenses, scoring, solo
from clinicplay.clinic.rules import move as moving
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.lessons.measures.common import Measures, Span, changes, matching, seat_named


def clinic_of(span: Span) -> tuple[ClinicState, Player]:
    state = span.game.state
    assert isinstance(state, ClinicState)
    return state, state.players[span.seat]


def _time(span: Span, *rules: str) -> int:
    """A Move that is under way counts, though its Time is not on the track yet."""
    under_way = [
        step for step in clinic_of(span)[0].agenda if isinstance(step, moving.Moving) and step.seat == span.seat
    ]
    return sum(changes(span, "time", rules)) + (0 if rules else sum(step.walked for step in under_way))


def _figures(span: Span, who: str = "*", place: str = "*") -> list[Figure]:
    player = clinic_of(span)[1]
    names, places = matching(who, "figure", figures_by_name()), matching(place, "place", player.layout.grid.places)
    return [f for f in player.people if f.place in places and not names.isdisjoint((f.name, full_name(f)))]


def _tiles(span: Span, tile: str = "*", space: str = "*") -> int:
    """What an expansion fits on a module counts only if it is asked for by name."""
    state, player = clinic_of(span)
    tiles = matching(tile, "tile", [*TILES, *state.expansions.components])
    spaces = matching(space, "space", player.layout.grid.spaces)
    built = [*player.layout.tiles.items(), *((where, name) for name, where in player.layout.fittings if name == tile)]
    return sum(name in tiles and where in spaces for where, name in built)


def _tokens(span: Span, place: str = "*") -> int:
    state, player = clinic_of(span)
    spaces = matching(place, "space", player.layout.grid.spaces)
    tokens = (token for expansion in state.expansions for token in expansion.tokens(state, player))
    return sum(token.number for token in tokens if token.place in spaces)


def _goal_met(span: Span) -> int:
    state, player = clinic_of(span)
    return state.goal is not None and solo.GOALS[state.goal].progress(state, player).is_met


def _working_rooms(span: Span, service: str = "*") -> int:
    services = matching(service, "service", SERVICES)
    return sum(own in services for own in clinic_of(span)[1].layout.working_rooms.values())


def _treated(span: Span) -> int:
    moments = [(span.game.timeline.state_at(n.parent), n.move) for n in span.nodes if n.parent and n.seat == span.seat]
    return sum(bool(move and isinstance(s, ClinicState) and care.treatment_of(s, move)) for s, move in moments)


def _queue(span: Span, service: str, who: str = "*", place: str = "*") -> int:
    queues, names = clinic_of(span)[0].queues, matching(who, "figure", figures_by_name())
    waiting = [spot for row in matching(service, "service", queues) for spot in enumerate(queues[row], start=1)]
    return sum(piece in names and fnmatchcase(str(number), place) for number, piece in waiting)


def _university(span: Span, who: str = "*") -> int:
    names = matching(who, "doctor", [name for name, f in figures_by_name().items() if f.role.counts_as == "doctors"])
    return sum(doctor is not None and doctor.name in names for doctor in clinic_of(span)[0].university)


def _bag(span: Span, who: str = "*") -> int:
    names = matching(who, "figure", figures_by_name())
    return sum(left for piece, left in clinic_of(span)[0].patient_bag.items() if piece in names)


CLINIC: Measures = {
    "earned": lambda span, *rules: sum(max(0, change) for change in changes(span, "money", rules)),
    "spent": lambda span, *rules: sum(max(0, -change) for change in changes(span, "money", rules)),
    "popularity": lambda span, *rules: sum(changes(span, "popularity", rules)),
    "time": _time,
    "treated": _treated,
    "money": lambda span: clinic_of(span)[1].money,
    "time_track": lambda span: clinic_of(span)[1].time,
    "people": lambda span, who="*", place="*": len(_figures(span, who, place)),
    "busy": lambda span, who="*", place="*": sum(figure.busy for figure in _figures(span, who, place)),
    "tokens": _tokens,
    "goal_met": _goal_met,
    "tiles": _tiles,
    "working_rooms": _working_rooms,
    "buildings": lambda span: len(clinic_of(span)[1].layout.buildings),
    "cars": lambda span, place="*": sum(fnmatchcase(car, place) for car in clinic_of(span)[1].cars),
    "queue": _queue,
    "bag": _bag,
    "admit_points": lambda span: notepad.queue_points(*clinic_of(span)),
    "university": _university,
    "turn_place": lambda span, seat="": clinic_of(span)[0].turn_order.index(seat_named(span, seat)) + 1,
    "bill": lambda span: expenses.total(expenses.bill(*clinic_of(span))),
    "final_score": lambda span: scoring.final_score(*clinic_of(span)),
}


def count_of_colour(colours: Iterable[str], colour: str) -> int:
    wanted = matching(colour, "colour", COLOURS)
    return sum(own in wanted for own in colours)

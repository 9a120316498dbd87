"""The measures of Clinic."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from clinicplay.clinic.model.grid import SERVICES
from clinicplay.clinic.model.people import DOCTOR, figures_by_name, full_name
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import TILES
from clinicplay.clinic.rules import admit as notepad
from clinicplay.clinic.rules import care, expenses, scoring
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


def _people(span: Span, who: str = "*", place: str = "*") -> int:
    player = clinic_of(span)[1]
    names, places = matching(who, "figure", figures_by_name()), matching(place, "place", player.layout.grid.places)
    return sum(f.place in places and not names.isdisjoint((f.name, full_name(f))) for f in player.people)


def _tiles(span: Span, tile: str = "*", space: str = "*") -> int:
    layout = clinic_of(span)[1].layout
    tiles, spaces = matching(tile, "tile", TILES), matching(space, "space", layout.grid.spaces)
    return sum(built in tiles and where in spaces for where, built in layout.tiles.items())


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
    names = matching(who, "doctor", DOCTOR.names[1:])
    return sum(bool(level) and DOCTOR.names[level] in names for level in clinic_of(span)[0].university)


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
    "people": _people,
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

"""Plans that need no model: for when time is out, and for what a model doesn't know."""

from collections.abc import Callable, Iterator
from random import Random

from clinicplay.clinic.model.people import Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.capacity import Rooms
from clinicplay.clinic.rules.move import route_of
from clinicplay.core.moves import DONE, Move
from clinicplay.solvers.clinic.adapters import strangers
from clinicplay.solvers.clinic.care import Score, search_care
from clinicplay.solvers.clinic.planner.goals import outcome_of
from clinicplay.solvers.clinic.planner.replay import Replay
from clinicplay.solvers.clinic.survey import survey_of

_MOST_MOVES = 1000


def end_move(replay: Replay) -> bool:
    """Send whoever can't stay to the nearest place that has room, and end Move. False if it can't be ended."""
    state, player, rng = replay.state, replay.player, Random(0)
    for _ in range(_MOST_MOVES):
        if not replay.is_moving or replay.play(DONE):
            return True
        rooms = Rooms()
        astray = [f for f in player.people if rooms.misplaced(state, player, _with_its_like(player, f))]
        if any(replay.play(move) for figure in astray for move in _ways_out(state, player, figure, rooms)):
            continue
        if not (moves := list(state.legal_moves())):
            return False
        # MOVE-11 leaves no dead end, so any move will do. The shuffle keeps one that can be repeated from looping.
        rng.shuffle(moves)
        replay.play(min(moves, key=lambda move: _reluctance(state, player, move, astray)))
    return False


def _with_its_like(player: Player, figure: Figure) -> list[Figure]:
    people = figure.role.counts_as
    return [other for other in player.people_in(figure.place) if other.role.counts_as == people] if people else [figure]


def _ways_out(state: ClinicState, player: Player, figure: Figure, rooms: Rooms) -> Iterator[Move]:
    survey = survey_of(state, player)
    for end in sorted(survey.stays(figure), key=lambda end: survey.time(figure, end)):
        there = figure._replace(place=end)
        company = [other for other in _with_its_like(player, there) if other is not there]
        if end != figure.place and not rooms.misplaced(state, player, [*company, there]):
            yield Move(("move", player.name_of(figure), figure.place, end))


def _reluctance(state: ClinicState, player: Player, move: Move, astray: list[Figure]) -> tuple[bool, bool, bool, int]:
    """Those astray go first, then what an expansion may be waiting for: its own moves, and its figures coming in."""
    walkers = [f for f in player.people if (player.name_of(f), f.place) == move[1:3]]
    is_awaited = not walkers or not (player.is_inside(walkers[0]) or walkers[0].level)
    is_astray, route = bool(walkers) and walkers[0] in astray, None
    if is_astray or is_awaited:
        route = route_of(state, move)
    return not is_astray, not is_awaited, move.verb == "pause", route.time if route else 0


def give_care(replay: Replay, is_late: Callable[[], bool]) -> bool:
    """The best care by the goal, found through the engine's moves. True if the search left nothing out."""

    def worth(state: ClinicState, player: Player) -> Score:
        return replay.goal.ranking(outcome_of(state, player, replay.at_first))

    if not replay.goes_on:
        return False
    moves, is_best = search_care(replay.state, worth, is_late)
    for move in moves[:-1]:
        replay.apply(move)
    return is_best


def strange_moves(replay: Replay) -> list[Move]:
    """The legal moves in Move that come from an expansion which the planner has never heard of."""
    state = replay.state
    words = {verb.word for expansion in strangers(state) for _, verb in expansion.verbs}
    verbs = [verb for word, verb in state.verbs.items() if word in words] if replay.is_moving else []
    return [move for verb in verbs for move in verb.legal(state, replay.player)]

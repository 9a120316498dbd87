"""The Move step. `move` takes someone where they may stay; `pause` takes them anywhere else, to move on later."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from clinicplay.clinic.model.grid import place_title
from clinicplay.clinic.model.people import Figure, at, figures_by_name
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Decision, Done, Verb, Words, known, move_of
from clinicplay.clinic.model.tiles import TRIAGE
from clinicplay.clinic.rules.capacity import Rooms, all_fit, capacity_refusal, surplus_orderlies
from clinicplay.clinic.rules.parking import leave_the_game
from clinicplay.clinic.rules.routes import Route, Trip, goes_straight_in, starts
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.state import Prompt


def known_place(player: Player, place: str) -> str:
    return known(place, "place", player.layout.grid.places)


class PickEntrance(Verb):
    """A verb whose one word is an entrance of the player's."""

    def options(self, state: ClinicState, player: Player) -> Iterable[Words]:
        return [(entrance,) for entrance in player.layout.entrances]

    def is_entrance(self, player: Player, place: str) -> bool:
        return known_place(player, place) in player.layout.entrances


def mover(player: Player, name: str, place: str) -> Figure | None:
    """Of people who look alike, the one who has moved least."""
    return min(player.named(name, place), key=lambda figure: figure.moves, default=None)


def absence(player: Player, name: str, place: str, rule: str) -> Refusal:
    known(name, "figure", figures_by_name())
    there = dict.fromkeys(player.name_of(figure) for figure in player.people_in(known_place(player, place)))
    others = f" There you have: {', '.join(there)}." if there else ""
    return Refusal(rule, f"You have no {name.replace('-', ' ')} {at(place)}.{others.replace('-', ' ')}")


def way_refusal(state: ClinicState, player: Player, figure: Figure, end: str) -> Refusal | None:
    """Why a figure can't walk to a place at all."""
    if end == figure.place:
        return Refusal("MOVE-1", f"The {figure.title} is already {at(end)}.")
    if end not in player.layout.grid.spaces or end in player.layout.helipads:
        if not player.is_inside(figure):
            return Refusal("MOVE-4", "Someone outside needn't move to a door: they come in by any, for free.")
        rule = "MOVE-8" if figure.role.is_patient else "MOVE-9"
        return Refusal(rule, "Someone who has come in doesn't go back out.")
    if end not in player.layout.walkable:
        return Refusal("MOVE-3", f"Above the ground, people can enter only modules, and {end} has none.")
    if not starts(state, player, figure) and not goes_straight_in(player, figure, end):
        return Refusal("MOVE-4", "This clinic has no entrance to come in by.")
    return None


def is_last_move(state: ClinicState, player: Player, figure: Figure, end: str) -> bool:
    """Outpatient Services are no short cut: whoever goes straight in under MOVE-7 stays for this Move."""
    is_tired = figure.moves + 1 >= state.rules.moves_per_person
    return is_tired or bool(figure.role.one_trip) or goes_straight_in(player, figure, end)


def after_moving(state: ClinicState, player: Player, figure: Figure, end: str) -> Figure:
    moves = state.rules.moves_per_person if is_last_move(state, player, figure, end) else figure.moves + 1
    return Figure(figure.role, end, figure.level, figure.service, moves, figure.busy, figure.has_car)


def safe_ends(state: ClinicState, player: Player, figure: Figure, ends: Collection[str]) -> Collection[str]:
    """MOVE-11: the places after moving to which there is still a way to end the Move.

    Where this is its last move, they must be places where it may stay.
    """
    people = figure.role.counts_as
    if people is None or (player.is_inside(figure) and not is_last_move(state, player, figure, figure.place)):
        # Someone who is inside, and can move again, closes no way.
        return ends
    others, rooms = [other for other in player.people if other.role.counts_as == people], state.pending(Moving).rooms
    others.remove(figure)
    rivals, stays = rooms.choices(state, player, others) if others else [], rooms.stays(state, player, figure)
    if len(rivals) < min(stays.values(), default=0):
        return ends
    can_go_on = all_fit([*rivals, stays])
    return [
        end
        for end in ends
        if (all_fit([*rivals, {end: stays.get(end, 0)}]) if is_last_move(state, player, figure, end) else can_go_on)
    ]


def dead_end_refusal(state: ClinicState, player: Player, figure: Figure, end: str) -> Refusal | None:
    if safe_ends(state, player, figure, [end]):
        return None
    people, rooms = figure.role.counts_as or "", state.pending(Moving).rooms
    others = [other for other in player.people if other.role.counts_as == people]
    if end in rooms.stays(state, player, figure) and any(other.place == end for other in others):
        full = capacity_refusal(state, player, end, people)
        return Refusal(full.rule, f"{full.reason} Nobody there could make way.")
    return Refusal("MOVE-11", f"After that, the {people} could not all end the Move in rooms that can hold them.")


def tired_refusal(state: ClinicState, figure: Figure) -> Refusal | None:
    if figure.moves < state.rules.moves_per_person:
        return None
    return Refusal("MOVE-11", f"The {figure.title} can't move again in this Move.")


def count_time(state: ClinicState, route: Route) -> int:
    """Add a route to the Time of this Move, which is paid when the Move ends. Returns the total so far."""
    step = state.pending(Moving)
    state.amend_step(Moving(step.seat, step.walked + route.time, step.rooms))
    return step.walked + route.time


def path_title(route: Route) -> str:
    return " → ".join(map(place_title, route.path))


class Walk(Trip):
    usage = "move WHO FROM TO"

    def legal(self, state: ClinicState, player: Player) -> list[Move]:
        moves: list[Move] = []
        for (name, start), figure in _movers(state, player).items():
            moves += _trips(self.word, name, start, tuple(self._ends(state, player, figure)))
        return moves

    def _ends(self, state: ClinicState, player: Player, figure: Figure) -> Iterable[str]:
        stays = state.pending(Moving).rooms.stays(state, player, figure)
        if not starts(state, player, figure):
            return safe_ends(state, player, figure, [end for end in stays if goes_straight_in(player, figure, end)])
        return safe_ends(state, player, figure, stays)

    def refusal(self, state: ClinicState, player: Player, name: str, start: str, end: str) -> Refusal | None:
        known_place(player, end)
        figure = mover(player, name, start)
        if figure is None:
            return absence(player, name, start, "MOVE-1")
        return (
            figure.role.one_trip
            or tired_refusal(state, figure)
            or way_refusal(state, player, figure, end)
            or self._end_refusal(state, player, figure, end)
            or dead_end_refusal(state, player, figure, end)
        )

    def _end_refusal(self, state: ClinicState, player: Player, figure: Figure, end: str) -> Refusal | None:
        return state.pending(Moving).rooms.staying_refusal(state, player, figure, end)

    def route(self, state: ClinicState, player: Player, name: str, start: str, end: str) -> Route:
        figure = mover(player, name, start)
        assert figure is not None
        return figure.role.routes(state, player, figure, end)[0]

    def play(self, state: ClinicState, player: Player, name: str, start: str, end: str) -> None:
        figure = mover(player, name, start)
        assert figure is not None
        route = figure.role.routes(state, player, figure, end)[0]
        rule = "MOVE-7" if goes_straight_in(player, figure, end) else _rule_of(state, player, figure, route)
        player.people[player.people.index(figure)] = after_moving(state, player, figure, end)
        wording = "{who} moves the {name}: {path}, for {cost} Time ({total} so far)."
        total = count_time(state, route)
        state.tell(rule, player, wording, name=figure.title, path=path_title(route), cost=route.time, total=total)
        figure.role.has_walked(state, player, route)

    def describe(self, state: ClinicState, player: Player, name: str, start: str, end: str) -> str:
        time = self.route(state, player, name, start, end).time
        return f"Move the {figures_by_name()[name].title} from {place_title(start)} to {end} ({time} Time)"


class Pause(Walk):
    usage = "pause WHO FROM TO"

    def _ends(self, state: ClinicState, player: Player, figure: Figure) -> Iterable[str]:
        if figure.moves + 1 >= state.rules.moves_per_person or not starts(state, player, figure):
            return ()
        ends = state.pending(Moving).rooms.pauses(state, player, figure)
        # Coming in matters, but not where to, as it will move again.
        return ends if player.is_inside(figure) or safe_ends(state, player, figure, ends[:1]) else ()

    def _end_refusal(self, state: ClinicState, player: Player, figure: Figure, end: str) -> Refusal | None:
        if end in state.pending(Moving).rooms.stays(state, player, figure):
            return Refusal("MOVE-1", f'The {figure.title} may stay on {end}: write this as "move".', malformed=True)
        if is_last_move(state, player, figure, end):
            return Refusal("MOVE-11", f"That would be the {figure.title}'s last move, and it can't stay on {end}.")
        return None

    def describe(self, state: ClinicState, player: Player, name: str, start: str, end: str) -> str:
        return super().describe(state, player, name, start, end).replace(" (", " for now (")


class EndMove(Done):
    def refusal(self, state: ClinicState, player: Player) -> Refusal | None:
        staying = player.people[:]
        for orderly in surplus_orderlies(player):
            staying.remove(orderly)
        if refusal := state.pending(Moving).rooms.misplaced(state, player, staying):
            return refusal
        return next(filter(None, (plug.end_of_move_refusal(state, player) for plug in state.expansions)), None)

    def play(self, state: ClinicState, player: Player) -> None:
        walked = state.pending(Moving).walked
        state.finish_step()
        player.people = [figure._replace(moves=0) if figure.moves else figure for figure in player.people]
        time = time_after_triage(state, player, walked)
        if time < walked:
            wording = "{who} ends Move: {walked} Time, less {saved} for triage, puts the disc {time} further."
            state.tell("MOVE-10", player, wording, time=time, walked=walked, saved=walked - time)
        else:
            state.tell("MOVE-1", player, "{who} ends Move, having spent {time} Time.", time=time)
        for orderly in surplus_orderlies(player):
            state.tell("HIRE-5", player, "{who} has more orderlies than supply rooms, so one leaves.")
            leave_the_game(state, player, orderly)


def time_after_triage(state: ClinicState, player: Player, walked: int) -> int:
    """MOVE-10."""
    return max(0, walked - state.rules.triage_discount * len(player.layout.spaces_with(TRIAGE)))


@dataclass(slots=True)
class Moving(Decision):
    verbs = (Walk(), Pause(), EndMove("End Move"))
    walked: int = 0
    """The Time of this Move so far, before triage."""
    rooms: Rooms = field(default_factory=Rooms)

    def prompt(self, state: ClinicState) -> Prompt:
        so_far = f" ({self.walked} Time so far)" if self.walked else ""
        return Prompt("MOVE-1", f"move people, then end Move{so_far}")


def route_of(state: ClinicState, move: Move) -> Route | None:
    """The route of a legal move, if someone walks in it."""
    verb = state.verbs[move.verb]
    return verb.route(state, state.players[state.to_move or ""], *move.args) if isinstance(verb, Trip) else None


def _movers(state: ClinicState, player: Player) -> dict[tuple[str, str], Figure]:
    movers: dict[tuple[str, str], Figure] = {}
    for figure in player.people:
        if figure.moves < state.rules.moves_per_person and not figure.role.one_trip:
            key = player.name_of(figure), figure.place
            if key not in movers or figure.moves < movers[key].moves:
                movers[key] = figure
    return movers


@lru_cache(maxsize=4096)
def _trips(verb: str, name: str, start: str, ends: tuple[str, ...]) -> list[Move]:
    return [move_of(verb, name, start, end) for end in ends if end != start]


def _rule_of(state: ClinicState, player: Player, figure: Figure, route: Route) -> str:
    """The rule that best explains a route's Time."""
    edges = sum(place in player.layout.walkable for place in route.path[1:])
    if route.time < edges * state.rules.time_per_step:
        return "MOVE-6"
    return "MOVE-2" if player.is_inside(figure) else "MOVE-5"

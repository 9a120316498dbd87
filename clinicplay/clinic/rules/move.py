"""The Move step. `move` takes someone where they may stay; `pause` takes them anywhere else, to move on later."""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import Any

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.grid import place_title
from clinicplay.clinic.model.people import Figure, Route, figures_by_name
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.revisable import revisable
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Decision, Do, Done, Verb
from clinicplay.clinic.model.tiles import TRIAGE
from clinicplay.clinic.rules.capacity import Rooms
from clinicplay.clinic.rules.dead_ends import dead_end_refusal, out_of_place_refusal, surplus_orderlies
from clinicplay.clinic.rules.move_lists import legal_walks
from clinicplay.clinic.rules.parking import leave
from clinicplay.clinic.rules.routes import (
    door_title,
    goes_straight_in,
    later_door,
    quicker_closed_door,
    routes_to,
    way_refusal,
)
from clinicplay.clinic.rules.trips import after_moving, as_ruled, is_last_move, mover, rooted_refusal
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.provenance import Provenance
from clinicplay.core.state import Prompt


class Trip(Verb):
    """A verb in which someone walks. Its words begin `WHO FROM TO` where it has them, and boards draw its `route`."""

    def route(self, state: ClinicState, player: Player, *words: Any, **_: Any) -> Route:
        raise NotImplementedError

    def trip_refusal(self, state: ClinicState, player: Player, figure: Figure, end: str) -> Refusal | None:
        """In Move: why a figure can't walk to a module and stay there."""
        rooms = state.pending(Moving).rooms
        refusal = (
            rooted_refusal(state, player, figure)
            or way_refusal(state, player, figure, end)
            or rooms.staying_refusal(state, player, figure, end)
            or dead_end_refusal(state, player, rooms, figure, end)
        )
        return refusal and as_ruled(state, player, figure, end, refusal)

    def walk(self, state: ClinicState, player: Player, figure: Figure, route: Route, rule: str, wording: str) -> Figure:
        """In Move: take a figure along a route, as one of its moves, and return it as it stands at the end.

        The wording may name `{who}`, `{name}`, `{path}`, `{cost}`, `{ordinary}` and `{total}`.
        """
        ruling, door = route_ruling(state, player, figure, route), later_door(player, figure, route)
        moved = player.people[player.people.index(figure)] = after_moving(state, player, figure, route.path[-1])
        state.announce(
            rule,
            player,
            wording,
            mark="ruling" if door else None,
            under=ruling,
            cost=route.time,
            total=self.spend(state, route.time),
            name=figure.title,
            path=route.title,
            ordinary=route.ordinary_time,
        )
        if door:
            wording = "The {name} was not hired onto any one way in, and so may use {door}."
            state.announce("HIRE-4", player, wording, mark="ruling", name=figure.title, door=door_title(player, door))
        report_closed_door(state, player, figure, route)
        return self.report_walk(state, player, moved, route)

    def report_walk(self, state: ClinicState, player: Player, moved: Figure, route: Route) -> Figure:
        """Tell the expansions of a walk that `walk` didn't make."""
        index = player.people.index(moved)
        for expansion in state.expansions.using[Expansion.walked]:
            expansion.walked(state, player, player.people[index], route)
        return player.people[index]

    def spend(self, state: ClinicState, time: int) -> int:
        """Add to the Time of this Move, which is paid when it ends (MOVE-10). Returns the total so far."""
        step = state.pending(Moving)
        state.amend_step(Moving(step.seat, step.walked + time, step.rooms, step.triage_ruling))
        return step.walked + time


class Walk(Trip):
    usage = "move WHO FROM TO"

    def legal(self, state: ClinicState, player: Player) -> list[Move]:
        return legal_walks(state, player, state.pending(Moving).rooms).to_stay

    def refusal(self, state: ClinicState, player: Player, name: str, start: str, end: str) -> Refusal | None:
        player.known_place(end)
        figure = mover(state, player, name, start, end)
        if figure is None:
            return player.absence(name, start, "MOVE-1")
        return figure.role.one_trip or self.trip_refusal(state, player, figure, end)

    def route(self, state: ClinicState, player: Player, name: str, start: str, end: str) -> Route:
        figure = mover(state, player, name, start, end)
        assert figure is not None
        return routes_to(state, player, figure, end)[0]

    def play(self, state: ClinicState, player: Player, name: str, start: str, end: str) -> None:
        figure = mover(state, player, name, start, end)
        assert figure is not None
        route = routes_to(state, player, figure, end)[0]
        wording = "{who} moves the {name}: {path}, for {cost} Time ({total} so far)."
        self.walk(state, player, figure, route, _rule_of(state, player, figure, route), wording)

    def describe(self, state: ClinicState, player: Player, name: str, start: str, end: str) -> str:
        time = self.route(state, player, name, start, end).time
        return f"Move the {figures_by_name()[name].title} from {place_title(start)} to {end} ({time} Time)"


class Pause(Walk):
    usage = "pause WHO FROM TO"

    def legal(self, state: ClinicState, player: Player) -> list[Move]:
        return legal_walks(state, player, state.pending(Moving).rooms).to_pause

    def trip_refusal(self, state: ClinicState, player: Player, figure: Figure, end: str) -> Refusal | None:
        rooms = state.pending(Moving).rooms
        if refusal := rooted_refusal(state, player, figure) or way_refusal(state, player, figure, end):
            return refusal
        if end in rooms.stays(state, player, figure):
            return Refusal("MOVE-1", f'The {figure.title} may stay on {end}: write this as "move".', malformed=True)
        if is_last_move(state, player, figure, end):
            return Refusal("MOVE-11", f"That would be the {figure.title}'s last move, and it can't stay on {end}.")
        return dead_end_refusal(state, player, rooms, figure, end)

    def describe(self, state: ClinicState, player: Player, name: str, start: str, end: str) -> str:
        return super().describe(state, player, name, start, end).replace(" (", " for now (")


class EndMove(Done):
    def refusal(self, state: ClinicState, player: Player) -> Refusal | None:
        return ending_refusal(state, player)

    def play(self, state: ClinicState, player: Player) -> None:
        step = state.pending(Moving)
        walked = step.walked
        state.finish_step()
        state.then(*state.hooks(Expansion.move_ends, player.seat))
        player.people = [_rested(figure) if figure.moves else figure for figure in player.people]
        time = time_after_triage(state, player, walked)
        if time < walked:
            wording = "{who} ends Move: {walked} Time, less {saved} for triage, puts the disc {time} further."
            saved = walked - time
            mark: Provenance | None = "ruling" if saved > state.rules.triage_discount else None
            state.adjust(
                "MOVE-10", player, wording, time=time, mark=mark, under=step.triage_ruling, walked=walked, saved=saved
            )
        else:
            state.adjust("MOVE-1", player, "{who} ends Move, having spent {time} Time.", time=time)
        for orderly in surplus_orderlies(state, player):
            state.announce("HIRE-5", player, "{who} has no place for an orderly, who leaves.", mark="reported")
            leave(state, player, orderly)


@lru_cache(maxsize=4096)
def _rested(figure: Figure) -> Figure:
    return figure._replace(moves=0)


@revisable
def ending_refusal(state: ClinicState, player: Player) -> Refusal | None:
    """MOVE-8, MOVE-9: Move ends with everyone in a place of their own."""
    return out_of_place_refusal(state, player, state.pending(Moving).rooms)


def time_after_triage(state: ClinicState, player: Player, walked: int) -> int:
    """MOVE-10."""
    return max(0, walked - state.rules.triage_discount * len(player.layout.spaces_with(TRIAGE)))


@dataclass(slots=True)
class Moving(Decision):
    """A player's Move."""

    verbs = (Walk(), Pause(), EndMove("End Move"))
    walked: int = 0
    """The Time of this Move so far, before triage."""
    rooms: Rooms = field(default_factory=Rooms)
    triage_ruling: str = field(default="", repr=False)
    """Set if some of that Time is no walking: the ruling by which triage counts against it too."""

    def prompt(self, state: ClinicState) -> Prompt:
        so_far = f" ({self.walked} Time so far)" if self.walked else ""
        return Prompt("MOVE-1", f"move people, then end Move{so_far}")


def begin_move(state: ClinicState, seat: str) -> None:
    state.then(*state.hooks(Expansion.move_begins, seat), Do(_move_people, seat))


def _move_people(state: ClinicState, seat: str) -> None:
    """The decision is made only now, so that its `Rooms` are those of the clinic as it stands."""
    state.then(Moving(seat, 0, Rooms.of(state, state.players[seat])))


def is_under_way(state: ClinicState, seat: str) -> bool:
    """Whether a seat is between the start of its Move and the end of the table's Patient Care."""
    if state.phase != "Move":
        return state.phase == "Patient Care"
    for step in state.agenda:
        if isinstance(step, Do) and step.action in (begin_move, _move_people) and step.arguments == (seat,):
            break
        if isinstance(step, Moving) and step.seat == seat and not step.walked:
            break
    else:
        return True
    return any(figure.moves for figure in state.players[seat].people)


def route_ruling(state: ClinicState, player: Player, figure: Figure, route: Route) -> str:
    """The ruling of an expansion that decides a walk in Move, if one does."""
    for expansion in state.expansions.using[Expansion.route_ruling]:
        if ruling := expansion.route_ruling(state, player, figure, route):
            return ruling
    return ""


def report_closed_door(state: ClinicState, player: Player, figure: Figure, route: Route) -> None:
    """Say why someone has come in the long way."""
    if door := quicker_closed_door(state, player, figure, route):
        wording = "The {name} was already waiting when {door} was built, and so can't come in by it."
        state.announce(figure.role.waiting_rule, player, wording, name=figure.title, door=door_title(player, door))


def route_of(state: ClinicState, move: Move) -> Route | None:
    """The route of a legal move, if someone walks in it."""
    verb = state.verbs[move.verb]
    return verb.route(state, state.players[state.to_move or ""], *move.args) if isinstance(verb, Trip) else None


def _rule_of(state: ClinicState, player: Player, figure: Figure, route: Route) -> str:
    """The rule that best explains a route's Time."""
    if goes_straight_in(player, figure, route.path[-1]):
        return "MOVE-7"
    stops = player.layout.conveyors
    for start, end in pairwise(route.path) if stops else ():
        if start in stops and end in stops:
            return "MOVE-6"
    return "MOVE-2" if player.is_inside(figure) else "MOVE-5"

"""A moment of a game of Clinic: the main board, the players, and the steps still to be played."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random
from typing import Any, Self, TypeVar

import networkx as nx

from clinicplay.clinic.model.expansion import Expansion, in_play
from clinicplay.clinic.model.graph import Pace, Ways
from clinicplay.clinic.model.grid import SERVICES, grid_of
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.people import Figure, figures_by_name
from clinicplay.clinic.model.player import HasParts, Player
from clinicplay.clinic.model.revisable import revisable
from clinicplay.clinic.model.steps import Decision, Draw, Hook, Step, Verb, move_of
from clinicplay.clinic.model.walkways import graph_of
from clinicplay.clinic.settings.base import BaseRules
from clinicplay.core.chance import Chance
from clinicplay.core.events import NOTHING, Event
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.provenance import Provenance
from clinicplay.core.seats import CHANCE
from clinicplay.core.state import REVISION, Prompt, State
from clinicplay.core.watched import UnknownWord
from clinicplay.core.words import listed, quoted, suggestion, unknown

ACTIONS = ("build", "hire", "admit")
HIDDEN = "hidden"
_WITHOUT_A_FLOOR = ("Setup", "Final scoring")
Pending = TypeVar("Pending", bound=Step)


class ClinicState(State, HasParts):
    """Only the players and the agenda are changed in place. Everything else is replaced, so copies can share it."""

    rules: BaseRules

    def __init__(
        self,
        rules: BaseRules,
        expansions: Sequence[Expansion],
        board: str | Sequence[str],
        seats: int,
        table_size: int,
        revision: int = REVISION,
    ) -> None:
        self.rules = rules.including_only(*(expansion.settings for expansion in expansions))
        self.expansions = in_play(tuple(expansions))
        self.revision = revision
        self.goal: str | None = None
        """A solo player's goal (SCORE-8)."""
        self.table_size = table_size
        """The player count that the game is set up for. A position is played on by one seat, whatever this is."""
        self.services = SERVICES[: rules.services_in_play[table_size - 1]]
        self.seats = self.turn_order = tuple(f"p{number}" for number in range(1, seats + 1))
        boards = [board] * seats if isinstance(board, str) else board
        self.players = {
            seat: Player(seat, Layout(grid_of(side), {}, revision=revision))
            for seat, side in zip(self.seats, boards, strict=True)
        }
        self.round = self.action = 0
        self.phase = "Setup"
        self.to_move = None
        self.agenda: list[Step] = []
        """The steps to come, the next one last."""
        self.queues: dict[str, tuple[str, ...]] = dict.fromkeys(self.services, ())
        """The Notepad, top row first. Each queue begins at its front, which is the rightmost space."""
        self.patient_bag: dict[str, int] = {}
        self.doctor_bag: dict[str, int] = {}
        self.university: tuple[Figure | None, ...] = (None,) * len(rules.university_prices(table_size))
        """The doctor on each slot, dearest first."""
        self.nurses = self.orderlies = 0
        self.stacks: dict[str, int] = {}
        """The modules left for sale, and what expansions bring to build."""
        self.sold: tuple[str, ...] = ()
        """The modules sold this round."""
        self.bonus_tiles: tuple[str, ...] = ()
        self.out_of_game: dict[str, int] = {}
        """How many pieces of each sort have left for good."""
        self.draws: dict[str, int] = {}
        self.won_by: tuple[str, ...] = ()
        self.parts = {}
        self.log: list[Event] = []
        """Where events go while a move is played."""

    # For the steps

    def announce(
        self,
        rule: str,
        player: Player | None,
        wording: str,
        *,
        mark: Provenance | None = None,
        under: str = "",
        **facts: object,
    ) -> None:
        """Log an event. The wording may name `{who}` and any of the facts in braces.

        `under` names the ruling that decided it, if one did. The event then cites that.
        """
        event = Event(rule, player.seat if player else None, wording, facts, NOTHING, None, False, mark)
        self.log.append(event.under(under) if under else event)

    def adjust(
        self,
        rule: str,
        player: Player,
        wording: str,
        *,
        money: int = 0,
        time: int = 0,
        popularity: int = 0,
        mark: Provenance | None = None,
        under: str = "",
        **facts: object,
    ) -> None:
        """Add to a player's money, Time or Popularity, and log why. The wording may name each, without its sign."""
        passes_zero = popularity < 0 and -popularity > player.popularity and self.phase not in _WITHOUT_A_FLOOR
        if passes_zero and not self.rules.popularity_below_zero:
            popularity = -max(0, player.popularity)  # POP-2
        facts["money"], facts["time"], facts["popularity"] = abs(money), time, abs(popularity)
        changes = {"money": money} if money else {}
        player.money += money
        if popularity:
            changes["popularity"] = popularity
            player.popularity += popularity
            player.scored_at = max([other.scored_at for other in self.players.values()]) + 1
        if time:
            changes["time"] = time
            player.time += time
        event = Event(rule, player.seat, wording, facts, changes or NOTHING, None, False, mark)
        self.log.append(event.under(under) if under else event)
        if passes_zero:
            outcome = "falls below 0" if self.rules.popularity_below_zero else "falls no further than 0"
            self.announce("POP-2", player, "{who}'s Popularity " + outcome + ".")
        if popularity:
            report_popularity(self, player)
        for expansion in self.expansions.using[Expansion.time_passed] if time else ():
            self.then(*expansion.time_passed(self, player, player.time - time) or ())

    def earn(
        self, rule: str, player: Player, wording: str, money: int, mark: Provenance | None = None, **facts: Any
    ) -> None:
        """Add to this round's income, which can buy Popularity, and log why."""
        player.income += money
        self.adjust(rule, player, wording, money=money, mark=mark, **facts)

    def hooks(self, hook: Callable[..., Any], seat: str | None = None) -> list[Step]:
        """A step for each expansion that overrides this hook of `Expansion`."""
        using = self.expansions.using[hook]
        return [Hook(getattr(expansion, hook.__name__), seat) for expansion in using] if using else []

    def then(self, *steps: Step) -> None:
        """Play these next, in order, before whatever was waiting."""
        self.agenda.extend(steps[::-1])

    def pending(self, kind: type[Pending]) -> Pending:
        """The decision that is being played."""
        step = self.agenda[-1]
        assert isinstance(step, kind)
        return step

    def amend_step(self, step: Step) -> None:
        """Go on with this in place of the decision that is being played."""
        self.agenda[-1] = step

    def finish_step(self) -> None:
        """End the decision that is being played. Call it before `then`."""
        self.agenda.pop()

    def discard(self, piece: str) -> None:
        self.out_of_game = added(self.out_of_game, piece)

    def has_room(self, service: str) -> bool:
        """Whether a queue of the Notepad has an empty space."""
        return len(self.queues[service]) < self.rules.queue_length

    def set_queue(self, service: str, queue: Sequence[str]) -> None:
        self.queues = {**self.queues, service: tuple(queue)}

    def queue_ruling(self, service: str, *, from_the_front: bool) -> str:
        """The ruling that decides whom `return_to_bag` takes, if the patient at that end can't be sent back."""
        queue = self.queues[service]
        return figures_by_name()[queue[0 if from_the_front else -1]].role.queue_ruling if queue else ""

    def return_to_bag(self, service: str, *, from_the_front: bool) -> str | None:
        """Send back the first, or the last, patient of a queue who can be sent back, and close the gap."""
        queue = list(self.queues[service])
        leavers = [index for index, piece in enumerate(queue) if figures_by_name()[piece].role.leaves_queue]
        if not leavers:
            return None
        piece = queue.pop(leavers[0 if from_the_front else -1])
        self.set_queue(service, queue)
        self.patient_bag = added(self.patient_bag, piece)
        return piece

    def barred(self, player: Player, figure: Figure) -> dict[str, Refusal]:
        """The spaces that expansions keep a figure out of, each with the reason."""
        barring = self.expansions.using[Expansion.barred]
        if not barring:
            return {}
        return {space: why for each in barring for space, why in each.barred(self, player, figure).items()}

    def ways(self, player: Player, figure: Figure | None = None) -> Ways:
        """A clinic's ways with the Time that they take in this game; for a figure, without those barred to it."""
        delaying = self.expansions.using[Expansion.delays]
        delays = tuple(delay for each in delaying for delay in each.delays(self, player).items()) if delaying else ()
        barred = tuple(sorted(self.barred(player, figure))) if figure and self.expansions.unsettle_move else ()
        return player.layout.ways.at(_pace(self.rules.time_per_step, self.rules.rides_enter_stops, delays, barred))

    def in_turn_order(self) -> list[Player]:
        return [self.players[seat] for seat in self.turn_order]

    def run_on(self) -> None:
        """Play the steps that need no decision and no draw."""
        agenda = self.agenda
        while agenda:
            step = agenda[-1]
            if step.waits(self):
                self.to_move = step.seat if isinstance(step, Decision) else CHANCE
                break
            agenda.pop().run(self)
        else:
            self.to_move = None
        self.log = []

    # The state protocol

    @property
    def step(self) -> Step | None:
        return self.agenda[-1] if self.agenda else None

    @property
    def verbs(self) -> dict[str, Verb]:
        """The kinds of move of the pending decision."""
        return self.expansions.verbs_of(type(self.agenda[-1]) if self.agenda else Step)

    def legal_moves(self) -> Sequence[Move]:
        if self.to_move is None:
            return []
        if self.to_move == CHANCE:
            return self.chance().outcomes
        player = self.players[self.to_move]
        moves: list[Move] = []
        for verb in self.expansions.verbs_of(type(self.agenda[-1])).values():
            moves += verb.legal(self, player)
        return moves

    def refusal(self, move: Move) -> Refusal | None:
        if self.to_move is None:
            return Refusal("TURN-1", "The game is over.")
        rule, task = self.prompt()
        verb = self.verbs.get(move.verb)
        if verb is None:
            if move in self.legal_moves():
                return None
            if self.to_move == CHANCE and move.verb == "draw":
                return Refusal(rule, f"That can't be drawn. Choose {listed(self.legal_moves(), 'or')}.")
            if move.verb in Verb.known or move.verb == "draw":
                return Refusal(rule, f"Not now: the next step is to {task}.")
            nearest = suggestion(move.verb, self.verbs or ["draw"])
            return Refusal(rule, f"There is no move {quoted(move.verb)}. {nearest}", malformed=True)
        if not verb.fits(move.args):
            return Refusal(rule, f'Write this move as "{verb.usage}".', malformed=True)
        player = self.players[self.to_move]
        try:
            refusal = verb.refusal(self, player, *move.args)
        except UnknownWord as error:
            return Refusal(rule, str(error), malformed=True)
        if refusal is None and move not in (legal := verb.legal(self, player)):
            nearest = suggestion(str(move), [str(m) for m in legal if sorted(m) == sorted(move)] or map(str, legal))
            return Refusal(rule, f"No move is written {quoted(move)}. {nearest}".strip(), malformed=True)
        return house.marked(refusal) if refusal and (house := self.rules.house_rules) else refusal

    def apply(self, move: Move, log: list[Event]) -> None:
        self.log, logged = log, len(log)
        step = self.agenda[-1]
        if isinstance(step, Decision):
            self.expansions.verbs_of(type(step))[move[0]].play(self, self.players[step.seat], *move[1:])
        else:
            assert isinstance(step, Draw)
            self.finish_step()
            self.draws = added(self.draws, step.source)
            step.take(self, move[1])
        self.run_on()
        if house := self.rules.house_rules:
            house.mark_events(log, logged)

    def chance(self) -> Chance:
        step = self.pending(Draw)
        outcomes, weights = [], []
        for piece, left in step.bag(self).items():
            if left:
                outcomes.append(move_of("draw", piece))
                weights.append(left)
        return Chance(step.source, self.draws.get(step.source, 0), outcomes, weights)

    def prompt(self) -> Prompt:
        step = self.step
        return step.prompt(self) if isinstance(step, Decision | Draw) else Prompt("SCORE-7", "look at the final scores")

    def describe(self, move: Move) -> str:
        if self.to_move not in self.players:
            return self.pending(Draw).describe(self, move[1])
        return self.verbs[move.verb].describe(self, self.players[self.to_move], *move.args)

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin.players = {seat: player.copy() for seat, player in self.players.items()}
        twin.agenda = self.agenda[:]
        twin.log = []
        return twin

    def masked(self, seat: str | None) -> Self:
        twin = self.copy()
        for player in twin.players.values():
            if player.choice and player.seat != seat:
                player.choice = HIDDEN
        return twin

    def resampled(self, rng: Random) -> Self:
        twin = self.copy()
        for player in twin.players.values():
            if player.choice == HIDDEN:
                player.choice = rng.choice(self.actions_left(player))
        return twin

    def actions_left(self, player: Player) -> list[str]:
        """TURN-3: no action more than twice a round."""
        return [*_actions_left(player.actions, self.rules.same_action_limit)]

    def snapshot(self) -> dict[str, Any]:
        return vars(self) | {
            "rules": self.rules.differences(),
            "expansions": repr(self.expansions),
            "players": [player.snapshot() for player in self.players.values()],
            "university": repr(self.university),
            "agenda": repr(self.agenda),
            "parts": repr(list(self.parts.values())),
        }

    def scores(self) -> dict[str, int]:
        return {seat: player.popularity for seat, player in self.players.items()}

    def winners(self) -> list[str]:
        return list(self.won_by)

    def graph(self, seat: str = "p1", *, outside: bool = False) -> "nx.DiGraph[str]":
        """The places of one clinic that people can walk between, as a graph of your own. Each edge has its `time`.

        Each node has its `tile`, or ""; `x`, `y` and `floor`; its `people`, as one text; and their `headcount`.
        `outside` adds the node where every route starts.
        """
        if seat not in self.players:
            raise unknown("seat", seat, self.players)
        return graph_of(self.players[seat], self.ways(self.players[seat]), outside)

    def plays(self, expansion: str) -> bool:
        return any(each.name == expansion for each in self.expansions)


@lru_cache(maxsize=256)
def _pace(*parts: Any) -> Pace:
    return Pace(*parts)


@lru_cache(maxsize=256)
def _actions_left(taken: tuple[str, ...], limit: int) -> tuple[str, ...]:
    return tuple(action for action in ACTIONS if taken.count(action) < limit)


def added(counts: dict[str, int], piece: str, number: int = 1) -> dict[str, int]:
    return {**counts, piece: counts.get(piece, 0) + number}


@revisable
def report_popularity(state: ClinicState, player: Player) -> None:
    for expansion in state.expansions.using[Expansion.popularity_changed]:
        expansion.popularity_changed(state, player)

"""A moment of a game of Clinic: the main board, the players, and the steps still to be played."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import Any, Self, TypeVar

import networkx as nx

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.grid import SERVICES, grid_of, place_name
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.player import HasParts, Player
from clinicplay.clinic.model.steps import Decision, Draw, Step, UnknownWord, Verb
from clinicplay.clinic.settings.base import BaseRules
from clinicplay.core.chance import Chance
from clinicplay.core.events import NOTHING, Event
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.seats import CHANCE
from clinicplay.core.state import Prompt, State
from clinicplay.core.words import listed, quoted, suggestion, unknown

ACTIONS = ("build", "hire", "admit")
HIDDEN = "hidden"
Pending = TypeVar("Pending", bound=Step)


class ClinicState(State, HasParts):
    """Only the players and the agenda are changed in place. Everything else is replaced, so copies can share it."""

    def __init__(
        self, rules: BaseRules, expansions: tuple[Expansion, ...], board: str, seats: int, table_size: int
    ) -> None:
        self.rules = rules
        self.expansions = expansions
        self.table_size = table_size
        """The player count that the game is set up for. A position is played on by one seat, whatever this is."""
        self.services = SERVICES[: rules.services_in_play[table_size - 1]]
        self.seats = self.turn_order = tuple(f"p{number}" for number in range(1, seats + 1))
        self.players = {seat: Player(seat, Layout(grid_of(board), {})) for seat in self.seats}
        self.round = self.action = 0
        self.phase = "Setup"
        self.to_move = None
        self.agenda: list[Step] = []
        """The steps to come, the next one last."""
        self.queues: dict[str, tuple[str, ...]] = dict.fromkeys(self.services, ())
        """The Notepad, top row first. Each queue begins at its front, which is the rightmost space."""
        self.patient_bag: dict[str, int] = {}
        self.doctor_bag: dict[str, int] = {}
        self.university: tuple[int, ...] = (0,) * len(rules.university_prices(table_size))
        """The level of the doctor on each slot, dearest first; 0 for a gap."""
        self.nurses = self.orderlies = 0
        self.stacks: dict[str, int] = {}
        """The modules left for sale."""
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

    def tell(
        self,
        rule: str,
        player: Player | None,
        wording: str,
        *,
        money: int = 0,
        time: int = 0,
        popularity: int = 0,
        **facts: object,
    ) -> None:
        """Log an event, and make its changes. The wording may use them, without their sign."""
        if player is None:
            self.log.append(Event(rule, None, wording, facts))
            return
        facts["money"], facts["time"], facts["popularity"] = abs(money), time, abs(popularity)
        changes = {"money": money} if money else {}
        player.money += money
        if popularity:
            changes["popularity"] = popularity
            player.popularity += popularity
            player.scored_at = max(other.scored_at for other in self.players.values()) + 1
        if time:
            changes["time"] = time
            player.time += time
            self.then(
                *(step for plug in self.expansions for step in plug.time_passed(self, player, player.time - time))
            )
        self.log.append(Event(rule, player.seat, wording, facts, changes or NOTHING))

    def then(self, *steps: Step) -> None:
        """Play these next, in order, before whatever was waiting."""
        self.agenda.extend(steps[::-1])

    def pending(self, kind: type[Pending]) -> Pending:
        step = self.agenda[-1]
        assert isinstance(step, kind)
        return step

    def amend_step(self, step: Step) -> None:
        self.agenda[-1] = step

    def finish_step(self) -> None:
        self.agenda.pop()

    def discard(self, piece: str) -> None:
        self.out_of_game = added(self.out_of_game, piece)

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
        kind: type = type(self.agenda[-1]) if self.agenda else Step
        return _verbs_of(kind, self.expansions)

    def legal_moves(self) -> Sequence[Move]:
        if self.to_move is None:
            return []
        if self.to_move == CHANCE:
            return self.chance().outcomes
        player = self.players[self.to_move]
        moves: list[Move] = []
        for verb in self.verbs.values():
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
        return refusal

    def apply(self, move: Move, log: list[Event]) -> None:
        self.log = log
        step = self.agenda[-1]
        if isinstance(step, Decision):
            self.verbs[move[0]].play(self, self.players[step.seat], *move[1:])
        else:
            assert isinstance(step, Draw)
            self.finish_step()
            self.draws = added(self.draws, step.source)
            step.take(self, move[1])
        self.run_on()

    def chance(self) -> Chance:
        step = self.pending(Draw)
        bag = {piece: left for piece, left in step.bag(self).items() if left}
        outcomes = [Move(("draw", piece)) for piece in bag]
        return Chance(step.source, self.draws.get(step.source, 0), outcomes, list(bag.values()))

    def prompt(self) -> Prompt:
        step = self.step
        return step.prompt(self) if isinstance(step, Decision | Draw) else Prompt("SCORE-7", "look at the final scores")

    def describe(self, move: Move) -> str:
        if self.to_move not in self.players:
            return "Draw: " + move[1].replace("-", " ")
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
        return [action for action in ACTIONS if player.actions.count(action) < self.rules.same_action_limit]

    def snapshot(self) -> dict[str, Any]:
        return vars(self) | {
            "rules": self.rules.differences(),
            "expansions": repr(self.expansions),
            "players": [player.snapshot() for player in self.players.values()],
            "agenda": repr(self.agenda),
            "parts": repr(list(self.parts.values())),
        }

    def scores(self) -> dict[str, int]:
        return {seat: player.popularity for seat, player in self.players.items()}

    def winners(self) -> list[str]:
        return list(self.won_by)

    def graph(self, seat: str = "p1") -> "nx.DiGraph[str]":
        """The places of one clinic that people can walk between. Each node has its `tile`, and each edge its `time`."""
        if seat not in self.players:
            raise unknown("seat", seat, self.players)
        layout = self.players[seat].layout
        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_nodes_from((place_name(node), {"tile": layout.tiles.get(node)}) for node in layout.ways.graph)
        for start, end, edge in layout.ways.graph.edges(data=True):
            graph.add_edge(place_name(start), place_name(end), time=edge["steps"] * self.rules.time_per_step)
        return graph

    def plays(self, expansion: str) -> bool:
        return any(plug.name == expansion for plug in self.expansions)


def added(counts: dict[str, int], piece: str, number: int = 1) -> dict[str, int]:
    return {**counts, piece: counts.get(piece, 0) + number}


@lru_cache(maxsize=1024)
def _verbs_of(decision: type[Step], expansions: Iterable[Expansion]) -> dict[str, Verb]:
    if not issubclass(decision, Decision):
        return {}
    extra = [verb for plug in expansions for kind, verb in plug.verbs if kind is decision]
    # `done` is listed last.
    return {verb.word: verb for verb in sorted([*decision.verbs, *extra], key=lambda verb: verb.word == "done")}

"""What the two games' states share: two sides, the step that one of them is at, and the stages to come."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partial
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from clinicplay.core.chance import Chance
from clinicplay.core.events import Event
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.provenance import Provenance
from clinicplay.core.seats import CHANCE, seat_title
from clinicplay.core.state import Prompt, State
from clinicplay.core.words import capitalised, listed, quoted, suggestion
from clinicplay.sabbath.cards import DOCTOR, SABBATH, Card, CardList
from clinicplay.sabbath.settings import CombatRules
from clinicplay.sabbath.side import Side, ids_of

Log = list[Event]
Stage = Callable[[Any, Log], None]
"""One part of a turn. It is over when it returns, unless it has asked for a step: that calls `go_on` in the end."""
Played = TypeVar("Played", bound="Duel")

UNTIMELY = {
    "draw": Refusal("SD-7", "No card is to be drawn now."),
    "roll": Refusal("SD-11", "No die is to be rolled now."),
    "discard": Refusal("SD-8", "A hand is cut down only when it is over the limit."),
    "use": Refusal("SD-A10", "Abilities are used after the draw and before the dice."),
    "ready": Refusal("SD-A10", "This is not the moment for abilities."),
    "pay": Refusal("SD-16", "Only a winner who still owes damage pays with cards."),
}


class Tally(NamedTuple):
    """How one side's score was made."""

    score: int
    dice: tuple[int, ...]
    laid: tuple[Card, ...]


class Result(NamedTuple):
    turn: int
    winner: str | None
    doctor: Tally
    sabbath: Tally


class DuelStep(Generic[Played]):
    """One kind of decision or chance step. Its `moves` alone say what is legal; `why_not` only explains."""

    name: ClassVar[str]
    rule: ClassVar[str]
    forms: ClassVar[tuple[str, ...]]
    """The notation of its moves, such as `lay CARD`."""
    is_chance: ClassVar[bool] = False

    def task(self, state: Played) -> str:
        raise NotImplementedError

    def moves(self, state: Played) -> Sequence[Move]:
        raise NotImplementedError

    def chance(self, state: Played) -> Chance:
        raise ValueError("No roll or draw is pending.")

    def play(self, state: Played, move: Move, log: Log) -> None:
        raise NotImplementedError

    def describe(self, state: Played, move: Move) -> str:
        return capitalised(str(move))

    def why_not(self, state: Played, move: Move) -> Refusal | None:
        """The reason against an illegal move that has one of the step's verbs. None if it is just badly written."""
        return None


@lru_cache(maxsize=2048)
def _roll_of(seat: str, die: str, turn: int, sides: int) -> Chance:
    return Chance(f"{seat} {die}", turn, faces_of(sides))


class DieStep(DuelStep[Played]):
    forms = ("roll NUMBER",)
    is_chance = True
    die: ClassVar[str]

    def moves(self, state: Played) -> Sequence[Move]:
        return state.faces

    def chance(self, state: Played) -> Chance:
        # Luck is keyed by turn, so that one more roll under other rules doesn't shift all the later ones.
        return _roll_of(state.actor.seat, self.die, state.round, len(state.faces))

    def why_not(self, state: Played, move: Move) -> Refusal | None:
        if len(move) != 2 or not move[1].isdecimal():
            return None
        hint = f" A face marked 0 is {state.rules.die_sides}." if move[1] == "0" else ""
        return Refusal(self.rule, f"The die shows 1 to {state.rules.die_sides}.{hint}")


class _Over(DuelStep["Duel"]):
    name = "over"

    def moves(self, state: "Duel") -> Sequence[Move]:
        return ()


OVER = _Over()


@cache
def enter(phase: str) -> Stage:
    return partial(_enter, phase)


def _enter(phase: str, state: "Duel", log: Log) -> None:
    state.phase = phase


@cache
def faces_of(sides: int) -> tuple[Move, ...]:
    return tuple(Move(("roll", str(face))) for face in range(1, sides + 1))


@cache
def _usual_power(rules: type[CombatRules], seat: str) -> int:
    return int(rules.settings()[f"{seat}_power"].default)


class Duel(State):
    """Each game's `turn.py` lays its turn out in stages. Those of drawing, abilities and combat are shared."""

    rules: CombatRules
    seats = (DOCTOR, SABBATH)
    draw_rule: ClassVar[str]
    win_rule: ClassVar[str]
    tie_rule: ClassVar[str]
    end_rule: ClassVar[str]
    deck_ruling: ClassVar[str]
    """The ruling that decides what Sabbath's deck holds."""
    reshuffle_ruling: ClassVar[str] = ""
    ability_ruling: ClassVar[str] = ""
    damage_ruling: ClassVar[str] = ""
    """The rulings by which Eye Spy takes these over from the card game."""
    untimely: ClassVar[Mapping[str, Refusal]]
    """Why each of the game's verbs is refused at the other steps."""

    def __init__(self, rules: CombatRules, cards: CardList, decks: Mapping[str, tuple[Card, ...]]) -> None:
        self.rules = rules
        self.cards = cards.cards
        self.faces = faces_of(rules.die_sides)
        leaders = cards.leaders
        self.doctor = Side(leaders[DOCTOR], rules.leader_power(leaders[DOCTOR]), decks[DOCTOR])
        self.sabbath = Side(leaders[SABBATH], rules.leader_power(leaders[SABBATH]), decks[SABBATH])
        self.round = 0
        self.step: DuelStep[Any] = OVER
        self.agenda: tuple[Stage, ...] = ()
        """The stages to come, the next one first."""
        self.actor = self.doctor
        """The side that decides, or for which a die is rolled or a card drawn."""
        self.left = 0
        """What the step has still to do: cards to draw or see, or damage to pay."""
        self.drawing = 0
        """How many cards the latest draw or look takes from the pool."""
        self.last: Result | None = None
        """The latest challenge or fight that was settled."""
        self.winner: str | None = None

    def begin_turn(self) -> None:
        self.round += 1
        for side in (self.doctor, self.sabbath):
            side.dice = side.used = ()
            side.added = side.rolls = 0

    def then(self, *stages: Stage) -> None:
        """Play these next, in order, before whatever was waiting."""
        self.agenda = stages + self.agenda

    def go_on(self, log: Log) -> None:
        """The pending step is over: play the stages to come, until one asks for a step or ends the game."""
        self.step = OVER
        while self.step is OVER and self.agenda:
            stage, self.agenda = self.agenda[0], self.agenda[1:]
            stage(self, log)

    def side(self, seat: str) -> Side:
        return self.doctor if seat == DOCTOR else self.sabbath

    def rival(self, side: Side) -> Side:
        return self.sabbath if side is self.doctor else self.doctor

    def ask(self, step: DuelStep[Any], side: Side) -> None:
        self.step = step
        self.actor = side
        self.to_move = CHANCE if step.is_chance else side.seat

    def finish(self, winner: str | None) -> None:
        self.step, self.agenda, self.to_move, self.winner = OVER, (), None, winner

    def legal_moves(self) -> Sequence[Move]:
        return self.step.moves(self)

    def apply(self, move: Move, log: Log) -> None:
        if house := self.rules.house_rules:
            logged = len(log)
            self.step.play(self, move, log)
            house.mark_events(log, logged)
        else:
            self.step.play(self, move, log)

    def chance(self) -> Chance:
        return self.step.chance(self)

    def describe(self, move: Move) -> str:
        return self.step.describe(self, move)

    def prompt(self) -> Prompt:
        if self.to_move is None:
            return Prompt(self.end_rule, "do nothing more: the game is over")
        return Prompt(self.step.rule, self.step.task(self))

    def refusal(self, move: Move) -> Refusal | None:
        step = self.step
        if move in step.moves(self):
            return None
        if self.to_move is None:
            return Refusal(self.end_rule, "The game is over.")
        verb = move[0] if move else ""
        if any(verb == form.split()[0] for form in step.forms):
            refusal = step.why_not(self, move)
        else:
            refusal = self.untimely.get(verb)
        forms = listed((f'"{form}"' for form in step.forms), "or")
        if refusal and (house := self.rules.house_rules):
            return house.marked(refusal)
        return refusal or Refusal(step.rule, f"{quoted(move)} is not a move. Write {forms}.", malformed=True)

    def unknown_card(self, card_id: str) -> Refusal | None:
        if card_id in self.cards:
            return None
        reason = f"There is no card {quoted(card_id)}. {suggestion(card_id, self.cards)}"
        return Refusal(self.step.rule, reason, malformed=True)

    def not_in_hand(self, card_id: str, rule: str) -> Refusal | None:
        """Why the side to move can't take this card from its hand, if it can't."""
        card = self.cards.get(card_id)
        if card is None:
            return self.unknown_card(card_id)
        if card.kind == "leader":
            return Refusal("SD-5", f"{card.name} is a leader, and stays on the table.")
        if card not in self.actor.hand:
            return Refusal(rule, f"{card.name} is not in {seat_title(self.actor.seat)}'s hand.")
        return None

    def winners(self) -> list[str]:
        return [self.winner] if self.winner else []

    def copy(self) -> Self:
        """Everything but the two sides is immutable, and so is shared."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin.doctor, twin.sabbath = self.doctor.copy(), self.sabbath.copy()
        twin.actor = twin.doctor if self.actor is self.doctor else twin.sabbath
        return twin

    def masked(self, seat: str | None) -> Self:
        twin = self.copy()
        for side in (twin.doctor, twin.sabbath):
            if side.seat != seat:
                side.mask()
        return twin

    def resampled(self, rng: Random) -> Self:
        twin = self.copy()
        for side in (twin.doctor, twin.sabbath):
            if side.is_masked:
                side.deal_hidden(rng)
        return twin

    def snapshot(self) -> object:
        last = self.last and (self.last[:2], [(tally[:2], ids_of(tally.laid)) for tally in self.last[2:]])
        now = (self.round, self.phase, self.to_move, self.step.name, self.actor.seat, self.left, self.winner)
        return (now, self.doctor.snapshot(), self.sabbath.snapshot(), repr(last))

    def pieces(self) -> Counter[str]:
        """Everything in the game, which no move changes."""
        return Counter(card.id for side in (self.doctor, self.sabbath) for card in side.all_cards())

    def log_leaders(self, log: Log) -> None:
        for side in (self.doctor, self.sabbath):
            facts = {"power": side.leader_power, "cards": side.deck_size}
            wording = "{who} has a leader card in play, with power {power}, and a deck of {cards}."
            rule, main = ("SD-A1", "") if side is self.doctor else (self.deck_ruling, "SD-4")
            log.append(Event(rule, side.seat, wording, facts, mark=self.leader_mark(side), main=main))

    def leader_mark(self, side: Side) -> Provenance | None:
        """A leader's power is the user's if a setting or a card list has changed it."""
        return "yours" if side.leader_power != _usual_power(type(self.rules), side.seat) else None

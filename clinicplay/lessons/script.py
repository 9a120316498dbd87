"""Playing a lesson's scripted moves, and filling in the dull ones that it leaves out."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.auto_parking import car_move
from clinicplay.clinic.rules.parking import CAR_VERBS
from clinicplay.core import files
from clinicplay.core.errors import BadInput
from clinicplay.core.moves import Move
from clinicplay.core.seats import CHANCE
from clinicplay.core.settings import RuleSet
from clinicplay.core.state import Kind
from clinicplay.core.words import fold, quoted, unknown
from clinicplay.lessons.file import WAIT, Scene
from clinicplay.public.game import Game

_MOST_FILLED_IN = 300
_MOST_MOVES = 5000
_IDLE_MOVES = [Move.parse(move) for move in ("done", "pass", "ready", "stay", "ready-made", "buy-popularity 0")]


class Cue(NamedTuple):
    """A scripted move, such as `roll 7`, or `p2: choose hire` if it matters whose it is."""

    seat: str
    move: Move

    @classmethod
    def parse(cls, text: str) -> "Cue":
        seat, _, move = fold(text).rpartition(":")
        return cls(seat.strip(), Move.parse(move))

    @property
    def is_wait(self) -> bool:
        return self.move == (WAIT,)

    def fits(self, game: Game) -> bool:
        return self.seat in ("", game.to_move) and game.refusal(self.move) is None


class ScriptedGame(NamedTuple):
    """Plays a game around the learner, who has `seat`."""

    game: Game
    seat: str

    @classmethod
    def of(cls, scene: Scene, kind: Kind, rules: RuleSet, revision: int) -> "ScriptedGame":
        """The scene's game, with its moves played. Its position is text, and is never taken for a path."""
        with files.about("rules"):
            rules = rules.changed(scene.rules)
        options = files.validated(kind.options, scene.options() | {"revision": revision}, "key")
        game = Game(kind, rules, options, scene.seed, "manual")
        seat = fold(scene.seat) or game.seats[0]
        if seat not in game.seats:
            raise unknown("seat", seat, game.seats, "seat")
        script = cls(game, seat)
        with files.about("moves"):
            script.play(scene.moves, go_on=False)
        return script

    def play(self, cues: Iterable[str], *, go_on: bool = True) -> None:
        """Play anyone's moves in order, and go on to the learner's next decision unless they end in `wait`."""
        for text in cues:
            cue = Cue.parse(text)
            go_on = go_on and not cue.is_wait
            if not cue.is_wait:
                with files.about(quoted(text)):
                    self._reach(cue)
                self._advance(cue.move)
        if go_on:
            self.reply([])

    def reply(self, cues: list[Cue], by_hand: Collection[str] = ()) -> None:
        """Play up to the learner's next decision, using up `cues` as they fit. The verbs `by_hand` are theirs."""
        for _ in range(_MOST_FILLED_IN):
            if self.game.to_move == CHANCE and cues and cues[0].is_wait:
                return
            if self.game.to_move != self.seat and cues and cues[0].fits(self.game):
                self._advance(cues.pop(0).move)
            elif (move := self._filler()) and not (move.verb in CAR_VERBS and move.verb in by_hand):
                self._advance(move)
            else:
                return
        raise BadInput(f"the learner has nothing to decide for {_MOST_FILLED_IN} moves.")

    def idle_while(self, is_idle: Callable[[], bool]) -> None:
        """Fill in moves for as long as that holds, or up to the learner's next decision."""
        while is_idle() and (move := self._filler()):
            self._advance(move)

    def _reach(self, cue: Cue) -> None:
        game, refusal = self.game, None
        if cue.seat not in ("", CHANCE, *game.seats):
            raise unknown("seat", cue.seat, game.seats)
        for _ in range(_MOST_FILLED_IN):
            if cue.fits(game):
                return
            moves = game.legal_moves()
            # The first moment at which such a move was due has the most telling reason.
            if cue.seat in ("", game.to_move) and any(move.verb == cue.move.verb for move in moves):
                refusal = refusal or game.refusal(cue.move)
            if not (filler := self._filler() or (moves[0] if len(moves) == 1 else None)):
                break
            self._advance(filler)
        refusal = refusal or game.refusal(cue.move)
        raise BadInput(str(refusal.error()) if refusal else f"it is not {cue.seat}'s turn.")

    def _filler(self) -> Move | None:
        """The seed's luck, the usual place for a car, or the idlest move of another seat."""
        game = self.game
        if game.to_move == CHANCE:
            return game.state.chance().outcome(game.seed)
        if isinstance(game.state, ClinicState) and (move := car_move(game.state)):
            return move
        if game.to_move in (None, self.seat):
            return None
        moves = game.legal_moves()
        return next((move for move in _IDLE_MOVES if move in moves), moves[0])

    def _advance(self, move: Move) -> None:
        if self.game.timeline.current.depth >= _MOST_MOVES:
            raise BadInput(f"a scene may run to {_MOST_MOVES:,} moves at most.")
        self.game.timeline.advance(move)

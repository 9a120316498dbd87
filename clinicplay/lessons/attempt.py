"""One step of a lesson in a learner's hands: their answers, and the verdicts on them."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import BaseModel

from clinicplay.core import catalogue, files
from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event, seen_by
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.provenance import Provenance
from clinicplay.core.settings import RuleSet
from clinicplay.core.timeline import Node
from clinicplay.core.words import capitalised, fold, quoted
from clinicplay.lessons import formulas
from clinicplay.lessons.answers import SHOWN, Answer
from clinicplay.lessons.file import LessonStep
from clinicplay.lessons.measures import Values
from clinicplay.lessons.measures.common import Span
from clinicplay.lessons.script import Cue, ScriptedGame
from clinicplay.lessons.walks import may_become, whole_walks
from clinicplay.public.game import Game

MISSES_BEFORE_HINT = 2
MISSES_BEFORE_SHOW_ME = 3
ILLEGAL = "A move that is not allowed"
TERM = re.compile(r"\*([\w$][^*]*)\*")
"""In a lesson's words, `*stars*` mark a new term."""
Turn = tuple[int, str, int]


@dataclass
class Stage:
    """A step with its board set. A step before the first scene has no board."""

    step: LessonStep
    rules: RuleSet
    script: ScriptedGame | None
    start: Node | None
    settings_used: set[str] = field(default_factory=set)
    """Those that its sums name."""
    turns: frozenset[Turn] = frozenset()
    """The parts of the game in which the lesson's own answer moves. A puzzle is over once play has left them."""
    end: Node | None = None
    """Where the lesson's own answer ends."""
    task: str = ""
    """What the step asks, as plain text."""

    @property
    def caveats(self) -> dict[str, Provenance]:
        """The rules behind this step that are no rulebook's, or whose number, as the step names it, is not."""
        found = {rule: catalogue.rule(rule).provenance for rule in self.step.teaches}
        for key in sorted(self.settings_used):
            if (provenance := self.rules.provenance_of(key)) not in ("rulebook", "yours"):
                found[self.rules.settings()[key].rule] = provenance
        return {rule: provenance for rule, provenance in found.items() if provenance != "rulebook"}

    @property
    def broken_rules(self) -> list[Event]:
        """The warnings on a position that only an earlier revision of the rules allowed."""
        setup = self.start.line()[0].events if self.start else ()
        return [event for event in setup if "broken" in event.facts]


class Miss(NamedTuple):
    """Why an answer won't do: a remark, the rule behind it, and what the engine made of the moves."""

    reason: str
    rule: str | None = None
    events: tuple[Event, ...] = ()
    is_refusal: bool = False
    main: str = ""
    """For a refusal that cites a ruling: the rule that the ruling reads."""
    mark: Provenance | None = None
    may_go_on: bool = False
    """The moves stand, as more of them may yet meet the goal."""


class SavedAttempt(BaseModel):
    """An attempt as plain values, to be taken up again after a reload."""

    made: list[str] = []
    misses: int = 0
    miss: tuple[str, str | None, bool] | None = None
    is_done: bool = False
    was_shown: bool = False
    typed: str = ""


def moves_of(text: str) -> list[Move]:
    """Several moves in one text are parted by semicolons."""
    return [Move.parse(move) for move in text.split(";")]


def without_stars(text: str) -> str:
    return TERM.sub(r"\1", text)


def turn_of(game: Game) -> Turn:
    return game.state.round, game.state.phase, getattr(game.state, "action", 0)


class Attempt:
    def __init__(self, stage: Stage) -> None:
        self.stage, self.step, self.script = stage, stage.step, stage.script
        self.misses = 0
        self.typed = ""
        """A prediction that has not been checked yet."""
        self._answers: list[Answer] = []
        self.restart()
        # Worked out at the start, so that the words stand still while the learner moves.
        self.say, self.task, self.hint = (self._words(key) for key in ("say", "task", "hint"))
        options = [self.step.choose, *self.step.wrong] if self.step.choose else []
        self.choices = sorted((self.filled(option) for option in options), key=_natural)

    def restart(self) -> None:
        self.is_done = self.step.act is None
        self.was_shown = False
        self.miss: Miss | None = None
        self.made: list[Move] = []
        self._described: list[str] = []
        self.cues = [Cue.parse(cue) for cue in self.step.script]
        if self.script and self.stage.start:
            self.script.game.go_to(self.stage.start)

    def take_answers(self) -> list[Answer]:
        """Those that have been judged since the last call."""
        answers, self._answers = self._answers, []
        return answers

    def saved(self) -> SavedAttempt:
        miss = (self.miss.reason, self.miss.rule, self.miss.is_refusal) if self.miss else None
        return SavedAttempt(
            made=[str(move) for move in self.made],
            misses=self.misses,
            miss=miss,
            is_done=self.is_done,
            was_shown=self.was_shown,
            typed=self.typed,
        )

    def resume(self, saved: SavedAttempt) -> None:
        """The moves are judged afresh, as the rule set or the lesson may have changed since."""
        if saved.was_shown:
            self.show()
        elif self.step.solution and saved.made:
            with suppress(BadInput):
                self.play([Move.parse(move) for move in saved.made])
        elif saved.is_done and not self.step.solution:
            self._reveal()
        self.misses, self.typed, self.miss, self._answers = saved.misses, saved.typed, None, []
        if saved.miss and not self.is_done:
            reason, rule, is_refusal = saved.miss
            known = rule if rule in catalogue.all_rules() else None
            self.miss = Miss(reason, known, is_refusal=is_refusal, may_go_on=bool(self.made) and not is_refusal)

    @property
    def values(self) -> Values:
        script, start = self.script, self.stage.start
        span = Span(script.game, start, script.seat) if script and start else None
        return Values(self.stage.rules, span, self.stage.settings_used)

    def filled(self, text: str) -> str:
        return formulas.filled(text, self.values)

    def _words(self, key: str) -> str:
        with files.about(key):
            return self.filled(getattr(self.step, key))

    @property
    def why(self) -> str:
        return self._words("why")

    @property
    def events(self) -> list[Event]:
        """What has happened in this step, as the learner may see it."""
        span = self.values.span
        return seen_by(span.seat, span.events) if span else []

    @property
    def number(self) -> int:
        """The right answer to a prediction."""
        with files.about("answer"):
            return formulas.value(self.step.answer, self.values)

    @property
    def ends_differently(self) -> bool:
        """Whether the board is not as the lesson's own answer leaves it."""
        if self.script is None or self.stage.end is None:
            return False
        return self.script.game.state.snapshot() != self.script.game.timeline.state_at(self.stage.end).snapshot()

    def play(self, moves: Iterable[Move]) -> None:
        """Play one gesture, and judge it."""
        script, step = self.script, self.step
        assert script is not None and step.solution and not self.is_done
        self.miss = None
        for move in moves:
            if script.game.to_move != script.seat:
                break
            if refusal := script.game.refusal(move):
                self.refuse(refusal)
                return
            self._described.append(script.game.state.describe(move))
            script.game.play(move)
            self.made.append(move)
            script.reply(self.cues, by_hand=[Move.parse(own).verb for own in step.solution])
        self._judge(script)

    def refuse(self, refusal: Refusal) -> None:
        """An illegal move changes nothing, so the learner goes on from where they are."""
        miss = Miss(capitalised(refusal.reason), refusal.rule, is_refusal=True, main=refusal.main, mark=refusal.mark)
        self._missed(ILLEGAL, miss)

    def _judge(self, script: ScriptedGame) -> None:
        """Only a broken limit, or play that has gone past the puzzle, ends a try. Any other may still get there."""
        step, broken, unmet = self.step, self._unmet("limit"), self._unmet("goal")
        made, given = whole_walks(self.made), "; ".join(self._described)
        if not step.goal:
            wanted = Counter(whole_walks(map(Move.parse, step.move)))
            missing, legal = wanted - Counter(made), script.game.legal_moves()
            if not all(any(may_become(walk, own, legal) for own in missing) for walk in Counter(made) - wanted):
                broken = broken or "That is allowed, but it is not what was asked."
            unmet = "That is not all that was asked." if missing else None
        if not broken and not unmet:
            self.is_done = True
            self._answers.append(Answer(given, "right"))
            return
        remarks = [self.filled(remark) for moves, remark in step.wrong.items() if moves_of(moves) == self.made]
        reason = remarks[0] if remarks else broken or unmet or ""
        if broken or script.game.to_move != script.seat or turn_of(script.game) not in self.stage.turns:
            miss = Miss(reason, events=tuple(self.events))
            self.restart()
            self._missed(given, miss)
        elif step.move and len(made) >= len(step.move):
            self._missed(given, Miss(reason, may_go_on=True))

    def _unmet(self, key: str) -> str | None:
        """The remark on the first condition that fails. All are worked out, so that no fault in one can hide."""
        with files.about(key):
            results = [(formulas.holds(c, self.values), self.filled(say)) for c, say in getattr(self.step, key).items()]
        return next((remark or "That misses the goal." for is_met, remark in results if not is_met), None)

    def predict(self, number: int) -> None:
        if number == self.number:
            self._reveal()
            self._answers.append(Answer(str(number), "right"))
            return
        with files.about("wrong"):
            remarks = [say for guess, say in self.step.wrong.items() if formulas.value(guess, self.values) == number]
            reason = self.filled(remarks[0]) if remarks else self._reason(number)
        self._missed(str(number), Miss(reason, self._main_rule))

    def choose(self, choice: str) -> None:
        if choice == self.filled(self.step.choose):
            self._reveal()
            self._answers.append(Answer(choice, "right"))
            return
        with files.about("wrong"):
            remarks = {self.filled(option): self.filled(remark) for option, remark in self.step.wrong.items()}
        self._missed(choice, Miss(remarks[choice] or "No.", self._main_rule))

    def show(self) -> None:
        """Give the lesson's own answer."""
        self.restart()
        if self.step.solution:
            self._play_solution()
        elif self.step.act:
            self._reveal()
        self.was_shown = True
        self._answers.append(SHOWN)

    def _play_solution(self) -> None:
        assert self.script is not None
        game, turns = self.script.game, set[Turn]()
        for text in self.step.solution:
            move = Move.parse(text)
            with files.about(f"{self.step.act}: {quoted(text)}"):
                if game.to_move != self.script.seat:
                    raise BadInput("it is not the learner's turn.")
                if refusal := game.refusal(move):
                    raise BadInput(str(refusal.error()))
            turns.add(turn_of(game))
            game.play(move)
            self.made.append(move)
            self.script.reply(self.cues, by_hand=[Move.parse(own).verb for own in self.step.solution])
        if remark := self._unmet("limit") or self._unmet("goal"):
            raise BadInput(f"{self.step.act}: the lesson's own answer fails: {quoted(remark)}")
        self.stage.turns, self.is_done = frozenset(turns), True

    def _reveal(self) -> None:
        if self.script and self.step.then:
            with files.about("then"):
                self.script.play(self.step.then)
        self.miss, self.is_done = None, True

    @property
    def _main_rule(self) -> str | None:
        return next(iter(self.step.teaches), None)

    def _reason(self, number: int) -> str:
        """The catalogue words its rules for the default settings, so it is quoted only under those."""
        rule = None if self.stage.rules.differences() else self._main_rule
        return f"It is not {number}." + (f" {catalogue.rule(rule).text}" if rule else "")

    def _missed(self, given: str, miss: Miss) -> None:
        self.miss = miss
        self.misses += 1
        self._answers.append(Answer(given, "wrong", miss.rule or self._main_rule, without_stars(miss.reason)))


def _natural(text: str) -> list[str]:
    """Choices are sorted, so that their order gives nothing away."""
    return [word.zfill(9) if word.isdigit() else word for word in fold(text).replace("$", "").split()]

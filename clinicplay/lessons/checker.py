"""Checking a lesson by playing it as learners would: with the right answers, and with wrong ones."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from clinicplay.core import files
from clinicplay.core.catalogue import all_rules
from clinicplay.core.errors import BadInput
from clinicplay.core.moves import Move
from clinicplay.core.state import REVISION
from clinicplay.core.words import quoted
from clinicplay.lessons import formulas
from clinicplay.lessons.attempt import Attempt, Stage, moves_of
from clinicplay.lessons.file import LessonFile
from clinicplay.lessons.staging import staged

_STRAY_MOVES = 4


class Report(NamedTuple):
    steps: int
    acts: int
    right_answers: int
    wrong_answers: int
    """How many were played, and turned down."""


def check(lesson: LessonFile) -> Report:
    """A `BadInput` names the first fault, and its place."""
    right = wrong = 0
    for stage, place in zip(staged(lesson).stages, lesson.places, strict=True):
        with files.about(place):
            if stage.step.solution:
                right += _right_moves(stage)
                wrong += _wrong_moves(stage) + _stray_moves(stage)
            elif stage.step.act:
                right += 1
                wrong += _wrong_numbers(stage) if stage.step.answer else _wrong_choices(stage)
    return Report(len(lesson.steps), sum(step.act is not None for step in lesson.steps), right, wrong)


def checked(lesson: LessonFile) -> tuple[LessonFile, Report]:
    """The lesson, tied to an earlier revision of the rules if it is sound only there. A fault is today's."""
    try:
        return lesson, check(lesson)
    except BadInput as fault:
        for revision in range(REVISION - 1, 0, -1) if lesson.revision is None else ():
            older = replace(lesson, revision=revision, fault_today=str(fault))
            with suppress(BadInput):
                return older, check(older)
        raise


def fault_today(lesson: LessonFile) -> str:
    """What today's rules have against a lesson that can be played, if anything."""
    today = replace(lesson, revision=None)
    try:
        if lesson.is_outdated:
            check(today)
    except BadInput as fault:
        return str(fault)
    for stage, place in zip(staged(today).stages, lesson.places, strict=True):
        for event in stage.broken_rules:
            return f"{place}: {event} ({event.rule})"
    return ""


def _played(stage: Stage, moves: Iterable[Move]) -> Attempt:
    attempt = Attempt(stage)
    for move in moves:
        if not attempt.is_done and (not attempt.miss or attempt.miss.may_go_on):
            attempt.play([move])
    return attempt


def _right_moves(stage: Stage) -> int:
    step, fresh = stage.step, Attempt(stage)
    if step.goal and all(formulas.holds(condition, fresh.values) for condition in step.goal):
        raise BadInput("goal: it is met before the learner has done anything.")
    answers = {str(step.act): [Move.parse(move) for move in step.solution]}
    answers |= {f"also: {quoted(moves)}": moves_of(moves) for moves in step.also}
    for place, moves in answers.items():
        attempt = _played(stage, moves)
        if not attempt.is_done:
            raise BadInput(f"{place}: this answer fails. {attempt.miss.reason if attempt.miss else 'It stops short.'}")
        if len(attempt.made) < len(moves):
            raise BadInput(f"{place}: the goal is met before {quoted(moves[len(attempt.made)])} is played.")
    return len(answers)


def _wrong_moves(stage: Stage) -> int:
    for moves, remark in stage.step.wrong.items():
        miss, rule = _played(stage, moves_of(moves)).miss, remark.upper() if remark.upper() in all_rules() else None
        with files.about(f"wrong: {quoted(moves)}"):
            if miss is None:
                raise BadInput("this is not turned down.")
            if miss.is_refusal and rule not in (miss.rule, miss.main):
                raise BadInput(f'it is refused under {miss.rule}, so write "{miss.rule}" for it. {miss.reason}')
            if rule and not miss.is_refusal:
                raise BadInput(f"it is legal, and so is not refused under {rule}.")
    return len(stage.step.wrong)


def _stray_moves(stage: Stage) -> int:
    """Moves that the author never thought of must be judged without a fault, and nonsense must be refused."""
    assert stage.script is not None
    Attempt(stage)
    legal = stage.script.game.legal_moves()
    strays = [*legal[:: max(1, len(legal) // _STRAY_MOVES)], legal[-1], Move(("nonsense",))]
    return sum(_played(stage, [move]).miss is not None for move in dict.fromkeys(strays))


def _wrong_numbers(stage: Stage) -> int:
    attempt = Attempt(stage)
    guesses = {formulas.value(guess, attempt.values) for guess in stage.step.wrong}
    if attempt.number in guesses:
        raise BadInput(f"wrong: {attempt.number} is the right answer.")
    for guess in guesses | {attempt.number - 1, attempt.number + 1}:
        attempt.predict(guess)
    attempt.predict(attempt.number)
    return attempt.misses


def _wrong_choices(stage: Stage) -> int:
    attempt = Attempt(stage)
    if len(set(attempt.choices)) < len(attempt.choices):
        raise BadInput("wrong: two choices read the same.")
    right = attempt.filled(stage.step.choose)
    for choice in sorted(attempt.choices, key=lambda choice: choice == right):
        attempt.choose(choice)
    return attempt.misses

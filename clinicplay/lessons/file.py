"""Lesson files: their keys, and the faults that can be found without playing them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

import tomli_w
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictInt, model_validator

from clinicplay.core import catalogue, files
from clinicplay.core.errors import BadInput
from clinicplay.core.state import REVISION
from clinicplay.core.words import fold, listed, quoted, unknown
from clinicplay.games import NAMES, kind_of

MOST_STEPS = 100
WAIT = "wait"
Act = Literal["move", "solve", "answer", "choose"]

_ACTS: dict[Act, set[str]] = {
    "move": {"goal", "limit", "script", "also"},
    "solve": {"goal", "limit", "script", "also"},
    "answer": {"measure", "then"},
    "choose": {"then"},
}
_FOR_ANY_ACT = {"task", "hint", "why", "wrong"}
_WORDS_A_MINUTE = 200
_SECONDS_TO_THINK = 8
_SECONDS_A_MOVE = 3


def _as_sum(value: object) -> object:
    return str(value) if type(value) is int else value


def _as_position(value: object) -> object:
    return tomli_w.dumps(value) if isinstance(value, dict) else value


Text = Annotated[str, Field(max_length=1000)]
Title = Annotated[str, Field(min_length=1, max_length=100)]
Texts = Annotated[list[Text], Field(fail_fast=True), BeforeValidator(files.as_list), Field(max_length=1000)]
Remarks = Annotated[dict[Text, Text], Field(max_length=20)]


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)


class Scene(_Section):
    """A start: a new game or a position, and the moves that lead on from it."""

    like: Text = ""
    seat: Text = ""
    seed: Annotated[StrictInt, Field(ge=0, lt=10**9)] = 0
    players: StrictInt | None = None
    expansions: Texts | None = None
    board: Texts | None = None
    goal: Text | None = None
    position: Annotated[Annotated[str, Field(max_length=20_000)] | None, BeforeValidator(_as_position)] = None
    rules: dict[str, Any] = {}
    moves: Texts = []

    @property
    def pause(self) -> list[str]:
        """The `wait` that its moves end in, if they do. Without one, play goes on to the learner's decision."""
        return [move for move in self.moves[-1:] if fold(move) == WAIT]

    def options(self) -> dict[str, Any]:
        given = self.model_dump(include={"players", "expansions", "board", "goal", "position"}, exclude_none=True)
        return given | ({"board": self.board[0]} if self.board and len(self.board) == 1 else {})


class LessonStep(_Section):
    say: Annotated[Text, Field(min_length=1)]
    scene: Text = ""
    before: Texts = []
    point: Texts = []
    teaches: Texts = []
    tags: Texts = []
    previews: bool = False
    check: Texts = []

    task: Text = ""
    move: Texts = []
    solve: Texts = []
    answer: Annotated[Text, BeforeValidator(_as_sum)] = ""
    choose: Text = ""

    goal: Remarks = {}
    limit: Remarks = {}
    script: Texts = []
    also: Annotated[list[Text], Field(fail_fast=True), BeforeValidator(files.as_list), Field(max_length=20)] = []
    measure: Text = ""
    then: Texts = []
    wrong: Remarks = {}
    hint: Text = ""
    why: Text = ""

    @property
    def act(self) -> Act | None:
        return next((act for act in _ACTS if getattr(self, act)), None)

    @property
    def solution(self) -> list[str]:
        return self.move or self.solve

    @model_validator(mode="after")
    def _one_act(self) -> Self:
        acts = [act for act in _ACTS if getattr(self, act)]
        if len(acts) > 1:
            raise ValueError(f"a step has one act, but this has {listed(acts)}.")
        given = {key for key in _FOR_ANY_ACT.union(*_ACTS.values()) if getattr(self, key)}
        if not acts and given:
            raise ValueError(f"{min(given)} needs an act: {listed(_ACTS, 'or')}.")
        for act in acts:
            if stray := given - _FOR_ANY_ACT - _ACTS[act]:
                raise ValueError(f"{min(stray)} doesn't go with {act}.")
            needed = {"task", "hint", *{"solve": ["goal"], "choose": ["wrong"]}.get(act, [])}
            if missing := needed - given:
                raise ValueError(f"{min(missing)} is missing, which {act} needs.")
        return self


class _Heading(_Section):
    title: Title
    game: Text
    summary: Text = ""
    further: bool = False
    revision: Annotated[StrictInt, Field(ge=1, le=REVISION)] | None = None
    scene: Annotated[dict[str, dict[str, Any]], Field(max_length=MOST_STEPS)] = {}
    step: Annotated[list[dict[str, Any]], Field(fail_fast=True, min_length=1, max_length=MOST_STEPS)]


@dataclass(frozen=True, eq=False)
class LessonFile:
    name: str
    title: str
    game: str
    summary: str
    further: bool
    """It goes beyond what a first game needs."""
    scenes: Mapping[str, Scene]
    steps: tuple[LessonStep, ...]
    places: tuple[str, ...]
    """Where each step is in the file, for messages."""
    revision: int | None = None
    """The revision of the rules that it is tied to. If none, it is played under today's."""
    fault_today: str = ""
    """What fails under today's rules, if that is what tied it to an earlier revision."""

    @property
    def is_outdated(self) -> bool:
        return self.revision is not None and self.revision < REVISION

    @property
    def old_rules_note(self) -> str:
        return (
            f"This lesson {'works only under' if self.fault_today else 'was written for'} the old rules "
            f"(revision {self.revision}), so it runs under them. Some of them have since been corrected."
        )

    @property
    def teaches(self) -> set[str]:
        return {rule for step in self.steps for rule in step.teaches}

    @property
    def minutes(self) -> float:
        """An estimate, from the words to read and the moves to make."""
        words = sum(len(re.sub(r"\{.*?\}", "0", f"{step.say} {step.task} {step.why}").split()) for step in self.steps)
        seconds = sum(_SECONDS_TO_THINK + _SECONDS_A_MOVE * len(step.solution) for step in self.steps if step.act)
        return words / _WORDS_A_MINUTE + seconds / 60

    @classmethod
    def parse(cls, text: str, name: str = "own") -> "LessonFile":
        heading = files.validated(_Heading, files.parse_toml(text))
        with files.about("game"):
            game = kind_of(heading.game).name
        lines = [number for number, line in enumerate(text.split("\n"), 1) if re.match(r"(?i)\s*\[\[\s*step\b", line)]
        places = [f"step {number}" for number in range(1, len(heading.step) + 1)]
        if len(lines) == len(places):
            places = [f"{place} (line {line})" for place, line in zip(places, lines, strict=True)]
        scenes, steps = _scenes(heading.scene), []
        for place, table in zip(places, heading.step, strict=True):
            with files.about(place):
                steps.append(_step(table, scenes))
        about = heading.title, game, heading.summary, heading.further
        return cls(name, *about, scenes, tuple(steps), tuple(places), heading.revision)


def _scenes(tables: Mapping[str, Mapping[str, Any]]) -> dict[str, Scene]:
    scenes: dict[str, Scene] = {}
    for name, table in tables.items():
        with files.about(f"scene {quoted(name)}"):
            scene = files.validated(Scene, files.folded_keys(table))
            if fold(name) in scenes:
                raise BadInput("it is given twice.")
            if scene.like:
                if fold(scene.like) not in scenes:
                    raise unknown("earlier scene", scene.like, scenes, "like")
                model = scenes[fold(scene.like)]
                own = scene.model_dump(exclude_unset=True)
                own |= {"moves": model.moves + scene.moves, "rules": model.rules | scene.rules}
                scene = files.validated(Scene, model.model_dump() | own)
            scenes[fold(name)] = scene
    return scenes


def _step(table: Mapping[str, Any], scenes: Mapping[str, Scene]) -> LessonStep:
    step = files.validated(LessonStep, files.folded_keys(table))
    if step.scene and fold(step.scene) not in scenes:
        raise unknown("scene", step.scene, scenes, "scene")
    for name in NAMES:
        kind_of(name)  # each game brings its own part of the catalogue
    with files.about("teaches"):
        teaches = [catalogue.rule(rule.upper()).id for rule in step.teaches]
    return step.model_copy(update={"scene": fold(step.scene), "teaches": teaches, "point": list(map(fold, step.point))})

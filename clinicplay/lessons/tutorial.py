"""A tutorial's game, from its script: a start, and stops that each have some moves and a note."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StrictInt

from clinicplay.clinic.rules.parking import CAR_VERBS
from clinicplay.core import editing, files
from clinicplay.core.errors import BadInput
from clinicplay.core.seats import CHANCE
from clinicplay.core.state import REVISION
from clinicplay.core.words import quoted, slug, understood
from clinicplay.games import kind_of
from clinicplay.lessons.file import MOST_STEPS, Scene, Text, Texts
from clinicplay.lessons.script import Cue, ScriptedGame
from clinicplay.public.game import Game

FOLDER = Path(__file__).with_name("tutorials")
_NO_LEARNER = ""


class Stop(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    edit: dict[str, Any] = {}
    moves: Texts = []
    round: StrictInt = 1
    after: Text = ""
    """A phase of that round. Play runs on to its end, and the note goes there."""
    note: str = ""


class Script(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    game: Text
    start: dict[str, Any] = {}
    stop: Annotated[list[dict[str, Any]], Field(min_length=1, max_length=MOST_STEPS)]


def tutorial_game(tutorial: files.File) -> Game:
    """A tutorial's game with its notes, played to the end of its line. Give it to a `Walkthrough`.

    `tutorial` is a name such as `"clinic-addict"`, or the path of a script of your own.
    """
    path = _path_of(tutorial)
    text = files.read_text(path)
    with files.about(tutorial):
        return _played(files.validated(Script, files.parse_toml(text)))


def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def _path_of(tutorial: files.File) -> files.File:
    if not files.is_file(tutorial):
        raise BadInput(f'A tutorial is a name such as "clinic-addict", or the path of a file, not {quoted(tutorial)}.')
    if not isinstance(tutorial, str) or Path(tutorial).suffix:
        return tutorial
    return FOLDER / f"{understood('tutorial', tutorial, names())}.toml"


def _played(script: Script) -> Game:
    with files.about("game"):
        kind = kind_of(script.game)
    with files.about("start"):
        scene = files.validated(Scene, files.folded_keys(script.start))
        game = ScriptedGame.of(scene, kind, kind.default_rules(REVISION), REVISION).game
    for number, table in enumerate(script.stop, 1):
        with files.about(f"stop {number}"):
            _play_stop(ScriptedGame(game, _NO_LEARNER), files.validated(Stop, files.folded_keys(table)))
    game.dice = "auto"
    return game


def _play_stop(line: ScriptedGame, stop: Stop) -> None:
    game, phases = line.game, [slug(phase) for phase in line.game.kind.phases]
    if stop.edit:
        editing.play_edit(game.kind, game.options, game.timeline, editing.notation_of(stop.edit))
    for move in stop.moves:
        with files.about(quoted(move)):
            _play_when_due(line, Cue.parse(move))
    phase = understood("phase", stop.after, phases) if stop.after else None
    if phase:
        end = stop.round, phases.index(phase)
        line.idle_while(lambda: (game.state.round, phases.index(slug(game.state.phase))) <= end)
    else:
        line.idle_while(lambda: game.to_move == CHANCE or any(move.verb in CAR_VERBS for move in game.legal_moves()))
    if stop.note:
        game.note(stop.note, phase=phase)


def _play_when_due(line: ScriptedGame, cue: Cue) -> None:
    """A player's move is judged at their first chance to make one of its kind, so it never slips into a later round."""
    game = line.game

    def is_due() -> bool:
        is_theirs = game.to_move != CHANCE and cue.seat in ("", game.to_move)
        return cue.fits(game) or (is_theirs and any(move.verb == cue.move.verb for move in game.legal_moves()))

    line.idle_while(lambda: not is_due())
    if game.is_over:
        raise BadInput("the game ends with no chance to play it.")
    if refusal := game.refusal(cue.move):
        raise BadInput(str(refusal.error()))
    game.play(cue.move)

from pathlib import Path
from typing import Annotated

import typer

from clinicplay.cli.shared import AsJson, say, say_json
from clinicplay.core.events import seen_by
from clinicplay.core.phases import phases_of
from clinicplay.core.replay import BrokenRecord
from clinicplay.core.seats import seat_title
from clinicplay.core.state import REVISION
from clinicplay.core.words import capitalised, listed
from clinicplay.public.game import Game
from clinicplay.public.opening import load


def replay(record: Annotated[Path, typer.Argument(help="A saved game.")], as_json: AsJson = False) -> None:
    """Print a saved game with its explanations."""
    try:
        game = load(record)
    except BrokenRecord as error:
        if not as_json:
            _tell(error.game)
        raise
    if not as_json:
        _tell(game)
        return
    log = [{"rule": e.rule, "provenance": e.provenance, "text": e.sentence(game.names)} for e in game.log]
    say_json(
        {"game": game.kind.name, "revision": game.revision, "is_over": game.is_over, "winners": game.winners}
        | {"scores": game.scores, "bots": game.bots, "log": log}
    )


def _tell(game: Game) -> None:
    say(f"{game.kind.title}, seed {game.seed}" if game.is_over else game.kind.title, "bold")
    if game.revision < REVISION:
        say(f"Played under revision {game.revision} of the rules, some of which have since been corrected.", "italic")
    for seat, bot in game.bots.items():
        say(capitalised(f"{seat_title(seat, game.names)} is played by the bot {bot}.", game.names))
    for node in game.timeline.current.line():
        if node.stand_in and node.parent and (node.parent.seat, node.parent.stand_in) != (node.seat, node.stand_in):
            say(f"The bot {node.stand_in} plays for {seat_title(node.seat or '', game.names)}:", "italic")
        for when, events in phases_of(game.kind, node).items():
            for event in seen_by(None, events):
                say(f"{event.sentence(game.names)}  [{event.rule}, {event.provenance}]")
            if note := node.phase_notes.get(when.phase):
                say(f"Note: {note}", "italic")
        if node.note:
            say(f"Note: {node.note}", "italic")
    scores = listed(f"{seat_title(seat, game.names)} {score}" for seat, score in game.scores.items())
    winners = listed(seat_title(seat, game.names) for seat in game.winners) or "nobody"
    say(capitalised(f"{f'won by {winners}' if game.is_over else 'not finished'}. Scores: {scores}."), "bold")

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from clinicplay.cli.shared import AsJson, Changes, RulesFile, say, say_json, settings_from
from clinicplay.core import files
from clinicplay.core.errors import BadInput
from clinicplay.core.seats import seat_title
from clinicplay.core.tables import Heading, is_a_record, located, table_content
from clinicplay.core.words import capitalised
from clinicplay.games import kind_of, rule_set
from clinicplay.public.game import Game
from clinicplay.public.opening import from_record, from_table

if TYPE_CHECKING:
    from clinicplay.advice.advising import Choice


def advise(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A table file, or a saved game.")],
    seconds: Annotated[float | None, typer.Option(help="How long to think. About a second is usual.")] = None,
    playouts: Annotated[int | None, typer.Option(help="Games to play on from each choice, in place of a time.")] = None,
    seed: Annotated[int, typer.Option(help="The luck of the playouts, and of what a table file leaves out.")] = 0,
    rules: RulesFile = None,
    changes: Changes = None,
    as_json: AsJson = False,
) -> None:
    """Rank the choices of the player who is to move, by what that player can see."""
    from clinicplay.advice import advising

    game = _opened(file, seed, rules, changes)
    advice = advising.advise(game, seconds, playouts=playouts, seed=seed)
    assumed = [event.sentence(game.names) for event in game.log if event.facts.get("assumed")]
    if as_json:
        choices = [_as_data(choice) for choice in advice.choices]
        about = {"game": game.name, "seat": advice.seat, "unit": advice.unit, "playouts": advice.playouts}
        say_json(about | {"caption": advice.caption, "assumed": assumed, "choices": choices})
        return
    for sentence in assumed:
        say(sentence, "italic")
    task = f"{seat_title(advice.seat, game.names)} is to {game.state.prompt().task}."
    say(("\n" if assumed else "") + capitalised(task, game.names), "bold")
    form = "{:.0%}" if advice.unit == "chance" else "{:.1f}"
    for number, choice in enumerate(advice.choices, start=1):
        value, low, high = map(form.format, choice.score)
        unit = "chance of winning" if advice.unit == "chance" else f"{advice.unit} at the end"
        level = ", level with the first" if number > 1 and choice.is_level else ""
        say(f"{number}. {choice.title}: {value} {unit} ({low} to {high}){level}", "bold" if number == 1 else "")
        if choice.reason:
            say(f"   {choice.reason}")
    say(advice.caption, "italic")


def _as_data(choice: "Choice") -> dict[str, object]:
    estimates = {key: getattr(choice, key) for key in ("score", "behind", "chance")}
    figures = {key: estimate and estimate._asdict() for key, estimate in estimates.items()}
    moves = {"moves": list(map(str, choice.moves)), "steps": list(choice.steps)}
    return {"choice": choice.title, **moves, **figures, "level": bool(choice.is_level), "reason": choice.reason}


def _opened(file: Path, seed: int, rules: Path | None, changes: list[str] | None) -> Game:
    text = files.read_text(file)
    if is_a_record(text):
        if rules or changes:
            raise BadInput("A saved game keeps its own rules: --rules and --set are for a table file.")
        with files.about(file):
            return from_record(text)
    with located(title=file):
        kind = kind_of(Heading.of(table_content(text)).game)
    settings = rule_set(kind, rules).changed(settings_from(changes)).entered()
    with located(title=file):
        return from_table(text, seed, settings, "auto")

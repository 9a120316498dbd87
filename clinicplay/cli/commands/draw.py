from pathlib import Path
from typing import Annotated

import typer

from clinicplay.cli.shared import AsJson, say, say_json, say_table
from clinicplay.clinic import randomizer
from clinicplay.core import files
from clinicplay.core.chance import new_seed
from clinicplay.core.words import unknown


def draw(
    cards: Annotated[int, typer.Option(metavar="N", help="How many Module cards.")] = randomizer.USUAL_CARDS,
    seed: Annotated[int | None, typer.Option(metavar="S", help="The same seed gives the same draw.")] = None,
    boxes: Annotated[str | None, typer.Option(metavar="A,B", help="The boxes you own, such as base,2nd,6th.")] = None,
    card_list: Annotated[Path | None, typer.Option(metavar="FILE", help="Your own list of cards, as CSV.")] = None,
    as_json: AsJson = False,
) -> None:
    """Draw tonight's expansions with the Clinic Randomizer."""
    deck = randomizer.standard_deck()
    if card_list is not None:
        text = files.read_text(card_list)
        with files.about(card_list):
            deck = randomizer.parse_deck(text)
    seed = new_seed() if seed is None else seed
    drawn = randomizer.draw(deck, cards, seed, None if boxes is None else _owned(boxes, randomizer.boxes_of(deck)))
    warning = randomizer.advice(cards)
    if as_json:
        say_json({"cards": [card._asdict() for card in drawn.cards], "seed": seed, "warning": warning})
        return
    say_table(
        ["Module", "Box", "In the box", "Plays here"],
        ([c.title, " + ".join(c.boxes), "; ".join(c.components), "yes" if c.expansion else "no"] for c in drawn.cards),
    )
    source = "" if card_list else " The list of titles is ours: no rulebook names the cards (RND-A1)."
    say(f"\nSeed {seed}.{source}")
    if warning:
        say(f"{warning} (RND-6)", "bold")


def _owned(names: str, in_deck: list[str]) -> set[str]:
    known = {box.casefold(): box for box in (*randomizer.BOXES, *in_deck)}
    owned = [randomizer.box_named(name.strip()) for name in names.split(",") if name.strip()]
    for box in owned:
        if box.casefold() not in known:
            raise unknown("box", box, known.values())
    return {known[box.casefold()] for box in owned}

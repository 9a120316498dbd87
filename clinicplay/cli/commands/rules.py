from pathlib import Path
from typing import Annotated

import typer

from clinicplay.cli.shared import AsJson, Changes, RulesFile, say, say_json, settings_from
from clinicplay.core import files
from clinicplay.core.catalogue import Rule, all_rules
from clinicplay.core.errors import BadInput
from clinicplay.core.provenance import MEANINGS
from clinicplay.core.settings import RuleSet
from clinicplay.core.words import listed, quoted, unknown
from clinicplay.games import NAMES, kind_of, rule_sets
from clinicplay.reference.house_rules import HouseRule, house_rules
from clinicplay.reference.pieces import Piece


def rules(
    query: Annotated[list[str], typer.Argument(metavar="QUERY", help="A question in your own words, or a rule's id.")],
    game: Annotated[str | None, typer.Option(help=f"Search only {listed(NAMES, 'or')}.")] = None,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="Show at most this many.")] = 5,
    file: RulesFile = None,
    changes: Changes = None,
    as_json: AsJson = False,
) -> None:
    """Find rules and rulings by id or in plain words, best first."""
    from clinicplay.reference.finder import find, related  # the search libraries are slow to load

    question = " ".join(query).strip()
    if not question:
        raise BadInput('Give a question, such as "who wins a tie?", or an id, such as DIS-8.')
    found = find(question, game=kind_of(game).name if game else None, most=limit)
    if found.unknown_ids:
        family = found.unknown_ids[0].partition("-")[0]
        raise unknown("rule", found.unknown_ids[0], [each for each in all_rules() if each.startswith(f"{family}-")])
    changed = house_rules(_rule_sets(file, changes or [])) if file or changes else []
    if as_json:
        entries = [
            rule.model_dump(include={"id", "game", "topic", "title", "text", "provenance", "readings", "why"})
            | {"related": [other.id for other in related(rule)], "house_rules": _own(rule, changed)}
            for rule in found.rules
        ]
        piece = found.piece and {"title": found.piece.title, "rules": found.piece.rules}
        say_json({"rules": entries, "corrections": found.corrections, "piece": piece})
        return
    for typed, meant in found.corrections.items():
        say(f"Reading {quoted(typed)} as {quoted(meant)}.", "italic")
    if not found.rules:
        say(f"No rule matches {quoted(question)}. Try the name of a piece, a room or a step of the round.")
    if found.piece and found.piece_leads:
        _tell_piece(found.piece)
    for rule in found.rules:
        _tell(rule, _own(rule, changed), related(rule))
    if found.piece and not found.piece_leads:
        _tell_piece(found.piece)


def _tell_piece(piece: Piece) -> None:
    say(f"{piece.title}: its rules together", "bold")
    for heading, ids in piece.headed().items():
        say(f"{heading}: {listed(ids)}.")
    say("")


def _rule_sets(file: Path | None, changes: list[str]) -> list[RuleSet]:
    """The rule sets of all three games."""
    written = {}
    if file:
        text = files.read_text(file)
        with files.about(file):
            written = files.parse_toml(text, may_be_empty=True)
            rule_sets(written)  # so that a fault in the file comes with its name
    return list(rule_sets(written | files.folded_keys(settings_from(changes))).values())


def _own(rule: Rule, changed: list[HouseRule]) -> list[str]:
    return [str(change) for change in changed if change.rule == rule.id]


def _tell(rule: Rule, changes: list[str], others: list[Rule]) -> None:
    from clinicplay.lessons.library import lessons_teaching  # loads all three engines

    say(f"{rule.id}  {rule.title}  ({rule.topic})", "bold")
    say(rule.text)
    for change in changes:
        say(f"Your house rule. {change}", "bold")
    say(f"[{rule.provenance}] {MEANINGS[rule.provenance]} {rule.why}".strip(), "dim")
    for reading in rule.readings:
        say(f"Other reading: {reading}", "dim")
    if lessons := lessons_teaching(rule.id):
        say(f"Taught in {listed(quoted(lesson.title) for lesson in lessons)}.", "dim")
    if others:
        say(f"See also {listed(other.id for other in others)}.", "dim")
    say("")

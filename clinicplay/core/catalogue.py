"""The catalogue of rules: each id with our wording and its provenance. Each game adds its own folder of TOML files."""

import tomllib
from functools import cache
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from clinicplay.core.provenance import Provenance
from clinicplay.core.words import unknown

HEADINGS = ("game", "topic", "sheet")
"""The keys of a catalogue that are no rules."""

_folders: list[Path] = []
_added: dict[str, dict[str, "Rule"]] = {}


class Rule(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    id: str
    game: str
    topic: str
    title: str
    text: str
    provenance: Provenance
    readings: tuple[str, ...] = ()
    why: str = ""
    related: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    affects_play: bool = True
    expansions: tuple[str, ...] = ()


EDIT = Rule(
    id="EDIT",
    game="",
    topic="Edits",
    title="An edit",
    text="The game was changed by hand here, to try something out. No rule did it.",
    provenance="yours",
    affects_play=False,
)
"""What an edit's events cite. It belongs to no game's rules."""
TABLE = Rule(
    id="TABLE",
    game="",
    topic="Table files",
    title="From a table",
    text="This is how a table file says that things stand, or what was assumed where it doesn't say. No rule did it.",
    provenance="yours",
    affects_play=False,
)


def add_folder(folder: Path) -> None:
    _folders.append(folder)
    all_rules.cache_clear()


def add_rules(owner: str, rules: dict[str, Rule]) -> None:
    """Rules from outside the package, in place of any that their owner added before."""
    _added[owner] = rules
    all_rules.cache_clear()


def added_by(owner: str) -> dict[str, Rule]:
    return _added.get(owner, {})


@cache
def all_rules() -> dict[str, Rule]:
    """A new dict whenever rules have been added, so what is worked out from it can be kept by its identity."""
    return _own_rules(tuple(_folders)) | {key: rule for rules in _added.values() for key, rule in rules.items()}


@cache
def _own_rules(folders: tuple[Path, ...]) -> dict[str, Rule]:
    rules: dict[str, Rule] = {}
    for path in sorted(path for folder in folders for path in folder.glob("*.toml")):
        entries = tomllib.loads(path.read_text(encoding="utf-8"))
        shared = {"game": entries["game"], "topic": entries["topic"]}
        entries = {key: entry for key, entry in entries.items() if key not in HEADINGS}
        rules |= {rule_id: Rule(id=rule_id, **shared | entry) for rule_id, entry in entries.items()}
    return rules


def rule(rule_id: str) -> Rule:
    try:
        return all_rules()[rule_id]
    except KeyError:
        if rule_id in (EDIT.id, TABLE.id):
            return EDIT if rule_id == EDIT.id else TABLE
        raise unknown("rule", rule_id, all_rules()) from None

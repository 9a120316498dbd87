"""The catalogue of rules: each id with our wording and its provenance. Each game adds its own folder of TOML files."""

import tomllib
from functools import cache
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from clinicplay.core.provenance import Provenance
from clinicplay.core.words import unknown

_folders: list[Path] = []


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


def add_folder(folder: Path) -> None:
    _folders.append(folder)
    all_rules.cache_clear()


@cache
def all_rules() -> dict[str, Rule]:
    rules: dict[str, Rule] = {}
    for path in sorted(path for folder in _folders for path in folder.glob("*.toml")):
        entries = tomllib.loads(path.read_text(encoding="utf-8"))
        shared = {"game": entries.pop("game"), "topic": entries.pop("topic")}
        rules |= {rule_id: Rule(id=rule_id, **shared | entry) for rule_id, entry in entries.items()}
    return rules


def rule(rule_id: str) -> Rule:
    try:
        return all_rules()[rule_id]
    except KeyError:
        raise unknown("rule", rule_id, all_rules()) from None

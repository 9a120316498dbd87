"""The three games by name: starting one, opening one, and the rule sets that they are played under."""

import os
from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any

from clinicplay.core import files
from clinicplay.core.chance import new_seed
from clinicplay.core.errors import BadInput
from clinicplay.core.game import Dice, Game
from clinicplay.core.record import Record
from clinicplay.core.replay import replay
from clinicplay.core.settings import RuleSet
from clinicplay.core.state import Kind, Options
from clinicplay.core.words import quoted, slug, unknown

if TYPE_CHECKING:
    from clinicplay.clinic.positions.position import Position

Rules = RuleSet | Mapping[str, Any] | files.FilePath | None

_MODULES = {
    "sabbath-days": "clinicplay.sabbath.sabbath_days",
    "eye-spy": "clinicplay.sabbath.eye_spy",
    "clinic": "clinicplay.clinic.game",
}
NAMES = tuple(_MODULES)


def kind_of(name: str) -> Kind:
    if slug(str(name)) not in _MODULES:
        raise unknown("game", name, NAMES)
    kind: Kind = import_module(_MODULES[slug(name)]).KIND
    return kind


def new_game(name: str, *, seed: int | None = None, rules: Rules = None, dice: Dice = "auto", **options: Any) -> Game:
    """Start `sabbath-days`, `eye-spy` or `clinic`.

    `rules` holds the settings to change, or is the path of a rule set file. Clinic's options are `players`,
    `expansions`, `board` and `position` (a path); the Doctor Who games take `cards`, the path of a card list.
    """
    kind = kind_of(name)
    if seed is None:
        seed = new_seed()
    elif isinstance(seed, bool) or not hasattr(seed, "__index__"):
        raise BadInput(f"The seed must be a whole number, not {quoted(seed)}.")
    return Game(kind, rule_set(kind, rules), options_of(kind, options), int(seed), dice)


def options_of(kind: Kind, options: Mapping[str, Any]) -> Options:
    """A game's options as users give them, with the files that they name read in."""
    given = {key: value for key, value in options.items() if value is not None}
    for key in given.keys() & set(kind.file_options):
        if not isinstance(given[key], str | os.PathLike):
            raise BadInput(f"{key} must be the path of a file, not {quoted(given[key])}.")
        given[key] = files.read_text(given[key])
    return files.validated(kind.options, given, "option")


def rule_set(kind: Kind, rules: Rules = None) -> RuleSet:
    """A game's rule set from the settings to change, or from the path of a rule set file."""
    if isinstance(rules, kind.rule_set):
        return rules
    if rules is None or isinstance(rules, Mapping):
        return kind.rule_set().changed(rules or {})
    if not isinstance(rules, str | os.PathLike):
        raise BadInput(f"rules must be a dict of {kind.title}'s settings or the path of a file, not {quoted(rules)}.")
    text = files.read_text(rules)
    with files.about(rules):
        return rule_sets(files.parse_toml(text, may_be_empty=True))[kind.name]


def rule_sets(changes: Mapping[str, Any]) -> dict[str, RuleSet]:
    """Each game's rule set under house rules, which may hold settings of all three."""
    kinds = [kind_of(name) for name in NAMES]
    known = [key for kind in kinds for key in kind.rule_set.model_fields]
    for key in changes:
        if key not in known:
            raise unknown("setting", key, known)
    return {
        kind.name: kind.rule_set().changed({key: changes[key] for key in changes if key in kind.rule_set.model_fields})
        for kind in kinds
    }


def load(path: files.FilePath) -> Game:
    """Open a saved game. A `BrokenRecord` says which move is illegal, and carries the game up to there."""
    text = files.read_text(path)
    with files.about(path):
        return from_record(text)


def from_record(text: str) -> Game:
    record = Record.parse(text)
    return replay(kind_of(record.game), record)


def load_position(path: files.FilePath, rules: Rules = None) -> "Position":
    """Open a Clinic position, and check it."""
    from clinicplay.clinic.positions.file import PositionFile
    from clinicplay.clinic.positions.position import Position
    from clinicplay.clinic.settings.complete import ClinicRules

    settings, text = rule_set(kind_of("clinic"), rules), files.read_text(path)
    assert isinstance(settings, ClinicRules)
    with files.about(path):
        return Position(PositionFile.parse(text), settings)

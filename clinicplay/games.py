"""The three games by name: starting one, opening one, and the rule sets that they are played under."""

import os
import warnings
from collections.abc import Iterable, Mapping
from importlib import import_module
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from clinicplay.core import files
from clinicplay.core.chance import new_seed
from clinicplay.core.errors import BadInput, RuleBroken
from clinicplay.core.game import Dice, Game
from clinicplay.core.inspector import Inspector
from clinicplay.core.record import Record
from clinicplay.core.replay import replay
from clinicplay.core.settings import RuleSet
from clinicplay.core.spelling import meant
from clinicplay.core.state import REVISION, Kind, Options
from clinicplay.core.words import listed, quoted, slug, understood

if TYPE_CHECKING:
    import pandas as pd

    from clinicplay.clinic.positions.position import Position

Rules = RuleSet | Mapping[str, Any] | files.FilePath | None

_MODULES = {
    "sabbath-days": "clinicplay.sabbath.sabbath_days",
    "eye-spy": "clinicplay.sabbath.eye_spy",
    "clinic": "clinicplay.clinic.game",
}
_INSPECTORS = {
    "sabbath-days": "clinicplay.sabbath.inspector:SABBATH_DAYS",
    "eye-spy": "clinicplay.sabbath.inspector:EYE_SPY",
    "clinic": "clinicplay.clinic.inspector:CLINIC",
}
NAMES = tuple(_MODULES)


def kind_of(name: str) -> Kind:
    spelt = name if isinstance(name, str) and name in _MODULES else slug(str(name)).removeprefix("the-")
    kind: Kind = import_module(_MODULES[meant(spelt, NAMES) or understood("game", name, NAMES)]).KIND
    return kind


def inspector_of(name: str) -> Inspector[Any]:
    inspector: Inspector[Any] = resolve_name(_INSPECTORS[name])
    return inspector


def new_game(name: str, *, seed: int | None = None, rules: Rules = None, dice: Dice = "auto", **options: Any) -> Game:
    """Start `sabbath-days`, `eye-spy` or `clinic`.

    `rules` is a dict of the settings to change, a rule set, or the path of one. Clinic's options are `players`,
    `expansions`, `board`, `goal` and `position` (a position or its path). The Doctor Who games take `cards`: a card
    list as a DataFrame, or its path. `revision=1` plays by the rules of the first release.
    """
    kind = kind_of(name)
    if seed is None:
        seed = new_seed()
    elif isinstance(seed, bool) or not hasattr(seed, "__index__"):
        raise BadInput(f"The seed must be a whole number, not {quoted(seed)}.")
    return Game(kind, *set_up(kind, rules, options), int(seed), dice)


def set_up(kind: Kind, rules: Rules, options: Mapping[str, Any]) -> tuple[RuleSet, Options]:
    """The rule set and the options that a user asks for. A position brings its own rules, unless others are given."""
    checked = options_of(kind, options)
    if rules is None:
        rules = getattr(options.get("position"), "rules", None)
    return rule_set(kind, rules, checked.revision), checked


def options_of(kind: Kind, options: Mapping[str, Any]) -> Options:
    """A game's options as users give them, with the files that they name read in."""
    given = {
        key: _text_of(key, value) if key in kind.file_options else files.as_plain(value)
        for key, value in options.items()
        if value is not None
    }
    return files.validated(kind.options, given, "option")


def _text_of(option: str, source: Any) -> str:
    """A file's text, or the text that an object would be saved as."""
    if isinstance(source, str | os.PathLike):
        return files.read_text(source)
    if option == "position" and hasattr(source, "file"):
        return str(source.file.text())
    if option == "cards" and hasattr(source, "to_csv"):
        return str(source.to_csv(index=any(source.index.names), lineterminator="\n"))
    thing = "a position" if option == "position" else "a DataFrame"
    raise BadInput(f"{option} must be the path of a file or {thing}, not {quoted(source)}.")


def rule_set(kind: Kind, rules: Rules = None, revision: int = REVISION) -> RuleSet:
    """A game's rule set from the settings to change, from another rule set, or from the path of a rule set file."""
    defaults = kind.default_rules(revision)
    if isinstance(rules, kind.rule_set):
        return rules if revision == REVISION or rules.has_defaults_of(defaults) else defaults.changed(rules.entered())
    if isinstance(rules, RuleSet) and rules.settings().keys() & defaults.settings():
        return defaults.changed({key: value for key, value in rules.entered().items() if key in defaults.settings()})
    if rules is None or isinstance(rules, Mapping):
        return defaults.changed(rules or {})
    if not isinstance(rules, str | os.PathLike):
        raise BadInput(f"rules must be a dict of {kind.title}'s settings or the path of a file, not {quoted(rules)}.")
    text = files.read_text(rules)
    with files.about(rules):
        return rule_sets(files.parse_toml(text, may_be_empty=True), revision)[kind.name]


def rule_sets(changes: Mapping[str, Any], revision: int = REVISION) -> dict[str, RuleSet]:
    """Each game's rule set under house rules, which may hold settings of all three."""
    defaults = {name: kind_of(name).default_rules(revision) for name in NAMES}
    settings = {name: rules.with_every_expansion().settings() for name, rules in defaults.items()}
    known = dict.fromkeys(key for keys in settings.values() for key in keys)
    spelt = files.folded_keys([(understood("setting", key, known), value) for key, value in changes.items()])
    return {
        name: rules.changed({key: value for key, value in spelt.items() if key in settings[name]})
        for name, rules in defaults.items()
    }


def card_list(source: Any = None) -> "pd.DataFrame":
    """The Doctor Who cards as a DataFrame, to change and to give as `cards=`: the rulebook's, or those of a file."""
    from clinicplay.core.frames import frame_for
    from clinicplay.sabbath.cards import COLUMNS, read_cards

    if source is None:
        cards = read_cards()
    else:
        text = _text_of("cards", source)
        with files.about(source if isinstance(source, str | os.PathLike) else "cards"):
            cards = read_cards(text)
    rows = [{column: getattr(card, column) for column in COLUMNS} for card in cards.cards.values()]
    return frame_for(rows)(rows)


def load(path: files.FilePath | Game, *, expansions: Iterable[Any] = (), abilities: Iterable[Any] = ()) -> Game:
    """Open a saved game; given a game, copy it. A `BrokenRecord` says what no longer plays as it was saved.

    A record holds no code. If it was played with `expansions` or card `abilities` of your own, give their classes.
    """
    if isinstance(path, Game):
        return path.copy()
    text = files.read_text(path)
    with files.about(path):
        return from_record(text, expansions, abilities)


def from_record(text: str, expansions: Iterable[Any] | None = None, abilities: Iterable[Any] | None = None) -> Game:
    """With no `expansions` or `abilities`, any that this process has heard of will do."""
    record = Record.parse(text)
    if isinstance(needed := record.options.get("expansions"), list):
        from clinicplay.clinic.expansions.registry import EXPANSIONS, INSTALLED

        at_hand = EXPANSIONS.keys() if expansions is None else INSTALLED.union(_registered(expansions))
        if missing := [name for name in needed if isinstance(name, str) and slug(name) not in at_hand]:
            raise BadInput(
                f"this game needs the expansion {listed(map(quoted, missing[:5]))}, which is not installed. "
                "Install its package, or give its class: load(path, expansions=[…])."
            )
    if isinstance(needed := record.options.get("abilities"), list):
        from clinicplay.sabbath.ability import ABILITIES, register_ability

        given = ABILITIES.keys() if abilities is None else set(map(register_ability, _one_or_many(abilities)))
        if missing := [name for name in needed if isinstance(name, str) and name not in given]:
            raise BadInput(
                f"this game's cards need the ability {listed(map(quoted, missing[:5]))}. "
                "Give its class: load(path, abilities=[…])."
            )
    return replay(kind_of(record.game), record)


def _registered(expansions: Any) -> tuple[str, ...]:
    from clinicplay.clinic.expansions import expansion_names

    return expansion_names(_one_or_many(expansions))


def _one_or_many(given: Any) -> Iterable[Any]:
    return given if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def load_position(
    path: "files.FilePath | Position", rules: Rules = None, *, expansions: Iterable[Any] = ()
) -> "Position":
    """Open a Clinic position, and check it. Given a position, take it under other `rules`.

    `expansions` gives the classes of your own that it names. One that breaks a rule which an earlier release lacked
    opens with a warning.
    """
    from clinicplay.clinic.positions.file import PositionFile
    from clinicplay.clinic.positions.position import Position
    from clinicplay.clinic.settings.complete import ClinicRules

    _registered(expansions)
    settings = rule_set(kind_of("clinic"), path.rules if rules is None and isinstance(path, Position) else rules)
    assert isinstance(settings, ClinicRules)
    if isinstance(path, Position):
        return Position(path.file, settings)
    text = files.read_text(path)
    with files.about(path):
        position = Position(PositionFile.parse(text), settings)
    for warning in position.warnings:
        warnings.warn(f"{path} breaks a rule, but opens as it stands: {warning}", RuleBroken, stacklevel=2)
    return position

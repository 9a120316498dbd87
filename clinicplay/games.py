"""The three games by name, and the rule sets, options and positions that they are set up with."""

import warnings
from collections.abc import Iterable, Mapping
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from clinicplay.core import files
from clinicplay.core.errors import BadInput, RuleBroken
from clinicplay.core.settings import RuleSet
from clinicplay.core.spelling import meant
from clinicplay.core.state import REVISION, Kind, Options
from clinicplay.core.tables import Heading, located, table_content, table_text
from clinicplay.core.words import quoted, slug, understood

if TYPE_CHECKING:
    from clinicplay.clinic.positions.position import Position

Rules = RuleSet | Mapping[str, Any] | files.File | None

_KINDS = {
    "sabbath-days": "clinicplay.sabbath.kinds:SABBATH_DAYS",
    "eye-spy": "clinicplay.sabbath.kinds:EYE_SPY",
    "clinic": "clinicplay.clinic.game:KIND",
}
NAMES = tuple(_KINDS)


def kind_of(name: str) -> Kind:
    spelt = name if isinstance(name, str) and name in _KINDS else slug(str(name)).removeprefix("the-")
    return _loaded(spelt if spelt in _KINDS else meant(spelt, NAMES) or understood("game", name, NAMES))


@cache
def _loaded(name: str) -> Kind:
    kind: Kind = resolve_name(_KINDS[name])
    return kind


def set_up(kind: Kind, rules: Rules, options: Mapping[str, Any]) -> tuple[RuleSet, Options]:
    """The rule set and the options that a user asks for. A position brings its own rules, unless others are given."""
    checked = options_of(kind, options)
    if checked.table is not None:
        return _rules_at_a_table(kind, rules, checked.table, checked.revision), checked
    if rules is None:
        rules = getattr(options.get("position"), "rules", None)
    return rule_set(kind, rules, checked.revision), checked


def _rules_at_a_table(kind: Kind, rules: Rules, table: str, revision: int) -> RuleSet:
    """The table's own, with any that are given on top. A whole rule set takes their place."""
    given = rule_set(kind, rules, revision)
    if isinstance(rules, kind.rule_set):
        return given
    with located(), files.about("rules"):
        own = rule_set(kind, Heading.of(table_content(table)).rules, revision)
    return own.with_every_expansion().changed(given.entered()) if given.entered() else own


def options_of(kind: Kind, options: Mapping[str, Any]) -> Options:
    """A game's options as users give them, with the files that they name read in."""
    given = {
        key: text_of(key, value) if key in (*kind.file_options, "table") else files.as_plain(value)
        for key, value in options.items()
        if value is not None
    }
    if "table" in given:
        return _options_at_a_table(kind, given)
    return files.validated(kind.options, given, "option")


def _options_at_a_table(kind: Kind, given: dict[str, Any]) -> Options:
    """Classes may be given for the expansions and abilities that the file names."""
    for key in given.keys() - {"table", "expansions", "abilities"}:
        raise BadInput(f"A table file says how its game is set up: leave out {key}.")
    asked = files.validated(kind.options, {key: given[key] for key in given if key != "table"}, "option")
    with located():
        heading = Heading.of(table_content(given["table"]))
        if (other := kind_of(heading.game)) is not kind:
            raise BadInput(f"game: this is a table of {other.title}, not of {kind.title}.")
        own = kind.inspector.table_options(given["table"]) | {"table": given["table"], "revision": heading.revision}
        options = files.validated(kind.options, own, "option")
    for key in given.keys() - {"table"}:
        for name in set(getattr(asked, key)) - set(getattr(options, key)):
            raise BadInput(f"A table file names its own {key}, and this one has no {quoted(name)}.")
    return options


def text_of(option: str, source: Any) -> str:
    """A file's text, or the text that an object would be saved as."""
    if files.is_file(source):
        return files.read_text(source)
    if option == "table" and isinstance(source, Mapping):
        return table_text(source)
    if option == "position" and hasattr(source, "file"):
        return str(source.file.text())
    if option == "cards" and hasattr(source, "to_csv"):
        return str(source.to_csv(index=any(source.index.names), lineterminator="\n"))
    thing = {"position": "a position", "table": "a dict of its keys"}.get(option, "a DataFrame")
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
    if not files.is_file(rules):
        raise BadInput(f"rules must be a dict of {kind.title}'s settings or the path of a file, not {quoted(rules)}.")
    text = files.read_text(rules)
    with files.about(rules):
        return rule_sets(files.parse_toml(text, may_be_empty=True), revision)[kind.name]


def rule_sets(changes: Mapping[str, Any], revision: int = REVISION) -> dict[str, RuleSet]:
    """Each game's rule set under house rules, which may hold settings of all three."""
    defaults = {name: kind_of(name).default_rules(revision) for name in NAMES}
    settings = {name: rules.with_every_expansion().settings() for name, rules in defaults.items()}
    former = (key for rules in defaults.values() for key in rules.former_names)
    known = dict.fromkeys([*(key for keys in settings.values() for key in keys), *former])
    spelt = files.folded_keys([(understood("setting", key, known), value) for key, value in changes.items()])
    return {
        name: rules.changed({key: value for key, value in rules.translated(spelt).items() if key in settings[name]})
        for name, rules in defaults.items()
    }


def registered(expansions: Any) -> tuple[str, ...]:
    from clinicplay.clinic.expansions import expansion_names

    return expansion_names(one_or_many(expansions))


def one_or_many(given: Any) -> Iterable[Any]:
    return given if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def read_position(path: "files.File | Position", rules: Rules = None, *, expansions: Iterable[Any] = ()) -> "Position":
    """A checked position from its file, or from another position. It warns of a rule that old files may break."""
    from clinicplay.clinic.positions.file import PositionFile
    from clinicplay.clinic.positions.position import Position
    from clinicplay.clinic.settings.complete import ClinicRules

    registered(expansions)
    settings = rule_set(kind_of("clinic"), path.rules if rules is None and isinstance(path, Position) else rules)
    assert isinstance(settings, ClinicRules)
    if isinstance(path, Position):
        return Position(path.file, settings)
    text = files.read_text(path)
    with files.about(path):
        position = Position(PositionFile.parse(text), settings)
    for warning in position.warnings:
        warnings.warn(
            f"{files.name_of(path)} breaks a rule, but opens as it stands: {warning}", RuleBroken, stacklevel=3
        )
    return position

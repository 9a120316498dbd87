"""Starting a game, and opening what users have saved."""

import io
import re
import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from clinicplay.core import files
from clinicplay.core.chance import new_seed
from clinicplay.core.errors import BadInput
from clinicplay.core.game import Dice
from clinicplay.core.record import Record
from clinicplay.core.replay import replay
from clinicplay.core.tables import Heading, is_a_record, located, table_content, table_text
from clinicplay.core.words import listed, quoted, slug
from clinicplay.games import Rules, kind_of, one_or_many, read_position, registered, rule_set, set_up, text_of
from clinicplay.public.game import Game

if TYPE_CHECKING:
    import pandas as pd

    from clinicplay.public.position import Position


def new_game(name: str, *, seed: int | None = None, rules: Rules = None, dice: Dice = "auto", **options: Any) -> Game:
    """Start `sabbath-days`, `eye-spy` or `clinic`.

    `rules` is a dict of the settings to change, a rule set, or the path of one. Clinic's options are `players`,
    `expansions`, `board`, `goal` and `position` (a position or its path). The Doctor Who games take `cards`: a card
    list as a DataFrame, or its path. `revision` plays by an earlier revision of the rules. `table` goes on from a
    table file, as `load_table` does.
    """
    kind = kind_of(name)
    if seed is None:
        seed = new_seed()
    elif isinstance(seed, bool) or not hasattr(seed, "__index__"):
        raise BadInput(f"The seed must be a whole number, not {quoted(seed)}.")
    game = Game(kind, *set_up(kind, rules, options), int(seed), dice)
    if game.options.table is not None:
        game.names = kind.inspector.table_names(game.options.table)
    return game


def card_list(source: Any = None) -> "pd.DataFrame":
    """The Doctor Who cards as a DataFrame, to change and to give as `cards=`: the rulebook's, or those of a file."""
    from clinicplay.core.frames import ReadableFrame
    from clinicplay.sabbath.cards import COLUMNS, read_cards

    if source is None:
        cards = read_cards()
    else:
        text = text_of("cards", source)
        with files.about(source if files.is_file(source) else "cards"):
            cards = read_cards(text)
    rows = [{column: getattr(card, column) for column in COLUMNS} for card in cards.cards.values()]
    return ReadableFrame(rows)


def load(path: files.File | Game, *, expansions: Iterable[Any] = (), abilities: Iterable[Any] = ()) -> Game:
    """Open a saved game; given a game, copy it. A `BrokenRecord` says what no longer plays as it was saved.

    A record holds no code. If it was played with `expansions` or card `abilities` of your own, give their classes.
    """
    if isinstance(path, Game):
        return path.copy()
    text = files.read_text(path)
    with files.about(path):
        game = from_record(text, expansions, abilities)
    for seat, bot in game.bots.items():
        try:
            game._checked_bot(seat, bot)
        except BadInput as error:
            warnings.warn(f"{files.name_of(path)} opens, but {seat} needs another bot. {error}", stacklevel=2)
    return game


def from_record(text: str, expansions: Iterable[Any] | None = None, abilities: Iterable[Any] | None = None) -> Game:
    """With no `expansions` or `abilities`, any that this process has heard of will do."""
    if not is_a_record(text) and re.search(r"(?im)^[ \t]*+game[ \t]*+=", text):
        raise BadInput("this is a table file, and not the record of a game. Open it with load_table.")
    record = Record.parse(text)
    if isinstance(needed := record.options.get("expansions"), list):
        from clinicplay.clinic.expansions.registry import EXPANSIONS, INSTALLED

        at_hand = EXPANSIONS.keys() if expansions is None else INSTALLED.union(registered(expansions))
        if missing := [name for name in needed if isinstance(name, str) and slug(name) not in at_hand]:
            raise BadInput(
                f"this game needs the expansion {listed(map(quoted, missing[:5]))}, which is not installed. "
                "Install its package, or give its class: load(path, expansions=[…])."
            )
    if isinstance(needed := record.options.get("abilities"), list):
        from clinicplay.sabbath.ability import ABILITIES, register_ability

        given = ABILITIES.keys() if abilities is None else set(map(register_ability, one_or_many(abilities)))
        if missing := [name for name in needed if isinstance(name, str) and name not in given]:
            raise BadInput(
                f"this game's cards need the ability {listed(map(quoted, missing[:5]))}. "
                "Give its class: load(path, abilities=[…])."
            )
    return replay(Game, kind_of(record.game), record)


def load_table(
    path: files.File,
    *,
    seed: int | None = None,
    rules: Rules = None,
    dice: Dice = "auto",
    expansions: Iterable[Any] = (),
    abilities: Iterable[Any] = (),
) -> Game:
    """Open a table file: a real game as it stands, with no history. The log says what was assumed or dealt.

    `rules` change those that the file has. Give the classes of any `expansions` or card `abilities` of your own.
    """
    text = files.read_text(path)
    with located(title=path):
        return from_table(text, seed, rules, dice, expansions, abilities)


def new_table(
    content: Mapping[str, Any],
    *,
    seed: int | None = None,
    rules: Rules = None,
    dice: Dice = "auto",
    expansions: Iterable[Any] = (),
    abilities: Iterable[Any] = (),
) -> Game:
    """As `load_table`, from a dict of the keys that the file would have. `game.table()` gives one."""
    if not isinstance(content, Mapping):
        raise BadInput(f"A dict of a table file's keys is needed here, not {quoted(content)}.")
    with located():
        return from_table(table_text(content), seed, rules, dice, expansions, abilities)


def from_table(
    text: str, seed: int | None, rules: Rules, dice: Dice, expansions: Iterable[Any] = (), abilities: Iterable[Any] = ()
) -> Game:
    if classes := list(one_or_many(expansions)):
        registered(classes)
    if classes := list(one_or_many(abilities)):
        from clinicplay.sabbath.ability import register_ability

        for ability in classes:
            register_ability(ability)
    return new_game(Heading.of(table_content(text)).game, seed=seed, rules=rules, dice=dice, table=io.StringIO(text))


def load_position(path: "files.File | Position", rules: Rules = None, *, expansions: Iterable[Any] = ()) -> "Position":
    """Open a Clinic position, and check it. Given a position, take it under other `rules`.

    `expansions` gives the classes of your own that it names. One that breaks a rule which an earlier revision lacked
    opens with a warning.
    """
    from clinicplay.public.position import Position

    return Position.of(read_position(path, rules, expansions=expansions))


def new_position(*, rules: Rules = None, **keys: Any) -> "Position":
    """A checked Clinic position, from the keys that its file would have: `tiles`, `entrances`, `people` and so on."""
    from clinicplay.clinic.positions.file import PositionFile
    from clinicplay.clinic.settings.complete import ClinicRules
    from clinicplay.public.position import Position

    settings = rule_set(kind_of("clinic"), rules)
    assert isinstance(settings, ClinicRules)
    if "expansions" in keys:
        keys["expansions"] = list(registered(keys["expansions"]))
    position = Position(PositionFile.of(keys), settings)
    if position.warnings:
        raise BadInput(str(position.warnings[0]))
    return position

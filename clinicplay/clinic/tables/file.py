"""The keys of a Clinic table file. A player's entry is a position's keys, and a few of its own."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.clinic.expansions.declarations import position_keys_of
from clinicplay.clinic.positions.file import Names, PositionFile
from clinicplay.clinic.positions.words import board_named, one_by_one
from clinicplay.clinic.tables.stocks import STOCKS, keys_of_stocks
from clinicplay.core import files
from clinicplay.core.errors import BadInput
from clinicplay.core.tables import Content, Count, Entry, Heading, PlayerName, Whole, body_of, located, section
from clinicplay.core.words import counted, quoted

MOST_PLAYERS = 4
Counts = Annotated[dict[str, Count], Field(max_length=99)]
Pieces = Annotated[dict[str, dict[str, Any]], Field(max_length=99)]
Size = Annotated[Whole, Field(ge=1, le=MOST_PLAYERS)]


class PlayerEntry(Entry):
    """What a player has besides the keys of a position."""

    name: PlayerName = ""
    actions: Names | None = Field(None, description="Those taken so far in this round.")
    choice: str | None = Field(None, description="The action chosen and not yet revealed.")
    bought: Names = Field([], description="The modules bought in this round.")
    income: Count | None = Field(None, description="What is left of this round's income. It is part of the money.")
    treated: Annotated[dict[str, Names], Field(max_length=48)] = Field({}, description="In this round, by room.")
    gone: Names = Field([], description="Staff that every clinic starts with, and that this one has lost.")
    order: Names = Field([], description="The place of each person, in the order in which they joined the clinic.")
    pieces: Pieces = Field({}, description="What expansions keep for this player, and have no key for.")


class BoardKeys(Entry):
    """The main board. `Game.edited` takes these too."""

    round: Annotated[Whole, Field(ge=1)] = 1
    phase: str = Field("actions", description="actions, move, patient care or popularity.")
    action: Annotated[Whole, Field(ge=1)] | None = Field(None, description="Which is about to be chosen.")
    to_move: str | None = Field(None, description="Who is about to decide. Left out, whoever is first.")
    turn_order: Names | None = Field(None, description="Seats or names. Left out, as the players are listed.")
    reached_first: Names | None = Field(None, description="Who came to their space of the Popularity track first.")
    university: Names | None = Field(None, description='Dearest first, with "empty" for a gap.')
    queues: Annotated[dict[str, Names], Field(max_length=9)] = Field({}, description="Each from its front.")
    for_sale: Counts = Field({}, description="How many tiles are left in a stack.")
    sold: Names | None = Field(None, description="The modules that have been sold in this round.")
    for_hire: Counts = Field({}, description="How many nurses and orderlies are on offer.")
    patient_bag: Counts | None = None
    doctor_bag: Counts | None = None


class TableKeys(BoardKeys):
    begun: bool = Field(False, description="What happens by itself as this moment begins has happened.")
    expansions: Names = Field([], description="By their names.")
    board: str | None = Field(None, description="For each player who names none.")
    players: Size | None = Field(None, description="Left out, as many as are listed.")
    set_up_for: Size | None = Field(None, description="For one seat that plays on alone at a larger table.")
    goal: str | None = None
    specials: Names | None = Field(None, description="The types that a solo game has.")
    out_of_game: Counts = Field({}, description="How many pieces of each sort have left for good.")
    draws: Counts = Field({}, description="How often each bag has been drawn from, which keys the luck to come.")
    drawn_for: Names = Field([], description="The expansions of one's own whose first draws have been made.")
    pieces: Pieces = Field({}, description="What expansions keep for the table, and have no key for.")


class Seated(NamedTuple):
    seat: str
    entry: PlayerEntry
    position: PositionFile
    given: frozenset[str]
    """The keys that weren't left out."""

    @property
    def title(self) -> str:
        return _title(self.seat, self.entry.name)


class TableFile(NamedTuple):
    keys: TableKeys
    stock_keys: Content
    """Those of the expansions' pieces on and beside the main board."""
    players: tuple[Seated, ...]

    @classmethod
    def parse(cls, text: str) -> "TableFile":
        with located():
            return _parsed(text, tuple(EXPANSIONS.values()))

    @classmethod
    def of(cls, body: Mapping[str, Any]) -> "TableFile":
        top, entries = _divided(body)
        owners = keys_of_stocks(STOCKS)
        keys = files.validated(TableKeys, {key: value for key, value in top.items() if key not in owners})
        keys.expansions = PositionFile.of({"expansions": keys.expansions}).expansions
        keys.queues = {service: one_by_one(names) for service, names in keys.queues.items()}
        keys.university = keys.university and one_by_one(keys.university)
        with files.about("board"):
            keys.board = keys.board and board_named(keys.board)
        for key in top.keys() & owners.keys():
            if owners[key] not in keys.expansions:
                raise BadInput(f'{key} needs "{owners[key]}" among the expansions.')
        if keys.players is not None and keys.players < len(entries):
            raise BadInput(f"players is {keys.players}, but the file lists {counted(len(entries), 'player')}.")
        entries += [{}] * ((keys.players or 0) - len(entries))
        if not entries:
            raise BadInput("player is missing. Begin each player's keys with a line that reads [[player]].")
        players = tuple(_seated(f"p{number}", entry, keys) for number, entry in enumerate(entries, start=1))
        return cls(keys, {key: value for key, value in top.items() if key in owners}, players)

    @property
    def names(self) -> dict[str, str]:
        return {each.seat: each.entry.name for each in self.players if each.entry.name}


@lru_cache(maxsize=8)
def _parsed(text: str, known_expansions: object) -> TableFile:
    """A simulation starts from one file many times."""
    return TableFile.of(body_of(text))


def _title(seat: str, name: object) -> str:
    return f"player {seat[1:]}" + (f" ({quoted(name)[1:-1]})" if name else "")


def _position_keys() -> list[str]:
    own = [key for key in PositionFile.model_fields if key != "expansion_keys"]
    return [*own, *(key for expansion in EXPANSIONS.values() for key in position_keys_of(expansion))]


def _divided(body: Mapping[str, Any]) -> tuple[Content, list[Content]]:
    """The table's keys, and each player's. TOML gives a line that is added at the end to the last player."""
    top, own = dict(body), [*PlayerEntry.model_fields, *_position_keys()]
    if "player" not in top and isinstance(top.get("players"), list | dict):
        top["player"] = top.pop("players")
    PositionFile.of({"expansions": top.get("expansions", [])})  # ahead of the keys of one that is unknown
    listed, shared = top.pop("player", []), [*TableKeys.model_fields, *keys_of_stocks(STOCKS)]
    for key in top.keys() - shared:
        if key in own:
            raise BadInput(f"{key} is a player's key: put it under a line that reads [[player]].")
    section(top, [*shared, "player", *Heading.model_fields])
    listed = listed if isinstance(listed, list | tuple) else [listed]
    if len(listed) > MOST_PLAYERS:
        raise BadInput(f"player: Clinic seats {MOST_PLAYERS} at most, not {len(listed)} (SET-1).")
    entries = []
    for number, given in enumerate(listed, start=1):
        with located(f"p{number}", _title(f"p{number}", given.get("name") if isinstance(given, Mapping) else "")):
            entry = section({"name": given} if isinstance(given, str) else given, [*own, *shared, "format"])
            files.check_format(files.as_amount(entry.pop("format", files.FORMAT)))
            for key in [key for key in entry if key in shared and key not in ("board", "pieces")]:
                if top.setdefault(key, value := entry.pop(key)) != value:
                    raise BadInput(f"{key} is the whole table's, and is given twice with different values.")
            entries.append(entry)
    return top, entries


def _seated(seat: str, given: Content, keys: TableKeys) -> Seated:
    with located(seat, _title(seat, given.get("name"))):
        entry = files.validated(PlayerEntry, {key: given[key] for key in PlayerEntry.model_fields if key in given})
        entry.treated = {room: one_by_one(names) for room, names in entry.treated.items()}
        shared = {"expansions": keys.expansions} | ({"board": keys.board} if keys.board else {})
        position = PositionFile.of(shared | {k: v for k, v in given.items() if k not in PlayerEntry.model_fields})
        position.check_is_whole()
    return Seated(seat, entry, position, frozenset(given))

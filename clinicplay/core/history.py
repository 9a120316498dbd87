"""A game's history as pandas tables: `Game.events` and `Game.rounds`. Workers make rows without loading pandas."""

from collections import defaultdict
from typing import TYPE_CHECKING, Any

from clinicplay.core.events import Event, seen_by
from clinicplay.core.game import Game
from clinicplay.core.inspector import Row
from clinicplay.core.phases import dated

if TYPE_CHECKING:
    import pandas as pd

_CHANGES = ("money", "time", "popularity")
_EVENT_COLUMNS = ("round", "phase", "seat", "rule", "provenance", "text")


def events_table(game: Game, seat: str | None) -> "pd.DataFrame":
    changes = _CHANGES if game.kind.name != "sabbath-days" else (*_CHANGES, "artifacts")
    rows = [
        (
            *(*when, seen.seat, seen.rule, seen.provenance, seen.sentence(game.names)),
            *(seen.changes.get(change, 0) for change in changes),
            node.stand_in if seen.seat == node.seat else "",
            piece_of(seen),
            seen.main or seen.rule,
        )
        for node in game.timeline.current.line()
        for when, event in dated(game.kind, node)
        for seen in seen_by(seat, [event])
    ]
    return _table(
        game,
        rows,
        [*_EVENT_COLUMNS, *changes, "stand_in", "component" if game.kind.name == "clinic" else "card", "main_rule"],
    )


def piece_of(event: Event) -> str:
    """The one card that an event is about, or the component that was bought and built. Empty if there is none."""
    return str(event.facts.get("card") or str(event.facts.get("component", "")).replace("-", " "))


def rounds_table(game: Game) -> "pd.DataFrame":
    if rows := round_rows(game):
        return _table(game, rows)
    figures = game.kind.inspector.round_rows(game.state, [])[game.seats[0]]
    return _table(game, [{"round": 0, "seat": "", **figures}]).iloc[:0]


def _table(game: Game, rows: list[Any], columns: list[str] | None = None) -> "pd.DataFrame":
    from clinicplay.core.frames import ReadableFrame

    table = ReadableFrame(rows, columns=columns)
    table.attrs["names"] = dict(game.names)
    return table


def round_rows(game: Game) -> list[Row]:
    """A row for each seat and each round that has ended."""
    events: dict[int, list[tuple[str, Event]]] = defaultdict(list)
    rows: list[Row] = []
    for node in game.timeline.current.line():
        for when, event in dated(game.kind, node):
            events[when.round].append((when.phase, event))
        if node.parent and node.scores is not None:
            number = node.parent.round
            seats = game.kind.inspector.round_rows(game.timeline.state_at(node), events.pop(number, []))
            rows += [{"round": number, "seat": seat, **figures} for seat, figures in seats.items()]
    return rows

"""An edit changes a game by hand. It is a moment of the timeline, and a record keeps it among the moves."""

import json
from collections.abc import Mapping
from random import Random
from typing import Any

from clinicplay.core import files
from clinicplay.core.catalogue import EDIT
from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.moves import Move
from clinicplay.core.seats import EDITOR
from clinicplay.core.state import Kind, Options, State
from clinicplay.core.timeline import Timeline
from clinicplay.core.words import fold, quoted, understood

PREFIX = f"{EDITOR} {{"
"""How an edit begins in a record: the word, then JSON."""
MOST_EDITS = 1000
_LONGEST_EDIT = 50_000
_NAMING_SEATS = ("turn_order", "reached_first", "to_move")


def notation_of(edit: Mapping[str, Any]) -> str:
    try:
        return f"{EDITOR} {json.dumps(files.as_plain(edit), ensure_ascii=False)}"
    except TypeError:
        raise BadInput("An edit is made of numbers, words, lists and dicts.") from None


def with_seats(changes: Mapping[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
    """With seats in place of players' names, which may change while the record's edit stays."""
    seats = {fold(name): seat for seat, name in names.items() if list(map(fold, names.values())).count(fold(name)) == 1}

    def seated(value: object) -> object:
        if isinstance(value, list | tuple):
            return list(map(seated, value))
        return seats.get(fold(value), value) if isinstance(value, str) and value not in names else value

    return {key: seated(value) if key in _NAMING_SEATS else value for key, value in changes.items()}


def play_edit(kind: Kind, options: Options, timeline: Timeline, notation: str) -> None:
    """Make an edit at the current moment. It changes nothing if it is refused."""
    if len(notation) > _LONGEST_EDIT:
        raise BadInput(f"An edit can be {_LONGEST_EDIT:,} characters long at most.")
    if timeline.edits >= MOST_EDITS:
        raise BadInput(f"This game has reached the limit of {MOST_EDITS:,} edits.")
    if timeline.state.to_move is None:
        raise BadInput("The game is over, so there is nothing left to edit. Undo a move first.")
    text = notation.removeprefix(f"{EDITOR} ")
    edit, state, log = files.parse_json(text), timeline.state.copy(), list[Event]()
    if "deal" in edit:
        state = dealt_afresh(state, edit["deal"], edit.get("seat"), log)
    else:
        seat = edit.pop("seat", None)
        known = (*kind.inspector.editable_in(state), "rules")
        changes = {understood("change", key, known): value for key, value in edit.items()}
        if not changes:
            raise BadInput(f"Say what to edit, such as {known[0]}=…")
        if "rules" in changes:
            _change_rules(kind, options, state, changes.pop("rules"), log)
        if changes:
            kind.inspector.edit(state, None if seat is None else understood("seat", seat, state.seats), changes, log)
    timeline.arrive(Move((EDITOR, text)), EDITOR, state, log)


def edit_event(
    seat: str | None, wording: str, changes: Mapping[str, int] | None = None, cover: str | None = None, **facts: object
) -> Event:
    return Event(EDIT.id, seat, f"Edit: {wording}", facts, changes or {}, cover and f"Edit: {cover}")


def dealt_afresh(state: State, luck: object, seat: object, log: list[Event]) -> State:
    """For a simulation that plays on from here, knowing only what one seat does; or the public, for None."""
    if type(luck) is not int:
        raise BadInput(f"deal must be a whole number, not {quoted(luck)}.")
    log.append(edit_event(None, "what was hidden is dealt afresh."))
    return state.masked(None if seat is None else understood("seat", seat, state.seats)).resampled(Random(luck))


def _change_rules(kind: Kind, options: Options, state: State, changes: object, log: list[Event]) -> None:
    if not isinstance(changes, dict):
        raise BadInput(f"rules must be a dict of the settings to change, not {quoted(changes)}.")
    before, after = state.rules, state.rules.changed(changes)
    options = options.model_copy(update={"table": None})
    start = kind.start(before, options, [])
    for key, setting in after.settings().items():
        if (value := getattr(after, key)) == getattr(before, key):
            continue
        # A setting that shapes the board, the bags or the decks shows in how a game begins.
        set_up, changed_later = kind.start(before.changed({key: value}), options, []), start.copy()
        kind.inspector.change_rules(changed_later, set_up.rules)
        if key in kind.inspector.setup_settings or set_up.snapshot() != changed_later.snapshot():
            raise BadInput(f"{key} decides how a game is set up, so it can't change once one has begun.")
        log.append(edit_event(None, "from here on, “{label}” is {value}.", label=setting.label, value=_spoken(value)))
    kind.inspector.change_rules(state, after)


def _spoken(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "/".join(map(str, value)) if isinstance(value, tuple) else str(value)

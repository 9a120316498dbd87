"""The keys of a position that belong to its expansions: their own, and one for each fitting."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from clinicplay.clinic.model.components import Fitting
from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.words import word_for
from clinicplay.clinic.rules.placement import Sites
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.core.errors import BadInput
from clinicplay.core.files import as_list, validated


def read_fittings(state: ClinicState, player: Player, given: Mapping[str, Any]) -> None:
    for fitting in state.expansions.components.values():
        for space in _spaces(player, fitting.position_key, given) if isinstance(fitting, Fitting) else ():
            if refusal := Sites(player.layout, ()).refusal(fitting.name, space):
                where = f"{getattr(fitting, 'position_key', '')}, {space}"
                raise BadInput(f"{where}: {refusal.reason.removesuffix('.')} ({refusal.rule}).")
            player.layout = player.layout.with_fitting(fitting.name, space)


def read_keys(state: ClinicState, player: Player, expansion: Expansion, given: Mapping[str, Any]) -> None:
    keys = {}
    for key, field in expansion.position_keys.model_fields.items():
        if key in given and "spaces" in field.metadata:
            keys[key] = _spaces(player, key, given)
        elif key in given and "colours" in field.metadata:
            keys[key] = [word_for(colour, "colour", COLOURS, key) for colour in _words(key, given)]
        elif key in given:
            keys[key] = given[key]
    expansion.read_position(state, player, validated(expansion.position_keys, keys))


def written_keys(state: ClinicState, player: Player) -> dict[str, Any]:
    keys = {key: value for each in state.expansions for key, value in each.write_position(state, player).items()}
    for fitting in state.expansions.components.values():
        if isinstance(fitting, Fitting) and (spaces := player.layout.fitted_with(fitting.name)):
            keys[fitting.position_key] = spaces
    return {key: value for key, value in keys.items() if value is not None}


def change_keys(state: ClinicState, player: Player, given: Mapping[str, Any]) -> None:
    """In mid-game. Reading a position sets out all of an expansion's pieces, so only what the keys change is taken."""
    components = state.expansions.components.values()
    renewed = {each.name for each in components if isinstance(each, Fitting) and each.position_key in given}
    player.layout = replace(player.layout, fittings=tuple(f for f in player.layout.fittings if f[0] not in renewed))
    read_fittings(state, player, given)
    now, seat = written_keys(state, player), player.seat
    for expansion in state.expansions:
        if given.keys() & expansion.position_keys.model_fields:
            old, new = state.copy(), state.copy()
            read_keys(new, new.players[seat], expansion, {**now, **given})
            try:
                read_keys(old, old.players[seat], expansion, now)
            except BadInput:
                # The same edit has taken away what the old keys stood on.
                old = state.copy()
            player.parts = _with_changes(player.parts, old.players[seat].parts, new.players[seat].parts)
            # The table's stocks stay as they are, unless a key is about them.
            if expansion.write_position(state, player) != expansion.write_position(new, new.players[seat]):
                state.parts = _with_changes(state.parts, old.parts, new.parts)


def _with_changes(parts: Mapping[type, Any], old: Mapping[type, Any], new: Mapping[type, Any]) -> dict[type, Any]:
    """A named tuple keeps each field that the keys say nothing of."""
    changed = dict(parts)
    for kind, part in new.items():
        if part == old.get(kind):
            continue
        if hasattr(part, "_asdict") and kind in old and kind in parts:
            fields = {name: value for name, value in part._asdict().items() if value != getattr(old[kind], name)}
            part = parts[kind]._replace(**fields)
        changed[kind] = part
    return changed


def _spaces(player: Player, key: str, given: Mapping[str, Any]) -> list[str]:
    return [word_for(space, "space", player.layout.grid.spaces, key) for space in _words(key, given)]


def _words(key: str, given: Mapping[str, Any]) -> list[str]:
    words = as_list(given.get(key, []))
    if not isinstance(words, list | tuple) or not all(isinstance(word, str) for word in words):
        raise BadInput(f'{key} should be a list of words in quotes, such as ["a1"] or ["white"].')
    return list(words)

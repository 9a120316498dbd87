"""The keys of a position that belong to its expansions: their own, and one for each fitting."""

from collections.abc import Mapping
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


def _spaces(player: Player, key: str, given: Mapping[str, Any]) -> list[str]:
    return [word_for(space, "space", player.layout.grid.spaces, key) for space in _words(key, given)]


def _words(key: str, given: Mapping[str, Any]) -> list[str]:
    words = as_list(given.get(key, []))
    if not isinstance(words, list | tuple) or not all(isinstance(word, str) for word in words):
        raise BadInput(f'{key} should be a list of words in quotes, such as ["a1"] or ["white"].')
    return list(words)

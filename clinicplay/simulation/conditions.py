"""What a study was run under, in words."""

import json
from collections.abc import Mapping
from typing import Any
from zlib import crc32

import numpy as np

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.core.settings import Setting
from clinicplay.core.words import capitalised, slug
from clinicplay.games import kind_of
from clinicplay.simulation.study import Study, Variant

_NONE = "none"
SCORE_TITLES = {"sabbath-days": "Mean artifacts", "eye-spy": "Mean score", "clinic": "Mean Popularity"}
_TITLES = {"house_rules": "House rules", "expansions_in_play": "Expansions", "other_options": "Also"}


def settings_of(game: str) -> dict[str, Setting]:
    return kind_of(game).rule_set().with_every_expansion().settings()


def key_title(settings: Mapping[str, Setting], key: str) -> str:
    """What a swept setting, option or expansion is called."""
    if key in settings:
        return settings[key].label
    return EXPANSIONS[slug(key)].title if slug(key) in EXPANSIONS else capitalised(key)


def measure_title(game: str, measure: str) -> str:
    return {"wins": "Win rate", "score": SCORE_TITLES[game]}.get(measure, capitalised(measure.replace("_", " ")))


def value_title(settings: Mapping[str, Setting], key: str, value: object) -> str:
    setting = settings.get(key)
    if isinstance(setting.default if setting else value, bool | np.bool_):
        return "Yes" if value else "No"
    if isinstance(value, tuple | list):
        return "/".join(map(str, value))
    return setting.choices.get(str(value), str(value)) if setting else str(value)


def columns_of(study: Study) -> list[dict[str, Any]]:
    """For each variant, the columns of a spreadsheet that say what its games were played under."""
    settings, versions = settings_of(study.game), study.versions.bots
    return [
        {key: "; ".join(items) or _NONE for key, items in _items(study.game, variant, settings).items()}
        | {"revision": variant.revision}
        | {
            "bots_and_versions": " v ".join(
                f"{bot} ({'your own' if seat in variant.own_bots else versions.get(bot)})"
                for seat, bot in zip(variant.seats, variant.bots, strict=True)
            )
        }
        for variant in study.variants
    ]


def sentences(study: Study) -> list[str]:
    """What all the variants were played under. What differs among them is in their names."""
    settings = settings_of(study.game)
    every, lines = [_items(study.game, variant, settings) for variant in study.variants], []
    for key, first in every[0].items():
        shared = [item for item in first if all(item in each[key] for each in every)]
        varies = any(len(each[key]) > len(shared) for each in every)
        if shared or key != "other_options":
            lines.append(f"{_TITLES[key]}: {'; '.join(shared) or _NONE}{', besides what is varied' * varies}.")
    return lines


def has_unusual_options(game: str, variant: Variant) -> bool:
    """Besides its players and expansions."""
    return bool(_items(game, variant, settings_of(game))["other_options"])


def _items(game: str, variant: Variant, settings: Mapping[str, Setting]) -> dict[str, list[str]]:
    rules = [
        f"{key_title(settings, key)} = {value_title(settings, key, value)}"
        for key, value in variant.house_rules.items()
    ]
    options, defaults = dict(variant.options), kind_of(game).options().model_dump(mode="json")
    names = options.pop("expansions", None)
    expansions = (
        [EXPANSIONS[name].title if name in EXPANSIONS else name for name in map(str, names)]
        if isinstance(names, list)
        else []
    )
    others = [
        f"your own {key} ({crc32(json.dumps(value).encode()):08x})"
        if key in (*kind_of(game).file_options, "table")
        else f"{key} = {value_title({}, key, value)}"
        for key, value in options.items()
        if value != defaults.get(key) and key != "players"
    ]
    return {
        "house_rules": rules,
        **({"expansions_in_play": expansions} if game == "clinic" else {}),
        "other_options": others,
    }

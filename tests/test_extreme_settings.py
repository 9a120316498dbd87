"""No value of a setting that passes validation hangs or crashes a game."""

from itertools import islice
from random import Random

import pytest

from clinicplay import BadInput
from clinicplay.games import kind_of
from random_play import EXPANSIONS, moments

MOST_MOVES = 50_000


def values_of(schema):
    """The ends of a setting's range, from its JSON schema."""
    if "enum" in schema:
        return schema["enum"]
    if schema["type"] == "boolean":
        return [False, True]
    if schema["type"] == "array":
        return [[end] * schema[length] for end in values_of(schema["items"]) for length in ("minItems", "maxItems")]
    return [schema["minimum"], schema["maximum"]]


def extreme_rules(name, rng, share):
    rules = kind_of(name).rule_set()
    for key, schema in rules.model_json_schema()["properties"].items():
        if rng.random() < share:
            try:
                rules = rules.changed({key: rng.choice(values_of(schema))})
            except BadInput as error:
                assert str(error).strip(), "a value that doesn't fit the others is refused with its cause"
    return rules


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("name", ["sabbath-days", "eye-spy", "clinic"])
def test_games_end_under_settings_at_the_ends_of_their_ranges(name, seed):
    rng, log = Random(seed), []
    rules = extreme_rules(name, rng, share=(0.15, 0.5, 1)[seed % 3])
    options = {"players": seed // 3 % 2 + 1, "expansions": EXPANSIONS} if name == "clinic" else {}
    for state, move in islice(moments(name, seed, rules, log, **options), MOST_MOVES):
        assert move is None or state.describe(move)
    assert state.to_move is None
    assert all(map(str, log))

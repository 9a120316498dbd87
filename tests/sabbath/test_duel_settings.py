"""Random play under random rule sets."""

from random import Random

import pytest

from clinicplay.core import catalogue
from clinicplay.core.moves import Move
from clinicplay.games import kind_of
from duels import random_states

VERBS = "draw roll discard use ready lay pass done pay place start move stay teleport jettison refuge dance".split()  # noqa: SIM905


def random_rules(name, rng):
    """Each number is at its least, at its most or as usual."""
    rule_set, rules = kind_of(name).rule_set, {}
    for key, schema in rule_set.model_json_schema()["properties"].items():
        numbers = [schema.get("minimum"), schema.get("maximum"), schema["default"], schema["default"]]
        rules[key] = rng.choice(schema.get("enum") or ([True, False] if schema["type"] == "boolean" else numbers))
    if name == "eye-spy":
        rules |= {
            "room_row": min(rules["room_row"], rules["board_size"] - 1),
            "turn_limit": min(rules["turn_limit"], 30),
        }
    return rules


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("name", ["sabbath-days", "eye-spy"])
def test_any_rule_set_plays_to_its_end_and_every_state_holds_together(name, seed):
    rng, pieces = Random(seed), None
    for state, events in random_states(name, seed, **random_rules(name, rng)):
        assert all(catalogue.rule(event.rule) and str(event).endswith(".") for event in events)
        if pieces and state.to_move and rng.random() > 0.1:
            continue
        pieces = pieces or state.pieces()
        assert state.pieces() == pieces
        legal = state.legal_moves()
        assert catalogue.rule(state.prompt().rule)
        assert all(state.describe(move) for move in legal[:3])
        words = [*(card.id for card in state.actor.hand), rng.choice(list(state.cards)), "b2", "c1", "3", "²"]
        for verb in VERBS:
            move = Move((verb, *rng.choices(words, k=rng.randrange(4))))
            refusal = state.refusal(move)
            assert move in legal if refusal is None else catalogue.rule(refusal.rule)
        for seat in (*state.seats, None):
            masked = state.masked(seat)
            guess = masked.resampled(rng)
            assert (guess.pieces(), guess.masked(seat).snapshot()) == (pieces, masked.snapshot())
            assert seat != state.to_move or list(masked.legal_moves()) == list(legal)

import pytest

import clinicplay
from clinicplay.bots.clinic.shift import Orders, Shift
from clinicplay.clinic.positions.file import PositionFile
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.core.moves import Move


def log_of(bot, expansion):
    return clinicplay.simulate("clinic", bot, 1, seed=1, players=1, expansions=[expansion]).replay(0).log


@pytest.mark.parametrize("first", [1, 4])
def test_the_addict_is_cured_in_the_round_asked_for(first):
    rules = [event.rule for event in log_of(clinicplay.greedy_bot(cure_from=first), "clinic-addict")]
    # He worsens once in each round that ends with him uncured.
    assert (rules.count("ADD-19"), rules.count("ADD-17")) == (first - 1, 1)


def test_hasty_treatment_can_be_forbidden():
    hasty, careful = (log_of(clinicplay.greedy_bot(haste_from=first), "disgruntled-patients") for first in (1, None))
    assert any(event.rule == "DIS-19" for event in hasty)
    assert not any(event.rule == "DIS-19" for event in careful)


@pytest.mark.parametrize("habit", [{"cure_from": 0}, {"cure_from": None}, {"haste_from": True}, {"haste_from": "2"}])
def test_a_habit_needs_a_round(habit):
    with pytest.raises(clinicplay.BadInput, match="number of a round"):
        clinicplay.greedy_bot(**habit)


@pytest.mark.parametrize(
    ("room", "wanted"),
    [
        (["addict", "red doctor", "nurse"], "move nursing-assistant a1 b1"),
        (["addict", "red doctor", "nurse", "orange patient"], "treat b1 orange-patient red-doctor"),
        (["disgruntled patient"], "done"),
    ],
    ids=["a cure", "a cure with another patient in the room", "a complaint, which it may not hear after a walk"],
)
def test_the_assistant_walks_only_to_care_that_it_may_give(room, wanted):
    content = {
        "round": 2,
        "expansions": ["clinic-addict", "disgruntled-patients", "nursing-assistant"],
        "entrances": ["a1 south"],
        "tiles": {"a1": "psychiatry hub", "b1": "treatment room", "c1": "supply room"},
        "people": {"a1": ["nursing assistant", "nurse"], "b1": room},
    } | ({"addiction": ["yellow"], "pink_capsule": "carried"} if "addict" in room else {})
    state = Position(PositionFile.of(content), ClinicRules()).state
    state.apply(Move(("done",)), [])
    assert str(Shift(state, state.players["p1"], Orders()).next_care()) == wanted

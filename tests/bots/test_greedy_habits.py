import pytest
from clinic_play import play, round_by

import clinicplay
from cafe import Cafe
from clinic_script import at_move
from clinicplay.bots.clinic.expert import expert
from clinicplay.bots.clinic.greedy import greedy
from clinicplay.clinic.positions.file import PositionFile
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.core.moves import Move
from clinicplay.public.position import Position
from clinicplay.solvers.clinic.quick.dispatch import Dispatcher, Orders


def log_of(bot, expansion):
    return clinicplay.simulate("clinic", bot, 1, seed=1, players=1, expansions=[expansion]).replay(0).log


@pytest.mark.parametrize("first", [1, 4])
def test_the_addict_is_cured_in_the_round_asked_for(first):
    rules = [event.rule for event in log_of(clinicplay.greedy_bot(cure_from=first), "clinic-addict")]
    # He worsens once in each round that ends with him uncured.
    assert (rules.count("ADD-19"), rules.count("ADD-18")) == (first - 1, 1)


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
        (["disgruntled patient"], "hear b1 nurse a1"),
    ],
    ids=["a cure", "a cure with another patient in the room", "a complaint, which is heard from where the staff are"],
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
    assert str(Dispatcher(state, state.players["p1"], Orders()).next_care()) == wanted


either_bot = pytest.mark.parametrize("bot", ["greedy", "expert"])


@either_bot
def test_a_nurse_fetches_blood_for_a_patient_who_has_no_doctor(bot):
    people = {"a1": "nurse", "psychiatry pre-admissions": "red patient"}
    moves = round_by(bot, at_move(people, expansions=["blood-transfusion"], blood=["a1"]))
    assert "carry-blood nurse a1 b1 a1" in moves and "transfuse b1 red-patient" in moves


@either_bot
def test_a_nurse_with_no_job_gives_blood_unless_it_could_never_be_used(bot):
    early, last = (round_by(bot, at_move({"a1": "nurse"}, expansions=["blood-transfusion"], round=n)) for n in (2, 6))
    assert early[0] == "give-blood nurse a1 a1" and last[0] == "done"


@either_bot
def test_a_workaholic_treats_two_orange_patients(bot):
    people = {"a1": "workaholic doctor", "psychiatry pre-admissions": "orange patient, orange patient"}
    moves = round_by(bot, at_move(people, expansions=["workaholic-doctors"], round=6))
    assert moves.count("treat b1 orange-patient workaholic-doctor") == 2


@either_bot
def test_two_yellow_patients_become_a_zombie_only_in_the_last_round(bot):
    def zombies(round):
        people = {"b1": "white doctor", "psychiatry pre-admissions": "yellow patient, yellow patient"}
        round_by(bot, script := at_move(people, expansions=["zombies"], round=round))
        return sum(event.rule == "ZMB-2" for event in script.game.log)

    assert (zombies(3), zombies(6)) == (0, 1)


@either_bot
def test_a_zombie_is_walked_away_from_a_patient_and_the_door(bot):
    script = at_move({"b2": "zombie", "b1": "white patient, white doctor"}, expansions=["zombies"], round=6)
    moves = round_by(bot, script)
    assert moves[0] == "move zombie b2 b3" and "treat b1 white-patient white-doctor" in moves


def test_extinguishers_are_built_beside_the_treatment_rooms():
    state, _, log = play([greedy], 0, expansions=["extinguishers"])
    assert state.players["p1"].layout.fitted_with("extinguisher") and any(event.rule == "EXT-5" for event in log)


@pytest.mark.parametrize("bot", [greedy, expert])
def test_an_expansion_that_it_never_heard_of_is_used(bot):
    # The Barista has two lots of beans, for $50 each, so a third round needs more.
    _, verbs, _ = play([bot], 1, {"rounds": 3}, expansions=[Cafe])
    assert verbs["p1", "serve-coffee"] == 3 and verbs["p1", "buy-beans"] >= 1

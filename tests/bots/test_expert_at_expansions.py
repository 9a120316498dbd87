"""The expert with the 6th Extension, and with expansions that it has never heard of."""

import pytest
from clinic_play import play, round_by

import clinicplay
from clinic_script import at_move
from clinicplay import extend as x
from clinicplay.bots.clinic.expert import expert
from clinicplay.bots.clinic.expert.valuation import worth_after_care
from hospice import Hospice

PILLS = ["little-blue-pills"]


def test_the_orderly_leaves_the_supply_room_to_treat_an_elder():
    people = {"a1": "nurse", "c1": "orderly", "psychiatry pre-admissions": "lively elder"}
    assert "treat-elder b1" in round_by("expert", at_move(people, expansions=PILLS, blue_capsule=True, round=3))


def test_someone_strolls_to_reach_the_blue_capsule():
    # The Elder's walk and the orderly's take 3 Time, and the capsule lies 5 ahead.
    people = {"a1": "white doctor", "b1": "nurse", "c1": "orderly", "psychiatry pre-admissions": "lively elder"}
    moves = round_by("expert", at_move(people, expansions=PILLS, time=10, time_capsules=[15], round=6))
    assert "take-capsule 15" in moves and "treat-elder b1" in moves


def test_an_elder_who_cant_be_treated_still_takes_a_bed():
    # He must come in, which leaves one bed: for the patient who pays $32, not $8.
    people = {"b1": "white doctor, red doctor", "psychiatry pre-admissions": "white patient, red patient, lively elder"}
    moves = round_by("expert", at_move(people, expansions=PILLS, round=6))
    assert [move for move in moves if move.startswith("treat")] == ["treat b1 red-patient red-doctor"]


def test_the_addict_is_cured_in_the_last_round_though_a_red_patient_would_pay():
    people = {"b1": "addict, red doctor, yellow doctor", "psychiatry pre-admissions": "red patient"}
    keys = {"expansions": ["clinic-addict"], "addiction": ["red", "yellow"], "pink_capsule": "carried"}
    assert "cure-addict red-doctor yellow-doctor" in round_by("expert", at_move(people, round=6, **keys))


@pytest.mark.parametrize(
    "people",
    [
        {"b1": "addict, red doctor, yellow doctor", "a1": "yellow doctor, disgruntled patient"},
        {"b1": "addict, orange doctor, white doctor, nurse, disgruntled patient", "a1": "white doctor"},
    ],
    ids=["a doctor of the same colour is free", "the Assistant must stand in for a nurse"],
)
def test_nobody_whom_the_cure_needs_is_sent_to_hear_a_complaint(people):
    people = people | {"a1": people["a1"] + ", nursing assistant"}
    expansions = ["clinic-addict", "disgruntled-patients", "nursing-assistant"]
    script = at_move(people, round=6, expansions=expansions, addiction=["red", "yellow"], pink_capsule="carried")
    assert {move.split()[0] for move in round_by("expert", script)} >= {"hear", "cure-addict"}


def test_it_treats_its_elders_and_wins_with_the_whole_sixth_extension():
    box = ["little-blue-pills", "clinic-addict", "disgruntled-patients", "nursing-assistant", "medical-capsules"]
    state, verbs, log = play([expert], 5003, expansions=[*box, "physiotherapist"])
    assert state.winners() == ["p1"] and state.scores()["p1"] >= 81
    assert verbs["p1", "treat-elder"] > sum(event.rule == "LBP-29" for event in log)


@pytest.mark.parametrize(("rent", "is_built"), [(50, True), (0, False)])
def test_a_module_that_pays_for_its_guests_is_built_and_filled(rent, is_built):
    state, _, log = play([expert], 1, {"rounds": 3, "hospice_rent": rent}, expansions=[Hospice])
    assert bool(state.players["p1"].layout.spaces_with("hospice")) == is_built
    assert (sum(event.rule == "HOS-2" for event in log) >= 4) == is_built


class LectureHall(x.Module):
    name, title, rule = "lecture-hall", "lecture hall", "LEC-1"
    holds = {"nurses": 1}  # noqa: RUF012


class Lectures(x.Expansion):
    name, title = "lectures", "Lectures"
    catalogue = {"LEC-1": "A nurse in a lecture hall earns 30 Popularity as Patient Care ends."}  # noqa: RUF012
    components = (LectureHall(),)

    def care_ends(self, state, player):
        for nurse in player.every(x.NURSE):
            if nurse.place in player.layout.spaces_with("lecture-hall"):
                state.adjust("LEC-1", player, "{who} gains {popularity} Popularity.", popularity=30)


def test_staff_are_sent_to_a_module_that_pays_for_them():
    _, _, log = play([expert], 1, {"rounds": 2}, expansions=[Lectures])
    assert sum(event.rule == "LEC-1" and "popularity" in event.changes for event in log) >= 2


class Statue(x.Fitting):
    name, title, rule, position_key = "statue", "statue", "STA-1", "statues"


class StatueRules(x.RuleSet):
    statue_fame: x.Amount = x.setting(0, "What a statue will bring", "STA-1")


class Statues(x.Expansion):
    name, title = "statues", "Statues"
    catalogue = {"STA-1": "A statue stands on a module."}  # noqa: RUF012
    settings, components = StatueRules, (Statue(),)

    def future_worth(self, state, player):
        return state.rules.statue_fame * bool(player.layout.fitted_with("statue"))


@pytest.mark.parametrize(("fame", "built"), [(0, 0), (20, 1)])
def test_it_builds_what_an_expansion_says_will_pay(fame, built):
    state, _, _ = play([expert], 1, {"rounds": 2, "statue_fame": fame}, expansions=[Statues])
    assert len(state.players["p1"].layout.fitted_with("statue")) == built


def test_rent_that_has_been_paid_is_not_counted_again():
    def worth(rent):
        tiles, rules = {"a2": "hospice"}, {"hospice_rent": rent}
        script = at_move({"a2": "white patient"}, tiles, rules=rules, expansions=["hospice"], round=6).play("done")
        return worth_after_care(script.state, "p1")

    clinicplay.new_game("clinic", expansions=[Hospice])
    assert worth(30) == worth(3)

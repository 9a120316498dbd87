"""Holds the what-if notebooks to the shipped games. Each conclusion, in bold, has a test of its whole paragraph.

A direction must show in each half of the games alone. A range must hold the whole interval, and each half's estimate.
"""

import re
from functools import cache
from itertools import combinations

import nbformat
import pytest

import clinicplay
from clinicplay.server.notebooks import FOLDER
from clinicplay.simulation import estimates
from clinicplay.simulation.intervals import Estimate

NOTEBOOKS = sorted((FOLDER / "what-if").glob("*.ipynb"))
CHECKED = set()
study = cache(clinicplay.shipped_study)


def says(*conclusions):
    CHECKED.update(conclusions)
    return lambda test: test


class Figure:
    """An estimate from all the games, and from each half."""

    def __init__(self, name, estimate):
        self.whole, *self.halves = (estimate(each) for each in (study(name), *study(name).halves))

    def __repr__(self):
        return " ".join(f"{value:.3f} ({low:.3f} to {high:.3f})" for value, low, high in (self.whole, *self.halves))

    def within(self, least, most):
        return all(least <= number <= most for number in (*self.whole, *(half.value for half in self.halves)))

    def above(self, mark=0):
        return all(half.low > mark for half in self.halves)

    def below(self, mark=0):
        return all(half.high < mark for half in self.halves)

    def rounds_to(self, *numbers, scale=1):
        """As the text gives it: the estimate, and maybe its bounds."""
        return [round(scale * each) for each in self.whole[: len(numbers)]] == list(numbers)


def place(name, variant):
    return [[list(label.values()) for label in study(name).labels].index([variant])]


def level(name, variant, what="wins", seat=0):
    return Figure(name, lambda part: estimates.estimate(part.study, what, place(name, variant), seat))


def change(name, variant, what="score", since="baseline"):
    return Figure(name, lambda part: estimates.change(part.study, what, place(name, since), place(name, variant), 0))


on_two_seeds = pytest.mark.parametrize("afresh", [False, pytest.param(True, marks=pytest.mark.thorough)])
"""A study keeps one tally of usage and none for its halves, so a second seed has to be played."""


def test_every_conclusion_has_its_test():
    cells = (cell for path in NOTEBOOKS for cell in nbformat.read(path, as_version=4).cells)
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert set(re.findall(r"\*\*(.+?)\*\*", text)) == CHECKED


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_rests_on_a_shipped_study_with_its_controls(path):
    code = "\n".join(cell.source for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code")
    assert "shipped_study(" in code and "WhatIf(" in code


# Clinic


@says("Between experts, whoever begins Clinic wins two games in three.")
def test_an_expert_gains_by_beginning():
    won = level("two-players", "expert", "first_player_won")
    assert won.rounds_to(67, 65, 70, scale=100) and won.above(0.6)
    assert level("two-players", "expert", "lead_of_first_player").within(7, 10.5)


@says("Between greedy bots, whoever begins wins only about 42%.")
def test_a_greedy_bot_loses_by_beginning():
    won = level("two-players", "greedy", "first_player_won")
    assert won.rounds_to(42, scale=100) and won.within(0.38, 0.45)
    assert level("two-players", "greedy", "lead_of_first_player").below(0)


@says("Yes: hasty treatment is worth about 5 Popularity a game.")
def test_haste_pays():
    assert change("no-haste", "No haste").within(-6, -3.5)
    assert level("no-haste", "baseline", "hasty_in_the_last_round").within(0.8, 1.2)
    assert level("no-haste", "baseline", "hasty_before_the_last_round").below(1)


@says("The expert treats dearer patients, and hardly more of them.")
def test_the_expert_treats_dearer_patients():
    assert level("two-players", "expert", "dollars_a_patient").within(26.5, 27.5)
    assert level("two-players", "greedy", "dollars_a_patient").within(16.4, 17.5)
    assert change("two-players", "expert", "patients_treated", since="greedy").within(0.8, 1.2)
    assert level("two-players", "expert", "percent_earned_late").above(50)
    assert level("two-players", "greedy", "percent_earned_late").within(44.5, 45.5)


@says("The expert builds conveyors and laboratories, and the greedy bot never does.")
@on_two_seeds
def test_what_the_expert_builds(afresh):
    games = study("two-players")
    if afresh:
        games = clinicplay.sweep("clinic", {"bots": ["expert", "greedy"]}, games=60, seed=1, players=2)
    built = games.usage.pivot_table("uses", "name", "bots") / games.played
    assert all(built.expert[name] > 0.3 and built.greedy[name] == 0 for name in ("conveyor", "laboratory"))
    assert built.expert["treatment room"] > built.greedy["treatment room"] + 0.5
    assert built.expert["parking"] > 4 * built.greedy["parking"]


@says(r"Between experts, the winner earns about \\$46 more, from much the same number of patients.")
def test_what_sets_the_winner_apart():
    def extra(what):
        return level("two-players", "expert", f"extra_{what}_of_winner")

    assert extra("income").rounds_to(46) and extra("income").within(43, 49) and extra("patients").within(0, 0.6)
    assert extra("expenses").above(0) and extra("time").above(0) and extra("final_scoring").within(0.5, 1.5)
    assert level("two-players", "expert", "gap_between_players").rounds_to(17)


@says("A lead with two rounds to go is far from safe.")
def test_an_early_lead_holds_six_times_in_ten():
    assert level("two-players", "expert", "early_leader_won").within(0.55, 0.65)


@says("This clinic needs a doctor more than a nurse.")
def test_one_more_doctor_beats_one_more_nurse():
    assert change("one-more-nurse", "One more red doctor").within(3.5, 5)
    assert change("one-more-nurse", "One more white doctor").within(1.5, 2.5)
    assert change("one-more-nurse", "One more nurse").within(-2, 2)
    assert change("one-more-nurse", "One more red doctor", since="One more nurse").above(0)
    results = study("one-more-nurse")
    game = results.replay(results.games.query("variant == 'One more orderly'").index[0])
    assert "Player 1 has no place for an orderly, who leaves." in map(str, game.log)


@says("Don't hurry, but the round matters little.")
def test_hurrying_to_cure_the_addict_costs_a_little():
    assert level("curing-the-addict", "baseline", "round_of_cure").within(2.5, 3.5)
    hurried = change("curing-the-addict", "As soon as it can")
    assert hurried.below(0) and hurried.rounds_to(-2) and hurried.within(-4, 0)
    assert change("curing-the-addict", "Not before round 4").within(-2, 2)


@says("Keeping him to the last round nearly triples his bonus, and gains nothing.")
def test_the_addicts_bonus_does_not_pay_for_keeping_him():
    assert level("curing-the-addict", "baseline", "dollars_of_bonus").rounds_to(15)
    assert level("curing-the-addict", "Not before round 6", "dollars_of_bonus").rounds_to(41)
    kept = change("curing-the-addict", "Not before round 6")
    assert kept.rounds_to(-5, scale=2) and kept.below(1) and sum(half.high < 0 for half in kept.halves) == 1


@says(
    "Check the prices of modules and of doctors first.",
    "A dollar on any of the other five costs less than 3 Popularity.",
)
def test_two_prices_matter_most():
    costs = {label["variant"]: change("dearer-prices", label["variant"]) for label in study("dearer-prices").labels[1:]}
    assert {name for name, cost in costs.items() if cost.below(0)} == {"Modules", "Doctors"}
    assert costs.pop("Modules").rounds_to(-4) and costs.pop("Doctors").rounds_to(-5, scale=2)
    assert level("dearer-prices", "baseline", "score").rounds_to(130)
    assert len(costs) == 5 and all(cost.within(-3, 0.5) for cost in costs.values())
    assert costs["Helipads"].within(-0.1, 0.1)
    assert study("dearer-prices").usage.query("name == 'helipad'").share_of_games.max() < 0.1


def alone(module, what="average_score"):
    return change("modules-alone", module, what)


@says("Little Blue Pills changes the game most.")
def test_the_pills_cost_most_and_add_luck():
    pills = "Little Blue Pills"
    assert level("modules-alone", "baseline", "average_score").rounds_to(112)
    assert alone(pills).rounds_to(-16) and alone(pills).below(-10)
    assert alone(pills, "gap_between_players").rounds_to(10) and alone(pills, "gap_between_players").above(0)
    assert alone(pills, "worth_of_skill").rounds_to(-14) and alone(pills, "worth_of_skill").below(0)
    assert level("modules-alone", "baseline", "percent_luck").within(18, 24)
    assert level("modules-alone", pills, "percent_luck").rounds_to(37, 33, 40)
    assert alone(pills, "percent_luck").above(0)


@says("The Physiotherapist adds about 8 to a score, and the Nursing Assistant 5. Disgruntled Patients cost 5.")
def test_what_the_other_modules_do_to_the_score():
    gains = [alone("The Physiotherapist"), alone("Nursing Assistant")]
    assert all(gain.above(0) and gain.rounds_to(amount) for gain, amount in zip(gains, (8, 5), strict=True))
    assert alone("Disgruntled Patients").below(0) and alone("Disgruntled Patients").rounds_to(-5)
    assert alone("Clinic Addict").within(-2.2, 2.2) and alone("Medical Capsules").within(-2, 2)


@says("No module alone makes the game more than about 4% longer.")
def test_the_modules_lengthen_the_game_a_little():
    assert level("modules-alone", "baseline", "length_in_decisions").rounds_to(417)
    *singles, together = (alone(label["variant"], "length_in_decisions") for label in study("modules-alone").labels[1:])
    assert len(singles) == 6 and all(each.within(-17, 17) for each in singles)
    assert together.rounds_to(50) and together.within(45, 55)
    assert alone("All six").rounds_to(-9) and alone("All six").below(0)
    assert alone("All six", "percent_luck").above(0) and level("modules-alone", "All six", "percent_luck").within(
        27, 35
    )


def in_a_mix(module, other=None, what="average_score"):
    def estimate(part):
        rows = (part.pairs[part.pairs.other_factor == other] if other else part.effects).query("seat == 'p1' and value")
        (row,) = rows[rows.factor == module].to_dict("records")
        return Estimate(*(row[f"{what}_change{end}"] for end in ("", "_low", "_high")))

    return Figure("modules-mixed", estimate)


@says("In a mix, the Pills still cost most, and the Physiotherapist adds most.")
def test_the_modules_in_a_mix():
    found = {module: in_a_mix(module) for module in study("modules-mixed").labels[0]}
    pills, physiotherapist = found.pop("little_blue_pills"), found.pop("physiotherapist")
    assert pills.rounds_to(-15) and pills.below(-10) and physiotherapist.rounds_to(9) and physiotherapist.above(6)
    assert len(found) == 4 and all(each.above(-10) and each.below(6) for each in found.values())
    assert found["clinic_addict"].rounds_to(-3) and found["clinic_addict"].below(0)


@says("No pair is confirmed to change the score beyond its sum.")
def test_the_pairs_are_unsettled():
    found = {pair: in_a_mix(*pair) for pair in combinations(study("modules-mixed").labels[0], 2)}
    assert len(found) == 15 and not any(each.above(0) or each.below(0) for each in found.values())
    assert all(each.within(-2.2, 2.2) for pair, each in found.items() if "medical_capsules" in pair)
    sizes = {pair: abs(each.whole.value) for pair, each in found.items()}
    largest = sorted(sizes, key=sizes.get)[-4:]
    assert all("little_blue_pills" in pair and 3 <= round(sizes[pair]) <= 5 for pair in largest)


@says("The Pills and the Physiotherapist together make a longer game than their sum.")
def test_one_pair_lengthens_the_game():
    longer = in_a_mix("little_blue_pills", "physiotherapist", "length_in_decisions")
    assert longer.rounds_to(10) and longer.above(0)


# The Sabbath Days


@says("It is not fair: between experts the Doctor wins fewer than one game in ten.")
def test_the_sabbath_days_is_unfair_and_power_alone_cannot_mend_it():
    assert level("fair-fixes", "baseline").within(0, 0.1)
    assert level("fair-fixes", "Power 6").below(0.4) and level("fair-fixes", "Power 7").above(0.6)


@says("Give him power 6, and let a card used for its ability add its power too.")
def test_the_fix_leaves_sabbath_a_slight_edge():
    fixed = level("fair-fixes", "Power 6, and abilities add power")
    assert fixed.rounds_to(48, 47, 50, scale=100) and fixed.within(0.46, 0.5)


@says("Between thrifty bots, too, power 6 comes within five points of an even game.")
def test_the_fix_suits_thrifty():
    five, six, seven = (level("fair-fixes-for-thrifty", power) for power in (5, 6, 7))
    assert five.below(0.25) and six.within(0.45, 0.55) and seven.above(0.75)


@says("If each side lays once, going first is ruinous.")
def test_whoever_lays_last_wins():
    assert level("laying-first", "doctor-first", seat=1).above(0.95)
    assert level("laying-first", "sabbath-first").above(0.95)


@says("Power wins: each point on a card is worth about a twelfth of an artifact.")
def test_a_card_is_worth_its_power():
    # A blank in the Doctor's deck costs him artifacts, and one in Sabbath's gains him some.
    for card, power in {"Bomb": -3, "Scarlette": -6, "Drug": 3, "Daleks": 5, "Silver": 8}.items():
        assert change("blank-cards", f"{card} blank").within(*sorted([power / 16, power / 10])), card
    others = study("blank-cards").table.query("seat == 'doctor' and variant != 'Silver blank'")
    assert change("blank-cards", "Silver blank").above(others.score_change.abs().max())
    assert level("blank-cards", "Silver blank").within(0.15, 0.2) and level("blank-cards", "baseline").within(0.07, 0.1)
    cards = clinicplay.card_list().query("kind != 'leader' and deck != 'artifact'")
    assert set(cards.query("power >= 8").name) == {"Silver", "Daemons"} and cards.power.max() == 8
    assert cards.query("deck == 'doctor'").power.max() == 6


@says("Counting misleads: Sabbath does worse in the games in which he lays the Daleks.")
@on_two_seeds
def test_a_gap_in_usage_is_no_cause(afresh):
    if afresh:
        usage = clinicplay.simulate("sabbath-days", "expert", games=1000, seed=1).usage
    else:
        usage = study("blank-cards").usage.query("variant == 'baseline'")
    assert usage.query("name == 'Daleks'").score_gap_high.item() < 0
    assert change("blank-cards", "Daleks blank").within(0.35, 0.5)


@says("An ability is worth having if it brings back a strong card.")
def test_bringing_back_a_strong_card_doubles_a_cards_worth():
    plain = change("blank-cards", "Bomb blank").whole.value
    for card, least, most in (
        ("Temporal Vortex", 0.8, 1.3),
        ("TARDIS Galley", 0.8, 1.3),
        ("TARDIS Workshop", 0.4, 0.8),
    ):
        assert change("blank-cards", f"{card} blank", since="Bomb blank").within(most * plain, least * plain), card


@says("The Sickbay and the Stellarium are worth no more than a plain card")
def test_two_abilities_add_nothing():
    for card in ("TARDIS Sickbay", "TARDIS Stellarium"):
        assert change("blank-cards", f"{card} blank", since="Bomb blank").within(-0.05, 0.05)


@says("His deck has 36 more points of power.")
def test_sabbaths_deck_is_stronger():
    powers = clinicplay.card_list().groupby("deck").power.sum()
    assert powers["sabbath"] - powers["doctor"] == 36
    # An even game would give the Doctor 11.5 artifacts, and he is nearly those three short.
    assert level("blank-cards", "baseline", "score").within(8.5, 9.5)


# Eye Spy. What the solver says is checked in the notebook's own kernel, by checks/where_should_sabbath_stand.py.


@says("Against an expert Doctor, neither habit saves Sabbath.", "In the Doctor's column, one square ahead of him")
def test_hunting_and_guarding_win_half_as_often_as_the_expert():
    expert = level("sabbaths-habits", "baseline", seat=1)
    assert expert.rounds_to(15, scale=100) and expert.below(1 - clinicplay.solve_eye_spy().start)
    for habit in ("Sabbath hunts", "Sabbath guards"):
        assert level("sabbaths-habits", habit, seat=1).within(0.06, 0.09)
    assert change("sabbaths-habits", "Sabbath guards", "wins", since="Sabbath hunts").within(-0.03, 0.03)


@says("A Doctor of power 2 wins about 20 fewer games in 100, and is still the favourite.")
def test_a_weak_doctor_is_still_the_favourite_and_the_small_board_is_not_confirmed():
    assert change("eye-spy-house-rules", "Doctor’s power 2", "wins").within(-0.24, -0.16)
    assert level("eye-spy-house-rules", "Doctor’s power 2").above(0.5)
    small = change("eye-spy-house-rules", "Board of 8 by 8", "wins")
    assert small.within(-0.07, 0) and sum(half.high < 0 for half in small.halves) == 1

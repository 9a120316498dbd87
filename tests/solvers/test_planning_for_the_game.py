"""The planner's usual goal: the final result in the last round, and the expert's valuation before it."""

from random import Random

import pytest

import clinicplay
from clinicplay import plan
from clinicplay.bots import bot_move
from clinicplay.bots.clinic.expert.valuation import worth_after_care
from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.clinic.rules.care import Caring
from clinicplay.clinic.rules.solo import GOALS
from clinicplay.core.moves import DONE, Move
from clinicplay.public.planning import cautions, proposed_care, proposed_move, proposed_round
from clinicplay.solvers.clinic.planner import planning
from clinicplay.solvers.clinic.planner.judging import Judge
from small_clinics import CASES, START, TWO_ROOMS, WAITING, BruteForce, clinic, figures, small_position, verbs

SMALL_GOALS = {
    "solo_time_goal": 11,
    "solo_doctors_goal": 2,
    "solo_buildings_goal": 1,
    "solo_illnesses_goal": 1,
    "solo_rush_goal": (1, 0, 0, 0),
    "solo_nurses_goal": 1,
    "solo_money_goal": 4,
}


def best_result(state):
    """Whether the game is won, and the score, with the best of all the choices after Patient Care."""
    if state.to_move is None:
        return bool(state.won_by), state.players["p1"].popularity
    results = []
    for move in (
        [DONE] if isinstance(state.step, Caring) else state.legal_moves()[: 1 if state.phase == "Admin" else 99]
    ):
        (after := state.copy()).apply(move, [])
        results.append(best_result(after))
    return max(results)


class ToTheEnd(BruteForce):
    result = (False, -9999)

    def _score(self, state, player):
        self.result = max(self.result, best_result(state))


def check(seed, goal, expansions=(), people=5, rules=None):
    rng = Random(seed)
    keys = {"round": 6, "players": 1, "money": rng.choice([0, 3, 20]), "popularity": rng.choice([0, 2, 12])}
    state = small_position(seed, expansions, people, SMALL_GOALS | (rules or {}), **keys).state
    state.goal = goal
    if goal == "no-white-patients":
        state.patient_bag, state.queues = state.patient_bag | {"white-patient": 0}, dict.fromkeys(state.queues, ())
    best = plan(state, seconds=60)
    assert best_result(best.state) == ToTheEnd(state).result, seed
    return best


@pytest.mark.parametrize("goal", [None, *GOALS])
def test_the_last_round_equals_a_brute_force_of_the_final_result(goal):
    assert all(check(seed, goal).optimal for seed in range(6))


@pytest.mark.parametrize(
    ("expansion", "people"),
    [("clinic-addict", 4), ("little-blue-pills", 3), ("disgruntled-patients", 3), ("blood-transfusion", 3)],
)
def test_it_does_with_expansions_and_with_a_cure_at_stake(expansion, people):
    for seed in range(4):
        check(seed, [None, "three-illnesses"][seed % 2], (expansion,), people)


def solo(goal, people, **keys):
    return clinicplay.new_game("clinic", position=clinic(people, players=1, **keys), goal=goal, seed=1)


def test_the_plan_keeps_three_illnesses_and_the_treatment_that_would_lose_them_is_warned_of():
    game = clinicplay.load(CASES / "goal-three-illnesses.json")
    best = plan(game)
    assert best_result(best.state)[0] and best.verdict.startswith("Proven best for the final result.")
    warned = []
    for move in plan(game, "income").moves:
        warned += [caution for caution in cautions(game.state, move) if caution.rule == "SCORE-8"]
        game.play(move)
    assert len(warned) == 1 and not best_result(game.state)[0]


def test_following_the_plan_draws_no_warning():
    game = clinicplay.load(CASES / "goal-three-illnesses.json")
    for move in plan(game).moves:
        assert not [caution for caution in cautions(game.state, move) if caution.rule in ("SCORE-8", "CARE-1")]
        game.play(move)


def test_a_purchase_that_would_spend_the_goal_is_warned_of():
    # $307, less 35 points at $3, leaves $202 of the $200.
    state = clinicplay.load(CASES / "goal-rich.json").state
    (caution,) = cautions(state, Move.parse("buy-popularity 36"))
    assert caution.rule == "SCORE-8" and "Buy 35" in caution.text
    assert cautions(state, Move.parse("buy-popularity 35")) == []


@pytest.mark.parametrize("round", [3, 6])
def test_no_plan_walks_past_the_limit_of_time_and_a_player_who_would_is_warned(round):
    # The patient's 2 steps would take the disc from 11 to 13, past 12.
    game = solo("little-time", {"b1": ["red doctor"], WAITING: ["red patient"]}, time=11, round=round)
    assert figures(plan(game, "worth")) == (32, 2, 0) and figures(plan(game)) == (0, 0, 0)
    (caution,) = cautions(game.state, Move.parse("move red-patient psychiatry-pre-admissions b1"))
    assert caution.rule == "SCORE-8" and "13 Time" in caution.text
    assert cautions(game.state, Move.parse("move red-doctor b1 a1")) == []


def test_the_last_rounds_only_doctor_cures_the_addict_though_a_patient_would_pay():
    people = {"b1": ["red doctor", "addict"], "a2": ["red patient"]}
    position = clinic(people, "clinic-addict", addiction=["red"], pink_capsule="carried", round=6, tiles=TWO_ROOMS)
    assert "cure-addict" in verbs(plan(position)) and "cure-addict" not in verbs(plan(position, "income"))
    (state := position.state).apply(DONE, [])
    assert proposed_care(state).moves[0].verb == "cure-addict"
    assert [each.rule for each in cautions(state, DONE)] == ["ADD-A3"]  # that this holds in a solo game is our ruling


def test_an_idle_doctor_is_sent_to_study_unless_the_game_is_ending():
    def ends(round):
        best = plan(clinic({"a1": ["white doctor"]}, tiles=START | {"a2": "laboratory"}, round=round))
        return [str(move) for move in best.moves if move.verb == "move"]

    assert (ends(3), ends(6)) == (["move white-doctor a1 a2"], [])


def test_changed_weights_are_followed_unless_a_goal_is_named():
    position = clinic({}, rules={"plan_time_percent": 200})
    assert (plan(position).goal, plan(position, "game").goal, plan(clinic({})).goal) == ("worth", "game", "game")


def test_advice_follows_changed_weights_as_the_table_does():
    # A walk of 2 Time then costs 20 thirds of a point, and the $32 that it earns is worth 16.
    people = {"b1": ["red doctor"], WAITING: ["red patient"]}
    dear = {"plan_time_percent": 1000, "plan_income_percent": 50, "plan_penalty_percent": 0}
    usual, weighed = (solo(None, people, round=3, rules=rules) for rules in ({}, dear))
    assert len(clinicplay.advise(usual, playouts=0).best.moves) == 2
    assert clinicplay.advise(weighed, playouts=0).best.moves == proposed_move(weighed.state)[0].moves[:1] == (DONE,)


def test_changed_weights_give_way_to_a_goal_and_to_the_last_chance_of_a_cure():
    rules = {"plan_time_percent": 1, "plan_cure_worth": 0}
    game = solo("little-time", {"b1": ["red doctor"], WAITING: ["red patient"]}, time=11, round=3, rules=rules)
    assert (plan(game, "worth").time, plan(game).time) == (2, 0)
    people, keys = {"b1": ["red doctor", "addict"], "a2": ["red patient"]}, {"tiles": TWO_ROOMS, "rules": rules}
    position = clinic(people, "clinic-addict", addiction=["red"], pink_capsule="carried", round=6, **keys)
    assert "cure-addict" in verbs(plan(position)) and "cure-addict" not in verbs(plan(position, "worth"))


def test_advice_leaves_in_place_whoever_the_player_has_moved_as_the_table_does():
    game = solo(None, {"b1": ["red doctor"], WAITING: ["red patient"]}, round=6)
    game.play("move red-doctor b1 a1")
    assert "red-doctor" in str(plan(game).moves)
    assert "red-doctor" not in str(proposed_move(game.state)[0].moves + proposed_round(game.state))


def test_no_plan_is_worse_than_the_experts_own_play_by_its_valuation_and_the_proof_names_its_round():
    def value(state, moves):
        state = state.copy()
        for move in moves[:-1]:
            state.apply(move, [])
        return worth_after_care(state, "p1")

    game, verdicts = clinicplay.new_game("clinic", players=1, seed=3), []
    while game.state.round < 5:
        if game.state.phase != "Move":
            game.play(bot_move(game, "expert"))
            continue
        state, best, own = game.state.copy(), plan(game, seconds=60), []
        while game.state.phase in ("Move", "Patient Care"):
            own.append(bot_move(game, "expert"))
            game.play(own[-1])
        assert value(state, best.moves) >= value(state, own) - 0.1
        verdicts += [best.verdict] * best.optimal
    assert verdicts and all(verdict.startswith("Proven best for this round") for verdict in verdicts)


@pytest.mark.parametrize("seed", range(12))
def test_any_mix_of_expansions_gets_a_legal_plan(seed):
    state = small_position(seed, tuple(Random(seed).sample(list(EXPANSIONS), 3)), 6).state
    for move in plan(state).moves:
        assert state.refusal(move) is None
        state.apply(move, [])
    assert state.phase not in ("Move", "Patient Care")


def test_of_two_like_patients_the_one_who_takes_a_walk_is_the_one_to_wait():
    def one_should_wait(state, seat):
        player = state.players[seat]
        return (player.money - player.time) / 3 + 20 * (len(player.treated) == 1)

    team = ["white doctor", "nurse", "orange patient"]
    state = clinic({"b1": [*team, "nursing assistant"], "a2": team}, "nursing-assistant", tiles=TWO_ROOMS).state
    state.apply(DONE, [])
    roundabout = [Move.parse("move nursing-assistant b1 a2"), Move.parse("treat a2 orange-patient white-doctor")]
    (after := state.copy()).apply(roundabout[0], [])
    after.apply(roundabout[1], [])
    judge = Judge(one_should_wait, lambda _: [*roundabout, after.legal_moves()[0]])
    assert figures(planning.plan(state, "game", 60, judge)) == (20, 0, 0)


def test_the_plan_makes_the_room_in_pre_admissions_that_its_judge_makes_and_with_the_same_sort_of_patient():
    def only_time(state, seat):
        return -state.players[seat].time / 3

    state = clinic({"psychiatry pre-admissions": ["yellow patient", "orange patient"]}).state
    to_bed = Move.parse("move orange-patient psychiatry-pre-admissions b1")

    def walks(own):
        best = planning.plan(state, "game", 60, Judge(only_time, lambda _: own))
        return [move for move in best.moves if move.verb == "move"]

    assert (walks([]), walks([to_bed])) == ([], [to_bed])

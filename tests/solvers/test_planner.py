import json
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path
from random import Random

import highspy
import pytest

import clinicplay
from clinicplay import BadInput, rank_builds
from clinicplay.bots import bot_move
from command_line import run
from random_play import EXPANSIONS, WEALTHY, moments
from small_clinics import CASES, START, TWO_ROOMS, WAITING, clinic, figures, plan, verbs

POSITIONS = Path(__file__).parents[1] / "data" / "positions"
EXPECTED = {name: e["plan"] for name, e in json.loads((POSITIONS / "expected.json").read_text()).items() if "plan" in e}


@pytest.mark.parametrize("name", EXPECTED)
def test_the_command_gives_the_independent_answer_and_a_game_replays_it(capsys, name):
    status, out, _ = run(capsys, "plan", POSITIONS / name, "--goal", "income", "--json")
    answer = json.loads(out)
    assert (status, answer["optimal"]) == (0, True)
    assert {key: answer[key] for key in EXPECTED[name]} == EXPECTED[name]
    game = clinicplay.new_game("clinic", position=POSITIONS / name, seed=1)
    before = game.state.players["p1"]
    time, money = before.time, before.money
    for move in answer["moves"][:-1]:
        game.play(move)
    after = game.state.players["p1"]
    assert (after.money - money, after.time - time) == (answer["income"], answer["time"])
    game.play(answer["moves"][-1])
    assert game.state.phase != "Patient Care"


def test_the_command_prints_for_a_person_and_takes_settings(capsys):
    _, out, _ = run(capsys, "plan", POSITIONS / "plan-1.toml", "--goal", "worth", "--set", "patient_fees=0/0/0/0")
    assert "Proven best." in out and "End Patient Care" in out and "Worth in Popularity" in out
    assert "$84" not in out


@pytest.mark.parametrize(("option", "cause"), [(["--goal", "incom"], '"income"'), (["--seconds", "-1"], "time limit")])
def test_the_command_names_the_cause_of_bad_input(capsys, option, cause):
    status, _, error = run(capsys, "plan", POSITIONS / "plan-1.toml", *option)
    assert status == 2 and cause in error


def test_worth_adds_up_by_the_weights():
    people = {"outside": ["white doctor"], WAITING: ["white patient", "red patient"]}
    # Both walk 2 to b1. The red patient has nobody, and will die.
    lines = {line.what: line.worth for line in plan(clinic(people)).worth_lines}
    assert lines == {"Income": Fraction(8, 3), "Upkeep": -1, "Time": Fraction(-4, 3), "Penalties for patients left": -5}
    # With Time this dear, the doctor only steps into the hub.
    assert figures(plan(clinic(people, rules={"plan_time_percent": 500}))) == (0, 1, 0)
    assert figures(plan(clinic(people, rules={"plan_time_percent": 500}), "income")) == (8, 4, 0)


def test_someone_steps_aside_for_a_disgruntled_patient_when_it_is_worth_it():
    people = {"b1": ["nurse", "white doctor"], WAITING: ["disgruntled patient"]}
    # The trip takes 1. One of the two is exempt, and the other is met or takes a step aside and back.
    assert figures(plan(clinic(people, "disgruntled-patients"), "income")) == (5, 1, -1)
    best = plan(clinic(people, "disgruntled-patients"))
    assert figures(best) == (5, 3, 0) and best.optimal
    assert verbs(best)[:3] == ["pause", "hurry", "move"]


def test_nobody_steps_aside_to_save_popularity_that_cannot_be_lost():
    people = {"b1": ["nurse", "white doctor"], WAITING: ["disgruntled patient"]}
    best = plan(clinic(people, "disgruntled-patients", rules={"popularity_below_zero": False}))
    assert figures(best) == (5, 1, 0) and best.optimal


def test_the_assistant_helps_in_one_room_and_then_in_another():
    team = ["white doctor", "nurse", "orange patient"]
    best = plan(
        clinic({"b1": team, "a2": team, "outside": ["nursing assistant"]}, "nursing-assistant", tiles=TWO_ROOMS)
    )
    # She walks 2 to one room in Move, and 2 to the other in Patient Care.
    assert figures(best) == (40, 4, 0) and best.optimal


def test_the_assistant_walks_with_two_nurses_in_turn():
    tiles = START | {"d2": "supply room", "d3": "treatment room", "c3": "cardiology hub"}
    people = {
        "outside": ["nurse", "nursing assistant"],
        "b1": ["white doctor", "yellow patient"],
        "c3": ["nurse"],
        "d3": ["white doctor", "orange patient"],
    }
    best = plan(clinic(people, "nursing-assistant", tiles=tiles), "income")
    # Her way to d3 is 6 steps: 2 with one nurse, 3 alone, and 1 with the other. Nobody walks besides.
    assert figures(best) == (32, 6, 0) and verbs(best).count("pair") == 2 and best.optimal


def test_an_elder_walking_out_reaches_the_capsule_for_the_next():
    team = ["lively elder", "nurse", "orderly"]
    keys = {"tiles": TWO_ROOMS, "blue_capsule": True, "time": 8}
    best = plan(clinic({"b1": team, "a2": team}, "little-blue-pills", time_capsules=[10], **keys), "income")
    assert figures(best) == (36, 4, 2) and best.optimal
    # A capsule on 12 is reached only if someone first wastes 2 Time.
    best = plan(clinic({"b1": team, "a2": team}, "little-blue-pills", time_capsules=[12], **keys), "income")
    assert figures(best) == (36, 6, 2) and best.optimal


def test_the_addict_watches_a_massage_and_a_cure_and_is_then_cured():
    people = {"b1": ["white doctor", "white doctor", "white patient", "physiotherapist"], "outside": ["addict"]}
    best = plan(clinic(people, "clinic-addict", "physiotherapist", pink_capsule="a1"))
    assert figures(best) == (5 + 8 + 5, 2, 0)
    assert [verb for verb in verbs(best) if verb != "remove-car"][-4:] == ["massage", "treat", "cure-addict", "done"]


def test_a_tactic_that_is_left_out_keeps_a_plan_from_being_called_optimal():
    people = {"b1": ["white doctor", "addict"]}
    assert plan(clinic(people, "clinic-addict")).optimal
    best = plan(clinic(people, "clinic-addict", rules={"pink_capsule_bought": "any-time"}))
    assert not best.optimal and "leaves out" in best.verdict


def test_with_no_time_it_still_gives_a_legal_plan_and_says_that_it_is_unproven():
    position = clinicplay.load_position(POSITIONS / "route-2.toml")
    best, state = plan(position, seconds=0), position.state
    assert not best.optimal and "time allowed" in best.verdict
    for move in best.moves:
        assert state.refusal(move) is None
        state.apply(move, [])
    assert state.phase not in ("Move", "Patient Care")


def test_asking_again_after_each_move_gives_the_same_result():
    game = clinicplay.new_game("clinic", position=POSITIONS / "route-2.toml", seed=1)
    whole, player = plan(game, "income"), game.state.players["p1"]
    money, time, popularity = player.money, player.time, player.popularity
    while len(hint := plan(game.view("p1"), "income").moves) > 1:
        game.play(hint[0])
    player = game.state.players["p1"]
    assert (player.money - money, player.time - time, player.popularity - popularity) == figures(whole)


def test_any_moment_of_move_or_patient_care_can_be_planned_from():
    planned = set()
    for seed in range(6):
        rng = Random(seed)
        for state, _ in moments("clinic", seed, WEALTHY, players=1, expansions=EXPANSIONS):
            is_new = type(state.step).__name__ not in planned
            if state.phase in ("Move", "Patient Care") and (is_new or rng.random() < 0.1):
                before, after = state.snapshot(), state.copy()
                for move in plan(state).moves:
                    assert after.refusal(move) is None
                    after.apply(move, [])
                assert state.snapshot() == before and (after.phase, after.round) != (state.phase, state.round)
                planned.add(type(state.step).__name__)
    assert planned > {"Moving", "Caring"}


def test_a_plan_is_for_the_seat_to_move_and_waits_for_its_rivals():
    game = clinicplay.new_game("clinic", players=3, seed=2)
    with pytest.raises(BadInput, match="this game is at Setup"):
        plan(game)
    while (game.state.round, game.state.phase, game.to_move) != (3, "Move", game.state.turn_order[1]):
        game.play(bot_move(game, "greedy"))
    seat, best = game.to_move, plan(game)
    for move in best.moves[:-1]:
        while game.to_move != seat:
            game.play(bot_move(game, "greedy"))
        game.play(move)
    assert game.state.players[seat].income == best.income > 0


def test_only_clinic_can_be_planned():
    with pytest.raises(BadInput, match="takes a Clinic position"):
        plan(clinicplay.new_game("eye-spy", seed=1))


def test_builds_are_ranked_by_what_they_add_to_the_best_plan():
    # Two doctors and two patients each walk 2 to b1.
    position = clinic({"outside": ["white doctor"] * 2, WAITING: ["white patient"] * 2}, board="3x3")
    counts = []
    ranked = rank_builds(position, progress=lambda done, total: counts.append((done, total)))
    # Entrances on three sides of the modules, gardens on the empty ground, and a conveyor between any two modules.
    assert ranked.is_complete and counts[-1] == (4 + 6 + 3, 4 + 6 + 3)
    saving = pytest.approx(4 / 3)
    assert ranked.heat("entrance")["b1-south"] == saving and ranked.heat("entrance")["c1-east"] == 0
    assert ranked.heat("conveyor")["a1"] == ranked.heat("conveyor")["b1"] == saving
    # A garden pays $2 a patient, and costs $1 of upkeep.
    assert ranked.heat("garden")["b2"] == 1 and ranked.heat("garden")["c3"] == pytest.approx(-1 / 3)
    best = ranked.improvements[0]
    assert (best.title, best.cost, best.plan.time) == ("an entrance on b1 south", 1, 4)
    assert rank_builds(position, "garden", goal="income").improvements[0].gain == 4


def test_the_ranking_can_be_stopped_and_keeps_what_is_done():
    done = []
    ranked = rank_builds(POSITIONS / "plan-1.toml", progress=lambda *_: done.append(1), stop=lambda: len(done) == 3)
    assert not ranked.is_complete
    assert {entry.component for entry in ranked.improvements} == {"conveyor", "entrance", "garden"}
    with pytest.raises(BadInput, match='"garden"'):
        rank_builds(POSITIONS / "plan-1.toml", ["gardn"])


def test_every_component_can_be_ranked_and_valued_over_the_rest_of_the_game():
    people = {"a1": ["white doctor"] * 3, WAITING: ["white patient"] * 3}
    position = clinic(people, board="3x3", round=5, tiles=START | {"a3": "supply room"})
    ranked = rank_builds(position, "all", horizon="game")
    gains = {entry.title: entry.gain for entry in ranked.improvements}
    assert ranked.is_complete and {"helipad", "triage", "parking", "laboratory"} < {
        e.component for e in ranked.improvements
    }
    # In each of two rounds a garden earns $4 and costs $1. Its price is $1.
    assert gains["a garden on b2"] == Fraction(2 * (4 - 1) - 1, 3)
    # The third patient pays $6 there and is not left to worsen, for a doctor's step and $1 of upkeep. It costs $3.
    assert gains["Outpatient Services on a1+1"] == 2 * (Fraction(6 - 1 - 1, 3) + 1) - 1
    in_dollars = rank_builds(position, "garden", "income", horizon="game").improvements[0]
    assert in_dollars.gain == 2 * (4 - 1) - 1


def test_builds_can_be_ranked_by_a_value_of_ones_own():
    def money_and_gardens(state, seat):
        player = state.players[seat]
        return player.money + 10 * player.layout.gardens_by("b1")

    ranked = rank_builds(clinic({}), "garden", value=money_and_gardens)
    assert ranked.heat("garden")["b2"] == 10 - 1 and ranked.heat("garden")["d3"] == -1
    with pytest.raises(BadInput, match="horizon"):
        rank_builds(clinic({}), horizon="year")


def test_the_assistants_idle_round_reaches_a_capsule_once_patient_care_has_begun():
    game = clinicplay.new_game("clinic", position=POSITIONS / "idle-round.toml", seed=1)
    game.play("done")
    best = plan(game)
    # 1 Time to a1 reaches the capsule on 10, and the Elder walks out in 2.
    assert figures(best) == (18, 3, 1) and best.optimal


def test_with_no_time_no_model_is_built(monkeypatch):
    from clinicplay.solvers.clinic.planner import model

    monkeypatch.setattr(model, "Walks", None)
    people = {"outside": ["nursing assistant", "nurse", "orderly", "orderly"], "a1 south": ["disgruntled patient"]}
    people |= {WAITING: ["lively elder"], "b1": ["white doctor", "white patient"]}
    position = clinic(people, "nursing-assistant", "disgruntled-patients", "little-blue-pills")
    best = plan(position, seconds=0)
    assert best.income >= 8 and best.state.phase not in ("Move", "Patient Care") and not best.optimal


def test_a_game_under_the_first_releases_rules_gets_its_best_plan_and_no_proof():
    people = {"b1": ["white patient"], "a2": ["white doctor", "white doctor", "white patient"]}
    position = clinic(people, tiles=TWO_ROOMS)
    best = plan(clinicplay.new_game("clinic", position=position, seed=1, revision=1))
    assert figures(best) == (16, 2, 0) and not best.optimal and "begun under" in best.verdict


def test_an_old_setting_keeps_its_meaning_in_a_proven_plan():
    people = {"a2": ["white doctor"], WAITING: ["red patient"]}
    tiles = START | {"a2": "outpatient services"}
    assert plan(clinic(people, tiles=tiles)).income == 6
    best = plan(clinic(people, tiles=tiles, rules={"outpatient_fee_percent": 50}))
    assert best.income == 16 and best.optimal


def test_what_cannot_be_bought_is_ranked_after_all_that_can():
    people = {"a1": ["white doctor"] * 3, WAITING: ["white patient"] * 3}
    parts = ["outpatient services", "garden"]
    assert rank_builds(clinic(people, money=9, board="3x3"), parts, "income").improvements[0].component != "garden"
    ranked = rank_builds(clinic(people, money=1, board="3x3"), parts, "income")
    assert [bool(each.obstacle) for each in ranked.improvements] == [each.cost > 1 for each in ranked.improvements]
    assert ranked.improvements[0].component == "garden" and "you have $1" in ranked.improvements[-1].obstacle
    assert max(ranked.heat("outpatient services").values()) == 6


@pytest.mark.parametrize("goal", ["worth", "income"])
def test_of_equal_plans_the_one_with_least_haste_is_taken(goal):
    best = plan(CASES / "needless-haste.toml", goal)
    assert (best.income, verbs(best).count("haste")) == (20 + 12 + 32 + 2 + 5, 1)


def test_a_plan_depends_neither_on_the_order_of_people_nor_on_another_user_of_highs():
    def planned(threads, order):
        other = highspy.Highs()
        other.silent()
        other.setOptionValue("threads", threads)
        other.maximize(other.addIntegral(ub=1))
        state = clinicplay.load_position(CASES / "needless-haste.toml").state
        state.players["p1"].people = state.players["p1"].people[::order]
        moves = plan(state, seconds=60).moves
        assert other.run() == highspy.HighsStatus.kOk
        return moves

    plans = set()
    for threads, order in ((1, 1), (4, 1), (2, -1)):
        with ThreadPoolExecutor(1) as fresh:
            plans.add(fresh.submit(planned, threads, order).result())
    assert len(plans) == 1

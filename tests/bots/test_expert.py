from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from clinic_play import play, round_by, view_of

from clinic_script import at_move
from clinicplay import BadInput, greedy_bot, new_game, search_bot
from clinicplay.bots import bot_move, bot_named, bots_for
from clinicplay.bots.clinic.expert import appraisal, expert
from clinicplay.bots.clinic.forecast import likely_score
from clinicplay.bots.clinic.greedy import greedy
from clinicplay.core.seats import CHANCE
from clinicplay.games import NAMES
from clinicplay.solvers.highs import LinearProgram
from random_play import EXPANSIONS, WEALTHY, moments, play_on


def test_it_earns_the_top_title_and_foresees_roughly_how_well():
    game = new_game("clinic", players=1, seed=5000, goal="four-nurses")
    while game.state.round < 4:
        game.step("expert")
    foreseen = likely_score(game, "p1")
    while not game.is_over:
        game.step("expert")
    assert game.winners == ["p1"] and game.scores["p1"] >= 81
    assert foreseen == pytest.approx(game.scores["p1"], abs=20)


def test_a_goal_that_is_far_out_of_reach_is_charged_only_once():
    game = new_game("clinic", players=1, seed=7, goal="last-round-rush")
    while (game.state.round, game.state.phase) != (6, "Actions"):
        game.step("greedy")
    foreseen = likely_score(game, "p1")
    while not game.is_over:
        game.step("greedy")
    assert game.winners == [] and foreseen == pytest.approx(game.scores["p1"] - 100, abs=15)


@pytest.mark.parametrize(("goal", "bot"), [(None, "greedy"), ("four-nurses", "expert")])
def test_it_stands_in_for_a_solo_player_who_has_a_goal(goal, bot):
    game = new_game("clinic", players=1, seed=1, goal=goal)
    game.step()
    assert {node.stand_in for node in game.timeline.nodes} == {"", bot}


def test_it_beats_greedy():
    assert play([greedy, expert], 5001)[0].winners() == ["p2"]


@pytest.mark.parametrize("goal", ["top-floor-hub", "three-illnesses", "little-time", "rich"])
def test_it_meets_a_goal_that_it_would_not_meet_by_the_way(goal):
    assert play([expert], 5002, {"rounds": 4, "solo_money_goal": 70}, goal=goal)[0].winners() == ["p1"]


def test_a_patient_is_kept_to_pay_more_only_if_a_round_is_left():
    # Next round the patient is red and pays $32, not $20; the doctor is then orange, and the nurse makes up the level.
    people = {"b1": "red doctor, nurse", "psychiatry pre-admissions": "orange patient"}
    no_more = {"patient_bag_1p": (0, 0, 1, 0)}
    for round, wanted in ((5, 0), (6, 1)):
        moves = round_by("expert", at_move(people, rules=no_more, round=round))
        assert sum(move.startswith("treat") for move in moves) == wanted


def test_the_nurses_go_where_they_earn_most():
    # Both nurses for the red patient earn $32 + $12 and leave -6. One for the orange earns $20 + $12 and leaves -8.
    people = {
        "b1": "yellow doctor, yellow doctor, nurse, nurse",
        "psychiatry pre-admissions": "orange patient, red patient, yellow patient",
    }
    moves = round_by("expert", at_move(people, round=6))
    assert {move for move in moves if move.startswith("treat")} == {
        "treat b1 red-patient yellow-doctor",
        "treat b1 yellow-patient yellow-doctor",
    }


@pytest.mark.parametrize(
    "rules",
    [
        {"starting_money": 0, "rim_parking": False},
        {"treatment_room_capacity": (0, 0, 0, 0), "queue_points": 0, "queue_points_per_entrance": 0},
        {"actions_per_round": 6, "patient_bag_1p": (0, 0, 0, 0), "doctor_bag_1p": (0, 0, 0, 0)},
        {"actions_per_round": 1, "nurses_per_level": 9, "popularity_price": 99, "laboratory_gain": 0},
    ],
    ids=lambda rules: "+".join(rules),
)
def test_it_finishes_under_changed_rules(rules):
    assert play([expert], 1, rules | {"rounds": 2})[0].to_move is None


def test_it_plays_under_the_first_releases_rules():
    assert play([expert], 1, {"rounds": 3}, revision=1)[0].scores()["p1"] > 20


def test_it_can_take_over_at_any_moment_and_sees_no_secret():
    positions = moments("clinic", 2, WEALTHY | {"rounds": 2}, players=2, expansions=EXPANSIONS)
    for state in [state.copy() for state, move in positions if move and state.to_move != CHANCE][::4]:
        assert state.refusal(move := expert(view_of(state), Random(0))) is None
        if any(player.choice for player in state.players.values()):
            for player in state.players.values():
                player.choice = player.choice and {"build": "hire"}.get(player.choice, "build")
            assert expert(view_of(state), Random(0)) == move


def test_its_moves_depend_on_nothing_that_it_solved_before():
    states = [s.copy() for s, move in moments("clinic", 4, {"rounds": 2}, players=1) if move and s.to_move != CHANCE]
    answers = [expert(view_of(state), Random(0)) for state in states]
    appraisal._program.cache_clear()
    appraisal._program_of.cache_clear()
    # Another thread remembers none of the positions.
    with ThreadPoolExecutor(1) as thread:
        assert list(thread.map(lambda state: expert(view_of(state), Random(0)), states[::-1])) == answers[::-1]


def test_a_programs_ceiling_is_never_below_its_value():
    program = LinearProgram()
    # Each patient in a bed pays $8, and a nurse makes that $12.
    treated = program.least_of(program.given("beds"), program.given("patients"))
    program.maximise(8 * treated + 4 * program.least_of(treated, program.given("nurses")))
    for beds, patients, nurses in [(2, 3, 1), (4, 3, 0), (1, 1, 5), (3, 3, 2), (0, 2, 2)]:
        point = program.point({"beds": beds, "patients": patients, "nurses": nurses})
        ceiling, wanted = program.ceiling(point), 8 * min(beds, patients) + 4 * min(beds, patients, nurses)
        assert ceiling >= program.value(point) == wanted == pytest.approx(program.ceiling(point))


@pytest.mark.parametrize("name", NAMES)
def test_a_bot_asked_about_a_finished_game_says_so(name):
    game = play_on(new_game(name, seed=1, rules={"rounds": 1} if name == "clinic" else None), 100_000)
    seat = game.seats[0]
    bots = [bot_named(bot, name, seat) for bot in bots_for(name, seat)] + [search_bot(2), greedy_bot()]
    for bot in bots:
        with pytest.raises(BadInput, match="The game is over"):
            bot(game.view(seat), Random(0))
    with pytest.raises(BadInput, match="The game is over"):
        bot_move(game, "random")


def test_a_bot_needs_the_view_of_the_seat_to_move():
    game = new_game("clinic", seed=1)
    other = next(seat for seat in game.seats if seat != game.to_move)
    with pytest.raises(BadInput, match=f"{game.to_move} is to move"):
        greedy_bot()(game.view(other), Random(0))


@pytest.mark.parametrize(("money", "bought"), [(190, 5), (150, 8)])
def test_the_last_purchase_keeps_the_money_for_the_goal_only_if_there_is_enough(money, bought):
    # $32 less $7 of expenses leaves $25 of income, and $215 or $175 in all.
    script = at_move({"b1": "red doctor, red patient"}, goal="rich", round=6, money=money)
    round_by("expert", script)
    assert str(script.game.step("expert")) == f"buy-popularity {bought}"


@pytest.mark.parametrize(
    ("goal", "seed"),
    [("seven-doctors", 10_010), ("every-doctor", 10_014)],
    ids=["the last doctor needs a place to park", "no white doctor will be drawn"],
)
def test_it_doesnt_leave_a_goal_to_a_last_hire_that_may_fail(goal, seed):
    assert play([expert], seed, goal=goal)[0].winners() == ["p1"]

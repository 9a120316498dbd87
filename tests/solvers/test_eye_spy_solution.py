from functools import cache
from itertools import combinations, product

import icepool
import pytest

import clinicplay
from clinicplay.bots import bot_move
from clinicplay.sabbath.settings import EyeSpyRules

DOCTOR_DECK = [(0, "workshop"), (1, "console"), (2, "power-room"), (3, ""), (1, "")]
SABBATH_DECK = [(0, ""), (2, ""), (4, "")]
# The 4 by 4 board, as (column, row).
SQUARES = list(product(range(1, 5), repeat=2))
CONSOLE, CLOISTER = [(2, 1), (3, 1)], [(2, 4), (3, 4)]
ROOMS = {"workshop": [(1, 2)], "power-room": [(4, 2)], "console": CONSOLE}
TINY = {"board_size": 4, "die_sides": 3, "cards_drawn": 2, "turn_limit": 4}


def name(square):
    return f"{'abcd'[square[0] - 1]}{square[1]}"


@pytest.fixture
def small_decks(tmp_path):
    rows = ["deck,name,power,kind,room", "doctor,Doctor,5,leader,", "sabbath,Sabbath,5,leader,"]
    for deck, cards in (("doctor", DOCTOR_DECK), ("sabbath", SABBATH_DECK)):
        rows += [f"{deck},{deck} {n},{power},event,{room}" for n, (power, room) in enumerate(cards)]
    (tmp_path / "cards.csv").write_text("\n".join(rows))
    return tmp_path / "cards.csv"


def brute_force(rules):
    """The simplified game written out from the rulebook, hand by hand and roll by roll, with none of the engine."""
    faces = range(1, rules.die_sides + 1)
    difference = icepool.d(rules.die_sides).explode(depth=25) - icepool.d(rules.die_sides)

    @cache
    def roll_off(lead):
        win, tie, loss = (float((difference + lead).probability(sign, 0)) for sign in (">", "==", "<"))
        settled = {"reroll": (win / (1 - tie), 0, loss / (1 - tie)), "doctor": (win + tie, 0, loss)}
        return settled.get(rules.tie, (win, tie, loss))

    def ends(start, face):
        reach = rules.steps_on_ten if face == rules.die_sides else rules.steps
        return [
            to for to in SQUARES if rules.forced_moves <= max(abs(to[0] - start[0]), abs(to[1] - start[1])) <= reach
        ]

    def back(square, rows):
        row = min(max(square[1] + rows, 1), 4) if rules.retreat == "edge" else square[1] + rows
        return (square[0], row) if 1 <= row <= 4 else None

    def mean(values):
        values = list(values)
        return sum(values) / len(values)

    def hands(deck, turn):
        return combinations(deck, max(0, min(rules.cards_drawn, len(deck) - rules.cards_drawn * (turn - 1))))

    @cache
    def begins(d, s, turn):
        must_fight_on = rules.reaching == "unguarded-entry" and s in CLOISTER
        if d is None or s is None or (d in CLOISTER and not must_fight_on):
            return int(d is not None)
        if turn > rules.turn_limit:
            return 0
        return mean(max(stepped(to, s, its, turn) for to in ends(d, his)) for his, its in product(faces, faces))

    @cache
    def stepped(d, s, face, turn):
        if d in CLOISTER and (rules.reaching == "entry" or (rules.reaching == "unguarded-entry" and s not in CLOISTER)):
            return 1
        return min(moved(d, to, turn) for to in ends(s, face))

    @cache
    def moved(d, s, turn):
        if d != s and not any(d in room and s in room for room in (CONSOLE, CLOISTER)):
            return begins(d, s, turn + 1)
        return mean(fought(d, s, turn, *pair) for pair in product(hands(DOCTOR_DECK, turn), hands(SABBATH_DECK, turn)))

    def fought(d, s, turn, his, its):
        lead = rules.doctor_power - rules.sabbath_power + sum(p for p, _ in his) - sum(p for p, _ in its)
        win, tie, loss = roll_off(lead)
        refuges = [to for _, room in his if room for to in ([d] if d in ROOMS[room] else ROOMS[room])]
        rolled = mean(begins(back(d, -face), s, turn + 1) for face in faces)
        beaten = max((begins(to, s, turn + 1) for to in refuges), default=rolled)
        won = d in CLOISTER or mean(begins(d, back(s, face), turn + 1) for face in faces)
        return win * won + tie * begins(d, s, turn + 1) + loss * beaten

    return begins


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"tie": "lost", "forced_moves": True, "doctor_power": 3},
        {"tie": "doctor", "reaching": "unguarded-entry", "retreat": "edge", "steps_on_ten": 3},
        {"reaching": "entry", "sabbath_power": 7, "steps_on_ten": 1, "cards_drawn": 1, "turn_limit": 7},
        {"reaching": "end-of-turn", "tie": "lost"},
        {"turn_limit": 90, "die_sides": 2},
    ],
    ids=str,
)
def test_every_chance_on_a_tiny_board_equals_a_brute_force(small_decks, changes):
    solution = clinicplay.solve_eye_spy(TINY | changes, small_decks)
    expected = brute_force(rules := EyeSpyRules(**TINY | changes))
    for turn in range(rules.turn_limit, 0, -1):
        wanted = [expected(d, s, turn) for d, s in product(SQUARES, SQUARES)]
        found = [solution.chance(name(d), name(s), turn) for d, s in product(SQUARES, SQUARES)]
        assert found == pytest.approx(wanted, abs=1e-6)
    assert solution.start == pytest.approx(max(min(expected(d, s, 1) for s in CLOISTER) for d in CONSOLE), abs=1e-6)
    assert 0 < solution.start < 1


def test_with_no_cards_a_last_fight_in_the_cloister_is_one_roll_off():
    # He steps in, Sabbath stays, and they roll: 46 wins and 45 losses in 100, with 9 ties rolled again.
    solution = clinicplay.solve_eye_spy({"cards_drawn": 0, "turn_limit": 1})
    assert solution.chance("e9", "e10") == pytest.approx(46 / 91)
    assert solution.chance("e9", "e7") == pytest.approx(1)


def test_the_predicted_win_rate_is_met_in_the_real_engine():
    rules = {"board_size": 6, "doctor_power": 2}
    doctor = clinicplay.simulate("eye-spy", "best", 600, seed=1, rules=rules, jobs=1).table.iloc[0]
    assert doctor.low < clinicplay.solve_eye_spy(rules).start < doctor.high


def test_best_beats_the_simple_bots_in_both_seats():
    seatings = {"doctor": {"bots": ["rush", "best"]}, "sabbath": {"bots": ["best", "guard"]}}
    table = clinicplay.compare("eye-spy", seatings, "best", 120, seed=1, jobs=1).table
    assert (table.query("variant == seat").win_change_high < 0).all()


@pytest.mark.parametrize("bots", [("best", "best"), ("random", "best"), ("best", "random")], ids="-".join)
def test_best_plays_legally_under_every_optional_rule(bots):
    rules = {"board_size": 6, "turn_limit": 25, "room_placing": "chosen", "teleports": True, "jettison": True}
    rules |= {"jettisoned_rooms": 9, "forced_moves": True, "retreat": "home", "hand_limit": 2, "damage": "cards"}
    for seed in range(3):
        game = clinicplay.new_game("eye-spy", seed=seed, rules=rules)
        while not game.is_over:
            move = bot_move(game, bots[game.seats.index(game.to_move)])
            assert move in game.legal_moves()
            game.play(move)


def test_best_takes_over_a_board_with_jettisoned_rooms():
    rules = {"board_size": 6, "turn_limit": 25, "jettison": True, "jettisoned_rooms": 12, "cards_drawn": 20}
    games = (clinicplay.new_game("eye-spy", seed=seed, rules=rules | {"hand_limit": 20}) for seed in range(20))
    for game in games:
        for move in ("start c1", "start c6", "ready"):
            game.play(move)
        if not game.refusal("use desperate-action"):
            break
    game.play("use desperate-action")
    assert len(game.state.tardis.jettisoned) == 12
    while not game.is_over:
        game.play(bot_move(game, "best"))


def test_settings_that_the_model_cannot_follow_are_named():
    assert not clinicplay.solve_eye_spy(TINY).not_modelled
    changes = {"teleports": True, "jettison": True, "room_placing": "chosen", "damage": "cards", "hand_limit": 1}
    solution = clinicplay.solve_eye_spy(TINY | changes | {"ability_adds_power": True})
    assert solution.not_modelled.keys() == {*changes, "ability_adds_power"}
    assert "never teleports" in repr(solution)


def test_a_turn_limit_too_far_off_to_reach_is_admitted():
    # He can't be driven off, and wins a fight only by throwing two 20s and more: each turn adds a little hope.
    rules = {"board_size": 4, "die_sides": 20, "cards_drawn": 0, "sabbath_power": 40, "retreat": "edge"}
    rules |= {"steps": 3, "steps_on_ten": 3}
    assert not clinicplay.solve_eye_spy(rules).not_modelled
    assert list(clinicplay.solve_eye_spy(rules | {"turn_limit": 2000}).not_modelled) == ["turn_limit"]


def test_the_figure_has_row_1_at_the_bottom_and_column_a_on_the_left():
    solution = clinicplay.solve_eye_spy(TINY)
    heat = solution.figure(sabbath=" B4 ", turn=2).data[0]
    assert (heat.x[3], heat.y[0], heat.z[0][3]) == (4, 1, solution.chance("d1", "b4", 2))
    assert solution.chances(doctor="d1", turn=2)["b4"] == heat.z[0][3]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"sabbath": "e9"}, "from a1 to d4"),
        ({"doctor": 3}, "not a square"),
        ({}, "one pawn"),
        ({"doctor": "a1", "sabbath": "a2"}, "one pawn"),
        ({"doctor": "a1", "turn": 5}, "from 1 to 4"),
        ({"doctor": "a1", "turn": 1.5}, "whole number"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(arguments, words):
    with pytest.raises(clinicplay.BadInput, match=words):
        clinicplay.solve_eye_spy(TINY).figure(**arguments)

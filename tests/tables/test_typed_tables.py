"""A player types what they care about. The rest is worked out or dealt, and what couldn't stand is refused."""

import io
import json
import pickle
from pathlib import Path

import pytest

import clinicplay
from cafe import Cafe
from clinicplay import BadInput
from clinicplay.core.tables import TableFault
from command_line import printed, run

TABLES = Path(__file__).parents[1] / "data" / "tables"
CLINIC = {"a1": "psychiatry hub", "b1": "treatment room", "c1": "supply room"}


def opened(name, **keywords):
    return clinicplay.load_table(TABLES / f"{name}.toml", **{"seed": 1} | keywords)


def table(*players, **keys):
    return clinicplay.new_table({"game": "clinic", "player": list(players) or [{}], **keys}, seed=1)


def assumed(game):
    return " ".join(event.sentence(game.names) for event in game.log if str(event).startswith("Assumed"))


def test_a_solo_table_opens_as_it_is_typed():
    game = opened("solo")
    view, me = game.view("p1"), game.view("p1").players["p1"]
    assert (game.names, view.round, view.phase, game.state.action) == ({"p1": "Blue"}, 3, "Actions", 2)
    assert (me.money, me.actions, me.people, len(me.cars)) == (
        12,
        ["hire"],
        {"b1": ["white doctor"], "outside": ["nurse"]},
        2,
    )
    assert view.queues == {"psychiatry": ["white patient", "red patient"], "cardiology": ["yellow patient"]}
    assert (view.university, view.university_prices) == (["orange doctor", "white doctor"], [4, 3])
    # The solo bags are 9, 6, 3, 1 and 2 Disgruntled, and 3, 2, 1, 0. The starting doctor came from no bag.
    assert list(game.state.patient_bag.values()) == [8, 5, 3, 0, 2]
    assert list(game.state.doctor_bag.values()) == [2, 2, 0, 0]
    # The round's one nurse is the one who waits. Of 4 supply rooms and 16 treatment rooms, one each is built.
    assert view.for_hire == {"nurse": 0, "orderly": 2}
    assert (view.for_sale["supply room"], view.for_sale["treatment room"], view.for_sale["psychiatry hub"]) == (
        3,
        15,
        3,
    )
    for words in ("0 Time and 0 Popularity", "cars are parked", "patient bag", "specials are dealt", "reserve has 2"):
        assert words in assumed(game)
    assert "$" not in assumed(game)


def test_a_rival_may_be_a_name_and_a_score():
    game = opened("three-players")
    blue = game.view("p2").players["p1"]
    assert (game.to_move, game.scores, blue.choice) == ("p2", {"p1": 4, "p2": 6, "p3": 7}, "hidden")
    assert (blue.tiles, blue.people, blue.money, len(blue.actions)) == (CLINIC, {"a1": ["white doctor"]}, 15, 1)
    assert game.view().university_prices == [4, 2, 1, 1]
    for words in ("Blue has the ready-made start", "Red has a white doctor on a1", "Blue's secret choice is dealt"):
        assert words in assumed(game)
    assert not any("secretly chooses" in str(event) for event in game.view("p2").log)


def test_what_is_left_out_of_the_main_board_is_dealt_from_the_seed_or_typed_in():
    content = {"game": "clinic", "round": 2, "players": 2, "queues": {"psychiatry": ["red", "2 white patients"]}}
    one, again, other = (clinicplay.new_table(content, seed=seed) for seed in (1, 1, 2))
    assert one.table() == again.table() != other.table()
    assert [len(queue) for queue in one.view().queues.values()] == [3, 3, 3]
    assert one.view().queues["psychiatry"] == ["red patient", "white patient", "white patient"]
    assert (len(one.view().university), sum(one.state.patient_bag.values())) == (4, 40 - 9)
    assert "Cardiology and Ophthalmology" in assumed(one)
    assert clinicplay.new_table(content, dice="manual").state.prompt().task == "draw a patient for the Cardiology queue"


def test_a_table_at_patient_care_plays_business_and_admin_for_every_clinic():
    blue = {"money": 0, "tiles": CLINIC, "people": {"b1": ["yellow doctor", "yellow patient", "orange patient"]}}
    game = table(blue, {"money": 10, "popularity": 1}, round=2, phase="patient care")
    for move in ("treat b1 yellow-patient yellow-doctor", "remove-car d3-east", "done", "done", "buy-popularity 0"):
        game.play(move)
    # A fee of $12, less a salary of $2 and $3 of upkeep, buys 2 points at $3. The rival pays $1 and $3.
    game.play("buy-popularity 2")
    players = game.view().players
    assert (game.state.round, game.view().turn_order, game.scores) == (3, ["p2", "p1"], {"p1": 2, "p2": 1})
    assert (players["p1"].money, players["p2"].money) == (1, 6)
    assert players["p1"].people == {"b1": ["white doctor", "red patient"]}


def test_what_happens_as_patient_care_begins_is_played_unless_it_has_begun():
    clinic = {"tiles": CLINIC, "people": {"b1": ["2 yellow patients"]}}
    fresh, begun = (table(clinic, phase="patient care", expansions=["zombies"], begun=each) for each in (False, True))
    assert fresh.view().players["p1"].people == {"b1": ["zombie"]}
    assert begun.view().players["p1"].people == {"b1": ["yellow patient", "yellow patient"]}


def test_popularity_is_bought_from_the_income_that_is_given():
    game = table({"money": 20, "income": 7}, {"money": 20}, phase="popularity")
    assert (game.to_move, len(game.legal_moves())) == ("p2", 1)
    assert "none of Player 2's money is income" in assumed(game)
    game.step()
    assert str(game.legal_moves()[-1]) == "buy-popularity 2"


def test_the_figures_that_every_clinic_starts_with_are_there_unless_they_are_gone():
    typed = {"tiles": CLINIC, "people": {"b1": ["white doctor"]}}
    game = table(typed, typed | {"gone": "nursing assistant"}, {}, expansions=["nursing-assistant", "clinic-addict"])
    mine, bereft, rival = (player.people for player in game.view().players.values())
    assert (mine["a1 south"], bereft) == (["nursing assistant"], typed["people"])
    assert rival == {"outside": ["white doctor"], "a1 south": ["addict", "nursing assistant"]}


def test_staff_who_wait_cannot_use_an_entrance_that_is_built_later():
    game = table({"tiles": CLINIC, "people": {"outside": ["nurse"]}, "actions": ["hire", "admit"]}, round=2)
    for move in ("choose build", "build entrance b1-south", "done"):
        game.play(move)
    assert game.table()["player"][0]["people"] == {"outside": ["nurse (in by a1 south)"]}


def test_a_position_file_can_be_pasted_under_a_player():
    position = (TABLES.parent / "format-1" / "position.toml").read_text(encoding="utf-8")
    text = 'game = "clinic"\nphase = "move"\n[[player]]\n' + position.replace("\n[", "\n[player.")
    alone = clinicplay.load_position(io.StringIO(position))
    assert clinicplay.load_table(io.StringIO(text)).position("p1").totals() == alone.totals()


def test_a_tables_own_rules_hold_unless_others_are_given():
    content = {"game": "clinic", "players": 1, "rules": {"nurse_salary": 2, "rounds": 4}}
    assert clinicplay.new_table(content, rules={"rounds": 5}).rules.differences() == {"nurse_salary": 2, "rounds": 5}
    assert clinicplay.new_table(content, rules=clinicplay.new_game("clinic").rules).rules.differences() == {}


def test_an_expansion_of_ones_own_is_given_as_a_class():
    content = {"game": "clinic", "expansions": ["cafe"], "rules": {"coffee_fee": 9}, "player": [{"beans": 7}]}
    with pytest.raises(BadInput, match="give its class"):
        clinicplay.new_table(content)
    game = clinicplay.new_table(content, expansions=[Cafe], rules={"barista_salary": 1})
    me = game.view().players["p1"]
    assert (me.pieces, me.people["outside"]) == ({"beans": 7}, ["white doctor", "barista"])
    assert game.rules.differences() == {"coffee_fee": 9, "barista_salary": 1}


def green(**keys):
    return {"player": [{}, {"name": "Green", "tiles": CLINIC, **keys}]}


@pytest.mark.parametrize(
    ("keys", "seat", "key", "place", "rule"),
    [
        (green(tiles=CLINIC | {"b2": "treatment room"}), "p2", "tiles", "b1", "BUILD-4"),
        (green(tiles={"a1": "garden"}), "p2", "tiles", "", "SET-13"),
        (green(entrances=["d1 south"]), "p2", "entrances", "d1 south", "BUILD-13"),
        (green(people={"b1": ["3 white patients"]}), "p2", "people", "b1", "ROOM-1"),
        (green(people={"b1": ["nurse (bussy)"]}), "p2", "people", "b1", ""),
        (green(people={"b1": ["zombie"]}), "p2", "people", "b1", ""),
        (green(cars=["d3 east", "d2 east"]), "p2", "cars", "", "CAR-1"),
        (green(money=-1), "p2", "money", "", ""),
        (green(actions=["hire"]) | {"action": 3}, "p2", "actions", "", "TURN-2"),
        (green(actions=["hire", "hire"], choice="hire"), "p2", "choice", "", "TURN-3"),
        (green(money=3, income=4) | {"phase": "popularity"}, "p2", "income", "", "POP-1"),
        (green(treated={"b1": ["red patient"]}), "p2", "treated", "", "TURN-6"),
        (green(round=2) | {"round": 3}, "p2", "round", "", ""),
        (
            green(pieces={"Addiction": {"cubes": [9]}}) | {"expansions": ["clinic-addict"]},
            "p2",
            "pieces",
            "Addiction",
            "",
        ),
        (green(tiles=CLINIC | {"d3": "neurology hub"}), None, "tiles", "d3 of player 2", "SET-2"),
        (green(people={"outside": ["6 orderlies"]}), None, "people", "", "SET-5"),
        ({"round": 7}, None, "round", "", "TURN-1"),
        ({"action": 4}, None, "action", "", "TURN-2"),
        ({"phase": "admin"}, None, "phase", "", ""),
        ({"turn_order": ["p1", "p1"]}, None, "turn_order", "", ""),
        ({"queues": {"neurology": ["white"]}}, None, "queues", "neurology", "SET-1"),
        ({"queues": {"cardiology": ["5 white patients"]}}, None, "queues", "cardiology", "SET-10"),
        ({"queues": {"cardiology": ["nurse"]}}, None, "queues", "cardiology", "SET-10"),
        ({"queues": {"cardiology": ["3 red patients"]}}, None, "queues", "", "SET-9"),
        ({"university": ["5 white doctors"]}, None, "university", "", "SET-7"),
        ({"university": ["nurse"]}, None, "university", "", "SET-11"),
        ({"patient_bag": {"red": 2}, "queues": {"psychiatry": ["red"]}}, None, "patient_bag", "", "SET-9"),
        ({"for_sale": {"triage": 2}}, None, "for_sale", "triage", "SET-4"),
        ({"for_hire": {"nurses": 3}}, None, "for_hire", "nurses", "SET-6"),
        ({"capsule_display": ["red"]}, None, "capsule_display", "", ""),
        ({"capsule_display": ["3 red"], "expansions": "medical capsules"}, None, "capsule_display", "", "CAP-4"),
        ({"money": 3}, None, "money", "", ""),
        ({"player": [{}] * 5}, None, "player", "", "SET-1"),
        ({"revision": 99}, None, "revision", "", ""),
    ],
)
def test_what_could_not_stand_is_refused_with_its_place_and_cause(keys, seat, key, place, rule):
    with pytest.raises(TableFault) as refused:
        clinicplay.new_table({"game": "clinic", "player": [{}, {}]} | keys)
    fault = pickle.loads(pickle.dumps(refused.value))
    assert (fault.seat, fault.key, fault.place, fault.rule) == (seat, key, place, rule)
    assert str(fault).startswith(f"player 2 (Green): {key}" if seat else key)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        ('format = 2\ngame = "clinic"', "format 2, which is newer"),
        ('game = "chess"', "Unknown game"),
        ('game = "clinic"', r"\[\[player\]\]"),
        ('game = "clinic"\nuniversty = []\n[[player]]', 'Did you mean "university"'),
        ('[tiles]\na1 = "garden"', "use load_position"),
        ('{"format": 1}', "with load"),
        ('game = "eye-spy"\n[doctor]\nturn = 3', "turn belongs at the top"),
    ],
)
def test_a_file_that_is_no_table_is_refused_by_its_name(tmp_path, text, cause):
    (path := tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    with pytest.raises(BadInput, match=f"mine.toml: .*{cause}"):
        clinicplay.load_table(path)


def test_load_sends_a_table_file_to_load_table():
    with pytest.raises(BadInput, match="Open it with load_table"):
        clinicplay.load(TABLES / "solo.toml")


def test_a_sabbath_days_table_deals_the_cards_that_it_does_not_name():
    game = opened("sabbath-days")
    view = game.view("doctor")
    assert (game.names, view.round, game.to_move, game.scores) == (
        {"doctor": "Ann"},
        4,
        "doctor",
        {"doctor": 2, "sabbath": 1},
    )
    assert view.hands == {"doctor": ["fitz-kreiner", "anji-kapoor", "romans"], "sabbath": ["?"] * 4}
    # Four turns have drawn 12 cards each. The scores are a power of 5 and the roll.
    assert [(len(side.discards), side.score) for side in view.players.values()] == [(9, 8), (8, 12)]
    assert len(view.prize) == 1
    secret = view.cards[game.view("sabbath").hands["sabbath"][0]].name
    assert any(secret in str(event) for event in game.view("sabbath").log)
    assert not any("Sabbath's hand" in str(event) for event in view.log)


def test_an_eye_spy_table_has_its_rooms_pawns_and_rolls():
    game = opened("eye-spy")
    view = game.view("doctor")
    assert (view.pawns, view.rooms["sickbay"], view.jettisoned) == (
        {"doctor": "e5", "sabbath": "e8"},
        ["f3"],
        ["a5", "b5"],
    )
    # A 10 allows two steps: any of the 5 by 5 squares around e5, or staying on it.
    assert len(game.legal_moves()) == 25


@pytest.mark.parametrize(
    ("game", "keys", "cause"),
    [
        ("sabbath-days", {"hands": {"doctor": ["Daleks"]}}, "doctor: hand: Daleks belongs to the sabbath deck"),
        ("sabbath-days", {"doctor": {"hand": ["Fitz Kreiner"], "discards": ["fitz-kreiner"]}}, "no further Fitz"),
        ("sabbath-days", {"sabbath": {"hand": 10}}, r"sabbath: hand: .*\(SD-8\)"),
        ("sabbath-days", {"sabbath": {"discards": 60}}, "more than the 59 cards"),
        (
            "sabbath-days",
            {"turn": 5, "artifacts": {"doctor": 1, "sabbath": 1}},
            "4 artifacts have been turned up, not 2",
        ),
        ("sabbath-days", {"turn": 99}, r"\(SD-18\)"),
        ("sabbath-days", {"phase": "challenge", "doctor": {"dice": 10}, "sabbath": {"dice": 1}}, r"\(SD-12\)"),
        ("sabbath-days", {"phase": "challenge", "doctor": {"dice": 3}}, "both sides"),
        ("sabbath-days", {"phase": "damage"}, "needs this turn's result"),
        ("eye-spy", {"pawns": {"doctor": "k1"}}, "doctor: pawn: .* not a square"),
        ("eye-spy", {"pawns": {"doctor": "a5"}, "jettisoned": ["a5"]}, r"\(ES-A22\)"),
        ("eye-spy", {"jettisoned": [f"{column}5" for column in "abcdefghij"]}, "a way to the Cloister Room"),
        ("eye-spy", {"rooms": {"Doctor's Room": "e1"}}, "another room is on e1"),
    ],
)
def test_what_could_not_stand_in_a_doctor_who_game_is_refused(game, keys, cause):
    with pytest.raises(TableFault, match=cause):
        clinicplay.new_table({"game": game} | keys)


@pytest.mark.parametrize("name", ["three-players", "sabbath-days", "eye-spy"])
def test_a_table_is_an_ordinary_game(name, tmp_path):
    game = opened(name, rules={"rounds": 3} if name == "three-players" else None)
    assert not game.can_undo
    assert game.refusal(clinicplay.advise(game, playouts=1, jobs=1).best.move) is None
    assert len(clinicplay.simulate(game, games=2, bots="random", jobs=1).games) >= 2
    assert "<svg" in game._repr_html_()
    while game.step("random"):
        pass
    game.save(tmp_path / "game.json")
    for again in (clinicplay.load(tmp_path / "game.json"), pickle.loads(pickle.dumps(game))):
        assert (again.view(), again.names) == (game.view(), game.names)
    assert game.rounds()["round"].min() == opened(name).state.round


def test_one_simulation_may_start_from_several_tables_and_from_a_file():
    games = [table({"money": money}, round=6) for money in (0, 20)]
    assert len(clinicplay.simulate(games, games=2, bots="random", jobs=1).games) == 2
    results = clinicplay.simulate("clinic", table=TABLES / "solo.toml", games=1, bots=["random"], jobs=1)
    assert "your own table" in repr(results)


def test_the_planner_takes_a_table_at_move():
    mine = {"tiles": CLINIC, "people": {"b1": ["white doctor"], "psychiatry pre-admissions": ["white patient"]}}
    game = table({}, mine, phase="move", to_move="p2")
    assert clinicplay.plan(game, goal="income").income == 8


def test_the_command_line_advises_on_a_table_or_a_record(capsys, tmp_path):
    out = " ".join(printed(capsys, "advise", TABLES / "sabbath-days.toml", "--playouts", 2).split())
    assert "Assumed: Sabbath has 4 cards in the hand" in out
    assert "Ann is to lay cards, or pass. 1. " in out
    game = opened("solo", rules={"rounds": 3})
    game.save(tmp_path / "game.json")
    answers = [
        json.loads(printed(capsys, "advise", *arguments, "--playouts", 1, "--seed", 1, "--json"))
        for arguments in ([tmp_path / "game.json"], [TABLES / "solo.toml", "--set", "rounds=3"])
    ]
    assert answers[0] == answers[1]
    assert {choice["moves"][0] for choice in answers[0]["choices"]} <= set(map(str, game.legal_moves()))
    refused = run(capsys, "advise", TABLES / "solo.toml", "--set", "rounds=2")
    assert (refused.status, "solo.toml: round should be 2 at most" in refused.error) == (2, True)

"""HIRE-4: a hire comes in only by an entrance or a helipad that stood when they were hired.

The clinic is the ready-made one: a hub on a1, a treatment room on b1 and a supply room on c1, with its entrance at a1
south. From there a1 takes 1 Time, b1 takes 2 and c1 takes 3. By an entrance at c1 south, c1 takes 1 and a1 takes 3.
"""

import pytest

import clinicplay

TILES = """money = 60
entrances = ["a1 south"]
tiles = { a1 = "psychiatry hub", b1 = "treatment room", c1 = "supply room" }
"""
NEW_ENTRANCE = "build entrance c1-south"


def act(game, *actions):
    """Each action is its name and its moves. Cars go to the last place on offer, which is far from the clinic."""
    for name, *moves in actions:
        game.play(f"choose {name}")
        for move in moves:
            game.play(move)
            while game.legal_moves()[0].verb == "park":
                game.play(game.legal_moves()[-1])
        game.play("done")
    return game


def in_round_2(tmp_path, people="", **options):
    path = tmp_path / "clinic.toml"
    path.write_text(f"players = 4\n{TILES}{people}")
    game = clinicplay.new_game("clinic", position=path, seed=1, **options)
    while game.state.round == 1:
        moves = [move for move in game.legal_moves() if move.verb in ("done", "hire-physiotherapist")]
        game.play(moves[0] if moves else game.legal_moves()[-1 if game.legal_moves()[0].verb == "park" else 0])
    return game


def time_of(game, move):
    before = len(game.log)
    game.play(move)
    return game.log[before].facts["cost"], [event.rule for event in game.log[before + 1 :]]


def test_a_hire_does_not_use_an_entrance_built_later_and_the_log_says_why(tmp_path):
    game = act(in_round_2(tmp_path), ("hire", "hire orderly"), ("build", NEW_ENTRANCE), ("admit",))
    with pytest.raises(clinicplay.IllegalMove, match="HIRE-4"):
        game.play("move orderly outside c1-south")
    assert time_of(game, "move orderly outside c1") == (3, ["HIRE-4"])


def test_a_hire_uses_an_entrance_built_earlier(tmp_path):
    game = act(in_round_2(tmp_path), ("build", NEW_ENTRANCE), ("hire", "hire orderly"), ("admit",))
    assert time_of(game, "move orderly outside c1") == (1, [])


def test_a_hire_does_not_use_a_helipad_built_later(tmp_path):
    game = act(in_round_2(tmp_path), ("hire", "hire orderly"), ("build", "build helipad c1+1"), ("admit",))
    assert time_of(game, "move orderly outside c1") == (3, ["HIRE-4"])


def test_under_revision_2_a_hire_uses_any(tmp_path):
    game = act(in_round_2(tmp_path, revision=2), ("hire", "hire orderly"), ("build", NEW_ENTRANCE), ("admit",))
    assert time_of(game, "move orderly outside c1") == (1, ["HIRE-4"])  # that it may is our ruling


@pytest.fixture
def two_nurses(tmp_path):
    """One was hired before the entrance at b1 south was built, and one after."""
    build = ("build", "build entrance b1-south")
    return act(in_round_2(tmp_path), ("hire", "hire nurse"), build, ("hire", "hire nurse"))


@pytest.mark.parametrize(
    ("ends", "times"), [(("b1", "b1"), [1, 2]), (("a1", "b1"), [1, 1]), (("b1", "a1"), [1, 1]), (("a1", "a1"), [1, 1])]
)
def test_of_two_look_alikes_the_new_entrance_serves_one_in_whichever_order_they_move(two_nurses, ends, times):
    legal = two_nurses.legal_moves()
    assert len(legal) == len(set(legal))
    assert [time_of(two_nurses, f"move nurse outside {end}")[0] for end in ends] == times


def test_a_position_keeps_who_was_hired_before_an_entrance(two_nurses, tmp_path):
    two_nurses.position().save(path := tmp_path / "saved.toml")
    assert two_nurses.position().file.hired_before == {"b1 south": ["nurse"]}
    game = clinicplay.new_game("clinic", position=path)
    assert [time_of(game, "move nurse outside b1")[0] for _ in range(2)] == [1, 2]


@pytest.mark.parametrize(("place", "time"), [("outside", 1), ("a1 south", 3)])
def test_in_a_position_staff_on_an_entrance_use_that_one(tmp_path, place, time):
    path = tmp_path / "clinic.toml"
    path.write_text(TILES.replace('"a1 south"', '"a1 south", "c1 south"') + f'people = {{ "{place}" = ["orderly"] }}')
    assert clinicplay.load_position(path).routes("orderly", place, "c1")[0].time == time


def test_a_position_cannot_close_the_only_way_in(tmp_path):
    path = tmp_path / "clinic.toml"
    path.write_text(TILES + 'people = { outside = ["nurse"] }\nhired_before = { "a1 south" = ["nurse"] }')
    with pytest.raises(clinicplay.BadInput, match="hired_before, a1 south: no further nurse waits"):
        clinicplay.load_position(path)


@pytest.mark.parametrize(("revision", "time"), [(3, 3), (2, 1)])
@pytest.mark.parametrize(("who", "rule"), [("nursing-assistant", "NA-A6"), ("physiotherapist", "PHY-A6")])
def test_those_who_wait_from_admin_use_the_entrances_that_stood_then(tmp_path, who, rule, revision, time):
    people = 'people = { a1 = ["nursing assistant"] }' * (who == "nursing-assistant")
    game = in_round_2(tmp_path, f'expansions = ["{who}"]\n{people}', revision=revision)
    act(game, ("build", NEW_ENTRANCE), ("admit",), ("admit",))
    assert time_of(game, f"move {who} a1-south c1") == (time, [rule] * (revision == 3))


def test_the_starting_doctor_uses_any():
    game = clinicplay.new_game("clinic", players=1, seed=1)
    while game.state.round == 0:
        game.play(game.legal_moves()[0])
    act(game, ("build", "build entrance b1-south"), ("admit",), ("admit",))
    assert time_of(game, "move white-doctor outside b1") == (1, ["HIRE-4"])  # that he may is our ruling


@pytest.mark.parametrize(
    ("revision", "prices"),
    [(3, [(4, 3, 2, 1, 1), (4, 3, 2, 1, 1, 1)]), *((old, [(4, 3, 2, 2, 1), (4, 3, 3, 2, 2, 1)]) for old in (1, 2))],
)
def test_the_university_has_one_row_of_prices_and_earlier_revisions_keep_theirs(revision, prices):
    games = [clinicplay.new_game("clinic", players=players, revision=revision) for players in (1, 2, 3, 4)]
    assert [tuple(game.view("p1").university_prices) for game in games] == [(4, 3, 2), (4, 3, 2, 1), *prices]

"""No lesson turns down a way to its goal. The ways are found on the bare board, by varying each step's own answer."""

from itertools import pairwise, permutations

import pytest

from clinicplay.core.moves import Move
from clinicplay.lessons import formulas
from clinicplay.lessons.attempt import Attempt, turn_of
from clinicplay.lessons.library import all_lessons, own_lesson
from clinicplay.lessons.staging import staged

# The limits that a task itself sets, as in "in 4 Time or less". Any other limit may only cut short a try that is lost.
STATED = {
    "clinic.making-room 4": ["tiles(*parking) = 1"],
    "clinic.admit 3": ["people(orange-patient) + people(yellow-patient) = 0"],
    "clinic.move 4": ["time <= 4"],
    "clinic.move 5": ["time <= 6"],
    "clinic-addict.timing 2": ["people(nurse b1) <= 3"],
    "clinic-addict.with-others 1": ["popularity = 0"],
    "disgruntled-patients.complaints 4": ["popularity = 0"],
    "disgruntled-patients.routes 7": ["popularity = 0"],
    "nursing-assistant.helping 2": ["time <= 2"],
    "nursing-assistant.details 2": ["time <= 3"],
    "sabbath-days.challenge 3": ["made(pass) = 0"],
    "sabbath-days.damage 3": ["discarded_power <= 6"],
    "sabbath-days.abilities 2": ["discarded_power <= 6"],
}


def bare_play(stage, moves):
    """Plays the moves unjudged, and yields the attempt after each, for as long as they are legal and in the puzzle."""
    attempt, script = Attempt(stage), stage.script
    for move in moves:
        if script.game.to_move != script.seat or turn_of(script.game) not in stage.turns or script.game.refusal(move):
            return
        script.game.play(move)
        attempt.made.append(move)
        script.reply(attempt.cues, by_hand=[own.split()[0] for own in stage.step.solution])
        yield attempt


def legal_after(stage, moves):
    return stage.script.game.legal_moves() if len(list(bare_play(stage, moves))) == len(moves) else []


def in_other_orders(stage, own):
    return (
        permutations(own)
        if len(own) <= 4
        else ([*own[:i], b, a, *own[i + 2 :]] for i, (a, b) in enumerate(pairwise(own)))
    )


def in_two_legs(stage, own):
    """Each walk by way of each other place, with its second leg at once or after the next move."""
    for index, walk in enumerate(own):
        if walk.verb == "move" and len(walk.args) == 3:
            before, after = own[:index], own[index + 1 :]
            for first in legal_after(stage, before):
                if first.verb in ("move", "pause") and first.args[:2] == walk.args[:2]:
                    for second in legal_after(stage, [*before, first]):
                        if second.verb == "move" and second.args[1:] == (first.args[2], walk.args[2]):
                            yield [*before, first, second, *after]
                            yield [*before, first, *after[:1], second, *after[1:]]


def with_another_move(stage, own):
    """Any legal move, put in before each of the answer's or in its place."""
    for index in range(len(own)):
        for other in legal_after(stage, own[:index]):
            yield [*own[:index], other, *own[index:]]
            yield [*own[:index], other, *own[index + 1 :]]


def outcome(game):
    """What a step without a goal is after: the same people, tiles and pieces, however long it took."""
    if game.name != "clinic":
        return game.state.snapshot()
    players = game.state.players.values()
    boards = [
        (sorted((f.name, f.place, f.busy) for f in p.people), p.layout.tiles, p.layout.entrances) for p in players
    ]
    tracks = [(p.money, p.popularity, p.time, repr(p.parts)) for p in players]
    return boards, tracks, game.state.queues, game.state.phase, type(game.state.step)


def way_to_the_goal(stage, moves, wanted, stated):
    """The moves up to the first that meets the goal, if one does, within the limits that the task states."""
    for attempt in bare_play(stage, moves):
        if not all(formulas.holds(limit, attempt.values) for limit in stated):
            return None
        if stage.step.goal:
            is_met = all(formulas.holds(condition, attempt.values) for condition in stage.step.goal)
        else:
            is_met = outcome(stage.script.game) == wanted
        if is_met:
            return tuple(attempt.made)
    return None


def is_accepted(stage, moves):
    attempt = Attempt(stage)
    for number, move in enumerate(moves, 1):
        attempt.play([move])
        if attempt.is_done or len(attempt.made) < number:
            break
    return attempt.is_done


def refused_ways(lesson, *variations):
    refused = {}
    for number, stage in enumerate(staged(lesson).stages, 1):
        if own := [Move.parse(move) for move in stage.step.solution]:
            Attempt(stage).show()
            wanted, stated = outcome(stage.script.game), STATED.get(f"{lesson.name} {number}", ())
            tries = dict.fromkeys(tuple(moves) for vary in variations for moves in vary(stage, own))
            ways = dict.fromkeys(way_to_the_goal(stage, moves, wanted, stated) for moves in [own, *tries])
            assert tuple(own) in ways
            if bad := ["; ".join(map(str, way)) for way in ways if way and not is_accepted(stage, way)]:
                refused[number] = bad
    return refused


@pytest.mark.parametrize("name", all_lessons())
def test_an_answer_may_be_given_in_any_order_and_a_walk_in_two_legs(name):
    assert refused_ways(all_lessons()[name], in_other_orders, in_two_legs) == {}


@pytest.mark.parametrize("name", all_lessons())
def test_any_other_move_that_leads_to_the_goal_will_do(name):
    assert refused_ways(all_lessons()[name], with_another_move) == {}


WALK = """
title = "A walk"
game = "clinic"
[scene.door]
position = '''
entrances = ["a1 south"]
tiles = { a1 = "psychiatry hub", b1 = "treatment room", c1 = "supply room" }
people = { outside = ["white doctor", "nurse"] }
'''
[[step]]
scene = "door"
say = "Doctors work in rooms."
task = "Take the doctor to b1."
hint = "Click b1."
move = ["move white-doctor outside b1"]
wrong = { "move white-doctor outside a1" = "That is the hub." }
"""


def test_a_walk_that_stops_short_draws_its_remark_and_may_go_on_but_another_persons_may_not():
    attempt = Attempt(staged(own_lesson(WALK)).stages[0])
    attempt.play([Move.parse("move nurse outside b1")])
    assert attempt.made == [] and "not what was asked" in attempt.miss.reason
    attempt.play([Move.parse("move white-doctor outside a1")])
    assert attempt.miss.reason == "That is the hub." and not attempt.is_done
    attempt.play([Move.parse("move white-doctor a1 b1")])
    assert attempt.is_done


def test_the_search_finds_a_limit_that_bars_a_valid_way():
    lesson = own_lesson(WALK + 'goal = { "people(white-doctor b1)" = "No." }\nlimit = { "made(*) = 1" = "No." }')
    assert "move white-doctor outside a1; move white-doctor a1 b1" in refused_ways(lesson, in_two_legs)[1]

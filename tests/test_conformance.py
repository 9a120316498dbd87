"""What holds for every game, on seeded random play."""

import os
import subprocess
import sys
from functools import partial
from itertools import combinations, islice
from pathlib import Path
from random import Random
from types import SimpleNamespace
from zlib import crc32

import pytest

import clinicplay
from clinicplay.bots import BOTS, bot_named, bots_for
from clinicplay.clinic.expansions import BUILT_IN
from clinicplay.conformance import checked_play
from clinicplay.core.catalogue import all_rules
from clinicplay.core.moves import Move
from clinicplay.core.seats import CHANCE
from clinicplay.games import kind_of, set_up
from crowded_clinics import crowded_start
from random_play import EXPANSIONS, WEALTHY, moments, pick, play_on

WHOLE_GAME = 100_000
TABLES = {
    "sabbath-days": ("sabbath-days", {}),
    "eye-spy": ("eye-spy", {}),
    "eye-spy-optional-rules": ("eye-spy", {"rules": {"teleports": True, "jettison": True}}),
    "clinic-1": ("clinic", {"players": 1, "goal": "little-time"}),
    "clinic-2-small-board": ("clinic", {"players": 2, "board": "3x3", "rules": WEALTHY | {"rim_parking": False}}),
    "clinic-3": ("clinic", {"players": 3, "board": ["4x3", "3x3", "4x3"], "rules": WEALTHY | {"rounds": 3}}),
    "clinic-2-revision-1": ("clinic", {"players": 2, "revision": 1, "rules": {"rounds": 3}}),
    "clinic-4": ("clinic", {"players": 4}),
    "clinic-2-all-expansions": ("clinic", {"players": 2, "expansions": EXPANSIONS, "rules": WEALTHY | {"rounds": 4}}),
}
every_table = pytest.mark.parametrize(("name", "options"), TABLES.values(), ids=TABLES)
WITH_RIVALS = {key: table for key, table in TABLES.items() if table[1].get("players") != 1}
tables_with_rivals = pytest.mark.parametrize(("name", "options"), WITH_RIVALS.values(), ids=WITH_RIVALS)


def start(name, log, rules=None, **options):
    return kind_of(name).start(*set_up(kind_of(name), rules, options), log)


@every_table
def test_random_play_passes_the_checks_that_expansions_are_offered(name, options):
    log = []
    assert checked_play(start(name, log, **options), Random(1), log)


@pytest.mark.parametrize("names", [*combinations(EXPANSIONS, 2), EXPANSIONS], ids="+".join)
def test_each_pair_of_expansions_and_all_ten_pass_them_from_setup_and_from_a_crowded_clinic(names):
    rng, log = Random("+".join(names)), []
    short = WEALTHY | {"rounds": 2}
    assert checked_play(start("clinic", log, short, players=rng.randint(1, 2), expansions=names), rng, log)
    for _ in range(1 if len(names) == 2 else 8):
        log = []
        assert checked_play(crowded_start(rng, list(names), log), rng, log)


def test_the_pairs_are_those_of_all_the_expansions_that_ship():
    assert sorted(EXPANSIONS) == sorted(expansion.name for expansion in BUILT_IN)


@every_table
def test_other_moves_are_refused_with_a_rule_and_change_nothing(name, options):
    game, rng, seen = clinicplay.new_game(name, seed=2, dice="manual", **options), Random(2), [Move(("",))]
    while not game.is_over:
        legal, before, nodes = game.legal_moves(), game.state.snapshot(), len(game.timeline.nodes)
        seen.append(pick(game.state, rng))
        garbled = list(seen[-1])
        garbled[rng.randrange(len(garbled))] = rng.choice([*rng.choice(seen), "0", "-1", "²", "{x}"])
        for move in (rng.choice(seen), garbled, seen[-1][:-1], (*seen[-1], rng.choice(seen)[-1])):
            if Move.parse(" ".join(move)) not in legal:
                with pytest.raises(clinicplay.IllegalMove) as refusal:
                    game.play(" ".join(move))
                assert refusal.value.rule in all_rules()
        assert (game.state.snapshot(), len(game.timeline.nodes)) == (before, nodes)
        game.play(seen[-1])
    with pytest.raises(clinicplay.IllegalMove):
        game.play(seen[-1])


@pytest.mark.parametrize(("name", "options"), list(TABLES.values())[:3], ids=list(TABLES)[:3])
def test_doctor_who_cards_are_conserved(name, options):
    """Clinic's pieces are counted in test_clinic_random_games.py."""
    for seed in range(10):
        counts = [state.pieces() for state, _ in moments(name, seed, **options)]
        assert counts[0].total() > 20
        assert all(count == counts[0] for count in counts)


@every_table
def test_undo_and_redo_pass_through_the_same_positions(name, options):
    game, rng = clinicplay.new_game(name, seed=4, **options), Random(4)
    positions = [game.state.snapshot()]
    while not game.is_over and len(positions) < 120:
        game.play(pick(game.state, rng))
        positions.append(game.state.snapshot())
    log = game.log
    for position in reversed(positions[:-1]):
        assert game.undo()
        assert game.state.snapshot() == position
    assert not game.undo()
    for position in positions[1:]:
        assert game.redo()
        assert game.state.snapshot() == position
    assert not game.redo()
    assert game.log == log


@every_table
def test_a_saved_game_opens_whole_with_its_branches(name, options, tmp_path):
    game = play_on(clinicplay.new_game(name, seed=5, **options), 12)
    for _ in range(5):
        game.undo()
    play_on(game, WHOLE_GAME, seed=1).undo()
    game.timeline.current.note = "A turning point"
    game.save(tmp_path / "game.json")
    opened = clinicplay.load(tmp_path / "game.json")
    assert (opened.record(), opened.log) == (game.record(), game.log)
    assert opened.state.snapshot() == game.state.snapshot()
    assert opened.redo() and game.redo()
    assert (opened.is_over, opened.winners, opened.scores) == (True, game.winners, game.scores)


def test_a_seed_gives_the_same_game_whatever_the_hash_seed():
    script = """
import clinicplay, random_play, test_conformance
for name, options in test_conformance.TABLES.values():
    game = random_play.play_on(clinicplay.new_game(name, seed=6, **options), 250)
    print(ascii([game.record().moves, list(map(str, game.log)), game.legal_moves()]))
"""
    outputs = [
        subprocess.run(
            [sys.executable, "-c", script],
            cwd=Path(__file__).parent,
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            capture_output=True,
            check=True,
        ).stdout
        for hash_seed in ("1", "2")
    ]
    assert outputs[0].count(b"\n") == len(TABLES)
    assert outputs[0] == outputs[1]


def secret_keeper(game):
    """The seat that alone will know the next move, by the rules as a player knows them."""
    state = game.state
    if game.kind.name == "clinic":
        is_choosing = game.legal_moves()[0].verb == "choose"
        return game.to_move if is_choosing and game.to_move != state.turn_order[-1] else None
    return state.actor.seat if game.to_move == CHANCE and state.step.name == "draw" else None


def twins(name, options):
    """Two games that differ only in one secret, with the seat that knows it; and so on through the game."""
    games, rng = [clinicplay.new_game(name, seed=7, dice="manual", **options) for _ in range(2)], Random(7)
    while not games[0].is_over:
        move, keeper = pick(games[0].state, rng), secret_keeper(games[0])
        others = [other for other in games[0].legal_moves() if other != move]
        games[0].play(move)
        if keeper and others:
            games[1].play(rng.choice(others))
            yield games, keeper
            games[1].undo()
        games[1].play(move)


@tables_with_rivals
def test_views_logs_and_hints_do_not_change_when_only_a_secret_does(name, options):
    compared = 0
    for games, keeper in islice(twins(name, options), 12):
        assert games[0].view(keeper) != games[1].view(keeper)
        for seat in (None, *(seat for seat in games[0].seats if seat != keeper)):
            first, second = (game.view(seat) for game in games)
            assert first == second
            assert first.state.prompt() == second.state.prompt()
            assert first._repr_html_() == second._repr_html_()
        compared += 1
    assert compared >= 6


def rivals_choices(name, options):
    """Pairs of views, in which a seat has a real choice and its rival's secret differs."""
    rng = Random(7)
    for games, keeper in twins(name, options):
        first, second = (game.copy() for game in games)
        # A draw is followed by more draws, or by its keeper's own turn.
        while not first.is_over and (first.to_move in (CHANCE, keeper) or len(first.legal_moves()) < 2):
            if not (shared := [move for move in first.legal_moves() if not second.refusal(move)]):
                break
            first.play(move := rng.choice(shared))
            second.play(move)
        seat = first.to_move
        if seat not in (None, CHANCE, keeper) and first.view(seat) == second.view(seat):
            yield first.view(seat), second.view(seat)


def sealed(view):
    """The view with no way left to the whole state, so that a bot which reaches for it fails."""
    whole = view._whole
    view._whole = SimpleNamespace(
        **{key: getattr(whole, key) for key in ("masked", "to_move", "round", "phase", "rules", "legal_moves")}
    )
    return view


def check_that_secrets_do_not_sway(bot_for, name, options):
    pairs = list(islice(rivals_choices(name, options), 6))
    assert len(pairs) >= 3
    for first, second in pairs:
        if bot := bot_for(first.seat):
            assert bot(first, Random(1)) == bot(second, Random(1)), "a secret swayed it"
    for first, _ in pairs[:2]:
        if bot := bot_for(first.seat):
            bot(sealed(first), Random(1))


@tables_with_rivals
def test_no_bot_is_swayed_by_a_secret(name, options):
    def seated(bot, seat):
        if bot not in bots_for(name, seat):
            return None
        return clinicplay.search_bot(iterations=4) if bot == "search" else bot_named(bot, name, seat)

    for bot in BOTS:
        check_that_secrets_do_not_sway(partial(seated, bot), name, options)


@pytest.mark.parametrize("name", ["sabbath-days", "eye-spy", "clinic"])
def test_a_bot_that_cheats_is_caught(name):
    def swayed(view, rng):
        moves = view.legal_moves()
        return moves[crc32(repr(view._whole.snapshot()).encode()) % len(moves)]

    def peeking_expert(view, rng):
        view._whole.snapshot()
        return bot_named("expert", name, view.seat)(view, rng)

    with pytest.raises(AssertionError, match="swayed"):
        check_that_secrets_do_not_sway(lambda seat: swayed, name, {})
    with pytest.raises(AttributeError, match="snapshot"):
        check_that_secrets_do_not_sway(lambda seat: peeking_expert, name, {})


@every_table
def test_what_a_seat_cannot_see_can_be_dealt_afresh_and_played_out(name, options):
    rng = Random(8)
    for number, (state, move) in enumerate(moments(name, 8, **options)):
        if move and state.to_move != CHANCE and number % 3 == 0:
            seen = state.masked(state.to_move)
            guess = seen.resampled(rng)
            assert guess.masked(state.to_move).snapshot() == seen.snapshot()
            assert list(guess.legal_moves()) == list(seen.legal_moves()) == list(state.legal_moves())
            for _ in range(10):
                if guess.to_move:
                    guess.apply(pick(guess, rng), [])

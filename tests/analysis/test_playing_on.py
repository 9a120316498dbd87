"""Simulations from a game in mid-play, their rounds, and what they say when a change does nothing."""

import warnings

import numpy as np
import pandas as pd
import pytest

import clinicplay
from clinicplay import compare, simulate, sweep
from clinicplay.public.opening import from_record
from clinicplay.simulation.notes import NoEffect
from tiny_duel import CARDS, tiny_duel


def trailing(sabbaths_card):
    """The Doctor is 7 to 7 with a Pawn of 1 laid. Sabbath, holding the Imp or the Rat, leads again with either."""
    return tiny_duel("draw pawn", f"draw {sabbaths_card}", "draw key", "roll 1", "roll 2")


def test_what_the_seat_to_move_cannot_see_is_dealt_afresh():
    one, other = (simulate(trailing(card), "all-in", 40, jobs=1) for card in ("imp", "rat"))
    assert one.games.equals(other.games)
    laid = {str(event) for row in range(40) for event in one.replay(row).log if event.rule == "SD-13"}
    assert {text for text in laid if "lays" in text} == {
        "The Doctor lays Pawn (+1).",
        "Sabbath lays Imp (+1).",
        "Sabbath lays Rat (+2).",
    }


@pytest.mark.parametrize("kept", ["asked", "edited"])
def test_a_hand_stays_if_asked_for_or_edited(kept):
    game = trailing("rat") if kept == "asked" else trailing("imp").edited("sabbath", hand=["rat"])
    results = simulate(game, "all-in", 10, jobs=1, seat="all" if kept == "asked" else None)
    assert not any("Imp" in str(event) for row in range(10) for event in results.replay(row).log)


@pytest.mark.parametrize("name", ["clinic", "sabbath-days", "eye-spy"])
def test_games_played_on_share_their_past_and_replay_as_they_were_counted(name):
    game = clinicplay.new_game(name, seed=5)
    while game.state.round < 2:
        game.step()
    game.step()
    game.step()
    game.undo()
    before, results = game.record(), simulate(game, games=np.int64(3), rounds=True, jobs=1)
    assert game.record() == before
    replays = [from_record(results.replay(row).record().text()) for row in range(3)]
    assert len({str(replay.log) for replay in replays}) == 3
    for row, replay in enumerate(replays):
        assert replay.log[: len(game.log)] == game.log
        assert list(replay.scores.values()) == results.games.filter(like="score_").iloc[row].tolist()
        rounds = results.rounds.query(f"game == {row}").drop(columns=["game", "seed"]).reset_index(drop=True)
        pd.testing.assert_frame_equal(rounds.astype(object).fillna(0), replay.rounds().astype(object).fillna(0))


def test_a_variant_may_be_a_game_also_in_other_processes():
    game = clinicplay.new_game("sabbath-days", seed=2)
    variants = {"ahead": game.edited("doctor", artifacts=15), "strong": {"doctor_power": 60}}
    here, there = (compare(game, variants, games=6, jobs=jobs) for jobs in (1, 2))
    assert here.games.equals(there.games)
    assert here.table.query("seat == 'doctor'").wins.tolist()[1:] == [6, 6]
    assert "played on from round 1" in here.caption


def test_the_first_player_is_the_one_that_the_log_names_first():
    results = simulate("clinic", "random", 6, jobs=1)
    orders = [next(str(e) for e in results.replay(row).log if "turn order is" in str(e)) for row in range(6)]
    assert list(results.games.first_player) == [f"p{order.split('Player ')[1][0]}" for order in orders]
    assert set(results.games.first_player) == {"p1", "p2"}
    assert 0 <= (results.games.winner == results.games.first_player).mean() <= 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: simulate(game, games=1, players=3), "keeps its own players"),
        (lambda game: simulate("eye-spy", games=1, seat="doctor"), "needs a game"),
        (lambda game: compare(game, {"other": clinicplay.new_game("clinic")}), "a game of Eye Spy too"),
        (lambda game: simulate(simulate(game, games=1).replay(0)), "This game is over"),
        (lambda game: simulate(game, games=1).rounds, "rounds=True"),
    ],
)
def test_what_cannot_be_played_on_says_why(call, message):
    with pytest.raises(clinicplay.BadInput, match=message):
        call(clinicplay.new_game("eye-spy", seed=1))


def test_a_change_that_bots_never_use_is_reported_as_altering_no_game():
    with pytest.warns(NoEffect, match="altered no game.*“teleport” may be played, and these bots never chose"):
        results = compare("eye-spy", {"teleports": True}, ["rush", "hunt"], 20, jobs=1)
    assert results.notes[0] in repr(results)
    with pytest.warns(NoEffect, match="Changing teleports between False and True altered no game"):
        swept = sweep("eye-spy", {"teleports": [False, True], "steps": [1, 2]}, ["rush", "hunt"], 5, jobs=1)
    assert len(swept.unaltered) == 1


def test_an_ability_that_no_bot_uses_is_reported(tmp_path):
    plain, able = tmp_path / "plain.csv", tmp_path / "able.csv"
    plain.write_text(CARDS)
    able.write_text(CARDS.replace("kind", "kind,ability").replace("Pawn,1,", "Pawn,1,,peek-deck"))
    with pytest.warns(NoEffect, match="No bot ever used a card's ability"):
        simulate("sabbath-days", "thrifty", 5, cards=able, jobs=1)
    with pytest.warns(NoEffect, match="altered no game"):
        compare("sabbath-days", {"cards": able}, "thrifty", 5, cards=plain, jobs=1)
    with warnings.catch_warnings(action="error"):
        assert simulate("sabbath-days", "random", 20, cards=able, rules={"cards_drawn": 1}, jobs=1).notes == []


def test_starting_money_is_said_to_do_nothing_beside_a_position_with_its_own(tmp_path):
    (path := tmp_path / "mine.toml").write_text(
        'money = 5\nround = 6\nentrances = ["a1 south"]\n[tiles]\na1 = "psychiatry hub"'
    )
    with pytest.warns(NoEffect, match="altered no game.*The position says how much money"):
        compare("clinic", {"starting_money": 50}, games=2, position=path, jobs=1)


def test_a_swept_power_is_played_whatever_the_leaders_card_says(tmp_path):
    (path := tmp_path / "cards.csv").write_text(CARDS.replace("Doc,5", "Doc,8"))
    results = sweep("sabbath-days", {"doctor_power": np.array([5, 6, 8])}, games=30, cards=path, jobs=1)
    assert [results.replay(row).state.doctor.leader_power for row in (0, 30, 60)] == [5, 6, 8]

"""Shared games through their handles. Each handle reads and writes the file by itself, as a page's kernel does."""

import pickle
import shutil
import sqlite3
import threading
from pathlib import Path
from random import Random

import pytest

import clinicplay
from clinicplay import BadInput, IllegalMove, new_game
from clinicplay.classroom.room import Room
from clinicplay.classroom.sharing.hosting import open_shared, share
from clinicplay.classroom.sharing.listing import shared_tables
from clinicplay.classroom.sharing.moving import Overtaken
from clinicplay.clinic.expansions import BUILT_IN

ALL_EXPANSIONS = [expansion.name for expansion in BUILT_IN]
GAMES = {
    "sabbath-days": lambda: new_game("sabbath-days", seed=1, rules={"artifacts_left_out": 15}),
    "secret laying": lambda: new_game("sabbath-days", seed=2, rules={"laying": "secret", "artifacts_left_out": 15}),
    "eye-spy": lambda: new_game("eye-spy", seed=3, rules={"teleports": True, "turn_limit": 12}),
    "clinic": lambda: new_game("clinic", seed=4, players=3, expansions=ALL_EXPANSIONS, rules={"rounds": 1}),
    "entered": lambda: clinicplay.new_table(short_duel_at(3).table()),
}


def played(name, is_far_enough, **options):
    game = new_game(name, seed=5, **options)
    while not is_far_enough(game):
        game.step("greedy" if name == "clinic" else "pass")
    return game


def short_duel_at(turn):
    return played("sabbath-days", lambda game: game.state.round == turn, rules={"artifacts_left_out": 17})


def choosing(folder, players=3):
    """A table of Clinic at its first choice of actions, and its seats in turn order."""
    game = played("clinic", lambda game: game.state.phase == "Actions", players=players)
    table = share(game, folder)
    return table, *map(table.seat, game.state.turn_order)


def laying(folder, **rules):
    """A table of The Sabbath Days, the seat that is first to lay, and its rival."""
    game = new_game("sabbath-days", seed=5, rules=rules)
    while game.state.step.name not in ("lay", "choose"):
        game.step("pass")
    table = share(game, folder)
    return table, table.seat(game.to_move), table.seat(next(seat for seat in game.seats if seat != game.to_move))


def fresh(*seats):
    for seat in seats:
        seat.refresh()
    return seats[0]


@pytest.mark.parametrize("name", GAMES)
def test_each_seat_sees_just_what_the_engine_shows_it_in_the_record_that_comes_at_the_end(name, tmp_path):
    table, rng = share(GAMES[name](), tmp_path), Random(name)
    seats, seen = [*map(table.seat, table.spectators.seats), table.spectators], []
    while not fresh(*seats).is_over:
        if len(seats[0].awaited) == 1 and not seats[0].state.prompt().task.endswith("in secret"):
            seen.append([(seat.state.snapshot(), seat.view(seat.seat).log) for seat in seats])
        mover = rng.choice([seat for seat in seats if seat.is_to_move])
        mover.play(rng.choice(mover.legal_moves()))
    seats[-1].save(tmp_path / "game.json")
    game = clinicplay.load(tmp_path / "game.json")
    assert game.is_over and game.scores == seats[0].scores and game.seed.bit_length() > 96
    for node in game.timeline.current.line():
        game.timeline.go_to(node)
        if seen and seen[0][-1][1] == game.log:
            views = [game.view(seat.seat) for seat in seats]
            if seen[0] == [(view.state.snapshot(), view.log) for view in views]:
                seen.pop(0)
    assert seen == []


def test_a_handle_gives_nothing_that_holds_a_secret_until_the_end(tmp_path):
    game = GAMES["entered"]()
    table = share(game, tmp_path)
    doctor, hand = table.seat("doctor"), game.view("sabbath").hands["sabbath"]
    assert hand and set(doctor.view("doctor").hands["sabbath"]) == {"?"}
    moments = [(node.move, node.events, doctor.timeline.state_at(node).sabbath.hand) for node in doctor.timeline.nodes]
    told = repr([moments, doctor.options, doctor.events("doctor").to_dict(), doctor._repr_html_()])
    names = [card.name for card in game.view().cards.values()]
    secrets = [*hand, *(name for card in hand if names.count(name := game.view().cards[card].name) == 1)]
    assert not [secret for secret in secrets if secret in told]
    for reach in (
        *(doctor.copy, doctor.record, doctor.table, lambda: doctor.seed, lambda: pickle.dumps(doctor)),
        *(lambda: doctor.view("sabbath"), lambda: doctor.events("sabbath"), lambda: doctor.edited(rules={})),
        *(lambda: clinicplay.load(doctor), lambda: clinicplay.review(doctor), lambda: doctor.save(tmp_path / "x")),
        *(doctor.step, doctor.next_phase, lambda: doctor.go_to(doctor.timeline.nodes[0])),
        *(lambda: doctor.bots.update(sabbath="pass"), lambda: setattr(doctor, "dice", "manual")),
        *(lambda: clinicplay.figure(doctor, by="phase"), lambda: clinicplay.simulate(doctor, games=2)),
    ):
        with pytest.raises(BadInput, match=r"shared|can't see"):
            reach()


def test_the_hosts_own_game_tells_neither_the_hands_of_a_new_game_nor_any_luck_to_come(tmp_path):
    new = new_game("sabbath-days", seed=5)
    tables = [share(new, tmp_path) for _ in range(6)]
    assert len({tuple(table.seat("doctor").view("doctor").hands["doctor"]) for table in tables}) > 1
    assert not tables[0].spectators.host_knows_secrets

    under_way, futures = short_duel_at(3), set()
    under_way.undo()
    under_way.bots = {"doctor": "pass", "sabbath": "pass"}
    for _ in range(3):
        watcher = share(under_way, tmp_path).spectators
        assert watcher.host_knows_secrets and watcher.log == under_way.log
        assert watcher.wait() and watcher.is_over
        futures.add(tuple(map(str, watcher.log[len(under_way.log) :][:12])))
    assert len(futures) > 1 and under_way.seed == 5 and under_way.can_redo


def test_a_card_that_is_chosen_in_secret_is_no_news_to_the_rival(tmp_path):
    table, doctor, sabbath = laying(tmp_path, laying="secret")
    moments = len(sabbath.timeline.nodes)
    doctor.play(doctor.legal_moves()[0])
    assert not sabbath.has_news() and not table.spectators.has_news()
    doctor.play("done")
    assert sabbath.has_news()
    assert (len(fresh(sabbath).timeline.nodes), sabbath.timeline.current.is_joined) == (moments + 1, False)


def test_in_clinic_all_choose_at_once_and_in_any_order(tmp_path):
    table, first, second, third = choosing(tmp_path)
    assert all(seat.is_to_move for seat in (first, second, third))
    third.play("choose build")
    assert third.awaited == (first.seat, second.seat) and not third.legal_moves()
    assert third.view(third.seat).players[third.seat].choice == "build"
    assert fresh(first).view(first.seat).players[third.seat].choice == "hidden"
    assert "Build" not in " ".join(map(str, first.view(first.seat).log[-1:]))
    # Nobody is overtaken by another's choice.
    second.play("choose hire")
    first.play("choose admit")
    players = fresh(table.spectators).view().players
    assert [players[seat.seat].actions for seat in (first, second, third)] == [["admit"], ["hire"], ["build"]]
    assert table.spectators.awaited == (third.seat,)


def test_a_seat_moves_only_itself_and_spectators_nobody(tmp_path):
    table, mover, rival = laying(tmp_path)
    with pytest.raises(IllegalMove, match="not your turn"):
        rival.play("pass")
    with pytest.raises(BadInput, match="only watch"):
        table.spectators.play("pass")
    # A refusal is the same whether or not the card is in the hand of the seat to move.
    assert len({str(rival.refusal(f"lay {card}")) for card in mover.view().cards}) == 1
    assert not mover.has_news()


def test_of_racing_moves_one_is_played_and_the_others_are_told(tmp_path):
    table, first, *_ = choosing(tmp_path)
    tabs, told = [table.seat(first.seat) for _ in range(6)], []

    def race(tab, action):
        try:
            tab.play(f"choose {action}")
        except Overtaken as error:
            told.append(str(error))

    threads = [threading.Thread(target=race, args=each) for each in zip(tabs, ["build", "hire"] * 3, strict=True)]
    [thread.start() for thread in threads]
    [thread.join() for thread in threads]
    assert len(told) == 5 and "was not played" in told[0]
    assert (
        sum(
            node.seat == first.seat and node.phase == "Actions" and node.parent.phase == "Actions"
            for node in fresh(first).timeline.current.line()
        )
        == 1
    )


def test_a_stale_move_is_not_played_even_where_it_would_be_legal(tmp_path):
    table, mover, _ = laying(tmp_path)
    other_tab, (one, another, *_) = table.seat(mover.seat), mover.legal_moves()
    mover.play(one)
    with pytest.raises(Overtaken):
        other_tab.play(another)
    assert another in other_tab.legal_moves()


def test_undo_needs_the_consent_of_every_other_person(tmp_path):
    table, first, second, third = choosing(tmp_path)
    assert not first.can_undo and not first.undo()
    for seat in (first, second, third):
        seat.play("choose hire")
    assert fresh(second).undo()
    assert (fresh(first).undo_request.awaited, first.undo_request.reveals) == (
        tuple(sorted((first.seat, third.seat))),
        True,
    )
    first.answer_undo(True)
    assert first.awaited == (first.seat,)
    fresh(third).answer_undo(False)
    assert fresh(second).undo_request.declined_by == third.seat

    second.undo()
    with pytest.raises(Overtaken):
        first.answer_undo(True)
    first.answer_undo(True)
    fresh(third).answer_undo(True)
    # All three choices had been seen, so all three are made again.
    assert fresh(table.spectators).awaited == (first.seat, second.seat, third.seat)
    assert table.spectators.undo_request is None
    with pytest.raises(Overtaken, match="taken back"):
        first.play("choose build")


@pytest.mark.parametrize("name", ["secret laying", "clinic"])
def test_after_any_undos_a_seat_that_stayed_open_sees_what_one_that_is_opened_afresh_does(name, tmp_path):
    table, rng = share(GAMES[name](), tmp_path), Random(name)
    seats, undos = [table.seat(seat) for seat in table.spectators.seats], 0
    while undos < 8 and not fresh(*seats).is_over:
        if (asker := rng.choice(seats)).can_undo and rng.random() < 0.15:
            asker.undo()
            [fresh(seat).answer_undo(True) for seat in seats if seat is not asker]
            assert fresh(asker).is_to_move
            anew = table.seat(asker.seat)
            assert (asker.view(asker.seat), asker.awaited) == (anew.view(asker.seat), anew.awaited)
            undos += 1
        else:
            mover = rng.choice([seat for seat in seats if seat.is_to_move])
            mover.play(rng.choice(mover.legal_moves()))
    assert undos


def test_playing_on_declines_an_undo_and_bots_always_agree(tmp_path):
    table, mover, rival = laying(tmp_path)
    before = mover.state.snapshot()
    mover.play("pass")
    mover.undo()
    fresh(rival).play(rival.legal_moves()[0])
    assert fresh(mover).undo_request.declined_by == rival.seat
    mover.undo()
    table.set_bot(rival.seat, "pass")
    assert fresh(mover).state.snapshot() == before
    with pytest.raises(BadInput, match="A bot is playing this seat"):
        fresh(rival).play("pass")


def test_only_walks_can_be_changed_without_consent(tmp_path):
    _, mover, _ = laying(tmp_path)
    before = mover.timeline.current
    mover.play(mover.legal_moves()[0])
    with pytest.raises(BadInput, match="Ask the others"):
        mover.play_all(["pass"], instead_of=before)


def test_each_bot_move_is_played_once_however_many_pages_play_the_bots(tmp_path):
    game = new_game("sabbath-days", seed=1)
    game.bots = {"doctor": "random", "sabbath": "thrifty"}
    table = share(game, tmp_path)
    pages = [open_shared(table.links["spectators"], tmp_path) for _ in range(3)]
    threads = [threading.Thread(target=page.wait) for page in pages]
    [thread.start() for thread in threads]
    [thread.join() for thread in threads]
    shared = pages[0].copy()
    alone = new_game("sabbath-days", seed=shared.seed)
    alone.bots = game.bots
    while alone.step():
        pass
    assert shared.record().moves == alone.record().moves


def test_a_move_that_cannot_be_written_is_not_shown_as_made(tmp_path):
    table, mover, _ = laying(tmp_path)
    with sqlite3.connect(tmp_path / "class.sqlite") as database:
        database.execute(
            "CREATE TRIGGER fails BEFORE UPDATE ON shared_tables BEGIN SELECT abs(-9223372036854775808); END"
        )
    database.close()
    log = mover.log
    with pytest.raises(BadInput, match=r"Can't write class\.sqlite"):
        mover.play("pass")
    assert mover.log == log == table.seat(mover.seat).log and mover.is_to_move


def test_a_second_browser_is_admitted_only_on_purpose_and_all_can_see_it(tmp_path):
    table, seat, rival = laying(tmp_path)
    assert seat.admit("one") and table.seat(seat.seat).admit("one")
    assert not seat.admit("two") and fresh(rival).browsers[seat.seat] == 1
    assert seat.admit("two", even_if_taken=True) and fresh(rival).browsers[seat.seat] == 2


def test_the_teacher_lists_the_tables_and_a_pupil_cannot(tmp_path, monkeypatch):
    assert shared_tables(tmp_path).empty and not list(tmp_path.iterdir())
    table, first, second, _ = choosing(tmp_path)
    first.rename("  Ann ")
    second.play("choose hire")
    monkeypatch.setenv(*Room(tmp_path, "http://room/", "word", is_teacher=True).variable())
    (row,) = shared_tables().itertuples()
    assert (row.game, row.progress, row.awaited.split()[:2]) == ("Clinic", "Round 1", ["Ann", "and"])
    assert (
        row.spectators == table.links["spectators"] == f"http://room/?token=word#shared?key={table.keys['spectators']}"
    )
    monkeypatch.setenv(*Room(tmp_path, "http://room/", "word").variable())
    with pytest.raises(BadInput, match="only for its teacher"):
        shared_tables()


def test_a_deleted_table_leaves_no_trace_and_its_seats_hear_of_it(tmp_path):
    table, seat, _ = laying(tmp_path)
    seat.rename("Bartholomew")
    table.delete()
    assert seat.has_news()
    with pytest.raises(BadInput, match="no shared table at this link"):
        seat.play("pass")
    assert not [path for path in tmp_path.iterdir() if b"Bartholomew" in path.read_bytes()]


def test_what_cannot_be_shared_is_refused_and_makes_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game, own_bot = new_game("eye-spy"), new_game("eye-spy")
    own_bot.bots = {"doctor": lambda view, rng: view.legal_moves()[0]}
    for attempt, words in [
        (lambda: share(game), "serve --classroom"),
        (lambda: share(game, tmp_path / "nowhere"), "no folder"),
        (lambda: share(game, tmp_path, advice="no"), "True or False"),
        (lambda: share(own_bot, tmp_path), "holds no code"),
        (lambda: share(played("sabbath-days", lambda game: game.is_over), tmp_path), "is over"),
        (lambda: share("eye-spy", tmp_path), "needs a game"),
        (lambda: open_shared("#shared?key=123", tmp_path), "no shared table"),
    ]:
        with pytest.raises(BadInput, match=words):
            attempt()
    assert not list(tmp_path.iterdir())


def test_advice_is_given_to_a_seat_that_chooses_ahead_of_its_turn_whatever_the_others_chose(tmp_path):
    answers = []
    for action in ("build", "admit"):
        _, _, second, third = choosing(tmp_path)
        second.play(f"choose {action}")
        answers.append([(choice.move, choice.score) for choice in clinicplay.advise(fresh(third), playouts=0)])
    assert answers[0] == answers[1] and {move for move, _ in answers[0]} == set(third.legal_moves())


def test_tables_that_were_stored_in_format_1_are_played_on(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "data/class-format-1/with-shared-tables/class.sqlite", tmp_path)
    second = open_shared("ba475bf503667d365bd005278aaa5f47", tmp_path)
    assert (second.view("p2").players["p2"].choice, second.awaited, second.names) == ("hire", ("p1",), {"p1": "Ann"})
    assert (second.undo_request.awaited, second.browsers["p2"], second.bots) == (("p1",), 1, {"p3": "greedy"})
    second.answer_undo(False)
    assert second.undo_request is None
    sabbath = open_shared("2bc5833cda0df7aab4c1fa002c1d6ac0", tmp_path)
    assert sabbath.view().pawns == {"doctor": "e1", "sabbath": "f10"}
    assert sabbath.view("sabbath").hands["sabbath"] == ["kulan", "vortex-wraiths", "black-dalek"]

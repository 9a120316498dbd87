"""The pages of a shared table. Each `Driver` is a kernel of its own, and tabs with one `storage` are one browser."""

import json
import re
import sqlite3
from contextlib import closing
from random import Random

import pytest

from class_clicks import join
from clinicplay import new_game
from clinicplay.classroom.pupils import delete_pupil
from clinicplay.classroom.room import Room
from clinicplay.classroom.sharing.hosting import open_shared, share
from clinicplay.clinic.model.state import ClinicState
from clinicplay.sabbath.duel import Duel
from clinicplay_widgets import Advice, Board, ClassTables, Log, Plot, Table, TableLinks
from page_driver import Driver, WidgetDriver
from served import until


@pytest.fixture
def room(tmp_path, monkeypatch):
    monkeypatch.setenv(*Room(tmp_path, "http://room/", "word", is_teacher=True).variable())
    return tmp_path


def sit(table, role, storage=None):
    return Driver(f"#shared?key={table.keys[role]}", storage)


def nudged(*tabs):
    for tab in tabs:
        tab._send("tick")
        tab.wait()
    return tabs[0]


def prompt(tab):
    return tab.text_of(".prompt strong")


def at(name, is_there, **options):
    game = new_game(name, seed=5, **options)
    while not is_there(game):
        game.step({"clinic": "greedy", "sabbath-days": "pass", "eye-spy": "random"}[name])
    return game


def doctor_to_lay():
    return at("sabbath-days", lambda game: game.state.step.name == "lay", rules={"laying": "doctor-first"})


def test_outside_a_classroom_the_page_says_how_to_get_sharing_and_no_file_is_made(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tab = Driver("#eye-spy?new=yes")
    tab.click("Play across devices")
    assert "clinicplay serve --classroom" in tab.text
    tab.go("#eye-spy?new=yes")
    tab.click("Start the game")
    tab.click("Share")
    assert "clinicplay serve --classroom" in tab.text and not list(tmp_path.iterdir())


def test_the_new_game_form_shares_its_players_options_and_rules(room):
    host = Driver("#clinic?players=3&expansions=zombies")
    host.fill("name p1", "<b>Ann</b>")
    host.fill("player p2", "")
    host.click("Play across devices")
    assert "Player 1: <b>Ann</b>" in host.text and len(host.html.select(".qr svg")) == 3
    table = open_shared(host.address)
    assert [field["value"] for field in host.html.select("input[readonly]")] == list(table.links.values())[:3]
    assert table.spectators.state.plays("zombies") and list(table.spectators.bots) == ["p3"]
    host.fill("Allow advice", True)
    assert table.advice
    host.click("Play this seat")
    assert "<b>Ann</b> (you)" in host.text
    host.go("#home")
    assert "Play as <b>Ann</b>" in host.text
    host.click("Its links")
    assert "Taken" in host.text and len(host.html.select(".qr svg")) == 2


def test_a_seed_of_ones_own_is_refused_for_a_shared_game(room):
    host = Driver("#eye-spy?new=yes")
    host.fill("seed", "7")
    host.click("Play across devices")
    assert "Empty the Seed field" in host.notices and not list(room.iterdir())


def test_a_seat_that_is_open_elsewhere_shows_nothing_until_everyone_is_told(room):
    table = share(doctor_to_lay())
    doctor, sabbath = sit(table, "doctor"), sit(table, "sabbath")
    assert "opened in" not in doctor.refreshed().text
    prying = sit(table, "doctor")
    assert "This seat is taken" in prying.text and not prying.html.select(".board")
    prying.click("It is mine")
    assert "The Doctor’s seat has been opened in 2 browsers" in nudged(sabbath).text
    assert "opened in 2 browsers" in nudged(doctor).text


def test_each_page_says_who_is_awaited_while_all_choose_at_once(room):
    game = at("clinic", lambda game: game.state.phase == "Actions", players=3)
    game.names = dict(zip(game.state.turn_order, ["Ann", "Bo", "Cy"], strict=True))
    table = share(game)
    ann, bo, cy, wall = (sit(table, role) for role in (*game.state.turn_order, "spectators"))
    assert prompt(cy) == "Your turn: choose action 1 of 3 in secret. Ann and Bo must choose too."
    cy.click("Hire")
    assert prompt(cy) == prompt(nudged(wall)) == "Waiting for Ann and Bo to choose action 1 of 3 in secret."
    assert "Cy secretly chooses Hire" in cy.text and "secretly chooses" not in nudged(ann).text + wall.text
    bo.click("Build")
    ann.click("Hire")
    assert prompt(nudged(bo)).startswith("Your turn: build") and prompt(ann).startswith("Waiting for Bo to build")


def all_that_is_sent(table, role, rivals_moves):
    """Every reply to a tab that opens each panel and plot and clicks each thing, while a rival moves."""
    tab, replies = sit(table, role), []
    answer, rival = tab._answer, table.seat(table.spectators.to_move)
    tab._answer = lambda *message: replies.append(answer(*message)) or replies[-1]
    for move in rivals_moves:
        rival.play(move)
        if tab.page._opened._seat.has_news():
            tab._send("tick")
    tab._send("catch-up")
    for panel in [each.get_text() for each in tab.html.select(".side-panel .tabs button")]:
        tab.click(panel)
    for figure in tab.html.select("[data-figure]"):
        tab.figure(figure["data-figure"])
    for thing in tab.html.select("[data-target][role=button]:not([data-lit])")[:5]:
        tab.click_target(thing["data-target"])
    # These differ between any two tables: its key, and names made from addresses in memory.
    return re.sub(r"[0-9a-f]{32}|board [0-9a-f]+|data-version=\\\"\w+", "", json.dumps(replies))


def two_worlds(name):
    """Two games that differ only in a secret of the seat to move, each with its moves, and a seat that can't know."""
    if name == "action":
        game = at("clinic", lambda game: game.state.phase == "Actions", players=2)
        return [(game, ["choose build"]), (game, ["choose admit"])], game.state.turn_order[1]
    if name == "hand in Eye Spy":
        game = at("eye-spy", lambda game: game.state.round == 1)
        cards = sorted(game.state.doctor.deck.values(), key=lambda card: card.power)
        return [(game.edited("doctor", hands=[c.id for c in hand]), []) for hand in (cards[:3], cards[-3:])], "sabbath"
    game = at("sabbath-days", lambda game: game.state.step.name == "choose", rules={"laying": "secret"})
    hand = game.view("doctor").hands["doctor"]
    if name == "chosen cards":
        return [(game, ["pass"]), (game, [f"lay {hand[0]}", f"lay {hand[1]}", "done"])], "sabbath"
    others = [card.id for card in game.state.doctor.deck.values()]
    return [(game.edited("doctor", hands=cards), ["pass"]) for cards in (others[:3], others[-3:])], "sabbath"


@pytest.mark.parametrize("secret", ["action", "chosen cards", "hand", "hand in Eye Spy"])
def test_a_rival_and_the_spectators_are_sent_the_same_whatever_the_secret_is(room, secret):
    worlds, rival = two_worlds(secret)
    for role in (rival, "spectators"):
        one, other = (all_that_is_sent(share(game), role, moves) for game, moves in worlds)
        assert one == other


@pytest.mark.parametrize(
    ("secret", "fault"),
    [
        ("action", (ClinicState, "masked", lambda state, seat: state.copy())),
        ("hand", (Duel, "masked", lambda state, seat: state.copy())),
        ("chosen cards", ("clinicplay.classroom.sharing.seat.is_noticed", lambda node, seat: True)),
    ],
)
def test_that_comparison_finds_a_leak(room, monkeypatch, secret, fault):
    worlds, rival = two_worlds(secret)
    monkeypatch.setattr(*fault)
    assert len({all_that_is_sent(share(game), rival, moves) for game, moves in worlds}) == 2


def test_a_rivals_choice_leaves_the_ledger_as_the_player_had_it(room):
    game = at("clinic", lambda game: game.state.round == 2, players=2)
    table = share(game)
    tab = sit(table, "p1")
    assert "Next line" in tab.text
    tab.click("Close")
    table.seat("p2").play("choose build")
    assert "must choose too" not in prompt(nudged(tab)) and "Next line" not in tab.text


def test_a_seat_takes_its_pupils_name_until_the_pupil_is_deleted(room, monkeypatch):
    table = share(doctor_to_lay())
    monkeypatch.setenv(*Room(room, "http://room/", "word").variable())
    tab = Driver()
    tab.fill("name", "Wilhelmina")
    tab.click("Start")
    tab.go(f"#shared?key={table.keys['doctor']}")
    assert prompt(sit(table, "sabbath")) == "Waiting for Wilhelmina to lay cards, or pass."
    delete_pupil(room, tab.app.learner.pupil)
    assert not [path for path in room.iterdir() if b"Wilhelmina" in path.read_bytes()]
    assert "The Doctor (you)" in nudged(tab).text
    tab.go(f"#shared?key={share(doctor_to_lay()).keys['doctor']}")
    assert "What is your name?" in tab.text and "Wilhelmina" not in tab.text


def test_a_newcomer_gives_their_name_at_the_table_and_no_two_seats_share_one(room, monkeypatch):
    game = doctor_to_lay()
    game.names = {"sabbath": "Ada"}
    table = share(game)
    monkeypatch.setenv(*Room(room, "http://room/", "word").variable())
    assert not [role for role in ("sabbath", "spectators") if "What is your name?" in sit(table, role).text]
    tab = sit(table, "doctor")
    assert tab.lit()
    join(tab, "ada")
    assert "ada (2) (you)" in tab.text and "What is your name?" not in tab.text
    tab.click("Seats")
    tab.fill("Your name", "ADA")
    assert "Another seat is called" in tab.notices
    delete_pupil(room, tab.app.learner.pupil)
    assert table.seat("doctor").names == {"sabbath": "Ada"}


def test_a_click_that_loses_a_race_is_told_and_a_late_one_plays_nothing(room):
    table = share(doctor_to_lay())
    tab = sit(table, "doctor")
    racing, late = sit(table, "doctor", tab.storage), sit(table, "doctor", tab.storage)
    late.click("Moves")
    lay = late.html.select(".all-moves button")[1]
    tab.click("Moves")
    tab.click("Lay ")
    racing.click("Pass")
    assert "this move was not played" in racing.notices
    late._send("tick")
    late._act(lay["data-click"])
    assert "made in another tab" in late.text
    assert sum("lays" in str(event) for event in table.seat("doctor").log) == 1
    assert nudged(late).lit()


def test_undo_is_asked_and_answered_on_the_pages(room):
    table = share(doctor_to_lay())
    doctor, sabbath, wall = (sit(table, role) for role in ("doctor", "sabbath", "spectators"))
    doctor.click("Pass")
    doctor.click("Ask to undo")
    assert "asks to take back “The Doctor passes”" in nudged(sabbath).text
    assert "Waiting for Sabbath to agree" in nudged(wall).text and not wall.html.select(".company button")
    sabbath.click("Decline")
    assert "Sabbath would rather play on" in nudged(doctor).text
    doctor.click("Ask to undo")
    nudged(sabbath).click("Agree")
    assert prompt(nudged(doctor)) == "Your turn: lay cards, or pass."
    assert "The Undo was agreed" in doctor.notices


def test_the_odds_of_a_fight_in_eye_spy_are_advice(room):
    table = share(game := at("eye-spy", lambda game: game.state.step.name == "move"))
    tabs = [sit(table, role) for role in (game.to_move, "spectators")]
    assert not [tab for tab in tabs if "%" in tab.text_of(".board")]
    table.advice = True
    assert "Who would win a fight" in nudged(*tabs).text


def test_advice_and_proposed_moves_are_the_hosts_choice_and_a_walk_can_be_changed(room):
    game = at("clinic", lambda game: game.state.phase == "Move" and len(game.legal_moves()) > 2, players=2)
    table = share(game)
    tab = sit(table, game.to_move)
    assert not [words for words in ("Advice", "What’s best", "Move for me", "Hint") if words in tab.text]
    table.advice = True
    assert all(words in nudged(tab).text for words in ("Advice", "What’s best", "Move for me", "Hint"))
    tab.click("Advice")
    until(lambda: tab._send("tick") and tab.html.select(".advice li"), "advice comes")
    assert tab.text_of(".advice li > button").startswith("Play") and "branch" not in tab.text_of(".advice")
    tab.click("Log")
    tab.click("Moves")
    tab._act(tab.html.select(".all-moves button")[0]["data-click"])
    assert table.seat(game.to_move).state.snapshot() != game.state.snapshot()
    tab.click("Change: ")
    assert table.seat(game.to_move).state.snapshot() == game.state.snapshot()


@pytest.mark.parametrize(
    "name", ["eye-spy", *(pytest.param(name, marks=pytest.mark.thorough) for name in ("sabbath-days", "clinic"))]
)
def test_a_game_is_played_to_its_end_and_only_then_gives_its_record_and_review(room, name):
    short = {"clinic": {"rounds": 1}, "eye-spy": {"turn_limit": 4}, "sabbath-days": {"artifacts_left_out": 10}}
    game = new_game(name, rules=short[name])
    table, rng = share(game), Random(0)
    tabs = [sit(table, seat) for seat in game.seats]
    [tab.click("Moves") for tab in tabs]
    while "game is over" not in prompt(tab := nudged(rng.choice(tabs))):
        assert not [words for words in ("Download", "Review", "Let the bot play", "Timeline") if words in tab.text]
        if buttons := tab.html.select(".cl-warning button")[1:] or tab.html.select(".all-moves button"):
            tab._act(rng.choice(buttons)["data-click"])
    assert set(tab.storage) == {"shared-browser", "shared-tables"}
    tab.click("Download")
    assert str(table.seat(game.seats[0]).seed) in tab.downloads[0][1]
    tab.click("See what decided it")
    assert tab.address.startswith("#review?game=")
    tab.app.abandon_jobs()


def test_a_lost_nudge_is_sent_again_after_the_next_heartbeat(room):
    table = share(doctor_to_lay())
    view = WidgetDriver(Table(table.seat("sabbath")))
    table.seat("doctor").play("pass")
    until(lambda: view.is_nudged, "the page is nudged")
    view.is_nudged = False
    view._answer({"kind": "beat", "view": "driver", "count": view._count}, [])
    until(lambda: prompt(view).startswith("Your turn"), "the page is nudged again")
    view.remove()


def test_a_file_that_cannot_be_read_leaves_the_table_on_show_and_play_goes_on_once_it_can(room):
    table = share(doctor_to_lay())
    tab, seat = sit(table, "doctor"), table.seat("doctor")
    with closing(sqlite3.connect(room / "class.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
        assert [seat.has_news(), seat.has_news()] == [True, False]
        tab.click("Pass")
        assert "Please upgrade" in tab.notices and prompt(tab).startswith("Your turn")
        database.execute("PRAGMA user_version = 1")
    tab.click("Pass")
    assert prompt(tab).startswith("Waiting for Sabbath")


def test_an_open_page_says_that_its_table_has_been_deleted(room):
    table = share(doctor_to_lay())
    host, doctor = sit(table, "host"), sit(table, "doctor")
    host.click("Delete this table")
    host.click("Yes, delete")
    assert "It has been deleted" in nudged(doctor).text
    assert "It has been deleted" in doctor.refreshed().text


def test_widgets_take_a_seat_hear_the_rivals_moves_and_play_the_bots(room):
    game = doctor_to_lay()
    game.bots = {"sabbath": "all-in"}
    table = share(game)
    seat, watching = table.seat("doctor"), table.spectators
    views = [WidgetDriver(each) for each in (Table(seat), Log(seat), Advice(seat), Plot(seat), Board(watching))]
    tab, log, advice, _, board = views
    views += [WidgetDriver(TableLinks(table)), WidgetDriver(ClassTables())]
    assert "turned advice off" in advice.text and "Sabbath (bot) the Doctor Watch" in views[-1].text
    tab.click("Pass")
    until(
        lambda: "Sabbath lays" in log.text and "Turn 2" in tab.text and "Waiting for the Doctor" in prompt(board),
        "all see it",
    )
    [view.remove() for view in views]
    assert not [view for view in views if view.app.listeners._stops]

"""Entering the game on a real table, driven as a browser drives it."""

import tomllib

import pytest

import clinicplay
from clinicplay.clinic.positions.sketching import sketch_of, within_move
from clinicplay.solvers.clinic.business import Choices, do_business
from page_driver import Driver


def my_table(players=3, game="clinic"):
    page = Driver(f"#{game}")
    page.click("Set up from my table")
    if game == "clinic":
        page.fill("Players", players)
    return page


def entered(page):
    page.click("Download")
    return tomllib.loads(page.downloads[-1][1])


def put(page, place, *things):
    page.click_target(place)
    for thing in things:
        page.click(thing)


def ward(page, who, *people):
    page.click(who)
    put(page, "a1", "Psychiatry hub", "Entrance a1 south")
    put(page, "b1", "Treatment room")
    put(page, "c1", "Supply room")
    put(page, "b1", *people)


def summary(page):
    page.wait()
    rows = page.html.select(".bills .data tbody tr")
    return [[(td.select_one("[selected]") or td).get_text() for td in row.select("td")] for row in rows]


def a_round():
    """Player 1 can treat a red patient for $32, and owes $4 of salary and $3 of upkeep."""
    page = my_table(2)
    page.fill("Money of Player 1", 10)
    ward(page, "Player 1", "Red doctor", "Red patient")
    page.click("Main board")
    page.click("University slot 1")
    for doctor in ("Orange doctor", "Yellow doctor", "White doctor"):
        page.click(doctor)
    page.click("Psychiatry queue")
    for patient in ("White patient", "Red patient", "Yellow patient"):
        page.click(patient)
    return page


def draw_all(page):
    while page.wait() or "Which came out" in page.text:
        page.click(page.html.select_one(".bills [data-piece]")["aria-label"])


def test_a_table_downloads_as_entered_and_outlives_a_reload():
    page = a_round()
    page.click("Table")
    page.fill("Name of Player 2", "<b>Red")
    page.fill("Popularity of Player 2", 7)
    page.fill("Round", 3)
    page.fill("About to begin", 2)
    page.fill("Action 1 of Player 1", "hire")
    page.fill("Turn of Player 2", 0)
    content = entered(page.refreshed())
    assert content["player"] == [
        {
            "money": 10,
            "actions": ["hire"],
            "entrances": ["a1 south"],
            "tiles": {"a1": "psychiatry hub", "b1": "treatment room", "c1": "supply room"},
            "people": {"b1": ["red doctor", "red patient"]},
        },
        {"name": "<b>Red", "popularity": 7},
    ]
    assert content["queues"] == {"psychiatry": ["white patient", "red patient", "yellow patient"]}
    assert content["university"][:3] == ["orange doctor", "yellow doctor", "white doctor"]
    game = clinicplay.new_table(content)
    assert (game.state.round, game.state.action, game.to_move) == (3, 2, "p2")
    assert "<b>Red" in page.text_of(".tabs")


def test_one_press_is_one_undo_and_so_is_a_number_typed_digit_by_digit():
    page = my_table()
    for typed in ("1", "12"):
        page.fill("Money of Player 1", typed)
    page.click("Player 1")
    put(page, "a1", "Psychiatry hub", "Entrance a1 south")
    page = page.refreshed()
    seen = []
    for _ in range(3):
        page.click("Undo")
        seen.append(list(entered(page)["player"][0]))
    assert seen == [["money", "tiles"], ["money"], []]
    page.click("Redo")
    assert entered(page)["player"][0] == {"money": 12}


def test_a_refused_table_loses_nothing_and_its_fault_stays_until_it_is_put_right():
    page = my_table()
    page.click("Player 2")
    put(page, "b1", "Treatment room")
    page.click("Main board")
    page.click("Advice")
    assert "Player 2: A clinic needs a hub" in page.text_of("[role=alert]") and "table=" in page.address
    put(page, "c1", "Supply room")
    assert "SET-13" in page.text_of("[role=alert]")
    put(page, "a1", "Psychiatry hub")
    assert not page.text_of("[role=alert]") and len(entered(page)["player"][1]["tiles"]) == 3


def test_a_full_queue_is_refused_with_its_rule():
    page = my_table()
    page.click("Main board")
    page.click("Cardiology queue")
    for _ in range(5):
        page.click("White patient")
    assert "SET-10" in page.notices and entered(page)["queues"]["cardiology"] == ["white patient"] * 4


def test_two_tabs_enter_one_table():
    first = my_table()
    second = first.refreshed()
    first.fill("Money of Player 1", 3)
    second.fill("Money of Player 2", 4)
    assert [entry.get("money") for entry in entered(first)["player"]] == [3, 4, None]


def test_advice_opens_one_copy_however_often_it_is_asked_and_leads_back():
    page = a_round()
    before = entered(page)
    for _ in range(2):
        page.click("Advice")
        assert page.text_of(".side-panel [aria-pressed=true]") == "Advice"
        page.click("Edit the table")
    assert len(page.app.games.all()) == 1 and entered(page) == before


def test_business_shows_each_bill_takes_the_real_draws_and_outlives_a_reload():
    page = a_round()
    page.click("Business")
    assert summary(page)[0][:3] == ["Player 1", "$32", "$7"]
    page.fill("Popularity that Player 1 buys", "buy-popularity 2")
    page = page.refreshed()
    # $10 and $32, less $7 and $6. The rival's white doctor and three modules cost $4 of the $15.
    assert summary(page) == [
        ["Player 1", "$32", "$7", "2 ($6)", "$29", "2"],
        ["Player 2", "$0", "$4", "0 ($0)", "$11", "0"],
    ]
    draw_all(page)
    page.click("Go on to round 2")
    content = entered(page)
    assert (content["round"], content["turn_order"]) == (2, ["p2", "p1"])
    assert content["player"][0]["people"] == {"b1": ["orange doctor"]}
    assert content["queues"]["psychiatry"] == ["red patient", "yellow patient"]
    assert content["university"][:3] == ["red doctor", "orange doctor", "yellow doctor"]
    page.click("Undo")
    assert summary(page)[0][4] == "$29"


def test_the_players_may_treat_otherwise_than_is_proposed():
    page = a_round()
    page.click("Business")
    page.wait()
    page.click("Choose the treatments of Player 1")
    page.wait()
    page.click("End Patient Care")
    assert summary(page)[0][1:5] == ["$0", "$7", "0 ($0)", "$3"]
    draw_all(page)
    assert "red patient on b1 dies" in page.text


def test_in_the_next_round_what_is_added_is_paid_for_and_leaves_the_main_board():
    page = a_round()
    page.click("Business")
    page.wait()
    page.fill("Popularity that Player 1 buys", "buy-popularity 0")
    draw_all(page)
    page.click("Go on to round 2")
    put(page, "b2", "Garden")
    put(page, "outside", "Red doctor")
    put(page, "psychiatry-pre-admissions", "Red patient")
    for target in ("person:red-doctor@outside", "b1"):
        page.click_target(target)
    content = entered(page)

    rules = clinicplay.new_game("clinic").rules
    assert content["player"][0]["money"] == 35 - rules.garden_price - rules.university_prices(2)[0]
    assert content["university"][0] == "empty" and content["queues"]["psychiatry"] == ["yellow patient"]
    page.click("Business")
    page.wait()
    assert page.html.select_one('[aria-label="Plan the Move of Player 1"]').has_attr("checked")
    # The garden is beside the room.
    assert summary(page)[0][1] == "$34"


def test_a_whole_game_is_kept_to_its_final_scores_with_every_expansion():
    page = my_table(2)
    ward(page, "Player 1", "White doctor")
    page.click("Table")
    for box in [each.get_text() for each in page.html.select(".ticks label")]:
        page.fill(box, True)
    assert "nursing assistant" in entered(page)["player"][0]["people"]["a1 south"]
    page.fill("Round", 5)
    for number in (5, 6):
        page.click("Business")
        while page.wait() or (answer := page.html.select_one(".bills .piece-buttons button")):
            page._act(answer["data-click"])
        if number == 5:
            page.click("Go on to round 6")
            page.click("Player 2")
            put(page, "outside", "Nurse")
    assert "Final scores" in page.text


@pytest.mark.parametrize("game", ["clinic", "sabbath-days", "eye-spy"])
def test_any_game_is_edited_in_a_copy_and_a_table_file_opens(game):
    original = clinicplay.new_table({"game": game, "round": 2} | ({"players": 2} if game == "clinic" else {}), seed=3)
    page = Driver(f"#{game}")
    page.go(f"#{game}?game={page.app.games.add(original)}")
    page.click("Edit the table")
    assert entered(page) == {"format": 1, **original.table()}
    other = Driver("#eye-spy")
    other.upload("Open a game’s record", "mine.toml", page.downloads[-1][1])
    assert other.address == f"#{game}?table=mine" and entered(other) == entered(page)
    other.upload("Open a table file", "bad.toml", f'game = "{game}"\nrond = 2')
    assert "bad.toml" in other.notices and entered(other) == entered(page)


def test_a_challenge_is_entered_and_advised_on():
    page = my_table(game="sabbath-days")
    for label, value in {"Roll of the Doctor": "10, 3", "Roll of Sabbath": "11"}.items():
        page.fill(label, value)
    assert "from 1 to 10" in page.notices
    page.fill("Roll of Sabbath", 7)
    for label in ("won by the Doctor", "won by Sabbath", "won by Sabbath", "carried over by ties"):
        page.click(f"More: Artifacts {label}")
    page.click("Cards")
    first, second = (button["aria-label"] for button in page.html.select(".choices button")[:2])
    for label in (first, second, "Discards of the Doctor", second, "Hand of Sabbath", *["More: Not known"] * 3):
        page.click(label)
    page = page.refreshed()
    page.click("Advice")
    state = page.page.controller.game.state
    # Three artifacts were won and one was carried over, so this is the fifth turn.
    assert (state.round, state.doctor.dice, state.sabbath.dice, len(state.prize)) == (5, (10, 3), (7,), 2)
    assert [card.name for card in (*state.doctor.hand, *state.doctor.discards)] == [first, second]
    assert len(state.sabbath.hand) == 3 and not page.notices


def test_pawns_and_rooms_are_placed_by_two_taps_and_a_square_lists_only_what_may_be_there():
    page = my_table(game="eye-spy")
    rooms = clinicplay.new_table({"game": "eye-spy"}).state.rooms
    page.click("The TARDIS")
    put(page, "b2", "The Doctor")
    put(page, rooms["sickbay"], "Workshop")
    page.click_target(clinicplay.new_game("eye-spy").state.tardis.console[0])
    assert page.text_of(".choices button") == "The Doctor Sabbath"
    state = clinicplay.new_table(entered(page)).state
    assert state.pawns["doctor"] == "b2"
    assert state.rooms == rooms | {"workshop": rooms["sickbay"], "sickbay": rooms["workshop"]}


def test_editing_a_game_does_not_show_a_bots_hand():
    game = clinicplay.new_table({"game": "sabbath-days", "turn": 2, "phase": "challenge"}, seed=1)
    page = Driver("#home")
    page.go(f"#sabbath-days?game={page.app.games.add(game, {'sabbath': 'random'})}")
    page.click("Edit the table")
    content = entered(page)
    assert set(content["sabbath"]["hand"]) == {"?"} and content["doctor"]["hand"] == game.table()["doctor"]["hand"]


def test_the_calculators_are_filled_from_the_table():
    page = a_round()
    page.click("Player 1")
    put(page, "b2", "Garden")
    page.go("#business")
    page.click("Fill from my table: Player 1")
    page.wait()
    # The garden adds $2 to the fee and $1 to the upkeep, and $26 buys 8.
    assert page.text_of(".summary b") == "$34 $8 +8"
    page.go("#physiotherapist")
    page.click("Fill from my table")
    assert "Player 2 may hire" in page.text_of(".verdict") and page.html.select('[aria-label^="Remove red"]')


@pytest.mark.parametrize(
    "expansions",
    [[], ["nursing-assistant", "medical-capsules", "clinic-addict"], ["little-blue-pills", "extinguishers"]],
)
def test_a_clinic_that_is_sketched_for_the_calculator_earns_what_it_does_in_its_game(expansions):
    game, moved = clinicplay.new_game("clinic", players=2, expansions=expansions, seed=2, rules={"rounds": 3}), {}
    game.bots = dict.fromkeys(game.seats, "greedy")
    while not game.is_over:
        state = game.state.copy()
        game.step()
        if state.phase == "Move":
            moved[state.round, state.to_move] = within_move(state, game.timeline.current.move)
    found = {
        when: do_business(sketch_of(state, when[1]), game.rules, Choices()).income for when, state in moved.items()
    }
    events = game.events().query("phase == 'Patient Care' and money > 0")
    earned = events.groupby(["round", "seat"]).money.sum()
    assert found == {when: earned.get(when, 0) for when in moved} and earned.sum() > 20


def test_a_hub_that_is_not_in_the_game_is_not_offered_but_the_players_have_the_last_word():
    page = my_table()
    page.click("Player 1")
    page.click_target("a1")
    assert "Orthopedics hub" in page.text_of(".choices") and "Neurology hub" not in page.text_of(".choices")
    put(page, "a1", "Something else", "Neurology hub")
    page.click("Play on")
    assert "SET-2" in page.text_of("[role=alert]") and "for_sale" not in page.text
    page.click("Our box has more")
    page.click("Play on")
    assert page.address.startswith("#clinic?game=")


def test_a_game_in_the_middle_of_an_action_is_edited_from_the_choice_before_it():
    game = clinicplay.new_table({"game": "clinic", "players": 1, "round": 2})
    for move in ("choose build", "build garden b2"):
        game.play(move)
    page = Driver("#home")
    page.go(f"#clinic?game={page.app.games.add(game)}")
    page.click("Edit the table")
    assert "the choice of action 1 in round 2" in page.notices and "b2" not in entered(page)["player"][0]["tiles"]

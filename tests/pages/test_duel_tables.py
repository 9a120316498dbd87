from random import Random

import pytest

import clinicplay
from clinicplay.pictures.eye_spy import trails_plot
from clinicplay.pictures.sabbath_days import artifacts_plot, scores_plot
from duels import board_game, card_game, deal, meeting, play, played_out, said
from page_driver import Driver

X4 = "ready, roll 1, roll 2, pass"


def sit(game):
    """A table for two people who hide nothing from each other."""
    table = Driver(f"#{game.kind.name}")
    table.upload("Open", "game.json", game.record().text())
    table.page.controller.covers_secrets = False
    table.go(table.address)
    return table, table.page.controller.game


def last_moves(game, count):
    return [str(node.move) for node in game.timeline.current.line()[-count:]]


def test_picking_cards_shows_the_result_and_one_more_click_lays_them():
    table, game = sit(play(card_game(sabbath="silver black-dalek kulan"), X4))
    assert "As it stands, you win: 7 to 6." in table.text
    table.click_target("card:silver")
    table.click_target("card:black-dalek")
    assert "With 2 cards (+14), you win: 21 to 6." in table.text
    assert "The win costs 6: you discard Black Dalek. You keep Silver." in table.text
    table.click("Lay 2 cards (+14)")
    assert last_moves(game, 3) == ["lay silver", "lay black-dalek", "done"]
    table.click("Pass")
    table.click("Pass")
    table.click("Pay the least: Black Dalek")
    assert "Sabbath won turn 1, by 21 to 6." in table.text


def test_real_draws_are_chosen_from_an_alphabetical_list_with_nothing_chosen_beforehand():
    table, game = sit(clinicplay.new_game("sabbath-days", dice="manual"))
    names = [option.text for option in table.html.select("[name=outcome] option")]
    assert names[0] == "Choose…" and "Romans" in names and names[1:] == sorted(names[1:], key=str.casefold)
    table.click("Enter")
    assert "Choose from the list" in table.notices and not game.can_undo
    table.fill("outcome", "draw romans")
    table.click("Enter")
    assert last_moves(game, 1) == ["draw romans"]


def test_a_lobby_leads_to_the_lessons_and_a_finished_game_to_another():
    table = Driver("#eye-spy")
    table.click("Take its lessons")
    assert "The chase" in table.text and "Clinic" not in table.text_of("main")
    table, _ = sit(play(meeting("c6"), "roll 1, roll 9, roll 9"))
    assert "The game is over" in table.text
    table.click("Play again")
    assert "Start the game" in table.text


def test_just_enough_picks_the_cheapest_lead():
    table, _ = sit(play(card_game("anji-kapoor romans scarlette"), "ready, roll 1, roll 4"))
    table.click("Just enough")
    assert "With 2 cards (+4), you win: 10 to 9." in table.text


def test_an_ability_is_two_clicks_and_a_wrong_click_says_why():
    game = play(card_game("romans robots bomb", sabbath_power=30), "ready, roll 1, roll 1")
    table, game = sit(deal(play(game, "lay romans, lay robots, lay bomb, pass"), "tardis-galley trench"))
    table.click_target("card:trench")
    assert "once both dice are rolled" in table.notices
    table.click_target("card:tardis-galley")
    assert sorted(table.lit()) == ["card:robots", "card:romans", "card:tardis-galley"]
    table.click_target("card:romans")
    assert last_moves(game, 1) == ["use tardis-galley romans"]


def test_the_players_are_offered_to_stop_at_the_clinch():
    game = clinicplay.new_game("sabbath-days", seed=1, rules={"sabbath_power": 60, "artifacts_left_out": 20})
    table, _ = sit(play(game, "ready, pass, pass, ready, pass, pass"))
    table.click("Stop here")
    assert "The game is over: Sabbath wins." in table.text
    assert table.page.controller.game.scores == {"doctor": 0, "sabbath": 2}


def test_the_tardis_shows_the_odds_and_the_risk_on_each_square():
    # With no cards the Doctor wins 46 fights in 91. From row 9, 2 retreats in 10 drive him off, and 9 Sabbath.
    table, _ = sit(play(board_game(cards_drawn=0, steps_on_ten=8), "roll 10, roll 1"))
    assert "The Doctor 51% Sabbath 49%" in table.text
    assert "The Doctor on e1: 49% Sabbath on e10: 51%" in table.text
    assert "10% risk" in table.html.find(attrs={"data-target": "e9"})["aria-label"]
    assert "risk" not in table.html.find(attrs={"data-target": "e8"})["aria-label"]
    table.click_target("e10")
    assert "It is 9 steps to e10" in table.notices
    table.click_target("e9")
    assert "45% risk" in table.html.find(attrs={"data-target": "e9"})["aria-label"]


def test_a_teleport_is_a_click_on_the_card_and_one_on_the_room():
    table, game = sit(play(board_game("tardis-sickbay", teleports=True), "ready, roll 1, roll 1"))
    table.click_target("card:tardis-sickbay")
    assert sorted(table.lit()) == ["card:tardis-sickbay", "f2"]
    table.click_target("f2")
    assert game.state.pawns["doctor"] == "f2"


def test_the_new_game_form_switches_the_optional_rules():
    table = Driver("#eye-spy")
    table.fill("jettison", True)
    table.fill("placing", True)
    table.click("Start the game")
    assert table.page.controller.game.rules.differences() == {"jettison": True, "room_placing": "chosen"}


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("sabbath-days", {"artifacts_left_out": 17, "hand_limit": 4, "damage": "cards", "tie": "carried"}),
        ("sabbath-days", {"artifacts_left_out": 19, "laying": "secret"}),
        ("eye-spy", {"board_size": 4, "cards_drawn": 8, "teleports": True, "jettison": True, "jettisoned_rooms": 1}),
    ],
)
def test_any_clicks_bring_a_game_to_its_end(name, rules):
    (table, game), rng = sit(clinicplay.new_game(name, seed=5, rules=rules)), Random(1)
    for _ in range(600):
        buttons = [button.get_text() for button in table.html.select(".controls button:not([disabled])")]
        things = [thing["data-target"] for thing in table.html.select("[data-target][role=button]")]
        if game.is_over:
            break
        if buttons and rng.random() < 0.4:
            table.click(rng.choice(buttons))
        else:
            table.click_target(rng.choice(table.lit() if table.lit() and rng.random() < 0.8 else things))
    assert "The game is over" in table.text


def test_a_game_draws_itself_without_anyones_secrets():
    for game in (card_game("scarlette", "daemons"), board_game("scarlette", "daemons")):
        assert "Scarlette" not in game._repr_html_()
        assert "Scarlette" in game.view("doctor")._repr_html_()
        assert "Daemons" not in game.view("doctor")._repr_html_()


def test_the_plots_follow_the_game():
    game = play(card_game(tie="lost"), "ready, roll 9, roll 1, pass, pass")
    play(deal(game), "ready, roll 2, roll 2, pass, pass")
    play(deal(game), "ready, roll 1, roll 3, pass, pass")
    assert [trace.y for trace in scores_plot(game).data] == [(14, 7, 6), (6, 7, 8)]
    assert [trace.y for trace in artifacts_plot(game).data] == [(0, 1, 1, 1), (0, 0, 0, 1)]
    chase = play(meeting("c6"), "roll 1, roll 9, roll 2")
    doctor = trails_plot(chase.view(), {"doctor": "<b>$x$"}).data[0]
    assert (doctor.y, doctor.name) == ((1, 6, 4), "&lt;b&gt;&#36;x&#36;")


def test_a_finished_chase_is_drawn_with_the_loser_off_the_board():
    game = played_out(clinicplay.new_game("eye-spy", seed=1, rules={"doctor_power": 90}), "rush", "guard")
    assert said(game, "ES-25")
    assert ('"pawn:doctor"' in game._repr_html_(), '"pawn:sabbath"' in game._repr_html_()) == (True, False)

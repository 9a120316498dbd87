import pytest

import clinicplay
from duels import HEADER, LEADERS, card_game, deal, ids, play, played_out, refused, said

X4_HAND = "silver black-dalek kulan"
X4 = "ready, roll 1, roll 2, pass, lay silver, lay black-dalek, lay kulan, pass"
TIE = "ready, roll 4, roll 7, lay fitz-kreiner, done, pass, pass"


def totals(game):
    return game.state.last.doctor.score, game.state.last.sabbath.score


def test_sd_x1_the_doctors_tens_add_up():
    game = play(card_game(), "ready, roll 10, roll 10, roll 3")
    assert (game.state.doctor.score, game.state.actor.seat) == (28, "sabbath")


def test_sd_x2_sabbath_does_not_roll_again():
    game = play(card_game(), "ready, roll 1, roll 10")
    assert (game.state.sabbath.score, game.to_move) == (15, "doctor")


def test_sd_x3_a_winner_who_is_short_loses_all_that_was_laid_and_no_more():
    game = card_game("empress-miranda fitz-kreiner romans", "daleks")
    play(game, "ready, roll 7, roll 4, lay daleks, done, lay empress-miranda, lay fitz-kreiner, done, pass, pass")
    assert totals(game) == (21, 14)
    assert ids(game.state.sabbath.discards) == ["daleks"]
    assert ids(game.state.doctor.discards) == ["empress-miranda", "fitz-kreiner"]
    assert ids(game.state.doctor.hand) == ["romans"]
    assert "owes 14" in said(game, "SD-A4")[0]
    assert "forgiven" in said(game, "SD-A5")[0]
    assert game.scores == {"doctor": 1, "sabbath": 0}


def test_sd_x4_the_winner_picks_the_payment_and_the_rest_return():
    game = play(card_game(sabbath=X4_HAND), X4)
    assert (totals(game), game.state.phase) == ((6, 24), "damage")
    game.play("pay black-dalek")
    assert ids(game.state.sabbath.discards) == ["black-dalek"]
    assert ids(game.state.sabbath.hand) == ["kulan", "silver"]


def test_sd_x5_a_hand_of_eight_discards_two_before_the_dice():
    game = play(card_game(), "ready, roll 1, roll 9, pass, pass")
    play(deal(game), "ready, roll 1, roll 9, pass, pass")
    play(deal(game, "romans"), "ready, roll 1, roll 9, lay romans, done, pass, pass")
    assert len(game.state.doctor.hand) == 8
    deal(game, "anji-kapoor robots")
    assert refused(game, "roll 3") == "SD-11"
    assert game.state.prize == ()
    play(game, "discard anji-kapoor, discard robots")
    assert (len(game.state.doctor.hand), game.to_move, len(game.state.sabbath.hand)) == (9, "sabbath", 12)


def test_no_change_is_given_for_a_payment():
    game = play(card_game(sabbath=X4_HAND), X4 + ", pay kulan")
    assert game.state.left == 3
    assert (refused(game, "pay daleks"), refused(game, "pay sabbath")) == ("SD-A5", "SD-5")
    game.play("pay silver")
    assert ids(game.state.sabbath.hand) == ["black-dalek"]


@pytest.mark.parametrize(("reading", "owed"), [("score", 9), ("no-die", 8), ("cards", 3)])
def test_each_measure_of_damage(reading, owed):
    game = card_game("romans", X4_HAND, damage=reading)
    play(game, "ready, roll 1, roll 2, lay romans, done, lay silver, lay black-dalek, lay kulan, pass")
    assert (game.state.step.name, game.state.left) == ("pay", owed)


def test_damage_as_a_number_of_cards():
    game = play(card_game(sabbath=X4_HAND, damage="count", doctor_power=1), X4 + ", pay silver")
    assert game.state.left == 1
    game.play("pay kulan")
    assert ids(game.state.sabbath.hand) == ["black-dalek"]


def test_the_game_starts_with_leaders_out_and_three_cards_each():
    state = card_game().state
    assert [(side.leader.name, len(side.hand), side.deck_size) for side in (state.doctor, state.sabbath)] == [
        ("The Eighth Doctor", 3, 55),
        ("Sabbath", 3, 56),
    ]
    assert (len(state.prize), state.to_come) == (1, 22)


def test_the_numbers_are_settings():
    game = card_game(doctor_power=0, sabbath_power=7, die_sides=6, cards_drawn=2)
    assert len(game.state.doctor.hand) == 2
    assert refused(play(game, "ready"), "roll 7") == "SD-11"
    play(game, "roll 6, roll 2, roll 6")
    assert (game.state.doctor.score, game.state.sabbath.score) == (8, 13)
    assert card_game(hand_limit=2).state.prompt().task == "discard 1 card, down to the hand limit of 2"


@pytest.mark.parametrize(
    ("dice", "first"), [("3, roll 4", "doctor"), ("4, roll 3", "sabbath"), ("4, roll 4", "doctor")]
)
def test_the_trailing_side_lays_first_and_the_doctor_if_level(dice, first):
    assert play(card_game(), f"ready, roll {dice}").to_move == first


def test_a_side_that_passed_may_answer_and_two_passes_in_a_row_end_it():
    game = play(card_game("romans", "kulan"), "ready, roll 3, roll 4, pass, lay kulan, done, lay romans")
    assert refused(game, "pass") == "SD-A2"
    play(game, "done, pass")
    assert game.state.last is None
    assert refused(game, "done") == "SD-A2"
    assert totals(play(game, "pass")) == (11, 12)


def test_only_cards_in_hand_are_laid():
    game = play(card_game(), "ready, roll 3, roll 4")
    assert (refused(game, "lay scarlette"), refused(game, "lay eighth-doctor")) == ("SD-13", "SD-5")
    with pytest.raises(clinicplay.MalformedMove, match='Did you mean "scarlette"'):
        game.play("lay scarlet")


@pytest.mark.parametrize(
    ("reading", "script"),
    [("doctor-first", "lay romans, done, lay daleks, done"), ("sabbath-first", "lay daleks, done, lay romans, done")],
)
def test_laying_once_each_in_a_fixed_order(reading, script):
    assert totals(play(card_game("romans", "daleks", laying=reading), f"ready, roll 4, roll 4, {script}")) == (12, 14)


def test_secret_laying_shows_nothing_until_both_have_chosen():
    laid, passed = (
        play(card_game("romans", "daleks", laying="secret"), f"ready, roll 4, roll 3, {script}")
        for script in ("lay romans, done", "pass")
    )
    assert laid.view("sabbath") == passed.view("sabbath")
    assert laid.view("doctor") != passed.view("doctor")
    assert totals(play(laid, "lay daleks, done")) == (12, 13)


def test_a_tie_is_rolled_again_with_the_same_cards_and_the_last_scores_set_the_damage():
    game = play(card_game("fitz-kreiner"), TIE)
    assert refused(game, "pass") == "SD-13"
    play(game, "roll 10, roll 2, roll 1")
    assert (totals(game), game.scores["doctor"]) == ((20, 6), 1)
    assert "owes 6" in said(game, "SD-A4")[0]


@pytest.mark.parametrize("seat", ["doctor", "sabbath"])
def test_ties_can_go_to_one_side(seat):
    assert play(card_game("fitz-kreiner", tie=seat), TIE).scores[seat] == 1


@pytest.mark.parametrize(("reading", "won"), [("lost", 1), ("carried", 2)])
def test_after_a_tie_that_nobody_wins(reading, won):
    game = play(card_game("fitz-kreiner", tie=reading), TIE)
    assert "fitz-kreiner" in ids(game.state.doctor.hand)
    assert play(deal(game), "ready, roll 1, roll 9, pass, pass").scores == {"doctor": 0, "sabbath": won}


def test_the_last_artifact_is_carried_over_until_it_is_taken():
    game = play(card_game("fitz-kreiner", tie="carried", artifacts_left_out=22), TIE)
    assert play(deal(game), "ready, roll 1, roll 9, pass, pass").winners == ["sabbath"]


def test_level_hauls_are_a_draw():
    game = play(card_game("fitz-kreiner", tie="lost", artifacts_left_out=22), TIE)
    assert (game.is_over, game.winners, refused(game, "pass")) == (True, [], "SD-18")


def test_all_23_artifacts_are_played_for_although_the_decks_end_on_turn_20():
    game = played_out(clinicplay.new_game("sabbath-days", seed=2, rules={"sabbath_power": 60}), "all-in", "all-in")
    assert (game.scores, game.winners) == ({"doctor": 0, "sabbath": 23}, ["sabbath"])
    assert said(game, "SD-7")[38:] == ["The Doctor draws 1 card.", "Sabbath draws 2 cards."]
    assert said(game, "SD-A18") == ["Sabbath can no longer be caught, so the players may stop here."]


def test_stopping_at_the_twelfth_artifact():
    rules = {"sabbath_power": 60, "stop_at_clinch": True}
    assert played_out(clinicplay.new_game("sabbath-days", seed=2, rules=rules)).scores == {"doctor": 0, "sabbath": 12}


def test_leaders_and_dice_alone_make_a_game(tmp_path):
    (path := tmp_path / "cards.csv").write_text(HEADER + LEADERS + "artifact,Rod,,\n")
    assert play(card_game(cards=path), "roll 2, roll 1").winners == ["doctor"]


def test_a_rival_sees_only_the_cards_that_came_back_from_the_table():
    game = deal(play(card_game(sabbath=X4_HAND), X4 + ", pay black-dalek"), sabbath="daemons")
    assert ids(game.view("doctor").state.sabbath.hand) == ["?", "?", "?", "kulan", "silver"]
    assert game.view("doctor").state.sabbath.deck_size == 53
    assert "Daemons" not in str(game.view("doctor").log)
    assert "Daemons" in str(game.view("sabbath").log)

def test_the_odds_have_the_shape_that_the_text_describes(cells):
    doctor = cells.chances.doctor
    assert round(100 * (doctor[1] - doctor[0])) == 9
    assert doctor[10] == 1 and doctor[-10] > 0


def test_the_dice_keep_to_the_odds(cells):
    assert abs(cells.turns.won.mean() - cells.expected) < cells.margin


def test_the_button_plays_one_turn(cells):
    turn = cells.game.state.round
    cells.button.click()
    assert cells.game.state.round == turn + 1


def test_the_extra_card_joins_the_hand_and_the_plot(cells):
    cells.card.index = 0
    assert sorted(cells.table.game.view("doctor").players["doctor"].hand) == sorted([*cells.dealt, "anji-kapoor"])
    # No card, and then the weakest, whose power is 1: 55 rolls of 100 then win.
    assert list(cells.bars.to_figure().data[0].y[:2]) == [0.46, 0.55]

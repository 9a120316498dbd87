def test_each_phase_costs_or_pays_what_the_text_says(cells):
    money, time = cells.by_phase.money, cells.by_phase.time
    assert money["Actions"] < 0 and money["Expenses"] < 0
    assert list(money[money > 0].index) == ["Patient Care"]
    # A white and a yellow patient, each beside one garden; four people walk two steps each.
    assert money["Patient Care"] == 8 + 12 + 2 * 2
    assert time[time > 0].to_dict() == {"Move": 4 * 2}


def test_the_changes_do_what_the_text_says(cells):
    change = cells.outcomes - cells.outcomes.loc["As it was"]
    assert change.income["No garden"] < change.expenses["No garden"] < 0
    assert cells.outcomes.time["An entrance by the treatment room"] * 2 == cells.outcomes.time["As it was"]
    assert change.treated["No yellow doctor"] == -1
    assert change.income["A nurse as well"] == 0 < change.expenses["A nurse as well"]


def test_each_button_takes_every_widget_to_its_phase(cells):
    for name, phase in zip(cells.stops, ["Actions", "Move", "Patient Care", "Popularity", "Actions"], strict=True):
        cells.phase.value = name
        assert cells.board.game.state.phase == phase
        assert cells.board.game is cells.timeline.game is cells.plot.game is cells.log.game

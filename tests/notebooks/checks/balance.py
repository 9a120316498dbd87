def test_more_power_raises_the_odds_the_solution_and_the_win_rate(cells):
    def win_rate():
        return cells.card_game.figure.data[0].y[0]

    assert "<b>46%</b> of roll-offs" in cells.summary.value
    rate, solved = win_rate(), cells.solved_board.figure.to_json()
    cells.doctor.value = 8
    # Three ahead, he fails only if Sabbath's die beats his by 3 or more: 7 + 6 + ... + 1 rolls of 100.
    assert "<b>72%</b> of roll-offs" in cells.summary.value
    assert win_rate() > rate
    assert cells.solved_board.figure.to_json() != solved

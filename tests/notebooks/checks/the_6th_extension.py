def test_each_stop_is_at_its_modules_main_moment(cells):
    for lesson, moves, rule in (
        (cells.elder, ["move orderly c1 b1", "done", "treat-elder b1"], "LBP"),
        (cells.addict, ["move addict a1 b1", "done", "treat b1 white-patient white-doctor"], "ADD-12"),
        (cells.disgruntled, ["hurry disgruntled-patient psychiatry-pre-admissions b1 1"], "DIS-9"),
        (cells.assistant, ["move nursing-assistant b1 a2"], "NA"),
        (cells.capsules, ["give-capsule b1 yellow-patient"], "CAP"),
        (cells.physiotherapist, ["massage"], "PHY"),
    ):
        game = lesson.play_on()
        before = len(game.log)
        for move in moves:
            game.play(move)
        assert any(event.rule.startswith(rule) for event in game.log[before:]), rule


def test_the_plot_knows_the_rules_of_each_module_and_unticking_takes_one_out(cells):
    def cited():
        while cells.board.game.next_phase():
            pass
        return {event.rule.split("-")[0] for event in cells.board.game.log}

    assert cited() >= set(cells.RULE_PREFIXES.values())
    cells.ticks["clinic-addict"].value = False
    assert "ADD" not in cited()

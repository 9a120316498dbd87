"""Scenes for the tests that rulings are cited. A scene makes a game from a rule set."""

import clinicplay
from clinic_script import WAITING
from duels import card_game, deal, play

PILLS, ADDICT, ANGRY = ["little-blue-pills"], ["clinic-addict"], ["disgruntled-patients"]
ASSISTANT, PHYSIO = ["nursing-assistant"], ["physiotherapist"]
WORKAHOLIC, ZOMBIES = ["workaholic-doctors"], ["zombies"]
HURRY = f"hurry disgruntled-patient {WAITING} b1 1"
TWO_WHITES = "white patient, white patient"


def clinic(start, *arguments, moves="", then=None, rules=None, **keys):
    def scene(changed):
        script = start(*arguments, rules=(rules or {}) | changed, **keys).play(moves)
        return (then(script) if then else script).game

    return scene


def duel(start, *arguments, moves="", **fixed):
    return lambda rules: play(start(*arguments, **fixed | rules), moves)


def eye_spy(**rules):
    return clinicplay.new_game("eye-spy", seed=1, dice="manual", rules=rules)


def one_artifact_from_the_clinch(**rules):
    """Of three artifacts the Doctor has one, and is about to take a second."""
    game = card_game(cards_drawn=0, artifacts_left_out=20, **rules)
    return play(deal(play(game, "roll 9, roll 1")), "roll 9")


def before_the_last_step_of_turn_200(rules):
    game = eye_spy(cards_drawn=0, **rules)
    play(game, "start e1, start e10" + ", roll 1, roll 1, stay, stay" * 199)
    return play(game, "roll 1, roll 1, stay")


def admitting(script):
    return script.choose("admit")


def building(script):
    return script.choose("build")


def about_to_park(script):
    return script.choose("hire").exactly("hire nurse")


def about_to_draw(script):
    return script.choose("build").exactly("done")


def at_popularity(script):
    return script.until("Popularity")


def outcome(game, move):
    """What came of a move, and the refusal or the events that explain it. Cars and draws that follow are played."""
    if move is None:
        return game.state.snapshot(), game.log
    if refusal := game.refusal(move):
        assert not refusal.malformed, refusal
        return "refused", [refusal]
    before = len(game.log)
    game.play(move)
    while game.to_move == "chance" and game.state.phase == "Admin":
        game.play(game.legal_moves()[0])
    events, state = game.log[before:], game.state.snapshot()
    if isinstance(state, dict):
        del state["rules"]
    return (state, [event.facts for event in events if "score" in event.facts or "severity" in event.facts]), events


def cited(game, move):
    return [(each.rule, each.provenance) for each in outcome(game, move)[1]]

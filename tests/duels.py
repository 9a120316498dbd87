"""Scripts for the Doctor Who games: every card and die is chosen by the test."""

from random import Random

import clinicplay
from clinicplay.bots import bot_move

HEADER = "deck,name,power,kind\n"
LEADERS = "doctor,Eighth Doctor,5,leader\nsabbath,Sabbath,5,leader\n"


def play(game, script):
    for move in filter(str.strip, script.split(",")):
        game.play(move)
    return game


def deal(game, doctor="", sabbath=""):
    """Play the draws of a turn. Where no card is named, one of power 3 with no ability or room comes."""
    wanted = {"doctor": doctor.split(), "sabbath": sabbath.split()}
    while game.state.step.name in ("draw", "reveal"):
        state = game.state
        if state.step.name == "reveal":
            game.play(game.legal_moves()[0])
        elif wanted[state.actor.seat]:
            game.play(f"draw {wanted[state.actor.seat].pop(0)}")
        else:
            game.play(max(state.actor.deck.values(), key=_plainness).draw)
    return game


def _plainness(card):
    return (card.power == 3 and not card.ability and not card.room, card.number)


def card_game(doctor="", sabbath="", cards=None, **rules):
    return deal(clinicplay.new_game("sabbath-days", seed=1, dice="manual", rules=rules, cards=cards), doctor, sabbath)


def board_game(doctor="", sabbath="", **rules):
    game = play(clinicplay.new_game("eye-spy", seed=1, dice="manual", rules=rules), "start e1, start e10")
    return deal(game, doctor, sabbath)


def meeting(square, doctor="", sabbath="", **rules):
    """Both pawns go straight to one square, and are about to roll for the fight."""
    game = board_game(doctor, sabbath, steps=10, **rules)
    play(game, "ready, roll 1, roll 1")
    for seat in game.seats:
        game.play("stay" if game.state.pawns[seat] == square else f"move {square}")
    return game


def ids(cards):
    return sorted(card.id for card in cards)


def refused(game, move):
    """The rule that refuses a move."""
    return game.refusal(move).main or game.refusal(move).rule


def said(game, rule, seat=None):
    return [str(event) for event in game.view(seat).log if rule in event.rules]


def played_out(game, doctor="random", sabbath="random"):
    while not game.is_over:
        game.play(bot_move(game, doctor if game.to_move == "doctor" else sabbath))
    return game


def random_states(name, seed, **rules):
    """Each state of a random game, with the events that led to it. The one state is changed in place."""
    game, rng = clinicplay.new_game(name, seed=seed, rules=rules, dice="manual"), Random(seed)
    state, events = game.state.copy(), game.log
    while True:
        yield state, events
        if state.to_move is None:
            return
        events = []
        state.apply(rng.choice(state.legal_moves()), events)

"""A card game small enough to work out on paper: one artifact, and a card or two in each hand."""

from clinicplay.games import kind_of
from clinicplay.public.game import Game
from clinicplay.sabbath.settings import CardOptions

CARDS = """deck,name,power,kind
doctor,Doc,5,leader
doctor,Hero,6,
doctor,Pawn,1,
sabbath,Foe,5,leader
sabbath,Imp,1,
sabbath,Rat,2,
artifact,Key,,
"""


def tiny_duel(*moves, cards=CARDS, seed=0, **settings):
    """Each side draws one card. Chance is scripted among the moves."""
    kind = kind_of("sabbath-days")
    game = Game(kind, kind.rule_set().changed({"cards_drawn": 1} | settings), CardOptions(cards=cards), seed, "manual")
    for move in moves:
        game.play(move)
    return game


def thrown_away(sabbaths_card="imp", **more):
    """The Doctor trails by 2, and passes with a Hero of 6 that Sabbath's card could not have answered."""
    return tiny_duel("draw hero", f"draw {sabbaths_card}", "draw key", "roll 3", "roll 5", "pass", **more)

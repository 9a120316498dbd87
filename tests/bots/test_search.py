from random import Random

import pytest

from clinicplay import BadInput, compare, new_game, search_bot
from clinicplay.bots import bot_move
from clinicplay.bots.playouts import Playout
from clinicplay.bots.search import moves_to_try
from clinicplay.clinic.expansions import EXPANSIONS
from tiny_duel import CARDS, tiny_duel


def outbid_unless_both_are_laid(sabbaths_card="imp"):
    """Sabbath leads by 1 with a card or two of up to 2, and has the last word. The Doctor holds a 2 and a 6."""
    cards = CARDS.replace("Pawn,1", "Pawn,2") + "sabbath,Bat,2,\n"
    draws = ("draw hero", "draw pawn", f"draw {sabbaths_card}", "draw bat", "draw key", "roll 4", "roll 5")
    return tiny_duel(*draws, cards=cards, cards_drawn=2, laying="doctor-first")


def test_it_overbids_where_the_cheapest_lead_would_be_answered():
    for bot, winner in [("thrifty", "sabbath"), ("search", "doctor")]:
        game = outbid_unless_both_are_laid()
        while not game.is_over:
            game.play(bot_move(game, bot if game.to_move == "doctor" else "thrifty"))
        assert game.winners == [winner]


def test_it_cannot_tell_hidden_cards_apart():
    def playouts(game):
        ends = [Playout(game.view("doctor"), world) for world in range(8)]
        return [end.state.snapshot() for end in ends]

    one, other = outbid_unless_both_are_laid("imp"), outbid_unless_both_are_laid("rat")
    assert one.state.snapshot() != other.state.snapshot()
    assert playouts(one) == playouts(other) and len(set(map(repr, playouts(one)))) > 1
    assert bot_move(one, search_bot(6)) == bot_move(other, search_bot(6))


def test_it_takes_more_artifacts_than_thrifty_in_either_seat():
    seatings = {"doctor": {"bots": ["search", "thrifty"]}, "sabbath": {"bots": ["thrifty", "search"]}}
    table = compare("sabbath-days", seatings, games=4, rules={"artifacts_left_out": 18}, jobs=1).table
    assert all(table.query("bot == 'search'").score_change > 0)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("sabbath-days", {"rules": {"laying": "secret", "artifacts_left_out": 18, "hand_limit": 4}}),
        ("eye-spy", {"rules": {"teleports": True, "jettison": True, "room_placing": "chosen", "turn_limit": 12}}),
        ("clinic", {"players": 3, "expansions": list(EXPANSIONS), "rules": {"rounds": 2}}),
    ],
)
def test_it_plays_a_whole_game_legally_beside_a_random_player(name, options):
    game, bot = new_game(name, seed=2, **options), search_bot(4)
    while not game.is_over:
        view = game.view(game.to_move)
        tried = moves_to_try(view, Random(0))
        assert set(tried) <= set(view.legal_moves()) and len(tried) <= 20
        game.play(bot_move(game, bot if game.to_move == game.seats[0] else "random"))


@pytest.mark.parametrize("iterations", [1, 2, 7, 40])
def test_it_keeps_to_a_budget_of_iterations(monkeypatch, iterations):
    made = []
    monkeypatch.setattr("clinicplay.bots.search.Playout", lambda *given: made.append(given) or Playout(*given))
    bot_move(outbid_unless_both_are_laid(), search_bot(iterations))
    assert iterations - 2 <= len(made) <= iterations


def test_it_keeps_to_a_budget_of_time(monkeypatch):
    made = []
    monkeypatch.setattr("clinicplay.bots.search.Playout", lambda *given: made.append(given) or Playout(*given))
    # On this clock each playout takes a second.
    monkeypatch.setattr("clinicplay.bots.search.monotonic", lambda: len(made))
    bot_move(outbid_unless_both_are_laid(), search_bot(seconds=30))
    assert 30 <= len(made) <= 31


@pytest.mark.parametrize(
    "budget", [{}, {"iterations": 5, "seconds": 1}, {"iterations": 0}, {"iterations": 2.5}, {"seconds": float("inf")}]
)
def test_a_bad_budget_is_refused(budget):
    with pytest.raises(BadInput, match=r"budget|whole number"):
        search_bot(**budget)

import json
from fractions import Fraction
from itertools import combinations, product

import icepool
import pytest

import clinicplay
from clinicplay.sabbath.cards import power_of, read_cards
from clinicplay.sabbath.combat import cheapest_cards
from clinicplay.sabbath.eye_spy.danger import fight, may_fight_on, retreat_risk
from clinicplay.sabbath.odds import odds, settled_odds
from clinicplay.sabbath.sabbath_days.standing import standing
from clinicplay.sabbath.settings import CombatRules
from command_line import run
from duels import board_game, card_game, ids, play


def icepools_odds(lead, sides=10):
    # Any roll that explodes more often than this has won already.
    doctor = icepool.d(sides).explode(depth=abs(lead) // sides + 2)
    margin = doctor + lead - icepool.d(sides)
    return tuple(margin.probability(comparison, 0) for comparison in (">", "==", "<"))


@pytest.mark.parametrize("sides", [2, 6, 10])
def test_odds_equal_icepools(sides):
    for doctor in range(60):
        assert odds(doctor, 45, sides) == icepools_odds(doctor - 45, sides)


def test_ties_are_settled_by_the_rule_set():
    # Level powers: 36 of the 100 pairs of dice and the Doctor's ten 10s win, 9 tie and 45 lose.
    assert settled_odds(0, CombatRules()) == (Fraction(46, 91), 0, Fraction(45, 91))
    assert settled_odds(0, CombatRules(tie="doctor")) == (Fraction(55, 100), 0, Fraction(45, 100))
    assert settled_odds(0, CombatRules(tie="sabbath")).sabbath == Fraction(54, 100)
    assert settled_odds(0, CombatRules(tie="lost")).tie == Fraction(9, 100)


def odds_command(capsys, line):
    return run(capsys, "odds", *line.split())


def test_the_odds_command(capsys):
    assert json.loads(odds_command(capsys, "--doctor 5 --sabbath 5 --json").out) == {
        "doctor": "23/50",
        "tie": "9/100",
        "sabbath": "9/20",
    }
    assert json.loads(odds_command(capsys, "--doctor 5 --sabbath 5 --json --set die_sides=2").out)["tie"] == "1/4"
    assert "46.00%" in odds_command(capsys, "--doctor 5 --sabbath 5").out
    assert odds_command(capsys, "--doctor 0 --sabbath 10000 --set die_sides=2").status == 0
    code, _, error = odds_command(capsys, "--doctor -1 --sabbath 5")
    assert (code, "doctor must be a whole number" in error) == (2, True)


@pytest.mark.parametrize("seat", ["doctor", "sabbath"])
def test_the_odds_of_a_fight_equal_a_count_of_every_hidden_hand(seat):
    game = play(board_game("romans scarlette", "kulan daleks", cards_drawn=2), "ready, roll 1, roll 1")
    start = clinicplay.new_game("eye-spy").state
    hands = {
        side: [game.state.side(side).hand] if side == seat else list(combinations(start.side(side).deck.values(), 2))
        for side in game.seats
    }
    chances = {lead: icepools_odds(lead) for lead in range(-10, 10)}
    wins, exposed, deals = 0, 0, list(product(hands["doctor"], hands["sabbath"]))
    for doctor, sabbath in deals:
        win, tie, loss = chances[power_of(doctor) - power_of(sabbath)]
        wins += win / (1 - tie)
        exposed += 0 if any(card.room for card in doctor) else loss / (1 - tie)
    state = game.view(seat).state
    assert fight(state).odds.doctor == wins / len(deals)
    assert fight(state).driven_off(state, "doctor", "c4") == exposed / len(deals) * Fraction(7, 10)
    assert fight(state).driven_off(state, "sabbath", "c4") == wins / len(deals) * Fraction(4, 10)


def test_a_room_card_or_a_gentle_retreat_removes_the_risk():
    assert fight(board_game("tardis-galley").view("doctor").state).doctor_exposed == 0
    assert retreat_risk(board_game(retreat="edge").state, "doctor", "e1") == 0


def test_where_a_fight_can_come():
    game = play(board_game(steps_on_ten=10), "ready, roll 10, roll 1")
    threatened = [square for square in game.state.tardis.squares if may_fight_on(game.state, square)]
    assert threatened == ["d9", "e9", "f9", "d10", "e10", "f10"]


def test_the_cheapest_cards_equal_a_brute_force():
    cards = [card for card in read_cards().decks["sabbath"] if card.power != 3][:8]
    sums = {power_of(some) for size in range(9) for some in combinations(cards, size)}
    for needed in range(max(sums) + 2):
        found = cheapest_cards(cards, [card.power for card in cards], needed)
        assert (None if found is None else power_of(found)) == min((s for s in sums if s >= needed), default=None)


def test_the_outlook_of_sd_x4():
    state = play(card_game(sabbath="silver black-dalek kulan"), "ready, roll 1, roll 2, pass").view("sabbath").state
    result = standing(state, state.sabbath.hand)
    assert result[:4] == (24, 6, "sabbath", 6)
    assert (ids(result.lost), ids(result.kept)) == (["black-dalek"], ["kulan", "silver"])
    assert (result.may_be_answered, standing(state).may_be_answered) == (True, False)

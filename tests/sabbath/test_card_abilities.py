import pytest

import clinicplay
from duels import LEADERS, card_game, deal, ids, play, refused, said


def after_losing(lost, hand, **rules):
    """The Doctor has lost three cards in turn 1, and has drawn `hand` in turn 2."""
    game = play(card_game(lost, sabbath_power=30, **rules), "ready, roll 1, roll 1")
    play(game, ",".join(f"lay {card}" for card in lost.split()) + ", pass")
    return deal(game, hand)


def uses(game):
    return sorted(" ".join(move[2:]) for move in game.legal_moves() if move.verb == "use")


def test_sd_x6_the_sickbay_brings_back_both_companions_and_adds_nothing():
    game = after_losing("fitz-kreiner anji-kapoor bomb", "tardis-sickbay romans robots")
    play(game, "use tardis-sickbay fitz-kreiner anji-kapoor, ready, roll 2, roll 1")
    doctor = game.state.doctor
    assert ids(doctor.hand) == ["anji-kapoor", "fitz-kreiner", "robots", "romans"]
    assert (ids(doctor.discards), doctor.score) == (["bomb", "tardis-sickbay"], 7)
    assert play(game, "lay fitz-kreiner").state.doctor.score == 10


@pytest.mark.parametrize(
    ("card", "targets"),
    [
        ("temporal-vortex", ["bomb", "fitz-kreiner", "robots"]),
        ("tardis-workshop", ["bomb"]),
        ("tardis-galley", ["fitz-kreiner", "robots"]),
        ("tardis-sickbay", ["fitz-kreiner"]),
        ("tardis-dormitories", ["fitz-kreiner"]),
        ("the-doctors-room", ["fitz-kreiner"]),
        ("desperate-action", []),
        ("tardis-laboratory", []),
    ],
)
def test_what_each_ability_can_take_back(card, targets):
    assert uses(after_losing("fitz-kreiner robots bomb", card)) == targets


def test_either_companion_may_come_back_alone():
    game = after_losing("anji-kapoor fitz-kreiner bomb", "tardis-dormitories")
    assert uses(game) == ["anji-kapoor", "fitz-kreiner", "fitz-kreiner anji-kapoor"]


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("use tardis-galley bomb", "SD-24"),
        ("use tardis-galley daleks", "SD-A12"),
        ("use tardis-sickbay fitz-kreiner", "SD-A22"),
        ("use tardis-galley tardis-galley", "SD-A11"),
        ("use trench", "SD-20"),
        ("use temporal-vortex bomb", "SD-20"),
        ("lay trench", "SD-13"),
    ],
)
def test_refusals_cite_their_rule(move, rule):
    assert refused(after_losing("romans robots bomb", "tardis-galley tardis-sickbay trench"), move) == rule


def test_abilities_come_before_the_dice():
    game = play(after_losing("romans robots bomb", "tardis-galley"), "ready, roll 1, roll 1")
    assert refused(game, "use tardis-galley romans") == "SD-A10"


def test_the_vortex_and_the_workshop_cannot_fetch_each_other_for_ever():
    game = after_losing("romans robots bomb", "temporal-vortex tardis-workshop")
    play(game, "use temporal-vortex bomb, use tardis-workshop temporal-vortex")
    assert refused(game, "use temporal-vortex tardis-workshop") == "SD-A11"
    deal(play(game, "ready, roll 1, roll 1, pass, pass"))
    assert game.refusal("use temporal-vortex tardis-workshop") is None


def test_a_used_card_can_also_add_its_power_for_that_turn():
    game = after_losing("romans robots bomb", "tardis-galley", ability_adds_power=True)
    play(game, "use tardis-galley romans, ready, roll 2, roll 1")
    assert (game.state.doctor.score, ids(game.state.doctor.discards)) == (10, ["bomb", "robots", "tardis-galley"])
    assert deal(play(game, "pass, pass")).state.doctor.power == 5


def test_the_hand_limit_is_checked_again_after_the_abilities():
    game = play(card_game("fitz-kreiner anji-kapoor bomb", sabbath_power=30, hand_limit=3), "ready, roll 1, roll 1")
    play(game, "lay fitz-kreiner, lay anji-kapoor, lay bomb")
    while game.to_move == "sabbath":
        game.play(game.legal_moves()[0])
    play(deal(game, "tardis-sickbay"), "use tardis-sickbay fitz-kreiner anji-kapoor, ready")
    assert game.state.prompt().rule == "SD-8"
    assert play(game, "discard anji-kapoor").state.phase == "challenge"


def test_the_stellarium_fixes_the_cards_seen_and_shows_them_to_the_doctor_alone():
    game = card_game("tardis-stellarium")
    play(game, "use tardis-stellarium, roll 4, draw scarlette, draw bomb, draw romans, draw robots")
    assert said(game, "SD-25", "doctor")[-1] == "The Doctor sees what comes next: Scarlette, Bomb, Romans and Robots."
    assert said(game, "SD-25", "sabbath")[-1] == "The Doctor looks at the top 4 cards of the deck."
    assert ids(game.view("sabbath").state.doctor.top) == ["?"] * 4
    deal(play(game, "ready, roll 1, roll 9, pass, pass"))
    assert {"scarlette", "bomb", "romans"} < set(ids(game.state.doctor.hand))
    assert (ids(game.state.doctor.top), game.state.doctor.deck_size) == (["robots"], 52)


def test_looking_does_not_change_what_comes():
    hands = []
    for looks in (True, False):
        game = card_game("tardis-stellarium romans robots")
        game.dice = "auto"
        play(game, "use tardis-stellarium, ready, pass, pass" if looks else "ready, pass, pass")
        hands.append(set(ids(game.state.doctor.hand)) - {"tardis-stellarium"})
    assert hands[0] == hands[1]
    assert len(hands[0]) == 5


def test_the_look_is_a_plain_die_capped_at_the_deck_and_open_to_sabbath_in_a_custom_list(tmp_path):
    rows = "sabbath,Glass,1,event,peek-deck\n" + "sabbath,Ape,2,creature,\n" * 4 + "artifact,Rod,,,\n"
    (path := tmp_path / "cards.csv").write_text("deck,name,power,kind,ability\n" + LEADERS + rows)
    game = play(card_game(sabbath="glass ape ape-2", cards=path), "use glass, roll 10, draw ape-4, draw ape-3")
    assert (game.state.step.name, [card.id for card in game.state.sabbath.top]) == ("roll", ["ape-4", "ape-3"])


def test_being_asked_about_abilities_tells_nothing_of_the_hand():
    assert card_game("tardis-stellarium").view("sabbath") == card_game("romans").view("sabbath")
    assert clinicplay.new_game("sabbath-days", seed=1).to_move == "doctor"

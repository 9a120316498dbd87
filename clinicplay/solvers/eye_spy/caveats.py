"""Where the model differs from the game, in words for its users."""

from clinicplay.solvers.eye_spy.turn import Setup

SIMPLIFICATIONS = (
    "Both sides move without looking at their hands. A player who does look can do better than these figures.",
    "Each turn’s hands are dealt afresh from the whole decks, so nobody counts cards. The decks still run out on time.",
    "No card is kept after a fight, and no ability is used.",
    "All that counts is whether the Doctor wins: a draw at the turn limit is as good for Sabbath as a win.",
)


def not_modelled(setup: Setup) -> dict[str, str]:
    """The settings of this rule set that the model can't follow, and what it does instead."""
    rules = setup.rules
    gaps = {
        "teleports": rules.teleports and "The Doctor never teleports, so his real chances may be higher.",
        "jettison": rules.jettison and "The Doctor never jettisons rooms, so his real chances may be higher.",
        "room_placing": rules.room_placing == "chosen" and "The six rooms are taken to stand in their usual pattern.",
        "damage": rules.damage != "score" and "The winner of a fight keeps no card, whatever the damage.",
        "ability_adds_power": rules.ability_adds_power and "No ability is used, so none adds power.",
        "hand_limit": 0 < rules.hand_limit < rules.cards_drawn
        and "A hand over the limit is cut down at random, not by choice.",
    }
    return {key: words for key, words in gaps.items() if words}

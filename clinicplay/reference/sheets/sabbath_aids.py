"""The player aids of The Sabbath Days and Eye Spy."""

from clinicplay.core.words import counted, listed
from clinicplay.reference.sheets.sheet import Line, Section, Sheet, line, reading, section
from clinicplay.sabbath.cards import ABILITIES, ARTIFACT, DOCTOR, ROOMS, SABBATH, Card, CardList
from clinicplay.sabbath.eye_spy.setup import reduced_decks
from clinicplay.sabbath.settings import CombatRules, EyeSpyRules, SabbathDaysRules
from clinicplay.sabbath.tardis import tardis

_JETTISON = "jettison-rooms"
_MOST_NAMES = 6


def sabbath_days_aid(rules: SabbathDaysRules, cards: CardList) -> Sheet:
    artifacts = max(1, len(cards.decks[ARTIFACT]) - rules.artifacts_left_out)
    setup = section(
        "Setup",
        _leaders(rules, cards),
        line(
            "Decks",
            "SD-2 SD-A19",
            f"Shuffle the Doctor's {len(cards.decks[DOCTOR])} cards, Sabbath's {len(cards.decks[SABBATH])}",
            f"and {counted(artifacts, 'artifact')} into three decks. Hands start empty.",
        ),
    )
    draw = section(
        "1. Draw",
        _drawing(rules, "SD-7 SD-8 SD-10"),
        line("The prize", "SD-9", "Turn the top artifact face up."),
        line("Abilities", "SD-A10", "Use them now, before the dice, and check the hand limit again."),
    )
    challenge = section(
        "2. Challenge",
        _rolling(rules),
        line(
            "Lay cards",
            "SD-13 SD-A2",
            f"Each card laid adds its power. How they are laid: {reading(rules, 'laying')}.",
            rules.laying == "open" and "If level, the Doctor begins. Two passes in a row end the challenge.",
        ),
        line("Compare", "SD-14", "The higher score takes the artifact."),
        _tie(rules),
    )
    end = section(
        "Winning",
        line(
            "The end",
            "SD-18 SD-19",
            "Play until one side can't be caught." if rules.stop_at_clinch else "Play for every artifact.",
            "Whoever holds more artifacts wins.",
        ),
    )
    sections = (setup, draw, challenge, section("3. Damage", *_damage(rules)), end)
    return Sheet("The Sabbath Days", "Player aid", (*sections, _abilities(rules, list(cards.cards.values()))))


def eye_spy_aid(rules: EyeSpyRules, cards: CardList) -> Sheet:
    board, top = tardis(rules.board_size), rules.die_sides
    decks = reduced_decks(cards, rules.tardis_cards)
    rooms = listed(f"{ROOMS[room]} {square}" for room, square in board.usual_rooms(rules.room_row).items())
    setup = section(
        "Setup",
        _leaders(rules, cards),
        line(
            "Decks",
            "ES-8 ES-9 ES-A20",
            f"Shuffle the cards marked for Eye Spy: {len(decks[DOCTOR])} for the Doctor and {len(decks[SABBATH])}",
            "for Sabbath. No artifacts are used.",
        ),
        line("Rooms", "ES-A13", f"{rooms}." if rules.room_placing == "fixed" else "Place the six named rooms."),
        line(
            "Pawns",
            "ES-4 ES-7",
            f"The Doctor starts in the Console Room ({listed(board.console, 'or')}),",
            f"and Sabbath in the Cloister Room ({listed(board.cloister, 'or')}).",
        ),
    )
    draw = section("1. Draw", _drawing(rules, "ES-12 ES-A19"), line("Abilities", "ES-A18", "Use them now."))
    movement = section(
        "2. Movement",
        line("Roll", "ES-13 ES-16", f"Both roll a d{top}. The Doctor moves, then Sabbath."),
        line(
            "Move",
            "ES-14 ES-15 ES-A10",
            f"Up to {counted(rules.steps, 'step')}, or {rules.steps_on_ten} on a roll of {top}, diagonals included.",
            "A pawn must move if it can." if rules.forced_moves else "You may stay.",
            "Pawns don't block each other.",
        ),
        rules.teleports
        and line(
            "Teleport", "ES-28 ES-A21", "Before his step the Doctor may discard one room card to go to that room."
        ),
        rules.jettison
        and line(
            "Jettison",
            "ES-29 ES-A22",
            f"Before his step the Doctor may discard Desperate Action to jettison {rules.jettisoned_rooms} rooms,",
            "rolling a row and a column for each. No pawn may enter them.",
        ),
    )
    conflict = section(
        "3. Conflict",
        line(
            "Fight",
            "ES-17 ES-19 ES-A5",
            "Pawns in the same room fight, and both lay their whole hands.",
            "The two squares of the Console Room are one room, as are those of the Cloister Room.",
        ),
        _rolling(rules),
        line("Compare", "ES-18", "Add the power of the cards. The higher score wins."),
        _tie(rules),
        *_damage(rules),
        line(
            "Retreat",
            "ES-20 ES-21 ES-A2",
            f"The loser rolls a d{top} and goes that many squares back towards their own end:",
            f"{reading(rules, 'retreat')}.",
        ),
        line("Refuge", "ES-22 ES-A15", "A beaten Doctor who laid refuge cards goes to one of those rooms instead."),
    )
    discard = section("4. Discard", line("If nobody fought", "ES-24", "Both sides discard their whole hands."))
    end = section(
        "Winning",
        line(
            "The Doctor",
            "ES-25 ES-26 ES-A1",
            f"Drive Sabbath off the board, or reach the Cloister Room. That counts {reading(rules, 'reaching')}.",
        ),
        line("Sabbath", "ES-27", "Drive the Doctor off the board."),
        line("Out of time", "ES-A6", f"After {counted(rules.turn_limit, 'turn')}, {reading(rules, 'out_of_time')}."),
    )
    abilities = _abilities(rules, [*decks[DOCTOR], *decks[SABBATH]])
    return Sheet("Eye Spy", "Player aid", (setup, draw, movement, conflict, discard, end, abilities))


def ability_wording(name: str, rules: CombatRules) -> str:
    extent = f": as many cards as a d{rules.die_sides} shows" if name == "peek-deck" else ""
    return f"{ABILITIES[name].text}{extent}."


def _leaders(rules: CombatRules, cards: CardList) -> Line:
    both = (f"{cards.leaders[s].name} (power {rules.leader_power(cards.leaders[s])})" for s in (DOCTOR, SABBATH))
    return line("Leaders", "SD-5 SD-A1", f"{listed(both)} stay on the table all game.")


def _drawing(rules: CombatRules, cited: str) -> Line:
    return line(
        "Cards",
        cited,
        f"Each side draws {rules.cards_drawn}, and discards down to {rules.hand_limit}. Decks are never reshuffled.",
    )


def _rolling(rules: CombatRules) -> Line:
    return line(
        "Roll",
        "SD-11 SD-12",
        f"Each side rolls a d{rules.die_sides} and adds its leader's power.",
        f"Each time the Doctor rolls {rules.die_sides}, he rolls again and adds that too.",
    )


def _tie(rules: CombatRules) -> Line:
    if isinstance(rules, EyeSpyRules) and rules.tie in ("lost", "carried"):
        return line("Tie", "SD-A3", "On equal scores, nobody takes damage or retreats.")
    staying = rules.tie == "reroll" and "The cards laid stay, and no more are added."
    return line("Tie", "SD-A3", f"On equal scores, {reading(rules, 'tie')}.", staying)


def _damage(rules: CombatRules) -> list[Line]:
    return [
        line("Loser", "SD-15", "Discard every card you laid."),
        line(
            "Winner",
            "SD-A4 SD-A5 SD-17",
            f"From the cards you laid, discard {reading(rules, 'damage')}.",
            "Any shortfall is forgiven, and the rest return to your hand.",
        ),
    ]


def _abilities(rules: CombatRules, cards: list[Card]) -> Section:
    lines = []
    for name, ability in ABILITIES.items():
        holders = list(dict.fromkeys(card.name.removeprefix("TARDIS ") for card in cards if card.ability == name))
        if holders and name != _JETTISON:
            label = ", ".join(holders) if len(holders) <= _MOST_NAMES else counted(len(holders), "card")
            lines.append(line(label, ability.rule, ability_wording(name, rules)))
    power = "but its power counts too" if rules.ability_adds_power else "and its power doesn't count"
    return section("Abilities", line("Using one", "SD-20 SD-A9", f"The card is discarded, {power}."), *lines)

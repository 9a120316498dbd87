"""The player aids of The Sabbath Days and Eye Spy."""

from clinicplay.core.words import counted, listed
from clinicplay.reference.sheets.sheet import Line, Section, Sheet, line, reading, resting, section
from clinicplay.sabbath.ability import ABILITIES
from clinicplay.sabbath.cards import ARTIFACT, DOCTOR, ROOMS, SABBATH, Card, CardList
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
            "SD-2",
            f"Shuffle the Doctor's {len(cards.decks[DOCTOR])} cards, Sabbath's {len(cards.decks[SABBATH])}",
            f"and {counted(artifacts, 'artifact')} into three decks.",
            resting(rules, "SD-A19", "Hands start empty."),
        ),
    )
    draw = section(
        "1. Draw",
        _drawing(rules, "SD-7 SD-8", "SD-10"),
        line("The prize", "SD-9", "Turn the top artifact face up."),
        line(
            "Abilities", "", resting(rules, "SD-A10", "Use them now, before the dice, and check the hand limit again.")
        ),
    )
    challenge = section(
        "2. Challenge",
        _rolling(rules),
        line(
            "Lay cards",
            "SD-13",
            "Each card laid adds its power.",
            resting(
                rules,
                "SD-A2",
                f"They are laid {reading(rules, 'laying')}.",
                rules.laying == "open" and "If level, the Doctor begins. Two passes in a row end the challenge.",
            ),
        ),
        line("Compare", "SD-14", "The higher score takes the artifact."),
        _tie(rules),
    )
    end = section(
        "Winning",
        line(
            "The end",
            "SD-18 SD-19",
            resting(rules, "SD-A18", "Play until one side can't be caught.")
            if rules.stop_at_clinch
            else "Play for every artifact.",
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
            "ES-8 ES-9",
            resting(
                rules,
                "ES-A3 ES-A4",
                f"Shuffle the cards marked for Eye Spy: {len(decks[DOCTOR])} for the Doctor and {len(decks[SABBATH])}",
                "for Sabbath.",
            ),
            resting(rules, "ES-A20", "No artifacts are used."),
        ),
        line(
            "Rooms",
            "ES-5",
            "Mark six squares near the Console Room:",
            resting(rules, "ES-A13", f"{rooms}.")
            if rules.room_placing == "fixed"
            else f"{listed(ROOMS[room] for room in board.usual_rooms())}.",
        ),
        line(
            "Pawns",
            "ES-4 ES-7",
            f"The Doctor starts in the Console Room ({listed(board.console, 'or')}),",
            f"and Sabbath in the Cloister Room ({listed(board.cloister, 'or')}).",
        ),
    )
    draw = section(
        "1. Draw",
        _drawing(rules, "ES-12 SD-8", "ES-A19"),
        line("Abilities", "", resting(rules, "ES-A18", "Use them now.")),
    )
    movement = section(
        "2. Movement",
        line("Roll", "ES-13 ES-16", f"Both roll a d{top}. The Doctor moves, then Sabbath."),
        line(
            "Move",
            "ES-14 ES-15",
            f"{counted(rules.steps, 'step')}, or {rules.steps_on_ten} on a roll of {top}, diagonals included.",
            resting(rules, "ES-A6", "A pawn must move if it can.") if rules.forced_moves else "You may stay.",
            resting(rules, "ES-A10 ES-A11", "You may stop short, and pawns don't block each other."),
        ),
        rules.teleports
        and line(
            "Teleport",
            "ES-28",
            "The Doctor may play a room card to go to that room.",
            resting(rules, "ES-A21", "He discards it, before his step, and once a turn."),
        ),
        rules.jettison
        and line(
            "Jettison",
            "ES-29",
            f"The Doctor may play Desperate Action to jettison {counted(rules.jettisoned_rooms, 'room')}.",
            resting(
                rules,
                "ES-A22",
                "Before his step, roll a row and a column for each, and again for a named or occupied one.",
                "No pawn may enter them.",
            ),
        ),
    )
    conflict = section(
        "3. Conflict",
        line(
            "Fight",
            "ES-17 ES-19",
            "Pawns in the same room fight, and both lay their whole hands.",
            resting(rules, "ES-A5", "The Console Room's two squares are one room, as are the Cloister Room's."),
        ),
        _rolling(rules),
        line("Compare", "ES-18", "Add the power of the cards. The higher score wins."),
        _tie(rules),
        line("Damage", "", resting(rules, "ES-A9", "It is paid as in the card game.")),
        *_damage(rules),
        line(
            "Retreat",
            "ES-20 ES-21",
            f"The loser rolls a d{top} and goes that many squares back towards their own end.",
            resting(rules, "ES-A2", f"A retreat goes {reading(rules, 'retreat')}."),
        ),
        line(
            "Refuge",
            "ES-22",
            "A beaten Doctor who laid a room card goes to that room instead.",
            resting(rules, "ES-A15 ES-A16", "Of several he chooses one. The Wardrobe has no square, and is no refuge."),
        ),
    )
    discard = section("4. Discard", line("If nobody fought", "ES-24", "Both sides discard their whole hands."))
    end = section(
        "Winning",
        line(
            "The Doctor",
            "ES-25 ES-26",
            "Drive Sabbath off the board, or reach the Cloister Room.",
            resting(
                rules,
                "ES-A1",
                f"That counts {reading(rules, 'reaching')}.",
                rules.must_beat_the_guard and "If Sabbath then stays, the Doctor must win the fight.",
            ),
        ),
        line("Sabbath", "ES-27", "Drive the Doctor off the board."),
        line(
            "Out of time",
            "",
            "The rulebook sets no limit.",
            resting(rules, "ES-A6", f"After {counted(rules.turn_limit, 'turn')}, {reading(rules, 'out_of_time')}."),
        ),
    )
    abilities = _abilities(rules, [*decks[DOCTOR], *decks[SABBATH]])
    return Sheet("Eye Spy", "Player aid", (setup, draw, movement, conflict, discard, end, abilities))


def ability_wording(name: str, rules: CombatRules) -> str:
    extent = f": as many cards as a d{rules.die_sides} shows" if name == "peek-deck" else ""
    return f"{ABILITIES[name].text}{extent}."


def _leaders(rules: CombatRules, cards: CardList) -> Line:
    doctor, sabbath = (
        f"{card.name} (power {rules.leader_power(card)})" for card in map(cards.leaders.__getitem__, (DOCTOR, SABBATH))
    )
    is_own_card = rules.leader_power(cards.leaders[DOCTOR]) != rules.doctor_power
    return line(
        "Leaders",
        "SD-5",
        doctor if is_own_card else resting(rules, "SD-A1", doctor),
        f"and {sabbath} stay on the table all game.",
    )


def _drawing(rules: CombatRules, cited: str, reshuffling: str) -> Line:
    return line(
        "Cards",
        cited,
        f"Each side draws {rules.cards_drawn}, and discards down to {rules.hand_limit}.",
        resting(rules, reshuffling, "Decks are never reshuffled."),
    )


def _rolling(rules: CombatRules) -> Line:
    return line(
        "Roll",
        "SD-11 SD-12",
        f"Each side rolls a d{rules.die_sides} and adds its leader's power.",
        f"Each time the Doctor rolls {rules.die_sides}, he rolls again.",
        resting(rules, "SD-A8", "His rolls add up."),
    )


def _tie(rules: CombatRules) -> Line:
    if isinstance(rules, EyeSpyRules) and rules.tie in ("lost", "carried"):
        return line("Tie", "", resting(rules, "SD-A3", "On equal scores, nobody takes damage or retreats."))
    staying = rules.tie == "reroll" and "The cards laid stay, and no more are added."
    return line("Tie", "", resting(rules, "SD-A3", f"On equal scores, {reading(rules, 'tie')}.", staying))


def _damage(rules: CombatRules) -> list[Line]:
    return [
        line("Loser", "SD-15", "Discard every card you laid."),
        line(
            "Winner",
            "SD-16 SD-17",
            resting(rules, "SD-A4", f"Discard {reading(rules, 'damage')}."),
            resting(rules, "SD-A5", "Pay only from the cards you laid: any shortfall is forgiven."),
            "The rest return to your hand.",
        ),
    ]


def _abilities(rules: CombatRules, cards: list[Card]) -> Section:
    lines = []
    for name, ability in ABILITIES.items():
        holders = list(dict.fromkeys(card.name.removeprefix("TARDIS ") for card in cards if card.ability == name))
        if holders and name != _JETTISON:
            label = ", ".join(holders) if len(holders) <= _MOST_NAMES else counted(len(holders), "card")
            lines.append(line(label, ability.rule, resting(rules, ability.ruling, ability_wording(name, rules))))
    power = "Its power counts too." if rules.ability_adds_power else "Its power doesn't count."
    return section(
        "Abilities", line("Using one", "SD-20", "The card is discarded.", resting(rules, "SD-A9", power)), *lines
    )

"""One merged sheet for a Randomizer draw: setup, what changes in each step, and the interactions to watch."""

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.clinic.model.expansion import SHEET_STEPS
from clinicplay.clinic.model.grid import SERVICES
from clinicplay.clinic.randomizer import UNKNOWN_BOX, Draw, ModuleCard
from clinicplay.clinic.settings.base import BaseRules
from clinicplay.clinic.settings.weights import PlanWeights
from clinicplay.core.catalogue import Rule, all_rules
from clinicplay.core.words import counted, listed
from clinicplay.reference.house_rules import HouseRule, house_rules
from clinicplay.reference.sheets.expansion_lines import lines_of
from clinicplay.reference.sheets.house_sheet import house_line
from clinicplay.reference.sheets.sheet import (
    BY_COLOUR,
    Line,
    Section,
    Sheet,
    line,
    mark,
    marked,
    resting,
    section,
    slashed,
)

_HEADINGS = {
    "setup": "Set up the expansions",
    "actions": "Actions",
    "move": "Move",
    "care": "Patient Care",
    "expenses": "Expenses and Popularity",
    "admin": "Admin",
    "scoring": "Final scoring",
}


def game_night_sheet(draw: Draw, players: int, rules: BaseRules) -> Sheet:
    added = [lines_of(EXPANSIONS[name], rules, players) for name in draw.expansions]
    setup, *steps = (
        Section(_HEADINGS[step], tuple(lines[step] for lines in added if step in lines)) for step in SHEET_STEPS[1:]
    )
    met = interactions(draw)
    changes = _house_rules(draw, rules, met)
    overruled = {change.rule for change in changes}
    sections = (
        Section("Fetch", tuple(_fetching(card, players, rules) for card in draw.cards)),
        _base_setup(rules, players),
        setup,
        _first_draws(rules, players),
        *steps,
        Section(
            "Interactions to watch",
            tuple(line(each.title, "", resting(rules, each.id, each.text)) for each in met if each.id not in overruled),
            "These give the default figures. Your house rules, below, come first." if changes else "",
        ),
        Section("House rules", tuple(map(house_line, changes))),
    )
    subtitle = f"{counted(players, 'player')}. {BY_COLOUR}"
    return Sheet("Tonight's Clinic", subtitle, tuple(each for each in sections if each.lines))


def interactions(draw: Draw) -> list[Rule]:
    """RND-A6. An interaction needs the first module that it names, and one of the others if it names any."""
    drawn = {card.name for card in draw.cards}
    return [
        each
        for each in all_rules().values()
        if (len(each.expansions) > 1 or each.id.startswith("INT-"))
        and drawn & set(each.expansions[:1])
        and drawn & set(each.expansions[1:] or each.expansions)
    ]


def needed_at_the_table(card: ModuleCard, players: int, rules: BaseRules) -> Line | None:
    """The pieces that this many players need, if we know the module's rules."""
    return lines_of(EXPANSIONS[card.expansion], rules, players).get("fetch") if card.expansion else None


def _house_rules(draw: Draw, rules: BaseRules, met: list[Rule]) -> list[HouseRule]:
    """Those that bear on tonight's game."""
    absent = {
        key for name, each in EXPANSIONS.items() if name not in draw.expansions for key in each.settings.settings()
    }
    unmet = {each.id for each in all_rules().values() if each.id.startswith("INT-") and each not in met}
    return [
        change
        for change in house_rules([rules])
        if change.key not in absent | PlanWeights.settings().keys() and change.rule not in unmet
    ]


def _fetching(card: ModuleCard, players: int, rules: BaseRules) -> Line:
    boxes = "box not known" if card.boxes == (UNKNOWN_BOX,) else listed(card.boxes)
    return line(
        f"{card.title} ({boxes})",
        "",
        needed_at_the_table(card, players, rules)
        or (bool(card.components) and f"In the box: {listed(card.components)}."),
        not card.expansion and "See its own rulebook for its rules, and for how many you need.",
        bool(card.expansion) and not card.components and not needed_at_the_table(card, players, rules) and "No pieces.",
    )


def _base_setup(rules: BaseRules, players: int) -> Section:
    at = players - 1
    services = SERVICES[: rules.services_in_play[at]]
    types = f"each of {counted(rules.solo_special_types, 'random type')}" if players == 1 else "each type"
    psychiatry = f"{rules.psychiatry_hubs_for_sale[at]}{mark(rules, 'psychiatry_hubs_for_sale')}"
    return section(
        "Set up the base game",
        line(
            "Services",
            "SET-1 SET-2",
            f"{listed(service.title() for service in services)}. Stack their hubs by service, the top one face up:",
            f"{marked(rules, 'hubs_per_service')} of each, and {psychiatry} of Psychiatry after the starting ones.",
        ),
        line(
            "Tiles",
            "SET-3 SET-4",
            f"{rules.treatment_rooms} treatment rooms and {rules.supply_rooms[at]} supply rooms, counting the starting",
            f"ones, and {counted(rules.specials[at], 'special module')} of {types}.",
        ),
        line(
            "Staff",
            "SET-5 SET-6",
            f"{counted(rules.nurses_on_offer[at], 'nurse')} for each round, and",
            f"{counted(rules.orderlies[at], 'orderly', 'orderlies')} for the whole game.",
        ),
        line(
            "Each player",
            "SET-12 SET-15 SET-17",
            f"A board, 4x3 or the harder 3x3 side; ${rules.starting_money}; and a white doctor with a car.",
            players > 1 and "Turn order is random.",
        ),
        players == 1 and line("Goal", "SCORE-8", "Choose one of the ten solo goals. Only meeting it earns a title."),
        line(
            "Bonus tiles", "SET-16", f"Draw {players + rules.spare_bonus_tiles}. Each takes one, in reverse turn order."
        ),
        line(
            "First clinic",
            "SET-13",
            "Build a Psychiatry hub, a treatment room, a supply room and an entrance that points at the hub, all free.",
        ),
        line(
            "Bags",
            "SET-8 SET-9",
            f"Patients {slashed(rules.patient_bag(players))}. Doctors {slashed(rules.doctor_bag(players))}.",
        ),
    )


def _first_draws(rules: BaseRules, players: int) -> Section:
    """These wait until the expansions have added to the bags."""
    prices = ", ".join(f"${price}" for price in rules.university_prices(players))
    return section(
        "Then draw",
        line(
            "University",
            "SET-11 SET-7",
            f"A doctor for each slot in use, the best on the left: {prices}{mark(rules, f'university_{players}p')}.",
        ),
        line("Notepad", "SET-10", f"{counted(rules.starting_patients, 'patient')} for each service in play."),
    )

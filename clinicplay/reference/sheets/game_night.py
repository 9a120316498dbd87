"""One merged sheet for a Randomizer draw: setup, what changes in each step, and the interactions to watch."""

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.clinic.randomizer import UNKNOWN_BOX, Draw, ModuleCard
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.core.catalogue import Rule, all_rules, rule
from clinicplay.core.words import counted, fold, listed
from clinicplay.reference.house_rules import house_rules
from clinicplay.reference.sheets.expansion_lines import LINES, STEPS, services_in_play
from clinicplay.reference.sheets.house_sheet import house_line
from clinicplay.reference.sheets.sheet import BY_COLOUR, Line, Section, Sheet, line, section, slashed

_OTHER_PATIENTS = "INT-20"
_MODULES_WITH_PATIENTS = ("pediatrics", "fire trucks", "triage", "zombies")


def game_night_sheet(draw: Draw, players: int, rules: ClinicRules) -> Sheet:
    added = [LINES[name](rules, players) for name in draw.expansions]
    setup, *steps = (Section(step, tuple(lines[step] for lines in added if step in lines)) for step in STEPS)
    met = interactions(draw)
    topics = {rule("SET-1").topic, *(EXPANSIONS[name].title for name in draw.expansions)}
    changes = [each for each in house_rules([rules]) if rule(each.rule).topic in topics or rule(each.rule) in met]
    overruled = {change.rule for change in changes}
    sections = (
        Section("Fetch", tuple(map(_fetching, draw.cards))),
        _base_setup(rules, players),
        setup,
        _first_draws(rules, players),
        *steps,
        Section(
            "Interactions to watch",
            tuple(line(each.title, each.id, each.text) for each in met if each.id not in overruled),
            "These give the default figures. Your house rules, below, come first." if changes else "",
        ),
        Section("House rules", tuple(map(house_line, changes))),
    )
    subtitle = f"{counted(players, 'player')}. {BY_COLOUR}"
    return Sheet("Tonight's Clinic", subtitle, tuple(each for each in sections if each.lines))


def interactions(draw: Draw) -> list[Rule]:
    """RND-A6. An interaction needs the first expansion that it names, and one of the others if it names any."""
    drawn = set(draw.expansions)
    other_patients = any(name in fold(card.title) for card in draw.cards for name in _MODULES_WITH_PATIENTS)
    return [
        each
        for each in all_rules().values()
        if each.id.startswith("INT-")
        and drawn & set(each.expansions[:1])
        and drawn & set(each.expansions[1:] or each.expansions)
        and (other_patients or each.id != _OTHER_PATIENTS)
    ]


def _fetching(card: ModuleCard) -> Line:
    boxes = "box not known" if card.boxes == (UNKNOWN_BOX,) else listed(card.boxes)
    return line(
        f"{card.title} ({boxes})",
        "",
        bool(card.components) and f"{', '.join(card.components)}.",
        not card.expansion and "Follow its own rulebook: its rules are not on this sheet.",
    )


def _base_setup(rules: ClinicRules, players: int) -> Section:
    at = players - 1
    types = f"each of {counted(rules.solo_special_types, 'random type')}" if players == 1 else "each type"
    psychiatry = f"Psychiatry, which has {rules.psychiatry_hubs or 'none'}"
    prices = ", ".join(f"${price}" for price in rules.university_prices(players))
    return section(
        "Set up the base game",
        line(
            "Services",
            "SET-1 SET-2",
            f"{listed(service.title() for service in services_in_play(rules, players))}.",
            f"Put out {counted(rules.hubs_per_service, 'hub')} for each but {psychiatry}.",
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
            f"{counted(rules.nurses_on_offer[at], 'nurse')} on offer each round, and",
            f"{counted(rules.orderlies[at], 'orderly', 'orderlies')} for the whole game.",
        ),
        line(
            "Doctors",
            "SET-7 SET-8",
            f"{slashed(rules.doctor_bag(players))} in their bag. Fill the university, best first: {prices}.",
        ),
        line("Patients", "SET-9", f"{slashed(rules.patient_bag(players))} in their bag."),
        line(
            "Each player",
            "SET-12 SET-13 SET-15",
            f"${rules.starting_money}, a Psychiatry hub, a treatment room, a supply room, an entrance,",
            "and a white doctor with a car. Turn order is random.",
        ),
    )


def _first_draws(rules: ClinicRules, players: int) -> Section:
    """These wait until the expansions have added to the bag."""
    return section(
        "Then draw",
        line("Notepad", "SET-10", f"{counted(rules.starting_patients, 'patient')} for each service in play."),
        line(
            "Bonus tiles", "SET-16", f"Draw {players + rules.spare_bonus_tiles}. Each takes one, in reverse turn order."
        ),
    )

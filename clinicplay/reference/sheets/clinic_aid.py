"""The player aid of Clinic's base game."""

from clinicplay.clinic.rules.capacity import SINGULAR
from clinicplay.clinic.settings.base import ANY, PEOPLE, STAFF, BaseRules
from clinicplay.core.words import counted, listed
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


def clinic_aid(rules: BaseRules) -> Sheet:
    subtitle = f"{counted(rules.rounds, 'round')} of Actions, Business and Admin. {BY_COLOUR}"
    return Sheet("Clinic", subtitle, (_actions(rules), _move(rules), _business(rules), _admin(rules), _scoring(rules)))


def _actions(rules: BaseRules) -> Section:
    return section(
        "1. Actions",
        line(
            "Choose",
            "TURN-2 TURN-3 TURN-4",
            f"{counted(rules.actions_per_round, 'action')} a round, each chosen in secret;",
            f"at most {rules.same_action_limit} of one kind. Builds go first, then Hires, then Admits.",
        ),
        line(
            "Build",
            "BUILD-1 BUILD-2 BUILD-9",
            f"Up to {counted(rules.builds_per_action, 'component')}. Straight after",
            "each treatment room" if rules.bonus_supply_rooms == "each" else "one treatment room",
            "you may also buy a supply room beside it. In a round each stack of hubs or specials sells",
            f"{rules.stack_sales}, and you may build {counted(rules.specials_per_round, 'special')}",
            f"and {counted(rules.hubs_per_round, 'hub')} at most." if rules.hubs_per_round < ANY else "at most.",
        ),
        _prices(rules),
        line(
            "Placing",
            "BUILD-4 BUILD-5 BUILD-6 BUILD-7 BUILD-8 BUILD-13",
            "Modules of one kind never touch, vertically either. A module needs one beneath it, or on the ground no",
            "car on its borders. Buildings never join, and have at most one hub a floor. An entrance points at a",
            "ground module, never from the north.",
        ),
        line(
            "Working rooms",
            "BUILD-10 BUILD-11",
            "A treatment or operating room needs an adjacent hub on its floor. A treatment room also needs an",
            "adjacent supply room, on any floor.",
        ),
        line(
            "Hire",
            "HIRE-1 HIRE-2 HIRE-3 HIRE-4",
            f"Up to {counted(rules.doctors_per_hire, 'doctor')} at the university's price, and up to",
            f"{rules.helpers_per_hire} nurse (${_nurse_prices(rules)}) or orderly (${rules.orderly_price}).",
            "Each goes on an entrance or helipad now.",
        ),
        line(
            "Admit",
            "ADMIT-1 ADMIT-2 ADMIT-3 ADMIT-5",
            f"{counted(rules.queue_points, 'queue point')}, +{rules.queue_points_per_entrance} for each entrance and",
            "helipad. A point admits a rightmost patient, or moves one a space along or across the Notepad, swapping",
            f"with whoever is there. Pre-admissions hold {rules.pre_admissions_size} for each service.",
            resting(rules, "ADMIT-6", f"You {'need' if rules.admitting_needs_hub else 'need not have'} its hub."),
        ),
        line(
            "Cars",
            "CAR-1 CAR-2 CAR-4",
            "Everyone hired or admitted needs a place for a car: a parking tile, or a border that touches no module.",
            resting(rules, "CAR-3", f"The board's rim {'counts' if rules.rim_parking else 'does not count'}."),
            "Parked cars move only into a parking tile that you have just built or upgraded.",
        ),
        line("After each action", "NEW-1", "Draw a patient for each queue that has room."),
    )


def _prices(rules: BaseRules) -> Line:
    def price(key: str) -> str:
        return f"${marked(rules, key)}"

    return line(
        "Prices",
        "BUILD-3 BUILD-13 BUILD-14 BUILD-15 BUILD-16 BUILD-18",
        f"Module {price('module_price')} (+{price('module_price_per_floor')} a floor),",
        f"entrance {price('entrance_price')}, helipad {price('helipad_price')},",
        f"garden {price('garden_price')} (+{price('garden_price_per_floor')} a floor),",
        f"parking {price('parking_price')} (upgrade {price('parking_upgrade_price')}),",
        f"conveyor {price('conveyor_price')}",
        f"(+{price('conveyor_price_per_floor')} a floor)."
        if rules.conveyor_price_per_floor
        else f"(on any floor{mark(rules, 'conveyor_price_per_floor')}).",
    )


def _nurse_prices(rules: BaseRules) -> str:
    prices = rules.nurse_prices if len(set(rules.nurse_prices)) > 1 else rules.nurse_prices[:1]
    return ", then $".join(map(str, prices)) + mark(rules, "nurse_prices")


def _move(rules: BaseRules) -> Section:
    rooms = {
        "Treatment room": (PEOPLE, rules.treatment_room_capacity),
        "In Psychiatry": (PEOPLE, rules.psychiatry_room_capacity),
        "Operating room": (PEOPLE, rules.operating_room_capacity),
        "Outpatient Services": (PEOPLE, rules.outpatient_capacity),
        "Laboratory": (STAFF, rules.laboratory_capacity),
        "Supply room": (STAFF, rules.supply_room_capacity),
        "Triage": (STAFF, rules.triage_capacity),
    }
    if rules.psychiatry_room_capacity == rules.treatment_room_capacity:
        del rooms["In Psychiatry"]
    return section(
        "Then Move",
        line(
            "Time",
            "MOVE-2 MOVE-5 MOVE-6 MOVE-7 MOVE-10",
            f"{rules.time_per_step} a step for each person, the step in too, and never diagonal. Conveyor rides are",
            "free, as is a patient's way to Outpatient Services.",
            f"A triage takes {rules.triage_discount} off your Move.",
        ),
        line(
            "At the end",
            "MOVE-8 MOVE-9 MOVE-12",
            "All staff are in modules. Each patient is in pre-admissions, a working room of its service or Outpatient",
            "Services. One who has ended a round in a room never moves again.",
        ),
        line(
            "Capacity",
            "ROOM-1 ROOM-2 ROOM-3 ROOM-4 ROOM-5 ROOM-6 ROOM-7",
            *(f"{room}: {_holds(*capacity)}." for room, capacity in rooms.items()),
            "Hub: any doctors and nurses.",
        ),
    )


def _holds(people: tuple[str, ...], capacity: tuple[int, ...]) -> str:
    held = zip(people, capacity, strict=True)
    return listed(f"any {who}" if n == ANY else counted(n, SINGULAR[who], who) for who, n in held if n) or "nobody"


def _business(rules: BaseRules) -> Section:
    return section(
        "2. Business",
        line(
            "Treat",
            "CARE-1 CARE-2 CARE-5",
            f"One doctor for each patient, and {counted(rules.nurses_per_level, 'nurse')} for each level between their",
            f"colours, up or down. An operating room counts as {counted(rules.operating_room_help, 'nurse')}.",
        ),
        line(
            "Income",
            "CARE-3 CARE-4 CARE-6",
            f"${slashed(rules.patient_fees)}, +${rules.garden_bonus} for each garden adjacent to a treatment room.",
            "In Outpatient Services any doctor treats anyone without nurses, for",
            f"${rules.outpatient_fee}."
            if rules.outpatients_pay == "flat"
            else f"{rules.outpatient_fee_percent}% of the fee.",
            "The patient leaves with a car.",
        ),
        line(
            "Salaries",
            "PAY-1 PAY-2 PAY-3",
            f"Doctor ${slashed(rules.doctor_salaries)}, nurse ${rules.nurse_salary}, orderly ${rules.orderly_salary}.",
        ),
        line(
            "Upkeep",
            "PAY-4 PAY-5",
            f"Module ${rules.module_upkeep}, garden ${rules.garden_upkeep},",
            f"and ${rules.operating_room_upkeep} more for each operating room that treated.",
            f"Each orderly in a supply room saves ${rules.orderly_discount}.",
        ),
        line(
            "Paying",
            "PAY-6 PAY-7",
            f"From income, then savings, then {rules.unpaid_upkeep_penalty} Popularity for each $1, down to 0.",
            "The rest is forgiven.",
        ),
        line(
            "Popularity",
            "POP-1 TURN-6",
            f"${rules.popularity_price} a point, in reverse turn order, only from what is left of this round's income.",
        ),
    )


def _admin(rules: BaseRules) -> Section:
    return section(
        "3. Admin",
        not rules.admin_in_last_round and line("Last round", "", resting(rules, "TURN-7", "Skip Admin.")),
        line(
            "Main board",
            "ADMIN-1 ADMIN-2 ADMIN-3 ADMIN-7",
            "The rightmost patient of each queue goes back in the bag.",
            f"University doctors gain {counted(rules.university_gain, 'level')}. Restock doctors, nurses and tiles.",
        ),
        line(
            "Doctors",
            "ADMIN-4 ADMIN-5",
            f"In a laboratory: up {counted(rules.laboratory_gain, 'level')}, and +{rules.laboratory_popularity}",
            f"Popularity, even if red. Elsewhere: down {rules.doctor_decline}.",
        ),
        line(
            "Patients",
            "ADMIN-6",
            f"All on your board worsen by a level. A red one dies: −{rules.death_penalty} Popularity, and a car goes.",
        ),
        line(
            "Turn order",
            "ADMIN-8",
            "Lowest Popularity first; if tied, whoever got there first goes later. If nothing would change, the last",
            "player goes first.",
        ),
    )


def _scoring(rules: BaseRules) -> Section:
    return section(
        "Final scoring",
        line(
            "Staff",
            "SCORE-1 SCORE-2",
            f"Doctor {slashed(rules.doctor_scores)}, nurse {rules.nurse_score}, orderly {rules.orderly_score}.",
        ),
        line(
            "Rooms",
            "SCORE-3 SCORE-4",
            f"Each working treatment room: {marked(rules, 'room_score_per_floor')} for each floor above the ground.",
            f"Each building that can treat patients, after your first: {rules.building_score}.",
        ),
        line(
            "Lose",
            "SCORE-5 SCORE-6",
            f"{slashed(rules.patient_penalties)} for each patient left, pre-admissions included, and 1 for every full",
            f"{rules.time_per_penalty} Time.",
        ),
        line("Winner", "SCORE-7", "Most Popularity; if tied, the earlier in turn order. Money scores nothing."),
    )

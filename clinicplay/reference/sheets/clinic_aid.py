"""The player aid of Clinic's base game."""

from clinicplay.clinic.rules.capacity import SINGULAR
from clinicplay.clinic.settings.base import ANY, PEOPLE, STAFF, BaseRules
from clinicplay.core.words import counted, listed
from clinicplay.reference.sheets.sheet import BY_COLOUR, Section, Sheet, line, section, slashed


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
            "BUILD-1 BUILD-2 BUILD-3",
            f"Up to {counted(rules.builds_per_action, 'component')}, plus a supply room next to a new treatment room.",
            f"A module costs ${rules.module_price}, +${rules.module_price_per_floor} a floor.",
        ),
        line(
            "Other prices",
            "BUILD-13 BUILD-18",
            f"Entrance ${rules.entrance_price}, helipad ${rules.helipad_price}, parking ${rules.parking_price},",
            f"garden ${rules.garden_price} (+${rules.garden_price_per_floor} a floor),",
            f"conveyor ${rules.conveyor_price} (+${rules.conveyor_price_per_floor} a floor).",
        ),
        line(
            "Placing",
            "BUILD-4 BUILD-7 BUILD-8",
            "Modules of one kind never touch. Buildings never join, and have one hub a floor.",
        ),
        line(
            "Working rooms",
            "BUILD-10 BUILD-11",
            "A room needs an adjacent hub on its floor. A treatment room also needs an adjacent supply room.",
        ),
        line(
            "Hire",
            "HIRE-1 HIRE-3",
            f"Up to {counted(rules.doctors_per_hire, 'doctor')} at the university's price, and up to",
            f"{counted(rules.helpers_per_hire, 'helper')}: a nurse (${rules.nurse_price}) or an orderly",
            f"(${rules.orderly_price}).",
        ),
        line(
            "Admit",
            "ADMIT-1 ADMIT-2 ADMIT-3",
            f"{counted(rules.queue_points, 'queue point')}, +{rules.queue_points_per_entrance} for each entrance and",
            "helipad. A point admits a rightmost patient, swaps two neighbours, or shifts one up or down.",
        ),
        line("Cars", "CAR-1", "Everyone hired or admitted brings a car, and can't come without a place to park."),
    )


def _move(rules: BaseRules) -> Section:
    rooms = {
        "Treatment room": (PEOPLE, rules.treatment_room_capacity),
        "In Psychiatry": (PEOPLE, rules.psychiatry_room_capacity),
        "Operating room": (PEOPLE, rules.operating_room_capacity),
        "Outpatient Services": (PEOPLE, rules.outpatient_capacity),
        "Laboratory": (STAFF, rules.laboratory_capacity),
        "Supply room": (STAFF, rules.supply_room_capacity),
    }
    if rules.psychiatry_room_capacity == rules.treatment_room_capacity:
        del rooms["In Psychiatry"]
    return section(
        "Then Move",
        line(
            "Time",
            "MOVE-2 MOVE-6 MOVE-10",
            f"{rules.time_per_step} a step for each person, never diagonal. Conveyor rides are free.",
            f"Each triage takes {rules.triage_discount} off your Move.",
        ),
        line(
            "Capacity",
            "ROOM-1 ROOM-5",
            *(f"{room}: {_holds(*capacity)}." for room, capacity in rooms.items()),
            "Hub: any staff.",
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
            f"${slashed(rules.patient_fees)}, +${rules.garden_bonus} for each adjacent garden.",
            f"Outpatient Services needs no nurses, and pays {rules.outpatient_fee_percent}% of the fee.",
        ),
        line(
            "Salaries",
            "PAY-1 PAY-2 PAY-3",
            f"Doctor ${slashed(rules.doctor_salaries)}, nurse ${rules.nurse_salary}, orderly ${rules.orderly_salary}.",
        ),
        line(
            "Upkeep",
            "PAY-4 PAY-5",
            f"Module ${rules.module_upkeep}, garden ${rules.garden_upkeep}, and ${rules.operating_room_upkeep} for",
            f"each operating room used. Each orderly in a supply room saves ${rules.orderly_discount}.",
        ),
        line(
            "Popularity", "POP-1", f"${rules.popularity_price} a point, only from what is left of this round's income."
        ),
    )


def _admin(rules: BaseRules) -> Section:
    return section(
        "3. Admin",
        not rules.admin_in_last_round and line("Last round", "TURN-7", "Skip Admin."),
        line(
            "Main board",
            "ADMIN-1 ADMIN-2 ADMIN-3",
            "The rightmost patient of each queue goes back in the bag.",
            f"University doctors gain {counted(rules.university_gain, 'level')}. Restock doctors, nurses and tiles.",
        ),
        line(
            "Doctors",
            "ADMIN-4 ADMIN-5",
            f"In a laboratory: up {counted(rules.laboratory_gain, 'level')}, and +{rules.laboratory_popularity}",
            f"Popularity if the level rose. Elsewhere: down {rules.doctor_decline}.",
        ),
        line("Patients", "ADMIN-6", f"All worsen by a level. A red one dies: −{rules.death_penalty} Popularity."),
        line("Turn order", "ADMIN-8", "Lowest Popularity first. If nothing would change, the last player goes first."),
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
            f"Each working treatment room: {rules.room_score_per_floor} for each floor above the ground.",
            f"Each building with such a room, on any floor, after your first: {rules.building_score}.",
        ),
        line(
            "Lose",
            "SCORE-5 SCORE-6",
            f"{slashed(rules.patient_penalties)} for each patient left, and 1 for every full",
            f"{rules.time_per_penalty} Time.",
        ),
        line("Winner", "SCORE-7", "Most Popularity, then fewest patients left. Money scores nothing."),
    )

"""What each playable expansion adds to a game, step by step, for the game night sheet."""

from collections.abc import Callable

from clinicplay.clinic.model.grid import SERVICES
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.core.words import counted, listed
from clinicplay.reference.sheets.sheet import Line, line, reading, slashed

SETUP, ACTIONS, MOVE, CARE, EXPENSES, ADMIN, SCORING = STEPS = (
    "Set up the expansions",
    "Actions",
    "Move",
    "Patient Care",
    "Expenses and Popularity",
    "Admin",
    "Final scoring",
)
Lines = dict[str, Line]


def _little_blue_pills(rules: ClinicRules, players: int) -> Lines:
    spaces = rules.elder_popularity_spaces
    returns = (rules.spent_capsule_space + step * rules.spent_capsule_spacing for step in range(3))
    return {
        SETUP: line(
            "Elders",
            "LBP-3 LBP-4 LBP-A1",
            f"Of the {rules.lively_elders} Lively Elders, put one each on Popularity {listed(spaces)}, and one by the",
            f"action track. Put {counted(players, 'blue capsule')} on Time {rules.blue_capsule_start}.",
        ),
        ACTIONS: line(
            "Elders",
            "LBP-6 LBP-8 LBP-32",
            f"After action {rules.elder_arrives_after_action}, before cubes are drawn, one takes the front of the",
            "Psychiatry queue. Admit him as usual, with a car. He is never cleared from the Notepad.",
        ),
        MOVE: line(
            "Elders",
            "LBP-12 LBP-13 LBP-A2",
            "One you admit is due this round, in a Psychiatry treatment room, and can't use a helipad. You may take a",
            f"blue capsule from the Time track when you reach it ({reading(rules, 'blue_capsule_reach')}),",
            "and hold only one.",
        ),
        CARE: line(
            "Elders",
            "LBP-16 LBP-18 LBP-20 LBP-24",
            "As the room's only patient, he needs a nurse, an orderly and a blue capsule, and no doctor. He brings",
            f"${rules.elder_fee} with room bonuses and {rules.elder_popularity} Popularity,",
            "then walks out on your Time. The capsule goes to the first empty space of",
            f"{', '.join(map(str, returns))}… ahead of your disc.",
        ),
        EXPENSES: line(
            "Elders",
            "LBP-27 LBP-28 LBP-A3",
            f"A blue capsule you still hold costs ${rules.blue_capsule_upkeep}. The last player to reach Popularity",
            f"{listed(spaces, 'or')} takes in that Elder, who is due {reading(rules, 'popularity_elder_is_due')}.",
        ),
        ADMIN: line(
            "Elders",
            "LBP-29 LBP-30",
            f"As Admin begins, each who was due and is untreated costs {rules.untreated_elder_penalty} Popularity,",
            "and walks out on your Time.",
        ),
        SCORING: line("Elders", "LBP-A15", f"Each who was due and is untreated costs {rules.untreated_elder_penalty}."),
    }


def _clinic_addict(rules: ClinicRules, players: int) -> Lines:
    return {
        SETUP: line(
            "Addict",
            "ADD-2 ADD-4",
            f"Take {counted(players, 'Addict')} and {counted(players, 'pink capsule')}, and for each player 2 white,",
            "2 yellow, 1 orange and 1 red cube. Each Addict starts on his first entrance with a white cube.",
            "Park his car.",
        ),
        ACTIONS: line(
            "Addict",
            "ADD-7 ADD-8 ADD-A1",
            f"You may buy your pink capsule {reading(rules, 'pink_capsule_bought')}, for ${rules.pink_capsule_price}",
            "× the round. Put it in one of your hubs.",
        ),
        MOVE: line(
            "Addict",
            "ADD-9 ADD-10 ADD-11",
            "He moves like a patient, takes no space, and picks up the capsule in its hub.",
        ),
        CARE: line(
            "Addict",
            "ADD-12 ADD-14 ADD-15",
            f"Earn ${rules.addict_bonus} more for a treatment in his module"
            + (", once a round." if rules.addict_bonus_paid == "once-a-round" else "."),
            "His cure pays nothing. It needs the capsule, a treatment room with no other patient,",
            "and a doctor for each cube, with nurses to bridge the colours.",
        ),
        ADMIN: line("Addict", "ADD-19 ADD-20", "His cube worsens. A red cube stays, and a white one goes on top."),
        SCORING: line("Addict", "ADD-21", "You can't win unless he is cured."),
    }


def _disgruntled_patients(rules: ClinicRules, players: int) -> Lines:
    listener = "in its module" if rules.listener_stands == "with-the-patient" else "in any module"
    lines = {
        SETUP: line(
            "Disgruntled",
            "DIS-2 DIS-3",
            f"Add {counted(rules.disgruntled_in_bag * players, 'Disgruntled Patient')} to the",
            f"patient bag. Put {rules.disgruntled_in_reserve * players} beside it as the reserve.",
        ),
        ACTIONS: line("Disgruntled", "DIS-5", "They queue and are admitted like any patient, with a car."),
        MOVE: line(
            "Disgruntled",
            "DIS-6 DIS-8 DIS-9 DIS-A4",
            "One on an entrance must go to the nearest hub; an admitted one goes to a room of its service. Divide its",
            f"Time by {rules.disgruntled_speed}, rounding down.",
            f"Lose {rules.meeting_penalty} Popularity for each person it meets,",
            f"except {_exempt(rules)} at its destination.",
        ),
        CARE: line(
            "Disgruntled",
            "DIS-12 DIS-15 DIS-19 DIS-21",
            f"A doctor or nurse {listener} hears its complaint for ${rules.complaint_fee} and does nothing else.",
            "In a treatment room you may treat a patient hastily, as one colour milder (a white needs just a nurse),",
            "for the full fee. Then put a Disgruntled Patient from the reserve on an entrance, and park its car.",
        ),
    }
    if rules.unheard_patient != "stays":
        lines[ADMIN] = line("Disgruntled", "DIS-A6", f"One whom nobody heard {reading(rules, 'unheard_patient')}.")
    return lines


def _exempt(rules: ClinicRules) -> str:
    if not rules.destination_is_met:
        return "those"
    return "one doctor or nurse" if rules.exempt_at_destination == "one" else "the medical staff"


def _nursing_assistant(rules: ClinicRules, players: int) -> Lines:
    return {
        SETUP: line(
            "Assistant",
            "NA-2",
            f"Take {counted(players, 'Nursing Assistant')}, one for each first entrance. Park a car.",
        ),
        MOVE: line(
            "Assistant",
            "NA-5 NA-7 NA-A5",
            "Must come in, and takes no space. Walking with a nurse, the pair costs the Time of one.",
        ),
        CARE: line(
            "Assistant",
            "NA-8 NA-9 NA-11",
            "Counts as one more nurse in a team that has a real one, and may walk on, for Time, to help other teams.",
        ),
        EXPENSES: line("Assistant", "NA-12", f"Pay ${rules.assistant_salary} for each nurse you have."),
        ADMIN: line("Assistant", "NA-13", "Returns to one of your entrances, for no Time. The car stays."),
        SCORING: line("Assistant", "NA-15", f"Score {rules.assistant_score} for each nurse you have."),
    }


def _medical_capsules(rules: ClinicRules, players: int) -> Lines:
    shown = players + rules.spare_capsules_on_display
    return {
        SETUP: line(
            "Capsules",
            "CAP-4 CAP-5",
            f"Put {slashed(rules.capsule_bag(players))} medical capsules in their bag,",
            f"and draw {shown} for the display. The Pharmacy's rules here are reconstructed.",
        ),
        ACTIONS: line(
            "Capsules",
            "CAP-6 CAP-7",
            f"When you Hire, you may buy one instead of a doctor: ${slashed(rules.capsule_prices)}.",
        ),
        CARE: line(
            "Capsules",
            "CAP-8 CAP-9",
            "In a treatment room with no doctor, a nurse treats a patient by using up a capsule of its colour.",
        ),
        ADMIN: line("Capsules", "CAP-5", f"Refill the display to {shown}."),
    }


def _physiotherapist(rules: ClinicRules, players: int) -> Lines:
    no_hubs = "orthopedics" not in services_in_play(rules, players)
    room = "any treatment room" if no_hubs else "an Orthopedics treatment room"
    return {
        SETUP: line(
            "Physiotherapist",
            "PHY-1 PHY-2",
            f"Put {players} beside the main board.",
            no_hubs and "Open the Orthopedics queue too: it starts empty, and has no hubs.",
        ),
        ACTIONS: line(
            "Physiotherapist",
            "PHY-3 PHY-5 PHY-A2",
            "Each white patient drawn joins the Orthopedics queue unless that is full, and",
            "another is drawn in its place." if rules.diverted_white_is_replaced else "is not replaced.",
            "Nobody can be shifted into or out of that queue.",
        ),
        MOVE: line(
            "Physiotherapist",
            "PHY-9 PHY-10",
            "Walks like other staff, and takes no space.",
            no_hubs and "Orthopedics patients may use a treatment or operating room of any service.",
        ),
        CARE: line(
            "Physiotherapist",
            "PHY-11 PHY-12 PHY-13",
            f"Before any treatment, may massage one white patient in {room}, for ${rules.massage_fee}.",
            "The patient stays, and may still be treated.",
        ),
        EXPENSES: line("Physiotherapist", "PHY-14", f"If you have one, pay ${rules.physiotherapist_salary}."),
        ADMIN: line(
            "Physiotherapist",
            "PHY-15 PHY-16 PHY-18 PHY-23",
            "As Admin ends, only the player with the lowest total severity (patients count",
            f"{slashed(rules.severities)}) may hire one, for ${rules.physiotherapist_price} and a car.",
            "One to a clinic. Ties go to less Popularity, then to later turn order.",
        ),
        SCORING: line("Physiotherapist", "PHY-24", f"If you have one, score {rules.physiotherapist_score}."),
    }


def services_in_play(rules: ClinicRules, players: int) -> tuple[str, ...]:
    return SERVICES[: rules.services_in_play[players - 1]]


LINES: dict[str, Callable[[ClinicRules, int], Lines]] = {
    "little-blue-pills": _little_blue_pills,
    "clinic-addict": _clinic_addict,
    "disgruntled-patients": _disgruntled_patients,
    "nursing-assistant": _nursing_assistant,
    "medical-capsules": _medical_capsules,
    "physiotherapist": _physiotherapist,
}

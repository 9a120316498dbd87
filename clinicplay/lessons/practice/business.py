"""Problems on Clinic's Business phase."""

from random import Random

from clinicplay.clinic.model import tiles
from clinicplay.clinic.rules.expenses import bill, total
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.core.moves import Move
from clinicplay.core.words import listed
from clinicplay.lessons.file import WAIT, LessonStep, Scene
from clinicplay.lessons.practice.clinics import People, position_of, random_doctors, random_layout, random_staff
from clinicplay.lessons.practice.topic import Problem, Topic
from clinicplay.solvers.clinic.care import best_care


def _treatments(rng: Random, rules: ClinicRules) -> Problem | None:
    layout, people = random_layout(rng, [tiles.TREATMENT_ROOM, tiles.OPERATING_ROOM, tiles.SUPPLY_ROOM]), People()
    for room in layout.working_rooms:
        size = 1 if layout.tiles[room] == tiles.OPERATING_ROOM else rng.choice((1, 2, 2))
        patients = [f"{rng.choice(COLOURS)} patient" for _ in range(size)]
        people[room] = patients + random_doctors(rng, 1, size) + ["nurse"] * rng.randint(0, size + 1)
    position = position_of(layout, people, rules)
    if position is None or len(people) < 2:
        return None
    state = position.state
    state.apply(Move(("done",)), [])
    best = [str(move) for move in best_care(state, lambda _, player: (len(player.treated_in),))[:-1]]
    return Scene(position=position.file.text(), moves=["done"]), LessonStep(
        say="Move is over, and Patient Care begins. Nobody can change rooms now.",
        point=list(people),
        teaches=["CARE-2", "CARE-1", "CARE-5"],
        task="How many patients can be treated at most?",
        answer=str(len(best)),
        then=best,
        measure="treated",
        hint="Take each room by itself. Each level between doctor and patient, up or down, takes {nurses_per_level} "
        "nurse, and an operating room stands in for {operating_room_help}. Everyone works once.",
        why="" if best else "Every pair is too many levels apart for the nurses in its room.",
    )


def _expenses(rng: Random, rules: ClinicRules) -> Problem | None:
    extras = [tiles.TREATMENT_ROOM, tiles.SUPPLY_ROOM, tiles.LABORATORY, tiles.GARDEN, tiles.GARDEN, tiles.PARKING]
    layout = random_layout(rng, rng.sample(extras, rng.randint(1, len(extras))))
    position = position_of(layout, people := random_staff(rng, layout), rules, money=999)
    if position is None or len(people) < 2:
        return None
    lines = bill(position.state, position.player)
    items = [f"{'less ' * (line.amount < 0)}${abs(line.amount)} for {line.what}" for line in lines]
    file = position.file.model_copy(update={"money": 10 * (total(lines) // 10 + rng.randint(2, 4))})
    return Scene(position=file.text(), moves=["done"]), LessonStep(
        say="Patient Care is over, and Expenses are due.",
        teaches=["PAY-4", "PAY-1", "PAY-2", "PAY-3", "PAY-5"],
        task="How many dollars do salaries and upkeep come to?",
        answer=str(total(lines)),
        then=["done", WAIT],
        measure="spent",
        hint="Doctors earn ${doctor_salaries.white}, ${doctor_salaries.yellow}, ${doctor_salaries.orange} or "
        "${doctor_salaries.red}, nurses ${nurse_salary} and orderlies ${orderly_salary}. Upkeep is ${module_upkeep} a "
        "module and ${garden_upkeep} a garden, less ${orderly_discount} for each orderly in a supply room, down to $0.",
        why=f"That is {listed(items)}.",
    )


TOPICS = {
    "treatments": Topic("Who can be treated", "clinic", "CARE-2", _treatments),
    "expenses": Topic("Expenses", "clinic", "PAY-4", _expenses),
}

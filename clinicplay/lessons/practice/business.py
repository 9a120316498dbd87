"""Problems on Clinic's Business phase."""

from random import Random

from clinicplay.clinic.model import tiles
from clinicplay.clinic.rules.expenses import bill, total
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.core.events import Event
from clinicplay.core.moves import Move
from clinicplay.core.words import listed
from clinicplay.lessons.file import WAIT, LessonStep, Scene
from clinicplay.lessons.practice.clinics import People, position_of, random_doctors, random_layout, random_staff
from clinicplay.lessons.practice.topic import Problem, Topic
from clinicplay.public.position import Position
from clinicplay.solvers.clinic.care import best_care

_SHARE_IN_DEBT = 0.35
_EXPENSES = (
    "Doctors earn ${doctor_salaries.white}, ${doctor_salaries.yellow}, ${doctor_salaries.orange} or "
    "${doctor_salaries.red}, nurses ${nurse_salary} and orderlies ${orderly_salary}. Upkeep is ${module_upkeep} a "
    "module and ${garden_upkeep} a garden, less ${orderly_discount} for each orderly in a supply room, down to $0."
)
_OUTPATIENTS = {"flat": "a flat ${outpatient_fee}", "percentage": "{outpatient_fee_percent}% of that"}
_DONE = Move(("done",))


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
    state.apply(_DONE, [])
    best = [str(move) for move in best_care(state, lambda outcome: (outcome.treated,)).moves[:-1]]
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


def _income(rng: Random, rules: ClinicRules) -> Problem | None:
    """Each patient has a doctor of their colour, so that only the fees are in question."""
    layout = random_layout(rng, [tiles.OPERATING_ROOM, tiles.OUTPATIENT_SERVICES, *[tiles.GARDEN] * rng.randint(1, 3)])
    people = People()
    for room in [*layout.working_rooms, *layout.spaces_with(tiles.OUTPATIENT_SERVICES)]:
        colours = rng.choices(COLOURS, k=rng.randint(1, 2) if layout.tiles[room] == tiles.TREATMENT_ROOM else 1)
        people[room] = [f"{colour} {who}" for colour in colours for who in ("patient", "doctor")]
    position = position_of(layout, people, rules)
    if position is None or len(people) < 2:
        return None
    state, events = position.state, list[Event]()
    state.apply(_DONE, [])
    before = state.players[state.seats[0]].money
    best = best_care(state, lambda outcome: (outcome.treated, outcome.income)).moves[:-1]
    for move in best:
        state.apply(move, events)
    fees = [f"${event.changes['money']}" for event in events if event.changes.get("money")]
    if len(best) < sum(map(len, people.values())) // 2:
        return None
    return Scene(position=position.file.text(), moves=["done"]), LessonStep(
        say="Patient Care begins, and every patient has a doctor of the same colour.",
        point=list(people),
        teaches=["CARE-4", "CARE-3", "CARE-6"],
        task="How many dollars do you earn by treating them all?",
        answer=str(state.players[state.seats[0]].money - before),
        then=[str(move) for move in best],
        measure="earned",
        hint="Patients pay ${patient_fees.white}, ${patient_fees.yellow}, ${patient_fees.orange} or "
        f"${{patient_fees.red}}, but {_OUTPATIENTS[rules.outpatients_pay]} in Outpatient Services. "
        "A garden adds ${garden_bonus}, next to a treatment room only.",
        why=f"That is {listed(fees)}." if fees else "",
    )


def _expenses(rng: Random, rules: ClinicRules) -> Problem | None:
    extras = [tiles.TREATMENT_ROOM, tiles.SUPPLY_ROOM, tiles.LABORATORY, tiles.GARDEN, tiles.GARDEN, tiles.PARKING]
    layout = random_layout(rng, rng.sample(extras, rng.randint(1, len(extras))))
    position = position_of(layout, people := random_staff(rng, layout), rules, money=999)
    if position is None or len(people) < 2:
        return None
    lines = bill(position.state, position.player)
    items = [f"{'less ' * (line.amount < 0)}${abs(line.amount)} for {line.what}" for line in lines]
    if rng.random() < _SHARE_IN_DEBT and total(lines) > 1:
        return _debt(rng, position, total(lines), listed(items))
    file = position.file.model_copy(update={"money": 10 * (total(lines) // 10 + rng.randint(2, 4))})
    return Scene(position=file.text(), moves=["done"]), LessonStep(
        say="Patient Care is over, and Expenses are due.",
        teaches=["PAY-4", "PAY-1", "PAY-2", "PAY-3", "PAY-5"],
        task="How many dollars do salaries and upkeep come to?",
        answer=str(total(lines)),
        then=["done", WAIT],
        measure="spent",
        hint=_EXPENSES,
        why=f"That is {listed(items)}.",
    )


def _debt(rng: Random, position: Position, due: int, items: str) -> Problem:
    file = position.file.model_copy(update={"money": rng.randrange(due), "popularity": rng.randint(1, due + 3)})
    state, events = Position(file, position.rules).state, list[Event]()
    for _ in ("Move", "Patient Care"):
        state.apply(_DONE, events)
    lost = sum(event.changes.get("popularity", 0) for event in events if event.rule == "PAY-7")
    return Scene(position=file.text(), moves=["done"]), LessonStep(
        say="Expenses are due, and you have only ${money}, and {score} Popularity.",
        teaches=["PAY-7", "PAY-4", "PAY-1", "PAY-2", "PAY-3", "PAY-5"],
        task="How much Popularity do you lose?",
        answer=str(-lost),
        then=["done", WAIT],
        measure="-popularity(PAY-7)",
        hint=f"{_EXPENSES} Each $1 unpaid costs {{unpaid_upkeep_penalty}} Popularity, down to 0.",
        why=f"Expenses are ${due}: {items}.",
    )


TOPICS = {
    "treatments": Topic("Who can be treated", "clinic", "CARE-2", _treatments),
    "income": Topic("Income", "clinic", "CARE-4", _income),
    "expenses": Topic("Expenses", "clinic", "PAY-4", _expenses),
}

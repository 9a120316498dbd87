"""Disgruntled Patients in lessons, and problems on their routes."""

from random import Random

from clinicplay.clinic.expansions.disgruntled_patients import Reserve
from clinicplay.clinic.model import tiles
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.lessons.file import LessonStep, Scene
from clinicplay.lessons.measures.clinic import clinic_of
from clinicplay.lessons.measures.common import Measures
from clinicplay.lessons.practice.clinics import WAITING, position_of, random_layout, random_staff, with_way_in
from clinicplay.lessons.practice.topic import Problem, Topic


def _route(rng: Random, rules: ClinicRules) -> Problem | None:
    layout = random_layout(rng, [tiles.LABORATORY, tiles.SUPPLY_ROOM, tiles.TREATMENT_ROOM, tiles.SUPPLY_ROOM])
    # A way in by another building leaves room for detours.
    layout = with_way_in(rng, layout, tiles.HUB_OF["cardiology"])
    people = random_staff(rng, layout) | {WAITING: ["disgruntled patient"]}
    position = position_of(layout, people, rules, expansions=["disgruntled-patients"])
    if position is None or not layout.working_rooms:
        return None
    room = rng.choice(sorted(layout.working_rooms))
    trips = [move for move in position.state.legal_moves() if move.verb == "hurry" and move[3] == room]
    # Most problems should offer a choice of routes.
    if not trips or (len(trips) == 1 and rng.random() < 0.95):
        return None
    routes = position.routes("disgruntled patient", WAITING, room)
    route, measure, task = rng.choice(
        [
            (routes[0], "time", f"How much Time does the quickest route to {room} take?"),
            (
                routes[0],
                "-popularity",
                f"In the least Time possible, how little Popularity can the trip to {room} cost?",
            ),
            (routes[-1], "-popularity", f"However long it takes, how little Popularity can the trip to {room} cost?"),
            (
                routes[-1],
                "time",
                f"Losing as little Popularity as possible, how little Time can the trip to {room} take?",
            ),
        ]
    )
    ways = [
        f"{' → '.join(way.path[1:])} takes {way.time} Time and costs {-way.popularity} Popularity" for way in routes
    ]
    excused = "doctors and nurses" if rules.exempt_at_destination == "all" else "the doctor or nurse who will listen"
    excused = excused if rules.destination_is_met else "anyone"
    return Scene(position=position.file.text()), LessonStep(
        say="A Disgruntled Patient is in pre-admissions, and must hurry in by the entrance to a treatment room. "
        "Its choice of route, and whom it meets, follow our rulings.",
        point=[room, f"person:disgruntled-patient@{WAITING}"],
        teaches=["DIS-8" if measure == "time" else "DIS-9", "DIS-A3", "DIS-A4", "DIS-A5"],
        task=task,
        answer=str(route.time if measure == "time" else -route.popularity),
        then=[f"hurry disgruntled-patient {WAITING} {room} {route.time}"],
        measure=measure,
        hint="Count every step from the entrance, divide the Time by {disgruntled_speed} and round down. Each person "
        f"met costs {{meeting_penalty}} Popularity, but not {excused} at the destination.",
        why=f"{'. '.join(ways)}.",
    )


MEASURES: Measures = {"reserve": lambda span: clinic_of(span)[0].part(Reserve).figures}
TOPICS = {"routes": Topic("Disgruntled routes", "clinic", "DIS-9", _route)}

"""CPU seconds to a proven plan for round-6 clinics with 25 people. Run: python benchmarks/planner.py"""

from random import Random
from resource import RUSAGE_SELF, getrusage
from statistics import median
from time import process_time
from typing import Any

from clinicplay.clinic.model.grid import grid_of, space_at
from clinicplay.clinic.positions.file import PositionFile
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.public.planning import plan
from clinicplay.public.position import Position
from clinicplay.solvers.clinic.planner import GOALS

CLINICS, PEOPLE, TIME_LIMIT = 10, 25, 600
COLOURS = ["white", "white", "yellow", "yellow", "orange", "red"]
TILES = {
    "a1": "psychiatry hub",
    "b1": "treatment room",
    "c1": "supply room",
    "a2": "treatment room",
    "a3": "supply room",
    "b2": "garden",
    "a1+1": "operating room",
    "b1+1": "cardiology hub",
    "c1+1": "treatment room",
    "d2": "treatment room",
    "d3": "neurology hub",
    "c3": "outpatient services",
    "d2+1": "supply room",
    "d3+1": "triage",
}
ROOMS = ["b1", "a2", "c1+1", "d2"]
ENTRANCES = ["a1 south", "d3 east"]
LOBBIES = [f"{service} pre-admissions" for service in ("psychiatry", "cardiology", "neurology")]
SIX = [
    "little-blue-pills",
    "clinic-addict",
    "disgruntled-patients",
    "nursing-assistant",
    "medical-capsules",
    "physiotherapist",
]
CASES = {
    "Base game": ([], [], 0),
    "The 6th Extension": (SIX, LOBBIES[2:], 1),
    "Four Disgruntled Patients, who may wait": (["disgruntled-patients"], [*LOBBIES, *ENTRANCES], 4),
    "Four Disgruntled Patients, who must move": (["disgruntled-patients"], ENTRANCES, 4),
    "The 6th Extension, with four who may wait": (SIX, [*LOBBIES, *ENTRANCES], 4),
}


def late_clinic(seed: int, expansions: list[str], places: list[str], disgruntled: int) -> Position:
    """One layout, with people drawn at random: most staff are inside, and most patients in pre-admissions."""
    rng = Random(seed)
    people: dict[str, list[str]] = {"c1": ["orderly"], "a3": ["orderly"], "outside": []}
    content: dict[str, Any] = {"round": 6, "players": 4, "time": 28, "entrances": ENTRANCES, "conveyors": ["a2", "d2"]}
    if expansions == SIX:
        people["outside"] += ["nursing assistant", "addict"]
        people["b1+1"] = ["physiotherapist"]
        people[LOBBIES[0]] = ["lively elder"]
        content |= {"addiction": ["red", "yellow"], "pink_capsule": "a1"}
        content |= {"time_capsules": [30, 35], "capsules": ["white", "orange"], "disgruntled_reserve": 2}
    for place in rng.choices(places, k=disgruntled):
        people.setdefault(place, []).append("disgruntled patient")
    doctors, nurses = (8, 6) if not expansions else (6, 5) if disgruntled == 1 or expansions != SIX else (5, 4)
    for place in rng.sample([*ROOMS, *ROOMS, "a1+1", "outside", "outside"], doctors):
        people.setdefault(place, []).append(f"{rng.choice(COLOURS)} doctor")
    for place in rng.choices([*ROOMS, "a1", "outside"], k=nurses):
        people.setdefault(place, []).append("nurse")
    beds = [*ROOMS, *(lobby for lobby in LOBBIES for _ in range(min(3, 4 - len(people.get(lobby, [])))))]
    for place in rng.sample(beds, PEOPLE - sum(map(len, people.values()))):
        people.setdefault(place, []).append(f"{rng.choice(COLOURS)} patient")
    content |= {"expansions": expansions, "tiles": TILES, "people": people}
    return Position(PositionFile.of(content), ClinicRules())


def full_clinic() -> Position:
    """Modules on every space of four floors, and 40 people."""
    tiles, grid = {}, grid_of("4x3")
    for space, (x, y, floor) in grid.coordinates.items():
        tiles[space] = ("treatment room", "supply room")[(x + y + floor) % 2]
    for floor, service in enumerate(["psychiatry", "cardiology", "neurology", "orthopedics"]):
        tiles[space_at(2 - floor % 2, 1, floor)] = f"{service} hub"
    people = {lobby: [f"{colour} patient" for colour in COLOURS[2:]] for lobby in LOBBIES}
    people["outside"] = ["nursing assistant", "addict", "physiotherapist", *["nurse"] * 4, *["orderly"] * 3]
    people["outside"] += [f"{colour} doctor" for colour in COLOURS * 2]
    people |= {"a1 south": ["disgruntled patient"] * 2, "b2": ["nurse"] * 2, "c2+1": ["nurse"] * 2}
    content = {"players": 4, "round": 6, "entrances": ENTRANCES, "expansions": SIX, "tiles": tiles, "people": people}
    return Position(PositionFile.of(content), ClinicRules())


def main() -> None:
    position, began = full_clinic(), process_time()
    plan(position, seconds=0)
    print(f"A full clinic with no time: {process_time() - began:.2f} s, {getrusage(RUSAGE_SELF).ru_maxrss // 1024} MB")
    for title, case in CASES.items():
        for goal in GOALS:
            seconds, proven = [], 0
            for seed in range(CLINICS):
                position, began = late_clinic(seed, *case), process_time()
                proven += plan(position, goal, TIME_LIMIT).optimal
                seconds.append(process_time() - began)
            print(
                f"{title}, goal {goal}: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s,"
                f" {proven} of {CLINICS} proven",
                flush=True,
            )


if __name__ == "__main__":
    main()

"""Seconds to a proven plan for a round-6 clinic with 25 people. Run: python benchmarks/planner.py"""

from random import Random
from statistics import median

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.clinic.positions.file import PositionFile
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.solvers.clinic.planner import GOALS, plan

CLINICS, PEOPLE, TIME_LIMIT = 10, 25, 20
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
SERVICES = ["psychiatry", "cardiology", "neurology"]


def late_clinic(seed: int, *, expansions: bool) -> Position:
    """One layout, with people drawn at random: most staff are inside, and most patients in pre-admissions."""
    rng = Random(seed)
    people: dict[str, list[str]] = {"c1": ["orderly"], "a3": ["orderly"], "outside": []}
    content = {"round": 6, "players": 4, "time": 28, "entrances": ["a1 south", "d3 north"], "conveyors": ["a2", "d2"]}
    if expansions:
        people["outside"] += ["nursing assistant", "addict"]
        people["b1+1"] = ["physiotherapist"]
        people["psychiatry pre-admissions"] = ["lively elder"]
        people["neurology pre-admissions"] = ["disgruntled patient"]
        content |= {"expansions": list(EXPANSIONS), "addiction": ["red", "yellow"], "pink_capsule": "a1"}
        content |= {"time_capsules": [30, 35], "capsules": ["white", "orange"], "disgruntled_reserve": 2}
    for place in rng.sample([*ROOMS, *ROOMS, "a1+1", "outside", "outside"], 6 if expansions else 8):
        people.setdefault(place, []).append(f"{rng.choice(COLOURS)} doctor")
    for place in rng.choices([*ROOMS, "a1", "outside"], k=5 if expansions else 6):
        people.setdefault(place, []).append("nurse")
    beds = [*ROOMS, *[f"{service} pre-admissions" for service in SERVICES] * 3]
    for place in rng.sample(beds, PEOPLE - sum(map(len, people.values()))):
        people.setdefault(place, []).append(f"{rng.choice(COLOURS)} patient")
    return Position(PositionFile.of(content | {"tiles": TILES, "people": people}), ClinicRules())


def main() -> None:
    for title, expansions in (("Base game", False), ("All six expansions", True)):
        for goal in GOALS:
            plans = [plan(late_clinic(seed, expansions=expansions), goal, TIME_LIMIT) for seed in range(CLINICS)]
            seconds, proven = [best.seconds for best in plans], sum(best.optimal for best in plans)
            print(
                f"{title}, goal {goal}: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s,"
                f" {proven} of {CLINICS} proven within {TIME_LIMIT} s"
            )


if __name__ == "__main__":
    main()

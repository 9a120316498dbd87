"""Small generated positions, and their best round found by trying the engine's legal moves. No planner code is used."""

from fractions import Fraction
from heapq import heappop, heappush
from itertools import count, takewhile
from pathlib import Path
from random import Random

import clinicplay
from clinicplay import BadInput
from clinicplay.clinic.expansions.nursing_assistant import WorkDone
from clinicplay.clinic.positions.file import PositionFile
from clinicplay.clinic.rules.care import Caring
from clinicplay.clinic.rules.move import Moving
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.core.moves import DONE
from clinicplay.public.position import Position

CASES = Path(__file__).parent / "data" / "planner"
COLOURS = ["white", "yellow", "orange", "red"]
PAIR = ("nurse", "nursing-assistant")
SIDES = ["a1 south", "b1 south", "c1 south", "a2 west", "a3 west", "c2 east"]
LAYOUTS = [
    {"a1": "psychiatry hub", "b1": "treatment room", "c1": "supply room", "b2": "garden"},
    {"b1": "psychiatry hub", "a1": "treatment room", "b2": "treatment room", "a2": "supply room", "c2": "garden"},
    {"a1": "psychiatry hub", "b1": "treatment room", "c1": "supply room", "a2": "operating room"},
    {"a2": "psychiatry hub", "b2": "treatment room", "b2+1": "supply room", "a2+1": "triage"},
    {"a1": "psychiatry hub", "a2": "treatment room", "a3": "supply room", "c1": "outpatient services"},
    {
        "a1": "psychiatry hub",
        "a2": "treatment room",
        "a3": "supply room",
        "c1": "cardiology hub",
        "c2": "operating room",
    },
]
FOCUS = {
    "little-blue-pills": ["lively elder", "nurse", "orderly"],
    "clinic-addict": ["addict", "doctor", "patient"],
    "disgruntled-patients": ["disgruntled patient", "nurse", "patient"],
    "nursing-assistant": ["nursing assistant", "nurse", "doctor", "patient"],
    "medical-capsules": ["nurse", "patient", "patient"],
    "blood-transfusion": ["nurse", "patient", "patient", "orderly"],
    "extinguishers": ["doctor", "patient"],
    "workaholic-doctors": ["workaholic doctor", "white patient", "white patient", "white patient", "patient"],
    "zombies": ["yellow patient", "yellow patient", "doctor"],
    "physiotherapist": ["physiotherapist", "patient", "doctor"],
}
START = {"a1": "psychiatry hub", "b1": "treatment room", "c1": "supply room"}
TWO_ROOMS = START | {"a2": "treatment room", "a3": "supply room"}
WAITING = "psychiatry pre-admissions"


def clinic(people, *expansions, tiles=START, rules=None, **keys):
    content = {"entrances": ["a1 south"], "tiles": tiles, "people": people, "expansions": list(expansions), **keys}
    return Position(PositionFile.of(content), ClinicRules().changed(rules or {}))


def plan(source, goal="worth", seconds=10):
    """For one round alone, whose best can be worked out by hand."""
    return clinicplay.plan(source, goal, seconds)


def figures(best):
    return best.income, best.time, best.popularity


def verbs(best):
    return [move.verb for move in best.moves]


def small_position(seed, expansions=(), people=5, rules=None, inside=0.5, **keys):
    """The first valid position that a seed gives, with the expansions' own figures in it."""
    rng, rules = Random(f"{seed}/{expansions}"), ClinicRules().changed(rules or {})
    while True:
        try:
            position = Position(PositionFile.of(_content(rng, expansions, people, inside) | keys), rules)
        except BadInput:
            continue
        if not position.warnings:
            return position


def later(state, seed, phase):
    """The state after a few random moves, in the midst of Move or of Patient Care."""
    rng, state = Random(seed), state.copy()
    while phase == "Patient Care" and state.phase == "Move":
        moves = state.legal_moves()
        state.apply(DONE if DONE in moves else rng.choice([m for m in moves if m.verb != "pause"] or moves), [])
    for _ in range(rng.randint(1, 3) if phase == "Move" else rng.choice([0, 0, 1])):
        if moves := [move for move in state.legal_moves() if move != DONE]:
            state.apply(rng.choice(moves), [])
    return state


def _content(rng, expansions, size, inside):
    tiles, people = rng.choice(LAYOUTS), {}
    modules = [space for space, tile in tiles.items() if tile != "garden"]
    sides = [side for side in SIDES if side[:2] in modules]
    entrances = rng.sample(sides, min(len(sides), rng.choice([1, 1, 2])))
    wanted = list(dict.fromkeys(FOCUS[name][0] for name in expansions))
    usual = [role for name in expansions for role in FOCUS[name][1:]]
    fillers = ["doctor", "patient", "doctor", "patient", "nurse", "orderly"]
    wanted += rng.sample(usual, min(len(usual), size - len(wanted)))
    wanted += rng.choices(fillers + FOCUS["disgruntled-patients"][:1] * ("disgruntled-patients" in expansions), k=size)
    rooms = [space for space, tile in tiles.items() if "room" in tile or "hub" in tile]
    for role in wanted[:size]:
        outside = "psychiatry pre-admissions" if "patient" in role or role == "lively elder" else "outside"
        if role in ("disgruntled patient", "addict", "nursing assistant") and rng.random() < 0.4:
            outside = entrances[0]
        name = f"{rng.choice(COLOURS[:1] + COLOURS)} {role}" if role in ("doctor", "patient") else role
        people.setdefault(rng.choice(rooms) if rng.random() < inside else outside, []).append(name)
    content = {"board": "3x3", "expansions": list(expansions), "tiles": tiles, "entrances": entrances, "people": people}
    content |= {"round": rng.choice([1, 2, 4, 6]), "time": rng.choice([0, 4, 7, 8, 9]), "players": rng.choice([1, 2])}
    content["popularity"] = len(entrances) - 1
    if rng.random() < 0.3:
        content["conveyors"] = rng.sample(modules, rng.choice([2, 3]))
    if "little-blue-pills" in expansions:
        content["blue_capsule"] = rng.random() < 0.4
    if "clinic-addict" in expansions:
        hubs = [space for space, tile in tiles.items() if "hub" in tile]
        content["addiction"] = rng.choice([["white"], ["white"], ["yellow"], ["red", "white"]])
        content["pink_capsule"] = rng.choice(["carried", "unbought", *hubs, *hubs])
    if "medical-capsules" in expansions:
        content["capsules"] = rng.choices(COLOURS[:1] + COLOURS, k=3)
    if "blood-transfusion" in expansions:
        stores = [space for space, tile in tiles.items() if "hub" in tile or tile == "treatment room"]
        content["blood"] = rng.choices(stores, k=rng.choice([1, 1, 2]))
    if "extinguishers" in expansions:
        content["extinguishers"] = rng.sample(
            [space for space, tile in tiles.items() if "hub" in tile or "supply" in tile], 2
        )
    if "zombies" in expansions and rng.random() < 0.5:
        people.setdefault(rng.choice([*modules, "b2"]), []).append("zombie")
    if "disgruntled-patients" in expansions:
        content["disgruntled_reserve"] = rng.choice([0, 1, 2])
    return content


def worth_by_hand(first, state, income, time, popularity):
    """The default goal as the manual gives it, under the default numbers. `first` is the player at the start."""
    player = state.players["p1"]
    tiles = player.layout.tiles
    upkeep = sum(tile != "parking" for tile in tiles.values())
    upkeep += 2 * sum(tiles[room] == "operating-room" for room in set(player.treated_in))
    upkeep -= 3 * sum(f.name == "orderly" and tiles.get(f.place) == "supply-room" for f in player.people)
    waiting = (2, 4, 6, 8) if state.round == 6 else (1, 1, 2, 5)
    costs = {"addict": 10, "lively-elder": 3} | {f"{c}-patient": n for c, n in zip(COLOURS, waiting, strict=True)}
    costs["zombie"] = -9 if state.round == 6 else 2
    left = sum(costs.get(f.name, 0) for f in player.people if state.round == 6 or "transfused" not in f.marks)
    scores = {"nurse": 1} | {f"{colour}-doctor": score for score, colour in enumerate(COLOURS, 2)}
    left += sum(scores.get(f.name, 0) for f in first.people) - sum(scores.get(f.name, 0) for f in player.people)
    return Fraction(income - max(0, upkeep) - time, 3) + popularity - left


class BruteForce:
    """Finds the best `worth`, and the best `(income, -time, popularity)`.

    Plain walks commute, so between two hurried trips or walks as a pair they are tried in one order. Two walks in a row
    by one person, and a slower way to the same moment, are tried only where they can matter: for the two capsules.
    """

    def __init__(self, state):
        state = state.copy()
        self.first = player = state.players["p1"]
        player.people.sort(key=lambda figure: (figure.name not in PAIR, figure.role.is_patient))
        self.has_elder = any(figure.name == "lively-elder" for figure in player.people)
        self.worth, self.income = Fraction(-9999), (-1, 0, 0)
        quickest, order, waiting = {}, count(1), [(0, 0, state, 0)]
        while waiting:
            _, _, state, cursor = heappop(waiting)
            for after, next_cursor in self._following(state, cursor):
                key, time = self._key(after, next_cursor), self._time(after)
                if time < quickest.get(key, 9999):
                    quickest[key] = time
                    heappush(waiting, (time, next(order), after, next_cursor))

    @staticmethod
    def _time(state):
        return state.players["p1"].time + getattr(state.step, "walked", 0)

    def _key(self, state, cursor):
        player, parts = state.players["p1"], dict(state.players["p1"].parts)
        people = player.people
        if state.phase != "Move":
            people = sorted(figure._replace(role=figure.name, has_car=True) for figure in people)
        elif self._is_last_lap(player, cursor):
            people = [figure._replace(moves=2) if index < cursor else figure for index, figure in enumerate(people)]
        if WorkDone in parts and (state.phase != "Move" or self._is_last_lap(player, cursor)):
            parts[WorkDone] = parts[WorkDone]._replace(shared_walks=0)
        figures = player.income, player.popularity, self.has_elder and self._time(state), frozenset(player.treated_in)
        return tuple(people), cursor, figures, len(state.agenda), type(state.step), repr(parts), repr(state.parts)

    @staticmethod
    def _is_last_lap(player, cursor):
        """No hurried trip or walk as a pair is to come, so those before the cursor have had their turn."""
        if any(figure.name == "disgruntled-patient" and not player.is_inside(figure) for figure in player.people):
            return False
        if any(getattr(part, "spaces", ()) for part in player.parts.values()):
            # Blood is yet to be carried.
            return False
        names = [figure.name for figure in player.people]
        return "nursing-assistant" not in names or cursor > sum(name in PAIR for name in names)

    def _following(self, state, cursor):
        player, is_moving, moves = state.players["p1"], isinstance(state.step, Moving), state.legal_moves()
        for move in moves[:1] if moves[0].verb in ("park", "remove-car", "come-back") else moves:
            walker = self._walker(player, move) if is_moving and move.verb in ("move", "pause") else None
            if move == DONE and isinstance(state.step, Caring):
                self._score(state, player)
            elif walker is None:
                if move.verb != "pair" or not self._is_last_lap(player, cursor):
                    yield _after(state, move), 0
            elif walker >= cursor and self._may_matter(state, player, walker, move):
                yield _after(state, move), walker + (not self._may_go_round(player.people[walker]))

    @staticmethod
    def _walker(player, move):
        alike = [i for i, f in enumerate(player.people) if (player.name_of(f), f.place) == tuple(move[1:3])]
        return min(alike, key=lambda index: player.people[index].moves)

    def _may_go_round(self, figure):
        return self.has_elder or figure.name == "addict"

    def _may_matter(self, state, player, walker, move):
        """A pause is of use only before a hurried trip, a walk as a pair, or the rest of a longer way."""
        if self._is_last_lap(player, walker + 1) and all(figure.name != "zombie" for figure in player.people):
            passed = [figure for figure in player.people[:walker] if figure.name not in ("orderly", "lively-elder")]
            if state.step.rooms.misplaced(state, player, passed):
                return False
        figure, names = player.people[walker], {other.name for other in player.people if other.moves < 2}
        can_pair = figure.name in PAIR and "nursing-assistant" in names
        can_dodge = "disgruntled-patient" in names and player.is_inside(figure)
        return move.verb == "move" or can_pair or can_dodge or self._may_go_round(figure)

    def _score(self, state, player):
        state.copy().apply(DONE, events := [])
        as_it_ends = takewhile(lambda event: event.facts.get("phase") != "Expenses", events)
        popularity = player.popularity + sum(event.changes.get("popularity", 0) for event in as_it_ends)
        income, time = player.income - self.first.income, player.time - self.first.time
        popularity -= self.first.popularity
        self.worth = max(self.worth, worth_by_hand(self.first, state, income, time, popularity))
        self.income = max(self.income, (income, -time, popularity))


def _after(state, move):
    after = state.copy()
    after.apply(move, [])
    return after

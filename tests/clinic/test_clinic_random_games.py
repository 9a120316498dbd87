"""What holds at every moment of a game of Clinic, checked by counts that share no code with the engine."""

from collections import Counter
from itertools import product
from random import Random

import networkx as nx
import pytest

from clinicplay.clinic.expansions.disgruntled_patients import Reserve
from clinicplay.clinic.expansions.little_blue_pills import Cabinet, Pills
from clinicplay.clinic.expansions.medical_capsules import Capsules, Pharmacy
from clinicplay.clinic.expansions.zombies import Horde
from clinicplay.clinic.model.people import ORDERLY
from clinicplay.clinic.model.tiles import COMPONENTS
from clinicplay.clinic.positions.file import PositionFile, position_of
from clinicplay.clinic.rules.move import Moving
from clinicplay.core.moves import Move
from clinicplay.public.position import Position
from crowded_clinics import crowded_start
from random_play import EXPANSIONS, WEALTHY, moments, pick

# Every mix of the 6th Extension's six, and with them every mix of the base box's four, four times over.
MIXES = [
    [name for bit, name in enumerate(EXPANSIONS) if (mix + mix * 7 // 4 % 16 * 64) >> bit & 1] for mix in range(64)
]
NOT_MODULES = ("garden", "helipad", "parking", "upgraded-parking")


def pieces(state):
    """Every piece of which the box has a fixed number, wherever it is."""
    count = Counter(
        {sort: left for sort, left in state.out_of_game.items() if sort in ("patient", "doctor", "orderly")}
    )
    count["doctor"] += sum(state.doctor_bag.values()) + sum(map(bool, state.university))
    count["doctor"] += state.out_of_game.get("workaholic-doctor", 0)
    count["doctor"] += sum(f.name == "workaholic-doctor" for player in state.players.values() for f in player.people)
    count["orderly"] += state.orderlies
    count.update(state.stacks)
    count["extinguisher"] += sum(len(player.layout.fittings) for player in state.players.values())
    waiting = Counter(piece for queue in state.queues.values() for piece in queue) + Counter(state.patient_bag)
    for piece, number in waiting.items():
        count[piece if piece in ("lively-elder", "disgruntled-patient") else "patient"] += number
    count.update({sort: state.out_of_game.get(sort, 0) for sort in ("lively-elder", "disgruntled-patient", "capsule")})
    for player in state.players.values():
        count.update(tile for tile in player.layout.tiles.values() if tile not in NOT_MODULES)
        count.update(figure.role.name for figure in player.people if figure.role.name in count)
    if state.plays("little-blue-pills"):
        pills = state.part(Pills)
        count["lively-elder"] += pills.elders + len(pills.popularity_elders)
        count["blue"] = len(pills.capsules) + sum(p.part(Cabinet).has_capsule for p in state.players.values())
    if state.plays("disgruntled-patients"):
        count["disgruntled-patient"] += state.part(Reserve).figures
    if state.plays("zombies"):
        count["zombie"] = state.part(Horde).left + state.out_of_game.get("zombie", 0)
        count["zombie"] += sum(f.name == "zombie" for player in state.players.values() for f in player.people)
    if state.plays("medical-capsules"):
        count["capsule"] += sum(state.part(Pharmacy).bag.values()) + len(state.part(Pharmacy).display)
        count["capsule"] += sum(len(p.part(Capsules).colours) for p in state.players.values())
    return count


def recount(player):
    """Final scoring, from the tiles and the people alone."""
    tiles = {("abcd".index(s[0]), int(s[1]), int(s[3:] or 0)): tile for s, tile in player.layout.tiles.items()}
    modules = nx.grid_graph([range(4), range(1, 4), range(4)]).subgraph(p for p in tiles if tiles[p] not in NOT_MODULES)
    served = [r for r in modules if any(tiles[other].endswith("hub") and other[2] == r[2] for other in modules[r])]
    working = [r for r in served if tiles[r] == "treatment-room" and any(tiles[o] == "supply-room" for o in modules[r])]
    treating = working + [room for room in served if tiles[room] == "operating-room"]
    buildings = sum(not building.isdisjoint(treating) for building in nx.connected_components(modules))
    nurses = sum(figure.name == "nurse" for figure in player.people)
    worth = {"nurse": 1, "nursing-assistant": nurses, "physiotherapist": 5, "zombie": 9}
    worth |= {"white-doctor": 2, "yellow-doctor": 3, "orange-doctor": 4, "red-doctor": 5}
    worth |= {"white-patient": -2, "yellow-patient": -4, "orange-patient": -6, "red-patient": -8}
    people = sum(worth.get(f.name, 0) - 3 * (f.name == "lively-elder" and not f.busy) for f in player.people)
    return people + sum(2 * room[2] for room in working) + 8 * (buildings - 1) - player.time // 3


def check_game(seed, rules, **options):
    log, first_count = [], None
    for state, move in moments("clinic", seed, rules, log, **options):
        assert move is None or state.refusal(move) is None
        assert all(player.money >= 0 for player in state.players.values())
        if move is None or move.verb in ("choose", "buy-popularity"):
            first_count = first_count or pieces(state)
            assert pieces(state) == first_count
            for player in state.players.values():
                # ZMB-3 and ZMB-6 leave cars behind.
                drivers = sum(figure.has_car for figure in player.people if figure.name != "zombie")
                left = [
                    {"ZMB-2": 2 * ("become" in str(e)), "ZMB-6": 1}.get(e.rule, 0) for e in log if e.seat == player.seat
                ]
                assert len(player.cars) == drivers + sum(left)
    scoring = next(index for index, event in enumerate(log) if event.facts.get("phase") == "Final scoring")
    for seat, player in state.players.items():
        ledger, before_scoring = Counter(), 0
        for index, event in enumerate(log):
            if event.seat == seat:
                ledger.update(event.changes)
                before_scoring += event.changes.get("popularity", 0) * (index < scoring)
        assert (ledger["money"], ledger["time"], ledger["popularity"]) == (player.money, player.time, player.popularity)
        assert state.scores()[seat] == before_scoring + recount(player)
        carless = sum(event.rule == "INT-19" and event.seat == seat for event in log)
        assert sum(not figure.has_car for figure in player.people) <= carless


@pytest.mark.parametrize(("players", "board"), list(product([1, 2, 3, 4], ["4x3", "3x3"])))
def test_base_games_end_with_cars_pieces_ledger_and_score_in_order(players, board):
    check_game(0, {}, players=players, board=board)
    check_game(1, WEALTHY, players=players, board=board)


@pytest.mark.parametrize("number", range(64), ids=lambda number: "+".join(MIXES[number]) or "none")
def test_every_mix_of_expansions_plays_to_the_end_in_order(number):
    players = (number + number // 4 + number // 16) % 4 + 1
    check_game(number, WEALTHY | {"rounds": 7 - players}, players=players, expansions=MIXES[number])
    check_game(number, {}, players=5 - players, expansions=MIXES[number], board="3x3")


HOLDS = {  # Patients, doctors and orderlies, from the rulebook's table. Only a hub and these first two hold nurses.
    "treatment-room": (2, 2, 0),
    "operating-room": (1, 1, 0),
    "outpatient-services": (1, 1, 0),
    "laboratory": (0, 1, 0),
    "supply-room": (0, 0, 1),
    "hub": (0, 99, 0),
}


def check_places(state, player, held):
    """Everyone is where the rulebook lets them end Move, and no patient who was in a room has left it."""
    assert not held - Counter((f.name, f.place) for f in player.people)
    for place in {figure.place for figure in player.people if "pre-admissions" not in figure.place}:
        people = [
            f for f in player.people_in(place) if f.name not in ("addict", "nursing-assistant", "physiotherapist")
        ]
        names = [figure.name for figure in people if "lying-down" not in figure.marks]
        tile = player.layout.tiles.get(place, "")
        if not tile:
            assert {figure.name for figure in player.people_in(place)} <= {"orderly", "lively-elder"}
            continue
        beds, doctors, orderlies = HOLDS.get("hub" if tile.endswith("hub") else tile, (0, 0, 0))
        patients = [name for name in names if name.endswith(("patient", "elder"))]
        if tile.endswith("hub"):
            patients = [name for name in patients if name != "disgruntled-patient"]
        if tile == "treatment-room" and "workaholic-doctor" in names and len(set(patients)) == 1:
            beds = {"white-patient": 4, "yellow-patient": 3}.get(patients[0], beds)
        orderlies += (
            state.plays("little-blue-pills") and player.layout.working_treatment_rooms.get(place) == "psychiatry"
        )
        assert len(patients) <= max(beds, sum(number for (_, room), number in held.items() if room == place))
        assert sum(name.endswith("doctor") for name in names) <= doctors
        assert names.count("orderly") <= orderlies or len(player.every(ORDERLY)) > len(
            player.layout.spaces_with("supply-room")
        )
        assert "nurse" not in names or tile.endswith(("hub", "treatment-room", "operating-room"))


@pytest.mark.parametrize("seed", range(24))
def test_in_a_crowded_clinic_move_ends_only_with_everyone_in_a_legal_place(seed):
    """Zombies are left out, as they can keep people from their places."""
    rng, ended = Random(seed), 0
    state = crowded_start(rng, [name for name in EXPANSIONS if name != "zombies" and rng.random() < 0.7], [])
    player, held = state.players["p1"], None
    while state.to_move:
        move = pick(state, rng)
        if isinstance(state.step, Moving):
            if held is None:
                held = Counter(
                    (f.name, f.place) for f in player.people if f.level and f.service and player.is_inside(f)
                )
            if move.verb == "done":
                check_places(state, player, held)
                held, ended = None, ended + 1
        state.apply(move, [])
    assert ended == 2


def conceivable_moves(state, player):
    grid = player.layout.grid
    people = {(player.name_of(figure), figure.place) for figure in player.people}
    notepad = [f"{service}-{place}" for service in state.queues for place in range(1, 5)]
    return {
        "build": [
            (tile, where)
            for tile in (*COMPONENTS, "extinguisher")
            for where in (grid.rim if tile == "entrance" else grid.spaces)
        ],
        "move": [(*person, end) for person in people for end in grid.spaces[:24]],
        "pause": [(*person, end) for person in people for end in grid.spaces[:24]],
        "pair": [(*person, end) for person in people for end in grid.spaces[:24]],
        "hurry": [(*person, end, time) for person in people for end in player.layout.modules for time in "012"],
        "shift": list(product(notepad, notepad)),
        "give-blood": [(*person, end) for person in people for end in player.layout.modules],
        "carry-blood": [
            ("nurse", place, *ends) for _, place in people for ends in product(player.layout.modules, repeat=2)
        ],
        "park": [(place,) for place in (*grid.borders, *grid.ground)],
    }


def test_the_quick_lists_of_moves_agree_with_the_checks_that_give_reasons():
    rng, verbs_compared = Random(0), set()
    for state, move in moments("clinic", 3, WEALTHY, players=2, expansions=EXPANSIONS):
        if state.round and move and state.verbs and rng.random() < 0.25:
            player, legal = state.players[state.to_move], set(state.legal_moves())
            for word, arguments in conceivable_moves(state, player).items():
                for words in arguments if word in state.verbs else ():
                    refusal = state.verbs[word].refusal(state, player, *words)
                    assert (refusal is None) == (Move((word, *words)) in legal), (word, words, refusal)
                    verbs_compared.add(word)
    assert len(verbs_compared) == 9


def test_any_moment_of_a_game_can_be_written_as_a_position_and_read_back():
    for number, (state, move) in enumerate(moments("clinic", 5, WEALTHY, players=2, expansions=EXPANSIONS)):
        if move and state.round and state.to_move in state.players and number % 5 == 0:
            player = state.players[state.to_move]
            text = position_of(state, player.seat).text()
            read = Position(PositionFile.parse(text), state.rules).player
            assert (read.layout, read.money, read.time) == (player.layout, player.money, player.time)
            assert Counter((f.name, f.place, f.service) for f in read.people) == Counter(
                (f.name, f.place, f.service) for f in player.people
            )

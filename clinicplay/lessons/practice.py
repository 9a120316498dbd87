"""Practice: each problem is dealt at random as a lesson of one step, and the engine works out its answer."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from clinicplay.clinic.model import tiles
from clinicplay.clinic.model.grid import BOARDS, grid_of
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.positions.file import PositionFile
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.rules.expenses import bill, total
from clinicplay.clinic.rules.placement import Sites
from clinicplay.clinic.settings.base import COLOURS
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.core.errors import BadInput
from clinicplay.core.moves import Move
from clinicplay.core.seats import CHANCE
from clinicplay.core.settings import RuleSet
from clinicplay.core.words import counted, listed
from clinicplay.games import kind_of
from clinicplay.lessons.file import WAIT, LessonFile, LessonStep, Scene
from clinicplay.lessons.staging import StagedLesson, staged
from clinicplay.sabbath.cards import power_of
from clinicplay.sabbath.combat import cheapest_payment
from clinicplay.sabbath.sabbath_days.state import SabbathDays
from clinicplay.sabbath.settings import CardOptions
from clinicplay.solvers.clinic.care import best_care

Problem = tuple[Scene, LessonStep]
People = dict[str, list[str]]

_DEALS = 200
_WAITING = "psychiatry-pre-admissions"
_ROOMS = (tiles.TREATMENT_ROOM, tiles.OPERATING_ROOM)
_HUB = tiles.HUB_OF["psychiatry"]


class Topic(NamedTuple):
    title: str
    game: str
    rule: str
    """The rule that it chiefly practises."""
    deal: Callable[[Random, Any], Problem | None]
    """None if this deal makes no good problem."""


def problem(topic: str, seed: int, rules: RuleSet | None = None) -> StagedLesson:
    """The same seed deals the same problem. Under a rule set that allows none, the defaults are used."""
    about = TOPICS[topic]
    defaults = kind_of(about.game).rule_set()
    for tried in (rules or defaults, defaults):
        rng = Random(f"{topic} {seed}")
        for _ in range(_DEALS):
            if dealt := about.deal(rng, tried):
                scene = dealt[0].model_copy(update={"rules": tried.differences() | dealt[0].rules})
                step = dealt[1].model_copy(update={"scene": topic})
                played = staged(
                    LessonFile(topic, about.title, about.game, "", False, {topic: scene}, (step,), ("problem",))
                )
                played.set_aside = tuple(rules.differences()) if rules and tried is not rules else ()
                return played
    raise BadInput("No problem could be dealt. Try another.")


# Clinics at random


def _layout(rng: Random, extras: list[str]) -> Layout:
    """A hub, a treatment room and a supply room; then the extras, where they can be built and can work."""
    grid = grid_of(BOARDS[0])
    layout = Layout(grid, {rng.choice(grid.ground): _HUB}, (rng.choice(list(grid.rim)),))
    for tile in [tiles.TREATMENT_ROOM, tiles.SUPPLY_ROOM, *extras]:
        beside = {space for built in layout.modules for space in grid.beside[built]}
        if spaces := sorted(beside.intersection(Sites(layout, ()).open_for(tile))):
            best = max(len(layout.with_tile(tile, space).working_rooms) for space in spaces)
            useful = [space for space in spaces if len(layout.with_tile(tile, space).working_rooms) == best]
            is_idle = tile in _ROOMS and len(layout.tiles) > 1 and best == len(layout.working_rooms)
            layout = layout if is_idle else layout.with_tile(tile, rng.choice(useful))
    return layout


def _position(layout: Layout, people: People, rules: ClinicRules, **keys: Any) -> Position | None:
    """Cars are left out, as they would only crowd the picture."""
    content = {"entrances": list(layout.entrances), "tiles": dict(layout.tiles), "people": people, **keys}
    try:
        return Position(
            PositionFile.of(content | {"cars": [], "people_without_cars": sum(map(len, people.values()))}), rules
        )
    except BadInput:
        return None


def _doctors(rng: Random, least: int, most: int) -> list[str]:
    return [f"{rng.choice(COLOURS)} doctor" for _ in range(rng.randint(least, most))]


def _staff(rng: Random, layout: Layout) -> People:
    rooms = {
        _HUB: lambda: _doctors(rng, 0, 2) + ["nurse"] * rng.randint(0, 2),
        tiles.TREATMENT_ROOM: lambda: _doctors(rng, 0, 2) + ["nurse"] * rng.randint(0, 1),
        tiles.SUPPLY_ROOM: lambda: ["orderly"] * rng.randint(0, 1),
        tiles.LABORATORY: lambda: _doctors(rng, 0, 1),
    }
    return {space: staff for space, tile in layout.tiles.items() if tile in rooms and (staff := rooms[tile]())}


def _route(rng: Random, rules: ClinicRules) -> Problem | None:
    layout = _layout(rng, [tiles.LABORATORY, tiles.SUPPLY_ROOM, tiles.TREATMENT_ROOM, tiles.SUPPLY_ROOM])
    people = _staff(rng, layout) | {_WAITING: ["disgruntled patient"]}
    position = _position(layout, people, rules, expansions=["disgruntled-patients"])
    if position is None or not layout.working_rooms:
        return None
    room = rng.choice(sorted(layout.working_rooms))
    trips = [move for move in position.state.legal_moves() if move.verb == "hurry" and move[3] == room]
    # Most problems should offer a choice of routes.
    if not trips or (len(trips) == 1 and rng.random() < 0.95):
        return None
    routes = position.routes("disgruntled patient", _WAITING, room)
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
    excused = {"one": "the first doctor or nurse", "all": "doctors and nurses"}[rules.exempt_at_destination]
    excused = excused if rules.destination_is_met else "anyone"
    return Scene(position=position.file.text()), LessonStep(
        say="A Disgruntled Patient is in pre-admissions, and must hurry in by the entrance to a treatment room.",
        point=[room, f"person:disgruntled-patient@{_WAITING}"],
        teaches=["DIS-8", "DIS-9", "DIS-10"] if measure == "time" else ["DIS-9", "DIS-10", "DIS-8"],
        task=task,
        answer=str(route.time if measure == "time" else -route.popularity),
        then=[f"hurry disgruntled-patient {_WAITING} {room} {route.time}"],
        measure=measure,
        hint="Count every step from the entrance, divide the Time by {disgruntled_speed} and round down. Each person "
        f"met costs {{meeting_penalty}} Popularity, but not {excused} at the destination.",
        why=f"{'. '.join(ways)}.",
    )


def _treatments(rng: Random, rules: ClinicRules) -> Problem | None:
    layout, people = _layout(rng, [tiles.TREATMENT_ROOM, tiles.OPERATING_ROOM, tiles.SUPPLY_ROOM]), People()
    for room in layout.working_rooms:
        size = 1 if layout.tiles[room] == tiles.OPERATING_ROOM else rng.choice((1, 2, 2))
        patients = [f"{rng.choice(COLOURS)} patient" for _ in range(size)]
        people[room] = patients + _doctors(rng, 1, size) + ["nurse"] * rng.randint(0, size + 1)
    position = _position(layout, people, rules)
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
    layout = _layout(rng, rng.sample(extras, rng.randint(1, len(extras))))
    position = _position(layout, people := _staff(rng, layout), rules, money=999)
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


def _damage(rng: Random, rules: RuleSet) -> Problem | None:
    """Both sides save their cards for a turn or two, and then lay some."""
    kind, own = kind_of("sabbath-days"), {"laying": "open", "artifacts_left_out": 0}
    state = kind.start(rules.changed(own), CardOptions(), [])
    assert isinstance(state, SabbathDays)
    seat, turn, moves = rng.choice(state.seats), rng.randint(2, 3), list[str]()
    while state.last is None or state.last.turn < turn:
        legal, before = state.legal_moves(), state.copy()
        if state.to_move == CHANCE:
            move = state.chance().outcome_at(rng.random())
        elif state.step.name == "lay":
            lays = state.round == turn and rng.random() < (0.9 if state.to_move == seat else 0.35)
            move = rng.choice(legal[:-1]) if lays else legal[-1]
        else:
            move = legal[0]
        moves.append(f"{state.to_move}: {move}")
        state.apply(move, [])
    laid = before.side(seat).laid
    # Most problems should offer a choice of cards.
    if (
        state.last.winner != seat
        or move.verb != "pass"
        or not laid
        or (state.step.name != "pay" and rng.random() < 0.9)
    ):
        return None
    payment, then = laid, moves[-1:]
    if state.step.name == "pay":
        payment = list(cheapest_payment(state.rules, laid, state.left))
        for card in payment:
            if card.pay in state.legal_moves():
                state.apply(card.pay, [])
                then.append(str(card.pay))
    return Scene(seat=seat, rules=own, moves=[*moves[:-1], WAIT]), LessonStep(
        say="Nobody will lay another card, so you win this challenge. Now comes Damage.",
        point=["score:*"],
        teaches=["SD-16", "SD-17", "SD-A4", "SD-A5"],
        task="What is the least total power that you can get away with discarding?",
        answer=str(power_of(payment)),
        then=[*then, WAIT],
        measure="discarded_power",
        hint=f"The winner discards: {rules.settings()['damage'].choices[state.rules.damage].lower()}. Only laid cards "
        "pay, there is no change, and a shortfall is forgiven.",
        why=f"You discard {counted(len(payment), 'card')}, and keep {len(laid) - len(payment)} of those that you laid.",
    )


TOPICS = {
    "treatments": Topic("Who can be treated", "clinic", "CARE-2", _treatments),
    "expenses": Topic("Expenses", "clinic", "PAY-4", _expenses),
    "routes": Topic("Disgruntled routes", "clinic", "DIS-9", _route),
    "damage": Topic("Damage in a challenge", "sabbath-days", "SD-16", _damage),
}

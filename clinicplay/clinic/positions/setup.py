"""From a position file to a state. What the first revision of the rules allowed still stands, with a warning."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.clinic.model.grid import place_name
from clinicplay.clinic.model.people import ORDERLY, Figure, figures_by_name
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import MODULE_KIND, TILES
from clinicplay.clinic.positions import checks
from clinicplay.clinic.positions.auto_parking import best_place
from clinicplay.clinic.positions.expansion_keys import read_fittings, read_keys
from clinicplay.clinic.positions.file import MOST_PEOPLE, PositionFile
from clinicplay.clinic.positions.words import word_for
from clinicplay.clinic.rules.hire import newly_hired
from clinicplay.clinic.rules.parking import place_refusal
from clinicplay.clinic.rules.setup.main_board import never_for_sale, set_out
from clinicplay.clinic.settings.base import BaseRules
from clinicplay.core.errors import BadInput
from clinicplay.core.moves import Refusal
from clinicplay.core.state import REVISION
from clinicplay.core.words import capitalised

Typed = TypeVar("Typed")
SEAT = "p1"


class BrokenRule(str):
    """A sentence on a rule that a position breaks, with that `rule`'s id and the `reason` alone."""

    rule: str
    reason: str

    @classmethod
    def of(cls, fault: checks.Fault) -> "BrokenRule":
        warning = cls(fault)
        place = fault.where.partition(", ")[2]
        warning.rule, warning.reason = fault.refusal.rule, capitalised(fault.refusal.reason).removesuffix(".")
        warning.reason += "." if not place or place in warning.reason else f" ({place})."
        return warning


def warnings_in(state: ClinicState) -> list[BrokenRule]:
    """Of a state that has just been set up."""
    return [event.facts["broken"] for event in state.log if "broken" in event.facts]


def set_up_position(file: PositionFile, rules: BaseRules, revision: int = REVISION) -> ClinicState:
    """A solo state with nothing on its agenda, and nothing drawn for the main board."""
    if file.round > rules.rounds:
        raise BadInput(f"round should be {rules.rounds} at most, not {file.round} (TURN-1).")
    state = ClinicState(rules, [EXPANSIONS[name] for name in file.expansions], file.board, 1, file.players, revision)
    set_out(state)
    state.round, player = file.round, state.players[SEAT]
    lay_out(state, player, file)
    _check(state, checks.building_faults)
    read_fittings(state, player, file.expansion_keys)
    player.people = people_named(state, player, file.people)
    close_doors(state, player, file.hired_before)
    for check in (checks.standing_faults, *[checks.staying_faults] * (not file.mid_move), checks.crowding_faults):
        _check(state, check)
    park_cars(state, player, file.cars, player.cars_due - file.people_without_cars + file.abandoned_cars)
    player.people = [figure._replace(has_car=index < len(player.cars)) for index, figure in enumerate(player.people)]
    money = rules.starting_money if file.money is None else file.money
    wording = "{who} takes up a position in round {round}, with ${money}, {time} Time and {score} Popularity."
    tracks = {"money": money, "time": file.time, "popularity": file.popularity}
    state.adjust("SET-12", player, wording, mark=None, under="", round=file.round, score=file.popularity, **tracks)
    # The Time already spent reaches nothing anew.
    state.agenda.clear()
    built = Counter([*player.layout.tiles.values(), *(name for name, _ in player.layout.fittings)])
    built -= Counter(never_for_sale(state))
    state.stacks = {tile: max(0, left - built[tile]) for tile, left in state.stacks.items()}
    state.orderlies = max(0, state.orderlies - len(player.every(ORDERLY)))
    for expansion in state.expansions:
        read_keys(state, player, expansion, file.expansion_keys)
    return state


def lay_out(state: ClinicState, player: Player, file: PositionFile) -> None:
    player.layout = replace(
        player.layout,
        tiles={space: tile_named(state, tile, space) for space, tile in by_space(player, file.tiles).items()},
        entrances=entrances_named(player, file.entrances),
        conveyors=stops_named(player, file.conveyors),
    )


def _check(state: ClinicState, check: checks.Check) -> None:
    """Refuse what no revision allowed, and log a warning for the rest."""
    if not (faults := list(check(state, state.players[SEAT]))):
        return
    former = state.copy()
    former.revision, player = 1, former.players[SEAT]
    player.layout = replace(player.layout, revision=1)
    never_allowed = {fault.where for fault in check(former, player)}
    for fault in faults:
        if fault.where in never_allowed:
            raise BadInput(str(fault))
    for fault in faults:
        broken, wording = BrokenRule.of(fault), "This position breaks a rule, but is played as it stands. {reason}"
        state.announce(broken.rule, state.players[SEAT], wording, reason=broken.reason, broken=broken)


def _distinct(words: Iterable[str], key: str) -> tuple[str, ...]:
    counts = Counter(words)
    for word, count in counts.items():
        if count > 1:
            raise BadInput(f"{key}: {place_name(word)} is given twice.")
    return tuple(counts)


def by_space(player: Player, tiles: Mapping[str, Typed]) -> dict[str, Typed]:
    spaces = _distinct((word_for(space, "space", player.layout.grid.spaces, "tiles") for space in tiles), "tiles")
    return dict(zip(spaces, tiles.values(), strict=True))


def tile_named(state: ClinicState, typed: str, space: str) -> str:
    modules = [name for name in state.expansions.components if name in MODULE_KIND]
    return word_for(typed, "tile", [*TILES, *modules], f"tiles, {space}")


def entrances_named(player: Player, typed: Iterable[str]) -> tuple[str, ...]:
    return _distinct((word_for(side, "outer side", player.layout.grid.rim, "entrances") for side in typed), "entrances")


def stops_named(player: Player, typed: Iterable[str]) -> tuple[str, ...]:
    return _distinct((word_for(stop, "space", player.layout.grid.spaces, "conveyors") for stop in typed), "conveyors")


def figure_named(state: ClinicState, typed: str, where: str) -> Figure:
    figure = figures_by_name()[word_for(typed, "figure", figures_by_name(), where)]
    for expansion in EXPANSIONS.values():
        if figure.role in expansion.roles and not state.plays(expansion.name):
            raise BadInput(f'{where}: the {figure.title} needs "{expansion.name}" among the expansions.')
    return figure


def people_named(
    state: ClinicState, player: Player, typed: Mapping[str, list[str]], key: str = "people"
) -> list[Figure]:
    if sum(map(len, typed.values())) > MOST_PEOPLE:
        raise BadInput(f"{key}: a position holds {MOST_PEOPLE} people at most.")
    places = _distinct((word_for(place, "place", player.layout.grid.places, key) for place in typed), key)
    people = []
    for place, names in zip(places, typed.values(), strict=True):
        where = f"{key}, {place_name(place)}"
        for name in names:
            figure = figure_named(state, name, where)
            service = figure.service or (player.service_at(place) if figure.role.has_service else "")
            figure = figure._replace(place=place, service=service)
            # An expansion's own staff are only shown on an entrance.
            is_placed_hire = figure.role.is_staff and figure.role.counts_as and place in player.layout.doors
            people.append(newly_hired(state, figure, (place,)) if is_placed_hire else figure)
    return people


def close_doors(state: ClinicState, player: Player, hired_before: Mapping[str, list[str]]) -> None:
    """HIRE-4. Of look-alikes, the first to be listed is the one who has waited longest."""
    for typed, names in hired_before.items():
        door = word_for(typed, "entrance or helipad", player.layout.doors, "hired_before")
        where = f"hired_before, {place_name(door)}"
        for name in (word_for(name, "figure", figures_by_name(), where) for name in names):
            waiting = (f for f in player.people if f.name == name and f.role.is_staff and not player.is_inside(f))
            figure = next((f for f in waiting if door in player.doors_of(f) and player.doors_of(f) != (door,)), None)
            if figure is None:
                title = figures_by_name()[name].title
                raise BadInput(f"{where}: no further {title} waits outside who has another way in (HIRE-4).")
            doors = tuple(other for other in player.doors_of(figure) if other != door)
            player.change(figure, doors=newly_hired(state, figure, doors).doors)


def park_cars(state: ClinicState, player: Player, cars: list[str] | None, drivers: int) -> None:
    """Where they are listed, or else out of the way."""
    grid = player.layout.grid
    if cars is None:
        while len(player.cars) < drivers and (place := best_place(state, player)):
            player.cars += (place,)
    for typed in cars or ():
        place = word_for(typed, "parking place", [*grid.borders, *grid.ground], "cars")
        if refusal := place_refusal(state, player, place):
            raise BadInput(str(checks.Fault(f"cars, {place_name(place)}", refusal)))
        player.cars += (place,)
    if cars is not None and len(player.cars) != drivers:
        miscount = Refusal("CAR-1", f"everyone has one car, so there should be {drivers}, not {len(player.cars)}")
        raise BadInput(str(checks.Fault("cars", miscount)))
    player.cars = tuple(sorted(player.cars))

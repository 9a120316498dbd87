"""From a position file to a state. A position is checked for what can't stand on a board, not for how it came about."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import networkx as nx

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.clinic.model.grid import OUTSIDE, SERVICE_AWAITED, place_name
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.people import ORDERLY, Figure, figures_by_name
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import HUB_OF, MODULE_KIND, PARKING, TILES, UPGRADED_PARKING
from clinicplay.clinic.positions.expansion_keys import read_fittings, read_keys
from clinicplay.clinic.positions.file import MOST_PEOPLE, PositionFile, word_for
from clinicplay.clinic.positions.valet import best_place
from clinicplay.clinic.rules.capacity import Rooms
from clinicplay.clinic.rules.dead_ends import have_places
from clinicplay.clinic.rules.parking import place_refusal
from clinicplay.clinic.rules.placement import Sites
from clinicplay.clinic.rules.setup.main_board import set_out
from clinicplay.clinic.settings.base import BaseRules
from clinicplay.core.errors import BadInput
from clinicplay.core.moves import Refusal
from clinicplay.core.state import REVISION

SEAT = "p1"


def set_up_position(file: PositionFile, rules: BaseRules, revision: int = REVISION) -> ClinicState:
    """A solo state with nothing on its agenda, and nothing drawn for the main board."""
    if file.round > rules.rounds:
        raise BadInput(f"round should be {rules.rounds} at most, not {file.round} (TURN-1).")
    expansions = [EXPANSIONS[name] for name in file.expansions]
    state = ClinicState(rules, expansions, file.board, 1, file.players, revision)
    set_out(state)
    state.round, player = file.round, state.players[SEAT]
    player.layout = _layout(file, state, player.layout)
    read_fittings(state, player, file.expansion_keys)
    player.people = _people(file, state, player)
    _check_people(file, state, player)
    _park(file, state, player)
    money = rules.starting_money if file.money is None else file.money
    wording = "{who} takes up a position in round {round}, with ${money}, {time} Time and {score} Popularity."
    state.adjust(
        "SET-12",
        player,
        wording,
        money=money,
        time=file.time,
        popularity=file.popularity,
        round=file.round,
        score=file.popularity,
    )
    # The Time already spent reaches nothing anew.
    state.agenda.clear()
    built = Counter([*player.layout.tiles.values(), *(name for name, _ in player.layout.fittings)])
    built -= Counter(
        [HUB_OF["psychiatry"]] if revision == REVISION else []
    )  # SET-2: the starting hub was not for sale.
    state.stacks = {tile: max(0, left - built[tile]) for tile, left in state.stacks.items()}
    state.orderlies = max(0, state.orderlies - len(player.every(ORDERLY)))
    for expansion in state.expansions:
        read_keys(state, player, expansion, file.expansion_keys)
    return state


def _refuse(place: str, refusal: Refusal | None) -> None:
    if refusal:
        raise BadInput(f"{place}: {refusal.reason.removesuffix('.')} ({refusal.rule}).")


def _distinct(words: Iterable[str], key: str) -> tuple[str, ...]:
    counts = Counter(words)
    for word, count in counts.items():
        if count > 1:
            raise BadInput(f"{key}: {place_name(word)} is given twice.")
    return tuple(counts)


def _layout(file: PositionFile, state: ClinicState, empty: Layout) -> Layout:
    grid = empty.grid
    spaces = _distinct((word_for(space, "space", grid.spaces, "tiles") for space in file.tiles), "tiles")
    modules = [name for name in state.expansions.components if name in MODULE_KIND]
    typed = zip(spaces, file.tiles.values(), strict=True)
    tiles = {space: word_for(tile, "tile", [*TILES, *modules], f"tiles, {space}") for space, tile in typed}
    for space, tile in tiles.items():
        others = replace(empty, tiles={other: built for other, built in tiles.items() if other != space})
        for refusal in Sites(others, ()).refusals(PARKING if tile == UPGRADED_PARKING else tile, space):
            # Whatever is connected is one building, in whichever order it was built.
            _refuse(f"tiles, {space}", None if refusal.rule == "BUILD-7" else refusal)
    entrances = _distinct((word_for(side, "outer side", grid.rim, "entrances") for side in file.entrances), "entrances")
    stops = _distinct((word_for(stop, "space", grid.spaces, "conveyors") for stop in file.conveyors), "conveyors")
    _check_conveyors(replace(empty, tiles=tiles), stops)
    return replace(empty, tiles=tiles, entrances=entrances, conveyors=stops)


def _check_conveyors(layout: Layout, stops: tuple[str, ...]) -> None:
    """The stops must be buildable in some order: each in line with one before it."""
    if not stops:
        return
    in_line: nx.Graph[str] = nx.Graph()
    in_line.add_nodes_from(stops)
    in_line.add_edges_from((a, b) for a in stops for b in stops if b in layout.grid.in_line[a])
    ordered = tuple(dict.fromkeys([*nx.bfs_tree(in_line, stops[0]), *stops]))
    for build in [ordered[:2], *((stop,) for stop in ordered[2:])]:
        _refuse(f"conveyors, {' and '.join(build)}", Sites(layout, ()).conveyor_refusal(build))
        layout = layout.with_stops(*build)


def _people(file: PositionFile, state: ClinicState, player: Player) -> list[Figure]:
    if sum(map(len, file.people.values())) > MOST_PEOPLE:
        raise BadInput(f"people: a position holds {MOST_PEOPLE} people at most.")
    owners = {role: expansion for expansion in EXPANSIONS.values() for role in expansion.roles}
    places = _distinct(
        (word_for(place, "place", player.layout.grid.places, "people") for place in file.people), "people"
    )
    people = []
    for place, names in zip(places, file.people.values(), strict=True):
        where = f"people, {place_name(place)}"
        for name in names:
            figure = figures_by_name()[word_for(name, "figure", figures_by_name(), where)]
            if figure.role in owners and owners[figure.role] not in state.expansions:
                raise BadInput(f'{where}: the {figure.title} needs "{owners[figure.role].name}" among the expansions.')
            service = figure.service or (player.service_at(place) if figure.role.has_service else "")
            people.append(figure._replace(place=place, service=service))
            _refuse(where, _standing_refusal(player, people[-1]))
    return people


def _standing_refusal(player: Player, figure: Figure) -> Refusal | None:
    layout, place = player.layout, figure.place
    if place in SERVICE_AWAITED:
        if figure.service == SERVICE_AWAITED[place]:
            return None
        return Refusal("ADMIT-3", f"the {figure.title} is no patient for {SERVICE_AWAITED[place].title()}")
    if place in layout.walkable:
        return None
    if place not in (OUTSIDE, *layout.entrances, *layout.helipads):
        return (
            Refusal("BUILD-13", "no entrance stands there") if "-" in place else Refusal("MOVE-3", "no module is there")
        )
    if figure.role.has_service and (figure.level or figure.service):
        return Refusal("MOVE-8", f'the {figure.title} waits in pre-admissions, such as "psychiatry pre-admissions"')
    if place in layout.helipads and figure.role.is_patient:
        return Refusal("MOVE-4", f"the {figure.title} waits at an entrance, not on a helipad")
    return None if layout.entrances + layout.helipads else Refusal("MOVE-4", "the clinic has no entrance to come in by")


def _check_people(file: PositionFile, state: ClinicState, player: Player) -> None:
    if state.expansions and not player.layout.entrances:
        _refuse("entrances", Refusal("SET-13", "the expansions need an entrance, and every clinic starts with one"))
    for role, count in Counter(figure.role for figure in player.people).items():
        if role.one_to_a_clinic and count > 1:
            raise BadInput(f"people: a clinic has one {role.title} at most.")
    for place in SERVICE_AWAITED:
        if len(player.people_in(place)) > state.rules.pre_admissions_size:
            too_many = Refusal("ADMIT-5", f"pre-admissions hold {state.rules.pre_admissions_size} for each service")
            _refuse(f"people, {place_name(place)}", too_many)
    rooms = Rooms()
    for place in () if file.mid_move else player.layout.walkable:
        _refuse(f"people, {place}", rooms.misplaced(state, player, player.people_in(place)))
    for people in dict.fromkeys(figure.role.counts_as for figure in player.people):
        if not have_places(state, player, [f for f in player.people if f.role.counts_as == people]):
            _refuse(
                "people", Refusal("MOVE-11", f"the clinic has no room for all its {people or 'people'} to end Move in")
            )


def _park(file: PositionFile, state: ClinicState, player: Player) -> None:
    grid, drivers = player.layout.grid, len(player.people) - file.people_without_cars
    if file.cars is None:
        while len(player.cars) < drivers and (place := best_place(state, player)):
            player.cars += (place,)
    for typed in file.cars or ():
        place = word_for(typed, "parking place", [*grid.borders, *grid.ground], "cars")
        _refuse(f"cars, {place_name(place)}", place_refusal(state, player, place))
        player.cars += (place,)
    if file.cars is not None and len(player.cars) != drivers:
        _refuse("cars", Refusal("CAR-1", f"everyone has one car, so there should be {drivers}, not {len(player.cars)}"))
    player.cars = tuple(sorted(player.cars))
    player.people = [figure._replace(has_car=index < len(player.cars)) for index, figure in enumerate(player.people)]

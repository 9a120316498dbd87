"""Changes to a position, one piece at a time. What can stand is for `Position` to say."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, cast

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.clinic.expansions.declarations import position_keys_of
from clinicplay.clinic.model.components import COMPONENT_NAMED, Fitting
from clinicplay.clinic.model.grid import OUTSIDE, grid_of, place_name
from clinicplay.clinic.model.people import Figure, figures_by_name, full_name
from clinicplay.clinic.model.steps import Do
from clinicplay.clinic.model.tiles import CONVEYOR, ENTRANCE, HELIPAD
from clinicplay.clinic.positions import auto_parking
from clinicplay.clinic.positions.file import PositionFile, board_named, position_of
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.positions.setup import SEAT
from clinicplay.clinic.rules.parking import arrive, place_refusal
from clinicplay.core.errors import BadInput
from clinicplay.core.moves import Refusal
from clinicplay.core.words import capitalised, listed, slug

Content = dict[str, Any]

_COMPLAINT = re.compile(r"(?:[a-z_]+(?:, (?P<place>[^:]+))?: )?(?P<reason>.*?)(?: \((?P<rule>[A-Z]+-\w+)\))?\.?", re.S)


def content_of(position: Position) -> Content:
    """A position's keys in the engine's own spelling. What its file left to the defaults stays left to them."""
    file, spelt = position.file, position_of(position.state, SEAT)
    content = file.model_dump() | spelt.model_dump(
        include={"entrances", "conveyors", "tiles", "people", "hired_before"}
    )
    return content | {key: value for key, value in spelt.expansion_keys.items() if key in file.expansion_keys}


def with_keys(position: Position, **changes: object) -> Position:
    """Each car stays where it is if it can."""
    return _checked(position, content_of(position) | changes)


def on_board(position: Position, board: str) -> Position:
    layout, grid = position.player.layout, grid_of(board_named(board))
    used = (*layout.tiles, *layout.entrances, *layout.conveyors, *(figure.place for figure in position.player.people))
    if beyond := [place_name(place) for place in dict.fromkeys(used) if place not in grid.places]:
        raise BadInput(f"That board has no {listed(beyond, 'or')}: take away what is there first.")
    return with_keys(position, board=board)


def with_component(position: Position, component: str, places: Sequence[str]) -> Position:
    """With an entrance, conveyor stops, a fitting, or a tile in place of any that was there."""
    content = content_of(position)
    content["expansions"] += [
        name for name, each in EXPANSIONS.items() if COMPONENT_NAMED.get(component) in each.components
    ]
    if component == ENTRANCE:
        content["entrances"] += map(place_name, places)
    elif component == CONVEYOR:
        content["conveyors"] += places
    elif isinstance(fitting := COMPONENT_NAMED.get(component), Fitting):
        content[fitting.position_key] = [*content.get(fitting.position_key, ()), *places]
    else:
        content["tiles"] |= dict.fromkeys(places, component.replace("-", " "))
    return _checked(position, content)


def without_component(position: Position, component: str, place: str) -> Position:
    content = content_of(position)
    if component == ENTRANCE:
        content["entrances"].remove(place_name(place))
    elif component == CONVEYOR:
        stops = [stop for stop in content["conveyors"] if stop != place]
        content["conveyors"] = stops if len(stops) > 1 else []
    elif isinstance(fitting := COMPONENT_NAMED.get(component), Fitting):
        content[fitting.position_key] = [space for space in content[fitting.position_key] if space != place]
    else:
        del content["tiles"][place]
    return _checked(position, content, "That can't be taken away. Without it: ")


def with_person(position: Position, name: str, place: str) -> Position:
    """A figure of an expansion brings that expansion into play."""
    content, role = content_of(position), figures_by_name()[name].role
    content["people"].setdefault(place_name(place), []).append(name.replace("-", " "))
    content["expansions"] += [expansion.name for expansion in EXPANSIONS.values() if role in expansion.roles]
    return _checked(position, content)


def without_person(position: Position, name: str, place: str) -> Position:
    content = content_of(position)
    content["people"][place_name(place)].remove(name.replace("-", " "))
    return _checked(position, content)


def with_person_moved(position: Position, figure: Figure, place: str, *, mid_move: bool = False) -> Position:
    """With `mid_move` it is as if Move had begun, so they may stand where they can't stay."""
    content, name = content_of(position), position.player.name_of(figure)
    content["people"][place_name(figure.place)].remove(name.replace("-", " "))
    name = full_name(figure) if figure.role.has_service and figure.service else figure.name
    content["people"].setdefault(place_name(place), []).append(name.replace("-", " "))
    return _checked(position, content | {"mid_move": mid_move or content["mid_move"]})


def with_car_moved(position: Position, start: str, end: str) -> Position:
    if refusal := place_refusal(position.state, position.player, end):
        raise refusal.error()
    cars = list(position.player.cars)
    cars[cars.index(start)] = end
    missing = max(0, position.player.cars_due - len(cars))
    return with_keys(position, cars=[place_name(car) for car in cars], people_without_cars=missing)


def missing_figures(position: Position) -> list[Figure]:
    """Those whom an expansion in play gives to each clinic as it opens, and whom this one lacks."""
    state = position.state
    player = state.players[SEAT]
    expansions = state.expansions if player.layout.entrances else ()
    opening = [step for each in expansions for step in each.clinic_opened(state, player) or ()]
    figures = [cast(Figure, step.arguments[1]) for step in opening if isinstance(step, Do) and step.action is arrive]
    return [figure for figure in figures if not position.player.every(figure.role)]


def with_missing_figures(position: Position, expansions: Iterable[str]) -> Position:
    """They wait where they would as the clinic opens. Until it has a module for them, they stay missing."""
    roles = [role for name in expansions for role in EXPANSIONS[name].roles]
    for figure in missing_figures(position):
        with suppress(BadInput):
            position = with_person(position, figure.name, figure.place) if figure.role in roles else position
    return position


def with_expansion(position: Position, name: str, is_played: bool) -> Position:
    """An expansion brings the figures that each clinic starts with. It takes all its figures, modules and keys away."""
    content, expansion = content_of(position), EXPANSIONS[name]
    content["expansions"] = [other for other in content["expansions"] if other != name] + [name] * is_played
    if not is_played:
        staying = {key for other in content["expansions"] for key in position_keys_of(EXPANSIONS[other])}
        content = {key: value for key, value in content.items() if key in staying or key in PositionFile.model_fields}
        modules = {component.name for component in EXPANSIONS[name].components}
        content["tiles"] = {space: tile for space, tile in content["tiles"].items() if slug(tile) not in modules}
        for names in content["people"].values():
            names[:] = [figure for figure in names if figures_by_name()[slug(figure)].role not in expansion.roles]
    return with_missing_figures(_checked(position, content), [name] * is_played)


def _checked(position: Position, content: Content, preamble: str = "") -> Position:
    """A rule that the position breaks already may stay broken, but no other may be."""
    content["people"] = {place: names for place, names in content["people"].items() if names}
    _clear_replaced_tiles(position, content)
    _clear_gone_hires(content)
    try:
        changed = Position(PositionFile.of(content), position.rules)
    except BadInput as error:
        if content["cars"] is None and not content["people_without_cars"]:
            raise _in_plain_words(error, preamble) from None
        afresh = _checked(position, content | {"cars": None, "people_without_cars": 0}, preamble)
        return _with_cars_kept(afresh, position.player.cars) if content["cars"] else afresh
    for warning in changed.warnings:
        if warning not in position.warnings:
            raise Refusal(warning.rule, preamble + warning.reason).error()
    return changed


def _with_cars_kept(afresh: Position, former: Sequence[str]) -> Position:
    """Only the cars that are new, or now in the way, are parked for their owners."""
    state, due = afresh.state, len(afresh.player.cars)
    player = state.players[SEAT]
    player.cars = ()
    for car in former:
        if car in (*player.layout.grid.borders, *player.layout.tiles) and not place_refusal(state, player, car):
            player.cars += (car,)
    while len(player.cars) > due:
        player.cars = auto_parking.cars_but_the_worst(player)
    while len(player.cars) < due and (place := auto_parking.best_place(state, player)):
        player.cars += (place,)
    missing = max(0, player.cars_due + afresh.file.abandoned_cars - len(player.cars))
    cars = {"cars": [place_name(car) for car in sorted(player.cars)], "people_without_cars": missing}
    return Position(afresh.file.model_copy(update=cars), afresh.rules)


def _clear_replaced_tiles(position: Position, content: Content) -> None:
    """What an expansion has put on a tile goes when the tile does."""
    before, after = position.player.layout.tiles, {space: slug(tile) for space, tile in content["tiles"].items()}
    gone = [space for space in before if before[space] != after.get(space)]
    for key in content.keys() - PositionFile.model_fields.keys():
        if content[key] in gone:
            del content[key]
        elif isinstance(content[key], list | tuple):
            content[key] = [item for item in content[key] if item not in gone]


def _clear_gone_hires(content: Content) -> None:
    """`hired_before` names only the ways in, and the people, that are still there."""
    doors = [*content["entrances"], *(space for space, tile in content["tiles"].items() if tile == HELIPAD)]
    waiting = Counter(name for place in (OUTSIDE, *doors) for name in content["people"].get(place, ()))
    kept = {door: list((Counter(names) & waiting).elements()) for door, names in content["hired_before"].items()}
    content["hired_before"] = {door: names for door, names in kept.items() if door in doors and names}


def _in_plain_words(error: BadInput, preamble: str) -> BadInput:
    """A complaint about a file's key, for someone who clicked and has seen no file."""
    parts = _COMPLAINT.fullmatch(str(error))
    assert parts is not None
    where = f" ({parts['place']})" if parts["place"] and parts["place"] not in parts["reason"] else ""
    reason = f"{preamble}{capitalised(parts['reason'])}{where}{'' if parts['reason'].endswith('?') else '.'}"
    return Refusal(parts["rule"], reason).error() if parts["rule"] else BadInput(reason)

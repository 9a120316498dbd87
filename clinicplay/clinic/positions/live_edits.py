"""`Game.edited` for Clinic: one player's clinic is changed in mid-game, and checked as a position is."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from clinicplay.clinic.model.grid import place_name
from clinicplay.clinic.model.people import Figure, at
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import a_tile
from clinicplay.clinic.positions import auto_parking, checks, setup
from clinicplay.clinic.positions.expansion_keys import change_keys, read_keys, written_keys
from clinicplay.clinic.positions.file import MOST_PEOPLE, Count, Names, Whole
from clinicplay.clinic.positions.words import one_by_one
from clinicplay.clinic.rules.capacity import Rooms
from clinicplay.clinic.rules.move import Moving
from clinicplay.clinic.rules.parking import Parking, RemovingCar, place_refusal
from clinicplay.clinic.rules.setup.opening import Founding
from clinicplay.core.editing import edit_event
from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.files import validated
from clinicplay.core.words import counted, listed, with_article

_CHECKS = (checks.building_faults, checks.standing_faults, checks.staying_faults, checks.crowding_faults)
_TRACKS = {"money": "${now}", "time": "{now} Time", "popularity": "{now} Popularity"}
People = Annotated[
    dict[str, Names], BeforeValidator(lambda given: given if isinstance(given, dict) else {"outside": given})
]


class Changes(BaseModel):
    money: Count | None = None
    time: Count | None = None
    popularity: Annotated[Whole, Field(ge=-9999, le=9999)] | None = None
    tiles: dict[str, str | None] = {}
    entrances: Names | None = None
    conveyors: Names | None = None
    add: People = {}
    remove: People = {}


def edit(state: ClinicState, seat: str, given: Mapping[str, object], log: list[Event]) -> None:
    keys = {key: value for key, value in given.items() if key not in Changes.model_fields}
    changes, player = validated(Changes, {key: given[key] for key in given if key not in keys}), state.players[seat]
    if keys or changes.model_fields_set - _TRACKS.keys():
        _check_the_moment(state, player, changes)
        before = state.copy()
        _remove_people(state, player, changes.remove, log)
        _rebuild(state, player, changes, log)
        _add_people(state, player, changes.add, log)
        _let_cars_follow(state, player, log)
        refuse_new_faults(before, state)
        change_keys(state, player, keys)
        _let_expansions_follow(before.players[seat], state, player)
        for key, value in keys.items():
            log.append(edit_event(seat, "{who}'s {what}: {now}.", what=key.replace("_", " "), now=_spoken(value)))
    for track, wording in _TRACKS.items():
        if (now := getattr(changes, track)) is not None:
            gain = now - getattr(player, track)
            setattr(player, track, now)
            log.append(edit_event(seat, f"{{who}} now has {wording}.", {track: gain} if gain else {}, now=now))
            if gain and track == "popularity":
                player.scored_at = max(other.scored_at for other in state.players.values()) + 1
    player.income = min(player.income, player.money)
    go_on(state, log)


def _spoken(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (listed(value) or "none") if isinstance(value, list) else str(value)


def forget_what_was_worked_out(state: ClinicState) -> None:
    state.agenda = [replace(step, rooms=Rooms()) if isinstance(step, Moving) else step for step in state.agenda]


def go_on(state: ClinicState, log: list[Event]) -> None:
    """The decision at hand may have nothing left to decide."""
    forget_what_was_worked_out(state)
    state.log = log
    state.run_on()
    if state.to_move and not state.legal_moves():
        raise BadInput(f"After that, there would be no way to {state.prompt().task}.")


def refuse_new_faults(before: ClinicState, after: ClinicState) -> None:
    """People in mid-Move may be out of place already, and an old position may break a rule."""
    for check in _CHECKS:
        for seat, player in after.players.items():
            known = set(check(before, before.players[seat]))
            for fault in check(after, player):
                if fault not in known:
                    raise BadInput(str(fault))


def _check_the_moment(state: ClinicState, player: Player, changes: Changes) -> None:
    is_founding = any(isinstance(step, Founding) and step.seat == player.seat for step in state.agenda)
    if is_founding or not player.layout.tiles:
        raise BadInput("This clinic has yet to be founded (SET-13). Play on first, as with next_phase().")
    if changes.remove and (isinstance(state.step, Parking | RemovingCar) or state.phase == "Admin"):
        raise BadInput(f"People are coming or going just now: {state.prompt().task} before anyone is removed.")


def _rebuild(state: ClinicState, player: Player, changes: Changes, log: list[Event]) -> None:
    layout, tiles = player.layout, dict(player.layout.tiles)
    for space, typed in setup.by_space(player, changes.tiles).items():
        tiles.pop(space, None)
        tiles |= {space: setup.tile_named(state, typed, space)} if typed else {}
        what = a_tile(tiles[space]) if typed else "nothing"
        log.append(edit_event(player.seat, "{who} now has {what} on {space}.", what=what, space=space))
    layout = replace(layout, tiles=tiles)
    layout = replace(layout, fittings=tuple(each for each in layout.fittings if each[1] in layout.modules))
    if changes.entrances is not None:
        layout = replace(layout, entrances=setup.entrances_named(player, changes.entrances))
        sides = listed(map(place_name, layout.entrances))
        log.append(edit_event(player.seat, "{who}'s entrances are now {sides}.", sides=sides))
    if changes.conveyors is not None:
        layout = replace(layout, conveyors=setup.stops_named(player, changes.conveyors))
        stops = listed(layout.conveyors) or "none"
        log.append(edit_event(player.seat, "{who}'s conveyor stops are now {stops}.", stops=stops))
    if not (layout.hubs and layout.entrances):
        raise BadInput("To be played on, a clinic needs a hub and an entrance, as all start with (SET-13).")
    player.layout = layout


def _named(state: ClinicState, player: Player, typed: Mapping[str, list[str]], key: str) -> list[Figure]:
    return setup.people_named(state, player, {place: one_by_one(names) for place, names in typed.items()}, key)


def _remove_people(state: ClinicState, player: Player, typed: Mapping[str, list[str]], log: list[Event]) -> None:
    for wanted in _named(state, player, typed, "remove"):
        there = [
            f for f in player.people_in(wanted.place) if f.name == wanted.name and wanted.service in ("", f.service)
        ]
        if not there:
            raise BadInput(f"remove: {player.absence(wanted.name, wanted.place, 'MOVE-1').reason}")
        player.people.remove(there[-1])
        for _ in range(wanted.role.cars if there[-1].has_car else 0):
            player.cars = auto_parking.cars_but_the_worst(player)
        log.append(edit_event(player.seat, "{who} loses the {name} {at}.", name=wanted.title, at=at(wanted.place)))


def _add_people(state: ClinicState, player: Player, typed: Mapping[str, list[str]], log: list[Event]) -> None:
    for figure in _named(state, player, typed, "add"):
        player.people.append(figure)
        player.cars += ("",) * figure.role.cars
        name = with_article(figure.title)
        log.append(edit_event(player.seat, "{who} gains {name} {at}.", name=name, at=at(figure.place)))
    if len(player.people) > MOST_PEOPLE:
        raise BadInput(f"add: a position holds {MOST_PEOPLE} people at most.")


def _let_cars_follow(state: ClinicState, player: Player, log: list[Event]) -> None:
    """Those that can stay do. The newcomers' cars, which have no place yet, and those in the way are parked afresh."""
    cars, player.cars = player.cars, ()
    for car in cars:
        if car and place_refusal(state, player, car) is None:
            player.cars += (car,)
    while len(player.cars) < len(cars) and (place := auto_parking.best_place(state, player)):
        player.cars += (place,)
    player.cars = tuple(sorted(player.cars))
    if unparked := len(cars) - len(player.cars):
        for index in [index for index, figure in enumerate(player.people) if figure.has_car][-unparked:]:
            player.people[index] = player.people[index]._replace(has_car=False)
        log.append(edit_event(player.seat, "{who} has no place for {cars}.", cars=counted(unparked, "car")))


def _let_expansions_follow(before: Player, state: ClinicState, player: Player) -> None:
    """Each reads its own keys again, as it would a position's: on trial, unless one of its figures came or went."""
    keys = written_keys(state, player)
    for expansion in state.expansions:
        is_affected = any(bool(before.every(role)) != bool(player.every(role)) for role in expansion.roles)
        reading = state if is_affected else state.copy()
        read_keys(reading, reading.players[player.seat], expansion, keys)

"""What a table knows of a person besides their name and place. It is written in brackets: `nurse (busy, no car)`."""

import re
from collections.abc import Sequence

from clinicplay.clinic.model.grid import place_name
from clinicplay.clinic.model.people import DOCTOR, LYING_DOWN, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.positions.words import word_for
from clinicplay.clinic.rules.hire import newly_hired
from clinicplay.core.files import about
from clinicplay.core.words import fold, unknown

_BUSY, _NO_CAR, _ANY_WAY, _LYING = "busy", "no car", "any way in", "lying down"
_BY, _MARKED = "in by ", "marked "
_NOTED = re.compile(r"(?P<name>[^()]*+)\((?P<notes>[^()]*+)\)\s*")


def split_notes(typed: str) -> tuple[str, list[str]]:
    """A person's name, and their notes."""
    found = _NOTED.fullmatch(typed)
    if found is None:
        return typed, []
    return found["name"].strip(), [note.strip() for note in found["notes"].split(",") if note.strip()]


def with_usual_doors(state: ClinicState, player: Player) -> list[Figure]:
    """HIRE-4: staff who wait may use the ways in that stand now. Those from the setup may use later ones too."""
    people, is_first_round = player.people[:], state.round == 1
    starting_doctor = next(iter(player.every(DOCTOR)), None)
    for index, figure in enumerate(people):
        is_from_setup = "hire" not in player.actions or figure is starting_doctor or figure.role.one_to_a_clinic
        is_waiting = figure.role.is_staff and not player.is_inside(figure)
        if is_waiting and not figure.doors and not (is_first_round and is_from_setup):
            people[index] = newly_hired(state, figure, player.layout.doors)
    return people


def with_notes(player: Player, figure: Figure, notes: Sequence[str]) -> Figure:
    with about(f"people, {place_name(figure.place)}"):
        for note in notes:
            figure = _with_note(player, figure, note)
    return figure


def _with_note(player: Player, figure: Figure, note: str) -> Figure:
    words = fold(note.replace("-", " "))
    if words == _BUSY:
        return figure._replace(busy=True)
    if words == _NO_CAR:
        return figure._replace(has_car=False)
    if words == _ANY_WAY:
        return figure._replace(doors=())
    if words == _LYING or words.startswith(_MARKED):
        return figure._replace(marks=(*figure.marks, LYING_DOWN if words == _LYING else note[len(_MARKED) :].strip()))
    if words.startswith(_BY):
        doors = words.removeprefix(_BY).split(" or ")
        return figure._replace(doors=tuple(word_for(door, "place", player.layout.grid.places) for door in doors))
    raise unknown("note", note, (_BUSY, _NO_CAR, _LYING, _ANY_WAY, f"{_BY}a1 south", f"{_MARKED}…"))


def noted_name(player: Player, figure: Figure, usual_doors: tuple[str, ...]) -> str:
    notes = [_BUSY] * figure.busy + [_NO_CAR] * (not figure.has_car)
    notes += [_LYING if mark == LYING_DOWN else _MARKED + mark for mark in figure.marks]
    if figure.doors != usual_doors:
        notes.append(_BY + " or ".join(map(place_name, figure.doors)) if figure.doors else _ANY_WAY)
    return player.name_of(figure).replace("-", " ") + (f" ({', '.join(notes)})" if notes else "")


def in_order(player: Player, places: Sequence[str]) -> list[Figure]:
    """The people as they joined the clinic, which is how their moves are listed. Any not accounted for come last."""
    waiting, people = player.people[:], []
    for place in (word_for(typed, "place", player.layout.grid.places, "order") for typed in places):
        if figure := next((figure for figure in waiting if figure.place == place), None):
            waiting.remove(figure)
            people.append(figure)
    return people + waiting

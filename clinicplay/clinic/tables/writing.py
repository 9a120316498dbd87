"""From a state to a table file's keys. What is written is read back, so that no file holds another game."""

from collections.abc import Mapping
from typing import Any

from clinicplay.clinic.model.grid import place_name
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import SPECIALS
from clinicplay.clinic.positions import checks
from clinicplay.clinic.positions.file import position_of
from clinicplay.clinic.positions.setup import people_named
from clinicplay.clinic.tables import main_board, moments, people
from clinicplay.clinic.tables.clinics import lost_staff
from clinicplay.clinic.tables.file import TableFile
from clinicplay.clinic.tables.main_board import spoken
from clinicplay.clinic.tables.pieces import written_pieces
from clinicplay.clinic.tables.setup import drawing_expansions, set_up_table
from clinicplay.clinic.tables.stocks import written_stocks
from clinicplay.core.errors import BadInput
from clinicplay.core.tables import Content, TableFault, filled
from clinicplay.core.words import listed

_CANT = "A table file can't hold this game as it stands"


def table_of(state: ClinicState, names: Mapping[str, str]) -> Content:
    """For a state that is at one of the `moments`."""
    moment, stock = moments.moment_of(state), written_stocks(state)
    assert moment is not None
    content = _main_board(state) | stock
    content["player"] = [_entry(state, player, names, stock) for player in state.players.values()]
    bare = _read_back(state, content)
    for holder, read, keys in zip(
        (state, *state.players.values()), (bare, *bare.players.values()), (content, *content["player"]), strict=True
    ):
        keys |= filled(pieces=written_pieces(holder, read))
    for begun in dict.fromkeys((False, moment.begun)):
        content = filled(**_when(state, moment.seat), begun=begun) | content
        again = _read_back(state, content)
        again.run_on()
        if not (lost := [what for what, value in _essentials(state).items() if _essentials(again)[what] != value]):
            return content
    raise BadInput(f"{_CANT}: it would come back with other {listed(lost)}. A record, from save, holds any game.")


def _when(state: ClinicState, seat: str) -> Content:
    is_first = seat == moments.deciding_order(state)[0]
    return {
        "round": state.round,
        "phase": state.phase.lower(),
        "action": state.action,
        "to_move": not is_first and seat,
    }


def _main_board(state: ClinicState) -> Content:
    is_solo, has_rivals = state.table_size == 1, len(state.seats) > 1
    specials = [tile for tile in state.stacks if tile in SPECIALS and is_solo]
    unsold = main_board.unsold(state, main_board.box_of(state), specials)
    for_sale = {spoken(tile): state.stacks.get(tile, 0) for tile, n in unsold.items() if n != state.stacks.get(tile)}
    return {
        **filled(**_when(state, state.to_move or "")),
        "expansions": [expansion.name for expansion in state.expansions],
        **filled(set_up_for=state.table_size != len(state.seats) and state.table_size, goal=state.goal),
        **({"turn_order": list(state.turn_order), "reached_first": moments.reached_first(state)} if has_rivals else {}),
        **({"specials": list(map(spoken, specials))} if is_solo else {}),
        "university": [spoken(doctor.name) if doctor else main_board.EMPTY for doctor in state.university],
        "queues": {service: list(map(spoken, queue)) for service, queue in state.queues.items()},
        "for_hire": {"nurse": state.nurses, "orderly": state.orderlies},
        "patient_bag": {spoken(piece): left for piece, left in state.patient_bag.items()},
        "doctor_bag": {spoken(piece): left for piece, left in state.doctor_bag.items()},
        **filled(
            for_sale=for_sale,
            sold=list(map(spoken, state.sold)),
            out_of_game={spoken(piece): number for piece, number in state.out_of_game.items()},
            draws=dict(state.draws),
            drawn_for=[expansion.name for expansion in drawing_expansions(state)],
        ),
    }


def _entry(state: ClinicState, player: Player, names: Mapping[str, str], stock: Content) -> Content:
    position = position_of(state, player.seat)
    spare_cars = len(player.cars) - sum(figure.role.cars for figure in player.people if figure.has_car)
    treated: dict[str, list[str]] = {}
    for patient in player.treated:
        treated.setdefault(patient.place, []).append(spoken(player.name_of(patient)))
    is_earning = player.income or state.phase == "Popularity" or player.treated
    return {
        **filled(name=names.get(player.seat)),
        **position.model_dump(include={"board", "money", "time", "popularity"}),
        "actions": list(player.actions),
        **filled(choice=player.choice, bought=list(map(spoken, player.bought)), treated=treated),
        **({"income": player.income} if is_earning else {}),
        **position.model_dump(include={"entrances", "cars", "tiles"}),
        **_people(state, player),
        **filled(
            conveyors=position.conveyors,
            mid_move=position.mid_move or any(checks.crowding_faults(state, player)),
            people_without_cars=max(0, -spare_cars),
            abandoned_cars=max(0, spare_cars),
            gone=[spoken(figure.name) for figure in lost_staff(state, player)],
        ),
        **{key: _plain(value) for key, value in position.expansion_keys.items() if key not in stock},
    }


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple | set | frozenset) else value


def _people(state: ClinicState, player: Player) -> Content:
    places = list(dict.fromkeys(figure.place for figure in player.people))
    grouped = sorted(player.people, key=lambda figure: places.index(figure.place))
    unnoted, written = player.copy(), dict[str, list[str]]()
    names = {place: [player.name_of(figure) for figure in player.people_in(place)] for place in places}
    unnoted.people = people_named(state, player, names)
    for figure, usual in zip(grouped, people.with_usual_doors(state, unnoted), strict=True):
        written.setdefault(place_name(figure.place), []).append(people.noted_name(player, figure, usual.doors))
    order = [place_name(figure.place) for figure in player.people] if grouped != player.people else []
    return {"people": written, **filled(order=order)}


def _read_back(state: ClinicState, content: Content) -> ClinicState:
    try:
        again = set_up_table(TableFile.of(content), state.rules, state.expansions, state.revision)
    except TableFault as fault:
        raise BadInput(f"{_CANT}, but a record, from save, can. {fault}") from None
    again.goal = state.goal
    return again


def _essentials(state: ClinicState) -> Content:
    """All that bears on how the game goes on, under names for a message."""
    players = state.players.values()
    return {
        "steps to come": (repr(state.agenda), state.to_move),
        "people": [player.people for player in players],
        "cars": [player.cars for player in players],
        "tracks": [(player.money, player.income, player.time, player.popularity) for player in players],
        "expansion pieces": [holder.parts for holder in (state, *players)],
        "pieces on the main board": (state.queues, state.university, state.stacks, state.nurses, state.orderlies),
        "bags": (state.patient_bag, state.doctor_bag),
    }

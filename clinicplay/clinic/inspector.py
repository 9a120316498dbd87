"""Clinic in a notebook: plain values in the words of position files, and the figures of its rounds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, ClassVar, cast

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.clinic.expansions.declarations import position_keys_of
from clinicplay.clinic.model.grid import place_name
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.options import ClinicOptions
from clinicplay.clinic.positions import live_edits
from clinicplay.clinic.positions.expansion_keys import written_keys
from clinicplay.clinic.positions.file import PositionFile, people_of
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.positions.taken import position_taken
from clinicplay.clinic.rules.choose import Choosing
from clinicplay.clinic.settings.complete import ClinicRules
from clinicplay.clinic.tables import edits
from clinicplay.clinic.tables.file import TableFile
from clinicplay.clinic.tables.moments import moment_of
from clinicplay.clinic.tables.writing import table_of
from clinicplay.core import catalogue
from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.inspector import Inspector, Row, When
from clinicplay.core.settings import RuleSet
from clinicplay.core.state import Options
from clinicplay.core.words import listed, understood


@dataclass(frozen=True)
class PlainPlayer:
    """One player's clinic and tracks, in the words of position files."""

    money: int
    time: int
    popularity: int
    income: int
    """What is left of this round's income, which alone can buy Popularity. It is part of `money`."""
    board: str
    tiles: dict[str, str]
    """Each space that is built on, with its tile: `{"b1": "treatment room"}`."""
    entrances: list[str]
    conveyors: list[str]
    people: dict[str, list[str]]
    """Each place that has people, with their names: `{"outside": ["white doctor"]}`."""
    cars: list[str]
    working_rooms: dict[str, str]
    """The treatment rooms and operating rooms that work, each with its service."""
    actions: list[str]
    """Those revealed this round."""
    choice: str | None
    """The action chosen and not yet revealed; `hidden` for a rival's."""
    pieces: dict[str, Any]
    """What the expansions add, under their position keys."""


def _spoken(word: str) -> str:
    return word.replace("-", " ")


def _plain_player(state: ClinicState, player: Player) -> PlainPlayer:
    layout = player.layout
    return PlainPlayer(
        player.money,
        player.time,
        player.popularity,
        player.income,
        layout.grid.board,
        {space: _spoken(tile) for space, tile in layout.tiles.items()},
        [place_name(side) for side in layout.entrances],
        list(layout.conveyors),
        people_of(player),
        [place_name(car) for car in player.cars],
        dict(layout.working_rooms),
        list(player.actions),
        player.choice,
        deepcopy(written_keys(state, player)),
    )


def _doctors_for_hire(state: ClinicState) -> list[tuple[str, int]]:
    prices = state.rules.university_prices(state.table_size)
    return [(doctor.title, price) for doctor, price in zip(state.university, prices, strict=True) if doctor]


def seat_in(state: ClinicState, seat: str | None) -> str:
    if seat is None and len(state.seats) > 1:
        raise BadInput(f"Say whose clinic you mean: {listed(state.seats, 'or')}.")
    return understood("seat", seat or state.seats[0], state.seats)


class ClinicInspector(Inspector[ClinicState]):
    setup_settings = ("starting_money", "starting_room_must_work", "spare_bonus_tiles", "bonus_money")
    parts: ClassVar = {
        "players": lambda state: {seat: _plain_player(state, player) for seat, player in state.players.items()},
        "turn_order": lambda state: list(state.turn_order),
        "queues": lambda state: {service: list(map(_spoken, queue)) for service, queue in state.queues.items()},
        "university": lambda state: [doctor for doctor, _ in _doctors_for_hire(state)],
        "university_prices": lambda state: [price for _, price in _doctors_for_hire(state)],
        "for_sale": lambda state: {_spoken(tile): left for tile, left in state.stacks.items()},
        "for_hire": lambda state: {"nurse": state.nurses, "orderly": state.orderlies},
    }
    editable = tuple(live_edits.Changes.model_fields)

    def editable_in(self, state: ClinicState) -> tuple[str, ...]:
        of_expansions = (key for expansion in state.expansions for key in position_keys_of(expansion))
        return tuple(dict.fromkeys((*self.editable, *of_expansions, *edits.PLAYER_KEYS, *edits.board_keys(state))))

    def edit(self, state: ClinicState, seat: str | None, changes: Mapping[str, Any], log: list[Event]) -> None:
        board = {key: value for key, value in changes.items() if key in edits.board_keys(state)}
        so_far = {key: value for key, value in changes.items() if key in edits.PLAYER_KEYS}
        if own := {key: value for key, value in changes.items() if key not in board | so_far}:
            live_edits.edit(state, seat_in(state, seat), own, log)
        if board:
            edits.edit_board(state, board, log)
        if so_far:
            edits.edit_round_so_far(state, seat_in(state, seat), so_far, log)

    def change_rules(self, state: ClinicState, rules: RuleSet) -> None:
        assert isinstance(rules, ClinicRules)
        if state.round > rules.rounds:
            raise BadInput(f"This game is in round {state.round}, so it can't have only {rules.rounds}.")
        before, state.rules = state.copy(), rules
        live_edits.refuse_new_faults(before, state)
        live_edits.forget_what_was_worked_out(state)

    def when(self, event: Event, before: When, after_the_move: When) -> When:
        if "phase" not in event.facts:
            return before
        return When(event.facts.get("round", before.round), event.facts["phase"])

    def round_rows(self, state: ClinicState, events: Sequence[tuple[str, Event]]) -> dict[str, Row]:
        return {
            seat: _round_row(player, [(phase, event) for phase, event in events if event.seat == seat])
            for seat, player in state.players.items()
        }

    def first_player(self, state: ClinicState) -> str:
        return state.turn_order[0]

    def deciders(self, state: ClinicState) -> tuple[str, ...]:
        choosing = takewhile(lambda step: isinstance(step, Choosing), reversed(state.agenda))
        return tuple(cast(Choosing, step).seat for step in choosing) or super().deciders(state)

    def with_first(self, state: ClinicState, decider: str) -> ClinicState:
        twin = state.copy()
        twin.then(twin.agenda.pop(-1 - self.deciders(state).index(decider)))
        twin.to_move = decider
        return twin

    def position(self, state: ClinicState, seat: str | None) -> Position:
        return position_taken(state, seat_in(state, seat))

    def table_moment(self, state: ClinicState, names: Mapping[str, str]) -> str | None:
        moment = moment_of(state)
        return moment.title(state, names) if moment else None

    def table(self, state: ClinicState, options: Options, names: Mapping[str, str]) -> dict[str, Any]:
        return table_of(state, names)

    def table_options(self, text: str) -> dict[str, Any]:
        keys, _, players = TableFile.parse(text)
        boards = [each.position.board for each in players]
        board = boards if len(set(boards)) > 1 else boards[0]
        return {"players": len(players), "expansions": keys.expansions, "board": board, "goal": keys.goal}

    def table_names(self, text: str) -> dict[str, str]:
        return TableFile.parse(text).names

    def why_idle(self, setting: str, options: Options) -> str | None:
        assert isinstance(options, ClinicOptions)
        if setting == "starting_money" and options.position and PositionFile.parse(options.position).money is not None:
            return "The position says how much money there is, so starting_money is not used."
        if setting in self.setup_settings[1:] and options.table:
            return "It shapes only the setup, and a table file comes after that."
        owners = [each for each in EXPANSIONS.values() if setting in each.settings.model_fields]
        if owners and owners[0].name not in options.expansions:
            return f"It is a setting of {owners[0].title}, which is not in play."
        return None


def _round_row(player: Player, events: Sequence[tuple[str, Event]]) -> Row:
    gains = Counter[tuple[str, str]]()
    for phase, event in events:
        if event.rule != catalogue.EDIT.id:
            gains.update({(phase, what): amount for what, amount in event.changes.items()})
    people = Counter(figure.role.counts_as for figure in player.people)
    return {
        "money": player.money,
        "time": player.time,
        "popularity": player.popularity,
        "income": gains["Patient Care", "money"],
        "treated": sum(
            phase == "Patient Care" and {"patient", "team"} <= event.facts.keys() for phase, event in events
        ),
        "spent": -gains["Actions", "money"],
        "expenses": -gains["Expenses", "money"],
        "final_scoring": gains["Final scoring", "popularity"],
        **{sort: people[sort] for sort in ("doctors", "nurses", "orderlies", "patients")},
        "modules": len(player.layout.modules),
        "working_rooms": len(player.layout.working_rooms),
    }

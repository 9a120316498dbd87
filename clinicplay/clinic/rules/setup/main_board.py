"""Setting up the main board (SET-1 to SET-12)."""

from collections.abc import Mapping
from dataclasses import dataclass

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.people import DOCTOR, PATIENT
from clinicplay.clinic.model.revisable import revisable
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Do, Draw
from clinicplay.clinic.model.tiles import HUB_OF, SPECIALS, SUPPLY_ROOM, TREATMENT_ROOM, tile_title
from clinicplay.clinic.rules.admin import offer_nurses
from clinicplay.clinic.rules.admit import DrawPatient
from clinicplay.clinic.rules.hire import fill_university
from clinicplay.core.seats import Seats, seat_title
from clinicplay.core.state import Prompt

_PLACES = "first", "second", "third"


def set_out(state: ClinicState) -> None:
    """Everything that takes no draw. The starting rooms are still in their stacks."""
    rules, players = state.rules, state.table_size
    state.stacks = {
        **{HUB_OF[service]: rules.hubs_per_service for service in state.services},
        HUB_OF["psychiatry"]: rules.psychiatry_hubs_for_sale[players - 1],
        TREATMENT_ROOM: rules.treatment_rooms,
        SUPPLY_ROOM: rules.supply_rooms[players - 1],
        **dict.fromkeys(SPECIALS if players > 1 else (), rules.specials[players - 1]),
        **{name: component.stock(rules, players) for name, component in state.expansions.components.items()},
    }
    state.orderlies = rules.orderlies[players - 1]
    state.doctor_bag = dict(zip(DOCTOR.names[1:], rules.doctor_bag(players), strict=True))
    state.patient_bag = dict(zip(PATIENT.names[1:], rules.patient_bag(players), strict=True))
    state.announce("SET-1", None, "The services in play are {services}.", services=[s.title() for s in state.services])
    offer_nurses(state, "SET-6")
    set_out_expansions(state)


@revisable
def never_for_sale(state: ClinicState) -> list[str]:
    """SET-2: the starting hub comes out of no stack."""
    return [HUB_OF["psychiatry"]]


def set_out_expansions(state: ClinicState) -> None:
    for expansion in state.expansions:
        if expansion not in state.expansions.using[Expansion.read_position]:
            for player in state.players.values():
                expansion.read_position(state, player, expansion.position_keys())
        expansion.set_out(state)


def first_draws(state: ClinicState) -> None:
    rules = state.rules
    state.then(
        *[DrawSeat(place) for place in range(len(state.seats) - 1)],
        *[DrawSpecial()] * (rules.solo_special_types if state.table_size == 1 else 0),
        *[DrawPatient(service, "SET-10") for service in state.services for _ in range(rules.starting_patients)],
        Do(fill_university, "SET-11"),
        *state.hooks(Expansion.first_draws),
    )


@dataclass(slots=True)
class DrawSeat(Draw):
    source = "turn order"
    place: int

    def bag(self, state: ClinicState) -> Mapping[str, int]:
        return dict.fromkeys(state.turn_order[self.place :], 1)

    def take(self, state: ClinicState, piece: str) -> None:
        placed, waiting = state.turn_order[: self.place], state.turn_order[self.place :]
        state.turn_order = (*placed, piece, *(seat for seat in waiting if seat != piece))
        if len(waiting) == 2:
            state.announce("SET-12", None, "The turn order is {order}.", order=Seats(state.turn_order))

    def prompt(self, state: ClinicState) -> Prompt:
        return Prompt("SET-12", f"draw who goes {_PLACES[self.place]}")

    def describe(self, state: ClinicState, piece: str) -> str:
        return f"{seat_title(piece)} goes {_PLACES[self.place]}"


@dataclass(slots=True)
class DrawSpecial(Draw):
    source = "specials"

    def bag(self, state: ClinicState) -> Mapping[str, int]:
        return {special: 1 for special in SPECIALS if special not in state.stacks}

    def take(self, state: ClinicState, piece: str) -> None:
        state.stacks = {**state.stacks, piece: state.rules.specials[0]}
        state.announce("SET-4", None, "One of this solo game's specials is the {tile}.", tile=tile_title(piece))

    def prompt(self, state: ClinicState) -> Prompt:
        return Prompt("SET-4", "draw a type of special for the solo game")

    def describe(self, state: ClinicState, piece: str) -> str:
        return f"Draw: {tile_title(piece)}"

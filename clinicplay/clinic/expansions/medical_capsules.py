"""Medical Capsules, with as much of the Pharmacy as makes them playable. That part rests on reviews."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, cast

from pydantic import Field

from clinicplay.clinic.model.people import level_of
from clinicplay.clinic.model.revisable import revisable
from clinicplay.clinic.model.state import added
from clinicplay.clinic.model.steps import Words
from clinicplay.clinic.settings.base import Few, Four
from clinicplay.clinic.toolkit import (
    COLOURS,
    PATIENT,
    Care,
    Caring,
    ClinicState,
    Colours,
    Draw,
    Expansion,
    Hiring,
    Player,
    PositionKeys,
    Prompt,
    Refusal,
    RuleSet,
    Steps,
    Supply,
    Token,
    Treatment,
    Verb,
    fee_of,
    known,
    setting,
)
from clinicplay.core.words import with_article


class CapsuleRules(RuleSet):
    capsule_bag_1p: Four = setting((3, 2, 1, 1), "Capsule bag, 1 player", "CAP-4", parts=COLOURS)
    capsule_bag_2p: Four = setting((6, 3, 2, 2), "Capsule bag, 2 players", "CAP-4", parts=COLOURS)
    capsule_bag_3p: Four = setting((9, 5, 3, 2), "Capsule bag, 3 players", "CAP-4", parts=COLOURS)
    capsule_bag_4p: Four = setting((12, 6, 4, 3), "Capsule bag, 4 players", "CAP-4", parts=COLOURS)
    spare_capsules_on_display: Few = setting(1, "Capsules on display beyond one a player", "CAP-5", "assumed")
    capsule_prices: Four = setting((1, 2, 3, 4), "Price of a capsule", "CAP-7", parts=COLOURS)

    def capsule_bag(self, players: int) -> tuple[int, ...]:
        return (self.capsule_bag_1p, self.capsule_bag_2p, self.capsule_bag_3p, self.capsule_bag_4p)[players - 1]


class Pharmacy(NamedTuple):
    bag: dict[str, int]
    display: tuple[str, ...] = ()


class Capsules(NamedTuple):
    """The colours that a player holds."""

    colours: tuple[str, ...] = ()


class CapsuleKeys(PositionKeys):
    capsules: Colours = Field((), title="Capsules held")


def _rules(state: ClinicState) -> CapsuleRules:
    return cast(CapsuleRules, state.rules)


def _with(colours: tuple[str, ...], colour: str) -> tuple[str, ...]:
    return tuple(sorted((*colours, colour), key=COLOURS.index))


def _without(colours: tuple[str, ...], colour: str) -> tuple[str, ...]:
    index = colours.index(colour)
    return colours[:index] + colours[index + 1 :]


def _held(colour: str, state: ClinicState, player: Player) -> int:
    return player.part(Capsules).colours.count(colour)


CAPSULES = {
    colour: Supply(
        f"{colour} capsule",
        partial(_held, colour),
        Refusal("CAP-9", f"The capsule must be of the patient's colour, and you hold no {colour} one."),
    )
    for colour in COLOURS
}
_NO_DOCTOR = Refusal("CAP-8", "A nurse gives a capsule only in a room that has no doctor.")
_PAINTS = dict(zip(COLOURS, ("#ffffff", "#f2cf3d", "#ee8f2b", "#d43d35"), strict=True))


def capsule_price(state: ClinicState, colour: str) -> int:
    return _rules(state).capsule_prices[COLOURS.index(colour)]


@dataclass(slots=True)
class DrawCapsule(Draw):
    source = "capsule bag"

    def bag(self, state: ClinicState) -> Mapping[str, int]:
        return {f"{colour}-capsule": left for colour, left in state.part(Pharmacy).bag.items()}

    def take(self, state: ClinicState, piece: str) -> None:
        (bag, display), colour = state.part(Pharmacy), piece.removesuffix("-capsule")
        state.put(Pharmacy(added(bag, colour, -1), _with(display, colour)))
        mark = state.rules.mark(f"capsule_bag_{state.table_size}p", "spare_capsules_on_display")
        state.announce("CAP-5", None, "{colour} capsule goes on display.", mark=mark, colour=with_article(colour))

    def prompt(self, state: ClinicState) -> Prompt:
        return Prompt("CAP-5", "draw a capsule for the display")


class BuyCapsule(Verb):
    usage = "buy-capsule COLOUR"

    def options(self, state: ClinicState, player: Player) -> Iterable[Words]:
        return [(colour,) for colour in dict.fromkeys(state.part(Pharmacy).display)]

    def refusal(self, state: ClinicState, player: Player, colour: str) -> Refusal | None:
        if known(colour, "colour", (*COLOURS, "blue", "pink")) not in COLOURS:
            return Refusal("CAP-10", "Blue and pink capsules are never in this bag.")
        if colour not in state.part(Pharmacy).display:
            return Refusal("CAP-5", f"No {colour} capsule is on display.")
        if state.pending(Hiring).doctor_refusal(state):
            return Refusal("CAP-6", "A capsule is bought in place of a doctor, and this action has had one of them.")
        return player.money_refusal(capsule_price(state, colour), "CAP-7", state.rules.mark("capsule_prices"))

    def play(self, state: ClinicState, player: Player, colour: str) -> None:
        step, pharmacy = state.pending(Hiring), state.part(Pharmacy)
        instead = Refusal("CAP-6", "This Hire action has bought a capsule in place of its doctor.")
        state.amend_step(step.without_doctor(instead))
        state.put(pharmacy._replace(display=_without(pharmacy.display, colour)))
        player.put(Capsules(_with(player.part(Capsules).colours, colour)))
        wording = "{who} buys {colour} capsule for ${money}, in place of a doctor."
        cost, mark = capsule_price(state, colour), state.rules.mark("capsule_prices")
        state.adjust("CAP-7", player, wording, money=-cost, mark=mark, colour=with_article(colour))

    def describe(self, state: ClinicState, player: Player, colour: str) -> str:
        return f"Buy {with_article(colour)} capsule (${capsule_price(state, colour)})"


class GiveCapsule(Care):
    usage = "give-capsule ROOM PATIENT"
    label = "Give a capsule to the {patient} on {room}"

    def options(self, state: ClinicState, player: Player) -> Iterable[Words]:
        return player.rooms_with(PATIENT)

    def plan(self, state: ClinicState, player: Player, room: str, name: str) -> Treatment | Refusal:
        if isinstance(patient := self.find_patient(player, name, room, "CAP-10"), Refusal):
            return patient
        if room not in player.layout.working_treatment_rooms:
            return Refusal("CAP-8", "A capsule is given in a treatment room.")
        action, uses = "gives a capsule to the {patient} on {room}", (CAPSULES[patient.colour],)
        treatment = Treatment(
            "CAP-8", action, patient, (), fee_of(state, patient), uses=uses, without_doctor=_NO_DOCTOR
        )
        return self.with_nurses(state, player, treatment, 1, "CAP-8")

    def afterwards(self, state: ClinicState, player: Player, treatment: Treatment) -> None:
        player.put(Capsules(_without(player.part(Capsules).colours, treatment.patient.colour)))
        state.discard("capsule")
        super().afterwards(state, player, treatment)


@revisable
def discard_unsold(state: ClinicState) -> None:
    """CAP-5."""
    bag, display = state.part(Pharmacy)
    state.put(Pharmacy(bag))
    for _ in display:
        state.discard("capsule")
    if display:
        state.announce("CAP-5", None, "The capsules that nobody bought are discarded.")


class MedicalCapsules(Expansion):
    name, title = "medical-capsules", "Medical Capsules"
    summary = "With a capsule, a nurse treats a patient without a doctor."
    settings = CapsuleRules
    position_keys = CapsuleKeys
    verbs = ((Hiring, BuyCapsule()), (Caring, GiveCapsule()))

    def tokens(self, state: ClinicState, player: Player | None) -> Iterable[Token]:
        colours = player.part(Capsules).colours if player else state.part(Pharmacy).display
        return [
            Token(f"{colour} capsule", "", colours.count(colour), _PAINTS[colour]) for colour in dict.fromkeys(colours)
        ]

    def set_out(self, state: ClinicState) -> None:
        state.put(Pharmacy(dict(zip(COLOURS, _rules(state).capsule_bag(state.table_size), strict=True))))
        for player in state.players.values():
            player.put(Capsules())

    def first_draws(self, state: ClinicState) -> Steps:
        spaces = state.table_size + _rules(state).spare_capsules_on_display
        return [DrawCapsule()] * (spaces - len(state.part(Pharmacy).display))

    def before_turn_order(self, state: ClinicState) -> Steps:
        discard_unsold(state)
        return self.first_draws(state)

    def read_position(self, state: ClinicState, player: Player, keys: CapsuleKeys) -> None:
        held = [COLOURS[level - 1] for level in sorted(level_of(colour, "capsules") for colour in keys.capsules)]
        player.put(Capsules(tuple(held)))
        state.put(
            Pharmacy({colour: max(0, left - held.count(colour)) for colour, left in state.part(Pharmacy).bag.items()})
        )

    def write_position(self, state: ClinicState, player: Player) -> dict[str, Any]:
        return {"capsules": player.part(Capsules).colours}

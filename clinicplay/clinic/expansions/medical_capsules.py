"""Medical Capsules, with as much of the Pharmacy as makes them playable. That part is a reconstruction."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple, cast

from pydantic import Field

from clinicplay.clinic.model.expansion import Expansion, PositionKeys, Steps
from clinicplay.clinic.model.people import DOCTOR, PATIENT, level_of
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState, added
from clinicplay.clinic.model.steps import Draw, Verb, Words, known
from clinicplay.clinic.rules import care
from clinicplay.clinic.rules.build import money_refusal
from clinicplay.clinic.rules.care import Care, Caring, Treatment
from clinicplay.clinic.rules.hire import Hiring, doctor_limit_refusal
from clinicplay.clinic.settings.base import COLOURS, Few, Four
from clinicplay.core.moves import Refusal
from clinicplay.core.settings import RuleSet, setting
from clinicplay.core.state import Prompt
from clinicplay.core.words import with_article


class CapsuleRules(RuleSet):
    capsule_bag_1p: Four = setting((3, 2, 1, 1), "Capsule bag, 1 player", "CAP-4", parts=COLOURS)
    capsule_bag_2p: Four = setting((6, 3, 2, 2), "Capsule bag, 2 players", "CAP-4", parts=COLOURS)
    capsule_bag_3p: Four = setting((9, 5, 3, 2), "Capsule bag, 3 players", "CAP-4", parts=COLOURS)
    capsule_bag_4p: Four = setting((12, 6, 4, 3), "Capsule bag, 4 players", "CAP-4", parts=COLOURS)
    spare_capsules_on_display: Few = setting(1, "Capsules on display beyond one a player", "CAP-5")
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
    capsules: Annotated[tuple[str, ...], Field(max_length=99)] = ()


def _rules(state: ClinicState) -> CapsuleRules:
    return cast(CapsuleRules, state.rules)


def _with(colours: tuple[str, ...], colour: str) -> tuple[str, ...]:
    return tuple(sorted((*colours, colour), key=COLOURS.index))


def _without(colours: tuple[str, ...], colour: str) -> tuple[str, ...]:
    index = colours.index(colour)
    return colours[:index] + colours[index + 1 :]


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
        state.tell("CAP-5", None, "{colour} capsule goes on display.", colour=with_article(colour))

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
        if doctor_limit_refusal(state):
            return Refusal("CAP-6", "A capsule is bought in place of a doctor, and this action has had one of them.")
        return money_refusal(player, capsule_price(state, colour), "CAP-7")

    def play(self, state: ClinicState, player: Player, colour: str) -> None:
        step, pharmacy = state.pending(Hiring), state.part(Pharmacy)
        instead = Refusal("CAP-6", "This Hire action has bought a capsule in place of its doctor.")
        state.amend_step(replace(step, doctors=step.doctors + 1, instead=instead))
        state.put(pharmacy._replace(display=_without(pharmacy.display, colour)))
        player.put(Capsules(_with(player.part(Capsules).colours, colour)))
        wording = "{who} buys {colour} capsule for ${money}, in place of a doctor."
        state.tell("CAP-7", player, wording, money=-capsule_price(state, colour), colour=with_article(colour))

    def describe(self, state: ClinicState, player: Player, colour: str) -> str:
        return f"Buy {with_article(colour)} capsule (${capsule_price(state, colour)})"


class GiveCapsule(Care):
    usage = "give-capsule ROOM PATIENT"
    label = "Give a capsule to the {patient} on {room}"

    def options(self, state: ClinicState, player: Player) -> Iterable[Words]:
        return care.rooms_with(player, PATIENT) if player.part(Capsules).colours else []

    def plan(self, state: ClinicState, player: Player, room: str, name: str) -> Treatment | Refusal:
        if isinstance(patient := care.find_patient(player, name, room, "CAP-10"), Refusal):
            return patient
        if room not in player.layout.working_treatment_rooms:
            return Refusal("CAP-8", "A capsule is given in a treatment room.")
        if any(figure.role is DOCTOR for figure in player.people_in(room)):
            return Refusal("CAP-8", "A nurse gives a capsule only in a room that has no doctor.")
        if patient.colour not in player.part(Capsules).colours:
            return Refusal(
                "CAP-9", f"The capsule must be of the patient's colour, and you hold no {patient.colour} one."
            )
        treatment = Treatment(
            "CAP-8", "gives a capsule to the {patient} on {room}", patient, (), care.fee_of(state, patient)
        )
        return care.with_nurses(state, player, treatment, 1, "CAP-8")

    def afterwards(self, state: ClinicState, player: Player, treatment: Treatment) -> None:
        player.put(Capsules(_without(player.part(Capsules).colours, treatment.patient.colour)))
        state.discard("capsule")
        super().afterwards(state, player, treatment)


class MedicalCapsules(Expansion):
    name, title = "medical-capsules", "Medical Capsules"
    position_keys = CapsuleKeys
    verbs = ((Hiring, BuyCapsule()), (Caring, GiveCapsule()))

    def set_out(self, state: ClinicState) -> None:
        state.put(Pharmacy(dict(zip(COLOURS, _rules(state).capsule_bag(state.table_size), strict=True))))
        for player in state.players.values():
            player.put(Capsules())

    def first_draws(self, state: ClinicState) -> Steps:
        spaces = state.table_size + _rules(state).spare_capsules_on_display
        return [DrawCapsule()] * (spaces - len(state.part(Pharmacy).display))

    def before_turn_order(self, state: ClinicState) -> Steps:
        return self.first_draws(state)

    def read_position(self, state: ClinicState, player: Player, keys: CapsuleKeys) -> None:
        held = [COLOURS[level - 1] for level in sorted(level_of(colour, "capsules") for colour in keys.capsules)]
        player.put(Capsules(tuple(held)))
        state.put(
            Pharmacy({colour: max(0, left - held.count(colour)) for colour, left in state.part(Pharmacy).bag.items()})
        )

    def write_position(self, state: ClinicState, player: Player) -> dict[str, Any]:
        return {"capsules": player.part(Capsules).colours}

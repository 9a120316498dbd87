"""Clinic Addict: you are a patient in your own clinic, and can't win uncured."""

from collections.abc import Iterable
from itertools import permutations
from typing import Annotated, Any, Literal, NamedTuple, cast

from pydantic import Field

from clinicplay.clinic.expansions.interactions import interactions
from clinicplay.clinic.model.expansion import Expansion, PositionKeys, Steps
from clinicplay.clinic.model.people import DOCTOR, RED, WHITE, Figure, Line, Role, at, level_of
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Do, Verb, Words, known
from clinicplay.clinic.rules.admit import Admitting
from clinicplay.clinic.rules.build import Building, money_refusal
from clinicplay.clinic.rules.care import Care, Caring, Treatment, find_doctors, free, nurses_between, with_nurses
from clinicplay.clinic.rules.hire import Hiring
from clinicplay.clinic.rules.move import Moving
from clinicplay.clinic.rules.parking import arrive, leave_the_game
from clinicplay.clinic.rules.routes import Route, quickest_route
from clinicplay.clinic.settings.base import COLOURS, Amount
from clinicplay.core.errors import BadInput
from clinicplay.core.moves import Refusal
from clinicplay.core.settings import RuleSet, setting
from clinicplay.core.words import counted, fold, listed, unknown

UNBOUGHT, CARRIED = "unbought", "carried"


class AddictRules(RuleSet):
    # fmt: off
    pink_capsule_price: Amount = setting(5, "Price of the pink capsule, for each round", "ADD-7")
    pink_capsule_bought: Literal["when-admitting", "any-time"] = setting(
        "when-admitting", "When the pink capsule can be bought", "ADD-A1",
        choices={"when-admitting": "In an Admit Patients action", "any-time": "In any action, or in Move"},
    )
    addict_bonus: Amount = setting(5, "Bonus for a treatment in the Addict's module", "ADD-12")
    addict_bonus_paid: Literal["each-treatment", "once-a-round"] = setting(
        "each-treatment", "How often the Addict's bonus is paid", "ADD-A2",
        choices={"each-treatment": "For each treatment in his module", "once-a-round": "Once a round"},
    )
    # fmt: on


class Addiction(NamedTuple):
    cubes: tuple[int, ...] = (WHITE,)
    """Their levels, from the bottom. There are none once he is cured."""
    capsule: str = UNBOUGHT
    """`UNBOUGHT`, the space of the hub where it lies, or `CARRIED`."""
    last_bonus: int = 0
    """The last round in which his bonus was paid."""

    @property
    def title(self) -> str:
        return listed(COLOURS[level - 1] for level in self.cubes)


class AddictKeys(PositionKeys):
    addiction: Annotated[tuple[str, ...], Field(min_length=1, max_length=4)] = ("white",)
    pink_capsule: str = UNBOUGHT


def _rules(state: ClinicState) -> AddictRules:
    return cast(AddictRules, state.rules)


class Addict(Role):
    name, title = "addict", "Addict"
    is_patient = one_to_a_clinic = True
    own_care = Refusal("ADD-15", "The Addict is cured only with his pink capsule, and a doctor for each cube.")

    def staying_refusal(self, state: ClinicState, player: Player, figure: Figure, place: str) -> Refusal | None:
        if place in player.layout.modules or place not in player.layout.walkable:
            return None
        return Refusal("FIG-2", f"The Addict ends Move in a module or on his entrance, not {at(place)}.")

    def routes(self, state: ClinicState, player: Player, figure: Figure, end: str) -> list[Route]:
        """Of equally quick routes, he takes one that fetches his capsule."""
        route, hub = quickest_route(state, player, figure, end), player.part(Addiction).capsule
        if hub in player.layout.hubs and hub not in route.path:
            there = quickest_route(state, player, figure, hub)
            onward = quickest_route(state, player, figure._replace(place=hub), end)
            if there.time + onward.time == route.time:
                return [route._replace(path=there.path + onward.path[1:])]
        return [route]

    def has_walked(self, state: ClinicState, player: Player, route: Route) -> None:
        _pick_up(state, player, route.path)

    def is_company(self, state: ClinicState) -> bool:
        return interactions(state).addict_spoils_privacy


ADDICT = Addict()


def _pick_up(state: ClinicState, player: Player, places: Iterable[str]) -> None:
    """ADD-11, ADD-A7: passing through the hub is enough."""
    addiction = player.part(Addiction)
    if addiction.capsule in places:
        player.put(addiction._replace(capsule=CARRIED))
        state.tell("ADD-11", player, "{who}'s Addict picks up the pink capsule on {hub}.", hub=addiction.capsule)


def pink_capsule_price(state: ClinicState) -> int:
    return _rules(state).pink_capsule_price * state.round


class BuyPinkCapsule(Verb):
    usage = "buy-pink-capsule HUB"

    def options(self, state: ClinicState, player: Player) -> Iterable[Words]:
        return [(hub,) for hub in player.layout.hubs] if player.part(Addiction).capsule == UNBOUGHT else []

    def refusal(self, state: ClinicState, player: Player, hub: str) -> Refusal | None:
        known(hub, "space", player.layout.grid.spaces)
        if _rules(state).pink_capsule_bought == "when-admitting" and not isinstance(state.step, Admitting):
            return Refusal("ADD-A1", "The pink capsule is bought during an Admit Patients action.")
        if player.part(Addiction).capsule != UNBOUGHT:
            return Refusal("ADD-2", "You have one pink capsule, and have already bought it.")
        if hub not in player.layout.hubs:
            return Refusal("ADD-8", "The pink capsule goes in one of your service hubs.")
        return money_refusal(player, pink_capsule_price(state), "ADD-7")

    def play(self, state: ClinicState, player: Player, hub: str) -> None:
        player.put(player.part(Addiction)._replace(capsule=hub))
        wording = "{who} buys the pink capsule for ${money}, and puts it in the hub on {hub}."
        state.tell("ADD-7", player, wording, money=-pink_capsule_price(state), hub=hub)
        _pick_up(state, player, [addict.place for addict in player.every(ADDICT)])

    def describe(self, state: ClinicState, player: Player, hub: str) -> str:
        return f"Buy the pink capsule for the hub on {hub} (${pink_capsule_price(state)})"


class CureAddict(Care):
    """The doctors are named in the order of his cubes, from the bottom."""

    usage = "cure-addict DOCTOR [DOCTOR...]"
    label = "Cure the {patient} on {room}"

    def options(self, state: ClinicState, player: Player) -> Iterable[Words]:
        addiction = player.part(Addiction)
        if addiction.capsule != CARRIED or not addiction.cubes:
            return []
        doctors = [doctor.name for doctor in free(player, DOCTOR, player.every(ADDICT)[0].place)]
        # Look-alikes beyond one for each cube add no new team.
        doctors = [name for i, name in enumerate(doctors) if doctors[:i].count(name) < len(addiction.cubes)]
        return dict.fromkeys(permutations(doctors, len(addiction.cubes)))

    def plan(self, state: ClinicState, player: Player, *names: str) -> Treatment | Refusal:
        addiction = player.part(Addiction)
        if not addiction.cubes:
            return Refusal("ADD-17", "Your Addict is already cured.")
        (addict,) = player.every(ADDICT)
        if addict.place not in player.layout.working_treatment_rooms:
            return Refusal("ADD-14", "The Addict is cured in a treatment room that works.")
        if sum(figure.role.is_patient for figure in player.people_in(addict.place)) > 1:
            return Refusal("ADD-14", "The Addict is cured only when no other patient is in the room.")
        if addiction.capsule != CARRIED:
            return Refusal("ADD-16", "The Addict needs his pink capsule: buy it, and have him fetch it from its hub.")
        if len(names) != len(addiction.cubes):
            return Refusal("ADD-15", f"His cure takes {counted(len(addiction.cubes), 'doctor')}, one for each cube.")
        if isinstance(doctors := find_doctors(player, names, addict.place), Refusal):
            return doctors
        needed = sum(nurses_between(state, d.level, cube) for d, cube in zip(doctors, addiction.cubes, strict=True))
        action = "cures the {patient} on {room}"
        treatment = Treatment("ADD-17", action, addict, tuple(doctors), 0, room_bonuses=False, other_bonuses=False)
        return with_nurses(state, player, treatment, needed, "ADD-15")

    def afterwards(self, state: ClinicState, player: Player, treatment: Treatment) -> None:
        player.put(player.part(Addiction)._replace(cubes=()))
        state.tell("ADD-18", player, "The cure pays nothing, but {who} can now win.")
        leave_the_game(state, player, treatment.patient)


_BUY = BuyPinkCapsule()


class ClinicAddict(Expansion):
    name, title = "clinic-addict", "Clinic Addict"
    position_keys = AddictKeys
    roles = (ADDICT,)
    verbs = ((Admitting, _BUY), (Building, _BUY), (Hiring, _BUY), (Moving, _BUY), (Caring, CureAddict()))

    def set_out(self, state: ClinicState) -> None:
        for player in state.players.values():
            player.put(Addiction())

    def clinic_opened(self, state: ClinicState, player: Player) -> Steps:
        state.tell("ADD-4", player, "{who}'s Addict waits on the entrance, with a white cube.")
        return [Do(arrive, player.seat, Figure(ADDICT, player.layout.entrances[0]))]

    def read_position(self, state: ClinicState, player: Player, keys: AddictKeys) -> None:
        cubes = tuple(sorted((level_of(colour, "addiction") for colour in keys.addiction), reverse=True))
        if any(cube != RED for cube in cubes[:-1]):
            raise BadInput("addiction: a cube is stacked only on a red one (ADD-20).")
        places = [UNBOUGHT, CARRIED, *player.layout.hubs]
        if (capsule := fold(keys.pink_capsule).replace(" ", "")) not in places:
            raise unknown("hub or state", keys.pink_capsule, places, "pink_capsule")
        # With no Addict among the people, he has been cured.
        player.put(Addiction(cubes, capsule) if player.every(ADDICT) else Addiction((), CARRIED))
        _pick_up(state, player, [addict.place for addict in player.every(ADDICT)])

    def write_position(self, state: ClinicState, player: Player) -> dict[str, Any]:
        cubes, capsule, _ = player.part(Addiction)
        return {"addiction": [COLOURS[level - 1] for level in cubes], "pink_capsule": capsule} if cubes else {}

    def treatment_bonuses(self, state: ClinicState, player: Player, treatment: Treatment) -> list[Line]:
        rules = _rules(state)
        if rules.addict_bonus_paid == "once-a-round" and player.part(Addiction).last_bonus == state.round:
            return []
        is_watching = any(addict.place == treatment.room for addict in player.every(ADDICT))
        return [Line("ADD-12", "the Addict, who watches", rules.addict_bonus)] * is_watching

    def treated(self, state: ClinicState, player: Player, treatment: Treatment) -> None:
        if treatment.other_bonuses and self.treatment_bonuses(state, player, treatment):
            player.put(player.part(Addiction)._replace(last_bonus=state.round))

    def patients_worsened(self, state: ClinicState, player: Player) -> Steps:
        addiction = player.part(Addiction)
        if cubes := addiction.cubes:
            stacks = cubes[-1] == RED
            player.put(worse := addiction._replace(cubes=(*cubes, WHITE) if stacks else (*cubes[:-1], cubes[-1] + 1)))
            state.tell("ADD-20" if stacks else "ADD-19", player, "{who}'s addiction worsens to {now}.", now=worse.title)
        return ()

    def winning_refusal(self, state: ClinicState, player: Player) -> Refusal | None:
        return Refusal("ADD-21", "the Addict is not cured.") if player.part(Addiction).cubes else None

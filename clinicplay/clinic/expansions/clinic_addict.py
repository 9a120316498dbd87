"""Clinic Addict: you are a patient in your own clinic, and can't win uncured."""

from collections.abc import Iterable
from itertools import permutations
from typing import Annotated, Any, Literal, NamedTuple, cast

from pydantic import Field

from clinicplay.clinic.model.people import RED, WHITE, at, level_of
from clinicplay.clinic.model.revisable import revisable
from clinicplay.clinic.model.steps import Words
from clinicplay.clinic.toolkit import (
    COLOURS,
    Admitting,
    Amount,
    BadInput,
    Building,
    Care,
    Caring,
    ClinicState,
    Colours,
    Do,
    Expansion,
    Figure,
    Hiring,
    Line,
    Moving,
    Player,
    PositionKeys,
    Refusal,
    Role,
    Route,
    RuleSet,
    Steps,
    Supply,
    Token,
    Treatment,
    Verb,
    arrive,
    known,
    leave,
    quickest_route,
    setting,
    way_refusal,
)
from clinicplay.core.words import counted, fold, listed, unknown

UNBOUGHT, CARRIED, LOST = "unbought", "carried", "lost"
_MASSAGE = "PHY-13"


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
    massage_earns_addict_bonus: bool = setting(False, "A massage in the Addict's room earns his bonus", "INT-1")
    addict_spoils_privacy: bool = setting(True, "The Addict spoils a Lively Elder's privacy", "INT-3")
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
    addiction: Annotated[Colours, Field(min_length=1, max_length=4)] = Field(("white",), title="The Addict's cubes")
    pink_capsule: str = Field(UNBOUGHT, title="Pink capsule", description="unbought, carried, or its hub")


def _rules(state: ClinicState) -> AddictRules:
    return cast(AddictRules, state.rules)


class Addict(Role):
    name, title = "addict", "Addict"
    colour, sign = "#e377a8", "A"
    is_patient = one_to_a_clinic = True
    company_ruling = "INT-3"
    own_care = Refusal("ADD-15", "The Addict is cured only with his pink capsule, and a doctor for each cube.")

    def staying_refusal(self, state: ClinicState, player: Player, figure: Figure, place: str) -> Refusal | None:
        if place in player.layout.modules or not (must_come_in(state) or place in player.layout.walkable):
            return None
        refusal = Refusal("FIG-2", f"The Addict must be in a module when Move ends, not {at(place)}.")
        return refusal.under("ADD-A8" * (place not in player.layout.walkable))

    def keeps_its_entrance(self, state: ClinicState) -> bool:
        return must_come_in(state)

    def own_routes(self, state: ClinicState, player: Player, figure: Figure, end: str) -> list[Route]:
        """Of equally quick routes, he takes one that fetches his capsule."""
        route, hub = quickest_route(state, player, figure, end), player.part(Addiction).capsule
        if hub in player.layout.hubs and hub not in route.path and not way_refusal(state, player, figure, hub):
            there = quickest_route(state, player, figure, hub)
            onward = quickest_route(state, player, figure._replace(place=hub), end)
            if there.time + onward.time == route.time:
                return [route._replace(path=there.path + onward.path[1:])]
        return [route]

    def score(self, state: ClinicState, player: Player, figure: Figure) -> tuple[str, int]:
        return "FIG-6", 0

    def is_company(self, state: ClinicState) -> bool:
        return _rules(state).addict_spoils_privacy


@revisable
def must_come_in(state: ClinicState) -> bool:
    """ADD-A8: in round 1, by the entrance that he starts on."""
    return True


ADDICT = Addict()
PINK_CAPSULE = Supply(
    "pink capsule",
    lambda state, player: int(player.part(Addiction).capsule == CARRIED and bool(player.part(Addiction).cubes)),
    Refusal("ADD-16", "The Addict needs his pink capsule: buy it, and have him fetch it from its hub."),
)
_PRIVACY = Refusal("ADD-14", "The Addict is cured only when no other patient is in the room.")


def _pick_up(state: ClinicState, player: Player, places: Iterable[str]) -> None:
    """ADD-11, ADD-A7: passing through the hub is enough."""
    addiction = player.part(Addiction)
    if addiction.capsule in places:
        player.put(addiction._replace(capsule=CARRIED))
        is_passing = all(addict.place != addiction.capsule for addict in player.every(ADDICT))
        wording = "{who}'s Addict picks up the pink capsule on {hub}."
        state.announce("ADD-11", player, wording, under="ADD-A7" * is_passing, hub=addiction.capsule)


def pink_capsule_price(state: ClinicState) -> int:
    return _rules(state).pink_capsule_price * state.round


class BuyPinkCapsule(Verb):
    usage = "buy-pink-capsule HUB"

    def options(self, state: ClinicState, player: Player) -> Iterable[Words]:
        is_wanted = player.part(Addiction).capsule == UNBOUGHT and self._is_on_sale(state)
        return [(hub,) for hub in player.layout.hubs] if is_wanted else []

    def _is_on_sale(self, state: ClinicState) -> bool:
        return _rules(state).pink_capsule_bought == "any-time" or isinstance(state.step, Admitting)

    def refusal(self, state: ClinicState, player: Player, hub: str) -> Refusal | None:
        known(hub, "space", player.layout.grid.spaces)
        if not self._is_on_sale(state):
            return Refusal("ADD-A1", "The pink capsule is bought during an Admit Patients action.")
        if player.part(Addiction).capsule != UNBOUGHT:
            return Refusal("ADD-2", "You have one pink capsule, and have already bought it.")
        if hub not in player.layout.hubs:
            return Refusal("ADD-8", "The pink capsule goes in one of your service hubs.")
        return player.money_refusal(pink_capsule_price(state), "ADD-7")

    def play(self, state: ClinicState, player: Player, hub: str) -> None:
        player.put(player.part(Addiction)._replace(capsule=hub))
        wording = "{who} buys the pink capsule for ${money}, and puts it in the hub on {hub}."
        state.adjust(
            "ADD-7",
            player,
            wording,
            money=-pink_capsule_price(state),
            under="ADD-A1" * (not isinstance(state.step, Admitting)),
            hub=hub,
        )
        _pick_up(state, player, [addict.place for addict in player.every(ADDICT)])

    def describe(self, state: ClinicState, player: Player, hub: str) -> str:
        return f"Buy the pink capsule for the hub on {hub} (${pink_capsule_price(state)})"


class CureAddict(Care):
    """The doctors are named in the order of his cubes, from the bottom."""

    usage = "cure-addict DOCTOR [DOCTOR...]"
    label = "Cure the {patient} on {room}"

    def options(self, state: ClinicState, player: Player) -> Iterable[Words]:
        addiction = player.part(Addiction)
        if not addiction.cubes:
            return []
        company = [other for addict in player.every(ADDICT) for other in player.people_in(addict.place)]
        doctors = [other.name for other in company if other.role.counts_as == "doctors" and not other.busy]
        # Look-alikes beyond one for each cube add no new team.
        doctors = [name for i, name in enumerate(doctors) if doctors[:i].count(name) < len(addiction.cubes)]
        return dict.fromkeys(permutations(doctors, len(addiction.cubes)))

    def plan(self, state: ClinicState, player: Player, *names: str) -> Treatment | Refusal:
        addiction = player.part(Addiction)
        if not addiction.cubes:
            return Refusal("ADD-17", "Your Addict is already cured.")
        if not player.every(ADDICT):
            return Refusal("ADD-14", "Your Addict is no longer in the clinic.")
        (addict,) = player.every(ADDICT)
        if addict.place not in player.layout.working_treatment_rooms:
            refusal = Refusal("ADD-14", "The Addict is cured in a treatment room that works.")
            return refusal.under("ADD-A4" * (addict.place in player.layout.working_rooms))
        if len(names) != len(addiction.cubes):
            return Refusal("ADD-15", f"His cure takes {counted(len(addiction.cubes), 'doctor')}, one for each cube.")
        if isinstance(doctors := self.find_doctors(player, names, addict.place), Refusal):
            return doctors
        needed = sum(d.role.nurses_for(state, d, cube) for d, cube in zip(doctors, addiction.cubes, strict=True))
        treatment = Treatment(
            "ADD-17",
            "cures the {patient} on {room}",
            addict,
            tuple(doctors),
            fee=0,
            room_bonuses=False,
            other_bonuses=False,
            uses=(PINK_CAPSULE,),
            privacy=_PRIVACY,
            ruling="ADD-A5" if addict.place in player.treated_in else "ADD-A6" * (len(doctors) > 1),
        )
        return self.with_nurses(state, player, treatment, needed, "ADD-15")

    def afterwards(self, state: ClinicState, player: Player, treatment: Treatment) -> None:
        player.put(player.part(Addiction)._replace(cubes=()))
        state.announce("ADD-18", player, "The cure pays nothing, but {who} can now win.")
        leave(state, player, treatment.patient)


_BUY = BuyPinkCapsule()


class ClinicAddict(Expansion):
    name, title = "clinic-addict", "Clinic Addict"
    summary = "You are a patient in your own clinic, and can't win uncured."
    settings = AddictRules
    position_keys = AddictKeys
    roles = (ADDICT,)
    verbs = ((Admitting, _BUY), (Building, _BUY), (Hiring, _BUY), (Moving, _BUY), (Caring, CureAddict()))

    def tokens(self, state: ClinicState, player: Player | None) -> Iterable[Token]:
        if player is None or not (addiction := player.part(Addiction)).cubes:
            return
        yield Token(f"addiction: {addiction.title}", colour=ADDICT.colour, sign=ADDICT.sign)
        if addiction.capsule != UNBOUGHT:
            yield Token(PINK_CAPSULE.name, "" if addiction.capsule == CARRIED else addiction.capsule, colour="#f4a6c8")

    def set_out(self, state: ClinicState) -> None:
        for player in state.players.values():
            player.put(Addiction())

    def clinic_opened(self, state: ClinicState, player: Player) -> Steps:
        state.announce("ADD-4", player, "{who}'s Addict waits on the entrance, with a white cube.")
        return [Do(arrive, player.seat, Figure(ADDICT, player.layout.entrances[0]))]

    def read_position(self, state: ClinicState, player: Player, keys: AddictKeys) -> None:
        cubes = tuple(sorted((level_of(colour, "addiction") for colour in keys.addiction), reverse=True))
        if any(cube != RED for cube in cubes[:-1]):
            raise BadInput("addiction: a cube is stacked only on a red one (ADD-20).")
        places = [UNBOUGHT, CARRIED, *player.layout.hubs, *([] if player.every(ADDICT) else [LOST])]
        if (capsule := fold(keys.pink_capsule).replace(" ", "")) not in places:
            raise unknown("hub or state", keys.pink_capsule, places, "pink_capsule")
        # With no Addict among the people, he has been cured, unless he died and the capsule is lost.
        player.put(Addiction(cubes, capsule) if player.every(ADDICT) or capsule == LOST else Addiction((), CARRIED))
        _pick_up(state, player, [addict.place for addict in player.every(ADDICT)])

    def write_position(self, state: ClinicState, player: Player) -> dict[str, Any]:
        cubes, capsule, _ = player.part(Addiction)
        capsule = LOST if state.round and not player.every(ADDICT) else capsule
        return {"addiction": [COLOURS[level - 1] for level in cubes], "pink_capsule": capsule} if cubes else {}

    def route_ruling(self, state: ClinicState, player: Player, figure: Figure, route: Route) -> str:
        """Any other patient would stay in its room (MOVE-12), and could choose its way in (MOVE-4)."""
        if figure.role is not ADDICT or figure.moves:
            return ""
        has_choice = not player.is_inside(figure) and len(player.layout.doors) > 1
        return "ADD-A8" * (has_choice or figure.place in player.layout.working_rooms)

    def walked(self, state: ClinicState, player: Player, figure: Figure, route: Route) -> None:
        if figure.role is ADDICT:
            _pick_up(state, player, route.path)

    def treatment_bonuses(self, state: ClinicState, player: Player, treatment: Treatment) -> list[Line]:
        rules = _rules(state)
        if rules.addict_bonus_paid == "once-a-round" and player.part(Addiction).last_bonus == state.round:
            return []
        if treatment.rule == _MASSAGE and not rules.massage_earns_addict_bonus:
            return []
        is_watching = any(addict.place == treatment.room for addict in player.every(ADDICT))
        is_ruled = treatment.rule == _MASSAGE or player.part(Addiction).last_bonus == state.round
        return [
            Line("ADD-12", "the Addict, who watches", rules.addict_bonus, "ruling" if is_ruled else None)
        ] * is_watching

    def treated(self, state: ClinicState, player: Player, treatment: Treatment) -> None:
        if not treatment.other_bonuses or all(addict.place != treatment.room for addict in player.every(ADDICT)):
            return
        is_paid = bool(self.treatment_bonuses(state, player, treatment))
        if treatment.rule == _MASSAGE:
            state.announce("INT-1", player, f"A massage {'earns' if is_paid else 'does not earn'} the Addict's bonus.")
        elif player.part(Addiction).last_bonus == state.round:
            how_often = "for each treatment in his module" if is_paid else "only once a round"
            state.announce("ADD-A2", player, f"The Addict's bonus is paid {how_often}.")
        if treatment.privacy:
            state.announce("INT-3", player, "The Addict doesn't count as another patient in the room.")
        if is_paid:
            player.put(player.part(Addiction)._replace(last_bonus=state.round))

    def patients_worsened(self, state: ClinicState, player: Player) -> Steps:
        addiction = player.part(Addiction)
        if cubes := addiction.cubes:
            stacks = cubes[-1] == RED
            player.put(worse := addiction._replace(cubes=(*cubes, WHITE) if stacks else (*cubes[:-1], cubes[-1] + 1)))
            state.announce(
                "ADD-20" if stacks else "ADD-19", player, "{who}'s addiction worsens to {now}.", now=worse.title
            )
        return ()

    def winning_refusal(self, state: ClinicState, player: Player) -> Refusal | None:
        if not player.part(Addiction).cubes:
            return None
        is_lost_by_all = state.phase == "Final scoring" and all(p.part(Addiction).cubes for p in state.players.values())
        return Refusal("ADD-21", "the Addict is not cured.").under("ADD-A3" * is_lost_by_all)

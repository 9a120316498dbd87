"""Little Blue Pills: Lively Elders, whom a nurse and an orderly treat with a blue capsule."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from typing import Annotated, Any, Literal, NamedTuple, cast

from pydantic import Field

from clinicplay.clinic.expansions.extinguishers import bonuses, is_slowed
from clinicplay.clinic.model.grid import place_name
from clinicplay.clinic.model.people import at, figures_by_name
from clinicplay.clinic.model.revisable import revisable
from clinicplay.clinic.model.steps import Words
from clinicplay.clinic.settings.base import Few, OneOrMore, Positive
from clinicplay.clinic.toolkit import (
    ORDERLY,
    Amount,
    BadInput,
    Care,
    Caring,
    ClinicState,
    Decision,
    Do,
    Done,
    Expansion,
    Figure,
    Line,
    Player,
    PositionKeys,
    Prompt,
    Refusal,
    Role,
    Route,
    RuleSet,
    Spaces,
    Steps,
    Supply,
    Token,
    Treatment,
    Trip,
    Verb,
    arrive,
    leave,
    number,
    quickest_route,
    setting,
)
from clinicplay.core.words import counted

PSYCHIATRY = "psychiatry"
_BLUE = "#2f6fd0"


class PillsRules(RuleSet):
    # fmt: off
    lively_elders: Amount = setting(8, "Lively Elders", "LBP-1")
    elder_popularity_spaces: Annotated[tuple[Positive, ...], Field(min_length=2, max_length=2)] = setting(
        (10, 20), "Popularity spaces that start with an Elder", "LBP-3", parts=("first", "second")
    )
    blue_capsule_start: Positive = setting(10, "Time space that starts with the blue capsules", "LBP-4")
    elder_arrives_after_action: OneOrMore = setting(2, "Action after which an Elder joins the queue", "LBP-6")
    blue_capsule_reach: Literal["land-or-pass", "land-exactly"] = setting(
        "land-or-pass", "Reaching a blue capsule", "LBP-A2",
        choices={"land-or-pass": "The disc lands on it or passes it", "land-exactly": "The disc must land on it"},
    )
    elder_fee: Amount = setting(18, "A treated Elder pays", "LBP-20")
    elder_popularity: Amount = setting(1, "Popularity for a treated Elder", "LBP-20")
    satellite_tv_bonus: Amount = setting(3, "Bonus for satellite TV", "LBP-A14", "reported")
    elder_room_orderlies: Few = setting(1, "Orderlies that a Psychiatry treatment room gains space for", "LBP-A16")
    spent_capsule_space: Positive = setting(15, "First Time space for a spent blue capsule", "LBP-24")
    spent_capsule_spacing: Positive = setting(5, "Time between the spaces for spent blue capsules", "LBP-24")
    blue_capsule_upkeep: Amount = setting(1, "Upkeep of a blue capsule", "LBP-27")
    popularity_elder_is_due: Literal["next-round", "at-once"] = setting(
        "next-round", "When an Elder from the Popularity track is due his treatment", "LBP-A3",
        choices={"next-round": "Next round", "at-once": "At once, so the penalty can't be avoided"},
    )
    untreated_elder_penalty: Amount = setting(3, "Popularity lost for an untreated Elder", "LBP-29")
    # fmt: on


class Pills(NamedTuple):
    """What lies on and beside the main board."""

    elders: int
    capsules: tuple[int, ...]
    """The Time space of each blue capsule."""
    popularity_elders: tuple[tuple[int, tuple[str, ...]], ...]
    """Each Popularity space that still has its Elder, with the seats that have got there."""


class Cabinet(NamedTuple):
    """A player's blue capsule, and the fittings from other boxes that a position may list (LBP-A14)."""

    has_capsule: bool = False
    extinguishers: tuple[str, ...] = ()
    satellite_tv: tuple[str, ...] = ()


class PillsKeys(PositionKeys):
    blue_capsule: bool = Field(False, title="Holds a blue capsule")
    time_capsules: Annotated[tuple[Annotated[int, Field(ge=1, le=9999)], ...], Field(max_length=4)] | None = Field(
        None, title="Time spaces with a blue capsule"
    )
    extinguishers: Spaces = Field((), title="Extinguishers")
    satellite_tv: Spaces = Field((), title="Satellite TV")


def _rules(state: ClinicState) -> PillsRules:
    return cast(PillsRules, state.rules)


def wards(player: Player) -> list[str]:
    """LBP-A9: where an Elder is treated."""
    return [room for room, service in player.layout.working_treatment_rooms.items() if service == PSYCHIATRY]


class LivelyElder(Role):
    """One who is `busy` came from the Popularity track this round, and isn't due his treatment yet."""

    name, title = "lively-elder", "Lively Elder"
    service = PSYCHIATRY
    counts_as = "patients"  # LBP-15
    colour, sign = "#5b8fd6", "E"
    is_patient = walks_out = can_go_without_a_place = True
    leaves_queue, queue_ruling = False, "LBP-A5"  # LBP-32
    own_care = Refusal("LBP-17", "A Lively Elder is treated only by a nurse and an orderly, with a blue capsule.")

    def uses_helipads(self, state: ClinicState, figure: Figure) -> bool:
        return False  # LBP-10

    def staying_refusal(self, state: ClinicState, player: Player, figure: Figure, place: str) -> Refusal | None:
        if place not in player.layout.grid.spaces:
            return waiting_refusal(state)
        if place in wards(player):
            return None
        return Refusal(
            "FIG-1", f"A Lively Elder needs a working Psychiatry treatment room, and can't stay {at(place)}."
        )

    def score(self, state: ClinicState, player: Player, figure: Figure) -> tuple[str, int]:
        return ("LBP-A3", 0) if figure.busy else ("LBP-A15", -_rules(state).untreated_elder_penalty)


@revisable
def waiting_refusal(state: ClinicState) -> Refusal | None:
    """LBP-A6: Elders come in ahead of other patients. Only those for whom no bed is free may wait."""
    return Refusal(
        "LBP-12", "A Lively Elder can't be left waiting while a Psychiatry treatment room has a bed for him."
    )


ELDER = LivelyElder()
BLUE_CAPSULE = Supply(
    "blue capsule",
    lambda state, player: int(player.part(Cabinet).has_capsule),
    Refusal("LBP-19", "His treatment uses a blue capsule, and you hold none."),
)
_PRIVACY = Refusal("LBP-16", "A Lively Elder refuses treatment until he is the only patient in the room.")


class TreatElder(Care):
    usage = "treat-elder ROOM"

    def options(self, state: ClinicState, player: Player) -> Iterable[Words]:
        return [(room,) for room, _ in player.rooms_with(ELDER)]

    def plan(self, state: ClinicState, player: Player, room: str) -> Treatment | Refusal:
        elder = next(player.named(ELDER.name, room), None)
        if elder is None:
            return player.absence(ELDER.name, room, "LBP-18")
        if room not in wards(player):
            return Refusal("LBP-A9", "A Lively Elder is treated in a Psychiatry treatment room.")
        if not (orderlies := player.free(ORDERLY, room)):
            return Refusal("LBP-18", f"His treatment takes a nurse and an orderly, and {room} has no free orderly.")
        action, fee = "treats the {patient} on {room}", _rules(state).elder_fee
        has_onlookers = sum(figure.role.is_staff for figure in player.people_in(room)) > 2
        ruling = "LBP-A8" if room in player.treated_in else "LBP-A7" * has_onlookers
        treatment = Treatment(
            "LBP-20", action, elder, (orderlies[0],), fee, uses=(BLUE_CAPSULE,), privacy=_PRIVACY, ruling=ruling
        )
        return self.with_nurses(state, player, treatment, 1, "LBP-18")

    def afterwards(self, state: ClinicState, player: Player, treatment: Treatment) -> None:
        player.put(player.part(Cabinet)._replace(has_capsule=False))
        wording = "{who} uses up the blue capsule, and gains {popularity} Popularity."
        state.adjust("LBP-20", player, wording, popularity=_rules(state).elder_popularity)
        state.then(WalkingOut(player.seat, treatment.patient, is_treated=True), Do(return_capsule, player.seat))


class WalkOut(Trip):
    usage = "walk-out ENTRANCE"

    def options(self, state: ClinicState, player: Player) -> Iterable[Words]:
        return [(entrance,) for entrance in player.layout.entrances]

    def refusal(self, state: ClinicState, player: Player, entrance: str) -> Refusal | None:
        if player.known_place(entrance) in player.layout.entrances:
            return None
        rule = "LBP-10" if entrance in player.layout.helipads else "LBP-22"
        return Refusal(rule, "A Lively Elder leaves by one of your entrances.")

    def route(self, state: ClinicState, player: Player, entrance: str) -> Route:
        return quickest_route(state, player, state.pending(WalkingOut).elder, entrance)

    def play(self, state: ClinicState, player: Player, entrance: str) -> None:
        step, route = state.pending(WalkingOut), self.route(state, player, entrance)
        state.finish_step()
        _see_off(state, player, step.elder, step.is_treated)
        wording = "{who}'s Lively Elder walks out: {path}, for {time} Time."
        # The Time always rests on LBP-A10, which charges the last step.
        rule, ruling = "LBP-22" if step.is_treated else "LBP-30", "EXT-A4" if is_slowed(player, route) else "LBP-A10"
        state.adjust(rule, player, wording, time=route.time, under=ruling, path=route.title)

    def describe(self, state: ClinicState, player: Player, entrance: str) -> str:
        return f"Walk out by {place_name(entrance)} ({self.route(state, player, entrance).time} Time)"


@dataclass(slots=True)
class WalkingOut(Decision):
    verbs = (WalkOut(),)
    elder: Figure
    is_treated: bool

    def prompt(self, state: ClinicState) -> Prompt:
        return Prompt("LBP-22" if self.is_treated else "LBP-30", "choose the entrance by which the Lively Elder leaves")


def _see_off(state: ClinicState, player: Player, elder: Figure, is_treated: bool) -> None:
    """LBP-A12: a treated Elder leaves the game, and an untreated one can come back."""
    leave(state, player, elder, for_good=is_treated)
    if not is_treated:
        state.put(state.part(Pills)._replace(elders=state.part(Pills).elders + 1))


def _turn_away(state: ClinicState, seat: str, elder: Figure) -> None:
    player = state.players[seat]
    wording = "{who}'s Lively Elder {where} went untreated, which costs {popularity} Popularity."
    state.adjust("LBP-29", player, wording, popularity=-_rules(state).untreated_elder_penalty, where=at(elder.place))
    if player.is_inside(elder):
        state.then(WalkingOut(seat, elder, is_treated=False))
    else:
        state.announce("LBP-30", player, "He never came in, so he drives off at no cost in Time.", under="LBP-A6")
        _see_off(state, player, elder, is_treated=False)


def return_capsule(state: ClinicState, seat: str) -> None:
    pills, rules, player = state.part(Pills), _rules(state), state.players[seat]
    spaces = count(rules.spent_capsule_space, rules.spent_capsule_spacing)
    space = next(space for space in spaces if space > player.time and space not in pills.capsules)
    state.put(pills._replace(capsules=tuple(sorted((*pills.capsules, space)))))
    is_ruled = player.time >= rules.spent_capsule_space or any(each.time == space for each in state.players.values())
    wording = "The blue capsule goes to space {space} of the Time track."
    state.announce("LBP-24", player, wording, under="LBP-A10" * is_ruled, space=space)


class TakeCapsule(Verb):
    usage = "take-capsule SPACE"

    def options(self, state: ClinicState, player: Player) -> Iterable[Words]:
        return [(str(space),) for space in state.pending(ReachingCapsule).spaces]

    def refusal(self, state: ClinicState, player: Player, space: str) -> Refusal | None:
        if number(space) in state.pending(ReachingCapsule).spaces:
            return None
        return Refusal("LBP-13", f"Your disc has not just reached a blue capsule on Time {space}.")

    def play(self, state: ClinicState, player: Player, space: str) -> None:
        state.finish_step()
        capsules = list(state.part(Pills).capsules)
        capsules.remove(int(space))
        state.put(state.part(Pills)._replace(capsules=tuple(capsules)))
        player.put(player.part(Cabinet)._replace(has_capsule=True))
        state.announce(
            "LBP-13",
            player,
            "{who} takes a blue capsule from Time {space}.",
            under="LBP-A2" if int(space) != player.time else "INT-13" * (state.phase != "Move"),
            space=space,
        )

    def describe(self, state: ClinicState, player: Player, space: str) -> str:
        return f"Take the blue capsule on Time {space}"


@dataclass(slots=True)
class ReachingCapsule(Decision):
    verbs = (TakeCapsule(), Done("Leave the blue capsule"))
    spaces: tuple[int, ...]

    def prompt(self, state: ClinicState) -> Prompt:
        rule = "LBP-13" if state.players[self.seat].time in self.spaces else "LBP-A2"
        return Prompt(rule, "take the blue capsule that the Time disc has reached, or leave it")


class LittleBluePills(Expansion):
    name, title = "little-blue-pills", "Little Blue Pills"
    summary = "Lively Elders want a nurse, an orderly and a blue capsule."
    settings = PillsRules
    position_keys = PillsKeys
    roles = (ELDER,)
    verbs = ((Caring, TreatElder()),)

    def tokens(self, state: ClinicState, player: Player | None) -> Iterable[Token]:
        if player is None:
            pills = state.part(Pills)
            yield Token("Lively Elder", number=pills.elders, colour=ELDER.colour, sign=ELDER.sign)
            yield from (Token(f"blue capsule on Time {space}", colour=_BLUE) for space in pills.capsules)
            return
        cabinet = player.part(Cabinet)
        yield Token(BLUE_CAPSULE.name, number=int(cabinet.has_capsule), colour=_BLUE)
        yield from (Token("extinguisher", space, colour="#c0392b", sign="X") for space in cabinet.extinguishers)
        yield from (Token("satellite TV", space, sign="TV") for space in cabinet.satellite_tv)

    def set_out(self, state: ClinicState) -> None:
        rules = _rules(state)
        spaces = rules.elder_popularity_spaces[: rules.lively_elders]
        capsules = (rules.blue_capsule_start,) * state.table_size
        state.put(Pills(rules.lively_elders - len(spaces), capsules, tuple((space, ()) for space in spaces)))
        for player in state.players.values():
            player.put(Cabinet())
        wording = "Time {space} starts with {capsules}."
        state.announce("LBP-4", None, wording, space=capsules[0], capsules=counted(len(capsules), "blue capsule"))

    def read_position(self, state: ClinicState, player: Player, keys: PillsKeys) -> None:
        pills = state.part(Pills)
        for key in ("extinguishers", "satellite_tv"):
            if len(set(spaces := getattr(keys, key))) < len(spaces):
                raise BadInput(f"{key}: a space is given twice.")
        # Where extinguishers can be built, their own expansion pays for them.
        loose = () if "extinguisher" in state.expansions.components else keys.extinguishers
        player.put(Cabinet(keys.blue_capsule, loose, keys.satellite_tv))
        capsules = pills.capsules[keys.blue_capsule :] if keys.time_capsules is None else sorted(keys.time_capsules)
        waiting = tuple(entry for entry in pills.popularity_elders if entry[0] > player.popularity)
        state.put(Pills(max(0, pills.elders - len(player.every(ELDER))), tuple(capsules), waiting))

    def write_position(self, state: ClinicState, player: Player) -> dict[str, Any]:
        has_capsule, extinguishers, satellite_tv = player.part(Cabinet)
        fittings = {"extinguishers": extinguishers, "satellite_tv": satellite_tv}
        keys = {"blue_capsule": has_capsule, "time_capsules": state.part(Pills).capsules}
        return keys | {key: spaces for key, spaces in fittings.items() if spaces}

    def before_appointments(self, state: ClinicState, action: int) -> None:
        pills = state.part(Pills)
        if action != _rules(state).elder_arrives_after_action:
            return
        if not pills.elders:
            state.announce("LBP-A12", None, "No Lively Elder is left to join the queue.")
            return
        ruling = state.queue_ruling(PSYCHIATRY, from_the_front=False)
        pushed_out = None if state.has_room(PSYCHIATRY) else state.return_to_bag(PSYCHIATRY, from_the_front=False)
        if not state.has_room(PSYCHIATRY):
            state.announce("LBP-A5", None, "Lively Elders fill the Psychiatry queue, so no other joins it.")
            return
        state.set_queue(PSYCHIATRY, (ELDER.name, *state.queues[PSYCHIATRY]))
        state.put(pills._replace(elders=pills.elders - 1))
        wording = "A Lively Elder takes the front of the Psychiatry queue."
        state.announce("LBP-6", None, wording, under="LBP-A1" * (state.round == 1))
        if pushed_out:
            if pushed_out == "disgruntled-patient":
                ruling = ruling or "INT-14"
            elif pushed_out == "white-patient" and state.plays("physiotherapist"):
                ruling = ruling or "INT-15"
            state.announce(
                "LBP-7",
                None,
                "He pushes the {name} at the back into the bag.",
                under=ruling,
                name=figures_by_name()[pushed_out].title,
            )

    def queue_change_refusal(self, piece: str, start: str, end: str) -> Refusal | None:
        return Refusal("LBP-A13", "A Lively Elder stays in the Psychiatry queue.") if piece == ELDER.name else None

    def extra_capacity(self, state: ClinicState, player: Player, room: str, people: str) -> int:
        return _rules(state).elder_room_orderlies if people == "orderlies" and room in wards(player) else 0

    def time_passed(self, state: ClinicState, player: Player, before: int) -> Steps:
        if player.part(Cabinet).has_capsule or state.phase == "Setup":
            return []  # LBP-14: one capsule at most.
        met = tuple(dict.fromkeys(space for space in state.part(Pills).capsules if before < space <= player.time))
        passing_counts = _rules(state).blue_capsule_reach == "land-or-pass"
        if passed := [space for space in met if space != player.time]:
            wording = "{who}'s disc passes the blue capsule on Time {spaces}, which "
            wording += "counts as reaching it." if passing_counts else "is not reaching it."
            state.announce("LBP-A2", player, wording, spaces=[str(space) for space in passed])
        reached = tuple(space for space in met if passing_counts or space == player.time)
        return [ReachingCapsule(player.seat, reached)] if reached else []

    def ruling_behind(self, state: ClinicState, player: Player, figure: Figure, end: str, refusal: Refusal) -> str:
        if refusal.rule == "ROOM-1" and figure.role is ORDERLY and end in wards(player):
            return "LBP-A16"
        return "LBP-A6" if refusal.rule == "LBP-12" and figure.role is not ELDER else ""

    def walked(self, state: ClinicState, player: Player, figure: Figure, route: Route) -> None:
        if figure.role is ORDERLY and figure.place in wards(player) and _rules(state).elder_room_orderlies:
            state.announce("LBP-A16", player, "An orderly may stay in a Psychiatry treatment room, to treat an Elder.")

    def move_ends(self, state: ClinicState, player: Player) -> None:
        for elder in player.every(ELDER):
            if not player.is_inside(elder):
                wording = "{who}'s Lively Elder can get to no free Psychiatry bed, and stays {where}."
                state.announce("LBP-A6", player, wording, where=at(elder.place))

    def room_bonuses(self, state: ClinicState, player: Player, room: str) -> list[Line]:
        cabinet, rules = player.part(Cabinet), _rules(state)
        lines = [line._replace(rule="LBP-21") for line in bonuses(state, player, room, cabinet.extinguishers)]
        if room in cabinet.satellite_tv:
            lines.append(
                Line("LBP-A14", "satellite TV", rules.satellite_tv_bonus, state.rules.mark("satellite_tv_bonus"))
            )
        return lines

    def other_expenses(self, state: ClinicState, player: Player) -> list[Line]:
        if not player.part(Cabinet).has_capsule:
            return []
        upkeep = _rules(state).blue_capsule_upkeep
        # Where a player would rather let it lapse, it is our ruling that they can't.
        ruling = "LBP-A11" * (state.round >= state.rules.rounds or player.money < upkeep)
        return [Line("LBP-27", "keeping the blue capsule", upkeep, "ruling" if ruling else None, ruling)]

    def popularity_changed(self, state: ClinicState, player: Player) -> None:
        """LBP-A4: each space keeps the order in which the players really got there."""
        pills = state.part(Pills)
        spaces = tuple(
            (space, (*seats, player.seat) if player.popularity >= space and player.seat not in seats else seats)
            for space, seats in pills.popularity_elders
        )
        state.put(pills._replace(popularity_elders=spaces))

    def popularity_settled(self, state: ClinicState, player: Player) -> Steps:
        self.popularity_changed(state, player)
        waiting, arrivals = [], []
        for space, seats in state.part(Pills).popularity_elders:
            if len(seats) < len(state.seats) or seats[-1] != player.seat:
                waiting.append((space, seats))
                continue
            wording = (
                "{who} was the last to reach {space} Popularity, and that space's Lively Elder comes to the entrance."
            )
            state.announce("LBP-28", player, wording, under="LBP-A4", space=space)
            can_wait = _rules(state).popularity_elder_is_due == "next-round"
            state.announce("LBP-A3", player, "He is due his treatment " + ("next round." if can_wait else "at once."))
            elder = Figure(ELDER, player.layout.entrances[0], service=PSYCHIATRY, busy=can_wait)
            arrivals.append(Do(arrive, player.seat, elder))
        state.put(state.part(Pills)._replace(popularity_elders=tuple(waiting)))
        return arrivals

    def admin_begins(self, state: ClinicState, player: Player) -> Steps:
        for _ in (elder for elder in player.every(ELDER) if elder.busy):
            state.announce("LBP-A3", player, "{who}'s new Lively Elder isn't due his treatment yet, and costs nothing.")
        return [Do(_turn_away, player.seat, elder) for elder in player.every(ELDER) if not elder.busy]

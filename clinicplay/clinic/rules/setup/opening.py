"""Setting up the players: starting clinics and bonus tiles (SET-12 to SET-16)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.grid import PRE_ADMISSIONS, Grid, space_of
from clinicplay.clinic.model.layout import Layout
from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, PATIENT, WHITE, YELLOW, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.revisable import revisable
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Decision, Do, Draw, Verb, Words, known
from clinicplay.clinic.model.tiles import ENTRANCE, GARDEN, HUB_OF, PARKING, SUPPLY_ROOM, TREATMENT_ROOM, a_tile
from clinicplay.clinic.rules.build import built_title, place, site_refusal
from clinicplay.clinic.rules.parking import Reparking, arrive
from clinicplay.clinic.rules.placement import Sites, entrance_site_refusal
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.state import Prompt

READY_MADE = {HUB_OF["psychiatry"]: "a1", TREATMENT_ROOM: "b1", SUPPLY_ROOM: "c1", ENTRANCE: "a1-south"}
BONUS_TILES = {
    "nurse": "a nurse",
    "orderly": "an orderly",
    GARDEN: "a garden",
    "patient": "a white Psychiatry patient",
    PARKING: "a parking tile",
    "yellow-doctor": "a yellow starting doctor",
    "money": "${money}",
}


def open_clinics(state: ClinicState) -> None:
    stack_the_discs(state)
    for player in state.in_turn_order():
        state.adjust("SET-12", player, "{who} starts with ${money}.", money=state.rules.starting_money)
    for room in (TREATMENT_ROOM, SUPPLY_ROOM):
        state.stacks = {**state.stacks, room: max(0, state.stacks[room] - len(state.seats))}
    state.then(
        *[DrawBonusTile()] * (len(state.seats) + state.rules.spare_bonus_tiles),
        *[Do(_open_clinic, seat) for seat in state.turn_order],
        *[TakingBonusTile(seat) for seat in reversed(state.turn_order)],
    )


@revisable
def stack_the_discs(state: ClinicState) -> None:
    """SET-12: on the Popularity track, the later in turn order count as having reached 0 first."""
    for index, player in enumerate(state.in_turn_order()):
        player.scored_at = -index


def _open_clinic(state: ClinicState, seat: str) -> None:
    state.then(
        Founding(seat, tuple(READY_MADE), "SET-13"),
        Do(_welcome_doctor, seat),
        *state.hooks(Expansion.clinic_opened, seat),
    )


def _welcome_doctor(state: ClinicState, seat: str) -> None:
    state.announce("SET-15", state.players[seat], "{who}'s white doctor waits at the entrance.")
    arrive(state, seat, Figure(DOCTOR, level=WHITE))


def _starting_refusal(must_work: bool, layout: Layout, component: str, where: str) -> Refusal | None:
    idle = _idle_refusal(layout, component, where) if must_work else None
    return doorway_refusal(layout, component, where) or idle


@revisable
def doorway_refusal(layout: Layout, component: str, where: str) -> Refusal | None:
    """SET-13: the starting entrance points at the hub."""
    if component == ENTRANCE and space_of(where) not in layout.hubs:
        return Refusal("SET-13", "The starting entrance must point at the hub.")
    if component == HUB_OF["psychiatry"]:
        built, sides = layout.with_tile(component, where), [s for s in layout.grid.rim if s.startswith(where)]
        if all(entrance_site_refusal(built, side) for side in sides):
            return Refusal("SET-13", "The starting entrance points at the hub, which goes in row 1 or an end column.")
    return None


def _idle_refusal(layout: Layout, component: str, where: str) -> Refusal | None:
    """SET-13: the starting treatment room must work."""
    must_work = "The starting treatment room must work"
    if component == TREATMENT_ROOM and layout.hubs[0] not in layout.grid.beside[where]:
        return Refusal("SET-13", f"{must_work}, so it goes beside the hub.", mark="ruling")
    if component == SUPPLY_ROOM and layout.spaces_with(TREATMENT_ROOM)[0] not in layout.grid.adjacent[where]:
        return Refusal("SET-13", f"{must_work}, so the supply room goes next to it.", mark="ruling")
    return None


@lru_cache(maxsize=512)
def _free_builds(
    grid: Grid,
    tiles: tuple[tuple[str, str], ...],
    entrances: Words,
    revision: int,
    cars: Words,
    component: str,
    must_work: bool,
) -> list[Move]:
    """Clinics start in few ways, so most games find their lists made."""
    layout = Layout(grid, dict(tiles), entrances, revision=revision)
    sites = Sites(layout, cars)
    places = sites.open_sides() if component == ENTRANCE else sorted(sites.open_for(component))
    allowed = (where for where in places if not _starting_refusal(must_work, layout, component, where))
    return [Move(("build", component, where)) for where in allowed]


class PlaceFree(Verb):
    usage = "build COMPONENT PLACE"

    def legal(self, state: ClinicState, player: Player) -> list[Move]:
        component, layout = state.pending(Placing).components[0], player.layout
        built, must_work = (tuple(layout.tiles.items()), layout.entrances), state.rules.starting_room_must_work
        return _free_builds(layout.grid, *built, layout.revision, player.cars, component, must_work)

    def refusal(self, state: ClinicState, player: Player, component: str, where: str) -> Refusal | None:
        step, in_the_way = state.pending(Placing), site_refusal(player, component, where)
        if component != step.components[0]:
            return Refusal(step.rule, f"Next comes {a_tile(step.components[0])}.")
        return in_the_way or _starting_refusal(state.rules.starting_room_must_work, player.layout, component, where)

    def play(self, state: ClinicState, player: Player, component: str, where: str) -> None:
        step = state.pending(Placing)
        state.amend_step(Placing(player.seat, step.components[1:], step.rule))
        state.announce(step.rule, player, "{who} places {what}, for free.", what=place(player, component, where))
        if component == PARKING:
            offer_reparking(state, player.seat, where)

    def describe(self, state: ClinicState, player: Player, component: str, where: str) -> str:
        return f"Place {built_title(component, where)}"


@revisable
def offer_reparking(state: ClinicState, seat: str, space: str) -> None:
    """CAR-4. In the rulebook the bonus tile is taken before any car is parked, so the first cars can use it."""
    state.then(Reparking(seat, space))


class TakeReadyMade(Verb):
    usage = "ready-made"

    def play(self, state: ClinicState, player: Player) -> None:
        state.finish_step()
        built = [place(player, component, where) for component, where in READY_MADE.items()]
        state.announce("SET-14", player, "{who} takes the ready-made start: {built}.", built=built)

    def describe(self, state: ClinicState, player: Player) -> str:
        return "Take the ready-made start"


@dataclass(slots=True)
class Placing(Decision):
    """Free components, placed in order under the Build rules."""

    verbs: ClassVar[tuple[Verb, ...]] = (PlaceFree(),)
    components: tuple[str, ...]
    rule: str

    def waits(self, state: ClinicState) -> bool:
        if self.components in ((GARDEN,), (PARKING,)):
            # Cars may have left no space for a bonus tile.
            return any(PlaceFree().legal(state, state.players[self.seat]))
        return bool(self.components)

    def prompt(self, state: ClinicState) -> Prompt:
        return Prompt(self.rule, f"place {a_tile(self.components[0])}")


@dataclass(slots=True)
class Founding(Placing):
    verbs = (TakeReadyMade(), PlaceFree())

    def prompt(self, state: ClinicState) -> Prompt:
        return Prompt("SET-13", "take the ready-made start, or lay out a clinic, beginning with the Psychiatry hub")


@dataclass(slots=True)
class DrawBonusTile(Draw):
    source = "bonus tiles"

    def bag(self, state: ClinicState) -> Mapping[str, int]:
        return {tile: 1 for tile in BONUS_TILES if tile not in state.bonus_tiles}

    def take(self, state: ClinicState, piece: str) -> None:
        state.bonus_tiles += (piece,)
        state.announce("SET-16", None, "A bonus tile is drawn: {bonus}.", bonus=bonus_title(state, piece))

    def prompt(self, state: ClinicState) -> Prompt:
        return Prompt("SET-16", "draw a bonus tile")

    def describe(self, state: ClinicState, piece: str) -> str:
        return f"Draw: {bonus_title(state, piece)}"


def bonus_title(state: ClinicState, tile: str) -> str:
    return BONUS_TILES[tile].format(money=state.rules.bonus_money)


class TakeBonusTile(Verb):
    usage = "take-bonus TILE"

    def options(self, state: ClinicState, player: Player) -> Iterable[Words]:
        return [(tile,) for tile in state.bonus_tiles]

    def refusal(self, state: ClinicState, player: Player, tile: str) -> Refusal | None:
        if known(tile, "bonus tile", BONUS_TILES) in state.bonus_tiles:
            return None
        return Refusal("SET-16", "That bonus tile is not on offer.")

    def play(self, state: ClinicState, player: Player, tile: str) -> None:
        state.finish_step()
        state.bonus_tiles = tuple(other for other in state.bonus_tiles if other != tile)
        money = state.rules.bonus_money if tile == "money" else 0
        mark = state.rules.mark("bonus_money") if money else "reported"
        wording = "{who} takes the bonus tile with {bonus}."
        state.adjust("SET-16", player, wording, money=money, mark=mark, bonus=bonus_title(state, tile))
        if tile in (GARDEN, PARKING):
            state.then(Placing(player.seat, (tile,), "SET-16"))
        elif tile == "yellow-doctor":
            player.change(player.every(DOCTOR)[0], level=YELLOW)
        elif tile == "nurse":
            bring_bonus_person(state, player.seat, Figure(NURSE))
        elif tile == "orderly":
            bring_bonus_person(state, player.seat, Figure(ORDERLY))
        elif tile == "patient":
            bring_bonus_person(state, player.seat, Figure(PATIENT, PRE_ADMISSIONS["psychiatry"], WHITE, "psychiatry"))

    def describe(self, state: ClinicState, player: Player, tile: str) -> str:
        return f"Take {bonus_title(state, tile)}"


@revisable
def bring_bonus_person(state: ClinicState, seat: str, figure: Figure) -> None:
    """SET-16: from the supply, so the bag and the main board lose none."""
    arrive(state, seat, figure)


@dataclass(slots=True)
class TakingBonusTile(Decision):
    verbs = (TakeBonusTile(),)

    def prompt(self, state: ClinicState) -> Prompt:
        return Prompt("SET-16", "take a bonus tile")

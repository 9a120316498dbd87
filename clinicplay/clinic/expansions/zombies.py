"""Zombies in a Clinic: two neglected yellow patients become a zombie, which kills, and scores if it stays."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple, cast

from clinicplay.clinic.toolkit import (
    LYING_DOWN,
    NURSE,
    ORDERLY,
    PATIENT,
    Amount,
    BadInput,
    Care,
    Caring,
    ClinicState,
    Decision,
    Done,
    Expansion,
    Figure,
    Player,
    Prompt,
    Refusal,
    Role,
    Route,
    RuleSet,
    Steps,
    Token,
    Treatment,
    Trip,
    capacity,
    leave,
    mover,
    setting,
)


class ZombieRules(RuleSet):
    # fmt: off
    zombie_figures: Amount = setting(8, "Zombies in the game", "ZMB-1")
    zombie_moves: Literal["one-step", "up-to-one-step"] = setting(
        "one-step", "How far a zombie moves", "ZMB-A1",
        choices={"one-step": "Exactly one step", "up-to-one-step": "One step, or not at all"},
    )
    zombie_fee: Amount = setting(32, "A cured zombie pays", "ZMB-7")
    zombie_score: Amount = setting(9, "A zombie at the end scores", "ZMB-8")
    # fmt: on


class Horde(NamedTuple):
    """The zombies beside the main board. A cured one doesn't return to them."""

    left: int


_FIRST = Refusal("ZMB-4", "Zombies move before anyone else, and take only one step.")
_BARRED = Refusal("ZMB-5", "Nobody may enter a space that holds a zombie.")


def _rules(state: ClinicState) -> ZombieRules:
    return cast(ZombieRules, state.rules)


class Zombie(Role):
    """ZMB-A5: it is no patient, and takes up none of a room's capacity."""

    name = title = "zombie"
    colour, sign = "#4c9a3f", "Z"
    cars = 2  # ZMB-3
    one_trip = _FIRST
    own_care = Refusal("ZMB-7", "A zombie is cured only in a laboratory, by a doctor whom it has walked in on.")

    def staying_refusal(self, state: ClinicState, player: Player, figure: Figure, place: str) -> Refusal | None:
        return None

    def own_routes(self, state: ClinicState, player: Player, figure: Figure, end: str) -> list[Route] | None:
        return [Route((figure.place, end), 0, 0)]

    def score(self, state: ClinicState, player: Player, figure: Figure) -> tuple[str, int]:
        return "ZMB-8", _rules(state).zombie_score


ZOMBIE = Zombie()


def _yet_to_move(player: Player) -> list[Figure]:
    return [zombie for zombie in player.every(ZOMBIE) if not zombie.moves]


def _steps_from(player: Player, space: str) -> list[str]:
    return [end for end in player.layout.grid.adjacent[space] if end in player.layout.walkable]


def _shambling_ruling(state: ClinicState, player: Player, end: str) -> str:
    """The ruling that lets a zombie join another, or enter a room whose beds are full."""
    there = player.people_in(end)
    if any(figure.role is ZOMBIE for figure in there):
        return "ZMB-A4"
    patients = sum(figure.role.counts_as == "patients" for figure in there)
    is_ward = end in player.layout.working_rooms
    return "ZMB-A5" * (is_ward and patients >= capacity(state, player, end, "patients")[0])


def _is_of_the_base_game(figure: Figure) -> bool:
    return figure.role in (PATIENT, NURSE, ORDERLY) or figure.role.counts_as == "doctors"


class Shamble(Trip):
    usage = "move WHO FROM TO"

    def options(self, state: ClinicState, player: Player) -> Iterable[tuple[str, ...]]:
        starts = dict.fromkeys(zombie.place for zombie in _yet_to_move(player))
        return [(ZOMBIE.name, start, end) for start in starts for end in _steps_from(player, start)]

    def refusal(self, state: ClinicState, player: Player, name: str, start: str, end: str) -> Refusal | None:
        player.known_place(end)
        figure = mover(state, player, name, start)
        if figure is None:
            return player.absence(name, start, "ZMB-4")
        if figure.role is not ZOMBIE:
            return _FIRST
        if figure.moves:
            return Refusal("ZMB-A1", "That zombie has taken its step.")
        if end not in _steps_from(player, start):
            return Refusal("ZMB-4", "A zombie steps to an adjacent module or ground space, and never rides a conveyor.")
        return None

    def route(self, state: ClinicState, player: Player, name: str, start: str, end: str) -> Route:
        return Route((start, end), 0, 0)

    def play(self, state: ClinicState, player: Player, name: str, start: str, end: str) -> None:
        ruling, wording = _shambling_ruling(state, player, end), "{who}'s zombie shambles from {start} to {end}."
        player.change(next(zombie for zombie in _yet_to_move(player) if zombie.place == start), place=end, moves=1)
        state.announce("ZMB-4", player, wording, under=ruling, start=start, end=end)

    def describe(self, state: ClinicState, player: Player, name: str, start: str, end: str) -> str:
        return f"Move the zombie from {start} to {end} (0 Time)"


class LeaveZombies(Done):
    def refusal(self, state: ClinicState, player: Player) -> Refusal | None:
        if _rules(state).zombie_moves == "one-step":
            return Refusal("ZMB-4", "Each of your zombies must take a step before anyone else moves.").under("ZMB-A1")
        return None

    def play(self, state: ClinicState, player: Player) -> None:
        state.announce("ZMB-A1", player, "{who} leaves the other zombies where they are.")
        state.finish_step()


@dataclass(slots=True)
class MovingZombies(Decision):
    verbs = (Shamble(), LeaveZombies("Leave the other zombies where they are"))

    def waits(self, state: ClinicState) -> bool:
        return bool(_yet_to_move(state.players[self.seat]))

    def prompt(self, state: ClinicState) -> Prompt:
        return Prompt("ZMB-4", "move each zombie one step")


def _is_laboratory(player: Player, space: str) -> bool:
    return player.layout.tiles.get(space) == "laboratory"


def victims(player: Player) -> list[Figure]:
    """ZMB-6: those who would die if Move ended now."""
    zombies, doomed = [zombie.place for zombie in player.every(ZOMBIE)], []
    for space in dict.fromkeys(zombies):
        others = [figure for figure in player.people_in(space) if figure.role is not ZOMBIE]
        doctors = [figure for figure in others if figure.role.counts_as == "doctors"]
        if doctors and _is_laboratory(player, space) and zombies.count(space) == 1:
            others.remove(doctors[0])
        doomed += others
    return doomed


def untended_pairs(player: Player) -> list[tuple[Figure, Figure]]:
    """ZMB-2: the patients who would become zombies if Patient Care began now, were there figures enough."""
    pairs: list[tuple[Figure, Figure]] = []
    for room in player.layout.spaces_with("treatment-room"):
        people = player.people_in(room)
        if not any(figure.role is NURSE or figure.role.counts_as == "doctors" for figure in people):
            yellows = [figure for figure in people if figure.name == "yellow-patient"]
            pairs += zip(yellows[::2], yellows[1::2], strict=False)
    return pairs


def _remove(state: ClinicState, player: Player, figure: Figure) -> None:
    """ZMB-3, ZMB-6: the car stays."""
    leave(state, player, player.change(figure, has_car=False))


class CureZombie(Care):
    usage = "cure-zombie ROOM DOCTOR"
    label = "Cure the {patient} on {room}"

    def options(self, state: ClinicState, player: Player) -> Iterable[tuple[str, ...]]:
        rooms = [room for room, _ in player.rooms_with(ZOMBIE)]
        return dict.fromkeys(
            (f.place, f.name) for f in player.people if f.place in rooms and f.role.counts_as == "doctors"
        )

    def plan(self, state: ClinicState, player: Player, room: str, doctor: str) -> Treatment | Refusal:
        zombie = next(player.named(ZOMBIE.name, room), None)
        if zombie is None:
            return player.absence(ZOMBIE.name, room, "ZMB-7")
        if not _is_laboratory(player, room):
            return Refusal("ZMB-7", "A zombie is cured only in a laboratory.")
        if isinstance(doctors := self.find_doctors(player, [doctor], room), Refusal):
            return doctors
        return Treatment("ZMB-7", "cures the {patient} on {room}", zombie, (*doctors,), _rules(state).zombie_fee)

    def afterwards(self, state: ClinicState, player: Player, treatment: Treatment) -> None:
        _remove(state, player, treatment.patient)
        doctor = next(figure for figure in player.people_in(treatment.room) if figure.name == treatment.team[0].name)
        player.change(doctor, marks=(LYING_DOWN,))
        state.announce("ZMB-7", player, "The doctor lies down, and won't study in Admin. The zombie's two cars stay.")


class Zombies(Expansion):
    name, title = "zombies", "Zombies in a Clinic"
    summary = "Two yellow patients left alone become a zombie, which kills whoever it meets but scores well."
    settings = ZombieRules
    roles = (ZOMBIE,)
    verbs = ((Caring, CureZombie()),)

    def tokens(self, state: ClinicState, player: Player | None) -> Iterable[Token]:
        left = state.part(Horde).left
        return [Token("zombie", "", left, ZOMBIE.colour, ZOMBIE.sign)] if left and player is None else []

    def set_out(self, state: ClinicState) -> None:
        state.put(Horde(_rules(state).zombie_figures))

    def read_position(self, state: ClinicState, player: Player, keys: object) -> None:
        zombies, figures = player.every(ZOMBIE), state.part(Horde).left
        if not all(map(player.is_inside, zombies)):
            raise BadInput("people: a zombie stands in a module or on a ground space (ZMB-4).")
        if len(zombies) > figures:
            raise BadInput(f"people: the game has only {figures} zombies (ZMB-1).")
        state.put(Horde(figures - len(zombies)))

    def move_begins(self, state: ClinicState, player: Player) -> Steps:
        return [MovingZombies(player.seat)]

    def walk_refusal(self, state: ClinicState, player: Player, figure: Figure) -> Refusal | None:
        return _FIRST if figure.role is ZOMBIE else None

    def barred(self, state: ClinicState, player: Player, figure: Figure) -> Mapping[str, Refusal]:
        return {} if figure.role is ZOMBIE else {zombie.place: _BARRED for zombie in player.every(ZOMBIE)}

    def ruling_behind(self, state: ClinicState, player: Player, figure: Figure, end: str, refusal: Refusal) -> str:
        haunted = {zombie.place for zombie in player.every(ZOMBIE)}
        if refusal.rule == "ZMB-5":
            return "ZMB-A4" * (end not in haunted and not haunted.isdisjoint(player.layout.conveyors))
        # ZMB-5 lets anyone leave a zombie's space, and MOVE-12 doesn't.
        return "ZMB-A3" * (refusal.rule == "MOVE-12" and figure.place in haunted)

    def route_ruling(self, state: ClinicState, player: Player, figure: Figure, route: Route) -> str:
        stops, grid = player.layout.conveyors, player.layout.grid
        rides = [(a, b) for a, b in pairwise(route.path) if a in stops and b in stops]
        return "ZMB-A4" * any(grid.is_between(z.place, *ride) for ride in rides for z in player.every(ZOMBIE))

    def move_ends(self, state: ClinicState, player: Player) -> None:
        for figure in player.people if player.every(ZOMBIE) else ():
            if not figure.role.can_go_without_a_place and figure.role.staying_refusal(
                state, player, figure, figure.place
            ):
                wording = "{who}'s {name} can get past the zombies to no place to stay, and waits."
                state.announce("ZMB-A3", player, wording, name=figure.title)
        for figure in victims(player):
            penalty = state.rules.death_penalty * figure.role.is_patient
            wording = "A zombie kills {who}'s {name} on {space}" + ", which costs {popularity} Popularity" * bool(
                penalty
            )
            state.adjust(
                "ZMB-6",
                player,
                wording + ". The car stays.",
                popularity=-penalty,
                under="" if _is_of_the_base_game(figure) else "ZMB-A6",
                name=figure.title,
                space=figure.place,
            )
            _remove(state, player, figure)

    def care_begins(self, state: ClinicState, player: Player) -> None:
        for pair in untended_pairs(player):
            room, left = pair[0].place, state.part(Horde).left
            if not left:
                state.announce("ZMB-2", player, "No zombie is left, so the two on {room} stay as they are.", room=room)
                continue
            state.put(Horde(left - 1))
            for patient in pair:
                _remove(state, player, patient)
            player.people.append(Figure(ZOMBIE, room))
            wording = "{who}'s two yellow patients on {room} have no doctor and no nurse, and become a zombie."
            has_helper = any(f.role.is_staff and not _is_of_the_base_game(f) for f in player.people_in(room))
            state.announce("ZMB-2", player, wording, under="ZMB-A6" * has_helper, room=room)

    def is_spared(self, state: ClinicState, player: Player, figure: Figure) -> bool:
        """ZMB-7, ZMB-A7."""
        return LYING_DOWN in figure.marks and _is_laboratory(player, figure.place)

    def patients_worsened(self, state: ClinicState, player: Player) -> None:
        for doctor in [figure for figure in player.people if self.is_spared(state, player, figure)]:
            player.change(doctor, marks=())
            wording = "{who}'s {name} cured a zombie, so only stands up again, and earns nothing in the laboratory."
            state.announce("ZMB-7", player, wording, under="ZMB-A7", name=doctor.title)

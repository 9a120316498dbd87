"""Blood Transfusion: staff give blood in a hub, and with it a nurse helps a patient who has no doctor."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, cast

from pydantic import Field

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
    Expansion,
    Figure,
    Moving,
    Player,
    PositionKeys,
    Refusal,
    Route,
    RuleSet,
    Spaces,
    Supply,
    Token,
    Treatment,
    Trip,
    fee_of,
    mover,
    quickest_route,
    rooted_refusal,
    setting,
    way_refusal,
)

TRANSFUSED = "transfused"
_NO_DOCTOR = Refusal("BLD-5", "A nurse gives blood only in a room that has no doctor.")


class BloodRules(RuleSet):
    blood_tokens: Amount = setting(8, "Blood tokens in the game", "BLD-1")
    donation_time: Amount = setting(3, "Time for giving blood", "BLD-2")


class BloodBank(NamedTuple):
    spaces: tuple[str, ...] = ()
    """Those that hold a token, once for each."""
    last_walk: tuple[str, ...] = ()
    """The path of the last nurse to walk in this Move, if her hands were empty."""


class BloodKeys(PositionKeys):
    blood: Spaces = Field((), title="Blood tokens")


def _rules(state: ClinicState) -> BloodRules:
    return cast(BloodRules, state.rules)


def tokens_left(state: ClinicState) -> int:
    return _rules(state).blood_tokens - sum(len(player.part(BloodBank).spaces) for player in state.players.values())


def _tokens_on(space: str, state: ClinicState, player: Player) -> int:
    return player.part(BloodBank).spaces.count(space)


def _move_token(player: Player, start: str | None, end: str | None) -> None:
    """None is the supply."""
    spaces = [*player.part(BloodBank).spaces, *filter(None, [end])]
    if start:
        spaces.remove(start)
    player.put(BloodBank(tuple(sorted(spaces))))


def _stores(player: Player) -> list[str]:
    """BLD-A4: where a token can lie."""
    return [*player.layout.hubs, *player.layout.spaces_with("treatment-room")]


def donor_of(player: Player) -> Figure | None:
    """Whoever lies down for another reason does so in Patient Care, and is up or gone by the next Move."""
    return next((figure for figure in player.people if LYING_DOWN in figure.marks), None)


def _can_give(figure: Figure) -> bool:
    return figure.role in (NURSE, ORDERLY) or figure.role.counts_as == "doctors"


def _leg(state: ClinicState, player: Player, figure: Figure, end: str) -> Route:
    return Route((end,), 0, 0) if figure.place == end else quickest_route(state, player, figure, end)


class GiveBlood(Trip):
    """Someone who is in the hub already names it twice."""

    usage = "give-blood WHO FROM TO"

    def options(self, state: ClinicState, player: Player) -> Iterable[tuple[str, ...]]:
        staff = {} if donor_of(player) else dict.fromkeys((f.name, f.place) for f in player.people if _can_give(f))
        return [(name, start, hub) for name, start in staff for hub in player.layout.hubs]

    def refusal(self, state: ClinicState, player: Player, name: str, start: str, hub: str) -> Refusal | None:
        player.known_place(hub)
        figure = mover(state, player, name, start, hub)
        if figure is None:
            return player.absence(name, start, "BLD-2")
        if not _can_give(figure):
            return Refusal(
                "BLD-A6" if figure.role.is_staff else "BLD-2", "Only doctors, nurses and orderlies give blood."
            )
        if donor_of(player):
            return Refusal("BLD-2", "Only one of your staff gives blood in a round.")
        if hub not in player.layout.hubs:
            return Refusal("BLD-2", "Blood is given in a service hub.")
        if len(player.people_in(hub)) > (start == hub):
            return Refusal("BLD-2", f"A donor needs the hub on {hub} to themselves: move the others out first.")
        return (
            None if start == hub else rooted_refusal(state, player, figure) or way_refusal(state, player, figure, hub)
        )

    def route(self, state: ClinicState, player: Player, name: str, start: str, hub: str) -> Route:
        """With the Time of giving blood."""
        figure = mover(state, player, name, start, hub)
        assert figure is not None
        walk = _leg(state, player, figure, hub)
        time = walk.time + _rules(state).donation_time
        return Route(walk.path, time, time)

    def play(self, state: ClinicState, player: Player, name: str, start: str, hub: str) -> None:
        figure, route = mover(state, player, name, start, hub), self.route(state, player, name, start, hub)
        assert figure is not None
        way = "" if start == hub else "goes {path} and "
        wording = "{who}'s {name} " + way + "lies down to give blood, for {cost} Time ({total} so far)."
        donor = self.walk(state, player, figure, route, "BLD-2", wording)
        player.change(donor, marks=(LYING_DOWN,))
        state.amend_step(replace(state.pending(Moving), triage_ruling="BLD-A2"))
        if donor.role is ORDERLY:
            state.announce("BLD-A1", player, "An orderly who gives blood may end Move in the hub.")

    def describe(self, state: ClinicState, player: Player, name: str, start: str, hub: str) -> str:
        title, time = next(player.named(name, start)).title, self.route(state, player, name, start, hub).time
        return f"Have the {title} from {start.replace('-', ' ')} give blood on {hub} ({time} Time)"


class CarryBlood(Trip):
    """A nurse goes by way of the SPACE where a token lies. If she has just come that way, she brought it with her."""

    usage = "carry-blood WHO FROM TO SPACE"

    def options(self, state: ClinicState, player: Player) -> Iterable[tuple[str, ...]]:
        tokens = dict.fromkeys(player.part(BloodBank).spaces)
        starts = dict.fromkeys(nurse.place for nurse in player.every(NURSE)) if tokens else {}
        return [(NURSE.name, start, end, token) for start in starts for end in _stores(player) for token in tokens]

    def refusal(
        self, state: ClinicState, player: Player, name: str, start: str, end: str, token: str
    ) -> Refusal | None:
        player.known_place(end)
        nurse = mover(state, player, name, start, token)
        if nurse is None:
            return player.absence(name, start, "BLD-4")
        if nurse.role is not NURSE:
            return Refusal("BLD-4", "Only a nurse carries blood.")
        if not _tokens_on(player.known_place(token), state, player):
            return Refusal("BLD-4", f"No blood token lies on {token.replace('-', ' ')}.")
        if end == token or end not in _stores(player):
            return Refusal("BLD-A4", "A blood token is carried to a treatment room, or to another hub.")
        if _has_brought(player, start, end, token):
            return None
        return (
            rooted_refusal(state, player, nurse)
            or (None if start == token else way_refusal(state, player, nurse, token))
            or way_refusal(state, player, nurse._replace(place=token), end)
            or (None if start == end else self.trip_refusal(state, player, nurse, end))
        )

    def route(self, state: ClinicState, player: Player, name: str, start: str, end: str, token: str) -> Route:
        if _has_brought(player, start, end, token):
            return Route((end,), 0, 0)
        nurse = mover(state, player, name, start, token)
        assert nurse is not None
        there, onward = _leg(state, player, nurse, token), _leg(state, player, nurse._replace(place=token), end)
        return Route(there.path + onward.path[1:], there.time + onward.time, there.time + onward.time)

    def play(self, state: ClinicState, player: Player, name: str, start: str, end: str, token: str) -> None:
        if _has_brought(player, start, end, token):
            wording = "{who}'s nurse has brought the blood from {token} to {end}, at no cost in Time."
            state.announce("BLD-4", player, wording, under="BLD-A4", token=token, end=end)
        else:
            nurse = mover(state, player, name, start, token)
            route = self.route(state, player, name, start, end, token)
            assert nurse is not None
            wording = "{who}'s nurse carries the blood from " + token + ": {path}, for {cost} Time ({total} so far)."
            self.walk(state, player, nurse, route, "BLD-4", wording)
        _move_token(player, token, end)

    def describe(self, state: ClinicState, player: Player, name: str, start: str, end: str, token: str) -> str:
        time = self.route(state, player, name, start, end, token).time
        return f"Have the nurse from {start.replace('-', ' ')} carry the blood on {token} to {end} ({time} Time)"


def _has_brought(player: Player, start: str, end: str, token: str) -> bool:
    path = player.part(BloodBank).last_walk
    return token in path and start == end == path[-1]


class Transfuse(Care):
    usage = "transfuse ROOM PATIENT"
    label = "Give blood to the {patient} on {room}"

    def options(self, state: ClinicState, player: Player) -> Iterable[tuple[str, ...]]:
        return [key for key in player.rooms_with(PATIENT) if _tokens_on(key[0], state, player)]

    def plan(self, state: ClinicState, player: Player, room: str, name: str) -> Treatment | Refusal:
        if isinstance(patient := self.find_patient(player, name, room, "BLD-A6"), Refusal):
            return patient
        if room not in player.layout.working_treatment_rooms:
            return Refusal("BLD-5", "Blood is given to a patient only in a treatment room.")
        lacking = Refusal("BLD-5", f"No blood token lies on {room}: a nurse must carry one there in Move.")
        is_cured = patient.colour == "white"
        treatment = Treatment(
            "BLD-6" if is_cured else "BLD-7",
            "gives blood to the {patient} on {room}",
            patient,
            (),
            fee_of(state, patient),
            uses=(Supply(f"blood token on {room}", partial(_tokens_on, room), lacking),),
            without_doctor=_NO_DOCTOR,
            patient_stays=not is_cured,
            bonus_ruling="BLD-A3",
        )
        return self.with_nurses(state, player, treatment, 1, "BLD-5")

    def afterwards(self, state: ClinicState, player: Player, treatment: Treatment) -> None:
        _move_token(player, treatment.room, None)
        if treatment.patient_stays:
            now = player.change(treatment.patient, level=treatment.patient.level - 1, busy=True, marks=(TRANSFUSED,))
            state.announce("BLD-7", player, "The patient improves to {now}, and stays.", now=now.colour)
        super().afterwards(state, player, treatment)


class BloodTransfusion(Expansion):
    name, title = "blood-transfusion", "Blood Transfusion"
    summary = "Staff give blood, and with it a nurse earns a patient's fee without a doctor."
    settings = BloodRules
    position_keys = BloodKeys
    verbs = ((Moving, GiveBlood()), (Moving, CarryBlood()), (Caring, Transfuse()))

    def tokens(self, state: ClinicState, player: Player | None) -> Iterable[Token]:
        spaces = player.part(BloodBank).spaces if player else ("",) * tokens_left(state)
        return [Token("blood token", space, spaces.count(space), "#a4161a", "B") for space in dict.fromkeys(spaces)]

    def set_out(self, state: ClinicState) -> None:
        for player in state.players.values():
            player.put(BloodBank())

    def read_position(self, state: ClinicState, player: Player, keys: BloodKeys) -> None:
        player.put(BloodBank(tuple(sorted(keys.blood))))
        for space in keys.blood:
            if space not in _stores(player):
                raise BadInput(f"blood, {space}: a token lies in a hub or a treatment room (BLD-A4).")
        if tokens_left(state) < 0:
            raise BadInput(f"blood: the game has only {_rules(state).blood_tokens} tokens (BLD-1).")

    def write_position(self, state: ClinicState, player: Player) -> dict[str, Any]:
        return {"blood": player.part(BloodBank).spaces}

    def extra_places(self, state: ClinicState, player: Player, figure: Figure) -> Mapping[str, int]:
        """BLD-A1."""
        return {figure.place: 1} if figure.role is ORDERLY and LYING_DOWN in figure.marks else {}

    def walk_refusal(self, state: ClinicState, player: Player, figure: Figure) -> Refusal | None:
        if LYING_DOWN in figure.marks:
            return Refusal("BLD-2", f"The {figure.title} is lying down to give blood, until Patient Care.")
        return None

    def walked(self, state: ClinicState, player: Player, figure: Figure, route: Route) -> None:
        if figure.role is NURSE:
            player.put(player.part(BloodBank)._replace(last_walk=route.path))

    def business_begins(self, state: ClinicState) -> None:
        """BLD-3: the least popular player draws first."""
        for player in sorted(state.in_turn_order(), key=lambda player: player.popularity):
            player.put(BloodBank(player.part(BloodBank).spaces))
            if donor := donor_of(player):
                player.change(donor, marks=())
                if len(player.people_in(donor.place)) > 1:
                    wording = "{who}'s {name} on {hub} is no longer alone, so gives no blood."
                elif tokens_left(state) <= 0:
                    wording = "No blood token is left for {who}'s {name} on {hub}."
                else:
                    wording = "{who}'s {name} gives blood, and leaves a token on {hub}."
                    _move_token(player, None, donor.place)
                state.announce("BLD-3", player, wording, name=donor.title, hub=donor.place)

    def treatment_refusal(self, state: ClinicState, player: Player, treatment: Treatment) -> Refusal | None:
        if TRANSFUSED in treatment.patient.marks:
            return Refusal("BLD-A5", "That patient has been given blood, and gets no second treatment this round.")
        return None

    def is_spared(self, state: ClinicState, player: Player, figure: Figure) -> bool:
        """BLD-8."""
        return TRANSFUSED in figure.marks

    def patients_worsened(self, state: ClinicState, player: Player) -> None:
        for patient in [figure for figure in player.people if TRANSFUSED in figure.marks]:
            player.change(patient, marks=())
            wording = "{who}'s {name} on {room} was given blood, and doesn't worsen."
            state.announce("BLD-8", player, wording, name=patient.title, room=patient.place)

"""Disgruntled Patients: they hurry through the clinic upsetting people, and hasty treatment makes more of them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, NamedTuple, cast

from pydantic import Field

from clinicplay.clinic.expansions.extinguishers import is_slowed
from clinicplay.clinic.model.grid import place_name, place_title
from clinicplay.clinic.model.people import WHITE, at, figures_by_name
from clinicplay.clinic.model.state import added
from clinicplay.clinic.model.steps import Words
from clinicplay.clinic.settings.base import Few, OneOrMore
from clinicplay.clinic.toolkit import (
    NURSE,
    PATIENT,
    Amount,
    Care,
    Caring,
    ClinicState,
    Decision,
    Expansion,
    Figure,
    Moving,
    Player,
    PositionKeys,
    Prompt,
    Refusal,
    Role,
    Route,
    RuleSet,
    Steps,
    Supply,
    Token,
    Treatment,
    Trip,
    Verb,
    arrive,
    fee_of,
    known,
    leave,
    mover,
    number,
    parking_refusal,
    quickest_route,
    setting,
    unbeaten_routes,
    way_refusal,
)
from clinicplay.core.words import counted, listed, with_article

_PHYSIOTHERAPIST = "physiotherapist"


class DisgruntledRules(RuleSet):
    # fmt: off
    disgruntled_in_bag: Few = setting(2, "Disgruntled Patients in the bag, for each player", "DIS-2")
    disgruntled_in_reserve: Few = setting(2, "Disgruntled Patients in the reserve, for each player", "DIS-3")
    disgruntled_speed: OneOrMore = setting(2, "A Disgruntled Patient's Time is divided by", "DIS-8")
    meeting_penalty: Few = setting(1, "Popularity lost for each person met", "DIS-9")
    destination_is_met: bool = setting(True, "People in the destination count as met", "DIS-A3")
    exempt_at_destination: Literal["listener", "one", "all"] = setting(
        "listener", "Medical staff who are exempt at the destination", "DIS-A4",
        choices={"listener": "One, if the complaint is then heard there", "one": "One of them", "all": "All of them"},
    )
    listener_stands: Literal["anywhere", "with-the-patient"] = setting(
        "anywhere", "Where the listener to a complaint must be", "DIS-A1",
        choices={"anywhere": "In any module", "with-the-patient": "In the patient's module"},
    )
    complaint_fee: Amount = setting(5, "A complaint that is heard pays", "DIS-23")
    unheard_patient: Literal["stays", "costs-popularity", "leaves"] = setting(
        "stays", "A Disgruntled Patient whom nobody hears", "DIS-A6",
        choices={
            "stays": "Stays, at no cost",
            "costs-popularity": "Stays, and costs as much Popularity in each Admin as a person met",
            "leaves": "Leaves in Admin, at no cost",
        },
    )
    heard_patient_goes: Literal["out-of-the-game", "to-the-reserve"] = setting(
        "out-of-the-game", "Where a Disgruntled Patient goes once heard", "DIS-A7",
        choices={"out-of-the-game": "Out of the game", "to-the-reserve": "Back to the reserve"},
    )
    # fmt: on


class Reserve(NamedTuple):
    figures: int


class Promises(NamedTuple):
    """DIS-A4: a room for each member of staff who was exempt this round, until a complaint is heard there."""

    rooms: tuple[str, ...] = ()


class DisgruntledKeys(PositionKeys):
    disgruntled_reserve: Annotated[int, Field(ge=0, le=99)] | None = Field(
        None, title="Disgruntled Patients in reserve"
    )


def _rules(state: ClinicState) -> DisgruntledRules:
    return cast(DisgruntledRules, state.rules)


class DisgruntledPatient(Role):
    """One from the Notepad has a service. One who is back after a hasty treatment has none."""

    name, title = "disgruntled-patient", "Disgruntled Patient"
    colour, sign = "#8e5bb5", "!"
    has_service = is_patient = True
    counts_as = "patients"
    one_trip = Refusal("DIS-A10", 'A Disgruntled Patient makes one trip in a Move, written "hurry WHO FROM TO TIME".')
    own_care = Refusal("DIS-21", "A Disgruntled Patient is treated only by having its complaint heard.")
    staying_rule, company_ruling = "DIS-7", "INT-12"

    def score(self, state: ClinicState, player: Player, figure: Figure) -> tuple[str, int]:
        return "FIG-6", 0

    def keeps_its_entrance(self, state: ClinicState) -> bool:
        return True  # DIS-A5

    def uses_helipads(self, state: ClinicState, figure: Figure) -> bool:
        return bool(figure.service)

    def staying_refusal(self, state: ClinicState, player: Player, figure: Figure, place: str) -> Refusal | None:
        if figure.service:
            return self.ward_refusal(state, player, figure, place)
        if player.is_inside(figure):
            is_settled = place == figure.place and place in player.layout.hubs
            return None if is_settled else Refusal("FIG-4", "A Disgruntled Patient who came back stays in its hub.")
        if place in (hubs := nearest_hubs(state, player, figure)):
            return None
        where = f"the nearest service hub ({listed(hubs, 'or') or 'there is none'})"
        refusal = Refusal("DIS-6", f"The Disgruntled Patient {at(figure.place)} must go to {where}.")
        return refusal.under("DIS-A5" * (place in player.layout.hubs))

    def own_routes(self, state: ClinicState, player: Player, figure: Figure, end: str) -> list[Route]:
        routes, (met, exempt) = list[Route](), _in_the_way(state, player, figure, end)
        for plain in unbeaten_routes(state, player, figure, end, lambda space: len(met.get(space, ()))):
            hurried = _hurried(state, player, plain, met, exempt)
            if not routes or hurried.popularity > routes[-1].popularity:
                # Halving can make a longer route as quick as a shorter one.
                routes = [*(route for route in routes if route.time < hurried.time), hurried]
        return routes

    def priced(self, state: ClinicState, player: Player, figure: Figure, route: Route) -> Route:
        return _hurried(state, player, route, *_in_the_way(state, player, figure, route.path[-1]))


def _in_the_way(
    state: ClinicState, player: Player, figure: Figure, end: str
) -> tuple[dict[str, list[Figure]], list[Figure]]:
    """Who would be met on each place, and who is exempt at the end."""
    others, met = player.people[:], dict[str, list[Figure]]()
    others.remove(figure)
    for other in others:
        met.setdefault(other.place, []).append(other)
    exempt = _exempt(state, player, met.get(end, []))
    for person in exempt:
        met[end].remove(person)
    return met, exempt


def _hurried(
    state: ClinicState, player: Player, plain: Route, met: dict[str, list[Figure]], exempt: list[Figure]
) -> Route:
    """DIS-8, DIS-9."""
    rules, inside = _rules(state), player.layout.walkable
    people = tuple(person for space in plain.path[1:] if space in inside for person in met.get(space, ()))
    time, popularity = plain.time // rules.disgruntled_speed, -len(people) * rules.meeting_penalty
    return Route(plain.path, time, plain.time, popularity, people, tuple(exempt))


DISGRUNTLED = DisgruntledPatient()
RESERVE_FIGURE = Supply(
    "Disgruntled Patient of the reserve",
    lambda state, player: state.part(Reserve).figures,
    Refusal("DIS-14", "Hasty treatment needs a Disgruntled Patient from the reserve, which is empty."),
)
_TAKEN_BY_A_RIVAL = replace(RESERVE_FIGURE, lacking=RESERVE_FIGURE.lacking.under("DIS-A12"))


def _reserve_figure(state: ClinicState, player: Player) -> Supply:
    """DIS-A12: an empty reserve is down to our order of play if a rival has taken from it in this phase."""
    rivals = () if state.part(Reserve).figures else (other for other in state.players.values() if other is not player)
    has_taken = any(not f.service and not rival.is_inside(f) for rival in rivals for f in rival.every(DISGRUNTLED))
    return _TAKEN_BY_A_RIVAL if has_taken else RESERVE_FIGURE


def _exempt(state: ClinicState, player: Player, at_destination: list[Figure]) -> list[Figure]:
    """DIS-10, DIS-A3, DIS-A4."""
    rules = _rules(state)
    if not rules.destination_is_met:
        return at_destination[:]
    medical = [figure for figure in at_destination if figure.role.is_medical_staff]
    if rules.exempt_at_destination == "listener":
        medical = [figure for figure in medical if figure.role.listening_refusal(state, player, figure) is None]
    return medical if rules.exempt_at_destination == "all" else medical[:1]


def _meeting_ruling(person: Figure, route: Route) -> str:
    """The ruling by which this person counts as met, if it takes one."""
    if person.place == route.path[-1]:
        return "DIS-A4" if person.role.is_medical_staff else "DIS-A3"
    return "" if person.role in (PATIENT, NURSE) or person.role.counts_as == "doctors" else "INT-4"


def nearest_hubs(state: ClinicState, player: Player, figure: Figure) -> list[str]:
    """DIS-A5: by ordinary Time from the entrance that it stands on."""
    hubs = [hub for hub in player.layout.hubs if not way_refusal(state, player, figure, hub)]
    times = {hub: quickest_route(state, player, figure, hub).time for hub in hubs}
    return [hub for hub, time in times.items() if time == min(times.values())]


class Hurry(Trip):
    """TIME picks one of the routes that no other beats."""

    usage = "hurry WHO FROM TO TIME"

    def options(self, state: ClinicState, player: Player) -> Iterable[Words]:
        rooms = state.pending(Moving).rooms
        return dict.fromkeys(
            (player.name_of(figure), figure.place, end, str(route.time))
            for figure in player.every(DISGRUNTLED)
            if not figure.moves
            for end in rooms.stays(state, player, figure)
            if self.trip_refusal(state, player, figure, end) is None
            for route in DISGRUNTLED.own_routes(state, player, figure, end)
        )

    def refusal(self, state: ClinicState, player: Player, name: str, start: str, end: str, time: str) -> Refusal | None:
        figure = mover(state, player, name, start)
        if figure is None:
            return player.absence(name, start, "MOVE-1")
        if figure.role is not DISGRUNTLED:
            return Refusal("DIS-8", "Only a Disgruntled Patient hurries: the others move.")
        if refusal := self.trip_refusal(state, player, figure, player.known_place(end)):
            return refusal
        times = [route.time for route in DISGRUNTLED.own_routes(state, player, figure, end)]
        if number(time) in times:
            return None
        return Refusal("DIS-8", f"The routes worth taking there cost {listed(times, 'or')} Time.")

    def trip_refusal(self, state: ClinicState, player: Player, figure: Figure, end: str) -> Refusal | None:
        if figure.moves:
            return Refusal("DIS-A10", "A Disgruntled Patient makes only one trip in a Move.")
        return super().trip_refusal(state, player, figure, end)

    def route(self, state: ClinicState, player: Player, name: str, start: str, end: str, time: str) -> Route:
        figure = mover(state, player, name, start)
        assert figure is not None
        return next(route for route in DISGRUNTLED.own_routes(state, player, figure, end) if route.time == int(time))

    def play(self, state: ClinicState, player: Player, name: str, start: str, end: str, time: str) -> None:
        figure, route = mover(state, player, name, start), self.route(state, player, name, start, end, time)
        assert figure is not None
        wording = "{who}'s Disgruntled Patient hurries {path}: {ordinary} Time halved is {cost} ({total} so far)."
        if _rules(state).disgruntled_speed != 2:
            wording = wording.replace("halved", "at its pace")
        self.walk(state, player, figure, route, "DIS-8", wording)
        for person in route.met:
            wording = "It meets the {name} on {place}, so {who} loses {popularity} Popularity."
            penalty = -_rules(state).meeting_penalty
            state.adjust(
                "DIS-9",
                player,
                wording,
                popularity=penalty,
                under=_meeting_ruling(person, route),
                name=person.title,
                place=person.place,
            )
        rules = _rules(state)
        is_promised = rules.exempt_at_destination == "listener" and rules.destination_is_met
        for person in route.exempt:
            wording = "The {name} at its destination costs nothing" + ", if it is heard there." * is_promised
            ruling = "DIS-A4" if rules.destination_is_met else "DIS-A3"
            state.announce("DIS-10", player, wording + "." * (not is_promised), under=ruling, name=person.title)
            if is_promised:
                player.put(Promises((*player.part(Promises).rooms, end)))

    def describe(self, state: ClinicState, player: Player, name: str, start: str, end: str, time: str) -> str:
        route = self.route(state, player, name, start, end, time)
        cost = f"{route.time} Time, " + (f"{route.popularity} Popularity" if route.met else "nobody met")
        return f"Hurry the Disgruntled Patient from {place_title(start)} to {end} ({cost})"


class TreatHastily(Care):
    """A white patient takes no doctor."""

    usage = "haste ROOM PATIENT [DOCTOR]"
    label = "Hastily treat the {patient} on {room}"

    def options(self, state: ClinicState, player: Player) -> Iterable[Words]:
        whites = [key for key, patient in player.rooms_with(PATIENT).items() if patient.level == WHITE]
        return [*whites, *self.pairings(player)]

    def plan(self, state: ClinicState, player: Player, room: str, name: str, *doctor: str) -> Treatment | Refusal:
        if isinstance(patient := self.find_patient(player, name, room, "INT-12"), Refusal):
            return patient
        if room not in player.layout.working_treatment_rooms:
            return Refusal("DIS-12", "Hasty treatment is given only in treatment rooms.")
        rule = ("DIS-15", "DIS-16", "DIS-17", "DIS-18")[patient.level - 1]
        if bool(doctor) == (patient.level == WHITE):
            team = "one nurse and no doctor" if doctor else "a doctor"
            return Refusal(rule, f"Treating {with_article(patient.title)} hastily takes {team}.")
        if isinstance(doctors := self.find_doctors(player, doctor, room), Refusal):
            return doctors
        needed = doctors[0].role.nurses_for(state, doctors[0], patient.level - 1) if doctors else 1
        action, fee = "hastily treats the {patient} on {room}", fee_of(state, patient)  # DIS-13
        ruling, uses = _haste_ruling(player, patient, doctors), (_reserve_figure(state, player),)
        treatment = Treatment(
            "DIS-12", action, patient, (*doctors,), fee, uses=uses, ruling=ruling, bonus_ruling="DIS-A2"
        )
        return self.with_nurses(state, player, treatment, needed, rule)

    def afterwards(self, state: ClinicState, player: Player, treatment: Treatment) -> None:
        state.then(ComingBack(player.seat))
        if parking_refusal(state, player):
            state.announce("DIS-A13", player, "The patient's car leaves first, which frees a place to come back to.")
        leave(state, player, treatment.patient)


def _haste_ruling(player: Player, patient: Figure, doctors: list[Figure]) -> str:
    """The fee always rests on DIS-A2, but a ruling that allows the treatment at all matters more."""
    if any(doctor.level >= patient.level for doctor in doctors):
        return "DIS-A9"
    company = player.people_in(patient.place) if patient.level == WHITE else ()
    return "INT-10" if any(other.busy and other.name == _PHYSIOTHERAPIST for other in company) else "DIS-A2"


class ComeBack(Verb):
    usage = "come-back ENTRANCE"

    def options(self, state: ClinicState, player: Player) -> Iterable[Words]:
        return [(entrance,) for entrance in player.layout.entrances]

    def refusal(self, state: ClinicState, player: Player, entrance: str) -> Refusal | None:
        if player.known_place(entrance) in player.layout.entrances:
            return None
        return Refusal("DIS-19", "The Disgruntled Patient goes on one of your entrances.")

    def play(self, state: ClinicState, player: Player, entrance: str) -> None:
        state.finish_step()
        state.put(Reserve(state.part(Reserve).figures - 1))
        wording = "The patient is back on {who}'s entrance {entrance}, disgruntled, and must come in next round."
        state.announce("DIS-19", player, wording, entrance=place_name(entrance))
        if state.round >= state.rules.rounds:
            state.announce("DIS-A8", player, "This is the last round, so it never will.")
        arrive(state, player.seat, Figure(DISGRUNTLED, entrance))

    def describe(self, state: ClinicState, player: Player, entrance: str) -> str:
        return f"Put the Disgruntled Patient on {place_name(entrance)}"


@dataclass(slots=True)
class ComingBack(Decision):
    verbs = (ComeBack(),)

    def prompt(self, state: ClinicState) -> Prompt:
        return Prompt("DIS-19", "choose the entrance where the patient comes back, disgruntled")


class HearComplaint(Care):
    """The listener's own room is named only where it isn't the patient's."""

    usage = "hear ROOM LISTENER [ROOM]"
    label = "Hear the complaint on {room}"

    def options(self, state: ClinicState, player: Player) -> Iterable[Words]:
        return dict.fromkeys(
            (room, figure.name) if figure.place == room else (room, figure.name, figure.place)
            for room, _ in player.rooms_with(DISGRUNTLED)
            for figure in player.people
            if figure.role.is_medical_staff
        )

    def plan(self, state: ClinicState, player: Player, room: str, name: str, where: str = "") -> Treatment | Refusal:
        patient = next((figure for figure in player.every(DISGRUNTLED) if figure.place == room), None)
        if patient is None:
            return player.absence(DISGRUNTLED.name, room, "DIS-21")
        if room not in player.layout.modules:
            return Refusal("DIS-A1", "A complaint is heard in a module, once the patient has come in.")
        if where not in ("", room) and _rules(state).listener_stands == "with-the-patient":
            return Refusal("DIS-A1", "The listener must be in the Disgruntled Patient's module.")
        if not figures_by_name()[known(name, "figure", figures_by_name())].role.is_medical_staff:
            return Refusal("DIS-21", "Only medical staff can hear a complaint.").under(
                "INT-9" * (name == _PHYSIOTHERAPIST)
            )
        listener = min(player.named(name, where or room), key=lambda figure: figure.busy, default=None)
        if listener is None:
            return player.absence(name, where or room, "DIS-21")
        if not player.is_inside(listener):
            return Refusal("DIS-A1", f"A listener must be in the clinic, and the {listener.title} hasn't come in.")
        if listener.busy:
            return Refusal("DIS-22", f"A listener does nothing else in this phase, and the {listener.title} is taken.")
        if refusal := listener.role.listening_refusal(state, player, listener):
            return refusal
        fee = _rules(state).complaint_fee
        forgoes_bonus = room in player.layout.working_treatment_rooms and player.layout.gardens_by(room) > 0
        action, ruling = (
            "hears the complaint on {room}",
            "DIS-A1" if listener.place != room else "DIS-A11" * forgoes_bonus,
        )
        return Treatment("DIS-23", action, patient, (listener,), fee, room_bonuses=False, ruling=ruling)

    def afterwards(self, state: ClinicState, player: Player, treatment: Treatment) -> None:
        rooms = list(player.part(Promises).rooms)
        if treatment.team[0].place == treatment.room and treatment.room in rooms:
            rooms.remove(treatment.room)
            player.put(Promises(tuple(rooms)))
        _send_home(state, player, treatment.patient)


def _send_home(state: ClinicState, player: Player, patient: Figure) -> None:
    goes_back = _rules(state).heard_patient_goes == "to-the-reserve"
    where = "goes back to the reserve" if goes_back else "leaves the game"
    state.announce("DIS-A7", player, "The Disgruntled Patient " + where + ".")
    leave(state, player, patient, for_good=not goes_back)
    state.put(Reserve(state.part(Reserve).figures + goes_back))


class DisgruntledPatients(Expansion):
    name, title = "disgruntled-patients", "Disgruntled Patients"
    summary = "They hurry through the clinic upsetting people, and hasty treatment makes more."
    settings = DisgruntledRules
    position_keys = DisgruntledKeys
    roles = (DISGRUNTLED,)
    verbs = ((Moving, Hurry()), (Caring, TreatHastily()), (Caring, HearComplaint()))

    def tokens(self, state: ClinicState, player: Player | None) -> Iterable[Token]:
        reserve = Token(DISGRUNTLED.title, "", state.part(Reserve).figures, DISGRUNTLED.colour, DISGRUNTLED.sign)
        return [] if player else [reserve]

    def set_out(self, state: ClinicState) -> None:
        rules = _rules(state)
        in_bag, beside = rules.disgruntled_in_bag * state.table_size, rules.disgruntled_in_reserve * state.table_size
        state.patient_bag = added(state.patient_bag, DISGRUNTLED.name, in_bag)
        state.put(Reserve(beside))
        for player in state.players.values():
            player.put(Promises())
        wording = "The bag gets {figures}, with {beside} beside it as a reserve."
        state.announce("DIS-2", None, wording, figures=counted(in_bag, DISGRUNTLED.title), beside=beside)

    def read_position(self, state: ClinicState, player: Player, keys: DisgruntledKeys) -> None:
        if keys.disgruntled_reserve is not None:
            state.put(Reserve(keys.disgruntled_reserve))

    def write_position(self, state: ClinicState, player: Player) -> dict[str, Any]:
        return {"disgruntled_reserve": state.part(Reserve).figures}

    def ruling_behind(self, state: ClinicState, player: Player, figure: Figure, end: str, refusal: Refusal) -> str:
        if refusal.rule == "MOVE-12":
            return "FIG-3" * (figure.role is DISGRUNTLED)
        if refusal.rule not in ("ROOM-1", "ROOM-2") or figure.role.counts_as != "patients":
            return ""
        return "DIS-A14" * any(other.role is DISGRUNTLED for other in (figure, *player.people_in(end)))

    def route_ruling(self, state: ClinicState, player: Player, figure: Figure, route: Route) -> str:
        if figure.role is not DISGRUNTLED:
            return ""
        if is_slowed(player, route):
            return "EXT-A2"
        if route.ordinary_time % _rules(state).disgruntled_speed and any(f.moves for f in player.every(DISGRUNTLED)):
            return "DIS-A10"
        return "DIS-A5" * (not figure.service and len(player.layout.hubs) > 1)

    def care_ends(self, state: ClinicState, player: Player) -> Steps:
        for room in player.part(Promises).rooms:
            wording = "Nobody on {room} heard the complaint there, so {who} loses {popularity} Popularity after all."
            state.adjust("DIS-A4", player, wording, popularity=-_rules(state).meeting_penalty, room=room)
        player.put(Promises())
        return ()

    def patients_worsened(self, state: ClinicState, player: Player) -> Steps:
        rules = _rules(state)
        for patient in filter(player.is_inside, player.every(DISGRUNTLED)):
            wording = "{who}'s Disgruntled Patient on {room} went unheard, and "
            if rules.unheard_patient == "leaves":
                state.announce("DIS-A6", player, wording + "leaves.", room=patient.place)
                _send_home(state, player, patient)
            elif rules.unheard_patient == "costs-popularity":
                wording += "costs {popularity} Popularity."
                state.adjust("DIS-A6", player, wording, popularity=-rules.meeting_penalty, room=patient.place)
            else:
                state.announce("DIS-A6", player, wording + "stays.", room=patient.place)
        return ()

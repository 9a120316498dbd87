"""The Admin phase (ADMIN-1 to ADMIN-8)."""

from clinicplay.clinic.model.people import DOCTOR, PATIENT, RED, WHITE, at
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Do, Hook
from clinicplay.clinic.model.tiles import LABORATORY
from clinicplay.clinic.rules.admit import return_to_bag, title_of
from clinicplay.clinic.rules.hire import fill_university
from clinicplay.clinic.rules.parking import leave_the_game
from clinicplay.core.seats import Seats
from clinicplay.core.words import counted


def admin(state: ClinicState) -> None:
    seats, plugs = state.turn_order, state.expansions
    state.then(
        *[Hook(plug.admin_begins, seat) for seat in seats for plug in plugs],
        Do(_clear_the_notepad),
        Do(_teach_at_the_university),
        Do(offer_nurses),
        *[Do(_train_doctors, seat) for seat in seats],
        *[Do(_worsen_patients, seat) for seat in seats],
        *[Hook(plug.patients_worsened, seat) for seat in seats for plug in plugs],
        Do(_reopen_stacks),
        *[Hook(plug.before_turn_order) for plug in plugs],
        Do(_reset_turn_order),
        *[Hook(plug.admin_ends) for plug in plugs],
    )


def _clear_the_notepad(state: ClinicState) -> None:
    for service in state.queues:
        if piece := return_to_bag(state, service, from_the_front=True):
            wording = "The {name} nearest the front of the {service} queue returns to the bag."
            state.tell("ADMIN-1", None, wording, name=title_of(piece), service=service.title())


def _teach_at_the_university(state: ClinicState) -> None:
    if any(state.university):
        gain = state.rules.university_gain
        state.university = tuple(level and min(RED, level + gain) for level in state.university)
        state.tell(
            "ADMIN-2", None, "Doctors left in the university gain {gain}, up to red.", gain=counted(gain, "level")
        )
    fill_university(state, "ADMIN-2")


def offer_nurses(state: ClinicState, rule: str = "ADMIN-3") -> None:
    state.nurses = state.rules.nurses_on_offer[state.table_size - 1]
    state.tell(rule, None, "The next round offers {nurses}.", nurses=counted(state.nurses, "nurse"))


def _train_doctors(state: ClinicState, seat: str) -> None:
    player, rules = state.players[seat], state.rules
    for index, doctor in enumerate(player.people):
        if doctor.role is not DOCTOR:
            continue
        studies = player.layout.tiles.get(doctor.place) == LABORATORY
        level = (
            min(RED, doctor.level + rules.laboratory_gain)
            if studies
            else max(WHITE, doctor.level - rules.doctor_decline)
        )
        player.people[index] = now = doctor._replace(level=level)
        if level > doctor.level:
            wording = "{who}'s {name} in the laboratory becomes {now}, which earns {popularity} Popularity."
            state.tell(
                "ADMIN-4", player, wording, popularity=rules.laboratory_popularity, name=doctor.title, now=now.colour
            )
        elif level < doctor.level:
            wording = "{who}'s {name} {where} drops to {now}."
            state.tell("ADMIN-5", player, wording, name=doctor.title, where=at(doctor.place), now=now.colour)


def _worsen_patients(state: ClinicState, seat: str) -> None:
    player = state.players[seat]
    # The worst go first, so that nobody is mistaken for a look-alike who has just worsened.
    for patient in sorted(player.every(PATIENT), key=lambda patient: -patient.level):
        if patient.level == RED:
            wording = "{who}'s red patient {where} dies, which costs {popularity} Popularity."
            state.tell("ADMIN-6", player, wording, popularity=-state.rules.death_penalty, where=at(patient.place))
            leave_the_game(state, player, patient)
        else:
            now = player.change(patient, level=patient.level + 1)
            wording = "{who}'s {name} {where} worsens to {now}."
            state.tell("ADMIN-6", player, wording, name=patient.title, where=at(patient.place), now=now.colour)


def _reopen_stacks(state: ClinicState) -> None:
    state.sold = ()
    state.tell("ADMIN-7", None, "Each stack of hubs or specials offers a tile again.")


def _reset_turn_order(state: ClinicState) -> None:
    players = sorted(state.in_turn_order(), key=lambda player: (player.popularity, -player.scored_at))
    order = tuple(player.seat for player in players)
    if len(order) == 1:
        return
    if order == state.turn_order:
        state.turn_order = (order[-1], *order[:-1])
        wording = "The turn order would not change, so the last player goes first: {order}."
    else:
        state.turn_order = order
        wording = "The new turn order, least popular first, is {order}."
    state.tell("ADMIN-8", None, wording, order=Seats(state.turn_order))

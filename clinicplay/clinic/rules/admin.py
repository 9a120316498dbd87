"""The Admin phase (ADMIN-1 to ADMIN-8)."""

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.people import PATIENT, RED, WHITE, Figure, at
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.revisable import revisable
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Do
from clinicplay.clinic.model.tiles import LABORATORY
from clinicplay.clinic.rules.admit import title_of
from clinicplay.clinic.rules.hire import fill_university
from clinicplay.clinic.rules.parking import leave
from clinicplay.core.provenance import Provenance
from clinicplay.core.seats import Seats
from clinicplay.core.words import counted


def admin(state: ClinicState) -> None:
    seats = state.turn_order
    state.then(
        *[step for seat in seats for step in state.hooks(Expansion.admin_begins, seat)],
        Do(_clear_the_notepad),
        Do(_teach_at_the_university),
        Do(offer_nurses),
        *[Do(_train_doctors, seat) for seat in seats],
        *[Do(_worsen_patients, seat) for seat in seats],
        *[step for seat in seats for step in state.hooks(Expansion.patients_worsened, seat)],
        Do(_reopen_stacks),
        *state.hooks(Expansion.before_turn_order),
        Do(_reset_turn_order),
        *state.hooks(Expansion.admin_ends),
    )


def _clear_the_notepad(state: ClinicState) -> None:
    for service in state.queues:
        ruling = state.queue_ruling(service, from_the_front=True)
        if piece := state.return_to_bag(service, from_the_front=True):
            wording = "The {name} nearest the front of the {service} queue returns to the bag."
            state.announce("ADMIN-1", None, wording, under=ruling, name=title_of(piece), service=service.title())
        elif ruling:
            state.announce(
                ruling, None, "Nobody in the {service} queue can return to the bag.", service=service.title()
            )


def _teach_at_the_university(state: ClinicState) -> None:
    if any(state.university):
        gain = state.rules.university_gain
        state.university = tuple(doctor and _trained(doctor, gain) for doctor in state.university)
        state.announce(
            "ADMIN-2", None, "Doctors left in the university gain {gain}, up to red.", gain=counted(gain, "level")
        )
    fill_university(state, "ADMIN-2")


def offer_nurses(state: ClinicState, rule: str = "ADMIN-3") -> None:
    state.nurses = state.rules.nurses_on_offer[state.table_size - 1]
    state.announce(rule, None, "The next round offers {nurses}.", nurses=counted(state.nurses, "nurse"))


def _trained(doctor: Figure, levels: int) -> Figure:
    """From white to red. An expansion's doctor has no level, and gains none."""
    return doctor._replace(level=max(WHITE, min(RED, doctor.level + levels))) if doctor.level else doctor


def _is_spared(state: ClinicState, player: Player, figure: Figure) -> bool:
    return any(expansion.is_spared(state, player, figure) for expansion in state.expansions.using[Expansion.is_spared])


def _train_doctors(state: ClinicState, seat: str) -> None:
    player, rules = state.players[seat], state.rules
    for index, doctor in enumerate(player.people):
        if doctor.role.counts_as != "doctors" or _is_spared(state, player, doctor):
            continue
        studies = player.layout.tiles.get(doctor.place) == LABORATORY
        player.people[index] = now = _trained(doctor, rules.laboratory_gain if studies else -rules.doctor_decline)
        if studies and research_is_rewarded(state, doctor, now):
            change = "becomes {now}, which earns" if now != doctor else "earns"
            wording = "{who}'s {name} in the laboratory " + change + " {popularity} Popularity."
            popularity = rules.laboratory_popularity
            mark: Provenance | None = None if doctor.level else "ruling"  # WRK-A3
            state.adjust(
                "ADMIN-4", player, wording, popularity=popularity, mark=mark, name=doctor.title, now=now.colour
            )
        elif now != doctor:
            wording = "{who}'s {name} {where} drops to {now}."
            state.announce("ADMIN-5", player, wording, name=doctor.title, where=at(doctor.place), now=now.colour)


@revisable
def research_is_rewarded(state: ClinicState, before: Figure, after: Figure) -> bool:
    """ADMIN-4: even for a doctor who was red already."""
    return True


def _worsen_patients(state: ClinicState, seat: str) -> None:
    player = state.players[seat]
    # The worst go first, so that nobody is mistaken for a look-alike who has just worsened.
    for patient in sorted(player.every(PATIENT), key=lambda patient: -patient.level):
        if _is_spared(state, player, patient):
            continue
        if patient.level == RED:
            wording = "{who}'s red patient {where} dies, which costs {popularity} Popularity."
            state.adjust("ADMIN-6", player, wording, popularity=-state.rules.death_penalty, where=at(patient.place))
            leave(state, player, patient)
        else:
            now = player.change(patient, level=patient.level + 1)
            wording = "{who}'s {name} {where} worsens to {now}."
            state.announce("ADMIN-6", player, wording, name=patient.title, where=at(patient.place), now=now.colour)


def _reopen_stacks(state: ClinicState) -> None:
    state.sold = ()
    state.announce("ADMIN-7", None, "Each stack of hubs or specials offers a tile again.")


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
    state.announce("ADMIN-8", None, wording, order=Seats(state.turn_order))

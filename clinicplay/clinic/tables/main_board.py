"""The main board of a table: the Notepad, the university, the bags, the stacks and the staff on offer."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from clinicplay.clinic.model.components import COMPONENT_NAMED
from clinicplay.clinic.model.grid import SERVICES
from clinicplay.clinic.model.people import DOCTOR, NURSE, ORDERLY, PATIENT, Figure, figures_by_name
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.steps import Do, Step
from clinicplay.clinic.model.tiles import HUB, MODULE_KIND, SPECIAL, SPECIALS, tile_title
from clinicplay.clinic.positions.setup import figure_named
from clinicplay.clinic.positions.words import word_for
from clinicplay.clinic.rules.admit import DrawPatient
from clinicplay.clinic.rules.hire import fill_university, ranked
from clinicplay.clinic.rules.market import overbuilt_refusal
from clinicplay.clinic.rules.setup.main_board import DrawSpecial, never_for_sale, set_out
from clinicplay.clinic.tables.file import TableKeys
from clinicplay.clinic.tables.moments import actions_taken
from clinicplay.core.errors import BadInput
from clinicplay.core.tables import assumption, table_event
from clinicplay.core.words import counted, fold, listed

EMPTY = "empty"
_GAPS = (EMPTY, "", "-", "none", "nobody")
_BAG_RULES = {"patient_bag": "SET-9", "doctor_bag": "SET-8"}


def box_of(state: ClinicState) -> ClinicState:
    """A table of the same game with everything set out, and nothing yet drawn or sold."""
    board = state.players[state.seats[0]].layout.grid.board
    box = ClinicState(state.rules, state.expansions, board, len(state.seats), state.table_size, state.revision)
    set_out(box)
    return box


def spoken(piece: str) -> str:
    return piece.replace("-", " ")


def set_queues(state: ClinicState, box: ClinicState, typed: Mapping[str, list[str]]) -> list[str]:
    """Returns the services that were named."""
    services = [word_for(service, "service", SERVICES, "queues") for service in typed]
    for service, names in zip(services, typed.values(), strict=True):
        where = f"queues, {service}"
        if services.count(service) > 1:
            raise BadInput(f"queues: {service} is given twice.")
        if names and service not in state.queues:
            players = counted(state.table_size, "player")
            raise BadInput(f"{where}: with {players}, the services in play are {listed(state.queues)} (SET-1).")
        if len(names) > state.rules.queue_length:
            raise BadInput(f"{where}: a queue holds {state.rules.queue_length} patients at most (SET-10).")
        if service in state.queues:
            state.set_queue(service, [_queueing(state, box, name, service, where) for name in names])
    _check_numbers("queues", (piece for queue in state.queues.values() for piece in queue), box.patient_bag, "SET-9")
    return services


def _queueing(state: ClinicState, box: ClinicState, typed: str, service: str, where: str) -> str:
    figure = figure_named(state, _with_its_role(typed, PATIENT.names), where)
    if figure.name not in box.patient_bag and (not figure.role.is_patient or figure.role.one_to_a_clinic):
        raise BadInput(f"{where}: the {figure.title} is no patient of the Notepad (SET-10).")
    if figure.service not in ("", service):
        raise BadInput(f"{where}: the {figure.title} needs {figure.service.title()} (ADMIT-3).")
    return figure.name


def _with_its_role(typed: str, names: Sequence[str]) -> str:
    """In a queue or the university, a colour says enough."""
    return name if (name := f"{fold(typed)}-{names[0]}") in names else typed


def set_university(state: ClinicState, typed: Sequence[str]) -> None:
    slots = len(state.university)
    if len(typed) > slots:
        players = counted(state.table_size, "player")
        raise BadInput(f"university: with {players} it has {counted(slots, 'slot')}, not {len(typed)} (SET-7).")
    named = [
        None if fold(name) in _GAPS else figure_named(state, _with_its_role(name, DOCTOR.names), "university")
        for name in typed
    ]
    doctors = list(filter(None, named))
    for doctor in doctors:
        if doctor.role.counts_as != "doctors":
            raise BadInput(f"university: the {doctor.title} is no doctor (SET-11).")
        if doctor.role.one_in_university and doctors.count(doctor) > 1:
            raise BadInput(f"university: it has one {doctor.title} at most (SET-11).")
    best_first = iter(ranked(doctors))
    state.university = (*(doctor and next(best_first) for doctor in named), *[None] * (slots - len(named)))
    if list(state.university[: len(named)]) != named:
        state.log.append(table_event(None, "The university is put in order, with better doctors on dearer slots."))
    if doctors and len(named) < slots:
        state.log.append(assumption(None, "the university's empty slots are its cheapest."))


def _check_numbers(key: str, pieces: Iterable[str], whole: Mapping[str, int], rule: str) -> None:
    for piece, number in Counter(pieces).items():
        if number > whole.get(piece, number):
            raise BadInput(f"{key}: this game has only {counted(whole[piece], spoken(piece))}, not {number} ({rule}).")


def bag_named(box: ClinicState, key: str, typed: Mapping[str, int], outside: Iterable[str] = ()) -> dict[str, int]:
    """`outside` are pieces of the bag that are known to be elsewhere."""
    whole: dict[str, int] = getattr(box, key)
    names = DOCTOR.names if key == "doctor_bag" else PATIENT.names
    bag = dict.fromkeys(whole, 0)
    for name, number in typed.items():
        bag[word_for(_with_its_role(name, names), "piece of this bag", whole, key)] = number
    _check_numbers(key, [*Counter(bag).elements(), *outside], whole, _BAG_RULES[key])
    return bag


def without(bag: Mapping[str, int], figures: Iterable[Figure]) -> dict[str, int]:
    """A bag less the pieces that these figures were drawn as: their own colour, or else the nearest that is left."""
    left, changed = dict(bag), []
    for figure in figures:
        if left.get(figure.name):
            left[figure.name] -= 1
        elif figure.level:
            changed.append(figure)
    for figure in changed:
        levels = [level for level, name in enumerate(figure.role.names) if left.get(name)]
        if levels:
            nearest = min(levels, key=lambda level: (level > figure.level, abs(level - figure.level)))
            left[figure.role.names[nearest]] -= 1
    return left


def queueing(state: ClinicState) -> list[Figure]:
    return [figures_by_name()[piece] for queue in state.queues.values() for piece in queue]


def _from_the_bags(state: ClinicState) -> list[Figure]:
    """Not each clinic's first doctor (SET-15), nor a patient without a service, who came from a reserve."""
    drawn = [*queueing(state), *filter(None, state.university)]
    for player in state.players.values():
        first_doctor = min(player.every(DOCTOR), key=lambda doctor: doctor.level, default=None)
        people = [figure for figure in player.people if figure.service or not figure.role.has_service]
        if first_doctor:
            people.remove(first_doctor)
        drawn += people
    return drawn


def set_bags(state: ClinicState, box: ClinicState, keys: TableKeys) -> None:
    for key in _BAG_RULES:
        if (typed := getattr(keys, key)) is not None:
            setattr(state, key, bag_named(box, key, typed, (figure.name for figure in queueing(state))))
            continue
        setattr(state, key, bag := without(getattr(box, key), _from_the_bags(state)))
        holds = listed(counted(number, spoken(piece)) for piece, number in bag.items() if number) or "nobody"
        wording = "the {bag} holds all that aren't on the table: {holds}."
        state.log.append(assumption(None, wording, bag=key.replace("_", " "), holds=holds))


def _built(state: ClinicState) -> Counter[str]:
    built = Counter[str]()
    for layout in (player.layout for player in state.players.values()):
        built += Counter([*layout.tiles.values(), *(name for name, _ in layout.fittings)]) - Counter(
            never_for_sale(state)
        )
    return built


def unsold(state: ClinicState, box: ClinicState, specials: Iterable[str]) -> dict[str, int]:
    """What the clinics leave of each stack: below 0 if they hold more than there is. `specials` are a solo game's."""
    stacks, built = box.stacks | dict.fromkeys(specials, state.rules.specials[0]), _built(state)
    beyond = {tile: -number for tile, number in built.items() if tile in MODULE_KIND and tile not in stacks}
    return {tile: left - built[tile] for tile, left in stacks.items()} | beyond


def stacks_named(state: ClinicState, typed: Mapping[str, int]) -> dict[str, int]:
    known = dict.fromkeys([*state.stacks, *MODULE_KIND])
    return {word_for(tile, "stack", known, "for_sale"): left for tile, left in typed.items()}


def set_stacks(state: ClinicState, box: ClinicState, keys: TableKeys) -> list[Step]:
    """Returns the draws for a solo game's specials that aren't known."""
    specials = _specials(state, keys.specials)
    left, given = unsold(state, box, specials), stacks_named(state, keys.for_sale)
    state.stacks = box.stacks | dict.fromkeys(specials, state.rules.specials[0])
    for tile, number in left.items():
        if number < 0 and tile not in given:
            raise _too_many(state, tile)
    if refusal := overbuilt_refusal(state):
        raise BadInput(f"tiles: {refusal.reason.removesuffix('.')} ({refusal.rule}).")
    for tile, number in given.items():
        check_stack(tile, number, state.stacks.get(tile, 0))
    state.stacks = {tile: given.get(tile, left[tile]) for tile in state.stacks}
    if not given:
        state.log.append(assumption(None, "the stacks hold every tile that isn't built."))
    undrawn = state.rules.solo_special_types - len(specials) if state.table_size == 1 and keys.specials is None else 0
    if undrawn > 0:
        state.log.append(assumption(None, "this solo game's specials are dealt, but for any that is built."))
    return [DrawSpecial()] * undrawn


def check_stack(tile: str, left: int, whole: int) -> None:
    if left > whole:
        raise BadInput(f"for_sale, {spoken(tile)}: in this game its stack starts with {whole} ({_stock_rule(tile)}).")


def _stock_rule(tile: str) -> str:
    if component := COMPONENT_NAMED.get(tile):
        return component.stock_rule or component.rule
    return {HUB: "SET-2", SPECIAL: "SET-4"}.get(MODULE_KIND[tile], "SET-3")


def _specials(state: ClinicState, typed: Sequence[str] | None) -> list[str]:
    if state.table_size > 1:
        if typed is not None:
            raise BadInput("specials: only a solo game is without some of them (SET-4).")
        return []
    named = [word_for(name, "special", SPECIALS, "specials") for name in typed or ()]
    specials = list(dict.fromkeys(named if typed is not None else (tile for tile in _built(state) if tile in SPECIALS)))
    if len(specials) > (most := state.rules.solo_special_types):
        key = "tiles" if typed is None else "specials"
        raise BadInput(f"{key}: a solo game has {counted(most, 'type')} of special, not {len(specials)} (SET-4).")
    return specials


def _too_many(state: ClinicState, tile: str) -> BadInput:
    places = [
        f"{space} of player {seat[1:]}" if state.seats[1:] else space
        for seat, player in state.players.items()
        for space in (*player.layout.spaces_with(tile), *player.layout.fitted_with(tile))
    ]
    stock = f"with {counted(state.table_size, 'player')}, the game has {state.stacks.get(tile, 0)} for sale"
    return BadInput(
        f"tiles, {listed(places[-4:])}: {stock} of the {tile_title(tile)}, and more are built ({_stock_rule(tile)}). "
        f'If your box has more, say how many are left: for_sale = {{ "{spoken(tile)}" = 0 }}.'
    )


def sold_named(typed: Iterable[str], key: str) -> tuple[str, ...]:
    return tuple(word_for(tile, "module", MODULE_KIND, key) for tile in typed)


def set_staff_on_offer(state: ClinicState, box: ClinicState, typed: Mapping[str, int]) -> None:
    """Those that `typed` doesn't name stay as they are."""
    for name, number in typed.items():
        is_nurse = word_for(name, "job", (NURSE.name, ORDERLY.name), "for_hire") == NURSE.name
        if number > (most := box.nurses if is_nurse else box.orderlies):
            raise BadInput(f"for_hire, {name}: {most} at most are on offer ({'SET-6' if is_nurse else 'SET-5'}).")
        state.nurses, state.orderlies = (number, state.orderlies) if is_nurse else (state.nurses, number)


def work_out_staff_on_offer(state: ClinicState, box: ClinicState, typed: Mapping[str, int]) -> None:
    state.nurses, state.orderlies = box.nurses, box.orderlies
    for player in state.players.values():
        waiting = sum(not player.is_inside(nurse) for nurse in player.every(NURSE))
        state.nurses = max(0, state.nurses - min(waiting, player.actions.count("hire")))
        state.orderlies = max(0, state.orderlies - len(player.every(ORDERLY)))
    # One may have come with a bonus tile (SET-16).
    if not typed and (hired := sum(len(each.every(ORDERLY)) for each in state.players.values())) > box.orderlies + 1:
        raise BadInput(
            f"people: this game has {box.orderlies} orderlies for hire, and the clinics have {hired} (SET-5)."
        )
    set_staff_on_offer(state, box, typed)
    if len(typed) < 2:
        state.log.append(assumption(None, "{staff} are on offer.", staff=staff_on_offer(state)))


def staff_on_offer(state: ClinicState) -> list[str]:
    return [counted(state.nurses, "nurse"), counted(state.orderlies, "orderly", "orderlies")]


def deals(state: ClinicState, named: Sequence[str], *, has_university: bool) -> list[Step]:
    """The draws for the queues that weren't `named`, and for a university that was left out."""
    rules, steps = state.rules, list[Step]()
    actions_played = (state.round - 1) * rules.actions_per_round + actions_taken(state)
    # Patients are admitted as well as drawn, so a queue is seldom full.
    length = max(rules.starting_patients, min(rules.starting_patients + actions_played, rules.queue_length - 1))
    if dealt := [service for service in state.services if service not in named]:
        wording = "{patients} are dealt to each queue that wasn't given: {services}."
        if length == 1:
            wording = wording.replace("are dealt", "is dealt")
        services = [service.title() for service in dealt]
        state.log.append(assumption(None, wording, patients=counted(length, "patient"), services=services))
        steps += [DrawPatient(service, "SET-10") for service in dealt for _ in range(length)]
    for service in (each for each in state.queues if each not in (*state.services, *named)):
        state.log.append(assumption(None, "the {service} queue is empty.", service=service.title()))
    if not has_university:
        state.log.append(assumption(None, "the university is dealt."))
        steps.append(Do(fill_university, "SET-11"))
    return steps

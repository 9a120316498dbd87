"""From a player's entry in a table file to their clinic. The position's reader does most of it."""

from collections.abc import Sequence

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.grid import OUTSIDE, place_name, space_of
from clinicplay.clinic.model.people import DOCTOR, WHITE, Figure, at, figures_by_name
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import ENTRANCE
from clinicplay.clinic.positions import checks, setup
from clinicplay.clinic.positions.expansion_keys import read_fittings
from clinicplay.clinic.positions.file import PositionFile
from clinicplay.clinic.positions.words import word_for
from clinicplay.clinic.rules.placement import entrance_site_refusal
from clinicplay.clinic.rules.setup.opening import READY_MADE
from clinicplay.clinic.tables import people
from clinicplay.clinic.tables.file import Seated
from clinicplay.core.errors import BadInput
from clinicplay.core.tables import assumption, table_event
from clinicplay.core.words import counted, listed, with_article

_READY_MADE_TILES = {space: tile for tile, space in READY_MADE.items() if tile != ENTRANCE}


def set_up_clinic(state: ClinicState, seated: Seated, *, has_moved: bool) -> None:
    player, file = state.players[seated.seat], seated.position
    _set_tracks(state, player, file)
    _build(state, player, file)
    typed = {place: [people.split_notes(name) for name in names] for place, names in file.people.items()}
    player.people = setup.people_named(state, player, {place: [n for n, _ in each] for place, each in typed.items()})
    setup.close_doors(state, player, file.hired_before)
    notes = [notes for each in typed.values() for _, notes in each]
    _add_starting_people(state, player, seated, has_come_in=has_moved or state.round > 1, has_moved=has_moved)
    notes += [[]] * (len(player.people) - len(notes))
    usual = people.with_usual_doors(state, player)
    player.people = [people.with_notes(player, figure, each) for figure, each in zip(usual, notes, strict=True)]
    player.people = people.in_order(player, seated.entry.order)
    _check(state, player, checks.standing_faults)
    if not file.mid_move:
        _check(state, player, checks.staying_faults, checks.crowding_faults)
    _park(state, player, file)
    if has_moved and (late := [f.title for f in player.people if f.role.is_staff and not player.is_inside(f)]):
        wording = "{who}'s Move is over, so whoever is still outside does no work this round: {late}."
        state.log.append(assumption(player.seat, wording, late=late))


def _check(state: ClinicState, player: Player, *each: checks.Check) -> None:
    for fault in (fault for check in each for fault in check(state, player)):
        raise BadInput(str(fault))


def _set_tracks(state: ClinicState, player: Player, file: PositionFile) -> None:
    player.money = state.rules.starting_money if file.money is None else file.money
    player.time, player.popularity = file.time, file.popularity
    tracks = {"money": player.money, "time": player.time, "popularity": player.popularity}
    spoken = {"money": f"${player.money}", "time": f"{player.time} Time", "popularity": f"{file.popularity} Popularity"}
    left_out = [text for track, text in spoken.items() if track not in file.model_fields_set]
    changes = {track: amount for track, amount in tracks.items() if amount}
    state.log.append(table_event(player.seat, "{who} has {tracks}.", changes, tracks=list(spoken.values())))
    if left_out:
        state.log.append(assumption(player.seat, "{who} has {tracks}.", tracks=left_out))


def _build(state: ClinicState, player: Player, file: PositionFile) -> None:
    if not file.tiles:
        entrances = file.entrances or [READY_MADE[ENTRANCE]]
        file = file.model_copy(update={"tiles": _READY_MADE_TILES, "entrances": entrances})
        state.log.append(assumption(player.seat, "{who} has the ready-made start, and has built nothing else."))
    setup.lay_out(state, player, file)
    _check(state, player, checks.building_faults)
    layout = player.layout
    if not layout.hubs:
        raise BadInput("tiles: a clinic needs a hub, as all start with one (SET-13).")
    if not layout.entrances:
        sides = [side for side in layout.grid.rim if not entrance_site_refusal(layout, side)]
        side = min(sides, key=lambda s: (space_of(s) not in layout.hubs, not s.endswith("south")), default=None)
        if side is None:
            raise BadInput("entrances: a clinic needs an entrance, as all start with one (SET-13).")
        player.layout = layout.with_entrance(side)
        state.log.append(assumption(player.seat, "{who}'s entrance is on {side}.", side=place_name(side)))
    read_fittings(state, player, file.expansion_keys)


def starting_figures(state: ClinicState, seat: str) -> list[Figure]:
    """Those whom the expansions give to every clinic as it opens."""
    if not state.expansions.using[Expansion.clinic_opened]:
        return []
    trial = state.copy()
    trial.players[seat].people, trial.players[seat].cars, trial.agenda = [], (), []
    trial.then(*trial.hooks(Expansion.clinic_opened, seat))
    while trial.agenda:
        if not (step := trial.agenda.pop()).waits(trial):
            step.run(trial)
    return [figure._replace(has_car=True) for figure in trial.players[seat].people]


def lost_staff(state: ClinicState, player: Player) -> list[Figure]:
    missing = (figure for figure in starting_figures(state, player.seat) if not player.every(figure.role))
    return [figure for figure in missing if figure.role.is_staff and figure.role.one_to_a_clinic]


def _add_starting_people(
    state: ClinicState, player: Player, seated: Seated, *, has_come_in: bool, has_moved: bool
) -> None:
    gone = [word_for(name, "figure", figures_by_name(), "gone") for name in seated.entry.gone]
    if "people" in seated.given:
        added: Sequence[Figure] = lost_staff(state, player)
        for figure in starting_figures(state, player.seat):
            if figure.role.is_patient and not player.every(figure.role):
                wording = "{who}'s {name} has left the clinic, as the people don't include one."
                state.log.append(assumption(player.seat, wording, name=figure.title))
    else:
        added = [Figure(DOCTOR, OUTSIDE, WHITE), *starting_figures(state, player.seat)]
    for figure in (figure for figure in added if figure.name not in gone):
        # An expansion's staff may go back to the entrance between two rounds.
        is_inside = has_moved if figure.role.is_staff and figure.role is not DOCTOR else has_come_in
        player.people.append(figure := figure._replace(place=player.layout.hubs[0]) if is_inside else figure)
        name, where = with_article(figure.title), at(figure.place)
        state.log.append(assumption(player.seat, "{who} has {name} {where}.", name=name, where=where))


def _park(state: ClinicState, player: Player, file: PositionFile) -> None:
    drivers = [index for index, figure in enumerate(player.people) if figure.has_car]
    due = sum(player.people[index].role.cars for index in drivers)
    setup.park_cars(state, player, file.cars, max(0, due - file.people_without_cars) + file.abandoned_cars)
    # A figure that stands for several people, as a zombie does, takes no car away with it.
    single = [index for index in drivers if player.people[index].role.cars == 1]
    for index in single[len(player.cars) :]:
        player.people[index] = player.people[index]._replace(has_car=False)
    if file.cars is None and player.cars:
        places = listed(map(place_name, player.cars))
        state.log.append(assumption(player.seat, "{who}'s cars are parked out of the way, on {places}.", places=places))
    if file.cars is None and (unparked := due - file.people_without_cars - len(player.cars)) > 0:
        state.log.append(assumption(player.seat, "{who} has no place for {cars}.", cars=counted(unparked, "car")))

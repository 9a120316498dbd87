"""Keeps a Move from becoming impossible to end (MOVE-11). The rulebook needs no such rule: people take a move back.

Capacity counts only when Move ends, so people may swap rooms or step aside. The *shortfall* is how many of a clinic's
people could not be given a place, however they moved from here: a maximum matching of people to rooms finds it. It is
0 unless a rule foresees otherwise, as for spare orderlies (HIRE-5). A move is refused if it would raise the shortfall,
and Move may end once no more than that many are out of place. Both tests are also made of those inside alone, so that
nobody comes in without a place to go to.
"""

from collections.abc import Collection, Iterable, Sequence

from clinicplay.clinic.model.expansion import Expansion
from clinicplay.clinic.model.people import ORDERLY, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.revisable import revisable
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.capacity import Rooms, capacity_refusal
from clinicplay.clinic.rules.routes import goes_straight_in, within_reach
from clinicplay.clinic.rules.trips import after_moving, is_last_move, rooted_refusal
from clinicplay.clinic.settings.base import ANY
from clinicplay.core.moves import Refusal

Choices = dict[str, int]
"""The rooms open to one figure, each with how many of its sort it holds."""


def safe_ends(
    state: ClinicState, player: Player, rooms: Rooms, figure: Figure, ends: Collection[str]
) -> Collection[str]:
    """The places that a figure can move to without raising the shortfall. At its last move, it must be able to stay."""
    if state.expansions.unsettle_move and (state.barred(player, figure) or _adds_places(state, player)):
        return _safe_ends_by_trial(state, player, rooms, figure, ends)
    if closes_no_way(state, player, rooms, figure):
        return ends
    sort, stays = figure.role.counts_as, rooms.stays(state, player, figure)
    others = [other for other in player.people if other.role.counts_as == sort]
    others.remove(figure)
    inside, outside = _choices(state, player, rooms, others)
    rivals = len(inside) + len(outside)
    if stays and rivals < min(stays.values()):
        return ends
    before = None

    def is_safe(choices: Choices) -> bool:
        nonlocal before
        if (choices and rivals < max(choices.values())) or (now := _short([*inside, choices], outside)) == (0, 0):
            return True
        before = before or shortfall(state, player, rooms, sort)
        return now[0] <= before[0] and now[1] <= before[1]

    if is_last_move(state, player, figure, figure.place):
        return [end for end in ends if rivals < (most := stays.get(end, 0)) or is_safe({end: most})]
    can_go_on, stuck = is_safe(stays), [end for end in stays if goes_straight_in(player, figure, end)]
    return [end for end in ends if (is_safe({end: stays[end]}) if end in stuck else can_go_on)]


def closes_no_way(state: ClinicState, player: Player, rooms: Rooms, figure: Figure) -> bool:
    """It takes up no room; or it can move again, and is inside already or can go where there is no limit."""
    if not figure.role.counts_as:
        return True
    if is_last_move(state, player, figure, figure.place):
        return False
    return figure.place in player.layout.walkable or ANY in rooms.stays(state, player, figure).values()


def _safe_ends_by_trial(
    state: ClinicState, player: Player, rooms: Rooms, figure: Figure, ends: Collection[str]
) -> list[str]:
    """Where places depend on who stands where, each move is tried. It may take a place from someone of any sort."""
    moved, index, before = player.copy(), player.people.index(figure), dict[str | None, tuple[int, int]]()
    adds_places = _adds_places(state, player)
    sorts = dict.fromkeys(other.role.counts_as for other in (player.people if adds_places else [figure]))

    def is_worse(sort: str | None) -> bool:
        now = shortfall(state, moved, rooms, sort)
        if any(now) and sort not in before:
            before[sort] = shortfall(state, player, rooms, sort)
        return any(now) and (now[0] > before[sort][0] or now[1] > before[sort][1])

    safe, verdicts = [], dict[tuple[str, str], bool]()
    for end in ends:
        moved.people[index] = after = after_moving(state, player, figure, end)
        # Ends that leave it the same choices are alike, unless they are modules, where it may add or spoil a place.
        case = repr(_choices(state, moved, rooms, [after])), end if adds_places and end in player.layout.modules else ""
        if case not in verdicts:
            verdicts[case] = not any(map(is_worse, sorts))
        if verdicts[case]:
            safe.append(end)
    return safe


def _adds_places(state: ClinicState, player: Player) -> bool:
    adding = state.expansions.using[Expansion.extra_places]
    return bool(adding) and any(each.extra_places(state, player, other) for each in adding for other in player.people)


def dead_end_refusal(state: ClinicState, player: Player, rooms: Rooms, figure: Figure, end: str) -> Refusal | None:
    if safe_ends(state, player, rooms, figure, [end]):
        return None
    sort, moved = figure.role.counts_as, player.copy()
    moved.people[player.people.index(figure)] = after_moving(state, player, figure, end)
    alike = [other for other in player.people if other.role.counts_as == sort]
    if shortfall(state, moved, rooms, sort)[1] <= shortfall(state, player, rooms, sort)[1]:
        # There is room for this one, but only at the cost of someone outside who has to come in.
        waiting = (other for other in alike if not player.is_inside(other) and other != figure)
        if refusal := rooms.misplaced(state, player, waiting):
            return refusal._replace(reason=f"That would take a place that someone else needs. {refusal.reason}")
    if sort and end in rooms.stays(state, player, figure) and any(other.place == end for other in alike):
        full = capacity_refusal(state, player, end, sort)
        first = _who_would_make_room(state, player, rooms, figure, end)
        remedy = f"Move the {first.title} in first, to make room." if first else "Nobody there could make way."
        # The rulebook counts a room's people only when Move ends, so the order of moves is our own demand.
        return Refusal(full.rule, f"{full.reason} {remedy}").under("MOVE-11" if first else "")
    people = sort or "people"
    return Refusal("MOVE-11", f"After that, the {people} could not all end the Move in rooms that can hold them.")


def _who_would_make_room(state: ClinicState, player: Player, rooms: Rooms, figure: Figure, end: str) -> Figure | None:
    """Someone who could go to a full room now, and whose coming would add a place for this figure."""
    for index, other in enumerate(player.people):
        if not other.role.is_staff or other.place == end or rooted_refusal(state, player, other):
            continue
        moved = player.copy()
        moved.people[index] = after_moving(state, player, other, end)
        if safe_ends(state, player, rooms, other, [end]) and safe_ends(state, moved, rooms, figure, [end]):
            return other
    return None


def out_of_place_refusal(state: ClinicState, player: Player, rooms: Rooms) -> Refusal | None:
    """Why Move can't end: someone is out of place who could be given one."""
    kept = {} if state.expansions.unsettle_move else rooms.kept_verdicts
    for alike in rooms.by_sort(player):
        try:
            refusal = kept[alike]
        except KeyError:
            refusal = rooms.misplaced(state, player, alike)
            if refusal and any(least := _short(*_choices(state, player, rooms, alike))):
                as_they_stand = _short(*_choices(state, player, rooms, alike, can_move=False))
                refusal = None if as_they_stand == least else refusal
            kept[alike] = refusal
        if refusal:
            return refusal
    return None


@revisable
def surplus_orderlies(state: ClinicState, player: Player) -> list[Figure]:
    """HIRE-5: those for whom the clinic has no place, were Move to end now. Those who have one keep it."""
    if not (orderlies := player.every(ORDERLY)):
        return []
    rooms = Rooms.of(state, player)
    orderlies.sort(key=lambda one: (one.place not in rooms.stays(state, player, one), not player.is_inside(one)))
    return [orderlies[index] for index in unmatched([rooms.stays(state, player, one) for one in orderlies])]


def have_places(state: ClinicState, player: Player, figures: Iterable[Figure]) -> bool:
    """Whether figures that share one sort of capacity could all end Move somewhere, if nothing barred their way."""
    rooms = Rooms()
    needy = [figure for figure in figures if player.is_inside(figure) or not figure.role.can_go_without_a_place]
    needy = [figure for figure in needy if not _can_wait(state, player, figure)]
    return not unmatched([rooms.stays(state, player, figure) for figure in needy])


def shortfall(state: ClinicState, player: Player, rooms: Rooms, sort: str | None) -> tuple[int, int]:
    """How many of one sort can't be given a place: of all of them, and of those inside."""
    return _short(*_choices(state, player, rooms, [f for f in player.people if f.role.counts_as == sort]))


def _short(inside: list[Choices], outside: list[Choices]) -> tuple[int, int]:
    left_out = unmatched(inside + outside)
    return (len(left_out), sum(index < len(inside) for index in left_out)) if left_out else (0, 0)


def _choices(
    state: ClinicState, player: Player, rooms: Rooms, figures: Iterable[Figure], can_move: bool = True
) -> tuple[list[Choices], list[Choices]]:
    """For those inside and those outside, leaving out whoever can wait, or can go where there is no limit."""
    inside: list[Choices] = []
    outside: list[Choices] = []
    kept = rooms.kept_choices if can_move and not state.expansions.unsettle_move else {}
    for figure in figures:
        found = kept.get(figure)
        if found is None:
            found = kept[figure] = player.is_inside(figure), _choices_of(state, player, rooms, figure, can_move)
        is_inside, choices = found
        if choices is not None:
            (inside if is_inside else outside).append(choices)
    return inside, outside


def _choices_of(state: ClinicState, player: Player, rooms: Rooms, figure: Figure, can_move: bool) -> Choices | None:
    if _can_wait(state, player, figure):
        return None
    choices = rooms.stays(state, player, figure)
    if not can_move or rooted_refusal(state, player, figure):
        choices = {figure.place: choices.get(figure.place, 0)}
    elif state.expansions.unsettle_move and state.barred(player, figure):
        choices = {room: choices[room] for room in within_reach(state, player, figure, choices)}
    return None if ANY in choices.values() else choices


def _can_wait(state: ClinicState, player: Player, figure: Figure) -> bool:
    """Such as a patient in pre-admissions."""
    return not player.is_inside(figure) and figure.role.staying_refusal(state, player, figure, figure.place) is None


def unmatched(choices: Sequence[Choices]) -> list[int]:
    """Bipartite matching: each figure in turn takes one of its rooms, and may send an earlier one to another."""
    guests: dict[str, list[int]] = {}
    return [figure for figure in range(len(choices)) if not _finds_a_room(figure, choices, guests, set())]


def _finds_a_room(figure: int, choices: Sequence[Choices], guests: dict[str, list[int]], tried: set[str]) -> bool:
    for room, most in choices[figure].items():
        if room not in tried:
            tried.add(room)
            there = guests.setdefault(room, [])
            if len(there) < most:
                there.append(figure)
                return True
            for index, other in enumerate(there if len(there) == most else ()):
                if _finds_a_room(other, choices, guests, tried):
                    there[index] = figure
                    return True
    return False

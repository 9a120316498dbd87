"""Clinic at one step: a clinic, with the part of the table that the step is about beside it."""

from collections import Counter
from collections.abc import Iterator, Mapping

import htpy as h

from clinicplay.clinic.model.state import ClinicState
from clinicplay.core.seats import seat_title
from clinicplay.core.view import View
from clinicplay.pictures import clinic as pictures
from clinicplay.pictures.clinic import Marks, ledger
from clinicplay.pictures.clinic.floors import loose_pieces
from clinicplay.pictures.clinic.looks import looks
from clinicplay.pictures.clinic.marks import person
from clinicplay_widgets.components.clinic_table.accounts import final_scores, ledger_table
from clinicplay_widgets.components.walkthrough.changes import marked
from clinicplay_widgets.components.walkthrough.story import Story
from clinicplay_widgets.components.walkthrough.walks import walks_card, walks_in
from clinicplay_widgets.runtime import region
from clinicplay_widgets.runtime.painting import stylesheet

_BUSINESS = ("Patient Care", "Expenses", "Popularity")
_MAIN_BOARD = {
    "queue": pictures.notepad,
    "doctor": pictures.university,
    "tile": pictures.shop,
    "bonus": pictures.bonus_tiles,
}
"""By the kind of target that each part holds."""


def draw(story: Story, index: int, values: Mapping[str, float]) -> h.Node:
    view, before, names = story.view(index), story.view_before(index), story.game.names
    state, seat = _state(view), _seat_on_show(story, index)
    changed = set(_changes(_state(before), state, seat)) if before else set()
    walks = list(walks_in(story.game.timeline, story.stops[index], seat))
    marks = Marks(routes=[walk.route.path for walk in walks], heat=values)
    key = region("walk key", pictures.key(state))
    clinic = pictures.section(
        "clinic", f"{seat_title(seat, names)}’s clinic", None, pictures.clinic(state, seat, marks), key
    )
    phase = story.stops[index].when.phase
    # A walk with no legs to work out is already a line of the ledger.
    walks = [walk for walk in walks if walk.legs or phase not in _BUSINESS]
    desk = [bool(walks) and walks_card(walks), *_desk(story, index, seat, changed, has_walks=bool(walks))]
    if any(look.on_track(state, track, marks) for look in looks(state) for track in ("Popularity", "Time")):
        # Setup and Move are when pieces are put on the tracks and taken from them.
        desk.insert(1 if phase in ("Setup", "Move") else len(desk), pictures.tracks(state, names))
    return h.div(".cl-felt")[
        stylesheet(pictures.STYLESHEET),
        region("walk players", marked(pictures.players(state, names, seat), changed)),
        h.div(".cl-stage")[
            h.div(".cl-main")[region("walk clinic", marked(clinic, changed))],
            h.div(".cl-desk", tabindex="0", role="group", aria_label="Beside the clinic")[
                (region(f"walk desk {n}", marked(card, changed)) for n, card in enumerate(filter(None, desk)))
            ],
        ],
    ]


def _state(view: View) -> ClinicState:
    assert isinstance(view.state, ClinicState)
    return view.state


def _seat_on_show(story: Story, index: int) -> str:
    """The reader's own clinic, unless the step is all about another."""
    stop, before = story.stops[index], story.view_before(index)
    if before and story.seat not in stop.deciders:
        for seat in reversed(stop.deciders):
            then, now = _state(before).players[seat], _state(story.view(index)).players[seat]
            if seat in story.followed or (then.people, then.layout) != (now.people, now.layout):
                return seat
    return stop.state.to_move if stop.state.to_move in story.followed else story.followed[0]


def _desk(story: Story, index: int, seat: str, changed: set[str], *, has_walks: bool) -> Iterator[h.Node]:
    view, (number, phase) = story.view(index), story.stops[index].when
    state, names = _state(view), story.game.names
    if state.to_move is None:
        yield final_scores(view, names)
        return
    if phase in _BUSINESS and (entries := ledger.entries(view, number, seat)):
        money = state.players[seat].money - sum(entry.event.changes.get("money", 0) for entry in entries)
        table = h.div(".cl-roll")[ledger_table(entries, money, names)]
        yield pictures.section("ledger", f"Ledger of round {number}", None, table)
        return
    touched = {name.partition(":")[0] for name in changed}
    kinds = [kind for kind in _MAIN_BOARD if kind in touched]
    if "take-bonus" in state.verbs:
        kinds.insert(0, "bonus")
    for kind in dict.fromkeys([*kinds, *(() if has_walks or "tile" in kinds else ("queue", "doctor"))]):
        yield _MAIN_BOARD[kind](state)


def _changes(before: ClinicState, now: ClinicState, seat: str) -> Iterator[str]:
    """The targets that are new, or not as they were."""
    for each, player in now.players.items():
        then = before.players[each]
        if (then.money, then.time, then.popularity) != (player.money, player.time, player.popularity):
            yield f"player:{each}"
    for service, queue in now.queues.items():
        old = before.queues.get(service, ())
        places = range(max(len(queue), len(old)))
        yield from (f"queue:{service}-{n + 1}" for n in places if [*queue[n : n + 1]] != [*old[n : n + 1]])
    for slot, doctor in enumerate(now.university):
        if [doctor] != [*before.university[slot : slot + 1]]:
            yield f"doctor:{slot + 1}"
    if now.phase == "Actions" == before.phase:
        yield from ["hire:nurse", "doctor:"] * (now.nurses != before.nurses)
        yield from ["hire:orderly", "doctor:"] * (now.orderlies != before.orderlies)
    then, player = before.players[seat], now.players[seat]
    built = [space for space, tile in player.layout.tiles.items() if then.layout.tiles.get(space) != tile]
    yield from built
    yield from (f"tile:{player.layout.tiles[space]}" for space in built if now.phase == "Actions")
    yield from set(player.layout.entrances) - set(then.layout.entrances)
    yield from set(player.layout.conveyors) ^ set(then.layout.conveyors)
    old_things, things = _things(before, seat), _things(now, seat)
    yield from things - old_things
    if now.phase in ledger.LEDGER_PHASES:
        # Whoever has left is marked by the room that they were in.
        yield from (name.rpartition("@")[2] for name in old_things - things if name.startswith("person:"))


def _things(state: ClinicState, seat: str) -> Counter[str]:
    player = state.players[seat]
    return Counter(
        [
            *(person(player, figure) for figure in player.people),
            *(f"car:{place}" for place in player.cars),
            *(piece.target for piece in loose_pieces(state, player)),
        ]
    )

"""A Doctor Who game at one step."""

from collections.abc import Iterator, Mapping

import htpy as h

from clinicplay.pictures import duel, eye_spy, sabbath_days
from clinicplay.sabbath.duel import Duel
from clinicplay.sabbath.eye_spy.state import EyeSpy
from clinicplay.sabbath.sabbath_days.state import SabbathDays
from clinicplay_widgets.components.walkthrough.changes import marked
from clinicplay_widgets.components.walkthrough.story import Story
from clinicplay_widgets.runtime import region
from clinicplay_widgets.runtime.painting import stylesheet


def draw(story: Story, index: int, values: Mapping[str, float]) -> h.Node:
    view, before, names = story.view(index), story.view_before(index), story.game.names
    state, then = view.state, before and before.state
    assert isinstance(state, Duel)
    marks = duel.Marks(odds=state.to_move in state.seats)
    if isinstance(state, EyeSpy):
        table = eye_spy.table(view, names, marks, values=values)
    else:
        table = sabbath_days.table(view, names, marks)
    changed = {name for name, _ in set(_things(state)) - set(_things(then))} if isinstance(then, Duel) else set()
    return [stylesheet(duel.STYLESHEET), region("walk duel", marked(table, changed))]


def _things(state: Duel) -> Iterator[tuple[str, object]]:
    """Each target, with what would make it news."""
    for side in (state.doctor, state.sabbath):
        yield from ((duel.card_target(card), "held") for card in side.hand)
        yield from ((duel.card_target(card), "laid") for card in side.laid)
        yield f"discards:{side.seat}", len(side.discards)
        if side.dice:
            yield f"dice:{side.seat}", tuple(side.dice)
            yield f"score:{side.seat}", side.score
    if isinstance(state, SabbathDays):
        yield from (("prize", card.id) for card in state.prize)
        yield from ((f"haul:{seat}", len(haul)) for seat, haul in state.hauls.items())
    if isinstance(state, EyeSpy):
        yield from ((square, seat) for seat, square in state.pawns.items())
        yield from ((square, "gone") for square in state.tardis.jettisoned)

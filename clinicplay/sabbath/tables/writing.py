"""From a Doctor Who state to a table file's keys."""

from collections.abc import Iterable, Mapping

from clinicplay.core.tables import Content, filled
from clinicplay.sabbath.cards import DOCTOR, SABBATH, Card, in_order
from clinicplay.sabbath.duel import Duel, Result
from clinicplay.sabbath.eye_spy.state import EyeSpy
from clinicplay.sabbath.sabbath_days.state import SabbathDays
from clinicplay.sabbath.settings import CardOptions
from clinicplay.sabbath.side import Side
from clinicplay.sabbath.tables import moments
from clinicplay.sabbath.tables.sides import usually_added


def table_of(state: Duel, options: CardOptions, names: Mapping[str, str]) -> Content:
    """For a state that is at one of the `moments`."""
    moment = moments.moment_of(state)
    content = filled(
        turn=state.round, phase=moment, to_move=state.to_move, owed=moment == moments.DAMAGE and state.left
    )
    if isinstance(state, SabbathDays):
        passes = moment == moments.CHALLENGE and state.passes
        content |= {"prize": _ids(state.prize), "to_come": state.to_come}
        content |= filled(lost=_ids(state.lost), clinched=state.clinched, passes=passes)
    elif isinstance(state, EyeSpy):
        content |= {"rooms": dict(state.rooms), **filled(jettisoned=sorted(state.tardis.jettisoned))}
        if moment == moments.MOVEMENT:
            content |= filled(teleported=state.teleported, jettison_sets=state.jettison_sets)
    content |= {side.seat: _entry(state, side, names) for side in (state.doctor, state.sabbath)}
    last = state.last and _last(state.last)
    return content | filled(last=last, abilities=list(map(str, options.abilities)), cards=options.cards)


def _ids(cards: Iterable[Card]) -> list[str]:
    return [card.id for card in cards]


def _entry(state: Duel, side: Side, names: Mapping[str, str]) -> Content:
    entry = filled(name=names.get(side.seat)) | {"hand": _ids(side.hand), "discards": _ids(side.discards)}
    if isinstance(state, SabbathDays):
        entry |= {"artifacts": _ids(state.hauls[side.seat]), **filled(chosen=_ids(side.chosen))}
    elif isinstance(state, EyeSpy):
        entry |= filled(pawn=state.pawns[side.seat], movement=state.movement.get(side.seat))
    entry |= filled(dice=list(side.dice), laid=_ids(side.laid), used=_ids(side.used), top=_ids(side.top))
    entry |= {"added": side.added} if side.added != usually_added(state, side) else {}
    return entry | filled(shown=_ids(in_order(side.shown))) | {"drawn": side.drawn}


def _last(result: Result) -> Content:
    tallies = {
        seat: {"score": tally.score, "dice": list(tally.dice), "laid": _ids(tally.laid)}
        for seat, tally in ((DOCTOR, result.doctor), (SABBATH, result.sabbath))
    }
    return filled(turn=result.turn, winner=result.winner) | tallies

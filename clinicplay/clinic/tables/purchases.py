"""What a player paid for the things that have been added to their clinic, and where those came from."""

from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from clinicplay.clinic.model.people import NURSE, ORDERLY, Figure, Line
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.model.tiles import CONVEYOR, ENTRANCE, PARKING, UPGRADED_PARKING
from clinicplay.clinic.rules.build import built_title
from clinicplay.clinic.rules.hire import offer
from clinicplay.clinic.rules.market import cost_of, price_rule
from clinicplay.clinic.tables.entering import entry_of
from clinicplay.clinic.tables.main_board import EMPTY, spoken
from clinicplay.core.moves import Refusal
from clinicplay.core.tables import Content
from clinicplay.core.words import listed, with_article

_SOURCES = ("university", "for_hire", "queues")


class Receipt(NamedTuple):
    seat: str
    things: list[str]
    """Tiles with their places, and people without, as those may be moved."""
    amount: int
    taken: dict[str, tuple[Any, Any]]
    """The keys of the main board that changed, before and after."""


def paid_for(
    content: Content, seat: str, board: ClinicState, before: Player, after: Player, receipts: Sequence[Receipt]
) -> tuple[Content, list[Line], list[Receipt]]:
    """`board` is the table's main board. A doctor comes from the cheapest slot that has one of that colour.

    What is taken away is refunded, as a line below 0, if one of the `receipts` is for it.
    """
    content, kept, refunds = deepcopy(content), list(receipts), list[Line]()
    gone = _added(board, after, before)
    if any(tile == UPGRADED_PARKING != before.layout.tiles.get(at) for at, tile in after.layout.tiles.items()):
        gone = []
    for receipt in reversed(receipts):
        if receipt.seat == seat and Counter(receipt.things) <= Counter(gone):
            gone = list((Counter(gone) - Counter(receipt.things)).elements())
            kept.remove(receipt)
            _put_back(content, receipt)
            refunds += [Line("", listed(receipt.things), -receipt.amount)] * bool(receipt.amount)
    money, former = before.money - sum(line.amount for line in refunds), deepcopy(content)
    lines = _take(content, board, before, after)
    if (due := sum(line.amount for line in lines)) > money:
        reason = f"That costs ${due}, and this player has ${money}. Correct the money, or untick “Pay”."
        raise Refusal(lines[0].rule, reason).error()
    entry_of(content, seat)["money"] = money - due
    if lines:
        taken = {key: (former.get(key), content[key]) for key in _SOURCES if former.get(key) != content.get(key)}
        kept.append(Receipt(seat, _added(board, before, after), due, deepcopy(taken)))
    return content, refunds + lines, kept


def _added(board: ClinicState, before: Player, after: Player) -> list[str]:
    people = [with_article(figure.title) for figure in _newcomers(before, after)]
    return [line.what for line in _built(board, before, after)] + people


def _put_back(content: Content, receipt: Receipt) -> None:
    """Only where the main board has stayed as it was left, since the players may have corrected it."""
    for key, (was, became) in receipt.taken.items():
        if content.get(key) == became:
            del content[key]
            content |= {} if was is None else {key: deepcopy(was)}


def _take(content: Content, board: ClinicState, before: Player, after: Player) -> list[Line]:
    lines = _built(board, before, after)
    for figure in _newcomers(before, after):
        if figure.role.is_staff:
            lines += _hire(content, board, figure)
        elif spoken(figure.name) in (queue := content.get("queues", {}).get(figure.service, [])):
            queue.remove(spoken(figure.name))
            lines.append(Line("ADMIT-3", f"{with_article(figure.title)} from the {figure.service.title()} queue", 0))
    return lines


def _built(board: ClinicState, before: Player, after: Player) -> list[Line]:
    old, new = before.layout, after.layout
    builds = [(tile, space) for space, tile in new.tiles.items() if old.tiles.get(space) != tile]
    builds += [(PARKING, at) for tile, at in builds if tile == UPGRADED_PARKING and old.tiles.get(at) != PARKING]
    builds += [(ENTRANCE, side) for side in new.entrances if side not in old.entrances]
    builds += [fitting for fitting in new.fittings if fitting not in old.fittings]
    stops = [stop for stop in new.conveyors if stop not in old.conveyors]
    return [
        Line(price_rule(component), built_title(component, *places), cost_of(board, after, component, *places))
        for component, *places in [*builds, *[(CONVEYOR, *stops)] * bool(stops)]
    ]


def _newcomers(before: Player, after: Player) -> list[Figure]:
    """Not those who have only been moved."""
    if len(after.people) <= len(before.people):
        return []
    known = Counter((figure.name, figure.place) for figure in before.people)
    extra = Counter((figure.name, figure.place) for figure in after.people) - known
    return [next(f for f in after.people if (f.name, f.place) == key) for key in extra.elements()]


def _hire(content: Content, board: ClinicState, figure: Figure) -> list[Line]:
    words: tuple[str, ...] = (figure.name,)
    if figure.role in (NURSE, ORDERLY):
        left = board.nurses if figure.role is NURSE else board.orderlies
        content["for_hire"] = content.get("for_hire", {}) | {figure.name: max(0, left - 1)}
    else:
        doctors = [spoken(doctor.name) if doctor else EMPTY for doctor in board.university]
        slots = [slot for slot, doctor in enumerate(doctors, start=1) if doctor == spoken(figure.name)]
        if not slots or "university" not in content:
            return [Line("HIRE-2", f"{with_article(figure.title)}, whose price isn’t known: correct the money", 0)]
        doctors[slots[-1] - 1] = EMPTY
        content["university"], words = doctors, ("doctor", str(slots[-1]))
    _, cost, rule = offer(board, *words)
    return [Line(rule, with_article(figure.title), cost)]

"""Asking the others for an Undo, and answering them."""

import htpy as h

from clinicplay.classroom.sharing.seat import Seat, UndoRequest
from clinicplay.core.seats import seat_title
from clinicplay.core.words import capitalised, listed
from clinicplay_widgets.runtime import kit


class Undoing:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat

    def button(self) -> h.Node:
        seat = self._seat
        is_alone = all(other == seat.seat or other in seat.bots for other in seat.seats)
        about = "Back to your last choice" + ", if the others agree" * (not is_alone)
        return kit.button("Undo" if is_alone else "Ask to undo", seat.undo, disabled=not seat.can_undo, title=about)

    def request(self) -> h.Node:
        seat, request = self._seat, self._seat.undo_request
        if request is None or (request.declined_by and request.seat != seat.seat):
            return None
        if request.declined_by:
            return _question(
                [h.p[capitalised(f"{self._titles(request.declined_by)} would rather play on.", seat.names)]]
            )
        waiting = f"Waiting for {self._titles(*request.awaited)} to agree."
        if request.seat == seat.seat:
            withdraw = kit.button("Never mind", self._answer, request.number, False)
            return _question([h.p["You have asked to undo. ", waiting], withdraw])
        if seat.seat not in request.awaited:
            return _question(h.p[self._wish(request), " ", waiting])
        answers = h.div(".row")[
            kit.button("Agree", self._answer, request.number, True, primary=True),
            kit.button("Decline", self._answer, request.number, False),
        ]
        return _question([h.p[self._wish(request)], answers], "warning")

    def _wish(self, request: UndoRequest) -> str:
        names = self._seat.names
        first = next((event for event in request.events if event.seat == request.seat), None)
        what = f"“{first.sentence(names).rstrip('.')}” and all since" if first else "their last choice, and all since"
        hindsight = " That includes a roll, a draw or a revealed secret, which stays known." * request.reveals
        return capitalised(f"{self._titles(request.seat)} asks to take back {what}.{hindsight}", names)

    def _titles(self, *seats: str) -> str:
        return listed(seat_title(seat, self._seat.names) for seat in seats)

    def _answer(self, _number: int, agrees: bool) -> None:
        """The request's number is in the button's action, so a late click can't answer the next request."""
        self._seat.answer_undo(agrees)


def _question(content: h.Node, tone: kit.Tone = "info") -> h.Node:
    return h.div(".question", role="alert")[kit.notice(content, tone)]

"""Keeping a screen up with a shared game."""

from clinicplay.classroom.database import Unusable
from clinicplay.classroom.sharing.seat import Seat
from clinicplay_widgets.runtime.screen import Screen


def follow(app: Screen, seat: Seat) -> None:
    """Call it before each render. The screen then repaints when the others move, and plays the table's bots."""
    try:
        seat.refresh()
    except Unusable as error:
        app.notify(f"{error} The table is shown as it last was.", "warning")
    app.listen(seat.has_news)
    if seat.bots:
        app.listen(seat.play_bots)

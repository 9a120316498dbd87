"""The base class of all pages."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from htpy import Node

if TYPE_CHECKING:
    from clinicplay_widgets.app.shell import Shell


class Page:
    """Made on the first visit and kept, so leaving a page loses nothing. A CSS file named like its module is used."""

    follows: tuple[str, ...] = ()
    """How the keys of its entries begin. When another tab changes one, the page shows that, and says so."""
    title = ""
    """For the browser's tab, in place of its route's."""

    def __init__(self, app: Shell) -> None:
        self.app = app

    def open(self, query: dict[str, str]) -> None:
        """Called at each visit, with the query of the address."""

    def receive(self, *args: Any, **things: Any) -> None:
        """Called after `open` with what another page gave to `app.hand_over`."""
        raise NotImplementedError

    def leave(self) -> None:
        """Called when the user goes to another page."""

    def reread(self) -> None:
        """Drop any copy of what it `follows`: another tab has changed that. This comes before any action."""

    def change_learner(self) -> None:
        """Called on the page on show when, in a classroom, a pupil has given their name or has left."""

    def save_again(self) -> None:
        """Called when another tab's save has taken the place of one of this tab's, which was late."""

    def render(self) -> Node:
        """The page as it now is. Called after every action."""
        raise NotImplementedError

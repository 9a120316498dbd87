"""The reader's own play from a step, on a copy of the game, with bots in the other seats."""

from collections.abc import Callable, Sequence

import htpy as h

from clinicplay.bots.guides import GUIDES
from clinicplay.core.events import seen_by
from clinicplay.core.stops import Stop, stops_of
from clinicplay.core.timeline import Node
from clinicplay_widgets.components.table.autoplay import Until
from clinicplay_widgets.components.table.controller import Controller
from clinicplay_widgets.components.table.log import event_line
from clinicplay_widgets.components.table.moments import shared_depth
from clinicplay_widgets.components.table.prompt import Prompt
from clinicplay_widgets.components.walkthrough.story import Story
from clinicplay_widgets.runtime import Screen, kit

_EVENTS_SHOWN = 40


class Trial:
    def __init__(self, app: Screen, story: Story, index: int) -> None:
        game = self.game = story.game.copy()
        node = story.stops[index].node
        later = (each for stop in story.stops[index + 1 :] for each in stop.deciders)
        waiting = (each for each in (node.to_move, *later, *story.followed) if each in story.followed)
        seat = self.seat = story.seat or next(waiting)
        if node.to_move is None:
            # The game is over, so the move to try again is the reader's last.
            node = next((each for each in reversed(node.line()) if each.to_move == seat), node)
        game.timeline.go_to(game.timeline.nodes[node.number])
        game.timeline.cut_to_line()
        game.dice = "auto"
        guide = GUIDES[game.kind.name]
        game.bots = {rival: game.bots.get(rival) or guide.usual_bot(rival) for rival in game.seats if rival != seat}
        self._start = game.timeline.nodes[node.depth]
        self._before = story.stops[: index + 1]
        self._controller = Controller(app, game)
        self._controller.warns_of_hindsight = False
        self._controller.board.fits = True
        self._controller.resume()

    def stop(self) -> None:
        self._controller.stop()

    def stops(self) -> Sequence[Stop]:
        """The story up to where the reader left it, and then the reader's own play."""
        line = self._own_line()
        before = [stop for stop in self._before if stop.node.depth <= line[0].depth]
        return [*before, *stops_of(self.game, line, [self.seat])[bool(before) :]]

    def board(self) -> h.Node:
        controller = self._controller
        picture = controller.board.show(self.game, self.seat, active=controller.awaits_a_person)
        return h.div(class_=["table-play", self.game.kind.name], tabindex="-1", data_keeps_focus=True)[
            Prompt(controller).render(), picture
        ]

    def buttons(self, go_back: Callable[[], object]) -> h.Node:
        controller, game = self._controller, self.game
        is_finishing = controller.bots_play_until is Until.GAME_ENDS
        return [
            kit.button("Undo", self._undo, disabled=not self._has_moved(), repeat=True),
            kit.button("Stop", controller.stop)
            if is_finishing
            else kit.button("Let bots finish", controller.let_bots_play, Until.GAME_ENDS, disabled=game.is_over),
            kit.button("Back to the line", go_back, primary=True),
        ]

    def events(self) -> h.Node:
        """Since the reader left the line, latest first, so that the newest needs no scrolling."""
        line = self._own_line()[1:]
        events = seen_by(self.seat, (event for node in line for event in node.events))[-_EVENTS_SHOWN:]
        lines = [event_line(event, self.game.names) for event in reversed(events)]
        return bool(lines) and h.div(".walk-events")[h.p(".muted.small")["Your own line, latest first:"], lines]

    def _own_line(self) -> list[Node]:
        """From where it leaves the story's. The board lets a walk be changed, so that may be before the trial began."""
        now = self.game.timeline.current
        return now.line()[shared_depth(self._start, now) :]

    def _has_moved(self) -> bool:
        return any(node.seat == self.seat for node in self._own_line()[1:])

    def _undo(self) -> None:
        self._controller.undo()
        if self.game.timeline.current.depth < self._start.depth:
            self._controller.go_to(self._start)

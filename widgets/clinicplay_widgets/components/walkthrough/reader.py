"""One person's place in a walkthrough. The widget is this with traits, and a page of the app is this alone."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import htpy as h

from clinicplay.core.seats import seat_title
from clinicplay.pictures.course import GAUGES, Gauge
from clinicplay.public.game import Game
from clinicplay_widgets.components.walkthrough.chart import Chart
from clinicplay_widgets.components.walkthrough.notes import note_text
from clinicplay_widgets.components.walkthrough.saved import saved_page
from clinicplay_widgets.components.walkthrough.stage import TRIAL, Stage
from clinicplay_widgets.components.walkthrough.story import Story
from clinicplay_widgets.components.walkthrough.trial import Trial
from clinicplay_widgets.runtime import Screen, figure, kit, on_click, on_input, region
from clinicplay_widgets.runtime.painting import foresee

_INVITATION = h.p["Play on the board. Nothing that you do here changes the walkthrough."]


class Reader:
    def __init__(
        self,
        app: Screen,
        story: Story,
        plot: Sequence[Gauge] | Callable[[Game], Any] = (),
        values: Mapping[str, float] | None = None,
        on_step: Callable[[], object] = list,
    ) -> None:
        """`plot` is some of the game's gauges, or a function that makes a plotly figure."""
        self._app, self.story, self._on_step = app, story, on_step
        self._make_figure = plot if callable(plot) else None
        self._gauges = [*GAUGES[story.game.kind.name].values()] if callable(plot) or not plot else plot
        self._stage = Stage(story, self._gauges, values or {}, self.go_to, self._go_by)
        self.index = 0
        self.trial: Trial | None = None
        self.takes_notes_for: Game | None = None
        """If it is set, the reader may write notes, and they go into this game."""
        self._is_writing = False
        self._way = 1
        """A reader mostly goes on in the same direction, so the step that way is sent ahead."""

    def go_to(self, index: int) -> None:
        if self.trial:
            self.trial.stop()
        self.index, self.trial, self._way = max(0, min(index, len(self.story.stops) - 1)), None, 1
        self._on_step()

    def page(self) -> str:
        return saved_page(self._stage)

    def _go_by(self, steps: int) -> None:
        self.go_to(self.index + steps)
        self._way = steps

    def render(self) -> h.Node:
        if self.trial:
            return self._render_trial(self.trial)
        about = "One file that steps in any browser, with no Python and no network"
        extras = [
            kit.button("Try a move of your own", self._try, title="Play on from here, against bots"),
            bool(self.takes_notes_for) and kit.button("Write notes", self._switch_writing, pressed=self._is_writing),
            kit.button("Download", self._download, quiet=True, title=about),
        ]
        plot, following = self._figure(self._game_here, self.index), self.index + self._way
        if 0 <= following < len(self.story.stops) and not self._is_writing:
            foresee(
                on_click(self._go_by, self._way),
                partial(self._stage.render, following, plot=plot),
                key=(self, following),
            )
        return self._stage.render(self.index, extras=extras, plot=plot, editor=self._is_writing and self._editor())

    def _editor(self) -> h.Node:
        box = h.textarea(on_input(self._write_note, self.index), rows=6)[self.story.stops[self.index].note]
        return kit.field("Your note on this step", box, "Stars make **bold**, and (MOVE-2) cites that rule.")

    def _switch_writing(self) -> None:
        self._is_writing = not self._is_writing
        if self._is_writing:
            self._app.focus(".walk-words textarea")

    def _write_note(self, index: int, text: str) -> None:
        assert self.takes_notes_for
        self.story.stops[index].write_note(text.strip(), self.story.game, self.takes_notes_for)

    def _render_trial(self, trial: Trial) -> h.Node:
        names, note = trial.game.names, self.story.stops[self.index].note
        rivals = " Bots play the rest." * bool(trial.game.bots)
        bar = [
            h.p(".walk-aside")[h.b[f"You are {seat_title(trial.seat, names)}, off the line."], rivals],
            h.div(".walk-controls")[trial.buttons(self._go_back)],
        ]
        now = (id(trial), trial.game.timeline.current.number)
        words = [bool(note) and h.div(".walk-note")[note_text(note)], trial.events()]
        plot = self._figure(trial.game.copy, now) or region("walk trial", partial(self._trial_chart, trial), key=now)
        return self._stage.framed(bar, trial.board(), (any(words) and words) or _INVITATION, plot, None, TRIAL)

    def _trial_chart(self, trial: Trial) -> h.Node:
        stops = trial.stops()
        return Chart(stops, self._gauges, trial.game.names).render(len(stops) - 1)

    def _figure(self, game: Callable[[], Game], key: object) -> h.Node:
        make = self._make_figure
        return make and figure("plot", lambda: make(game()), key=(id(self), key), label="The plot", height=None)

    def _game_here(self) -> Game:
        game = self.story.game.copy()
        game.timeline.go_to(game.timeline.nodes[self.story.stops[self.index].node.number])
        return game

    def _try(self) -> None:
        self.trial = Trial(self._app, self.story, self.index)

    def _go_back(self) -> None:
        self.go_to(self.index)
        self._app.focus("[data-press-on=ArrowRight]")

    def _download(self) -> None:
        self._app.download(f"{self.story.game.kind.name}-walkthrough.html", self.page(), "text/html")

"""The layout of a walkthrough: the phase track and controls, the board, the note and the plot."""

from collections.abc import Callable, Mapping, Sequence
from pkgutil import resolve_name
from typing import Any

import htpy as h

from clinicplay.core.events import seen_by
from clinicplay.core.words import capitalised
from clinicplay.pictures.course import Gauge
from clinicplay.pictures.drawing import status
from clinicplay_widgets.components.table.board import board_for
from clinicplay_widgets.components.walkthrough.chart import Chart
from clinicplay_widgets.components.walkthrough.notes import telling
from clinicplay_widgets.components.walkthrough.story import Story
from clinicplay_widgets.runtime import Screen, on_click, region
from clinicplay_widgets.runtime.painting import stylesheets_of

Go = Callable[[int], object]
TRIAL = "trial"


class Stage:
    """Each button that goes somewhere says where in `data-go`, which is all that a saved file needs."""

    def __init__(self, story: Story, gauges: Sequence[Gauge], values: Mapping[str, float], go: Go, go_by: Go) -> None:
        self.story, self._values, self._go, self._go_by = story, values, go, go_by
        self._chart = Chart(story.stops, gauges, story.game.names)
        name = story.game.kind.name
        self._draw = resolve_name(f"{__package__}.{'clinic' if name == 'clinic' else 'duel'}_scene:draw")
        self._look_of_board = board_for(name)(Screen(list), list)

    def render(self, index: int, *, extras: h.Node = None, plot: h.Node = None, editor: h.Node = None) -> h.Node:
        board = h.div(".board.fits.told")[
            stylesheets_of(self._look_of_board), self._draw(self.story, index, self._values)
        ]
        return self.framed(
            [self._track(index), h.div(".walk-controls")[self._buttons(index)]],
            board,
            self._words(index, editor),
            plot or self._chart.render(index),
            extras,
            index,
        )

    def framed(self, bar: h.Node, board: h.Node, words: h.Node, plot: h.Node, extras: h.Node, key: object) -> h.Node:
        classes = ["walk", self.story.game.kind.name, "tex2jax_ignore", "mathjax_ignore"]
        return h.div(class_=classes, tabindex="-1", role="group", aria_label="Walkthrough", data_keys=True)[
            stylesheets_of(self),
            h.div(".walk-bar")[region("walk bar", bar)],
            h.div(".walk-words", aria_live="polite")[
                region("walk words", h.div(data_key=f"words {key}", tabindex="0")[words])
            ],
            h.div(".walk-scene", data_key=f"scene {key == TRIAL}")[
                h.div(".walk-board")[region("walk board", board)],
                h.div(".walk-plot", role="figure", aria_label="The plot")[region("walk plot", plot)],
            ],
            h.div(".walk-extras")[extras],
        ]

    def _words(self, index: int, editor: h.Node) -> h.Node:
        story, stop = self.story, self.story.stops[index]
        view, names = story.view(index), story.game.names
        waits = stop.parts[-1].ends and view.to_move in (*story.game.seats, None)
        otherwise = status(view, names) if waits else f"{capitalised(stop.when.phase)}: there is nothing to do."
        return editor, telling("" if editor else stop.note, seen_by(story.seat, stop.events), names, otherwise)

    def _track(self, index: int) -> h.Node:
        """The phases of this round, and the ways to the rounds on either side."""
        stops = self.story.stops
        now = stops[index].when
        starts: dict[int, dict[str, int]] = {}
        for number, stop in enumerate(stops):
            starts.setdefault(stop.when.round, {}).setdefault(stop.when.phase, number)
        # The setup shares a track with the first round, as it has no phases of its own.
        if 0 in starts and len(starts) > 1:
            setup = starts.pop(0)
            starts[min(starts)] = setup | starts[min(starts)]
        rounds = list(starts)
        place = rounds.index(now.round) if now.round in starts else 0
        here = starts[rounds[place]]

        def turn(sign: str, by: int, label: str, key: str) -> h.Node:
            to = min(starts[rounds[place + by]].values()) if 0 <= place + by < len(rounds) else None
            return len(rounds) > 1 and self._button(sign, to, ".walk-turn", aria_label=label, data_press_on=key)

        word = self.story.title(max(here.values())).split()[0].lower()
        phases = (
            self._button(capitalised(phase), start, aria_current=phase == now.phase and "step")
            for phase, start in here.items()
        )
        return h.div(".walk-track", role="group", aria_label="Phases")[
            h.span(".walk-round")[
                turn("‹", -1, f"Previous {word}", "PageUp"),
                rounds[place] > 0 and h.b[self.story.title(max(here.values()))],
                turn("›", 1, f"Next {word}", "PageDown"),
            ],
            phases,
        ]

    def _buttons(self, index: int) -> h.Node:
        last = len(self.story.stops) - 1
        back, onward = index - 1 if index else None, index + 1 if index < last else None
        return [
            self._button("Start", back and 0, ".button", data_press_on="Home"),
            self._button("Back", back, ".button", by=-1, data_press_on="ArrowLeft", title="Or the left arrow key"),
            h.span(".walk-count")[f"Step {index + 1} of {last + 1}"],
            self._button(
                "Next", onward, ".button.primary", by=1, data_press_on="ArrowRight", title="Or the right arrow key"
            ),
            self._button("End", onward and last, ".button", data_press_on="End"),
        ]

    def _button(self, label: str, to: int | None, classes: str = ".walk-phase", by: int = 0, **more: Any) -> h.Node:
        """One that leads nowhere keeps the focus, which a disabled one would drop."""
        if to is None:
            return h.button(classes, type="button", aria_disabled="true", **more)[label]
        # Presses may come faster than the answers, so Back and Next count from wherever the kernel has got to.
        action = on_click(self._go_by, by, repeat=True) if by else on_click(self._go, to, repeat=True)
        return h.button(classes, action, type="button", data_go=to, **more)[label]

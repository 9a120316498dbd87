"""Draw a position: click a place, and choose what is there."""

import htpy as h

from clinicplay.clinic.positions.position import Position
from clinicplay.pictures import clinic as pictures
from clinicplay_widgets.app.pages.movement_lab.bench import Bench
from clinicplay_widgets.app.pages.movement_lab.keys import Keys
from clinicplay_widgets.app.pages.movement_lab.tab import Tab
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.components.editor.places import PlaceEditor


class DrawTab(Tab):
    title = "Draw"

    def __init__(self, app: Shell, bench: Bench) -> None:
        super().__init__(app, bench)
        self._editor, self._keys = PlaceEditor(bench.position, bench.change), Keys(bench)

    def reset(self) -> None:
        self._editor.let_go()

    def render(self, position: Position) -> h.Node:
        return [
            h.section(".panel.stack.drawing", aria_label="The clinic")[self._editor.render()],
            pictures.key(position.state),
            self._keys.render(position),
        ]

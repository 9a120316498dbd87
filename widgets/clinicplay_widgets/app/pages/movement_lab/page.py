"""The Movement lab: one position, and the tabs that ask questions of it."""

import re
from contextlib import suppress

import htpy as h

from clinicplay.clinic.game import KIND
from clinicplay.clinic.options import ClinicOptions
from clinicplay.clinic.positions.file import PositionFile
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.positions.samples import samples
from clinicplay.core.chance import new_seed
from clinicplay.core.errors import BadInput
from clinicplay.core.files import about
from clinicplay.core.words import listed, unknown
from clinicplay.public.game import Game
from clinicplay_widgets.app.page import Page
from clinicplay_widgets.app.pages.movement_lab.bench import Bench
from clinicplay_widgets.app.pages.movement_lab.builds_tab import BuildsTab
from clinicplay_widgets.app.pages.movement_lab.draw_tab import DrawTab
from clinicplay_widgets.app.pages.movement_lab.plan_tab import PlanTab
from clinicplay_widgets.app.pages.movement_lab.planning import Aim
from clinicplay_widgets.app.pages.movement_lab.route_tab import RouteTab
from clinicplay_widgets.app.pages.movement_lab.tab import Tab
from clinicplay_widgets.app.pages.movement_lab.totals_tab import TotalsTab
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.components import counters
from clinicplay_widgets.components.editor.missing import missing_staff
from clinicplay_widgets.runtime import Upload, kit, on_change


class MovementLabPage(Page):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        bench, aim = Bench(app, self._reset), Aim(app.storage)
        self._bench = bench
        self._tabs: dict[str, Tab] = {
            "routes": RouteTab(app, bench),
            "draw": DrawTab(app, bench),
            "plan": PlanTab(app, bench, aim, self._drop_plans),
            "builds": BuildsTab(app, bench, aim, self._drop_plans),
            "totals": TotalsTab(app, bench),
        }
        self._tab = "routes"

    def open(self, query: dict[str, str]) -> None:
        self._turn_to(query["tab"] if query.get("tab") in self._tabs else self._tab)
        if "sample" in query:
            self._open_sample(query["sample"])

    def receive(self, position: str) -> None:
        self._bench.open("From the table", position)
        self._turn_to("routes")

    def render(self) -> h.Node:
        bench, position = self._bench, None
        try:
            position = bench.position()
        except BadInput as error:
            content: h.Node = kit.notice(f"This position can’t stand under your rule set. {error}", "warning")
        else:
            titles = {name: tab.title for name, tab in self._tabs.items()}
            tabs = kit.tabs(titles, self._tab, self._turn_to)
            missing = missing_staff(position, bench.change)
            content = [_warnings(position), missing, tabs, self._tabs[self._tab].render(position)]
        choices = {"": "Open a sample…"} | {name: sample.title for name, sample in samples().items()}
        return h.div(".stack.lab")[
            counters.stylesheets(),
            kit.heading(
                "Movement lab",
                None,
                h.select(on_change(self._open_sample), aria_label="Open a sample")[kit.options(choices, "")],
                kit.button("New", self._start_afresh),
                kit.upload_button("Open a file", self._open_file, accept=".toml,.txt"),
                kit.button("Download", self._download),
                kit.button("Play on from here", self._play_on, disabled=position is None),
            ),
            h.div(".row.spread.about")[
                h.p[h.b[bench.sheet.title], " ", position is not None and self._about(position)],
                h.div(".row")[
                    kit.button("Undo", bench.undo, disabled=not bench.can_undo, repeat=True),
                    kit.button("Redo", bench.redo, disabled=not bench.can_redo, repeat=True),
                ],
            ],
            content,
        ]

    def _about(self, position: Position) -> h.Node:
        player, title = position.player, self._bench.sheet.title
        tracks = f"Round {position.file.round}, ${player.money}, {player.time} Time, {player.popularity} Popularity"
        advice = [h.span(".advice")[sample.advice] for sample in samples().values() if sample.title == title]
        return [h.span(".muted.small")[tracks], self._tab == "routes" and advice]

    def _reset(self, position: Position | None) -> None:
        for tab in self._tabs.values():
            if position is None:
                tab.reset()
            else:
                with suppress(BadInput):
                    tab.resume(position)

    def _drop_plans(self) -> None:
        """Those for the new goal come back, if there are any."""
        for tab in self._tabs["plan"], self._tabs["builds"]:
            tab.reset()
            with suppress(BadInput):
                tab.resume(self._bench.position())

    def _turn_to(self, tab: str) -> None:
        self._tab = tab
        self.app.set_query(tab=tab)
        if tab == "draw":
            self.app.focus(".place-editor")

    def _open_sample(self, name: str) -> None:
        self.app.reset_fields()
        if name and name not in samples():
            raise unknown("sample", name, samples())
        if name:
            self._bench.open(samples()[name].title, samples()[name].text)

    def _open_file(self, upload: Upload) -> None:
        text = upload.text()
        with about(upload.name):
            self._bench.open(upload.name.removesuffix(".toml"), text)

    def _start_afresh(self) -> None:
        self._bench.open("My clinic", PositionFile().text())
        self._turn_to("draw")

    def _download(self) -> None:
        title, text = self._bench.sheet
        name = "-".join(re.findall(r"\w+", title.casefold())) or "position"
        self.app.download(f"{name}.toml", text, "application/toml")

    def _play_on(self) -> None:
        options = ClinicOptions(position=self._bench.sheet.text)
        self.app.open_game(Game(KIND, self._bench.rules, options, new_seed()))


def _warnings(position: Position) -> h.Node:
    lines = [h.li[warning.reason, " ", kit.citation(warning.rule)] for warning in position.warnings]
    rules = listed(dict.fromkeys(warning.rule for warning in position.warnings))
    said = h.summary[f"This position breaks {rules}. It can still be used."]
    details = h.details(".breaks", open=len(lines) == 1, data_key="breaks")[said, h.ul[lines]]
    return bool(lines) and kit.notice(details, "warning")

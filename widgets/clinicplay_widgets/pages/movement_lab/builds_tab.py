"""What if I built this? Where a conveyor, an entrance or a garden would help most, as a heat map."""

from __future__ import annotations

from typing import TYPE_CHECKING

import htpy as h

from clinicplay.clinic.model.tiles import CONVEYOR, ENTRANCE, GARDEN
from clinicplay.clinic.positions.edits import with_component
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.positions.setup import SEAT
from clinicplay.core.words import capitalised, counted
from clinicplay.pictures.clinic.marks import Marks
from clinicplay_widgets.components.counters import signed
from clinicplay_widgets.pages.movement_lab.planning import PlanningTab
from clinicplay_widgets.pages.movement_lab.tab import floors
from clinicplay_widgets.shell import Job, kit

if TYPE_CHECKING:
    from clinicplay.solvers.clinic.planner import Improvement, Ranking

_SECONDS = 60
_LISTED = 6
_COMPONENTS = {CONVEYOR: "Conveyor", ENTRANCE: "Entrance", GARDEN: "Garden"}


class BuildsTab(PlanningTab):
    title = "What if I built this?"

    def reset(self) -> None:
        super().reset()
        self._ranked: Ranking | None = None
        self._component = CONVEYOR

    def render(self, position: Position) -> h.Node:
        ranked, state = self._ranked, position.state
        if position.file.cars is None:
            # They were parked for the picture alone, and are in the way of no site.
            state.players[SEAT].cars = ()
        if ranked is None:
            picture = floors(state, Marks(), "The planner tries a conveyor, an entrance and a garden on every site.")
        else:
            heat = {place: round(gain, 2) for place, gain in ranked.heat(self._component).items()}
            grid, unit = position.player.layout.grid, "Popularity" if ranked.baseline.goal == "worth" else "dollars"
            marks = Marks(
                heat=heat,
                lit={place: signed(gain) for place, gain in heat.items() if gain > 0},
                edges=heat,
                floors=1 + max((grid.floor.get(place, 0) for place in heat), default=0),
            )
            choices = (
                kit.button(title, self._show, name, pressed=name == self._component)
                for name, title in _COMPONENTS.items()
            )
            said = f"The gain this round, in {unit}." if heat else "No site for one was tried."
            picture = floors(state, marks, [h.span[said], h.div(".row")[choices]])
        controls = self.controls("Rank the sites", self._search, can_stop=True)
        return [
            h.div(".with-side.lab-grid.asking")[
                picture, h.div(".stack.side")[kit.panel(None, controls, ranked is not None and self._ranking(ranked))]
            ],
            self.weights(),
        ]

    def _ranking(self, ranked: Ranking) -> h.Node:
        base, tried = ranked.baseline, ranked.improvements
        unit = "" if base.goal == "worth" else "$"
        helpful = [entry for entry in tried if entry.component == self._component and _helps(entry, ranked)]
        unproven = sum(not plan.optimal for plan in (base, *(entry.plan for entry in tried)))

        def item(entry: Improvement) -> h.Element:
            title = capitalised(entry.title)
            return h.li[
                h.span[title, h.small[f"Costs ${entry.cost}. Then ${entry.plan.income} for {entry.plan.time} Time."]],
                h.b[signed(float(entry.gain), unit)],
                kit.button("Build", self._build, entry.component, entry.places, aria_label=f"Build: {title}"),
            ]

        return [
            not ranked.is_complete and kit.notice("The search stopped early: not every site was tried.", "warning"),
            h.p[f"As it stands, the best plan earns ${base.income} for {base.time} Time."],
            h.ol(".lines.sites")[map(item, helpful[:_LISTED])]
            if helpful
            else h.p[h.b[f"No {self._component} that was tried would help this round."]],
            h.p(".small.muted")[
                f"{counted(len(tried), 'site')} tried. ",
                f"Of the plans, {unproven} not proven best. " if unproven else "Every plan is proven best. ",
                "A gain leaves out the price, and later rounds.",
            ],
        ]

    def _search(self) -> None:
        position, goal = self.bench.position(), self.aim.goal

        def work(job: Job) -> Ranking:
            from clinicplay.solvers.clinic.planner import rank_builds

            def progress(done: int, sites: int) -> None:
                job.report(done / sites, f"{done} of {sites} sites")

            return rank_builds(position, _COMPONENTS, goal, _SECONDS, progress, lambda: job.cancelled)

        def done(ranked: Ranking) -> None:
            self._ranked = ranked
            self._component = ranked.improvements[0].component if ranked.improvements else CONVEYOR

        self.start(work, done)

    def _show(self, component: str) -> None:
        self._component = component

    def _build(self, component: str, places: tuple[str, ...]) -> None:
        self.bench.change(with_component(self.bench.position(), component, places))
        self.app.notify("It is drawn into the position, at no cost. Undo takes it away.", "success")


def _helps(entry: Improvement, ranked: Ranking) -> bool:
    """For the goal of income, Time saved is a help too."""
    is_quicker = ranked.baseline.goal != "worth" and entry.plan.time < ranked.baseline.time
    return entry.gain > 0 or (entry.gain == 0 and is_quicker)

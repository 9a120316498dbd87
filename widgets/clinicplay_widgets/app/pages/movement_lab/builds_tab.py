"""What if I built this? Where one more component would help most, as a heat map."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import htpy as h
from pydantic import BaseModel

from clinicplay.clinic.model.tiles import CONVEYOR, ENTRANCE, GARDEN, tile_title
from clinicplay.clinic.positions.edits import with_component
from clinicplay.clinic.positions.position import Position
from clinicplay.clinic.positions.setup import SEAT
from clinicplay.core.files import validated
from clinicplay.core.words import capitalised, counted
from clinicplay.pictures.clinic.marks import Marks
from clinicplay_widgets.app.pages.movement_lab.planning import PlanningTab
from clinicplay_widgets.app.pages.movement_lab.tab import floors
from clinicplay_widgets.components.counters import signed
from clinicplay_widgets.runtime import Job, kit, on_change

if TYPE_CHECKING:
    from clinicplay.solvers.clinic.planner import Ranking

_SECONDS = 60
_LISTED = 6
_KEY = "movement-lab-builds"
_USUAL = CONVEYOR, ENTRANCE, GARDEN
_SCOPES = {"usual": "Conveyors, entrances and gardens", "all": "Every component"}
_HORIZONS = {
    "round": "This round, price left out",
    "game": "The game, if it goes on like this",
    "expert": "The game, as the expert bot sees it",
}
_CAVEATS = {
    "round": "A gain leaves out the price, and later rounds.",
    "game": "A gain includes the price. It is an estimate, which takes each round that is left to go like this one.",
    "expert": "A gain includes the price. It is the change in the expert bot’s forecast of the final score, and rough.",
}


class _Site(BaseModel):
    component: str
    places: tuple[str, ...]
    title: str
    cost: int
    gain: float
    income: int
    time: int
    obstacle: str = ""


class _Answer(BaseModel):
    """What is shown of a ranking, and kept in the browser."""

    income: int
    time: int
    sites: list[_Site]
    """Best first."""
    unproven: int
    is_complete: bool


class BuildsTab(PlanningTab):
    title = "What if I built this?"
    goals = ("worth", "income")

    def reset(self) -> None:
        super().reset()
        self._answer: _Answer | None = None
        self._component = CONVEYOR
        stored = self.app.storage.get(_KEY)
        is_known = stored in [[scope, horizon] for scope in _SCOPES for horizon in _HORIZONS]
        asked: list[str] = stored if is_known else ["usual", "round"]
        self._scope, self._horizon = asked

    def resume(self, position: Position) -> None:
        if noted := self.bench.noted(self._question):
            self._show(validated(_Answer, noted))

    @property
    def _question(self) -> str:
        return f"{self._scope} builds for {self.goal} over the {self._horizon}"

    @property
    def _is_in_popularity(self) -> bool:
        return self.goal == "worth" or self._horizon == "expert"

    def _show(self, answer: _Answer) -> None:
        self._answer, self._component = answer, answer.sites[0].component if answer.sites else CONVEYOR

    def render(self, position: Position) -> h.Node:
        options = h.div(".row")[
            kit.select("Try", _SCOPES, self._scope, on_change(self._ask, 0)),
            kit.select("Gain over", _HORIZONS, self._horizon, on_change(self._ask, 1)),
        ]
        controls = self.controls("Rank the sites", self._search, can_stop=True)
        side = kit.panel(None, options, controls, self._answer and self._ranking(self._answer))
        return [h.div(".with-side.lab-grid.asking")[self._map(position), h.div(".stack.side")[side]], self.weights()]

    def _map(self, position: Position) -> h.Element:
        answer, state, grid = self._answer, position.state, position.player.layout.grid
        if position.file.cars is None:
            # They were parked for the picture alone, and are in the way of no site.
            state.players[SEAT].cars = ()
        if answer is None:
            return floors(state, Marks(), "The planner tries one more component on every site where it could stand.")
        worst_first = sorted((s for s in answer.sites if s.component == self._component), key=lambda site: site.gain)
        heat = {place: round(site.gain, 2) for site in worst_first for place in site.places}
        marks = Marks(
            heat=heat,
            lit={place: signed(gain) for place, gain in heat.items() if gain > 0},
            edges=heat,
            floors=1 + max((grid.floor.get(place, 0) for place in heat), default=0),
        )
        tried = dict.fromkeys([*_USUAL, *(site.component for site in answer.sites)])
        titles = {name: capitalised(tile_title(name)) for name in tried}
        choice: h.Node = kit.select("Show", titles, self._component, on_change(self._look_at))
        if self._scope == "usual":
            buttons = (
                kit.button(titles[name], self._look_at, name, pressed=name == self._component) for name in _USUAL
            )
            choice = h.div(".row")[buttons]
        unit = "Popularity" if self._is_in_popularity else "dollars"
        over = "this round" if self._horizon == "round" else "over the rest of the game"
        said = f"The gain {over}, in {unit}." if heat else "No site for one was tried."
        return floors(state, marks, [h.span[said], choice])

    def _ranking(self, answer: _Answer) -> h.Node:
        """With every component, the list has the best of them all."""
        is_worth, is_all = self._is_in_popularity, self._scope == "all"
        sites = [site for site in answer.sites if is_all or site.component == self._component]
        # For the goal of income, Time saved is a help too.
        helpful = [
            site for site in sites if site.gain > 0 or (site.gain == 0 and not is_worth and site.time < answer.time)
        ]

        def item(site: _Site) -> h.Element:
            title = capitalised(site.title)
            return h.li[
                h.span[
                    title,
                    h.small[f"{site.obstacle or f'Costs ${site.cost}.'} Then ${site.income} for {site.time} Time."],
                ],
                h.b[signed(site.gain, "" if is_worth else "$")],
                kit.button("Build", self._build, site.component, site.places, aria_label=f"Build: {title}"),
            ]

        nothing = "Nothing" if is_all else f"No {tile_title(self._component)}"
        would = "help this round" if self._horizon == "round" else "pay for itself"
        return [
            not answer.is_complete and kit.notice("The search stopped early: not every site was tried.", "warning"),
            h.p[f"As it stands, the best plan earns ${answer.income} for {answer.time} Time."],
            h.ol(".lines.sites")[map(item, helpful[:_LISTED])]
            if helpful
            else h.p[h.b[f"{nothing} that was tried would {would}."]],
            h.p(".small.muted")[
                f"{counted(len(answer.sites), 'site')} tried. ",
                f"Of the plans, {answer.unproven} not proven best. "
                if answer.unproven
                else "Every plan is proven best. ",
                _CAVEATS[self._horizon],
            ],
        ]

    def _ask(self, which: int, value: str) -> None:
        asked = [self._scope, self._horizon]
        asked[which] = value
        self.app.storage.set(_KEY, asked)
        self._on_new_goal()

    def _search(self) -> None:
        position, goal, horizon, question = self.bench.position(), self.goal, self._horizon, self._question
        components = _USUAL if self._scope == "usual" else "all"

        def work(job: Job) -> Ranking:
            from clinicplay import likely_score, rank_builds

            def progress(done: int, sites: int) -> None:
                job.report(done / sites, f"{done} of {sites} sites")

            search = partial(rank_builds, position, components, goal, _SECONDS, progress, lambda: job.cancelled)
            return search(value=likely_score) if horizon == "expert" else search(horizon=horizon)

        def done(ranked: Ranking) -> None:
            self._show(answer := _answer_from(ranked))
            self.bench.note(question, answer.model_dump())

        self.start(work, done)

    def _look_at(self, component: str) -> None:
        self._component = component

    def _build(self, component: str, places: tuple[str, ...]) -> None:
        self.bench.change(with_component(self.bench.position(), component, places))
        self.app.notify("It is drawn into the position, at no cost. Undo takes it away.", "success")


def _answer_from(ranked: Ranking) -> _Answer:
    base, tried = ranked.baseline, ranked.improvements
    sites = [
        _Site(
            component=name,
            places=at,
            title=title,
            cost=cost,
            gain=float(gain),
            income=plan.income,
            time=plan.time,
            obstacle=why,
        )
        for name, at, title, cost, gain, plan, why in tried
    ]
    unproven = sum(not plan.optimal for plan in (base, *(entry.plan for entry in tried)))
    return _Answer(income=base.income, time=base.time, sites=sites, unproven=unproven, is_complete=ranked.is_complete)

"""Building: a component, then one of the lit spaces."""

from typing import ClassVar

import htpy as h

from clinicplay.clinic.model import tiles
from clinicplay.clinic.rules.build import Building, bonus_builds, site_refusal
from clinicplay.clinic.rules.market import cost_of, floor_of, price_mark, price_rule, sale_refusal
from clinicplay.clinic.rules.setup.opening import Placing
from clinicplay.core.moves import Move
from clinicplay.core.words import capitalised
from clinicplay.pictures import clinic as pictures
from clinicplay.pictures.clinic import Marks
from clinicplay.pictures.clinic.cards import price_text
from clinicplay.pictures.clinic.marks import place_in
from clinicplay_widgets.components.clinic_table.gesture import Gesture
from clinicplay_widgets.runtime import kit

_WHAT_IT_DOES = {
    **dict.fromkeys(tiles.HUB_SERVICE, ("BUILD-10", "BUILD-8")),
    tiles.TREATMENT_ROOM: ("BUILD-10", "BUILD-2"),
    tiles.SUPPLY_ROOM: ("BUILD-10", "PAY-5"),
    tiles.OPERATING_ROOM: ("BUILD-11", "CARE-5"),
    tiles.OUTPATIENT_SERVICES: ("CARE-6",),
    tiles.LABORATORY: ("ADMIN-4",),
    tiles.TRIAGE: ("MOVE-10",),
    tiles.GARDEN: ("CARE-4",),
    tiles.HELIPAD: ("MOVE-4", "ADMIT-1"),
    tiles.PARKING: ("BUILD-16",),
    tiles.UPGRADED_PARKING: ("BUILD-16",),
    tiles.ENTRANCE: ("MOVE-4", "ADMIT-1"),
    tiles.CONVEYOR: ("MOVE-6",),
}


class Build(Gesture):
    desk: tuple[str, ...] = ("shop",)
    acts_on = "shop"
    verbs: ClassVar[tuple[str, ...]] = ("build", "repark")

    def begin(self) -> None:
        on_offer, step = {move[1] for move in self.with_verb("build")}, self.state.step
        self._bonuses = bonus_builds(self.state, step) if isinstance(step, Building) else {}
        due = [move[1] for move in self.with_verb("build") if move[2] in self._bonuses.get(move[1], ())]
        self._obvious = due[0] if due else on_offer.pop() if len(on_offer) == 1 else ""
        self.component = self._obvious
        self._first_stop = ""

    @property
    def is_half_made(self) -> bool:
        return self.component != self._obvious

    def _reparks(self) -> dict[str, Move]:
        return {f"car:{move[1]}": move for move in self.with_verb("repark")}

    def _builds(self) -> list[Move]:
        return [move for move in self.with_verb("build") if move[1] == self.component]

    def choices(self) -> dict[str, Move]:
        builds = [move for move in self._builds() if len(move) == 3 or self._first_stop in move[2:]]
        return {place: move for move in builds for place in move[2:] if place != self._first_stop}

    def _tag(self, move: Move) -> str:
        if not self.board.previews:
            return ""
        mark = price_mark(self.state.rules, self.component, floor_of(self.player, *move[2:]))
        price = price_text(cost_of(self.state, self.player, *move.args), mark)
        if move[2] in self._bonuses.get(self.component, ()):
            return f"{price} bonus"
        if self.component not in (tiles.TREATMENT_ROOM, tiles.OPERATING_ROOM):
            return price
        works = move[2] in self.player.layout.with_tile(self.component, move[2]).working_rooms
        return f"{price} works" if works else f"{price} idle"

    def marks(self) -> Marks:
        layout = self.player.layout
        lit = {place: self._tag(move) for place, move in self.choices().items()}
        if self.component == tiles.CONVEYOR and not (layout.conveyors or self._first_stop):
            lit = {place: "" for move in self._builds() for place in move[2:]}
        roofs = [layout.grid.floor[space] for space in (*layout.modules, *layout.spaces_with(tiles.GARDEN))]
        lit = lit if self.component else {f"tile:{move[1]}": "" for move in self.with_verb("build")}
        return Marks(
            live=True,
            lit=lit | dict.fromkeys(self._reparks(), ""),
            faint={f"tile:{move[1]}": "" for move in self.with_verb("build")},
            picked={f"tile:{self.component}", self._first_stop},
            edges=layout.grid.rim if self.component == tiles.ENTRANCE else (),
            floors=max(roofs, default=-1) + 2,
        )

    def click(self, target: str) -> None:
        kind, _, name = target.rpartition(":")
        grid = self.player.layout.grid
        place = place_in(target)
        if kind == "tile":
            self._pick(name)
        elif target in self._reparks() and place not in self.choices():
            self.board.play(self._reparks()[target])
        elif kind == "car" and not self.component:
            self.board.play(f"repark {place} {next((move[2] for move in self.with_verb('repark')), place)}")
        elif place not in grid.spaces and place not in grid.rim:
            super().click(target)
        elif not self.component:
            self.tell("First click a component under “Tiles for sale”, and then the space for it.")
        elif (place in grid.rim) != (self.component == tiles.ENTRANCE):
            self.tell("An entrance goes on an outer side of the ground floor, and everything else on a space.")
        elif self.component == tiles.CONVEYOR and not self.player.layout.conveyors:
            self._click_stop(place)
        else:
            self.board.play(f"build {self.component} {place}")

    def _click_stop(self, space: str) -> None:
        if self._first_stop in ("", space):
            self._first_stop = "" if self._first_stop else space
        else:
            stops = sorted((self._first_stop, space), key=self.player.layout.grid.spaces.index)
            self.board.play(Move(("build", tiles.CONVEYOR, *stops)))

    def _pick(self, component: str) -> None:
        was_picked = component == self.component
        self.begin()
        if was_picked:
            return
        if refusal := sale_refusal(self.state, self.player, component):
            self.board.refuse(refusal)
            return
        self.component = component
        grid = self.player.layout.grid
        places = grid.rim if component == tiles.ENTRANCE else grid.spaces
        if self._builds():
            self.board.app.focus(".cl-main .cl-floors [data-lit]")
        elif site := next((place for place in places if not site_refusal(self.player, component, place)), None):
            self.component = ""
            self.board.play(f"build {component} {site}")

    def advice(self) -> h.Node:
        if self._reparks() and not self.is_half_made:
            onward = " Or build on." * bool(self.with_verb("build"))
            return f"Click a car to move it into the new parking tile, which may free a space.{onward}"
        if self.component in self._bonuses and not self.is_half_made:
            where = "On a “bonus” space" if self.board.previews else "Next to the new room"
            return f"{where} this takes none of your builds. Building anything else first forfeits that."
        if not self.component:
            return "Click a component under “Tiles for sale” to see where it can go."
        if not self._builds():
            return "That can’t go anywhere now. Click a space to see why."
        if self.component == tiles.CONVEYOR and not self.player.layout.conveyors:
            return "Click the second stop, in line with the first." if self._first_stop else "Click the first stop."
        has_idle = any(self._tag(move).endswith("idle") for move in self._builds())
        more = "An “idle” room wouldn’t work there yet." if has_idle else "Any other shows what is in the way."
        return f"Click a lit place for {tiles.a_tile(self.component)}. {more}"

    def controls(self) -> h.Node:
        return [self.is_half_made and kit.button("Cancel", self.begin), self.done_button()]

    def footnote(self) -> h.Node:
        if not self.component:
            return None
        title = capitalised(tiles.tile_title(self.component))
        rules = _WHAT_IT_DOES.get(self.component) or self._expansions_rules()
        return pictures.section("about", title, None, map(self.rule_text, rules))

    def _expansions_rules(self) -> tuple[str, ...]:
        told = (look.explanations.get(self.component) for look in self.looks)
        return next(filter(None, told), (price_rule(self.component),))


class Place(Build):
    """The free tiles of setup, which come in a fixed order."""

    desk = ("bonus-tiles", "notepad")
    acts_on = ""
    verbs = ("build", "ready-made")

    def begin(self) -> None:
        super().begin()
        self.component = self._obvious = self.state.pending(Placing).components[0]

    def _tag(self, move: Move) -> str:
        return ""

    def _pick(self, component: str) -> None:
        self.tell(f"Nothing is bought in setup. Next comes {tiles.a_tile(self.component)}.")

    def advice(self) -> h.Node:
        if self.with_verb("ready-made"):
            return "New to Clinic? Take the ready-made start. Or click a space for your Psychiatry hub."
        return super().advice()

    def controls(self) -> h.Node:
        return [self.button(move, primary=True) for move in self.with_verb("ready-made")]

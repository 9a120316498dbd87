"""The Move step, with what Business would bring if it ended now, and its walks, each of which can be changed."""

from __future__ import annotations

from collections import Counter
from functools import cached_property
from itertools import starmap

import htpy as h

from clinicplay.clinic.model.people import Figure, Route, at
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.expenses import bill, total
from clinicplay.clinic.rules.move import Moving, route_of, time_after_triage
from clinicplay.core.events import Event
from clinicplay.core.moves import DONE, Move
from clinicplay.core.timeline import Node
from clinicplay.core.words import counted
from clinicplay.pictures import clinic as pictures
from clinicplay.pictures.clinic import pieces
from clinicplay.solvers.clinic.care import best_care
from clinicplay.solvers.clinic.forecasts import after_care, told_by_expansions, until_care
from clinicplay.solvers.clinic.forms import likeliest_treatment
from clinicplay_widgets.components.clinic_table.accounts import dollars, lines_table
from clinicplay_widgets.components.clinic_table.walking import WalkGesture, names_a_walker, walker
from clinicplay_widgets.runtime import kit


class MovePeople(WalkGesture):
    desk = ()

    def advice(self) -> h.Node:
        if self.picked:
            return self.walking_advice()
        # Several expansions have treatments that take no doctor.
        tip = "" if self.state.expansions else " A patient needs a doctor in the same room."
        return f"Click a person, and then a destination.{tip}"

    def controls(self) -> h.Node:
        if self.picked or self.crowd:
            return self.walking_controls()
        # Ending too soon is refused with its rule, which teaches more than a button that isn't there.
        planner = self.board.planner
        is_ready = DONE in self.moves and (not planner.left if planner.has_a_plan else bool(self._walks))
        end = self.board.move_button(DONE, "End Move", primary=self.board.previews and is_ready)
        return [self.board.proposes and planner.buttons(primary=not is_ready), end]

    def panel(self) -> h.Node:
        if not self.board.previews:
            return None
        walked = self.state.pending(Moving).walked
        time = time_after_triage(self.state, self.player, walked)
        spent = f"{walked} Time so far" + f", {time} after triage" * (time < walked)
        outlook = pictures.section("outlook", "As people stand", spent, self._outlook())
        return [self.board.planner.panel(), self._walks_panel(), outlook]

    @cached_property
    def _walks(self) -> list[Node]:
        """The moment before each of this Move's walks, and of its other moves."""
        node, before = self.board.now, list[Node]()
        while node.seat == self.player.seat and node.parent and node.parent.phase == "Move" and node.move != DONE:
            before.insert(0, node := node.parent)
        return before

    @cached_property
    def _made(self) -> list[tuple[Move, str, Route | None]]:
        state, made = self.board.state_at(self._walks[0]).copy(), []
        for node in (*self._walks[1:], self.board.now):
            assert node.move is not None
            route = route_of(state, node.move) if names_a_walker(node.move) else None
            made.append((node.move, state.describe(node.move), route))
            state.apply(node.move, [])
        return made

    def _walks_panel(self) -> h.Node:
        if not self._walks:
            return None
        buttons = (
            kit.button(
                [pieces.piece(move[1]), f"{move[3]}, {route.time} Time"] if route else label,
                self._change,
                number,
                aria_label=f"Change: {label}",
                title=f"Change: {label}",
            )
            for number, (move, label, route) in enumerate(self._made)
        )
        return pictures.section("walks", "Walks so far", "click one to change it", h.div(".cl-walks")[buttons])

    def _change(self, number: int) -> None:
        """Make this Move again without one walk, and with that person picked."""
        changed, _, route = self._made[number]
        state, kept = self.board.state_at(self._walks[number]).copy(), []
        for move, _, _ in self._made[number + 1 :]:
            if state.refusal(move) is None:
                state.apply(move, [])
                kept.append(move)
        if dropped := len(self._made) - number - 1 - len(kept):
            self.tell(f"That also takes back {counted(dropped, 'later walk')}, which depended on it.")
        self.board.play_again_from(self._walks[number], kept, walker(changed) if route else "")

    @cached_property
    def _after_care(self) -> ClinicState:
        return after_care(self.state, self._plan_care)

    def _plan_care(self, state: ClinicState) -> list[Move]:
        moves, self._is_best = best_care(state)
        return moves

    def _outlook(self) -> h.Node:
        state, player = self.state, self.player
        refusal = state.refusal(DONE)
        to_do = (
            refusal
            and h.p(".small")["Move can’t end yet. ", refusal.reason, " ", kit.citation(refusal.rule, refusal.mark)]
        )
        if state.pending(Moving).rooms.misplaced(state, player, filter(player.is_inside, player.people)):
            return [to_do, lines_table(bill(state, player), "Expenses")]
        after = self._after_care
        player = after.players[player.seat]
        lines = bill(after, player)
        left = (f._replace(moves=0) for f in player.people if f.role.is_patient and not f.busy)
        untreated = Counter(f for f in left if not any(look.only_watches(player, f) for look in self.looks))
        return [
            to_do,
            (
                h.p(".small")[event.sentence(self.board.names), " ", kit.citation(event.rule, event.provenance)]
                for event in self._next()
            ),
            h.p(".cl-sum")["Income, at best" if self._is_best else "Income, at least", h.b[f"${player.income}"]],
            bool(untreated) and h.ul(".cl-left")[starmap(self._untreated, untreated.items())],
            lines_table(lines, "Expenses"),
            h.p(".cl-sum")["Money after both", h.b[dollars(player.money - total(lines))]],
        ]

    def _next(self) -> list[Event]:
        """What expansions would do to this clinic between the end of Move and Patient Care."""
        return [event for _, events in until_care(self.state) for event in told_by_expansions(events, self.player.seat)]

    def _untreated(self, patient: Figure, count: int) -> h.Element:
        after = self._after_care
        player = after.players[self.player.seat]
        lack = player.is_inside(patient) and after.refusal(likeliest_treatment(after, player, patient))
        why = lack and h.span(".muted")[" ", lack.reason, " ", kit.citation(lack.rule, lack.mark)]
        who = counted(count, patient.title) if count > 1 else f"the {patient.title}"
        return h.li[pieces.piece(patient.name), h.span[f"Untreated: {who} {at(patient.place)}.", why]]

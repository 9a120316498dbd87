"""The Move step, with what Business would bring if it ended now, and the planner's hint."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

import htpy as h

from clinicplay.clinic.expansions.clinic_addict import ADDICT, CARRIED, Addiction
from clinicplay.clinic.model.people import Figure, at
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.expenses import bill, total
from clinicplay.clinic.rules.move import Moving, time_after_triage
from clinicplay.core.moves import DONE, Move
from clinicplay.core.words import with_minus
from clinicplay.pictures import clinic as pictures
from clinicplay.pictures.clinic import pieces
from clinicplay.solvers.clinic.care import prompt_care
from clinicplay.solvers.clinic.cautions import after_care
from clinicplay_widgets.components.clinic_table.accounts import dollars, lines_table
from clinicplay_widgets.components.clinic_table.caring import likeliest_treatment
from clinicplay_widgets.components.clinic_table.walking import TRIPS, Walk
from clinicplay_widgets.shell import kit

if TYPE_CHECKING:
    from clinicplay.solvers.clinic.planner import Plan

_HINT_SECONDS = 8


class MovePeople(Walk):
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
        job = self.board.hint_job
        hint = kit.button(
            "Thinking…" if job and job.running else "Hint", self._ask_for_hint, disabled=bool(job and job.running)
        )
        # Ending too soon is refused with its rule, which teaches more than a button that isn't there.
        end = self.board.move_button(DONE, "End Move", primary=self.board.previews and DONE in self.moves)
        return [self.board.previews and hint, end]

    def panel(self) -> h.Node:
        if not self.board.previews:
            return None
        walked = self.state.pending(Moving).walked
        time = time_after_triage(self.state, self.player, walked)
        spent = f"{walked} Time so far" + f", {time} after triage" * (time < walked)
        return [self._hint(), pictures.section("outlook", "As people stand", spent, self._outlook())]

    @cached_property
    def _after_care(self) -> ClinicState:
        return after_care(self.state, self._plan_care)

    def _plan_care(self, state: ClinicState) -> list[Move]:
        moves, self._is_best = prompt_care(state)
        return moves

    def _outlook(self) -> h.Node:
        state, player = self.state, self.player
        refusal = state.refusal(DONE)
        to_do = refusal and h.p(".small")["Move can’t end yet. ", refusal.reason, " ", kit.citation(refusal.rule)]
        if state.pending(Moving).rooms.misplaced(state, player, filter(player.is_inside, player.people)):
            return [to_do, lines_table(bill(state, player), "Expenses")]
        after = self._after_care
        player = after.players[player.seat]
        lines = bill(after, player)
        untreated = dict.fromkeys(
            f._replace(moves=0) for f in player.people if f.role.is_patient and _is_due(player, f)
        )
        return [
            to_do,
            h.p(".cl-sum")["Income, at best" if self._is_best else "Income, at least", h.b[f"${player.income}"]],
            bool(untreated) and h.ul(".cl-left")[map(self._untreated, untreated)],
            lines_table(lines, "Expenses"),
            h.p(".cl-sum")["Money after both", h.b[dollars(player.money - total(lines))]],
        ]

    def _untreated(self, patient: Figure) -> h.Element:
        after = self._after_care
        player = after.players[self.player.seat]
        lack = player.is_inside(patient) and after.refusal(likeliest_treatment(player, patient))
        why = lack and h.span(".muted")[" ", lack.reason, " ", kit.citation(lack.rule)]
        return h.li[pieces.piece(patient.name), h.span[f"Untreated: the {patient.title} {at(patient.place)}.", why]]

    def _ask_for_hint(self) -> None:
        state = self.state
        if self.board.hint:
            self._show_next()
        else:
            self.board.hint_job = self.board.app.start(lambda _: _plan(state), self._take_hint)

    def _take_hint(self, plan: Plan) -> None:
        self.board.follow(plan)
        self._show_next()

    def _show_next(self) -> None:
        assert self.board.hint is not None
        move = self.board.hint.steps[0].move
        if move.verb in TRIPS:
            self.show_trip(move)
        else:
            self.tell(f"The plan’s next step: {self.state.describe(move)}.")

    def _hint(self) -> h.Node:
        if self.board.hint is None:
            return None
        plan, steps = self.board.hint
        moves: list[Move] = [step.move for step in steps]
        walks = steps[: moves.index(DONE) + 1]
        result = (
            f"It earns ${plan.income} for {plan.time} Time"
            + f" and {with_minus(plan.popularity)} Popularity" * bool(plan.popularity)
        )
        return pictures.section(
            "hint",
            "Hint",
            None,
            h.ol(".cl-steps")[(h.li[step.label] for step in walks)],
            h.p(".small")[f"{result}. {plan.verdict}"],
            len(walks) > 1 and kit.button("Make these moves", self.board.play, *moves[: len(walks) - 1]),
        )


def _is_due(player: Player, patient: Figure) -> bool:
    """Not so the Addict while he only watches, or a hasty patient who is back on an entrance."""
    if patient.role is ADDICT:
        return player.part(Addiction).capsule == CARRIED
    return bool(patient.service) or player.is_inside(patient)


def _plan(state: ClinicState) -> Plan:
    # The planner loads a solver library, which would slow the table's first painting.
    from clinicplay.solvers.clinic.planner import plan

    return plan(state, seconds=_HINT_SECONDS)

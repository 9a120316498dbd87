"""Patient Care: the best pairing is proposed, and any other treatment is a click away."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import htpy as h

from clinicplay.clinic.model.people import Figure, Line
from clinicplay.clinic.model.treatment import Treatment
from clinicplay.clinic.positions.auto_parking import car_move
from clinicplay.clinic.rules.care import Caring, income_of, treatment_of
from clinicplay.core.events import Event
from clinicplay.core.moves import DONE, Move, Refusal
from clinicplay.pictures import clinic as pictures
from clinicplay.pictures.clinic import Marks, pieces
from clinicplay.pictures.clinic.marks import person, who_and_where
from clinicplay.public.planning import proposed_care
from clinicplay.solvers.clinic.care import CarePlan, best_care
from clinicplay.solvers.clinic.forms import likeliest_treatment
from clinicplay.solvers.clinic.oversights import in_safe_order, treatments
from clinicplay.solvers.clinic.untreated import ways_to_treat
from clinicplay_widgets.components.clinic_table.walking import WalkGesture
from clinicplay_widgets.runtime import kit

_NOT_PROVEN = "This is not proven best, so better care may exist."


class Row(NamedTuple):
    move: Move
    label: str
    treatment: Treatment | None
    lines: list[Line]
    events: list[Event]


class Proposal(NamedTuple):
    rows: list[Row]
    income: int
    moves: list[Move]
    """As far as the first choice that is the player's own, such as an entrance."""
    is_best: bool


class Care(WalkGesture):
    desk = ()

    def begin(self) -> None:
        super().begin()
        self._patient = ""

    @property
    def is_half_made(self) -> bool:
        return super().is_half_made or bool(self._patient)

    def handles(self, move: Move) -> bool:
        return super().handles(move) or move in self._treatments

    @cached_property
    def _treatments(self) -> dict[Move, Treatment]:
        given = treatments(self.state)
        return {move: given[move] for move in in_safe_order(self.state)}

    @cached_property
    def _proposal(self) -> Proposal:
        return self._laid_out(proposed_care(self.state))

    @cached_property
    def _richest(self) -> Proposal:
        return self._laid_out(best_care(self.state))

    def _laid_out(self, plan: CarePlan) -> Proposal:
        state, rows, moves, is_cut = self.state.copy(), [], [], False
        player = state.players[self.player.seat]
        for move in plan.moves[:-1]:
            events: list[Event] = []
            if isinstance(state.step, Caring):
                treatment = treatment_of(state, move)
                lines = income_of(state, player, treatment) if treatment else []
                rows.append(Row(move, state.describe(move), treatment, lines, events))
            elif len(state.legal_moves()) > 1 and not (car_move(state) and self.board.auto_parking.is_on):
                is_cut = True
            moves += [move] * (not is_cut)
            state.apply(move, events)
        return Proposal(rows, player.income - self.player.income, moves + [DONE] * (not is_cut), plan.is_best)

    def _for(self, patient: str) -> list[Move]:
        return [move for move, given in self._treatments.items() if person(self.player, given.patient) == patient]

    def marks(self) -> Marks:
        marks = super().marks()
        if self.picked:
            return marks
        patients = {person(self.player, treatment.patient): "" for treatment in self._treatments.values()}
        return replace(marks, lit={**marks.lit, **patients}, picked={self._patient, self.crowd})

    def pick(self, person: str) -> None:
        who, place = who_and_where(person)
        figure = next(self.player.named(who, place))
        was_picked = person == self._patient
        self.begin()
        if person in self.walkers and not self._for(person):
            self.picked = person
        elif self._for(person):
            self._patient = "" if was_picked else person
        elif figure.role.is_patient:
            self._try_to_treat(figure)
        else:
            stays = Refusal("CARE-1", "Click the patient to be treated. Staff stay where Move left them.")
            self.board.refuse(figure.role.own_care or stays)

    def _try_to_treat(self, patient: Figure) -> None:
        """The engine refuses it for the first thing that it lacks, and the others are told after that."""
        move = likeliest_treatment(self.state, self.player, patient)
        first = self.board.refusal(move)
        is_told = first and self.board.previews and patient.place in self.player.layout.modules
        lacks = ways_to_treat(self.state, self.player, patient)[0].lacks if is_told else []
        self.board.play(move)
        for lack in lacks:
            # A missing doctor is always the first reason, in other words.
            if first and lack.rule != "CARE-1" and lack.reason not in first.reason:
                self.board.app.notify(lack.reason, "refusal", lack.rule, lack.provenance)

    def advice(self) -> h.Node:
        if self.picked:
            return self.walking_advice()
        if not self._has_patients():
            return "No patient is in a room, so there is nobody to treat."
        if self.board.proposes and not self._proposal.rows and self._richest.income:
            return "The expert would treat nobody now, for a better end to the game. Click a patient to treat it."
        lead = "Take the proposal, or click" if self.board.proposes and self._proposal.rows else "Click"
        return f"{lead} a patient to choose a treatment, or to see what it lacks."

    def _has_patients(self) -> bool:
        inside = filter(self.player.is_inside, self.player.people)
        return bool(self._treatments) or any(figure.role.is_patient for figure in inside)

    def controls(self) -> h.Node:
        if self.picked or self.crowd:
            return self.walking_controls()
        if self._patient:
            buttons = [self.button(move, primary=True) for move in self._for(self._patient)]
            return buttons, kit.button("Cancel", self.begin)
        if not self.board.proposes:
            return self.done_button(primary=not self._treatments)
        proposal, richest = self._proposal, self._richest
        label = f"Treat as proposed (${proposal.income})"
        buttons = [kit.button(label, self.board.play, *proposal.moves, primary=True)] * bool(proposal.rows)
        # In the last round the proposal earns less only to keep a win.
        if richest.income > proposal.income and self.state.round < self.state.rules.rounds:
            buttons.append(kit.button(f"Treat for the most now (${richest.income})", self.board.play, *richest.moves))
        return [buttons, self.done_button(primary=not proposal.rows)]

    def panel(self) -> h.Node:
        if not (self.board.proposes and (self._has_patients() or self.player.income)):
            return None
        rows = self._proposal.rows
        others = [move for move in self._treatments if all(move != row.move for row in rows)]
        nothing = "To treat nobody in this round." if others else "Nobody can be treated now."
        proposed = h.ol(".cl-steps")[map(self._row, rows)] if rows else h.p[nothing]
        doubt = not self._proposal.is_best and h.p(".small.muted")[_NOT_PROVEN]
        return [
            pictures.section("proposal", "Proposed", f"${self.player.income} earned so far", doubt, proposed),
            bool(others)
            and pictures.section(
                "treatments", "Other treatments" if rows else "Treatments", None, map(self.button, others)
            ),
        ]

    def _row(self, row: Row) -> h.Element:
        move, label, treatment, lines, events = row
        if treatment is None:
            return h.li[label, " ", (kit.citation(event.rule, event.mark) for event in events[:1])]
        team = [*treatment.team, *filter(None, [treatment.stand_in])]
        return h.li[
            h.div(".cl-team")[
                pieces.piece(treatment.patient.name),
                "←",
                (pieces.piece(member.name) for member in team),
                move in self.moves and self.board.move_button(move, "Just this"),
            ],
            label,
            " ",
            kit.citation(lines[0].rule, lines[0].mark),
            (
                h.div(".muted")[f"${line.amount} of it for {line.what} ", kit.citation(line.rule, line.mark)]
                for line in lines[1:]
            ),
        ]

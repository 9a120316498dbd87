"""A plan's steps, each with the clinic after it."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import htpy as h

from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.care import treatment_of
from clinicplay.clinic.rules.move import route_of
from clinicplay.clinic.rules.parking import CAR_VERBS
from clinicplay.core.events import Event
from clinicplay.core.moves import Move
from clinicplay.pictures.clinic.marks import Marks
from clinicplay_widgets.runtime import kit, on_click, stylesheet


class Frame(NamedTuple):
    """The clinic after one step of a plan."""

    label: str
    state: ClinicState
    path: tuple[str, ...] = ()
    rooms: tuple[str, ...] = ()
    events: tuple[Event, ...] = ()

    @property
    def marks(self) -> Marks:
        return Marks(routes=[self.path], picked=self.rooms)


def legal_move(state: ClinicState, text: object) -> Move:
    """From the browser's storage, where anything may be."""
    move = Move(str(text).split() or ["?"])
    if refusal := state.refusal(move):
        raise refusal.error()
    return move


def frames_of(state: ClinicState, moves: Sequence[str]) -> list[Frame]:
    frames = [Frame("", state.copy())]
    for number, text in enumerate(moves, 1):
        before, move, events = state, legal_move(state, text), list[Event]()
        label, route, treatment = state.describe(move), route_of(state, move), treatment_of(state, move)
        (state := state.copy()).apply(move, events)
        if number == len(moves):
            # The last move ends Patient Care, and what follows it is no part of the plan.
            in_care = takewhile(lambda event: "phase" not in event.facts, events)
            frames.append(Frame(label, before, events=tuple(in_care)))
        elif move.verb in CAR_VERBS:
            frames[-1] = frames[-1]._replace(state=state)
        else:
            marked = route.path if route else (), (treatment.room,) if treatment else ()
            frames.append(Frame(label, state, *marked, tuple(events)))
    return frames


def step_list(frames: Sequence[Frame], at: int, go: Callable[[int], None]) -> h.Node:
    def item(number: int, frame: Frame) -> h.Element:
        return h.li(aria_current=number == at and "step")[h.button(on_click(go, number), type="button")[frame.label]]

    items = (item(number, frame) for number, frame in enumerate(frames) if number)
    return [stylesheet(Path(__file__).with_suffix(".css")), h.ol(".plan-steps")[items]]


def stepping(at: int, last: int, step: Callable[[int], None]) -> h.Element:
    """Calls `step` with how far to go."""
    return h.div(".row.stepping")[
        kit.button("Start", step, -last, disabled=at <= 0),
        kit.button("Back", step, -1, disabled=at <= 0, repeat=True),
        kit.button("Step", step, 1, disabled=at >= last, repeat=True, primary=True),
        kit.button("End", step, last, disabled=at >= last),
    ]

"""The guide to Clinic."""

from math import inf
from random import Random

from clinicplay.bots.guides.guide import Forecast, Guide, Line, Merit, Option, Playouts
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.move import Moving
from clinicplay.core.moves import Move
from clinicplay.core.seats import CHANCE
from clinicplay.core.state import State
from clinicplay.core.view import View

# The expert is imported where it is used, as it brings a solver with it.


class ClinicGuide(Guide):
    iterations, rounds_ahead, caution = 24, 0, 0.5
    game, playouts = "clinic", Playouts(3, 1, 2)
    has_forecast = True
    unit = "Popularity"

    def usual_bot(self, seat: str) -> str:
        return "greedy"

    def stand_in(self, state: State, seat: str) -> str:
        """Only the expert plays for a solo goal."""
        assert isinstance(state, ClinicState)
        return self.strongest_bot(seat) if state.goal else self.usual_bot(seat)

    def shortlist(self, view: View, usual: Move, rng: Random) -> list[Move]:
        """Of hundreds of builds, greedy's best few. Its Move and Patient Care are planned already."""
        from clinicplay.bots.clinic.greedy import shortlist

        return shortlist(view) if view.state.phase == "Actions" else []

    def options(self, view: View, rng: Random, proposed: Line = ()) -> list[Option]:
        from clinicplay.bots.clinic.options import options

        return options(view, rng, proposed)

    def merits(self, view: View, line: Line) -> tuple[Merit, ...]:
        from clinicplay.bots.clinic.merits import merits

        assert isinstance(view.state, ClinicState)
        return merits(view.state, line)

    def is_chore(self, move: Move) -> bool:
        from clinicplay.bots.clinic.merits import is_about_a_car

        return is_about_a_car(move)

    def worth(self, state: State, seat: str) -> float:
        return self.forecast(state, seat).score

    def result(self, state: State, seat: str) -> float:
        from clinicplay.bots.clinic.forecast import result

        return result(state, seat)

    def proviso(self, state: State, seat: str) -> str:
        from clinicplay.bots.clinic.forecast import proviso

        return proviso(state, seat)

    def forecast(self, state: State, seat: str, later: State | None = None) -> Forecast:
        from clinicplay.bots.clinic.forecast import forecast

        return forecast(state, seat, later)

    def horizon(self, state: State) -> float:
        """Most of a forecast's error is about the next two rounds. But only the last tells whether a goal is met."""
        assert isinstance(state, ClinicState)
        return inf if state.goal else max(1, state.round) + 1

    def compared(self, forecasts: list[Forecast]) -> list[Forecast]:
        from clinicplay.bots.clinic.forecast import compared

        return compared(forecasts)

    def may_stop(self, state: State) -> bool:
        """In the actions, or as Move begins."""
        assert isinstance(state, ClinicState)
        if isinstance(step := state.step, Moving):
            has_begun = step.walked or any(figure.moves for figure in state.players[step.seat].people)
            return step.seat == state.turn_order[0] and not has_begun
        return state.phase == "Actions" and state.to_move != CHANCE

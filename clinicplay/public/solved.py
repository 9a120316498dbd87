"""Eye Spy solved, as users hold it."""

from typing import TYPE_CHECKING

from clinicplay.core.files import File
from clinicplay.games import Rules, kind_of, options_of, rule_set
from clinicplay.pictures.eye_spy_solved import heat_figure
from clinicplay.sabbath.eye_spy.state import EyeSpy
from clinicplay.solvers import eye_spy as solver

if TYPE_CHECKING:
    import plotly.graph_objects as go


class Solution(solver.Solution):
    """The chance that the Doctor wins when both sides move as well as they can, under the `simplifications`."""

    def __init__(self, solved: solver.Solution) -> None:
        vars(self).update(vars(solved))

    def figure(self, *, doctor: str | None = None, sabbath: str | None = None, turn: int = 1) -> "go.Figure":
        """`chances` as a heat map."""
        chances = self.chances(doctor=doctor, sabbath=sabbath, turn=turn)
        seat, square = ("sabbath", sabbath) if doctor is None else ("doctor", doctor)
        return heat_figure(self.setup.tardis, chances, seat, self.squares[self._number(square)], turn)


def solve_eye_spy(rules: Rules = None, cards: File | None = None) -> Solution:
    """Solve Eye Spy with simplified cards. `rules` and `cards` are as in `new_game`."""
    kind = kind_of("eye-spy")
    state = kind.start(rule_set(kind, rules), options_of(kind, {"cards": cards}), [])
    assert isinstance(state, EyeSpy)
    return Solution(solver.solution_of(state))

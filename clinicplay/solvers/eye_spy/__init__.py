"""Eye Spy with simplified cards, solved by value iteration over both pawns' squares."""

from clinicplay.solvers.eye_spy.solution import Solution, solution_of

__all__ = ["Solution", "solution_of"]

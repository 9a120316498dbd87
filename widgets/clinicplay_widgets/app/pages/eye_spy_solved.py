"""Eye Spy solved: a heat map of the Doctor's chances that follows a pawn, the turn and the user's rule set."""

import htpy as h

from clinicplay.core.seats import seat_title
from clinicplay.core.settings import RuleSet
from clinicplay.core.words import capitalised, counted, listed
from clinicplay.pictures.eye_spy_solved import SHADES, heat_board, other_seat, points, shaded_range
from clinicplay.public.solved import Solution, solve_eye_spy
from clinicplay.reference.house_rules import house_rules
from clinicplay.sabbath.cards import DOCTOR, SABBATH
from clinicplay_widgets.app.page import Page
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.runtime import Job, href, kit, on_change, on_target

_TABS = {SABBATH: "Place Sabbath", DOCTOR: "Place the Doctor"}
_MOST_NAMED = 4


class EyeSpySolvedPage(Page):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.solution: Solution | None = None
        self.seat, self.turn = SABBATH, 1
        self.pawns: dict[str, str] = {}
        self._rules: RuleSet | None = None
        self._job: Job | None = None

    def open(self, query: dict[str, str]) -> None:
        if (rules := self.app.rules.of("eye-spy")) == self._rules:
            return
        if self._job:
            self._job.abandon()
        self._rules, self.solution = rules, None
        self._job = self.app.start(lambda job: solve_eye_spy(rules), self._solved)

    def _solved(self, solution: Solution) -> None:
        self.solution, self.turn = solution, min(self.turn, solution.setup.rules.turn_limit)
        for seat, home in solution.setup.tardis.homes.items():
            if self.pawns.get(seat) not in solution.squares:
                self.pawns[seat] = home[0]

    def choose(self, seat: str) -> None:
        self.seat = seat

    def place(self, square: str) -> None:
        if self.solution and square in self.solution.squares:
            self.pawns[self.seat] = square

    def set_turn(self, text: str) -> None:
        assert self.solution is not None
        self.turn = kit.whole_number(text, "The turn", 1, self.solution.setup.rules.turn_limit)

    def render(self) -> h.Node:
        return h.div(".stack.solved")[
            kit.heading(
                "Eye Spy solved",
                "The Doctor’s chance of winning if both sides move at their best, with the cards simplified.",
                kit.link_button("Play Eye Spy", href("eye-spy")),
            ),
            self._content(self.solution)
            if self.solution
            else h.div(".row")[h.progress(aria_label="Solving"), h.span["Solving the game under your rule set…"]],
        ]

    def _content(self, solution: Solution) -> h.Node:
        tardis, square = solution.setup.tardis, self.pawns[self.seat]
        chances = solution.chances(**{self.seat: square}, turn=self.turn)
        low, high = shaded_range(tardis, chances, self.seat)
        return h.div(".columns")[
            h.div(".row.spread.choices")[
                kit.tabs(_TABS, self.seat, self.choose, "The pawn to place"),
                kit.number_field(
                    "Turn", self.turn, on_change(self.set_turn), min="1", max=str(solution.setup.rules.turn_limit)
                ),
            ],
            h.div(".map", on_target(self.place))[
                heat_board(tardis, chances, self.seat, square),
                h.div(".key.small")[
                    h.span[f"{points(low)}%"],
                    h.i(style=f"background:linear-gradient(90deg,{','.join(SHADES)})"),
                    h.span[f"{points(high)}%"],
                    h.span["Dashed: Cloister Room (top) and Console Room"],
                ],
            ],
            h.div(".stack")[self._reading(solution, chances), _rule_set(solution), _simplifications(solution)],
        ]

    def _reading(self, solution: Solution, chances: dict[str, float]) -> h.Element:
        placed, other, fight = seat_title(self.seat), seat_title(other_seat(self.seat)), solution.fight(self.turn)
        hands = [counted(size, "card") for size in solution.hand_sizes(self.turn)]
        held = f"{hands[0]} each" if hands[0] == hands[1] else f"{hands[0]} against {hands[1]}"
        return kit.panel(
            f"{capitalised(placed)} on {self.pawns[self.seat]}, as turn {self.turn} begins",
            h.p[
                f"Each number is the Doctor’s chance, in %, with {other} on that square. ",
                h.strong[f"Click a square to put {placed} there."],
            ],
            h.p(role="status")[
                self._least(chances),
                f" A fight in this turn, with {held}, goes to the Doctor {points(fight.doctor)}% of the time.",
            ],
        )

    def _least(self, chances: dict[str, float]) -> str:
        """Where the Doctor's chance is least."""
        least = min(chances.values())
        squares = [square for square, chance in chances.items() if points(chance) == points(least)]
        if len(squares) == len(chances):
            return f"It is {points(least)}% on every square."
        where = listed(squares, "or") if len(squares) <= _MOST_NAMED else f"any of {len(squares)} squares"
        if self.seat == DOCTOR:
            return f"Sabbath stands best on {where}, which holds the Doctor to {points(least)}%."
        return f"The Doctor stands worst on {where}, with {points(least)}%."


def _rule_set(solution: Solution) -> h.Element:
    rules = solution.setup.rules
    changed = house_rules([rules])
    return kit.panel(
        f"From the start, the Doctor wins {points(solution.start)}%",
        h.p[
            "That is under your house rules. " if changed else "That is under the default rule set. ",
            h.a(href=href("rule-set", game="eye-spy"))["Change a rule"],
            ", and the map follows. To face these moves, seat the bot “best”.",
        ],
        h.ul[(h.li[str(rule)] for rule in changed)] if changed else None,
        (
            kit.notice([h.strong[f"Not modelled: {rules.settings()[key].label}. "], words], "warning")
            for key, words in solution.not_modelled.items()
        ),
    )


def _simplifications(solution: Solution) -> h.Element:
    return kit.panel("What is simplified", h.ul[(h.li[words] for words in solution.simplifications)])

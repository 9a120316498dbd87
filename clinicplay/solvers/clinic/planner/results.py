"""Goals about how the game ends: the final result in the last round, and keeping a solo goal within reach.

The model restates Expenses, the purchase, final scoring and the solo goals. A replay is scored by the engine itself.
"""

from collections.abc import Callable, Iterator

from clinicplay.clinic.model.people import PATIENT, RED, WHITE, Figure
from clinicplay.clinic.model.player import Player
from clinicplay.clinic.model.state import ClinicState
from clinicplay.clinic.rules.expenses import total
from clinicplay.clinic.rules.scoring import score_lines, winning_refusal
from clinicplay.clinic.rules.solo import GOALS
from clinicplay.clinic.settings.weights import PlanWeights
from clinicplay.solvers.clinic.adapters import strangers
from clinicplay.solvers.clinic.forecasts import MISSED, final_worth, is_last_round, played_out, result_of
from clinicplay.solvers.clinic.planner.goals import GAME, Goal, cost_of_leaving
from clinicplay.solvers.clinic.planner.model import Model
from clinicplay.solvers.clinic.planner.replay import Ending
from clinicplay.solvers.clinic.survey import NEVER
from clinicplay.solvers.highs import Sum

USUAL_WEIGHTS = PlanWeights()


def has_a_plain_end(state: ClinicState) -> bool:
    """Whether this is the last round, and the model knows all that follows Patient Care."""
    return is_last_round(state) and state.rules.popularity_below_zero and not state.rules.admin_in_last_round


def time_limit(state: ClinicState) -> int | None:
    """Time is never won back, so this goal can be lost in any round."""
    return state.rules.solo_time_goal if state.goal == "little-time" else None


def is_kept(cared: ClinicState, seat: str) -> bool:
    """Whether Patient Care has left a win within reach, as far as that is certain."""
    if is_last_round(cared):
        return result_of(played_out(cared, seat), seat).is_kept
    return (limit := time_limit(cared)) is None or cared.players[seat].time <= limit


def overtime(model: Model) -> Sum:
    """1 if a plan ends past the limit of Time."""
    if (limit := time_limit(model.clinic.state)) is None:
        return 0
    is_over = model.program.count()
    model.program.at_most(model.clinic.player.time + model.outcome.time, limit + 2 * NEVER * is_over)
    return is_over


class FinalResult(Goal):
    """A win first, then the final score. Of equal results, the one with most worth."""

    def __init__(self, state: ClinicState) -> None:
        super().__init__(GAME, state, USUAL_WEIGHTS)
        self._seat = state.to_move or ""

    def objectives(self, model: Model) -> tuple[Sum, ...]:
        end = _End(model)
        return end.score - MISSED * end.is_missed, *self.ranking(model.outcome)

    def rank(self, ending: Ending) -> tuple[int, ...]:
        return final_worth(ending.cared, self._seat), *self.ranking(ending.outcome)


class Keeping(FinalResult):
    """Only whether a win stays within reach, which is far quicker to settle."""

    def objectives(self, model: Model) -> tuple[Sum, ...]:
        is_missed = _End(model).is_missed if is_last_round(model.clinic.state) else overtime(model)
        return (model.program.total([1 - is_missed]),)

    def rank(self, ending: Ending) -> tuple[int, ...]:
        return (is_kept(ending.cared, self._seat),)


class _End:
    """From the end of Patient Care to the end of the game, in a model."""

    def __init__(self, model: Model) -> None:
        self.model, self.program, self.outcome = model, model.program, model.outcome
        self.state, self.player, self.rules = model.clinic.state, model.clinic.player, model.clinic.rules
        self._plenty = 2 * NEVER + abs(self.player.popularity)
        salaries = self._of_everyone(lambda f: f.role.salary(self.state, self.player, f), model.walks.everyone())
        bill = salaries + self.outcome.upkeep + self.program.total(model.expenses)
        points, popularity = self._purchase(bill), self.player.popularity + self.outcome.popularity
        money = self.player.money + self.outcome.income - bill
        self.score = popularity - self._debt(money, popularity) + points + self._scoring()
        self.savings = money - self.rules.popularity_price * points
        self.is_missed = self.program.count()
        for shortfall in self._shortfalls():
            self.program.at_most(shortfall, self._plenty * self.is_missed)

    def _of_everyone(self, line: Callable[[Figure], tuple[str, int] | None], people: list[tuple[Figure, Sum]]) -> Sum:
        return self.program.total(found[1] * number for figure, number in people if (found := line(figure)))

    def _purchase(self, bill: Sum) -> Sum:
        """PAY-6, POP-1."""
        program = self.program
        points, buys = program.count(NEVER), program.count()
        left = self.player.income + self.outcome.income - bill
        program.at_most(self.rules.popularity_price * points, left + NEVER * (1 - buys))
        program.at_most(points, NEVER * buys)
        return points

    def _debt(self, money: Sum, popularity: Sum) -> Sum:
        """PAY-7: no more Popularity than the player has."""
        program, penalty = self.program, self.rules.unpaid_upkeep_penalty
        lost, is_all = program.count(self._plenty), program.count()
        program.at_most(-penalty * money, lost + self._plenty * is_all)
        program.at_most(popularity, lost + self._plenty * (1 - is_all))
        return lost

    def _scoring(self) -> Sum:
        """SCORE-1 to SCORE-6."""
        state, player, program = self.state, self.player, self.program
        empty, each = self._alone(None), self.rules.time_per_penalty
        late = program.count(2 * NEVER)
        program.at_most(player.time + self.outcome.time, each * late + each - 1)
        staff = [(figure, number) for figure, number in self.model.walks.everyone() if figure.role.is_staff]
        others = [(figure, number) for figure, number in self.model.left if not figure.role.is_staff]
        people = self._of_everyone(lambda figure: figure.role.score(state, player, figure), [*staff, *others])
        for expansion in strangers(state):
            nobody = total(expansion.score_lines(state, empty))
            for figure, number in self.model.staying():
                people = people + (total(expansion.score_lines(state, self._alone(figure))) - nobody) * number
        return total(score_lines(state, empty)) + people - late

    def _alone(self, figure: Figure | None) -> Player:
        player = self.player.copy()
        player.people, player.time = [figure] if figure else [], 0
        return player

    def _left(self, level: int) -> Sum:
        return self.program.total(n for f, n in self.model.left if f.role is PATIENT and f.level == level)

    def _shortfalls(self) -> Iterator[Sum]:
        """A win needs each to be 0 or less."""
        state, player, rules, program = self.state, self.player, self.rules, self.program
        is_curable = any(cost_of_leaving(state, player, figure).uncured for figure in player.people)
        yield self.outcome.uncured if is_curable else winning_refusal(state, player) is not None
        levels = range(WHITE, RED + 1)
        match state.goal:
            case None:
                pass
            case "little-time":
                yield overtime(self.model)
            case "rich":
                yield from (rules.solo_money_goal - self.savings, -self.score)
            case "no-white-patients":
                yield from (self._left(WHITE), not GOALS[state.goal].progress(state, self._alone(None)).is_met)
            case "three-illnesses":
                colours = {level: program.count() for level in levels}
                for level, is_there in colours.items():
                    program.at_most(is_there, self._left(level))
                yield rules.solo_illnesses_goal - program.total(colours.values())
            case "last-round-rush":
                for level, wanted in zip(levels, rules.solo_rush_goal, strict=True):
                    name = PATIENT.names[level]
                    given = program.total(cure.given for cure in self.model.care.cures if cure.patient.name == name)
                    yield wanted - sum(patient.name == name for patient in player.treated) - given
            case goal:
                # Move and Patient Care build nothing and hire nobody.
                yield not GOALS[goal].progress(state, player).is_met

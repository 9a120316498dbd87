"""What the shipped studies measure in a finished game of Clinic. Amounts are for each player, on average."""

from collections.abc import Callable
from functools import lru_cache
from statistics import fmean

from clinicplay.core.settings import RuleSet
from clinicplay.core.state import Options
from clinicplay.games import kind_of
from clinicplay.public.game import Game
from clinicplay.simulation.forks import first_player
from clinicplay.simulation.study import Measure
from clinicplay.simulation.trials import Trial


def average_score(game: Game) -> float:
    return fmean(game.scores.values())


def length_in_decisions(game: Game) -> int:
    """Of all the players together."""
    return sum(node.seat in game.seats for node in game.timeline.current.line())


def gap_between_players(game: Game) -> int:
    return max(game.scores.values()) - min(game.scores.values())


def worth_of_skill(game: Game) -> float:
    """How much more these players scored than `greedy` bots do with the same luck."""
    return average_score(game) - _score_of_greedy(game.rules, game.options, game.seed)


@lru_cache(maxsize=1)
def _score_of_greedy(rules: RuleSet, options: Options, seed: int) -> float:
    return fmean(Trial.of(kind_of("clinic"), rules, options, "greedy").outcome(seed, [])[0].scores)


def percent_luck(game: Game) -> float:
    """The gap between equal players is luck. This is its share of luck and skill together."""
    luck = gap_between_players(game)
    return 100 * luck / max(1, luck + max(0, worth_of_skill(game)))


def first_player_won(game: Game) -> bool:
    return game.winners == [first_player(game)]


def lead_of_first_player(game: Game) -> int | None:
    """Over the best of the others."""
    others = dict(game.scores)
    own = others.pop(first_player(game) or "")
    return own - max(others.values()) if others else None


def patients_treated(game: Game) -> float:
    return float(game.rounds()["treated"].sum() / len(game.seats))


def dollars_a_patient(game: Game) -> float | None:
    rounds = game.rounds()
    return float(rounds["income"].sum() / treated) if (treated := rounds["treated"].sum()) else None


def percent_earned_late(game: Game) -> float | None:
    """Of all the income, that of the last two rounds."""
    income = game.rounds().groupby("round")["income"].sum()
    return float(100 * income.tail(2).sum() / total) if (total := income.sum()) else None


def early_leader_won(game: Game) -> bool | None:
    """Whoever alone had the most Popularity with two rounds to go."""
    rounds = game.rounds()
    then = rounds[rounds["round"] == rounds["round"].max() - 2]
    leaders = list(then["seat"][then["popularity"] == then["popularity"].max()])
    return leaders == game.winners if len(leaders) == 1 else None


def _winners_extra(column: str, how: str) -> Measure:
    """What a sole winner had more of than the others: in all the rounds (`sum`), or at the end (`last`)."""

    def extra(game: Game) -> float | None:
        if len(game.winners) != 1 or len(game.seats) == 1:
            return None
        amounts = game.rounds().groupby("seat")[column].agg(how)
        return float(amounts[game.winners[0]] - amounts.drop(game.winners).mean())

    return extra


def round_of_cure(game: Game) -> float | None:
    cures = game.events().query("main_rule == 'ADD-17'")["round"]
    return float(cures.mean()) if len(cures) else None


def dollars_of_bonus(game: Game) -> float:
    return float(game.events().query("main_rule == 'ADD-12'")["money"].sum() / len(game.seats))


def hasty_before_the_last_round(game: Game) -> float:
    events = game.events()
    return len(events[(events["main_rule"] == "DIS-12") & (events["round"] < events["round"].max())]) / len(game.seats)


def hasty_in_the_last_round(game: Game) -> float:
    events = game.events()
    return len(events[(events["main_rule"] == "DIS-12") & (events["round"] == events["round"].max())]) / len(game.seats)


def _by_name(*measures: Callable[[Game], object]) -> dict[str, Measure]:
    return {measure.__name__: measure for measure in measures}


OF_MODULES = _by_name(average_score, length_in_decisions, gap_between_players, worth_of_skill, percent_luck)
OF_PLAY = (
    _by_name(average_score, patients_treated, dollars_a_patient, percent_earned_late, gap_between_players)
    | _by_name(first_player_won, lead_of_first_player, early_leader_won)
    | {
        "extra_patients_of_winner": _winners_extra("treated", "sum"),
        "extra_income_of_winner": _winners_extra("income", "sum"),
        "extra_expenses_of_winner": _winners_extra("expenses", "sum"),
        "extra_time_of_winner": _winners_extra("time", "last"),
        "extra_final_scoring_of_winner": _winners_extra("final_scoring", "sum"),
    }
)
OF_THE_ADDICT = _by_name(round_of_cure, dollars_of_bonus)
OF_HASTE = _by_name(hasty_before_the_last_round, hasty_in_the_last_round)

"""A study's own question, to be asked again with other players, bots, expansions or settings."""

from clinicplay.clinic.expansions import EXPANSIONS
from clinicplay.core.files import validated
from clinicplay.core.settings import RuleSet
from clinicplay.simulation.conditions import has_unusual_options
from clinicplay.simulation.requests import Request, varied
from clinicplay.simulation.study import Study
from clinicplay.simulation.trials import Trial
from clinicplay_widgets.components.what_if.question import Question

_SEATS = ("p1", "p2", "p3", "p4")


class Again:
    def __init__(self, study: Study) -> None:
        self._study, first = study, study.variants[0]
        self.question = Question(
            game=study.game,
            players=len(first.seats),
            expansions=first.options.get("expansions", []),
            bots=dict.fromkeys(_SEATS, first.bots[-1]) | dict(zip(first.seats, first.bots, strict=True)),
            seed=study.seed,
            from_house_rules=True,
            mode="again",
        )
        """As the form begins: the first variant."""

    @property
    def rules(self) -> RuleSet:
        return self._study.code.trials[0].rules

    @property
    def is_a_plain_game(self) -> bool:
        """Whether the form can say all of the first variant, so that other questions can begin from it."""
        first = self._study.variants[0]
        return not (first.starts or first.own_bots or has_unusual_options(self._study.game, first))

    def fixed(self) -> set[str]:
        """The settings, seats, expansions and options that the study varies, or that its starting games settle."""
        variants = self._study.variants
        traits = [
            each.house_rules
            | dict.fromkeys(each.options.get("expansions", ()), True)
            | dict(zip(each.seats, each.bots, strict=True))
            | {"players": len(each.seats)}
            for each in variants
        ]
        keys = {key for each in traits for key in each if any(other.get(key) != each[key] for other in traits)}
        keys |= {seat for each in variants for seat in each.own_bots}
        if keys.issuperset(variants[0].seats):  # the bots are what is varied, however many play
            keys |= {*_SEATS}
        if any(each.starts or each.options.get("position") or each.options.get("table") for each in variants):
            keys |= {"players", *EXPANSIONS}
        return keys

    def study(self, question: Question) -> Study:
        """The same variants and measures, with whatever the form has changed."""
        study = self._study
        study.check_code_is_given()
        trials = [self._trial(trial, question) for trial in study.code.trials]
        changes = [*study.changes, *question.changes(self.rules) * bool(study.starts)]
        return Study.of(study.shape, trials, study.labels, question.seed, study.code.measures, changes=changes)

    def _trial(self, trial: Trial, question: Question) -> Trial:
        fixed = self.fixed()
        settings = {key: value for key, value in question.settings.items() if value is not None}
        own = dict(zip(trial.seats, trial.bots, strict=True))
        seats = trial.seats if "players" in fixed else question.seats()
        bots = [own.get(seat, trial.bots[-1]) if seat in fixed else question.bot(seat) for seat in seats]
        if forks := [each.fork for each in trial.starts or [trial] if each.fork]:
            games = tuple(fork.game for fork in forks)
            return Request(trial.kind, None, bots, {}, games, forks[0].asked_seat, settings).trial()
        options = dict(trial.options)
        if question.is_clinic:
            expansions = [name for name in options["expansions"] if name in fixed]
            expansions += [name for name in question.expansions if name not in fixed]
            options |= {"players": len(bots), "expansions": expansions}
        checked = validated(trial.kind.options, options, "option")
        return Trial.of(trial.kind, *varied(trial.rules.with_every_expansion(), checked, settings), bots)

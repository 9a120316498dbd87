"""The dashboard: a question on one side, and its answer on the other."""

from contextlib import suppress

import htpy as h

from clinicplay.core.errors import BadInput
from clinicplay.core.files import validated
from clinicplay.simulation.results import Results
from clinicplay.simulation.running import run
from clinicplay_widgets.app.page import Page
from clinicplay_widgets.app.pages.what_if.answer import Answer
from clinicplay_widgets.app.pages.what_if.findings import Findings
from clinicplay_widgets.app.pages.what_if.form import Form
from clinicplay_widgets.app.pages.what_if.question import EACH_EXPANSION, MOST_GAMES, Question
from clinicplay_widgets.app.routes import GAME_TITLES
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.components.rule_editor import in_words
from clinicplay_widgets.runtime import Job, kit, on_change, region

_GAMES_AT_FIRST = {"clinic": 100}
_LARGEST_SEED = 10**15


class WhatIfPage(Page):
    follows = ("what-if:",)

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._forms: dict[str, Form] = {}
        self._answers: dict[str, Answer] = {}
        self._game = "sabbath-days"
        self._job: Job | None = None

    @property
    def _form(self) -> Form:
        return self._forms[self._game]

    def open(self, query: dict[str, str]) -> None:
        # The house rules may have changed since the last visit.
        self._forms = {game: Form(self.app, self._kept(game), self._keep) for game in GAME_TITLES}
        for game in GAME_TITLES.keys() - self._answers.keys():
            with suppress(ValueError, KeyError):  # none are kept, or they are damaged
                findings = Findings.model_validate_json(self.app.storage.text(f"what-if-results:{game}") or "")
                self._answers[game] = Answer(self.app, findings)
        if query.get("game") in GAME_TITLES:
            self._game = query["game"]

    def reread(self) -> None:
        self.open({})

    def render(self) -> h.Node:
        form, answer = self._form, self._answers.get(self._game)
        hint = "Change something and press Run, to see it beside the game without the change. Or just press Run."
        return h.div(".stack.what-if")[
            kit.heading("What if?", "Change a rule, let bots play many games, and see what difference it makes."),
            kit.tabs(GAME_TITLES, self._game, self._choose_game, "Games"),
            h.div(".columns")[
                region("question", h.div(".stack", data_key=self._game)[form.table_panel(), form.change_panel()]),
                h.div(".stack")[
                    self._run_panel(),
                    region("answer", kit.panel("Results", answer.render() if answer else h.p(".muted")[hint])),
                ],
            ],
        ]

    def _run_panel(self) -> h.Node:
        question, job = self._form.question, self._job if self._job and self._job.running else None
        return kit.panel(
            None,
            h.div(".row")[
                kit.number_field("Games of each variant", question.games, on_change(self._set_games)),
                kit.number_field("Seed", question.seed, on_change(self._set_seed)),
                kit.button("Run", self._run, primary=True, disabled=job is not None),
            ],
            kit.progress(job, "Starting…") if job else None,
        )

    def _run(self) -> None:
        question, house_rules = self._form.question, self._form.house_rules
        try:
            shape, trials, labels, changes = question.experiment(house_rules)
        except BadInput as error:
            raise BadInput(in_words(str(error), house_rules)) from None

        def work(job: Job) -> tuple[Results, Findings | None]:
            def report(done: int, total: int) -> None:
                job.report(done / total, f"{done:,} of {total:,} games")

            played = run(trials, question.games, question.seed, progress=report, stop=lambda: job.cancelled)
            results = Results(shape, trials, labels, played)
            return results, Findings.of(results, changes) if results.played else None

        def show(done: tuple[Results, Findings | None]) -> None:
            results, findings = done
            if findings:
                self._answers[question.game] = Answer(self.app, findings, results)
                self.app.storage.set_text(f"what-if-results:{question.game}", findings.model_dump_json())
            else:
                self.app.notify("Stopped before each variant had finished a game.")

        self._job = self.app.start(work, show)

    def _choose_game(self, game: str) -> None:
        self._game = game
        self.app.set_query(game=game)

    def _set_games(self, text: str) -> None:
        self._form.amend(games=kit.whole_number(text, "The number of games", 1, MOST_GAMES))

    def _set_seed(self, text: str) -> None:
        self._form.amend(seed=kit.whole_number(text, "The seed", 0, _LARGEST_SEED))

    def _keep(self, question: Question) -> None:
        self.app.storage.set(f"what-if:{question.game}", question.model_dump(mode="json"))

    def _kept(self, game: str) -> Question:
        """The question last asked in this browser, if it still makes sense."""
        with suppress(BadInput, KeyError):
            question = validated(Question, self.app.storage.get(f"what-if:{game}"))
            question = question.translated()
            question.seats()
            question.changes(self.app.rules.of(game))
            keys = {*question.settings, *(axis.key for axis in question.axes if axis.key not in ("", EACH_EXPANSION))}
            if question.game == game and keys <= question.baseline(self.app.rules.of(game)).settings().keys():
                return question
        return Question(game=game, games=_GAMES_AT_FIRST.get(game, 1000))

"""The dashboard: a question on one side, and its answer on the other."""

import io
from contextlib import suppress

import htpy as h

from clinicplay.core.errors import BadInput
from clinicplay.core.files import validated
from clinicplay.simulation import study_file
from clinicplay.simulation.results import Results
from clinicplay_widgets.app.page import Page
from clinicplay_widgets.app.pages.what_if.answer import Answer
from clinicplay_widgets.app.pages.what_if.findings import Findings
from clinicplay_widgets.app.pages.what_if.form import Form
from clinicplay_widgets.app.pages.what_if.playing import Playing
from clinicplay_widgets.app.pages.what_if.question import EACH_EXPANSION, MOST_GAMES, Question, check_size
from clinicplay_widgets.app.routes import GAME_TITLES
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.components.rule_editor import in_words
from clinicplay_widgets.runtime import Job, Upload, kit, on_change, region

_GAMES_AT_FIRST = {"clinic": 100}
_LARGEST_SEED = 10**15
_MOST_VARIANTS = 1000
_MOST_MEGABYTES = 9


class WhatIfPage(Page):
    follows = ("what-if:",)

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._forms: dict[str, Form] = {}
        self._answers: dict[str, Answer] = {}
        self._game = "sabbath-days"
        self._playing: dict[str, Playing] = {}
        self._more = {game: _GAMES_AT_FIRST.get(game, 1000) for game in GAME_TITLES}

    @property
    def _form(self) -> Form:
        return self._forms[self._game]

    def open(self, query: dict[str, str]) -> None:
        # The house rules may have changed since the last visit.
        self._forms = {game: Form(self.app, self._kept(game), self._keep) for game in GAME_TITLES}
        for game in GAME_TITLES.keys() - self._answers.keys():
            with suppress(ValueError, KeyError):  # none are kept, or they are damaged
                findings = Findings.model_validate_json(self.app.storage.text(f"what-if-results:{game}") or "")
                if results := findings.results():  # its notes say whether the bots have changed since
                    findings = Findings.of(results, findings.question)
                self._answers[game] = Answer(self.app, findings, results)
        if query.get("game") in GAME_TITLES:
            self._game = query["game"]

    def reread(self) -> None:
        self.open({})

    def render(self) -> h.Node:
        form = self._form
        return h.div(".stack.what-if")[
            kit.heading("What if?", "Change a rule, let bots play many games, and see what difference it makes."),
            kit.tabs(GAME_TITLES, self._game, self._choose_game, "Games"),
            h.div(".columns")[
                region("question", h.div(".stack", data_key=self._game)[form.table_panel(), form.change_panel()]),
                h.div(".stack", data_key=self._game)[
                    self._run_panel(),
                    region("answer", kit.panel("Results", self._results())),
                ],
            ],
        ]

    def _results(self) -> h.Node:
        opener = kit.upload_button("Open a study…", self._open_study, megabytes=_MOST_MEGABYTES)
        if (answer := self._answers.get(self._game)) is None:
            hint = "Change something and press Run, to see it beside the game without the change. Or just press Run."
            return [h.p(".muted")[hint], h.div(".row")[opener]]
        is_running, form = self._job(self._game) is not None, self._form
        question = form.question.essence(form.house_rules)
        return [
            answer.render(question, is_running=is_running),
            answer.results is not None and not is_running and self._more_fields(answer.results),
            h.div(".row")[answer.downloads(), opener],
        ]

    def _more_fields(self, results: Results) -> h.Node:
        rest = results.study.asked - results.played
        return h.div(".row")[
            kit.number_field("Games to add to each variant", self._more[self._game], on_change(self._set_more)),
            kit.button("Add games", self._add_games, runs=True),
            rest > 0 and kit.button(f"Play the other {rest:,}", self._add_games, rest),
        ]

    def _run_panel(self) -> h.Node:
        question, job = self._form.question, self._job(self._game)
        return kit.panel(
            None,
            h.div(".row")[
                kit.number_field("Games of each variant", question.games, on_change(self._set_games)),
                kit.number_field("Seed", question.seed, on_change(self._set_seed)),
                kit.button("Run", self._run, primary=True, disabled=job is not None),
            ],
            h.div(".progress", tabindex="-1")[kit.progress(job, "Starting…")] if job else None,
        )

    def _job(self, game: str) -> Job | None:
        playing = self._playing.get(game)
        return playing.job if playing and playing.job.running else None

    def _run(self) -> None:
        question, house_rules = self._form.question, self._form.house_rules
        try:
            study = question.study(house_rules)
        except BadInput as error:
            raise BadInput(in_words(str(error), house_rules)) from None
        self._playing[self._game] = Playing(self.app, study, question.games, question.essence(house_rules), self._show)

    def _add_games(self, more: int | None = None) -> None:
        answer = self._answers[self._game]
        assert answer.results is not None
        study = answer.results.study
        games = study.played + (more or self._more[self._game])
        check_size(games, len(study.variants))
        if study.versions.own:
            raise BadInput("This study was played with code from a notebook, so games can only be added to it there.")
        self._playing[self._game] = Playing(self.app, study, games, answer.findings.question, self._show)
        self.app.focus(".what-if .progress")

    def _open_study(self, upload: Upload) -> None:
        file = io.BytesIO(upload.data)
        file.name = upload.name
        study = study_file.read(file)
        if not study.played:
            raise BadInput(f"{upload.name} has no games yet.")
        if len(study.variants) > _MOST_VARIANTS or study.played * len(study.variants) > MOST_GAMES:
            limits = f"{_MOST_VARIANTS:,} variants or {MOST_GAMES:,} games"
            raise BadInput(f"{upload.name} has more than this page’s limit of {limits}. Open it in a notebook.")
        if self._job(study.game):
            raise BadInput(f"{GAME_TITLES[study.game]} is being played. Let that finish, or cancel it, first.")
        self._show(Findings.of(results := Results(study), None), results)
        self._choose_game(study.game)

    def _show(self, findings: Findings, results: Results) -> None:
        former = self._answers.get(findings.game)
        if former is None or former.results is not results:
            self._answers[findings.game] = Answer(self.app, findings, results, former)
            self.app.storage.set_text(f"what-if-results:{findings.game}", findings.model_dump_json())

    def _set_more(self, text: str) -> None:
        self._more[self._game] = kit.whole_number(text, "The number of games to add", 1, MOST_GAMES)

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

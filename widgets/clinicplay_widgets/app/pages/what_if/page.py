"""The dashboard: a question on one side, and its answer on the other."""

import io
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import htpy as h

from clinicplay.core.errors import BadInput
from clinicplay.core.files import validated
from clinicplay.simulation import study_file
from clinicplay.simulation.results import Results
from clinicplay_widgets.app.page import Page
from clinicplay_widgets.app.pages.what_if.answer import KeptAnswer
from clinicplay_widgets.app.pages.what_if.findings import Findings
from clinicplay_widgets.app.routes import GAME_TITLES
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.components.rule_editor import in_words
from clinicplay_widgets.components.what_if import STYLESHEET
from clinicplay_widgets.components.what_if.answer import Choices
from clinicplay_widgets.components.what_if.downloads import download_buttons
from clinicplay_widgets.components.what_if.form import NEW_QUESTIONS, Form
from clinicplay_widgets.components.what_if.playing import Playing
from clinicplay_widgets.components.what_if.question import EACH_EXPANSION, MOST_GAMES, Question
from clinicplay_widgets.runtime import Upload, kit, region, stylesheet

_GAMES_AT_FIRST = {"clinic": 100}
_MOST_VARIANTS = 1000
_MOST_MEGABYTES = 9


class WhatIfPage(Page):
    follows = ("what-if:",)

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._forms: dict[str, Form] = {}
        self._answers: dict[str, KeptAnswer] = {}
        self._game = "sabbath-days"
        self._playing = {game: Playing(app, _GAMES_AT_FIRST.get(game, 1000)) for game in GAME_TITLES}
        self._choices = {game: Choices() for game in GAME_TITLES}

    @property
    def _form(self) -> Form:
        return self._forms[self._game]

    def open(self, query: dict[str, str]) -> None:
        # The house rules may have changed since the last visit.
        self._forms = {
            game: Form(
                self.app, self._kept(game), partial(self.app.rules.of, game), self._keep, own_cards=self.app.cards
            )
            for game in GAME_TITLES
        }
        for game in GAME_TITLES.keys() - self._answers.keys():
            with suppress(ValueError, KeyError):  # none are kept, or they are damaged
                findings = Findings.model_validate_json(self.app.storage.text(f"what-if-results:{game}") or "")
                if results := findings.results():  # its notes say whether the bots have changed since
                    findings = Findings.of(results, findings.question)
                self._answers[game] = KeptAnswer(findings, results, self._choices[game])
        if query.get("game") in GAME_TITLES:
            self._game = query["game"]

    def reread(self) -> None:
        self.open({})

    def render(self) -> h.Node:
        form, playing = self._form, self._playing[self._game]
        return h.div(".stack.what-if")[
            stylesheet(STYLESHEET),
            kit.heading("What if?", "Change a rule, let bots play many games, and see what difference it makes."),
            kit.tabs(GAME_TITLES, self._game, self._choose_game, "Games"),
            h.div(".columns")[
                region("question", h.div(".stack", data_key=self._game)[form.table_panel(), form.change_panel()]),
                h.div(".stack", data_key=self._game)[
                    kit.panel(None, form.run_fields(self._run, is_running=bool(playing.job)), playing.progress()),
                    region("answer", kit.panel("Results", self._results())),
                ],
            ],
        ]

    def _results(self) -> h.Node:
        opener = kit.upload_button("Open a study…", self._open_study, megabytes=_MOST_MEGABYTES)
        if (answer := self._answers.get(self._game)) is None:
            hint = "Change something and press Run, to see it beside the game without the change. Or just press Run."
            return [h.p(".muted")[hint], h.div(".row")[opener]]
        playing, form, results = self._playing[self._game], self._form, answer.results
        return [
            answer.render(form.question.essence(form.house_rules), is_running=bool(playing.job)),
            h.p(".small")["This study was played with code from a notebook, so games can only be added to it there."]
            if results and results.study.versions.own
            else results is not None and playing.more_fields(results, partial(self._prepare, answer.findings.question)),
            h.div(".row")[download_buttons(self.app, self._game, answer.table, results), opener],
        ]

    def _run(self) -> None:
        question, house_rules = self._form.question, self._form.house_rules
        try:
            study = question.study(house_rules)
        except BadInput as error:
            raise BadInput(in_words(str(error), house_rules)) from None
        self._playing[self._game].start(study, question.games, partial(self._prepare, question.essence(house_rules)))

    def _open_study(self, upload: Upload) -> None:
        file = io.BytesIO(upload.data)
        file.name = upload.name
        study = study_file.read(file)
        if not study.played:
            raise BadInput(f"{upload.name} has no games yet.")
        if len(study.variants) > _MOST_VARIANTS or study.played * len(study.variants) > MOST_GAMES:
            limits = f"{_MOST_VARIANTS:,} variants or {MOST_GAMES:,} games"
            raise BadInput(f"{upload.name} has more than this page’s limit of {limits}. Open it in a notebook.")
        if self._playing[study.game].job:
            raise BadInput(f"{GAME_TITLES[study.game]} is being played. Let that finish, or cancel it, first.")
        self._prepare(None, Results(study))()
        self._choose_game(study.game)

    def _prepare(self, question: str | None, results: Results) -> Callable[[], None]:
        findings = Findings.of(results, question)
        return partial(self._show, KeptAnswer(findings, results, self._choices[findings.game]))

    def _show(self, answer: KeptAnswer) -> None:
        game = answer.findings.game
        if self._answers.get(game) is not answer:
            self._answers[game] = answer
            self.app.storage.set_text(f"what-if-results:{game}", answer.findings.model_dump_json())

    def _choose_game(self, game: str) -> None:
        self._game = game
        self.app.set_query(game=game)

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
            known = question.baseline(self.app.rules.of(game)).settings().keys()
            if question.game == game and question.mode in NEW_QUESTIONS and keys <= known:
                return question
        return Question(game=game, games=_GAMES_AT_FIRST.get(game, 1000))

"""A run of the page's. It hands over the games so far as it goes, so that a reload doesn't lose them."""

from collections.abc import Callable

from clinicplay.core.errors import BadInput
from clinicplay.simulation.results import Results, completed
from clinicplay.simulation.running import How
from clinicplay.simulation.study import Study
from clinicplay_widgets.app.pages.what_if.findings import Findings
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.runtime import Job

_SECONDS_BETWEEN_LOOKS = 1.5


class Playing:
    def __init__(
        self, app: Shell, study: Study, games: int, question: str | None, show: Callable[[Findings, Results], None]
    ) -> None:
        self._app, self._question, self._show = app, question, show
        self._before = study.played
        self._news: tuple[Findings, Results] | None = None
        self.job = app.start(lambda job: self._play(job, study, games), self._end)
        self._look_later()

    def _play(self, job: Job, study: Study, games: int) -> Exception | None:
        def report(done: int, total: int) -> None:
            job.report(done / total, f"{done:,} of {total:,} games")

        try:
            # The run saves at its end too, however that comes.
            completed(study, games, None, None, How(progress=report, stop=lambda: job.cancelled, save=self._note))
        except Exception as error:
            return error
        return None

    def _note(self, study: Study) -> None:
        if study.played > self._before:
            self._news = Findings.of(results := Results(study), self._question), results

    def _look_later(self) -> None:
        # A job's own thread can't touch the page, so another job serves as a timer.
        self._timer = self._app.start(lambda timer: timer.report(0), self._look, _SECONDS_BETWEEN_LOOKS)

    def _look(self, _: None) -> None:
        if self.job.running:
            self._look_later()
            if self._news:
                self._show(*self._news)

    def _end(self, error: Exception | None) -> None:
        self._timer.abandon()
        if self._news:
            self._show(*self._news)
        elif error is None:
            self._app.notify("Stopped before each variant had finished a game.")
        if error is not None and hasattr(error, "seed"):
            kept = " The games before it are kept." * bool(self._news)
            raise BadInput(f"The run stopped at a fault, in the game with seed {vars(error)['seed']}.{kept}")
        if error is not None:
            raise error

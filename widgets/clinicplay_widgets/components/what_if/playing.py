"""Plays games beside the page, and hands over those so far as it goes. It has the fields that ask for more."""

from collections.abc import Callable
from functools import partial

import htpy as h

from clinicplay.core.errors import BadInput
from clinicplay.simulation.results import Results, completed
from clinicplay.simulation.running import How
from clinicplay.simulation.study import Study
from clinicplay_widgets.components.what_if.question import MOST_GAMES, check_size
from clinicplay_widgets.runtime import Job, Screen, kit, on_change

Prepare = Callable[[Results], Callable[[], None]]
"""Does the slow work on some results, in the run's own thread, and gives what will then show them."""

_SECONDS_BETWEEN_LOOKS = 1.5


class Playing:
    """One run at a time."""

    def __init__(self, app: Screen, more: int) -> None:
        self._app, self._more = app, more
        self._job: Job | None = None
        self._show: Callable[[], None] | None = None

    @property
    def job(self) -> Job | None:
        return self._job if self._job and self._job.running else None

    def start(self, study: Study, games: int, prepare: Prepare) -> None:
        check_size(games, len(study.variants))
        study.check_code_is_given()
        self._show = None
        self._job = self._app.start(lambda job: self._play(job, study, games, prepare), self._end)
        self._look_later()

    def progress(self) -> h.Node:
        return h.div(".progress", tabindex="-1")[kit.progress(self.job, "Starting…")] if self.job else None

    def more_fields(self, results: Results, prepare: Prepare) -> h.Node:
        rest, add = results.study.asked - results.played, partial(self._add, results.study, prepare)
        return (
            self.job is None
            and h.div(".row")[
                kit.number_field("Games to add to each variant", self._more, on_change(self._set_more)),
                kit.button("Add games", add, runs=True),
                rest > 0 and kit.button(f"Play the other {rest:,}", add, rest),
            ]
        )

    def _set_more(self, text: str) -> None:
        self._more = kit.whole_number(text, "The number of games to add", 1, MOST_GAMES)

    def _add(self, study: Study, prepare: Prepare, more: int | None = None) -> None:
        self.start(study, study.played + (more or self._more), prepare)
        self._app.focus(".what-if .progress")

    def _play(self, job: Job, study: Study, games: int, prepare: Prepare) -> Exception | None:
        def report(done: int, total: int) -> None:
            job.report(done / total, f"{done:,} of {total:,} games")

        def note(so_far: Study) -> None:
            if so_far.played > study.played:
                self._show = prepare(Results(so_far))

        try:
            # The run saves at its end too, however that comes.
            completed(study, games, None, None, How(progress=report, stop=lambda: job.cancelled, save=note))
        except Exception as error:
            return error
        return None

    def _look_later(self) -> None:
        # A job's own thread can't touch the page, so another job serves as a timer.
        self._timer = self._app.start(lambda timer: timer.report(0), self._look, _SECONDS_BETWEEN_LOOKS)

    def _look(self, _: None) -> None:
        if self.job:
            self._look_later()
            if self._show:
                self._show()

    def _end(self, error: Exception | None) -> None:
        self._timer.abandon()
        if self._show:
            self._show()
        elif error is None:
            self._app.notify("Stopped before each variant had finished a game.")
        if error is not None and hasattr(error, "seed"):
            kept = " The games before it are kept." * bool(self._show)
            raise BadInput(f"The run stopped at a fault, in the game with seed {vars(error)['seed']}.{kept}")
        if error is not None:
            raise error


def standing(*, is_short: bool, is_running: bool) -> h.Node:
    """A notice, if results have fewer games than were asked for."""
    if is_short and is_running:
        return kit.notice("Still playing. These are the games so far.")
    return is_short and kit.notice("Stopped early. These are the games that were finished.", "warning")

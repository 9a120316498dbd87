"""Practice: fresh problems without end."""

from functools import partial

import htpy as h

from clinicplay.core.chance import new_seed
from clinicplay.core.words import unknown
from clinicplay.lessons.library import lessons_teaching
from clinicplay.lessons.practice import problem, topics
from clinicplay_widgets.app.page import Page
from clinicplay_widgets.app.pages.playing_on import open_at_the_table
from clinicplay_widgets.app.shell import Shell
from clinicplay_widgets.components.coach import Coach
from clinicplay_widgets.components.lesson_items import practice_item
from clinicplay_widgets.components.lesson_progress import Attempts
from clinicplay_widgets.runtime import href, kit

_MOST_REMEMBERED = 1000


class PracticePage(Page):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.topic = next(iter(topics()))
        self.seed = 0
        self.coach: Coach | None = None
        self._query: dict[str, str] = {}

    def open(self, query: dict[str, str]) -> None:
        self._query = query
        if self.app.learner.needs_name:
            self.coach = None
            return
        topic, seed = query.get("topic", self.topic), query.get("problem", "")
        known = topic if topic in topics() else self.topic
        self._deal(known, int(seed) if seed.isdecimal() and len(seed) < 12 else None)
        if topic != known:
            raise unknown("topic", topic, topics())

    def change_learner(self) -> None:
        """The next pupil doesn't get this one's problem."""
        query = {"topic": self.topic} if self.coach else self._query
        self.app.set_query(**query)
        self.open(query)

    def _attempts(self, topic: str) -> Attempts:
        return Attempts(self.app.learner.storage, f"practice:{topic}")

    def _deal(self, topic: str, seed: int | None = None) -> None:
        """With no seed, the topic's last problem comes back if it is unfinished."""
        self.app.learner.reread()
        attempts = self._attempts(topic).all()
        if seed is None:
            last = next(reversed(attempts), None)
            seed = new_seed() if last is None or attempts[last].is_done else last
        dealt = problem(topic, seed, rules := self.app.rules.of(topics()[topic].game))
        self._item = practice_item(dealt, rules, seed)
        self.topic, self.seed, self._uses_defaults = topic, seed, bool(dealt.set_aside)
        play_on = partial(open_at_the_table, self.app)
        self.coach = Coach(self.app, dealt.stages[0], attempts.get(seed), self._note, play_on)
        self._note()
        self.app.set_query(topic=topic, problem=seed)
        self.app.reset_fields()
        self.app.scroll_to_top()

    def _next(self) -> None:
        self._deal(self.topic, new_seed())
        self.app.focus(".prediction input")

    def _note(self) -> None:
        """Keep the attempt, and count its problem when it is finished for the first time."""
        assert self.coach is not None
        attempt, storage, key = self.coach.attempt, self.app.learner.storage, f"practice-counted:{self.topic}"
        with self.app.learner.saving(*self._item, attempt.take_answers()):
            self._attempts(self.topic).keep(self.seed, attempt.saved())
            counted = stored if isinstance(stored := storage.get(key), list) else []
            if attempt.is_done and self.seed not in counted:
                right, finished = self._tally()
                storage.set(f"practice:{self.topic}", [right + (not attempt.misses), finished + 1])
                storage.set(key, [*counted, self.seed][-_MOST_REMEMBERED:])

    def _tally(self) -> tuple[int, int]:
        """How many of this topic's problems were right at the first try, and how many were finished."""
        match self.app.learner.storage.get(f"practice:{self.topic}"):
            case [int(right), int(finished)]:
                return right, finished
        return 0, 0

    def render(self) -> h.Node:
        if self.app.learner.needs_name:
            return h.div(".stack.narrow")[kit.heading("Practice"), self.app.learner.name_form()]
        assert self.coach is not None
        attempt, (right, finished) = self.coach.attempt, self._tally()
        lessons = lessons_teaching(topics()[self.topic].rule)[:1]
        onward = kit.button("Next problem" if attempt.is_done else "Another", self._next, primary=attempt.is_done)
        return h.div(".practice")[
            h.div(".practice-head")[
                h.h1["Practice"],
                kit.tabs({name: topic.title for name, topic in topics().items()}, self.topic, self._deal, "Topics"),
                h.span(".small.muted")[
                    bool(finished) and f"{right} of {finished} right at the first try · ",
                    (h.a(href=href("learn", lesson=lesson.name))["The lesson on this"] for lesson in lessons),
                ],
                self.app.learner.signature(),
            ],
            self._uses_defaults
            and kit.notice("This problem is under the default rules, as yours allow none like it.", "warning"),
            self.coach.render(h.span(".onward")[onward]),
        ]

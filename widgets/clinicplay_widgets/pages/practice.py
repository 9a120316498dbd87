"""Practice: fresh problems without end."""

import htpy as h

from clinicplay.core.chance import new_seed
from clinicplay.core.words import unknown
from clinicplay.lessons.library import lessons_teaching
from clinicplay.lessons.practice import TOPICS, problem
from clinicplay_widgets.components.coach import Coach
from clinicplay_widgets.shell import Page, Shell, href, kit


class PracticePage(Page):
    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self.topic = next(iter(TOPICS))
        self.coach: Coach | None = None

    def open(self, query: dict[str, str]) -> None:
        topic, seed = query.get("topic", self.topic), query.get("problem", "")
        self._deal(topic if topic in TOPICS else self.topic, int(seed) if seed.isdecimal() and len(seed) < 9 else None)
        if topic not in TOPICS:
            raise unknown("topic", topic, TOPICS)

    def _deal(self, topic: str, seed: int | None = None) -> None:
        seed = new_seed() if seed is None else seed
        dealt = problem(topic, seed, self.app.rules.of(TOPICS[topic].game))
        self.topic, self.coach, self._uses_defaults = topic, Coach(self.app, dealt.stages[0]), bool(dealt.set_aside)
        self._is_counted = False
        self.app.set_query(topic=topic, problem=seed)
        self.app.reset_fields()

    def _next(self) -> None:
        self._deal(self.topic)
        self.app.focus(".prediction input")

    def _tally(self) -> tuple[int, int]:
        """How many of this topic's problems were right at the first try, and how many were finished."""
        match self.app.storage.get(f"practice:{self.topic}"):
            case [int(right), int(finished)]:
                return right, finished
        return 0, 0

    def render(self) -> h.Node:
        assert self.coach is not None
        attempt = self.coach.attempt
        if attempt.is_done and not self._is_counted:
            self._is_counted, (right, finished) = True, self._tally()
            self.app.storage.set(f"practice:{self.topic}", [right + (not attempt.misses), finished + 1])
        right, finished = self._tally()
        lessons = lessons_teaching(TOPICS[self.topic].rule)[:1]
        onward = kit.button("Next problem" if attempt.is_done else "Another", self._next, primary=attempt.is_done)
        return h.div(".practice")[
            h.div(".practice-head")[
                h.h1["Practice"],
                kit.tabs({name: topic.title for name, topic in TOPICS.items()}, self.topic, self._deal, "Topics"),
                h.span(".small.muted")[
                    bool(finished) and f"{right} of {finished} right at the first try · ",
                    (h.a(href=href("learn", lesson=lesson.name))["The lesson on this"] for lesson in lessons),
                ],
            ],
            self._uses_defaults
            and kit.notice("This problem is under the default rules, as yours allow none like it.", "warning"),
            self.coach.render(h.span(".onward")[onward]),
        ]

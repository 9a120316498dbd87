"""One step of a lesson on its real board, with the learner's answer and what is said about it."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import htpy as h

from clinicplay.clinic.model.state import ClinicState
from clinicplay.core import catalogue
from clinicplay.core.errors import BadInput
from clinicplay.core.events import Event
from clinicplay.core.moves import Move, Refusal
from clinicplay.core.rounds import round_title
from clinicplay.core.seats import seat_title
from clinicplay.core.state import State
from clinicplay.core.words import capitalised, with_minus
from clinicplay.lessons.attempt import (
    MISSES_BEFORE_HINT,
    MISSES_BEFORE_SHOW_ME,
    TERM,
    Attempt,
    Miss,
    SavedAttempt,
    Stage,
)
from clinicplay.lessons.scenes import game_to_play_on
from clinicplay.pictures.clinic.looks import looks
from clinicplay.pictures.clinic.marks import Marks
from clinicplay.public.game import Game
from clinicplay_widgets.components.clinic_table import ClinicBoard
from clinicplay_widgets.components.learner import NotSaved
from clinicplay_widgets.components.table import GameBoard, board_for
from clinicplay_widgets.components.table.log import event_line
from clinicplay_widgets.runtime import kit, on_input, on_submit
from clinicplay_widgets.runtime.painting import stylesheets_of
from clinicplay_widgets.runtime.screen import Screen

_MOST_EVENTS_UNFOLDED = 5
_LARGEST_ANSWER = 99_999
PlayOn = Callable[[Game, str], object]
"""Takes over a copy of the game, and the learner's seat in it."""


def with_terms(text: str) -> h.Node:
    """New terms in bold. Everything else stays text."""
    return [h.b[piece] if index % 2 else piece for index, piece in enumerate(TERM.split(text))]


class Coach:
    def __init__(
        self,
        app: Screen,
        stage: Stage,
        saved: SavedAttempt | None,
        on_change: Callable[[], object],
        play_on: PlayOn | None = None,
        *,
        goes_on: bool = False,
    ) -> None:
        """`on_change` hears of each change to the attempt. `goes_on` says that the next step takes up this board."""
        self.app, self.stage, self.goes_on = app, stage, goes_on
        self._on_change, self._play_on = on_change, play_on
        self._take_up(saved)

    def _take_up(self, saved: SavedAttempt | None) -> None:
        self.attempt = Attempt(self.stage)
        if saved:
            self.attempt.resume(saved)
        self._saved = saved
        self._set_board()

    def _set_board(self) -> None:
        """A new board has no half-made choice."""
        self.board: GameBoard | None = None
        if script := self.stage.script:
            self.board = board_for(script.game.kind.name)(self.app, self._play, self._refuse)
            self.board.previews = self.stage.step.previews
            if isinstance(self.board, ClinicBoard):
                self.board.shows_main_board = _needs_main_board(script.game.state, self.stage.step.point)
                self.board.subjects = self.stage.step.point

    def render(self, buttons: h.Node) -> h.Node:
        """`buttons` lead on from the step."""
        attempt, board = self.attempt, self._show_board()
        said = h.div(".coach-says.stack")[
            h.p(".say", tabindex="-1")[with_terms(attempt.say), attempt.step.act and self._caveats()],
            attempt.step.act is None and self._citations(),
            (
                kit.notice([str(event), " ", kit.citation(event.rule, event.provenance)], "warning")
                for event in self.stage.broken_rules
            ),
        ]
        act = h.div(".coach-act.stack", data_keeps_focus=True, tabindex="-1")[
            attempt.step.act and h.div(".coach-asks.stack")[h.p(".task")[with_terms(attempt.task)], self._answering()],
            h.div(".verdict.stack", aria_live="polite")[self._verdict()],
            h.div(".row.coach-buttons")[self._helps(), buttons],
        ]
        return h.div(class_=["coach", {"boardless": not board}], data_about=" ".join(attempt.step.point))[
            stylesheets_of(self), h.div(".coach-card")[said, act], board
        ]

    def _show_board(self) -> h.Node:
        script, attempt = self.stage.script, self.attempt
        if script is None or self.board is None:
            return None
        game, is_active = script.game, bool(attempt.step.solution) and not attempt.is_done
        pointing = () if attempt.made or (attempt.step.act and attempt.is_done) else attempt.step.point
        state = game.state
        moment = "The game is over" if game.is_over else capitalised(state.phase)
        caption = h.div(".row.spread.coach-caption")[
            h.span[
                state.round > 0 and h.b[round_title(game, state.round), " · "],
                moment,
                len(game.seats) > 1 and f" · You are {seat_title(script.seat)}",
            ],
            self._play_on and kit.button("Play on from here", self._hand_over, quiet=True, disabled=game.is_over),
        ]
        return h.div(".coach-board")[caption, self.board.show(game, script.seat, active=is_active, pointing=pointing)]

    def _answering(self) -> h.Node:
        attempt = self.attempt
        if attempt.is_done:
            return None
        if attempt.step.answer:
            return h.form(".row.prediction", on_submit(self._predict))[
                kit.number_field("Your answer", attempt.typed, on_input(self._type), name="answer"),
                kit.submit_button("Check"),
            ]
        if attempt.step.choose:
            return h.div(".choices")[(kit.button(choice, self._choose, choice) for choice in attempt.choices)]
        assert self.board is not None
        now = h.p(".muted.small")["Now: ", self.board.view.state.prompt().task, "."]
        return [bool(attempt.made) and now, self.board.show_controls()]

    def _verdict(self) -> h.Node:
        attempt = self.attempt
        if attempt.step.act is None:
            return None
        if attempt.is_done:
            is_open = attempt.was_shown or not attempt.why or len(attempt.events) <= _MOST_EVENTS_UNFOLDED
            why, events = with_terms(attempt.why), _account(attempt.events, is_open=is_open)
            other_way = self.goes_on and attempt.ends_differently
            aside = other_way and h.p(".small")["The lesson took another way, and its next step goes on from there."]
            return kit.notice([h.p[h.b[self._outcome(), " "], why], aside, events, self._citations()], "success")
        hint = attempt.misses >= MISSES_BEFORE_HINT and kit.notice([h.b["Hint. "], with_terms(attempt.hint)])
        return [attempt.miss and self._miss(attempt.miss), hint]

    def _outcome(self) -> str:
        attempt, step = self.attempt, self.attempt.step
        if step.solution:
            return "Here is one way." if attempt.was_shown else "✓ Well done."
        answer = attempt.filled(step.choose).rstrip(".") if step.choose else with_minus(attempt.number)
        return f"The answer: {answer}." if attempt.was_shown else f"✓ Right: {answer}."

    def _miss(self, miss: Miss) -> h.Node:
        if miss.may_go_on:
            return kit.notice(h.p[h.b["Not there yet. "], with_terms(miss.reason), " Go on, or start again."])
        rule = miss.rule and h.span[catalogue.rule(miss.rule).title, " ", kit.citation(miss.rule, miss.mark)]
        again = "The board is back as it was: try again." if miss.events else None
        words = h.p[h.b["✗ Not allowed. " if miss.is_refusal else "✗ Not yet. "], with_terms(miss.reason), " ", again]
        return kit.notice([words, rule and h.p(".small")["The rule: ", rule], _account(miss.events)], "refusal")

    def _caveats(self) -> h.Node:
        """What is not the rulebook's is cited before the learner answers, and not only after."""
        cited = [[" ", kit.citation(rule, provenance)] for rule, provenance in self.stage.caveats.items()]
        return bool(cited) and [" ", h.span(".small.muted")["This step uses"], cited]

    def _citations(self) -> h.Node:
        cited = dict.fromkeys(self.attempt.step.teaches) | self.stage.caveats
        return bool(cited) and h.p(".cited")[([kit.citation(*citation), " "] for citation in cited.items())]

    def _helps(self) -> h.Node:
        attempt = self.attempt
        if attempt.is_done:
            return attempt.was_shown and kit.button("Let me try", self._let_me_try, quiet=True)
        if attempt.misses >= MISSES_BEFORE_SHOW_ME:
            way_out = kit.button("Show me", self._show, quiet=True)
        else:
            way_out = kit.button(
                "I’m still stuck" if attempt.misses >= MISSES_BEFORE_HINT else "I’m stuck", self._stuck, quiet=True
            )
        return [way_out, bool(attempt.made) and kit.button("Start again", self._restart, quiet=True)]

    def _play(self, moves: list[Move]) -> None:
        self.attempt.play(moves)
        if self.attempt.miss:
            self._set_board()
        self._lead_on()

    def _refuse(self, refusal: Refusal) -> None:
        self.attempt.refuse(refusal)
        self._lead_on()

    def _type(self, text: str) -> None:
        self.attempt.typed = str(text)[: len(str(-_LARGEST_ANSWER)) + 1]
        with suppress(NotSaved):  # it is no answer until it is checked
            self._on_change()

    def _predict(self, fields: dict[str, object]) -> None:
        if not self.attempt.is_done:
            try:
                number = kit.whole_number(fields.get("answer"), "", -_LARGEST_ANSWER, _LARGEST_ANSWER)
            except BadInput:
                raise BadInput("Type a whole number as your answer.") from None
            self.attempt.typed = ""
            self.attempt.predict(number)
            self._lead_on()
            self.app.reset_fields()

    def _choose(self, choice: str) -> None:
        self.attempt.choose(choice)
        self._lead_on()

    def _stuck(self) -> None:
        self.attempt.misses = max(MISSES_BEFORE_HINT, self.attempt.misses + 1)
        self.attempt.miss = None
        self._lead_on()

    def _show(self) -> None:
        self.attempt.show()
        self._lead_on()

    def _restart(self) -> None:
        self.attempt.restart()
        self._set_board()
        self._lead_on()

    def _let_me_try(self) -> None:
        self.attempt.misses = 0
        self._restart()

    def _save(self) -> None:
        try:
            self._on_change()
        except NotSaved:
            # The learner gets no verdict on an answer that their teacher won't see.
            self._take_up(self._saved)
            raise
        self._saved = self.attempt.saved()

    def _lead_on(self) -> None:
        self._save()
        if self.attempt.is_done:
            self.app.focus(".coach-buttons .primary")

    def _hand_over(self) -> None:
        assert self.stage.script is not None and self._play_on is not None
        self._play_on(game_to_play_on(self.stage.script.game), self.stage.script.seat)


def _needs_main_board(state: State, pointing: Sequence[str]) -> bool:
    """From Move to Admin a lesson shows the clinic alone, unless it points elsewhere or the tracks hold pieces."""
    assert isinstance(state, ClinicState)
    places = state.players[state.seats[0]].layout.grid.places
    elsewhere = any(name not in places and not name.startswith(("person:", "car:", "player:")) for name in pointing)
    on_tracks = any(look.on_track(state, track, Marks()) for look in looks(state) for track in ("Popularity", "Time"))
    return elsewhere or on_tracks or state.phase in ("Setup", "Actions")


def _account(events: Sequence[Event], *, is_open: bool = False) -> h.Node:
    """The engine's own account of an answer."""
    if not events:
        return None
    lines = h.div(".account", tabindex="0", role="group", aria_label="What happened")[map(event_line, events)]
    return h.details(open=is_open)[h.summary["What happened"], lines]

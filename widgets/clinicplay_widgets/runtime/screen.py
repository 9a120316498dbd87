"""The kernel's side of one thing on show, be it the app or a widget: its actions, notices, jobs and painting."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import htpy as h

from clinicplay.core.errors import BadInput, IllegalMove
from clinicplay.core.provenance import Provenance
from clinicplay_widgets.runtime import kit
from clinicplay_widgets.runtime.jobs import Job
from clinicplay_widgets.runtime.listening import HasNews, Listeners
from clinicplay_widgets.runtime.painting import Action, Painting, Upload, paint
from clinicplay_widgets.runtime.refused_fields import RefusedFields
from clinicplay_widgets.runtime.rule_card import rule_card
from clinicplay_widgets.runtime.storage import Storage

_TICK_MS = 60
_QUIET_TICK_MS = 250
_log = logging.getLogger("clinicplay")


class Notice(NamedTuple):
    text: str
    tone: kit.Tone
    rule: str | None
    provenance: Provenance | None


class Screen:
    """What a component knows as `app`. Only the app's own screen, a `Shell`, has pages."""

    fault_notice = "Something went wrong in clinicplay, and that step was not completed."

    def __init__(self, content: Callable[[], h.Node]) -> None:
        self.storage = Storage()
        self.listeners = Listeners()
        self._content = content
        self._painting = Painting()
        self._regions_sent: dict[str, str] = {}
        self._jobs: list[Job] = []
        self._notices: list[Notice] = []
        self._refused = RefusedFields()
        self._commands: list[tuple[str, ...]] = []

    # What components may ask

    def notify(
        self, text: str, tone: kit.Tone = "info", rule: str | None = None, provenance: Provenance | None = None
    ) -> None:
        """Show a notice until the user's next action."""
        if (notice := Notice(text, tone, rule, provenance)) not in self._notices:
            self._notices.append(notice)

    def clear_notices(self) -> None:
        self._notices.clear()

    def download(self, name: str, text: str, media_type: str = "text/plain") -> None:
        if media_type == "text/csv":
            text = "\ufeff" + text  # without this mark, Excel takes UTF-8 for the computer's own code page
        self._commands.append(("download", name, text, media_type))

    def focus(self, selector: str) -> None:
        self._commands.append(("focus", selector))

    def reset_fields(self) -> None:
        """Drop what the user has typed into fields, refused or not, in favour of what is rendered."""
        self._refused.clear()
        self._commands.append(("resetFields",))

    @property
    def has_refused_field(self) -> bool:
        return bool(self._refused.messages)

    def start(self, work: Callable[[Job], Any], done: Callable[[Any], object], at_least: float = 0) -> Job:
        """Run `work(job)` in a thread and then, no sooner than `at_least` seconds from now, `done(result)`."""
        self._jobs.append(Job(work, done, at_least))
        return self._jobs[-1]

    def listen(self, has_news: HasNews, every: float = 0.1) -> None:
        """Ask this at each render. A thread calls `has_news()` every so many seconds, and a true answer repaints."""
        self.listeners.ask(has_news, every)

    def forget_actions(self) -> None:
        """What is on show is out of date, so a click on it does nothing."""
        self._painting.actions.clear()

    def abandon_jobs(self) -> None:
        for job in self._jobs:
            job.abandon()

    def report_fault(self, error: Exception) -> None:
        _log.error("A page failed", exc_info=error)
        self.notify(self.fault_notice, "error")

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """What goes wrong within becomes a notice."""
        try:
            yield
        except IllegalMove as refusal:
            self.notify(refusal.reason, "refusal", refusal.rule, refusal.provenance)
        except BadInput as error:
            self.notify(str(error), "error")
        except Exception as error:
            self.report_fault(error)

    # What the browser may ask, through an `Exchange`

    def handle(self, message: dict[str, Any], buffers: list[bytes]) -> None:
        match message["kind"]:
            case "hello":
                self._refused.clear()
            case "act":
                self._act(message["action"], message.get("value"), buffers)
            case "refuse":
                raise BadInput(message["text"])
            case "tick":
                for job in [job for job in self._jobs if job.is_ready()]:
                    if job.running:
                        with self.guarded():
                            job.finish()

    def figure_json(self, name: str, *, has_webgl: bool) -> str | None:
        makers = self._painting.figures.get(name)
        return str((makers.usual if has_webgl else makers.flat)().to_json()) if makers else None

    def rule_card(self, rule: str, provenance: Provenance | None) -> h.Node:
        return rule_card(rule, provenance)

    def update(self, *, whole: bool) -> dict[str, Any]:
        """Paint afresh, and say which regions have changed since the last update; or give them all."""
        self._paint()
        before, now = {} if whole else self._regions_sent, self._painting.regions
        regions: dict[str, str | None] = {name: None for name in before if name not in now}
        regions |= {name: html for name, html in now.items() if before.get(name) != html}
        self._regions_sent = now
        self._jobs = [job for job in self._jobs if job.running]
        # A job that reports its progress is a long one, and each look at it takes time from it.
        pauses = [_TICK_MS if job.fraction is None else _QUIET_TICK_MS for job in self._jobs]
        return {"regions": regions, "refused": self._refused.messages, "wake": min(pauses, default=None)}

    def take_commands(self) -> list[tuple[str, ...]]:
        commands, self._commands = self._commands, []
        return commands

    def _act(self, name: str, value: Any, buffers: list[bytes]) -> None:
        action = self._painting.actions.get(name)
        if action is None:
            return
        if action.runs and self.has_refused_field:
            self.notify("Nothing has been run. First put right the field that is marked.", "warning")
            self.focus("[aria-invalid]")
        elif action.event in ("change", "input"):
            if self._fill(name, action, value):
                self._offer_refused_values_again()
        elif action.event == "click":
            action.handler(*action.arguments)
        else:
            action.handler(*action.arguments, Upload(value, b"".join(buffers)) if action.event == "upload" else value)

    def _fill(self, name: str, action: Action, value: Any) -> bool:
        try:
            action.handler(*action.arguments, value)
        except IllegalMove:
            raise
        except BadInput as error:
            self._refused.add(name, value, str(error), self._painting)
            return False
        self._refused.discard(name)
        return True

    def _offer_refused_values_again(self) -> None:
        """A value may have been refused for the sake of the field that has now changed."""
        for name, value in self._refused.values.items():
            self._paint()
            if name in self._refused.values:
                self._fill(name, self._painting.actions[name], value)

    def _paint(self) -> None:
        self._painting = paint(self._render, self._painting)
        if self._refused.drop_outdated(self._painting):
            self._painting = paint(self._render, self._painting)
        self.listeners.drop_unasked()

    def _render(self) -> h.Node:
        content: h.Node = None
        with self.guarded():
            content = self._content()
        return [content, h.div(".toasts", role="status")[self._refusals(), map(self._toast, self._notices)]]

    def _refusals(self) -> h.Node:
        put_back = "Put it back" if len(self._refused.messages) == 1 else "Put all back"
        return [
            kit.notice([h.span[text], kit.button(put_back, self.reset_fields, quiet=True)], "error")
            for text in dict.fromkeys(self._refused.messages.values())
        ]

    def _toast(self, notice: Notice) -> h.Node:
        words = h.span[notice.text, notice.rule and [" ", kit.citation(notice.rule, notice.provenance)]]
        return kit.notice([words, kit.button("OK", self.clear_notices, quiet=True)], notice.tone)

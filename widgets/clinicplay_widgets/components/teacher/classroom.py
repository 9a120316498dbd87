"""The public `Classroom` widget: the controls of a teacher's dashboard."""

import time
from typing import Any

import htpy as h
import traitlets

from clinicplay.classroom import pupils, roster
from clinicplay.classroom.database import Unusable, Watch, reading
from clinicplay.classroom.pupils import Pupil
from clinicplay.classroom.results import class_results
from clinicplay.classroom.room import current_room
from clinicplay.classroom.roster import NamedItem
from clinicplay.core.files import FilePath
from clinicplay.core.spreadsheets import write_rows
from clinicplay.core.words import counted
from clinicplay_widgets.components.link_card import link_card
from clinicplay_widgets.runtime import kit, on_change, on_submit
from clinicplay_widgets.runtime.widget import Widget

_KEY = "class-dashboard"
_SECONDS_BETWEEN_LOOKS = 1
_EVERYONE = "everyone"


class Classroom(Widget):
    """Watches a class, chooses what to look at, hides the names, downloads the results, and deletes.

    The `folder` is the one that is served, and may be left out on a served page. Observe `changes`, and then ask
    `class_results` for `folder`, `activity` and `names`.
    """

    changes = traitlets.Int(read_only=True, help="Goes up when the class, the activity or `names` has changed.")

    def __init__(self, folder: FilePath | None = None, **traits: Any) -> None:
        self.folder = roster.class_folder(folder)
        self.activity: str | None = None
        """The title of the lesson, topic of Practice or notebook to show. None while there are no answers."""
        # A served page may be on the projector, so it shows no name until the browser has said how it was left.
        self.names = current_room() is None
        self.pupils: list[str] = []
        """Everyone who has joined, as `class_results` calls them."""
        self.items: list[NamedItem] = []
        """The activity's."""
        self._titles: list[str] = []
        self._everyone: list[Pupil] = []
        self._chosen = self._fault = ""
        self._outcome: h.Node = None
        self._is_deleting = self._is_inviting = self._has_news = False
        self._doomed: Pupil | str | None = None
        self._watch = Watch(self.folder)
        super().__init__(_keeps=_KEY, **traits)
        self.app.storage.on_opened = self._as_it_was_left
        self._read()

    def render(self) -> h.Node:
        self.app.listen(self._look, _SECONDS_BETWEEN_LOOKS)
        choices = {"": "What the class is on now"} | {title: title for title in reversed(self._titles)}
        link = room.link() if (room := current_room()) else ""
        return h.div(".classroom.stack")[
            self._fault and kit.notice(self._fault, "error"),
            h.div(".row")[
                kit.select("Show", choices, self._chosen, on_change(self._choose)),
                kit.checkbox("Hide names, for the projector", not self.names, on_change(self._hide_names)),
                h.div(".row.doings")[
                    link and kit.button("Pupils’ link", self._invite, pressed=self._is_inviting),
                    kit.button("Download CSV", self._download, False, title="A row for each pupil and item"),
                    kit.button("CSV of every answer", self._download, True),
                    self.names and kit.button("Delete…", self._offer_to_delete, pressed=self._is_deleting),
                ],
            ],
            link
            and self._is_inviting
            and h.div(".panel.stack.inviting")[h.h2["Scan this to join"], link_card(link, "pupils")],
            self.names and self._is_deleting and h.div(".panel.stack.deleting")[self._deleting()],
            self._outcome,
        ]

    def close(self) -> None:
        super().close()
        if hasattr(self, "_watch"):
            self._watch.close()

    # Following the class

    def _look(self) -> bool:
        self._has_news |= self._watch.has_changed()
        return self._has_news

    def _answer(self, widget: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if self._has_news and message["kind"] == "tick":
            self._has_news = False
            with self.app.guarded():
                self._read()
        super()._answer(widget, message, buffers)

    def _read(self) -> None:
        try:
            with reading(self.folder) as database:
                self._everyone = pupils.everyone(database)
                self.pupils = list(pupils.labels(database, names=self.names).values())
                self._titles = list(roster.activities(database).values())
                self._chosen = self._chosen if self._chosen in self._titles else ""
                self.activity = self._chosen or roster.latest_activity(database)
                self.items = roster.items(database, self.activity)
        except Unusable as error:
            self._fault = str(error)
            return
        self._fault = ""
        self.set_trait("changes", self.changes + 1)

    def _as_it_was_left(self) -> None:
        match self.app.storage.get(_KEY):
            case {"names": bool(names), "activity": str(chosen)}:
                self.names, self._chosen = names, chosen
            case _:
                self.names = True
        with self.app.guarded():
            self._read()

    def _choose(self, title: str) -> None:
        self._chosen = title
        self._remember()

    def _hide_names(self, is_hidden: bool) -> None:
        self.names = not is_hidden
        self._remember()

    def _remember(self) -> None:
        self.app.storage.set(_KEY, {"names": self.names, "activity": self._chosen})
        self._read()

    def _invite(self) -> None:
        self._is_inviting = not self._is_inviting

    def _download(self, every_answer: bool) -> None:
        results = class_results(self.folder, every_answer=every_answer, names=self.names)
        rows = results.astype({"when": str}).to_numpy().tolist()
        name = f"class-{'answers' if every_answer else 'results'}-{time.strftime('%Y-%m-%d')}.csv"
        self.app.download(name, write_rows([list(results.columns), *rows]), "text/csv")

    # Deleting

    def _deleting(self) -> h.Node:
        if self._doomed is None:
            choices = {"": "Choose…"} | dict(self._everyone)
            return h.form(".row", on_submit(self._doom_pupil))[
                kit.select("Pupil", choices, "", name="pupil"),
                h.button(".button", type="submit")["Delete this pupil…"],
                kit.button("Delete the whole class…", self._doom, _EVERYONE),
            ]
        whose: h.Node = f"the whole class: {counted(len(self._everyone), 'pupil')}, their answers and all shared tables"
        if isinstance(self._doomed, Pupil):
            whose = [h.b[h.bdi[self._doomed.name]], " and all their answers"]
        return [
            h.p["Delete ", whose, "? This can’t be undone, so first download what you want to keep."],
            h.div(".row")[
                kit.button("Yes, delete", self._delete, self._doomed, primary=True), kit.button("No", self._doom, None)
            ],
        ]

    def _offer_to_delete(self) -> None:
        self._is_deleting, self._doomed, self._outcome = not self._is_deleting, None, None

    def _doom_pupil(self, fields: dict[str, object]) -> None:
        self._doomed = next((pupil for pupil in self._everyone if str(pupil.id) == fields.get("pupil")), None)
        if self._doomed is None:
            self.app.notify("First choose the pupil.", "warning")

    def _doom(self, whom: str | None) -> None:
        self._doomed = whom

    def _delete(self, whom: Pupil | str) -> None:
        self._is_deleting, self._doomed = False, None
        tone: kit.Tone
        try:
            if isinstance(whom, Pupil):
                pupils.delete_pupil(self.folder, whom)
            else:
                pupils.delete_class(self.folder)
            words, tone = "Deleted.", "success"
        except Unusable as error:
            words, tone = str(error), "error"
        # A toast would go with the next pupil's answer.
        self._outcome = kit.notice(words, tone)
        self._read()
